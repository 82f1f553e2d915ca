//! Certificates of the outcome alone, from a table or from the search.

use std::cmp::Reverse;

use super::valuer::Valuer;
use super::{Analyst, SearchOracle};
use crate::certificate::outcome::{self, Guide};
use crate::certificate::{CertificateSize, Subject};
use crate::error::Error;
use crate::game::{Cell, Game, Outcome, Position, Value};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::search::{Goal, MoveRanking, RootSearch};

impl Analyst<'_> {
    /// Writes a certificate that a game which goes on has this `value`, in at most `memory` bytes.
    pub(crate) fn certify_outcome(
        &self,
        game: &Game,
        value: Value,
        output: AtomicFile,
        memory: u64,
    ) -> Result<CertificateSize> {
        let subject = Subject::new(game, value);
        let mut guide =
            TableGuide { valuer: self.valuer(game)?, ranking: MoveRanking::new(game.rules()) };
        outcome::write(&subject, &mut guide, output, memory, self.control)
    }
}

impl SearchOracle<'_> {
    /// Writes a certificate of who wins a game that goes on, once the search has settled that.
    pub fn certify_outcome(&self, game: &Game, output: AtomicFile) -> Result<CertificateSize> {
        let mut root = RootSearch::new(self.search, game, self.control).for_certificate();
        root.work(Goal::Position, Deadline::NEVER, u64::MAX)?;
        let verdict = root.bounds()?.verdict();
        let bound = root.found(verdict.outcome().map(|_| verdict.longest()))?;
        let subject = Subject::new(game, bound.map_or(Value::Draw, Value::decided_in));
        self.search.lend_to_certificate(|memory| {
            outcome::write(&subject, &mut root, output, memory, self.control)
        })
    }
}

impl Guide for RootSearch<'_> {
    /// A closed set already lists its draw. The other proofs pass over most moves.
    fn advice_on_huge_draws(&self) -> Option<&'static str> {
        let ends = self.game.plies_left().is_some() || !self.game.rules().positions_can_repeat();
        ends.then_some("ask for no certificate to see the proved draw")
    }

    fn winning_move(&mut self, position: &Position, plies: u32) -> Result<(Cell, u32)> {
        RootSearch::winning_move(self, position, plies)
    }

    fn holding_move(&mut self, position: &Position, plies: Option<u32>) -> Result<Cell> {
        RootSearch::holding_move(self, position, plies)
    }
}

/// Among the moves that will do, it takes what the search would try first. Such moves make threats
/// and keep to a few patterns, which makes the certificate several times smaller.
struct TableGuide<'a> {
    valuer: Valuer<'a>,
    ranking: MoveRanking,
}

impl TableGuide<'_> {
    fn value_of(&mut self, position: &Position, cell: Cell, plies: Option<u32>) -> Result<Value> {
        let child = position.after(self.valuer.rules, cell);
        Ok(self.valuer.value(&child, plies.map(|plies| plies.saturating_sub(1)))?.before())
    }
}

impl Guide for TableGuide<'_> {
    fn advice_on_huge_draws(&self) -> Option<&'static str> {
        self.valuer.table().is_diagram().then_some("an audit of the table proves it instead")
    }

    fn winning_move(&mut self, position: &Position, plies: u32) -> Result<(Cell, u32)> {
        let mut moves = Vec::new();
        for cell in self.ranking.best_first(position) {
            moves.push((cell, self.value_of(position, cell, Some(plies))?));
        }
        match moves.into_iter().min_by_key(|&(_, value)| Reverse(value)) {
            Some((cell, Value::Win(plies))) => Ok((cell, plies)),
            _ => Err(Error::Contradiction.into()),
        }
    }

    fn holding_move(&mut self, position: &Position, plies: Option<u32>) -> Result<Cell> {
        for cell in self.ranking.best_first(position) {
            if self.value_of(position, cell, plies)?.outcome() != Outcome::Loss {
                return Ok(cell);
            }
        }
        Err(Error::Contradiction.into())
    }
}
