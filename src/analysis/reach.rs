//! A quick test that the table's own best play cannot run into a barred position.
//!
//! Under that play the distance falls by at least one each ply, and the winner stays the same.
//! And until every mark has been replaced, a later position still holds the newest marks of this one.

use hashbrown::HashMap;

use crate::game::{Position, Side, Value};
use crate::table::Name;

/// The winner, the side to move, and the newest marks of a position.
type Lead = (Side, Side, Name);

/// For each lead, the least distance that a position needs for play from it to meet a barred one.
#[derive(Default)]
pub(super) struct Reach(HashMap<Lead, u32>);

impl Reach {
    pub fn add(&mut self, barred: &Position, value: Value) {
        let Some((winner, distance)) = decided(barred, value) else { return };
        // One ply past the last mark covers the other side to move.
        for plies in 1..=barred.len() + 1 {
            let marks = (plies..barred.len()).map(|age| barred.cell_at_age(age)).collect();
            let least =
                self.0.entry((winner, barred.turn().after(plies), marks)).or_insert(u32::MAX);
            *least = (distance + plies as u32).min(*least);
        }
    }

    /// If this is false, the table's value is exact.
    pub fn may_meet_barred(&self, position: &Position, value: Value) -> bool {
        let Some((winner, distance)) = decided(position, value).filter(|_| !self.0.is_empty())
        else {
            return false;
        };
        (0..position.len()).any(|kept| {
            let marks = (0..kept).map(|age| position.cell_at_age(age)).collect();
            self.0.get(&(winner, position.turn(), marks)).is_some_and(|&least| least <= distance)
        })
    }
}

fn decided(position: &Position, value: Value) -> Option<(Side, u32)> {
    value.outcome().winner(position.turn()).zip(value.plies())
}
