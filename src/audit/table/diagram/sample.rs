//! Checks positions of every value by their moves, and draws that lie next to them.

use super::super::auditors::Auditors;
use super::super::whole::Findings;
use super::view::value_at;
use crate::error::Result;
use crate::game::{Position, Rules, Side, Value};
use crate::platform::threads::ranges;
use crate::table::diagram::{Diagram, Selection};
use crate::table::{Table, recent_moves};

/// So many of a position's neighbours are looked up in search of a draw.
const NEIGHBOURS: usize = 8;

pub(super) fn check(
    table: &Table,
    diagram: &Diagram,
    size: u64,
    auditors: &Auditors,
) -> Result<Findings> {
    let rules = table.rules();
    let nodes = diagram.levels.iter().flat_map(|nodes| nodes.iter());
    let edges = nodes.flat_map(|node| node.all_edges()).chain([diagram.root]);
    let longest = edges.filter_map(value_at).filter_map(Value::plies).max().unwrap_or(0);
    let mut findings = Findings::default();
    let mut left = size;
    // The rarest values come first, and leave to the others what they cannot use of the sample.
    for plies in (0..=longest).rev() {
        let value = if plies == 0 { Value::Draw } else { Value::decided_in(plies) };
        let selection = Selection::of_all_lengths(diagram, rules, 1, |other| other == value);
        let share = (left / u64::from(plies + 1)).max(1);
        let count = selection.len().min(share.into()) as u64;
        left = left.saturating_sub(count);
        let tasks = ranges(count, (count >> 12).max(1 << 8));
        findings = auditors.gather(
            findings,
            &format!("checking a sample: {value}"),
            tasks,
            |draws, findings| {
                let mut reader = table.reader();
                let mut random = fastrand::Rng::with_seed(draws.start);
                for position in draws.filter_map(|nth| selection.draw(nth.into(), 0, Side::X)) {
                    findings.check_position(&mut reader, &position, value)?;
                    let tries = if value == Value::Draw { 0 } else { NEIGHBOURS };
                    for other in (0..tries).filter_map(|_| neighbour(rules, &position, &mut random))
                    {
                        if reader.value(&other)? == Value::Draw {
                            findings.check_position(&mut reader, &other, Value::Draw)?;
                            break;
                        }
                    }
                }
                Ok(())
            },
        )?;
    }
    Ok(findings)
}

/// The position with one of its marks on another cell, unless that makes a line.
fn neighbour(rules: &Rules, position: &Position, random: &mut fastrand::Rng) -> Option<Position> {
    let mut marks = recent_moves(position);
    let empty: Vec<_> = (rules.board.all - position.occupied()).iter().collect();
    *random.choice(marks.iter_mut())? = random.choice(empty)?;
    Some(Position::from_recent(rules, &marks, position.turn()))
        .filter(|other| !other.has_line(rules))
}
