//! A file that one process owns while it works.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use same_file::Handle;

use super::positioned::write_all_at;
use super::{durable, regular_file};
use crate::error::FileProblem;
use crate::problem::{Problem, Result};

/// A new, locked file for reading and writing, which is removed on drop unless it is kept.
///
/// Its name is fixed. So a second process is refused, and what a killed process left behind is
/// replaced instead of piling up.
pub(crate) struct WorkFile {
    file: File,
    path: PathBuf,
    is_kept: AtomicBool,
}

impl WorkFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::create_with(path.to_owned(), File::options(), path)
    }

    /// Adds reading and writing to `options`. A failure names `purpose`, which is the path that
    /// the user gave.
    pub fn create_with(path: PathBuf, mut options: OpenOptions, purpose: &Path) -> Result<Self> {
        let failed = |cause| failure(cause, purpose);
        if regular_file::is_at(&path)? {
            // It is removed and not emptied, because it may be a hard link to some other file.
            let leftover = File::options().write(true).open(&path).map_err(failed)?;
            drop(Self::claim(leftover, path.clone()).map_err(failed)?);
        }
        let file = options.read(true).write(true).create_new(true).open(&path).map_err(failed)?;
        Self::claim(file, path).map_err(failed)
    }

    /// Takes over the file that an earlier process kept, if it is there. It stays kept.
    pub fn reopen(path: &Path) -> Result<Option<Self>> {
        if !regular_file::is_at(path)? {
            return Ok(None);
        }
        let failed = |cause| failure(cause, path);
        let file = File::options().read(true).write(true).open(path).map_err(failed)?;
        let reopened = Self::claim(file, path.to_owned()).map_err(failed)?;
        reopened.set_kept(true);
        Ok(Some(reopened))
    }

    /// Says whether the file is to stay when this is dropped.
    pub fn set_kept(&self, is_kept: bool) {
        self.is_kept.store(is_kept, Relaxed);
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn claim(file: File, path: PathBuf) -> io::Result<Self> {
        if is_held_by_another(&file.try_lock()) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let claimed = Self { file, path, is_kept: false.into() };
        // Between our open and our lock, the last owner may have renamed or removed it.
        if !claimed.is_in_place() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(claimed)
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        write_all_at(self.file(), offset, bytes).map_err(Problem::writing(&self.path))
    }

    /// Waits until the disk has the bytes that were written.
    pub fn sync(&self) -> Result<()> {
        durable::sync(&self.file).map_err(Problem::writing(&self.path))
    }

    /// Gives the bytes from `len` on back to the disk, if it can.
    pub fn truncate(&self, len: u64) {
        let _ = self.file().set_len(len);
    }

    /// Keeps the file, under another name.
    pub fn rename(self, to: &Path) -> Result<()> {
        // Without locks, a second process may have put its own unfinished file in our place.
        if !self.is_in_place() {
            let cause = format!("{} was removed or replaced meanwhile", self.path.display());
            return Err(Problem::writing(to)(io::Error::other(cause)));
        }
        fs::rename(&self.path, to).map_err(Problem::writing(to))
    }

    /// The open file is asked anew each time, since its inode number may change. On FAT and exFAT,
    /// macOS gives an empty file another at its first write.
    fn is_in_place(&self) -> bool {
        let ours = self.file.try_clone().and_then(Handle::from_file);
        matches!(regular_file::is_at(&self.path), Ok(true))
            && Handle::from_path(&self.path).is_ok_and(|named| ours.is_ok_and(|ours| ours == named))
    }
}

impl Drop for WorkFile {
    fn drop(&mut self) {
        if !self.is_kept.load(Relaxed) && self.is_in_place() {
            regular_file::discard(&self.path);
        }
    }
}

fn failure(cause: io::Error, path: &Path) -> Problem {
    match cause.kind() {
        io::ErrorKind::AlreadyExists => FileProblem::Busy.at(path),
        _ => Problem::writing(path)(cause),
    }
}

/// Any other failure means that the file system has no locks, as with some NFS. The work then
/// goes on without one.
fn is_held_by_another(attempt: &Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_file_system_without_locks_is_not_taken_for_a_rival() {
        let no_locks = TryLockError::Error(io::Error::from_raw_os_error(libc::ENOLCK));
        assert!(!is_held_by_another(&Err(no_locks)));
        assert!(is_held_by_another(&Err(TryLockError::WouldBlock)));
    }

    #[test]
    fn a_file_whose_inode_number_changes_is_still_published() {
        let folder = TempDir::new().unwrap();
        let [path, renumbered, target] = ["t.partial", "new", "t"].map(|n| folder.path().join(n));
        let mut ours = WorkFile::create(&path).unwrap();
        // Both the name and the open file now have another number.
        ours.file = File::create(&renumbered).unwrap();
        fs::rename(renumbered, path).unwrap();
        ours.write_at(0, b"a table").unwrap();
        ours.rename(&target).unwrap();
        assert_eq!(fs::read(target).unwrap(), b"a table");
    }

    #[test]
    fn a_rivals_unfinished_file_is_neither_published_nor_removed() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("t.partial");
        let target = folder.path().join("t");
        let ours = WorkFile::create(&path).unwrap();
        ours.file().unlock().unwrap();
        let _rival = WorkFile::create(&path).unwrap();
        assert!(ours.rename(&target).unwrap_err().to_string().contains("replaced meanwhile"));
        assert!(path.exists() && !target.exists());
    }
}
