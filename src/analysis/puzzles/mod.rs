//! Positions that only one move wins, in an exact number of plies.
//!
//! The table is cut into stretches, which are visited in a seeded order. The first round takes
//! one puzzle from each, so that a sheet is varied and common puzzles come at once. Later rounds
//! take more from the stretches that had some. When none is left, there are no more puzzles.

mod stretch;

use hashbrown::HashSet;
use rayon::prelude::*;

use self::stretch::Stretch;
use super::possible_values;
use crate::control::{Control, check_cancelled};
use crate::error::{Error, Result};
use crate::game::{Cell, Outcome, Position, Rules, Side, Value};
use crate::table::{Reader, Table};

/// The stretches that the threads share between two looks at what they found.
const STRETCHES_PER_BATCH: usize = 32;
const QUOTA_GROWTH: usize = 8;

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
pub(crate) fn find(
    table: &Table,
    plies: u32,
    count: usize,
    seed: u64,
    control: &dyn Control,
) -> Result<Vec<Puzzle>> {
    let rules = table.rules();
    let value = Value::Win(plies);
    let may_occur = |marks| possible_values(table, marks).contains(&value);
    let mut stretches = Stretch::all(table, may_occur, seed);
    let mut positions = Vec::new();
    let mut taken = HashSet::new();
    let mut quota = 1;
    while positions.len() < count && !stretches.is_empty() {
        control.begin("looking for puzzles", stretches.len() as u64);
        let mut fruitful = Vec::new();
        for batch in stretches.chunks(STRETCHES_PER_BATCH) {
            check_cancelled(control)?;
            let harvest = |stretch| harvest(table, stretch, plies, quota);
            let harvests: Vec<_> = batch.par_iter().map(harvest).collect::<Result<_>>()?;
            for (stretch, found) in batch.iter().zip(harvests) {
                if found.len() == quota {
                    fruitful.push(stretch.clone());
                }
                positions.extend(found.into_iter().filter(|p| taken.insert(p.folded_key(rules))));
            }
            control.advance(batch.len() as u64);
            if positions.len() >= count {
                break;
            }
        }
        stretches = fruitful;
        quota = quota.saturating_mul(QUOTA_GROWTH);
    }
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

/// The first `quota` puzzles of a stretch.
fn harvest(table: &Table, stretch: &Stretch, plies: u32, quota: usize) -> Result<Vec<Position>> {
    let rules = table.rules();
    let mut reader = table.reader();
    let mut found = Vec::new();
    for position in stretch.candidates(table, plies)? {
        if !position.has_line(rules)
            && reader.value(&position)? == Value::Win(plies)
            && has_one_winning_move(&mut reader, &position)?
        {
            found.push(position);
            if found.len() == quota {
                break;
            }
        }
    }
    Ok(found)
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
        return Err(Error::Contradiction);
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
