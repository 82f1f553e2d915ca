//! Games with at most three marks on the board.
//!
//! They have too few marks for shelves and sheets, and so few positions that plain rounds of
//! minimax solve them. Each round sees one ply further, so the first that changes nothing is the last.

use std::cmp::Reverse;
use std::convert::Infallible;

use super::Retrograde;
use crate::game::{Position, Rules, Side, Value};
use crate::table::{Census, Code, Contents, CoreEntry, Index, recent_moves, value_in_rows};

/// Solves a game with one mark on the board, whose positions are all in the flat section.
pub(super) fn solve_flat(job: &Retrograde, flat: &mut [u8]) -> Census {
    let Retrograde { rules, shape, .. } = *job;
    let positions: Vec<Position> = shape.flat_positions(rules, 0..shape.flat_len()).collect();
    let values = until_settled(&positions, Value::Draw, |values, position| {
        let stored = |child: &Position| match child.is_lost() {
            true => Value::Loss(0),
            false => values[shape.flat_place(child).expect("every position is flat") as usize],
        };
        best_move_value(rules, position, stored)
    });
    let mut census = Census::default();
    for ((position, value), code) in positions.iter().zip(values).zip(flat) {
        *code = Code::of(value).0;
        count(rules, &mut census, position, value);
    }
    census
}

/// Solves a game with two or three marks on the board.
pub(super) fn solve_rows(rules: &Rules, index: &Index, contents: &mut Contents) -> Census {
    let mut cores = Vec::new();
    for row in 0..index.count(index.row_len) {
        let row = Position::from_recent(rules, &index.row_marks(row), Side::X);
        cores.extend(with_an_older_mark(rules, &row));
    }
    let entries = until_settled(&cores, CoreEntry::default(), |entries, core| {
        Estimate { rules, index, entries }.improved_entry(core)
    });

    let solved = Estimate { rules, index, entries: &entries };
    if let Some(empty_board) = contents.flat.first_mut() {
        *empty_board = Code::of(solved.value(&Position::empty(rules, Side::X))).0;
    }
    let planes = contents.planes_mut();
    let layout = planes.layout;
    let mut census = Census::default();
    for (core, &entry) in cores.iter().zip(&entries) {
        let spot = index.locate(&recent_moves(core));
        planes.rows_mut().set(layout, layout.slot(spot.row), spot.lane, entry);
        for position in with_an_older_mark(rules, core) {
            count(rules, &mut census, &position, solved.value(&position));
        }
    }
    census
}

/// Improves a result for each position from the last round's, until none changes.
fn until_settled<T: Copy + PartialEq>(
    positions: &[Position],
    undecided: T,
    improve: impl Fn(&[T], &Position) -> T,
) -> Vec<T> {
    let mut results = vec![undecided; positions.len()];
    loop {
        let next: Vec<T> = positions.iter().map(|position| improve(&results, position)).collect();
        if next == results {
            return results;
        }
        results = next;
    }
}

/// The entries of all cores, by row and then by lane, as one round left them.
struct Estimate<'a> {
    rules: &'a Rules,
    index: &'a Index,
    entries: &'a [CoreEntry],
}

impl Estimate<'_> {
    fn value(&self, position: &Position) -> Value {
        let Self { rules, index, entries } = *self;
        if position.is_lost() || position.len() <= index.row_len {
            return best_move_value(rules, position, |child| self.value(child));
        }
        let Ok(value) = value_in_rows::<Infallible>(rules, index, position, |row, lane| {
            Ok(entries[row as usize * index.lane_count() + lane])
        });
        value
    }

    fn improved_entry(&self, core: &Position) -> CoreEntry {
        let Self { rules, index, .. } = *self;
        if core.is_lost() {
            return CoreEntry::new(Value::Loss(0), Value::Loss(0), 0);
        }
        let valued = |cell| (self.value(&core.after(rules, cell)).before(), cell);
        let mut moves: Vec<_> = core.moves(rules).map(valued).collect();
        moves.sort_unstable_by_key(|&(value, _)| Reverse(value));
        let (best, best_cell) = moves[0];
        let (second, _) = if rules.vanishing_cell_is_playable() { moves[0] } else { moves[1] };
        let best_lane = index.lane_beside(index.locate(&recent_moves(core)), best_cell);
        CoreEntry::new(best, second, best_lane as u8)
    }
}

/// The value of a position, given the values of the positions that its moves lead to.
fn best_move_value(
    rules: &Rules,
    position: &Position,
    value_of: impl Fn(&Position) -> Value,
) -> Value {
    let moves = position.moves(rules).map(|cell| value_of(&position.after(rules, cell)).before());
    // These games never fill the board, so only a line leaves no move.
    moves.max().unwrap_or(Value::Loss(0))
}

/// The positions with the same marks and an older one on each free cell in turn, X having started.
fn with_an_older_mark(rules: &Rules, position: &Position) -> Vec<Position> {
    let extended = |older| {
        let mut recent = recent_moves(position);
        recent.push(older);
        Position::from_recent(rules, &recent, Side::X.after(recent.len()))
    };
    (rules.board.all - position.occupied()).iter().map(extended).collect()
}

/// Adds a position to the census, if it is full and neither side has a line.
fn count(rules: &Rules, census: &mut Census, position: &Position, value: Value) {
    if position.is_full(rules) && !position.has_line(rules) && census.add(value, 1) {
        census.example = Some(*position);
    }
}
