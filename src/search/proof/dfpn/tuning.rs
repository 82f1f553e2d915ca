//! The settings of df-pn. They change only its speed.
//!
//! They were fitted together, by stochastic approximation, to the time of the proofs of wins that
//! were sampled from tables. Wins with four in a row are mostly chains of threats, and those with
//! five start with quiet moves, so each has its own settings.

use super::prospects::LineWeights;
use crate::game::Rules;
use crate::search::proof::attack::Role;

/// The settings for the nodes of one role.
pub(super) struct Tuning {
    pub own_lines: LineWeights,
    pub opponents_lines: LineWeights,
    /// What each line through a cell adds to its score, whatever is on the line.
    pub room: u32,
    /// The first guess at the work to show that the best-looking move succeeds.
    pub best_guess: u32,
    /// How much higher the guess is for the worst-looking move.
    pub guess_spread: u32,
    /// The guess for a move that makes a threat.
    pub threat_guess: u32,
    /// What the attacker's win seems to cost more after a move that leaves it no prospects.
    pub cost_of_no_prospects: u32,
    /// The prospects at which it is half of that.
    pub fair_prospects: u32,
    /// What each further open move adds to the work of showing that all fail.
    pub cost_of_another_move: u32,
    /// The guess for a pass, and what the replies in its zone will add. Only the defender passes.
    pub pass_guess: u32,
    pub cost_after_a_pass: u32,
    /// The ε of the 1 + ε trick, in quarters. A child is searched until it seems 1 + ε times as
    /// hard as the second best, so that the search does not keep switching between the two.
    pub epsilon: u32,
    /// How many times as hard a child seems while another thread is in it. All replies must be
    /// refuted, so threads keep apart there. One winning move is enough, so they part only for a
    /// move that is nearly as good.
    pub busy_factor: u32,
}

impl Tuning {
    pub fn of(rules: &Rules, role: Role) -> &'static Self {
        let by_role = if rules.line() < 5 { &FOR_SHORT_LINES } else { &FOR_LONG_LINES };
        &by_role[role as usize]
    }
}

/// For the attacker, and for the defender.
const FOR_SHORT_LINES: [Tuning; 2] = [
    Tuning {
        own_lines: LineWeights { exposed: [2000, 1119, 296, 142], moves: [16, 32, 10, 9] },
        opponents_lines: LineWeights { exposed: [500, 243, 157, 3], moves: [16, 9, 1, 5] },
        room: 2,
        best_guess: 2,
        guess_spread: 78,
        threat_guess: 6,
        cost_of_no_prospects: 0,
        fair_prospects: 982,
        cost_of_another_move: 0,
        pass_guess: 0,
        cost_after_a_pass: 0,
        epsilon: 1,
        busy_factor: 2,
    },
    Tuning {
        own_lines: LineWeights { exposed: [500, 242, 64, 1], moves: [16, 14, 2, 1] },
        opponents_lines: LineWeights { exposed: [1000, 146, 46, 9], moves: [16, 10, 4, 9] },
        room: 1,
        best_guess: 14,
        guess_spread: 192,
        threat_guess: 2,
        cost_of_no_prospects: 17,
        fair_prospects: 156,
        cost_of_another_move: 4,
        pass_guess: 6,
        cost_after_a_pass: 60,
        epsilon: 3,
        busy_factor: 250,
    },
];

/// For the attacker, and for the defender.
const FOR_LONG_LINES: [Tuning; 2] = [
    Tuning {
        own_lines: LineWeights { exposed: [2000, 1189, 115, 25], moves: [16, 8, 10, 6] },
        opponents_lines: LineWeights { exposed: [500, 72, 89, 31], moves: [16, 16, 0, 1] },
        room: 3,
        best_guess: 1,
        guess_spread: 209,
        threat_guess: 3,
        cost_of_no_prospects: 12,
        fair_prospects: 542,
        cost_of_another_move: 6,
        pass_guess: 0,
        cost_after_a_pass: 0,
        epsilon: 0,
        busy_factor: 2,
    },
    Tuning {
        own_lines: LineWeights { exposed: [500, 87, 134, 6], moves: [16, 6, 4, 0] },
        opponents_lines: LineWeights { exposed: [1000, 340, 28, 7], moves: [16, 29, 16, 3] },
        room: 5,
        best_guess: 7,
        guess_spread: 18,
        threat_guess: 1,
        cost_of_no_prospects: 49,
        fair_prospects: 481,
        cost_of_another_move: 3,
        pass_guess: 19,
        cost_after_a_pass: 25,
        epsilon: 6,
        busy_factor: 250,
    },
];
