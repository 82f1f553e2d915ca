//! A quick test that the table's own best play cannot run into a barred position.
//!
//! Two things hold along that play. The winner stays the same while the distance falls by at
//! least one each ply. And a position a few plies later still has the newest marks of this one,
//! now as its oldest. So each barred position tells us which newest marks could lead to it, and
//! from what distance.

use arrayvec::ArrayVec;
use hashbrown::HashMap;

use crate::game::{Cell, Position, Side, Value};

/// What a position has in common with all that could lead to one barred position in some plies.
#[derive(PartialEq, Eq, Hash)]
struct Approach {
    winner: Side,
    turn: Side,
    newest_marks: ArrayVec<Cell, 32>,
}

/// For each approach, the least distance from which best play could meet a barred position.
#[derive(Default)]
pub(super) struct Reach(HashMap<Approach, u32>);

impl Reach {
    pub fn add(&mut self, barred: &Position, value: Value) {
        let Some((winner, distance)) = decided(barred, value) else { return };
        // Once every mark has been replaced, one more ply covers the other side being to move.
        for plies_before in 1..=barred.len() + 1 {
            let approach = Approach {
                winner,
                turn: barred.turn().after(plies_before),
                newest_marks: marks(barred, plies_before..barred.len()),
            };
            let least = self.0.entry(approach).or_insert(u32::MAX);
            *least = (distance + plies_before as u32).min(*least);
        }
    }

    /// If this is false, the table's value is exact.
    pub fn may_meet_barred(&self, position: &Position, value: Value) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let Some((winner, distance)) = decided(position, value) else { return false };
        (0..position.len()).any(|kept| {
            let newest_marks = marks(position, 0..kept);
            let approach = Approach { winner, turn: position.turn(), newest_marks };
            self.0.get(&approach).is_some_and(|&least| least <= distance)
        })
    }
}

fn marks(position: &Position, ages: std::ops::Range<usize>) -> ArrayVec<Cell, 32> {
    ages.map(|age| position.cell_at_age(age)).collect()
}

/// The winner and the distance, unless the value is a draw.
fn decided(position: &Position, value: Value) -> Option<(Side, u32)> {
    value.outcome().winner(position.turn()).zip(value.plies())
}
