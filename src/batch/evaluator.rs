//! Asks the oracle as much about a row's position as the row needs, within the row's time.

use std::time::Duration;

use super::finding::PlayedMove;
use super::row_position::RowPosition;
use crate::analysis::{Grade, MoveVerdict, Oracle, optimal_cells};
use crate::game::{Bounds, Cell, Game, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::{Cause, Result};

/// How long a search first gets to compare the moves. Each further try gets four times as long.
const FIRST_TRY: Duration = Duration::from_millis(20);
/// The longest try where the optimal cells are only a part of the answer that nobody asked for.
const BRIEF_TRY: Duration = Duration::from_millis(80);

/// How hard to look for the optimal cells of a row that asks nothing about them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BestCells {
    Unwanted,
    /// A search gives up after a [`BRIEF_TRY`].
    IfCheap,
    Wanted,
}

/// Where the answers come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OracleKind {
    /// A table, which answers at once.
    Table,
    /// A search, which may take this long for each row.
    Search { time_limit: Option<Duration> },
}

/// What is known of a position, or what holds for every order of a grid.
pub(super) struct Evaluation {
    pub bounds: Bounds,
    /// What holds for the orders whose outcome is known, which must not contradict each other.
    settled: Option<Bounds>,
    /// The cells that are proved optimal, if the moves were compared.
    pub best: Vec<Cell>,
    /// Each cell that was asked about. For a grid, this is its worst result over all the orders.
    pub compared: Vec<PlayedMove>,
    /// The cells whose grade differs between the orders, or is known for only some.
    pub graded_unevenly: Vec<Cell>,
}

/// Evaluates the position of one row.
pub(super) struct Evaluator<'a> {
    oracle: &'a dyn Oracle,
    /// The cells to compare with the other moves.
    cells: &'a [Cell],
    best_cells: BestCells,
    is_search: bool,
    /// When the row's time ends.
    pub deadline: Deadline,
}

impl<'a> Evaluator<'a> {
    /// Starts the row's time.
    pub fn new(
        oracle: &'a dyn Oracle,
        kind: OracleKind,
        cells: &'a [Cell],
        best_cells: BestCells,
    ) -> Self {
        let (is_search, deadline) = match kind {
            OracleKind::Table => (false, Deadline::NEVER),
            OracleKind::Search { time_limit } => (true, Deadline::after(time_limit)),
        };
        Self { oracle, cells, best_cells, is_search, deadline }
    }

    pub fn compares_moves(&self) -> bool {
        self.best_cells != BestCells::Unwanted || !self.cells.is_empty()
    }

    /// The orders of a grid share the time, and what one does not use goes to the rest.
    pub fn evaluate(&self, position: &RowPosition) -> Result<Evaluation> {
        let RowPosition { game, other_orders, .. } = position;
        let mut evaluation = self.evaluate_game(game, 1 + other_orders.len())?;
        for (done, &order) in other_orders.iter().enumerate() {
            // The ages cannot change how a game has ended.
            if game.ending().is_some() {
                break;
            }
            if self.deadline.is_overdue() {
                evaluation.merge(self.nothing_known())?;
                break;
            }
            let game = Game::starting_at(game.rules(), game.limits(), order);
            evaluation.merge(self.evaluate_game(&game, other_orders.len() - done)?)?;
        }
        Ok(evaluation)
    }

    /// What is known of the game's position if there were no history and no cap.
    pub fn without_history(&self, game: &Game, verdict: Verdict) -> Result<Verdict> {
        if !game.history_may_matter() {
            return Ok(verdict);
        }
        // This only adds a remark to the answer, so a search gets little time for it.
        let deadline = Deadline::after(self.is_search.then_some(FIRST_TRY));
        self.oracle.bounds(&game.without_history(), deadline).map(Bounds::verdict)
    }

    /// `games_left` counts this game and those that share the remaining time with it.
    fn evaluate_game(&self, game: &Game, games_left: usize) -> Result<Evaluation> {
        let deadline = self.deadline.share(games_left);
        if !self.compares_moves() || game.ending().is_some() {
            return Ok(self.evaluation(self.oracle.bounds(game, deadline)?, &[]));
        }
        if self.is_search {
            return self.search_moves(game, deadline);
        }
        let moves = self.oracle.move_verdicts(game, deadline)?;
        Ok(self.evaluation(moves[0].bounds, &moves))
    }

    /// Searches in ever longer tries until the row's cells are graded, since one long search would
    /// spend all the time on moves that the row does not ask about.
    fn search_moves(&self, game: &Game, deadline: Deadline) -> Result<Evaluation> {
        let mut bounds = self.oracle.bounds(game, deadline)?;
        let mut try_time = FIRST_TRY;
        loop {
            let left = deadline.time_left();
            let first_quarter = Deadline::after(Some(try_time / 4));
            let moves = self.oracle.move_verdicts(game, deadline.within(try_time))?;
            if let Some(from_moves) = Bounds::of_best(moves.iter().map(|m| m.bounds)) {
                bounds = bounds.narrowed_by(from_moves)?;
            }
            let evaluation = self.evaluation(bounds, &moves);
            let has_best = match self.best_cells {
                BestCells::Unwanted => true,
                BestCells::IfCheap if try_time >= BRIEF_TRY && !game.rules().is_small() => true,
                // Where every value can be had, the list should be whole.
                _ if game.rules().is_small() => moves.iter().all(|m| m.verdict.value().is_some()),
                _ => !evaluation.best.is_empty(),
            };
            // A search that returns well before its time would find no more in a longer try.
            let is_all_known = moves.iter().all(|m| m.verdict != Verdict::Unknown);
            let has_stopped_early = is_all_known && !first_quarter.has_passed();
            let is_last_try = try_time >= left || has_stopped_early;
            if is_last_try || (has_best && evaluation.compared.iter().all(PlayedMove::is_settled)) {
                return Ok(evaluation);
            }
            try_time = try_time.saturating_mul(4);
        }
    }

    /// Stands for the orders of a grid that there was no time for.
    fn nothing_known(&self) -> Evaluation {
        let ungraded = |&cell| PlayedMove { cell, verdict: Some(Verdict::Unknown), grade: None };
        let compared = self.cells.iter().map(ungraded).collect();
        Evaluation { compared, ..self.evaluation(Bounds::undecided_for(0), &[]) }
    }

    fn evaluation(&self, bounds: Bounds, moves: &[MoveVerdict]) -> Evaluation {
        let compare = |&cell: &Cell| PlayedMove {
            cell,
            verdict: moves.iter().find(|m| m.cell == cell).map(|m| m.verdict),
            grade: Grade::of(cell, moves),
        };
        Evaluation {
            bounds,
            settled: Some(bounds).filter(|_| bounds.verdict() != Verdict::Unknown),
            best: optimal_cells(moves),
            compared: self.cells.iter().map(compare).collect(),
            graded_unevenly: Vec::new(),
        }
    }
}

impl Evaluation {
    /// Keeps what also holds for another order of the grid.
    fn merge(&mut self, other: Self) -> Result<()> {
        let both = self.settled.zip(other.settled);
        if both.is_some_and(|(ours, theirs)| ours.verdict().contradicts(theirs.verdict())) {
            let why = "the value of this grid depends on the ages of its marks; \
                       give `x` and `o` as lists of cells, oldest first";
            return Err(Cause::BadLine(why.into()).into());
        }
        self.bounds = self.bounds.widened_by(other.bounds);
        self.settled = self.settled.into_iter().chain(other.settled).reduce(Bounds::widened_by);
        self.best.retain(|cell| other.best.contains(cell));
        for (ours, theirs) in self.compared.iter_mut().zip(other.compared) {
            if ours.grade != theirs.grade && !self.graded_unevenly.contains(&ours.cell) {
                self.graded_unevenly.push(ours.cell);
            }
            if theirs.badness() > ours.badness() {
                *ours = theirs;
            }
        }
        Ok(())
    }
}
