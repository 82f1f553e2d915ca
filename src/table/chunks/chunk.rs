//! The pieces of one chunk, and their bytes in a store.
//!
//! A piece in which every value is a draw is left out. Each other piece is
//!
//! ```text
//! | number: 8 | bytes of scores: 4 | bytes of moves: 4 | wide: 1 | last changes: 2 | scores | moves |
//! ```

use std::collections::BTreeMap;

use super::run_length::{self, Packer};
use crate::table::planes::widen_rows;
use crate::table::{RowLayout, Rows, RowsMut};

const HEADER_BYTES: usize = 19;

/// The pieces that hold a decided value, by their number in the table.
#[derive(Default)]
pub(crate) struct Chunk(pub BTreeMap<u64, Piece>);

/// Some rows, compressed.
#[derive(Default)]
pub(crate) struct Piece {
    scores: Vec<u8>,
    moves: Vec<u8>,
    wide: bool,
    /// The last even and the last odd pass that changed the piece, plus one.
    ///
    /// There are two because a pass may change a piece before its reader has seen the last change.
    last_changes: [u8; 2],
}

impl Chunk {
    /// The bytes must be from [`Self::to_bytes`]. The store's checksums see to that.
    pub fn from_bytes(mut bytes: &[u8]) -> Self {
        let mut pieces = BTreeMap::new();
        while let Some((header, rest)) = bytes.split_first_chunk::<HEADER_BYTES>() {
            let length_at = |at| u32::from_le_bytes(std::array::from_fn(|n| header[at + n]));
            let (scores, rest) = rest.split_at(length_at(8) as usize);
            let (moves, rest) = rest.split_at(length_at(12) as usize);
            let piece = Piece {
                scores: scores.to_vec(),
                moves: moves.to_vec(),
                wide: header[16] != 0,
                last_changes: [header[17], header[18]],
            };
            pieces.insert(u64::from_le_bytes(std::array::from_fn(|n| header[n])), piece);
            bytes = rest;
        }
        Self(pieces)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let size = |piece: &Piece| HEADER_BYTES + piece.scores.len() + piece.moves.len();
        let mut bytes = Vec::with_capacity(self.0.values().map(size).sum());
        for (number, piece) in &self.0 {
            bytes.extend(number.to_le_bytes());
            bytes.extend((piece.scores.len() as u32).to_le_bytes());
            bytes.extend((piece.moves.len() as u32).to_le_bytes());
            bytes.push(piece.wide.into());
            bytes.extend(piece.last_changes);
            bytes.extend(&piece.scores);
            bytes.extend(&piece.moves);
        }
        bytes
    }

    /// Fills `rows`, which must be as long as a piece.
    pub fn unpack(&self, number: u64, layout: RowLayout, rows: RowsMut) {
        self.0.get(&number).unwrap_or(&Piece::default()).unpack(layout, rows);
    }
}

impl Piece {
    /// The most bytes that a piece of this many slots takes in a store.
    pub fn most_bytes(slots: u64) -> u64 {
        HEADER_BYTES as u64 + run_length::most_bytes(2 * slots) + run_length::most_bytes(slots)
    }

    /// Replaces the piece's rows.
    pub fn pack(&mut self, packer: &mut Packer, layout: RowLayout, rows: Rows) {
        self.scores = packer.pack(bytemuck::cast_slice(rows.scores));
        self.moves = packer.pack(bytemuck::cast_slice(rows.moves));
        self.wide = layout.wide;
    }

    /// A piece that was packed before the table was widened is widened now.
    pub fn unpack(&self, layout: RowLayout, rows: RowsMut) {
        run_length::unpack(&self.scores, bytemuck::cast_slice_mut(rows.scores));
        run_length::unpack(&self.moves, bytemuck::cast_slice_mut(rows.moves));
        if layout.wide && !self.wide && !self.is_all_draws() {
            widen_rows(layout, rows);
        }
    }

    pub fn is_all_draws(&self) -> bool {
        self.scores.is_empty()
    }

    pub fn note_change(&mut self, pass: u32) {
        self.last_changes[pass as usize % 2] = pass as u8 + 1;
    }

    /// `pass` must be the current pass or the one before.
    pub fn changed_in(&self, pass: u32) -> bool {
        self.last_changes[pass as usize % 2] == pass as u8 + 1
    }
}
