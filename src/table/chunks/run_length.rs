//! Compresses rows by leaving out each byte that equals the one before it.
//!
//! The cores of a row differ only in their tail, which seldom matters, so rows are mostly runs of
//! one byte. Every pass unpacks and packs them, and this takes a few vector instructions for 64
//! bytes, with no search for matches.
//!
//! ```text
//! | number of literals: 4 | literals: a 0, then each byte that starts a run | masks | padding |
//! ```
//!
//! A *mask* has a bit for each of 64 bytes, which is set where a run starts. Masks that are 0 are
//! left out: before every eight comes a byte that says which of them are there.

use fearless_simd::{Bytes, Level, Simd, SimdBase, SimdInt, SimdMask, dispatch, u8x64, u64x8};

const BLOCK: usize = 64;
/// Vectors of literals are loaded and stored whole, so they may reach this far past the last.
const PADDING: usize = BLOCK;

/// The most that `plain_bytes` bytes can pack to.
pub(crate) fn most_bytes(plain_bytes: u64) -> u64 {
    plain_bytes.saturating_add(plain_bytes / 7).saturating_add(16 + PADDING as u64)
}

/// Packs bytes. Reusing one spares its allocations.
#[derive(Default)]
pub(crate) struct Packer {
    literals: Vec<u8>,
    masks: Vec<u8>,
}

impl Packer {
    /// Bytes that are all 0 pack to nothing.
    pub fn pack(&mut self, plain: &[u8]) -> Vec<u8> {
        self.literals.resize(self.literals.len().max(1 + plain.len() + BLOCK + PADDING), 0);
        self.masks.clear();
        let count = dispatch!(Level::new(), simd => self.find_runs(simd, plain));
        if count == 1 {
            return Vec::new();
        }
        let length = (count as u32).to_le_bytes();
        [&length[..], &self.literals[..count], &self.masks, &[0; PADDING]].concat()
    }

    /// Returns the number of literals.
    #[inline(always)]
    fn find_runs<S: Simd>(&mut self, simd: S, plain: &[u8]) -> usize {
        let literals = &mut self.literals[..];
        let mut count = 1;
        let mut flags_at = 0;
        let mut at_an_edge;
        for (block, start) in (0..plain.len()).step_by(BLOCK).enumerate() {
            if block % 8 == 0 {
                flags_at = self.masks.len();
                self.masks.push(0);
            }
            let inside = plain.get(start.wrapping_sub(1)..).and_then(<[u8]>::first_chunk);
            let window: &[u8; BLOCK + 1] = match inside {
                Some(window) => window,
                None => {
                    at_an_edge = window_at_an_edge(plain, start);
                    &at_an_edge
                }
            };
            let bytes = u8x64::from_slice(simd, &window[1..]);
            let starts_a_run = bytes.simd_ne(u8x64::from_slice(simd, &window[..BLOCK]));
            let mask = starts_a_run.to_bitmask();
            if mask == 0 {
                continue;
            }
            self.masks[flags_at] |= 1 << (block % 8);
            self.masks.extend_from_slice(&mask.to_le_bytes());
            bytes.compress(starts_a_run).store_slice(&mut literals[count..][..BLOCK]);
            count += mask.count_ones() as usize;
        }
        count
    }
}

/// The first or last block, after the byte before it. The last byte is repeated to fill it.
fn window_at_an_edge(plain: &[u8], start: usize) -> [u8; BLOCK + 1] {
    let block = &plain[start..plain.len().min(start + BLOCK)];
    let mut window = [block[block.len() - 1]; BLOCK + 1];
    window[0] = start.checked_sub(1).map_or(0, |before| plain[before]);
    window[1..][..block.len()].copy_from_slice(block);
    window
}

/// `packed` must come from as many bytes as `plain` has.
pub(crate) fn unpack(packed: &[u8], plain: &mut [u8]) {
    match packed.split_first_chunk() {
        None => plain.fill(0),
        Some((length, literals)) => {
            let masks = &literals[u32::from_le_bytes(*length) as usize..];
            let mut runs = Runs { literals, current: 0, masks, flags: 0, block: 0 };
            dispatch!(Level::new(), simd => runs.fill(simd, plain));
        }
    }
}

struct Runs<'a> {
    literals: &'a [u8],
    /// The literal of the run that the last block ended in.
    current: usize,
    masks: &'a [u8],
    flags: u8,
    block: usize,
}

impl Runs<'_> {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, plain: &mut [u8]) {
        let (blocks, rest) = plain.as_chunks_mut();
        for block in blocks {
            self.fill_block(simd, block);
        }
        if !rest.is_empty() {
            let mut last = [0; BLOCK];
            self.fill_block(simd, &mut last);
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }

    #[inline(always)]
    fn fill_block<S: Simd>(&mut self, simd: S, block: &mut [u8; BLOCK]) {
        if self.block.is_multiple_of(8) {
            [self.flags] = self.take();
        }
        let has_mask = (self.flags >> (self.block % 8)) & 1 == 1;
        self.block += 1;
        if !has_mask {
            return block.fill(self.literals[self.current]);
        }
        let mask = u64::from_le_bytes(self.take());
        let first_literal = self.current + (mask & 1) as usize;
        let literals = u8x64::from_slice(simd, &self.literals[first_literal..][..BLOCK]);
        literals.swizzle_dyn(bits_so_far(simd, mask & !1)).store_slice(block);
        self.current += mask.count_ones() as usize;
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (taken, rest) = self.masks.split_first_chunk().expect("every block has its mask");
        self.masks = rest;
        *taken
    }
}

/// For each place in a mask, the number of its set bits up to and including that place.
#[inline(always)]
fn bits_so_far<S: Simd>(simd: S, mask: u64) -> u8x64<S> {
    let eighths = u8x64::from_fn(simd, |place| (place / 8) as u8);
    let copies = u64x8::splat(simd, mask).to_bytes();
    // Multiplying by this adds each byte of a word to all its higher bytes.
    let to_higher_bytes = 0x0101_0101_0101_0100_u64;
    let counts = u64x8::from_bytes(copies.count_ones())[0];
    let in_earlier_eighths = u64x8::splat(simd, counts.wrapping_mul(to_higher_bytes)).to_bytes();
    let up_to_the_place = u8x64::from_fn(simd, |place| u8::MAX >> (7 - place % 8));
    let in_own_eighth = (copies.swizzle_dyn_within_blocks(eighths) & up_to_the_place).count_ones();
    in_earlier_eighths.swizzle_dyn_within_blocks(eighths) + in_own_eighth
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn bytes_come_back_within_the_bound(len in 0..2000usize, longest_run in 0..10u32, seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            let run = || vec![random.u8(..4); random.usize(1..=1 << longest_run)];
            let plain: Vec<u8> = std::iter::repeat_with(run).flatten().take(len).collect();
            let packed = Packer::default().pack(&plain);
            prop_assert!(packed.len() as u64 <= most_bytes(len as u64));
            let mut unpacked = vec![7; len];
            unpack(&packed, &mut unpacked);
            prop_assert_eq!(unpacked, plain);
        }
    }

    #[test]
    fn draws_cost_nothing() {
        assert!(Packer::default().pack(&[0; 1000]).is_empty());
    }
}
