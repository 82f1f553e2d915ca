//! How near a side is to a line, and which cells bring it nearer.
//!
//! Each line is judged on the board as it will be when the side's second, third … move from now
//! could finish it. A cell that the line lacks is *shielded* if the mark on it vanishes just before
//! one of those moves, so that the opponent never gets to play there. Otherwise it is *exposed*.
//! A line with few exposed cells is a threat, however many moves it still takes. With five in a row
//! nearly all wins are made of such deep threats. They only guide df-pn, and prove nothing.

use crate::game::{Cell, CellSet};
use crate::search::proof::trail::{Node, Trail};

/// A line is worth the product of one weight of each kind.
pub(super) struct LineWeights {
    /// For 0, 1, 2 and 3 exposed cells.
    pub exposed: [u32; 4],
    /// In sixteenths, for a line that can be made with the second, third, fourth and fifth move.
    pub moves: [u32; 4],
}

pub(super) struct Prospects {
    by_cell: [u32; 64],
    /// The worth of all the lines.
    pub total: u32,
}

impl Prospects {
    /// The worth of the lines in which the cell is exposed.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u32 {
        self.by_cell[cell.index() % 64]
    }
}

impl Trail<'_> {
    /// The prospects of the mover if `first_ply` is 0, and of the waiter if it is 1.
    #[inline]
    pub(super) fn prospects(
        &self,
        node: Node,
        first_ply: usize,
        weights: &LineWeights,
    ) -> Prospects {
        let mut prospects = Prospects { by_cell: [0; 64], total: 0 };
        let (own, other, mut gone) = match first_ply {
            0 => (node.mover, node.waiter, CellSet::EMPTY),
            _ => (node.waiter, node.mover, self.vanishing(node, 0)),
        };
        let mut shielded = self.blocking(gone, gone);
        for (moves, weight) in (2..=self.rules.line()).zip(weights.moves) {
            let finishing_ply = first_ply + 2 * (moves - 1);
            let just_gone = self.vanishing(node, finishing_ply - 1);
            gone |= self.vanishing(node, finishing_ply - 2) | just_gone;
            shielded |= self.blocking(just_gone, just_gone);
            let going = self.vanishing(node, finishing_ply);
            let marks = self.counted(own - gone, going);
            let blocked = self.blocking(other - gone, going);
            if weight > 0 {
                self.lines.for_each_near([marks, shielded, blocked], moves, |exposed, count| {
                    let worth = weights.exposed[count] * weight / 16;
                    prospects.total += worth;
                    exposed.iter().for_each(|cell| prospects.by_cell[cell.index() % 64] += worth);
                });
            }
        }
        prospects
    }
}
