//! Values and verdicts in English.

pub use arrange_line::api::words::{counted, list, plies, verdict};
use arrange_line::{Bounds, Cell, CellNames, Ending, Game, Outcome, Side, Value};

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

/// Like [`verdict`], with the lower bound too: `X wins within 31 plies, at least 13`, or
/// `unknown, safe for 9 plies`.
pub fn bounds(bounds: Bounds, turn: Side) -> String {
    let rest = match (bounds.at_least(), bounds.safe_for()) {
        (Some(least), _) => format!(", at least {least}"),
        (_, Some(safe_plies)) => format!(", {}", safety(safe_plies)),
        _ => String::new(),
    };
    verdict(bounds.verdict(), turn) + &rest
}

/// `safe for 9 plies` or `safe for ever`.
pub fn safety(safe_plies: u32) -> String {
    match safe_plies {
        Bounds::FOR_EVER => "safe for ever".to_owned(),
        _ => format!("safe for {}", plies(safe_plies)),
    }
}

pub fn any_of(cells: &[Cell], names: CellNames) -> String {
    list(&cells.iter().map(|&cell| names.name(cell)).collect::<Vec<_>>(), "or")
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
