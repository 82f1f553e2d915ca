//! A plan as its reader meets it: numbered steps that refer to each other.

use super::reason::{Reason, reasons};
use super::replies::Replies;
use crate::game::{Cell, CellSet, Mirror, Position, Rules};

/// The steps of a win. Play starts at the first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    pub steps: Vec<Step>,
}

/// A run of moves with forced replies, up to the win or to a real choice for the defender.
#[derive(Debug, Clone)]
pub(crate) struct Step {
    /// A position in which the step starts.
    pub position: Position,
    /// The moves that lead there from the start of the plan.
    pub path: Vec<Cell>,
    /// The step in which the last move of the path is played.
    pub parent: Option<usize>,
    /// Whether it also serves other positions, in which the same moves win for the same reasons.
    pub is_shared: bool,
    /// There are none only in the first step, where the defender is to move.
    pub moves: Vec<PlannedMove>,
    /// The replies to the last move that do not lose at once, unless there is one and it is forced.
    pub branches: Vec<Branch>,
}

/// A move of the attacker.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PlannedMove {
    pub cell: Cell,
    pub reasons: Vec<Reason>,
    /// The only reply that does not lose at once, if the step goes on after it.
    pub forced_reply: Option<Cell>,
    /// One of these cells makes a line after each reply that the step does not name.
    pub finishes: CellSet,
}

/// Replies of the defender that are all met in one way.
#[derive(Debug, Clone)]
pub(crate) struct Branch {
    pub replies: CellSet,
    /// The replies that a symmetry of the position turns into one of `replies`.
    pub mirror_images: CellSet,
    pub next: Next,
}

/// What follows a reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    /// The step with this index, once the board is mirrored.
    Step { index: usize, mirror: Option<Mirror> },
    /// This move makes a line.
    Line(Cell),
    /// The attacker wins within these plies, but the plan does not say how.
    Missing { within: u32, gap: Gap },
}

/// Why a part of a plan is missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    /// The plan has as many steps as it may.
    Size,
    /// The search did not find the move in the time allowed.
    Time,
}

impl Plan {
    /// How many replies have no answer, for this reason.
    pub fn missing(&self, reason: Gap) -> usize {
        let branches = self.steps.iter().flat_map(|step| &step.branches);
        let missing = branches
            .filter(|branch| matches!(branch.next, Next::Missing { gap, .. } if gap == reason));
        missing.map(|branch| (branch.replies | branch.mirror_images).len()).sum()
    }

    /// The same plan with each step followed by those that it leads to, as in a book of openings.
    pub(super) fn in_reading_order(self) -> Self {
        let mut children = vec![Vec::new(); self.steps.len()];
        for (index, step) in self.steps.iter().enumerate() {
            if let Some(parent) = step.parent {
                children[parent].push(index);
            }
        }
        let mut order = Vec::new();
        let mut to_visit = Vec::from_iter((!self.steps.is_empty()).then_some(0));
        while let Some(index) = to_visit.pop() {
            order.push(index);
            to_visit.extend(children[index].iter().rev());
        }
        let mut new_index = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            new_index[old] = new;
        }
        let mut steps: Vec<Step> = order.iter().map(|&old| self.steps[old].clone()).collect();
        for step in &mut steps {
            step.parent = step.parent.map(|old| new_index[old]);
            for branch in &mut step.branches {
                if let Next::Step { index, .. } = &mut branch.next {
                    *index = new_index[*index];
                }
            }
        }
        Self { steps }
    }
}

impl PlannedMove {
    /// What the board says of a move, and the replies to it. None of them is taken as forced yet.
    pub(super) fn describe(rules: &Rules, position: &Position, cell: Cell) -> (Self, Replies) {
        let replies = Replies::of(rules, &position.after(rules, cell));
        let reasons = reasons(rules, position, cell, &replies);
        (Self { cell, reasons, forced_reply: None, finishes: replies.finishes }, replies)
    }
}
