//! The retrograde engine: fills a table backward from the finished games, with exact distances.
//!
//! Pass d decides every value that is d plies from the end. What no pass decides is a draw.
//! `docs/method.md` explains the layout that makes a pass fast.

mod batch;
mod checkpoint;
mod decision;
mod kernel;
mod one_mark;
mod opening;
mod ordinary;
mod pairs;
mod pass;
mod prefetch;
mod shelf;
mod sweep;
mod tally;
mod waves;

pub(crate) use checkpoint::Checkpoints;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{Rules, Vanish};
use crate::table::{Census, Contents, Index, Kernel, Layout, Shape};
use pass::Passes;

/// Leaves room in a table's byte for the plies of the opening.
const MOST_PASSES: u32 = 224;

/// One solve.
pub(crate) struct Retrograde<'a> {
    pub rules: &'a Rules,
    pub shape: &'a Shape,
    pub kernel: Kernel,
    /// The bytes that the solve may use.
    pub free_memory: u64,
    /// Starts in the wide layout instead of moving to it when the distances call for it.
    pub start_wide: bool,
    pub control: &'a dyn Control,
}

/// The bytes that a solve takes at its peak. Saturates.
pub(crate) fn memory_needed(shape: &Shape, wide: bool) -> u64 {
    let working = match shape {
        Shape::Ordinary(layers) => ordinary::working_bytes(layers),
        Shape::Window(index) => {
            let layout = Layout::new(index, wide);
            layout.bytes().saturating_add(Passes::working_bytes(index, layout))
        }
    };
    shape.flat_len().saturating_add(working)
}

impl Retrograde<'_> {
    pub fn run(&self, mut checkpoints: Option<&mut Checkpoints>) -> Result<(Contents, Census)> {
        self.check_memory(self.start_wide)?;
        let resumed =
            checkpoints.as_mut().map(|checkpoints| checkpoints.resume(self)).transpose()?;
        let (mut contents, passes_done) = match resumed.flatten() {
            Some(resumed) => resumed,
            None => (Contents::new(self.shape, self.start_wide)?, 0),
        };
        let mut after_pass = |contents: &Contents, passes_done| match &mut checkpoints {
            Some(checkpoints) => checkpoints.offer(self, contents, passes_done),
            None => Ok(()),
        };
        let census = match self.shape {
            Shape::Ordinary(layers) => {
                ordinary::solve(self, layers, &mut contents, passes_done, &mut after_pass)?
            }
            Shape::Window(index) if index.row_len == 0 => {
                one_mark::solve(self.rules, &mut contents)
            }
            Shape::Window(index) => {
                self.run_passes(index, &mut contents, passes_done, &mut after_pass)?;
                let census = sweep::run(self, index, &mut contents)?;
                opening::fill_shorter(self, index, &mut contents.flat)?;
                census
            }
        };
        Ok((contents, census))
    }

    fn run_passes(
        &self,
        index: &Index,
        contents: &mut Contents,
        passes_done: u32,
        after_pass: &mut AfterPass,
    ) -> Result<()> {
        let mut passes = Passes::new(self, index, contents.planes().layout);
        for plies in passes_done..=MOST_PASSES {
            if plies > Layout::PACKED_PLIES && !contents.planes().layout.wide {
                self.check_memory(true)?;
                contents.planes_mut().widen()?;
            }
            // A win that uses the oldest mark is derived, not stored, so it marks nothing.
            let unmarked_wins = self.rules.vanish() == Vanish::AfterCheck;
            if plies == passes_done || (plies == 2 && unmarked_wins) {
                passes.mark_everything();
            }
            let changed = passes.run(contents.planes_mut(), plies)?;
            if !changed && (plies >= 2 || !unmarked_wins) {
                return Ok(());
            }
            after_pass(contents, plies + 1)?;
        }
        Err(Error::TooLarge(format!(
            "{} has wins longer than {MOST_PASSES} plies, which a table cannot hold",
            self.rules
        )))
    }

    fn check_memory(&self, wide: bool) -> Result<()> {
        let (needed, free) = (memory_needed(self.shape, wide), self.free_memory);
        if needed <= free && needed < u64::MAX {
            return Ok(());
        }
        let why =
            if wide { format!(" past {} plies", Layout::PACKED_PLIES) } else { String::new() };
        Err(Error::OutOfMemory { work: format!("solving {}{why}", self.rules), needed, free })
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
    use crate::table::Entry;
    use crate::testing::rules;

    fn solve(rules: &Rules, kernel: Kernel, start_wide: bool) -> (Vec<u8>, Vec<Entry>, Census) {
        let shape = &Shape::new(rules);
        let job =
            Retrograde { rules, shape, kernel, free_memory: 1 << 32, start_wide, control: &() };
        let (contents, census) = job.run(None).unwrap();
        let planes = contents.planes();
        assert!(planes.layout.wide || !start_wide);
        let row = |row| (0..shape.lanes()).map(move |lane| planes.entry(row, lane));
        (contents.flat.to_vec(), (0..shape.rows()).flat_map(row).collect(), census)
    }

    #[test]
    fn every_kernel_and_layout_gives_the_same_table() {
        for vanish in Vanish::ALL {
            for (width, height, keep) in [(4, 3, 3), (3, 3, 4), (7, 3, 3), (6, 5, 2), (7, 6, 2)] {
                let rules = rules(width, height, 3, keep, vanish);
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
