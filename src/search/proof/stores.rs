//! Which stores a game is searched in: the one that all games share, and one for its history.
//!
//! Barring a position can only slow a win or take it away. So whatever the attacker cannot do
//! without history, it cannot do with any. A win carries over if its proof uses no barred position.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::attack::Role;
use super::store::ProofStore;
use super::store_memory::may_close_whole_game;
use crate::control::Control;
use crate::game::{Game, Position, Rules, Side};
use crate::platform::threads::{lock, thread_count};

/// If no proof fits in the table, a fresh start gains nothing. Then few games should pay for one.
const GAMES_BETWEEN_FRESH_STARTS: u32 = 32;

/// What a search will be asked, which decides how it shares out its memory.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Workload {
    /// Any games, on any of the threads.
    ManyGames,
    /// One game at a time, starting with one like this.
    OneGame { has_history: bool, has_certificate: bool },
}

/// The search for one set of rules. It keeps what it has proved, and threads may share it.
pub(crate) struct ProofSearch {
    without_history: ProofStore,
    histories: Mutex<Histories>,
    /// A certificate takes its memory while the search still holds its own.
    kept_for_certificate: u64,
    games: Mutex<Games>,
    has_noted_lack_of_memory: AtomicBool,
}

/// The games that the search is asked about.
#[derive(Default)]
struct Games {
    last_position: Option<Position>,
    in_progress: usize,
    until_next_fresh_start: u32,
}

/// The stores of the games that bar some positions.
struct Histories {
    /// The barred positions and the store of the last such game, in case it is asked again.
    last: Option<(Vec<Position>, Arc<ProofStore>)>,
    /// How many there may be at once.
    most_stores: u64,
    /// The memory of them all. As they come, it grows to `most_bytes` from what is still unused.
    bytes: u64,
    most_bytes: u64,
}

impl ProofSearch {
    /// A search that takes memory as it needs it, up to `bytes`.
    pub fn new(rules: &Rules, bytes: u64, workload: Workload) -> Self {
        let (most_stores, has_history, has_certificate) = match workload {
            // Each thread may be at a game of its own, and the last game's history is kept too.
            Workload::ManyGames => (thread_count() as u64 + 1, false, false),
            Workload::OneGame { has_history, has_certificate } => (1, has_history, has_certificate),
        };
        let kept_for_certificate = if has_certificate { bytes / 3 } else { 0 };
        let bytes = bytes - kept_for_certificate;
        let most_bytes = if rules.positions_can_repeat() { bytes / 3 } else { 0 };
        let kept_for_histories = if has_history { most_bytes } else { most_bytes / 16 };
        let histories =
            Histories { last: None, most_stores, bytes: kept_for_histories, most_bytes };
        Self {
            without_history: ProofStore::new(rules, &[], bytes - kept_for_histories),
            histories: Mutex::new(histories),
            kept_for_certificate,
            games: Mutex::default(),
            has_noted_lack_of_memory: AtomicBool::new(false),
        }
    }

    /// Calls `write` with the bytes that a certificate may take, most of what is unused among them.
    pub fn lend_to_certificate<T>(&self, write: impl FnOnce(u64) -> T) -> T {
        let memory = &self.without_history.memory;
        let loan = memory.lend(u64::MAX);
        let written = write(self.kept_for_certificate + loan);
        memory.take_back(loan);
        written
    }

    fn store_for(&self, barred: &[Position]) -> Arc<ProofStore> {
        let mut histories = lock(&self.histories);
        if let Some((_, store)) = histories.last.as_ref().filter(|(known, _)| known == barred) {
            store.closed_set.make_room(false);
            return Arc::clone(store);
        }
        // The old store goes first, so that the two never take memory together.
        histories.last = None;
        let ProofStore { rules, memory, .. } = &self.without_history;
        histories.bytes += memory.lend(histories.most_bytes - histories.bytes);
        let store = ProofStore::new(rules, barred, histories.bytes / histories.most_stores);
        Arc::clone(&histories.last.insert((barred.to_vec(), Arc::new(store))).1)
    }
}

/// The stores of one game.
pub(super) struct GameStores<'a> {
    search: &'a ProofSearch,
    barred: Vec<Position>,
    with_history: OnceLock<Arc<ProofStore>>,
    /// If set, only a win in one move carries over from the store without history.
    pub proves_wins_again: bool,
}

impl<'a> GameStores<'a> {
    pub fn new(search: &'a ProofSearch, game: &Game) -> Self {
        let store = &search.without_history;
        let barred = game.barred();
        let mut games = lock(&search.games);
        // While a win is missing from the table, none carries over to a history, and each is proved
        // again from nothing. So the store starts afresh when no other game is using it.
        games.until_next_fresh_start = games.until_next_fresh_start.saturating_sub(1);
        let may_start_afresh = games.in_progress == 0 && games.until_next_fresh_start == 0;
        if may_start_afresh && !barred.is_empty() && store.transpositions.has_dropped_win() {
            games.until_next_fresh_start = GAMES_BETWEEN_FRESH_STARTS;
            store.transpositions.clear();
            store.closed_set.clear();
        }
        games.in_progress += 1;
        let position = Some(*game.position());
        let is_new_position = std::mem::replace(&mut games.last_position, position) != position;
        // The closed set proves no draw until all its work is done. In a large game, work left
        // over from another position may never be done, and would hold up even the easy draws.
        store.closed_set.make_room(is_new_position && !may_close_whole_game(&store.rules));
        Self { search, barred, with_history: OnceLock::new(), proves_wins_again: false }
    }

    pub fn without_history(&self) -> &ProofStore {
        &self.search.without_history
    }

    /// The store for the game's barred positions, if it has any. It is made when first needed.
    pub fn with_history(&self) -> Option<&ProofStore> {
        let store = || &**self.with_history.get_or_init(|| self.search.store_for(&self.barred));
        (!self.barred.is_empty()).then(store)
    }

    pub fn bytes_in_use(&self) -> u64 {
        let for_history = self.with_history.get().map_or(0, |store| store.memory.in_use());
        self.without_history().memory.in_use() + for_history
    }

    /// Says that a closed set is full. A search says so once, however many games it is asked.
    pub fn note_lack_of_memory(&self, control: &dyn Control) {
        if !self.search.has_noted_lack_of_memory.swap(true, Relaxed) {
            control.note(
                "The search has too little memory to prove a draw, so it looks only for a win, \
                 and stops if it gets nowhere.",
            );
        }
    }

    /// Whether a win within `plies` that was proved without history holds in this game too.
    pub fn win_carries_over(&self, attacker: Side, plies: u32) -> bool {
        let may_spoil_it = |position: &Position| {
            let role = if position.turn() == attacker { Role::Attacker } else { Role::Defender };
            self.proves_wins_again || self.without_history().proof_may_use(position, role, plies)
        };
        plies == 1 || !self.barred.iter().any(may_spoil_it)
    }
}

impl Drop for GameStores<'_> {
    fn drop(&mut self) {
        lock(&self.search.games).in_progress -= 1;
    }
}
