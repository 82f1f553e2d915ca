//! The tables that a session holds, and their way from and to the folder.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::{Allowance, TableFolder};
use crate::control::{Control, Until};
use crate::game::Rules;
use crate::platform::clock::{Deadline, Instant};
use crate::platform::disk::HAS_DISK;
use crate::platform::threads::lock;
use crate::problem::Problem;
use crate::table::Table;
use crate::table::file::Version;

/// A solve that takes longer than this is saved in the folder.
pub(super) const QUICK_SOLVE: Duration = Duration::from_secs(1);

pub(crate) struct Tables {
    /// The table that was given, or that has the form in which jobs such as an export want it.
    lasting: OnceLock<Arc<Table>>,
    /// A table that serves look-ups until there is a lasting one, or until it proves to be damaged.
    spare: Mutex<Option<Arc<Table>>>,
    folder: Option<TableFolder>,
    has_looked_in_folder: AtomicBool,
    damaged_files: Mutex<Vec<PathBuf>>,
    /// A solved table that the folder lacks, and the time that is worth a try at saving it.
    unsaved: Mutex<Option<(Arc<Table>, Duration)>>,
    allowance: Allowance,
}

impl Tables {
    pub fn new(allowance: Allowance) -> Self {
        Self {
            lasting: OnceLock::new(),
            spare: Mutex::default(),
            folder: None,
            has_looked_in_folder: AtomicBool::new(false),
            damaged_files: Mutex::default(),
            unsaved: Mutex::default(),
            allowance,
        }
    }

    pub fn keep_in(&mut self, folder: Option<TableFolder>) {
        self.folder = folder;
    }

    /// Asking for a disk first keeps the folder's code out of a browser's download.
    pub(super) fn folder(&self) -> Option<&TableFolder> {
        self.folder.as_ref().filter(|_| HAS_DISK)
    }

    pub fn lasting(&self) -> Option<&Arc<Table>> {
        self.lasting.get()
    }

    pub fn any(&self) -> Option<Arc<Table>> {
        self.lasting().cloned().or_else(|| lock(&self.spare).clone())
    }

    /// The first lasting table stays.
    pub fn hold_for_good(&self, table: impl Into<Arc<Table>>) -> &Arc<Table> {
        let table = table.into();
        self.allowance.fit_cache(&table);
        let lasting = self.lasting.get_or_init(|| table);
        *lock(&self.spare) = None;
        lasting
    }

    pub fn hold_spare(&self, table: impl Into<Arc<Table>>) -> Arc<Table> {
        let table = table.into();
        self.allowance.fit_cache(&table);
        Arc::clone(lock(&self.spare).insert(table))
    }

    /// Lets go of a table that failed with this problem, if another can take its place.
    pub(super) fn drop_damaged(
        &self,
        table: &Arc<Table>,
        problem: &Problem,
        control: &dyn Control,
    ) -> bool {
        let is_lasting = self.lasting().is_some_and(|lasting| Arc::ptr_eq(lasting, table));
        let Some(path) = table.file_path().filter(|&path| !is_lasting && problem.is_about(path))
        else {
            return false;
        };
        lock(&self.damaged_files).push(path.to_owned());
        if lock(&self.spare).take_if(|spare| Arc::ptr_eq(spare, table)).is_some() {
            control.note(&format!("{problem}; going on without it"));
            self.has_looked_in_folder.store(false, Relaxed);
            if let Some(folder) = self.folder().filter(|_| problem.is_damage()) {
                folder.remove_if_ours(path);
            }
        }
        true
    }

    /// Takes a table from the folder as the spare one. The folder is read only once for this.
    pub(super) fn fetch_spare(
        &self,
        rules: &Rules,
        version: impl FnOnce() -> Option<Version>,
        control: &dyn Control,
    ) -> Option<Arc<Table>> {
        let folder = self.folder().filter(|_| !self.has_looked_in_folder.load(Relaxed))?;
        let damaged = lock(&self.damaged_files).clone();
        let found = folder.find(rules, version(), &damaged, |_| Ok(()), control);
        let spare = found.map(|table| self.hold_spare(table));
        self.has_looked_in_folder.store(true, Relaxed);
        spare
    }

    /// The spare table or one from the folder, if it has this format and is sound throughout.
    pub(super) fn fetch_sound(
        &self,
        rules: &Rules,
        version: Version,
        control: &dyn Control,
    ) -> Option<Arc<Table>> {
        let check = |table: &Table| table.check_file(control);
        self.any().filter(|table| table.version() == version && check(table).is_ok()).or_else(
            || {
                let damaged = lock(&self.damaged_files).clone();
                self.folder()?.find(rules, Some(version), &damaged, check, control).map(Arc::new)
            },
        )
    }

    /// Marks a table for [`save`](Self::save), if its solve took long enough.
    pub(super) fn solved_in(&self, time: Duration, table: &Arc<Table>) {
        if time > QUICK_SOLVE && self.folder.is_some() {
            *lock(&self.unsaved) = Some((Arc::clone(table), Duration::ZERO));
        }
    }

    /// Saves the marked table. If the time is too short, a later call with more of it tries again.
    pub(super) fn save(&self, deadline: Deadline, control: &dyn Control) {
        let Some(folder) = self.folder() else { return };
        let due = lock(&self.unsaved).take_if(|(_, time)| *time < deadline.time_left());
        let Some((table, _)) = due else { return };
        let started = Instant::now();
        match folder.save(&table, &Until { deadline, control }) {
            Err(problem) if problem.is_cancellation() => {
                control.note("the table is not kept yet, as the time ran out");
                *lock(&self.unsaved) = Some((table, started.elapsed()));
            }
            Err(problem) => control.note(&format!("the table is not kept: {problem}")),
            Ok(()) => {}
        }
    }
}
