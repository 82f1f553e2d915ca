//! One sheet of the 3x3 game, filled by hand. It has 6 rows and 6 columns, and a row has 5 lanes.

use fearless_simd::Simd;

use super::{GoodMoves, Moves, Sheet, SheetKernel, Sink};
use crate::game::{Rules, Value};
use crate::retrograde::shelf::LaneOrder;
use crate::table::vectors::{Vector, VectorJob};
use crate::table::{CoreEntry, Index, Kernel, Planes, RowLayout, lane_after_removal};

use Value::{Draw, Loss, Win};

/// The tests fill the last column, so that the lanes of its parents need no renumbering.
const COLUMN: u8 = 5;

struct OnePass<'a> {
    kernel: SheetKernel,
    children: &'a Planes,
    parents: &'a mut Planes,
}

impl<V> Sink<V> for Vec<GoodMoves<V>> {
    fn push(&mut self, tail: u8, good_moves: GoodMoves<V>) {
        assert_eq!(tail, COLUMN);
        Vec::push(self, good_moves);
    }
}

impl VectorJob for OnePass<'_> {
    type Output = ();

    fn run<S: Simd, V: Vector<S>>(self, simd: S) {
        let order = &LaneOrder::new();
        let sheet = Sheet { rows: self.children.rows(), threats: None, finishes: None };
        let mut counted = Vec::new();
        let focus = self.kernel.scan::<S, V>(simd, &sheet).unwrap();
        self.kernel.count::<S, V>(simd, &sheet, order, focus, &mut Moves::new(), &mut counted);
        for good_moves in counted {
            good_moves.apply(simd, &self.kernel, COLUMN, &mut self.parents.rows_mut(), 0);
        }
    }
}

/// The row of parents after pass `plies`, given the children that their moves lead to.
fn parents_after_pass(plies: u32, children_by_move: [CoreEntry; 5]) -> [CoreEntry; 5] {
    let rules = Rules::default();
    let layout = RowLayout::new(&Index::new(&rules, 6), plies > RowLayout::PACKED_PLIES);
    let mut children = Planes::new(layout).unwrap();
    let mut parents = Planes::new(layout).unwrap();
    for (row, child) in (0..).zip(children_by_move) {
        let lane = lane_after_removal(COLUMN, row);
        children.rows_mut().set(layout, layout.slot(row.into()), lane.into(), child);
    }
    let kernel = SheetKernel::new(layout, &rules, plies);
    Kernel::Auto.run(layout, OnePass { kernel, children: &children, parents: &mut parents });
    std::array::from_fn(|lane| parents.entry(0, lane))
}

fn always(value: Value) -> CoreEntry {
    CoreEntry::new(value, value, 0)
}

#[test]
fn a_lost_child_is_a_win_for_every_parent_that_can_play_the_move() {
    let open = always(Draw);
    let wins = CoreEntry::new(Win(3), Draw, 2);
    // The parent in lane 2 has its own mark on the cell of move 2.
    assert_eq!(
        parents_after_pass(3, [open, open, always(Loss(2)), open, open]),
        [wins, wins, open, wins, wins]
    );
}

#[test]
fn a_child_with_one_escape_is_lost_only_for_the_parent_that_blocks_it() {
    let open = always(Draw);
    // Row 0 lacks lane 0 of the sheet, so its lane 2 is the sheet's lane 3.
    let one_escape = CoreEntry::new(Draw, Loss(2), 2);
    let wins = CoreEntry::new(Win(3), Draw, 0);
    assert_eq!(
        parents_after_pass(3, [one_escape, open, open, open, open]),
        [open, open, open, wins, open]
    );
}

#[test]
fn a_parent_loses_when_its_own_mark_stands_on_the_last_escape() {
    let won = always(Win(1));
    let must_play_1 = CoreEntry::new(Draw, Loss(2), 1);
    assert_eq!(
        parents_after_pass(2, [won, always(Draw), won, won, won]),
        [must_play_1, always(Loss(2)), must_play_1, must_play_1, must_play_1]
    );
}

#[test]
fn the_longest_distances_are_told_from_a_draw() {
    let open = always(Draw);
    let wins = CoreEntry::new(Win(251), Draw, 2);
    assert_eq!(
        parents_after_pass(251, [open, open, always(Loss(250)), open, open]),
        [wins, wins, open, wins, wins]
    );
    let won = always(Win(251));
    let must_play_1 = CoreEntry::new(Draw, Loss(252), 1);
    assert_eq!(
        parents_after_pass(252, [won, open, won, won, won]),
        [must_play_1, always(Loss(252)), must_play_1, must_play_1, must_play_1]
    );
}

#[test]
fn a_second_winning_move_decides_the_second_best_value() {
    let open = always(Draw);
    let lost = always(Loss(2));
    let wins_by = |lane| CoreEntry::new(Win(3), Draw, lane);
    let wins_twice = always(Win(3));
    assert_eq!(
        parents_after_pass(3, [open, lost, open, lost, open]),
        [wins_twice, wins_by(3), wins_twice, wins_by(1), wins_twice]
    );
}
