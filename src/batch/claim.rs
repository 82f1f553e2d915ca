//! What a row says about its position, and whether that is so.

use super::input::{Entry, Field, Reading, keyword};
use crate::game::{Cell, Outcome, Rules, Side, Value};
use crate::notation::{Numbering, excerpt};

/// How statistics packages and databases write an empty cell.
const NO_VALUE: [&str; 9] = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"];

pub(super) enum Claim {
    Result(Outcome),
    /// `None` is a draw.
    Winner(Option<Side>),
    Plies(u32),
    /// Each of these cells is optimal. Others may be too.
    Best(Vec<Cell>),
}

impl Claim {
    pub fn all_in(entry: &Entry, rules: &Rules, numbering: Numbering) -> Reading<Vec<Self>> {
        let mut claims = Vec::new();
        for field in [Field::Result, Field::Winner, Field::Plies, Field::Best] {
            let text = keyword(entry.get(field).unwrap_or(""));
            // As a result or a winner, `none` might mean a draw.
            let is_number = matches!(field, Field::Plies | Field::Best);
            if text.is_empty() || is_number && NO_VALUE.contains(&text.as_str()) {
                continue;
            }
            let refused = |name, forms| format!("{name}: `{}` is not {forms}", excerpt(&text));
            let winner = || text.parse().ok().map(|side| Self::Winner(Some(side)));
            claims.push(match field {
                Field::Result => (text.parse().ok().map(Self::Result).or_else(winner))
                    .ok_or_else(|| refused("result", "win, loss, draw, x or o"))?,
                Field::Winner if text == "draw" => Self::Winner(None),
                Field::Winner => winner().ok_or_else(|| refused("winner", "x, o or draw"))?,
                Field::Plies => Self::Plies(
                    without_zero_fraction(&text)
                        .parse()
                        .map_err(|_| refused("plies", "a count"))?,
                ),
                _ => match numbering.cells(rules, without_zero_fraction(&text)) {
                    Ok(cells) if cells.is_empty() => continue,
                    Ok(cells) => Self::Best(cells),
                    Err(why) => return Err(format!("best: {why}")),
                },
            });
        }
        Ok(claims)
    }

    pub fn holds(&self, turn: Side, value: Value, best: &[Cell]) -> bool {
        match self {
            Self::Result(outcome) => *outcome == value.outcome(),
            Self::Winner(winner) => *winner == value.outcome().winner(turn),
            Self::Plies(plies) => Some(*plies) == value.plies(),
            Self::Best(cells) => cells.iter().all(|cell| best.contains(cell)),
        }
    }

    /// Such as `result win` or `best 1 3`.
    pub fn describe(&self, numbering: Numbering) -> String {
        match self {
            Self::Result(outcome) => format!("result {outcome}"),
            Self::Winner(winner) => format!("winner {}", winner.map_or("draw", Side::name)),
            Self::Plies(plies) => format!("plies {plies}"),
            Self::Best(cells) => format!("best {}", numbering.join(cells, " ")),
        }
    }
}

/// A column of numbers with gaps comes back from pandas as `5.0`.
fn without_zero_fraction(text: &str) -> &str {
    let is_zeros = |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|b| b == b'0');
    text.split_once('.').filter(|(_, fraction)| is_zeros(fraction)).map_or(text, |(whole, _)| whole)
}
