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
    /// Whether it may lie outside the zone of some proof that was made of the node.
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
            // A node that is its own mirror image has the mirror image of its zone as well.
            let is_fixed_by =
                |image: &[u8; 64]| node.occupied().iter().all(|it| image[it.index()] == it.0);
            let is_symmetric = self.rules.board.symmetries[1..].iter().any(is_fixed_by);
            let may_have_fitted = fits || record.has_several_zones || is_symmetric;
            Some(WinWithPass { win: ForcedWin { plies, cell }, fits, may_have_fitted })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{CellSet, Limits, Vanish};
    use crate::notation::Setup;
    use crate::testing::rules;

    /// O's last mark is in the zone. Only in the first game do the others all lie on a diagonal.
    #[test]
    fn a_proof_may_use_the_mirror_image_of_an_instance() {
        let rules = rules(5, 5, 5, 5, Vanish::AfterPlace);
        for (moves, may_be_used) in [("1 7 13 2", true), ("1 8 13 2", false)] {
            let game = Setup::from_moves(moves).game(&rules, Limits::NONE).unwrap();
            let store = ProofStore::new(&rules, &[], 1 << 20);
            let mut trail = store.trail();
            let node = trail.start_with_pass(game.position(), 0);
            let folded = store.keys.of(&trail, node);
            let zone = store.keys.fold_cells(folded, CellSet::only(game.position().cell_at_age(0)));
            store.transpositions.update(folded.key, Role::Attacker, |record| {
                (record.won_within, record.zone) = (9, zone);
            });
            assert_eq!(store.proof_may_use(game.position(), Role::Attacker, 11), may_be_used);
        }
    }
}
