//! The one question that analysis asks of an engine: what is known of this game?

use crate::game::{Bounds, Cell, Estimate, Game, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::short_list::sort_short;

/// Knows, or finds out, what games are worth. A table in memory, a table file and a search all do.
///
/// Every answer is right for the game's history and cap. A table needs no time, and passes over
/// the deadline. A search answers "unknown" for what it has not settled by then.
///
/// Loops ask for bounds and verdicts, so those cost next to nothing once the request
/// [is overdue](Deadline::is_overdue). An assessment and a best move always get a first look.
pub(crate) trait Oracle: Sync {
    /// What is proved of the game's position.
    fn bounds(&self, game: &Game, deadline: Deadline) -> Result<Bounds>;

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
    /// All that is proved of it in this game, of which `verdict` is a part.
    pub bounds: Bounds,
    /// The search's guess, if the move is unknown.
    pub estimate: Option<Estimate>,
    /// What is known of it if there were no history and no cap.
    pub without_history: Verdict,
}

impl MoveVerdict {
    /// A move that is taken to be worth the same without history.
    pub(crate) fn new(cell: Cell, bounds: Bounds, estimate: Option<Estimate>) -> Self {
        let verdict = bounds.verdict();
        Self { cell, verdict, bounds, estimate, without_history: verdict }
    }

    /// Sorts moves best first and then by cell.
    pub(crate) fn sort(moves: &mut [Self]) {
        sort_short(moves, |legal| (legal.verdict.best_first(), legal.cell));
    }
}

/// Everything that is known of the position of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// What is known of the position, for the side to move.
    pub verdict: Verdict,
    /// All that is proved of it, of which `verdict` is a part.
    pub bounds: Bounds,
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
    /// All that is proved of it, of which `verdict` is a part.
    pub bounds: Bounds,
    /// The search's guess, if the move is unknown.
    pub estimate: Option<Estimate>,
    /// Whether no other move can have a better result. If not, the choice is a guess.
    ///
    /// An unknown move is proven if every other move loses, though it may lose too.
    pub is_proven: bool,
}

impl Choice {
    pub(crate) fn new(chosen: MoveVerdict, is_proven: bool) -> Self {
        let MoveVerdict { cell, verdict, bounds, estimate, .. } = chosen;
        Self { cell, verdict, bounds, estimate, is_proven }
    }
}
