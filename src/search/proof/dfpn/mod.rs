//! Depth-first proof-number search (df-pn): can the attacker force a line?
//!
//! What its results mean:
//!
//! - A win is always true, with its bound. It rests only on wins that were proved before it, so
//!   it holds on every path and all threads may share it.
//! - With a limit on plies every path ends, so a failure is true as well.
//! - With no limit, a move back onto the path counts as a failure for the attacker. That can hide
//!   a win (graph history interaction), so a failure proves nothing. `draw_search` proves draws.
//!
//! This file has the recursion. `expansion` lists a node's moves and records its result,
//! `open_moves` keeps count of those that are settled, and `children` picks the next to search.
//! `guesses` gives a new child its numbers, from the sides' `prospects` and the `tuning`.

mod children;
mod expansion;
mod guesses;
mod open_moves;
mod prospects;
mod tuning;

use children::{Child, NextChild};
use tuning::Tuning;

use super::attack::{Expected, ForcedWin, Role, UNLIMITED_PLIES, after_one_ply};
use super::keys::{FoldedKey, NodeKey};
use super::proof_numbers::{NodeResult, ProofNumbers};
use super::quota::VisitCounter;
use super::store::ProofStore;
use super::trail::{MOST_PLIES, Node, Trail};
use super::transposition_table::Record;
use crate::game::{CellSet, Position};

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
                break NodeResult::new(next.parent_numbers);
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
}
