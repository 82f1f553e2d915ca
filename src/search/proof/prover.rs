//! Depth-first proof-number search: does the attacker force a line, within some plies or at all?
//!
//! What it promises:
//!
//! - A win is always true, with its bound. It rests only on wins that were proved before it, so
//!   it holds on every path and all threads may share it.
//! - Under a limit on plies no line can repeat for ever, so a failure is true as well.
//! - With no limit, a move back onto the path counts as a failure for the attacker. That can hide
//!   a win, so such a failure proves nothing. Draws are the business of the closed set.

use super::children::{self, Child};
use super::effort::Effort;
use super::keys::{Folded, NodeKey};
use super::numbers::{EVER, Numbers, Role, less};
use super::standing::{SettledMoves, Standing};
use super::trail::{MOST_PLIES, Node, Trail};
use super::transpositions::Record;
use super::world::World;
use crate::game::{Cell, CellSet, Position};

/// The work put down for a win that failed by a move back onto the path. It may come on another.
const UNPROMISING: u32 = 1000;

/// A node and what is asked of it.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    folded: Folded,
    role: Role,
    /// The attacker's line must come within this many plies.
    plies: u32,
}

/// One thread's search.
pub(super) struct Prover<'a> {
    world: &'a World,
    trail: Trail<'a>,
    effort: Effort<'a>,
    /// The path set: the nodes above the current one.
    path: Vec<NodeKey>,
    /// The open children of every node on the path, one run after another.
    children: Vec<Child>,
}

impl<'a> Prover<'a> {
    pub fn new(world: &'a World, effort: Effort<'a>) -> Self {
        Self { world, trail: world.trail(), effort, path: Vec::new(), children: Vec::new() }
    }

    /// Works on a position that goes on, until it is settled or the effort is spent.
    ///
    /// Unlike the nodes below it, the position is never answered from the table, so that a
    /// success always names its move. `plies` is at least 1.
    pub fn prove(&mut self, position: &Position, role: Role, plies: u32) -> Standing {
        let node = self.trail.start(position);
        let visit = Visit { node, folded: self.world.keys.of(&self.trail, node), role, plies };
        if let Some(cell) = self.trail.winning(node).first() {
            let standing = Standing { plies: 1, ..Standing::open(Numbers::SUCCEEDED) };
            return standing.by(Some(cell));
        }
        if role == Role::Attacker
            && let Some(win) = self.trail.shortest_win_by_threats(node, plies)
        {
            // An earlier proof may have counted on a shorter win, and play must keep up with it.
            let recorded = self.list_children(Visit { plies: win.plies, ..visit }, None).success;
            self.children.clear();
            return recorded.unwrap_or(Standing::won(role, win.plies).by(Some(win.cell)));
        }
        self.without_search(visit).unwrap_or_else(|| self.expand(visit, None, Numbers::UNLIMITED))
    }

    /// Works on a node until one of its numbers reaches `limit`. Its mover cannot make a line at once.
    fn search(&mut self, visit: Visit, limit: Numbers) -> Standing {
        let record = self.world.transpositions.get(visit.folded.key, visit.role);
        match record.and_then(|record| Standing::in_record(&record, visit.role, visit.plies)) {
            Some(known) if known.numbers.reaches(limit) => known,
            Some(_) => self.expand(visit, record, limit),
            None if self.trail.attack_has_faded(visit.node, visit.role) => {
                Standing::held(visit.role)
            }
            None => self.without_search(visit).unwrap_or_else(|| self.expand(visit, None, limit)),
        }
    }

    /// The standing of a node that threats, history or the limit on plies settle.
    #[inline]
    fn without_search(&mut self, Visit { node, role, plies, .. }: Visit) -> Option<Standing> {
        let legal = self.trail.legal(node);
        if role == Role::Attacker {
            if let Some(win) = self.trail.win_by_threats(node, plies) {
                return Some(Standing::won(role, win.plies).by(Some(win.cell)));
            }
            return (plies < 5 || legal.is_empty()).then(|| Standing::held(role));
        }
        let repeating = self.trail.repeating(node);
        if plies < 2 || legal.is_empty() || !repeating.is_empty() {
            return Some(Standing::held(role).by(repeating.first().or(legal.first())));
        }
        match self.trail.viable(node).first() {
            None => Some(Standing::won(role, 2)),
            Some(cell) if plies < 4 => Some(Standing::held(role).by(Some(cell))),
            Some(_) => None,
        }
    }

    fn expand(&mut self, visit: Visit, record: Option<Record>, limit: Numbers) -> Standing {
        let visits_before = self.effort.visits();
        self.effort.count_visit();
        let crowd = self.effort.has_company.then_some(&self.world.crowd);
        let first = self.children.len();
        let mut settled = self.list_children(visit, record);
        self.path.push(visit.folded.key);
        let standing = loop {
            if let Some(success) = settled.success {
                break success;
            }
            let Some(turn) = children::next_turn(&self.children[first..], visit.role, limit, crowd)
            else {
                break settled.failure();
            };
            let child = self.children[first + turn.place];
            if turn.numbers.reaches(limit) || self.effort.is_spent() {
                break Standing::open(turn.numbers).by(Some(child.cell));
            }
            let _presence = crowd.map(|crowd| crowd.enter(child.folded.key));
            let found = self.descend(visit, child, turn.limit);
            if settled.take(child.cell, found) {
                self.children.swap_remove(first + turn.place);
            } else {
                self.children[first + turn.place].numbers = found.numbers;
            }
        };
        self.path.pop();
        let open = self.children.drain(first..).map(|child| child.cell).collect();
        self.store(visit, standing, open, settled.longest, self.effort.visits() - visits_before);
        standing
    }

    fn descend(&mut self, parent: Visit, child: Child, limit: Numbers) -> Standing {
        let role = parent.role.other();
        let mut same_role = self.path.iter().rev().skip(1).step_by(2);
        let is_too_deep = self.path.len() >= MOST_PLIES as usize;
        if parent.plies == EVER && (is_too_deep || same_role.any(|&key| key == child.folded.key)) {
            return Standing { leans_on_path: true, ..Standing::held(role) };
        }
        let node = self.trail.play(parent.node, child.cell);
        self.search(Visit { node, folded: child.folded, role, plies: less(parent.plies, 1) }, limit)
    }

    /// Lists the moves that are in question, with what the table or a first guess says of them.
    fn list_children(&mut self, visit: Visit, record: Option<Record>) -> SettledMoves {
        let Visit { node, role, .. } = visit;
        let World { keys, transpositions, .. } = self.world;
        let child_plies = less(visit.plies, 1);
        let mut settled = SettledMoves::default();
        let remembered = record.filter(|record| !record.open_replies.is_empty());
        let moves = match remembered {
            Some(record) => {
                settled.longest = record.longest_refuted.into();
                keys.unfold_cells(visit.folded, record.open_replies)
            }
            None => self.trail.viable(node) - self.trail.repeating(node),
        };
        // Threats refute most replies, and the count of the rest is the best guide that there is.
        let tries_threats = role == Role::Defender && remembered.is_none();
        let stem = keys.stem(&self.trail, node);
        let is_symmetric = keys.is_symmetric(&stem);
        let first = self.children.len();
        let mut unvisited = CellSet::EMPTY;
        for cell in moves {
            if tries_threats && let Some(standing) = self.after_threats(node, cell, child_plies) {
                settled.take(cell, standing);
                match settled.success {
                    Some(_) => return settled,
                    None => continue,
                }
            }
            let folded = keys.child(&stem, cell);
            if is_symmetric
                && self.children[first..].iter().any(|twin| twin.folded.key == folded.key)
            {
                continue;
            }
            let record = transpositions.get(folded.key, role.other());
            let known =
                record.and_then(|record| Standing::in_record(&record, role.other(), child_plies));
            if known.is_none() {
                unvisited.insert(cell);
            }
            if !known.is_some_and(|known| settled.take(cell, known)) {
                let numbers = known.map_or(Numbers { succeed: 1, fail: 1 }, |known| known.numbers);
                self.children.push(Child { cell, folded, numbers });
            }
        }
        if settled.success.is_none() && moves.has_several() && !unvisited.is_empty() {
            children::guess(&mut self.children[first..], unvisited, &self.trail, node, role);
        }
        settled
    }

    /// The standing after the defender's reply, if a look at the attacker's threats settles it.
    #[inline(always)]
    fn after_threats(&mut self, node: Node, reply: Cell, plies: u32) -> Option<Standing> {
        let child = self.trail.play(node, reply);
        match self.trail.win_by_threats(child, plies) {
            Some(win) => Some(Standing::won(Role::Attacker, win.plies)),
            None => (plies < 5).then(|| Standing::held(Role::Attacker)),
        }
    }

    fn store(
        &self,
        visit: Visit,
        standing: Standing,
        open: CellSet,
        longest_refuted: u32,
        visits: u64,
    ) {
        let Visit { folded, role, plies, .. } = visit;
        self.world.transpositions.update(folded.key, role, |record| {
            record.cost = record.cost.max(visits.ilog2() as u8);
            if standing.is_won(role) {
                record.won_within = record.won_within.min(standing.plies.min(EVER) as u16);
                return;
            }
            if standing.is_held(role) && plies != EVER {
                record.safe_within = record.safe_within.max(plies as u16);
                return;
            }
            record.searched_for = plies as u16;
            record.numbers = match role {
                _ if !standing.leans_on_path => standing.numbers,
                Role::Attacker => Numbers { succeed: UNPROMISING, fail: 1 },
                Role::Defender => Numbers { succeed: 1, fail: UNPROMISING },
            };
            record.open_replies = CellSet::EMPTY;
            if role == Role::Defender
                && !standing.is_settled()
                && let Ok(longest) = longest_refuted.try_into()
            {
                record.open_replies = self.world.keys.fold_cells(folded, open);
                record.longest_refuted = longest;
            }
        });
    }
}
