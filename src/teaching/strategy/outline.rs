//! Folds the attacker's moves into as few steps as it can.
//!
//! Steps are written breadth first, so a plan that is cut lacks its deepest parts.

use hashbrown::{HashMap, HashSet};
use strum::VariantArray;

use super::book::Promise;
use super::ending::also_wins;
use super::plan::{Branch, Gap, Next, Plan, PlannedMove, Step};
use super::planner::Planner;
use super::replies::Replies;
use crate::control::check_cancelled;
use crate::game::{Cell, CellSet, Key, Mirror, Position, Rules};
use crate::problem::Result;

/// An ending of fewer moves is quicker to repeat than to refer to.
const SHORTEST_SHARED_ENDING: usize = 3;

/// The plan for a game that is won within `plies`, by the side to move if it `attacks`.
pub(super) fn write(planner: &mut Planner, attacks: bool, plies: u32) -> Result<Plan> {
    planner.means.control.begin("planning", 0);
    let mut junctions = HashSet::new();
    // Writing a step can improve the book, or show that two steps meet. Then the steps before it
    // are out of date. Nearly all the work is kept in the book, so another draft costs little.
    loop {
        planner.timetable.start_draft();
        let (version, known_junctions) = (planner.book.version, junctions.len());
        let mut draft = Draft {
            planner,
            junctions: &mut junctions,
            steps: Vec::new(),
            forks: Vec::new(),
            endings: Vec::new(),
            starts: HashMap::new(),
            passed: HashSet::new(),
        };
        draft.write(attacks, plies)?;
        let steps = draft.steps;
        // A new junction only makes the plan shorter, which is not worth a draft past the time.
        let may_shorten = junctions.len() > known_junctions && !planner.timetable.is_book_closed();
        if planner.book.version == version && !may_shorten {
            return Ok(Plan { steps }.in_reading_order());
        }
    }
}

struct Draft<'a, 'b> {
    planner: &'a mut Planner<'b>,
    /// The positions in which several steps meet, and where a new step therefore starts.
    junctions: &'a mut HashSet<Key>,
    steps: Vec<Step>,
    /// For each step, the place where the defender has a choice, if it has one.
    forks: Vec<Option<Place>>,
    /// The steps in which the defender never has a choice, so that they end the game.
    /// The shortest come first.
    endings: Vec<usize>,
    /// The step that starts in a position.
    starts: HashMap<Key, usize>,
    /// The positions inside the steps.
    passed: HashSet<Key>,
}

/// A position in the plan.
#[derive(Clone)]
struct Place {
    position: Position,
    path: Vec<Cell>,
    /// The attacker must win within this many plies.
    plies: u32,
}

impl Draft<'_, '_> {
    fn write(&mut self, attacks: bool, plies: u32) -> Result<()> {
        let version = self.planner.book.version;
        let start = Place { position: *self.planner.game.position(), path: Vec::new(), plies };
        if attacks {
            self.add_step(start, None)?;
        } else {
            self.planner.book.add_promise(&start.position, Promise { plies, size: None });
            self.push(start.clone(), None, Vec::new(), Some(start));
        }
        let mut index = 0;
        while index < self.steps.len() {
            // This draft is out of date, and the time that is left belongs to the last one.
            if self.planner.book.version != version && self.planner.timetable.is_book_closed() {
                break;
            }
            if let Some(fork) = self.forks[index].take() {
                self.steps[index].branches = self.branches(index, fork)?;
            }
            index += 1;
        }
        Ok(())
    }

    fn branches(&mut self, parent: usize, mut fork: Place) -> Result<Vec<Branch>> {
        let book = &self.planner.book;
        let rules = book.rules.clone();
        fork.plies = book.promise(&fork.position).map_or(fork.plies, |promise| promise.plies);
        // Without a move before them, the replies that lose at once have no other place.
        let replies = match self.steps[parent].moves.is_empty() {
            true => fork.position.legal(&rules),
            false => Replies::of(&rules, &fork.position).serious,
        };
        let lowest_twin = book.lowest_twins(&fork.position);
        let mut branches: Vec<Branch> = Vec::new();
        for reply in book.without_twins(&fork.position, replies) {
            check_cancelled(self.planner.means.control)?;
            let next = self.answer(self.after(&fork, reply), parent)?;
            let twins: CellSet = replies.iter().filter(|&r| lowest_twin(r) == reply).collect();
            let mirror_images = twins.without(reply);
            match branches.iter_mut().find(|branch| branch.next == next) {
                Some(branch) => {
                    branch.replies.insert(reply);
                    branch.mirror_images |= mirror_images;
                }
                None => {
                    branches.push(Branch { replies: CellSet::only(reply), mirror_images, next })
                }
            }
        }
        Ok(branches)
    }

    /// Refers to a step that is there already, if one will do.
    fn answer(&mut self, place: Place, parent: usize) -> Result<Next> {
        let book = &self.planner.book;
        let position = &place.position;
        if let Some(cell) = position.winning_moves(&book.rules).first() {
            return Ok(Next::Line(cell));
        }
        let within = place.plies;
        if self.planner.timetable.is_overdue() {
            return Ok(Next::Missing { within, gap: Gap::Time });
        }
        let is_in_time = book.entry_within(position, within).is_some();
        if let Some(&index) = self.starts.get(&book.key(position)).filter(|_| is_in_time) {
            let mirror = mirror_between(&book.rules, position, &self.steps[index].position);
            return Ok(Next::Step { index, mirror });
        }
        let fits = |&index: &usize| also_wins(book, &self.steps[index], position, within);
        if let Some(index) = self.endings.iter().copied().find(fits) {
            self.steps[index].is_shared = true;
            return Ok(Next::Step { index, mirror: None });
        }
        if self.steps.len() >= self.planner.means.most_steps {
            return Ok(Next::Missing { within, gap: Gap::Size });
        }
        Ok(match self.add_step(place, Some(parent))? {
            Some(index) => Next::Step { index, mirror: None },
            None => Next::Missing { within, gap: Gap::Time },
        })
    }

    /// Follows the book for as long as the replies are forced.
    fn add_step(&mut self, start: Place, parent: Option<usize>) -> Result<Option<usize>> {
        let mut moves: Vec<PlannedMove> = Vec::new();
        let mut keys = Vec::new();
        let mut fork = None;
        let mut place = start.clone();
        while let Some(entry) = self.planner.choose(&place.position, &place.path, place.plies)? {
            if let Some(last) = moves.last_mut() {
                last.forced_reply = place.path.last().copied();
            }
            keys.push(self.planner.book.key(&place.position));
            let (planned, replies) =
                PlannedMove::describe(&self.planner.book.rules, &place.position, entry.cell);
            moves.push(planned);
            place.plies = entry.promise.plies;
            let after = self.after(&place, entry.cell);
            fork = (!replies.serious.is_empty()).then(|| after.clone());
            let Some(reply) = replies.forced() else { break };
            place = self.after(&after, reply);
            if self.junctions.contains(&self.planner.book.key(&place.position)) {
                break;
            }
        }
        let Some(&start_key) = keys.first() else { return Ok(None) };

        // A later draft ends the steps where they first meet, unless little is left from there.
        let mut worth_sharing = keys.len();
        if fork.is_none() {
            let is_no_longer = |&index: &usize| self.steps[index].moves.len() <= moves.len();
            self.endings.insert(self.endings.partition_point(is_no_longer), self.steps.len());
            worth_sharing = worth_sharing.saturating_sub(SHORTEST_SHARED_ENDING - 1);
        }
        let met = keys[..worth_sharing].iter().find(|key| self.passed.contains(*key));
        self.junctions.extend(met);
        self.passed.extend(keys);
        self.starts.insert(start_key, self.steps.len());
        Ok(Some(self.push(start, parent, moves, fork)))
    }

    fn after(&self, place: &Place, cell: Cell) -> Place {
        Place {
            position: place.position.after(&self.planner.book.rules, cell),
            path: [&place.path[..], &[cell]].concat(),
            plies: place.plies.saturating_sub(1),
        }
    }

    fn push(
        &mut self,
        start: Place,
        parent: Option<usize>,
        moves: Vec<PlannedMove>,
        fork: Option<Place>,
    ) -> usize {
        let Place { position, path, .. } = start;
        let branches = Vec::new();
        self.steps.push(Step { position, path, parent, is_shared: false, moves, branches });
        self.forks.push(fork);
        self.steps.len() - 1
    }
}

/// What turns `from` into `to`. It is `None` if they are equal, or are no mirror images.
fn mirror_between(rules: &Rules, from: &Position, to: &Position) -> Option<Mirror> {
    Mirror::VARIANTS.iter().copied().find(|mirror| {
        let symmetry = mirror.symmetry(rules.width(), rules.height());
        from != to && symmetry.is_some_and(|symmetry| from.transformed(&symmetry) == *to)
    })
}
