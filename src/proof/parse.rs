//! Reads the text of a certificate. Whether it is true is another file's job.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::certificate::{Certificate, EVER, Fact, MOST_FACTS, Promise, TITLE, VERSION};
use crate::error::{Error, FileProblem, Result};
use crate::game::{Cell, Position, Rules, Value};
use crate::units::{ByteSize, Count};

const MOST_BYTES: u64 = 64_000_000;

pub(super) fn read(path: &Path) -> Result<Certificate> {
    let file = File::open(path).map_err(Error::reading(path))?;
    let size = file.metadata().map_err(Error::reading(path))?.len();
    let mut decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    // Look at the start before taking in all of what may be some other file.
    let mut bytes = Vec::new();
    let mut read_up_to = |limit: u64, bytes: &mut Vec<u8>| {
        decoder.by_ref().take(limit).read_to_end(bytes).map_err(Error::reading(path))
    };
    read_up_to(4096, &mut bytes)?;
    version_line(&String::from_utf8_lossy(&bytes)).map_err(|problem| problem.at(path))?;
    if size <= MOST_BYTES {
        read_up_to(MOST_BYTES, &mut bytes)?;
    }
    if size.max(bytes.len() as u64) > MOST_BYTES {
        let (path, most) = (path.display(), ByteSize(MOST_BYTES));
        return Err(Error::TooLarge(format!("{path} is past a certificate's limit of {most}")));
    }
    parse(&String::from_utf8_lossy(&bytes)).map_err(|problem| problem.at(path))
}

/// The lines that say something, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    // No statement has more than six words, so a seventh is enough to refuse it.
    let words = text
        .lines()
        .map(|line| line.split('#').next().unwrap_or("").split_whitespace().take(7).collect());
    (1..).zip(words).filter(|(_, words): &(_, Vec<_>)| !words.is_empty())
}

fn version_line(text: &str) -> Result<(), FileProblem> {
    let line = statements(text).next().map(|(_, words)| words.join(" ")).unwrap_or_default();
    match line.strip_prefix(TITLE).and_then(|version| version.trim().parse().ok()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => {
            Err(FileProblem::Newer(format!("version {version}, not {VERSION}")))
        }
        _ => Err(FileProblem::Foreign("an arrange-line table or certificate".into())),
    }
}

fn parse(text: &str) -> Result<Certificate, FileProblem> {
    if statements(text).last().is_none_or(|(_, words)| words != ["end"]) {
        return Err(FileProblem::Truncated("its last line is not `end`".into()));
    }
    let mut parser = Parser { statements: statements(text).skip(1), line: 1 };
    parser.certificate().map_err(|why| FileProblem::Damaged(format!("line {}: {why}", parser.line)))
}

struct Parser<I> {
    statements: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, Vec<&'a str>)>> Parser<I> {
    fn certificate(&mut self) -> Result<Certificate> {
        let board = self.field("board")?.concat();
        let (width, height) =
            board.split_once('x').ok_or_else(|| Error::invalid("a board is WxH"))?;
        let (width, height) = (number(width)?, number(height)?);
        let line = number(&self.field("line")?.join(" "))?;
        let keep = self.field("keep")?.join(" ").parse()?;
        let rules =
            Rules::new(width, height, line, keep, self.field("vanish")?.join(" ").parse()?)?;
        let cap = plies_or("none", &self.field("cap")?.join(" "))?;
        let root = position(&rules, &self.field("position")?)?;
        let claimed = value(&self.field("value")?)?;
        let (mut moves, mut barred, mut facts) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            match self.next()?.as_slice() {
                ["move", played, claim @ ..] => moves.push((cell(&rules, played)?, value(claim)?)),
                ["barred", words @ ..] => barred.push(position(&rules, words)?),
                [word @ ("win" | "hold"), words @ .., plies, played] => facts.push(Fact {
                    promise: if *word == "win" { Promise::Win } else { Promise::Hold },
                    position: position(&rules, words)?,
                    plies: if *word == "win" { finite(plies)? } else { plies_or("ever", plies)? },
                    cell: cell(&rules, played)?,
                }),
                ["end"] if self.statements.next().is_none() => break,
                _ => {
                    return Err(Error::invalid(
                        "expected `move`, `barred`, `win`, `hold` or a last `end`",
                    ));
                }
            }
            if facts.len().max(barred.len()).max(moves.len()) > MOST_FACTS {
                return Err(Error::invalid(format!(
                    "past the limit of {} lines of one kind",
                    Count(MOST_FACTS as u64)
                )));
            }
        }
        Ok(Certificate { rules, cap, barred, position: root, value: claimed, moves, facts })
    }

    fn next(&mut self) -> Result<Vec<&'a str>> {
        let (line, words) =
            self.statements.next().ok_or_else(|| Error::invalid("it ends too soon"))?;
        self.line = line;
        Ok(words)
    }

    fn field(&mut self, name: &str) -> Result<Vec<&'a str>> {
        match self.next()?.as_slice() {
            [first, rest @ ..] if *first == name && rest.iter().all(|word| word.len() < 200) => {
                Ok(rest.to_vec())
            }
            _ => Err(Error::invalid(format!("expected `{name}` and its value"))),
        }
    }
}

fn number<T: FromStr>(word: &str) -> Result<T> {
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|_| is_digits).ok_or_else(|| Error::invalid("expected a number"))
}

fn finite(word: &str) -> Result<u32> {
    number(word).and_then(|plies| {
        if plies == EVER { Err(Error::invalid("too many plies")) } else { Ok(plies) }
    })
}

fn plies_or(unlimited: &str, word: &str) -> Result<u32> {
    if word == unlimited { Ok(EVER) } else { finite(word) }
}

fn cell(rules: &Rules, word: &str) -> Result<Cell> {
    let cell = Cell::from_number(number(word)?).filter(|cell| cell.index() < rules.cells());
    cell.ok_or_else(|| Error::invalid("a cell is off the board"))
}

fn position(rules: &Rules, words: &[&str]) -> Result<Position> {
    let [x, o, turn @ ("x" | "o")] = words else {
        return Err(Error::invalid("a position is two queues and `x` or `o`"));
    };
    let queue = |text: &str| -> Result<Vec<Cell>> {
        text.split(',').filter(|_| text != "-").take(65).map(|word| cell(rules, word)).collect()
    };
    Position::from_queues(rules, &queue(x)?, &queue(o)?, turn.parse()?)
}

fn value(words: &[&str]) -> Result<Value> {
    match words {
        ["draw"] => Ok(Value::Draw),
        ["win", plies] => finite(plies).map(Value::Win),
        ["loss", plies] => finite(plies).map(Value::Loss),
        _ => Err(Error::invalid("a value is `win N`, `loss N` or `draw`")),
    }
}
