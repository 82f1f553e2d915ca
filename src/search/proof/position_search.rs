//! Values one position by two searches: one for a win of the side to move, and one for its loss.

use super::attack::{Expected, Role, UNLIMITED_PLIES};
use super::quota::Quota;
use super::stores::GameStores;
use super::trail::MOST_PLIES;
use super::win_search::WinSearch;
use crate::game::{Bounds, Position};
use crate::problem::Result;

/// A win or a loss this short is looked for first, so that it comes back at once and is exact.
const SHORT_PLIES: u32 = 5;
/// The visits allowed for that, which are far more than it takes on any board.
const SHORT_VISITS: u64 = 200;

/// A kind of work on one position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Finds out who wins.
    Outcome,
    /// While that is unknown, rules out ever longer wins of the side to move, up to these plies.
    RuleOutWins(u32),
    /// Does the same for its losses, however long.
    RuleOutLosses,
    /// Narrows the distance of a win or a loss from both ends.
    Distance,
}

pub(super) struct PositionSearch {
    pub mover_wins: WinSearch,
    pub mover_loses: WinSearch,
    plies_left: u32,
    has_looked_for_short_wins: bool,
}

impl PositionSearch {
    /// The game must not be over in `position`. A win in one move is found at once.
    pub fn new(position: &Position, plies_left: u32, stores: &GameStores, quota: Quota) -> Self {
        let mut mover_wins = WinSearch::new(position, Role::Attacker, plies_left, stores);
        mover_wins.work_within(1, Expected::NoWin, stores, quota);
        let mover_loses = WinSearch::new(position, Role::Defender, plies_left, stores);
        Self { mover_wins, mover_loses, plies_left, has_looked_for_short_wins: false }
    }

    /// What the two searches have proved. It is an error if they contradict each other.
    pub fn bounds(&self) -> Result<Bounds> {
        self.mover_wins.bounds()?.narrowed_by(self.mover_loses.bounds()?)
    }

    /// Whether more work on the task could prove more.
    pub fn needs(&self, task: Task) -> bool {
        let Self { mover_wins, mover_loses, .. } = self;
        let is_open = !self.has_winner() && (mover_wins.is_open() || mover_loses.is_open());
        let needs_distance = |search: &WinSearch| {
            search.win().is_some_and(|win| win.plies != UNLIMITED_PLIES)
                && search.may_deepen(MOST_PLIES)
        };
        match task {
            Task::Outcome => is_open,
            Task::RuleOutWins(most_plies) => is_open && mover_wins.may_deepen(most_plies),
            Task::RuleOutLosses => is_open && mover_loses.may_deepen(MOST_PLIES),
            Task::Distance => needs_distance(mover_wins) || needs_distance(mover_loses),
        }
    }

    /// One step of work on a task that the position [needs](Self::needs).
    pub fn work(&mut self, task: Task, stores: &GameStores, quota: Quota) {
        match task {
            Task::Outcome => self.work_on_outcome(stores, quota),
            Task::RuleOutWins(most_plies) => self.mover_wins.deepen(most_plies, stores, quota),
            Task::RuleOutLosses => self.mover_loses.deepen(MOST_PLIES, stores, quota),
            Task::Distance => {
                let Self { mover_wins, mover_loses, .. } = self;
                let won = if mover_wins.win().is_some() { mover_wins } else { mover_loses };
                won.deepen(MOST_PLIES, stores, quota);
                won.shorten(stores, quota);
            }
        }
    }

    fn has_winner(&self) -> bool {
        self.mover_wins.win().or(self.mover_loses.win()).is_some()
    }

    /// The search that seems easier gets most of the quota.
    fn work_on_outcome(&mut self, stores: &GameStores, quota: Quota) {
        if !std::mem::replace(&mut self.has_looked_for_short_wins, true) {
            for plies in 2..=SHORT_PLIES.min(self.plies_left) {
                if !self.has_winner() {
                    let search =
                        if plies % 2 == 1 { &mut self.mover_wins } else { &mut self.mover_loses };
                    search.work_within(
                        plies,
                        Expected::NoWin,
                        stores,
                        quota.with_visits(SHORT_VISITS),
                    );
                }
            }
        }
        let [mut likelier, mut other] = [&mut self.mover_wins, &mut self.mover_loses];
        // Having the move is an advantage, so a loss must seem far easier before it comes first.
        if !likelier.is_open()
            || other.is_open() && other.difficulty.saturating_mul(4) < likelier.difficulty
        {
            (likelier, other) = (other, likelier);
        }
        if other.win().is_none() && likelier.is_open() {
            likelier.work(stores, quota);
        }
        if likelier.win().is_none() && other.is_open() {
            other.work(stores, if likelier.is_open() { quota.share(8) } else { quota });
        }
    }
}
