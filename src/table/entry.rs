//! What a table holds for one position and for one core.

use crate::game::Value;

/// A value in a byte: 0 for a draw, else the plies plus one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Code(pub u8);

impl Code {
    /// The solver refuses games whose distances would not fit.
    pub fn of(value: Value) -> Self {
        Self(
            value.plies().map_or(0, |plies| u8::try_from(plies + 1).expect("distance fits a byte")),
        )
    }

    #[inline]
    pub fn value(self) -> Value {
        self.0.checked_sub(1).map_or(Value::Draw, |plies| Value::decided_in(plies.into()))
    }
}

/// The two best moves of a core: a full position without the mover's oldest mark.
///
/// That mark only keeps the mover from playing on its cell. So a position is worth `second` where
/// the mark is on the best move's cell, and `best` everywhere else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Entry {
    pub best: Code,
    pub second: Code,
    /// The best move's lane in the core's row. It is 0 where `best` equals `second`.
    pub best_lane: u8,
}

impl Entry {
    #[inline]
    pub fn value_without(self, blocked_lane: usize) -> Value {
        if blocked_lane == usize::from(self.best_lane) { self.second } else { self.best }.value()
    }
}
