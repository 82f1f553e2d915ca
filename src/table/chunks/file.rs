//! The scratch file, which holds the chunks that were spilled or saved.
//!
//! Nothing that a checkpoint refers to is overwritten until a later checkpoint is safe on disk. So
//! a kill at any moment leaves the last one whole.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::free_space::{FreeSpace, Span};
use crate::error::FileProblem;
use crate::platform::positioned::read_exact_at;
use crate::platform::threads::lock;
use crate::platform::work_file::WorkFile;
use crate::problem::{Problem, Result};

/// Where some bytes are in the file, and their checksum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub offset: u64,
    pub len: u64,
    pub checksum: u64,
}

impl Place {
    pub(super) fn span(self) -> Span {
        Span { offset: self.offset, len: self.len }
    }

    pub(super) fn holds(self, bytes: &[u8]) -> bool {
        self.len == bytes.len() as u64 && self.checksum == xxh3_64(bytes)
    }
}

pub(super) struct ChunkFile {
    pub file: WorkFile,
    free: Mutex<FreeSpace>,
    /// The spans that only a checkpoint still needs.
    retired: Mutex<Vec<Span>>,
    /// Whether a sync has failed, so that the disk may lack bytes that were written before it.
    pub is_in_doubt: AtomicBool,
}

impl ChunkFile {
    pub fn new(file: WorkFile) -> Self {
        Self { file, free: Mutex::default(), retired: Mutex::default(), is_in_doubt: false.into() }
    }

    /// Declares all of a reopened file free, but for these spans.
    pub fn keep_only(&self, used: Vec<Span>) {
        *lock(&self.free) = FreeSpace::around(used);
    }

    pub fn write(&self, bytes: &[u8]) -> Result<Place> {
        let span = lock(&self.free).take(bytes.len() as u64, u64::MAX).expect("there is no limit");
        self.file.write_at(span.offset, bytes).inspect_err(|_| self.release(span))?;
        Ok(Place { offset: span.offset, len: span.len, checksum: xxh3_64(bytes) })
    }

    pub fn read(&self, place: Place) -> Result<Vec<u8>> {
        let mut bytes = vec![0; place.len as usize];
        let problem = match read_exact_at(self.file.file(), place.offset, &mut bytes) {
            Ok(()) if place.holds(&bytes) => return Ok(bytes),
            Ok(()) => FileProblem::Damaged(format!(
                "the chunk at byte {} fails its checksum",
                place.offset
            )),
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                FileProblem::Truncated(format!("it ends before byte {}", place.span().end()))
            }
            Err(cause) => return Err(Problem::reading(self.file.path())(cause)),
        };
        Err(problem.at(self.file.path()))
    }

    /// Frees a span that no checkpoint refers to.
    pub fn release(&self, span: Span) {
        lock(&self.free).give_back(span);
    }

    /// Frees a span once the next checkpoint is safe.
    pub fn retire(&self, span: Span) {
        lock(&self.retired).push(span);
    }

    /// Gives the unused end of the file back to the disk.
    pub fn trim(&self) {
        let free = lock(&self.free);
        self.file.truncate(free.end);
    }

    /// Writes the list of a checkpoint's chunks.
    pub fn seal(self: &Arc<Self>, list: &[u8]) -> Result<Sealed> {
        let list = self.write(list)?;
        let outdated = std::mem::replace(&mut *lock(&self.retired), vec![list.span()]);
        Ok(Sealed { file: Arc::clone(self), list, outdated })
    }
}

/// A checkpoint that is written, but that has not yet taken the place of the last.
pub(crate) struct Sealed {
    file: Arc<ChunkFile>,
    /// Where the list of its chunks is.
    pub list: Place,
    /// The spans that only earlier checkpoints need.
    outdated: Vec<Span>,
}

impl Sealed {
    /// Waits until the disk has the checkpoint. From then on the file outlasts this process.
    pub fn sync(&self) -> Result<()> {
        self.end_sync(self.file.file.sync())
    }

    pub(super) fn end_sync(&self, outcome: Result<()>) -> Result<()> {
        outcome.inspect_err(|_| self.file.is_in_doubt.store(true, Relaxed))?;
        self.file.file.set_kept(true);
        Ok(())
    }

    /// Call this once no earlier checkpoint can be resumed from.
    pub fn replace_earlier(mut self) {
        self.outdated.drain(..).for_each(|span| self.file.release(span));
    }
}

impl Drop for Sealed {
    /// If this checkpoint came to nothing, the last one is still needed.
    fn drop(&mut self) {
        lock(&self.file.retired).append(&mut self.outdated);
    }
}
