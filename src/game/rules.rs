//! Which game of the family is being played.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::board::Board;
use super::by_name;
use super::key;
use crate::error::{Error, Result};

/// When a player's oldest mark vanishes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Vanish {
    /// Place on an empty cell, remove the oldest, look for a line.
    #[default]
    AfterPlace,
    /// Remove the oldest, then place; its cell may be taken again at once.
    BeforePlace,
    /// Place, look for a line while the oldest still counts, then remove.
    AfterCheck,
}

impl Vanish {
    /// In the order of their codes in table files.
    pub(crate) const ALL: [Self; 3] = [Self::AfterPlace, Self::BeforePlace, Self::AfterCheck];
}

impl fmt::Display for Vanish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::AfterPlace => "after-place",
            Self::BeforePlace => "before-place",
            Self::AfterCheck => "after-check",
        })
    }
}

impl FromStr for Vanish {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(Self::ALL, text)
    }
}

/// How many marks each side keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Keep {
    /// This many; the oldest vanishes.
    Marks(usize),
    /// Every mark, as in ordinary tic-tac-toe.
    All,
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marks(marks) => marks.fmt(f),
            Self::All => f.pad("all"),
        }
    }
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let bad = |_| Error::invalid(format!("`{text}` is neither a number of marks nor `all`"));
        text.parse().map(Self::Marks).map_err(bad)
    }
}

/// A valid set of rules. It is cheap to clone. The default is Arrange Line.
#[derive(Clone)]
pub struct Rules {
    pub(crate) board: Arc<Board>,
    line: usize,
    keep: Keep,
    vanish: Vanish,
}

impl Rules {
    /// Checks the rules. A `keep` with which the marks could fill the board becomes [`Keep::All`].
    pub fn new(
        width: usize,
        height: usize,
        line: usize,
        keep: Keep,
        vanish: Vanish,
    ) -> Result<Self> {
        let cells = width.saturating_mul(height);
        if !(1..=64).contains(&cells) {
            return Err(Error::invalid(format!(
                "a {width}x{height} board has {cells} cells, but a board must have 1 to 64"
            )));
        }
        if !(1..=255).contains(&line) {
            return Err(Error::invalid(format!("a line must be 1 to 255 marks long, not {line}")));
        }
        let keep = match keep {
            Keep::Marks(0) => return Err(Error::invalid("each side must keep at least 1 mark")),
            Keep::Marks(marks) if marks >= cells.div_ceil(2) => Keep::All,
            Keep::Marks(marks) if marks > key::most_marks(cells) => {
                return Err(Error::TooLarge(format!(
                    "keep {marks} on {cells} cells does not fit a 128-bit key; the most is keep {}",
                    key::most_marks(cells)
                )));
            }
            keep => keep,
        };
        Ok(Self { board: Arc::new(Board::new(width, height, line)), line, keep, vanish })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.board.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.board.height
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.width() * self.height()
    }

    /// How many marks in a row win.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How many marks each side keeps.
    pub fn keep(&self) -> Keep {
        self.keep
    }

    /// When the oldest mark vanishes. It has no effect under [`Keep::All`].
    pub fn vanish(&self) -> Vanish {
        self.vanish
    }

    /// The number of marks in a full position, or `None` where no mark vanishes.
    pub(crate) fn window(&self) -> Option<usize> {
        match self.keep {
            Keep::Marks(marks) => Some(2 * marks),
            Keep::All => None,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(3, 3, 3, Keep::Marks(3), Vanish::AfterPlace).expect("Arrange Line is valid")
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let identity = |rules: &Self| {
            let vanish = rules.window().map(|_| rules.vanish);
            (rules.width(), rules.height(), rules.line, rules.keep, vanish)
        };
        identity(self) == identity(other)
    }
}

impl Eq for Rules {}

/// Prints as `3x3, line 3, keep 3, after-place`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}, line {}, keep {}", self.width(), self.height(), self.line, self.keep)?;
        match self.keep {
            Keep::Marks(_) => write!(f, ", {}", self.vanish),
            Keep::All => Ok(()),
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
