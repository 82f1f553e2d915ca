//! Counts full positions by value, a group of like cores at a time.

use fearless_simd::Simd;

use super::decision::{close_gap, with};
use super::pairs::Pairs;
use super::shelf::{Shelf, Source};
use crate::game::{Position, Rules, Side, Vanish, bit, bits, low_bits};
use crate::table::lanes::{RowVectors, Vector};
use crate::table::{Census, Index, Layout, Name};

pub(super) struct Tally<'a> {
    rules: &'a Rules,
    index: &'a Index,
    layout: Layout,
    by_score: [u64; 256],
    /// The first position seen at the longest distance so far, with that distance's code.
    longest: Option<(u8, Position)>,
}

/// Which sheet a row is from.
type Origin<'a> = (&'a Shelf, &'a Source<'a>);

impl<'a> Tally<'a> {
    pub fn new(rules: &'a Rules, index: &'a Index, layout: Layout) -> Self {
        Self { rules, index, layout, by_score: [0; 256], longest: None }
    }

    /// Counts the positions of the row `z`. `pairs` is for the side to move, by the sheet's lanes.
    #[inline(always)]
    pub fn add_row<S: Simd, V: Vector<S>>(
        &mut self,
        row: &RowVectors<V>,
        z: u8,
        pairs: &Pairs,
        weight: u64,
        origin: Origin,
    ) {
        let oldest_counts = self.rules.vanish() == Vanish::AfterCheck && pairs.paired != 0;
        // A core whose oldest mark lies on one of the mover's lines is like no other.
        let unique = close_gap(pairs.singles | if oldest_counts { pairs.paired } else { 0 }, z);
        // An oldest mark on a single would give the mover a line already.
        let oldest_marks = low_bits(self.layout.lanes + 1) & !bit(z) & !pairs.singles;
        let mut unseen = low_bits(self.layout.lanes);
        while unseen != 0 {
            let lane = unseen.trailing_zeros() as u8;
            let alike = row.lanes_like(lane.into()) & unseen & !unique;
            let group = if unique & bit(lane) == 0 { alike } else { bit(lane) };
            unseen &= !group;

            let at = usize::from(lane);
            let (best, second, w) = (row.best[at], row.second[at], with(lane, z));
            let weight = if best == i8::MIN { 0 } else { weight * u64::from(group.count_ones()) };
            let mut oldest = oldest_marks & !bit(w);
            if oldest_counts {
                self.add(
                    self.layout.score(1),
                    oldest & !pairs.harmless(w, z),
                    weight,
                    z,
                    w,
                    origin,
                );
                oldest &= pairs.harmless(w, z);
            }
            let blocking = bit(with(row.best_lane[at] as u8, z));
            self.add(best, oldest & !blocking, weight, z, w, origin);
            self.add(second, oldest & blocking, weight, z, w, origin);
        }
    }

    pub fn into_census(self) -> Census {
        let mut census =
            Census { example: self.longest.map(|(_, position)| position), ..Census::default() };
        for (score, &count) in self.by_score.iter().enumerate().filter(|(_, count)| **count > 0) {
            census.add(self.layout.code(score as i8).value(), count);
        }
        census
    }

    #[inline(always)]
    fn add(&mut self, score: i8, oldest: u64, weight: u64, z: u8, w: u8, origin: Origin) {
        let count = weight * u64::from(oldest.count_ones());
        let total = &mut self.by_score[usize::from(score as u8)];
        let is_first = *total == 0;
        *total += count;
        if is_first && score != i8::MIN && count != 0 {
            self.note_first(score, [z, w, oldest.trailing_zeros() as u8], origin);
        }
    }

    #[cold]
    fn note_first(&mut self, score: i8, lanes: [u8; 3], (shelf, source): Origin) {
        let code = self.layout.code(score).0;
        if code <= self.longest.map_or(0, |(longest, _)| longest) {
            return;
        }
        let cell_at =
            |lane| bits(source.free).find(|&cell| source.lane_of(self.index, cell) == lane);
        let [z, w, oldest] = lanes.map(|lane| cell_at(lane).unwrap_or(0));
        let recent: Name =
            [z, source.y].iter().chain(shelf.name()).chain(&[w, oldest]).copied().collect();
        self.longest = Some((code, Position::from_recent(self.rules, &recent, Side::X)));
    }
}
