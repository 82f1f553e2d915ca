//! Wins by a chain of threats: each move of the attacker threatens a line, so the reply is forced.
//!
//! This needs no table and branches little, so it is tried first at every new node.

use super::trail::{Node, Trail};
use crate::game::{Cell, CellSet};

/// Longer chains are left to df-pn, whose transposition table keeps it from repeating work.
const MOST_THREAT_PLIES: u32 = 13;

/// The first move of a chain of threats, which makes a line within `plies`.
#[derive(Clone, Copy)]
pub(super) struct ThreatWin {
    pub cell: Cell,
    pub plies: u32,
    pub zone: CellSet,
}

impl Trail<'_> {
    /// A win by threats within `plies`, for a mover that cannot make a line at once.
    ///
    /// Every win in 3 plies starts with a threat, so within 3 plies this misses none.
    #[inline]
    pub fn win_by_threats(&mut self, node: Node, plies: u32) -> Option<ThreatWin> {
        let plies = plies.min(MOST_THREAT_PLIES);
        let threatening = self.threatening_moves(node);
        if plies < 3 || threatening.is_empty() {
            return None;
        }
        self.try_threats(node, threatening, plies)
    }

    /// The shortest win by threats within `plies`. A player that took just any could go in circles.
    pub fn shortest_win_by_threats(&mut self, node: Node, plies: u32) -> Option<ThreatWin> {
        let mut shortest = self.win_by_threats(node, plies)?;
        while let Some(shorter) = self.win_by_threats(node, shortest.plies - 2) {
            shortest = shorter;
        }
        Some(shortest)
    }

    /// Whether every reply to a viable move leaves a win within 3 plies. Replies that draw by
    /// repetition are not looked for, so only a "no" is certain.
    #[inline]
    pub fn wins_in_five(&mut self, node: Node, cell: Cell) -> bool {
        let child = self.play(node, cell);
        self.viable(child).iter().all(|reply| {
            let answered = self.play(child, reply);
            self.win_by_threats(answered, 3).is_some()
        })
    }

    /// Every move after which the mover threatens a line, and perhaps a few more.
    #[inline(always)]
    pub fn threatening_moves(&self, node: Node) -> CellSet {
        // `gone` vanishes before the mover's second move from here, and `going` with that move.
        let gone = self.vanishing(node, 0) | self.vanishing(node, 1);
        let going = self.vanishing(node, 2);
        let marks = self.counted(node.mover - gone, going);
        // Under some rules the move that makes the line may take the cell of the mark it removes.
        let blocked = self.blocking(node.occupied() - gone, going) - marks;
        if self.may_hold_spare_marks && !(self.lines.completing(marks) - blocked).is_empty() {
            // A line lacks only a cell that is about to be freed, so every move leaves a threat.
            return self.legal(node);
        }
        self.lines.threatening(marks, blocked) & self.legal(node)
    }

    fn try_threats(&mut self, node: Node, threatening: CellSet, plies: u32) -> Option<ThreatWin> {
        let mut forcing = arrayvec::ArrayVec::<(Cell, Cell), 64>::new();
        for cell in (threatening & self.viable(node)) - self.repeating(node) {
            let child = self.play(node, cell);
            let threats = self.threats(child);
            if threats.is_empty() || !self.repeating(child).is_empty() {
                continue;
            }
            match (threats & self.legal(child)).first() {
                Some(block) if !threats.has_several() => forcing.push((cell, block)),
                _ => return Some(self.chain(node, cell, 3, CellSet::EMPTY)),
            }
        }
        forcing.into_iter().filter(|_| plies >= 5).find_map(|(cell, block)| {
            let child = self.play(node, cell);
            let blocked = self.play(child, block);
            let later = self.win_by_threats(blocked, plies - 2)?;
            Some(self.chain(node, cell, later.plies + 2, later.zone))
        })
    }

    /// The win by `cell`. `later` is the zone after the block, if there is one.
    fn chain(&mut self, node: Node, cell: Cell, plies: u32, later: CellSet) -> ThreatWin {
        let child = self.play(node, cell);
        let zone = self.zone_of_attack(node, cell, self.zone_of_defence(child, later));
        ThreatWin { cell, plies, zone }
    }
}
