//! A certificate and its text. `docs/certificate-format.md` is the specification.

use std::fmt;

use crate::game::{Cell, Key, Position, Rules, Side, Value};
use crate::notation::Numbering;

pub(super) const TITLE: &str = "arrange-line certificate";
pub(super) const VERSION: u32 = 1;
pub(super) const MOST_FACTS: usize = 500_000;
/// Stands for "no limit" wherever plies are counted.
pub(super) const EVER: u32 = u32::MAX;

pub(super) struct Certificate {
    pub rules: Rules,
    /// The plies left before the game is drawn.
    pub cap: u32,
    pub barred: Vec<Position>,
    pub position: Position,
    pub value: Value,
    pub moves: Vec<(Cell, Value)>,
    pub facts: Vec<Fact>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Promise {
    /// The side to move makes a line within so many plies.
    Win,
    /// The opponent makes no line within so many plies.
    Hold,
}

/// By playing `cell`, the side to move keeps the promise.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub promise: Promise,
    pub position: Position,
    pub plies: u32,
    pub cell: Cell,
}

/// The positions that one fact is about. Without ages, a key alone does not tell the colours apart.
pub(super) type FactKey = (Key, Option<Side>);

/// The plies that remain after `played` more.
pub(super) fn less(plies: u32, played: u32) -> u32 {
    if plies == EVER { EVER } else { plies.saturating_sub(played) }
}

impl Certificate {
    /// Without history, one fact serves all mirror images and colour swaps of its position.
    pub fn is_folded(&self) -> bool {
        self.barred.is_empty() && self.cap == EVER
    }

    pub fn key(&self, position: &Position) -> FactKey {
        match self.is_folded() {
            true => (position.folded_key(&self.rules), None),
            false => (position.key(), Some(position.turn())),
        }
    }
}

fn written(position: &Position) -> String {
    let queue = |side| match position.queue(side).as_slice() {
        [] => "-".to_owned(),
        cells => Numbering::FromOne.join(cells, ","),
    };
    format!("{} {} {}", queue(Side::X), queue(Side::O), position.turn().name())
}

fn plies_or(word: &str, plies: u32) -> String {
    if plies == EVER { word.to_owned() } else { plies.to_string() }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = &self.rules;
        writeln!(f, "{TITLE} {VERSION}")?;
        writeln!(f, "board {}x{}", rules.width(), rules.height())?;
        writeln!(f, "line {}\nkeep {}\nvanish {}", rules.line(), rules.keep(), rules.vanish())?;
        writeln!(f, "cap {}", plies_or("none", self.cap))?;
        writeln!(f, "\n# A position is X's marks, O's marks (oldest first) and the side to move.")?;
        writeln!(f, "position {}\nvalue {}", written(&self.position), self.value)?;
        for (cell, value) in &self.moves {
            writeln!(f, "move {} {value}", cell.number())?;
        }
        for position in &self.barred {
            writeln!(f, "barred {}", written(position))?;
        }
        writeln!(
            f,
            "\n# win POSITION PLIES CELL: playing CELL, the side to move wins within PLIES."
        )?;
        writeln!(f, "# hold POSITION PLIES CELL: playing CELL, it does not lose within PLIES.")?;
        if self.is_folded() {
            writeln!(
                f,
                "# Each fact stands for its mirror images, rotations and colour swaps too."
            )?;
        }
        for Fact { promise, position, plies, cell } in &self.facts {
            let word = if *promise == Promise::Win { "win" } else { "hold" };
            writeln!(
                f,
                "{word} {} {} {}",
                written(position),
                plies_or("ever", *plies),
                cell.number()
            )?;
        }
        writeln!(f, "end")
    }
}
