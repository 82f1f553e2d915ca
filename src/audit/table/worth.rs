//! Values as numbers, which are cheaper to compare.

use crate::game::Value;

/// A better value has a greater worth.
pub(super) type Worth = i32;

/// This is more than any distance that a table holds.
const BEYOND_ALL_PLIES: u32 = 1000;

pub(super) fn worth(value: Value) -> Worth {
    match value {
        Value::Win(plies) => (BEYOND_ALL_PLIES - plies) as Worth,
        Value::Loss(plies) => -((BEYOND_ALL_PLIES - plies) as Worth),
        Value::Draw => 0,
    }
}

pub(super) fn value_of(worth: Worth) -> Value {
    if worth == 0 {
        Value::Draw
    } else {
        Value::decided_in(BEYOND_ALL_PLIES - worth.unsigned_abs())
    }
}
