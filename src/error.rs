//! The error of the functions at the crate's root, for callers that only print it.
//!
//! Inside the library every error is a [`Problem`](crate::problem::Problem).

use std::io;
use std::path::PathBuf;

use crate::units::ByteSize;

/// The result of a call into this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Each message names the cause and can be shown to a user as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Rules, a position or a text that make no sense.
    #[error("{0}")]
    Invalid(String),

    /// Valid input that is past a stated limit.
    #[error("{0}")]
    TooLarge(String),

    /// The work does not fit in memory.
    #[error("{work} needs {} of memory, but only {} is free", more_than(*needed, *free), ByteSize(*free))]
    #[non_exhaustive]
    OutOfMemory {
        /// What was refused.
        work: String,
        /// Bytes needed; `u64::MAX` stands for that many or more.
        needed: u64,
        /// Bytes that may be used.
        free: u64,
    },

    /// A table, checkpoint or certificate that cannot be used.
    #[error("{} {problem}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: FileProblem,
    },

    /// The system could not read or write.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// `read` or `write`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },

    /// The two engines gave different values, so one of them has a bug.
    #[error("THE ENGINES DIFFER, which is a bug in arrange-line: {0}")]
    EnginesDiffer(String),

    /// Two of the search's proofs contradict each other, so it has a bug.
    #[error("TWO PROOFS CONTRADICT EACH OTHER, which is a bug in arrange-line: {0}")]
    ProofsDiffer(String),

    /// A table's values do not follow from each other, though its checksums hold.
    #[error("the table contradicts itself; run `audit` on it")]
    Contradiction,

    /// The [`Control`](crate::Control) asked to stop.
    #[error("interrupted")]
    Cancelled,
}

/// The larger of two sizes, in words that do not round it to the smaller.
fn more_than(larger: u64, smaller: u64) -> String {
    let [larger, smaller] = [larger, smaller].map(|bytes| ByteSize(bytes).to_string());
    if larger == smaller { format!("over {larger}") } else { larger }
}

/// What is wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileProblem {
    /// It is some other kind of file.
    #[error("is not {0}")]
    Foreign(String),
    /// A later release wrote it.
    #[error("is in a newer format than this release reads ({0}); upgrade arrange-line")]
    Newer(String),
    /// Its end is missing.
    #[error("is truncated: {0}")]
    Truncated(String),
    /// Its contents contradict themselves.
    #[error("is damaged: {0}")]
    Damaged(String),
    /// Another process is writing it.
    #[error("is being written by another process; wait for that one, or choose another path")]
    Busy,
}
