//! The numbers of the worked example in `docs/method.md`.

use super::{CoreEntry, Index, recent_moves};
use crate::game::{Cell, Position, Rules, Side, Value};
use crate::solver::Solver;

fn cells<const N: usize>(numbers: [usize; N]) -> [Cell; N] {
    numbers.map(|number| Cell::from_number(number).unwrap())
}

#[test]
fn the_worked_example_goes_from_position_to_core_to_row_to_value() {
    let rules = Rules::default();
    let index = Index::new(&rules, 6);
    let position =
        Position::from_queues(&rules, &cells([5, 2, 9]), &cells([1, 4, 6]), Side::X).unwrap();
    let recent = recent_moves(&position);
    assert_eq!(recent[..], cells([6, 9, 4, 2, 1, 5]));

    let sheet = &recent[1..4];
    assert_eq!(index.classes(), 12);
    assert_eq!(index.fold(sheet).class, 3);
    assert_eq!(index.rank(sheet).0, 26);
    let spot = index.locate(&recent);
    assert_eq!(index.count(index.row_len), 504);
    assert_eq!(spot.row, 158);
    assert_eq!(index.row_marks(spot.row)[..], cells([4, 1, 6, 8]));
    assert_eq!(spot.lane, 4);
    assert_eq!(index.lane_beside(spot, recent[5]), 2);

    let table = Solver::new(&rules).solve().unwrap();
    let core = position.core(&rules);
    let children = cells([3, 7, 8, 5]).map(|cell| table.value(&core.after(&rules, cell)).unwrap());
    assert_eq!(children, [Value::Win(1), Value::Win(1), Value::Win(1), Value::Loss(2)]);
    let entry = table.reader().entry(spot.row, spot.lane).unwrap();
    assert_eq!(entry, CoreEntry::new(Value::Win(3), Value::Loss(2), 2));
    assert_eq!(table.value(&position).unwrap(), Value::Loss(2));
}
