//! Cuts a file into lines of bounded length, which end at LF, CRLF or CR.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Reading, encoding};
use crate::error::{Error, Result};
use crate::units::Count;

pub(super) const MOST_ROW_BYTES: usize = 250_000;
/// Past this, the end of a line is no longer awaited.
const MOST_SKIPPED_BYTES: usize = 100 * MOST_ROW_BYTES;
/// Old DOS tools end a file with this.
const END_OF_FILE: char = '\x1a';

pub(super) struct Line {
    pub number: u64,
    pub text: Reading<String>,
}

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    name: PathBuf,
    count: u64,
    follows_cr: bool,
    returned: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    pub fn new(input: Box<dyn Read + 'a>, name: &Path) -> Self {
        let (input, name) = (BufReader::with_capacity(1 << 16, input), name.to_owned());
        Self { input, name, count: 0, follows_cr: false, returned: VecDeque::new() }
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.returned.pop_front() {
            return Ok(Some(line));
        }
        let Some((bytes, len)) = self.read()? else { return Ok(None) };
        self.count += 1;
        let text = if len > MOST_ROW_BYTES {
            Err(too_long())
        } else {
            // Files that were joined have a byte order mark on later lines too.
            let text = encoding::decode_line(bytes);
            Ok(text.trim_start_matches('\u{feff}').trim_end_matches(END_OF_FILE).to_owned())
        };
        Ok(Some(Line { number: self.count, text }))
    }

    /// Makes these lines the next ones.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.returned.push_front(line));
    }

    /// An error about the whole file.
    pub fn refusal(&self, why: &str) -> Error {
        Error::invalid(format!("{}: {why}", self.name.display()))
    }

    /// A line's bytes, which are incomplete if it is too long, and its length.
    fn read(&mut self) -> Result<Option<(Vec<u8>, usize)>> {
        let (mut bytes, mut len) = (Vec::new(), 0);
        while len <= MOST_SKIPPED_BYTES {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok((len > 0).then_some((bytes, len))),
                Ok(buffer) => buffer,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) => return Err(Error::reading(&self.name)(cause)),
            };
            if std::mem::take(&mut self.follows_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            len += part.len();
            if len <= MOST_ROW_BYTES {
                bytes.extend_from_slice(part);
            }
            self.follows_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() {
                return Ok(Some((bytes, len)));
            }
        }
        let (name, line) = (self.name.display(), self.count + 1);
        Err(Error::TooLarge(format!("{name}: line {line}: {}", too_long())))
    }
}

fn too_long() -> String {
    format!("the row is longer than the limit of {} bytes", Count(MOST_ROW_BYTES as u64))
}
