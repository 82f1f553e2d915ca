//! The one read of the finished rows, which takes the census and values the longest stored openings.

use fearless_simd::Simd;

use super::Retrograde;
use super::columns::ColumnMinima;
use super::near_lines::{NearLines, OldestMark, list_lines_in_reach};
use super::shelf::LaneOrder;
use super::siblings::Siblings;
use super::sources::Sources;
use super::tally::{SheetLines, Tally};
use crate::game::{Rules, Value};
use crate::platform::threads::run_tasks;
use crate::problem::Result;
use crate::table::vectors::{RowVectors, Vector, VectorJob};
use crate::table::{Census, Code, Contents, Index, LaneSet, RowLayout};

pub(super) fn run(job: &Retrograde, index: &Index, contents: &mut Contents) -> Result<Census> {
    let Contents { flat, planes: Some(planes) } = contents else { return Ok(Census::default()) };
    let layout = planes.layout;
    let slots_per_class = layout.slots() as usize / index.classes();
    let classes: Vec<_> =
        (0..index.classes()).map(|n| planes.rows().skip(n * slots_per_class)).collect();

    // An opening as long as a sheet has the number of that sheet.
    let openings = &mut flat[index.opening_start(index.row_len - 1) as usize..];
    let step = layout.shelves_per_task();
    let tasks: Vec<_> =
        (0..).step_by(step).zip(openings.chunks_mut(step * (layout.lane_count + 2))).collect();
    job.control.begin("taking the census", tasks.len() as u64);
    let parts =
        run_tasks(tasks, job.is_worth_threads(), job.control, |(first_shelf, openings)| {
            let task = LastRead {
                rules: job.rules,
                index,
                layout,
                table: Sources::Classes(&classes),
                first_shelf,
                openings,
            };
            Ok(job.kernel.run(layout, task))
        })?;
    Ok(parts.into_iter().fold(Census::default(), Census::merged))
}

/// Reads the sources of some consecutive shelves.
pub(super) struct LastRead<'a> {
    pub rules: &'a Rules,
    pub index: &'a Index,
    pub layout: RowLayout,
    pub table: Sources<'a>,
    pub first_shelf: u64,
    /// The openings that consist of one of those shelves and one more cell.
    pub openings: &'a mut [u8],
}

/// Sheets are asked for this many sheets before they are read.
const SHEETS_AHEAD: usize = 3;

impl VectorJob for LastRead<'_> {
    type Output = Census;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(self, simd: S) -> Census {
        let Self { rules, index, layout, table, .. } = self;
        let board = &*rules.board;
        // An opening is a shelf and then a tail. Its mover plays the head, and its waiter replies.
        let tail_is_waiters = rules.vanishing_mark_is_the_movers();
        let mut tally = Tally::new(rules, index, layout);
        let mut lines = SheetLines { mover: NearLines::new(), waiter: NearLines::new() };
        // The mover's lines that lack two cells matter only if the oldest mark can fill one.
        let most_missing =
            if OldestMark::under(rules) == OldestMark::HelpsTheMover { 2 } else { 1 };
        let mut order = LaneOrder::new();
        let mut siblings = Siblings::new(index, board.all);
        let mut in_reach = Vec::new();
        let mut in_waiters_reach = Vec::new();
        let shelves_per_class = layout.shelves / index.classes() as u64;
        let heads = layout.lane_count + 2;
        let mut shelves = Vec::with_capacity(self.openings.len() / heads);
        let mut sources = Vec::with_capacity(self.openings.len());
        for number in (self.first_shelf..).take(self.openings.len() / heads) {
            siblings.move_to(number);
            let shelf = siblings.shelf(number);
            for head in shelf.free {
                sources.push(siblings.source(number, head, layout, table));
            }
            shelves.push(shelf);
        }
        let mut later_sources = sources.iter().skip(SHEETS_AHEAD);
        let by_shelf = sources.chunks(heads).zip(self.openings.chunks_mut(heads));
        for (shelf, (sources, openings)) in shelves.iter().zip(by_shelf) {
            let sides = shelf.sides;
            let weight = index.class_weight((shelf.number / shelves_per_class) as usize);
            list_lines_in_reach(board, sides.mover, shelf.free, most_missing + 1, &mut in_reach);
            if !tail_is_waiters {
                list_lines_in_reach(board, sides.waiter, shelf.free, 2, &mut in_waiters_reach);
            }
            // An opening's head gives it a sheet, and its tail a column of that sheet. The scores
            // two plies on are turned over here, so that the least is that of the best head.
            let mut best_head = ColumnMinima::<V>::new(simd);
            let mut win_at_once = LaneSet::EMPTY;
            for source in sources {
                if let Some(later) = later_sources.next() {
                    later.prefetch(layout);
                }
                order.find(index, source);
                let lane_of = |cell| source.lane_of(index, cell);
                lines.mover.find(&in_reach, sides.mover.with(source.head), source.free, lane_of);
                if !tail_is_waiters {
                    lines.waiter.find(&in_waiters_reach, sides.waiter, source.free, lane_of);
                }
                let mut best_reply = ColumnMinima::<V>::new(simd);
                for newest in 0..layout.lane_count as u8 + 1 {
                    let slot = usize::from(newest) * layout.lane_count;
                    let row = RowVectors::<V>::load(simd, layout, source.rows, slot);
                    best_reply.add_row(simd, newest, row.best);
                    if !lines.mover.has_line {
                        tally.add_row(simd, &row, newest, &lines);
                    }
                }
                tally.end_sheet(simd, shelf, source, &lines, weight);
                let by_tail = best_reply.by_column();
                best_head.add_row(simd, source.head_lane, !order.by_parent_lane(simd, by_tail));
                let mut tails_that_win = layout.sheet_lanes().only_if(lines.mover.has_line);
                for tail in lines.mover.singles.only_if(!tail_is_waiters).iter() {
                    tails_that_win.insert(order.parent_lane(tail));
                }
                win_at_once |= tails_that_win.before_removal(source.head_lane);
            }
            let can_be_lost = tail_is_waiters || board.has_line(sides.waiter);
            let waiter_lines = board.completions(sides.waiter);
            for (lane, (opening, tail)) in openings.iter_mut().zip(shelf.free).enumerate() {
                let value = if can_be_lost && waiter_lines.contains(tail) {
                    Value::Loss(0)
                } else if win_at_once.contains(lane as u8) {
                    Value::Win(1)
                } else {
                    layout.code(!best_head.of_column(lane)).value().before().before()
                };
                *opening = Code::of(value).0;
            }
        }
        tally.into_census()
    }
}
