//! Exact values when some positions are barred: moving into one draws by repetition.
//!
//! A winner never needs to repeat, so holding the barred positions at "draw" is exact. Barring can
//! slow a win or turn it into a draw, and nothing else: a table draw stays a draw, and the table's
//! distance is a lower bound.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::MoveValue;
use super::detours::{Child, Detours};
use super::reach::Reach;
use crate::control::{Control, check_cancelled};
use crate::game::{Game, Position, Rules, Value};
use crate::problem::Result;
use crate::short_list::sort_short;
use crate::table::{Reader, Table};

pub(super) struct Valuer<'a> {
    pub rules: &'a Rules,
    control: &'a dyn Control,
    reader: Reader<'a>,
    barred: HashSet<Position>,
    reach: Reach,
    detours: Detours,
}

impl<'a> Valuer<'a> {
    /// A valuer for which no position is barred yet.
    pub fn new(table: &'a Table, control: &'a dyn Control, effort: usize) -> Self {
        Self {
            rules: table.rules(),
            control,
            reader: table.reader(),
            barred: HashSet::new(),
            reach: Reach::default(),
            detours: Detours::new(effort),
        }
    }

    pub fn table(&self) -> &Table {
        self.reader.table
    }

    /// From now on, a move into this position draws.
    pub fn bar(&mut self, position: &Position) -> Result<()> {
        if self.barred.insert(*position) {
            let value = self.table_value(position)?;
            self.reach.add(position, value);
            self.detours.clear();
        }
        Ok(())
    }

    pub fn table_value(&mut self, position: &Position) -> Result<Value> {
        check_cancelled(self.control)?;
        self.reader.value(position)
    }

    /// The table's value, corrected only for the position itself being barred and for the cap.
    pub fn first_guess(&mut self, position: &Position, plies_left: Option<u32>) -> Result<Value> {
        if self.barred.contains(position) {
            return Ok(Value::Draw);
        }
        Ok(self.table_value(position)?.capped(plies_left))
    }

    /// The exact value of a position that has just been moved into.
    pub fn value(&mut self, position: &Position, plies_left: Option<u32>) -> Result<Value> {
        let guess = self.first_guess(position, plies_left)?;
        let Some(plies) = guess.plies().filter(|_| self.reach.may_meet_barred(position, guess))
        else {
            return Ok(guess);
        };
        let Self { rules, control, reader, barred, reach, detours } = self;
        let children = &mut |parent: &Position, plies: u32| {
            check_cancelled(*control)?;
            let mut children = Vec::new();
            for child in parent.moves(rules).map(|cell| parent.after(rules, cell)) {
                let value = reader.value(&child)?;
                // A move that gives the win away is of no use to the winner.
                let keeps_winner = value.plies().filter(|after| after % 2 != plies % 2);
                children.push(match keeps_winner.filter(|_| !barred.contains(&child)) {
                    None => Child::NoWin,
                    Some(plies) if reach.may_meet_barred(&child, value) => {
                        Child::AtLeast(child, plies)
                    }
                    Some(plies) => Child::Exactly(plies),
                });
            }
            Ok(children)
        };
        let distance = detours.distance(position, plies, plies_left, children)?;
        Ok(distance.map_or(Value::Draw, Value::decided_in))
    }

    /// The exact value of the game's own position, which may be barred and yet goes on.
    pub fn value_of_game(&mut self, game: &Game) -> Result<Value> {
        if let Some(ending) = game.ending() {
            return Ok(ending.value());
        }
        let (position, plies_left) = (game.position(), game.plies_left());
        // Best play never returns here, so it does not matter whether this position is barred.
        let table_value = self.table_value(position)?.capped(plies_left);
        if !self.reach.may_meet_barred(position, table_value) {
            return Ok(table_value);
        }
        let mut best = Value::Loss(0);
        for cell in position.moves(self.rules) {
            let child = position.after(self.rules, cell);
            best = best.max(self.value(&child, plies_left.map(|left| left - 1))?.before());
        }
        Ok(best)
    }

    pub fn moves(&mut self, game: &Game) -> Result<Vec<MoveValue>> {
        let mut moves = Vec::new();
        for cell in game.legal_moves() {
            let child = game.position().after(self.rules, cell);
            let value = self.value(&child, game.plies_left().map(|left| left - 1))?.before();
            moves.push(MoveValue { cell, value, table_value: self.table_value(&child)?.before() });
        }
        sort_short(&mut moves, |m| (Reverse(m.value), m.cell));
        Ok(moves)
    }
}
