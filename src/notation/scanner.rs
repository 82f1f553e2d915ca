//! Reads a list from left to right: separators, move numbers, labels and cells.

use super::numbering::{Numbering, WrittenCell};
use super::text::excerpt;
use crate::game::Side;
use crate::problem::{Cause, Problem, Result};

pub(super) const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];
const SEPARATORS: &str = ",;、->→⇒–—|・\"'";

/// A cell, with the label of a side if it had one.
pub(super) struct Token {
    pub side: Option<Side>,
    pub cell: WrittenCell,
}

/// What a text is expected to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum List {
    /// A game's moves. They may have move numbers, and a problem names its ply.
    Moves,
    /// Cells such as those of a queue.
    Cells,
    /// A single move, so neither `12` nor `(1,2)` is the cells 1 and 2.
    OneMove,
}

/// The text must be narrowed. `width` is the board's.
pub(super) fn scan(
    text: &str,
    width: usize,
    numbering: Numbering,
    list: List,
) -> Result<Vec<Token>> {
    let mut scanner =
        Scanner { rest: text, width, numbering, list, numbered: None, tokens: Vec::new() };
    while scanner.skip_separators()? {
        if !scanner.skip_move_number()? {
            scanner.read_token()?;
        }
    }
    if scanner.numbered == Some(scanner.tokens.len()) {
        return Err(scanner.problem(Cause::MoveNumberWithoutMove));
    }
    Ok(scanner.tokens)
}

/// The two numbers in brackets that `text` starts with, and what follows them.
pub(super) fn pair(text: &str) -> Option<(WrittenCell, &str)> {
    let (open, close) = BRACKETS.into_iter().find(|&(open, _)| text.starts_with(open))?;
    let (row, rest) = number(text.strip_prefix(open)?.trim_start())?;
    let rest = rest.trim_start();
    let (column, rest) = number(rest.strip_prefix([',', ';', '、']).unwrap_or(rest).trim_start())?;
    Some((WrittenCell::Pair { row, column }, rest.trim_start().strip_prefix(close)?))
}

struct Scanner<'a> {
    rest: &'a str,
    width: usize,
    numbering: Numbering,
    list: List,
    /// The plies before the last move number.
    numbered: Option<usize>,
    tokens: Vec<Token>,
}

impl Scanner<'_> {
    /// Returns whether any text follows them.
    fn skip_separators(&mut self) -> Result<bool> {
        // An underscore is an empty cell in a grid, so it separates only where it joins two moves.
        let joined = self.rest.strip_prefix('_').filter(|_| !self.tokens.is_empty());
        let before =
            joined.filter(|next| next.starts_with(char::is_alphanumeric)).unwrap_or(self.rest);
        self.rest =
            before.trim_start_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
        if self.rest.is_empty() {
            return Ok(false);
        }
        let gap = &before[..before.len() - self.rest.len()];
        let is_first = self.tokens.is_empty();
        let is_minus = gap.ends_with('-') && (is_first || !gap.trim_matches('-').is_empty());
        if is_minus {
            return Err(self.problem(Cause::NotACell { text: format!("-{}", word(self.rest)) }));
        }
        if !is_first && gap.matches([',', ';', '、']).count() > 1 {
            return Err(self.problem(Cause::MissingCell));
        }
        Ok(true)
    }

    /// Passes over `2.` or `3手目`. A number out of step would mean that moves are missing.
    fn skip_move_number(&mut self) -> Result<bool> {
        let Some((number, rest)) = number(self.rest) else { return Ok(false) };
        if self.after_zero_fraction(rest).is_some() {
            return Ok(false);
        }
        let Some(rest) = rest.strip_prefix('.').or_else(|| rest.strip_prefix("手目")) else {
            return Ok(false);
        };
        let plies = self.tokens.len();
        // Otherwise the 3 of `2 1 3.` or of `2,1,3.4` would pass for a move number.
        let is_misplaced = self.numbered.map_or(plies > 0, |before| before == plies);
        if self.list != List::Moves || is_misplaced {
            return Err(self.not_a_cell(self.rest));
        }
        let counts_plies = number == plies + 1;
        let counts_rounds = plies.is_multiple_of(2) && number == plies / 2 + 1;
        if !counts_plies && !counts_rounds {
            return Err(self.problem(Cause::MoveNumberOutOfStep { number }));
        }
        self.rest = rest.trim_start_matches(':');
        self.numbered = Some(plies);
        Ok(true)
    }

    /// What follows the `.0` of a number such as `4.0`, unless it could be move 4 on cell 0.
    fn after_zero_fraction<'t>(&self, text: &'t str) -> Option<&'t str> {
        let may_be_cell_zero = self.list == List::Moves && self.numbering == Numbering::FromZero;
        let rest = text.strip_prefix(".0")?.trim_start_matches('0');
        let goes_on = rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.');
        (!may_be_cell_zero && !goes_on).then_some(rest)
    }

    fn read_token(&mut self) -> Result<()> {
        let start = self.rest;
        let side = self.label()?;
        let cell = self.cell().ok_or_else(|| self.not_a_cell(start))?;
        // In `(2,1) 4`, the pair is as likely to be two moves as one.
        if self.tokens.last().is_some_and(|last| last.cell.is_pair() != cell.is_pair()) {
            return Err(self.problem(Cause::PairsAmongCells));
        }
        self.tokens.push(Token { side, cell });
        Ok(())
    }

    fn label(&mut self) -> Result<Option<Side>> {
        let (letter, rest) = self.rest.split_at(self.rest.ceil_char_boundary(1));
        if letter.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        let Ok(side) = letter.parse::<Side>() else { return Ok(None) };
        let names_column =
            letter.is_ascii() && usize::from(letter.as_bytes()[0] - b'a') < self.width;
        if names_column && rest.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(self.problem(Cause::SideOrColumn { side: side.name() }));
        }
        self.rest = rest.trim_start_matches([':', '=', ' ']);
        Ok(Some(side))
    }

    fn cell(&mut self) -> Option<WrittenCell> {
        let (cell, rest) = match *self.rest.as_bytes().first()? {
            b'0'..=b'9' => {
                let (number, rest) = number(self.rest)?;
                (WrittenCell::Number(number), self.after_zero_fraction(rest).unwrap_or(rest))
            }
            letter @ b'a'..=b'z' => {
                let (rank, rest) = number(&self.rest[1..])?;
                (WrittenCell::Lettered { column: (letter - b'a').into(), rank }, rest)
            }
            _ => pair(self.rest)?,
        };
        self.rest = rest;
        Some(cell)
    }

    fn not_a_cell(&self, text: &str) -> Problem {
        self.problem(Cause::NotACell { text: word(text) })
    }

    fn problem(&self, cause: Cause) -> Problem {
        match self.list {
            List::Moves => Problem::new(cause).at_ply(self.tokens.len() + 1),
            List::Cells | List::OneMove => Problem::new(cause),
        }
    }
}

/// The number that `text` starts with, and what follows it. A huge one is simply off the board.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

/// The word that `text` starts with, for a message.
fn word(text: &str) -> String {
    let ends_word = |c: char| c.is_whitespace() || c == ',';
    let near = &text[..text.ceil_char_boundary(100)];
    excerpt(near.split(ends_word).next().unwrap_or(near))
}
