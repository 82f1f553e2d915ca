//! Table and checkpoint files. `docs/table-format.md` is their specification.

mod blocks;
mod cache;
pub(crate) mod census_block;
mod checkpoint;
mod content_hash;
mod header;
mod output;
mod pack;
mod read;
mod row_block;
mod write;
mod write_chunks;

pub(crate) use cache::RecentBlocks;
pub(crate) use checkpoint::{CheckpointFile, Found};
pub(crate) use content_hash::content_hash;
pub(crate) use header::MAGIC;
pub(crate) use read::{TableFile, open_table, read_table};
pub(crate) use write::FileWriter;
pub(crate) use write_chunks::ChunkedTable;
