//! Plain depth-limited minimax: the experiment that could suggest the answer but not prove it.

use std::fmt;
use std::str::FromStr;

use crate::control::{Control, check_cancelled};
use crate::error::{Error, Result};
use crate::game::{Cell, Keep, Outcome, Position, Rules, by_name};
use crate::parallel::run_tasks;

/// Keeps the recursion well inside a thread's stack.
const MOST_PLIES: u32 = 1000;

/// Which moves minimax may skip. No choice changes a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Pruning {
    /// None.
    None,
    /// A node stops when a move is strictly better for its mover than its parent has secured.
    Parent,
    /// Full alpha-beta.
    #[default]
    AlphaBeta,
}

impl fmt::Display for Pruning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Parent => "parent",
            Self::AlphaBeta => "alpha-beta",
        })
    }
}

impl FromStr for Pruning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name([Self::None, Self::Parent, Self::AlphaBeta], text)
    }
}

/// What a depth-limited search can tell.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lookahead {
    /// Each move, by cell. `None` is undecided at the horizon, which is not the same as a draw.
    pub moves: Vec<(Cell, Option<Outcome>)>,
    /// The finished games and the positions at the horizon that the search met.
    pub leaves: u64,
}

/// Searches each move afresh to `plies`, the move included, with no table and no repetition rule.
///
/// `plies` may be `None` only where no mark vanishes.
pub fn lookahead(
    rules: &Rules,
    position: &Position,
    plies: Option<u32>,
    pruning: Pruning,
    control: &dyn Control,
) -> Result<Lookahead> {
    position.check_fits(rules)?;
    let to_full_board =
        (rules.keep() == Keep::All).then(|| (rules.cells() - position.len()) as u32);
    if plies.is_some_and(|plies| !(1..=MOST_PLIES).contains(&plies)) {
        return Err(Error::invalid(format!("--plies must be 1 to {MOST_PLIES}")));
    }
    let Some(plies) = plies.or(to_full_board) else {
        return Err(Error::invalid("play can go on for ever where marks vanish, so give --plies"));
    };
    let level = to_full_board.filter(|&end| end <= plies).map(|_| Outcome::Draw);
    let cells: Vec<Cell> = position.moves(rules).collect();
    control.begin("looking ahead", cells.len() as u64);
    let searched = run_tasks(cells, true, control, |cell| {
        let mut minimax = Minimax { rules, pruning, control, leaves: 0 };
        let outcome = match -minimax.score(&position.after(rules, cell), plies - 1, LOSS, WIN)? {
            WIN => Some(Outcome::Win),
            LOSS => Some(Outcome::Loss),
            _ => level,
        };
        Ok(((cell, outcome), minimax.leaves))
    })?;
    let leaves = searched.iter().map(|(_, leaves)| leaves).sum();
    Ok(Lookahead { moves: searched.into_iter().map(|(result, _)| result).collect(), leaves })
}

const WIN: i8 = 1;
const LOSS: i8 = -1;

struct Minimax<'a> {
    rules: &'a Rules,
    pruning: Pruning,
    control: &'a dyn Control,
    leaves: u64,
}

impl Minimax<'_> {
    /// The mover has secured `alpha` elsewhere, and the opponent can hold it to `beta`.
    fn score(&mut self, position: &Position, plies: u32, alpha: i8, beta: i8) -> Result<i8> {
        if plies == 0 || position.legal(self.rules) == 0 {
            self.leaves += 1;
            if self.leaves.is_multiple_of(1 << 16) {
                check_cancelled(self.control)?;
            }
            return Ok(if position.is_lost() { LOSS } else { 0 });
        }
        let mut best = LOSS;
        for cell in position.moves(self.rules) {
            let secured = if self.pruning == Pruning::AlphaBeta { best.max(alpha) } else { best };
            best = best.max(-self.score(
                &position.after(self.rules, cell),
                plies - 1,
                -beta,
                -secured,
            )?);
            match self.pruning {
                Pruning::Parent if best > beta => break,
                Pruning::AlphaBeta if best >= beta => break,
                _ => {}
            }
        }
        Ok(best)
    }
}
