//! What each block of a file holds, and the index that finds it.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::header::{u32_at, u64_at};
use crate::table::Shape;

pub(super) const VALUES_PER_BLOCK: u64 = 1 << 15;
pub(super) const ROWS_PER_BLOCK: u64 = 1 << 11;

pub(super) enum Part {
    Census,
    Flat(Range<u64>),
    Rows(Range<u64>),
}

/// The census comes first, then the flat section, then the rows.
#[derive(Clone, Copy)]
pub(super) struct BlockPlan {
    flat_len: u64,
    rows: u64,
    pub lane_count: usize,
}

impl BlockPlan {
    pub fn new(shape: &Shape) -> Self {
        Self { flat_len: shape.flat_len(), rows: shape.rows(), lane_count: shape.lane_count() }
    }

    pub fn blocks(self) -> u64 {
        self.row_block(0) + self.rows.div_ceil(ROWS_PER_BLOCK)
    }

    #[inline]
    pub fn flat_block(self, place: u64) -> u64 {
        1 + place / VALUES_PER_BLOCK
    }

    #[inline]
    pub fn row_block(self, row: u64) -> u64 {
        1 + self.flat_len.div_ceil(VALUES_PER_BLOCK) + row / ROWS_PER_BLOCK
    }

    pub fn part(self, block: u64) -> Part {
        let span = |nth: u64, size: u64, total: u64| nth * size..total.min((nth + 1) * size);
        match block.checked_sub(self.row_block(0)) {
            Some(nth) => Part::Rows(span(nth, ROWS_PER_BLOCK, self.rows)),
            None if block == 0 => Part::Census,
            None => Part::Flat(span(block - 1, VALUES_PER_BLOCK, self.flat_len)),
        }
    }
}

/// One item of the index at the end of a file.
pub(super) struct BlockLocation {
    pub offset: u64,
    pub stored_bytes: u32,
    pub plain_bytes: u32,
    pub checksum: u64,
}

impl BlockLocation {
    pub const BYTES: u64 = 24;

    pub fn append_to(&self, index: &mut Vec<u8>) {
        index.extend(self.offset.to_le_bytes());
        index.extend(self.stored_bytes.to_le_bytes());
        index.extend(self.plain_bytes.to_le_bytes());
        index.extend(self.checksum.to_le_bytes());
    }

    pub fn parse(bytes: &[u8; Self::BYTES as usize]) -> Self {
        Self {
            offset: u64_at(bytes, 0),
            stored_bytes: u32_at(bytes, 8),
            plain_bytes: u32_at(bytes, 12),
            checksum: u64_at(bytes, 16),
        }
    }
}

/// The checksum is seeded with the block's number, so that a sound block in the wrong place fails too.
pub(super) fn checksum(block: u64, stored: &[u8]) -> u64 {
    xxh3_64_with_seed(stored, block)
}
