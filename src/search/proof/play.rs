//! Turns what the search has proved into moves: the main line, and a certificate's.
//!
//! A proof is not kept as a tree. Each later move is found by searching again, which is quick
//! because the stores still hold the results.

use hashbrown::HashSet;

use super::attack::{Expected, Role, UNLIMITED_PLIES, after_one_ply};
use super::root_search::{RootSearch, plies_left};
use super::win_search::WinSearch;
use crate::control::check_cancelled;
use crate::game::{Cell, Outcome, Position, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::{Cause, Result};

/// The first try is short, as the moves of a proof are nearly always still in the stores.
const FIRST_TRY_VISITS: u64 = 16;
const LONGEST_TRY_VISITS: u64 = 1 << 16;

impl RootSearch<'_> {
    /// The moves from `first` on, with both sides keeping the outcome of its `verdict`. If that is
    /// exact, the winner wins as fast as it can and the loser loses as slowly.
    ///
    /// It is empty if the verdict is unknown, or if the line is not found by the deadline.
    pub fn main_line(&self, first: Cell, verdict: Verdict, deadline: Deadline) -> Vec<Cell> {
        let line = match verdict.outcome() {
            None => None,
            Some(Outcome::Draw) => self.drawn_line(first, deadline),
            Some(_) => self.decided_line(first, verdict, deadline),
        };
        line.unwrap_or_default()
    }

    fn decided_line(&self, first: Cell, verdict: Verdict, deadline: Deadline) -> Option<Vec<Cell>> {
        let rules = self.game.rules();
        let mut line = vec![first];
        let mut position = self.game.position().after(rules, first);
        let mut plies = verdict.longest()? - 1;
        while !position.is_lost() {
            let winner_moves = plies % 2 == 1;
            let (cell, plies_after) = if winner_moves {
                let (cell, plies) = self.find_win(&position, plies, deadline)?;
                (cell, plies - 1)
            } else if verdict.value().is_some() {
                (self.find_safe_reply(&position, plies - 2, deadline)?, plies - 1)
            } else {
                self.longest_defence(&position, plies, deadline)?
            };
            line.push(cell);
            position = position.after(rules, cell);
            plies = plies_after;
        }
        Some(line)
    }

    /// The reply after which the known win is longest, and the plies of that win.
    fn longest_defence(
        &self,
        position: &Position,
        plies: u32,
        deadline: Deadline,
    ) -> Option<(Cell, u32)> {
        let rules = self.game.rules();
        let mut longest: Option<(Cell, u32)> = None;
        for cell in position.moves(rules) {
            let (_, plies) = self.find_win(&position.after(rules, cell), plies - 1, deadline)?;
            if longest.is_none_or(|(_, known)| plies > known) {
                longest = Some((cell, plies));
            }
        }
        longest
    }

    /// Safe moves until the game ends, reaches its cap or comes back to a position.
    fn drawn_line(&self, first: Cell, deadline: Deadline) -> Option<Vec<Cell>> {
        let rules = self.game.rules();
        let mut line = vec![first];
        let mut seen: HashSet<Position> = [*self.game.start(), *self.game.position()].into();
        let mut position = self.game.position().after(rules, first);
        let mut plies = after_one_ply(plies_left(self.game));
        while plies > 0
            && !position.is_finished(rules)
            && self.game.occurrences(&position) == 0
            && seen.insert(position)
        {
            let cell = self.find_safe_reply(&position, plies, deadline)?;
            line.push(cell);
            position = position.after(rules, cell);
            plies = after_one_ply(plies);
        }
        Some(line)
    }

    /// The first move and the plies of a win within `plies`, which must have been proved before.
    pub fn winning_move(&self, position: &Position, plies: u32) -> Result<(Cell, u32)> {
        self.found(self.find_win(position, plies, Deadline::NEVER))
    }

    /// A move that does not lose within `plies`, or that never loses if `plies` is `None`.
    pub fn holding_move(&self, position: &Position, plies: Option<u32>) -> Result<Cell> {
        let plies = plies.map_or(UNLIMITED_PLIES, |plies| plies.min(UNLIMITED_PLIES));
        self.found(self.find_safe_reply(position, plies, Deadline::NEVER))
    }

    /// Unwraps an answer that was proved before. Only cancellation or lack of memory can lose one.
    pub fn found<T>(&self, answer: Option<T>) -> Result<T> {
        check_cancelled(self.control)?;
        let reason = "the search has too little memory to hold the whole proof";
        answer.ok_or_else(|| Cause::CertificateTooLarge(reason.into()).into())
    }

    /// The first move and the plies of a win within `plies` for the side to move.
    fn find_win(&self, position: &Position, plies: u32, deadline: Deadline) -> Option<(Cell, u32)> {
        let mut search = WinSearch::new(position, Role::Attacker, plies, &self.stores);
        search.expected = Expected::Win;
        self.settle(&mut search, deadline);
        search.win().and_then(|win| Some((win.cell?, win.plies)))
    }

    /// A move with which the side to move does not lose within `plies`.
    fn find_safe_reply(&self, position: &Position, plies: u32, deadline: Deadline) -> Option<Cell> {
        let mut search = WinSearch::new(position, Role::Defender, plies, &self.stores);
        search.consult_closed_sets(&self.stores);
        self.settle(&mut search, deadline);
        search.safety.reply.filter(|_| search.is_refuted())
    }

    /// The first try is made even after the deadline, since it is no more than a look-up.
    fn settle(&self, search: &mut WinSearch, deadline: Deadline) {
        let mut quota = self.quota(deadline).with_visits(FIRST_TRY_VISITS);
        while search.is_open() && (quota.visits == FIRST_TRY_VISITS || !quota.must_stop()) {
            search.work(&self.stores, quota);
            quota.visits = (2 * quota.visits).min(LONGEST_TRY_VISITS);
        }
    }
}
