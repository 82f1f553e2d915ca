//! A first guess at how safe each move is, from the lines that it helps to make and to block. The
//! draw search, the estimates and the certificates of tables use it. Df-pn has its own `guesses`.
//!
//! A mark helps only if it still stands when the line is finished, and blocks only until it
//! vanishes. So each line is judged on the board as it will be when that line could be done.
//!
//! The weights were tuned on a spread of boards, keeps and rules. They change only the speed.

use std::cmp::Reverse;

use super::attack::Role;
use super::lines::LineFinder;
use super::trail::{Node, Trail};
use crate::game::{Cell, CellSet, Position, Rules};
use crate::short_list::sort_short;

/// What a line is worth to each of its empty cells, if it lacks 2, 3 or 4 marks.
type LineWeights = [u32; 3];

/// What each line through a cell is worth, whatever is on it.
const ROOM: u32 = 3;
const OWN_LINES: LineWeights = [90, 60, 4];
const OPPONENTS_LINES: LineWeights = [26, 2, 0];

/// How promising each legal cell is for the side to move. More is better. No score is 0.
pub(super) struct MoveScores([u32; 64]);

impl MoveScores {
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> u32 {
        self.0[cell.index() % 64]
    }

    #[inline(always)]
    fn add(&mut self, cells: CellSet, weight: u32) {
        cells.iter().for_each(|cell| self.0[cell.index() % 64] += weight);
    }
}

/// The search's order of moves, for callers that know the values and must choose among equals.
pub(crate) struct MoveRanking {
    rules: Rules,
    lines: LineFinder,
}

impl MoveRanking {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), lines: LineFinder::new(rules) }
    }

    /// The legal moves, the most promising first. The game must not be over in `position`.
    pub fn best_first(&self, position: &Position) -> Vec<Cell> {
        let mut trail = Trail::new(&self.rules, &self.lines, None);
        let node = trail.start(position);
        let scores = trail.scores(node);
        let mut moves: Vec<Cell> = position.moves(&self.rules).collect();
        sort_short(&mut moves, |&cell| Reverse(scores.of(cell)));
        moves
    }
}

impl Trail<'_> {
    pub fn scores(&self, node: Node) -> MoveScores {
        let mut scores = MoveScores([1; 64]);
        if self.rules.marks_only_accumulate() {
            self.add_lasting_lines(&mut scores, node);
            return scores;
        }
        for (score, lines) in scores.0.iter_mut().zip(&self.rules.board.lines_through) {
            *score += ROOM * lines.len() as u32;
        }
        self.add_lines(&mut scores, node, [node.mover, node.waiter], 0, OWN_LINES);
        self.add_lines(&mut scores, node, [node.waiter, node.mover], 1, OPPONENTS_LINES);
        scores
    }

    /// Credits the lines that the side with the marks `own` could still make. Its next move comes
    /// `first_ply` plies from now.
    #[inline(always)]
    fn add_lines(
        &self,
        scores: &mut MoveScores,
        node: Node,
        [own, other]: [CellSet; 2],
        first_ply: usize,
        weights: LineWeights,
    ) {
        let mut gone =
            (0..first_ply).fold(CellSet::EMPTY, |gone, ply| gone | self.vanishing(node, ply));
        for (lacking, weight) in (2..self.rules.line()).zip(weights) {
            let finishing_ply = first_ply + 2 * (lacking - 1);
            gone |=
                self.vanishing(node, finishing_ply - 2) | self.vanishing(node, finishing_ply - 1);
            let going = self.vanishing(node, finishing_ply);
            let marks = self.counted(own - gone, going);
            let blocked = self.blocking(other - gone, going);
            self.lines
                .for_each_lacking(lacking, marks, blocked, |line| scores.add(line - marks, weight));
        }
    }

    /// Where nothing vanishes, a line that can still be made is worth twice as much with each mark.
    /// The opponent's lines count for more, since only they decide whether the move is safe.
    fn add_lasting_lines(&self, scores: &mut MoveScores, node: Node) {
        for &line in &self.rules.board.lines {
            let weight = |own: CellSet, other: CellSet| {
                if (line & other).is_empty() { 1 << (line & own).len().min(8) } else { 0 }
            };
            scores.add(
                line - node.occupied(),
                4 * weight(node.waiter, node.mover) + weight(node.mover, node.waiter),
            );
        }
    }

    /// Whether the attacker can never make a line, as too few are *live*, or not yet blocked.
    ///
    /// This is the criterion of Erdős and Selfridge, for marks that stay. Give a live line that
    /// lacks n marks the weight 2⁻ⁿ. A defender who always takes the heaviest cell never lets the
    /// sum at its turn grow, so a sum below 1 never becomes the 1 of a finished line. A move of the
    /// attacker can at most double the sum.
    pub fn has_too_few_live_lines(&self, node: Node, role: Role) -> bool {
        if !self.rules.marks_only_accumulate() {
            return false;
        }
        const ONE: u128 = 1 << 64;
        let [attacker, defender] = node.by_role(role);
        let live = self.rules.board.lines.iter().filter(|&&line| (line & defender).is_empty());
        let sum: u128 = live.map(|&line| ONE >> (line - attacker).len()).sum();
        sum < if role == Role::Defender { ONE } else { ONE / 2 }
    }
}
