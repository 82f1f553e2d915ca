//! A board as on a screenshot: marks without ages.

use super::numbering::Numbering;
use super::tokens::{check_length, excerpt, narrowed};
use crate::error::{Error, Result};
use crate::game::{Cell, Rules, Side};

/// X's cells and O's, ascending.
pub(super) fn read(
    rules: &Rules,
    numbering: Numbering,
    text: &str,
) -> Result<(Vec<Cell>, Vec<Cell>)> {
    check_length(text)?;
    let text = narrowed(text).replace("\\n", "\n");
    let (width, height) = (rules.width(), rules.height());
    let is_drawn_rule = |line: &str| {
        line.chars().all(|c| matches!(c, '-' | '+' | '='))
            && (line.contains(['+', '=']) || ![width, rules.cells()].contains(&line.len()))
    };
    let lines = text.split(['/', '\n', '\r']).map(str::trim);
    let rows: Vec<_> =
        lines.filter(|line| !is_drawn_rule(line)).map(|line| squares(line, width)).collect();
    let is_one_run = rows.len() == 1 && rows[0].len() == rules.cells();
    let wrong_shape = |what: String| {
        Error::invalid(format!("{what}, but the board is {width}x{height}; --board sets its size"))
    };
    if !is_one_run {
        if rows.len() != height {
            return Err(wrong_shape(format!("the grid has {} rows", rows.len())));
        }
        if let Some((nth, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
            return Err(wrong_shape(format!("row {nth} of the grid has {} cells", row.len())));
        }
    }
    let (mut x, mut o) = (Vec::new(), Vec::new());
    for (cell, square) in (0..).map(Cell).zip(rows.concat()) {
        let number = numbering.number(cell);
        match square.parse() {
            Ok(Side::X) => x.push(cell),
            Ok(Side::O) => o.push(cell),
            Err(_)
                if matches!(square, "" | "." | "_" | "-" | "・")
                    || square.parse() == Ok(number) => {}
            Err(_) => {
                return Err(Error::invalid(format!(
                    "cell {number} of the grid holds `{}`; write X, O, or for an empty cell \
                     `.`, `_`, `-` or its own number",
                    excerpt(square)
                )));
            }
        }
    }
    Ok((x, o))
}

fn squares(row: &str, width: usize) -> Vec<&str> {
    if row.contains('|') {
        let mut squares: Vec<_> = row.split('|').map(str::trim).collect();
        // With no outer bars, a blank at either end is an empty cell and not a border.
        let is_framed = row.starts_with('|') && row.ends_with('|') && squares.len() != width;
        if is_framed {
            squares.pop();
            squares.remove(0);
        }
        return squares;
    }
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let words: Vec<_> = row.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.len() == width && (width > 1 || words[0].parse::<u8>().is_ok()) {
        return words;
    }
    row.char_indices()
        .filter(|&(_, c)| !is_gap(c))
        .map(|(at, c)| &row[at..at + c.len_utf8()])
        .collect()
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
