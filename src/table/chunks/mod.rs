//! A table as compressed chunks, which live in memory, on disk or on other ranks.
//!
//! `docs/large-solves.md` explains the idea. A [`Sweep`] hands chunks to the work and takes them
//! back, so the work never learns where they live.

mod arena;
mod chunk;
mod file;
mod free_space;
mod ownership;
pub(crate) mod run_length;
mod store;
mod sweep;
mod tiling;

pub(crate) use chunk::{Chunk, Piece};
pub(crate) use file::{Place, Sealed};
pub(crate) use ownership::Ownership;
pub(crate) use store::ChunkStore;
pub(crate) use sweep::{Chunks, Sweep, SweepJob};
pub(crate) use tiling::Tiling;

/// Names some bytes of a class. Bytes that were never stored are empty, and stand for draws.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ChunkId {
    pub class: usize,
    /// The first parts are the class's rows, by the lane of the next cell. Its openings follow.
    pub part: usize,
}
