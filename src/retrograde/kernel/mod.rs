//! The heart of a pass: what one sheet decides.
//!
//! A sheet is the square of cores that differ only in their newest mark, which picks the row, and
//! in their tail, which picks the column. One column holds all the moves of one row of parents:
//!
//! ```text
//! a parent core:             sheet  tail  oldest
//! after its move:    newest  sheet  tail  oldest      a full position
//!                    └── the child core ──┘
//! ```
//!
//! Marks are named here as the child sees them. So `tail` picks a row of parents, `oldest` picks
//! one parent's lane in that row, and `newest` is that parent's move.
//!
//! Both kinds of pass count each parent's *good* moves. In an odd pass those are the moves that are
//! known to win. In an even pass they are the *escapes*, which are not known to lose. The counting
//! has no branch that depends on a value, because the processor could not predict it.
//!
//! The kernel hands its counts to a sink and does not know where they land.

mod count;
mod good_moves;
mod scan;
#[cfg(test)]
mod tests;

use super::near_lines::NearLines;
use crate::game::Rules;
use crate::table::{RowLayout, Rows};
pub(super) use count::Moves;
pub(super) use good_moves::GoodMoves;

/// The sheet to read. Its lanes are numbered as they are stored, unless a name says otherwise.
pub(super) struct Sheet<'a> {
    pub rows: Rows<'a>,
    /// The lines that the oldest mark could help the child's mover to make.
    pub threats: Option<&'a NearLines>,
    /// The lines that the oldest mark could help the parent's move to make.
    pub finishes: Option<&'a NearLines>,
}

/// Takes the good moves of the row of parents that has this `tail`, all by the parents' lanes.
pub(super) trait Sink<V> {
    fn push(&mut self, tail: u8, good_moves: GoodMoves<V>);
}

/// What all sheets of one pass share.
#[derive(Clone, Copy)]
pub(super) struct SheetKernel {
    pub layout: RowLayout,
    pub plies: u32,
    /// The score that this pass writes.
    pub score: i8,
    /// Where the oldest mark blocks nothing, both values of a core are the best one.
    pub keeps_second: bool,
    /// The score that the last pass wrote.
    fresh: i8,
    /// A move is good if it leaves the child with a byte that is no higher than this.
    highest_good: i8,
}

impl SheetKernel {
    pub fn new(layout: RowLayout, rules: &Rules, plies: u32) -> Self {
        // An undecided byte may hold bits of a lane, and only a win is higher than that.
        let highest_undecided = !layout.score_bits();
        Self {
            layout,
            plies,
            score: layout.score(plies),
            keeps_second: !rules.vanishing_cell_is_playable(),
            fresh: layout.score(plies.saturating_sub(1)),
            highest_good: if plies % 2 == 1 { -1 } else { highest_undecided },
        }
    }

    #[inline(always)]
    pub fn finds_wins(&self) -> bool {
        self.plies % 2 == 1
    }
}
