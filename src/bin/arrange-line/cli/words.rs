//! Values and verdicts in English.

pub use arrange_line::api::words::{counted, list, plies, verdict};
use arrange_line::{Cell, Ending, Game, Numbering, Outcome, Side, Value};

/// `a win for X` or `a draw`.
pub fn result(winner: Option<Side>) -> String {
    winner.map_or("a draw".to_owned(), |side| format!("a win for {side}"))
}

/// `X wins` or `draw`, for an outcome of the side `turn`.
pub fn outcome(outcome: Outcome, turn: Side) -> String {
    outcome.winner(turn).map_or("draw".to_owned(), |side| format!("{side} wins"))
}

pub fn value(value: Value, turn: Side) -> String {
    verdict(value.into(), turn)
}

pub fn any_of(cells: &[Cell], numbering: Numbering) -> String {
    list(&cells.iter().map(|&cell| numbering.number(cell).to_string()).collect::<Vec<_>>(), "or")
}

pub fn ending(game: &Game, ending: Ending) -> String {
    match ending {
        Ending::Line => format!("{} has won.", game.position().turn().other()),
        Ending::Repetition => "The game is drawn by repetition.".to_owned(),
        Ending::MaxPlies => "The game is drawn: it has reached --max-plies.".to_owned(),
        _ => "The game is drawn: the board is full.".to_owned(),
    }
}

/// Joins the parts that are there, with an empty line between them.
pub fn paragraphs(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
