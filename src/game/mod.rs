//! The rules of the game, and nothing about solving it.

pub(crate) mod bit_set;
mod board;
mod bounds;
mod cell;
mod estimate;
mod history;
mod key;
mod limits;
mod names;
mod packing;
mod position;
mod queues;
mod rules;
mod symmetry;
mod value;
mod vanishing;
mod verdict;

pub(crate) use board::Board;
pub use bounds::Bounds;
pub(crate) use cell::CellSet;
pub use cell::{Cell, Side};
pub use estimate::Estimate;
pub use history::{Ending, Game, IllegalMove};
pub(crate) use key::Key;
pub use limits::{Limits, Repetition};
pub(crate) use names::unknown_name;
pub(crate) use packing::bits_per_cell;
pub use position::Position;
pub use rules::Rules;
pub(crate) use symmetry::Mirror;
pub use value::{Outcome, Value};
pub(crate) use vanishing::MarkLimit;
pub use vanishing::{Keep, Vanish};
pub use verdict::Verdict;
