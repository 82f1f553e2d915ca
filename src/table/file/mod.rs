//! Table and checkpoint files. `docs/table-format.md` and `docs/table-format-2.md` specify them.

mod blocks;
mod cache;
pub(crate) mod census_block;
mod checkpoint;
mod container;
mod content_hash;
mod copy;
mod diagram_file;
mod header;
mod node_block;
mod output;
mod pack;
mod read;
mod row_block;
mod write;
mod write_chunks;

pub(crate) use cache::RecentBlocks;
pub(crate) use checkpoint::{CheckpointFile, start_afresh_if_damaged};
pub(crate) use container::{Container, identify};
pub(crate) use content_hash::content_hash;
pub(crate) use diagram_file::{DiagramFile, write_diagram};
pub(crate) use header::{FileKind, MAGIC, Version};
pub(crate) use read::{TableFile, open_table, read_table};
pub(crate) use write::write_rows;
pub(crate) use write_chunks::ChunkedTable;
