//! Table and checkpoint files. `docs/table-format.md` is their specification.

mod blocks;
mod cache;
mod census_block;
mod header;
mod read;
mod row_block;
mod write;

pub(crate) use cache::RecentBlocks;
pub(crate) use header::{Kind, MAGIC};
pub(crate) use read::{TableFile, open_table};
pub(crate) use write::Image;
