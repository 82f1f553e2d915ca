//! The engines that go forward from one position, and need no table.
//!
//! `docs/search.md` explains them.

mod cross_check;
mod lookahead;
mod proof;

pub use cross_check::{Search, SearchProof};
pub(crate) use lookahead::Minimax;
pub use lookahead::{Lookahead, Pruning, lookahead};
pub(crate) use proof::{
    Goal, MoveFinding, MoveRanking, OtherWork, ProofSearch, RootSearch, Workload, best_moves,
};
