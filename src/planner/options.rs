//! What the user may tell the planner.

use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

use crate::error::Error;
use crate::game::unknown_name;
use crate::table::Table;

/// Which engine answers.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_name::<Self>)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever answers soonest. The answer is exact if a table is given or fits in memory.
    #[default]
    Auto,
    /// Goes forward from the position, and needs no table.
    Search,
    /// Goes backward over every position, and fills a table of exact distances.
    Retrograde,
    /// Goes backward over sets of positions, and holds their exact distances in a decision diagram.
    /// It suits games with few and short wins, on any board.
    Diagram,
}

impl Engine {
    /// The engine that makes tables of this one's form.
    pub(crate) fn of(table: &Table) -> Self {
        if table.is_diagram() { Self::Diagram } else { Self::Retrograde }
    }
}

/// How a session may work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which engine answers.
    pub engine: Engine,
    /// The bytes that the whole program may use, if not all that are free.
    pub memory: Option<u64>,
    /// [`Engine::Auto`] searches instead of solving a table of more bytes than this.
    pub largest_table: Option<u64>,
    /// The positions that one game's history may touch, if fewer than `memory` holds.
    pub history_positions: Option<usize>,
}
