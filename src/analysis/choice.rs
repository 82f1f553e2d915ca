//! The computer's choice of move.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::valuer::Valuer;
use super::{Analyst, MoveValue};
use crate::error::{Error, Result};
use crate::game::{Cell, Game, by_name};

/// How well the computer plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Level {
    /// Sees 1 ply ahead: takes a line that is there, and otherwise moves at random.
    Easy,
    /// Sees 4 plies ahead, and moves at random among what looks best.
    Good,
    /// Wins as fast and loses as slowly as possible, and sets the most traps.
    #[default]
    Perfect,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Good => "good",
            Self::Perfect => "perfect",
        })
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name([Self::Easy, Self::Good, Self::Perfect], text)
    }
}

impl Analyst<'_> {
    /// The computer's move, unless the game is over. The same seed and game give the same move.
    pub fn choose(&self, game: &Game, level: Level, seed: u64) -> Result<Option<Cell>> {
        let mut valuer = self.valuer(game)?;
        let moves = valuer.moves(game)?;
        let horizon = match level {
            Level::Easy => 1,
            Level::Good => 4,
            Level::Perfect => return trickiest(&mut valuer, game, &moves),
        };
        let seen = |m: &MoveValue| m.value.capped(Some(horizon));
        let best: Vec<Cell> =
            moves.iter().filter(|m| seen(m) == seen(&moves[0])).map(|m| m.cell).collect();
        let this_ply = fastrand::Rng::with_seed(seed).u64(..) ^ game.moves().len() as u64;
        Ok(fastrand::Rng::with_seed(this_ply).choice(best))
    }
}

/// Of the best moves, the one that leaves the opponent most ways to go wrong: first replies that
/// change the outcome, then replies that only change the distance, then the lowest cell.
pub(super) fn trickiest(
    valuer: &mut Valuer,
    game: &Game,
    moves: &[MoveValue],
) -> Result<Option<Cell>> {
    let rules = valuer.rules;
    let mut ranked = Vec::new();
    for best in moves.iter().take_while(|m| m.value == moves[0].value) {
        let child = game.position().after(rules, best.cell);
        let repeats = game.limits().repetition.occurrence() == Some(game.occurrences(&child) + 1);
        let goes_on = !repeats && game.plies_left() != Some(1);
        let mut replies = Vec::new();
        for reply in child.moves(rules).filter(|_| goes_on) {
            let plies_left = game.plies_left().map(|left| left - 2);
            replies.push(valuer.first_guess(&child.after(rules, reply), plies_left)?.before());
        }
        let right = replies.iter().max();
        let blunders =
            replies.iter().filter(|reply| Some(reply.outcome()) != right.map(|r| r.outcome()));
        let slips = replies.iter().filter(|reply| Some(*reply) != right);
        ranked.push((Reverse((blunders.count(), slips.count())), best.cell));
    }
    Ok(ranked.into_iter().min().map(|(_, cell)| cell))
}
