//! Look-ups and samples of many positions at once, for training and testing agents.

mod batch;
#[cfg(test)]
mod tests;

pub use self::batch::PositionBatch;
use super::session::Session;
use crate::batch::{Export, Sampler};
use crate::control::{Control, check_cancelled};
use crate::game::{Keep, Outcome, Position, Value};
use crate::notation::Numbering;
use crate::platform::budget::Budget;
use crate::platform::threads::run_tasks;
use crate::problem::Result;
use crate::table::{Reader, Table};
use crate::units::counted;

const POSITIONS_PER_TASK: usize = 4096;

/// Values in two flat arrays of one length. Each is for the side to move, and knows no history.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueArrays {
    /// 1 is a win, 0 a draw and -1 a loss. A move that is not legal has -2, so it is never best.
    pub results: Vec<i8>,
    /// The plies to the end under best play, or -1 for a draw and for a move that is not legal.
    pub plies: Vec<i16>,
}

const ILLEGAL: i8 = -2;
const NO_PLIES: i16 = -1;

/// A stretch of [`ValueArrays`] that one thread fills.
struct Slots<'a> {
    results: &'a mut [i8],
    plies: &'a mut [i16],
}

impl Slots<'_> {
    fn set(&mut self, slot: usize, value: Value) {
        self.results[slot] = match value.outcome() {
            Outcome::Win => 1,
            Outcome::Draw => 0,
            Outcome::Loss => -1,
        };
        self.plies[slot] = value.plies().map_or(NO_PLIES, |plies| plies as i16);
    }
}

impl Session {
    /// The value of each position in the table, which is solved first if need be.
    pub fn values(&self, batch: &PositionBatch, control: &dyn Control) -> Result<ValueArrays> {
        self.look_up(batch, 1, control, |reader, position, slots| {
            slots.set(0, reader.value(position)?);
            Ok(())
        })
    }

    /// For each position, the value of a move to each cell of the board. Its plies include the move.
    pub fn move_values(&self, batch: &PositionBatch, control: &dyn Control) -> Result<ValueArrays> {
        let rules = self.rules();
        self.look_up(batch, rules.cells(), control, |reader, position, slots| {
            for cell in position.moves(rules) {
                slots.set(cell.index(), reader.value(&position.after(rules, cell))?.before());
            }
            Ok(())
        })
    }

    /// The positions that an export's sample of this size and seed has. This needs no table.
    pub fn sample(
        &self,
        count: usize,
        seed: u64,
        numbering: Numbering,
        control: &dyn Control,
    ) -> Result<PositionBatch> {
        let rows = Export { sample: Some(count as u64), seed, numbering, ..Export::default() };
        self.sample_as(&rows, control)
    }

    /// The positions that an export's sample has under these settings. Only a filter needs a table.
    pub fn sample_as(&self, rows: &Export, control: &dyn Control) -> Result<PositionBatch> {
        let rules = self.rules();
        let width = match rules.keep() {
            Keep::Marks(keep) => keep,
            Keep::All => rules.cells().div_ceil(2),
        };
        let sampler = Sampler::new(rules, rows.first_side(), rows.seed);
        let count = sampler.draws.min(rows.most_rows().into()) as u64;
        let work = format!("a sample of {}", counted(count, "position"));
        Budget::new(work, None).take(count.saturating_mul(2 * width as u64 + 1))?;
        let mut batch = PositionBatch { numbering: rows.numbering, ..PositionBatch::default() };
        if rows.is_filtered() {
            let (rows, table) = (Export { sample: Some(count), ..*rows }, self.table(control)?);
            let memory = self.options().memory;
            rows.for_each_sampled(table, memory, control, |position| batch.push(position, width))?;
            return Ok(batch);
        }
        for (position, _) in sampler.positions().zip(0..count) {
            check_cancelled(control)?;
            batch.push(&position, width);
        }
        Ok(batch)
    }

    /// Has `fill` set up to `width` values for each position.
    fn look_up(
        &self,
        batch: &PositionBatch,
        width: usize,
        control: &dyn Control,
        fill: impl Fn(&mut Reader, &Position, &mut Slots) -> Result<()> + Sync,
    ) -> Result<ValueArrays> {
        let count = batch.turns.len();
        if !self.has_table() {
            // Bad input is refused before a solve, which may be long.
            (0..count).try_for_each(|index| batch.position(self.rules(), index).map(drop))?;
        }
        self.planner.look_up(control, |table| self.look_up_in(table, batch, width, control, &fill))
    }

    fn look_up_in(
        &self,
        table: &Table,
        batch: &PositionBatch,
        width: usize,
        control: &dyn Control,
        fill: &(impl Fn(&mut Reader, &Position, &mut Slots) -> Result<()> + Sync),
    ) -> Result<ValueArrays> {
        let count = batch.turns.len();
        let mut results = vec![ILLEGAL; count * width];
        let mut plies = vec![NO_PLIES; count * width];

        let fill_task = |first: usize, task: Slots| -> Result<()> {
            let mut reader = table.reader();
            let rows = task.results.chunks_mut(width).zip(task.plies.chunks_mut(width));
            for (index, (results, plies)) in (first..).zip(rows) {
                let position = batch.position(self.rules(), index)?;
                fill(&mut reader, &position, &mut Slots { results, plies })?;
            }
            Ok(())
        };
        let size = POSITIONS_PER_TASK * width;
        let stretches = results.chunks_mut(size).zip(plies.chunks_mut(size));
        let tasks = stretches.map(|(results, plies)| Slots { results, plies }).enumerate();
        let outcomes = run_tasks(tasks.collect(), true, control, |(nth, task)| {
            Ok(fill_task(nth * POSITIONS_PER_TASK, task))
        })?;
        // The outcomes are in order, so it is always the first bad position that is reported.
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(ValueArrays { results, plies })
    }
}
