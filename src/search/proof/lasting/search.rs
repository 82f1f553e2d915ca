//! Searches a position depth first, to the end of the game.
//!
//! **The blocking game** is the one in which the defender's own lines do not count, also called
//! Maker-Breaker. A defender who holds there holds in the real game too. It has far more ways to
//! prune, so each node tries it first. Once the defender has no live line, it is the real game.
//!
//! **Zones.** Each result has a zone, and still holds if the side that fails is given all the empty
//! cells outside it. So once a move has failed, every move outside that zone fails too, and only
//! those inside all the zones so far are left to try. The node's zone is the union of them.

use super::live_lines::{Domination, LiveLines};
use super::order::MoveOrder;
use super::pairing::find_pairing;
use crate::game::{Cell, CellSet, Position};
use crate::search::proof::attack::{Role, UNLIMITED_PLIES};
use crate::search::proof::quota::VisitCounter;
use crate::search::proof::store::ProofStore;
use crate::search::proof::trail::{Node, Trail};

/// Each slice starts by walking down to where the last one stopped, so it must not be too short.
const SHORTEST_SLICE_TO_HALVE: u64 = 512;

/// Who succeeds. `cell` is the move by which the side to move does, unless any move will do.
#[derive(Clone, Copy)]
pub(in crate::search::proof) struct Proof {
    pub victor: Role,
    pub cell: Option<Cell>,
    pub zone: CellSet,
}

impl Proof {
    fn new(victor: Role, zone: CellSet) -> Self {
        Self { victor, cell: None, zone }
    }

    /// A win in the real game has every cell in its zone, as any might give the defender a threat.
    fn real_win() -> Self {
        Self::new(Role::Attacker, !CellSet::EMPTY)
    }

    fn with_zone(self, more: CellSet) -> Self {
        Self { zone: self.zone | more, ..self }
    }
}

/// Why a node has no result.
enum Interruption {
    SliceSpent,
    /// Another thread is at work on it, and this one has other moves to try first.
    Busy,
}

type Searched = Result<Proof, Interruption>;

/// A position. The lines decide its value, and the marks serve its key and the search for threats.
#[derive(Clone, Copy)]
struct State<'a> {
    node: Node,
    attackers: &'a LiveLines,
    defenders: &'a LiveLines,
    /// Whether to give up with [`Interruption::Busy`] if another thread is here.
    yields: bool,
}

/// One thread's search.
pub(in crate::search::proof) struct LastingSearch<'a> {
    store: &'a ProofStore,
    trail: Trail<'a>,
    counter: VisitCounter<'a>,
    /// The count of visits at which the search of the current node is put off.
    slice_end: u64,
}

impl<'a> LastingSearch<'a> {
    pub fn new(store: &'a ProofStore, counter: VisitCounter<'a>) -> Self {
        Self { store, trail: store.trail(), slice_end: counter.visits_left(), counter }
    }

    /// Searches until the position is settled or the quota is spent. The game must not be over.
    pub fn prove(&mut self, position: &Position, role: Role) -> Option<Proof> {
        let node = self.trail.start(position);
        if let cell @ Some(_) = self.trail.winning(node).first() {
            return Some(Proof { cell, ..Proof::new(role, !CellSet::EMPTY) });
        }
        let [attacker, defender] = node.by_role(role);
        let board = &self.store.rules.board;
        let attackers = &LiveLines::new(board, attacker, defender);
        let defenders = &LiveLines::new(board, defender, attacker);
        let state = State { node, attackers, defenders, yields: false };
        if role == Role::Attacker {
            return self.attack(state).ok();
        }
        let blocking = self.defend(State { defenders: &LiveLines::default(), ..state }).ok()?;
        if blocking.victor == Role::Defender { Some(blocking) } else { self.defend(state).ok() }
    }

    /// Searches a node of the attacker, who cannot make a line at once.
    fn attack(&mut self, state: State) -> Searched {
        let State { attackers, defenders, .. } = state;
        if !defenders.is_empty() {
            return self.remembered(state, |search| search.attack_in_real_game(state));
        }
        // Two cells on just the same lines are a pair that costs the other lines nothing. So the
        // defender pairs them, and the value is that of the other lines.
        let domination = Domination::new([attackers, defenders]);
        let mut paired = CellSet::EMPTY;
        for cell in attackers.cells() {
            if domination.over(cell).has_several() && (domination.over(cell) & paired).is_empty() {
                let pair: CellSet = domination.equals(cell).iter().take(2).collect();
                paired |= if pair.has_several() { pair } else { CellSet::EMPTY };
            }
        }
        if paired.is_empty() {
            return self.remembered(state, |search| search.attack_blocker(state, &domination));
        }
        let rest = self.attack(State { attackers: &attackers.avoiding(paired), ..state })?;
        Ok(if rest.victor == Role::Defender { rest.with_zone(paired) } else { rest })
    }

    fn attack_in_real_game(&mut self, state: State) -> Searched {
        let State { node, attackers, defenders, .. } = state;
        if let Some(win) = self.trail.win_by_threats(node, UNLIMITED_PLIES) {
            return Ok(Proof { cell: Some(win.cell), ..Proof::real_win() });
        }
        let threats = defenders.threats();
        // The defender's threat is one only while no mark from outside the zone lets the attacker
        // make a line first.
        let held_by_threats =
            |zone| Proof::new(Role::Defender, attackers.with_two_cells_of_each(zone | threats));
        if threats.has_several() {
            return Ok(held_by_threats(threats));
        }
        let blocking = self.attack(State { defenders: &LiveLines::default(), ..state })?;
        if blocking.victor == Role::Defender {
            return Ok(blocking);
        }
        let state = State { yields: false, ..state };
        let Some(block) = threats.first() else {
            return self.try_moves(state, Role::Attacker, &Domination::new([attackers, defenders]));
        };
        let proof = self.play(state, Role::Attacker, block)?;
        Ok(if proof.victor == Role::Defender { held_by_threats(proof.zone) } else { proof })
    }

    fn attack_blocker(&mut self, state: State, domination: &Domination) -> Searched {
        let state = State { yields: false, ..state };
        let lines = state.attackers;
        let mut forcing = CellSet::EMPTY;
        let mut free_threat = None;
        for line in lines.iter().filter(|line| line.len() == 2) {
            if let Some(cell) = (line & forcing).first() {
                return self.play(state, Role::Attacker, cell);
            }
            forcing |= line;
            let lone = line.iter().find(|&cell| domination.over(cell) == line);
            free_threat = lone.map(|lone| (line, lone)).or(free_threat);
        }
        if let Some(cells) = find_pairing(lines) {
            return Ok(Proof::new(Role::Defender, cells));
        }
        // A line of two cells, one of them on no other line, gives the attacker the second for
        // nothing. If the defender holds after that exchange, it holds now: it pairs the two cells,
        // and plays as if the attacker had the second already.
        if let Some((line, lone)) = free_threat {
            let cell = line.without(lone).first().expect("the line has two cells");
            return Ok(self.play(state, Role::Attacker, cell)?.with_zone(line));
        }
        // The defender can answer each move in its own region, so it holds if it holds in each.
        let (region, cells) = (lines.first_region(), lines.cells());
        if region != cells {
            let first =
                self.attack(State { attackers: &lines.avoiding(cells - region), ..state })?;
            if first.victor == Role::Attacker {
                return Ok(first);
            }
            let rest = self.attack(State { attackers: &lines.avoiding(region), ..state })?;
            return Ok(if rest.victor == Role::Defender {
                rest.with_zone(first.zone)
            } else {
                rest
            });
        }
        self.try_moves(state, Role::Attacker, domination)
    }

    /// Searches a node of the defender, who cannot make a line at once.
    fn defend(&mut self, state: State) -> Searched {
        let State { attackers, defenders, .. } = state;
        let threats = attackers.threats();
        let won = |zone| match defenders.is_empty() {
            true => Proof::new(Role::Attacker, zone),
            false => Proof::real_win(),
        };
        match threats.first() {
            _ if attackers.is_empty() => Ok(Proof::new(Role::Defender, CellSet::EMPTY)),
            None => self.try_moves(state, Role::Defender, &Domination::new([attackers, defenders])),
            Some(_) if threats.has_several() => Ok(won(threats)),
            Some(block) => Ok(self.play(state, Role::Defender, block)?.with_zone(threats)),
        }
    }

    /// Tries the moves of a side that has no threat to block, until one succeeds.
    fn try_moves(&mut self, state: State, role: Role, domination: &Domination) -> Searched {
        let order = MoveOrder::new(state.attackers, state.defenders, role);
        let mut open = state.attackers.cells() | state.defenders.cells();
        let undominated = domination.best_of(open);
        let mut zone = None;
        let mut put_off = CellSet::EMPTY;
        while let Some(cell) =
            order.best((open & undominated) - put_off).or(order.best(open & put_off))
        {
            // The first move mostly succeeds if any does, so the threads part only after it failed.
            let yields = if zone.is_none() { state.yields } else { !put_off.contains(cell) };
            let is_sliced = role == Role::Attacker && !state.defenders.is_empty();
            match self.play_in_slice(State { yields, ..state }, role, cell, is_sliced) {
                Err(Interruption::SliceSpent) if !self.is_spent() => put_off.insert(cell),
                Ok(proof) if proof.victor == role => return Ok(proof),
                Ok(proof) => {
                    open = open.without(cell) & proof.zone;
                    zone = Some(zone.unwrap_or_default() | proof.zone);
                }
                Err(Interruption::Busy) if zone.is_some() => put_off.insert(cell),
                Err(interruption) => return Err(interruption),
            }
        }
        // A move that is left fails because a better one did, so that must not be given away.
        let mut zone: CellSet = zone.unwrap_or_default();
        for cell in open {
            let better = domination.over(cell) & undominated;
            zone |= better.first().filter(|_| (better & zone).is_empty()).into_iter().collect();
        }
        Ok(Proof::new(role.other(), zone))
    }

    /// A move of the attacker that fails can take far longer than a later one that wins. So it gets
    /// half of the visits that are left, and then the next has its turn. That costs a draw nothing,
    /// as a draw must refute them all.
    fn play_in_slice(&mut self, state: State, role: Role, cell: Cell, is_sliced: bool) -> Searched {
        let end = self.slice_end;
        let left = end.saturating_sub(self.counter.visits);
        if is_sliced && left > SHORTEST_SLICE_TO_HALVE {
            self.slice_end -= left / 2;
        }
        let searched = self.play(state, role, cell);
        self.slice_end = end;
        searched
    }

    fn is_spent(&self) -> bool {
        self.counter.is_spent() || self.counter.visits >= self.slice_end
    }

    /// The result after a move, with that move in it if it succeeds.
    fn play(&mut self, state: State, role: Role, cell: Cell) -> Searched {
        let State { attackers, defenders, .. } = state;
        let (node, taken) = (self.trail.play(state.node, cell), CellSet::only(cell));
        let mut proof = match role {
            Role::Attacker => {
                let lines = [attackers.after_marking(cell), defenders.avoiding(taken)];
                self.defend(State { node, attackers: &lines[0], defenders: &lines[1], ..state })
            }
            Role::Defender => {
                let lines = [attackers.avoiding(taken), defenders.after_marking(cell)];
                self.attack(State { node, attackers: &lines[0], defenders: &lines[1], ..state })
            }
        }?;
        if proof.victor == Role::Attacker && !defenders.is_empty() {
            proof = Proof::real_win();
        }
        Ok(match proof.victor == role {
            true => Proof { cell: Some(cell), ..proof.with_zone(taken) },
            false => Proof { cell: None, ..proof },
        })
    }

    /// The result of an attacker's node from the transposition table, or else from `search`.
    #[inline(always)]
    fn remembered(&mut self, state: State, search: impl FnOnce(&mut Self) -> Searched) -> Searched {
        let State { node, attackers, defenders, yields } = state;
        if attackers.is_empty() {
            return Ok(Proof::new(Role::Defender, CellSet::EMPTY));
        }
        let ProofStore { keys, transpositions, busy_nodes, .. } = self.store;
        // Only the marks on live lines count, so many positions share a key. Its words overlap in
        // the empty cells, which tells it from the keys of df-pn.
        let empty = attackers.cells() | defenders.cells();
        let live = |marks| self.trail.lines.covered_within(marks | empty) | empty;
        // The table's half for the defender's nodes is free to hold the blocking game.
        let (half, words) = match defenders.is_empty() {
            true => (Role::Defender, [live(node.mover), empty]),
            false => (Role::Attacker, [live(node.mover), live(node.waiter)]),
        };
        let folded = keys.of_cells(words);
        if let Some(record) = transpositions.get(folded.key, half) {
            let unfold = |cells| keys.unfold_cells(folded, cells & self.store.rules.board.all);
            let cell = unfold(record.moves).first();
            let victor = if cell.is_some() { Role::Attacker } else { Role::Defender };
            return Ok(Proof { victor, cell, zone: unfold(record.zone) });
        }
        if self.is_spent() {
            return Err(Interruption::SliceSpent);
        }
        let busy = self.counter.is_parallel.then_some(busy_nodes);
        if yields && busy.is_some_and(|busy| busy.contains(folded.key)) {
            return Err(Interruption::Busy);
        }
        self.counter.count_visit();
        let visits = self.counter.visits;
        busy.inspect(|busy| busy.enter(folded.key));
        let searched = search(self);
        busy.inspect(|busy| busy.leave(folded.key));
        let proof = searched?;
        // Most nodes are settled by a pairing alone, which is found again about as fast as a record.
        // A short slice records even those, or it could spend all its visits on finding them again.
        let is_short_slice = self.slice_end.saturating_sub(visits) <= SHORTEST_SLICE_TO_HALVE;
        if self.counter.visits > visits || !defenders.is_empty() || is_short_slice {
            let fold = |cells| keys.fold_cells(folded, cells & self.store.rules.board.all);
            transpositions.update(folded.key, half, |record| {
                record.moves = fold(proof.cell.into_iter().collect());
                record.zone = fold(proof.zone);
                // A search that is taken up again makes few visits, so the size is the better guide.
                record.cost = (empty.len() / 4) as u8;
            });
        }
        Ok(proof)
    }
}
