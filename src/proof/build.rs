//! Gathers the facts that a certificate needs, and few more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::certificate::{Certificate, EVER, Fact, FactKey, MOST_FACTS, Promise, less};
use crate::control::{Control, check_cancelled};
use crate::error::{Error, Result};
use crate::game::{Cell, Game, Outcome, Position, Rules, Value};
use crate::units::Count;

/// The exact value of a position just moved into, with so many plies left.
pub(crate) type Oracle<'a> = dyn FnMut(&Position, Option<u32>) -> Result<Value> + 'a;

pub(super) fn build(
    game: &Game,
    claims: &[(Cell, Value)],
    oracle: &mut Oracle,
    control: &dyn Control,
) -> Result<Certificate> {
    let (rules, position, barred) = (game.rules(), *game.position(), game.barred());
    let cap = game.plies_left().unwrap_or(EVER);
    let mut moves = claims.to_vec();
    moves.sort_unstable();
    let mut builder = Builder {
        rules,
        barred: barred.iter().copied().collect(),
        certificate: Certificate {
            rules: rules.clone(),
            cap,
            barred,
            position,
            value: claims[0].1,
            moves,
            facts: Vec::new(),
        },
        wanted: HashMap::new(),
        queue: BinaryHeap::new(),
        positions: Vec::new(),
    };
    for &(cell, value) in claims {
        builder.support_claim(&position.after(rules, cell), value);
    }
    control.begin("building the certificate", 0);
    while let Some((plies, place, promise)) = builder.queue.pop() {
        check_cancelled(control)?;
        control.advance(1);
        if builder.wanted.len() > MOST_FACTS {
            return Err(Error::TooLarge(format!(
                "the certificate would hold more than the limit of {} facts; save the table \
                 with `solve --out FILE` and check it with `audit FILE` instead",
                Count(MOST_FACTS as u64)
            )));
        }
        builder.add_fact(promise, builder.positions[place], plies, oracle)?;
    }
    let mut certificate = builder.certificate;
    certificate.facts.sort_by_key(|fact| (fact.promise, Reverse(fact.plies), fact.position.key()));
    Ok(certificate)
}

struct Builder<'a> {
    rules: &'a Rules,
    barred: HashSet<Position>,
    certificate: Certificate,
    /// The longest hold that each position owes. A win is always the fastest, and counts as `EVER`.
    wanted: HashMap<(Promise, FactKey), u32>,
    /// Longest first, so that each position needs only one fact; then depth first, which soon
    /// closes loops that later choices can reuse.
    queue: BinaryHeap<(u32, usize, Promise)>,
    positions: Vec<Position>,
}

impl Builder<'_> {
    /// Asks for both bounds on the value of the move that leads to `child`.
    fn support_claim(&mut self, child: &Position, value: Value) {
        let cap = self.certificate.cap;
        match value {
            Value::Win(plies) => {
                self.want_replies(Promise::Win, child, EVER);
                self.want(Promise::Hold, child, less(plies, 3));
            }
            Value::Loss(plies) => {
                self.want(Promise::Win, child, EVER);
                self.want_replies(Promise::Hold, child, less(plies, 2));
            }
            Value::Draw => {
                self.want(Promise::Hold, child, less(cap, 1));
                self.want_replies(Promise::Hold, child, cap);
            }
        }
    }

    fn add_fact(
        &mut self,
        promise: Promise,
        position: Position,
        owed: u32,
        oracle: &mut Oracle,
    ) -> Result<()> {
        if self.wanted[&(promise, self.certificate.key(&position))] > owed {
            return Ok(());
        }
        let plies = match promise {
            Promise::Win => oracle(&position, None)?.plies().ok_or(Error::Contradiction)?,
            Promise::Hold => owed,
        };
        let plies_after = Some(less(plies, 1)).filter(|&plies| plies != EVER);
        let mut cheapest: Option<(usize, Cell, Position)> = None;
        for cell in position.moves(self.rules) {
            let least = cheapest.map_or(usize::MAX, |(least, ..)| least);
            if least == 0 {
                break;
            }
            let child = position.after(self.rules, cell);
            let outcome = oracle(&child, plies_after)?.outcome();
            if outcome == Outcome::Loss || promise == Promise::Hold && outcome == Outcome::Draw {
                let is_new = |reply: &Position| self.is_new(promise, reply, less(owed, 2));
                let cost = self.replies(&child).filter(is_new).take(least).count();
                if cost < least {
                    cheapest = Some((cost, cell, child));
                }
            }
        }
        let (_, cell, child) = cheapest.ok_or(Error::Contradiction)?;
        self.certificate.facts.push(Fact { promise, position, plies, cell });
        self.want_replies(promise, &child, owed);
        Ok(())
    }

    /// The promise, which was made one ply before `child`, must outlast every reply.
    fn want_replies(&mut self, promise: Promise, child: &Position, plies: u32) {
        for reply in self.replies(child).collect::<Vec<_>>() {
            self.want(promise, &reply, less(plies, 2));
        }
    }

    fn want(&mut self, promise: Promise, position: &Position, plies: u32) {
        if self.is_new(promise, position, plies) {
            self.wanted.insert((promise, self.certificate.key(position)), plies);
            self.queue.push((plies, self.positions.len(), promise));
            self.positions.push(*position);
        }
    }

    /// A finished game, a line in one move and a hold of under two plies go without saying.
    fn is_new(&self, promise: Promise, position: &Position, plies: u32) -> bool {
        plies >= 2
            && !self.is_over(position)
            && position.winning_moves(self.rules) == 0
            && self
                .wanted
                .get(&(promise, self.certificate.key(position)))
                .is_none_or(|&owed| owed < plies)
    }

    fn replies(&self, child: &Position) -> impl Iterator<Item = Position> {
        let goes_on = !self.is_over(child);
        child.moves(self.rules).filter(move |_| goes_on).map(|cell| child.after(self.rules, cell))
    }

    fn is_over(&self, position: &Position) -> bool {
        position.legal(self.rules) == 0 || self.barred.contains(position)
    }
}
