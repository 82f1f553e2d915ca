//! One pass: it gives one distance to some of the positions that were draws so far.
//!
//! A pass reads the marks newest first, as the diagram does. A *state* is all that it has to
//! remember of the marks so far: the link that they led to before this pass, and the *items* that
//! its [`Reason`] keeps. Going down, the pass lists each level's states once, up to symmetry.
//! Coming back up, it makes a node of each state below which something changed.
//!
//! Every new node has the new distance below it, and no old node has. So new nodes are compared
//! only with each other, and a part of the diagram that the pass does not change costs nothing.

use super::draft::{Draft, Made};
use super::graph::Graph;
use super::interner::{Interner, Keys, Ticket};
use super::link::{Group, Link, Symmetry};
use crate::control::{Control, check_cancelled};
use crate::game::{Cell, CellSet};
use crate::platform::budget::Lease;
use crate::platform::resumable::Turn;
use crate::problem::Result;
use crate::table::Code;
use crate::table::diagram::Nodes;

/// A level has a shard for this many states of the level above. A shard is also one task.
const STATES_PER_SHARD: usize = 16;
/// The first levels have few states, but each has many moves, so threads should share them too.
const FEWEST_SHARDS: usize = 8;
/// A task looks this often whether it should stop, and counts its memory.
const STATES_PER_CHECK: usize = 256;

/// What is known of the draws among the positions that begin with some marks.
pub(super) enum Finding {
    /// They all stay draws.
    Unchanged,
    /// They all get the pass's distance.
    Decided,
    /// That depends on the older marks, as the items say.
    Open,
}

/// Why a position gets the distance of a pass. Each thread has a reason of its own.
pub(super) trait Reason {
    /// Gives the items before any mark is read.
    fn start(&mut self, items: &mut Vec<u64>) -> Finding;

    /// Takes up a state that is about to read the mark of this age. Returns the cells that matter.
    fn open(&mut self, age: usize, items: &[u64]) -> CellSet;

    /// Gives the items after a mark on this cell or, with none, on any cell that does not matter.
    fn read(&mut self, mark: Option<Cell>, items: &mut Vec<u64>) -> Finding;

    /// A number that the items have when they are transformed, whatever their order.
    fn fingerprint(&self, items: &[u64], symmetry: Symmetry) -> u64;

    /// Transforms the items, and puts them in order again.
    fn transform(&self, items: &mut [u64], symmetry: Symmetry);
}

/// Where a mark leads from a state.
///
/// ```text
/// | 2 + the ticket of a state of the next level: 29 bits | what transforms that state back: 3 bits |
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step(u32);

impl Step {
    const UNCHANGED: Self = Self(0);
    const DECIDED: Self = Self(1 << 3);

    fn to(ticket: Ticket, symmetry: Symmetry) -> Self {
        Self((ticket.0 + 2) << 3 | u32::from(symmetry.0))
    }

    #[inline]
    fn state(self) -> Option<(Ticket, Symmetry)> {
        (self.0 >> 3).checked_sub(2).map(|ticket| (Ticket(ticket), Symmetry(self.0 as u8 & 7)))
    }
}

/// One shard's states, once their items are no longer needed.
struct Unfolded<'a> {
    old_links: Vec<Link>,
    steps: Nodes<Step>,
    lease: Lease<'a>,
}

/// The new link of each state of a level, by shard. A draw stands for "unchanged", as a link that
/// has changed is never one.
struct Results<'a> {
    links: Vec<Vec<Link>>,
    decided: Link,
    _lease: Lease<'a>,
}

impl Results<'_> {
    #[inline]
    fn new_link(&self, group: &Group, step: Step) -> Option<Link> {
        let Some((ticket, symmetry)) = step.state() else {
            return (step == Step::DECIDED).then_some(self.decided);
        };
        let (shard, nth) = ticket.split(self.links.len());
        Some(group.link(symmetry, self.links[shard][nth])).filter(|&link| link != Link::DRAW)
    }
}

/// What a pass found on its way down.
pub(super) struct Descent<'a> {
    first: Step,
    levels: Vec<Vec<Unfolded<'a>>>,
}

impl<'a> Graph<'a> {
    /// Lists the states of every level.
    pub async fn descend<R: Reason>(
        &self,
        new_reason: impl Fn() -> R + Sync,
        turn: &Turn,
        control: &dyn Control,
    ) -> Result<Descent<'a>> {
        let mut next = Interner::new(1, self.budget);
        let first = Unfolder { graph: self, reason: new_reason(), next: &next, key: Vec::new() }
            .step(0, self.root, |reason, items| reason.start(items))?;
        let mut levels = Vec::new();
        for age in 0..self.window() {
            let shards = next.finish();
            let states: usize = shards.iter().map(|keys| keys.count).sum();
            next = Interner::new((states / STATES_PER_SHARD).max(FEWEST_SHARDS), self.budget);
            let unfold = |keys| {
                Unfolder { graph: self, reason: new_reason(), next: &next, key: Vec::new() }
                    .unfold(age, &keys, control)
            };
            levels.push(turn.run_tasks(shards, states > 1, control, unfold).await?);
        }
        Ok(Descent { first, levels })
    }

    /// Makes the new nodes, and says whether any position got the distance.
    pub async fn ascend(
        &mut self,
        descent: Descent<'_>,
        code: Code,
        turn: &Turn,
        control: &dyn Control,
    ) -> Result<bool> {
        let decided = Link::leaf(code);
        let mut below = Results { links: Vec::new(), decided, _lease: self.budget.lease() };
        for (age, shards) in descent.levels.into_iter().enumerate().rev() {
            let states: usize = shards.iter().map(|shard| shard.steps.len()).sum();
            let mut lease = self.budget.lease();
            lease.grow(states as u64 * (size_of::<Made>() + size_of::<Link>()) as u64)?;
            let new = Interner::new(states / (8 * STATES_PER_SHARD), self.budget);
            let make = |shard| self.make_nodes(age, &shard, &below, &new);
            let made = turn.run_tasks(shards, states > STATES_PER_CHECK, control, make).await?;
            let [level, next] =
                self.levels.get_disjoint_mut([age, age + 1]).expect("both are levels");
            let numbering = level.append(new, next)?;
            let links = |made: Vec<Made>| made.iter().map(|&made| numbering.link(made)).collect();
            below =
                Results { links: made.into_iter().map(links).collect(), decided, _lease: lease };
        }
        let root = below.new_link(&self.group, descent.first);
        self.root = root.unwrap_or(self.root);
        Ok(root.is_some())
    }

    fn make_nodes(
        &self,
        age: usize,
        shard: &Unfolded,
        below: &Results,
        new: &Interner<u32>,
    ) -> Result<Vec<Made>> {
        let group = &self.group;
        let (mut old, mut draft) = (Draft::new(), Draft::new());
        let mut made = Vec::with_capacity(shard.steps.len());
        for (steps, &old_link) in shard.steps.iter().zip(&shard.old_links) {
            if steps.all_edges().all(|step| below.new_link(group, step).is_none()) {
                made.push(Made::Known(Link::DRAW));
                continue;
            }
            old.load(group, &self.levels[age], old_link);
            let new_default = below.new_link(group, steps.default);
            draft.reset(new_default.unwrap_or(old.default));
            for (cell, step) in steps.cell_edges() {
                draft.set(cell, below.new_link(group, step).unwrap_or(old.get(cell)));
            }
            for cell in old.cells - steps.cells {
                draft.set(cell, new_default.unwrap_or(old.get(cell)));
            }
            made.push(draft.intern(group, new)?);
        }
        Ok(made)
    }
}

/// One thread's work on the states of a level.
struct Unfolder<'r, 'a, R> {
    graph: &'r Graph<'a>,
    reason: R,
    next: &'r Interner<'a, u64>,
    /// A state's items, and last its old link. Without items, its draws are all decided.
    key: Vec<u64>,
}

impl<'a, R: Reason> Unfolder<'_, 'a, R> {
    fn unfold(
        &mut self,
        age: usize,
        keys: &Keys<u64>,
        control: &dyn Control,
    ) -> Result<Unfolded<'a>> {
        let Graph { group, budget, levels, .. } = self.graph;
        let mut shard = Unfolded {
            old_links: Vec::with_capacity(keys.count),
            steps: Nodes::default(),
            lease: budget.lease(),
        };
        shard.steps.reserve(keys.count, 0);
        let bytes =
            |shard: &Unfolded| shard.steps.bytes() + (keys.count * size_of::<Link>()) as u64;
        let mut old = Draft::new();
        let mut steps = Vec::new();
        for (nth, key) in keys.iter().enumerate() {
            if nth % STATES_PER_CHECK == STATES_PER_CHECK - 1 {
                check_cancelled(control)?;
                shard.lease.resize(bytes(&shard))?;
            }
            let (&old_link, items) = key.split_last().expect("a key has a link");
            let old_link = Link(old_link as u32);
            old.load(group, &levels[age], old_link);
            let is_decided = items.is_empty();
            let cells = if is_decided { CellSet::EMPTY } else { self.reason.open(age, items) };
            let mut step = |mark: Option<Cell>| {
                let old_link = mark.map_or(old.default, |cell| old.get(cell));
                self.step(age + 1, old_link, |reason, items| match is_decided {
                    true => Finding::Decided,
                    false => reason.read(mark, items),
                })
            };
            let default = step(None)?;
            let mut differing = CellSet::EMPTY;
            for cell in cells | old.cells {
                let step = step(Some(cell))?;
                if step != default {
                    differing.insert(cell);
                    steps.push(step);
                }
            }
            shard.old_links.push(old_link);
            shard.steps.push(differing, default, steps.drain(..));
        }
        shard.steps.shrink_to_fit();
        shard.lease.resize(bytes(&shard))?;
        Ok(shard)
    }

    /// The step to the state of this age that has the old link, and the items that `find` gives.
    #[inline]
    fn step(
        &mut self,
        age: usize,
        old_link: Link,
        find: impl FnOnce(&mut R, &mut Vec<u64>) -> Finding,
    ) -> Result<Step> {
        let Self { graph: Graph { group, levels, .. }, reason, next, key } = self;
        if !levels[age].summary(old_link).has_draw() {
            return Ok(Step::UNCHANGED);
        }
        key.clear();
        match find(reason, key) {
            Finding::Unchanged => return Ok(Step::UNCHANGED),
            Finding::Decided if old_link == Link::DRAW => return Ok(Step::DECIDED),
            Finding::Decided => key.clear(),
            Finding::Open => {}
        }
        // Should two images of a state have one fingerprint, both are kept, which only costs time.
        let symmetry =
            group.upright(old_link).least_by(|symmetry| reason.fingerprint(key, symmetry)).first();
        if symmetry != Symmetry::NONE {
            reason.transform(key, symmetry);
        }
        key.push(group.link(symmetry, old_link).0.into());
        Ok(Step::to(next.intern(key)?, group.inverse(symmetry)))
    }
}

/// Scrambles an item, so that a sum of them makes a fingerprint.
#[inline]
pub(super) fn scrambled(item: u64) -> u64 {
    let product = item.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
