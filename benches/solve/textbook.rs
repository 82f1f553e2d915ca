//! The baseline: retrograde analysis as the books give it, for `after-place`, on one thread.
//!
//! Every full position has a distance and a count of moves not yet known to lose. A queue of
//! decided positions drives the work, by taking moves back. There is no symmetry.

use arrange_line::{Keep, Rules};

const UNDECIDED: u8 = u8::MAX;

/// The wins, losses and draws among the full positions without a line, and the longest distance.
pub fn census(rules: &Rules) -> [u64; 4] {
    let Keep::Marks(keep) = rules.keep() else { panic!("the baseline needs marks that vanish") };
    let game = Game { cells: rules.cells(), marks: 2 * keep, lines: lines(rules) };
    let positions: usize = (0..game.marks).map(|used| game.cells - used).product();
    let mut plies = vec![UNDECIDED; positions];
    let mut open_moves = vec![(game.cells - game.marks) as u8; positions];
    let mut marks = vec![0; game.marks];
    let mut decided = Vec::new();
    let mut unfinished = 0;
    for (number, plies) in plies.iter_mut().enumerate() {
        game.unrank(number, &mut marks);
        let mover_has_line = game.has_line(&marks);
        let waiter_has_line = game.has_line(&marks[1..]);
        if mover_has_line || waiter_has_line {
            *plies = 0;
            decided.extend((!mover_has_line).then_some(number));
        } else {
            unfinished += 1;
        }
    }

    let mut counts = [0; 2];
    let mut distance = 0;
    loop {
        let mut next = Vec::new();
        for number in decided {
            game.unrank(number, &mut marks);
            let taken = marks.iter().fold(0u64, |set, &cell| set | 1 << cell);
            marks.rotate_right(1);
            for vanished in (0..game.cells).filter(|cell| taken >> cell & 1 == 0) {
                marks[0] = vanished;
                let parent = game.rank(&marks);
                if plies[parent] == UNDECIDED {
                    open_moves[parent] -= distance % 2;
                    if distance % 2 == 0 || open_moves[parent] == 0 {
                        plies[parent] = distance + 1;
                        next.push(parent);
                    }
                }
            }
        }
        if next.is_empty() {
            let [wins, losses] = counts;
            return [wins, losses, unfinished - wins - losses, distance.into()];
        }
        counts[usize::from(distance % 2)] += next.len() as u64;
        decided = next;
        distance += 1;
    }
}

/// A position is the list of both sides' marks, oldest first. The oldest is the mover's.
struct Game {
    cells: usize,
    marks: usize,
    lines: Vec<u64>,
}

impl Game {
    /// For the side that owns the first mark.
    fn has_line(&self, marks: &[usize]) -> bool {
        let own = marks.iter().step_by(2).fold(0, |set, &cell| set | 1 << cell);
        self.lines.iter().any(|line| line & !own == 0)
    }

    fn rank(&self, marks: &[usize]) -> usize {
        let mut number = 0;
        let mut used = 0u64;
        for (place, &cell) in marks.iter().enumerate() {
            let smaller_used = (used & ((1 << cell) - 1)).count_ones() as usize;
            number = number * (self.cells - place) + cell - smaller_used;
            used |= 1 << cell;
        }
        number
    }

    fn unrank(&self, mut number: usize, marks: &mut [usize]) {
        for place in (0..self.marks).rev() {
            let radix = self.cells - place;
            let cell = number % radix;
            number /= radix;
            marks[place] = cell;
            marks[place + 1..].iter_mut().for_each(|later| *later += usize::from(*later >= cell));
        }
    }
}

fn lines(rules: &Rules) -> Vec<u64> {
    let [width, height, length] = [rules.width(), rules.height(), rules.line()].map(|n| n as i32);
    let line = |start: i32, (right, down): (i32, i32)| {
        let squares = (0..length).map(|n| (start % width + n * right, start / width + n * down));
        squares
            .map(|(x, y)| ((0..width).contains(&x) && y < height).then(|| 1 << (y * width + x)))
            .sum::<Option<u64>>()
    };
    let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    (0..width * height)
        .flat_map(|start| directions.map(|step| line(start, step)))
        .flatten()
        .collect()
}
