//! A progress bar for long work on a terminal, and none in a pipe.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use arrange_line::Control;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::{output, signals};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

pub struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    is_quiet: bool,
}

impl Progress {
    pub fn new(is_quiet: bool) -> Self {
        let bar = || ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        Self {
            bar: (!is_quiet && io::stderr().is_terminal()).then(bar),
            started: Instant::now(),
            is_quiet,
        }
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
        bar.set_style(
            ProgressStyle::with_template(template)
                .expect("the template is valid")
                .progress_chars("=> "),
        );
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

    fn is_cancelled(&self) -> bool {
        signals::was_interrupted()
    }
}
