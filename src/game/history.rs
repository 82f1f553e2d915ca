//! A game in progress: a position and how it came about.

use hashbrown::HashMap;

use super::cell::{Cell, Side};
use super::limits::Limits;
use super::position::Position;
use super::rules::Rules;
use super::value::Value;
use crate::error::Error;
use crate::short_list::sort_short;

/// Why a game is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The side that moved last has a line.
    Line,
    /// A position occurred too often.
    Repetition,
    /// The cap on plies was reached.
    MaxPlies,
    /// No cell is empty.
    FullBoard,
}

impl Ending {
    /// `line`, `repetition`, `max-plies` or `full-board`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The value for the side that would have moved next.
    pub(crate) fn value(self) -> Value {
        if self == Self::Line { Value::Loss(0) } else { Value::Draw }
    }
}

/// Why a move cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such cell.
    #[error("the cell is off the board")]
    OffBoard,
    /// The cell holds a mark.
    #[error("the cell is taken")]
    Taken,
    /// No move can follow.
    #[error("the game is over")]
    GameOver(Ending),
}

/// A sequence of legal moves under some rules and limits.
#[derive(Debug, Clone)]
pub struct Game {
    rules: Rules,
    limits: Limits,
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Cell>,
    /// How often each position has been moved into.
    occurrences: HashMap<Position, u32>,
}

impl Game {
    /// A game on the empty board.
    pub fn new(rules: &Rules, limits: Limits, first: Side) -> Self {
        Self::starting_at(rules, limits, Position::empty(rules, first))
    }

    /// A game with no history: it is at ply 0, and repetitions count from its first move on.
    ///
    /// Fails if the position is of other rules.
    pub fn from_position(rules: &Rules, limits: Limits, start: Position) -> Result<Self, Error> {
        start.check_fits(rules)?;
        Ok(Self::starting_at(rules, limits, start))
    }

    /// The position must be of these rules.
    pub(crate) fn starting_at(rules: &Rules, limits: Limits, start: Position) -> Self {
        Self {
            rules: rules.clone(),
            limits,
            positions: vec![start],
            moves: Vec::new(),
            occurrences: HashMap::new(),
        }
    }

    /// Whether the cap or a barred position could make a value differ from the table's.
    pub(crate) fn history_may_matter(&self) -> bool {
        self.limits.max_plies.is_some() || self.occurrences.keys().any(|seen| self.is_barred(seen))
    }

    /// The position alone, with no history and no limits.
    pub(crate) fn without_history(&self) -> Self {
        Self::starting_at(&self.rules, Limits::NONE, *self.position())
    }

    /// This game before its first move.
    pub(crate) fn rewound(&self) -> Self {
        Self::starting_at(&self.rules, self.limits, *self.start())
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The repetition rule and the cap on plies.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The marks of `side`, oldest first. Unlike a position, a game knows this under any keep.
    pub fn queue(&self, side: Side) -> Vec<Cell> {
        let mut queue = self.position().queue(side);
        if !self.rules.marks_have_ages() {
            sort_short(&mut queue, |cell| self.moves.iter().position(|played| played == cell));
        }
        queue
    }

    /// Why the game is over, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        if position.is_lost() {
            Some(Ending::Line)
        } else if position.is_finished(&self.rules) {
            Some(Ending::FullBoard)
        } else if self.limits.repetition.occurrence() == Some(self.occurrences(position)) {
            Some(Ending::Repetition)
        } else if self.plies_left() == Some(0) {
            Some(Ending::MaxPlies)
        } else {
            None
        }
    }

    /// The side that has made a line, if one has.
    pub fn winner(&self) -> Option<Side> {
        self.position().is_lost().then(|| self.position().turn().other())
    }

    /// The legal moves, ascending. There are none once the game is over.
    pub fn legal_moves(&self) -> Vec<Cell> {
        match self.ending() {
            Some(_) => Vec::new(),
            None => self.position().moves(&self.rules).collect(),
        }
    }

    /// Plays a move. An illegal one leaves the game as it was.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if let Some(ending) = self.ending() {
            return Err(IllegalMove::GameOver(ending));
        }
        if cell.index() >= self.rules.cells() {
            return Err(IllegalMove::OffBoard);
        }
        if !self.position().allows(&self.rules, cell) {
            return Err(IllegalMove::Taken);
        }
        let next = self.position().after(&self.rules, cell);
        *self.occurrences.entry(next).or_default() += 1;
        self.positions.push(next);
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        let position = self.positions.pop()?;
        self.occurrences.entry(position).and_modify(|count| *count -= 1);
        Some(cell)
    }

    pub(crate) fn occurrences(&self, position: &Position) -> u32 {
        self.occurrences.get(position).copied().unwrap_or(0)
    }

    pub(crate) fn plies_left(&self) -> Option<u32> {
        self.limits.max_plies.map(|cap| cap.saturating_sub(self.moves.len() as u32))
    }

    /// Whether the next move into this position would draw the game by repetition.
    pub(crate) fn is_barred(&self, position: &Position) -> bool {
        let draws = |last| self.occurrences(position) + 1 >= last;
        // Marks are never fewer than before, so only full positions can come again.
        position.is_full(&self.rules) && self.limits.repetition.occurrence().is_some_and(draws)
    }

    /// Every position that [is barred](Self::is_barred), in a fixed order.
    pub(crate) fn barred(&self) -> Vec<Position> {
        let seen = self.occurrences.keys().copied();
        let mut barred: Vec<Position> = seen.filter(|position| self.is_barred(position)).collect();
        barred.sort_by_key(Position::key);
        barred
    }
}
