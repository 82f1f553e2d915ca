//! The nodes of one level of a diagram, and the edges that leave them.

use std::num::Wrapping;

use crate::game::{Cell, CellSet};
use crate::table::Code;

/// A count of positions. Its terms may be negative, but its sum is not.
pub(super) type Ways = Wrapping<u128>;

/// Where reading one mark leads: to a value, or to a node of the next level.
///
/// ```text
/// | a value's code, or 256 + a node's number: 29 bits | symmetry: 3 bits |
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge(u32);

/// An [`Edge`], taken apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// The older marks do not matter.
    Leaf(Code),
    /// The older marks are read from this node on, once the board's symmetry of this number has
    /// been applied to them.
    Node { number: u32, symmetry: u8 },
}

impl Edge {
    pub const MOST_NODES: u32 = (1 << 29) - Self::LEAVES;
    const LEAVES: u32 = 256;

    #[inline]
    pub fn to(target: Target) -> Self {
        Self(match target {
            Target::Leaf(code) => u32::from(code.0) << 3,
            Target::Node { number, symmetry } => (number + Self::LEAVES) << 3 | u32::from(symmetry),
        })
    }

    #[inline]
    pub fn target(self) -> Target {
        match (self.0 >> 3).checked_sub(Self::LEAVES) {
            None => Target::Leaf(Code((self.0 >> 3) as u8)),
            Some(number) => Target::Node { number, symmetry: self.0 as u8 & 7 },
        }
    }
}

/// A node has an edge for each cell that matters to it, and one default edge for all other cells
/// and for "no mark yet".
#[derive(Clone, Copy)]
pub(crate) struct Node<'a, E = Edge> {
    pub cells: CellSet,
    pub default: E,
    /// The edges of `cells`, in ascending order.
    pub edges: &'a [E],
}

impl<'a, E: Copy> Node<'a, E> {
    /// The edge that a mark takes, or the lack of one.
    #[inline]
    pub fn read(&self, mark: Option<Cell>) -> E {
        let cell = mark.filter(|&cell| self.cells.contains(cell));
        cell.map_or(self.default, |cell| self.edges[self.cells.count_below(cell)])
    }

    /// How many cells take the default edge, when so many are still empty.
    ///
    /// A node need not be in its shortest form. If it has edges for cells that are not empty, they
    /// mean the same as the default edge, and this takes them off again. So it may be negative.
    #[inline]
    pub fn default_cells(&self, empty: usize) -> Ways {
        Wrapping(empty as u128) - Wrapping(self.edges.len() as u128)
    }

    #[inline]
    pub fn cell_edges(&self) -> impl Iterator<Item = (Cell, E)> + use<'a, E> {
        self.cells.iter().zip(self.edges.iter().copied())
    }

    /// The default edge, and then those of the cells.
    #[inline]
    pub fn all_edges(&self) -> impl Iterator<Item = E> + use<'a, E> {
        std::iter::once(self.default).chain(self.edges.iter().copied())
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Head<E> {
    cells: CellSet,
    default: E,
    first_edge: u32,
}

/// Nodes, numbered from 0 in the order in which they were added.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Nodes<E = Edge> {
    heads: Vec<Head<E>>,
    edges: Vec<E>,
}

impl<E> Default for Nodes<E> {
    fn default() -> Self {
        Self { heads: Vec::new(), edges: Vec::new() }
    }
}

impl<E: Copy> Nodes<E> {
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    /// The number of edges, without the default ones.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> Node<'_, E> {
        let Head { cells, default, first_edge } = self.heads[number];
        // This is faster than counting the cells, where the processor has no instruction for that.
        let end =
            self.heads.get(number + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        Node { cells, default, edges: &self.edges[first_edge as usize..end] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Node<'_, E>> {
        (0..self.len()).map(|number| self.get(number))
    }

    #[inline]
    pub fn push(&mut self, cells: CellSet, default: E, edges: impl IntoIterator<Item = E>) {
        let first_edge = self.edges.len().try_into().expect("a level has fewer than 2^32 edges");
        self.heads.push(Head { cells, default, first_edge });
        self.edges.extend(edges);
    }

    /// The memory that so many nodes and edges take.
    pub fn bytes_for(nodes: usize, edges: usize) -> u64 {
        nodes as u64 * size_of::<Head<E>>() as u64 + edges as u64 * size_of::<E>() as u64
    }

    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.heads.capacity(), self.edges.capacity())
    }

    /// Makes room for exactly so many more.
    pub fn reserve(&mut self, nodes: usize, edges: usize) {
        self.heads.reserve_exact(nodes);
        self.edges.reserve_exact(edges);
    }

    pub fn shrink_to_fit(&mut self) {
        self.heads.shrink_to_fit();
        self.edges.shrink_to_fit();
    }
}
