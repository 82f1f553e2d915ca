//! A grid as learning programs hold it: a plane of 0 and 1 for each side.

use super::grid::integer;
use super::squares;
use super::text::excerpt;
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
    // An empty row leaves its brackets but no items, so the items are counted too.
    if !(is_first_axis || is_last_axis) || rows.concat().len() != SIDES * cells {
        return None;
    }
    if is_first_axis && is_last_axis {
        return Some(Err(Cause::PlanesOnEitherAxis.into()));
    }
    let plane = |bits: &[bool], nth: usize| {
        let place = |cell| if is_first_axis { nth * cells + cell } else { cell * SIDES + nth };
        (0..cells).filter(|&cell| bits[place(cell)]).map(|cell| Cell(cell as u8)).collect()
    };
    let bits: Result<Vec<bool>> = rows.iter().flatten().map(|item| bit(item)).collect();
    Some(bits.map(|bits| [plane(&bits, 0), plane(&bits, 1)]))
}

fn bit(item: &str) -> Result<bool> {
    let number = integer(item).filter(|number| (0..=1).contains(number));
    let bit = number.map(|number| number == 1).or(item.parse().ok());
    Ok(bit.ok_or_else(|| Cause::NotABit { text: excerpt(item) })?)
}
