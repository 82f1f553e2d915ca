//! Checks stored cores against the stored values of their moves.
//!
//! If every value agrees with its moves, all are right: a win or loss then leads by falling
//! distances to a line, and a draw can always move to a draw and never to a loss.

use super::Fault;
use crate::error::Result;
use crate::game::{Board, Position, Rules, Side, Value, Vanish, bit, bits};
use crate::table::{Census, Entry, Index, Name, Reader, sides};

/// A value as a number that is greater when better, and cheap to compare.
type Worth = i32;

fn worth(value: Value) -> Worth {
    match value {
        Value::Win(plies) => 1000 - plies as Worth,
        Value::Loss(plies) => plies as Worth - 1000,
        Value::Draw => 0,
    }
}

fn value_of(worth: Worth) -> Value {
    if worth == 0 { Value::Draw } else { Value::decided_in(1000 - worth.unsigned_abs()) }
}

/// A move that all cores of a row have, unless their oldest mark stands on its cell.
struct Move {
    cell: u8,
    worth: Worth,
    /// The move is worth `if_blocking` to the core whose oldest mark is on `blocking`.
    blocking: u8,
    if_blocking: Worth,
}

/// One row, with its moves looked up.
pub(super) struct RowCheck<'a> {
    rules: &'a Rules,
    index: &'a Index,
    row: u64,
    marks: Name,
    /// The marks of the side that moved last and of the side to move, and the other cells.
    waiter: u64,
    mover: u64,
    outside: u64,
    /// The cells that would give each side a line.
    waiter_lines: u64,
    mover_lines: u64,
    moves: Vec<Move>,
}

impl<'a> RowCheck<'a> {
    pub fn new(reader: &mut Reader<'a>, index: &'a Index, row: u64) -> Result<Self> {
        let rules = reader.table.rules();
        let (board, marks) = (&*rules.board, index.row_marks(row));
        let (waiter, mover) = sides(&marks);
        let outside = board.all & !(waiter | mover);
        let mut core: Name = [0].into_iter().chain(marks.iter().copied()).collect();
        let mut moves = Vec::with_capacity(index.lanes());
        for cell in bits(outside) {
            core[0] = cell;
            let spot = index.locate(&core);
            let Entry { best, second, best_lane } = reader.entry(spot.row, spot.lane)?;
            let is_best_move =
                |&other: &u8| index.lane_beside(spot, other) == usize::from(best_lane);
            let blocking =
                if best == second { None } else { bits(outside & !bit(cell)).find(is_best_move) };
            let [worth, if_blocking] = [best, second].map(|code| worth(code.value().before()));
            moves.push(Move { cell, worth, blocking: blocking.unwrap_or(u8::MAX), if_blocking });
        }
        let (waiter_lines, mover_lines) = (board.completions(waiter), board.completions(mover));
        Ok(Self {
            rules,
            index,
            row,
            marks,
            waiter,
            mover,
            outside,
            waiter_lines,
            mover_lines,
            moves,
        })
    }

    /// The value of the opening that is just the row's marks.
    pub fn opening_value(&self) -> Value {
        let best = self.moves.iter().map(|m| m.worth).max().unwrap_or(0);
        if self.rules.board.has_line(self.waiter) { Value::Loss(0) } else { value_of(best) }
    }

    /// Checks the cores in these lanes, and counts their full positions into `census`.
    pub fn check(
        &self,
        reader: &mut Reader,
        lanes: u64,
        census: &mut Census,
    ) -> Result<Option<Fault>> {
        let (waiter_wins, mover_wins) =
            (self.wins_with_oldest(self.waiter), self.wins_with_oldest(self.mover));
        let weight = self.index.row_weight(&self.marks);
        for (lane, oldest) in (0..).zip(&self.moves).filter(|(lane, _)| lanes >> lane & 1 == 1) {
            let x = oldest.cell;
            let (best, second, best_lane) =
                self.best_two(x, waiter_wins.get(lane).copied().unwrap_or(0));
            let stored = reader.entry(self.row, lane)?;
            let best_cell = self.moves[best_lane].cell;
            if stored.best.value() != best {
                return Ok(Some(self.fault(&[x], stored.best.value(), best)));
            }
            if stored.second.value() != second
                || best != second && usize::from(stored.best_lane) != best_lane
            {
                let blocked = if best == second {
                    self.moves.get(usize::from(stored.best_lane))
                } else {
                    None
                };
                let blocked =
                    blocked.map(|m| m.cell).filter(|&cell| cell != x).unwrap_or(best_cell);
                let found = if best == second {
                    stored.second.value()
                } else {
                    stored.value_without(best_lane)
                };
                return Ok(Some(self.fault(&[x, blocked], found, second)));
            }
            if best != Value::Loss(0) {
                let mut oldest_marks = self.outside & !bit(x) & !self.mover_lines;
                for (other, wins) in self.moves.iter().zip(&mover_wins) {
                    if oldest_marks & bit(other.cell) != 0 && wins & !bit(x) != 0 {
                        oldest_marks &= !bit(other.cell);
                        census.add(Value::Win(1), weight);
                    }
                }
                census.add(best, weight * u64::from((oldest_marks & !bit(best_cell)).count_ones()));
                census.add(second, weight * (oldest_marks >> best_cell & 1));
            }
        }
        Ok(None)
    }

    /// Under `after-check`, for an oldest mark in each lane: the moves that make a line with it.
    fn wins_with_oldest(&self, marks: u64) -> Vec<u64> {
        let board: &Board = &self.rules.board;
        let wins = |m: &Move| board.completions(marks | bit(m.cell)) & self.outside & !bit(m.cell);
        if self.rules.vanish() == Vanish::AfterCheck {
            self.moves.iter().map(wins).collect()
        } else {
            Vec::new()
        }
    }

    /// The best value, the second and the best move's lane, for the core whose oldest mark is `x`.
    fn best_two(&self, x: u8, opponent_wins: u64) -> (Value, Value, usize) {
        if self.waiter_lines & bit(x) != 0 {
            return (Value::Loss(0), Value::Loss(0), 0);
        }
        let (mut best, mut second, mut best_lane) = (Worth::MIN, Worth::MIN, 0);
        for (lane, m) in self.moves.iter().enumerate().filter(|(_, m)| m.cell != x) {
            let mut this = if m.blocking == x { m.if_blocking } else { m.worth };
            if opponent_wins & !bit(m.cell) != 0 && self.mover_lines & bit(m.cell) == 0 {
                this = worth(Value::Loss(2));
            }
            best_lane = if this > best { lane } else { best_lane };
            (best, second) = (best.max(this), second.max(best.min(this)));
        }
        // The oldest mark is gone before the move, so it blocks nothing.
        let second = if self.rules.vanish() == Vanish::BeforePlace { best } else { second };
        (value_of(best), value_of(second), best_lane)
    }

    fn fault(&self, older_marks: &[u8], stored: Value, expected: Value) -> Fault {
        let recent: Name = self.marks.iter().chain(older_marks).copied().collect();
        mismatch(
            Position::from_recent(self.rules, &recent, Side::X.after(recent.len())),
            stored,
            expected,
        )
    }
}

pub(super) fn mismatch(position: Position, stored: Value, expected: Value) -> Fault {
    Fault {
        position: Some(position),
        reason: format!("the table says {stored}, but its moves give {expected}"),
    }
}
