//! Proves that the attacker can never force a line, by finding a set of positions it cannot leave.
//!
//! A member of this *closed set* is a position with the attacker to move, and is assumed safe at
//! first. Each of its moves needs one reply that leads to a member, preferably an existing one. If
//! some move has no such reply, the member is a proved win, and every move whose reply led to it
//! needs another reply. When all are checked, the remaining members are safe on every path.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::attack::{ForcedWin, Role, UNLIMITED_PLIES};
use super::closed_set::{MemberId, Members, Status, Task};
use super::keys::NodeKey;
use super::quota::VisitCounter;
use super::store::ProofStore;
use super::trail::{Node, Trail};
use crate::game::{Cell, CellSet, Position};
use crate::short_list::sort_short;

/// A thread takes this many tasks at a time. Between batches it needs the write lock, which stops
/// the other threads, so a parallel search takes larger ones.
const BATCH_TASKS: u64 = 64;
const PARALLEL_BATCH_TASKS: u64 = 512;
/// Memory is checked only between batches. To keep a small set from overshooting its limit, a
/// batch has at most one task for this many bytes of the limit.
const BYTES_PER_TASK: u64 = 1 << 17;

/// What the closed set says of a position.
pub(super) enum ClosedSetAnswer {
    /// The attacker can never force a line. If the defender is to move, `reply` is safe.
    Safe {
        reply: Option<Cell>,
    },
    Won(ForcedWin),
    /// The answer depends on members that are still unchecked.
    Open,
}

/// The defender's best reply to one move.
enum Reply {
    /// The reply leads to a safe member or draws by repetition. It is `None` if no move is legal.
    Safe(Option<Cell>),
    /// The reply leads to this position, which is assumed safe and may not be a member yet.
    Assumed(NodeKey),
    /// Every reply loses, within this many plies, the reply included.
    Loses(u32),
}

/// What a thread found under the read lock, to be entered once it has the write lock.
enum Update {
    Relies { from: MemberId, cell: Cell, on: NodeKey },
    Won { member: MemberId, plies: u16 },
}

/// One thread's work on the closed set of a store.
pub(super) struct DrawSearch<'a> {
    store: &'a ProofStore,
    trail: Trail<'a>,
}

impl<'a> DrawSearch<'a> {
    pub fn new(store: &'a ProofStore) -> Self {
        Self { store, trail: store.trail() }
    }

    /// What the set says of a position in which the game is not over. If the answer is open, the
    /// positions that it depends on become members, for [`work`](Self::work) to check.
    pub fn ask(&mut self, position: &Position, role: Role) -> ClosedSetAnswer {
        let node = self.trail.start(position);
        if let cell @ Some(_) = self.trail.winning(node).first() {
            return match role {
                Role::Attacker => ClosedSetAnswer::Won(ForcedWin { plies: 1, cell }),
                Role::Defender => ClosedSetAnswer::Safe { reply: cell },
            };
        }
        let members = self.store.closed_set.read();
        let mut replies = Vec::new();
        if role == Role::Defender {
            replies.push((None, self.reply(&members, node, true)));
        } else {
            for cell in self.trail.viable(node) - self.trail.repeating(node) {
                let child = self.trail.play(node, cell);
                replies.push((Some(cell), self.reply(&members, child, true)));
            }
        }
        drop(members);

        let mut unchecked = Vec::new();
        let mut safe_reply = None;
        for (cell, reply) in replies {
            match reply {
                Reply::Loses(plies) => {
                    let plies = plies + u32::from(cell.is_some());
                    return ClosedSetAnswer::Won(ForcedWin { plies, cell });
                }
                Reply::Assumed(key) => unchecked.push(key),
                Reply::Safe(cell) => safe_reply = cell,
            }
        }
        if unchecked.is_empty() {
            return ClosedSetAnswer::Safe { reply: safe_reply.filter(|_| role == Role::Defender) };
        }
        let mut members = self.store.closed_set.write();
        unchecked.into_iter().for_each(|key| members.add_root(key));
        ClosedSetAnswer::Open
    }

    /// Checks members until none is left to check, the set is full or the quota is spent.
    pub fn work(&mut self, mut counter: VisitCounter) {
        let ProofStore { closed_set: set, memory, .. } = self.store;
        let most_tasks = if counter.is_parallel { PARALLEL_BATCH_TASKS } else { BATCH_TASKS };
        let batch_size = (memory.most_for_set() / BYTES_PER_TASK).clamp(1, most_tasks) as usize;
        let mut tasks = Vec::with_capacity(batch_size);
        let mut updates = Vec::new();
        loop {
            let mut members = set.write();
            for update in updates.drain(..) {
                match update {
                    Update::Relies { from, cell, on } => members.rely(from, cell, on),
                    Update::Won { member, plies } => members.mark_won(member, plies),
                }
            }
            members.finish(tasks.len());
            tasks.clear();
            if !counter.is_spent() && members.bytes() < memory.most_for_set() {
                members.take(batch_size, &mut tasks);
            }
            memory.count_set(members.bytes());
            drop(members);
            if tasks.is_empty() {
                return;
            }
            let members = set.read();
            for &task in &tasks {
                counter.count_visit();
                self.check(&members, task, &mut updates);
            }
        }
    }

    /// Finds a reply to each move of the task, or else that its member is won.
    fn check(&mut self, members: &Members, task: Task, updates: &mut Vec<Update>) {
        let ProofStore { rules, keys, transpositions, .. } = self.store;
        let node = self.trail.start(&keys.position(rules, task.key));
        let earlier_updates = updates.len();
        let moves = self.trail.viable(node) - self.trail.repeating(node);
        for cell in task.only.map_or(moves, CellSet::only) {
            let child = self.trail.play(node, cell);
            match self.reply(members, child, false) {
                Reply::Safe(_) => {}
                Reply::Assumed(on) => updates.push(Update::Relies { from: task.member, cell, on }),
                Reply::Loses(plies) => {
                    transpositions.record_win(task.key, Role::Attacker, plies + 1);
                    updates.truncate(earlier_updates);
                    let plies = (plies + 1).min(UNLIMITED_PLIES) as u16;
                    return updates.push(Update::Won { member: task.member, plies });
                }
            }
        }
    }

    /// The best reply of a defender that cannot make a line at once.
    ///
    /// It takes the first reply that leads to a member. With `prefers_safe` it goes past members
    /// that are only assumed safe, in case another is proved safe.
    fn reply(&mut self, members: &Members, node: Node, prefers_safe: bool) -> Reply {
        let ProofStore { keys, transpositions, .. } = self.store;
        let repeating = self.trail.repeating(node);
        if !repeating.is_empty() || self.trail.legal(node).is_empty() {
            return Reply::Safe(repeating.first());
        }
        let prefix = keys.prefix(&self.trail, node);
        let mut longest = 1;
        let mut assumed = None;
        let mut unexplored = ArrayVec::<(Cell, NodeKey), 64>::new();
        for cell in self.trail.viable(node) {
            let key = keys.child(&prefix, cell).key;
            match members.status(key) {
                Some(Status::Safe) => return Reply::Safe(Some(cell)),
                Some(Status::Assumed) if prefers_safe => assumed = Some(key),
                Some(Status::Assumed) => return Reply::Assumed(key),
                Some(Status::Won(plies)) => longest = longest.max(plies.into()),
                Some(Status::Idle) | None => unexplored.push((cell, key)),
            }
        }
        if let Some(key) = assumed {
            return Reply::Assumed(key);
        }

        let scores = self.trail.scores(node);
        sort_short(&mut unexplored, |&(cell, _)| (Reverse(scores.of(cell)), cell));
        for (cell, key) in unexplored {
            let child = self.trail.play(node, cell);
            let recorded = transpositions.win(key, Role::Attacker);
            match recorded
                .or_else(|| Some(self.trail.win_by_threats(child, UNLIMITED_PLIES)?.plies))
            {
                Some(plies) => longest = longest.max(plies),
                None => return Reply::Assumed(key),
            }
        }
        // Every position of a proof must be in the transposition table, so that df-pn can find its
        // moves again and `proof_may_use` can tell whether a history spoils it.
        transpositions.record_win(keys.of(&self.trail, node).key, Role::Defender, longest + 1);
        Reply::Loses(longest + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Limits, Rules};
    use crate::notation::Setup;

    /// After 2 1 4 8, X wins in 5 by playing 5.
    #[test]
    fn a_win_that_the_set_finds_rests_on_the_position_after_its_first_move() {
        let rules = Rules::default();
        let game = Setup::from_moves("2 1 4 8").game(&rules, Limits::NONE).unwrap();
        let store = ProofStore::new(&rules, &[], 1 << 20);
        let answer = DrawSearch::new(&store).ask(game.position(), Role::Attacker);
        let ClosedSetAnswer::Won(ForcedWin { plies, cell }) = answer else {
            panic!("the win was not found");
        };
        let after = game.position().after(&rules, cell.unwrap());
        let mut trail = store.trail();
        let node = trail.start(&after);
        let key = store.keys.of(&trail, node).key;
        assert_eq!(store.transpositions.win(key, Role::Defender), Some(plies - 1));
        assert!(store.proof_may_use(&after, Role::Defender, plies));
    }
}
