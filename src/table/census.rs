//! How many positions are won, lost and drawn.

use crate::game::{Position, Value};

/// Positions counted by their value for the side to move, not folded by symmetry.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Census {
    /// Indexed by distance, with no trailing zeros.
    pub(crate) decided: Vec<u64>,
    pub(crate) draws: u64,
    /// The first position counted at the longest distance.
    pub(crate) example: Option<Position>,
}

impl Census {
    /// The positions that the side to move wins.
    pub fn wins(&self) -> u64 {
        self.decided.iter().skip(1).step_by(2).sum()
    }

    /// The positions that the side to move loses.
    pub fn losses(&self) -> u64 {
        self.decided.iter().step_by(2).sum()
    }

    /// The drawn positions.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The longest distance of a win or loss in plies, or 0 if there is neither.
    pub fn longest(&self) -> u32 {
        self.decided.len().saturating_sub(1) as u32
    }

    /// Each distance that occurs, ascending, with its count. The odd ones are wins.
    pub fn by_plies(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        (0..).zip(self.decided.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// Counts positions, and says whether they set a new longest distance.
    #[inline]
    pub(crate) fn add(&mut self, value: Value, count: u64) -> bool {
        let Some(plies) = value.plies().map(|plies| plies as usize) else {
            self.draws += count;
            return false;
        };
        let is_record = plies >= self.decided.len() && count > 0;
        if is_record {
            self.decided.resize(plies + 1, 0);
        }
        if let Some(total) = self.decided.get_mut(plies) {
            *total += count;
        }
        is_record
    }

    /// Adds a later part of the count.
    pub(crate) fn merged(mut self, later: Self) -> Self {
        if later.decided.len() > self.decided.len() {
            self.example = later.example;
        }
        for (plies, count) in later.by_plies() {
            self.add(Value::decided_in(plies), count);
        }
        self.draws += later.draws;
        self
    }
}
