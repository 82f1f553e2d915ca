//! A solver that is too simple to be wrong: lists, coordinates, and rounds of minimax.

use std::collections::HashMap;

use arrange_line::{Cell, Keep, Position, Rules, Side, Value, Vanish};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// X's marks and O's, oldest first.
    pub marks: [Vec<usize>; 2],
    pub turn: usize,
    pub is_lost: bool,
}

fn has_line(rules: &Rules, marks: &[usize]) -> bool {
    let width = rules.width() as isize;
    let holds = |column, row| {
        (0..width).contains(&column) && marks.contains(&((row * width + column) as usize))
    };
    marks.iter().map(|&cell| (cell as isize % width, cell as isize / width)).any(|(column, row)| {
        [(1, 0), (0, 1), (1, 1), (-1, 1)].iter().any(|(right, down)| {
            (0..rules.line() as isize).all(|n| holds(column + n * right, row + n * down))
        })
    })
}

impl State {
    pub fn moves(&self, rules: &Rules) -> Vec<(Cell, State)> {
        let cells = (0..rules.cells()).filter(|_| !self.is_lost);
        cells.filter_map(|cell| Some((Cell::from_index(cell)?, self.play(rules, cell)?))).collect()
    }

    fn play(&self, rules: &Rules, cell: usize) -> Option<State> {
        let mut marks = self.marks.clone();
        let is_full = rules.keep() == Keep::Marks(marks[self.turn].len());
        if is_full && rules.vanish() == Vanish::BeforePlace {
            marks[self.turn].remove(0);
        }
        if marks.iter().any(|side| side.contains(&cell)) {
            return None;
        }
        let own = &mut marks[self.turn];
        own.push(cell);
        if is_full && rules.vanish() == Vanish::AfterPlace {
            own.remove(0);
        }
        let is_lost = has_line(rules, own);
        if is_full && rules.vanish() == Vanish::AfterCheck && !is_lost {
            own.remove(0);
        }
        if rules.keep() == Keep::All {
            own.sort_unstable();
        }
        Some(State { marks, turn: 1 - self.turn, is_lost })
    }

    pub fn position(&self, rules: &Rules) -> Position {
        let [x, o] = self
            .marks
            .each_ref()
            .map(|side| side.iter().flat_map(|&c| Cell::from_index(c)).collect::<Vec<_>>());
        Position::from_queues(rules, &x, &o, [Side::X, Side::O][self.turn]).unwrap()
    }
}

/// Everything that play reaches from the empty board, which is state 0.
pub struct Solution {
    pub states: Vec<State>,
    pub children: Vec<Vec<usize>>,
    pub values: Vec<Value>,
}

pub fn solve(rules: &Rules) -> Solution {
    let (mut states, mut children) = (vec![State::default()], Vec::<Vec<usize>>::new());
    let mut numbers = HashMap::from([(State::default(), 0)]);
    while let Some(state) = states.get(children.len()) {
        let moves = state.moves(rules).into_iter();
        let mut number = |child: State| {
            *numbers.entry(child.clone()).or_insert_with(|| {
                states.push(child);
                states.len() - 1
            })
        };
        children.push(moves.map(|(_, child)| number(child)).collect());
    }

    let mut values: Vec<Value> =
        states.iter().map(|s| if s.is_lost { Value::Loss(0) } else { Value::Draw }).collect();
    for plies in 1.. {
        let next = |(&value, children): (&Value, &Vec<usize>)| match value {
            Value::Draw if children.is_empty() => Value::Draw,
            Value::Draw if children.iter().any(|&c| matches!(values[c], Value::Loss(_))) => {
                Value::Win(plies)
            }
            Value::Draw if children.iter().all(|&c| matches!(values[c], Value::Win(_))) => {
                Value::Loss(plies)
            }
            _ => value,
        };
        let next: Vec<Value> = values.iter().zip(&children).map(next).collect();
        if next == values {
            break;
        }
        values = next;
    }
    Solution { states, children, values }
}
