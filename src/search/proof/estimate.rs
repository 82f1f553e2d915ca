//! Guesses how good an unknown move is, from the lines through its cell and from its proof numbers.
//!
//! The weights were fitted to the tables' values of moves that short searches left unknown, on
//! boards from 5×4 to 6×5 with line 4. They change no verdict.

use super::move_order::MoveScores;
use super::position_search::PositionSearch;
use super::store::ProofStore;
use crate::game::{Bounds, Cell, Estimate, Position, Value};

/// For the move's score in the order of moves, as a part of the top score.
const FOR_LINES: f64 = 1.8;
/// For the logarithm of the work that the opponent's win after the move still seems to need.
const FOR_THEIR_DIFFICULTY: f64 = 0.6;
/// The same for the mover's own win.
const FOR_OUR_DIFFICULTY: f64 = -0.2;
/// The weighted sum of a typical move, which gets the estimate 0.
const TYPICAL_SUM: f64 = 1.0;

/// Estimates the moves of one position.
pub(super) struct Estimator {
    scores: MoveScores,
    top_score: u32,
}

impl Estimator {
    pub fn new(position: &Position, store: &ProofStore) -> Self {
        let mut trail = store.trail();
        let node = trail.start(position);
        let scores = trail.scores(node);
        let top_score = position.moves(&store.rules).map(|cell| scores.of(cell)).max().unwrap_or(1);
        Self { scores, top_score }
    }

    /// A move that is proved not to lose gets over ½, and so comes before any that still may.
    pub fn estimate(&self, cell: Cell, bounds: Bounds, after: &PositionSearch) -> Estimate {
        let sum = FOR_LINES * f64::from(self.scores.of(cell)) / f64::from(self.top_score)
            + FOR_THEIR_DIFFICULTY * f64::from(after.mover_wins.difficulty).ln()
            + FOR_OUR_DIFFICULTY * f64::from(after.mover_loses.difficulty).ln();
        let lead = sum - TYPICAL_SUM;
        // This keeps the order, and lies between −½ and ½.
        let guess = lead / (1.0 + lead.abs()) / 2.0;
        Estimate::new(if bounds.worst == Value::Draw { 0.75 + guess / 2.0 } else { guess })
    }
}
