//! Compresses and writes a file, on all threads.

use std::io;
use std::time::{Duration, Instant};

use positioned_io::{RandomAccessFile, WriteAt};
use zstd::bulk::Compressor;

use super::blocks::{BlockPlan, IndexEntry, Part, checksum};
use super::census_block;
use super::header::{HEADER_BYTES, Header, Kind};
use super::row_block::Encode;
use crate::atomic_file::AtomicFile;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::parallel::{ranges, run_tasks};
use crate::table::{Census, Contents, Kernel, Shape};

const TABLE_ZSTD_LEVEL: i32 = 3;
/// A checkpoint is soon deleted, and the less it costs, the more often it can be taken.
const CHECKPOINT_ZSTD_LEVEL: i32 = -50;
const BLOCKS_PER_TASK: u64 = 8;
/// Only one batch of compressed blocks is held in memory.
const TASKS_PER_THREAD_AND_BATCH: usize = 32;

/// Everything that goes into a file.
pub(crate) struct Image<'a> {
    pub rules: &'a Rules,
    pub shape: &'a Shape,
    pub kind: Kind,
    pub census: &'a Census,
    pub contents: &'a Contents,
    pub kernel: Kernel,
}

/// Consecutive blocks, with offsets that count from the first.
#[derive(Default)]
struct Packed {
    bytes: Vec<u8>,
    entries: Vec<IndexEntry>,
}

impl Image<'_> {
    /// The caller commits the file.
    pub fn write(&self, output: &AtomicFile, control: &dyn Control) -> Result<()> {
        let failed = |cause| Error::writing(output.path())(cause);
        let file = output.file().try_clone().and_then(RandomAccessFile::try_new).map_err(failed)?;
        let write = |offset, bytes: &[u8]| (&file).write_all_at(offset, bytes).map_err(failed);
        let blocks = BlockPlan::new(self.shape).blocks();
        let tasks = ranges(blocks, BLOCKS_PER_TASK);
        let stage =
            if self.kind == Kind::Table { "writing the table" } else { "writing a checkpoint" };
        control.begin(stage, tasks.len() as u64);

        let threads = if tasks.len() > 1 { rayon::current_num_threads() } else { 1 };
        let (mut offset, mut index) = (HEADER_BYTES as u64, Vec::new());
        for batch in tasks.chunks(threads * TASKS_PER_THREAD_AND_BATCH) {
            let pack = |numbers| self.pack(numbers).map_err(failed);
            let mut placed = Vec::new();
            for packed in run_tasks(batch.to_vec(), true, control, pack)? {
                for entry in packed.entries {
                    IndexEntry { offset: offset + entry.offset, ..entry }.append_to(&mut index);
                }
                let start = offset;
                offset += packed.bytes.len() as u64;
                placed.push((start, packed.bytes));
            }
            run_tasks(placed, true, &(), |(start, bytes)| write(start, &bytes))?;
        }
        write(offset, &index)?;
        let file_bytes = offset + index.len() as u64;
        write(
            0,
            &Header { rules: self.rules.clone(), kind: self.kind, file_bytes, blocks }.to_bytes(),
        )
    }

    /// How long compressing will take, from a sample of the blocks.
    pub fn time_to_pack(&self) -> Duration {
        const SAMPLE: u64 = 24;
        let blocks = BlockPlan::new(self.shape).blocks();
        let started = Instant::now();
        let _ = self.pack((0..SAMPLE).map(|nth| (2 * nth + 1) * blocks / (2 * SAMPLE)));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = rayon::current_num_threads().min(cores);
        started.elapsed().mul_f64(blocks as f64 / SAMPLE as f64 / threads as f64)
    }

    fn pack(&self, numbers: impl Iterator<Item = u64>) -> io::Result<Packed> {
        let level = if self.kind == Kind::Table { TABLE_ZSTD_LEVEL } else { CHECKPOINT_ZSTD_LEVEL };
        let mut compressor = Compressor::new(level)?;
        let mut packed = Packed::default();
        for number in numbers {
            let (start, runs) = (packed.bytes.len(), self.runs(number));
            // A frame for each run gives each its own entropy tables.
            for run in runs.iter().filter(|run| !run.is_empty()) {
                packed.bytes.extend(compressor.compress(run)?);
            }
            packed.entries.push(IndexEntry {
                offset: start as u64,
                stored_bytes: (packed.bytes.len() - start) as u32,
                plain_bytes: runs.iter().map(Vec::len).sum::<usize>() as u32,
                checksum: checksum(number, &packed.bytes[start..]),
            });
        }
        Ok(packed)
    }

    fn runs(&self, number: u64) -> Vec<Vec<u8>> {
        match BlockPlan::new(self.shape).part(number) {
            Part::Census => vec![census_block::encode(self.census)],
            Part::Flat(places) => {
                vec![self.contents.flat[places.start as usize..places.end as usize].to_vec()]
            }
            Part::Rows(rows) => {
                let planes = self.contents.planes();
                self.kernel.run(planes.layout, Encode { planes, rows })
            }
        }
    }
}
