//! How a text for people names cells: by number, or by letter if the user did.

use super::note::Note;
use super::numbering::Numbering;
use crate::game::{Cell, Position, Rules, Side};
use crate::problem::{Flags, Setting, Spelling};

/// The next column would be `o`, which could not be read back, as it is a side too.
const MOST_LETTERED_COLUMNS: usize = 14;

/// Names cells in text and in pictures as the user named them. JSON always has their numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellNames {
    numbering: Numbering,
    /// The board's width and height, if cells are named as in chess.
    lettered: Option<(usize, usize)>,
}

impl From<Numbering> for CellNames {
    fn from(numbering: Numbering) -> Self {
        Self { numbering, lettered: None }
    }
}

impl CellNames {
    /// Names such as `b3` if the notes on the user's text say that it had some, and else numbers.
    pub fn new(rules: &Rules, numbering: Numbering, notes: &[Note]) -> Self {
        let is_lettered = notes.contains(&Note::Letters) && rules.width() <= MOST_LETTERED_COLUMNS;
        Self { numbering, lettered: is_lettered.then(|| (rules.width(), rules.height())) }
    }

    /// The name of a cell.
    pub fn name(self, cell: Cell) -> String {
        let Some((width, height)) = self.lettered else {
            return self.numbering.number(cell).to_string();
        };
        let column = char::from(b'a' + (cell.index() % width) as u8);
        format!("{column}{}", height.saturating_sub(cell.index() / width))
    }

    /// The cells' names, with `separator` between them.
    pub fn join(self, cells: &[Cell], separator: &str) -> String {
        Vec::from_iter(cells.iter().map(|&cell| self.name(cell))).join(separator)
    }

    /// A position as the flags that give it: `--x b3,a2 --o a3,b1 --turn x`.
    pub fn flags(self, position: &Position) -> String {
        let queue = |side: Side| match position.queue(side).as_slice() {
            [] => String::new(),
            cells => format!("--{} {} ", side.name(), self.join(cells, ",")),
        };
        format!("{}{}--turn {}", queue(Side::X), queue(Side::O), position.turn().name())
    }

    pub(crate) fn numbering(self) -> Numbering {
        self.numbering
    }
}

/// Words a problem as the command line does, with these names.
impl Spelling for CellNames {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        Flags.spell(setting, value)
    }

    fn name_cell(&self, number: usize) -> String {
        let cell = number.checked_sub(self.numbering.first()).and_then(Cell::from_index);
        cell.map_or(number.to_string(), |cell| self.name(cell))
    }
}
