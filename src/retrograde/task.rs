//! One thread's share of a pass: a run of shelves.
//!
//! The work goes in stages, a few dozen sheets at a time. Each stage learns the addresses that
//! the next will touch and asks for them, so that many cache misses are under way at once.

use fearless_simd::Simd;

use super::kernel::{GoodMoves, Moves, Sheet, SheetKernel, Sink};
use super::near_lines::{NearLines, OldestMark, list_lines_in_reach};
use super::pending::Pending;
use super::shelf::{LaneOrder, RowPlace, Shelf, Source};
use super::siblings::Siblings;
use super::sources::Sources;
use crate::game::{CellSet, Rules};
use crate::platform::prefetch::prefetch;
use crate::table::vectors::{Vector, VectorJob};
use crate::table::{Index, LaneSet, RowLayout, RowsMut, Sides, lane_after_removal};

const SHEETS_PER_STAGE: usize = 64;
/// Sheets are asked for about this many bytes before they are read.
const PREFETCH_BYTES: usize = 2048;

pub(super) struct PassTask<'a> {
    pub rules: &'a Rules,
    pub index: &'a Index,
    pub kernel: &'a SheetKernel,
    pub sources: Sources<'a>,
    pub first_shelf: usize,
    /// The shelves to write.
    pub rows: RowsMut<'a>,
    pub pending: Pending<'a>,
    /// For each of the shelves, the task leaves here the sheets that it changed.
    pub changed: &'a mut [LaneSet],
}

/// A shelf that has sheets to read.
struct Target {
    shelf: Shelf,
    /// Its place among the task's shelves.
    place: usize,
}

/// How far the listing of the sheets to read has come.
struct Cursor<'a> {
    next_place: usize,
    siblings: Siblings<'a>,
    /// No sibling has to read a sheet with another head.
    candidates: CellSet,
}

/// A sheet to read, for the target with this place in the stage.
struct Read<'a> {
    target: u8,
    source: Source<'a>,
}

/// Some good moves, with the row that they are for.
struct Write<V> {
    good_moves: GoodMoves<V>,
    tail: u8,
    slot: u32,
    /// The shelf's place among the task's.
    place: u32,
    sheet: u8,
}

impl VectorJob for PassTask<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(mut self, simd: S) {
        let kernel = *self.kernel;
        let mut targets = Vec::with_capacity(SHEETS_PER_STAGE);
        let mut reads = Vec::with_capacity(2 * SHEETS_PER_STAGE);
        let mut writes = Vec::with_capacity(8 * SHEETS_PER_STAGE);
        let mut moves = Moves::new();
        let siblings = Siblings::new(self.index, self.rules.board.all);
        let mut cursor = Cursor { next_place: 0, siblings, candidates: CellSet::EMPTY };
        self.changed.fill(LaneSet::EMPTY);
        loop {
            self.gather(&mut cursor, &mut targets, &mut reads);
            if targets.is_empty() {
                return;
            }
            if kernel.plies == 0 {
                self.find_lines::<S, V>(simd, &targets, &mut writes);
            } else {
                self.read_sources::<S, V>(simd, &targets, &reads, &mut moves, &mut writes);
            }
            for &Write { good_moves, tail, slot, place, sheet } in &writes {
                let is_new = good_moves.apply(simd, &kernel, tail, &mut self.rows, slot as usize);
                self.changed[place as usize] |= LaneSet::from_bits(u64::from(is_new) << sheet);
            }
            targets.clear();
            reads.clear();
            writes.clear();
        }
    }
}

impl<'a> PassTask<'a> {
    /// Lists the next shelves that have sheets to read, and those sheets.
    #[inline(always)]
    fn gather(&self, cursor: &mut Cursor, targets: &mut Vec<Target>, reads: &mut Vec<Read<'a>>) {
        let Cursor { next_place, siblings, candidates } = cursor;
        while *next_place < self.changed.len() && reads.len().max(targets.len()) < SHEETS_PER_STAGE
        {
            let place = *next_place;
            let number = (self.first_shelf + place) as u64;
            *next_place += 1;
            if siblings.move_to(number) {
                *candidates = self.pending.heads_of_any(siblings);
            }
            if candidates.is_empty() {
                *next_place = siblings.numbers.end as usize - self.first_shelf;
                continue;
            }
            let shelf = siblings.shelf(number);
            let heads = self.pending.heads_of(siblings, number, *candidates & shelf.free);
            // Pass 0 looks at the board only.
            if self.kernel.plies > 0 {
                for head in heads {
                    let source = siblings.source(number, head, self.kernel.layout, self.sources);
                    reads.push(Read { target: targets.len() as u8, source });
                }
            }
            if !heads.is_empty() {
                targets.push(Target { shelf, place });
            }
        }
    }

    #[inline(always)]
    fn read_sources<S: Simd, V: Vector<S>>(
        &self,
        simd: S,
        targets: &[Target],
        reads: &[Read],
        moves: &mut Moves<V>,
        writes: &mut Vec<Write<V>>,
    ) {
        let kernel = *self.kernel;
        let layout = kernel.layout;
        let oldest_mark = OldestMark::under(self.rules);
        let ahead = (PREFETCH_BYTES / layout.sheet_bytes()).max(1);
        let mut order = LaneOrder::new();
        let mut near = NearLines::new();
        let mut in_reach = Vec::new();
        let mut last_target = None;
        for read in reads.iter().take(ahead) {
            read.source.prefetch(layout);
        }
        for (nth, &Read { target, ref source }) in reads.iter().enumerate() {
            if let Some(later) = reads.get(nth + ahead) {
                later.source.prefetch(layout);
            }
            let Target { shelf, place } = &targets[usize::from(target)];
            let mut sheet = Sheet { rows: source.rows, threats: None, finishes: None };
            let lane_of = |cell| source.lane_of(self.index, cell);
            if oldest_mark != OldestMark::OnlyBlocks {
                // A child is two plies on from the shelf, so the two have the same mover.
                let Sides { mover, waiter } = shelf.sides;
                let helps_the_mover = oldest_mark == OldestMark::HelpsTheMover;
                let marks = if helps_the_mover { mover } else { waiter };
                if last_target.replace(target) != Some(target) {
                    let reach = 2 + usize::from(helps_the_mover);
                    list_lines_in_reach(&self.rules.board, marks, shelf.free, reach, &mut in_reach);
                }
                if helps_the_mover {
                    near.find(&in_reach, marks.with(source.head), source.free, lane_of);
                    sheet.threats = Some(&near).filter(|near| !near.paired.is_empty());
                } else {
                    near.find(&in_reach, marks, source.free, lane_of);
                    sheet.finishes = Some(&near).filter(|near| !near.is_empty());
                }
            }
            let Some(focus) = kernel.scan::<S, V>(simd, &sheet) else { continue };
            order.find(self.index, source);
            let scores = &*self.rows.scores;
            let sink = &mut WriteQueue { layout, scores, source, place: *place, writes };
            kernel.count(simd, &sheet, &order, focus, moves, sink);
        }
    }

    /// Pass 0 finds the cores in which the side that moved last has a line.
    #[inline(always)]
    fn find_lines<S: Simd, V: Vector<S>>(
        &self,
        simd: S,
        targets: &[Target],
        writes: &mut Vec<Write<V>>,
    ) {
        let layout = self.kernel.layout;
        let all = LaneSet::lowest(layout.lane_count + 2);
        // Besides the newest mark, that side owns either the tail or the sheet's last cell.
        let owns_tail = self.rules.vanishing_mark_is_the_movers();
        let mut near = NearLines::new();
        for Target { shelf, place } in targets {
            let lane_of = |cell| shelf.free.count_below(cell) as u8;
            // The newest mark is played just after the shelf's cells.
            near.find(&self.rules.board.lines, shelf.sides.mover, shelf.free, lane_of);
            let needs_both_marks = !near.has_line && near.singles.is_empty();
            for newest in if needs_both_marks { near.paired } else { all }.iter() {
                let completing =
                    if near.has_line_with(newest) { all } else { near.completions_after(newest) };
                let sheets = if owns_tail { all } else { completing };
                for sheet in (sheets - LaneSet::only(newest)).iter() {
                    let row = lane_after_removal(newest, sheet);
                    let lost = if owns_tail {
                        completing.after_removal(sheet).after_removal(row)
                    } else {
                        layout.row_lanes()
                    };
                    let good_moves = GoodMoves::none_only_in(simd, lost);
                    let slot = layout.row_slot(*place, sheet, row) as u32;
                    writes.push(Write { good_moves, tail: 0, slot, place: *place as u32, sheet });
                }
            }
        }
    }
}

/// Notes where the good moves of one sheet go, and asks for that memory.
struct WriteQueue<'a, V> {
    layout: RowLayout,
    scores: &'a [i8],
    source: &'a Source<'a>,
    place: usize,
    writes: &'a mut Vec<Write<V>>,
}

impl<V> Sink<V> for WriteQueue<'_, V> {
    #[inline(always)]
    fn push(&mut self, tail: u8, good_moves: GoodMoves<V>) {
        let RowPlace { sheet, row } = self.source.parent_row(tail);
        let slot = self.layout.row_slot(self.place, sheet, row);
        prefetch(self.scores, 2 * slot);
        prefetch(self.scores, 2 * slot + self.layout.lane_count + self.layout.vector_width() - 1);
        self.writes.push(Write {
            good_moves,
            tail,
            slot: slot as u32,
            place: self.place as u32,
            sheet,
        });
    }
}
