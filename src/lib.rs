//! An exact solver for tic-tac-toe games in which the oldest mark vanishes.

mod analysis;
mod atomic_file;
pub mod batch;
mod control;
mod error;
mod game;
mod notation;
mod parallel;
mod proof;
mod retrograde;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod testing;
mod units;

pub use analysis::{Analysis, Analyst, Grade, GradedMove, Level, MoveValue};
pub use control::Control;
pub use error::{Error, FileProblem, Result};
pub use game::{
    Cell, Ending, Game, IllegalMove, Keep, Limits, Outcome, Position, Repetition, Rules, Side,
    Value, Vanish,
};
pub use notation::{Numbering, Setup};
pub use proof::{Audit, CertificateSize, Claim, Fault, audit};
pub use search::{Lookahead, Pruning, Search, SearchProof, lookahead};
pub use solver::{Plan, Solver};
pub use table::{Census, Kernel, Reachable, Table};
pub use units::{ByteSize, Count};
