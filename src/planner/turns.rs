//! The search and a diagram take turns, within a deadline.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Adviser, Certainty, Engine, Planner, Question, Source};
use crate::analysis::SearchOracle;
use crate::control::{Control, Until, check_cancelled, wants_answer_now};
use crate::error::Error;
use crate::platform::clock::{Deadline, Instant};
use crate::platform::memory;
use crate::platform::threads::{lock, lock_before, on_own_threads};
use crate::problem::Result;
use crate::solver::Prospect;
use crate::table::Table;

/// A shorter turn is not worth starting, and a quicker search is not worth delaying.
const SHORTEST_TURN: Duration = Duration::from_millis(20);
/// A table answers in far less than this, so it is tried even when the time is up.
const TIME_FOR_LOOK_UP: Duration = Duration::from_millis(100);

/// How a session will answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Readiness {
    /// It has a table.
    Exact,
    /// It searches for now, and more time may give it a table.
    Unfinished,
    /// It searches, and no table is in reach.
    Search,
}

impl Planner {
    /// Works towards a table. The deadline does not bound a solve that a request would have to make.
    pub fn prepare(&self, deadline: Deadline, control: &dyn Control) -> Result<Readiness> {
        self.solve_if_promised(control)?;
        if self.promises_exact() && self.tables.lasting().is_none() {
            // Damage that showed only later would cost a request a whole solve.
            self.look_up(control, |table| table.check_file(control))?;
        }
        if self.stand_in(control).is_none() {
            self.announce_turns(control);
            self.give_diagram_turn(deadline, deadline, control)?;
        }
        self.tables.save(deadline, control);
        Ok(match self.diagram.prospect() {
            _ if self.engine() != Engine::Search => Readiness::Exact,
            Prospect::Good | Prospect::Fair => Readiness::Unfinished,
            Prospect::Poor | Prospect::Nil => Readiness::Search,
        })
    }

    pub(super) fn take_turns<T>(
        &self,
        question: &Question<T>,
        control: &dyn Control,
        answer: &impl Fn(&Adviser) -> Result<T>,
    ) -> Result<T> {
        let deadline = question.deadline;
        loop {
            if let Some(answer) = self.ask_stand_in(deadline, control, answer)? {
                return Ok(answer);
            }
            self.announce_turns(control);
            let turns = Turns::new(self, deadline, control);
            let diagrams_turn = || match turns.let_diagram_catch_up()? {
                // This only unwinds the search, which keeps what it has proved.
                true => Err(Error::Cancelled.into()),
                false => Ok(()),
            };
            let searched = self.with_search(question.workload, control, |search| {
                let between_rounds = turns.has_diagram.then_some(&diagrams_turn as _);
                let distance_effort = question.distance_effort;
                let search = SearchOracle { between_rounds, distance_effort, ..search };
                answer(&Adviser::new(Source::Search(search), deadline, control))
            });
            let found = match searched {
                Err(problem) if problem.is_cancellation() && turns.are_over.load(Relaxed) => {
                    continue;
                }
                found => found?,
            };
            let certainty = (question.certainty)(&found);
            let is_diagram_over = match certainty {
                Certainty::Exact => Ok(false),
                Certainty::Settled => turns.let_diagram_catch_up(),
                Certainty::Open => turns.let_diagram_finish(),
            };
            if wants_answer_now(control) || !is_diagram_over? {
                return Ok(found);
            }
            // A search that lacked memory has the diagram's now, so it is worth another try.
            let may_retry = certainty == Certainty::Open && !turns.end.has_passed();
            if self.tables.any().is_some() || !may_retry {
                return Ok(self.ask_stand_in(deadline, control, answer)?.unwrap_or(found));
            }
        }
    }

    fn stand_in(&self, control: &dyn Control) -> Option<Arc<Table>> {
        (self.options.engine != Engine::Search).then(|| self.table_at_hand(control)).flatten()
    }

    /// `None` means that there is no table, or that the search must take over from it.
    fn ask_stand_in<T>(
        &self,
        deadline: Deadline,
        control: &dyn Control,
        answer: &impl Fn(&Adviser) -> Result<T>,
    ) -> Result<Option<T>> {
        while let Some(table) = self.stand_in(control) {
            let end = deadline.all_but_share(4).extended(TIME_FOR_LOOK_UP);
            let until = Until { deadline: end, control };
            let source = Source::StandIn(self.analyst(&table, &until));
            let found = match answer(&Adviser::new(source, deadline, &until)) {
                Err(problem) if self.tables.drop_damaged(&table, &problem, control) => continue,
                Err(problem) if problem.is_cancellation() || problem.is_too_large() => None,
                found => Some(found?),
            };
            check_cancelled(control)?;
            if found.is_some() {
                self.tables.save(deadline, control);
            }
            return Ok(found);
        }
        Ok(None)
    }

    fn announce_turns(&self, control: &dyn Control) {
        let partner = match self.diagram.prospect() {
            Prospect::Nil => "",
            _ => ", in turns with a diagram",
        };
        let reason = match self.options.largest_table {
            Some(0) => "",
            _ => ", as the table does not fit in memory",
        };
        self.announce(&format!("search{partner}{reason}"), control);
    }

    /// Works on the diagram until `end`. If another request is at it, this waits until `patience`.
    fn give_diagram_turn(
        &self,
        end: Deadline,
        patience: Deadline,
        control: &dyn Control,
    ) -> Result<()> {
        if self.diagram.prospect() == Prospect::Nil || end.has_passed() {
            return Ok(());
        }
        let allowed = memory::free_bytes(self.options.memory);
        let bytes = allowed - self.diagram.leaves_to_search(allowed);
        let Some(_solving) = lock_before(&self.solving, patience, control)? else { return Ok(()) };
        if self.tables.any().is_some() {
            self.diagram.give_up();
        }
        match on_own_threads(|| self.work_on_diagram(bytes, end, control)) {
            Ok(None) => {}
            Ok(Some(_)) => control.note("The diagram is solved, so its exact values answer."),
            Err(problem) if problem.is_too_large() => {
                control.note("The diagram has outgrown its memory, so the search goes on alone.");
                // The next search gets all of the memory.
                *lock(&self.search) = None;
            }
            Err(problem) => return Err(problem),
        }
        Ok(())
    }

    /// The caller holds the lock for solves.
    pub(super) fn work_on_diagram(
        &self,
        bytes: u64,
        end: Deadline,
        control: &dyn Control,
    ) -> Result<Option<Arc<Table>>> {
        let table = self.diagram.work(&self.rules, bytes, end, control)?;
        let table = table.map(|table| self.tables.hold_spare(table));
        Ok(table.inspect(|table| self.tables.solved_in(self.diagram.time_spent(), table)))
    }
}

/// The diagram's turns during one search.
struct Turns<'a> {
    planner: &'a Planner,
    /// The last turn ends early enough for the search to put its answer together.
    end: Deadline,
    has_diagram: bool,
    search_resumed: Mutex<Instant>,
    are_over: AtomicBool,
    control: &'a dyn Control,
}

impl<'a> Turns<'a> {
    fn new(planner: &'a Planner, deadline: Deadline, control: &'a dyn Control) -> Self {
        Self {
            planner,
            end: deadline.all_but_share(8),
            has_diagram: planner.diagram.prospect() != Prospect::Nil
                && planner.tables.any().is_none(),
            search_resumed: Mutex::new(Instant::now()),
            are_over: AtomicBool::new(false),
            control,
        }
    }

    /// Gives the diagram the time that it is owed, and says whether it is finished or given up.
    fn let_diagram_catch_up(&self) -> Result<bool> {
        let searched = lock(&self.search_resumed).elapsed();
        if !self.has_diagram || searched < SHORTEST_TURN {
            return Ok(false);
        }
        let owed = self.planner.diagram.owed_after(searched).min(self.end.time_left());
        let turn = if owed < SHORTEST_TURN { Duration::ZERO } else { owed };
        self.take(Deadline::after(Some(turn)), Deadline::after(Some(Duration::ZERO)))
    }

    /// Gives the diagram all the time that is left, and says the same.
    fn let_diagram_finish(&self) -> Result<bool> {
        if self.has_diagram { self.take(self.end, self.end) } else { Ok(false) }
    }

    fn take(&self, end: Deadline, patience: Deadline) -> Result<bool> {
        self.planner.give_diagram_turn(end, patience, self.control)?;
        *lock(&self.search_resumed) = Instant::now();
        // A new search could not make up for lost work in the little time that is left.
        let is_over = self.planner.tables.any().is_some()
            || self.planner.diagram.prospect() == Prospect::Nil && !self.end.has_passed();
        self.are_over.store(is_over, Relaxed);
        Ok(is_over)
    }
}
