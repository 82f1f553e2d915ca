//! One typed request and one serialisable response for each job.
//!
//! The command line, the server and the packages for other languages all call this, and add only
//! their own arguments and wording. A response serialises to the JSON of `docs/json.md`.

mod analysis_json;
mod analyze;
mod audit;
mod choose;
mod cluster;
mod compare;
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
mod values;
mod verify;
mod wire;

pub use analyze::{AnalyzeRequest, AnalyzeResponse, OrderVerdict};
pub use audit::{AuditRequest, AuditResponse, audit};
pub use choose::{ChooseRequest, ChooseResponse};
pub use cluster::Cluster;
pub use compare::{
    CompareFormat, CompareRequest, CompareResponse, ComparedGame, Findings, FirstMoves,
    MatchResult, Share, compare,
};
pub use describe::DescribeResponse;
pub use export::{ExportRequest, ExportResponse};
pub use game::GameRequest;
pub use lookahead::{LookaheadRequest, LookaheadResponse};
pub use prove::{ProveRequest, ProveResponse, SavedCertificate};
pub use puzzles::{PuzzleFormat, PuzzlesRequest, PuzzlesResponse};
pub use rules::{BoardSize, RulesRequest};
pub use session::Session;
pub use solve::{PlanResponse, SolveRequest, SolveResponse};
pub use strategy::{StrategyFormat, StrategyRequest, StrategyResponse};
pub use values::{PositionBatch, ValueArrays};
pub use verify::{
    AnswerSheet, GradeCounts, Occurrences, PoorMove, Verification, VerifiedRow, VerifyRequest,
    VerifySummary,
};
pub use wire::{JsonSession, problem_to_json};

pub use crate::analysis::{Assessment, Choice, MoveVerdict, ReviewedMove};
pub use crate::planner::{Engine, Options, Readiness, TableFolder};
pub use crate::teaching::puzzles::Puzzle;

// These are helpers of our own front ends. They are released, so they stay.
#[doc(hidden)]
pub use crate::{platform::pool::start_threads, terminal::printable};

/// The English phrases that the library's own texts use, so that a front end can match them.
#[doc(hidden)]
pub mod words {
    pub use crate::teaching::words::{counted, list, plies, verdict};
}
