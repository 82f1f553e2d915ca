//! The start and the end of a visit: which moves of a node are left to search, and its record.

use super::children::Child;
use super::guesses::Guesses;
use super::open_moves::OpenMoves;
use super::tuning::Tuning;
use super::{Dfpn, Subproblem};
use crate::game::{Cell, CellSet};
use crate::search::proof::attack::{Expected, Role, UNLIMITED_PLIES, after_one_ply};
use crate::search::proof::keys::FoldedKey;
use crate::search::proof::proof_numbers::{NodeResult, ProofNumbers};
use crate::search::proof::store::ProofStore;
use crate::search::proof::transposition_table::Record;

/// The attacker's proof number in the record of a node where it failed by a move back onto the
/// path. It is large, so other moves come first, but finite, as another path may win from there.
const PROOF_NUMBER_AFTER_CYCLE: u32 = 1000;

impl Dfpn<'_> {
    /// The moves that a node has left from its record, or on the first visit, from its threats.
    #[inline]
    pub(super) fn open_moves(&mut self, problem: Subproblem, record: Option<Record>) -> OpenMoves {
        let Subproblem { node, folded, role, plies, .. } = problem;
        if let Some(record) = record.filter(|it| role == Role::Defender && !it.moves.is_empty()) {
            let unfold = |cells| self.store.keys.unfold_cells(folded, cells);
            return OpenMoves {
                cells: unfold(record.moves),
                has_pass: record.is_pass_open && self.expected == Expected::Win,
                longest: record.longest_refuted.into(),
                zone: unfold(record.zone),
                ..OpenMoves::default()
            };
        }
        let mut cells = self.trail.viable(node) - self.trail.repeating(node);
        if role == Role::Attacker && plies < 7 {
            // Threats settle these children sooner than the table could be asked about them.
            cells = cells.iter().filter(|&cell| self.trail.wins_in_five(node, cell)).collect();
        }
        let mut moves = OpenMoves { cells, ..OpenMoves::default() };
        if role == Role::Defender && self.trail.may_pass(node, cells) {
            let child = self.trail.play_or_pass(node, None);
            match self.by_threats(child, after_one_ply(plies)) {
                Some(result) => _ = moves.settle_pass(result),
                None => moves.has_pass = self.expected == Expected::Win,
            }
        }
        if role == Role::Defender && !moves.has_pass {
            self.try_threats(problem, &mut moves);
        }
        moves
    }

    /// Takes the result of a child if it is settled, and says whether it is.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        problem: Subproblem,
        moves: &mut OpenMoves,
        cell: Option<Cell>,
        child: NodeResult,
    ) -> bool {
        if let Some(cell) = cell {
            return moves.settle(cell, child);
        }
        let is_settled = moves.settle_pass(child);
        if is_settled {
            self.try_threats(problem, moves);
        }
        is_settled
    }

    /// Threats refute most replies cheaply, and the number that survive them is the best estimate
    /// of how hard a node is. So all are tried as soon as the pass is out of the way.
    fn try_threats(&mut self, problem: Subproblem, moves: &mut OpenMoves) {
        for cell in moves.cells {
            let child = self.trail.play(problem.node, cell);
            if moves.success.is_none()
                && let Some(result) = self.by_threats(child, after_one_ply(problem.plies))
            {
                moves.settle(cell, result);
            }
        }
    }

    /// Pushes the open moves onto `children`, with their recorded numbers or a first guess. While
    /// the pass is open it is the only child, as its proof will refute most of the others.
    pub(super) fn list_children(&mut self, problem: Subproblem, moves: &mut OpenMoves) {
        let Subproblem { node, role, .. } = problem;
        let ProofStore { rules, keys, transpositions, .. } = self.store;
        let prefix = keys.prefix(&self.trail, node);
        let recall = |folded: FoldedKey| {
            let record = transpositions.get(folded.key, role.other())?;
            record.result(role.other(), after_one_ply(problem.plies), keys, folded)
        };
        if moves.has_pass {
            let folded = keys.pass(&prefix);
            let known = recall(folded);
            if !known.is_some_and(|known| self.settle(problem, moves, None, known)) {
                let guess = ProofNumbers { proof: 1, disproof: Tuning::of(rules, role).pass_guess };
                let numbers = known.map_or(guess, |known| known.numbers);
                return self.children.push(Child { cell: None, folded, numbers });
            }
        }
        // Twins have zones that mirror each other, so with a pass on the trail both are needed.
        let drops_twins = node.pass == 0 && keys.is_symmetric(&prefix);
        let (first, cells) = (self.children.len(), moves.cells);
        let mut guesses = None;
        for cell in cells {
            let folded = keys.child(&prefix, cell);
            if drops_twins && self.children[first..].iter().any(|it| it.folded.key == folded.key) {
                moves.cells.remove(cell);
                continue;
            }
            let numbers = match recall(folded) {
                Some(known) if moves.settle(cell, known) => continue,
                Some(known) => known.numbers,
                None if moves.success.is_some() || !cells.has_several() => ProofNumbers::LEAF,
                None => guesses
                    .get_or_insert_with(|| Guesses::new(&self.trail, node, role, cells))
                    .numbers(cell),
            };
            self.children.push(Child { cell: Some(cell), folded, numbers });
        }
    }

    /// Writes a node's result to the transposition table. Only proved facts go into its bounds.
    pub(super) fn record(
        &self,
        problem: Subproblem,
        result: NodeResult,
        moves: &OpenMoves,
        visits: u64,
    ) {
        let Subproblem { folded, role, plies, .. } = problem;
        let fold = |cells| self.store.keys.fold_cells(folded, cells);
        self.store.transpositions.update(folded.key, role, |record| {
            record.cost = record.cost.max(visits.ilog2() as u8);
            if result.is_won(role) {
                record.add_zone(fold(result.zone));
                if result.plies < record.won_within.into() {
                    record.won_within = result.plies as u16;
                    record.moves = fold(result.cell.into_iter().collect());
                }
                return;
            }
            if result.is_held(role) && plies != UNLIMITED_PLIES {
                record.safe_within = record.safe_within.max(plies as u16);
                return;
            }
            record.searched_for = plies as u16;
            record.numbers = match role {
                _ if !result.depends_on_path => result.numbers,
                Role::Attacker => ProofNumbers { proof: PROOF_NUMBER_AFTER_CYCLE, disproof: 1 },
                Role::Defender => ProofNumbers { proof: 1, disproof: PROOF_NUMBER_AFTER_CYCLE },
            };
            if role == Role::Defender {
                record.moves = CellSet::EMPTY;
                if !result.is_settled()
                    && let Ok(longest) = moves.longest.try_into()
                {
                    record.moves = fold(moves.cells);
                    record.is_pass_open = moves.has_pass;
                    record.longest_refuted = longest;
                    record.add_zone(fold(moves.zone));
                }
            }
        });
    }
}
