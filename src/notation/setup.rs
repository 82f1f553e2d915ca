//! A position as a user gave it, before any check.

use super::numbering::Numbering;
use super::{grid, moves, tokens};
use crate::error::{Error, Result};
use crate::game::{Cell, Game, Keep, Limits, Position, Rules, Side};
use crate::units::Count;

/// Enough for six marks a side.
const MOST_ORDERS: u64 = 600_000;

/// A position in text: moves, queues, moves that follow queues, or a grid. Empty, it is the start.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// A move list in any notation, such as `2 1 4 8` or `1. Xb3 Oa3`.
    pub moves: String,
    /// X's marks, oldest first.
    pub x: Option<String>,
    /// O's marks, oldest first.
    pub o: Option<String>,
    /// The board without ages, such as `X.O/.X./...`.
    pub grid: Option<String>,
    /// Who is to move on the queues or the grid.
    pub turn: Option<Side>,
    /// Who started.
    pub first: Option<Side>,
    /// How cells are numbered.
    pub numbering: Numbering,
}

impl Setup {
    /// A move list from the empty board, with cells counted from 1.
    pub fn from_moves(moves: &str) -> Self {
        Self { moves: moves.to_owned(), ..Self::default() }
    }

    /// Checks the text and plays it out. A grid must have only one order of its marks.
    pub fn game(&self, rules: &Rules, limits: Limits) -> Result<Game> {
        let tokens = tokens::read(rules, self.numbering, &self.moves, true)?;
        let is_set_up = self.x.is_some() || self.o.is_some() || self.grid.is_some();
        let start = if self.grid.is_some() {
            match self.orders(rules)?.as_slice() {
                [only] => *only,
                orders => {
                    return Err(Error::invalid(format!(
                        "the marks of this grid can have {} orders of age; give one with --x and --o",
                        Count(orders.len() as u64)
                    )));
                }
            }
        } else if is_set_up || tokens.is_empty() {
            let (x, o) = (self.queue(rules, Side::X)?, self.queue(rules, Side::O)?);
            self.position(rules, &x, &o)?
        } else {
            Position::empty(rules, self.first.or(moves::labelled_first(&tokens)).unwrap_or(Side::X))
        };
        let mut game = Game::from_position(rules, limits, start)?;
        moves::play(&mut game, &tokens, self.numbering)?;
        match self.turn.filter(|&turn| !is_set_up && turn != game.position().turn()) {
            Some(turn) => Err(Error::invalid(format!("after these moves it is not {turn}'s turn"))),
            None => Ok(game),
        }
    }

    /// Every position that the grid can stand for. Without a grid there are none.
    pub fn orders(&self, rules: &Rules) -> Result<Vec<Position>> {
        let Some(text) = &self.grid else { return Ok(Vec::new()) };
        if self.x.is_some() || self.o.is_some() {
            return Err(Error::invalid("give either a grid or queues, not both"));
        }
        let (x, o) = grid::read(rules, self.numbering, text)?;
        let ascending = self.position(rules, &x, &o)?;
        if rules.keep() == Keep::All {
            return Ok(vec![ascending]);
        }
        let count = (1..=x.len() as u64).chain(1..=o.len() as u64).fold(1, u64::saturating_mul);
        if count > MOST_ORDERS {
            return Err(Error::TooLarge(format!(
                "the grid has {} orders of age, past the limit of {}; give one with --x and --o",
                Count(count),
                Count(MOST_ORDERS)
            )));
        }
        let (x_orders, o_orders) = (grid::orders(&x), grid::orders(&o));
        let pairs = x_orders.iter().flat_map(|x| o_orders.iter().map(move |o| (x, o)));
        pairs.map(|(x, o)| Position::from_queues(rules, x, o, ascending.turn())).collect()
    }

    fn queue(&self, rules: &Rules, side: Side) -> Result<Vec<Cell>> {
        let text = if side == Side::X { &self.x } else { &self.o };
        self.numbering.cells(rules, text.as_deref().unwrap_or("")).map_err(|error| match error {
            Error::Invalid(why) => Error::invalid(format!("{side}'s queue: {why}")),
            other => other,
        })
    }

    fn position(&self, rules: &Rules, x: &[Cell], o: &[Cell]) -> Result<Position> {
        let mut taken = hashbrown::HashSet::new();
        if let Some(&cell) = x.iter().chain(o).find(|&cell| !taken.insert(cell)) {
            let number = self.numbering.number(cell);
            return Err(Error::invalid(format!(
                "impossible position: two marks share cell {number}"
            )));
        }
        let fewer = if x.len() < o.len() { Side::X } else { Side::O };
        let are_full = rules.window().is_some_and(|window| x.len() + o.len() >= window);
        let turn = match self.turn {
            Some(turn) => turn,
            None if x.len() != o.len() => fewer,
            None if rules.window() == Some(x.len() + o.len()) => {
                return Err(Error::invalid(
                    "both queues are full, so say who is to move with --turn",
                ));
            }
            None => self.first.unwrap_or(Side::X),
        };
        let position = Position::from_queues(rules, x, o, turn)?;
        match self.first.filter(|first| !are_full && first.after(position.len()) != turn) {
            Some(first) => Err(Error::invalid(format!(
                "impossible position: with these marks and {turn} to move, {first} cannot have started"
            ))),
            None => Ok(position),
        }
    }
}
