//! Counts the good moves of a row of parents, one vector for each move.
//!
//! Each child is first boiled down to a *summary* of one byte. That picks a vector of *offers* from
//! a fixed table, with a byte for each parent. The move is good for a parent that accepts any bit of
//! its offer.

use arrayvec::ArrayVec;
use fearless_simd::{Select, Simd};

use super::scan::Focus;
use super::{GoodMoves, Sheet, SheetKernel, Sink};
use crate::retrograde::shelf::LaneOrder;
use crate::table::LaneSet;
use crate::table::vectors::{RowVectors, Vector};

/// The bit of an offer which says that the child's entry makes the move good.
const BY_ENTRY: i8 = 1;
/// The move makes a line, so that no threat matters.
const BY_LINE: i8 = 2;
/// The move can be played. A parent accepts this if its oldest mark turns the move into a line.
const PLAYABLE: i8 = 4;

// A summary below 64 is the lane of the one parent for which the move is good, because that
// parent's mark stands on the child's best move. These are the other summaries.
const GOOD_FOR_NONE: i8 = 64;
const GOOD_FOR_ALL: i8 = 65;
const MAKES_A_LINE: i8 = 66;
/// The place where a row crosses its own column holds no child.
const NO_CHILD: i8 = 67;

#[repr(align(64))]
struct Offers([[i8; 64]; 256]);

/// There is a place for every byte, which spares a bounds check.
static OFFERS: Offers = {
    let mut offers = [[PLAYABLE; 64]; 256];
    let mut lane = 0;
    while lane < 64 {
        offers[lane][lane] |= BY_ENTRY;
        lane += 1;
    }
    offers[GOOD_FOR_ALL as usize] = [PLAYABLE | BY_ENTRY; 64];
    offers[MAKES_A_LINE as usize] = [PLAYABLE | BY_ENTRY | BY_LINE; 64];
    offers[NO_CHILD as usize] = [0; 64];
    Offers(offers)
};

/// One row of a sheet.
struct Move<V> {
    /// The summary of the child in each column.
    summaries: V,
    /// What the move adds to the count of each parent. One of them has a mark on its cell.
    counts_as: V,
    /// The bits that each parent may accept for this move, because of the lines through its cell.
    accepted: V,
}

/// Room for the rows of a sheet, which a task sets aside once.
pub(in crate::retrograde) struct Moves<V>(ArrayVec<Move<V>, 64>);

impl<V> Moves<V> {
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }
}

impl SheetKernel {
    /// Counts the good moves of every row of parents that is in focus.
    #[inline(always)]
    pub fn count<S: Simd, V: Vector<S>>(
        &self,
        simd: S,
        sheet: &Sheet,
        order: &LaneOrder,
        focus: Focus,
        Moves(moves): &mut Moves<V>,
        sink: &mut impl Sink<V>,
    ) {
        let bits_in = |lanes: LaneSet, bits: i8| V::splat_in(simd, lanes, bits);
        moves.clear();
        for row in focus.rows.iter() {
            let accepted = match (sheet.threats, sheet.finishes) {
                (Some(threats), _) => bits_in(threats.partners(row), BY_ENTRY),
                (_, Some(finishes)) => bits_in(finishes.completions_after(row), PLAYABLE),
                _ => V::splat(simd, 0),
            };
            let one_move = GoodMoves::<V>::byte_for(order.parent_lane(row));
            let is_taken = V::lane_numbers(simd).simd_eq(row as i8);
            moves.push(Move {
                summaries: self.summaries(simd, sheet, row),
                counts_as: is_taken.select(V::splat(simd, 0), V::splat(simd, one_move)),
                accepted,
            });
        }
        let needs_lines = sheet.threats.is_some() || sheet.finishes.is_some();
        for column in focus.columns.iter() {
            let mut good_moves = GoodMoves::none(simd);
            if needs_lines {
                let [unthreatened, defensible] = sheet
                    .threats
                    .map_or([LaneSet::ALL; 2], |threats| threats.harmless_after(column));
                let always = bits_in(unthreatened, BY_ENTRY) | BY_LINE;
                let depending_on_the_move = bits_in(defensible, BY_ENTRY) | PLAYABLE;
                for one in moves.iter() {
                    let accepted = always | (depending_on_the_move & one.accepted);
                    good_moves.add(one.count_in(simd, column, accepted));
                }
            } else {
                for one in moves.iter() {
                    good_moves.add(one.count_in(simd, column, V::splat(simd, BY_ENTRY)));
                }
            }
            let tail = order.parent_lane(column);
            sink.push(tail, good_moves.reordered(order.stored_lanes_without(simd, tail)));
        }
    }

    /// The summaries of the children in one row, by column.
    #[inline(always)]
    fn summaries<S: Simd, V: Vector<S>>(&self, simd: S, sheet: &Sheet, row: u8) -> V {
        let layout = self.layout;
        let all = |summary| V::splat(simd, summary);
        let slot = usize::from(row) * layout.lane_count;
        let RowVectors { best, second, best_lane } =
            RowVectors::<V>::load(simd, layout, sheet.rows, slot);
        let blocking = best_lane.simd_lt(row as i8).select(best_lane, best_lane + 1);
        let by_lane = second.simd_le(self.highest_good).select(blocking, all(GOOD_FOR_NONE));
        let by_lane = best.simd_le(self.highest_good).select(all(GOOD_FOR_ALL), by_lane);
        let by_lane = best.simd_eq(layout.score(0)).select(all(MAKES_A_LINE), by_lane);

        let columns = V::lane_numbers(simd);
        let moved_up = by_lane.shift_elements_right::<1>(0);
        let by_column = columns.simd_lt(row as i8).select(by_lane, moved_up);
        columns.simd_eq(row as i8).select(all(NO_CHILD), by_column)
    }
}

impl<V> Move<V> {
    /// What the move adds to the counts of the parents in one column.
    #[inline(always)]
    fn count_in<S: Simd>(&self, simd: S, column: u8, accepted: V) -> V
    where
        V: Vector<S>,
    {
        let summary = self.summaries[usize::from(column) % V::LEN];
        let offers = V::load(simd, &OFFERS.0[usize::from(summary as u8)], 0);
        (offers & accepted).simd_eq(0).select(V::splat(simd, 0), self.counts_as)
    }
}
