//! Writes a table that is in chunks. All ranks compress blocks, and rank 0 puts them in the file.

use std::collections::btree_map::{BTreeMap, Entry};
use std::ops::Range;
use std::path::Path;

use super::blocks::{BlockPlan, Part, ROWS_PER_BLOCK};
use super::census_block;
use super::header::{FileKind, Version};
use super::output::{BLOCKS_PER_TASK, Output};
use super::pack::{BlockPacker, Framing, Packed};
use super::row_block::Encode;
use crate::game::Rules;
use crate::platform::atomic_file::AtomicFile;
use crate::problem::{Problem, Result};
use crate::table::chunks::{Chunk, ChunkId, Chunks, Sweep, SweepJob, Tiling, run_length};
use crate::table::{Census, Kernel, RowBuffer, RowLayout, Shape};

/// A rank holds its compressed blocks of one step, so the steps are short.
const TURNS_PER_WORKER_AND_STEP: usize = 8;
/// For the same reason, even a table of few chunks is written in many steps.
const LEAST_STEPS: usize = 64;
/// What rank 0 takes from all ranks at once. With its copy, that fits a thread's budget for writing.
const GATHERED_BYTES_PER_WORKER: usize = 1 << 19;

/// A solved table whose rows and longer openings are in a store.
pub(crate) struct ChunkedTable<'a> {
    pub rules: &'a Rules,
    pub shape: &'a Shape,
    pub tiling: Tiling<'a>,
    pub layout: RowLayout,
    pub kernel: Kernel,
    pub census: Census,
    /// The start of the flat section: the openings that are no longer than a class's prefix.
    pub short_openings: Vec<u8>,
}

impl ChunkedTable<'_> {
    /// Only rank 0 has a `file`, and it commits that afterwards. `path` is for messages.
    pub fn write(&self, sweep: Sweep, file: Option<&AtomicFile>, path: &Path) -> Result<()> {
        let team = sweep.team;
        let plan = BlockPlan::new(self.shape);
        // A turn fetches whole chunks, so it covers two chunks' rows and wastes little of them.
        let rows_per_chunk = self.tiling.rows_per_piece * self.tiling.pieces_per_chunk;
        let blocks_per_turn = (2 * rows_per_chunk / ROWS_PER_BLOCK)
            .min(plan.blocks() / LEAST_STEPS as u64)
            .max(BLOCKS_PER_TASK);
        let job = Writing { table: self, plan, blocks_per_turn, path };
        let turns = plan.blocks().div_ceil(blocks_per_turn) as usize;
        let workers = team.follow_first(sweep.workers)?;
        let turns_each = (turns / LEAST_STEPS / workers).clamp(1, TURNS_PER_WORKER_AND_STEP);
        let turns_per_step = (turns_each * workers).min(sweep.turns_per_step);
        let mut output = file.map(|file| Output::new(file));
        Sweep { turns_per_step, ..sweep }.run("writing the table", turns, &job, |own| {
            let own = own.into_iter().map(Packed::into_message).collect();
            team.gather(own, GATHERED_BYTES_PER_WORKER * workers, |messages| {
                let blocks = messages.into_iter().map(Packed::from_message).collect();
                output.as_mut().map_or(Ok(()), |output| output.append(blocks))
            })
        })?;
        output.map_or(Ok(()), |output| output.finish(self.rules, Version::Rows, FileKind::Table))
    }
}

struct Writing<'a> {
    table: &'a ChunkedTable<'a>,
    plan: BlockPlan,
    blocks_per_turn: u64,
    path: &'a Path,
}

/// Some openings of one length and class.
struct Stretch {
    id: ChunkId,
    /// How many such openings the class has, and which of them these are.
    in_class: usize,
    wanted: Range<usize>,
}

/// The rows that a thread has unpacked.
struct Unpacked {
    buffer: RowBuffer,
    /// The first of these starts a shelf.
    pieces: Range<u64>,
    /// A piece is unpacked only when a block needs it.
    is_in_buffer: Vec<bool>,
    chunks: BTreeMap<ChunkId, Chunk>,
}

impl SweepJob for Writing<'_> {
    type Worker = Unpacked;
    type Output = Packed;

    fn needs(&self, turn: usize) -> Vec<ChunkId> {
        let mut needs = Vec::new();
        for block in self.blocks(turn) {
            match self.plan.part(block) {
                Part::Census => {}
                Part::Flat(places) => needs.extend(self.stretches(places).iter().map(|s| s.id)),
                Part::Rows(rows) => {
                    needs.extend(self.pieces(rows).map(|piece| self.table.tiling.chunk_of(piece)))
                }
            }
            needs.dedup();
        }
        needs
    }

    fn worker(&self) -> Unpacked {
        let ChunkedTable { tiling, layout, .. } = *self.table;
        // The buffer holds a few blocks, and what the pieces and shelves at both ends add to them.
        let overhang = tiling.rows_per_piece + layout.rows_per_shelf as u64;
        let rows = BLOCKS_PER_TASK * ROWS_PER_BLOCK + 2 * overhang;
        Unpacked {
            buffer: RowBuffer::new(layout, layout.slot(rows) + layout.slots_per_shelf),
            pieces: 0..0,
            is_in_buffer: Vec::new(),
            chunks: BTreeMap::new(),
        }
    }

    fn run(&self, unpacked: &mut Unpacked, turn: usize, chunks: &Chunks) -> Result<Packed> {
        let failed = Problem::writing(self.path);
        let mut packer = BlockPacker::new(Framing::of_table(self.plan)).map_err(&failed)?;
        for block in self.blocks(turn) {
            let runs = match self.plan.part(block) {
                Part::Census => Some(vec![census_block::encode(&self.table.census)]),
                Part::Flat(places) => Some(vec![self.openings(places, chunks)?]),
                Part::Rows(rows) => self.row_runs(rows, unpacked, chunks)?,
            };
            match runs {
                Some(runs) => packer.add(block, &runs),
                None => packer.add_draws(block),
            }
            .map_err(&failed)?;
        }
        Ok(packer.packed)
    }
}

impl Writing<'_> {
    fn blocks(&self, turn: usize) -> Range<u64> {
        let first = turn as u64 * self.blocks_per_turn;
        first..self.plan.blocks().min(first + self.blocks_per_turn)
    }

    fn pieces(&self, rows: Range<u64>) -> Range<u64> {
        let rows_per_piece = self.table.tiling.rows_per_piece;
        rows.start / rows_per_piece..rows.end.div_ceil(rows_per_piece)
    }

    /// The stored openings among these places of the flat section.
    fn stretches(&self, places: Range<u64>) -> Vec<Stretch> {
        let tiling = self.table.tiling;
        let index = tiling.index;
        let mut stretches = Vec::new();
        let mut place = places.start.max(self.table.short_openings.len() as u64);
        while place < places.end {
            let (len, number) = index.opening_at(place);
            let in_class = index.extensions(index.prefix_len, len);
            let first = number % in_class;
            let count = (in_class - first).min(places.end - place);
            stretches.push(Stretch {
                id: tiling.openings((number / in_class) as usize, len),
                in_class: in_class as usize,
                wanted: first as usize..(first + count) as usize,
            });
            place += count;
        }
        stretches
    }

    fn openings(&self, places: Range<u64>, chunks: &Chunks) -> Result<Vec<u8>> {
        let short = self.table.short_openings.iter().take(places.end as usize);
        let mut codes: Vec<u8> = short.skip(places.start as usize).copied().collect();
        for Stretch { id, in_class, wanted } in self.stretches(places) {
            let mut of_class = vec![0; in_class];
            run_length::unpack(&chunks.get(id)?, &mut of_class);
            codes.extend(&of_class[wanted]);
        }
        Ok(codes)
    }

    /// `None` stands for a full block of draws.
    fn row_runs(
        &self,
        rows: Range<u64>,
        unpacked: &mut Unpacked,
        chunks: &Chunks,
    ) -> Result<Option<Vec<Vec<u8>>>> {
        let ChunkedTable { tiling, layout, kernel, .. } = *self.table;
        let pieces = self.pieces(rows.clone());
        if pieces.start < unpacked.pieces.start || pieces.end > unpacked.pieces.end {
            let shelf_start = rows.start - rows.start % layout.rows_per_shelf as u64;
            unpacked.pieces =
                self.pieces(shelf_start..rows.start + BLOCKS_PER_TASK * ROWS_PER_BLOCK);
            unpacked.is_in_buffer = vec![false; unpacked.pieces.clone().count()];
        }
        let first_chunk = tiling.chunk_of(pieces.start);
        let last_chunk = tiling.chunk_of(pieces.end - 1);
        unpacked.chunks.retain(|id, _| (first_chunk..=last_chunk).contains(id));
        let mut has_decided_value = false;
        for piece in pieces.clone() {
            let id = tiling.chunk_of(piece);
            if let Entry::Vacant(missing) = unpacked.chunks.entry(id) {
                missing.insert(Chunk::from_bytes(&chunks.get(id)?));
            }
            has_decided_value |= unpacked.chunks[&id].0.contains_key(&piece);
        }
        if !has_decided_value && rows.end - rows.start == ROWS_PER_BLOCK {
            return Ok(None);
        }
        for piece in pieces {
            let nth = piece - unpacked.pieces.start;
            if !std::mem::replace(&mut unpacked.is_in_buffer[nth as usize], true) {
                let mut buffer = unpacked.buffer.rows_mut();
                let room = buffer.part(tiling.slot_of(layout, nth), tiling.slots_per_piece);
                unpacked.chunks[&tiling.chunk_of(piece)].unpack(piece, layout, room);
            }
        }
        let first_row = unpacked.pieces.start * tiling.rows_per_piece;
        let wanted = rows.start - first_row..rows.end - first_row;
        Ok(Some(kernel.run(layout, Encode { layout, rows: unpacked.buffer.rows(), wanted })))
    }
}
