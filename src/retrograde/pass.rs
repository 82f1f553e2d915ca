//! Runs one pass over the shelves whose sources changed in the last.

use super::Retrograde;
use super::kernel::SheetKernel;
use super::pending::Pending;
use super::sources::Sources;
use super::task::PassTask;
use super::waves::Waves;
use crate::platform::threads::run_tasks;
use crate::problem::Result;
use crate::table::{Index, LaneSet, Planes, RowBuffer, RowLayout, Rows};

pub(super) struct Passes<'a> {
    job: &'a Retrograde<'a>,
    index: &'a Index,
    waves: Waves,
    shelves_per_class: usize,
    /// For each shelf, the sheets that the last pass changed, and those that this one changes.
    changed_before: Vec<LaneSet>,
    changed: Vec<LaneSet>,
    reads_everything: bool,
    /// Copies of the classes that read themselves. Their memory is kept from wave to wave.
    snapshots: Vec<RowBuffer>,
}

impl<'a> Passes<'a> {
    pub fn new(job: &'a Retrograde, index: &'a Index, layout: RowLayout) -> Self {
        let no_changes = || vec![LaneSet::EMPTY; layout.shelves as usize];
        Self {
            job,
            index,
            waves: Waves::new(index, job.rules.board.all),
            shelves_per_class: layout.shelves as usize / index.classes(),
            changed_before: no_changes(),
            changed: no_changes(),
            reads_everything: false,
            snapshots: Vec::new(),
        }
    }

    /// The bytes of the sets of changed sheets and of the snapshots.
    pub fn working_bytes(index: &Index, layout: RowLayout) -> u64 {
        let classes = index.classes() as u64;
        // At most one class for each cell reads itself.
        let snapshots = layout.bytes() / classes * classes.min(index.cells as u64);
        layout.shelves.saturating_mul(2 * size_of::<LaneSet>() as u64).saturating_add(snapshots)
    }

    /// Makes the next pass read every sheet, whether it changed or not.
    pub fn read_everything_next(&mut self) {
        self.reads_everything = true;
    }

    /// Decides the values at this distance, and says whether there were any.
    pub fn run(&mut self, planes: &mut Planes, plies: u32) -> Result<bool> {
        let kernel = SheetKernel::new(planes.layout, self.job.rules, plies);
        let tasks_per_class = self.shelves_per_class.div_ceil(planes.layout.shelves_per_task());
        let tasks = tasks_per_class * self.index.classes();
        self.job.control.begin(&format!("pass {plies}"), tasks as u64);
        let is_worth_threads = self.job.is_worth_threads();
        let mut run_waves =
            || (0..self.waves.count).try_for_each(|wave| self.run_wave(planes, &kernel, wave));
        // From outside the pool, each wave would wait for one thread to wake at its start, and for
        // another at its end.
        if is_worth_threads { rayon::scope(|_| run_waves()) } else { run_waves() }?;
        self.reads_everything = false;
        std::mem::swap(&mut self.changed_before, &mut self.changed);
        Ok(self.changed_before.iter().any(|sheets| !sheets.is_empty()))
    }

    /// Writes the classes of one wave, while all other classes may be read.
    fn run_wave(&mut self, planes: &mut Planes, kernel: &SheetKernel, wave: usize) -> Result<()> {
        let Self { job, index, shelves_per_class, .. } = *self;
        let layout = planes.layout;
        let shelves_per_task = layout.shelves_per_task();
        let copied: Vec<usize> = (0..index.classes())
            .filter(|&class| self.waves.wave_of[class] == wave)
            .filter(|&class| kernel.plies > 0 && self.reads_itself(class))
            .collect();
        self.snapshots.resize_with(copied.len().max(self.snapshots.len()), RowBuffer::default);
        let mut snapshots = copied.into_iter().zip(&mut self.snapshots).peekable();

        let mut classes = Vec::with_capacity(index.classes());
        let mut tasks = Vec::new();
        let by_class = planes.rows_mut().chunks(shelves_per_class * layout.slots_per_shelf);
        let changed_by_class = self.changed.chunks_mut(shelves_per_class);
        for (class, (rows, changed)) in by_class.zip(changed_by_class).enumerate() {
            if self.waves.wave_of[class] != wave {
                classes.push(rows.shared());
                continue;
            }
            classes.push(match snapshots.next_if(|(copied_class, _)| *copied_class == class) {
                Some((_, snapshot)) => snapshot.copy(&rows)?,
                None => Rows::default(),
            });
            let first_shelves = (class * shelves_per_class..).step_by(shelves_per_task);
            let rows = rows.chunks(shelves_per_task * layout.slots_per_shelf);
            tasks.extend(first_shelves.zip(rows.zip(changed.chunks_mut(shelves_per_task))));
        }
        let pending = match self.reads_everything {
            true => Pending::Everything,
            false => Pending::Changed { sheets: &self.changed_before, shelves_per_class },
        };
        run_tasks(tasks, job.is_worth_threads(), job.control, |(first_shelf, (rows, changed))| {
            let task = PassTask {
                rules: job.rules,
                index,
                kernel,
                sources: Sources::Classes(&classes),
                first_shelf,
                rows,
                pending,
                changed,
            };
            job.kernel.run(layout, task);
            Ok(())
        })?;
        Ok(())
    }

    /// Whether some shelf of a class may have to read a sheet of that same class in this pass.
    fn reads_itself(&self, class: usize) -> bool {
        let first_shelf = class * self.shelves_per_class;
        let shelves = &self.changed_before[first_shelf..][..self.shelves_per_class];
        self.waves.is_own_source[class]
            && (self.reads_everything || shelves.iter().any(|sheets| !sheets.is_empty()))
    }
}
