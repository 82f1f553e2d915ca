//! The levels of the computer's play, and the kind of player that each one is.

use strum::{Display, EnumString, VariantNames};

use super::ladder::{LADDER, Skill};
use crate::error::Error;

/// How well the computer plays.
///
/// The levels `1` to `9` make a ladder, on which [`Perfect`](Self::Perfect) is `10`. They err as
/// people do, need no table, and give the same move for a seed on every machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_level)]
#[non_exhaustive]
pub enum Level {
    /// Sees 1 ply ahead: takes a line that is there, and otherwise moves at random.
    Easy,
    /// Sees 4 plies ahead, and moves at random among what looks best.
    Good,
    /// Wins as fast and loses as slowly as possible, and sets the most traps.
    #[default]
    #[strum(to_string = "perfect", serialize = "10")]
    Perfect,
    /// The foot of the ladder. It seldom thinks of the vanishing mark, and often fails to block.
    #[strum(to_string = "1")]
    One,
    /// Level 2.
    #[strum(to_string = "2")]
    Two,
    /// Level 3.
    #[strum(to_string = "3")]
    Three,
    /// Level 4.
    #[strum(to_string = "4")]
    Four,
    /// Level 5.
    #[strum(to_string = "5")]
    Five,
    /// Level 6.
    #[strum(to_string = "6")]
    Six,
    /// Level 7.
    #[strum(to_string = "7")]
    Seven,
    /// Level 8.
    #[strum(to_string = "8")]
    Eight,
    /// The last step below perfect play.
    #[strum(to_string = "9")]
    Nine,
}

fn unknown_level(text: &str) -> Error {
    let is_a_word = text.chars().all(char::is_alphabetic);
    let expected = if is_a_word { "easy, good or perfect" } else { "a level from 1 to 10" };
    Error::Invalid(format!("`{text}` is not {expected}"))
}

/// How a level finds its move.
#[derive(Clone, Copy)]
pub(crate) enum Player {
    /// Sees all that is within so many plies, and nothing else.
    ShortSighted {
        horizon: u32,
    },
    /// Stands on the ladder.
    Fallible(&'static Skill),
    Perfect,
}

impl Level {
    /// `level 5`, or `the perfect player`.
    pub(crate) fn player_name(self) -> String {
        match self.player() {
            Player::Fallible(_) => format!("level {self}"),
            _ => format!("the {self} player"),
        }
    }

    pub(crate) fn player(self) -> Player {
        match self {
            Self::Easy => Player::ShortSighted { horizon: 1 },
            Self::Good => Player::ShortSighted { horizon: 4 },
            Self::Perfect => Player::Perfect,
            numbered => Player::Fallible(&LADDER[numbered as usize - Self::One as usize]),
        }
    }
}
