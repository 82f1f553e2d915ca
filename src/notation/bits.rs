//! Marks without ages, as a string for each side with one bit for each cell.

use super::text::narrowed;
use crate::game::{Cell, Rules, Side};
use crate::problem::{Cause, Problem, Remedy, Result};

/// A shorter string may be cells, such as `10`. A longer one would repeat a cell or be off the board.
const FEWEST_BITS: usize = 3;

/// The cells of X and of O, if the texts are such strings. One may be empty.
pub(super) fn read(rules: &Rules, texts: [&str; 2]) -> Option<Result<[Vec<Cell>; 2]>> {
    let [x, o] = [bits_in(texts[0])?, bits_in(texts[1])?];
    let longest = x.len().max(o.len());
    // The cells `1,10,11` and `010` have only these digits too.
    let is_run = |text: &str| !text.trim().contains([',', ' ']);
    let is_padded = |bits: &[bool]| rules.cells() > 9 && bits.len() >= FEWEST_BITS && !bits[0];
    let may_be_bits = longest == rules.cells()
        || texts.into_iter().all(is_run) && !is_padded(&x) && !is_padded(&o);
    if longest < FEWEST_BITS || !may_be_bits {
        return None;
    }
    let cells = |bits: Vec<bool>, side: Side| {
        if !bits.is_empty() && bits.len() != rules.cells() {
            let problem = Problem::new(Cause::BitCount { bits: bits.len(), cells: rules.cells() });
            return Err(problem.in_queue(side.name()).with_remedy(Remedy::StoreAsText));
        }
        Ok((0..).map(Cell).zip(bits).filter_map(|(cell, is_set)| is_set.then_some(cell)).collect())
    };
    Some(cells(x, Side::X).and_then(|x| Ok([x, cells(o, Side::O)?])))
}

/// The bits may run together, or be a flat list.
fn bits_in(text: &str) -> Option<Vec<bool>> {
    // Nearly every queue has another digit, and is passed over here.
    if text.contains(['2', '3', '4', '5', '6', '7', '8', '9']) {
        return None;
    }
    let text = narrowed(text);
    let list = text.trim().trim_matches(['"', '\'']);
    let list = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(list);
    list.chars().filter(|c| !matches!(c, ',' | ' ')).map(|c| Some(c.to_digit(2)? == 1)).collect()
}
