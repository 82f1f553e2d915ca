//! An exact solver for tic-tac-toe games in which the oldest mark vanishes.
//!
//! [`Rules`] name a game, a [`Solver`] fills its [`Table`], and an [`Analyst`] values a [`Game`] in
//! progress, with its repetitions. Every [`Value`] is for the side to move.
//!
//! ```
//! use arrange_line::{Analyst, Cell, Limits, Rules, Setup, Solver, Value};
//!
//! // Arrange Line: 3x3, three in a row, three marks a side.
//! let rules = Rules::default();
//! let table = Solver::new(&rules).solve()?;
//!
//! let game = Setup::from_moves("2 1 4 8").game(&rules, Limits::default())?;
//! let analysis = Analyst::new(&table).analyze(&game)?;
//! assert_eq!(analysis.value, Value::Win(5));
//! assert_eq!(analysis.recommended.map(Cell::number), Some(5));
//! # Ok::<(), arrange_line::Error>(())
//! ```
//!
//! [`Solver::solve_to_file`] saves a table, [`Table::open`] looks positions up in one without
//! loading it, and [`audit()`] rechecks it. A game with few wins is solved far sooner by an
//! [`api::Session`] with [`api::Engine::Diagram`]. The library prints nothing: long work reports to a
//! [`Control`], which can also stop it. It runs on the threads of the current rayon pool.

mod analysis;
pub mod api;
mod audit;
pub mod batch;
mod certificate;
mod control;
mod diagram;
mod error;
mod game;
mod notation;
mod picture;
mod platform;
pub mod problem;
mod retrograde;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod testing;
mod units;

pub use analysis::{Analysis, Analyst, Grade, GradedMove, Level, MoveValue};
pub use audit::{Audit, Claim, Fault, audit};
pub use certificate::CertificateSize;
pub use control::Control;
pub use error::{Error, FileProblem, Result};
pub use game::{
    Cell, Ending, Game, IllegalMove, Keep, Limits, Outcome, Position, Repetition, Rules, Side,
    Value, Vanish, Verdict,
};
pub use notation::{Note, Numbering, Setup};
pub use search::{Lookahead, Pruning, Search, SearchProof, lookahead};
pub use solver::{Forecast, Plan, RankShare, Solver, Storage};
pub use table::{Census, Kernel, Reachable, Table};
pub use units::{ByteSize, Count, Seconds};
