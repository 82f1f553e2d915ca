//! What the census says about the values of positions with a given number of marks.

use crate::game::{Rules, Value};
use crate::table::Table;

/// Every value that a position with `marks` marks and no line may have. It reads only the census.
///
/// No value is missed, but some that are listed may not occur: the census counts only the full
/// positions, and an opening can be further from its end than any of them.
pub(crate) fn possible_values(table: &Table, marks: usize) -> Vec<Value> {
    let rules = table.rules();
    let census = &table.census;
    let mut values: Vec<Value> =
        census.by_plies().map(|(plies, _)| Value::decided_in(plies)).collect();
    let Some(window) = rules.window() else {
        values.retain(|value| value.plies() <= Some((rules.cells() - marks) as u32));
        values.push(Value::Draw);
        return values;
    };
    if census.draws() > 0 {
        values.push(Value::Draw);
    }
    for shorter in (marks..window).rev() {
        if shorter + 1 < window || !cores_have_the_values_of_full_positions(rules) {
            values = values.into_iter().map(Value::before).collect();
        }
        let marks_after_moving = shorter / 2 + 1;
        if marks_after_moving >= rules.line() && !rules.is_lineless() {
            values.push(Value::Win(1));
        }
    }
    values
}

/// Whether a position that lacks one mark is a win in 1 or else worth what some full position is.
///
/// Give the mover an oldest mark on an empty cell other than the best move. If that made a line,
/// the mover could have won there at once. If not, it vanishes with the next move and so changes
/// nothing, provided that it cannot complete a line as it goes.
fn cores_have_the_values_of_full_positions(rules: &Rules) -> bool {
    rules.vanishing_mark_is_the_movers() && !rules.vanishing_mark_completes_lines()
}
