//! Version 2: who wins, and nothing of the other moves.

mod cover;
mod read;
mod write;

pub(crate) use cover::{CoreKey, Cover};
pub(crate) use read::OutcomeReader;
pub(crate) use write::{Guide, write};

const MOST_FACTS: u64 = 200_000_000;
const MOST_BARRED: usize = 10_000;
/// The most plies that a fact may name, so that they fit 16 bits along with "ever".
const MOST_FACT_PLIES: u32 = u16::MAX as u32 - 1;
