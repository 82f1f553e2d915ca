//! Puts together what the searches of the root and of its moves have proved.

use super::estimate::Estimator;
use super::root_search::{Destination, RootSearch};
use crate::control::SearchProgress;
use crate::game::{Bounds, Cell, Estimate, Verdict};
use crate::problem::Result;
use crate::short_list::sort_short;

/// What is known of a legal move, for the side that plays it.
#[derive(Clone, Copy)]
pub(crate) struct MoveFinding {
    pub cell: Cell,
    pub bounds: Bounds,
    /// Only an unknown move has one.
    pub estimate: Option<Estimate>,
}

impl RootSearch<'_> {
    /// What is proved of the root, by its own search and by those of its moves.
    pub fn bounds(&self) -> Result<Bounds> {
        let own = self.root.bounds()?;
        let moves: Vec<_> = self
            .moves
            .iter()
            .map(|&(_, leads_to)| self.searched(leads_to))
            .collect::<Result<_>>()?;
        Bounds::of_best(moves).map_or(Ok(own), |from_moves| own.narrowed_by(from_moves))
    }

    /// What is known of each legal move, best first and then by cell.
    pub fn move_findings(&mut self) -> Result<Vec<MoveFinding>> {
        self.list_moves();
        let any_move = self.bounds()?.of_any_move();
        // The move that proves a win of the root, or its safety, is at least that good itself.
        let (wins, loses) = (&self.root.mover_wins, &self.root.mover_loses);
        let proofs = [
            (self.destination(wins.win().and_then(|win| win.cell)), wins.bounds()?),
            (self.destination(loses.safety.reply), loses.bounds()?),
        ];
        let estimator = Estimator::new(self.game.position(), self.stores.without_history());
        let mut findings = Vec::with_capacity(self.moves.len());
        for &(cell, leads_to) in &self.moves {
            let mut bounds = self.searched(leads_to)?.narrowed_by(any_move)?;
            for (_, proved) in proofs.iter().filter(|(first, _)| *first == Some(leads_to)) {
                bounds = bounds.narrowed_by(*proved)?;
            }
            let estimate = match leads_to {
                Destination::Child(index) if bounds.verdict() == Verdict::Unknown => {
                    Some(estimator.estimate(cell, bounds, &self.children[index]))
                }
                _ => None,
            };
            findings.push(MoveFinding { cell, bounds, estimate });
        }
        sort_short(&mut findings, |found| (found.bounds.verdict().best_first(), found.cell));
        Ok(findings)
    }

    pub(super) fn progress(&mut self) -> Result<SearchProgress> {
        let moves = self.move_findings()?;
        Ok(SearchProgress {
            ply: self.game.moves().len() + 1,
            turn: self.game.position().turn(),
            bounds: self.bounds()?,
            moves: moves.len(),
            settled_moves: moves.iter().filter(|found| found.estimate.is_none()).count(),
            best_guess: best_moves(&moves)[0].cell,
            memory: self.stores.bytes_in_use(),
        })
    }

    /// What is proved of a move by its own search alone.
    fn searched(&self, leads_to: Destination) -> Result<Bounds> {
        match leads_to {
            Destination::End(value) => Ok(value.into()),
            Destination::Child(index) => Ok(self.children[index].bounds()?.before()),
        }
    }

    /// Symmetric moves have the same destination, and so do all that end the game alike.
    fn destination(&self, cell: Option<Cell>) -> Option<Destination> {
        self.moves.iter().find(|&&(legal, _)| Some(legal) == cell).map(|&(_, leads_to)| leads_to)
    }
}

/// The moves that tie for best in `moves`, which are best first. Of unknown moves, those with the
/// highest estimate are best, and of losses with one bound, those that are proved to last longest.
pub(crate) fn best_moves(moves: &[MoveFinding]) -> Vec<MoveFinding> {
    let rank = |found: &MoveFinding| {
        let verdict = found.bounds.verdict();
        (std::cmp::Reverse(verdict.best_first()), found.estimate, found.bounds.worst)
    };
    let Some(highest) = moves.iter().map(rank).max() else { return Vec::new() };
    moves.iter().filter(|found| rank(found) == highest).copied().collect()
}
