//! The heart of a pass: what one sheet decides.
//!
//! A sheet is the square of cores that share all marks but the newest, `z`, and the oldest, `w`.
//! Its column `w` holds all the moves of one row of parents, whose lanes are their oldest mark `x`:
//!
//! ```text
//! parent core:        sheet  w  x       newest mark first
//! after the move z:  z  sheet  w  x     a full position: the core (z, w), with x as its oldest mark
//! ```
//!
//! The kernel hands its decisions to a sink and does not know where they land.

use fearless_simd::{Simd, SimdMask};

use super::decision::{Decision, close_gap, open_gap, with, without};
use super::pairs::Pairs;
use crate::game::{Vanish, bit, bits, low_bits};
use crate::table::lanes::Vector;
use crate::table::{Layout, Rows};

/// The sheet to read.
pub(super) struct Sheet<'a> {
    pub rows: Rows<'a>,
    /// The sheet is stored under its own symmetry. This gives each lane's number for the parents.
    pub parent_lanes: &'a [u8; 64],
    /// The lines that `x` could help to make, under `after-check`. By the parents' numbers.
    pub threats: Option<&'a Pairs>,
}

impl Sheet<'_> {
    #[inline(always)]
    fn parent_lane(&self, lane: u8) -> u8 {
        self.parent_lanes[usize::from(lane % 64)]
    }
}

/// What all sheets of one pass share.
pub(super) struct SheetKernel {
    pub layout: Layout,
    pub plies: u32,
    /// The score that this pass writes.
    pub score: i8,
    /// The score that the last pass wrote.
    fresh: i8,
    /// Under `before-place` the oldest mark blocks nothing, so both values are the best one.
    keeps_second: bool,
    /// The row and lane of each byte of a sheet.
    places: Vec<(u8, u8)>,
    /// For each vector of a sheet, its bytes that belong to an `a` run.
    a_runs: Vec<u64>,
}

impl SheetKernel {
    pub fn new(layout: Layout, vanish: Vanish, plies: u32) -> Self {
        let (lanes, width) = (layout.lanes, layout.vector_lanes());
        let place = |byte| ((byte / (2 * lanes)) as u8, (byte % (2 * lanes)) as u8);
        let places: Vec<_> = (0..layout.sheet_bytes() - lanes).map(place).collect();
        let a_run = |vector: &[(u8, u8)]| {
            vector
                .iter()
                .rev()
                .fold(0, |mask, place| mask << 1 | u64::from(usize::from(place.1) < lanes))
        };
        Self {
            layout,
            plies,
            score: layout.score(plies),
            fresh: layout.score(plies.saturating_sub(1)),
            keeps_second: vanish != Vanish::BeforePlace,
            a_runs: places.chunks(width).map(a_run).collect(),
            places,
        }
    }

    /// An odd pass: a move into a fresh loss wins. Losses are rare, so they are found by a scan.
    #[inline(always)]
    pub fn find_wins<S: Simd, V: Vector<S>>(&self, simd: S, sheet: &Sheet, sink: &mut impl Sink) {
        let layout = self.layout;
        // The columns with at least one, two and three moves that win unless x is on their cell.
        // Three leave two for every x, so a fourth changes nothing.
        let mut won = [0; 3];
        for (vector, a_run) in self.a_runs.iter().enumerate() {
            let start = vector * V::LEN;
            let fresh = self.fresh_lanes::<S, V>(simd, sheet.rows, start) & a_run;
            for byte in bits(fresh) {
                let (row, lane) = self.places[start + usize::from(byte)];
                let column = bit(with(lane, row));
                if won[2] & column != 0 {
                    continue;
                }
                let child =
                    sheet.rows.scores_at(layout, usize::from(row) * layout.lanes, lane.into());
                let (z, w) = (sheet.parent_lane(row), sheet.parent_lane(with(lane, row)));
                let blocking = bit(sheet.parent_lane(with(child.best_lane, row)));
                let if_blocked = if child.second == self.fresh { blocking } else { 0 };
                let otherwise = if child.best == self.fresh { !blocking } else { 0 };
                let mut xs = (if_blocked | otherwise) & !bit(z);
                if let Some(threats) = sheet.threats.filter(|_| self.plies > 1) {
                    xs &= threats.harmless(w, z);
                }
                let full = if xs == !bit(z) { column } else { 0 };
                won = [won[0] | full, won[1] | won[0] & full, won[2] | won[1] & full];
                let xs = close_gap(xs, w) & low_bits(layout.lanes);
                sink.push(
                    w,
                    match self.keeps_second {
                        true => Decision::winning_move(layout, self.score, xs, without(z, w)),
                        false => Decision::both_values(self.score, xs),
                    },
                );
            }
        }
    }

    /// An even pass: a core loses when it has run out of moves that do not.
    #[inline(always)]
    pub fn find_losses<S: Simd, V: Vector<S>>(&self, simd: S, sheet: &Sheet, sink: &mut impl Sink) {
        let (layout, row_lanes) = (self.layout, low_bits(self.layout.lanes));
        let threatening = sheet.threats.map_or(0, |threats| threats.paired);
        // The columns with at least one, two and three children that are not won for any x.
        let mut open = [0; 3];
        let mut fresh = 0;
        // For each row, the columns whose child is not won for every x.
        let mut hopeful = [0; 64];
        // A threatened parent has one move worth trying, however many children are open.
        let mut forced =
            if self.plies == 2 && threatening != 0 { low_bits(layout.lanes + 1) } else { 0 };
        for row in 0..=layout.lanes as u8 {
            let start = 2 * usize::from(row) * layout.lanes;
            let a = V::load(simd, sheet.rows.scores, start);
            let b = V::load(simd, sheet.rows.scores, start + layout.lanes);
            let not_won = a.max(b).simd_le(!layout.score_bits()).to_bitmask();
            let not_won = open_gap(not_won & row_lanes, row);
            open = [open[0] | not_won, open[1] | open[0] & not_won, open[2] | open[1] & not_won];
            let not_always_won = a.min(b).simd_le(!layout.score_bits()).to_bitmask();
            hopeful[usize::from(row % 64)] = open_gap(not_always_won & row_lanes, row);
            let won_now = self.fresh_lanes::<S, V>(simd, sheet.rows, start);
            let won_now = open_gap(won_now & row_lanes, row);
            fresh |= won_now;
            if threatening != 0 && threatening & bit(sheet.parent_lane(row)) != 0 {
                forced |= won_now;
            }
        }
        // x takes one open child away, and the second value does without another.
        let safe = open[1 + usize::from(self.keeps_second)];
        let mut by_move = [0; 64];
        for column in bits(fresh & !safe | forced) {
            let rows = hopeful[..=layout.lanes].iter().zip(0u64..);
            let rows = rows.fold(0, |rows, (columns, row)| rows | (columns >> column & 1) << row);
            self.count_escapes(sheet, column, rows, &mut by_move, sink);
        }
    }

    /// Decides the parents of one column that have no escape, or only one. Only `rows` offer any.
    #[inline(always)]
    fn count_escapes(
        &self,
        sheet: &Sheet,
        column: u8,
        rows: u64,
        by_move: &mut [u64; 64],
        sink: &mut impl Sink,
    ) {
        let (layout, w) = (self.layout, sheet.parent_lane(column));
        // The xs for which the move in `row` is not known to lose.
        let escapes = |row: u8| {
            let slot = usize::from(row) * layout.lanes;
            let child = sheet.rows.scores_at(layout, slot, without(column, row).into());
            let z = sheet.parent_lane(row);
            let blocking = bit(sheet.parent_lane(with(child.best_lane, row)));
            let xs = blocking | if child.best <= 0 { !bit(z) } else { 0 };
            match sheet.threats {
                Some(threats) if child.best != i8::MIN => xs & threats.harmless(w, z),
                _ => xs,
            }
        };
        let (mut one, mut two) = (0, 0);
        for row in bits(rows) {
            let xs = escapes(row);
            by_move[usize::from(row % 64)] = xs;
            (one, two) = (one | xs, two | one & xs);
        }
        let in_row = |xs| close_gap(xs, w) & low_bits(layout.lanes);
        if in_row(!one) != 0 {
            sink.push(w, Decision::both_values(self.score, in_row(!one)));
        }
        if self.keeps_second && in_row(one & !two) != 0 {
            for row in bits(rows) {
                let xs = by_move[usize::from(row % 64)];
                if xs & !two != 0 {
                    let z = without(sheet.parent_lane(row), w);
                    sink.push(w, Decision::only_move(layout, self.score, in_row(xs & !two), z));
                }
            }
        }
    }

    /// The lanes from byte `start` on in which `a` or `b` holds the last pass's score.
    #[inline(always)]
    fn fresh_lanes<S: Simd, V: Vector<S>>(&self, simd: S, rows: Rows, start: usize) -> u64 {
        let a = V::load(simd, rows.scores, start) & self.layout.score_bits();
        let b = V::load(simd, rows.scores, start + self.layout.lanes) & self.layout.score_bits();
        (a.simd_eq(self.fresh) | b.simd_eq(self.fresh)).to_bitmask()
    }
}

/// Takes the decisions for the row of parents whose mark `w` is in the given lane.
pub(super) trait Sink {
    fn push(&mut self, w: u8, decision: Decision);
}
