//! Puts compressed blocks into a table file, and ends it with their index and its header.

use std::path::Path;

use super::blocks::BlockLocation;
use super::header::{FileHeader, FileKind, HEADER_BYTES, Version};
use super::pack::{BlockPacker, Framing, Packed};
use crate::control::Control;
use crate::game::Rules;
use crate::platform::atomic_file::with_suffix;
use crate::platform::byte_sink::ByteSink;
use crate::platform::positioned::read_exact_at;
use crate::platform::threads::{ranges, run_tasks};
use crate::platform::work_file::WorkFile;
use crate::problem::{Problem, Result};

pub(super) const BLOCKS_PER_TASK: u64 = 8;
/// The index goes last, and waits in a file of its own once it is larger than this.
const MOST_INDEX_BYTES_HELD: usize = if cfg!(test) { 1 << 8 } else { 1 << 19 };

pub(super) struct Output<'a> {
    file: &'a dyn ByteSink,
    offset: u64,
    /// The start of the index, and its length.
    waiting: Option<WorkFile>,
    waiting_bytes: u64,
    /// The rest of the index.
    index: Vec<u8>,
}

impl<'a> Output<'a> {
    pub fn new(file: &'a dyn ByteSink) -> Self {
        let offset = HEADER_BYTES as u64;
        Self { file, offset, waiting: None, waiting_bytes: 0, index: Vec::new() }
    }

    /// Compresses the `runs` of each of the blocks on all threads, one round of tasks at a time.
    pub fn of_blocks(
        file: &'a dyn ByteSink,
        blocks: u64,
        runs: impl Fn(u64) -> Vec<Vec<u8>> + Sync,
        framing: Framing,
        tasks_per_round: usize,
        stage: &str,
        control: &dyn Control,
    ) -> Result<Self> {
        let pack = |mut blocks: std::ops::Range<u64>| {
            let failed = Problem::writing(file.file_path().unwrap_or(Path::new("the table")));
            let mut packer = BlockPacker::new(framing).map_err(&failed)?;
            blocks.try_for_each(|block| packer.add(block, &runs(block))).map_err(failed)?;
            Ok(packer.packed)
        };
        let tasks = ranges(blocks, BLOCKS_PER_TASK);
        control.begin(stage, tasks.len() as u64);
        let mut output = Self::new(file);
        for round in tasks.chunks(tasks_per_round) {
            output.append(run_tasks(round.to_vec(), true, control, pack)?)?;
        }
        Ok(output)
    }

    pub fn append(&mut self, blocks: Vec<Packed>) -> Result<()> {
        let mut placed = Vec::new();
        for packed in blocks {
            for location in packed.locations {
                BlockLocation { offset: self.offset + location.offset, ..location }
                    .append_to(&mut self.index);
            }
            let start = self.offset;
            self.offset += packed.bytes.len() as u64;
            placed.push((start, packed.bytes));
        }
        run_tasks(placed, true, &(), |(start, bytes)| self.file.put(start, &bytes))?;
        if let Some(path) = self.file.file_path()
            && self.index.len() > MOST_INDEX_BYTES_HELD
        {
            self.set_index_aside(&with_suffix(path, ".index.partial"))?;
        }
        Ok(())
    }

    /// The caller commits the file.
    pub fn finish(self, rules: &Rules, version: Version, kind: FileKind) -> Result<()> {
        if let Some(waiting) = &self.waiting {
            for part in ranges(self.waiting_bytes, MOST_INDEX_BYTES_HELD as u64) {
                let mut bytes = vec![0; (part.end - part.start) as usize];
                read_exact_at(waiting.file(), part.start, &mut bytes)
                    .map_err(Problem::reading(waiting.path()))?;
                self.file.put(self.offset + part.start, &bytes)?;
            }
        }
        self.file.put(self.offset + self.waiting_bytes, &self.index)?;
        let index_bytes = self.waiting_bytes + self.index.len() as u64;
        let header = FileHeader {
            version,
            rules: rules.clone(),
            kind,
            file_bytes: self.offset + index_bytes,
            blocks: index_bytes / BlockLocation::BYTES,
        };
        self.file.put(0, &header.to_bytes())
    }

    fn set_index_aside(&mut self, path: &Path) -> Result<()> {
        let waiting = match &mut self.waiting {
            Some(waiting) => waiting,
            none => none.insert(WorkFile::create(path)?),
        };
        waiting.write_at(self.waiting_bytes, &self.index)?;
        self.waiting_bytes += self.index.len() as u64;
        self.index.clear();
        Ok(())
    }
}
