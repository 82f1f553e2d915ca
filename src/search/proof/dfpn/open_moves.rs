//! The moves of a df-pn node that are still open, and what the settled ones have shown.

use crate::game::{Cell, CellSet};
use crate::search::proof::attack::Role;
use crate::search::proof::proof_numbers::{NodeResult, ProofNumbers};
use crate::search::proof::trail::{Node, Trail};

#[derive(Default)]
pub(super) struct OpenMoves {
    pub cells: CellSet,
    pub has_pass: bool,
    /// The longest of the attacker's wins after the moves that failed.
    pub longest: u32,
    /// The zones of those wins together.
    pub zone: CellSet,
    pub depends_on_path: bool,
    /// The node's result by the best of the moves that succeeded, with the zone of its child.
    pub success: Option<NodeResult>,
}

impl OpenMoves {
    /// Takes the result of the child after `cell` if that is settled, and says whether it is.
    #[inline(always)]
    pub fn settle(&mut self, cell: Cell, child: NodeResult) -> bool {
        if child.numbers.disproof == 0 {
            let numbers = ProofNumbers::SUCCEEDED;
            let success = NodeResult { numbers, plies: child.plies + 1, cell: Some(cell), ..child };
            let order = |result: &NodeResult| (result.plies, result.depends_on_path);
            if self.success.is_none_or(|known| order(&success) < order(&known)) {
                self.success = Some(success);
            }
        } else if child.numbers.proof == 0 {
            self.drop_failed(CellSet::only(cell), child);
        }
        child.is_settled()
    }

    /// The same for the pass. A win after it refutes every reply outside its zone.
    pub fn settle_pass(&mut self, child: NodeResult) -> bool {
        let outside = self.cells - child.zone;
        if child.is_won(Role::Attacker) && !outside.is_empty() {
            self.drop_failed(outside, child);
        }
        self.has_pass = !child.is_settled();
        child.is_settled()
    }

    #[inline(always)]
    fn drop_failed(&mut self, cells: CellSet, child: NodeResult) {
        self.cells -= cells;
        self.longest = self.longest.max(child.plies);
        self.zone |= child.zone;
        self.depends_on_path |= child.depends_on_path;
    }

    /// The node's result, once a move has succeeded or all have failed. Moves that allow a line at
    /// once are never open, so the win after a move counts as at least 1 ply.
    #[inline]
    pub fn result(&self, trail: &Trail, node: Node, role: Role) -> Option<NodeResult> {
        let Self { longest, depends_on_path, .. } = *self;
        let plies = longest.max(1) + 1;
        let failure =
            NodeResult { plies, depends_on_path, ..NodeResult::new(ProofNumbers::FAILED) };
        let result = self.success.or(self.cells.is_empty().then_some(failure))?;
        let zone = match result.cell {
            _ if !result.is_won(role) => CellSet::EMPTY,
            Some(cell) => trail.zone_of_attack(node, cell, result.zone),
            None => trail.zone_of_defence(node, self.zone),
        };
        Some(NodeResult { zone, ..result })
    }
}
