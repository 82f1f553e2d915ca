//! Exact values of games in progress, from a table.

use std::path::Path;

use super::valuer::Valuer;
use super::{choice, main_line};
use crate::certificate::{CertificateSize, exact};
use crate::control::Control;
use crate::error::Error;
use crate::game::{Cell, Game, Value};
use crate::platform::atomic_file::AtomicFile;
use crate::problem::{Cause, Problem, Result};
use crate::table::Table;

/// A legal move and its value for the side that plays it. The plies include the move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub cell: Cell,
    /// Its exact value in this game.
    pub value: Value,
    /// Its value if there were no history and no cap.
    pub table_value: Value,
}

/// Everything that there is to say about the position of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The exact value for the side to move.
    pub value: Value,
    /// The value if there were no history and no cap.
    pub table_value: Value,
    /// The legal moves, best first and then by cell.
    pub moves: Vec<MoveValue>,
    /// The perfect player's choice, unless the game is over.
    pub recommended: Option<Cell>,
    /// Best play from here, to the game's end or, in a draw, to the first repetition.
    pub main_line: Vec<Cell>,
}

impl Analysis {
    /// Whether history or the cap changed the value of the position or of any move.
    pub fn history_changed(&self) -> bool {
        self.value != self.table_value || self.moves.iter().any(|m| m.value != m.table_value)
    }
}

/// Values games in progress, exactly under their repetition rule and cap.
#[derive(Clone, Copy)]
#[must_use]
pub struct Analyst<'a> {
    pub(crate) table: &'a Table,
    pub(super) control: &'a dyn Control,
    effort: usize,
}

impl<'a> Analyst<'a> {
    /// An analyst for games under the table's rules.
    pub fn new(table: &'a Table) -> Self {
        Self { table, control: &(), effort: 2_000_000 }
    }

    /// Stops when `control` says so.
    pub fn control(self, control: &'a dyn Control) -> Self {
        Self { control, ..self }
    }

    /// Refuses a game whose history touches more positions than this. The default is 2 million,
    /// and each takes about 200 bytes.
    pub fn effort(self, positions: usize) -> Self {
        Self { effort: positions, ..self }
    }

    /// The value of the game's position.
    pub fn value(&self, game: &Game) -> Result<Value, Error> {
        Ok(self.valuer(game)?.value_of_game(game)?)
    }

    /// The legal moves, best first and then by cell.
    pub fn moves(&self, game: &Game) -> Result<Vec<MoveValue>, Error> {
        Ok(self.valuer(game)?.moves(game)?)
    }

    /// The value, the moves, the best move and the main line.
    pub fn analyze(&self, game: &Game) -> Result<Analysis, Error> {
        Ok(self.analysis(game)?)
    }

    /// Writes a certificate: a text proof of the value of the position and of each move.
    pub fn certify(&self, game: &Game, path: impl AsRef<Path>) -> Result<CertificateSize, Error> {
        if game.ending().is_some() {
            return Err(Problem::new(Cause::GameOver).into());
        }
        Ok(self.certify_exactly(game, AtomicFile::create(path.as_ref())?)?)
    }

    pub(crate) fn certify_exactly(
        &self,
        game: &Game,
        output: AtomicFile,
    ) -> Result<CertificateSize> {
        let mut valuer = self.valuer(game)?;
        let moves: Vec<_> = valuer.moves(game)?.iter().map(|m| (m.cell, m.value)).collect();
        let value_of = &mut |position: &_, plies_left| valuer.value(position, plies_left);
        exact::build(game, &moves, value_of, self.control)?.write(output)
    }

    pub(crate) fn analysis(&self, game: &Game) -> Result<Analysis> {
        let mut valuer = self.valuer(game)?;
        let moves = valuer.moves(game)?;
        let value = game.ending().map_or_else(|| moves[0].value, |ending| ending.value());
        let recommended = choice::trickiest(&mut valuer, game, &moves)?;
        let main_line = match recommended {
            Some(first) => main_line::follow(&mut valuer, game, first, value)?,
            None => Vec::new(),
        };
        let table_value = valuer.table_value(game.position())?;
        Ok(Analysis { value, table_value, moves, recommended, main_line })
    }

    pub(super) fn valuer(&self, game: &Game) -> Result<Valuer<'a>> {
        if game.rules() != self.table.rules() {
            return Err(Cause::NotOfRules { rules: self.table.rules().to_string() }.into());
        }
        let mut valuer = Valuer::new(self.table, self.control, self.effort);
        game.barred().iter().try_for_each(|position| valuer.bar(position))?;
        Ok(valuer)
    }
}
