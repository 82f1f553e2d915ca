//! A game's values given its history, and what follows from them.
//!
//! Everything here asks an [`Oracle`]. The [`Analyst`] is the oracle that reads a table, and
//! the [`SearchOracle`] is the one that needs none.

mod analyst;
mod at_sight;
mod choice;
mod detours;
mod guides;
mod horizon;
pub(crate) mod ladder;
mod level;
mod main_line;
mod oracle;
mod possible;
mod reach;
mod review;
mod search_oracle;
mod search_review;
mod table_oracle;
mod valuer;

pub use analyst::{Analysis, Analyst, MoveValue};
pub(crate) use choice::choose_among;
pub(crate) use horizon::choose_within;
pub use level::Level;
pub(crate) use level::Player;
pub(crate) use oracle::Oracle;
pub use oracle::{Assessment, Choice, MoveVerdict};
pub(crate) use possible::possible_values;
pub use review::{Grade, GradedMove, ReviewedMove};
pub(crate) use review::{optimal_cells, review};
pub(crate) use search_oracle::{DistanceEffort, SearchOracle};
