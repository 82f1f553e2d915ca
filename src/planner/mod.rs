//! Chooses among a kept table, the sweep, the diagrams and the search. `docs/engines.md` explains it.
//!
//! Where the sweep fits in memory, every answer is exact and may take its time (`exact`). Elsewhere
//! the search and a diagram take turns until the deadline (`turns`).

mod allowance;
mod exact;
mod folder;
mod options;
mod oracle;
mod question;
mod tables;
#[cfg(test)]
mod tests;
mod turns;
mod unfinished;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub(crate) use allowance::Allowance;
pub use folder::TableFolder;
pub use options::{Engine, Options};
pub(crate) use question::{Adviser, Certainty, Question, Source};
pub use turns::Readiness;

use self::tables::Tables;
use self::unfinished::UnfinishedDiagram;
use crate::analysis::SearchOracle;
use crate::control::Control;
use crate::game::Rules;
use crate::platform::clock::Instant;
use crate::platform::memory;
use crate::platform::threads::lock;
use crate::problem::Result;
use crate::search::{ProofSearch, Workload};
use crate::solver::Solver;

/// All that has been worked out about one game, and the choice of what to work on next.
pub(crate) struct Planner {
    pub rules: Rules,
    pub options: Options,
    pub tables: Tables,
    /// Held during any solve, so that two requests never solve the same table twice.
    solving: Mutex<()>,
    diagram: UnfinishedDiagram,
    search: Mutex<Option<Arc<ProofSearch>>>,
    /// The time that the search has had, in the hope of sparing a solve.
    time_glancing: Mutex<Duration>,
    /// Whether the sweep seemed to fit, when that was first asked.
    sweep_fits: OnceLock<bool>,
    /// The sweep's likely time if that is long. Each step before a solve asks for it.
    long_forecast: OnceLock<Option<Duration>>,
    /// Whether a sweep was refused for its size, even if only once its distances had grown long.
    has_outgrown_memory: AtomicBool,
    has_announced: AtomicBool,
}

impl Planner {
    pub fn new(rules: &Rules, options: Options) -> Self {
        Self {
            rules: rules.clone(),
            options,
            tables: Tables::new(Allowance(options.memory)),
            solving: Mutex::default(),
            diagram: UnfinishedDiagram::new(rules, options.engine),
            search: Mutex::default(),
            time_glancing: Mutex::default(),
            sweep_fits: OnceLock::new(),
            long_forecast: OnceLock::new(),
            has_outgrown_memory: AtomicBool::new(false),
            has_announced: AtomicBool::new(false),
        }
    }

    /// Has the best engine answer. `answer` may be called again with another, if one gives way.
    pub fn ask<T>(
        &self,
        mut question: Question<T>,
        control: &dyn Control,
        answer: impl Fn(&Adviser) -> Result<T>,
    ) -> Result<T> {
        let started = Instant::now();
        if self.promises_exact() {
            if let Some(answer) = self.glance(&question, control, &answer)? {
                return Ok(answer);
            }
            self.solve_if_promised(control)?;
            // The time limit does not bound this solve.
            question.deadline = question.deadline.extended(started.elapsed());
        }
        // A sweep that has just outgrown the memory ends the promise too.
        if !self.promises_exact() {
            return self.take_turns(&question, control, &answer);
        }
        self.look_up(control, |table| {
            let source = Source::Table(self.analyst(table, control));
            answer(&Adviser::new(source, question.deadline, control))
        })
    }

    /// The engine that would answer now. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        match (self.options.engine, self.tables.any()) {
            (Engine::Search, _) => Engine::Search,
            (_, Some(table)) => Engine::of(&table),
            (Engine::Auto, None) if self.promises_exact() => Engine::Retrograde,
            (Engine::Auto, None) => Engine::Search,
            (named, None) => named,
        }
    }

    /// Whether every answer must be exact, however long that takes.
    pub fn promises_exact(&self) -> bool {
        match self.options.engine {
            Engine::Search => false,
            // A diagram that took the sweep's place promises no more than the search did.
            Engine::Auto if self.has_outgrown_memory.load(Relaxed) => {
                self.tables.lasting().is_some_and(|table| !table.is_diagram())
            }
            Engine::Auto => self.tables.lasting().is_some() || self.sweep_fits(),
            Engine::Retrograde | Engine::Diagram => true,
        }
    }

    pub fn sweep_fits(&self) -> bool {
        if let Some(&fits) = self.sweep_fits.get() {
            return fits;
        }
        let limit = [self.options.memory, self.options.largest_table].into_iter().flatten().min();
        let fits = self.rules.is_small() && limit.is_none() || {
            // A plan for a large board takes tens of milliseconds, and this floor spares most of them.
            let least_bytes = self.rules.folded_positions() / self.rules.cells() as u64;
            // This may wait for rayon's threads, so they must not be waiting for the cell.
            let allowed = memory::free_bytes(limit);
            least_bytes <= allowed && self.solver(&()).fits_by_itself(allowed)
        };
        *self.sweep_fits.get_or_init(|| fits)
    }

    /// Lends `job` the search, with all that it has proved so far.
    ///
    /// The workload counts only if this is the first search.
    pub fn with_search<T>(
        &self,
        workload: Workload,
        control: &dyn Control,
        job: impl FnOnce(SearchOracle) -> T,
    ) -> T {
        let known = lock(&self.search).clone();
        let search = known.unwrap_or_else(|| {
            let bytes = self.diagram.leaves_to_search(self.allowance().working_bytes());
            let new_search = || Arc::new(ProofSearch::new(&self.rules, bytes, workload));
            Arc::clone(lock(&self.search).get_or_insert_with(new_search))
        });
        job(SearchOracle::new(&search, &self.rules, control))
    }

    pub fn allowance(&self) -> Allowance {
        Allowance(self.options.memory)
    }

    /// See [`Allowance::batch_bytes`].
    pub fn batch_bytes(&self) -> u64 {
        self.allowance().batch_bytes(self.tables.any().as_deref())
    }

    pub fn solver<'a>(&self, control: &'a dyn Control) -> Solver<'a> {
        self.allowance().solver(&self.rules, control)
    }

    /// Says what was chosen, unless that has been said or the user chose.
    fn announce(&self, choice: &str, control: &dyn Control) {
        if self.options.engine == Engine::Auto && !self.has_announced.swap(true, Relaxed) {
            control.note(&format!("Engine: {choice}."));
        }
    }
}
