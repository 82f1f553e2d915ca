//! A position as a user gave it, before any check.

use std::borrow::Cow;

use super::grid::{self, Grid};
use super::names::CellNames;
use super::note::Note;
use super::numbering::Numbering;
use super::scanner::List;
use super::{any_text, bits, moves, tokens};
use crate::error::Error;
use crate::game::{Cell, Game, Limits, Position, Rules, Side};
use crate::problem::{Category, Cause, Problem, Remedy, Result};
use crate::short_list::sort_short;

/// Enough for six marks a side.
const MOST_ORDERS: u64 = 600_000;

/// A position in text: moves, queues, moves that follow queues, or a grid. Empty, it is the start.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// A move list in any notation, such as `2 1 4 8` or `1. Xb3 Oa3`.
    pub moves: String,
    /// X's marks, oldest first; or a bit for each cell, which gives no ages.
    pub x: Option<String>,
    /// O's marks, in the same form.
    pub o: Option<String>,
    /// The board without ages, such as `X.O/.X./...`.
    pub grid: Option<String>,
    /// Any of those, as a user pasted it: moves, a grid, or flags such as `--x 2,4 --o 1,8`. It
    /// takes their place, and a [note](Self::notes) says what it was found to be.
    pub text: Option<String>,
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
    pub fn game(&self, rules: &Rules, limits: Limits) -> Result<Game, Error> {
        Ok(self.play_out(rules, limits)?)
    }

    /// Every position that the grid can stand for. Without a grid there are none.
    pub fn orders(&self, rules: &Rules) -> Result<Vec<Position>, Error> {
        Ok(self.grid_positions(rules)?)
    }

    /// How the text is read, where its writer might have meant something else. Show these.
    pub fn notes(&self, rules: &Rules) -> Vec<Note> {
        if let Some(text) = &self.text {
            let found = any_text::read(rules, self, text);
            return found
                .map_or(Vec::new(), |(setup, how)| [vec![how], setup.notes(rules)].concat());
        }
        let mut notes = tokens::notes(rules, self.numbering, &self.moves, List::Moves);
        let has_marks = |grid: Grid| grid.notes.is_empty() && grid.x.len() + grid.o.len() > 0;
        if self.moves.contains(['x', 'X', 'o', 'O'])
            && grid::read(rules, self, &self.moves).is_ok_and(has_marks)
        {
            notes.push(Note::MovesLikeGrid);
        }
        match self.marks_without_ages(rules) {
            Some(grid) => notes.extend(grid.map(|grid| grid.notes).unwrap_or_default()),
            None => {
                let queues = [&self.x, &self.o].into_iter().flatten();
                notes.extend(queues.flat_map(|queue| self.numbering.notes_on_cells(rules, queue)));
            }
        }
        sort_short(&mut notes, |&note| note);
        notes.dedup();
        notes
    }

    /// How a text about this position should name the cells.
    pub fn cell_names(&self, rules: &Rules) -> CellNames {
        CellNames::new(rules, self.numbering, &self.notes(rules))
    }

    /// The same position, with any `text` put into the fields that it stands for.
    pub(crate) fn without_text(&self, rules: &Rules) -> Result<Cow<'_, Self>> {
        let Some(text) = &self.text else { return Ok(Cow::Borrowed(self)) };
        Ok(Cow::Owned(any_text::read(rules, self, text)?.0))
    }

    pub(crate) fn play_out(&self, rules: &Rules, limits: Limits) -> Result<Game> {
        let setup = self.without_text(rules)?;
        setup.play_fields(rules, limits).map_err(|problem| setup.with_advice(rules, problem))
    }

    pub(crate) fn grid_positions(&self, rules: &Rules) -> Result<Vec<Position>> {
        let setup = self.without_text(rules)?;
        // Bits that moves follow are a game, which needs the one order.
        let is_game = setup.grid.is_none() && !setup.moves.trim().is_empty();
        match setup.marks_without_ages(rules).filter(|_| !is_game) {
            Some(grid) => setup.orders_of(rules, grid?),
            None => Ok(Vec::new()),
        }
    }

    fn play_fields(&self, rules: &Rules, limits: Limits) -> Result<Game> {
        let tokens = tokens::read(rules, self.numbering, &self.moves, List::Moves)?;
        let has_marks = self.x.is_some() || self.o.is_some() || self.grid.is_some();
        let start = if let Some(grid) = self.marks_without_ages(rules) {
            only_order(&self.orders_of(rules, grid?)?)?
        } else if has_marks || tokens.is_empty() {
            let [x, o] = [self.queue(rules, Side::X)?, self.queue(rules, Side::O)?];
            self.position(rules, &x, &o, self.turn)?
        } else {
            Position::empty(rules, self.first.or(moves::labelled_first(&tokens)).unwrap_or(Side::X))
        };
        let mut game = Game::starting_at(rules, limits, start);
        moves::play(&mut game, &tokens, self.numbering)?;
        // With marks, the turn is that of the start. Without, it is the turn after the moves.
        match self.turn.filter(|&turn| !has_marks && turn != game.position().turn()) {
            Some(turn) => Err(Cause::WrongTurn { turn: turn.name() }.into()),
            None => Ok(game),
        }
    }

    /// A text that is refused shows no notes, so its problem says how to write pairs.
    fn with_advice(&self, rules: &Rules, problem: Problem) -> Problem {
        let or_from_zero = problem.remedy == Some(Remedy::CountFromZero);
        let has_room = or_from_zero || problem.remedy.is_none();
        if has_room && self.notes(rules).contains(&Note::BarePairs) {
            return problem.with_remedy(Remedy::WritePairs { or_from_zero });
        }
        problem
    }

    /// The marks of a grid, or of a string of bits for each side. Moves and queues have none.
    fn marks_without_ages(&self, rules: &Rules) -> Option<Result<Grid>> {
        let has_queues = self.x.is_some() || self.o.is_some();
        match &self.grid {
            Some(_) if has_queues => Some(Err(Cause::GridAndQueues.into())),
            Some(text) => Some(grid::read(rules, self, text)),
            None if has_queues => {
                let texts = [&self.x, &self.o].map(|text| text.as_deref().unwrap_or(""));
                let sides = bits::read(rules, texts)?;
                Some(sides.map(|[x, o]| Grid { x, o, turn: None, notes: vec![Note::Bits] }))
            }
            None => None,
        }
    }

    fn orders_of(&self, rules: &Rules, Grid { x, o, turn, .. }: Grid) -> Result<Vec<Position>> {
        let ascending = self.position(rules, &x, &o, turn.or(self.turn))?;
        if !rules.marks_have_ages() {
            return Ok(vec![ascending]);
        }
        let orders = factorial(x.len()).saturating_mul(factorial(o.len()));
        if orders > MOST_ORDERS {
            let cause = Cause::TooManyOrders { orders, most: MOST_ORDERS };
            return Err(Problem::new(cause).with_remedy(Remedy::GiveQueues));
        }
        let o_orders = grid::orders(&o);
        let mut positions = Vec::new();
        for x in grid::orders(&x) {
            for o in &o_orders {
                positions.push(Position::checked(rules, &x, o, ascending.turn())?);
            }
        }
        Ok(positions)
    }

    fn queue(&self, rules: &Rules, side: Side) -> Result<Vec<Cell>> {
        let text = if side == Side::X { &self.x } else { &self.o };
        let cells = self.numbering.read_cells(rules, text.as_deref().unwrap_or(""));
        cells.map_err(|problem| match problem.category() {
            Category::BadInput => problem.in_queue(side.name()),
            _ => problem,
        })
    }

    fn position(
        &self,
        rules: &Rules,
        x: &[Cell],
        o: &[Cell],
        turn: Option<Side>,
    ) -> Result<Position> {
        let mut taken = hashbrown::HashSet::new();
        if let Some(&cell) = x.iter().chain(o).find(|&cell| !taken.insert(cell)) {
            return Err(Cause::SharedCell { cell: Some(self.numbering.number(cell)) }.into());
        }
        let marks = x.len() + o.len();
        let turn = match turn {
            Some(turn) => turn,
            None if x.len() < o.len() => Side::X,
            None if x.len() > o.len() => Side::O,
            None if rules.window() == Some(marks) => {
                return Err(Problem::new(Cause::TurnUnknown).with_remedy(Remedy::GiveTurn));
            }
            None => self.first.unwrap_or(Side::X),
        };
        let position = Position::checked(rules, x, o, turn)?;
        // Once marks vanish, their number no longer tells who started.
        let is_full = rules.window().is_some_and(|window| marks >= window);
        match self.first.filter(|first| !is_full && first.after(marks) != turn) {
            Some(first) => Err(Cause::WrongFirst { first: first.name(), turn: turn.name() }.into()),
            None => Ok(position),
        }
    }
}

fn only_order(orders: &[Position]) -> Result<Position> {
    let [only] = orders else {
        let cause = Cause::SeveralOrders { orders: orders.len() as u64 };
        return Err(Problem::new(cause).with_remedy(Remedy::GiveQueues));
    };
    Ok(*only)
}

fn factorial(count: usize) -> u64 {
    (1..=count as u64).fold(1, u64::saturating_mul)
}
