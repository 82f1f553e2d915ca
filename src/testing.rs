//! Inputs that the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::game::{Keep, Position, Rules, Side, Vanish};

pub fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn rules(width: usize, height: usize, line: usize, keep: usize, vanish: Vanish) -> Rules {
    Rules::new(width, height, line, Keep::Marks(keep), vanish).unwrap()
}

/// Any valid rules, up to the largest board and key, and the positions of one random game.
pub fn any_play() -> impl Strategy<Value = (Rules, Vec<Position>)> {
    let keep = prop_oneof![9 => (1..=10usize).prop_map(Keep::Marks), 1 => Just(Keep::All)];
    (1..=8usize, 1..=8usize, 1..=6usize, keep, 0..3usize, any::<u64>()).prop_map(
        |(width, height, line, keep, vanish, seed)| {
            let rules = Rules::new(width, height, line, keep, Vanish::ALL[vanish]).unwrap();
            let mut random = fastrand::Rng::with_seed(seed);
            let step = |position: &Position| {
                let moves: Vec<_> = position.moves(&rules).collect();
                random.choice(moves).map(|cell| position.after(&rules, cell))
            };
            let start = Some(Position::empty(&rules, Side::X));
            let positions = std::iter::successors(start, step).take(40).collect();
            (rules, positions)
        },
    )
}
