//! An exact solver for tic-tac-toe games in which the oldest mark vanishes.
//!
//! Start with an [`api::Session`]. It holds one game's [`Rules`], picks an engine, keeps what it
//! has worked out, and has a method for each command of the program. Every [`Value`] is for the side
//! to move, and a [`Verdict`] tells an exact value from a bound and from "unknown".
//!
//! ```
//! use arrange_line::api::{AnalyzeRequest, GameRequest, Options, Session};
//! use arrange_line::{Rules, Setup, Value, Verdict};
//!
//! // Arrange Line: 3x3, three in a row, three marks a side.
//! let session = Session::new(&Rules::default(), Options::default());
//! let game = GameRequest::new(Setup::from_moves("2 1 4 8"));
//! let response = session.analyze(&AnalyzeRequest::new(game), &())?;
//! assert_eq!(response.verdicts(), [Verdict::Exact(Value::Win(5))]);
//! # Ok::<(), arrange_line::problem::Problem>(())
//! ```
//!
//! To work with a table directly, let a [`Solver`] fill a [`Table`], and an [`Analyst`] value a
//! [`Game`] in progress with it. These fail with an [`Error`], which is text. A session fails with a
//! [`problem::Problem`], which is data. Each converts to the other.
//!
//! ```
//! use arrange_line::{Analyst, Cell, Limits, Rules, Setup, Solver};
//!
//! let rules = Rules::default();
//! let table = Solver::new(&rules).solve()?;
//! let game = Setup::from_moves("2 1 4 8").game(&rules, Limits::default())?;
//! let analysis = Analyst::new(&table).analyze(&game)?;
//! assert_eq!(analysis.recommended.map(Cell::number), Some(5));
//! # Ok::<(), arrange_line::Error>(())
//! ```
//!
//! The library prints nothing: long work reports to a [`Control`], which can also stop it. It runs
//! on the threads of the current rayon pool.

// `api/wire/settings.rs` is part of the server too, and so calls this crate by its name.
extern crate self as arrange_line;

mod analysis;
pub mod api;
mod audit;
pub mod batch;
mod certificate;
mod control;
mod diagram;
mod error;
mod game;
mod json;
mod notation;
mod picture;
mod planner;
mod platform;
pub mod problem;
mod retrograde;
mod search;
mod short_list;
mod solver;
mod table;
mod teaching;
mod terminal;
#[cfg(test)]
mod testing;
mod units;

pub use analysis::{Analysis, Analyst, Grade, GradedMove, Level, MoveValue};
pub use audit::{Audit, Claim, Fault, audit};
pub use certificate::CertificateSize;
pub use control::{Control, SearchProgress};
pub use error::{Error, FileProblem, Result};
pub use game::{
    Bounds, Cell, Ending, Estimate, Game, IllegalMove, Keep, Limits, Outcome, Position, Repetition,
    Rules, Side, Value, Vanish, Verdict,
};
pub use notation::{CellNames, Note, Numbering, Setup};
pub use search::{Lookahead, Pruning, Search, SearchProof, lookahead};
pub use solver::{Forecast, Plan, RankShare, Solver, Storage};
pub use table::{Census, Kernel, Reachable, Table};
pub use units::{ByteSize, Count, Seconds};
