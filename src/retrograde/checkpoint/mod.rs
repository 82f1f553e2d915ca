//! Saves a solve between passes, and picks it up again.
//!
//! A checkpoint is the chunks in each rank's scratch file, and the small `FILE.checkpoint` that
//! points at them. It is the same whether the table is in memory or in chunks, so a solve may be
//! resumed with more memory or with less.

mod contents;
mod resume;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(super) use contents::restore;

use super::Retrograde;
use crate::control::{Control, check_cancelled};
use crate::platform::atomic_file::with_suffix;
use crate::platform::patience::Patience;
use crate::platform::regular_file;
use crate::platform::schedule::Schedule;
use crate::platform::team::Team;
use crate::platform::threads::Background;
use crate::problem::{Problem, Result};
use crate::table::chunks::{ChunkStore, Sealed};
use crate::table::file::CheckpointFile;
use crate::table::{Contents, RowLayout};

/// Until one has been timed, a checkpoint is taken to save this many bytes a second.
const CHUNK_BYTES_PER_SECOND: f64 = 5e8;

/// Where and when to save.
pub(crate) struct CheckpointPlan {
    /// `FILE.checkpoint`. Only rank 0 uses it.
    pub path: PathBuf,
    /// This rank's scratch file.
    pub scratch_file: PathBuf,
    pub every: Option<Duration>,
}

pub(crate) struct Checkpoints<'a> {
    path: &'a Path,
    pub team: &'a Team,
    pub store: ChunkStore,
    /// The passes that the store held when it was opened.
    pub passes_done: u32,
    /// The passes that are done, if that is more than the last checkpoint holds.
    unsaved_passes: Option<u32>,
    /// A pass changes the table in place, so only its end can be saved. Passes therefore run under
    /// this control, and no other may cut one short.
    pub(super) patience: Arc<Patience<'a>>,
    schedule: Schedule,
    /// Waits for the disk while the solve goes on. A solve that is stopped waits for it in turn,
    /// and so keeps its latest checkpoint.
    committing: Background,
}

impl<'a> Checkpoints<'a> {
    /// Opens the last checkpoint if it is sound, and otherwise an empty store. That holds up to
    /// `chunk_memory` bytes in memory.
    pub fn open(
        job: &Retrograde<'a>,
        plan: &'a CheckpointPlan,
        team: &'a Team,
        chunk_memory: u64,
    ) -> Result<Self> {
        let (store, passes_done) = resume::open_store(job, plan, team, chunk_memory)?;
        let patience = match team.ranks {
            1 => Patience::new(job.control),
            // Each rank hears of a stop at another time, and their launcher soon kills them all.
            _ => Patience::lasting(Duration::ZERO, job.control),
        };
        Ok(Self {
            path: &plan.path,
            team,
            store,
            passes_done,
            unsaved_passes: None,
            patience: Arc::new(patience),
            schedule: Schedule::new(plan.every),
            committing: Background::default(),
        })
    }

    /// Saves the table after a pass, if a checkpoint is due or the solve must go on in chunks.
    /// Without `contents`, the table is in the store.
    pub(super) fn offer(
        &mut self,
        job: &Retrograde,
        contents: Option<&Contents>,
        passes: u32,
    ) -> Result<()> {
        self.unsaved_passes = Some(passes);
        check_cancelled(job.control)?;
        let store = &self.store;
        let cost = || match contents {
            Some(contents) => contents::time_to_save(contents),
            None => Duration::from_secs_f64(store.unsaved_bytes() as f64 / CHUNK_BYTES_PER_SECOND),
        };
        let is_due = contents.is_some_and(|contents| job.cannot_widen(contents, passes))
            || self.schedule.end_pass(cost);
        if self.team.follow_first(is_due)? {
            self.save(job, contents, passes)?;
        }
        Ok(())
    }

    /// Hands `result` on. If it is a stop, the passes that are done are saved where that is quick.
    pub fn save_if_stopped<T>(
        &mut self,
        job: &Retrograde,
        contents: Option<&Contents>,
        result: Result<T>,
    ) -> Result<T> {
        if result.as_ref().is_err_and(Problem::is_cancellation)
            && let Some(mut passes) = self.unsaved_passes
            && let Some(control) = &self.patience.for_saving()
        {
            // A table may have widened for the last pass, which found nothing and was not offered.
            // That pass then counts as done, so that the table is restored as a wide one.
            if contents.and_then(|all| all.planes.as_ref()).is_some_and(|rows| rows.layout.wide) {
                passes = passes.max(RowLayout::PACKED_PLIES + 2);
            }
            self.save(&Retrograde { control, ..*job }, contents, passes)?;
            if let Err(error) = self.committing.wait() {
                control.note(&error.to_string());
            }
        }
        result
    }

    /// Call this once the table is safe on disk.
    pub fn remove(mut self) {
        let _ = self.committing.wait();
        if self.team.is_first() {
            regular_file::discard(&with_suffix(self.path, ".partial"));
            regular_file::discard(self.path);
        }
        self.store.remove();
    }

    /// Failing to save a checkpoint is no reason to give up the solve.
    fn save(&mut self, job: &Retrograde, contents: Option<&Contents>, passes: u32) -> Result<()> {
        let complain = |complaint: &str| {
            job.control.note(&format!("{complaint}; going on without this checkpoint"));
        };
        if let Err(error) = self.committing.wait() {
            complain(&error.to_string());
        }
        job.control.begin("writing a checkpoint", self.store.classes() as u64);
        let recovered = self.store.recover_from_failed_sync(contents.is_some(), job.control);
        let written = recovered.and_then(|()| match contents {
            Some(contents) => contents::save(job, contents, passes, &self.store),
            None => self.store.save(job.control),
        });
        let sealed = match written.and_then(|()| self.store.seal()) {
            Err(problem) if problem.is_cancellation() => return Err(problem),
            sealed => sealed,
        };
        let file = CheckpointFile { rules: job.rules.clone(), passes: passes as u8, lists: vec![] };
        let committed = match self.team.ranks {
            1 => self.commit_meanwhile(sealed, file).map_err(|error| error.to_string()),
            _ => self.commit_together(sealed, file)?,
        };
        self.schedule.end_checkpoint();
        if let Err(complaint) = committed {
            complain(&complaint);
            self.store.discard_unsealed(contents.is_some());
        } else {
            self.unsaved_passes = None;
            self.patience.mark_saved();
        }
        Ok(())
    }

    fn commit_meanwhile(&mut self, sealed: Result<Sealed>, file: CheckpointFile) -> Result<()> {
        let sealed = sealed?;
        let path = self.path.to_owned();
        let commit = move || {
            sealed.sync()?;
            CheckpointFile { lists: vec![sealed.list], ..file }.write(&path)?;
            sealed.replace_earlier();
            Ok(())
        };
        self.committing.start(commit).map_err(Problem::writing(self.path))
    }

    /// Rank 0 writes the checkpoint's file once the disk of every rank has its chunks.
    fn commit_together(
        &self,
        sealed: Result<Sealed>,
        file: CheckpointFile,
    ) -> Result<Result<(), String>> {
        let synced = sealed.and_then(|sealed| sealed.sync().map(|()| sealed));
        let list = synced.as_ref().map(|sealed| sealed.list).map_err(Problem::to_string);
        let written = self.team.share_or_complain(list)?.and_then(|lists| match self.team.rank {
            0 => CheckpointFile { lists, ..file }.write(self.path).map_err(|e| e.to_string()),
            _ => Ok(()),
        });
        let written = self.team.follow_first(written)?;
        if let (Ok(sealed), Ok(())) = (synced, &written) {
            sealed.replace_earlier();
        }
        Ok(written)
    }
}
