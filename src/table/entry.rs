//! What a table holds for one position and for one core.

use crate::game::Value;

/// A value in a byte: 0 for a draw, else the plies plus one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Code(pub u8);

impl Code {
    pub const MOST_PLIES: u32 = u8::MAX as u32 - 1;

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

/// The two best moves of a core: a full position without its oldest mark.
///
/// That mark only keeps the mover from playing on its cell. So a position is worth `second` where
/// the mark is on the best move's cell, and `best` everywhere else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct CoreEntry {
    pub best: Code,
    pub second: Code,
    /// The best move's lane in the core's row. It is 0 where `best` equals `second`.
    pub best_lane: u8,
}

impl CoreEntry {
    /// The entry for these two values. `best_lane` is dropped where it cannot matter.
    pub fn new(best: Value, second: Value, best_lane: u8) -> Self {
        let best_lane = if best == second { 0 } else { best_lane };
        Self { best: Code::of(best), second: Code::of(second), best_lane }
    }

    /// The value of the full position whose oldest mark is in `oldest_lane`.
    #[inline]
    pub fn value_with_oldest_in(self, oldest_lane: usize) -> Value {
        let is_blocked = oldest_lane == usize::from(self.best_lane);
        let code = if is_blocked { self.second } else { self.best };
        code.value()
    }
}
