//! Positions that only one move wins.

mod pages;

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::fields::{numbers, object, position_fields, rules_fields};
use super::session::Session;
use crate::control::Control;
use crate::game::Rules;
use crate::notation::Numbering;
use crate::platform::atomic_file::AtomicFile;
use crate::problem::{Cause, Result};
use crate::teaching::puzzles::{self, Puzzle, Wanted};

/// The form of a set of puzzles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum PuzzleFormat {
    /// Boards in plain text, with the answers at the end.
    #[default]
    Text,
    /// A header, then the columns `x,o,turn,plies,best,line,moves`.
    Csv,
    /// One JSON object a line, with the same fields.
    JsonLines,
    /// A sheet to print, with the answers on a page of their own.
    Html,
}

/// Asks for positions that play can reach and that only one move wins.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzlesRequest {
    /// The exact length of the win, which is odd.
    pub plies: u32,
    /// How many puzzles are wanted.
    pub count: usize,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// How cells are numbered.
    pub numbering: Numbering,
    /// The file to write, if any. It appears whole or not at all.
    pub out: Option<PathBuf>,
    /// The form of that file.
    pub format: PuzzleFormat,
}

impl PuzzlesRequest {
    /// A request for 12 puzzles with the seed 0, and no file.
    pub fn new(plies: u32) -> Self {
        let numbering = Numbering::default();
        Self { plies, count: 12, seed: 0, numbering, out: None, format: PuzzleFormat::Text }
    }
}

/// The puzzles. They are fewer than were asked for only if the game has no more.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PuzzlesResponse {
    /// No two are alike under a reflection, a rotation or a swap of colours.
    pub puzzles: Vec<Puzzle>,
    plies: u32,
    rules: Rules,
    numbering: Numbering,
}

impl Session {
    /// Finds puzzles in the table, and writes them to the request's file if it names one.
    pub fn puzzles(
        &self,
        request: &PuzzlesRequest,
        control: &dyn Control,
    ) -> Result<PuzzlesResponse> {
        let PuzzlesRequest { plies, count, seed, numbering, .. } = *request;
        if plies.is_multiple_of(2) {
            return Err(Cause::WinInEvenPlies { plies }.into());
        }
        let file = request.out.as_deref().map(AtomicFile::create).transpose()?;
        let wanted = Wanted { plies, count, seed, memory_limit: self.options().memory };
        let puzzles = puzzles::find(self.table(control)?, wanted, control)?;
        let response = PuzzlesResponse { puzzles, plies, rules: self.rules().clone(), numbering };
        if let Some(file) = file {
            file.commit_with(response.render(request.format))?;
        }
        Ok(response)
    }
}

impl Serialize for PuzzlesResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields =
            object! { puzzles: Vec::from_iter(self.rows()), rules: rules_fields(&self.rules) };
        fields.serialize(serializer)
    }
}

impl PuzzlesResponse {
    /// The puzzles as one document.
    pub fn render(&self, format: PuzzleFormat) -> String {
        let json_line = |row| serde_json::to_string(&row).expect("it is plain data") + "\n";
        match format {
            PuzzleFormat::Text => self.text(),
            PuzzleFormat::Csv => self.csv(),
            PuzzleFormat::JsonLines => self.rows().map(json_line).collect(),
            PuzzleFormat::Html => self.sheet(),
        }
    }

    fn rows(&self) -> impl Iterator<Item = impl Serialize> {
        self.puzzles.iter().map(|puzzle| {
            object! {
                #[serde(flatten)]
                position: position_fields(puzzle.position, self.numbering),
                plies: self.plies,
                best: numbers(&puzzle.line[..1], self.numbering),
                line: numbers(&puzzle.line, self.numbering),
                moves: numbers(&puzzle.moves, self.numbering),
            }
        })
    }
}
