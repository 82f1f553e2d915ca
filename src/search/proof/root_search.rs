//! Shares the time and the threads among the root, which is a game's position, and its moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::attack::{UNLIMITED_PLIES, after_one_ply};
use super::position_search::{PositionSearch, Task};
use super::quota::{Quota, VISITS_WORTH_THREADS};
use super::stores::{GameStores, ProofSearch};
use super::trail::MOST_PLIES;
use super::turns::{Job, OtherWork, Pace};
use crate::control::{Control, check_cancelled, wants_answer_now};
use crate::game::{Cell, Game, Value, Verdict};
use crate::platform::clock::Deadline;
use crate::platform::threads::thread_count;
use crate::problem::Result;

/// Rounds of work double in length, so that cheap answers come first.
const FIRST_ROUND_VISITS: u64 = 32;
const LONGEST_ROUND_VISITS: u64 = 1 << 16;
/// Shorter rounds are over in a few milliseconds, and are not worth a report.
const REPORTED_ROUND_VISITS: u64 = 1 << 12;
/// Ruling out short wins and losses gets one part in this many of what the outcome gets.
const PARTS_FOR_SAFETY: u64 = 4;
/// The same where only the outcome was asked for, and then only in the longest rounds.
const PARTS_FOR_SAFETY_IN_PASSING: u64 = 64;

/// What to work toward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The position's outcome.
    Position,
    /// The position's outcome, and while that is unknown, those of its moves.
    BestMove,
    /// The outcomes of the position and of every move.
    EveryMove,
    /// Whether the side to move wins within so many plies.
    WinWithin(u32),
    /// The exact distance of the position's win or loss.
    Distance,
    /// The exact distance of every win and loss that is proved.
    EveryDistance,
}

/// Which positions a task is for.
#[derive(Clone, Copy)]
enum Scope {
    Root,
    /// Those after the root's moves.
    Children,
}

/// Where a legal move of the root leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// The game ends, with this value for the side that moved.
    End(Value),
    /// An index into `children`. Symmetric moves share one.
    Child(usize),
}

/// The search of a game that is not over.
pub(crate) struct RootSearch<'a> {
    pub game: &'a Game,
    pub(super) stores: GameStores<'a>,
    pub(super) control: &'a dyn Control,
    /// Other work that takes turns with the search, on the calling thread: before each round, and
    /// about every 100 ms within one, until the request's time is up. Its error ends the search.
    pub between_rounds: OtherWork<'a>,
    /// Whether it is worth some time to show how long an unknown position or move is safe.
    pub wants_safety: bool,
    /// Whether the control hears what each long round has found.
    pub is_reported: bool,
    visits: AtomicU64,
    pub(super) root: PositionSearch,
    /// This and `moves` stay empty until something is asked about the moves.
    pub(super) children: Vec<PositionSearch>,
    pub(super) moves: Vec<(Cell, Destination)>,
}

impl<'a> RootSearch<'a> {
    pub fn new(search: &'a ProofSearch, game: &'a Game, control: &'a dyn Control) -> Self {
        let stores = GameStores::new(search, game);
        let visits = AtomicU64::new(0);
        let quota = Quota::new(Deadline::NEVER, control, &visits);
        let root = PositionSearch::new(game.position(), plies_left(game), &stores, quota);
        Self {
            game,
            stores,
            control,
            between_rounds: None,
            wants_safety: false,
            is_reported: false,
            visits,
            root,
            children: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Makes the search prove its wins under the game's history, as a certificate must.
    pub fn for_certificate(mut self) -> Self {
        self.stores.proves_wins_again = true;
        self
    }

    /// How many nodes have had their moves listed so far.
    pub fn visits(&self) -> u64 {
        self.visits.load(Relaxed)
    }

    /// Works until the goal is met, the deadline passes or about `most_visits` more are made.
    pub fn work(&mut self, goal: Goal, deadline: Deadline, most_visits: u64) -> Result<()> {
        let worked = self.run_rounds(goal, deadline, most_visits);
        match worked.and_then(|()| check_cancelled(self.control)) {
            Err(problem) if problem.is_cancellation() && wants_answer_now(self.control) => Ok(()),
            worked => worked,
        }
    }

    fn run_rounds(&mut self, goal: Goal, deadline: Deadline, most_visits: u64) -> Result<()> {
        let last_visit = self.visits().saturating_add(most_visits);
        let pace = Pace::beside(self.between_rounds);
        let mut round_visits = FIRST_ROUND_VISITS;
        while self.round(goal, round_visits, deadline, &pace)?
            && self.visits() < last_visit
            && !self.quota(deadline).must_stop()
        {
            if self.is_reported && round_visits >= REPORTED_ROUND_VISITS {
                self.control.report(&self.progress()?);
            }
            let visits_left =
                last_visit.saturating_sub(self.visits()) / (2 * thread_count() as u64);
            round_visits = (2 * round_visits)
                .min(LONGEST_ROUND_VISITS)
                .min(visits_left.max(FIRST_ROUND_VISITS));
        }
        Ok(())
    }

    /// Spends about `visits` a thread on the root, and as many again on all its moves together.
    /// Returns false if there was nothing to do.
    fn round(&mut self, goal: Goal, visits: u64, deadline: Deadline, pace: &Pace) -> Result<bool> {
        let (task, has_moves) = match goal {
            Goal::BestMove if self.bounds()?.verdict() != Verdict::Unknown => return Ok(false),
            Goal::Position => (Task::Outcome, false),
            Goal::BestMove | Goal::EveryMove => (Task::Outcome, true),
            Goal::WinWithin(plies) => (Task::RuleOutWins(plies), false),
            Goal::Distance => (Task::Distance, false),
            Goal::EveryDistance => (Task::Distance, true),
        };
        let mut had_work = self.share_out(task, Scope::Root, visits, deadline, pace)?;
        if has_moves {
            had_work |= self.share_out(task, Scope::Children, visits, deadline, pace)?;
        }
        let for_safety = match self.wants_safety {
            _ if task != Task::Outcome || !had_work => 0,
            true => visits / PARTS_FOR_SAFETY,
            false if visits == LONGEST_ROUND_VISITS => visits / PARTS_FOR_SAFETY_IN_PASSING,
            false => 0,
        };
        if for_safety > FIRST_ROUND_VISITS {
            let rule_out_wins = Task::RuleOutWins(MOST_PLIES);
            self.share_out(Task::RuleOutLosses, Scope::Root, for_safety / 4, deadline, pace)?;
            if has_moves || self.root.needs(Task::Outcome) {
                self.share_out(rule_out_wins, Scope::Children, for_safety, deadline, pace)?;
            }
        }
        Ok(had_work)
    }

    /// Shares `visits` a thread among the positions that need the task, and says if any does.
    fn share_out(
        &mut self,
        task: Task,
        scope: Scope,
        visits: u64,
        deadline: Deadline,
        pace: &Pace,
    ) -> Result<bool> {
        let searches = match scope {
            Scope::Root => std::slice::from_mut(&mut self.root),
            Scope::Children => {
                self.list_moves();
                &mut self.children[..]
            }
        };
        let open: Vec<_> = searches.iter_mut().filter(|search| search.needs(task)).collect();
        if open.is_empty() {
            return Ok(false);
        }
        // Each move gets a thread of its own, or several if there are fewer moves than threads.
        let threads = thread_count().div_ceil(open.len());
        let each = (visits * thread_count() as u64 / (open.len() * threads) as u64).max(1);
        let quota = Quota::new(deadline, self.control, &self.visits);
        let quota = Quota { threads, ..quota.with_visits(each) };
        let is_only_one = open.len() == 1;
        let is_first_look = is_only_one && visits == FIRST_ROUND_VISITS;
        let is_parallel = visits >= VISITS_WORTH_THREADS && !is_only_one;
        let step = |search: &mut PositionSearch, quota: Quota| {
            if !is_first_look && quota.must_stop() {
                return false;
            }
            search.work(task, &self.stores, quota);
            search.needs(task)
        };
        let mut jobs: Vec<_> =
            open.into_iter().map(|search| Job { search, visits: each }).collect();
        while !jobs.is_empty() {
            if !deadline.of_request().has_passed() {
                self.between_rounds.map_or(Ok(()), |other_work| other_work())?;
            }
            jobs = pace.take_turn(jobs, quota, is_parallel, step);
        }
        Ok(true)
    }

    pub(super) fn quota(&self, deadline: Deadline) -> Quota<'_> {
        Quota::new(deadline, self.control, &self.visits)
    }

    pub(super) fn list_moves(&mut self) {
        if !self.moves.is_empty() {
            return;
        }
        let has_history = !self.game.barred().is_empty();
        let plies = after_one_ply(plies_left(self.game));
        let quota = Quota::new(Deadline::NEVER, self.control, &self.visits);
        let mut indices = hashbrown::HashMap::new();
        let mut trial = self.game.clone();
        for cell in self.game.legal_moves() {
            trial.play(cell).expect("the move is legal");
            let child = trial.position();
            // The mirror image of a barred position is not barred, so history breaks the symmetry.
            let key = if has_history { child.key() } else { child.folded_key(self.game.rules()) };
            let leads_to = match trial.ending() {
                Some(ending) => Destination::End(ending.value().before()),
                None => Destination::Child(*indices.entry(key).or_insert_with(|| {
                    self.children.push(PositionSearch::new(child, plies, &self.stores, quota));
                    self.children.len() - 1
                })),
            };
            self.moves.push((cell, leads_to));
            trial.undo();
        }
    }
}

/// The plies until the game's cap. A cap beyond the longest win that can be stored is no limit.
pub(super) fn plies_left(game: &Game) -> u32 {
    game.plies_left().map_or(UNLIMITED_PLIES, |left| left.min(UNLIMITED_PLIES))
}
