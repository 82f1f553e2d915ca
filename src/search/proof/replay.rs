//! Finds the recorded wins of the nodes that have a real position among their instances.
//!
//! The search never visits a reply that a pass refuted. When a game or a certificate comes to such
//! a reply, the proof against the pass is played again.

use super::attack::{ForcedWin, Role};
use super::store::ProofStore;
use super::trail::Trail;
use crate::game::Position;

/// A win of the position with a pass in place of one of the defender's marks.
pub(super) struct WinWithPass {
    pub win: ForcedWin,
    /// Whether that mark lies outside the zone, so that the win holds in the position itself.
    pub fits: bool,
    /// Whether it lies outside the zone of some proof that was made of the node.
    pub may_have_fitted: bool,
}

impl ProofStore {
    /// The mover of `position` has `role`. This overwrites the trail.
    pub fn wins_with_a_pass(
        &self,
        trail: &mut Trail,
        position: &Position,
        role: Role,
    ) -> impl Iterator<Item = WinWithPass> {
        let marks = if trail.has_passes() { position.len() } else { 0 };
        let defenders_ages = (usize::from(role == Role::Defender)..marks).step_by(2);
        defenders_ages.filter_map(move |age| {
            let node = trail.start_with_pass(position, age);
            let folded = self.keys.of(trail, node);
            let record = self.transpositions.get(folded.key, role)?;
            let plies = record.win()?;
            let unfold = |cells| self.keys.unfold_cells(folded, cells);
            let cell = unfold(record.moves).first().filter(|_| role == Role::Attacker);
            let fits = !unfold(record.zone).contains(position.cell_at_age(age));
            let may_have_fitted = fits || record.has_several_zones;
            Some(WinWithPass { win: ForcedWin { plies, cell }, fits, may_have_fitted })
        })
    }
}
