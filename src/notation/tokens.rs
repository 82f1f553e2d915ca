//! Cuts a list of cells into its parts.

use super::note::Note;
use super::numbering::{Numbering, WrittenCell};
use super::scanner::{self, BRACKETS, List, Token};
use super::text::{check_length, narrowed};
use super::{foreign, spreadsheet};
use crate::game::Rules;
use crate::problem::{Cause, Result};

const MOST_MOVES: usize = 10_000;

pub(super) fn read(
    rules: &Rules,
    numbering: Numbering,
    text: &str,
    list: List,
) -> Result<Vec<Token>> {
    check_length(text)?;
    let text = narrowed(text);
    let whole_text = text.trim();
    let text = whole_text;
    // Where there is a cell 0, `1.0` may as well be move 1 on that cell.
    let is_in_doubt = list == List::Moves && numbering == Numbering::FromZero && text == "1.0";
    let whole_number = spreadsheet::whole_number(text).filter(|_| !is_in_doubt);
    let text = whole_number.as_deref().unwrap_or(text);
    spreadsheet::check_intact(text)?;

    let is_one_cell = list == List::OneMove && is_lone_pair(text);
    let text = if is_one_cell { text } else { without_brackets(text) };
    let digits = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\''));
    let may_run_together = list != List::OneMove && numbering.last(rules) <= 9;
    let tokens = if may_run_together && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let cell = |digit: u8| WrittenCell::Number((digit - b'0').into());
        digits.bytes().map(|digit| Token { side: None, cell: cell(digit) }).collect()
    } else {
        let scanned = scanner::scan(text, rules.width(), numbering, list);
        scanned.map_err(|problem| foreign::explain(whole_text, problem))?
    };
    if tokens.len() > MOST_MOVES {
        return Err(Cause::TooManyMoves { most: MOST_MOVES }.into());
    }
    Ok(tokens)
}

/// How [`read`] takes this text, where that is not obvious.
pub(super) fn notes(rules: &Rules, numbering: Numbering, text: &str, list: List) -> Vec<Note> {
    if has_bare_pairs(text) {
        return vec![Note::BarePairs];
    }
    // Most lists are bare numbers, and need not be read a second time.
    if text.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b' ' | b',')) {
        return Vec::new();
    }
    if list != List::OneMove && is_lone_pair(narrowed(text).trim()) {
        return vec![Note::LonePair];
    }
    let note = |token: &Token| match token.cell {
        WrittenCell::Number(_) => None,
        WrittenCell::Lettered { .. } => Some(Note::Letters),
        WrittenCell::Pair { .. } => Some(Note::Pairs { first: numbering.first() }),
    };
    let tokens = read(rules, numbering, text, list).unwrap_or_default();
    // A list with pairs has no other kind of cell, so it has one note at most.
    Vec::from_iter(tokens.iter().find_map(note))
}

/// Whether the numbers stand in twos with a comma inside each, as in `2,3 1,1` or `2, 3; 1, 1`.
fn has_bare_pairs(text: &str) -> bool {
    let is_comma = |c: char| matches!(c, ',' | '，' | '、');
    let is_plain = |c: char| !c.is_alphabetic() && !"([{（.".contains(c);
    let gaps = text.trim_matches(|c: char| !c.is_numeric()).split(char::is_numeric);
    let gaps = gaps.filter(|gap| !gap.is_empty());
    gaps.clone().enumerate().all(|(nth, gap)| gap.contains(is_comma) == (nth % 2 == 0))
        && matches!(gaps.count(), count @ 3.. if count % 2 == 1)
        && without_brackets(text.trim()).chars().all(is_plain)
}

fn is_lone_pair(text: &str) -> bool {
    scanner::pair(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// Takes off brackets that enclose the whole text. Those of `(0,0) (1,1)` do not.
fn without_brackets(text: &str) -> &str {
    for (open, close) in BRACKETS {
        if let Some(inside) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            let closes_early = inside.chars().find(|&c| c == open || c == close) == Some(close);
            return if closes_early { text } else { inside };
        }
    }
    text
}
