//! Bytes that can be written at any offset, so that one writer serves files and memory alike.

use std::path::Path;
use std::sync::Mutex;

use super::atomic_file::AtomicFile;
use super::threads::lock;
use crate::problem::Result;

/// Any number of threads may write at once.
pub(crate) trait ByteSink: Sync {
    /// The path, if this is a file.
    fn file_path(&self) -> Option<&Path>;

    /// Grows to hold the bytes, if need be.
    fn put(&self, offset: u64, bytes: &[u8]) -> Result<()>;
}

impl ByteSink for AtomicFile {
    fn file_path(&self) -> Option<&Path> {
        Some(self.path())
    }

    fn put(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.write_at(offset, bytes)
    }
}

impl ByteSink for Mutex<Vec<u8>> {
    fn file_path(&self) -> Option<&Path> {
        None
    }

    fn put(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        let mut all = lock(self);
        let (start, end) = (offset as usize, offset as usize + bytes.len());
        if all.len() < end {
            all.resize(end, 0);
        }
        all[start..end].copy_from_slice(bytes);
        Ok(())
    }
}
