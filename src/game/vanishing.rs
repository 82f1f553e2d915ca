//! The two choices that say how marks vanish: how many stay, and when the oldest goes.

use std::fmt;
use std::str::FromStr;

use super::names::unknown_name;
use crate::error::{Error, Result};

/// When the oldest mark vanishes.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Default,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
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

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let bad = |_| Error::invalid(format!("`{text}` is neither a number of marks nor `all`"));
        text.parse().map(Self::Marks).map_err(bad)
    }
}
