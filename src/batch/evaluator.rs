//! Asks the oracle as much about a row's position as the row needs, within the row's time.

use std::time::Duration;

use super::finding::PlayedMove;
use super::row_position::RowPosition;
use crate::analysis::{Grade, MoveVerdict, Oracle};
use crate::game::{Cell, Game, Outcome, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::{Cause, Result};

/// How long a search first gets to compare the moves. Each further try gets four times as long.
const FIRST_TRY: Duration = Duration::from_millis(20);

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
    pub verdict: Verdict,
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
    /// Whether to find the optimal cells even if there are no `cells` to compare.
    wants_best: bool,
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
        wants_best: bool,
    ) -> Self {
        let (is_search, deadline) = match kind {
            OracleKind::Table => (false, Deadline::NEVER),
            OracleKind::Search { time_limit } => (true, Deadline::after(time_limit)),
        };
        Self { oracle, cells, wants_best, is_search, deadline }
    }

    pub fn compares_moves(&self) -> bool {
        self.wants_best || !self.cells.is_empty()
    }

    /// The orders of a grid share the time, and what one does not use goes to the rest.
    pub fn evaluate(&self, position: &RowPosition) -> Result<Evaluation> {
        let RowPosition { game, other_orders, .. } = position;
        let mut evaluation = self.evaluate_game(game, 1 + other_orders.len())?;
        let mut is_unknown = evaluation.verdict == Verdict::Unknown;
        for (done, &order) in other_orders.iter().enumerate() {
            if self.deadline.is_overdue() {
                evaluation.merge(self.nothing_known())?;
                is_unknown = true;
                break;
            }
            let game = Game::starting_at(game.rules(), game.limits(), order);
            let other = self.evaluate_game(&game, other_orders.len() - done)?;
            is_unknown |= other.verdict == Verdict::Unknown;
            evaluation.merge(other)?;
        }
        if is_unknown {
            evaluation.verdict = Verdict::Unknown;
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
        self.oracle.verdict(&game.without_history(), deadline)
    }

    /// `games_left` counts this game and those that share the remaining time with it.
    fn evaluate_game(&self, game: &Game, games_left: usize) -> Result<Evaluation> {
        let deadline = self.deadline.share(games_left);
        if !self.compares_moves() || game.ending().is_some() {
            return Ok(self.evaluation(self.oracle.verdict(game, deadline)?, &[]));
        }
        if self.is_search {
            return self.search_moves(game, deadline);
        }
        let moves = self.oracle.move_verdicts(game, deadline)?;
        Ok(self.evaluation(moves[0].verdict, &moves))
    }

    /// Searches in ever longer tries until the row's cells are graded, since one long search would
    /// spend all the time on moves that the row does not ask about.
    fn search_moves(&self, game: &Game, deadline: Deadline) -> Result<Evaluation> {
        let verdict = self.oracle.verdict(game, deadline)?;
        let mut try_time = FIRST_TRY;
        loop {
            let left = deadline.time_left();
            let first_quarter = Deadline::after(Some(try_time / 4));
            let moves = self.oracle.move_verdicts(game, deadline.within(try_time))?;
            let are_exact = moves.iter().all(|m| m.verdict.value().is_some());
            let evaluation =
                self.evaluation(if are_exact { moves[0].verdict } else { verdict }, &moves);
            let has_best = !self.wants_best || !evaluation.best.is_empty();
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
        Evaluation { compared, ..self.evaluation(Verdict::Unknown, &[]) }
    }

    fn evaluation(&self, verdict: Verdict, moves: &[MoveVerdict]) -> Evaluation {
        let compare = |&cell: &Cell| PlayedMove {
            cell,
            verdict: moves.iter().find(|m| m.cell == cell).map(|m| m.verdict),
            grade: Grade::of(cell, moves),
        };
        // The moves are best first, so the optimal ones come before any other.
        let is_best = |&cell: &Cell| Grade::of(cell, moves) == Some(Grade::Best);
        Evaluation {
            verdict,
            best: moves.iter().map(|m| m.cell).take_while(is_best).collect(),
            compared: self.cells.iter().map(compare).collect(),
            graded_unevenly: Vec::new(),
        }
    }
}

impl Evaluation {
    /// Keeps what also holds for another order of the grid. An unknown verdict changes nothing.
    fn merge(&mut self, other: Self) -> Result<()> {
        if self.verdict.contradicts(other.verdict) {
            let why = "the value of this grid depends on the ages of its marks; give `x` and `o`";
            return Err(Cause::BadLine(why.into()).into());
        }
        let longest = |verdict: Verdict| verdict.longest().unwrap_or(u32::MAX);
        let bound = longest(self.verdict).max(longest(other.verdict));
        self.verdict = match self.verdict.outcome() {
            _ if other.verdict == self.verdict || other.verdict == Verdict::Unknown => self.verdict,
            Some(Outcome::Win) => Verdict::WinWithin(bound),
            Some(Outcome::Loss) => Verdict::LossWithin(bound),
            Some(Outcome::Draw) | None => other.verdict,
        };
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
