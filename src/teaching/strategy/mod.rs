//! How to win from a position against every defence, in a form that a person can learn.
//!
//! The side that wins is the *attacker*, and the other is the *defender*. The *book* holds the
//! attacker's move for each position. The planner fills it with the shortest complete plans that
//! it can find, and with the oracle's moves elsewhere. The outline then folds the book into steps.

mod book;
mod ending;
mod english;
mod outline;
mod plan;
mod planner;
mod reason;
mod replies;
mod shortcut;

pub(crate) use self::english::English;
pub(crate) use self::plan::{Branch, Gap, Next, Plan, PlannedMove, Step};
use self::planner::Planner;
pub(crate) use self::reason::Reason;
use crate::analysis::Oracle;
use crate::control::Control;
use crate::game::{Cell, Game, Outcome, Side, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;

/// Everything that is said about how to play a game.
#[derive(Debug, Clone)]
pub(crate) struct Strategy {
    pub game: Game,
    /// What is known of the position, for the side to move.
    pub verdict: Verdict,
    /// How the winner wins. It has no steps if nobody is known to win, or if the game is over.
    pub plan: Plan,
    /// In a draw, every legal move, best first.
    pub moves: Vec<DrawnMove>,
}

/// A move in a drawn position.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DrawnMove {
    pub cell: Cell,
    pub verdict: Verdict,
    /// The reply that wins, if the move loses.
    pub refutation: Option<Cell>,
}

/// Whom a strategy asks, and how much it may do.
#[derive(Clone, Copy)]
pub(crate) struct Means<'a> {
    pub oracle: &'a dyn Oracle,
    /// Whether the oracle reads a table, so that a question costs next to nothing.
    pub asks_freely: bool,
    pub deadline: Deadline,
    pub most_steps: usize,
    /// The memory for what is remembered only to save time. It has no bearing on the plan.
    pub cache_bytes: u64,
    pub control: &'a dyn Control,
}

impl Strategy {
    pub fn find(game: Game, means: Means) -> Result<Self> {
        let verdict = means.oracle.verdict(&game, means.deadline)?;
        let mut plan = Plan::default();
        let mut moves = Vec::new();
        if game.ending().is_none() {
            if let Some(plies) = verdict.longest() {
                let attacks = verdict.outcome() == Some(Outcome::Win);
                plan = outline::write(&mut Planner::new(&game, means), attacks, plies)?;
            } else if verdict.outcome() == Some(Outcome::Draw) {
                moves = drawn_moves(&game, means)?;
            }
        }
        Ok(Self { game, verdict, plan, moves })
    }

    /// Who wins, if that is known and somebody does.
    pub fn attacker(&self) -> Option<Side> {
        self.verdict.outcome()?.winner(self.game.position().turn())
    }
}

fn drawn_moves(game: &Game, means: Means) -> Result<Vec<DrawnMove>> {
    let mut moves = Vec::new();
    for legal in means.oracle.move_verdicts(game, means.deadline)? {
        let mut refutation = None;
        if legal.verdict.outcome() == Some(Outcome::Loss) {
            let mut after = game.clone();
            after.play(legal.cell).expect("the oracle lists legal moves");
            let reply = means.oracle.best_move(&after, None, means.deadline)?;
            let wins = reply.filter(|reply| reply.verdict.outcome() == Some(Outcome::Win));
            refutation = wins.map(|reply| reply.cell);
        }
        moves.push(DrawnMove { cell: legal.cell, verdict: legal.verdict, refutation });
    }
    Ok(moves)
}
