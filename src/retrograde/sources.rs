//! Where a shelf finds the sheets that it reads.

use crate::game::Cell;
use crate::table::Rows;

#[derive(Clone, Copy)]
pub(super) enum Sources<'a> {
    /// The whole table is in memory. These are its rows, by class.
    Classes(&'a [Rows<'a>]),
    /// One piece is unpacked for each head.
    Pieces(&'a [SourcePiece<'a>; 64]),
}

#[derive(Clone, Copy, Default)]
pub(super) struct SourcePiece<'a> {
    pub rows: Rows<'a>,
    /// Where the piece starts in its class.
    pub first_slot: usize,
}

impl<'a> Sources<'a> {
    /// The rows from the sheet with this head on, which is at `slot` in its class.
    #[inline(always)]
    pub fn sheet(self, head: Cell, class: usize, slot: usize) -> Rows<'a> {
        match self {
            Self::Classes(classes) => classes[class].skip(slot),
            Self::Pieces(pieces) => {
                let piece = pieces[head.index() % 64];
                piece.rows.skip(slot - piece.first_slot)
            }
        }
    }
}
