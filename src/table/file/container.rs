//! What both formats share: a header, compressed blocks, and an index with their checksums.

use std::path::{Path, PathBuf};

use super::blocks::{BlockLocation, checksum};
use super::header::{FileHeader, FileKind, HEADER_BYTES, Version};
use crate::control::{Control, check_cancelled};
use crate::error::FileProblem;
use crate::game::Rules;
use crate::platform::byte_sink::ByteSink;
use crate::platform::byte_source::ByteSource;
use crate::platform::compression::decompress;
use crate::platform::regular_file;
use crate::platform::threads::ranges;
use crate::problem::{Problem, Result};

/// No block of either format is larger, packed or not. This bounds what a reader allocates.
const MOST_BLOCK_BYTES: u32 = 1 << 20;
/// A file this small is checked whole when it is opened, since that costs next to nothing.
const CHECKED_WHOLE_BYTES: u64 = 1 << 16;

pub(crate) struct Container {
    pub(super) path: PathBuf,
    pub(super) header: FileHeader,
    source: Box<dyn ByteSource>,
    index_offset: u64,
}

impl Container {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Box::new(regular_file::open(path)?), path)
    }

    /// `path` names the source in messages.
    pub fn new(source: Box<dyn ByteSource>, path: &Path) -> Result<Self> {
        let has = source.size().map_err(Problem::reading(path))?;
        let header = read_header(&*source, path)?;
        let should_have = header.file_bytes;
        if has != should_have {
            let sizes = format!("it has {has} bytes, but should have {should_have}");
            let problem =
                if has < should_have { FileProblem::Truncated } else { FileProblem::Damaged };
            return Err(problem(sizes).at(path));
        }
        let index_offset = has.saturating_sub(header.blocks.saturating_mul(BlockLocation::BYTES));
        Ok(Self { path: path.to_owned(), header, source, index_offset })
    }

    pub(super) fn problem(&self, problem: FileProblem) -> Problem {
        problem.at(&self.path)
    }

    pub(super) fn damaged(&self, how: String) -> Problem {
        self.problem(FileProblem::Damaged(how))
    }

    pub(super) fn malformed(&self, number: u64) -> Problem {
        self.damaged(format!("block {number} is malformed"))
    }

    /// Fails unless the file has this many blocks, all of which are sound if it is small.
    pub(super) fn check_blocks(&self, blocks: u64) -> Result<()> {
        if self.header.blocks != blocks || self.index_offset < HEADER_BYTES as u64 {
            return Err(self.damaged("its size does not suit its rules".into()));
        }
        if self.index_offset <= CHECKED_WHOLE_BYTES {
            self.check_whole(&())?;
        }
        Ok(())
    }

    pub(super) fn check_whole(&self, control: &dyn Control) -> Result<()> {
        (0..self.header.blocks)
            .try_for_each(|number| check_cancelled(control).and(self.stored(number).map(drop)))
    }

    /// Damage is not passed on: the file is checked first.
    pub(super) fn copy_to(&self, copy: &dyn ByteSink, control: &dyn Control) -> Result<()> {
        self.check_whole(control)?;
        for range in ranges(self.header.file_bytes, MOST_BLOCK_BYTES.into()) {
            check_cancelled(control)?;
            let mut bytes = vec![0; (range.end - range.start) as usize];
            self.source.fill_from(range.start, &mut bytes).map_err(Problem::reading(&self.path))?;
            copy.put(range.start, &bytes)?;
        }
        Ok(())
    }

    pub(super) fn unpack(&self, number: u64) -> Result<Vec<u8>> {
        let (stored, plain_bytes) = self.stored(number)?;
        decompress(&stored, plain_bytes)
            .ok_or_else(|| self.damaged(format!("block {number} does not decompress")))
    }

    /// A block's checked bytes, and the size that they unpack to.
    fn stored(&self, number: u64) -> Result<(Vec<u8>, usize)> {
        let read = |offset, bytes: &mut [u8]| {
            self.source.fill_from(offset, bytes).map_err(Problem::reading(&self.path))
        };
        let out_of_range =
            || self.damaged(format!("the index entry of block {number} is out of range"));
        if number >= self.header.blocks {
            return Err(out_of_range());
        }
        let mut location = [0; BlockLocation::BYTES as usize];
        read(self.index_offset + number * BlockLocation::BYTES, &mut location)?;
        let location = BlockLocation::parse(&location);
        if location.plain_bytes.max(location.stored_bytes) > MOST_BLOCK_BYTES
            || location.offset.saturating_add(location.stored_bytes.into()) > self.index_offset
        {
            return Err(out_of_range());
        }
        let mut stored = vec![0; location.stored_bytes as usize];
        read(location.offset, &mut stored)?;
        if checksum(number, &stored) != location.checksum {
            return Err(self.damaged(format!("block {number} fails its checksum")));
        }
        Ok((stored, location.plain_bytes as usize))
    }
}

/// The game and the format of the finished table in a file, going by its header alone.
pub(crate) fn identify(path: &Path) -> Result<(Rules, Version)> {
    let FileHeader { rules, version, kind, .. } = read_header(&regular_file::open(path)?, path)?;
    match kind {
        FileKind::Table => Ok((rules, version)),
        FileKind::Checkpoint { .. } => {
            Err(FileProblem::Foreign("a finished table".into()).at(path))
        }
    }
}

fn read_header(source: &dyn ByteSource, path: &Path) -> Result<FileHeader> {
    let size = source.size().map_err(Problem::reading(path))?;
    let mut start = vec![0; size.min(HEADER_BYTES as u64) as usize];
    source.fill_from(0, &mut start).map_err(Problem::reading(path))?;
    FileHeader::parse(&start).map_err(|problem| problem.at(path))
}
