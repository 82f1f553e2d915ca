//! Relevance zones: one proof against a pass refutes every reply that the proof never touches.
//!
//! A *pass* is a move of the defender that ages the marks like any other, and whose own mark stands
//! nowhere. It is on the trail until it would vanish, and there is one at most. A node with a pass
//! stands for its *instances*, in which the pass is a real mark. A win of the node comes with a
//! *zone*, and holds with the same moves in each instance whose mark lies outside it. For that mark
//! can do only three things:
//!
//! 1. It can block a cell that the attacker needs. So the zone has each cell that the attacker
//!    plays or threatens to play while the pass is on the trail.
//! 2. It can help the defender to a line. So before each move of the defender, the zone takes in
//!    every line that this move and the mark could complete.
//! 3. It can keep the defender from playing on its cell. That only takes replies away, and never
//!    the last, since a window is always shorter than the board has cells.
//!
//! The vanish rules differ only in the mark that a move removes:
//!
//! - `after-place`: it blocks its cell for that move, and is in no line. Point 1 covers the first,
//!   as a pass stays on the trail through that move.
//! - `before-place`: it blocks nothing and is in no line, so the zone is at worst too large.
//! - `after-check`: it blocks, and it counts toward the mover's line, so point 2 applies to a pass
//!   that is about to vanish too.
//!
//! Under an odd total the defender's move removes a mark of the attacker. Point 2 takes it as gone
//! under every rule, which again makes the zone at worst too large.
//!
//! The converse is false. A real mark may hurt the defender, who cannot put a younger one on its cell
//! while it stands. So a pass that holds proves nothing. A history can bar one instance and not
//! another, so a search with a history has no passes.

use super::trail::{Node, Trail};
use crate::game::{Cell, CellSet};

/// With fewer legal moves, few lie outside a zone, and a pass too often holds where they all lose.
/// The unit tests pass on the smallest boards too, where they can check every position.
const FEWEST_MOVES_FOR_A_PASS: usize = if cfg!(test) { 2 } else { 13 };

impl Trail<'_> {
    /// Whether the defender, who is to move, should try a pass before these viable moves.
    #[inline]
    pub fn may_pass(&self, node: Node, viable: CellSet) -> bool {
        // So many viable moves also show that there is no threat, which a pass would lose to.
        self.has_passes() && self.staying_pass(node) == 0 && viable.len() >= FEWEST_MOVES_FOR_A_PASS
    }

    /// The zone of an attacker's node that is won by `cell`, with the zone `after` it.
    #[inline]
    pub fn zone_of_attack(&self, node: Node, cell: Cell, after: CellSet) -> CellSet {
        if node.pass == 0 { CellSet::EMPTY } else { after.with(cell) }
    }

    /// The zone of a defender's node whose viable moves all lose, with the zone `after` them.
    #[inline]
    pub fn zone_of_defence(&self, node: Node, after: CellSet) -> CellSet {
        let stays = self.staying_pass(node) != 0;
        if !stays && (node.pass == 0 || !self.rules.vanishing_mark_completes_lines()) {
            return CellSet::EMPTY;
        }
        let going = self.vanishing(node, 0);
        let lines = self.lines.threatening(self.counted(node.mover, going), node.waiter - going);
        // If the pass goes with this move, `after` is the zone of the next one.
        if stays { lines | after | self.threats(node) } else { lines }
    }
}
