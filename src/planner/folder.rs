//! The folder in which solved tables are kept, so that each game is solved once.
//!
//! A file counts as ours only if its name is the one that we would give to what its header
//! describes. No other file is ever replaced or removed.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::control::Control;
use crate::error::FileProblem;
use crate::game::Rules;
use crate::platform::work_file::WorkFile;
use crate::platform::{disk, regular_file};
use crate::problem::{Problem, Result};
use crate::table::Table;
use crate::table::file::{Version, identify, open_table};

/// What stands between the rules and the number in the name of one of our files.
const MARK: &str = ".kept-";

/// A folder of tables, which several processes may share.
///
/// A table in it is used whatever its name, and a solve that took over a second is saved there.
/// A fault in the folder costs a note and a solve, never an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableFolder {
    path: PathBuf,
    most_bytes: Option<u64>,
}

impl TableFolder {
    /// A folder that grows without limit. It is made when the first table is saved.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), most_bytes: None }
    }

    /// Removes the tables that were saved here, least recently used first, to stay within this size.
    #[must_use]
    pub fn pruned_to(self, bytes: u64) -> Self {
        Self { most_bytes: Some(bytes), ..self }
    }

    /// A table of this game that passes `check`. If there is none, notes tell of unusable files.
    pub(super) fn find(
        &self,
        rules: &Rules,
        version: Option<Version>,
        passed_over: &[PathBuf],
        check: impl Fn(&Table) -> Result<()>,
        control: &dyn Control,
    ) -> Option<Table> {
        let mut problems = Vec::new();
        let mut files = self.files().unwrap_or_else(|problem| {
            problems.push(problem);
            Vec::new()
        });
        let stem = stem(rules);
        files.sort_by_key(|path| stem_of(path) != Some(&stem));
        for path in files.iter().filter(|path| !passed_over.contains(path)) {
            let table = match identify(path) {
                Ok((held, form)) if held == *rules && version.is_none_or(|it| it == form) => {
                    open_table(path).and_then(|table| check(&table).map(|()| table))
                }
                Err(problem) if may_be_table_of(&stem, path, &problem) => Err(problem),
                _ => continue,
            };
            match table {
                Ok(table) => {
                    self.mark_used(path);
                    return Some(table);
                }
                Err(problem) if problem.is_cancellation() => return None,
                Err(problem) => problems.push(problem),
            }
        }
        for problem in problems {
            control.note(&format!("{problem}; going on without it"));
        }
        None
    }

    pub(super) fn save(&self, table: &Table, control: &dyn Control) -> Result<()> {
        disk::create_folder(&self.path)?;
        let stem = stem(table.rules());
        let is_usable = |path: &PathBuf| {
            path.symlink_metadata().is_err() || version_if_ours(path) == Some(table.version())
        };
        let mut paths = (1..).map(|number| self.path.join(format!("{stem}{MARK}{number}.table")));
        let path = paths.find(is_usable).expect("a folder has only so many files");
        match table.save(&path, control) {
            // Another process is saving the same game.
            Err(problem) if problem.of_file() == Some(&FileProblem::Busy) => Ok(()),
            saved => saved.and_then(|()| self.prune()),
        }
    }

    pub(super) fn remove_if_ours(&self, path: &Path) {
        if path.parent() == Some(&self.path) && version_if_ours(path).is_some() {
            regular_file::discard(path);
        }
    }

    /// The folder's files in the order of their names. A folder that is not there yet has none.
    fn files(&self) -> Result<Vec<PathBuf>> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&self.path).map_err(Problem::reading(&self.path))?;
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|path| path.is_file() && path.extension() != Some("partial".as_ref()));
        files.sort();
        Ok(files)
    }

    /// Many systems keep no time of access, so the time of change stands for it.
    fn mark_used(&self, path: &Path) {
        if self.most_bytes.is_some() && version_if_ours(path).is_some() {
            let file = File::options().append(true).open(path);
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        }
    }

    fn prune(&self) -> Result<()> {
        let Some(most_bytes) = self.most_bytes else { return Ok(()) };
        let mut tables = Vec::new();
        for entry in fs::read_dir(&self.path).map_err(Problem::reading(&self.path))?.flatten() {
            let path = entry.path();
            if let (Some(_), Ok(about)) = (version_if_ours(&path), entry.metadata()) {
                tables.push((Reverse(about.modified().ok()), about.len(), path));
            } else if path.extension() == Some("partial".as_ref())
                && stem_of(&path.with_extension("")).is_some()
            {
                // This removes what a killed process left, and fails if the writer is alive.
                let _ = WorkFile::create(&path);
            }
        }
        tables.sort();
        let mut total = 0;
        for (_, bytes, path) in tables {
            // A table that is too large by itself pushes no other out.
            total += if bytes <= most_bytes { bytes } else { 0 };
            if total.max(bytes) > most_bytes {
                regular_file::discard(&path);
            }
        }
        Ok(())
    }
}

/// How the names of our files for this game begin.
fn stem(rules: &Rules) -> String {
    let (width, height, line) = (rules.width(), rules.height(), rules.line());
    let marks = match (rules.window(), rules.keep_total()) {
        (None, _) => "keep-all".to_owned(),
        (_, Some(total)) => format!("total{total}-{}", rules.vanish()),
        _ => format!("keep{}-{}", rules.keep(), rules.vanish()),
    };
    format!("{width}x{height}-line{line}-{marks}")
}

/// The stem of a name such as we give.
fn stem_of(path: &Path) -> Option<&str> {
    let (stem, number) = path.file_name()?.to_str()?.strip_suffix(".table")?.split_once(MARK)?;
    number.parse::<u32>().is_ok().then_some(stem)
}

fn version_if_ours(path: &Path) -> Option<Version> {
    let named = stem_of(path).filter(|_| !path.is_symlink())?;
    let (rules, version) = identify(path).ok()?;
    (stem(&rules) == named).then_some(version)
}

/// Whether a file with an unreadable header may be a table of the game with this stem.
fn may_be_table_of(stem: &str, path: &Path, problem: &Problem) -> bool {
    match stem_of(path) {
        Some(named) => named == stem,
        None if regular_file::size(path).is_ok_and(|bytes| bytes == 0) => false,
        None => !matches!(problem.of_file(), Some(FileProblem::Foreign(_))),
    }
}
