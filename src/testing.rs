//! Inputs that the unit tests share.

use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::control::Control;
use crate::game::{Bounds, Keep, Position, Rules, Side, Value, Vanish};

/// Writes down all that it hears, and stops the work when the stage `stop_at` begins.
#[derive(Default)]
pub struct Watcher {
    pub stop_at: &'static str,
    /// The name and the length of each stage.
    pub stages: Mutex<Vec<(String, u64)>>,
    pub advances: Mutex<Vec<u64>>,
    pub notes: Mutex<String>,
}

impl Control for Watcher {
    fn begin(&self, stage: &str, steps: u64) {
        self.stages.lock().unwrap().push((stage.to_owned(), steps));
    }

    fn advance(&self, steps: u64) {
        self.advances.lock().unwrap().push(steps);
    }

    fn note(&self, message: &str) {
        self.notes.lock().unwrap().push_str(message);
    }

    fn is_cancelled(&self) -> bool {
        self.stages.lock().unwrap().last().is_some_and(|(stage, _)| stage == self.stop_at)
    }
}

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
    let total = prop_oneof![9 => 1..=20usize, 1 => Just(usize::MAX)];
    (1..=8usize, 1..=8usize, 1..=6usize, total, 0..3usize, any::<u64>()).prop_map(
        |(width, height, line, total, vanish, seed)| {
            let rules = Rules::with_total(width, height, line, total, Vanish::ALL[vanish]).unwrap();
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

/// The bounds from one value up to another.
pub fn between(worst: Value, best: Value) -> Bounds {
    Bounds { worst, best }
}
