//! Compresses consecutive blocks.

use std::io;
use std::ops::Range;

use super::blocks::{BlockLocation, BlockPlan, ROWS_PER_BLOCK, checksum};
use crate::platform::compression::Compressor;

/// A table with fewer blocks is written in a moment however it is packed.
const FEWEST_BLOCKS_PACKED_WHOLE: u64 = 1 << 10;

/// How a block's runs become zstd frames. A reader need not know.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    /// A frame for each run gives each its own entropy tables.
    ByRun,
    /// Building those tables takes much of the time, so one frame at a low level is far quicker.
    WholeBlock,
}

impl Framing {
    /// Small tables keep the bytes that earlier releases gave them.
    pub fn of_table(plan: BlockPlan) -> Self {
        if plan.blocks() < FEWEST_BLOCKS_PACKED_WHOLE { Self::ByRun } else { Self::WholeBlock }
    }

    fn zstd_level(self) -> i32 {
        match self {
            Self::ByRun => 3,
            Self::WholeBlock => 1,
        }
    }
}

/// Consecutive blocks, with offsets that count from the first.
#[derive(Default)]
pub(super) struct Packed {
    pub bytes: Vec<u8>,
    pub locations: Vec<BlockLocation>,
}

pub(super) struct BlockPacker {
    framing: Framing,
    compressor: Compressor,
    pub packed: Packed,
    /// Where the frames of a block of draws are in `packed`, once there has been one.
    all_draws: Option<Range<usize>>,
}

impl BlockPacker {
    pub fn new(framing: Framing) -> io::Result<Self> {
        let compressor = Compressor::new(framing.zstd_level())?;
        Ok(Self { framing, compressor, packed: Packed::default(), all_draws: None })
    }

    pub fn add(&mut self, number: u64, runs: &[Vec<u8>]) -> io::Result<()> {
        let start = self.packed.bytes.len();
        let frames = match self.framing {
            Framing::ByRun => runs,
            Framing::WholeBlock => &[runs.concat()],
        };
        for plain in frames.iter().filter(|plain| !plain.is_empty()) {
            self.packed.bytes.extend(self.compressor.compress(plain)?);
        }
        self.end_block(number, start, runs.iter().map(Vec::len).sum());
        Ok(())
    }

    /// Adds a full block of rows in which every value is a draw. That is four runs of zeros.
    pub fn add_draws(&mut self, number: u64) -> io::Result<()> {
        let start = self.packed.bytes.len();
        if let Some(frames) = self.all_draws.clone() {
            self.packed.bytes.extend_from_within(frames);
            self.end_block(number, start, 4 * ROWS_PER_BLOCK as usize);
        } else {
            self.add(number, &vec![vec![0; ROWS_PER_BLOCK as usize]; 4])?;
            self.all_draws = Some(start..self.packed.bytes.len());
        }
        Ok(())
    }

    fn end_block(&mut self, number: u64, start: usize, plain_bytes: usize) {
        let stored = &self.packed.bytes[start..];
        self.packed.locations.push(BlockLocation {
            offset: start as u64,
            stored_bytes: stored.len() as u32,
            plain_bytes: plain_bytes as u32,
            checksum: checksum(number, stored),
        });
    }
}

impl Packed {
    /// These blocks for another rank: their number, their locations and their bytes.
    pub fn into_message(self) -> Vec<u8> {
        let mut message = (self.locations.len() as u64).to_le_bytes().to_vec();
        self.locations.iter().for_each(|location| location.append_to(&mut message));
        message.extend(self.bytes);
        message
    }

    pub fn from_message(message: &[u8]) -> Self {
        let (count, rest) = message.split_first_chunk().expect("a message starts with a count");
        let (index, bytes) =
            rest.split_at((u64::from_le_bytes(*count) * BlockLocation::BYTES) as usize);
        let locations = index.as_chunks().0.iter().map(BlockLocation::parse).collect();
        Self { bytes: bytes.to_vec(), locations }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::compression::decompress;

    #[test]
    fn either_framing_unpacks_to_the_joined_runs() {
        let runs = [vec![1; 300], vec![], (0..=255).collect()];
        let draws = vec![0; 4 * ROWS_PER_BLOCK as usize];
        for framing in [Framing::ByRun, Framing::WholeBlock] {
            let mut packer = BlockPacker::new(framing).unwrap();
            packer.add_draws(0).unwrap();
            packer.add(1, &runs).unwrap();
            packer.add_draws(2).unwrap();
            let Packed { bytes, locations } = packer.packed;
            let blocks = locations.iter().map(|at| {
                let stored = &bytes[at.offset as usize..][..at.stored_bytes as usize];
                decompress(stored, at.plain_bytes as usize).unwrap()
            });
            assert!(blocks.eq([draws.clone(), runs.concat(), draws.clone()]));
        }
    }
}
