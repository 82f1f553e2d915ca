//! Decides what a text of unknown form is: moves, a grid, or the flags of a position.

use super::note::Note;
use super::scanner::List;
use super::setup::Setup;
use super::text::{check_length, excerpt, narrowed};
use super::{grid, labels, squares, tokens};
use crate::game::Rules;
use crate::problem::{Cause, Result};

const QUOTES: [char; 2] = ['"', '\''];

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
            let is_numbered = plain.trim_start().starts_with("1.");
            moves.is_empty() || has_rows && !is_numbered && (1..moves.len()).contains(&labelled)
        }
        (Err(_), Err(_)) => {
            let is_of_grid = |c: char| c.is_whitespace() || "xo×○◯〇._-・|/+=,[]'\"".contains(c);
            let has_only_squares = plain.chars().all(|c| is_of_grid(c) || c.is_ascii_digit());
            let is_array = plain.trim_start().starts_with("[[");
            has_only_squares && (has_rows || is_array || plain.chars().all(is_of_grid))
                || has_rows && labels::without_labels(rules, &plain).is_some()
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

/// Reads `--x 2,4 --o "1 8" --turn x X5 O6`. The words that belong to no flag are moves.
fn with_flags(mut setup: Setup, text: &str) -> Result<Setup> {
    let mut given = Vec::new();
    let mut move_after_flag = None;
    let mut rest = text;
    while let Some(word) = take_word(&mut rest) {
        let Some(name) = flag_name(word) else {
            move_after_flag = move_after_flag.or(given.first().map(|_| word));
            setup.moves.extend([word, " "]);
            continue;
        };
        let misplaced = |word| Cause::MisplacedInFlags { text: excerpt(word) };
        let is_queue = matches!(name, "x" | "o");
        // In `--x 2 4 --o 1 8`, the 4 is more likely a mark of X than a move.
        if let Some(stray) = move_after_flag.filter(|_| is_queue) {
            return Err(misplaced(stray).into());
        }
        let value = word.split_once('=').map(|(_, value)| value).or_else(|| take_word(&mut rest));
        let value = value.filter(|_| !given.contains(&name)).ok_or_else(|| misplaced(word))?;
        let value = value.trim_matches(QUOTES);
        let side = || value.parse().map_err(|_| misplaced(value));
        match name {
            "x" => setup.x = Some(value.to_owned()),
            "o" => setup.o = Some(value.to_owned()),
            "grid" => setup.grid = Some(value.to_owned()),
            "turn" => setup.turn = Some(side()?),
            "first" => setup.first = Some(side()?),
            _ => return Err(misplaced(word).into()),
        }
        given.push(name);
    }
    if setup.grid.is_some() && !setup.moves.is_empty() {
        return Err(Cause::RivalArguments { first: "grid", second: "moves" }.into());
    }
    Ok(setup)
}

/// Takes the next word off the text. A word goes on past a space that is quoted or follows a comma.
fn take_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start();
    let (mut is_quoted, mut follows_comma) = (false, false);
    let end = text.find(|c: char| {
        is_quoted ^= QUOTES.contains(&c);
        follows_comma = c == ',' || follows_comma && c.is_whitespace();
        c.is_whitespace() && !is_quoted && !follows_comma
    });
    let word;
    (word, *rest) = text.split_at(end.unwrap_or(text.len()));
    Some(word).filter(|word| !word.is_empty())
}
