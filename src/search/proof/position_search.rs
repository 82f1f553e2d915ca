//! Values one position by two searches: one for a win of the side to move, and one for its loss.

use super::attack::{Role, UNLIMITED_PLIES};
use super::quota::Quota;
use super::stores::GameStores;
use super::trail::MOST_PLIES;
use super::win_search::WinSearch;
use crate::game::{Position, Value, Verdict};

/// A win or a loss this short is looked for first, so that it comes back at once and is exact.
const SHORT_PLIES: u32 = 5;
/// The visits allowed for that, which are far more than it takes on any board.
const SHORT_VISITS: u64 = 200;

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
        mover_wins.work_within(1, stores, quota);
        let mover_loses = WinSearch::new(position, Role::Defender, plies_left, stores);
        Self { mover_wins, mover_loses, plies_left, has_looked_for_short_wins: false }
    }

    pub fn verdict(&self) -> Verdict {
        let is_draw = self.mover_wins.is_refuted() && self.mover_loses.is_refuted();
        match (self.mover_wins.win(), self.mover_loses.win()) {
            (Some(win), _) if self.mover_wins.is_exact() => Value::Win(win.plies).into(),
            (Some(win), _) => Verdict::WinWithin(win.plies),
            (_, Some(loss)) if self.mover_loses.is_exact() => Value::Loss(loss.plies).into(),
            (_, Some(loss)) => Verdict::LossWithin(loss.plies),
            _ if is_draw => Value::Draw.into(),
            _ => Verdict::Unknown,
        }
    }

    /// Whether the outcome is unknown, and more work could settle it.
    pub fn is_open(&self) -> bool {
        self.verdict() == Verdict::Unknown
            && (self.mover_wins.is_open() || self.mover_loses.is_open())
    }

    /// One round of work toward the outcome. The search that seems easier gets most of it.
    pub fn work(&mut self, stores: &GameStores, quota: Quota) {
        if !std::mem::replace(&mut self.has_looked_for_short_wins, true) {
            for plies in 2..=SHORT_PLIES.min(self.plies_left) {
                if self.verdict() == Verdict::Unknown {
                    let search =
                        if plies % 2 == 1 { &mut self.mover_wins } else { &mut self.mover_loses };
                    search.work_within(plies, stores, quota.with_visits(SHORT_VISITS));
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

    /// Whether a win or a loss is proved, and more work could find its exact distance.
    pub fn needs_distance(&self) -> bool {
        let won =
            if self.mover_wins.win().is_some() { &self.mover_wins } else { &self.mover_loses };
        self.verdict().at_most().is_some_and(|bound| bound != UNLIMITED_PLIES)
            && won.fewest_plies() <= MOST_PLIES
    }

    /// One round of work toward the exact distance. It rules out the shortest wins one by one, and
    /// then looks for a win that is shorter than the one it has.
    pub fn work_on_distance(&mut self, stores: &GameStores, quota: Quota) {
        let Self { mover_wins, mover_loses, .. } = self;
        let won = if mover_wins.win().is_some() { mover_wins } else { mover_loses };
        while !won.is_exact() && won.fewest_plies() <= MOST_PLIES && !quota.must_stop() {
            let fewest = won.fewest_plies();
            won.work_within(fewest, stores, quota);
            if won.fewest_plies() == fewest {
                break;
            }
        }
        // Aim about a quarter of the way down to the lower bound. Such a win is often no harder
        // to prove than the last, and its certificate is smaller.
        if let Some(win) = won.win().filter(|_| !won.is_exact()) {
            let slack = win.plies - won.fewest_plies();
            let shorter = win.plies - (slack / 8).max(1) * 2;
            won.work_within(shorter.min(MOST_PLIES), stores, quota);
        }
    }
}
