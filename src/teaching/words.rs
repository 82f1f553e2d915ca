//! The phrases that plans, puzzles, pictures and the command line share.

use crate::game::{Cell, Position, Rules, Side, Verdict};
use crate::notation::CellNames;
pub use crate::units::counted;

/// `1 ply` or `13 plies`.
pub fn plies(count: u32) -> String {
    if count == 1 { "1 ply".to_owned() } else { format!("{count} plies") }
}

/// `X wins in 13 plies`, `X wins within 31 plies`, `draw` or `unknown`, for the side `turn`.
pub fn verdict(verdict: Verdict, turn: Side) -> String {
    let winner = verdict.outcome().and_then(|outcome| outcome.winner(turn));
    match (winner, verdict.plies(), verdict.at_most()) {
        (None, ..) => verdict.result_name().to_owned(),
        (Some(side), Some(0), _) => format!("{side} has won"),
        (Some(side), Some(distance), _) => format!("{side} wins in {}", plies(distance)),
        (Some(side), None, Some(bound)) => format!("{side} wins within {}", plies(bound)),
        (Some(side), None, None) => format!("{side} wins"),
    }
}

/// `X2 O1 X5`, where `first` plays the first of the cells.
pub(crate) fn moves(cells: &[Cell], first: Side, names: CellNames) -> String {
    let label = |(ply, &cell)| format!("{}{}", first.after(ply), names.name(cell));
    cells.iter().enumerate().map(label).collect::<Vec<_>>().join(" ")
}

/// `1, 2 or 3`.
pub fn list(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, earlier)) => format!("{} {conjunction} {last}", earlier.join(", ")),
        None => String::new(),
    }
}

/// The rows of the board, with a name on each empty cell. Where ages matter, the marks follow.
pub(crate) fn text_board(rules: &Rules, position: &Position, names: CellNames) -> String {
    let label = |cell| match cell {
        _ if position.mover.contains(cell) => format!("{:>3}", position.turn()),
        _ if position.waiter.contains(cell) => format!("{:>3}", position.turn().other()),
        _ => format!("{:>3}", names.name(cell)),
    };
    let labels: Vec<String> = rules.board.all.iter().map(label).collect();
    let mut lines: Vec<String> = labels.chunks(rules.width()).map(<[String]>::concat).collect();
    for side in [Side::X, Side::O] {
        let queue = position.queue(side);
        if rules.marks_have_ages() && !queue.is_empty() {
            lines.push(format!("{side}, oldest first: {}", names.join(&queue, " ")));
        }
    }
    lines.join("\n")
}
