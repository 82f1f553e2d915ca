//! The computer's choice of move.

use std::cmp::Reverse;

use super::ladder;
use super::level::{Level, Player};
use super::oracle::{Choice, MoveVerdict, Oracle};
use super::valuer::Valuer;
use super::{Analyst, MoveValue};
use crate::error::Error;
use crate::game::{Cell, Game, Value};
use crate::platform::clock::Deadline;
use crate::problem::Result;

impl Analyst<'_> {
    /// The computer's move, unless the game is over. The same seed and game give the same move.
    pub fn choose(&self, game: &Game, level: Level, seed: u64) -> Result<Option<Cell>, Error> {
        let choice = match level.player() {
            Player::ShortSighted { horizon } => {
                choose_among(&self.move_verdicts(game, Deadline::NEVER)?, game, horizon, seed)
            }
            Player::Fallible(skill) => ladder::choose(game, skill, seed),
            Player::Perfect => self.best_move(game, None, Deadline::NEVER)?,
        };
        Ok(choice.map(|choice| choice.cell))
    }
}

/// A random one of the `moves` that look best within `horizon` plies. They are best first.
///
/// There is none if the game is over, or if the value of any move is not known exactly.
pub(crate) fn choose_among(
    moves: &[MoveVerdict],
    game: &Game,
    horizon: u32,
    seed: u64,
) -> Option<Choice> {
    let values: Vec<Value> = moves.iter().map(|m| m.verdict.value()).collect::<Option<_>>()?;
    let looks_best = |value: Value| value.capped(Some(horizon)) == values[0].capped(Some(horizon));
    let equals = moves.iter().zip(&values).filter(|&(_, &value)| looks_best(value));
    let as_choice = |(&m, value): (&MoveVerdict, &Value)| {
        Choice::new(m, value.outcome() == values[0].outcome())
    };
    pick_by_seed(equals.map(as_choice).collect(), game, seed)
}

/// One of the candidates at random. The seed is mixed with the ply, so that one seed serves a game.
pub(super) fn pick_by_seed<T>(candidates: Vec<T>, game: &Game, seed: u64) -> Option<T> {
    let this_ply = fastrand::Rng::with_seed(seed).u64(..) ^ game.moves().len() as u64;
    // A `usize` would be drawn differently in WebAssembly, where it has 32 bits.
    let index = fastrand::Rng::with_seed(this_ply).u64(..candidates.len().max(1) as u64);
    candidates.into_iter().nth(index as usize)
}

/// How many of the opponent's replies are worse than its best. More is better for us.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Traps {
    changing_the_outcome: usize,
    changing_the_value: usize,
}

/// Of the best moves, the one that leaves the opponent most ways to go wrong, and among equals
/// the lowest cell.
pub(super) fn trickiest(
    valuer: &mut Valuer,
    game: &Game,
    moves: &[MoveValue],
) -> Result<Option<Cell>> {
    let mut ranked = Vec::new();
    for best in moves.iter().take_while(|m| m.value == moves[0].value) {
        ranked.push((Reverse(traps_after(valuer, game, best.cell)?), best.cell));
    }
    Ok(ranked.into_iter().min().map(|(_, cell)| cell))
}

fn traps_after(valuer: &mut Valuer, game: &Game, cell: Cell) -> Result<Traps> {
    let rules = valuer.rules;
    let child = game.position().after(rules, cell);
    if game.is_barred(&child) || game.plies_left() == Some(1) {
        return Ok(Traps::default());
    }
    let plies_left = game.plies_left().map(|left| left - 2);
    let mut replies = Vec::new();
    for reply in child.moves(rules) {
        replies.push(valuer.first_guess(&child.after(rules, reply), plies_left)?.before());
    }
    let Some(&right) = replies.iter().max() else { return Ok(Traps::default()) };
    Ok(Traps {
        changing_the_outcome: replies.iter().filter(|r| r.outcome() != right.outcome()).count(),
        changing_the_value: replies.iter().filter(|&&reply| reply != right).count(),
    })
}
