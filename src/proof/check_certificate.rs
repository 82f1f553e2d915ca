//! Checks a certificate, by the steps in `docs/certificate-format.md`.

use hashbrown::{HashMap, HashSet};

use super::certificate::{Certificate, EVER, Fact, FactKey, Promise, less};
use super::{Audit, Claim, Fault};
use crate::control::Control;
use crate::error::Result;
use crate::game::{Cell, Position, Rules, Value};
use crate::notation::Numbering;
use crate::parallel::run_tasks;

/// A step that holds, or the reason why not.
type Check = Result<(), String>;

pub(super) fn check(certificate: &Certificate, control: &dyn Control) -> Result<Audit> {
    let Certificate { rules, position, value, cap, .. } = certificate;
    let barred: HashSet<Position> = certificate.barred.iter().copied().collect();
    let plies_left = Some(*cap).filter(|&cap| cap != EVER);
    let claim = Claim { position: *position, value: *value, barred: barred.len(), plies_left };
    let mut checker = Checker { certificate, rules, barred, facts: HashMap::new() };
    let fault_at = |position: &Position, reason| Fault { position: Some(*position), reason };

    let mut fault = None;
    for fact in &certificate.facts {
        if checker
            .facts
            .insert((fact.promise, certificate.key(&fact.position)), fact.plies)
            .is_some()
        {
            fault.get_or_insert(fault_at(&fact.position, "it has two facts of one kind".into()));
        }
    }
    let fault = fault.or_else(|| checker.claims().err().map(|reason| fault_at(position, reason)));
    let tasks: Vec<&[Fact]> = certificate.facts.chunks(1 << 10).collect();
    control.begin("checking the certificate", tasks.len() as u64);
    let faults = run_tasks(tasks, true, control, |facts| {
        Ok(facts.iter().find_map(|fact| Some(fault_at(&fact.position, checker.fact(fact).err()?))))
    })?;
    let fault = fault.or(faults.into_iter().flatten().next());
    let checked = certificate.facts.len() as u64;
    Ok(Audit { rules: rules.clone(), claim: Some(claim), checked, is_sample: false, fault })
}

struct Checker<'a> {
    certificate: &'a Certificate,
    rules: &'a Rules,
    barred: HashSet<Position>,
    facts: HashMap<(Promise, FactKey), u32>,
}

fn require(holds: bool, reason: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(reason()) }
}

impl Checker<'_> {
    fn claims(&self) -> Check {
        let Certificate { position, value, moves, cap, .. } = self.certificate;
        let mut listed: Vec<Cell> = moves.iter().map(|&(cell, _)| cell).collect();
        listed.sort_unstable();
        require(*cap > 0 && !listed.is_empty(), || "the game is over".into())?;
        require(position.moves(self.rules).eq(listed), || {
            "the `move` lines are not its legal moves".into()
        })?;
        for &(cell, claim) in moves {
            self.claim(&position.after(self.rules, cell), claim)
                .map_err(|why| format!("`move {} {claim}` is not proved: {why}", cell.number()))?;
        }
        let best = moves.iter().map(|&(_, claim)| claim).max();
        require(best == Some(*value), || format!("`value {value}` is not the best of its moves"))
    }

    fn claim(&self, child: &Position, claim: Value) -> Check {
        let cap = self.certificate.cap;
        let is_possible = |plies| plies > 0 && plies <= cap && Value::decided_in(plies) == claim;
        require(claim.plies().is_none_or(is_possible), || "no game here ends at that ply".into())?;
        match claim {
            Value::Win(1) => self.move_wins(child, 1),
            Value::Draw if self.is_drawn(child) => Ok(()),
            _ if child.is_lost() || self.is_drawn(child) => Err("the move ends the game".into()),
            Value::Win(plies) => self.move_wins(child, plies).and(self.holds(child, plies - 3)),
            Value::Loss(plies) => {
                self.wins(child, plies - 1).and(self.move_holds(child, plies - 2))
            }
            Value::Draw => self.holds(child, less(cap, 1)).and(self.move_holds(child, cap)),
        }
    }

    fn fact(&self, fact: &Fact) -> Check {
        require(fact.position.legal(self.rules) & fact.cell.bit() != 0, || {
            "its move is not legal".into()
        })?;
        let child = fact.position.after(self.rules, fact.cell);
        match fact.promise {
            Promise::Win => self.move_wins(&child, fact.plies),
            Promise::Hold => self.move_holds(&child, fact.plies),
        }
    }

    /// The move that led to `child` wins within `plies`.
    fn move_wins(&self, child: &Position, plies: u32) -> Check {
        if child.is_lost() && plies >= 1 {
            return Ok(());
        }
        require(plies >= 3 && !self.is_drawn(child), || {
            format!("the move does not win within {plies}")
        })?;
        self.replies(child).try_for_each(|reply| {
            require(!reply.is_lost() && !self.is_drawn(&reply), || ends_in(&reply))?;
            self.wins(&reply, plies - 2)
        })
    }

    /// The move that led to `child` does not lose within `plies`.
    fn move_holds(&self, child: &Position, plies: u32) -> Check {
        if plies < 2 || self.is_drawn(child) {
            return Ok(());
        }
        self.replies(child).filter(|reply| !self.is_drawn(reply)).try_for_each(|reply| {
            require(!reply.is_lost(), || ends_in(&reply))?;
            self.holds(&reply, less(plies, 2))
        })
    }

    fn wins(&self, position: &Position, plies: u32) -> Check {
        let is_listed = self.listed(Promise::Win, position).is_some_and(|fact| fact <= plies);
        require(is_listed || self.wins_at_once(position), || {
            no_fact(position, &format!("wins within {plies} plies"))
        })
    }

    fn holds(&self, position: &Position, plies: u32) -> Check {
        let is_listed = self.listed(Promise::Hold, position).is_some_and(|fact| fact >= plies);
        require(plies < 2 || is_listed || self.wins_at_once(position), || match plies {
            EVER => no_fact(position, "holds for ever"),
            _ => no_fact(position, &format!("holds for {plies} plies")),
        })
    }

    fn listed(&self, promise: Promise, position: &Position) -> Option<u32> {
        self.facts.get(&(promise, self.certificate.key(position))).copied()
    }

    fn wins_at_once(&self, position: &Position) -> bool {
        self.replies(position).any(|next| next.is_lost())
    }

    fn is_drawn(&self, position: &Position) -> bool {
        !position.is_lost() && (position.legal(self.rules) == 0 || self.barred.contains(position))
    }

    fn replies(&self, position: &Position) -> impl Iterator<Item = Position> {
        position.moves(self.rules).map(|cell| position.after(self.rules, cell))
    }
}

fn ends_in(reply: &Position) -> String {
    format!("the opponent can end the game at {}", Numbering::FromOne.flags(reply))
}

fn no_fact(position: &Position, what: &str) -> String {
    format!("no fact says that {} {what}", Numbering::FromOne.flags(position))
}
