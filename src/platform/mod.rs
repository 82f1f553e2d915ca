//! What differs from one machine or target to the next. Nothing here knows the game.

pub(crate) mod atomic_file;
pub(crate) mod budget;
pub(crate) mod buffer;
pub(crate) mod byte_sink;
pub(crate) mod byte_source;
pub(crate) mod clock;
pub(crate) mod compression;
pub(crate) mod disk;
mod durable;
pub(crate) mod input;
pub(crate) mod launch;
pub(crate) mod memory;
#[cfg(feature = "mpi")]
pub(crate) mod mpi;
pub(crate) mod patience;
pub(crate) mod pool;
pub(crate) mod positioned;
pub(crate) mod prefetch;
pub(crate) mod regular_file;
pub(crate) mod resumable;
pub(crate) mod schedule;
pub(crate) mod team;
pub(crate) mod threads;
pub(crate) mod work_file;
