//! Settles whether one side can force a line from a position, by df-pn and the draw search in turn.

use super::attack::{Expected, ForcedWin, Role, Safety, UNLIMITED_PLIES};
use super::dfpn::Dfpn;
use super::draw_search::{ClosedSetAnswer, DrawSearch};
use super::lasting::LastingSearch;
use super::proof_numbers::{NodeResult, ProofNumbers};
use super::quota::{Quota, VisitCounter};
use super::shares;
use super::store::ProofStore;
use super::stores::GameStores;
use super::trail::MOST_PLIES;
use crate::game::{Bounds, Position, Value};
use crate::problem::Result;

/// To rule a win out is to prove a draw, which a full closed set cannot do. So df-pn then gives up
/// after enough visits to fill its table this many times, when it mostly finds what it had dropped.
const TABLE_FILLS_BEFORE_GIVING_UP: u64 = 16;
/// A small table is soon filled, yet often enough for a win, and this many take only seconds.
const LEAST_VISITS_BEFORE_GIVING_UP: u64 = 1 << 21;

/// Limits that are already ruled out cost a visit each, so one step may pass several of them.
const MOST_LIMITS_PER_STEP: usize = 8;

/// The search for one side's win from one position. Each round of work goes on from the last.
pub(super) struct WinSearch {
    position: Position,
    /// The role of the side to move.
    role: Role,
    /// The line must come within this many plies.
    plies_left: u32,
    /// What is likely within `plies_left`, where that is a limit.
    pub expected: Expected,
    /// The shortest win that is proved under the history. It may be too long for `plies_left`.
    shortest_win: Option<ForcedWin>,
    /// The plies of the shortest win that is proved without history, which the history may spoil.
    win_without_history: Option<u32>,
    pub safety: Safety,
    /// The work that a win still seemed to need when df-pn last stopped.
    pub difficulty: u32,
    /// Whether the last round found that no method is left to try.
    is_stuck: bool,
    /// The visits of df-pn since the closed set filled up.
    visits_with_full_set: u64,
}

impl WinSearch {
    /// The game must not be over in `position`.
    pub fn new(position: &Position, role: Role, plies_left: u32, stores: &GameStores) -> Self {
        let rules = &stores.without_history().rules;
        let safe_plies = if rules.is_lineless() { UNLIMITED_PLIES } else { 0 };
        Self {
            position: *position,
            role,
            plies_left,
            expected: Expected::NoWin,
            shortest_win: None,
            win_without_history: None,
            safety: Safety { plies: safe_plies, reply: position.moves(rules).next() },
            difficulty: 1,
            is_stuck: false,
            visits_with_full_set: 0,
        }
    }

    /// The win, if one is proved that comes in time.
    pub fn win(&self) -> Option<ForcedWin> {
        self.shortest_win.filter(|win| win.plies <= self.plies_left)
    }

    /// Whether it is proved that no line comes in time.
    pub fn is_refuted(&self) -> bool {
        self.safety.plies >= self.plies_left
    }

    /// Whether there is no answer yet, and more work could find one.
    pub fn is_open(&self) -> bool {
        self.win().is_none() && !self.is_refuted() && !self.is_stuck
    }

    /// The fewest plies in which a win has not been ruled out.
    pub fn fewest_plies(&self) -> u32 {
        let next = self.safety.plies + 1;
        // The attacker's line comes at an odd ply if it is to move, and otherwise at an even one.
        next + u32::from((next % 2 == 1) != (self.role == Role::Attacker))
    }

    /// Whether a win is proved, and no shorter one is possible.
    pub fn is_exact(&self) -> bool {
        self.win().is_some_and(|win| win.plies <= self.fewest_plies())
    }

    /// What the win and the safety prove together, for the side to move.
    pub fn bounds(&self) -> Result<Bounds> {
        let anything = Bounds::undecided_for(0);
        let soonest =
            if self.is_refuted() { Value::Draw } else { Value::decided_in(self.fewest_plies()) };
        let latest = self.win().map(|win| Value::decided_in(win.plies));
        let [safety, win] = match self.role {
            Role::Attacker => [
                Bounds { best: soonest, ..anything },
                Bounds { worst: latest.unwrap_or(anything.worst), ..anything },
            ],
            Role::Defender => [
                Bounds { worst: soonest, ..anything },
                Bounds { best: latest.unwrap_or(anything.best), ..anything },
            ],
        };
        safety.narrowed_by(win)
    }

    /// Whether a limit of up to `most_plies` is left, under which a win is neither found nor ruled out.
    pub fn may_deepen(&self, most_plies: u32) -> bool {
        !self.is_refuted() && !self.is_exact() && self.fewest_plies() <= most_plies.min(MOST_PLIES)
    }

    /// Rules out the shortest wins one by one, up to `most_plies`. A win that it meets is exact.
    pub fn deepen(&mut self, most_plies: u32, stores: &GameStores, quota: Quota) {
        for _ in 0..MOST_LIMITS_PER_STEP {
            let (safe_plies, limit) = (self.safety.plies, self.fewest_plies().min(self.plies_left));
            if self.may_deepen(most_plies) {
                // The proof numbers under a low limit say little about a win of any length.
                let difficulty = self.difficulty;
                self.work_within(limit, Expected::NoWin, stores, quota);
                self.difficulty = difficulty;
            }
            if self.safety.plies == safe_plies || quota.must_stop() {
                return;
            }
        }
    }

    /// Asks again for a win, with a lower limit after each that it finds.
    ///
    /// A tight limit often makes the proof no harder, so the first try is halfway down to the lower
    /// bound. There may be no such win, which takes long to show, so the second asks for any gain.
    pub fn shorten(&mut self, stores: &GameStores, quota: Quota) {
        for _ in 0..MOST_LIMITS_PER_STEP {
            let Some(ForcedWin { plies, .. }) = self.win().filter(|_| !self.is_exact()) else {
                return;
            };
            let halfway = plies - (plies - self.fewest_plies()) / 4 * 2;
            if halfway < plies - 2 {
                self.work_within(halfway.min(MOST_PLIES), Expected::Win, stores, quota);
            }
            self.work_within((plies - 2).min(MOST_PLIES), Expected::Win, stores, quota);
            if self.win().is_some_and(|win| win.plies == plies) || quota.must_stop() {
                return;
            }
        }
    }

    /// One round of work toward an answer. Each method gets about the whole quota.
    pub fn work(&mut self, stores: &GameStores, quota: Quota) {
        let rules = &stores.without_history().rules;
        if rules.marks_only_accumulate() {
            return self.work_on_lasting_marks(stores, quota);
        }
        if self.may_hold_until_cap() {
            let plies = self.plies_left.min(MOST_PLIES);
            self.work_within(plies, self.expected, stores, quota);
            if self.expected == Expected::NoWin && self.win_without_history.is_some() {
                self.work_within(plies, Expected::Win, stores, quota);
            }
        }
        let mut can_progress = self.may_hold_until_cap();
        let needs_work = |search: &Self| search.shortest_win.is_none() && !search.is_refuted();
        if needs_work(self) && self.win_without_history.is_none() {
            can_progress |= self.work_unlimited(stores.without_history(), stores, quota);
        }
        if needs_work(self)
            && let Some(store) = stores.with_history()
        {
            // The history seldom changes the answer, so it gets few visits until it spoils a win.
            let quota = if self.win_without_history.is_some() { quota } else { quota.share(4) };
            can_progress |= self.work_unlimited(store, stores, quota);
        }
        self.is_stuck = !can_progress;
    }

    /// Works on whether the line comes within `plies`, which is 1 to [`MOST_PLIES`].
    pub fn work_within(
        &mut self,
        plies: u32,
        expected: Expected,
        stores: &GameStores,
        quota: Quota,
    ) {
        let needs_work = |search: &Self| {
            search.safety.plies < plies && search.shortest_win.is_none_or(|win| win.plies > plies)
        };
        if needs_work(self) && self.win_without_history.is_none_or(|known| known > plies) {
            self.prove(stores.without_history(), (plies, expected), stores, quota);
        }
        if needs_work(self)
            && let Some(store) = stores.with_history()
        {
            self.prove(store, (plies, expected), stores, quota);
        }
    }

    /// Takes the answer from a closed set that has it already, without any search.
    pub fn consult_closed_sets(&mut self, stores: &GameStores) {
        if !self.is_refuted() && stores.without_history().closed_set.has_members() {
            self.ask_closed_set(stores.without_history(), stores);
        }
        if !self.is_refuted()
            && let Some(store) = stores.with_history().filter(|it| it.closed_set.has_members())
        {
            self.ask_closed_set(store, stores);
        }
    }

    /// Where nothing vanishes, df-pn is quick at the wins that lie near, and only it can heed a cap.
    /// The depth-first search is far quicker at all else.
    fn work_on_lasting_marks(&mut self, stores: &GameStores, quota: Quota) {
        let store = stores.without_history();
        let empty_cells = (store.rules.cells() - self.position.len()) as u32;
        let for_dfpn =
            if self.shortest_win.is_some() { quota } else { shares::beside_lasting_search(quota) };
        self.work_within(self.plies_left.min(empty_cells), Expected::Win, stores, for_dfpn);
        if self.shortest_win.is_some() || self.is_refuted() {
            return;
        }
        let Self { position, role, .. } = *self;
        let search =
            |counter: VisitCounter| LastingSearch::new(store, counter).prove(&position, role);
        let Some(proof) = quota.run(search, Option::is_some).into_iter().flatten().next() else {
            return;
        };
        if proof.victor == Role::Defender {
            let reply = proof.cell.or(position.moves(&store.rules).next());
            self.safety =
                Safety { plies: UNLIMITED_PLIES, reply: reply.filter(|_| role == Role::Defender) };
        } else {
            // It counts no plies, so its line may come with the attacker's last move.
            let plies = empty_cells - (empty_cells + u32::from(role == Role::Attacker)) % 2;
            self.accept_win(ForcedWin { plies, cell: proof.cell }, store, stores);
        }
    }

    /// Whether df-pn under the game's cap can still prove more, which needs no closed set.
    fn may_hold_until_cap(&self) -> bool {
        self.plies_left != UNLIMITED_PLIES && self.safety.plies < MOST_PLIES
    }

    /// Works in `store` with no limit on plies, and says whether another round could still help.
    fn work_unlimited(&mut self, store: &ProofStore, stores: &GameStores, quota: Quota) -> bool {
        let has_failed = self.prove(store, (UNLIMITED_PLIES, Expected::Win), stores, quota);
        let is_won = self.shortest_win.is_some()
            || !store.has_history() && self.win_without_history.is_some();
        let visits = if has_failed {
            4 * quota.visits
        } else {
            shares::visits_for_closed_set(&store.rules, quota)
        };
        if !is_won && !self.ask_closed_set(store, stores) && visits > 0 {
            quota
                .with_visits(visits)
                .run(|counter| DrawSearch::new(store).work(counter), |()| false);
            self.ask_closed_set(store, stores);
        }
        if is_won || self.is_refuted() || !store.closed_set.is_full() {
            return true;
        }
        // The set of a history is needed only where there is a win for the history to spoil.
        if !self.may_hold_until_cap() && store.has_history() == self.win_without_history.is_some() {
            stores.note_lack_of_memory(quota.control);
        }
        self.visits_with_full_set += quota.visits * quota.threads as u64;
        let patience = TABLE_FILLS_BEFORE_GIVING_UP * store.transpositions.capacity();
        !has_failed && self.visits_with_full_set < patience.max(LEAST_VISITS_BEFORE_GIVING_UP)
    }

    /// Runs df-pn in `store`, and says whether the attacker ran out of moves to try.
    fn prove(
        &mut self,
        store: &ProofStore,
        (plies, expected): (u32, Expected),
        stores: &GameStores,
        quota: Quota,
    ) -> bool {
        let Self { position, role, .. } = *self;
        let results = quota.run(
            |counter| Dfpn::new(store, counter, expected).prove(&position, role, plies),
            NodeResult::is_settled,
        );
        // Each thread has a result. The best is the shortest win, and then any that is settled.
        let rank = |result: &NodeResult| (!result.is_won(role), !result.is_settled(), result.plies);
        let result = results.into_iter().min_by_key(rank).expect("at least one thread ran");
        if result.is_won(role) {
            self.accept_win(ForcedWin { plies: result.plies, cell: result.cell }, store, stores);
        } else if result.is_held(role) && plies != UNLIMITED_PLIES {
            let fills_the_board = store.rules.marks_only_accumulate()
                && position.len() + plies as usize >= store.rules.cells();
            let plies = if fills_the_board { UNLIMITED_PLIES } else { plies };
            self.safety = Safety { plies, reply: result.cell };
        } else {
            let ProofNumbers { proof, disproof } = result.numbers;
            self.difficulty = if role == Role::Attacker { proof } else { disproof };
        }
        result.is_held(role)
    }

    /// Takes the answer of the closed set in `store`, and says whether it had one.
    fn ask_closed_set(&mut self, store: &ProofStore, stores: &GameStores) -> bool {
        match DrawSearch::new(store).ask(&self.position, self.role) {
            ClosedSetAnswer::Open => return false,
            ClosedSetAnswer::Safe { reply } => {
                self.safety = Safety { plies: UNLIMITED_PLIES, reply }
            }
            // A bound this large has overflowed its 16 bits, and cannot be relied on.
            ClosedSetAnswer::Won(win) if win.plies >= UNLIMITED_PLIES => {}
            ClosedSetAnswer::Won(win) => self.accept_win(win, store, stores),
        }
        true
    }

    /// Keeps a win that was proved in `store`, unless the game's history may spoil it.
    fn accept_win(&mut self, win: ForcedWin, store: &ProofStore, stores: &GameStores) {
        if !store.has_history() {
            let known = self.win_without_history.unwrap_or(win.plies);
            self.win_without_history = Some(known.min(win.plies));
            let mover = self.position.turn();
            let attacker = if self.role == Role::Attacker { mover } else { mover.other() };
            if !stores.win_carries_over(attacker, win.plies) {
                return;
            }
        }
        if self.shortest_win.is_none_or(|known| win.plies < known.plies) {
            self.shortest_win = Some(win);
        }
    }
}
