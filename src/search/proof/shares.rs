//! How the two methods of a win search share a round.

use std::sync::atomic::Ordering::Relaxed;

use super::quota::Quota;
use super::store_memory::{MOST_POSITIONS_TO_CLOSE, may_close_whole_game};
use crate::game::Rules;

/// The closed set gets as many visits as df-pn once one was made for this many of the positions.
const POSITIONS_PER_VISIT_AT_AN_EVEN_SHARE: f64 = 2048.0;
/// A side that may play on its vanishing mark can often stand still, which makes the closed set far
/// smaller. So the set then has an even share after this many visits, and a larger one at most.
const VISITS_AT_AN_EVEN_SHARE_IF_STALLING: f64 = 32_768.0;
/// Where nothing vanishes, df-pn has an even share of the rounds up to this length.
const LONGEST_EVEN_ROUND: u64 = 1 << 10;
const PARTS_FOR_DFPN_IN_LONG_ROUNDS: u64 = 32;

/// A win takes far less work to prove than a draw. So the closed set starts with next to nothing
/// beside df-pn, and its share grows as the work so far comes near to what closing the game takes.
pub(super) fn visits_for_closed_set(rules: &Rules, quota: Quota) -> u64 {
    let positions = rules.folded_positions().clamp(1, MOST_POSITIONS_TO_CLOSE) as f64;
    let for_any_rule = positions / POSITIONS_PER_VISIT_AT_AN_EVEN_SHARE;
    let (visits_at_an_even_share, promise) = match rules.vanishing_cell_is_playable() {
        true => (for_any_rule.min(VISITS_AT_AN_EVEN_SHARE_IF_STALLING), 512.0),
        false => (for_any_rule, 128.0),
    };
    let most = match (may_close_whole_game(rules), quota.round_visits) {
        (true, ..=4096) => 1.0,
        (true, _) => 4.0,
        // Its visits weigh every reply to every move, so they are far slower on a large board.
        (false, _) => (promise / rules.cells().pow(2) as f64).min(0.5),
    };
    let share = quota.total_visits.load(Relaxed) as f64 / visits_at_an_even_share;
    (quota.visits as f64 * share.min(most)) as u64
}

/// The quota of df-pn in a game where nothing vanishes.
pub(super) fn beside_lasting_search(quota: Quota) -> Quota {
    let is_short = quota.round_visits <= LONGEST_EVEN_ROUND;
    quota.share(if is_short { 1 } else { PARTS_FOR_DFPN_IN_LONG_ROUNDS })
}
