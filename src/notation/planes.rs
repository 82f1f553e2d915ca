//! A grid as learning programs hold it: a plane of 0 and 1 for each side.

use super::grid::integer;
use super::squares;
use crate::game::{Cell, Rules};
use crate::problem::{Cause, Result};

const SIDES: usize = 2;

/// The cells of the first plane and of the second, if the text is an array of that shape. The
/// planes may be on its first axis or on its last, and the board may be flat.
pub(super) fn read(rules: &Rules, text: &str) -> Option<Result<[Vec<Cell>; 2]>> {
    let (height, width, cells) = (rules.height(), rules.width(), rules.cells());
    let brackets: String = text.chars().filter(|c| matches!(c, '[' | ']')).collect();
    let rows = brackets.starts_with("[[").then(|| squares::rows(rules, text))?;
    let has_shape = |shape: &[usize]| {
        let (innermost, outer) = shape.split_last().expect("an array has an axis");
        let nest = |inner: String, &count: &usize| format!("[{}]", inner.repeat(count));
        brackets == outer.iter().rfold("[]".to_owned(), nest)
            && rows.iter().all(|row| row.len() == *innermost)
    };
    let is_first_axis = has_shape(&[SIDES, height, width]) || has_shape(&[SIDES, cells]);
    let is_last_axis = has_shape(&[height, width, SIDES]) || has_shape(&[cells, SIDES]);
    let bits: Vec<bool> = rows.iter().flatten().map(|item| bit(item)).collect::<Option<_>>()?;
    let plane = |nth: usize| {
        let place =
            |cell: usize| if is_first_axis { nth * cells + cell } else { cell * SIDES + nth };
        (0..cells).filter(|&cell| bits[place(cell)]).map(|cell| Cell(cell as u8)).collect()
    };
    match (is_first_axis, is_last_axis) {
        _ if bits.len() != SIDES * cells => None,
        (false, false) => None,
        (true, true) => Some(Err(Cause::PlanesOnEitherAxis.into())),
        _ => Some(Ok([plane(0), plane(1)])),
    }
}

fn bit(item: &str) -> Option<bool> {
    let number = integer(item).filter(|number| (0..=1).contains(number));
    number.map(|number| number == 1).or(item.parse().ok())
}
