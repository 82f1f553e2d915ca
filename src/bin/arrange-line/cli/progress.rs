//! A progress bar for long work on a terminal. A pipe gets only the lines of a long search.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use arrange_line::{CellNames, Control, Numbering, SearchProgress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::search_report::{self, Log};
use super::{output, signals};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

pub struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    is_quiet: bool,
    names: Mutex<CellNames>,
    is_watching_search: AtomicBool,
    log: Mutex<Log>,
}

impl Progress {
    pub fn new(is_quiet: bool, numbering: Numbering) -> Self {
        let bar = || ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        Self {
            bar: (!is_quiet && io::stderr().is_terminal()).then(bar),
            started: Instant::now(),
            is_quiet,
            names: Mutex::new(numbering.into()),
            is_watching_search: AtomicBool::new(false),
            log: Mutex::default(),
        }
    }

    pub fn name_cells(&self, names: CellNames) {
        *self.names.lock().unwrap_or_else(PoisonError::into_inner) = names;
    }

    /// During `work`, a search shows what it has found, and Ctrl-C makes it answer with that.
    pub fn watch_search<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_watching_search.store(true, Relaxed);
        signals::cancellable(work)
    }

    /// Takes the bar off the screen, until more work is reported.
    pub fn clear(&self) {
        if let Some(bar) = self.bar.as_ref().filter(|bar| !bar.is_hidden()) {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }
}

impl Control for Progress {
    fn begin(&self, stage: &str, steps: u64) {
        let Some(bar) = &self.bar else { return };
        let template = match steps {
            0 => "{spinner} {msg} {elapsed}, step {human_pos}",
            _ => "{msg:22} [{bar:36}] {percent:>3}% {elapsed}",
        };
        bar.set_style(style(template));
        bar.reset();
        bar.set_length(steps);
        bar.set_message(stage.to_owned());
    }

    fn advance(&self, steps: u64) {
        let Some(bar) = &self.bar else { return };
        if bar.is_hidden() && self.started.elapsed() > DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(steps);
    }

    fn note(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| output::to_stderr(message)),
            None if self.is_quiet => {}
            None => output::to_stderr(message),
        }
    }

    fn report(&self, progress: &SearchProgress) {
        if !self.is_watching_search.load(Relaxed) {
            return;
        }
        let names = *self.names.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bar) = &self.bar {
            bar.set_style(style("{spinner} {elapsed} {msg}"));
            return bar.set_message(search_report::parts(progress, names).join("\n  "));
        }
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = log.line(progress, self.started.elapsed(), names) {
            self.note(&line);
        }
    }

    fn is_cancelled(&self) -> bool {
        signals::was_interrupted()
    }

    fn takes_partial_answer(&self) -> bool {
        self.is_watching_search.load(Relaxed)
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ")
}
