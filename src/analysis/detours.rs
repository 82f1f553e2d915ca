//! Finds how long a win takes once some positions are barred, or that it is gone.
//!
//! Only part of the game is ever unfolded. Its edge is valued by the table, which can only
//! flatter the winner. Each round solves that part exactly, then unfolds the edge wherever the
//! winner's best strategy still leans on it. When it leans on none, the distance is exact; when
//! even the flattered winner fails, it is a draw.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use crate::error::{Error, Result};
use crate::game::{Key, Position};

const NEVER: u32 = u32::MAX;
/// Bounds the time as `effort` bounds the memory.
const ROUNDS_AT_FULL_SIZE: usize = 40;

/// Where a move leads, in plies to the winner's line.
pub(super) enum Child {
    NoWin,
    Exactly(u32),
    AtLeast(Position, u32),
}

pub(super) type Children<'a> = dyn FnMut(&Position, u32) -> Result<Vec<Child>> + 'a;

struct Node {
    position: Position,
    /// Odd where the winner is to move.
    table_plies: u32,
    /// A lower bound, until `is_exact`.
    plies: u32,
    is_exact: bool,
    /// Once unfolded: the mover's best among the moves that are known exactly.
    known: Option<u32>,
    children: Vec<u32>,
    parents: Vec<u32>,
    last_round: usize,
}

impl Node {
    fn winner_moves(&self) -> bool {
        self.table_plies % 2 == 1
    }
}

pub(super) struct Detours {
    nodes: Vec<Node>,
    by_key: HashMap<Key, u32>,
    round: usize,
    effort: usize,
    work: usize,
}

impl Detours {
    pub fn new(effort: usize) -> Self {
        Self { nodes: Vec::new(), by_key: HashMap::new(), round: 0, effort, work: 0 }
    }

    /// The plies to the winner's line, or `None` if it does not come within `plies_left`.
    pub fn distance(
        &mut self,
        position: &Position,
        table_plies: u32,
        plies_left: Option<u32>,
        children: &mut Children,
    ) -> Result<Option<u32>> {
        let root = self.node(position, table_plies) as usize;
        while self.nodes[root].plies <= plies_left.unwrap_or(NEVER).min(NEVER - 1) {
            if self.follow_strategy(root, children)? {
                return Ok(Some(self.nodes[root].plies));
            }
            self.solve();
        }
        Ok(None)
    }

    fn node(&mut self, position: &Position, table_plies: u32) -> u32 {
        *self.by_key.entry(position.key()).or_insert_with(|| {
            self.nodes.push(Node {
                position: *position,
                table_plies,
                plies: table_plies,
                is_exact: false,
                known: None,
                children: Vec::new(),
                parents: Vec::new(),
                last_round: 0,
            });
            self.nodes.len() as u32 - 1
        })
    }

    /// Walks the winner's best strategy, and says whether it was complete without unfolding more.
    fn follow_strategy(&mut self, root: usize, children: &mut Children) -> Result<bool> {
        self.round += 1;
        let (mut stack, mut walked, mut is_complete) = (vec![root], Vec::new(), true);
        while let Some(at) = stack.pop() {
            let node = &mut self.nodes[at];
            if node.is_exact || std::mem::replace(&mut node.last_round, self.round) == self.round {
                continue;
            }
            walked.push(at);
            is_complete &= node.known.is_some();
            let known = match node.known {
                Some(known) => known,
                None => self.unfold(at, children)?,
            };
            let next = self.nodes[at].children.iter().map(|&child| child as usize);
            if self.nodes[at].winner_moves() {
                let promise =
                    |&child: &usize| (self.nodes[child].plies, self.nodes[child].known.is_none());
                stack.extend(
                    next.min_by_key(promise)
                        .filter(|child| promise(child).0.saturating_add(1) < known),
                );
            } else if known != NEVER {
                stack.extend(next);
            }
        }
        if is_complete {
            walked.into_iter().for_each(|at| self.nodes[at].is_exact = true);
        }
        Ok(is_complete)
    }

    fn unfold(&mut self, at: usize, children: &mut Children) -> Result<u32> {
        if self.nodes.len() > self.effort || self.work / ROUNDS_AT_FULL_SIZE > self.effort {
            return Err(Error::TooLarge(
                "this game's history touches too many positions to value it exactly; \
                 --repetition never gives the values without it"
                    .into(),
            ));
        }
        let winner_moves = self.nodes[at].winner_moves();
        let mut known = if winner_moves { NEVER } else { 0 };
        for child in children(&self.nodes[at].position, self.nodes[at].table_plies)? {
            let plies = match child {
                Child::NoWin => NEVER,
                Child::Exactly(plies) => plies + 1,
                Child::AtLeast(position, plies) => {
                    let child = self.node(&position, plies);
                    self.nodes[at].children.push(child);
                    self.nodes[child as usize].parents.push(at as u32);
                    continue;
                }
            };
            known = if winner_moves { known.min(plies) } else { known.max(plies) };
        }
        self.nodes[at].known = Some(known);
        Ok(known)
    }

    /// Retrograde analysis of the unfolded part, nearest line first.
    fn solve(&mut self) {
        self.work += self.nodes.len();
        let (mut queue, mut waiting) = (BinaryHeap::new(), Vec::with_capacity(self.nodes.len()));
        for (at, node) in self.nodes.iter_mut().enumerate() {
            node.plies = NEVER;
            waiting.push(node.children.len());
            if node.winner_moves() || node.children.is_empty() {
                queue.push(Reverse((node.known.unwrap_or(node.table_plies), at)));
            }
        }
        while let Some(Reverse((plies, at))) = queue.pop().filter(|next| next.0.0 != NEVER) {
            if self.nodes[at].plies != NEVER {
                continue;
            }
            self.nodes[at].plies = plies;
            for parent in self.nodes[at].parents.iter().map(|&parent| parent as usize) {
                waiting[parent] -= 1;
                if self.nodes[parent].winner_moves() {
                    queue.push(Reverse((plies + 1, parent)));
                } else if waiting[parent] == 0 {
                    queue.push(Reverse((
                        self.nodes[parent].known.unwrap_or(0).max(plies + 1),
                        parent,
                    )));
                }
            }
        }
    }
}
