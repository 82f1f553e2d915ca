//! A file that appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::durable;
use super::positioned::write_all_at;
use super::regular_file::not_regular;
use super::work_file::WorkFile;
use crate::problem::{Problem, Result};

/// The longest chain of symbolic links that is followed. Linux has the same limit.
const MOST_LINKS: usize = 40;

/// Collects bytes in `NAME.partial` and renames that to `NAME` on [`commit`](Self::commit).
pub(crate) struct AtomicFile {
    partial: WorkFile,
    path: PathBuf,
}

impl AtomicFile {
    /// Fails now, before any long work, if `given` cannot be written.
    pub fn create(given: &Path) -> Result<Self> {
        let replaced = file_to_replace(given).map_err(Problem::writing(given))?;
        let path = follow_links(given).map_err(Problem::writing(given))?;
        let partial_path = with_suffix(&path, ".partial");
        let partial = match replaced {
            Some(old) => create_like(&old, partial_path, given)?,
            None => WorkFile::create_with(partial_path, File::options(), given)?,
        };
        Ok(Self { partial, path })
    }

    pub fn file(&self) -> &File {
        self.partial.file()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        write_all_at(self.file(), offset, bytes).map_err(Problem::writing(&self.path))
    }

    /// Makes these bytes the whole file.
    pub fn commit_with(self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_at(0, bytes.as_ref())?;
        self.commit()
    }

    pub fn commit(self) -> Result<()> {
        durable::sync(self.file()).map_err(Problem::writing(&self.path))?;
        self.partial.rename(&self.path)?;
        // Makes the rename outlast a power cut, on the systems that can sync a folder.
        let _ = File::open(folder_of(&self.path)).and_then(|folder| durable::sync(&folder));
        Ok(())
    }
}

/// The file that is at `path` now, if any. It is an error if that one may not be replaced.
fn file_to_replace(path: &Path) -> io::Result<Option<Metadata>> {
    if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(not_regular());
    }
    let Ok(old) = fs::metadata(path) else { return Ok(None) };
    if !old.is_file() {
        return Err(not_regular());
    }
    let writable = Handle::from_file(File::options().append(true).open(path)?)?;
    // Replacing a log would lose what it holds, and all that is written to it later.
    for (stream, name) in [(Handle::stdout(), "output"), (Handle::stderr(), "error")] {
        if stream.is_ok_and(|stream| stream == writable) {
            return Err(io::Error::other(format!("standard {name} goes to the same file")));
        }
    }
    Ok(Some(old))
}

/// Where a chain of symbolic links ends, whether or not there is a file yet. We write there, so
/// that the links stay.
fn follow_links(given: &Path) -> io::Result<PathBuf> {
    let mut path = given.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        let folder = fs::canonicalize(folder_of(&path))?;
        if fs::canonicalize("/dev/fd").is_ok_and(|descriptors| descriptors == folder) {
            return Err(io::Error::other("it is an open stream; name the file itself"));
        }
        path = folder.join(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Creates a file that the same people may read and write as `old`.
#[cfg(unix)]
fn create_like(old: &Metadata, path: PathBuf, purpose: &Path) -> Result<WorkFile> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    let mut private = File::options();
    private.mode(0o600);
    let new = WorkFile::create_with(path, private, purpose)?;
    // Only root may give a file away, and some file systems have neither owners nor modes.
    let _ = fchown(new.file(), None, Some(old.gid()));
    let _ = new.file().set_permissions(fs::Permissions::from_mode(old.mode() & 0o777));
    let _ = fchown(new.file(), Some(old.uid()), None);
    Ok(new)
}

/// Outside Unix a new file takes its permissions from its folder, so there are none to copy.
#[cfg(not(unix))]
fn create_like(_old: &Metadata, path: PathBuf, purpose: &Path) -> Result<WorkFile> {
    WorkFile::create_with(path, File::options(), purpose)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
