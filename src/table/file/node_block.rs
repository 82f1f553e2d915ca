//! A block of a diagram's nodes, as runs of like bytes that compress well.
//!
//! ```text
//! | cells: a run for each byte of the sets | a kind for each edge | numbers: a run for each byte |
//! ```

use crate::game::{CellSet, Rules};
use crate::table::Code;
use crate::table::diagram::{Edge, Node, Nodes, Target};

pub(super) const NODES_PER_BLOCK: usize = 512;

/// Kinds below this are the symmetry of an edge whose node's number is written out.
const NEXT_NODE: u8 = 8;
/// The kinds from here on are leaves. The last of them takes its code from the numbers.
const FIRST_LEAF: u8 = 9;
const OTHER_LEAF: u8 = u8::MAX;
const NUMBER_BYTES: usize = 4;

/// Nodes are numbered as they are first used, so many edges lead just past the highest so far.
pub(super) fn encode<'a>(rules: &Rules, nodes: impl Iterator<Item = Node<'a>>) -> Vec<Vec<u8>> {
    let mut sets = vec![Vec::new(); rules.cells().div_ceil(8)];
    let mut kinds = Vec::new();
    let mut numbers = vec![Vec::new(); NUMBER_BYTES];
    let spread = |runs: &mut [Vec<u8>], bits: u64| {
        runs.iter_mut().zip(bits.to_le_bytes()).for_each(|(run, byte)| run.push(byte));
    };
    let mut next = 0;
    for node in nodes {
        spread(&mut sets, node.cells.bits());
        for edge in node.all_edges() {
            let (kind, written) = match edge.target() {
                Target::Leaf(Code(code)) if code < OTHER_LEAF - FIRST_LEAF => {
                    (FIRST_LEAF + code, None)
                }
                Target::Leaf(Code(code)) => (OTHER_LEAF, Some(code.into())),
                Target::Node { number, symmetry } => {
                    let is_next = number == next && symmetry == 0;
                    next = next.max(number + 1);
                    if is_next { (NEXT_NODE, None) } else { (symmetry, Some(number)) }
                }
            };
            kinds.push(kind);
            written.into_iter().for_each(|number| spread(&mut numbers, number.into()));
        }
    }
    sets.into_iter().chain([kinds]).chain(numbers).collect()
}

/// Adds a block's `count` nodes to `nodes`, if it is well formed. The next level has `below` nodes.
pub(super) fn decode(
    rules: &Rules,
    bytes: &[u8],
    count: usize,
    below: u32,
    nodes: &mut Nodes,
) -> Option<()> {
    let gather = |runs: &[u8], len: usize, nth: usize| {
        runs.chunks(len).rev().fold(0, |bits, run| bits << 8 | u64::from(run[nth]))
    };
    let (sets, rest) = bytes.split_at_checked(count * rules.cells().div_ceil(8))?;
    let sets: Vec<_> = (0..count).map(|nth| CellSet::from_bits(gather(sets, count, nth))).collect();
    let (kinds, numbers) = rest.split_at_checked(sets.iter().map(|cells| 1 + cells.len()).sum())?;
    let written = kinds.iter().filter(|&&kind| kind < NEXT_NODE || kind == OTHER_LEAF).count();
    if numbers.len() != written * NUMBER_BYTES
        || !sets.iter().all(|cells| cells.is_subset_of(rules.board.all))
    {
        return None;
    }
    let mut numbers = (0..written).map(|nth| gather(numbers, written, nth) as u32);
    let mut next = 0;
    let mut edges = Vec::with_capacity(kinds.len());
    for &kind in kinds {
        edges.push(Edge::to(match kind {
            OTHER_LEAF => Target::Leaf(Code(numbers.next()?.try_into().ok()?)),
            FIRST_LEAF.. => Target::Leaf(Code(kind - FIRST_LEAF)),
            _ => {
                let (number, symmetry) =
                    if kind == NEXT_NODE { (next, 0) } else { (numbers.next()?, kind) };
                if number >= below || usize::from(symmetry) >= rules.board.symmetries.len() {
                    return None;
                }
                next = next.max(number + 1);
                Target::Node { number, symmetry }
            }
        }));
    }
    let mut edges = edges.into_iter();
    for cells in sets {
        nodes.push(cells, edges.next()?, edges.by_ref().take(cells.len()));
    }
    Some(())
}
