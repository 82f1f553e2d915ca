//! Which rank owns which class, and in what order it works on them.
//!
//! Work goes in *turns*, and turn `t` is for rank `t % ranks`. All classes are as large, but those
//! whose marks lie on many lines have more decided values, so they take longer and compress less.
//! The classes are therefore dealt like cards, heaviest first, to and fro. That evens out the
//! ranks' totals, and also gives them like work at any one time.

use std::cmp::Reverse;

use crate::game::{Board, CellSet};
use crate::table::{Index, Sides};

pub(crate) struct Ownership {
    class_by_turn: Vec<usize>,
    owner_by_class: Vec<usize>,
}

impl Ownership {
    pub fn new(board: &Board, index: &Index, ranks: usize) -> Self {
        let mut class_by_turn: Vec<usize> = (0..index.classes()).collect();
        class_by_turn.sort_by_cached_key(|&class| Reverse(weight(board, index, class)));
        class_by_turn.chunks_mut(ranks).skip(1).step_by(2).for_each(<[usize]>::reverse);
        let mut owner_by_class = vec![0; index.classes()];
        for (turn, &class) in class_by_turn.iter().enumerate() {
            owner_by_class[class] = turn % ranks;
        }
        Self { class_by_turn, owner_by_class }
    }

    /// The rank that stores a class's chunks, and is the only one to change them.
    pub fn owner(&self, class: usize) -> usize {
        self.owner_by_class[class]
    }

    pub fn class_at(&self, turn: usize) -> usize {
        self.class_by_turn[turn]
    }

    pub fn turns(&self) -> usize {
        self.class_by_turn.len()
    }
}

/// Each further mark on an open line makes it several times as likely to be completed.
fn weight(board: &Board, index: &Index, class: usize) -> u64 {
    let Sides { waiter, mover } = Sides::of(&index.unrank(index.prefix_len, class as u64));
    let promise = |own: CellSet, other: CellSet| -> u64 {
        let open = board.lines.iter().filter(|&&line| (line & other).is_empty());
        open.map(|&line| 8u64.pow((line & own).len() as u32)).sum()
    };
    promise(waiter, mover) + promise(mover, waiter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Vanish;
    use crate::testing::rules;

    #[test]
    fn every_class_has_one_turn_and_it_is_its_owners() {
        let rules = rules(3, 3, 3, 3, Vanish::AfterPlace);
        let index = Index::new(&rules, 6);
        for ranks in [1, 2, 5, 12, 40] {
            let ownership = Ownership::new(&rules.board, &index, ranks);
            let mut classes: Vec<_> = (0..12).map(|turn| ownership.class_at(turn)).collect();
            assert!((0..12).all(|turn| ownership.owner(classes[turn]) == turn % ranks));
            classes.sort_unstable();
            assert!(classes.into_iter().eq(0..ownership.turns()));
        }
    }

    #[test]
    fn the_ranks_get_like_weights() {
        for (side, keep, ranks) in [(4, 5, 8), (5, 4, 7), (5, 5, 64), (7, 4, 256)] {
            let rules = rules(side, side, 4, keep, Vanish::AfterPlace);
            let index = Index::new(&rules, 2 * keep);
            let ownership = Ownership::new(&rules.board, &index, ranks);
            let mut totals = vec![0; ranks];
            for class in 0..index.classes() {
                totals[ownership.owner(class)] += weight(&rules.board, &index, class);
            }
            let mean = totals.iter().sum::<u64>() as f64 / ranks as f64;
            assert!(totals.iter().all(|&total| (total as f64) < 1.05 * mean), "{rules}");
        }
    }
}
