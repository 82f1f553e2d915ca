//! Looks for the complete plan with the fewest moves to learn.
//!
//! The size of a plan is the number of the attacker's moves in it, leaving out those that make a
//! line and those that only mirror others. Sizes are tried in turn from 1, so the first plan found
//! is the smallest. It may be slower than the quickest win: a row of threats is easier to learn
//! than one quiet move with ten answers. A plan is proved from the rules alone, and the oracle
//! only spares the work on moves that cannot win.

use hashbrown::HashMap;

use super::Means;
use super::book::{Book, Promise};
use super::replies::Replies;
use crate::control::check_cancelled;
use crate::game::{Cell, CellSet, Game, Key, Limits, Outcome, Position};
use crate::platform::clock::Deadline;
use crate::problem::Result;

/// A larger plan is left to the outline, which can fold it as it goes.
const LARGEST: u32 = 60;
/// The visits to positions that one strategy may make. Counting them, and not the time, keeps
/// the plan the same on every machine.
const VISITS_IN_ALL: u32 = 100_000;
/// Each question may take a part of the visits that are left, and always gets a few.
const QUESTIONS_SHARING: u32 = 8;
const FEWEST_VISITS: u32 = 100;

pub(super) struct Shortcuts<'a> {
    means: Means<'a>,
    seen: HashMap<Position, Vec<Candidate>>,
    /// For each position, the largest size that failed, and the plies that were allowed then.
    failures: HashMap<Key, Failure>,
    visits_in_store: u32,
    visits_left: u32,
}

#[derive(Clone, Copy)]
struct Failure {
    size: u32,
    plies: u32,
}

#[derive(Clone, Copy)]
struct Candidate {
    cell: Cell,
    /// The serious replies, without mirror images.
    replies: CellSet,
    /// No plan after this move takes fewer plies. It is `None` until the oracle has been asked.
    least_plies: Option<u32>,
}

impl<'a> Shortcuts<'a> {
    pub fn new(means: Means<'a>) -> Self {
        Self {
            means,
            seen: HashMap::new(),
            failures: HashMap::new(),
            visits_in_store: VISITS_IN_ALL,
            visits_left: 0,
        }
    }

    /// Adds a complete plan that wins within `plies` to the book, if a small one can be found.
    pub fn add_to(
        &mut self,
        book: &mut Book,
        position: &Position,
        plies: u32,
        deadline: Deadline,
    ) -> Result<()> {
        self.means.deadline = deadline;
        let allowance = (self.visits_in_store / QUESTIONS_SHARING).max(FEWEST_VISITS);
        self.visits_left = allowance;
        self.smallest(book, position, plies, LARGEST)?;
        self.visits_in_store = self.visits_in_store.saturating_sub(allowance - self.visits_left);
        Ok(())
    }

    /// What the smallest complete plan promises, if it has at most `largest` moves.
    fn smallest(
        &mut self,
        book: &mut Book,
        position: &Position,
        mut plies: u32,
        largest: u32,
    ) -> Result<Option<Promise>> {
        if let Some(known) = book.entry(position).map(|entry| entry.promise) {
            if let Some(size) = known.size.filter(|_| known.plies <= plies) {
                return Ok((size <= largest).then_some(known));
            }
            plies = plies.min(known.plies);
        }
        if plies < 3 {
            return Ok(None);
        }
        let key = book.key(position);
        let failure = self.failures.get(&key).filter(|failure| failure.plies >= plies);
        for size in failure.map_or(1, |failure| failure.size + 1)..=largest {
            if let Some(promise) = self.of_size(book, position, plies, size)? {
                return Ok(Some(promise));
            }
            if self.visits_left == 0 {
                break;
            }
            self.failures.insert(key, Failure { size, plies });
        }
        Ok(None)
    }

    fn of_size(
        &mut self,
        book: &mut Book,
        position: &Position,
        plies: u32,
        size: u32,
    ) -> Result<Option<Promise>> {
        check_cancelled(self.means.control)?;
        if self.means.deadline.has_passed() {
            self.visits_left = 0;
        }
        self.visits_left = self.visits_left.saturating_sub(1);
        let seen = self.candidates(book, position);
        let affordable = seen.partition_point(|option| (option.replies.len() as u32) < size);
        for nth in 0..affordable {
            if self.visits_left == 0 {
                break;
            }
            let Candidate { cell, replies, .. } = self.candidates(book, position)[nth];
            if !replies.is_empty() && self.least_plies(book, position, nth)? > plies {
                continue;
            }
            let after = position.after(&book.rules, cell);
            if let Some(promise) = self.answer_all(book, &after, replies, plies - 1, size - 1)? {
                book.add_move(position, cell, promise);
                return Ok(book.entry(position).map(|entry| entry.promise));
            }
        }
        Ok(None)
    }

    /// Answers each reply in turn, keeping one move in hand for each that is still to come.
    fn answer_all(
        &mut self,
        book: &mut Book,
        position: &Position,
        replies: CellSet,
        plies: u32,
        largest: u32,
    ) -> Result<Option<Promise>> {
        let mut size = 0;
        let mut longest = 1;
        let mut to_come = replies.len() as u32;
        for reply in replies {
            to_come -= 1;
            let next = position.after(&book.rules, reply);
            let room = largest.saturating_sub(size + to_come);
            let Some(answer) = self.smallest(book, &next, plies - 1, room)? else {
                return Ok(None);
            };
            size += answer.size.unwrap_or(room);
            longest = longest.max(answer.plies);
        }
        Ok(Some(Promise { plies: longest + 1, size: Some(size) }))
    }

    /// History can only slow a win down, so the value without it is a lower bound.
    fn least_plies(&mut self, book: &Book, position: &Position, nth: usize) -> Result<u32> {
        let Means { oracle, asks_freely, deadline, .. } = self.means;
        let candidate = &mut self.candidates(book, position)[nth];
        if candidate.least_plies.is_none() && asks_freely {
            let after = position.after(&book.rules, candidate.cell);
            let game = Game::starting_at(&book.rules, Limits::NONE, after);
            let verdict = oracle.bounds(&game, deadline)?.verdict();
            let lost_in = verdict.plies().filter(|_| verdict.outcome() == Some(Outcome::Loss));
            candidate.least_plies = Some(lost_in.map_or(u32::MAX, |plies| plies + 1));
        }
        Ok(candidate.least_plies.unwrap_or(0))
    }

    /// Those of all positions are forgotten when they fill their memory.
    fn candidates(&mut self, book: &Book, position: &Position) -> &mut [Candidate] {
        // The map doubles as it grows, and for a moment it has both sizes.
        let in_map = 3 * size_of::<(Position, Vec<Candidate>)>();
        let bytes_each = in_map + book.rules.cells() * size_of::<Candidate>();
        if (self.seen.len() * bytes_each) as u64 > self.means.cache_bytes {
            self.seen.clear();
        }
        self.seen.entry(*position).or_insert_with(|| candidates(book, position))
    }
}

/// The moves that do not give the game away at once, fewest replies first.
fn candidates(book: &Book, position: &Position) -> Vec<Candidate> {
    let rules = &book.rules;
    let mut candidates = Vec::new();
    for cell in book.without_twins(position, position.legal(rules)) {
        let after = position.after(rules, cell);
        if !book.defender_escapes(&after) {
            let replies = book.without_twins(&after, Replies::of(rules, &after).serious);
            candidates.push(Candidate { cell, replies, least_plies: None });
        }
    }
    candidates.sort_by_key(|candidate| candidate.replies.len());
    candidates
}
