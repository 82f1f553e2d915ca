//! Counts the positions that play can reach, with no search and no memory.
//!
//! A position of up to `2 * keep` plies is reached by playing its marks in order, provided that no
//! line comes before the last one. That covers every full position with X to move. So one with O
//! to move is reached exactly when it has a predecessor without a line, which is a local test.

use std::ops::Range;

use super::{Census, Index, Reader, Shape, Table, sides};
use crate::control::Control;
use crate::error::Result;
use crate::game::{Position, Side, Value, Vanish, bit, bits};
use crate::parallel::{ranges, run_tasks};

/// What play from the empty board reaches with X first, not folded by symmetry.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reachable {
    /// All positions, the finished ones included.
    pub positions: u64,
    /// Positions with a line or a full board.
    pub finished: u64,
    /// The legal moves of all positions together.
    pub moves: u64,
    /// The values of the positions that are not finished.
    pub unfinished: Census,
}

impl Reachable {
    #[inline]
    fn add(&mut self, value: Value, moves: u32, count: u64) {
        self.positions += count;
        self.moves += count * u64::from(moves);
        if moves == 0 {
            self.finished += count;
        } else {
            self.unfinished.add(value, count);
        }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            finished: self.finished + other.finished,
            moves: self.moves + other.moves,
            unfinished: self.unfinished.merged(other.unfinished),
        }
    }
}

enum Part {
    Flat(Range<u64>),
    Rows(Range<u64>),
}

pub(super) fn count(table: &Table, control: &dyn Control) -> Result<Reachable> {
    let shape = &table.shape;
    let flat = ranges(shape.flat_len(), 1 << 15).into_iter().map(Part::Flat);
    let parts: Vec<_> =
        flat.chain(ranges(shape.rows(), 1 << 12).into_iter().map(Part::Rows)).collect();
    control.begin("counting reachable positions", parts.len() as u64);
    let worth_threads = parts.len() > 2;
    let counts = run_tasks(parts, worth_threads, control, |part| {
        let mut counter = Counter { reader: table.reader(), count: Reachable::default() };
        match (part, shape) {
            (Part::Flat(places), _) => counter.add_flat(places)?,
            (Part::Rows(mut rows), Shape::Window(index)) => {
                rows.try_for_each(|row| counter.add_row(index, row))?;
            }
            (Part::Rows(_), Shape::Ordinary(_)) => {}
        }
        Ok(counter.count)
    })?;
    Ok(counts.into_iter().fold(Reachable::default(), Reachable::merged))
}

struct Counter<'a> {
    reader: Reader<'a>,
    count: Reachable,
}

impl Counter<'_> {
    fn add_flat(&mut self, places: Range<u64>) -> Result<()> {
        let table = self.reader.table;
        for (place, position) in
            places.clone().zip(table.shape.flat_positions(&table.rules, places))
        {
            let weight = table.shape.index().map_or(1, |index| {
                let recent = (0..position.len()).map(|age| position.cell_at_age(age));
                index.weight(&recent.collect::<super::Name>())
            });
            if self.can_be_played(&position) {
                let moves = position.legal(&table.rules).count_ones();
                self.count.add(self.reader.flat(place)?, moves, weight);
            }
        }
        Ok(())
    }

    /// Whether the marks can be played from the empty board with no line before the last.
    fn can_be_played(&self, position: &Position) -> bool {
        let rules = &self.reader.table.rules;
        let may_be_last = match rules.window() {
            Some(_) => bit(position.cell_at_age(0)),
            None => position.waiter,
        };
        let makes_the_line = |cell| !rules.board.has_line(position.waiter & !bit(cell));
        !rules.board.has_line(position.mover)
            && (!position.is_lost() || bits(may_be_last).any(makes_the_line))
    }

    /// Counts the positions that end in a row's marks: with no older mark, with one, and with two.
    fn add_row(&mut self, index: &Index, row: u64) -> Result<()> {
        let rules = &self.reader.table.rules;
        let (board, vanish) = (&*rules.board, rules.vanish());
        let marks = index.row_marks(row);
        let weight = index.row_weight(&marks);
        let shortest = Position::from_recent(rules, &marks, Side::X);
        if self.can_be_played(&shortest) {
            self.count.add(
                self.reader.value(&shortest)?,
                shortest.legal(rules).count_ones(),
                weight,
            );
        }
        let (row_waiter, mover) = sides(&marks);
        let outside = board.all & !(row_waiter | mover);
        let mover_completions = board.completions(mover);
        for (lane, cell) in bits(outside).enumerate() {
            let (waiter, free) = (row_waiter | bit(cell), outside & !bit(cell));
            let earlier = waiter & !bit(marks.first().copied().unwrap_or(cell));
            let earlier_completions = board.completions(earlier);
            if board.has_line(mover) || board.has_line(earlier) {
                continue;
            }
            let entry = self.reader.entry(row, lane)?;
            let is_over = earlier_completions & waiter & !earlier != 0;
            let moves = if is_over { 0 } else { free.count_ones() };
            self.count.add(entry.best.value(), moves, weight);

            // Where the waiter's vanished mark may have stood, if O is to move.
            let vanished_from = match vanish {
                Vanish::AfterPlace => free & !earlier_completions,
                Vanish::BeforePlace => (free | waiter & !earlier) & !earlier_completions,
                Vanish::AfterCheck => free & !board.completions(waiter),
            };
            let moves = moves.saturating_sub(u32::from(vanish != Vanish::BeforePlace));
            for (oldest_lane, oldest) in bits(outside).enumerate() {
                if bit(oldest) & free & !mover_completions == 0 {
                    continue;
                }
                let count = weight * (1 + u64::from(vanished_from & !bit(oldest) != 0));
                let mut value = entry.value_without(oldest_lane);
                if vanish == Vanish::AfterCheck && !is_over {
                    // These wins remove nothing, so each ends in a position of its own.
                    let wins = board.completions(mover | bit(oldest)) & free & !bit(oldest);
                    self.count.add(Value::Loss(0), 0, count * u64::from(wins.count_ones()));
                    value = if wins == 0 { value } else { Value::Win(1) };
                }
                self.count.add(value, moves, count);
            }
        }
        Ok(())
    }
}
