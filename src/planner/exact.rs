//! The quickest way to exact values, where they must be had however long that takes.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Adviser, Certainty, Engine, Planner, Question, Source};
use crate::analysis::{Analyst, Oracle, SearchOracle};
use crate::control::{Control, Until};
use crate::platform::clock::{Deadline, Instant};
use crate::platform::memory;
use crate::platform::threads::{lock, lock_before, on_own_threads};
use crate::problem::{Problem, Result};
use crate::search::Workload;
use crate::solver::{Prospect, Solver};
use crate::table::Table;
use crate::table::file::Version;
use crate::teaching::words;
use crate::units::ByteSize;

/// A forecast counts the writing of a file too, so up to this one the sweep alone takes a second.
const LONG_FORECAST: Duration = Duration::from_millis(1500);
/// The search gets one part in this many of the sweep's time, for a look at one game.
const SWEEP_PER_GLANCE: u32 = 20;
const LONGEST_GLANCE: Duration = Duration::from_secs(2);
/// A diagram takes either next to no time or seconds. Only the first kind can beat a short sweep.
const TINY_DIAGRAM: Duration = Duration::from_millis(100);
const USUAL_DIAGRAM: Duration = Duration::from_millis(2500);

impl Planner {
    /// Has `job` use a table of either format. One from the folder that fails it is replaced.
    pub fn look_up<T>(
        &self,
        control: &dyn Control,
        mut job: impl FnMut(&Arc<Table>) -> Result<T>,
    ) -> Result<T> {
        loop {
            let table = self.any_table(control)?;
            match job(&table) {
                Err(problem) if self.tables.drop_damaged(&table, &problem, control) => {}
                result => return result,
            }
        }
    }

    /// The table in the form that the named engine gives it, or else in format 1 if that can be had.
    pub fn lasting_table(&self, control: &dyn Control) -> Result<&Arc<Table>> {
        self.lasting_table_by(|| self.solve_by_engine(control), true, control)
    }

    /// Like [`lasting_table`](Self::lasting_table), but it is `solve` that makes one, and a diagram
    /// replaces a refused sweep only if it `suits_diagram`.
    pub fn lasting_table_by(
        &self,
        solve: impl Fn() -> Result<Table> + Sync,
        suits_diagram: bool,
        control: &dyn Control,
    ) -> Result<&Arc<Table>> {
        let find_or_solve = || match self.sound_table(self.lasting_version(), control) {
            Some(table) => Ok(self.tables.hold_for_good(table)),
            None => match self.solve_lasting(Instant::now(), &solve) {
                Err(refusal) if suits_diagram => self.diagram_despite(refusal, control),
                table => table,
            },
        };
        self.solve_once(|| self.tables.lasting(), find_or_solve, control)
    }

    pub fn lasting_version(&self) -> Version {
        match (self.options.engine, self.tables.lasting()) {
            (Engine::Diagram, _) => Version::Diagram,
            (Engine::Auto | Engine::Search, Some(table)) => table.version(),
            _ => Version::Rows,
        }
    }

    pub fn analyst<'a>(&self, table: &'a Table, control: &'a dyn Control) -> Analyst<'a> {
        self.allowance().analyst(table, self.options.history_positions).control(control)
    }

    /// If the sweep outgrows the memory and no engine was named, the promise is off.
    pub fn solve_if_promised(&self, control: &dyn Control) -> Result<()> {
        if !self.promises_exact() {
            return Ok(());
        }
        match self.any_table(control) {
            Err(problem) if self.options.engine == Engine::Auto && problem.is_too_large() => {
                control.note(&format!("{problem}, so the search answers instead"));
                self.has_outgrown_memory.store(true, Relaxed);
                Ok(())
            }
            table => table.map(drop),
        }
    }

    /// Solves what [is promised](Self::promises_exact), unless that takes until after the deadline.
    pub fn keeps_promise_before(&self, deadline: Deadline, control: &dyn Control) -> Result<bool> {
        if self.promises_exact() && self.long_sweep() > Some(deadline.time_left()) {
            return Ok(false);
        }
        match self.solve_if_promised(&Until { deadline, control }) {
            Err(problem) if problem.is_cancellation() && !control.is_cancelled() => Ok(false),
            solved => solved.map(|()| true),
        }
    }

    /// A table that is held, or is in the folder.
    pub(super) fn table_at_hand(&self, control: &dyn Control) -> Option<Arc<Table>> {
        if let Some(table) = self.tables.any() {
            return Some(table);
        }
        let version = || {
            let is_form_free = self.options.engine == Engine::Auto
                && !(self.sweep_fits() && self.long_sweep().is_none());
            (!is_form_free).then(|| self.lasting_version())
        };
        let table = self.tables.fetch_spare(&self.rules, version, control)?;
        self.announce_kept(&table, control);
        Some(table)
    }

    /// Lets the search look at the game before a long solve. An exact answer spares the solve.
    pub(super) fn glance<T>(
        &self,
        question: &Question<T>,
        control: &dyn Control,
        answer: &impl Fn(&Adviser) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(game) = question.game.filter(|_| self.table_at_hand(control).is_none()) else {
            return Ok(None);
        };
        // A session that is asked again and again is better off with its table.
        let is_worth_it = |sweep: &Duration| *lock(&self.time_glancing) < *sweep / 2;
        let Some(sweep) = self.long_sweep().filter(is_worth_it) else { return Ok(None) };
        let started = Instant::now();
        let deadline = Deadline::after(Some(LONGEST_GLANCE.min(sweep / SWEEP_PER_GLANCE)));
        let (verdict, mut found) = self.with_search(Workload::ManyGames, control, |search| {
            let verdict = search.bounds(game, deadline.share(2))?.verdict();
            let source = Source::Search(SearchOracle { is_small: true, ..search });
            let is_promising = question.takes_glance && verdict.outcome().is_some();
            let found = is_promising.then(|| answer(&Adviser::new(source, deadline, control)));
            found.transpose().map(|found| (verdict, found))
        })?;
        found.take_if(|found| (question.certainty)(found) != Certainty::Exact);
        *lock(&self.time_glancing) += started.elapsed();
        if found.is_some() {
            self.announce("search, which found every value exactly", control);
        } else if verdict.outcome().is_some() {
            let verdict = words::verdict(verdict, game.position().turn());
            control.note(&format!("Proved already: {verdict}. The exact values need a solve."));
        }
        Ok(found)
    }

    /// The likely time of the sweep, if no engine is named and another might well be quicker.
    fn long_sweep(&self) -> Option<Duration> {
        (self.options.engine == Engine::Auto).then(|| self.long_forecast()).flatten()
    }

    fn long_forecast(&self) -> Option<Duration> {
        if self.rules.is_small() {
            return None;
        }
        if let Some(&known) = self.long_forecast.get() {
            return known;
        }
        let in_memory = Solver::new(&self.rules).memory_limit(u64::MAX);
        // The system takes about a nanosecond to hand over each fresh byte, which a quick sweep notices.
        let first_touch = Duration::from_nanos(in_memory.plan().memory);
        let time = in_memory.forecast(NonZeroUsize::MIN).likely_time.saturating_add(first_touch);
        *self.long_forecast.get_or_init(|| (time > LONG_FORECAST).then_some(time))
    }

    fn any_table(&self, control: &dyn Control) -> Result<Arc<Table>> {
        match self.table_at_hand(control) {
            Some(table) => Ok(table),
            None if !self.promises_exact() => self.lasting_table(control).cloned(),
            None => self.solve_once(|| self.tables.any(), || self.solve_soonest(control), control),
        }
    }

    fn solve_soonest(&self, control: &dyn Control) -> Result<Arc<Table>> {
        let started = Instant::now();
        if let Some(sweep) = self.long_sweep() {
            // The solve needs the memory that the glances took, and no more of them may begin.
            *lock(&self.search) = None;
            *lock(&self.time_glancing) = sweep;
            if let Some(table) = self.try_diagram(sweep, control)? {
                self.announce("diagram, which was quicker than the sweep", control);
                return Ok(table);
            }
            let size = ByteSize(self.solver(&()).plan().memory);
            self.announce(&format!("retrograde, which first solves a table of {size}"), control);
        }
        self.solve_lasting(started, &|| self.solve_by_engine(control)).cloned()
    }

    /// Gives a diagram with a fair prospect a part of the time that the sweep would take.
    fn try_diagram(&self, sweep: Duration, control: &dyn Control) -> Result<Option<Arc<Table>>> {
        if self.diagram.prospect() < Prospect::Fair {
            return Ok(None);
        }
        let turn = TINY_DIAGRAM + sweep.saturating_sub(USUAL_DIAGRAM) / 2;
        let end = Deadline::after(Some(turn.saturating_sub(self.diagram.time_spent())));
        let table = match self.work_on_diagram_alone(end, control) {
            Err(problem) if problem.is_too_large() => None,
            table => table?,
        };
        self.diagram.give_up();
        Ok(table)
    }

    /// The diagram has all of the memory, unless it has begun with less.
    fn work_on_diagram_alone(
        &self,
        end: Deadline,
        control: &dyn Control,
    ) -> Result<Option<Arc<Table>>> {
        control.begin("solving a diagram", 0);
        self.work_on_diagram(memory::free_bytes(self.options.memory), end, control)
    }

    /// Turns to a diagram after the sweep has refused, if there is one or its prospect is fair.
    fn diagram_despite(&self, refusal: Problem, control: &dyn Control) -> Result<&Arc<Table>> {
        if self.options.engine != Engine::Auto || !refusal.is_too_large() {
            return Err(refusal);
        }
        let mut table = self.sound_table(Version::Diagram, control);
        if table.is_none() && self.diagram.prospect() >= Prospect::Fair {
            self.announce("diagram, as the table does not fit in memory", control);
            table = self.work_on_diagram_alone(Deadline::NEVER, control)?;
        }
        let table = table.ok_or(refusal)?;
        self.has_outgrown_memory.store(true, Relaxed);
        Ok(self.tables.hold_for_good(table))
    }

    pub fn solve_by_engine(&self, control: &dyn Control) -> Result<Table> {
        match self.lasting_version() {
            Version::Diagram => self.solver(control).solve_diagram(),
            Version::Rows => self.solver(control).sweep(),
        }
    }

    fn solve_lasting(
        &self,
        started: Instant,
        solve: &impl Fn() -> Result<Table>,
    ) -> Result<&Arc<Table>> {
        let table = self.tables.hold_for_good(solve()?);
        self.diagram.give_up();
        // Whether a sweep of about a second is kept should not depend on chance.
        let is_sweep_to_keep = self.tables.folder().is_some() && !table.is_diagram();
        let forecast = is_sweep_to_keep.then(|| self.long_forecast()).flatten();
        self.tables.solved_in(started.elapsed().max(forecast.unwrap_or_default()), table);
        Ok(table)
    }

    /// Runs `solve` unless another request has `found` the table meanwhile, and saves the result.
    fn solve_once<T: Send>(
        &self,
        found: impl Fn() -> Option<T>,
        solve: impl FnMut() -> Result<T> + Send,
        control: &dyn Control,
    ) -> Result<T> {
        if let Some(table) = found() {
            return Ok(table);
        }
        let solving = lock_before(&self.solving, Deadline::NEVER, control)?;
        let table = found().map_or_else(|| on_own_threads(solve), Ok)?;
        drop(solving);
        self.tables.save(Deadline::NEVER, control);
        Ok(table)
    }

    /// A table at hand with no damage anywhere, for a job that cannot start again.
    fn sound_table(&self, version: Version, control: &dyn Control) -> Option<Arc<Table>> {
        let table = self.tables.fetch_sound(&self.rules, version, control)?;
        self.announce_kept(&table, control);
        Some(table)
    }

    fn announce_kept(&self, table: &Table, control: &dyn Control) {
        if let Some(path) = table.file_path().filter(|_| self.tables.folder().is_some()) {
            self.announce(&format!("the table kept in {}", path.display()), control);
        }
    }
}
