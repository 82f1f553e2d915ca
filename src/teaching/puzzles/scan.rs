//! Finds puzzles in a table of format 1.
//!
//! The table is cut into stretches, which are visited in a seeded order. The first round takes
//! one puzzle from each, so that a sheet is varied and common puzzles come at once. Later rounds
//! take more from the stretches that had some. When none is left, there are no more puzzles.

use hashbrown::HashSet;
use rayon::prelude::*;

use super::stretch::Stretch;
use super::{BYTES_PER_PUZZLE, WORK, Wanted, has_one_winning_move};
use crate::analysis::possible_values;
use crate::control::{Control, check_cancelled};
use crate::game::{Position, Value};
use crate::planner::Allowance;
use crate::problem::Result;
use crate::table::Table;

/// The stretches that the threads share between two looks at what they found.
const STRETCHES_PER_BATCH: usize = 32;
const QUOTA_GROWTH: usize = 8;

pub(super) fn find(table: &Table, wanted: Wanted, control: &dyn Control) -> Result<Vec<Position>> {
    let Wanted { plies, count, seed, memory_limit } = wanted;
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
            let listed = (stretches.len() + fruitful.len()) * size_of::<Stretch>();
            let bytes = listed as u64 + positions.len().min(count) as u64 * BYTES_PER_PUZZLE;
            Allowance(memory_limit).check_room(WORK, bytes, Some(table))?;
            control.advance(batch.len() as u64);
            if positions.len() >= count {
                break;
            }
        }
        stretches = fruitful;
        quota = quota.saturating_mul(QUOTA_GROWTH);
    }
    Ok(positions)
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
