//! Looks up values.

use super::file::RecentBlocks;
use super::{Code, Entry, Name, Shape, Store, Table};
use crate::error::Result;
use crate::game::{Position, Value, Vanish};

/// One thread's way into a table. It remembers the last file blocks that it used.
pub(crate) struct Reader<'a> {
    pub table: &'a Table,
    recent: RecentBlocks,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self { table, recent: RecentBlocks::default() }
    }

    /// The position must be of the table's rules.
    pub fn value(&mut self, position: &Position) -> Result<Value> {
        if position.is_lost() {
            return Ok(Value::Loss(0));
        }
        let (table, len) = (self.table, position.len());
        let index = match &table.shape {
            Shape::Ordinary(layers) => {
                return self.flat(layers.rank(position.mover, position.waiter));
            }
            Shape::Window(index) => index,
        };
        let recent: Name = (0..len).map(|age| position.cell_at_age(age)).collect();
        if len < index.row_len {
            return self.flat(index.opening_start(len) + index.rank(&recent).0);
        }
        if len == index.row_len {
            // Too many to store, and their children share one sheet.
            return Ok(self.best_move(position)?.map_or(Value::Draw, |(value, _)| value));
        }
        let oldest = recent.get(index.row_len + 1);
        if table.rules.vanish() == Vanish::AfterCheck && position.winning_moves(&table.rules) != 0 {
            return Ok(Value::Win(1));
        }
        let spot = index.locate(&recent);
        let entry = self.entry(spot.row, spot.lane)?;
        Ok(match oldest {
            Some(&cell) => entry.value_without(index.lane_beside(spot, cell)),
            None => entry.best.value(),
        })
    }

    /// The position after the best move; among equals, the lowest cell.
    pub fn best_child(&mut self, position: &Position) -> Result<Option<Position>> {
        Ok(self.best_move(position)?.map(|(_, child)| child))
    }

    #[inline]
    pub fn flat(&mut self, place: u64) -> Result<Value> {
        Ok(match &self.table.store {
            Store::Memory(contents) => Code(contents.flat[place as usize]).value(),
            Store::File(file) => file.flat(&mut self.recent, place)?.value(),
        })
    }

    #[inline]
    pub fn entry(&mut self, row: u64, lane: usize) -> Result<Entry> {
        match &self.table.store {
            Store::Memory(contents) => Ok(contents.planes().entry(row, lane)),
            Store::File(file) => Ok(file.row(&mut self.recent, row)?.entry(lane)),
        }
    }

    fn best_move(&mut self, position: &Position) -> Result<Option<(Value, Position)>> {
        let rules = &self.table.rules;
        let mut best: Option<(Value, Position)> = None;
        for child in position.moves(rules).map(|cell| position.after(rules, cell)) {
            let value = self.value(&child)?.before();
            if best.is_none_or(|(so_far, _)| value > so_far) {
                best = Some((value, child));
            }
        }
        Ok(best)
    }
}
