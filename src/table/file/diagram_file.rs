//! Files of format 2, which hold a diagram. `docs/table-format-2.md` is their specification.

use std::ops::Range;

use rayon::prelude::*;

use super::cache::{Block, RecentBlocks, SharedBlocks};
use super::census_block;
use super::container::Container;
use super::header::{FileKind, Version, u32_at};
use super::node_block::{self, NODES_PER_BLOCK};
use super::output::Output;
use super::pack::Framing;
use crate::control::{Control, check_cancelled};
use crate::game::{Position, Rules, Value};
use crate::platform::byte_sink::ByteSink;
use crate::platform::memory;
use crate::problem::Result;
use crate::table::diagram::{Diagram, Edge, Nodes, Target, follow};
use crate::table::{Census, Code};

/// The moves of one position lie all over a diagram, so many look-ups need most of it at hand.
const MOST_CACHED_BYTES: u64 = 512 << 20;
const MEMORY_PER_CACHED_BYTE: u64 = 6;
/// Only one round of compressed blocks is held in memory.
const TASKS_PER_ROUND: usize = 16;

/// How many nodes and edges a level has.
#[derive(Clone, Copy)]
struct Size {
    nodes: u32,
    edges: u32,
}

/// Block 0 is the head. Then come the nodes of each level in turn.
struct Layout {
    sizes: Vec<Size>,
    /// The number of each level's first block, and last the number of blocks.
    first_blocks: Vec<u64>,
}

impl Layout {
    fn new(sizes: Vec<Size>) -> Self {
        let mut first_blocks = vec![1];
        for (age, size) in sizes.iter().enumerate() {
            first_blocks
                .push(first_blocks[age] + u64::from(size.nodes).div_ceil(NODES_PER_BLOCK as u64));
        }
        Self { sizes, first_blocks }
    }

    fn blocks(&self) -> u64 {
        self.first_blocks[self.sizes.len()]
    }

    /// The age and the numbers of the nodes in a block.
    fn nodes_in(&self, block: u64) -> (usize, Range<usize>) {
        let age = self.first_blocks.partition_point(|&first| first <= block) - 1;
        let first = (block - self.first_blocks[age]) as usize * NODES_PER_BLOCK;
        (age, first..(first + NODES_PER_BLOCK).min(self.sizes[age].nodes as usize))
    }
}

/// Writes a table or a checkpoint. The caller commits the file.
pub(crate) fn write_diagram(
    file: &dyn ByteSink,
    kind: FileKind,
    rules: &Rules,
    diagram: &Diagram,
    census: &Census,
    control: &dyn Control,
) -> Result<()> {
    let size = |nodes: &Nodes| Size { nodes: nodes.len() as u32, edges: nodes.edge_count() as u32 };
    let layout = Layout::new(diagram.levels.iter().map(size).collect());
    let runs = |block: u64| {
        if block > 0 {
            let (age, numbers) = layout.nodes_in(block);
            return node_block::encode(
                rules,
                numbers.map(|number| diagram.levels[age].get(number)),
            );
        }
        let root = match diagram.root.target() {
            Target::Leaf(code) => code.0,
            Target::Node { .. } => 0,
        };
        let sizes = layout.sizes.iter().flat_map(|size| [size.nodes, size.edges]);
        let head =
            sizes.flat_map(u32::to_le_bytes).chain([root]).chain(census_block::encode(census));
        vec![head.collect()]
    };
    let stage = "writing the diagram";
    let output = Output::of_blocks(
        file,
        layout.blocks(),
        runs,
        Framing::ByRun,
        TASKS_PER_ROUND,
        stage,
        control,
    )?;
    output.finish(rules, Version::Diagram, kind)
}

/// A diagram whose blocks are read and checked as they are needed.
pub(crate) struct DiagramFile {
    pub(super) container: Container,
    layout: Layout,
    root: Edge,
    pub shared: SharedBlocks,
}

impl DiagramFile {
    pub fn new(container: Container) -> Result<(Self, Census)> {
        let head = container.unpack(0)?;
        let (layout, root, census) =
            parse_head(&container.header.rules, &head).ok_or_else(|| container.malformed(0))?;
        container.check_blocks(layout.blocks())?;
        let affordable = memory::free_bytes(None) / MEMORY_PER_CACHED_BYTE;
        let shared = SharedBlocks::new(MOST_CACHED_BYTES.min(affordable));
        Ok((Self { container, layout, root, shared }, census))
    }

    pub fn len(&self) -> u64 {
        self.layout.sizes.iter().map(|size| u64::from(size.nodes)).sum()
    }

    /// The position must be of the diagram's rules.
    pub fn value(&self, recent: &mut RecentBlocks, position: &Position) -> Result<Value> {
        follow(&self.container.header.rules, self.root, position, |age, number, mark| {
            let block = self.layout.first_blocks[age] + u64::from(number) / NODES_PER_BLOCK as u64;
            let load = || {
                let mut nodes = Nodes::default();
                self.add_block(block, &mut nodes)?;
                nodes.shrink_to_fit();
                Ok(Block::Nodes(nodes))
            };
            match recent.get(block, &self.shared, load)? {
                Block::Nodes(nodes) => Ok(nodes.get(number as usize % NODES_PER_BLOCK).read(mark)),
                _ => unreachable!("a diagram's blocks hold nodes"),
            }
        })
    }

    /// The memory that [`read_whole`](Self::read_whole) takes.
    pub fn whole_bytes(&self) -> u64 {
        let bytes =
            |size: &Size| Nodes::<Edge>::bytes_for(size.nodes as usize, size.edges as usize);
        self.layout.sizes.iter().map(bytes).sum()
    }

    pub fn read_whole(&self, control: &dyn Control) -> Result<Diagram> {
        let Layout { sizes, first_blocks } = &self.layout;
        // The memory of the cached blocks is needed, and they are about to be read again.
        self.shared.clear();
        control.begin("reading the diagram", self.layout.blocks() - 1);
        let read_level = |(age, size): (usize, &Size)| {
            let mut nodes = Nodes::default();
            nodes.reserve(size.nodes as usize, size.edges as usize);
            for block in first_blocks[age]..first_blocks[age + 1] {
                check_cancelled(control)?;
                self.add_block(block, &mut nodes)?;
                control.advance(1);
                if nodes.edge_count() > size.edges as usize {
                    break;
                }
            }
            let is_as_stated = nodes.edge_count() == size.edges as usize;
            is_as_stated.then_some(nodes).ok_or_else(|| self.container.malformed(0))
        };
        let levels = sizes.par_iter().enumerate().map(read_level).collect::<Result<_>>()?;
        Ok(Diagram { root: self.root, levels })
    }

    fn add_block(&self, block: u64, nodes: &mut Nodes) -> Result<()> {
        let (age, numbers) = self.layout.nodes_in(block);
        let below = self.layout.sizes.get(age + 1).map_or(0, |size| size.nodes);
        let bytes = self.container.unpack(block)?;
        node_block::decode(&self.container.header.rules, &bytes, numbers.len(), below, nodes)
            .ok_or_else(|| self.container.malformed(block))
    }
}

fn parse_head(rules: &Rules, head: &[u8]) -> Option<(Layout, Edge, Census)> {
    let (sizes, rest) = head.split_at_checked(8 * rules.window()?)?;
    let sizes: Vec<_> = sizes
        .chunks(8)
        .map(|size| Size { nodes: u32_at(size, 0), edges: u32_at(size, 4) })
        .collect();
    let (&code, census) = rest.split_first()?;
    let root = match sizes[0].nodes {
        0 => Target::Leaf(Code(code)),
        _ => Target::Node { number: 0, symmetry: 0 },
    };
    let is_possible = |size: &Size| {
        size.nodes <= Edge::MOST_NODES
            && u64::from(size.edges) <= u64::from(size.nodes) * rules.cells() as u64
    };
    let census = census_block::decode(rules, census).filter(|_| sizes.iter().all(is_possible))?;
    Some((Layout::new(sizes), Edge::to(root), census))
}
