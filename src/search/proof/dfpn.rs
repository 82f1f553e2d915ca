//! Depth-first proof-number search (df-pn): can the attacker force a line?
//!
//! What its results mean:
//!
//! - A win is always true, with its bound. It rests only on wins that were proved before it, so
//!   it holds on every path and all threads may share it.
//! - With a limit on plies every path ends, so a failure is true as well.
//! - With no limit, a move back onto the path counts as a failure for the attacker. That can hide
//!   a win (graph history interaction), so a failure proves nothing. `draw_search` proves draws.

use super::attack::{Expected, ForcedWin, Role, UNLIMITED_PLIES, after_one_ply};
use super::children::{self, Child, NextChild};
use super::guesses::Guesses;
use super::keys::{FoldedKey, NodeKey};
use super::open_moves::OpenMoves;
use super::proof_numbers::{NodeResult, ProofNumbers};
use super::quota::VisitCounter;
use super::store::ProofStore;
use super::trail::{MOST_PLIES, Node, Trail};
use super::transposition_table::Record;
use super::tuning::Tuning;
use crate::game::{Cell, CellSet, Position};

/// The attacker's proof number in the record of a node where it failed by a move back onto the
/// path. It is large, so other moves come first, but finite, as another path may win from there.
const PROOF_NUMBER_AFTER_CYCLE: u32 = 1000;

/// A node and what is asked of it.
#[derive(Clone, Copy)]
struct Subproblem {
    node: Node,
    folded: FoldedKey,
    role: Role,
    /// The attacker's line must come within this many plies.
    plies: u32,
    /// The search of the node returns once one of its numbers reaches its threshold.
    thresholds: ProofNumbers,
}

/// One thread's search.
pub(super) struct Dfpn<'a> {
    store: &'a ProofStore,
    trail: Trail<'a>,
    counter: VisitCounter<'a>,
    /// The nodes from the root down to the current one.
    path: Vec<NodeKey>,
    /// A stack of the open children of every node on the path. The current node's are on top.
    children: Vec<Child>,
    expected: Expected,
}

impl<'a> Dfpn<'a> {
    pub fn new(store: &'a ProofStore, counter: VisitCounter<'a>, expected: Expected) -> Self {
        Self {
            store,
            trail: store.trail(),
            counter,
            path: Vec::new(),
            children: Vec::new(),
            expected,
        }
    }

    /// Searches until the position is settled or the quota is spent. The game must not be over,
    /// and `plies` must be at least 1.
    ///
    /// Not every record holds a move. So the position itself is never answered from its own record,
    /// and a success always names its move.
    pub fn prove(&mut self, position: &Position, role: Role, plies: u32) -> NodeResult {
        let with_a_pass = self.store.wins_with_a_pass(&mut self.trail, position, role);
        let fitting = with_a_pass.filter(|found| found.fits && found.win.plies <= plies);
        let mut known = fitting.map(|found| found.win).min_by_key(|win| win.plies);
        let node = self.trail.start(position);
        let folded = self.store.keys.of(&self.trail, node);
        let root = Subproblem { node, folded, role, plies, thresholds: ProofNumbers::UNLIMITED };
        if let cell @ Some(_) = self.trail.winning(node).first() {
            return NodeResult { plies: 1, cell, ..NodeResult::new(ProofNumbers::SUCCEEDED) };
        }
        if role == Role::Attacker
            && let Some(win) =
                self.trail.shortest_win_by_threats(node, known.map_or(plies, |it| it.plies))
        {
            known = Some(ForcedWin { plies: win.plies, cell: Some(win.cell) });
        }
        if let Some(win) = known {
            // A recorded win may be shorter still, and the bound of an earlier move may have relied
            // on it. Preferring it makes the bound fall with every move played.
            let shorter = Subproblem { plies: win.plies, ..root };
            let mut moves = self.open_moves(shorter, None);
            self.list_children(shorter, &mut moves);
            self.children.clear();
            let recorded = moves.result(&self.trail, node, role).filter(|it| it.is_won(role));
            return recorded.unwrap_or(NodeResult::won(role, win.plies).with_move(win.cell));
        }
        self.without_search(root).unwrap_or_else(|| self.expand(root, None))
    }

    /// Searches a node whose side to move cannot make a line at once.
    fn search(&mut self, problem: Subproblem) -> NodeResult {
        let Subproblem { node, folded, role, plies, thresholds } = problem;
        let record = self.store.transpositions.get(folded.key, role);
        match record.and_then(|record| record.result(role, plies, &self.store.keys, folded)) {
            Some(known) if known.numbers.reaches(thresholds) => known,
            Some(_) => self.expand(problem, record),
            None if self.trail.has_too_few_live_lines(node, role) => NodeResult::held(role),
            None => self.without_search(problem).unwrap_or_else(|| self.expand(problem, None)),
        }
    }

    /// The result of a node that threats, history or the limit on plies settle.
    #[inline]
    fn without_search(&mut self, problem: Subproblem) -> Option<NodeResult> {
        let Subproblem { node, role, plies, .. } = problem;
        let legal = self.trail.legal(node);
        let held = NodeResult::held(role);
        if role == Role::Attacker {
            return self.by_threats(node, plies).or(legal.is_empty().then_some(held));
        }
        let repeating = self.trail.repeating(node);
        if plies < 2 || legal.is_empty() || !repeating.is_empty() {
            return Some(held.with_move(repeating.first().or(legal.first())));
        }
        match self.trail.viable(node).first() {
            None => {
                let zone = self.trail.zone_of_defence(node, CellSet::EMPTY);
                Some(NodeResult { zone, ..NodeResult::won(role, 2) })
            }
            cell => (plies < 4).then_some(held.with_move(cell)),
        }
    }

    /// The result of an attacker's node, if its threats settle it. Every win in fewer than 5 plies
    /// is a win by threats, so under such a limit they always do.
    #[inline(always)]
    fn by_threats(&mut self, node: Node, plies: u32) -> Option<NodeResult> {
        match self.trail.win_by_threats(node, plies) {
            Some(win) => {
                let won = NodeResult::won(Role::Attacker, win.plies).with_move(Some(win.cell));
                Some(NodeResult { zone: win.zone, ..won })
            }
            None => (plies < 5).then(|| NodeResult::held(Role::Attacker)),
        }
    }

    /// The main loop of df-pn: searches the most promising child, again and again, until the node
    /// is settled or reaches a threshold.
    fn expand(&mut self, problem: Subproblem, record: Option<Record>) -> NodeResult {
        let Subproblem { node, role, thresholds, .. } = problem;
        let visits_before = self.counter.visits;
        self.counter.count_visit();
        let busy = self.counter.is_parallel.then_some(&self.store.busy_nodes);
        let tuning = Tuning::of(&self.store.rules, role);
        let first = self.children.len();
        let mut moves = self.open_moves(problem, record);
        self.list_children(problem, &mut moves);
        self.path.push(problem.folded.key);
        let result = loop {
            if let Some(result) = moves.result(&self.trail, node, role) {
                break result;
            }
            let next = children::select(&self.children[first..], tuning, thresholds, busy);
            let child = self.children[first + next.index];
            if next.parent_numbers.reaches(thresholds) || self.counter.is_spent() {
                break NodeResult::new(next.parent_numbers).with_move(child.cell);
            }
            busy.inspect(|busy| busy.enter(child.folded.key));
            let found = self.descend(problem, child, &next);
            busy.inspect(|busy| busy.leave(child.folded.key));
            if !self.settle(problem, &mut moves, child.cell, found) {
                self.children[first + next.index].numbers = found.numbers;
            } else if child.cell.is_none() {
                self.children.truncate(first);
                self.list_children(problem, &mut moves);
            } else {
                self.children.swap_remove(first + next.index);
            }
        };
        self.path.pop();
        self.children.truncate(first);
        self.record(problem, result, &moves, self.counter.visits - visits_before);
        result
    }

    fn descend(&mut self, parent: Subproblem, child: Child, next: &NextChild) -> NodeResult {
        let Child { cell, folded, .. } = child;
        let role = parent.role.other();
        let plies = after_one_ply(parent.plies);
        let mut same_role = self.path.iter().rev().skip(1).step_by(2);
        let is_too_deep = self.path.len() >= MOST_PLIES as usize;
        if plies == UNLIMITED_PLIES && (is_too_deep || same_role.any(|&key| key == folded.key)) {
            return NodeResult { depends_on_path: true, ..NodeResult::held(role) };
        }
        let node = self.trail.play_or_pass(parent.node, cell);
        self.search(Subproblem { node, folded, role, plies, thresholds: next.thresholds })
    }

    /// The moves that a node has left from its record, or on the first visit, from its threats.
    #[inline]
    fn open_moves(&mut self, problem: Subproblem, record: Option<Record>) -> OpenMoves {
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
    fn settle(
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
    fn list_children(&mut self, problem: Subproblem, moves: &mut OpenMoves) {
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
    fn record(&self, problem: Subproblem, result: NodeResult, moves: &OpenMoves, visits: u64) {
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
