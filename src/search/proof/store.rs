//! All that the search remembers of a game, for one set of barred positions.

use std::sync::Arc;

use super::attack::Role;
use super::barred::Barred;
use super::busy_nodes::BusyNodes;
use super::closed_set::ClosedSet;
use super::keys::KeyEncoder;
use super::lines::LineFinder;
use super::store_memory::StoreMemory;
use super::trail::Trail;
use super::transposition_table::TranspositionTable;
use crate::game::{Position, Rules};

/// What has been proved, and the look-up data that the keys and the moves are made with.
pub(super) struct ProofStore {
    pub rules: Rules,
    lines: LineFinder,
    barred: Option<Barred>,
    pub keys: KeyEncoder,
    pub memory: Arc<StoreMemory>,
    pub transpositions: TranspositionTable,
    pub closed_set: ClosedSet,
    pub busy_nodes: BusyNodes,
}

impl ProofStore {
    /// An empty store that takes memory as it fills, up to `bytes`.
    pub fn new(rules: &Rules, barred: &[Position], bytes: u64) -> Self {
        let memory = Arc::new(StoreMemory::new(rules, bytes));
        Self {
            rules: rules.clone(),
            lines: LineFinder::new(rules),
            barred: (!barred.is_empty()).then(|| Barred::new(barred)),
            keys: KeyEncoder::new(rules, barred.is_empty()),
            transpositions: TranspositionTable::new(Arc::clone(&memory), rules.folded_positions()),
            closed_set: ClosedSet::new(Arc::clone(&memory)),
            memory,
            busy_nodes: BusyNodes::new(),
        }
    }

    pub fn has_history(&self) -> bool {
        self.barred.is_some()
    }

    pub fn trail(&self) -> Trail<'_> {
        Trail::new(&self.rules, &self.lines, self.barred.as_ref())
    }

    /// Whether the proof of a win within `plies` may use `position`, whose mover has `role`.
    ///
    /// Every position inside a proof is itself won in fewer plies, and is in the transposition
    /// table, an instance of a node that is, or on a chain of threats. So if this is false, the
    /// proof still holds with the position barred.
    pub fn proof_may_use(&self, position: &Position, role: Role, plies: u32) -> bool {
        let mut trail = self.trail();
        let mut with_a_pass = self.wins_with_a_pass(&mut trail, position, role);
        let is_instance = with_a_pass.any(|found| found.may_have_fitted && found.win.plies < plies);
        drop(with_a_pass);
        let node = trail.start(position);
        let recorded = self.transpositions.win(self.keys.of(&trail, node).key, role);
        let is_recorded = is_instance || recorded.is_some_and(|bound| bound < plies);
        if is_recorded || self.transpositions.has_dropped_win() {
            return true;
        }
        if !trail.winning(node).is_empty() {
            return role == Role::Attacker && plies > 1;
        }
        if role == Role::Attacker {
            return trail.win_by_threats(node, plies - 1).is_some();
        }
        match trail.viable(node) {
            replies if replies.has_several() => false,
            replies => replies.first().map_or(plies > 2, |reply| {
                let child = trail.play(node, reply);
                trail.win_by_threats(child, plies.saturating_sub(2)).is_some()
            }),
        }
    }
}
