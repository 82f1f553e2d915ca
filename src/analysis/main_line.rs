//! One line of best play, from a table.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::valuer::Valuer;
use crate::error::Error;
use crate::game::{Cell, Game, Position, Value};
use crate::problem::Result;
use crate::short_list::sort_short;

/// Follows best play from the move `first`, which has the game's `value`.
///
/// The positions that the line itself passes need not be barred. A win never returns to them,
/// and the line of a draw stops when it does.
pub(super) fn follow(
    valuer: &mut Valuer,
    game: &Game,
    first: Cell,
    mut value: Value,
) -> Result<Vec<Cell>> {
    let rules = valuer.rules;
    let mut line = vec![first];
    let mut position = game.position().after(rules, first);
    let mut plies_left = game.plies_left();
    let mut seen: HashSet<Position> = [*game.start(), *game.position()].into();
    loop {
        plies_left = plies_left.map(|left| left - 1);
        if let Some(plies) = value.plies() {
            value = Value::decided_in(plies.saturating_sub(1));
        }
        let ends_a_draw = |position: &Position| {
            value == Value::Draw && (seen.contains(position) || game.occurrences(position) > 0)
        };
        if position.is_finished(rules) || plies_left == Some(0) || ends_a_draw(&position) {
            return Ok(line);
        }

        // A move that repeats is tried first, which keeps the line of a draw short.
        let mut candidates = Vec::new();
        for cell in position.moves(rules) {
            let child = position.after(rules, cell);
            let preference = (ends_a_draw(&child), valuer.table_value(&child)?.before());
            candidates.push((Reverse(preference), cell));
        }
        sort_short(&mut candidates, |&candidate| candidate);
        let mut chosen = None;
        for (_, cell) in candidates {
            let child = position.after(rules, cell);
            if valuer.value(&child, plies_left.map(|left| left - 1))?.before() == value {
                chosen = Some(cell);
                break;
            }
        }
        let cell = chosen.ok_or(Error::Contradiction)?;
        line.push(cell);
        seen.insert(position);
        position = position.after(rules, cell);
    }
}
