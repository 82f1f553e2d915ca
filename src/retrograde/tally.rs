//! Counts full positions by value, a sheet at a time.

use fearless_simd::{Select, Simd, SimdMask};

use super::near_lines::{NearLines, OldestMark};
use super::score_counts::{ScoreCounts, Sums, UNCOUNTED};
use super::shelf::{Shelf, Source};
use crate::game::{Position, Rules, Side, Value};
use crate::table::vectors::{RowVectors, Vector};
use crate::table::{
    CellList, Census, Code, Index, LaneSet, RowLayout, lane_after_removal, lane_before_removal,
};

pub(super) struct Tally<'a> {
    rules: &'a Rules,
    index: &'a Index,
    layout: RowLayout,
    oldest_mark: OldestMark,
    /// The two scores of each core of the current sheet, and how many positions have each.
    in_sheet: ScoreCounts,
    /// The positions of the current sheet that their oldest mark turns into a win in 1.
    wins_at_once: u32,
    by_code: [u64; 256],
    /// The first position seen at the longest distance so far, and that distance.
    example: Option<Position>,
    longest: Code,
}

/// What each side's marks in a sheet lack of a line, by the sheet's stored lanes.
pub(super) struct SheetLines {
    pub mover: NearLines,
    /// This is needed, and found, only where the oldest mark is the waiter's.
    pub waiter: NearLines,
}

/// What the lines mean for the positions of one row. These are lanes of the sheet.
struct RowLines {
    /// A tail in one of these lanes would give the mover a line.
    barred_tails: LaneSet,
    /// An oldest mark in one of these lanes would give its owner a line.
    barred_oldest: LaneSet,
    /// An oldest mark in one of these lanes may give the mover a win at once.
    threatening: LaneSet,
}

impl<'a> Tally<'a> {
    pub fn new(rules: &'a Rules, index: &'a Index, layout: RowLayout) -> Self {
        Self {
            rules,
            index,
            layout,
            oldest_mark: OldestMark::under(rules),
            in_sheet: ScoreCounts::new(layout.sheet_bytes()),
            wins_at_once: 0,
            by_code: [0; 256],
            example: None,
            longest: Code::default(),
        }
    }

    /// Counts the positions of one row of a sheet in which neither side has a line.
    #[inline(always)]
    pub fn add_row<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        row: &RowVectors<V>,
        newest: u8,
        lines: &SheetLines,
    ) {
        let RowLines { barred_tails, barred_oldest, threatening } = self.row_lines(newest, lines);
        let all = |byte| V::splat(simd, byte);
        let in_row = |lane| lane_after_removal(lane, newest) as i8;
        let lanes = V::lane_numbers(simd);
        // A core in which the waiter has a line has the score `UNCOUNTED` already.
        let RowVectors { mut best, mut second, best_lane } = *row;
        for tail in barred_tails.iter() {
            best = lanes.simd_eq(in_row(tail)).select(all(UNCOUNTED), best);
            second = second.min(best);
        }
        // At first the oldest mark may stand anywhere but on the tail.
        let mut with_either = all(self.layout.lane_count as i8 - 1);
        let mut with_second = best.simd_eq(second).select(all(0), all(1));
        for oldest in barred_oldest.iter() {
            with_either -= lanes.simd_eq(in_row(oldest)).select(all(0), all(1));
            with_second = best_lane.simd_eq(in_row(oldest)).select(all(0), with_second);
        }
        for oldest in threatening.iter() {
            let cores = LaneSet::from_bits(best.simd_gt(UNCOUNTED).to_bitmask());
            let tails = lines.mover.harmful_seconds(oldest, newest).without(oldest);
            let tails = tails.after_removal(newest) & cores & self.layout.row_lanes();
            self.wins_at_once += tails.len() as u32;
            let wins = V::Mask::from_bitmask(simd, tails.bits());
            with_either -= wins.select(all(1), all(0));
            with_second = (wins & best_lane.simd_eq(in_row(oldest))).select(all(0), with_second);
        }
        self.in_sheet.push(best, with_either - with_second, self.layout.lane_count);
        self.in_sheet.push(second, with_second, self.layout.lane_count);
    }

    /// Follows the rows of a sheet, each of whose cores stands for `weight` real ones.
    #[inline(always)]
    pub fn end_sheet<S: Simd>(
        &mut self,
        simd: S,
        shelf: &Shelf,
        source: &Source,
        lines: &SheetLines,
        weight: u64,
    ) {
        let mut sums = Sums::new();
        sums.push((self.layout.score(1), std::mem::take(&mut self.wins_at_once)));
        self.in_sheet.drain(simd, &mut sums);
        let mut longest = 0;
        for &(score, count) in &sums {
            let Code(code) = self.layout.code(score);
            self.by_code[usize::from(code)] += weight * u64::from(count);
            longest = longest.max(if count > 0 { code } else { 0 });
        }
        if longest > self.longest.0 {
            self.longest = Code(longest);
            self.example = Some(self.first_longest(shelf, source, lines));
        }
    }

    pub fn into_census(self) -> Census {
        let mut census = Census { example: self.example, ..Census::default() };
        for (code, count) in (0..=u8::MAX).zip(self.by_code).filter(|&(_, count)| count > 0) {
            census.add(Code(code).value(), count);
        }
        census
    }

    #[inline(always)]
    fn row_lines(&self, newest: u8, lines: &SheetLines) -> RowLines {
        let (barred_tails, barred_oldest) = match self.oldest_mark {
            OldestMark::HelpsTheWaiter => {
                (lines.mover.singles, lines.waiter.completions_after(newest))
            }
            _ => (LaneSet::EMPTY, lines.mover.singles),
        };
        let threatening = lines.mover.paired.only_if(self.oldest_mark == OldestMark::HelpsTheMover);
        RowLines {
            barred_tails: barred_tails.without(newest),
            barred_oldest: barred_oldest.without(newest),
            threatening: threatening.without(newest) - barred_oldest,
        }
    }

    /// The first counted position of a sheet that is at the longest distance.
    #[cold]
    fn first_longest(&self, shelf: &Shelf, source: &Source, lines: &SheetLines) -> Position {
        let lanes = self.layout.sheet_lanes().iter().find_map(|newest| {
            (0..self.layout.lane_count as u8).find_map(|lane| {
                let oldest = self.oldest_at_longest(source, lines, newest, lane)?;
                Some([newest, lane_before_removal(lane, newest), oldest])
            })
        });
        let [newest, tail, oldest] = lanes.expect("the sheet has such a position").map(|lane| {
            let is_in_lane = |&cell: &_| source.lane_of(self.index, cell) == lane;
            source.free.iter().find(is_in_lane).expect("every lane has a free cell")
        });
        let recent: CellList = [newest, source.head]
            .iter()
            .chain(&self.index.unrank(self.index.shelf_len(), shelf.number))
            .chain(&[tail, oldest])
            .copied()
            .collect();
        Position::from_recent(self.rules, &recent, Side::X.after(recent.len()))
    }

    /// The lane of an oldest mark that puts a core at the longest distance.
    ///
    /// The example is part of a table's content hash, so the order of preference must stay.
    #[inline(always)]
    fn oldest_at_longest(
        &self,
        source: &Source,
        lines: &SheetLines,
        newest: u8,
        lane: u8,
    ) -> Option<u8> {
        let layout = self.layout;
        let entry = source.rows.entry(layout, usize::from(newest) * layout.lane_count, lane.into());
        let win_at_once = Code::of(Value::Win(1));
        if ![win_at_once, entry.best, entry.second].contains(&self.longest) {
            return None;
        }
        let RowLines { barred_tails, barred_oldest, threatening } = self.row_lines(newest, lines);
        let tail = lane_before_removal(lane, newest);
        if entry.best.value() == Value::Loss(0) || barred_tails.contains(tail) {
            return None;
        }
        let oldest = layout.sheet_lanes().without(newest).without(tail) - barred_oldest;
        let winning = (oldest & threatening) - lines.mover.harmless(tail, newest);
        let blocking = LaneSet::only(lane_before_removal(entry.best_lane, newest));
        let lanes_by_code = [
            (win_at_once, winning),
            (entry.best, oldest - winning - blocking),
            (entry.second, (oldest - winning) & blocking),
        ];
        lanes_by_code.iter().find_map(|&(code, lanes)| lanes.only_if(code == self.longest).first())
    }
}
