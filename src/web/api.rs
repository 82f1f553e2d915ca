//! What each route answers. These functions block, so they run in a lane.

use arrange_line::{Count, Game, Level, Limits, Numbering, Position, Setup, Table};
use serde_json::{Value as Json, json};

use super::board;
use super::lanes::Budget;
use super::query::Query;
use super::refusal::Refusal;
use crate::json;

const MOST_PLIES: usize = 1_000;
/// Enough for five marks a side.
const MOST_ORDERS: usize = 14_400;

pub type Route = fn(&Api, &Query, &Budget) -> Result<Json, Refusal>;

/// The game that a server is about.
pub struct Api {
    pub table: Table,
    /// For requests that name none.
    pub limits: Limits,
    pub numbering: Numbering,
}

impl Api {
    /// The object of `analyze --json`.
    pub(super) fn analyze(&self, query: &Query, budget: &Budget) -> Result<Json, Refusal> {
        let (setup, limits) = (query.setup(self.numbering)?, query.limits(self.limits)?);
        let (orders, wants_review) = (setup.orders(self.table.rules())?, query.flag("review")?);
        if orders.len() > 1 {
            if wants_review {
                let why = "review needs the moves of a game, and a grid has none";
                return Err(Refusal::bad_input(why));
            }
            return self.orders(&orders, limits, budget);
        }
        let (game, analyst) = (self.game(&setup, limits)?, budget.analyst(&self.table));
        let mut object = json::analysis(&game, &analyst.analyze(&game)?, self.numbering);
        if wants_review {
            object["review"] = json::review(&analyst.review(&game)?, self.numbering);
        }
        if !orders.is_empty() {
            object["orders"] = self.orders(&orders, limits, budget)?["orders"].take();
        }
        Ok(object)
    }

    /// The computer's move.
    pub(super) fn choose(&self, query: &Query, budget: &Budget) -> Result<Json, Refusal> {
        let game = self.game(&query.setup(self.numbering)?, query.limits(self.limits)?)?;
        let level: Level = query.get("level")?.unwrap_or_default();
        let seed = query.get("seed")?.unwrap_or_else(|| fastrand::u64(..));
        let cell = budget.analyst(&self.table).choose(&game, level, seed)?;
        let cell = cell.map(|cell| self.numbering.number(cell));
        Ok(json!({"cell": cell, "level": level.to_string()}))
    }

    /// What it takes to draw a game. It needs no value, so it is never too costly.
    pub(super) fn describe(&self, query: &Query, _: &Budget) -> Result<Json, Refusal> {
        let game = self.game(&query.setup(self.numbering)?, query.limits(self.limits)?)?;
        Ok(board::describe(&game, self.numbering))
    }

    fn game(&self, setup: &Setup, limits: Limits) -> Result<Game, Refusal> {
        let game = setup.game(self.table.rules(), limits)?;
        at_most(MOST_PLIES, game.moves().len(), "plies")?;
        Ok(game)
    }

    fn orders(
        &self,
        orders: &[Position],
        limits: Limits,
        budget: &Budget,
    ) -> Result<Json, Refusal> {
        at_most(MOST_ORDERS, orders.len(), "orders of age")?;
        let (rules, analyst) = (self.table.rules(), budget.analyst(&self.table));
        let valued = |&order| {
            let value = analyst.value(&Game::from_position(rules, limits, order)?)?;
            Ok((order, value.outcome(), value.plies()))
        };
        let orders = orders.iter().map(valued).collect::<Result<Vec<_>, Refusal>>()?;
        Ok(json::orders(rules, limits, &orders, self.numbering))
    }
}

fn at_most(most: usize, count: usize, things: &str) -> Result<(), Refusal> {
    if count > most {
        let (count, most) = (Count(count as u64), Count(most as u64));
        let why = format!("{count} {things} are past the server's limit of {most}");
        return Err(Refusal::too_large(why));
    }
    Ok(())
}
