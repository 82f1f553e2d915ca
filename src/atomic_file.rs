//! A file that appears whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::{Error, FileProblem, Result};

/// Collects bytes in `NAME.partial` and renames that to `NAME` on [`commit`](Self::commit).
///
/// The partial file has a fixed name and is locked. So a second writer is refused, and what a
/// killed process left behind is reused instead of piling up.
pub(crate) struct AtomicFile {
    file: File,
    path: PathBuf,
    partial: PathBuf,
    committed: bool,
}

impl AtomicFile {
    /// Fails now, before any long work, if `path` cannot be written.
    pub fn create(given: &Path) -> Result<Self> {
        let failed = Error::writing(given);
        // Write through a symbolic link instead of replacing it.
        let path = fs::canonicalize(given).unwrap_or_else(|_| given.to_owned());
        let names_folder = given.to_string_lossy().ends_with(std::path::is_separator);
        if names_folder || path.file_name().is_none() || (path.exists() && !path.is_file()) {
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        if path.exists() {
            File::options().append(true).open(&path).map_err(&failed)?;
        }
        let partial = with_suffix(&path, ".partial");
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(&partial);
        let file = file.map_err(&failed)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(FileProblem::Busy.at(given)),
            Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => {}
            Err(TryLockError::Error(cause)) => return Err(failed(cause)),
        }
        // Between our open and our lock, the last writer may have made this its finished file.
        let locked = file.try_clone().and_then(Handle::from_file).map_err(&failed)?;
        if !Handle::from_path(&partial).is_ok_and(|named| named == locked) {
            return Err(FileProblem::Busy.at(given));
        }
        file.set_len(0).map_err(&failed)?;
        Ok(Self { file, path, partial, committed: false })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn commit(mut self) -> Result<()> {
        self.file.sync_all().map_err(Error::writing(&self.path))?;
        fs::rename(&self.partial, &self.path).map_err(Error::writing(&self.path))?;
        self.committed = true;
        // Makes the rename outlast a power cut, on the systems that can sync a folder.
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if !self.committed {
            let _ = fs::remove_file(&self.partial);
        }
    }
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
