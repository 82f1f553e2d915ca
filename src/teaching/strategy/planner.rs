//! Chooses the attacker's moves: a small complete plan where there is one, or else the oracle's.

use hashbrown::HashSet;

use super::Means;
use super::book::{Book, BookMove, Promise};
use super::shortcut::Shortcuts;
use super::timetable::Timetable;
use crate::game::{Cell, Game, Key, Limits, Outcome, Position, Repetition, Verdict};
use crate::platform::clock::{Deadline, Instant};
use crate::problem::Result;

pub(super) struct Planner<'a> {
    pub game: &'a Game,
    pub means: Means<'a>,
    pub book: Book,
    pub timetable: Timetable,
    shortcuts: Shortcuts<'a>,
    /// The positions for which the oracle had no answer in time.
    unanswered: HashSet<Key>,
}

/// A move that wins within these plies, itself included.
struct WinningMove {
    cell: Cell,
    plies: u32,
}

impl<'a> Planner<'a> {
    pub fn new(game: &'a Game, means: Means<'a>) -> Self {
        let shortcuts = Shortcuts::new(means);
        let timetable = Timetable::new(means.deadline);
        Self {
            game,
            means,
            book: Book::new(game),
            timetable,
            shortcuts,
            unanswered: HashSet::new(),
        }
    }

    /// A move that wins within `plies`, in the position to which `path` leads from the start.
    ///
    /// Such a move is known to exist, so `None` means that the search ran out of time.
    pub fn choose(
        &mut self,
        position: &Position,
        path: &[Cell],
        plies: u32,
    ) -> Result<Option<BookMove>> {
        if self.book.entry_within(position, plies).is_none() && !self.timetable.is_book_closed() {
            let started = Instant::now();
            self.add_to_book(position, path, plies)?;
            self.timetable.count_work_on_book(started.elapsed());
        }
        Ok(self.book.entry_within(position, plies))
    }

    fn add_to_book(&mut self, position: &Position, path: &[Cell], plies: u32) -> Result<()> {
        let key = self.book.key(position);
        if self.unanswered.contains(&key) {
            return Ok(());
        }
        let deadline = self.timetable.search_deadline();
        self.shortcuts.add_to(&mut self.book, position, plies, deadline)?;
        if self.book.entry_within(position, plies).is_none() {
            self.means.control.advance(1);
            match self.ask(position, path, plies, deadline)? {
                Some(WinningMove { cell, plies }) => {
                    self.book.add_move(position, cell, Promise { plies: plies - 1, size: None });
                }
                None => _ = self.unanswered.insert(key),
            }
        }
        Ok(())
    }

    fn ask(
        &self,
        position: &Position,
        path: &[Cell],
        plies: u32,
        deadline: Deadline,
    ) -> Result<Option<WinningMove>> {
        let rules = &self.book.rules;
        if !self.book.folds {
            let mut game = self.game.clone();
            let is_legal = path.iter().all(|&cell| game.play(cell).is_ok());
            return if is_legal { self.win_in(&game, plies, deadline) } else { Ok(None) };
        }
        // Without history, a search can reuse all that it knows.
        let game = Game::starting_at(rules, Limits::NONE, *position);
        if let Some(win) = self.win_in(&game, plies, deadline)? {
            return Ok(Some(win));
        }
        // The search may have found only a longer win, and a cap makes it look for a shorter.
        let cap = Limits::new(Repetition::NEVER, Some(plies));
        self.win_in(&Game::starting_at(rules, cap, *position), plies, deadline)
    }

    fn win_in(
        &self,
        game: &Game,
        most_plies: u32,
        deadline: Deadline,
    ) -> Result<Option<WinningMove>> {
        let oracle = self.means.oracle;
        let as_win = |cell, verdict: Verdict| {
            let plies = verdict.longest().filter(|&plies| plies <= most_plies)?;
            (verdict.outcome() == Some(Outcome::Win)).then_some(WinningMove { cell, plies })
        };
        if !self.means.asks_freely {
            let choice = oracle.best_move(game, None, deadline)?;
            return Ok(choice.and_then(|choice| as_win(choice.cell, choice.verdict)));
        }
        let moves = oracle.move_verdicts(game, deadline)?;
        let mut quickest = Vec::new();
        for legal in moves.iter().take_while(|legal| legal.verdict == moves[0].verdict) {
            if let Some(win) = as_win(legal.cell, legal.verdict) {
                quickest.push((self.resistance(game, win.cell)?, win));
            }
        }
        Ok(quickest.into_iter().min_by_key(|(resistance, _)| *resistance).map(|(_, win)| win))
    }

    /// An estimate of the plan's size after a move. It grows quickly with a reply's distance.
    fn resistance(&self, game: &Game, cell: Cell) -> Result<u64> {
        let mut game = game.clone();
        game.play(cell).expect("the oracle lists legal moves");
        let position = game.position();
        let distinct = self.book.without_twins(position, position.legal(&self.book.rules));
        let replies = self.means.oracle.move_verdicts(&game, self.means.deadline)?;
        let distances = replies.iter().filter(|reply| distinct.contains(reply.cell));
        let distances = distances.filter_map(|reply| reply.verdict.plies());
        Ok(distances.map(|plies| u64::from(plies.saturating_sub(2)).pow(3)).sum())
    }
}
