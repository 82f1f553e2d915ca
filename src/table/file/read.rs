//! Opens a file and reads its blocks on demand.

use std::path::{Path, PathBuf};

use super::blocks::{BlockLocation, BlockPlan, Part, ROWS_PER_BLOCK, VALUES_PER_BLOCK, checksum};
use super::cache::{Block, RecentBlocks, SharedBlocks};
use super::census_block;
use super::header::{FileHeader, FileKind, HEADER_BYTES};
use super::row_block::{RowBlock, StoredRow};
use crate::error::{Error, FileProblem, Result};
use crate::game::Rules;
use crate::platform::byte_source::ByteSource;
use crate::platform::compression::decompress;
use crate::platform::regular_file;
use crate::table::{Code, Shape, Store, Table};

/// A file this small is checked whole when it is opened, since that costs next to nothing.
const CHECKED_WHOLE_BYTES: u64 = 1 << 16;

pub(crate) struct TableFile {
    pub path: PathBuf,
    pub rules: Rules,
    source: Box<dyn ByteSource>,
    plan: BlockPlan,
    index_offset: u64,
    shared: SharedBlocks,
}

pub(crate) fn open_table(path: &Path) -> Result<Table> {
    read_table(Box::new(regular_file::open(path)?), path)
}

/// `path` names the source in messages.
pub(crate) fn read_table(source: Box<dyn ByteSource>, path: &Path) -> Result<Table> {
    let (file, shape) = TableFile::read(source, path)?;
    let census = census_block::decode(&file.rules, &file.unpack(0)?)
        .ok_or_else(|| file.damaged("its census is malformed".into()))?;
    if file.index_offset <= CHECKED_WHOLE_BYTES {
        (1..file.plan.blocks()).try_for_each(|number| file.stored(number).map(drop))?;
    }
    Ok(Table::new(&file.rules.clone(), shape, census, Store::File(file)))
}

impl TableFile {
    pub fn open(path: &Path) -> Result<(Self, Shape)> {
        Self::read(Box::new(regular_file::open(path)?), path)
    }

    fn read(source: Box<dyn ByteSource>, path: &Path) -> Result<(Self, Shape)> {
        let has = source.size().map_err(Error::reading(path))?;
        let mut start = vec![0; has.min(HEADER_BYTES as u64) as usize];
        source.fill_from(0, &mut start).map_err(Error::reading(path))?;
        let header = FileHeader::parse(&start).map_err(|problem| problem.at(path))?;
        if header.kind != FileKind::Table {
            let what = "a finished table but a checkpoint; run the same `solve` again to finish it";
            return Err(FileProblem::Foreign(what.into()).at(path));
        }
        let should_have = header.file_bytes;
        if has != should_have {
            let sizes = format!("it has {has} bytes, but should have {should_have}");
            let problem =
                if has < should_have { FileProblem::Truncated } else { FileProblem::Damaged };
            return Err(problem(sizes).at(path));
        }
        let shape = Shape::new(&header.rules);
        let plan = BlockPlan::new(&shape);
        let index_offset = has
            .checked_sub(plan.blocks().saturating_mul(BlockLocation::BYTES))
            .filter(|&offset| offset >= HEADER_BYTES as u64 && header.blocks == plan.blocks())
            .ok_or_else(|| {
                FileProblem::Damaged("its size does not suit its rules".into()).at(path)
            })?;
        let table_file = Self {
            path: path.to_owned(),
            rules: header.rules,
            source,
            plan,
            index_offset,
            shared: SharedBlocks::new(),
        };
        Ok((table_file, shape))
    }

    #[inline]
    pub fn flat(&self, recent: &mut RecentBlocks, place: u64) -> Result<Code> {
        match self.block(recent, self.plan.flat_block(place))? {
            Block::Plain(codes) => Ok(Code(codes[(place % VALUES_PER_BLOCK) as usize])),
            Block::Rows(_) => unreachable!("flat blocks are plain"),
        }
    }

    #[inline]
    pub fn row<'a>(&self, recent: &'a mut RecentBlocks, row: u64) -> Result<StoredRow<'a>> {
        match self.block(recent, self.plan.row_block(row))? {
            Block::Rows(rows) => Ok(rows.row((row % ROWS_PER_BLOCK) as usize)),
            Block::Plain(_) => unreachable!("row blocks hold rows"),
        }
    }

    pub fn damaged(&self, how: String) -> Error {
        FileProblem::Damaged(how).at(&self.path)
    }

    #[inline]
    fn block<'a>(&self, recent: &'a mut RecentBlocks, number: u64) -> Result<&'a Block> {
        recent.get(number, || self.shared.get(number, || self.load(number)))
    }

    fn load(&self, number: u64) -> Result<Block> {
        let bytes = self.unpack(number)?;
        let block = match self.plan.part(number) {
            Part::Census => None,
            Part::Flat(places) => (bytes.len() == places.count()).then_some(Block::Plain(bytes)),
            Part::Rows(rows) => {
                RowBlock::parse(bytes, rows.count(), self.plan.lane_count).map(Block::Rows)
            }
        };
        block.ok_or_else(|| self.damaged(format!("block {number} is malformed")))
    }

    pub(super) fn unpack(&self, number: u64) -> Result<Vec<u8>> {
        let (stored, plain_bytes) = self.stored(number)?;
        decompress(&stored, plain_bytes)
            .ok_or_else(|| self.damaged(format!("block {number} does not decompress")))
    }

    /// A block's checked bytes, and the size that they unpack to.
    fn stored(&self, number: u64) -> Result<(Vec<u8>, usize)> {
        let read = |offset, bytes: &mut [u8]| {
            self.source.fill_from(offset, bytes).map_err(Error::reading(&self.path))
        };
        let mut location = [0; BlockLocation::BYTES as usize];
        read(self.index_offset + number * BlockLocation::BYTES, &mut location)?;
        let location = BlockLocation::parse(&location);
        let most = self.plan.most_bytes(number);
        if location.plain_bytes as usize > most
            || location.stored_bytes as usize > 2 * most
            || location.offset.saturating_add(location.stored_bytes.into()) > self.index_offset
        {
            return Err(self.damaged(format!("the index entry of block {number} is out of range")));
        }
        let mut stored = vec![0; location.stored_bytes as usize];
        read(location.offset, &mut stored)?;
        if checksum(number, &stored) != location.checksum {
            return Err(self.damaged(format!("block {number} fails its checksum")));
        }
        Ok((stored, location.plain_bytes as usize))
    }
}
