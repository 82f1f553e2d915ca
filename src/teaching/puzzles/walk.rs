//! Finds puzzles in a diagram, which can list the wins of one length and nothing else.

use hashbrown::HashSet;
use rayon::prelude::*;

use super::{BYTES_PER_PUZZLE, Puzzle, WORK, Wanted, has_one_winning_move};
use crate::control::{Control, check_cancelled};
use crate::error::Error;
use crate::game::{Side, Value};
use crate::platform::budget::Budget;
use crate::problem::Result;
use crate::table::Table;
use crate::table::diagram::{Selection, check_listing};

const WINS_PER_TASK: u128 = 16;
const MOST_TASKS_PER_BATCH: u128 = 256;
/// After this many wins without a new puzzle, the rest are tried only if they can all be listed.
const PATIENCE: u128 = 200_000;

/// The wins are tried in a seeded order, until there are `count` puzzles or no more wins.
pub(super) fn find(table: &Table, wanted: Wanted, control: &dyn Control) -> Result<Vec<Puzzle>> {
    let Wanted { plies, count, seed, memory_limit } = wanted;
    let rules = table.rules();
    let budget = Budget::new(WORK.into(), memory_limit);
    let mut whole = table.whole(&budget, control)?;
    let wins =
        Selection::of_all_lengths(&whole.diagram, rules, 1, |value| value == Value::Win(plies));
    let most = (wins.len() / rules.board.symmetries.len() as u128).min(count as u128);
    whole.lease.grow((most as u64).saturating_mul(BYTES_PER_PUZZLE))?;
    let harvest = |first: u128| {
        let mut reader = whole.table.reader();
        let mut found = Vec::new();
        for nth in first..wins.len().min(first + WINS_PER_TASK) {
            let position = wins.pick(nth, seed, Side::X)?;
            if position.has_line(rules) {
                return Err(Error::Contradiction.into());
            }
            found.extend(has_one_winning_move(&mut reader, &position)?.then_some(position));
        }
        Ok(found)
    };

    control.begin("looking for puzzles", 0);
    let mut positions = Vec::new();
    let mut taken = HashSet::new();
    let (mut tried, mut last_find) = (0, 0);
    while positions.len() < count && tried < wins.len() {
        check_cancelled(control)?;
        if tried - last_find > PATIENCE {
            check_listing(
                &format!("finding more than {} such puzzles", positions.len()),
                wins.len(),
            )?;
        }
        let tasks = (tried / WINS_PER_TASK).clamp(2, MOST_TASKS_PER_BATCH);
        let firsts: Vec<_> = (0..tasks).map(|task| tried + task * WINS_PER_TASK).collect();
        let found: Vec<Vec<_>> = firsts.into_par_iter().map(harvest).collect::<Result<_>>()?;
        tried += tasks * WINS_PER_TASK;
        for position in found.concat().into_iter().filter(|p| taken.insert(p.folded_key(rules))) {
            positions.push(position);
            last_find = tried;
        }
        control.advance(1);
    }
    super::with_answers(&whole.table, positions, wanted, control)
}
