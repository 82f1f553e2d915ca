//! The census in a file: the draws, the count of each distance, and a longest position.

use crate::game::{Cell, Position, Rules, Side};
use crate::table::Census;

use super::header::u64_at;

pub(crate) fn encode(census: &Census) -> Vec<u8> {
    let mut bytes = census.draws.to_le_bytes().to_vec();
    bytes.push(census.decided.len() as u8);
    bytes.extend(census.decided.iter().flat_map(|count| count.to_le_bytes()));
    if let Some(position) = census.example {
        let x = position.queue(Side::X);
        let o = position.queue(Side::O);
        bytes.push(x.len() as u8);
        bytes.extend(x.iter().chain(&o).map(|cell| cell.0));
    }
    bytes
}

pub(crate) fn decode(rules: &Rules, bytes: &[u8]) -> Option<Census> {
    let (counts, example) = bytes.split_at_checked(9 + 8 * usize::from(*bytes.get(8)?))?;
    let draws = u64_at(counts, 0);
    let decided: Vec<u64> = counts[9..].chunks(8).map(|count| u64_at(count, 0)).collect();
    // A damaged census must not overflow the sums that are taken of it.
    decided.iter().try_fold(draws, |total, &count| total.checked_add(count))?;
    let example = match example.split_first() {
        None => None,
        Some((&x_marks, cells)) => {
            let cells: Vec<Cell> = cells.iter().map(|&cell| Cell(cell)).collect();
            let (x, o) = cells.split_at_checked(x_marks.into())?;
            Some(Position::from_queues(rules, x, o, Side::X.after(cells.len())).ok()?)
        }
    };
    Some(Census { decided, draws, example })
}
