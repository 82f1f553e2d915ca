//! Opens a table of either format, and reads the blocks of format 1 on demand.

use std::path::Path;

use super::blocks::{BlockPlan, Part, ROWS_PER_BLOCK, VALUES_PER_BLOCK};
use super::cache::{Block, RecentBlocks, SharedBlocks};
use super::census_block;
use super::container::Container;
use super::diagram_file::DiagramFile;
use super::header::{FileKind, Version};
use super::row_block::RowBlock;
use crate::error::FileProblem;
use crate::problem::Result;
use crate::table::{Code, CoreEntry, Shape, Store, Table};

const CACHED_BYTES: u64 = 24 << 20;

/// A file of format 1.
pub(crate) struct TableFile {
    pub(super) container: Container,
    plan: BlockPlan,
    pub shared: SharedBlocks,
}

pub(crate) fn open_table(path: &Path) -> Result<Table> {
    read_table(Container::open(path)?)
}

pub(crate) fn read_table(container: Container) -> Result<Table> {
    if container.header.kind != FileKind::Table {
        let what = "a finished table but a checkpoint; run the same `solve` again to finish it";
        return Err(container.problem(FileProblem::Foreign(what.into())));
    }
    let rules = container.header.rules.clone();
    if container.header.version == Version::Diagram {
        let (file, census) = DiagramFile::new(container)?;
        return Ok(Table::of_diagram(&rules, census, Store::DiagramFile(file)));
    }
    let shape = Shape::new(&rules);
    let plan = BlockPlan::new(&shape);
    container.check_blocks(plan.blocks())?;
    let census = census_block::decode(&rules, &container.unpack(0)?)
        .ok_or_else(|| container.damaged("its census is malformed".into()))?;
    let file = TableFile { container, plan, shared: SharedBlocks::new(CACHED_BYTES) };
    Ok(Table::new(&rules, shape, census, Store::File(file)))
}

impl TableFile {
    #[inline]
    pub fn flat(&self, recent: &mut RecentBlocks, place: u64) -> Result<Code> {
        match self.block(recent, self.plan.flat_block(place))? {
            Block::Plain(codes) => Ok(Code(codes[(place % VALUES_PER_BLOCK) as usize])),
            _ => unreachable!("flat blocks are plain"),
        }
    }

    #[inline]
    pub fn entry(&self, recent: &mut RecentBlocks, row: u64, lane: usize) -> Result<CoreEntry> {
        match self.block(recent, self.plan.row_block(row))? {
            Block::Rows(rows) => Ok(rows.entry((row % ROWS_PER_BLOCK) as usize, lane)),
            _ => unreachable!("row blocks hold rows"),
        }
    }

    #[inline]
    fn block<'a>(&self, recent: &'a mut RecentBlocks, number: u64) -> Result<&'a Block> {
        recent.get(number, &self.shared, || self.load(number))
    }

    fn load(&self, number: u64) -> Result<Block> {
        let bytes = self.container.unpack(number)?;
        let block = match self.plan.part(number) {
            Part::Census => None,
            Part::Flat(places) => (bytes.len() == places.count()).then_some(Block::Plain(bytes)),
            Part::Rows(rows) => {
                RowBlock::parse(bytes, rows.count(), self.plan.lane_count).map(Block::Rows)
            }
        };
        block.ok_or_else(|| self.container.malformed(number))
    }
}
