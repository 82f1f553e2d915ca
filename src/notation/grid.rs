//! A board as on a screenshot: marks without ages.

use super::note::Note;
use super::numbering::Numbering;
use super::setup::Setup;
use super::text::{check_length, excerpt, narrowed};
use super::{foreign, labels, planes, spreadsheet, squares};
use crate::game::{Cell, Rules, Side};
use crate::problem::{Cause, Problem, Remedy, Result};

/// What programs print for an empty cell, in a grid of marks or of numbers.
const NULLS: [&str; 4] = ["", "null", "none", "nan"];
/// What people write for an empty cell. `b` stands for blank.
const BLANKS: [&str; 5] = [".", "_", "-", "・", "b"];

/// The marks of a grid, by ascending cell.
pub(super) struct Grid {
    pub x: Vec<Cell>,
    pub o: Vec<Cell>,
    /// Who is to move, if the form of the text tells.
    pub turn: Option<Side>,
    pub notes: Vec<Note>,
}

/// Whether the text draws a board of the right size, be the position possible or not.
pub(crate) fn is_grid(rules: &Rules, numbering: Numbering, text: &str) -> bool {
    read(rules, &Setup { numbering, ..Setup::default() }, text).is_ok()
}

/// `setup` gives the numbering, and what is known of the turn.
pub(super) fn read(rules: &Rules, setup: &Setup, text: &str) -> Result<Grid> {
    check_length(text)?;
    let text = squares::plainly_drawn(&narrowed(text));
    let rows = squares::rows(rules, &text);
    let Err(misshapen) = check_shape(rules, &rows) else { return marks_in(&rows, setup.numbering) };
    if let Some(planes) = planes::read(rules, &text) {
        return from_planes(planes?, setup);
    }
    let bare = labels::without_labels(rules, &text).unwrap_or_default();
    let rows = squares::rows(rules, &bare);
    let misshapen = if rows.len() == rules.height() {
        check_shape(rules, &rows).err()
    } else {
        Some(misshapen)
    };
    if let Some(cause) = misshapen {
        return Err(foreign::explain(&text, Problem::new(cause).with_remedy(Remedy::SetBoard)));
    }
    let mut grid = marks_in(&rows, setup.numbering)?;
    grid.notes.push(Note::EdgeLabels);
    Ok(grid)
}

/// The first plane is the mover's. Unless the turn is given, the counts give the colours.
fn from_planes([mover, waiter]: [Vec<Cell>; 2], setup: &Setup) -> Result<Grid> {
    if mover.len() > waiter.len() {
        return Err(Cause::PlanesOutOfOrder.into());
    }
    let by_counts = setup.first.unwrap_or(Side::X).after(mover.len() + waiter.len());
    let turn = setup.turn.unwrap_or(by_counts);
    let (x, o) = if turn == Side::X { (mover, waiter) } else { (waiter, mover) };
    Ok(Grid { x, o, turn: Some(turn), notes: vec![Note::Planes { turn: turn.name() }] })
}

fn marks_in(rows: &[Vec<&str>], numbering: Numbering) -> Result<Grid> {
    let squares = rows.concat();
    let is_numeric = is_numeric(&squares, numbering);
    let notes = Vec::from_iter(is_numeric.then_some(Note::GridOfNumbers));
    let mut grid = Grid { x: Vec::new(), o: Vec::new(), turn: None, notes };
    for (cell, square) in (0..).map(Cell).zip(squares) {
        let number = numbering.number(cell);
        let is_empty = NULLS.contains(&square) || BLANKS.contains(&square);
        let mark = match integer(square) {
            Some(1) if is_numeric => Side::X,
            Some(-1 | 2) if is_numeric => Side::O,
            Some(written) if is_numeric || written == number as i32 => continue,
            None if is_empty => continue,
            _ => square
                .parse()
                .map_err(|_| Cause::NotAMark { cell: number, text: excerpt(square) })?,
        };
        match mark {
            Side::X => grid.x.push(cell),
            Side::O => grid.o.push(cell),
        }
    }
    Ok(grid)
}

fn check_shape(rules: &Rules, rows: &[Vec<&str>]) -> Result<(), Cause> {
    let width = rules.width();
    let height = rules.height();
    if matches!(rows, [flat] if flat.len() == rules.cells()) {
        return Ok(());
    }
    if rows.len() != height {
        return Err(Cause::GridHeight { rows: rows.len(), width, height });
    }
    match (1..).zip(rows).find(|(_, squares)| squares.len() != width) {
        Some((row, squares)) => Err(Cause::GridWidth { row, cells: squares.len(), width, height }),
        None => Ok(()),
    }
}

/// Whether the numbers in the squares stand for marks, and not for the cells that they are in.
fn is_numeric(squares: &[&str], numbering: Numbering) -> bool {
    let filled = || squares.iter().filter(|square| !NULLS.contains(square));
    // With both -1 and 2, one of them would be the empty cell, and nothing says which.
    let uses_only = |o: i32| {
        filled().all(|square| integer(square).is_some_and(|number| [0, 1, o].contains(&number)))
    };
    let mut numbered = (numbering.first() as i32..).zip(squares);
    filled().next().is_some()
        && (uses_only(-1) || uses_only(2))
        && !numbered.all(|(number, square)| integer(square) == Some(number))
}

/// Also reads `-1.0`, and NumPy's `-1.`.
pub(super) fn integer(square: &str) -> Option<i32> {
    let (sign, digits) = square.strip_prefix('-').map_or((1, square), |digits| (-1, digits));
    let whole_number = spreadsheet::whole_number(digits);
    let digits = whole_number.as_deref().or(digits.strip_suffix('.')).unwrap_or(digits);
    digits.parse::<u8>().ok().map(|number| sign * i32::from(number))
}

/// Every order of the cells, in lexical order.
pub(super) fn orders(cells: &[Cell]) -> Vec<Vec<Cell>> {
    if cells.is_empty() {
        return vec![Vec::new()];
    }
    let starting_with = |&first: &Cell| {
        let rest: Vec<Cell> = cells.iter().copied().filter(|&cell| cell != first).collect();
        orders(&rest).into_iter().map(move |order| [vec![first], order].concat())
    };
    cells.iter().flat_map(starting_with).collect()
}
