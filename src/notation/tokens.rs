//! Cuts a list of cells into its parts.

use super::numbering::Numbering;
use super::spreadsheet;
use crate::error::{Error, Result};
use crate::game::{Rules, Side};
use crate::units::Count;

const MOST_BYTES: usize = 200_000;
const MOST_MOVES: usize = 10_000;

const SEPARATORS: [char; 13] = [',', ';', '、', '-', '>', '→', '⇒', '–', '—', '|', '・', '"', '\''];

pub(super) struct Token {
    pub side: Option<Side>,
    pub place: Place,
}

/// A cell as it was written. It may be off the board.
pub(super) enum Place {
    Number(usize),
    /// As in chess: columns from 0 at the left, ranks from 1 at the bottom.
    Square {
        column: usize,
        rank: usize,
    },
}

/// Lower case, with full-width characters as their ASCII twins and no invisible ones.
pub(crate) fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => c,
    };
    let visible = text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{fe0f}'));
    visible.map(|c| narrow(c).to_ascii_lowercase()).collect()
}

pub(super) fn check_length(text: &str) -> Result<()> {
    if text.len() > MOST_BYTES {
        let most = Count(MOST_BYTES as u64);
        return Err(Error::TooLarge(format!(
            "the position's text is longer than the limit of {most} bytes"
        )));
    }
    Ok(())
}

/// An error names the ply only if `are_moves`.
pub(super) fn read(
    rules: &Rules,
    numbering: Numbering,
    text: &str,
    are_moves: bool,
) -> Result<Vec<Token>> {
    check_length(text)?;
    let text = narrowed(text);
    let text = text.trim();
    if let Some(what) = spreadsheet::turned_into(text) {
        return Err(Error::invalid(format!(
            "a spreadsheet turned the move list into {what} (`{}`); store it as text",
            excerpt(text)
        )));
    }
    let unwrap = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let text = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(unwrap).unwrap_or(text);
    let digits = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\''));
    let tokens = if numbering.last(rules) <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let token = |digit: u8| Token { side: None, place: Place::Number((digit - b'0').into()) };
        digits.bytes().map(token).collect()
    } else {
        let (width, tokens) = (rules.width(), Vec::new());
        Scanner { rest: text, width, are_moves, numbered: None, tokens }.scan()?
    };
    if tokens.len() > MOST_MOVES {
        let most = Count(MOST_MOVES as u64);
        return Err(Error::TooLarge(format!(
            "the move list is longer than the limit of {most} moves"
        )));
    }
    Ok(tokens)
}

/// The start of a text, safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    let shown = text.chars().take(24).map(|c| if c.is_control() { '?' } else { c });
    shown.chain(text.chars().nth(24).map(|_| '…')).collect()
}

struct Scanner<'a> {
    rest: &'a str,
    width: usize,
    are_moves: bool,
    /// The plies before the last move number.
    numbered: Option<usize>,
    tokens: Vec<Token>,
}

impl Scanner<'_> {
    fn scan(mut self) -> Result<Vec<Token>> {
        loop {
            let before = self.rest;
            self.rest =
                before.trim_start_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
            if self.rest.is_empty() {
                if self.numbered == Some(self.tokens.len()) {
                    return Err(self.error("a move number has no move after it"));
                }
                return Ok(self.tokens);
            }
            let gap = &before[..before.len() - self.rest.len()];
            let is_minus =
                gap.ends_with('-') && (self.tokens.is_empty() || !gap.trim_matches('-').is_empty());
            if is_minus {
                return Err(self.error(&format!("`-{}` is not a cell", word(self.rest))));
            }
            if !self.tokens.is_empty() && gap.matches([',', ';', '、']).count() > 1 {
                return Err(self.error("a cell is missing between two separators"));
            }
            if !self.skip_move_number()? {
                let start = self.rest;
                let side = self.label()?;
                let place = self
                    .place()
                    .ok_or_else(|| self.error(&format!("`{}` is not a cell", word(start))))?;
                self.tokens.push(Token { side, place });
            }
        }
    }

    /// Passes over `2.` or `3手目`. A number out of step would mean that moves are missing.
    fn skip_move_number(&mut self) -> Result<bool> {
        let start = self.rest;
        let marked = self.number().and_then(|number| {
            let rest = self.rest.strip_prefix('.').or_else(|| self.rest.strip_prefix("手目"))?;
            Some((number, rest))
        });
        let Some((number, rest)) = marked else {
            self.rest = start;
            return Ok(false);
        };
        let plies = self.tokens.len();
        // Otherwise the 3 of `2 1 3.` or of `2,1,3.4` would pass for a move number.
        if !self.are_moves || self.numbered.map_or(plies > 0, |before| before == plies) {
            return Err(self.error(&format!("`{}` is not a cell", word(start))));
        }
        if number != plies + 1 && !(plies.is_multiple_of(2) && number == plies / 2 + 1) {
            return Err(
                self.error(&format!("the move number {number} is out of step with the moves"))
            );
        }
        (self.rest, self.numbered) = (rest.trim_start_matches(':'), Some(plies));
        Ok(true)
    }

    fn label(&mut self) -> Result<Option<Side>> {
        let (letter, rest) = self.rest.split_at(self.rest.ceil_char_boundary(1));
        let Ok(side) = letter.parse::<Side>() else { return Ok(None) };
        let names_column =
            letter.is_ascii() && usize::from(letter.as_bytes()[0] - b'a') < self.width;
        if names_column && rest.starts_with(|c: char| c.is_ascii_digit()) {
            let why = format!(
                "on this board `{letter}` is both a side and a column; write {side}:N or a number"
            );
            return Err(self.error(&why));
        }
        self.rest = rest.trim_start_matches([':', '=', ' ']);
        Ok(Some(side))
    }

    fn place(&mut self) -> Option<Place> {
        let Some(letter) = self.rest.bytes().next().filter(u8::is_ascii_lowercase) else {
            return self.number().map(Place::Number);
        };
        self.rest = &self.rest[1..];
        Some(Place::Square { column: (letter - b'a').into(), rank: self.number()? })
    }

    fn number(&mut self) -> Option<usize> {
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    fn error(&self, why: &str) -> Error {
        let ply = self.tokens.len() + 1;
        Error::invalid(if self.are_moves { format!("ply {ply}, {why}") } else { why.to_owned() })
    }
}

/// The word that `text` starts with, for a message.
fn word(text: &str) -> String {
    let ends_word = |c: char| c.is_whitespace() || c == ',';
    let near = &text[..text.ceil_char_boundary(100)];
    excerpt(near.split(ends_word).next().unwrap_or(near))
}
