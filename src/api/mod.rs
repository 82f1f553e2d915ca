//! One typed request and one serialisable response for each job.
//!
//! The command line, the server and the packages for other languages all call this, and add only
//! their own arguments and wording. A response serialises to the JSON of `docs/json.md`.
//!
//! ```
//! use arrange_line::api::{AnalyzeRequest, GameRequest, Options, Session};
//! use arrange_line::{Rules, Setup, Value, Verdict};
//!
//! let session = Session::new(&Rules::default(), Options::default());
//! let request = AnalyzeRequest::new(GameRequest::new(Setup::from_moves("2 1 4 8")));
//! let response = session.analyze(&request, &())?;
//! assert_eq!(response.verdicts(), [Verdict::Exact(Value::Win(5))]);
//! assert_eq!(serde_json::to_value(&response)?["recommended"], 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyze;
mod audit;
mod choose;
mod cluster;
mod describe;
mod export;
mod fields;
mod game;
mod lookahead;
mod picture;
mod prove;
mod puzzles;
mod rules;
mod session;
mod solve;
mod strategy;
mod text_file;
mod values;
mod verify;
mod wire;

pub use analyze::{AnalyzeRequest, AnalyzeResponse, OrderVerdict};
pub use audit::{AuditRequest, AuditResponse, audit};
pub use choose::{ChooseRequest, ChooseResponse};
pub use cluster::Cluster;
pub use describe::DescribeResponse;
pub use export::{ExportRequest, ExportResponse};
pub use game::GameRequest;
pub use lookahead::{LookaheadRequest, LookaheadResponse};
pub use prove::{ProveRequest, ProveResponse, SavedCertificate};
pub use puzzles::{PuzzleFormat, PuzzlesRequest, PuzzlesResponse};
pub use rules::{BoardSize, RulesRequest};
pub use session::{Engine, Options, Session};
pub use solve::{PlanResponse, SolveRequest, SolveResponse};
pub use strategy::{StrategyFormat, StrategyRequest, StrategyResponse};
pub use values::{PositionBatch, ValueArrays};
pub use verify::{
    AnswerSheet, GradeCounts, Occurrences, PoorMove, Verification, VerifiedRow, VerifyRequest,
    VerifySummary,
};
pub use wire::{JsonSession, problem_to_json};

pub use crate::analysis::puzzles::Puzzle;
pub use crate::analysis::{Assessment, Choice, MoveVerdict, ReviewedMove};
pub use crate::notation::printable;
pub use crate::platform::pool::start_threads;

/// The English phrases that the library's own texts use, so that a front end can match them.
pub mod words {
    pub use crate::analysis::words::{counted, list, plies, verdict};
}
