//! One line of best play.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::valuer::Valuer;
use crate::error::{Error, Result};
use crate::game::{Cell, Game, Position, Value};

/// Follows best play from the move `first`, which has the game's `value`.
///
/// The positions that the line itself passes need no bar: a win never returns to them, and the
/// line of a draw stops when it does.
pub(super) fn follow(
    valuer: &mut Valuer,
    game: &Game,
    first: Cell,
    mut value: Value,
) -> Result<Vec<Cell>> {
    let rules = valuer.rules;
    let (mut line, mut position, mut plies_left) =
        (vec![first], *game.position(), game.plies_left());
    let mut seen: HashSet<Position> = [*game.start(), position].into();
    loop {
        position = position.after(rules, line[line.len() - 1]);
        plies_left = plies_left.map(|left| left - 1);
        value =
            value.plies().map_or(Value::Draw, |plies| Value::decided_in(plies.saturating_sub(1)));
        let repeats =
            |position: &Position| seen.contains(position) || game.occurrences(position) > 0;
        if position.legal(rules) == 0
            || plies_left == Some(0)
            || value == Value::Draw && repeats(&position)
        {
            return Ok(line);
        }
        let mut candidates = Vec::new();
        for cell in position.moves(rules) {
            let child = position.after(rules, cell);
            let ends_a_draw = value == Value::Draw && repeats(&child);
            candidates.push((
                Reverse((ends_a_draw, valuer.table_value(&child)?.before())),
                cell,
                child,
            ));
        }
        candidates.sort_by_key(|&(preference, cell, _)| (preference, cell));
        let mut chosen = None;
        for (_, cell, child) in candidates {
            if valuer.value(&child, plies_left.map(|left| left - 1))?.before() == value {
                chosen = Some(cell);
                break;
            }
        }
        line.push(chosen.ok_or(Error::Contradiction)?);
        seen.insert(position);
    }
}
