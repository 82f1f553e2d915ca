//! Positions as integers.
//!
//! ```text
//! with ages:   | turn | 0 … 0 | 1 | oldest cell | … | newest cell |     the 1 marks the length
//! without:     |   the mover's 64 cells   |   the waiter's 64 cells   |
//! ```

use super::board::{Board, Symmetry};
use super::cell::{Side, bit, bits, low_bits};
use super::position::Position;
use super::rules::Rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u128);

pub(super) fn bits_per_cell(cells: usize) -> usize {
    cells.next_power_of_two().ilog2().max(1) as usize
}

/// The largest keep that fits. A win under `after-check` leaves one mark more on the board.
pub(super) fn most_marks(cells: usize) -> usize {
    (126 / bits_per_cell(cells) - 1) / 2
}

impl Position {
    /// Tells apart all positions of one game. Without ages, the counts and who started imply the turn.
    pub(crate) fn key(&self) -> Key {
        if self.cell_bits == 0 {
            return Key(u128::from(self.mover) << 64 | u128::from(self.waiter));
        }
        Key(self.window | self.length_bit() | u128::from(self.turn() == Side::O) << 127)
    }

    /// Shared by exactly the mirror images, rotations and colour swaps of this position.
    pub(crate) fn folded_key(&self, rules: &Rules) -> Key {
        let symmetry = self.folding(rules);
        if self.cell_bits == 0 {
            return self.transformed(symmetry).key();
        }
        Key(self.transformed_window(symmetry) | self.length_bit())
    }

    /// The symmetry that takes all images of this position to the same one.
    pub(crate) fn folding<'a>(&self, rules: &'a Rules) -> &'a Symmetry {
        let symmetries = &rules.board.symmetries;
        if self.cell_bits == 0 {
            let image = |s| (Board::transform(s, self.mover), Board::transform(s, self.waiter));
            return symmetries.iter().min_by_key(|s| image(s)).unwrap_or(&symmetries[0]);
        }
        // One or two marks nearly always settle it.
        let mut tied = low_bits(symmetries.len());
        for age in 0..self.len() {
            let cell = usize::from(self.cell_at_age(age));
            let image = |index: u8| symmetries[usize::from(index)][cell];
            let least = bits(tied).map(image).min().unwrap_or(0);
            tied = bits(tied).fold(0, |set, i| set | if image(i) == least { bit(i) } else { 0 });
            if tied.is_power_of_two() {
                break;
            }
        }
        &symmetries[tied.trailing_zeros() as usize]
    }

    fn length_bit(&self) -> u128 {
        1 << (self.len() * usize::from(self.cell_bits))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_play, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn keys_are_equal_only_for_equal_positions((_, positions) in any_play()) {
            for a in &positions {
                for b in &positions {
                    prop_assert_eq!(a.key() == b.key(), a == b);
                }
            }
        }

        #[test]
        fn folded_keys_are_equal_only_for_images((rules, positions) in any_play()) {
            let symmetries = &rules.board.symmetries;
            for a in &positions {
                for symmetry in symmetries {
                    let image = a.transformed(symmetry).with_turn(a.turn().other());
                    prop_assert_eq!(image.folded_key(&rules), a.folded_key(&rules));
                }
                for b in positions.iter().filter(|b| b.folded_key(&rules) == a.folded_key(&rules)) {
                    let b = b.with_turn(a.turn());
                    prop_assert!(symmetries.iter().any(|symmetry| a.transformed(symmetry) == b));
                }
            }
        }

        #[test]
        fn symmetries_keep_moves_and_lines((rules, positions) in any_play()) {
            for (position, symmetry) in positions.iter().zip(rules.board.symmetries.iter().cycle()) {
                let image = position.transformed(symmetry);
                prop_assert!(image.fits(&rules));
                let wins = Board::transform(symmetry, position.winning_moves(&rules));
                prop_assert_eq!(image.winning_moves(&rules), wins);
            }
        }

        #[test]
        fn queues_give_the_position_back((rules, positions) in any_play()) {
            for position in positions {
                let (x, o) = (position.queue(Side::X), position.queue(Side::O));
                prop_assert_eq!(Position::from_queues(&rules, &x, &o, position.turn())?, position);
            }
        }
    }
}
