//! One thread's share of a pass: a run of shelves.
//!
//! The work goes in stages, a few dozen sheets at a time. Each stage learns the addresses that
//! the next will touch and asks for them, so that many cache misses are under way at once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Simd;

use super::decision::{Decision, close_gap, without};
use super::kernel::{Sheet, SheetKernel, Sink};
use super::pairs::Pairs;
use super::prefetch::prefetch;
use super::shelf::{Shelf, Source};
use crate::game::{Rules, Vanish, bit, bits, low_bits};
use crate::table::lanes::{Vector, VectorJob};
use crate::table::{Index, Layout, Rows, RowsMut};

const SHEETS_PER_STAGE: usize = 64;

pub(super) struct Batch<'a> {
    pub rules: &'a Rules,
    pub index: &'a Index,
    pub kernel: &'a SheetKernel,
    /// The rows that may be read, by class.
    pub classes: &'a [Rows<'a>],
    pub first_shelf: usize,
    /// The shelves to write, and their marks, which are used up.
    pub rows: RowsMut<'a>,
    pub marks: &'a [AtomicU64],
    /// The next pass's marks, for the whole table.
    pub next_marks: &'a [AtomicU64],
}

/// A marked shelf.
struct Target {
    shelf: Shelf,
    /// Its place in the batch.
    place: usize,
    changed_sheets: u64,
}

struct Write {
    decision: Decision,
    slot: u32,
    target: u8,
    sheet: u8,
}

impl VectorJob for Batch<'_> {
    /// Whether anything changed.
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(mut self, simd: S) -> bool {
        let (kernel, layout, board) = (self.kernel, self.kernel.layout, &*self.rules.board);
        let (mut targets, mut sources, mut writes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut next_place, mut changed) = (0, false);
        loop {
            self.gather(&mut next_place, &mut targets, &mut sources);
            if targets.is_empty() {
                return changed;
            }
            if kernel.plies == 0 {
                self.find_lines(&targets, &mut writes);
            } else {
                self.read_sources::<S, V>(simd, &targets, &sources, &mut writes);
            }
            for write in &writes {
                let slot = write.slot as usize;
                let is_new =
                    write.decision.apply::<S, V>(simd, layout, kernel.score, &mut self.rows, slot);
                targets[usize::from(write.target)].changed_sheets |=
                    u64::from(is_new) << write.sheet;
            }
            for target in targets.iter().filter(|target| target.changed_sheets != 0) {
                changed = true;
                target.shelf.mark_readers(
                    self.index,
                    &board.symmetries,
                    target.changed_sheets,
                    self.next_marks,
                );
            }
            targets.clear();
            sources.clear();
            writes.clear();
        }
    }
}

impl<'a> Batch<'a> {
    /// Lists the next marked shelves and the sheets that they must read.
    #[inline(always)]
    fn gather(
        &self,
        next_place: &mut usize,
        targets: &mut Vec<Target>,
        sources: &mut Vec<(u8, Source<'a>)>,
    ) {
        while *next_place < self.marks.len() && sources.len().max(targets.len()) < SHEETS_PER_STAGE
        {
            let (place, marks) = (*next_place, self.marks[*next_place].load(Relaxed));
            *next_place += 1;
            if marks == 0 {
                continue;
            }
            self.marks[place].store(0, Relaxed);
            let mut shelf =
                Shelf::new(self.index, self.rules.board.all, (self.first_shelf + place) as u64);
            for y in bits(if self.kernel.plies == 0 { 0 } else { marks & shelf.free }) {
                let source = shelf.source(self.index, self.kernel.layout, self.classes, y);
                sources.push((targets.len() as u8, source));
            }
            targets.push(Target { shelf, place, changed_sheets: 0 });
        }
    }

    #[inline(always)]
    fn read_sources<S: Simd, V: Vector<S>>(
        &self,
        simd: S,
        targets: &[Target],
        sources: &[(u8, Source)],
        writes: &mut Vec<Write>,
    ) {
        let layout = self.kernel.layout;
        let ahead = (2048 / layout.sheet_bytes()).max(1);
        let (mut parent_lanes, mut threats) = ([0; 64], Pairs::new());
        for (_, source) in sources.iter().take(ahead) {
            source.prefetch(layout);
        }
        for (nth, &(target, ref source)) in sources.iter().enumerate() {
            if let Some((_, later)) = sources.get(nth + ahead) {
                later.prefetch(layout);
            }
            let Target { shelf, place, .. } = &targets[usize::from(target)];
            source.find_parent_lanes(self.index, &mut parent_lanes);
            if self.rules.vanish() == Vanish::AfterCheck {
                let lane_of = |cell| (source.free & (bit(cell) - 1)).count_ones() as u8;
                threats.find(
                    &self.rules.board,
                    shelf.sides().1 | bit(source.y),
                    source.free,
                    lane_of,
                );
            }
            let threats = Some(&threats).filter(|threats| threats.paired != 0);
            let sheet = Sheet { rows: source.rows, parent_lanes: &parent_lanes, threats };
            let sink = &mut Writes {
                layout,
                scores: self.rows.scores,
                source,
                target,
                place: *place,
                writes,
            };
            if self.kernel.plies % 2 == 1 {
                self.kernel.find_wins::<S, V>(simd, &sheet, sink);
            } else {
                self.kernel.find_losses::<S, V>(simd, &sheet, sink);
            }
        }
    }

    /// Pass 0: the cores in which the side that moved last has a line.
    #[inline(always)]
    fn find_lines(&self, targets: &[Target], writes: &mut Vec<Write>) {
        let (layout, mut pairs) = (self.kernel.layout, Pairs::new());
        for (target, Target { shelf, place, .. }) in (0..).zip(targets) {
            let lane_of = |cell| (shelf.free & (bit(cell) - 1)).count_ones() as u8;
            pairs.find(&self.rules.board, shelf.sides().1, shelf.free, lane_of);
            let all = low_bits(layout.lanes + 2);
            let singles = if pairs.has_line { all } else { pairs.singles };
            for z in bits(if singles == 0 { pairs.paired } else { all }) {
                let ws = if singles & bit(z) == 0 { singles | pairs.partners(z) } else { all };
                for sheet in bits(all & !bit(z)) {
                    let row = without(z, sheet);
                    let lanes = close_gap(close_gap(ws, sheet), row);
                    let decision = Decision::both_values(self.kernel.score, lanes);
                    let slot =
                        layout.sheet_slot(*place, sheet.into()) + usize::from(row) * layout.lanes;
                    writes.push(Write { decision, slot: slot as u32, target, sheet });
                }
            }
        }
    }
}

/// Places the decisions of one sheet.
struct Writes<'a> {
    layout: Layout,
    scores: &'a [i8],
    source: &'a Source<'a>,
    target: u8,
    place: usize,
    writes: &'a mut Vec<Write>,
}

impl Sink for Writes<'_> {
    #[inline(always)]
    fn push(&mut self, w: u8, decision: Decision) {
        let (sheet, row) = self.source.parent_row(w);
        let slot =
            self.layout.sheet_slot(self.place, sheet.into()) + usize::from(row) * self.layout.lanes;
        prefetch(self.scores, 2 * slot);
        prefetch(self.scores, 2 * slot + self.layout.lanes + self.layout.vector_lanes() - 1);
        self.writes.push(Write { decision, slot: slot as u32, target: self.target, sheet });
    }
}
