//! The attacker's move in each position that has one so far.
//!
//! A position has one move, and the position after it has one bound: the plies within which the
//! attacker then wins. A bound only ever falls, and a plan passes only from a greater bound to a
//! smaller one. So a plan can never come back to a position, whatever order it was found in.

use hashbrown::{HashMap, HashSet};

use crate::game::{Cell, CellSet, Game, Key, Position, Rules};

pub(super) struct Book {
    pub rules: Rules,
    /// The positions that would draw by repetition, because of the moves before the plan.
    barred: HashSet<Position>,
    /// Whether mirror images have the same plan, which is so unless positions are barred.
    pub folds: bool,
    /// For the attacker to move: the cell, as it lies in the position's folded image.
    moves: HashMap<Key, Cell>,
    /// For the defender to move.
    promises: HashMap<Key, Promise>,
    /// It grows with every change.
    pub version: u64,
}

/// What the attacker can count on after a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Promise {
    /// The game is won within this many plies.
    pub plies: u32,
    /// The number of moves to learn, if the book has an answer to everything that follows.
    pub size: Option<u32>,
}

/// A move from the book. Its promise counts the move itself.
#[derive(Debug, Clone, Copy)]
pub(super) struct BookMove {
    pub cell: Cell,
    pub promise: Promise,
}

impl Book {
    pub fn new(game: &Game) -> Self {
        let barred: HashSet<Position> = game.barred().into_iter().collect();
        Self {
            rules: game.rules().clone(),
            // A plan never comes back to its own start, so barring that changes nothing.
            folds: barred.iter().all(|position| position == game.position()),
            barred,
            moves: HashMap::new(),
            promises: HashMap::new(),
            version: 0,
        }
    }

    /// It is the same for the positions that have the same plan.
    pub fn key(&self, position: &Position) -> Key {
        if self.folds { position.folded_key(&self.rules) } else { position.key() }
    }

    pub fn is_barred(&self, position: &Position) -> bool {
        !self.barred.is_empty() && self.barred.contains(position)
    }

    /// Whether the defender, who is to move, can end the game at once with a line or a draw.
    pub fn defender_escapes(&self, position: &Position) -> bool {
        let rules = &self.rules;
        let repeats = |reply| self.is_barred(&position.after(rules, reply));
        position.is_finished(rules)
            || position.can_win_at_once(rules)
            || self.is_barred(position)
            || !self.barred.is_empty() && position.moves(rules).any(repeats)
    }

    /// The attacker's move. One that makes a line needs no entry.
    pub fn entry(&self, position: &Position) -> Option<BookMove> {
        if let Some(cell) = position.winning_moves(&self.rules).first() {
            return Some(BookMove { cell, promise: Promise { plies: 1, size: Some(0) } });
        }
        let folded = *self.moves.get(&self.key(position))?;
        let cell = position.moves(&self.rules).find(|&cell| self.fold(position, cell) == folded)?;
        let after = self.promise(&position.after(&self.rules, cell))?;
        let promise = Promise { plies: after.plies + 1, size: after.size.map(|size| size + 1) };
        Some(BookMove { cell, promise })
    }

    /// The attacker's move, if it wins within `plies`.
    pub fn entry_within(&self, position: &Position, plies: u32) -> Option<BookMove> {
        self.entry(position).filter(|entry| entry.promise.plies <= plies)
    }

    /// What the attacker can count on in a position with the defender to move.
    pub fn promise(&self, position: &Position) -> Option<Promise> {
        self.promises.get(&self.key(position)).copied()
    }

    /// Records a move, and what holds after it, unless the book has a quicker one.
    pub fn add_move(&mut self, position: &Position, cell: Cell, after: Promise) {
        self.add_promise(&position.after(&self.rules, cell), after);
        if self.entry(position).is_none_or(|old| old.promise.plies > after.plies) {
            let folded = self.fold(position, cell);
            let old = self.moves.insert(self.key(position), folded);
            self.version += u64::from(old != Some(folded));
        }
    }

    pub fn add_promise(&mut self, position: &Position, new: Promise) {
        let merit = |promise: Promise| (promise.plies, promise.size.unwrap_or(u32::MAX));
        if self.promise(position).is_none_or(|old| merit(new) < merit(old)) {
            self.promises.insert(self.key(position), new);
            self.version += 1;
        }
    }

    /// The lowest cell that is a mirror image of `cell` under a symmetry of the position.
    pub fn lowest_twins(&self, position: &Position) -> impl Fn(Cell) -> Cell + use<> {
        let mut symmetries = Vec::new();
        if self.folds {
            let others = self.rules.board.symmetries[1..].iter();
            symmetries.extend(others.filter(|s| position.transformed(s) == *position).copied());
        }
        move |cell| symmetries.iter().map(|s| Cell(s[cell.index()])).fold(cell, Cell::min)
    }

    /// The cells without their mirror images.
    pub fn without_twins(&self, position: &Position, cells: CellSet) -> CellSet {
        if !cells.has_several() {
            return cells;
        }
        cells.iter().map(self.lowest_twins(position)).collect()
    }

    fn fold(&self, position: &Position, cell: Cell) -> Cell {
        if self.folds { Cell(position.folding(&self.rules)[cell.index()]) } else { cell }
    }
}
