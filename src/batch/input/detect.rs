//! Tells plain text, CSV and JSON Lines apart, and finds the header.

use std::cmp::Reverse;

use super::layout::{Kind, Layout};
use super::lines::{Line, Lines};
use super::{Columns, Field, cells, is_blank, json, keyword};
use crate::error::Result;

/// The header must be among this many lines, counted from the first that says something.
const MOST_TITLE_LINES: usize = 50;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Leaves `lines` at the first row. `is_game` tells a list of moves from a title.
pub(super) fn layout(lines: &mut Lines, is_game: impl Fn(&str) -> bool) -> Result<Layout> {
    let mut start = Vec::new();
    while start.len() < MOST_TITLE_LINES
        && let Some(line) = lines.next()?
    {
        // Later on, an empty line may be part of a cell.
        if !start.is_empty() || !line.text.as_deref().is_ok_and(is_remark) {
            start.push(line);
        }
    }
    let texts: Vec<(u64, &str)> = start
        .iter()
        .filter_map(|line| Some((line.number, line.text.as_deref().ok()?)))
        .filter(|(_, text)| !is_remark(text))
        .collect();
    let refusal = |row: u64, why: &str| lines.refusal(&format!("row {row}: {why}"));
    let (first_row, first) = texts.first().copied().unwrap_or_default();

    let layout = if json::is_start(first) {
        if first.trim_start().starts_with('[') || first.trim() == "{" {
            return Err(refusal(first_row, "JSON must have one object a line, as `jq -c` writes"));
        }
        let columns = |text| Columns::new(json::names_and_cells(text).ok()?.0).ok();
        let columns = texts.iter().find_map(|&(_, text)| columns(text));
        Layout::new(Kind::JsonLines, columns.unwrap_or_else(Columns::moves_only))
    } else if let Some(Header { row, delimiter, mut names, .. }) = likeliest_header(&texts) {
        let width = names.len();
        while names.pop_if(|name| is_blank(name)).is_some() {}
        let columns =
            Columns::new(names).map_err(|why| refusal(row, &format!("in the header, {why}")))?;
        let holds_game = |text: &str| {
            let place = columns.place(Field::Moves).or(columns.place(Field::X)).unwrap_or(0);
            let cells = cells::split(text, delimiter).unwrap_or_default();
            !is_remark(text) && cells.get(place).is_some_and(|cell| is_game(cell))
        };
        start.retain_mut(|line| stays(line, row, holds_game));
        Layout { kind: Kind::Table((width > 1).then_some(delimiter)), columns, width }
    } else {
        Layout::new(Kind::Plain, Columns::moves_only())
    };
    lines.put_back(start);
    Ok(layout)
}

/// An empty line or a comment. `#,moves` is neither: its first column is called `#`.
fn is_remark(text: &str) -> bool {
    let comment = text.trim_start().strip_prefix('#');
    is_blank(text)
        || comment.is_some_and(|rest| !rest.trim_start_matches(' ').starts_with(DELIMITERS))
}

/// The header and the titles above it go. A position up there stays, as a bad row.
fn stays(line: &mut Line, header_row: u64, holds_game: impl Fn(&str) -> bool) -> bool {
    if line.number < header_row && line.text.as_deref().is_ok_and(holds_game) {
        line.text =
            Err(format!("this looks like a position, but the header is on row {header_row}"));
    }
    line.number > header_row || line.text.is_err()
}

struct Header {
    row: u64,
    delimiter: char,
    names: Vec<String>,
    /// How many fields it names, and how many more it nearly names.
    likeness: (usize, usize),
}

fn likeliest_header(texts: &[(u64, &str)]) -> Option<Header> {
    let declared = texts.first().and_then(|(_, text)| declared_delimiter(text));
    let delimiters = declared.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let headers = texts.iter().flat_map(|&(row, text)| {
        delimiters.iter().filter_map(move |&delimiter| header(row, text, delimiter))
    });
    headers.min_by_key(|header| Reverse(header.likeness))
}

fn header(row: u64, text: &str, delimiter: char) -> Option<Header> {
    let names = cells::split(text, delimiter).ok()?;
    let mut fields: Vec<Field> = names.iter().filter_map(|name| Field::named(name)).collect();
    fields.sort_unstable();
    fields.dedup();
    let unknown = names.iter().filter(|name| Field::named(name).is_none());
    let slips = unknown.filter_map(|name| Field::misspelt_as(name)).count();
    // An `x` or an `o` is as likely to be a turn, a winner or a label in a row.
    let has_no_digits = || !text.contains(|c: char| c.is_ascii_digit());
    let is_header = match fields[..] {
        [] | [Field::X | Field::O] => slips > 0,
        [Field::X, Field::O] => slips > 0 || has_no_digits(),
        _ => true,
    };
    is_header.then_some(Header { row, delimiter, likeness: (fields.len(), slips), names })
}

/// The delimiter in Excel's `sep=;` line.
fn declared_delimiter(line: &str) -> Option<char> {
    let (word, rest) = line.trim_start_matches('"').split_once('=')?;
    rest.chars().next().filter(|_| keyword(word) == "sep")
}
