//! The server's own game, and the few others that requests have asked for lately.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use arrange_line::Rules;
use arrange_line::api::{Engine, Options, Session, TableFolder};

/// This many positions of a game's history take about 40 MB.
pub const MOST_HISTORY_POSITIONS: usize = 200_000;

/// How many games are held beside the server's own.
const MOST_GUESTS: usize = 4;
/// What each of those may use, unless `--memory` allows less.
const GUEST_BYTES: u64 = 128 << 20;
/// With this much, a guest can still be searched, or be solved if it is tiny.
const LEAST_GUEST_BYTES: u64 = 500_000;
/// A table of this size is solved in about a second. A larger game is searched.
const LARGEST_GUEST_TABLE_BYTES: u64 = 32 << 20;

/// Divides a limit into the part for the server's own game, and that for each guest.
///
/// The guests get up to half of what is left beside the `fixed` bytes of the program and its table.
pub fn divide_memory(limit: u64, fixed: u64) -> (u64, u64) {
    let guest = (limit.saturating_sub(fixed) / 2 / MOST_GUESTS as u64).min(GUEST_BYTES);
    (limit - guest * MOST_GUESTS as u64, guest.max(LEAST_GUEST_BYTES))
}

pub struct Sessions {
    home: Arc<Session>,
    /// The most recently used comes first.
    guests: Mutex<VecDeque<Arc<Session>>>,
    /// Those of the server's own game, but with each guest's memory.
    options: Options,
    folder: Option<TableFolder>,
}

impl Sessions {
    pub fn new(home: Session, options: Options, folder: Option<TableFolder>) -> Self {
        Self { home: Arc::new(home), guests: Mutex::default(), options, folder }
    }

    /// The rules of a request that names none.
    pub fn home_rules(&self) -> &Rules {
        self.home.rules()
    }

    /// The session that has worked on these rules, or else a new one in place of the stalest.
    pub(super) fn get(&self, rules: &Rules) -> Arc<Session> {
        if rules == self.home.rules() {
            return Arc::clone(&self.home);
        }
        let mut guests = self.guests.lock().unwrap_or_else(PoisonError::into_inner);
        let place = guests.iter().position(|guest| guest.rules() == rules);
        let known = place.and_then(|place| guests.remove(place));
        let guest = known.unwrap_or_else(|| {
            let session = Session::new(rules, self.guest_options());
            Arc::new(session.keeping_tables_in(self.folder.clone()))
        });
        guests.push_front(Arc::clone(&guest));
        guests.truncate(MOST_GUESTS);
        guest
    }

    fn guest_options(&self) -> Options {
        let mut options = self.options;
        options.memory = options.memory.or(Some(GUEST_BYTES));
        options.largest_table = Some(LARGEST_GUEST_TABLE_BYTES);
        // A named engine must not let a request start a long solve.
        if options.engine != Engine::Search {
            options.engine = Engine::Auto;
        }
        options
    }
}

#[cfg(test)]
mod tests {
    use arrange_line::{Keep, Vanish};

    use super::*;

    fn square(side: usize, marks: usize) -> Rules {
        Rules::new(side, side, marks, Keep::Marks(marks), Vanish::AfterPlace).unwrap()
    }

    fn sessions(memory: Option<u64>) -> Sessions {
        let mut options = Options::default();
        options.memory = memory;
        Sessions::new(Session::new(&Rules::default(), options), options, None)
    }

    #[test]
    fn the_stalest_guest_makes_room() {
        let sessions = sessions(None);
        let visit = |side| Arc::downgrade(&sessions.get(&square(side, 3)));
        let [home, used_again, stalest, _, _] = [3, 4, 5, 6, 7].map(visit);
        assert!(visit(4).ptr_eq(&used_again));
        visit(8);
        let are_held = [home, used_again, stalest].map(|session| session.upgrade().is_some());
        assert_eq!(are_held, [true, true, false]);
    }

    #[test]
    fn the_servers_own_game_and_all_guests_share_one_limit() {
        for limit in [16_000_000, 700_000_000, u64::MAX] {
            let fixed = limit / 4 * 3;
            let (home, guest) = divide_memory(limit, fixed);
            assert!(home >= fixed && MOST_GUESTS as u64 * guest <= limit - home);
        }
    }

    #[test]
    fn a_guest_is_solved_only_if_its_table_is_small() {
        let engine = |memory, side| sessions(memory).get(&square(side, 4)).engine();
        assert_eq!(engine(None, 4), Engine::Retrograde);
        assert_eq!(engine(None, 5), Engine::Search);
        assert_eq!(engine(Some(10 << 20), 4), Engine::Search);
    }
}
