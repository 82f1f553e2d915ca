//! The game as a graph for the search to walk.

use hashbrown::HashSet;

use super::path_set::Graph;
use crate::game::{Cell, Key, Outcome, Position, Rules, bit};

pub(super) struct Positions<'a> {
    pub rules: &'a Rules,
    order: &'a [u8],
    /// Moving into one of these draws by repetition.
    barred: HashSet<Position>,
}

impl<'a> Positions<'a> {
    pub fn new(rules: &'a Rules, order: &'a [u8], barred: Vec<Position>) -> Self {
        Self { rules, order, barred: barred.into_iter().collect() }
    }

    pub fn has_barred(&self) -> bool {
        !self.barred.is_empty()
    }
}

impl Graph for Positions<'_> {
    type Node = Position;

    fn key(&self, position: &Position) -> Key {
        // The mirror image of a barred position is not barred, so history breaks the symmetry.
        if self.has_barred() { position.key() } else { position.folded_key(self.rules) }
    }

    fn plain_outcome(&self, position: &Position) -> Option<Outcome> {
        if position.is_lost() {
            Some(Outcome::Loss)
        } else if position.legal(self.rules) == 0
            || self.has_barred() && self.barred.contains(position)
        {
            Some(Outcome::Draw)
        } else {
            (position.winning_moves(self.rules) != 0).then_some(Outcome::Win)
        }
    }

    fn next_child(&self, position: &Position, tried: &mut u8) -> Option<Position> {
        let legal = position.legal(self.rules);
        let skipped =
            self.order[usize::from(*tried)..].iter().position(|&cell| legal & bit(cell) != 0)?;
        *tried += skipped as u8 + 1;
        Some(position.after(self.rules, Cell(self.order[usize::from(*tried) - 1])))
    }
}
