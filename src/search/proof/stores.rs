//! Which stores a game is searched in: the one that all games share, and one for its history.
//!
//! Barring a position can only slow a win or take it away. So whatever the attacker cannot do
//! without history, it cannot do with any. A win carries over if its proof uses no barred position.

use std::sync::{Arc, Mutex, OnceLock};

use super::attack::Role;
use super::store::ProofStore;
use crate::game::{Game, Position, Rules, Side};
use crate::platform::threads::{lock, thread_count};

/// What a search will be asked, which decides how it shares out its memory.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Workload {
    /// Any games, on any of the threads.
    ManyGames,
    /// One game at a time, starting with one like this.
    OneGame {
        #[expect(dead_code)]
        has_history: bool,
        has_certificate: bool,
    },
}

/// The search for one set of rules. It keeps what it has proved, and threads may share it.
pub(crate) struct ProofSearch {
    without_history: ProofStore,
    /// The barred positions and the store of the last game that had any, in case it is asked again.
    last_history: Mutex<Option<(Vec<Position>, Arc<ProofStore>)>>,
    bytes_per_history: u64,
    /// A certificate takes its memory while the search still holds its own.
    pub certificate_bytes: u64,
    last_position: Mutex<Option<Position>>,
}

impl ProofSearch {
    /// A search that takes memory as it needs it, up to `bytes`.
    pub fn new(rules: &Rules, bytes: u64, workload: Workload) -> Self {
        let (bytes, certificate_bytes, histories) = match workload {
            // Each thread may be at a game of its own, and the last game's history is kept too.
            Workload::ManyGames => (bytes, bytes / 2, thread_count() + 1),
            Workload::OneGame { has_certificate: true, .. } => (bytes / 2, bytes / 2, 1),
            Workload::OneGame { .. } => (bytes, bytes / 2, 1),
        };
        let for_histories = if rules.positions_can_repeat() { bytes / 3 } else { 0 };
        Self {
            without_history: ProofStore::new(rules, &[], bytes - for_histories),
            last_history: Mutex::new(None),
            last_position: Mutex::new(None),
            bytes_per_history: for_histories / histories as u64,
            certificate_bytes,
        }
    }

    fn store_for(&self, barred: &[Position]) -> Arc<ProofStore> {
        let mut last = lock(&self.last_history);
        if let Some((_, store)) = last.as_ref().filter(|(known, _)| known == barred) {
            store.closed_set.make_room(false);
            return Arc::clone(store);
        }
        // The old store goes first, so that the two never take memory together.
        *last = None;
        let rules = &self.without_history.rules;
        let store = Arc::new(ProofStore::new(rules, barred, self.bytes_per_history));
        Arc::clone(&last.insert((barred.to_vec(), store)).1)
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
        let mut last = lock(&search.last_position);
        let is_new_position = last.replace(*game.position()) != Some(*game.position());
        // The closed set proves no draw until all its work is done. In a large game, work left
        // over from another position may never be done, and would hold up even the easy draws.
        store.closed_set.make_room(is_new_position && !store.may_close_whole_game());
        let barred = game.barred();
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

    /// Whether a win within `plies` that was proved without history holds in this game too.
    pub fn win_carries_over(&self, attacker: Side, plies: u32) -> bool {
        let may_spoil_it = |position: &Position| {
            let role = if position.turn() == attacker { Role::Attacker } else { Role::Defender };
            self.proves_wins_again || self.without_history().proof_may_use(position, role, plies)
        };
        plies == 1 || !self.barred.iter().any(may_spoil_it)
    }
}
