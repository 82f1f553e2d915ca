//! The two choices that say how marks vanish: how many stay, and when the oldest goes.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, VariantNames};

use super::names::unknown_name;
use super::packing::longest_window;
use crate::error::Error;
use crate::problem::Cause;

/// When the oldest mark vanishes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_name::<Self>)]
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

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let bad = |_| Error::Invalid(format!("`{text}` is neither a number of marks nor `all`"));
        text.parse().map(Self::Marks).map_err(bad)
    }
}

/// How many marks stay on the board, in either of the ways in which a user can say it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum MarkLimit {
    EachSide(Keep),
    Total(usize),
}

impl fmt::Display for MarkLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EachSide(keep) => write!(f, "keep {keep}"),
            Self::Total(total) => write!(f, "keep-total {total}"),
        }
    }
}

impl MarkLimit {
    /// The number of marks in a full position, or `None` if they could fill the board.
    pub(super) fn window(self, cells: usize) -> Result<Option<usize>, Cause> {
        let most = longest_window(cells);
        match self {
            Self::EachSide(Keep::All) => Ok(None),
            Self::EachSide(Keep::Marks(0)) => Err(Cause::KeepsNothing),
            Self::EachSide(Keep::Marks(keep)) if keep >= cells.div_ceil(2) => Ok(None),
            Self::EachSide(Keep::Marks(keep)) if 2 * keep > most => {
                Err(Cause::KeepTooLarge { keep, cells, most: most / 2 })
            }
            Self::EachSide(Keep::Marks(keep)) => Ok(Some(2 * keep)),
            Self::Total(0) => Err(Cause::BoardKeepsNothing),
            Self::Total(total) if total >= cells => Ok(None),
            Self::Total(total) if total > most => Err(Cause::TotalTooLarge { total, cells, most }),
            Self::Total(total) => Ok(Some(total)),
        }
    }
}
