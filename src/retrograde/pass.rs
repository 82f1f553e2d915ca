//! Runs one pass over the shelves whose sources changed in the last.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Retrograde;
use super::batch::Batch;
use super::kernel::SheetKernel;
use super::waves::{Snapshot, Waves};
use crate::error::Result;
use crate::parallel::run_tasks;
use crate::table::{Index, Layout, Planes, Rows};

pub(super) struct Passes<'a> {
    job: &'a Retrograde<'a>,
    index: &'a Index,
    waves: Waves,
    /// For each shelf, the cells `y` whose sheets changed in the last pass.
    marks: Vec<AtomicU64>,
    next_marks: Vec<AtomicU64>,
    snapshots: Vec<Snapshot>,
}

impl<'a> Passes<'a> {
    pub fn new(job: &'a Retrograde, index: &'a Index, layout: Layout) -> Self {
        let unmarked = || bytemuck::zeroed_vec(layout.shelves as usize);
        let waves = Waves::new(index, job.rules.board.all);
        Self { job, index, waves, marks: unmarked(), next_marks: unmarked(), snapshots: Vec::new() }
    }

    /// The marks, and the copies: at most one class for each cell reads itself.
    pub fn working_bytes(index: &Index, layout: Layout) -> u64 {
        let classes = index.classes() as u64;
        let copies = layout.bytes() / classes * classes.min(index.cells as u64);
        layout.shelves.saturating_mul(16).saturating_add(copies)
    }

    pub fn mark_everything(&mut self) {
        self.marks.iter_mut().for_each(|marks| *marks.get_mut() = u64::MAX);
    }

    /// Decides the values at this distance, and says whether there were any.
    pub fn run(&mut self, planes: &mut Planes, plies: u32) -> Result<bool> {
        let (job, index, layout) = (self.job, self.index, planes.layout);
        let kernel = SheetKernel::new(layout, job.rules.vanish(), plies);
        let shelves_per_class = layout.shelves as usize / index.classes();
        let shelves_per_task = layout.shelves_per_task();
        let tasks_per_class = shelves_per_class.div_ceil(shelves_per_task);
        job.control.begin(&format!("pass {plies}"), (tasks_per_class * index.classes()) as u64);

        let mut changed = false;
        for wave in 0..self.waves.count {
            let needs_copy = |class: usize| {
                let (own, marks) =
                    (self.waves.own_sources[class], &self.marks[class * shelves_per_class..]);
                let is_marked = |marks: &AtomicU64| marks.load(Relaxed) & own != 0;
                own != 0 && plies > 0 && marks[..shelves_per_class].iter().any(is_marked)
            };
            let in_wave = |class: &usize| self.waves.wave_of[*class] == wave;
            let copies =
                (0..index.classes()).filter(in_wave).filter(|&class| needs_copy(class)).count();
            self.snapshots.resize_with(copies.max(self.snapshots.len()), Snapshot::default);
            let mut snapshots = self.snapshots.iter_mut();

            let (mut classes, mut tasks) = (Vec::with_capacity(index.classes()), Vec::new());
            let by_class = planes.rows_mut().chunks(shelves_per_class * layout.slots_per_shelf);
            for (class, rows) in by_class.enumerate() {
                if !in_wave(&class) {
                    classes.push(rows.shared());
                    continue;
                }
                let snapshot = needs_copy(class).then(|| snapshots.next()).flatten();
                classes.push(snapshot.map_or(Rows::default(), |snapshot| snapshot.take(&rows)));
                let first_shelves = (class * shelves_per_class..).step_by(shelves_per_task);
                tasks.extend(
                    first_shelves.zip(rows.chunks(shelves_per_task * layout.slots_per_shelf)),
                );
            }
            let (marks, next_marks) = (&self.marks[..], &self.next_marks[..]);
            let results =
                run_tasks(tasks, job.is_worth_threads(), job.control, |(first_shelf, rows)| {
                    let marks = &marks[first_shelf..][..rows.slots() / layout.slots_per_shelf];
                    let (rules, kernel, classes) = (job.rules, &kernel, &classes[..]);
                    let batch = Batch {
                        rules,
                        index,
                        kernel,
                        classes,
                        first_shelf,
                        rows,
                        marks,
                        next_marks,
                    };
                    Ok(job.kernel.run(layout, batch))
                })?;
            changed |= results.contains(&true);
        }
        std::mem::swap(&mut self.marks, &mut self.next_marks);
        Ok(changed)
    }
}
