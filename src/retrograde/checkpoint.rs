//! Saves a solve between passes, and picks it up again.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Retrograde;
use crate::atomic_file::{AtomicFile, with_suffix};
use crate::control::Control;
use crate::error::{Error, FileProblem, Result};
use crate::parallel::run_tasks;
use crate::table::file::{Image, Kind, RecentBlocks, TableFile};
use crate::table::{Census, Contents, Layout};

/// The share of the time that checkpoints may take, unless the user sets an interval.
const COST_SHARE: f64 = 0.10;
/// Passes shrink fast at the end. If this many take less than a checkpoint, it would protect nothing.
const PASSES_WORTH_SAVING: u32 = 20;

pub(crate) struct Checkpoints {
    path: PathBuf,
    every: Option<Duration>,
    started: Instant,
    last_saved: Instant,
    last_offer: Instant,
    spent: Duration,
    last_cost: Duration,
    /// Waits for the disk while the solve goes on.
    committing: Option<JoinHandle<Result<()>>>,
}

impl Checkpoints {
    pub fn beside(table: &Path, every: Option<Duration>) -> Self {
        let (path, now) = (with_suffix(table, ".checkpoint"), Instant::now());
        Self {
            path,
            every,
            started: now,
            last_saved: now,
            last_offer: now,
            spent: Duration::ZERO,
            last_cost: Duration::ZERO,
            committing: None,
        }
    }

    /// The saved contents and the number of passes in them, if there is a sound checkpoint.
    pub(super) fn resume(&mut self, job: &Retrograde) -> Result<Option<(Contents, u32)>> {
        if !self.path.exists() {
            return Ok(None);
        }
        match self.load(job) {
            Ok((contents, passes)) => {
                job.control
                    .note(&format!("resuming from {} at pass {passes}", self.path.display()));
                Ok(Some((contents, passes)))
            }
            // Such a file holds nothing that could be saved.
            Err(
                error @ Error::File {
                    problem: FileProblem::Damaged(_) | FileProblem::Truncated(_),
                    ..
                },
            ) => {
                job.control.note(&format!("{error}; starting afresh"));
                Ok(None)
            }
            Err(Error::File { problem: FileProblem::Foreign(_), .. }) => {
                Err(self.in_the_way("is damaged, or is not a checkpoint"))
            }
            Err(error) => Err(error),
        }
    }

    /// Saves a checkpoint if one is due. Failing to save one is no reason to give up the solve.
    pub(super) fn offer(
        &mut self,
        job: &Retrograde,
        contents: &Contents,
        passes: u32,
    ) -> Result<()> {
        let (kind, census) = (Kind::Checkpoint { passes: passes as u8 }, &Census::default());
        let image = Image {
            rules: job.rules,
            shape: job.shape,
            kind,
            census,
            contents,
            kernel: job.kernel,
        };
        let is_due = self.is_due(&image);
        self.last_offer = Instant::now();
        if !is_due {
            return Ok(());
        }
        for saved in [self.await_commit(), self.save(&image, job.control)] {
            match saved {
                Ok(()) => {}
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => {
                    job.control.note(&format!("{error}; going on without this checkpoint"))
                }
            }
        }
        (self.last_cost, self.last_saved) = (self.last_offer.elapsed(), Instant::now());
        self.last_offer = self.last_saved;
        self.spent += self.last_cost;
        Ok(())
    }

    /// Call this once the table is safe on disk.
    pub fn remove(mut self) {
        let _ = self.await_commit();
        let _ = std::fs::remove_file(with_suffix(&self.path, ".partial"));
        let _ = std::fs::remove_file(&self.path);
    }

    fn save(&mut self, image: &Image, control: &dyn Control) -> Result<()> {
        let output = AtomicFile::create(&self.path)?;
        image.write(&output, control)?;
        let committing = thread::Builder::new().spawn(|| output.commit());
        self.committing = Some(committing.map_err(Error::writing(&self.path))?);
        Ok(())
    }

    fn await_commit(&mut self) -> Result<()> {
        self.committing.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }

    fn is_due(&self, image: &Image) -> bool {
        if let Some(every) = self.every {
            return self.last_saved.elapsed() >= every;
        }
        let (elapsed, last_pass) = (self.started.elapsed(), self.last_offer.elapsed());
        let is_worth = |cost: Duration| {
            // The census and the table are still to come, and together take twice as long.
            let least_total = elapsed + 3 * cost;
            let is_nearly_done = PASSES_WORTH_SAVING * last_pass < cost;
            self.spent + cost <= least_total.mul_f64(COST_SHARE) && !is_nearly_done
        };
        // The table fills as the passes go on, so the last cost alone would be too low. Writing
        // the packed bytes adds up to half.
        elapsed > Duration::from_secs(1)
            && is_worth(self.last_cost)
            && is_worth(image.time_to_pack().mul_f64(1.5))
    }

    fn in_the_way(&self, why: &str) -> Error {
        Error::invalid(format!(
            "{} {why}; delete it, or choose another path for the table",
            self.path.display()
        ))
    }

    fn load(&self, job: &Retrograde) -> Result<(Contents, u32)> {
        let (file, _) = TableFile::open(&self.path)?;
        let Kind::Checkpoint { passes } = file.kind else {
            return Err(self.in_the_way("is a finished table, not a checkpoint"));
        };
        if file.rules != *job.rules {
            let why = format!("is a checkpoint of other rules ({}, not {})", file.rules, job.rules);
            return Err(self.in_the_way(&why));
        }
        let wide = job.start_wide || u32::from(passes) > Layout::PACKED_PLIES + 1;
        job.check_memory(wide)?;
        let mut contents = Contents::new(job.shape, wide)?;
        job.control.begin("reading the checkpoint", 0);

        let tasks = (0..).step_by(1 << 18).zip(contents.flat.chunks_mut(1 << 18)).collect();
        run_tasks(tasks, true, job.control, |(first, codes)| {
            let mut recent = RecentBlocks::default();
            (first..).zip(codes).try_for_each(|(place, code)| {
                file.flat(&mut recent, place).map(|found| *code = found.0)
            })
        })?;
        if let Some(planes) = &mut contents.planes {
            let (layout, step) = (planes.layout, planes.layout.shelves_per_task());
            let first_rows = (0..).step_by(step * layout.rows_per_shelf);
            let tasks =
                first_rows.zip(planes.rows_mut().chunks(step * layout.slots_per_shelf)).collect();
            run_tasks(tasks, true, job.control, |(first, mut rows)| {
                let mut recent = RecentBlocks::default();
                for row in 0..(rows.slots() / layout.slots_per_shelf * layout.rows_per_shelf) as u64
                {
                    let (stored, slot) = (file.row(&mut recent, first + row)?, layout.slot(row));
                    rows.fill(layout, slot, stored.usual());
                    for (lane, entry) in stored.exceptions() {
                        rows.set(layout, slot, lane, entry);
                    }
                }
                Ok(())
            })?;
        }
        Ok((contents, passes.into()))
    }
}

impl Drop for Checkpoints {
    /// A solve that is stopped keeps its latest checkpoint.
    fn drop(&mut self) {
        let _ = self.await_commit();
    }
}
