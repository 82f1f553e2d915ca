//! Turns the graph into a diagram as tables hold it, and back.

use super::draft::{Draft, Made};
use super::graph::Graph;
use super::interner::Interner;
use super::link::{Link, Symmetry};
use crate::control::{Control, check_cancelled};
use crate::platform::budget::Lease;
use crate::platform::resumable::Turn;
use crate::problem::Result;
use crate::table::Code;
use crate::table::diagram::{Diagram, Edge, Nodes, Target};

/// Numbers the nodes of one level in the order in which the level above first leads to them.
struct FirstUse {
    /// For each of the graph's nodes that was met, its number and the image in which it was met.
    met: Vec<Option<(u32, Symmetry)>>,
    /// The link by which each number was first met.
    links: Vec<Link>,
}

impl FirstUse {
    const BYTES_PER_NODE: usize = size_of::<Option<(u32, Symmetry)>>() + size_of::<Link>();

    fn new(nodes: usize) -> Self {
        Self { met: vec![None; nodes], links: Vec::with_capacity(nodes) }
    }

    #[inline]
    fn edge(&mut self, graph: &Graph, link: Link) -> Edge {
        let Some(node) = link.number() else {
            return Edge::to(Target::Leaf(Code(link.slot() as u8)));
        };
        let (number, image) = *self.met[node].get_or_insert_with(|| {
            self.links.push(link);
            (self.links.len() as u32 - 1, graph.group.pose(link).first())
        });
        Edge::to(Target::Node { number, symmetry: graph.group.onto(link, image).first().0 })
    }
}

impl Graph<'_> {
    /// What [`load`](Self::load) takes beside the diagram and the graph.
    pub const LOADING_BYTES_PER_NODE: u64 = (size_of::<Made>() + size_of::<Link>()) as u64;

    /// The diagram depends on the values alone, and not on the order in which nodes were made.
    /// Its memory is added to `lease`.
    pub async fn to_diagram(
        &self,
        lease: &mut Lease<'_>,
        turn: &Turn,
        control: &dyn Control,
    ) -> Result<Diagram> {
        let widest = self.levels.iter().map(|level| level.nodes.len()).max().unwrap_or(0);
        let mut numbering_lease = self.budget.lease();
        numbering_lease.grow(2 * widest as u64 * FirstUse::BYTES_PER_NODE as u64)?;
        let mut here = FirstUse::new(self.levels[0].nodes.len());
        let root = here.edge(self, self.root);
        let mut levels = Vec::new();
        let mut draft = Draft::new();
        for (age, level) in self.levels[..self.window()].iter().enumerate() {
            let mut below = FirstUse::new(self.levels[age + 1].nodes.len());
            let edges =
                here.links.iter().map(|&link| level.open(&self.group, link).0.edges.len()).sum();
            lease.grow(Nodes::<Edge>::bytes_for(here.links.len(), edges))?;
            let mut nodes = Nodes::default();
            nodes.reserve(here.links.len(), edges);
            for links in here.links.chunks(1 << 14) {
                check_cancelled(control)?;
                turn.pause_if_over().await;
                for &link in links {
                    draft.load(&self.group, level, link);
                    let default = below.edge(self, draft.default);
                    nodes.push(
                        draft.cells,
                        default,
                        draft.cells.iter().map(|cell| below.edge(self, draft.get(cell))),
                    );
                }
            }
            levels.push(nodes);
            here = below;
        }
        Ok(Diagram { root, levels })
    }

    /// Fills an empty graph with a diagram's values.
    pub fn load(&mut self, diagram: Diagram, control: &dyn Control) -> Result<()> {
        let mut below: Vec<Link> = Vec::new();
        let link = |graph: &Self, below: &[Link], edge: Edge| match edge.target() {
            Target::Leaf(code) => Link::leaf(code),
            Target::Node { number, symmetry } => {
                graph.group.link(graph.group.inverse(Symmetry(symmetry)), below[number as usize])
            }
        };
        let mut draft = Draft::new();
        for (age, nodes) in diagram.levels.into_iter().enumerate().rev() {
            let new = Interner::new(nodes.len() >> 12, self.budget);
            let mut made = Vec::with_capacity(nodes.len());
            for node in nodes.iter() {
                check_cancelled(control)?;
                draft.reset(link(self, &below, node.default));
                node.cell_edges()
                    .for_each(|(cell, edge)| draft.set(cell, link(self, &below, edge)));
                made.push(draft.intern(&self.group, &new)?);
            }
            let [level, next] =
                self.levels.get_disjoint_mut([age, age + 1]).expect("both are levels");
            let numbering = level.append(new, next)?;
            below = made.into_iter().map(|made| numbering.link(made)).collect();
        }
        self.root = link(self, &below, diagram.root);
        Ok(())
    }
}
