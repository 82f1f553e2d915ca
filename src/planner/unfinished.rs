//! A diagram whose solve goes on in turns, and the share of time and memory that it gets.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Engine;
use crate::control::{Control, check_cancelled};
use crate::diagram::resumable_solve;
use crate::game::Rules;
use crate::platform::clock::{Deadline, Instant};
use crate::platform::memory;
use crate::platform::resumable::Resumable;
use crate::platform::threads::lock;
use crate::problem::Result;
use crate::solver::Prospect;
use crate::table::diagram::Diagram;
use crate::table::{Census, Store, Table};

/// A request to stop is seen after this long at most.
const SLICE: Duration = Duration::from_millis(100);
/// Where a diagram's prospect is at least fair, it gets this much before the search has had any time.
const ADVANCE: Duration = Duration::from_millis(500);
/// Where it is poor, the search has this long to itself, in which it finds most wins.
const HEAD_START: Duration = Duration::from_secs(3);

type Solve = Resumable<Result<(Diagram, Census)>>;

pub(super) struct UnfinishedDiagram {
    prospect: Prospect,
    solve: Mutex<Option<Solve>>,
    is_over: AtomicBool,
    /// A solved diagram takes no more time, but it keeps its memory.
    is_solved: AtomicBool,
    spent: Mutex<TimeSpent>,
}

#[derive(Default, Clone, Copy)]
struct TimeSpent {
    searching: Duration,
    solving: Duration,
}

impl UnfinishedDiagram {
    pub fn new(rules: &Rules, engine: Engine) -> Self {
        let prospect = if engine == Engine::Auto { Prospect::of(rules) } else { Prospect::Nil };
        Self {
            prospect,
            solve: Mutex::default(),
            is_over: false.into(),
            is_solved: false.into(),
            spent: Mutex::default(),
        }
    }

    /// A diagram that is finished, or was given up, has no prospect left.
    pub fn prospect(&self) -> Prospect {
        if self.is_over.load(Relaxed) { Prospect::Nil } else { self.prospect }
    }

    /// The part of this much memory that the search may take.
    pub fn leaves_to_search(&self, bytes: u64) -> u64 {
        match if self.is_solved.load(Relaxed) { self.prospect } else { self.prospect() } {
            Prospect::Good => bytes / 4,
            Prospect::Fair | Prospect::Poor => bytes / 2,
            Prospect::Nil => bytes,
        }
    }

    /// Counts time that went to the search, and gives the time that the diagram is owed.
    pub fn owed_after(&self, search: Duration) -> Duration {
        let mut spent = lock(&self.spent);
        spent.searching += search;
        let due = match self.prospect() {
            Prospect::Good => ADVANCE + 3 * spent.searching,
            Prospect::Fair => ADVANCE + spent.searching,
            Prospect::Poor => spent.searching.saturating_sub(HEAD_START),
            Prospect::Nil => Duration::ZERO,
        };
        due.saturating_sub(spent.solving)
    }

    pub fn time_spent(&self) -> Duration {
        lock(&self.spent).solving
    }

    /// Works until `end`, and gives the table if it is finished by then.
    ///
    /// The first turn sets the memory. After an error other than a cancellation the diagram is gone.
    pub fn work(
        &self,
        rules: &Rules,
        bytes: u64,
        end: Deadline,
        control: &dyn Control,
    ) -> Result<Option<Table>> {
        let Some(window) = rules.window() else { return Ok(None) };
        while self.prospect() != Prospect::Nil && !end.has_passed() {
            check_cancelled(control)?;
            let started = Instant::now();
            let slice = end.within(SLICE);
            let new_solve = || resumable_solve(rules.clone(), window, bytes);
            let result = lock(&self.solve).get_or_insert_with(new_solve).resume(slice);
            lock(&self.spent).solving += started.elapsed();
            control.advance(1);
            if let Some(result) = result {
                self.give_up();
                let (diagram, census) = result?;
                self.is_solved.store(true, Relaxed);
                return Ok(Some(Table::of_diagram(rules, census, Store::Diagram(diagram.into()))));
            }
        }
        Ok(None)
    }

    pub fn give_up(&self) {
        self.is_over.store(true, Relaxed);
        if lock(&self.solve).take().is_some() {
            memory::release_freed();
        }
    }
}
