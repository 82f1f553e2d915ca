//! A grid without ages, valued once for each order of its marks.

use anyhow::Result;
use arrange_line::{Count, Game, Limits, Numbering, Outcome, Position, Rules, Side};

use super::args::Expectation;
use super::{Status, output, words};
use crate::json;

pub struct Grid<'a> {
    rules: &'a Rules,
    limits: Limits,
    turn: Side,
    orders: Vec<(Position, Outcome, Option<u32>)>,
}

impl<'a> Grid<'a> {
    /// There must be at least one order.
    pub fn new(
        rules: &'a Rules,
        limits: Limits,
        orders: Vec<Position>,
        mut value: impl FnMut(&Game) -> Result<(Outcome, Option<u32>)>,
    ) -> Result<Self> {
        let turn = orders[0].turn();
        let valued = |order| {
            let (outcome, plies) = value(&Game::from_position(rules, limits, order)?)?;
            Ok((order, outcome, plies))
        };
        Ok(Self {
            rules,
            limits,
            turn,
            orders: orders.into_iter().map(valued).collect::<Result<_>>()?,
        })
    }

    pub fn json(&self, numbering: Numbering) -> serde_json::Value {
        json::orders(self.rules, self.limits, &self.orders, numbering)
    }

    pub fn text(&self, numbering: Numbering) -> String {
        let (turn, count, (_, outcome, plies)) =
            (self.turn, Count(self.orders.len() as u64), self.orders[0]);
        let with = |outcome| self.orders.iter().filter(|order| order.1 == outcome).count();
        let headline = if with(outcome) == self.orders.len() {
            let plies = plies.filter(|_| self.orders.iter().all(|order| order.2 == plies));
            format!("All {count} orders of age agree: {}.", words::outcome(outcome, plies, turn))
        } else {
            let kinds = [
                (Outcome::Win, "win", "wins"),
                (Outcome::Loss, "loss", "losses"),
                (Outcome::Draw, "draw", "draws"),
            ];
            let counts = kinds.map(|(kind, one, many)| {
                format!("{} {}", with(kind), if with(kind) == 1 { one } else { many })
            });
            format!(
                "The value depends on the ages. For {turn}, the {count} orders give {}.",
                words::list(&counts, "and")
            )
        };
        let line = |(order, outcome, plies): &(Position, _, _)| {
            format!("  {}  {}", numbering.flags(order), words::outcome(*outcome, *plies, turn))
        };
        let lines: Vec<String> = self.orders.iter().map(line).collect();
        format!(
            "Rules: {}\n\n{}\n\nOldest mark first:\n{}",
            self.rules,
            output::bold(&headline),
            lines.join("\n")
        )
    }

    pub fn status(&self, expectation: &Expectation) -> Status {
        expectation.status(self.turn, self.orders.iter().map(|order| order.1))
    }
}
