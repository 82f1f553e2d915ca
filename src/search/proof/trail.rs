//! The moves of the path being searched, and the rules as the search needs them.
//!
//! The last few moves determine a position. So the search keeps one list of moves, the trail,
//! and a [`Node`] is a place on it. A move removes the mark that was made `window` plies earlier:
//!
//! ```text
//! trail:   … | vanishes now | vanishes next | … | newest | the move to make |
//!              ply − window                      ply − 1    ply
//! ```
//!
//! That is true of every window, even or odd. Going back needs no undo: the next move
//! from an earlier node simply overwrites what followed it.

use super::attack::Role;
use super::barred::Barred;
use super::lines::LineFinder;
use crate::game::{Cell, CellSet, Position, Rules, Side};

/// The longest path that df-pn may follow. It keeps the recursion inside a thread's stack.
pub(super) const MOST_PLIES: u32 = 1000;
/// A power of two with room for the first position, the longest path and a search of threats.
const TRAIL_LENGTH: usize = 2048;
/// The ply of the first position if X is to move. It is one more if O is.
const FIRST_PLY: usize = 256;
/// The window where no mark vanishes. It is so long that the mark to remove is always looked up
/// before the first move, where the trail is empty. So such games need no code of their own.
const ENDLESS_WINDOW: usize = 160;
/// A key has room for a pass in a window this long. Longer ones go without.
pub(super) const LONGEST_WINDOW_WITH_PASSES: usize = 16;

/// A position on the trail. It is valid until another move is played from an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub mover: CellSet,
    pub waiter: CellSet,
    pub ply: usize,
    /// The bit for the age of the defender's [pass](super::zone), or 0. The last move has age 0.
    pub pass: u32,
}

impl Node {
    pub fn turn(self) -> Side {
        Side::X.after(self.ply)
    }

    /// The attacker's marks and the defender's, if the mover has this role.
    pub fn by_role(self, role: Role) -> [CellSet; 2] {
        match role {
            Role::Attacker => [self.mover, self.waiter],
            Role::Defender => [self.waiter, self.mover],
        }
    }

    #[inline(always)]
    pub fn occupied(self) -> CellSet {
        self.mover | self.waiter
    }
}

pub(super) struct Trail<'a> {
    pub rules: &'a Rules,
    pub lines: &'a LineFinder,
    /// This is `None` where history bars nothing.
    barred: Option<&'a Barred>,
    pub window: usize,
    /// The cell of each ply's move, as a set. It is empty for a pass, and before the game's first move.
    moves: Box<[CellSet; TRAIL_LENGTH]>,
    /// Every cell if the mark that a move removes can be played on, and otherwise none.
    reusable: CellSet,
    /// Every cell if the mark that a move removes does not count toward its line, and otherwise none.
    uncounted: CellSet,
    /// Whether a side holds so many marks that it can threaten a line without placing another.
    pub may_hold_spare_marks: bool,
    /// The ages at which a pass outlasts the next move, as bits. It is 0 where no pass is allowed.
    staying_ages: u32,
}

impl<'a> Trail<'a> {
    pub fn new(rules: &'a Rules, lines: &'a LineFinder, barred: Option<&'a Barred>) -> Self {
        let all_if = |condition| if condition { rules.board.all } else { CellSet::EMPTY };
        let window = rules.window().unwrap_or(ENDLESS_WINDOW);
        let has_passes = barred.is_none() && window <= LONGEST_WINDOW_WITH_PASSES;
        Self {
            rules,
            lines,
            barred,
            window,
            staying_ages: if has_passes { (1 << (window - 1)) - 1 } else { 0 },
            moves: Box::new([CellSet::EMPTY; TRAIL_LENGTH]),
            reusable: all_if(rules.vanishing_cell_is_playable()),
            uncounted: all_if(!rules.vanishing_mark_completes_lines()),
            may_hold_spare_marks: rules.window().is_none_or(|window| {
                window.div_ceil(2) + usize::from(rules.vanishing_mark_completes_lines())
                    > rules.line()
            }),
        }
    }

    /// Starts a new path at a position in which neither side has a line.
    pub fn start(&mut self, position: &Position) -> Node {
        let ply = FIRST_PLY + usize::from(position.turn() == Side::O);
        for age in 0..self.rules.window().unwrap_or(0) {
            let mark = (age < position.len()).then(|| CellSet::only(position.cell_at_age(age)));
            self.moves[ply - 1 - age] = mark.unwrap_or(CellSet::EMPTY);
        }
        Node { mover: position.mover, waiter: position.waiter, ply, pass: 0 }
    }

    /// The same, with a pass in place of the mark of this age.
    pub fn start_with_pass(&mut self, position: &Position, age: usize) -> Node {
        let Node { mover, waiter, ply, .. } = self.start(position);
        let mark = std::mem::take(&mut self.moves[ply - 1 - age]);
        Node { mover: mover - mark, waiter: waiter - mark, ply, pass: 1 << age }
    }

    #[inline(always)]
    pub fn has_passes(&self) -> bool {
        self.staying_ages != 0
    }

    /// The node's pass, unless it goes with the next move.
    #[inline(always)]
    pub fn staying_pass(&self, node: Node) -> u32 {
        node.pass & self.staying_ages
    }

    #[inline(always)]
    pub fn play(&mut self, node: Node, cell: Cell) -> Node {
        self.play_or_pass(node, Some(cell))
    }

    #[inline(always)]
    pub fn play_or_pass(&mut self, node: Node, cell: Option<Cell>) -> Node {
        let gone = self.vanishing(node, 0);
        let mark = cell.map_or(CellSet::EMPTY, CellSet::only);
        self.moves[node.ply % TRAIL_LENGTH] = mark;
        Node {
            mover: node.waiter - gone,
            waiter: (node.mover - gone) | mark,
            ply: node.ply + 1,
            pass: self.staying_pass(node) << 1 | u32::from(cell.is_none()),
        }
    }

    /// The mark that was placed `age` plies before the last move, if there is one.
    #[inline(always)]
    pub fn mark_at_age(&self, node: Node, age: usize) -> CellSet {
        self.moves[(node.ply - 1 - age) % TRAIL_LENGTH]
    }

    /// The mark that a coming move removes, if it is on the board yet. `later` is 0 for the next move.
    #[inline(always)]
    pub fn vanishing(&self, node: Node, later: usize) -> CellSet {
        if later < self.window {
            self.moves[(node.ply + later - self.window) % TRAIL_LENGTH]
        } else {
            CellSet::EMPTY
        }
    }

    /// Of `marks`, those that count toward a line made by a move that removes `going`.
    #[inline(always)]
    pub fn counted(&self, marks: CellSet, going: CellSet) -> CellSet {
        marks - (going & self.uncounted)
    }

    /// Of `marks`, those that cannot be played on by a move that removes `going`.
    #[inline(always)]
    pub fn blocking(&self, marks: CellSet, going: CellSet) -> CellSet {
        marks - (going & self.reusable)
    }

    #[inline(always)]
    pub fn legal(&self, node: Node) -> CellSet {
        self.rules.board.all - self.blocking(node.occupied(), self.vanishing(node, 0))
    }

    /// The moves that make a line.
    #[inline(always)]
    pub fn winning(&self, node: Node) -> CellSet {
        self.lines.completing(self.counted(node.mover, self.vanishing(node, 0))) & self.legal(node)
    }

    /// The cells on which the waiter will make a line next, unless the mover takes them now.
    #[inline(always)]
    pub fn threats(&self, node: Node) -> CellSet {
        let gone = self.vanishing(node, 0);
        let going = self.vanishing(node, 1);
        let completing = self.lines.completing(self.counted(node.waiter - gone, going));
        completing - self.blocking(node.occupied() - gone, going)
    }

    /// The moves after which the opponent cannot make a line at once.
    #[inline(always)]
    pub fn viable(&self, node: Node) -> CellSet {
        let threats = self.threats(node);
        if threats.is_empty() {
            self.legal(node)
        } else if threats.has_several() {
            CellSet::EMPTY
        } else {
            threats & self.legal(node)
        }
    }

    /// The moves that draw by repetition.
    #[inline(always)]
    pub fn repeating(&self, node: Node) -> CellSet {
        let Some(barred) = self.barred else { return CellSet::EMPTY };
        let follows = |position: &Position| {
            let same_mark =
                |age| self.mark_at_age(node, age - 1).contains(position.cell_at_age(age));
            position.turn() != node.turn() && (1..position.len()).all(same_mark)
        };
        barred.moves_from(node.occupied() - self.vanishing(node, 0), follows) & self.legal(node)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_play, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_trail_plays_by_the_rules((rules, positions) in any_play()) {
            let is_full = |position: &&Position| position.is_full(&rules) && !position.is_lost();
            let barred_positions: Vec<_> = positions.iter().filter(is_full).copied().collect();
            let barred = Barred::new(&barred_positions);
            let lines = LineFinder::new(&rules);
            let mut trail = Trail::new(&rules, &lines, Some(&barred));
            for position in positions.iter().filter(|position| !position.is_lost()) {
                let node = trail.start(position);
                prop_assert_eq!(trail.legal(node), position.legal(&rules));
                prop_assert_eq!(trail.winning(node), position.winning_moves(&rules));
                if position.can_win_at_once(&rules) {
                    continue;
                }
                for cell in position.moves(&rules) {
                    let child = position.after(&rules, cell);
                    prop_assert_eq!(trail.viable(node).contains(cell), !child.can_win_at_once(&rules));
                    prop_assert_eq!(trail.repeating(node).contains(cell), barred_positions.contains(&child));
                    let played = trail.play(node, cell);
                    prop_assert_eq!((played.mover, played.waiter), (child.mover, child.waiter));
                    prop_assert_eq!(played.turn(), child.turn());
                    for age in 0..rules.window().unwrap_or(0) {
                        let mark = (age < child.len()).then(|| child.cell_at_age(age));
                        prop_assert_eq!(trail.mark_at_age(played, age).first(), mark);
                    }
                }
            }
        }
    }
}
