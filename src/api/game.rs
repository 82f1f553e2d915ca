//! The game that a request is about.

use crate::game::{Game, Limits, Position, Rules};
use crate::notation::{Note, Numbering, Setup};
use crate::problem::Result;

/// A game as a user gave it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRequest {
    /// The moves, queues or grid. Its numbering is also that of the response.
    pub setup: Setup,
    /// The repetition rule and the cap on plies.
    pub limits: Limits,
}

/// The games that a request stands for: one, or one for each order of a grid's marks.
pub(super) struct Games {
    /// The only game, or that of the first order.
    pub first: Game,
    /// This is empty unless the request is a grid.
    pub orders: Vec<Position>,
    pub numbering: Numbering,
    pub notes: Vec<Note>,
}

impl GameRequest {
    /// The game under the default limits.
    pub fn new(setup: Setup) -> Self {
        Self { setup, limits: Limits::default() }
    }

    /// The same game under other limits.
    #[must_use]
    pub fn limited(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The request for `game`, which started as this request does and may have other moves now.
    #[must_use]
    pub fn continued(&self, game: &Game) -> Self {
        let mut setup = self.setup.without_text(game.rules()).unwrap_or_default().into_owned();
        // The comma keeps a lone `10` from being read as the two cells 1 and 0.
        setup.moves =
            game.moves().iter().map(|&cell| format!("{},", setup.numbering.number(cell))).collect();
        if setup.x.is_none() && setup.o.is_none() && setup.grid.is_none() {
            setup.first = Some(game.start().turn());
            setup.turn = None;
        }
        Self { setup, limits: self.limits }
    }

    /// Checks the text and plays it out. A grid must have only one order of its marks.
    pub fn game(&self, rules: &Rules) -> Result<Game> {
        self.setup.play_out(rules, self.limits)
    }

    /// Every position that the grid can stand for. Without a grid there are none.
    pub fn orders(&self, rules: &Rules) -> Result<Vec<Position>> {
        self.setup.grid_positions(rules)
    }

    pub(super) fn games(&self, rules: &Rules) -> Result<Games> {
        let orders = self.orders(rules)?;
        let first = match orders[..] {
            [order, _, ..] => Game::starting_at(rules, self.limits, order),
            _ => self.game(rules)?,
        };
        Ok(Games { first, orders, numbering: self.setup.numbering, notes: self.setup.notes(rules) })
    }
}

impl Games {
    /// Whether the marks of a grid can have several orders, so that there is no one game.
    pub fn is_ambiguous(&self) -> bool {
        self.orders.len() > 1
    }
}
