//! The retrograde engine: fills a table backward from the finished games, with exact distances.
//!
//! Pass d decides every value that is d plies from the end. What no pass decides is a draw.
//! `docs/method.md` explains the layout that makes a pass fast.

mod checkpoint;
mod columns;
mod fresh;
mod kernel;
mod last_read;
mod near_lines;
mod opening;
mod ordinary;
mod outlook;
mod pass;
mod pending;
mod score_counts;
mod shelf;
mod short_window;
mod siblings;
mod sources;
mod stream;
mod tally;
mod task;
mod waves;

use std::sync::Arc;

pub(crate) use checkpoint::{CheckpointPlan, Checkpoints};
pub(crate) use stream::{Demand, Streaming};

use crate::control::Control;
use crate::game::Rules;
use crate::problem::{Cause, Problem, Result};
use crate::table::{Census, Code, Contents, Index, Kernel, RowLayout, Shape};
use near_lines::OldestMark;
use outlook::Outlook;
use pass::Passes;

/// One solve.
pub(crate) struct Retrograde<'a> {
    pub rules: &'a Rules,
    pub shape: &'a Shape,
    pub kernel: Kernel,
    /// The bytes that the solve may use, and those among them that it must leave for other things.
    pub free_memory: u64,
    pub reserved: u64,
    pub control: &'a dyn Control,
}

/// The bytes that a solve takes at its peak. The count saturates.
pub(crate) fn memory_needed(shape: &Shape, wide: bool) -> u64 {
    let working = match shape {
        Shape::Ordinary(layers) => ordinary::working_bytes(layers),
        Shape::SingleMark { .. } => 0,
        Shape::Window(index) => {
            let layout = RowLayout::new(index, wide);
            layout.bytes().saturating_add(Passes::working_bytes(index, layout))
        }
    };
    shape.flat_len().saturating_add(working)
}

/// The most plies that a core may be from its end. The pass after that must find nothing new.
///
/// The empty board may be further from the end by as many plies as a core has marks, and its
/// distance must fit a byte too.
fn longest_distance(index: &Index) -> u32 {
    let marks_in_a_core = index.row_len as u32 + 1;
    Code::MOST_PLIES - marks_in_a_core
}

impl Retrograde<'_> {
    /// Solves in memory. If the table must widen and cannot, a checkpoint is saved first.
    pub fn run(&self, checkpoints: Option<&mut Checkpoints>) -> Result<(Contents, Census)> {
        let passes_done = checkpoints.as_ref().map_or(0, |saved| saved.passes_done);
        let wide = passes_done > RowLayout::PACKED_PLIES + 1;
        self.check_memory(wide)?;
        let mut contents = Contents::new(self.shape, wide)?;
        let census = match checkpoints {
            None => self.fill(&mut contents, 0, self.control, &mut |_, _| Ok(()))?,
            Some(checkpoints) => {
                if passes_done > 0 {
                    checkpoint::restore(self, &checkpoints.store, &mut contents)?;
                }
                let patience = Arc::clone(&checkpoints.patience);
                let offer = &mut |table: &_, passes| checkpoints.offer(self, Some(table), passes);
                let filled = self.fill(&mut contents, passes_done, &*patience, offer);
                checkpoints.save_if_stopped(self, Some(&contents), filled)?
            }
        };
        Ok((contents, census))
    }

    /// Only `during_passes` may stop a pass whose first half would spoil a checkpoint. A pass of
    /// ordinary tic-tac-toe is not one, since it writes its whole layer afresh.
    fn fill(
        &self,
        contents: &mut Contents,
        passes_done: u32,
        during_passes: &dyn Control,
        after_pass: &mut AfterPass,
    ) -> Result<Census> {
        match self.shape {
            Shape::Ordinary(layers) => {
                ordinary::solve(self, layers, contents, passes_done, after_pass)
            }
            Shape::SingleMark { .. } => Ok(short_window::solve_flat(self, &mut contents.flat)),
            Shape::Window(index) if index.row_len < 2 => {
                Ok(short_window::solve_rows(self.rules, index, contents))
            }
            Shape::Window(index) => {
                let job = Retrograde { control: during_passes, ..*self };
                job.run_passes(index, contents, passes_done, after_pass)?;
                let census = last_read::run(self, index, contents)?;
                opening::fill_shorter(self, index, &mut contents.flat, index.row_len - 1)?;
                Ok(census)
            }
        }
    }

    fn run_passes(
        &self,
        index: &Index,
        contents: &mut Contents,
        passes_done: u32,
        after_pass: &mut AfterPass,
    ) -> Result<()> {
        let mut passes = Passes::new(self, index, contents.planes().layout);
        let last_seeding_pass = self.last_seeding_pass();
        let mut outlook = Outlook::new();
        for plies in passes_done..=longest_distance(index) + 1 {
            if plies > RowLayout::PACKED_PLIES && !contents.planes().layout.wide {
                self.check_memory(true)?;
                contents.planes_mut().widen()?;
            }
            if plies == passes_done || plies == last_seeding_pass {
                passes.read_everything_next();
            }
            outlook.begin_pass();
            let changed = passes.run(contents.planes_mut(), plies)?;
            if !changed && plies >= last_seeding_pass {
                return Ok(());
            }
            outlook.end_pass(plies, self.control);
            after_pass(contents, plies + 1)?;
        }
        Err(self.too_long(index))
    }

    fn too_long(&self, index: &Index) -> Problem {
        Cause::GameTooLarge(format!(
            "{} has wins longer than {} plies, which a table cannot hold",
            self.rules,
            longest_distance(index)
        ))
        .into()
    }

    /// Whether the next pass needs the wide layout, and there is no memory for that.
    fn cannot_widen(&self, contents: &Contents, passes_done: u32) -> bool {
        let is_packed = contents.planes.as_ref().is_some_and(|planes| !planes.layout.wide);
        is_packed && passes_done > RowLayout::PACKED_PLIES && self.check_memory(true).is_err()
    }

    /// The last pass that finds values from the board's lines and not only from the pass before.
    ///
    /// A core lacks the oldest mark, so no entry tells of a line that needs that mark. The pass
    /// that meets such lines must read every sheet, even if nothing has changed.
    fn last_seeding_pass(&self) -> u32 {
        match OldestMark::under(self.rules) {
            OldestMark::OnlyBlocks => 0,
            OldestMark::HelpsTheWaiter => 1,
            OldestMark::HelpsTheMover => 2,
        }
    }

    pub fn check_memory(&self, wide: bool) -> Result<()> {
        let needed = memory_needed(self.shape, wide).saturating_add(self.reserved);
        let free = self.free_memory;
        if needed <= free && needed < u64::MAX {
            return Ok(());
        }
        let why =
            if wide { format!(" past {} plies", RowLayout::PACKED_PLIES) } else { String::new() };
        Err(Problem::out_of_memory(format!("solving {}{why}", self.rules), needed, free))
    }

    /// Below this size, waking threads costs more than they save.
    fn is_worth_threads(&self) -> bool {
        memory_needed(self.shape, false) > 1 << 18
    }
}

/// Hears of the contents and the number of passes done, whenever a checkpoint could be taken.
type AfterPass<'a> = dyn FnMut(&Contents, u32) -> Result<()> + 'a;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Value, Vanish};
    use crate::table::CoreEntry;

    fn solve(rules: &Rules, kernel: Kernel, start_wide: bool) -> (Vec<u8>, Vec<CoreEntry>, Census) {
        let shape = &Shape::new(rules);
        let job =
            Retrograde { rules, shape, kernel, free_memory: 1 << 32, reserved: 0, control: &() };
        let mut contents = Contents::new(shape, start_wide).unwrap();
        let census = job.fill(&mut contents, 0, &(), &mut |_, _| Ok(())).unwrap();
        let planes = contents.planes();
        assert!(planes.layout.wide || !start_wide);
        let row = |row| (0..shape.lane_count()).map(move |lane| planes.entry(row, lane));
        (contents.flat.to_vec(), (0..shape.rows()).flat_map(row).collect(), census)
    }

    #[test]
    fn the_longest_known_win_is_within_the_limit() {
        let rules = Rules::with_total(5, 4, 4, 10, Vanish::AfterPlace).unwrap();
        let longest_known = 237;
        assert!(longest_distance(&Index::new(&rules, 10)) >= longest_known);
    }

    #[test]
    fn every_distance_within_the_limit_fits_a_score_and_leaves_room_for_the_openings() {
        for total in 4..=16 {
            let rules = Rules::with_total(5, 4, 4, total, Vanish::AfterPlace).unwrap();
            let index = Index::new(&rules, total);
            let layout = RowLayout::new(&index, true);
            for plies in 0..=longest_distance(&index) + 1 {
                assert_eq!(layout.code(layout.score(plies)).value().plies(), Some(plies));
            }
            let of_a_core = Value::decided_in(longest_distance(&index));
            let of_the_empty_board = (1..total).fold(of_a_core, |value, _| value.before());
            assert_eq!(Code::of(of_the_empty_board), Code(u8::MAX));
        }
    }

    #[test]
    fn every_kernel_and_layout_gives_the_same_table() {
        for vanish in Vanish::ALL {
            for (width, height, total) in [
                (4, 3, 6),
                (3, 3, 8),
                (7, 3, 6),
                (6, 5, 4),
                (7, 6, 4),
                (4, 3, 7),
                (6, 4, 5),
                (6, 3, 4),
                (17, 2, 4),
            ] {
                let rules = Rules::with_total(width, height, 3, total, vanish).unwrap();
                let expected = solve(&rules, Kernel::Auto, false);
                for (kernel, wide) in
                    [(Kernel::Auto, true), (Kernel::Avx2, false), (Kernel::Portable, false)]
                {
                    assert!(solve(&rules, kernel, wide) == expected, "{rules} {kernel:?} {wide}");
                }
            }
        }
    }
}
