//! An exact solver for tic-tac-toe games in which the oldest mark vanishes.

mod atomic_file;
mod control;
mod error;
mod game;
mod parallel;
mod retrograde;
mod solver;
mod table;
#[cfg(test)]
mod testing;
mod units;

pub use control::Control;
pub use error::{Error, FileProblem, Result};
pub use game::{
    Cell, Ending, Game, IllegalMove, Keep, Limits, Outcome, Position, Repetition, Rules, Side,
    Value, Vanish,
};
pub use solver::{Plan, Solver};
pub use table::{Census, Kernel, Reachable, Table};
pub use units::{ByteSize, Count};
