//! The facts about a game that a page draws, so that the page need not know the rules.

use arrange_line::{Cell, Ending, Game, Numbering, Side};
use serde_json::{Value as Json, json};

use crate::json;

pub fn describe(game: &Game, numbering: Numbering) -> Json {
    let (rules, position, limits) = (game.rules(), game.position(), game.limits());
    let cells = |cells: &[Cell]| json::cells(cells, numbering);
    let vanishing = |side| {
        let cell = position.vanishing(rules, side).filter(|_| game.ending().is_none());
        cell.map(|cell| numbering.number(cell))
    };
    let row = |row: usize| {
        let indices = row * rules.width()..(row + 1) * rules.width();
        cells(&indices.filter_map(Cell::from_index).collect::<Vec<_>>())
    };
    json!({
        "start": json::position(game.start(), numbering),
        "played": cells(game.moves()),
        "x": cells(&game.queue(Side::X)),
        "o": cells(&game.queue(Side::O)),
        "turn": position.turn().name(),
        "ended_by": game.ending().map(Ending::name),
        "legal": cells(&game.legal_moves()),
        "repeating": cells(&repeating_moves(game)),
        "vanishing": {"x": vanishing(Side::X), "o": vanishing(Side::O)},
        "winning_line": cells(&winning_line(game)),
        "rows": (0..rules.height()).map(row).collect::<Json>(),
        "repetition": json::repetition(limits),
        "max_plies": limits.max_plies,
        "rules": json::rules(rules),
    })
}

/// The moves that end the game by repetition.
fn repeating_moves(game: &Game) -> Vec<Cell> {
    let (mut moves, mut trial) = (game.legal_moves(), game.clone());
    moves.retain(|&cell| {
        let repeats = trial.play(cell).is_ok() && trial.ending() == Some(Ending::Repetition);
        trial.undo();
        repeats
    });
    moves
}

/// The winner's marks that stand in a line, ascending.
fn winning_line(game: &Game) -> Vec<Cell> {
    let (rules, position) = (game.rules(), game.position());
    let marks = position.queue(position.turn().other());
    let place = |cell: Cell| {
        ((cell.index() % rules.width()) as isize, (cell.index() / rules.width()) as isize)
    };
    let line_from = |start: Cell, (right, down): (isize, isize)| {
        let (column, row) = place(start);
        let mark = |step| {
            let wanted = (column + step * right, row + step * down);
            marks.iter().copied().find(|&cell| place(cell) == wanted)
        };
        (0..rules.line() as isize).map(mark).collect::<Option<Vec<Cell>>>()
    };
    let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let lines = marks.iter().flat_map(|&start| directions.map(|step| line_from(start, step)));
    let mut cells: Vec<Cell> = lines.flatten().flatten().collect();
    cells.sort();
    cells.dedup();
    cells
}
