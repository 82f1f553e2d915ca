//! Values one row's position and tests its claims.

use super::claim::Claim;
use super::input::{Entry, Field};
use crate::analysis::Analyst;
use crate::error::{Error, Result};
use crate::game::{Cell, Game, Limits, Rules, Side, Value};
use crate::notation::{Numbering, Setup, excerpt};

/// How the rows of a file are read and answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The repetition rule and the cap of every row's game.
    pub limits: Limits,
    /// How cells are numbered.
    pub numbering: Numbering,
    /// Who started, in the rows that do not say.
    pub first: Option<Side>,
    /// Find the optimal cells of every row, and not only of those that claim some.
    pub always_find_best: bool,
}

/// The truth about a row's position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The side to move.
    pub turn: Side,
    /// The exact value for that side, given the row's moves.
    pub value: Value,
    /// The value if there were no history and no cap.
    pub table_value: Value,
    /// Every optimal cell, ascending, if the row or the options asked for them.
    pub best: Option<Vec<Cell>>,
    /// Whether all that the row claims is right, or `None` if it claims nothing.
    pub ok: Option<bool>,
    /// The parts of the claim that are wrong, such as `plies 7`.
    pub wrong: Vec<String>,
}

impl VerifyOptions {
    pub(super) fn answer(&self, entry: &Entry, rules: &Rules, analyst: &Analyst) -> Result<Answer> {
        let setup = self.setup(entry)?;
        let orders = setup.orders(rules)?;
        let game_from = |&order| Game::from_position(rules, self.limits, order);
        let game = orders.first().map_or_else(|| setup.game(rules, self.limits), game_from)?;
        let claims = Claim::all_in(entry, rules, self.numbering).map_err(Error::Invalid)?;
        let finds_best =
            self.always_find_best || claims.iter().any(|claim| matches!(claim, Claim::Best(_)));

        let (value, mut best) = solve(analyst, &game, finds_best)?;
        for other in orders.iter().skip(1).map(game_from) {
            let (other_value, other_best) = solve(analyst, &other?, finds_best)?;
            if other_value != value {
                return Err(Error::invalid(
                    "the value of this grid depends on the ages of its marks; give `x` and `o`",
                ));
            }
            best.retain(|cell| other_best.contains(cell));
        }

        let table_value = match (game.moves(), self.limits.max_plies) {
            ([], None) => value,
            _ => analyst.value(&Game::from_position(rules, Limits::NONE, *game.position())?)?,
        };
        let turn = game.position().turn();
        let wrong = claims.iter().filter(|claim| !claim.holds(turn, value, &best));
        let wrong: Vec<String> = wrong.map(|claim| claim.describe(self.numbering)).collect();
        let ok = (!claims.is_empty()).then_some(wrong.is_empty());
        Ok(Answer { turn, value, table_value, best: finds_best.then_some(best), ok, wrong })
    }

    fn setup(&self, entry: &Entry) -> Result<Setup> {
        let text = |field| entry.get(field).map(str::to_owned);
        let side = |field, name: &str| {
            let text = entry.get(field).filter(|text| !text.is_empty());
            let refused =
                |text| Error::invalid(format!("{name}: `{}` is not x or o", excerpt(text)));
            text.map(|text| text.parse().map_err(|_| refused(text))).transpose()
        };
        Ok(Setup {
            moves: text(Field::Moves).unwrap_or_default(),
            x: text(Field::X),
            o: text(Field::O),
            grid: text(Field::Grid),
            turn: side(Field::Turn, "turn")?,
            first: side(Field::First, "first")?.or(self.first),
            numbering: self.numbering,
        })
    }
}

fn solve(analyst: &Analyst, game: &Game, finds_best: bool) -> Result<(Value, Vec<Cell>)> {
    if !finds_best || game.ending().is_some() {
        return Ok((analyst.value(game)?, Vec::new()));
    }
    let moves = analyst.moves(game)?;
    let value = moves[0].value;
    Ok((value, moves.iter().take_while(|m| m.value == value).map(|m| m.cell).collect()))
}
