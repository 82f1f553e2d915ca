//! Cuts a round into short steps, so that other work gets its turn however long the rounds grow.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::position_search::PositionSearch;
use super::quota::Quota;
use crate::platform::clock::{Deadline, Instant};
use crate::problem::Result;

/// What a search does between its rounds, unless it has the machine to itself.
pub(crate) type OtherWork<'a> = Option<&'a (dyn Fn() -> Result<()> + Sync)>;

/// No step starts later than this in a turn, and none should take longer.
const HALF_A_TURN: Duration = Duration::from_millis(50);
/// Each step of df-pn starts at the root again, so one that is too short never leaves the old path.
const SHORTEST_STEP_VISITS: u64 = 2_048;

/// A search, and the visits of this round that it has still to make.
pub(super) struct Job<'a> {
    pub search: &'a mut PositionSearch,
    pub visits: u64,
}

/// How many visits make a step. It falls whenever a step takes too long.
pub(super) struct Pace {
    longest_step: Duration,
    step_visits: AtomicU64,
}

impl Pace {
    /// With no other work, rounds stay whole, so that one thread makes the same visits in every run.
    pub fn beside(other_work: OtherWork) -> Self {
        let longest_step = if other_work.is_none() { Duration::MAX } else { HALF_A_TURN };
        Self { longest_step, step_visits: AtomicU64::new(u64::MAX) }
    }

    /// Works on the jobs for one turn, and returns those that are unfinished. `step` says whether
    /// its search needs another.
    pub fn take_turn<'a>(
        &self,
        jobs: Vec<Job<'a>>,
        quota: Quota,
        is_parallel: bool,
        step: impl Fn(&mut PositionSearch, Quota) -> bool + Sync,
    ) -> Vec<Job<'a>> {
        let last_start = Deadline::after(Some(HALF_A_TURN));
        let work = |mut job: Job<'a>| {
            while !last_start.has_passed() {
                let visits = job.visits.min(self.step_visits.load(Relaxed));
                let started = Instant::now();
                let needs_more = step(job.search, Quota { visits, ..quota });
                self.learn(visits, started.elapsed());
                job.visits -= visits;
                if !needs_more || job.visits == 0 {
                    return None;
                }
            }
            Some(job)
        };
        match is_parallel {
            true => jobs.into_par_iter().with_max_len(1).filter_map(work).collect(),
            false => jobs.into_iter().filter_map(work).collect(),
        }
    }

    fn learn(&self, visits: u64, took: Duration) {
        if took > self.longest_step {
            // Halving at most keeps one stall of the machine from slowing the rest of the search.
            self.step_visits.fetch_min((visits / 2).max(SHORTEST_STEP_VISITS), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::control::Control;
    use crate::game::{Game, Limits, Side, Vanish};
    use crate::search::{Goal, ProofSearch, RootSearch, Workload};
    use crate::testing::rules;

    /// Makes the shortest step take half a turn on any machine, and counts the visits.
    struct Brake(AtomicU64);

    impl Control for Brake {
        fn advance(&self, visits: u64) {
            self.0.fetch_add(visits, Relaxed);
            thread::sleep(HALF_A_TURN * visits as u32 / SHORTEST_STEP_VISITS as u32);
        }
    }

    #[test]
    fn other_work_gets_its_turns_on_the_calling_thread_however_long_the_rounds_grow() {
        let rules = rules(6, 6, 5, 6, Vanish::AfterPlace);
        let game = Game::new(&rules, Limits::NONE, Side::X);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        pool.install(|| {
            let search = ProofSearch::new(&rules, 64 << 20, Workload::ManyGames);
            let (brake, caller) = (Brake(AtomicU64::new(0)), thread::current().id());
            let between_rounds = || {
                assert_eq!(thread::current().id(), caller);
                assert!(brake.0.swap(0, Relaxed) <= 8 * SHORTEST_STEP_VISITS);
                Ok(())
            };
            let mut root = RootSearch::new(&search, &game, &brake);
            root.between_rounds = Some(&between_rounds);
            root.work(Goal::EveryMove, Deadline::NEVER, 100 * SHORTEST_STEP_VISITS).unwrap();
            assert!(root.visits() >= 100 * SHORTEST_STEP_VISITS);
        });
    }
}
