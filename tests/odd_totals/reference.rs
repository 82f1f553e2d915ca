//! A plain solver for a shared limit on the marks. A position is the list of its cells, oldest first.

use std::collections::{HashMap, HashSet};

use arrange_line::{Cell, Position, Rules, Side, Value, Vanish};

pub type Marks = Vec<usize>;

/// Whether the side that owns the newest mark has a line.
pub fn is_lost(rules: &Rules, marks: &[usize]) -> bool {
    let width = rules.width() as i32;
    let own = marks.iter().rev().step_by(2).map(|&cell| cell as i32);
    let squares: Vec<[i32; 2]> = own.map(|cell| [cell % width, cell / width]).collect();
    let starts_a_line = |[column, row]: [i32; 2], [right, down]: [i32; 2]| {
        (0..rules.line() as i32).all(|n| squares.contains(&[column + n * right, row + n * down]))
    };
    let directions = [[1, 0], [0, 1], [1, 1], [1, -1]];
    squares.iter().any(|&square| directions.iter().any(|&step| starts_a_line(square, step)))
}

/// The positions after each legal move.
pub fn children(rules: &Rules, marks: &[usize]) -> Vec<Marks> {
    if is_lost(rules, marks) {
        return Vec::new();
    }
    let vanishing = usize::from(Some(marks.len()) == rules.keep_total());
    let in_the_way =
        if rules.vanish() == Vanish::BeforePlace { &marks[vanishing..] } else { marks };
    let play = |cell| {
        let placed = [marks, &[cell]].concat();
        let stays = rules.vanish() == Vanish::AfterCheck && is_lost(rules, &placed);
        if stays { placed } else { placed[vanishing..].to_vec() }
    };
    (0..rules.cells()).filter(|cell| !in_the_way.contains(cell)).map(play).collect()
}

pub fn position(rules: &Rules, marks: &[usize], turn: Side) -> Position {
    let queue = |side| {
        let newest_first = marks.iter().rev().skip(usize::from(side == turn)).step_by(2);
        newest_first.rev().filter_map(|&cell| Cell::from_index(cell)).collect::<Vec<_>>()
    };
    Position::from_queues(rules, &queue(Side::X), &queue(Side::O), turn).unwrap()
}

/// Everything that play reaches with X first, with the side to move.
pub fn reachable(rules: &Rules) -> HashSet<(Marks, Side)> {
    let mut seen = HashSet::new();
    let mut waiting = vec![(Marks::new(), Side::X)];
    while let Some((marks, turn)) = waiting.pop() {
        if seen.insert((marks.clone(), turn)) {
            waiting.extend(children(rules, &marks).into_iter().map(|child| (child, turn.other())));
        }
    }
    seen
}

/// Values positions that include all their own children, by rounds of minimax.
pub fn values<'a>(rules: &Rules, positions: &[&'a Marks]) -> HashMap<&'a Marks, Value> {
    let numbers: HashMap<&Marks, usize> = positions.iter().copied().zip(0..).collect();
    let numbered_children = |marks: &&Marks| -> Vec<usize> {
        children(rules, marks).iter().map(|child| numbers[child]).collect()
    };
    let moves: Vec<Vec<usize>> = positions.iter().map(numbered_children).collect();
    let mut values = vec![Value::Draw; positions.len()];
    loop {
        let value_of_move = |&child: &usize| match values[child] {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Loss(plies) => Value::Win(plies + 1),
            Value::Draw => Value::Draw,
        };
        let best =
            |moves: &Vec<usize>| moves.iter().map(value_of_move).max().unwrap_or(Value::Loss(0));
        let next: Vec<Value> = moves.iter().map(best).collect();
        if next == values {
            return positions.iter().copied().zip(values).collect();
        }
        values = next;
    }
}
