//! Reads the position of a row.

use super::VerifyOptions;
use super::input::{Role, RowCells};
use crate::game::{Game, Position, Rules, Side};
use crate::notation::{Note, Setup, excerpt};
use crate::problem::{Cause, Result};

/// The position that a row asks about.
pub(super) struct RowPosition {
    /// The game. For a grid, it is that of the first order.
    pub game: Game,
    /// The other positions that a grid can stand for.
    pub other_orders: Vec<Position>,
    /// Whether the cells that give the position are all empty.
    pub is_blank: bool,
    /// How its text was read, where that is not obvious.
    pub reading: Vec<Note>,
}

impl RowPosition {
    pub fn read(row: &RowCells, rules: &Rules, options: VerifyOptions) -> Result<Self> {
        let VerifyOptions { limits, numbering, first, .. } = options;
        let setup = Setup {
            moves: row.moves().map_err(Cause::BadLine)?.unwrap_or_default(),
            x: row.get(Role::X).map(str::to_owned),
            o: row.get(Role::O).map(str::to_owned),
            grid: row.grid().map_err(Cause::BadLine)?,
            text: None,
            turn: side(row, Role::Turn)?,
            first: side(row, Role::First)?.or(first),
            numbering,
        };
        let mut orders = setup.grid_positions(rules)?;
        let game = if orders.is_empty() {
            setup.play_out(rules, limits)?
        } else {
            Game::starting_at(rules, limits, orders.remove(0))
        };
        // An empty position may be a row of totals. It is clearly meant only if the grid is drawn
        // (a range of empty cells is not), or if the queues have a turn, as `export` writes them.
        let is_drawn =
            |grid: &String| !grid.starts_with('[') || grid.contains(|c| !"[], ".contains(c));
        let reading = setup.notes(rules);
        let is_meant = setup.grid.as_ref().is_some_and(is_drawn)
            || reading.contains(&Note::Bits)
            || (setup.x.is_some() && setup.turn.is_some());
        let is_blank = game.position().len() == 0 && !is_meant;
        Ok(Self { game, other_orders: orders, is_blank, reading })
    }
}

fn side(row: &RowCells, role: Role) -> Result<Option<Side>> {
    let Some(text) = row.get(role).filter(|text| !text.is_empty()) else { return Ok(None) };
    let refused =
        |_| Cause::BadLine(format!("{}: `{}` is not x or o", role.name(), excerpt(text))).into();
    text.parse().map(Some).map_err(refused)
}
