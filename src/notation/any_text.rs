//! Decides what a text of unknown form is: moves, a grid, or the flags of a position.

use super::note::Note;
use super::scanner::List;
use super::setup::Setup;
use super::text::{check_length, excerpt, narrowed};
use super::{grid, squares, tokens};
use crate::game::Rules;
use crate::problem::{Cause, Result};

/// The setup that `text` stands for, and the note that says so. `given` has the other settings.
///
/// The form alone decides. A text is never read in a second way because the first is no legal game.
pub(super) fn read(rules: &Rules, given: &Setup, text: &str) -> Result<(Setup, Note)> {
    check_length(text)?;
    let Setup { turn, first, numbering, .. } = *given;
    let setup = Setup { turn, first, numbering, ..Setup::default() };
    let has_flags = text.split_whitespace().any(|word| flag_name(word).is_some());
    Ok(if has_flags && grid::read(rules, &setup, text).is_err() {
        (with_flags(setup, text)?, Note::ReadAsFlags)
    } else if is_drawing(rules, &setup, text) {
        (Setup { grid: Some(text.to_owned()), ..setup }, Note::ReadAsGrid)
    } else {
        (Setup { moves: text.to_owned(), ..setup }, Note::ReadAsMoves)
    })
}

/// Whether the text is a grid, or is meant to be one.
fn is_drawing(rules: &Rules, setup: &Setup, text: &str) -> bool {
    let plain = squares::plainly_drawn(&narrowed(text));
    let has_rows = plain.trim().contains(['\n', '\r', '/', '|']);
    let moves = tokens::read(rules, setup.numbering, text, List::Moves);
    match (grid::read(rules, setup, text), moves) {
        // `1 2 3 4 5 6 7 8 9` also numbers the cells of an empty board, which nobody would paste.
        (Ok(grid), Ok(moves)) => {
            has_rows
                || moves.is_empty()
                || !(grid.x.is_empty() && grid.o.is_empty())
                || !grid.notes.is_empty()
        }
        (Ok(_), Err(_)) => true,
        // In a grid with a mistake, a mark and the next cell's number look like a labelled move.
        (Err(_), Ok(moves)) => {
            let labelled = moves.iter().filter(|token| token.side.is_some()).count();
            moves.is_empty() || has_rows && (1..moves.len()).contains(&labelled)
        }
        (Err(_), Err(_)) => {
            let is_of_grid = |c: char| c.is_whitespace() || "xo×○◯〇._-・|/+=,[]'\"".contains(c);
            let has_only_squares = plain.chars().all(|c| is_of_grid(c) || c.is_ascii_digit());
            let is_array = plain.trim_start().starts_with("[[");
            has_only_squares && (has_rows || is_array || plain.chars().all(is_of_grid))
        }
    }
}

/// The name in `--turn` or `--turn=x`. `--x` may also be a row of a grid, such as `--x/-o-/---`.
fn flag_name(word: &str) -> Option<&str> {
    let name = word.strip_prefix("--")?.split('=').next()?;
    let is_row = name.len() > 1 && name.chars().all(|c| "xoXO-".contains(c));
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    (is_name && !is_row).then_some(name)
}

/// Reads `--x 2,4 --o 1,8 --turn x X5 O6`, in which each flag has one word and the rest are moves.
fn with_flags(mut setup: Setup, text: &str) -> Result<Setup> {
    let (mut turn, mut first) = (None, None);
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let field = match flag_name(word) {
            Some("x") => Some(&mut setup.x),
            Some("o") => Some(&mut setup.o),
            Some("grid") => Some(&mut setup.grid),
            Some("turn") => Some(&mut turn),
            Some("first") => Some(&mut first),
            Some(_) => None,
            None => {
                setup.moves.extend([word, " "]);
                continue;
            }
        };
        let field = field.filter(|field| field.is_none());
        let field = field.ok_or_else(|| Cause::UnknownFlag { text: excerpt(word) })?;
        let value = word.split_once('=').map(|(_, value)| value).or_else(|| words.next());
        *field = Some(value.unwrap_or("").trim_matches(['"', '\'']).to_owned());
    }
    for (side, text) in [(&mut setup.turn, turn), (&mut setup.first, first)] {
        *side = text.map(|text| text.parse()).transpose()?.or(*side);
    }
    if setup.grid.is_some() && !setup.moves.is_empty() {
        return Err(Cause::RivalArguments { first: "grid", second: "moves" }.into());
    }
    Ok(setup)
}
