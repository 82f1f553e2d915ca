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
mod timetable;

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
    /// Whether a search ran out of time before all was said.
    pub ran_out_of_time: bool,
}

/// A move in a drawn position.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DrawnMove {
    pub cell: Cell,
    pub verdict: Verdict,
    /// The reply that wins, if the move loses.
    pub refutation: Option<Cell>,
}

impl DrawnMove {
    fn is_unexplained(&self) -> bool {
        let outcome = self.verdict.outcome();
        outcome.is_none() || outcome == Some(Outcome::Loss) && self.refutation.is_none()
    }
}

/// Whom a strategy asks, and how much it may do.
#[derive(Clone, Copy)]
pub(crate) struct Means<'a> {
    pub oracle: &'a dyn Oracle,
    /// Whether the oracle reads a table, so that a question costs next to nothing.
    pub asks_freely: bool,
    /// It bounds the whole strategy, unless the oracle reads a table.
    pub deadline: Deadline,
    pub most_steps: usize,
    /// The memory for what is remembered only to save time. It has no bearing on the plan.
    pub cache_bytes: u64,
    pub control: &'a dyn Control,
}

impl Strategy {
    pub fn find(game: Game, mut means: Means) -> Result<Self> {
        if means.asks_freely {
            means.deadline = Deadline::NEVER;
        }
        let verdict = means.oracle.bounds(&game, means.deadline)?.verdict();
        let mut plan = Plan::default();
        let mut moves = Vec::new();
        let mut ran_out_of_time = verdict == Verdict::Unknown;
        if game.ending().is_none() {
            if let Some(plies) = verdict.longest() {
                let attacks = verdict.outcome() == Some(Outcome::Win);
                let mut planner = Planner::new(&game, means);
                plan = outline::write(&mut planner, attacks, plies)?;
                // With more time, a plan that is cut might have been folded into fewer steps.
                let is_hurried = planner.timetable.search_deadline().has_passed();
                ran_out_of_time = plan.steps.is_empty()
                    || plan.missing(Gap::Time) > 0
                    || is_hurried && plan.missing(Gap::Size) > 0;
            } else if verdict.outcome() == Some(Outcome::Draw) {
                moves = drawn_moves(&game, means)?;
                ran_out_of_time = moves.iter().any(DrawnMove::is_unexplained);
            }
        }
        Ok(Self { game, verdict, plan, moves, ran_out_of_time })
    }

    /// Who wins, if that is known and somebody does.
    pub fn attacker(&self) -> Option<Side> {
        self.verdict.outcome()?.winner(self.game.position().turn())
    }
}

fn winning_reply(game: &Game, means: Means) -> Result<Option<Cell>> {
    if means.deadline.is_overdue() {
        return Ok(game.position().winning_moves(game.rules()).first());
    }
    let reply = means.oracle.best_move(game, None, means.deadline)?;
    Ok(reply.filter(|reply| reply.verdict.outcome() == Some(Outcome::Win)).map(|reply| reply.cell))
}

fn drawn_moves(game: &Game, means: Means) -> Result<Vec<DrawnMove>> {
    let mut moves = Vec::new();
    for legal in means.oracle.move_verdicts(game, means.deadline)? {
        let mut refutation = None;
        if legal.verdict.outcome() == Some(Outcome::Loss) {
            let mut after = game.clone();
            after.play(legal.cell).expect("the oracle lists legal moves");
            refutation = winning_reply(&after, means)?;
        }
        moves.push(DrawnMove { cell: legal.cell, verdict: legal.verdict, refutation });
    }
    Ok(moves)
}
