//! Positions that only one move wins, in an exact number of plies.

mod scan;
mod stretch;
mod walk;

use rayon::prelude::*;

use crate::control::{Control, check_cancelled};
use crate::error::Error;
use crate::game::{Cell, Outcome, Position, Rules, Side, Value};
use crate::problem::Result;
use crate::table::{Reader, Table};

/// A puzzle, its answer and its text take no more than this.
const BYTES_PER_PUZZLE: u64 = 2000;
/// The name of the work, for the error that says it does not fit.
const WORK: &str = "finding these puzzles";

/// Which puzzles to find.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub plies: u32,
    pub count: usize,
    pub seed: u64,
    /// The bytes that the whole program may use, if not all that are free.
    pub memory_limit: Option<u64>,
}

/// A position with one winning move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The side to move wins.
    pub position: Position,
    /// The moves that lead to the position from the empty board, with X first.
    pub moves: Vec<Cell>,
    /// The only winning move, and then the best play of both sides to the end.
    pub line: Vec<Cell>,
}

/// Finds `count` puzzles that are no mirror images of each other, or all that there are.
pub(crate) fn find(table: &Table, wanted: Wanted, control: &dyn Control) -> Result<Vec<Puzzle>> {
    if table.is_diagram() {
        return walk::find(table, wanted, control);
    }
    with_answers(table, scan::find(table, wanted, control)?, wanted, control)
}

fn with_answers(
    table: &Table,
    mut positions: Vec<Position>,
    wanted: Wanted,
    control: &dyn Control,
) -> Result<Vec<Puzzle>> {
    let Wanted { plies, count, seed, .. } = wanted;
    let rules = table.rules();
    positions.truncate(count);

    // The table stores one image of each position, and a sheet of those would look lopsided.
    let mut random = fastrand::Rng::with_seed(seed);
    random.shuffle(&mut positions);
    for position in &mut positions {
        let symmetry = random.choice(&rules.board.symmetries).expect("there is the identity");
        *position = position.transformed(symmetry);
    }
    control.begin("working out the answers", positions.len() as u64);
    let complete = |position: Position| {
        check_cancelled(control)?;
        let line = main_line(&mut table.reader(), position, plies)?;
        control.advance(1);
        Ok(Puzzle { position, moves: moves_to(rules, &position), line })
    };
    positions.into_par_iter().map(complete).collect()
}

fn has_one_winning_move(reader: &mut Reader, position: &Position) -> Result<bool> {
    let rules = reader.table.rules();
    let mut winning_moves = 0;
    for cell in position.moves(rules) {
        if reader.value(&position.after(rules, cell))?.outcome() == Outcome::Loss {
            winning_moves += 1;
            if winning_moves > 1 {
                break;
            }
        }
    }
    Ok(winning_moves == 1)
}

fn main_line(reader: &mut Reader, mut position: Position, plies: u32) -> Result<Vec<Cell>> {
    let rules = reader.table.rules();
    let mut line = Vec::new();
    'plies: for plies_left in (0..plies).rev() {
        // A block is tried first. It is the natural defence, and mostly the best one too.
        let blocks = rules.board.completions(position.waiter) & position.legal(rules);
        for cell in blocks.iter().chain(position.legal(rules) - blocks) {
            let child = position.after(rules, cell);
            if reader.value(&child)? == Value::decided_in(plies_left) {
                line.push(cell);
                position = child;
                continue 'plies;
            }
        }
        return Err(Error::Contradiction.into());
    }
    Ok(line)
}

/// The marks in the order of their ages. None vanishes on the way, and since they make no line at
/// the end, they make none before it.
fn moves_to(rules: &Rules, position: &Position) -> Vec<Cell> {
    debug_assert!(position.fits(rules) && position.turn() == Side::X.after(position.len()));
    let queues = [Side::X, Side::O].map(|side| position.queue(side));
    (0..position.len()).map(|ply| queues[ply % 2][ply / 2]).collect()
}
