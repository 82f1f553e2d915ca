//! The one question that analysis asks of an engine: what is known of this game?

use crate::game::{Cell, Game, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;

/// Knows, or finds out, what games are worth. A table in memory, a table file and a search all do.
///
/// Every answer is right for the game's history and cap. A table needs no time, and passes over
/// the deadline. A search answers "unknown" for what it has not settled by then.
///
/// Loops ask for verdicts, so those cost next to nothing once the request
/// [is overdue](Deadline::is_overdue). An assessment and a best move always get a first look.
pub(crate) trait Oracle: Sync {
    /// What is known of the game's position.
    fn verdict(&self, game: &Game, deadline: Deadline) -> Result<Verdict>;

    /// What is known of each legal move, best first and then by cell.
    fn move_verdicts(&self, game: &Game, deadline: Deadline) -> Result<Vec<MoveVerdict>>;

    /// The position, every move, the perfect player's choice and the main line.
    fn assess(&self, game: &Game, deadline: Deadline) -> Result<Assessment>;

    /// The perfect player's move, unless the game is over.
    ///
    /// With a `variety` seed, it picks by that seed among the moves that are equally good.
    fn best_move(
        &self,
        game: &Game,
        variety: Option<u64>,
        deadline: Deadline,
    ) -> Result<Option<Choice>>;

    /// For each move that was played, in order, the [`move_verdicts`](Self::move_verdicts) of the
    /// position in which it was played.
    fn alternatives(&self, game: &Game, deadline: Deadline) -> Result<Vec<Vec<MoveVerdict>>>;
}

/// A legal move and what is known of it, for the side that plays it. The plies include the move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveVerdict {
    /// The move.
    pub cell: Cell,
    /// What is known of it in this game.
    pub verdict: Verdict,
    /// What is known of it if there were no history and no cap.
    pub without_history: Verdict,
}

/// Everything that is known of the position of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// What is known of the position, for the side to move.
    pub verdict: Verdict,
    /// What is known of it if there were no history and no cap.
    pub without_history: Verdict,
    /// The legal moves, best first and then by cell.
    pub moves: Vec<MoveVerdict>,
    /// The perfect player's choice, unless the game is over.
    pub recommended: Option<Choice>,
    /// Play from here that keeps the outcome, to the game's end or, in a draw, to the first
    /// repetition. It is empty while the outcome is unknown.
    pub main_line: Vec<Cell>,
}

impl Assessment {
    /// Whether history or the cap is known to have changed the position's value or a move's.
    pub fn history_changed(&self) -> bool {
        self.verdict.contradicts(self.without_history)
            || self.moves.iter().any(|m| m.verdict.contradicts(m.without_history))
    }
}

/// A move that the computer has chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub cell: Cell,
    /// What is known of it.
    pub verdict: Verdict,
    /// Whether its result is proved to be the best there is. If not, it is an estimate.
    pub is_proven: bool,
}
