//! The first proof numbers of the children of a df-pn node, so that promising moves come first.

use super::prospects::Prospects;
use super::tuning::Tuning;
use crate::game::{Cell, CellSet};
use crate::search::proof::attack::Role;
use crate::search::proof::proof_numbers::ProofNumbers;
use crate::search::proof::trail::{Node, Trail};

pub(super) struct Guesses {
    role: Role,
    tuning: &'static Tuning,
    attackers: Prospects,
    threatening: CellSet,
    scores: [u32; 64],
    top_score: u32,
    /// What each point below the top score adds, times 2¹⁶. This saves a division for each move.
    slope: u32,
}

impl Guesses {
    pub fn new(trail: &Trail, node: Node, role: Role, moves: CellSet) -> Self {
        let tuning = Tuning::of(trail.rules, role);
        let own = trail.prospects(node, 0, &tuning.own_lines);
        let opponents = trail.prospects(node, 1, &tuning.opponents_lines);
        let (mut scores, mut top_score) = ([0; 64], 1);
        for cell in moves {
            let room = trail.rules.board.lines_through[cell.index()].len() as u32;
            let score = own.at(cell) + opponents.at(cell) + tuning.room * room;
            scores[cell.index() % 64] = score;
            top_score = top_score.max(score);
        }
        Self {
            role,
            tuning,
            attackers: if role == Role::Attacker { own } else { opponents },
            threatening: trail.threatening_moves(node),
            scores,
            top_score,
            slope: (tuning.guess_spread << 16) / top_score,
        }
    }

    /// The numbers of the child after one of the moves.
    ///
    /// A move's score only ranks it among the node's moves. The attacker's prospects mean the same
    /// in every node, so they also draw the search toward the most promising part of the tree.
    #[inline]
    pub fn numbers(&self, cell: Cell) -> ProofNumbers {
        let Tuning { best_guess, threat_guess, cost_of_no_prospects, fair_prospects, .. } =
            *self.tuning;
        let cost = |prospects| cost_of_no_prospects * fair_prospects / (fair_prospects + prospects);
        let below_top = self.top_score - self.scores[cell.index() % 64];
        let quiet_guess = best_guess + ((self.slope * below_top) >> 16);
        let is_threat = self.threatening.contains(cell);
        let [proof, disproof] = match self.role {
            Role::Attacker if is_threat => [1, threat_guess],
            Role::Attacker => [1, quiet_guess + cost(self.attackers.at(cell))],
            Role::Defender => [
                1 + cost(self.attackers.total - self.attackers.at(cell)),
                if is_threat { threat_guess } else { quiet_guess },
            ],
        };
        ProofNumbers { proof, disproof }
    }
}
