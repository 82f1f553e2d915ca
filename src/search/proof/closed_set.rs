//! The data of a closed set: its members, which relies on which, and what is left to check.
//!
//! `draw_search` explains the method.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use hashbrown::HashTable;

use super::keys::NodeKey;
use super::store_memory::StoreMemory;
use crate::game::Cell;

/// This includes its entries in the index and the lists, and their spare capacity.
const BYTES_PER_MEMBER: u64 = 64;
const NO_LINK: u32 = u32::MAX;

/// The members, behind the lock through which threads share them.
pub(super) struct ClosedSet {
    members: RwLock<Members>,
    waiting_writers: AtomicUsize,
    memory: Arc<StoreMemory>,
}

impl ClosedSet {
    pub fn new(memory: Arc<StoreMemory>) -> Self {
        Self { members: RwLock::default(), waiting_writers: AtomicUsize::new(0), memory }
    }

    pub fn has_members(&self) -> bool {
        self.read().bytes() > 0
    }

    /// Whether the set has used up its memory, so that it can prove no more draws.
    pub fn is_full(&self) -> bool {
        self.read().bytes() >= self.memory.most_for_set()
    }

    /// Empties the set if it is full, since the next position may need far fewer members. With
    /// `drops_unfinished`, also empties one that has work left. One that is in use is left alone.
    pub fn make_room(&self, drops_unfinished: bool) {
        let mut members = self.write();
        let is_unfinished = drops_unfinished && !members.worklist.is_empty();
        if members.taken == 0 && (is_unfinished || members.bytes() >= self.memory.most_for_set()) {
            *members = Members::default();
            self.memory.count_set(0);
        }
    }

    /// Empties the set. No search may be using it.
    pub fn clear(&self) {
        *self.write() = Members::default();
        self.memory.count_set(0);
    }

    /// Lets all waiting writers go first. A reader holds the lock for a whole batch, so otherwise
    /// each writer would wait that long, and the threads would run one at a time.
    pub fn read(&self) -> RwLockReadGuard<'_, Members> {
        while self.waiting_writers.load(Relaxed) > 0 {
            std::thread::yield_now();
        }
        self.members.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Members> {
        self.waiting_writers.fetch_add(1, Relaxed);
        let members = self.members.write().unwrap_or_else(PoisonError::into_inner);
        self.waiting_writers.fetch_sub(1, Relaxed);
        members
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MemberId(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// Taken to be safe, though its moves or those of the members it relies on are still unchecked.
    Assumed,
    /// Nothing relied on it when it was due to be checked, so it was skipped.
    Idle,
    /// The attacker can never force a line from here.
    Safe,
    /// The attacker wins within this many plies.
    Won(u16),
}

/// A position with the attacker to move.
struct Member {
    key: NodeKey,
    status: Status,
    /// Whether a search waits for it, so that it is checked even if no member relies on it.
    is_root: bool,
    /// The head of the list of the links that lead to this member.
    last_link: u32,
}

/// Says that the reply to the move `cell` of `from` leads to the member whose list this is in.
struct Link {
    from: MemberId,
    cell: Cell,
    previous: u32,
}

/// Moves of a member that need a reply.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub member: MemberId,
    pub key: NodeKey,
    /// The one move whose reply turned out to lose, or `None` for all the moves.
    pub only: Option<Cell>,
}

#[derive(Default)]
pub(super) struct Members {
    members: Vec<Member>,
    index: HashTable<MemberId>,
    links: Vec<Link>,
    /// The members that have been assumed safe since the set last closed.
    assumed: Vec<MemberId>,
    /// New members go to the back. A move whose reply lost goes to the front, so that a won member
    /// is found before more work is spent on what it relies on.
    worklist: VecDeque<(MemberId, Option<Cell>)>,
    /// Tasks that threads have taken and not yet finished.
    taken: usize,
}

impl Members {
    /// The memory in use. It is `u64::MAX` once the links come near to overflowing their 32 bits.
    pub fn bytes(&self) -> u64 {
        if self.links.len() > NO_LINK as usize / 2 {
            return u64::MAX;
        }
        self.members.len() as u64 * BYTES_PER_MEMBER + (self.links.len() * size_of::<Link>()) as u64
    }

    #[inline]
    pub fn status(&self, key: NodeKey) -> Option<Status> {
        self.find(key).map(|id| self.member(id).status)
    }

    /// Has this position checked, as a search waits for it. It must not be known to be won.
    pub fn add_root(&mut self, key: NodeKey) {
        let id = self.admit(key);
        self.members[id.0 as usize].is_root = true;
    }

    /// Records that the move `cell` of `from` is answered by going to `key`.
    pub fn rely(&mut self, from: MemberId, cell: Cell, key: NodeKey) {
        let id = self.admit(key);
        let member = &mut self.members[id.0 as usize];
        match member.status {
            // It was found to be won after the reply was chosen, so the move needs another.
            Status::Won(_) => self.worklist.push_front((from, Some(cell))),
            Status::Safe => {}
            Status::Assumed | Status::Idle => {
                self.links.push(Link { from, cell, previous: member.last_link });
                member.last_link = self.links.len() as u32 - 1;
            }
        }
    }

    /// Records that the attacker wins, and has each move that relied on the member checked again.
    pub fn mark_won(&mut self, id: MemberId, plies: u16) {
        if self.member(id).status == Status::Assumed {
            self.members[id.0 as usize].status = Status::Won(plies);
            let relying: Vec<_> =
                self.links_to(id).map(|link| (link.from, Some(link.cell))).collect();
            relying.into_iter().for_each(|task| self.worklist.push_front(task));
        }
    }

    /// Hands out up to `most` tasks. The caller must [`finish`](Self::finish) them.
    pub fn take(&mut self, most: usize, tasks: &mut Vec<Task>) {
        while tasks.len() < most {
            let Some((id, only)) = self.worklist.pop_front() else { break };
            let member = self.member(id);
            if member.status != Status::Assumed {
                continue;
            }
            let is_needed = |link: &Link| self.member(link.from).status == Status::Assumed;
            if only.is_none() && !member.is_root && !self.links_to(id).any(is_needed) {
                self.members[id.0 as usize].status = Status::Idle;
                continue;
            }
            tasks.push(Task { member: id, key: member.key, only });
        }
        self.taken += tasks.len();
        self.finish(0);
    }

    /// Marks tasks as done. If none is left, every move of every assumed member has a reply inside
    /// the set, so they all become safe.
    pub fn finish(&mut self, tasks: usize) {
        self.taken -= tasks;
        if self.taken > 0 || !self.worklist.is_empty() {
            return;
        }
        for id in self.assumed.drain(..) {
            let member = &mut self.members[id.0 as usize];
            member.last_link = NO_LINK;
            if member.status == Status::Assumed {
                member.status = Status::Safe;
            }
        }
        self.links = Vec::new();
    }

    /// The member with this key. One that is new or idle is assumed safe, and waits for its check.
    fn admit(&mut self, key: NodeKey) -> MemberId {
        let id = self.find(key).unwrap_or_else(|| {
            let id = MemberId(self.members.len() as u32);
            self.members.push(Member {
                key,
                status: Status::Idle,
                is_root: false,
                last_link: NO_LINK,
            });
            let members = &self.members;
            self.index.insert_unique(key.hashed(), id, |id| members[id.0 as usize].key.hashed());
            id
        });
        let member = &mut self.members[id.0 as usize];
        if member.status == Status::Idle {
            member.status = Status::Assumed;
            self.assumed.push(id);
            self.worklist.push_back((id, None));
        }
        id
    }

    #[inline]
    fn find(&self, key: NodeKey) -> Option<MemberId> {
        self.index.find(key.hashed(), |&id| self.member(id).key == key).copied()
    }

    #[inline]
    fn member(&self, id: MemberId) -> &Member {
        &self.members[id.0 as usize]
    }

    fn links_to(&self, id: MemberId) -> impl Iterator<Item = &Link> {
        let link = |place: u32| self.links.get(place as usize);
        std::iter::successors(link(self.member(id).last_link), move |last| link(last.previous))
    }
}
