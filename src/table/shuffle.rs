//! A seeded random order of numbers that takes no memory, however many they are.

use xxhash_rust::xxh3::xxh3_64_with_seed;

const ROUNDS: u8 = 8;

/// The `nth` of the numbers below `count`, in the order of this seed. `nth` is below `count` too.
///
/// A Feistel network permutes the numbers of some even width in bits. Applied again until its
/// result is below `count`, it permutes just those numbers.
pub(crate) fn shuffled(nth: u128, count: u128, seed: u64) -> u128 {
    let half_width = (u128::BITS - count.leading_zeros()).div_ceil(2).max(4);
    let mask = u64::MAX >> (u64::BITS - half_width);
    let mut number = nth;
    loop {
        let mut high = (number >> half_width) as u64;
        let mut low = number as u64 & mask;
        for round in 0..ROUNDS {
            let input = u128::from(round) << u64::BITS | u128::from(low);
            high ^= xxh3_64_with_seed(&input.to_le_bytes(), seed) & mask;
            std::mem::swap(&mut high, &mut low);
        }
        number = u128::from(high) << half_width | u128::from(low);
        if number < count {
            return number;
        }
    }
}
