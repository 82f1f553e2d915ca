//! Shares the time and the threads among the root, which is a game's position, and its moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::attack::{UNLIMITED_PLIES, after_one_ply};
use super::position_search::PositionSearch;
use super::quota::{Quota, VISITS_WORTH_THREADS};
use super::stores::{GameStores, ProofSearch};
use super::turns::{Job, OtherWork, Pace};
use crate::control::{Control, check_cancelled};
use crate::game::{Cell, Game, Outcome, Value, Verdict};
use crate::platform::clock::Deadline;
use crate::platform::threads::thread_count;
use crate::problem::Result;

/// Rounds of work double in length, so that cheap answers come first.
const FIRST_ROUND_VISITS: u64 = 32;
const LONGEST_ROUND_VISITS: u64 = 1 << 16;

/// What to work toward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The position's outcome.
    Position,
    /// The position's outcome, and while that is unknown, those of its moves.
    BestMove,
    /// The outcomes of the position and of every move.
    EveryMove,
    /// The exact distance of the position's win or loss.
    Distance,
    /// The exact distance of every win and loss that is proved.
    EveryDistance,
}

/// Where a legal move of the root leads.
#[derive(Clone, Copy)]
enum Destination {
    /// The game ends, with this value for the side that moved.
    End(Value),
    /// An index into `children`. Symmetric moves share one.
    Child(usize),
}

/// The search of a game that is not over.
pub(crate) struct RootSearch<'a> {
    pub(super) game: &'a Game,
    pub(super) stores: GameStores<'a>,
    pub(super) control: &'a dyn Control,
    /// Other work that takes turns with the search, on the calling thread: before each round, and
    /// about every 100 ms within one, until the request's time is up. Its error ends the search.
    pub between_rounds: OtherWork<'a>,
    visits: AtomicU64,
    pub(super) root: PositionSearch,
    /// This and `moves` stay empty until something is asked about the moves.
    children: Vec<PositionSearch>,
    moves: Vec<(Cell, Destination)>,
}

impl<'a> RootSearch<'a> {
    pub fn new(search: &'a ProofSearch, game: &'a Game, control: &'a dyn Control) -> Self {
        let stores = GameStores::new(search, game);
        let visits = AtomicU64::new(0);
        let quota = Quota::new(Deadline::NEVER, control, &visits);
        let root = PositionSearch::new(game.position(), plies_left(game), &stores, quota);
        let (children, moves) = (Vec::new(), Vec::new());
        Self { game, stores, control, between_rounds: None, visits, root, children, moves }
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
        if !matches!(goal, Goal::Position | Goal::Distance) {
            self.list_moves();
        }
        let last_visit = self.visits().saturating_add(most_visits);
        let pace = Pace::beside(self.between_rounds);
        let mut round_visits = FIRST_ROUND_VISITS;
        while self.round(goal, round_visits, deadline, &pace)?
            && self.visits() < last_visit
            && !self.quota(deadline).must_stop()
        {
            let visits_left = (last_visit - self.visits()) / (2 * thread_count() as u64);
            round_visits = (2 * round_visits)
                .min(LONGEST_ROUND_VISITS)
                .min(visits_left.max(FIRST_ROUND_VISITS));
        }
        check_cancelled(self.control)
    }

    /// Spends about `visits` a thread on the root, and as many again on all its moves together.
    /// Returns false if there was nothing to do.
    fn round(&mut self, goal: Goal, visits: u64, deadline: Deadline, pace: &Pace) -> Result<bool> {
        let children = match goal {
            Goal::BestMove if self.verdict() != Verdict::Unknown => return Ok(false),
            Goal::Position | Goal::Distance => &mut [][..],
            _ => &mut self.children[..],
        };
        let wants_distances = matches!(goal, Goal::Distance | Goal::EveryDistance);
        let needs_work =
            if wants_distances { PositionSearch::needs_distance } else { PositionSearch::is_open };
        let quota = Quota::new(deadline, self.control, &self.visits);
        let mut had_work = false;
        for searches in [std::slice::from_mut(&mut self.root), children] {
            let open: Vec<_> = searches.iter_mut().filter(|search| needs_work(search)).collect();
            if open.is_empty() {
                continue;
            }
            had_work = true;
            // Each move gets a thread of its own, or several if there are fewer moves than threads.
            let threads = thread_count().div_ceil(open.len());
            let each = (visits * thread_count() as u64 / (open.len() * threads) as u64).max(1);
            let quota = Quota { threads, ..quota.with_visits(each) };
            let is_only_one = open.len() == 1;
            let is_first_look = is_only_one && visits == FIRST_ROUND_VISITS;
            let is_parallel = visits >= VISITS_WORTH_THREADS && !is_only_one;
            let step = |search: &mut PositionSearch, quota: Quota| {
                match wants_distances {
                    _ if !is_first_look && quota.must_stop() => return false,
                    true => search.work_on_distance(&self.stores, quota),
                    false => search.work(&self.stores, quota),
                }
                needs_work(search)
            };
            let mut jobs: Vec<_> =
                open.into_iter().map(|search| Job { search, visits: each }).collect();
            while !jobs.is_empty() {
                if !deadline.of_request().has_passed() {
                    self.between_rounds.map_or(Ok(()), |other_work| other_work())?;
                }
                jobs = pace.take_turn(jobs, quota, is_parallel, step);
            }
        }
        Ok(had_work)
    }

    /// What is known of the root, from its own search and from those of its moves.
    pub fn verdict(&self) -> Verdict {
        let own = self.root.verdict();
        let moves = || self.moves.iter().map(|&(_, leads_to)| self.searched_verdict(leads_to));
        let Some(best) = moves().min_by_key(|verdict| verdict.best_first()) else { return own };
        let from_moves = match (best.outcome(), best.longest()) {
            _ if moves().all(|verdict| verdict.value().is_some()) => best,
            (Some(Outcome::Win), Some(plies)) => Verdict::WinWithin(plies),
            (Some(Outcome::Loss), Some(plies)) => Verdict::LossWithin(plies),
            _ if moves().all(|verdict| verdict != Verdict::Unknown) => best,
            _ => Verdict::Unknown,
        };
        own.sharpened_by(from_moves)
    }

    /// What is known of each legal move, best first and then by cell.
    pub fn move_verdicts(&mut self) -> Vec<(Cell, Verdict)> {
        self.list_moves();
        let root = self.verdict();
        let PositionSearch { mover_wins, mover_loses, .. } = &self.root;
        let with_verdict = |&(cell, leads_to): &(Cell, Destination)| {
            // A win or a draw of the root covers the move that proves it. A loss covers every move.
            let is_this_move =
                |first: Option<Cell>| first.is_some_and(|first| self.are_symmetric(first, cell));
            let win = mover_wins.win().filter(|win| is_this_move(win.cell));
            let holds = mover_loses.is_refuted() && is_this_move(mover_loses.safety.reply);
            let implied = match (root.outcome(), root.longest(), win) {
                (Some(Outcome::Win), _, Some(win)) => Verdict::WinWithin(win.plies),
                (Some(Outcome::Loss), Some(plies), _) => Verdict::LossWithin(plies),
                (Some(Outcome::Draw), ..) if holds => root,
                _ => Verdict::Unknown,
            };
            match self.searched_verdict(leads_to).sharpened_by(implied) {
                // No move wins sooner than the root does, so this bound is exact.
                Verdict::WinWithin(plies) if root.plies() == Some(plies) => (cell, root),
                verdict => (cell, verdict),
            }
        };
        let mut verdicts: Vec<_> = self.moves.iter().map(with_verdict).collect();
        verdicts.sort_by_key(|&(cell, verdict)| (verdict.best_first(), cell));
        verdicts
    }

    /// The search of the position after a move, unless the move ends the game.
    pub(super) fn child_after(&self, cell: Cell) -> Option<&PositionSearch> {
        match self.moves.iter().find(|&&(legal, _)| legal == cell)? {
            &(_, Destination::Child(index)) => Some(&self.children[index]),
            (_, Destination::End(_)) => None,
        }
    }

    pub(super) fn quota(&self, deadline: Deadline) -> Quota<'_> {
        Quota::new(deadline, self.control, &self.visits)
    }

    /// What is known of a move from its own search alone.
    fn searched_verdict(&self, leads_to: Destination) -> Verdict {
        match leads_to {
            Destination::End(value) => value.into(),
            Destination::Child(index) => self.children[index].verdict().before(),
        }
    }

    /// Whether two moves are the same, or lead to the same position after symmetry.
    fn are_symmetric(&self, one: Cell, other: Cell) -> bool {
        let children = self.child_after(one).zip(self.child_after(other));
        one == other || children.is_some_and(|(one, other)| std::ptr::eq(one, other))
    }

    fn list_moves(&mut self) {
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
