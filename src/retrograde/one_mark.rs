//! Keep 1. Its cores are single cells, which make one row and no sheet.

use crate::game::{Position, Rules, Side, Value, Vanish};
use crate::table::{Census, Code, Contents, Entry};

pub(super) fn solve(rules: &Rules, contents: &mut Contents) -> Census {
    let cells = 0..rules.cells() as u8;
    let full = |newest: u8, oldest: u8| Position::from_recent(rules, &[newest, oldest], Side::X);
    let value = |entries: &[Entry], newest: u8, oldest: u8| match full(newest, oldest) {
        position if position.is_lost() => Value::Loss(0),
        position if position.winning_moves(rules) != 0 => Value::Win(1),
        _ => entries[usize::from(newest)].value_without(oldest.into()),
    };
    let improved = |entries: &[Entry], core: u8| {
        if rules.board.has_line(1 << core) {
            let lost = Code::of(Value::Loss(0));
            return Entry { best: lost, second: lost, best_lane: 0 };
        }
        let moves = cells.clone().filter(|&cell| cell != core);
        let mut moves: Vec<_> =
            moves.map(|cell| (value(entries, cell, core).before(), cell)).collect();
        moves.sort_unstable_by(|a, b| b.cmp(a));
        let (best, cell) = moves[0];
        let second = if rules.vanish() == Vanish::BeforePlace { best } else { moves[1].0 };
        Entry {
            best: Code::of(best),
            second: Code::of(second),
            best_lane: if best == second { 0 } else { cell },
        }
    };

    // Each round sees one ply further, so the first that changes nothing is the last.
    let mut entries = vec![Entry::default(); rules.cells()];
    loop {
        let next: Vec<Entry> = cells.clone().map(|core| improved(&entries, core)).collect();
        if std::mem::replace(&mut entries, next) == entries {
            break;
        }
    }

    let (planes, mut census) = (contents.planes_mut(), Census::default());
    let layout = planes.layout;
    for newest in cells.clone() {
        planes.rows_mut().set(layout, 0, newest.into(), entries[usize::from(newest)]);
        for oldest in cells.clone().filter(|&cell| cell != newest && !full(newest, cell).is_lost())
        {
            if census.add(value(&entries, newest, oldest), 1) {
                census.example = Some(full(newest, oldest));
            }
        }
    }
    census
}
