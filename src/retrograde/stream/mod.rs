//! Solves a table that is held as chunks, a group of shelves at a time.
//!
//! The kernel is the one that solves in memory. Only the way to its rows differs.

mod budget;
mod census;
mod group;
mod openings;
mod pass;

pub(crate) use budget::{Budget, Demand};

use super::outlook::Outlook;
use super::{Checkpoints, Retrograde, longest_distance};
use crate::problem::Result;
use crate::table::RowLayout;
use crate::table::chunks::{Ownership, Sweep, Tiling};
use crate::table::file::ChunkedTable;

/// One rank's part in a solve.
pub(crate) struct Streaming<'a> {
    pub job: &'a Retrograde<'a>,
    pub tiling: Tiling<'a>,
    pub ownership: &'a Ownership,
    pub budget: Budget,
}

impl<'a> Streaming<'a> {
    pub fn sweep<'b>(&'b self, checkpoints: &'b Checkpoints) -> Sweep<'b> {
        Sweep {
            store: &checkpoints.store,
            ownership: self.ownership,
            team: checkpoints.team,
            control: self.job.control,
            workers: self.budget.workers,
            turns_per_step: self.budget.turns_per_step,
        }
    }

    /// Runs the passes that the checkpoint, if there is one, has left. Also counts the sheets
    /// that this rank read in them.
    pub fn run(&self, checkpoints: &mut Checkpoints) -> Result<(ChunkedTable<'a>, u64)> {
        let Self { job, tiling, .. } = *self;
        let mut outlook = Outlook::new();
        let mut changed = pass::Changed::everything(tiling);
        let mut sheets_read = 0;
        for plies in checkpoints.passes_done..=longest_distance(tiling.index) + 1 {
            let layout = RowLayout::new(tiling.index, plies > RowLayout::PACKED_PLIES);
            outlook.begin_pass();
            let sweep = Sweep { control: &*checkpoints.patience, ..self.sweep(checkpoints) };
            let pass = pass::run(self, sweep, layout, plies, &changed)?;
            sheets_read += pass.sheets_read;
            changed = pass.changed;
            if changed.is_nothing() && plies >= job.last_seeding_pass() {
                return Ok((self.finish(self.sweep(checkpoints), layout)?, sheets_read));
            }
            outlook.end_pass(plies, job.control);
            checkpoints.offer(job, None, plies + 1)?;
        }
        Err(job.too_long(tiling.index))
    }

    /// Takes the census, and values the openings.
    fn finish(&self, sweep: Sweep, layout: RowLayout) -> Result<ChunkedTable<'a>> {
        let Retrograde { rules, shape, kernel, .. } = *self.job;
        let census = census::run(self, sweep, layout)?;
        let short_openings = openings::run(self, sweep)?;
        let tiling = self.tiling;
        Ok(ChunkedTable { rules, shape, tiling, layout, kernel, census, short_openings })
    }
}
