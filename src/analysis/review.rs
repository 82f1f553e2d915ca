//! Grades the moves of a game.

use super::Analyst;
use crate::error::Result;
use crate::game::{Cell, Game, Side, Value};

/// How a move compares with the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// The outcome stands, but the win comes later or the loss sooner.
    Slower,
    /// It gave away a win or a draw.
    Mistake,
}

impl Grade {
    /// `best`, `slower` or `mistake`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Slower => "slower",
            Self::Mistake => "mistake",
        }
    }
}

/// A move that was played, and what could have been.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedMove {
    /// Counts from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The move.
    pub cell: Cell,
    /// How it compares with the best.
    pub grade: Grade,
    /// Its value for `side`.
    pub value: Value,
    /// The best moves, ascending.
    pub best: Vec<Cell>,
    /// Their value for `side`.
    pub best_value: Value,
    /// Whether it is the game's last mistake, after which the outcome never changed.
    pub is_decisive: bool,
}

impl Analyst<'_> {
    /// Grades each move played, given the history up to it.
    pub fn review(&self, game: &Game) -> Result<Vec<GradedMove>> {
        let (mut earlier, mut review, mut is_decided) = (game.clone(), Vec::new(), false);
        while let Some(cell) = earlier.undo() {
            let moves = self.moves(&earlier)?;
            let best_value = moves[0].value;
            let value =
                moves.iter().find(|m| m.cell == cell).expect("a played move is legal").value;
            let grade = match value {
                _ if value == best_value => Grade::Best,
                _ if value.outcome() == best_value.outcome() => Grade::Slower,
                _ => Grade::Mistake,
            };
            review.push(GradedMove {
                ply: earlier.moves().len() + 1,
                side: earlier.position().turn(),
                cell,
                grade,
                value,
                best: moves.iter().filter(|m| m.value == best_value).map(|m| m.cell).collect(),
                best_value,
                is_decisive: grade == Grade::Mistake && !is_decided,
            });
            is_decided |= grade == Grade::Mistake;
        }
        review.reverse();
        Ok(review)
    }
}
