//! Counts a diagram's full positions by value, in one walk from the root down.

use std::num::Wrapping;

use super::nodes::Ways;
use super::{Diagram, Selection, Target};
use crate::game::{Rules, Side, Value};
use crate::table::{Census, Code};

impl Diagram {
    /// The memory that a census or a [`Selection`] takes beside a diagram of so many nodes.
    pub fn counting_bytes(nodes: u64) -> u64 {
        nodes * size_of::<Ways>() as u64
    }

    /// The counts are left out where they do not fit 64 bits, but a longest position never is.
    pub fn census(&self, rules: &Rules) -> Census {
        let mut census = Census::default();
        let mut longest = None;
        for (code, Wrapping(count)) in (0..=u8::MAX).zip(self.full_positions_by_code(rules)) {
            let value = Code(code).value();
            if count == 0 || value == Value::Loss(0) {
                continue;
            }
            longest = Some(value).filter(|&value| value != Value::Draw);
            if rules.has_countable_positions() {
                census.add(value, count as u64);
            }
        }
        let full = self.levels.len();
        census.example = longest.and_then(|longest| {
            Selection::of_length(self, rules, full, |value| value == longest)
                .position(0, Side::X)
                .ok()
        });
        census
    }

    fn full_positions_by_code(&self, rules: &Rules) -> [Ways; 256] {
        // In how many ways the marks so far lead to each leaf, and to each node of this level.
        let mut to_leaves = [Wrapping(0); 256];
        let mut to_nodes = vec![Wrapping(0); self.levels[0].len()];
        let add = |to_leaves: &mut [Ways; 256], to_nodes: &mut [Ways], target, ways| match target {
            Target::Leaf(code) => to_leaves[usize::from(code.0)] += ways,
            Target::Node { number, .. } => to_nodes[number as usize] += ways,
        };
        add(&mut to_leaves, &mut to_nodes, self.root.target(), Wrapping(1));
        for (age, nodes) in self.levels.iter().enumerate() {
            let empty = rules.cells() - age;
            to_leaves.iter_mut().for_each(|ways| *ways *= Wrapping(empty as u128));
            let mut to_next =
                vec![Wrapping(0); self.levels.get(age + 1).map_or(0, |next| next.len())];
            for (node, ways) in nodes.iter().zip(to_nodes) {
                let by_default = ways * node.default_cells(empty);
                add(&mut to_leaves, &mut to_next, node.default.target(), by_default);
                for edge in node.edges {
                    add(&mut to_leaves, &mut to_next, edge.target(), ways);
                }
            }
            to_nodes = to_next;
        }
        to_leaves
    }
}
