//! How the rows of a table are cut up.
//!
//! Each unit holds the sheets that start with the same few cells:
//!
//! ```text
//! a sheet:   head  b  c | d | …  y | z | …  last
//!            └─ class ─┘
//!            └─── chunk ───┘                       what is stored, and sent
//!            └────── group ───────┘                what one thread has unpacked
//!            └──────── piece ─────────┘            what is compressed on its own
//! ```
//!
//! A move puts a new head in front. So a class reads one chunk for each head, a group reads one
//! piece for each head, and nobody else reads those. In a small game a group is a whole class, and
//! a piece is a whole chunk.

use std::ops::Range;

use super::ChunkId;
use crate::game::{Cell, CellSet};
use crate::table::{CellList, Index, LaneSet, RowLayout};

/// With pieces up to this size, a group and its sources stay in the processor's cache. The unit
/// tests have smaller ones, so that their small games have several groups in a chunk too.
const MOST_PIECE_SLOTS: u64 = if cfg!(test) { 1 << 8 } else { 48 << 10 };

#[derive(Clone, Copy)]
pub(crate) struct Tiling<'a> {
    pub index: &'a Index,
    /// The number of cells that the sheets of a piece share.
    piece_len: usize,
    pub chunks_per_class: usize,
    pub groups_per_class: u64,
    pub pieces_per_chunk: u64,
    pub pieces_per_group: u64,
    pub rows_per_piece: u64,
    pub shelves_per_group: usize,
    /// A piece is whole shelves with their padding or, where a class is one shelf, a single sheet.
    pub slots_per_piece: usize,
}

impl<'a> Tiling<'a> {
    /// Games with at most three marks on the board have no sheets, and so no tiling.
    pub fn new(index: &'a Index) -> Option<Self> {
        let layout = RowLayout::new(index, false);
        let shelf_len = index.shelf_len();
        let chunk_len = index.prefix_len + 1;
        let slots = |len| match len <= shelf_len {
            true => index.extensions(len, shelf_len).saturating_mul(layout.slots_per_shelf as u64),
            false => layout.sheet_bytes() as u64 / 2,
        };
        let piece_len = (chunk_len..shelf_len)
            .find(|&len| slots(len) <= MOST_PIECE_SLOTS)
            .unwrap_or(shelf_len.max(chunk_len));
        (index.row_len >= 2).then(|| Self {
            index,
            piece_len,
            chunks_per_class: index.cells - index.prefix_len,
            groups_per_class: index.extensions(index.prefix_len, piece_len - 1),
            pieces_per_chunk: index.extensions(chunk_len, piece_len),
            pieces_per_group: index.extensions(piece_len - 1, piece_len),
            rows_per_piece: index.extensions(piece_len, index.row_len),
            shelves_per_group: index.extensions(piece_len - 1, shelf_len) as usize,
            slots_per_piece: slots(piece_len) as usize,
        })
    }

    pub fn pieces_per_class(&self) -> u64 {
        self.pieces_per_chunk.saturating_mul(self.chunks_per_class as u64)
    }

    /// The chunk that holds a piece. Pieces and groups are numbered through the whole table.
    pub fn chunk_of(&self, piece: u64) -> ChunkId {
        let chunk = (piece / self.pieces_per_chunk) as usize;
        ChunkId { class: chunk / self.chunks_per_class, part: chunk % self.chunks_per_class }
    }

    pub fn pieces_of(&self, id: ChunkId) -> Range<u64> {
        let first = (id.class * self.chunks_per_class + id.part) as u64 * self.pieces_per_chunk;
        first..first + self.pieces_per_chunk
    }

    pub fn groups_of(&self, class: usize) -> Range<u64> {
        let first = class as u64 * self.groups_per_class;
        first..first + self.groups_per_class
    }

    /// Where a piece starts, counted from some earlier piece that starts a shelf.
    pub fn slot_of(&self, layout: RowLayout, pieces_before: u64) -> usize {
        layout.slot(pieces_before * self.rows_per_piece)
    }

    /// The sheets that the `nth` piece of a group has in each of its shelves.
    pub fn sheets_of(&self, nth: u64) -> LaneSet {
        let is_one_sheet = self.piece_len > self.index.shelf_len();
        if is_one_sheet { LaneSet::only(nth as u8) } else { LaneSet::ALL }
    }

    /// Where the class keeps its openings of `len` plies, which must be longer than its prefix.
    pub fn openings(&self, class: usize, len: usize) -> ChunkId {
        ChunkId { class, part: self.chunks_per_class + len - self.index.prefix_len - 1 }
    }

    /// The chunk that a class reads for each head.
    pub fn source_chunks(&self, class: usize) -> impl Iterator<Item = (Cell, ChunkId)> {
        let per_class = self.chunks_per_class;
        let with_id = move |(head, chunk): (Cell, u64)| {
            (head, ChunkId { class: chunk as usize / per_class, part: chunk as usize % per_class })
        };
        self.with_each_head(self.index.prefix_len, class as u64).map(with_id)
    }

    /// The piece that a group reads for each head.
    pub fn source_pieces(&self, group: u64) -> impl Iterator<Item = (Cell, u64)> {
        self.with_each_head(self.piece_len - 1, group)
    }

    /// The numbers of the lists that put one more cell in front of this one.
    fn with_each_head(&self, len: usize, number: u64) -> impl Iterator<Item = (Cell, u64)> {
        let index = self.index;
        let mut list: CellList = index.unrank(len, number);
        let taken = CellSet::of(&list);
        list.insert(0, Cell(0));
        (0..index.cells as u8).map(Cell).filter(move |&head| !taken.contains(head)).map(
            move |head| {
                list[0] = head;
                (head, index.rank(&list).0)
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Vanish};

    #[test]
    fn a_group_reads_only_the_chunks_that_its_class_reads() {
        for (width, height, total) in [(3, 3, 4), (3, 3, 6), (4, 3, 7), (4, 4, 8), (5, 5, 10)] {
            let rules = Rules::with_total(width, height, 3, total, Vanish::AfterPlace).unwrap();
            let index = Index::new(&rules, total);
            let tiling = Tiling::new(&index).unwrap();
            let pieces = tiling.pieces_per_class() * index.classes() as u64;
            assert_eq!(pieces * tiling.rows_per_piece, index.count(index.row_len));
            let class = index.classes() / 2;
            let chunks: Vec<_> = tiling.source_chunks(class).collect();
            for (head, piece) in tiling.groups_of(class).flat_map(|n| tiling.source_pieces(n)) {
                assert!(chunks.contains(&(head, tiling.chunk_of(piece))), "{rules}");
            }
        }
    }
}
