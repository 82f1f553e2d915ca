//! A solve that ends in a file: in memory if the table fits, and otherwise in chunks.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::scratch::{self, Paths};
use super::{Forecast, Solver, Storage};
use crate::error::Error;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::disk::HAS_DISK;
use crate::platform::team::Team;
use crate::platform::threads::thread_count;
use crate::platform::{memory, regular_file};
use crate::problem::{Cause, Problem, Result};
use crate::retrograde::{CheckpointPlan, Checkpoints, Demand, Retrograde, Streaming};
use crate::table::chunks::{Ownership, Tiling};
use crate::table::file::{CheckpointFile, Version, open_table, write_rows};
use crate::table::{Census, Contents, Shape, Store, Table};

/// How often a solve goes back to its checkpoint because the scratch file was damaged under it.
const MOST_RETRIES: usize = 2;

/// What one rank did in a solve that several shared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankShare {
    /// The sheets that its passes read, which is a measure of its work.
    pub sheets_read: u64,
    /// The compressed size of its part of the finished table.
    pub table_bytes: u64,
    /// The bytes that it sent to other ranks.
    pub sent_bytes: u64,
}

#[derive(Default)]
pub(crate) struct Saved {
    /// The table, if it was solved in memory.
    pub table: Option<Table>,
    /// What each rank did, if it was solved in chunks.
    pub shares: Vec<RankShare>,
}

impl Saved {
    /// The table that is in memory, or else the one in the file that was written.
    pub fn into_table(self, path: &Path) -> Result<Table> {
        self.table.map_or_else(|| open_table(path), Ok)
    }
}

impl Solver<'_> {
    /// This rank's part in solving the game and writing `path`.
    pub(crate) fn save(&self, path: &Path, team: &Team) -> Result<Saved> {
        team.together(|| {
            team.check_same_job(&format!("solving {}", self.rules))?;
            let shape = Shape::new(&self.rules);
            if team.ranks > 1 && shape.tiling().is_none() {
                self.control.note("this game does not fall into chunks, so rank 0 solves it alone");
                let alone = team.is_first().then(|| self.save(path, &Team::alone()));
                return alone.unwrap_or(Ok(Saved::default()));
            }
            let output = team.is_first().then(|| AtomicFile::create(path)).transpose()?;
            // No rank may touch its scratch file before rank 0 has the table to itself.
            team.wait_for_all()?;
            let paths = Paths::new(self, output.as_ref().map_or(path, AtomicFile::path), team)?;
            let mut saving = Saving { solver: self, team, paths, output };
            saving.run(shape).inspect_err(|problem| {
                let CheckpointPlan { path, scratch_file, .. } = &saving.paths.checkpoints;
                self.note_what_is_kept(problem, path, Some(scratch_file));
            })
        })
    }

    /// Solves a game that may not fit in memory, through a table file that nobody else sees.
    pub(super) fn solve_in_scratch(&self, folder: &Path) -> Result<Table> {
        let path = scratch::table_path(folder, &self.rules)?;
        let table = self.save(&path, &Team::alone())?.into_table(&path)?;
        // The table holds the file open, and can go on reading it once its name is gone.
        regular_file::discard(&path);
        Ok(table)
    }

    /// Says what a solve that was stopped has left. This asks the disk, which is all that the next
    /// solve will do. Only the sweep has a scratch file.
    pub(super) fn note_what_is_kept(
        &self,
        problem: &Problem,
        checkpoint: &Path,
        scratch_file: Option<&Path>,
    ) {
        if !problem.is_cancellation() {
            return;
        }
        let version = if scratch_file.is_some() { Version::Rows } else { Version::Diagram };
        let Ok(Some(saved)) = CheckpointFile::find(checkpoint, &self.rules, version, &()) else {
            return self.control.note("nothing is kept, so the same solve would start afresh");
        };
        // The sweep's checkpoint counts its passes, and a diagram's names the last.
        let last_pass = saved.passes.saturating_sub(scratch_file.is_some().into());
        let beside = scratch_file.map(|file| format!(" and {}", file.display()));
        self.control.note(&format!(
            "the work to the end of pass {last_pass} is kept in {}{}; run the same solve again to \
             go on from there",
            checkpoint.display(),
            beside.unwrap_or_default()
        ));
    }

    /// Keeps a limit that the table would fit in by itself. If this fails too, the refusal stands.
    pub(super) fn solve_in_temporary_folder(&self, refusal: Problem) -> Result<Table> {
        let Some(Ok(folder)) = HAS_DISK.then(tempfile::tempdir) else { return Err(refusal) };
        let table = self.solve_in_scratch(folder.path());
        table.map_err(|problem| if problem.is_cancellation() { problem } else { refusal })
    }

    /// Whether the table fits in memory even if it widens.
    pub(super) fn fits_for_certain(&self, shape: &Shape) -> bool {
        shape.tiling().is_none() || self.retrograde(shape).check_memory(true).is_ok()
    }
}

/// One rank's part in a solve, once its files are named.
struct Saving<'a> {
    solver: &'a Solver<'a>,
    team: &'a Team,
    paths: Paths,
    /// Only rank 0 has this, until the table is written.
    output: Option<AtomicFile>,
}

impl Saving<'_> {
    fn run(&mut self, shape: Shape) -> Result<Saved> {
        let Self { solver, team, .. } = *self;
        let memory =
            memory::allowance(solver.memory_limit, Forecast::most_memory(&shape, team.ranks));
        let forecast = Forecast::new(solver, &shape, memory, team.ranks);
        let reserved = Forecast::beside_table(solver, &shape, memory);
        let job = Retrograde { free_memory: memory, reserved, ..solver.retrograde(&shape) };
        if forecast.storage == Storage::Memory {
            job.check_memory(false).map_err(|error| cannot_spill(&shape, error))?;
            match self.solve_in_memory(&job) {
                Ok((contents, census)) => {
                    let table = Table::new(&solver.rules, shape, census, Store::Memory(contents));
                    return Ok(Saved { table: Some(table), shares: Vec::new() });
                }
                Err(error) if error.is_out_of_memory() && forecast.least_memory <= memory => {
                    solver.control.note(&format!("{error}; going on in compressed chunks"));
                }
                Err(error) => return Err(error),
            }
        }
        let tiling = shape.tiling().expect("only a table with chunks leaves the memory");
        if memory < forecast.least_memory {
            let work = format!("solving {}, even with the disk's help,", solver.rules);
            return Err(Problem::out_of_memory(work, forecast.least_memory, memory));
        }
        self.paths.check_room(solver, &forecast, team)?;
        let mut retries = 0;
        loop {
            match self.solve_in_chunks(&job, tiling, memory) {
                Err(error) if error.is_damage() && team.ranks == 1 && retries < MOST_RETRIES => {
                    solver.control.note(&format!("{error}; going back to the last checkpoint"));
                    retries += 1;
                }
                shares => return Ok(Saved { table: None, shares: shares? }),
            }
        }
    }

    fn solve_in_memory(&mut self, job: &Retrograde) -> Result<(Contents, Census)> {
        let mut checkpoints = Checkpoints::open(job, &self.paths.checkpoints, self.team, 0)?;
        let (contents, census) = job.run(Some(&mut checkpoints))?;
        let Retrograde { rules, shape, kernel, control, .. } = *job;
        if let Some(output) = self.output.take() {
            let written = write_rows(&output, rules, shape, &contents, &census, kernel, control);
            checkpoints.save_if_stopped(job, Some(&contents), written)?;
            output.commit()?;
        }
        checkpoints.remove();
        Ok((contents, census))
    }

    fn solve_in_chunks(
        &mut self,
        job: &Retrograde,
        tiling: Tiling,
        memory: u64,
    ) -> Result<Vec<RankShare>> {
        let team = self.team;
        let demand = Demand::new(tiling, team.ranks);
        let mut budget = demand.budget(self.share_of(memory).max(demand.least()), thread_count());
        let turns_per_step = team.share(budget.turns_per_step)?.into_iter().min();
        budget.turns_per_step = turns_per_step.unwrap_or(1);
        let ownership = &Ownership::new(&job.rules.board, tiling.index, team.ranks);
        let solve = Streaming { job, tiling, ownership, budget };

        let mut checkpoints =
            Checkpoints::open(job, &self.paths.checkpoints, team, budget.chunk_bytes)?;
        let written = solve.run(&mut checkpoints).and_then(|(table, sheets_read)| {
            table.write(solve.sweep(&checkpoints), self.output.as_ref(), &self.paths.table)?;
            Ok(sheets_read)
        });
        let sheets_read = checkpoints.save_if_stopped(job, None, written)?;
        self.output.take().map(AtomicFile::commit).transpose()?;
        // No rank gets past this exchange until rank 0 has committed the table, so none removes
        // its chunks too soon.
        let shares = team.share(RankShare {
            sheets_read,
            table_bytes: checkpoints.store.stored_bytes(),
            sent_bytes: team.sent_bytes.get(),
        })?;
        checkpoints.remove();
        Ok(shares)
    }

    /// The memory that this rank takes. Where the user's limit is not what binds, it leaves a
    /// quarter to the system's file cache, and shares the rest with the ranks on its machine.
    fn share_of(&self, memory: u64) -> u64 {
        let is_limit = self.solver.memory_limit == Some(memory);
        if is_limit { memory } else { memory / 4 * 3 / self.team.ranks_here.len() as u64 }
    }
}

/// Says why the disk is no help to a game that has no chunks.
fn cannot_spill(shape: &Shape, mut error: Problem) -> Problem {
    if let (Cause::Failed(Error::OutOfMemory { work, .. }), Shape::Ordinary(_)) =
        (&mut error.cause, shape)
    {
        work.push_str(", which cannot use the disk as no mark vanishes,");
    }
    error
}
