//! The rules of the game, and nothing about solving it.

mod board;
mod cell;
mod history;
mod key;
mod limits;
mod names;
mod position;
mod rules;
mod value;

pub(crate) use board::Board;
pub use cell::{Cell, Side};
pub(crate) use cell::{bit, bits, low_bits, mask_of};
pub use history::{Ending, Game, IllegalMove};
pub(crate) use key::Key;
pub use limits::{Limits, Repetition};
pub(crate) use names::by_name;
pub use position::Position;
pub use rules::{Keep, Rules, Vanish};
pub use value::{Outcome, Value};
