//! The proof search, held to the tables. One wrong verdict fails.

mod against_tables;
mod certificates;
mod large_games;
mod progress;
mod reviews;
mod shortest;
mod suite;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use arrange_line::api::{Engine, GameRequest, Options, Session};
use arrange_line::{
    Bounds, Control, Game, Keep, Limits, Numbering, Repetition, Rules, Setup, Side, Value, Vanish,
    Verdict,
};

const VANISH_RULES: [Vanish; 3] = [Vanish::AfterPlace, Vanish::BeforePlace, Vanish::AfterCheck];

fn rules(width: usize, height: usize, line: usize, keep: usize, vanish: Vanish) -> Rules {
    Rules::new(width, height, line, Keep::Marks(keep), vanish).unwrap()
}

fn session(rules: &Rules, engine: Engine, memory: Option<u64>) -> Session {
    let mut options = Options::default();
    options.engine = engine;
    options.memory = memory;
    Session::new(rules, options)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn milliseconds(count: u64) -> Option<Duration> {
    Some(Duration::from_millis(count))
}

/// Whether the bounds give this verdict, and their numbers are true of the table's.
fn bounds_fit(bounds: Bounds, verdict: Verdict, truth: Verdict) -> bool {
    let value = truth.value().unwrap();
    let is_lost_within = |safe_plies| matches!(value, Value::Loss(plies) if plies <= safe_plies);
    bounds.verdict() == verdict
        && bounds.allows(value)
        && bounds.at_least().is_some() == verdict.at_most().is_some()
        && bounds.at_least().is_none_or(|least| Some(least) <= value.plies())
        && bounds.safe_for().is_some() == (verdict == Verdict::Unknown)
        && !bounds.safe_for().is_some_and(is_lost_within)
}

fn request_for(game: &Game) -> GameRequest {
    let queue = |side| Some(Numbering::FromOne.join(&game.start().queue(side), ", ") + ",");
    let mut setup = Setup::default();
    setup.x = queue(Side::X);
    setup.o = queue(Side::O);
    setup.turn = Some(game.start().turn());
    GameRequest::new(setup).limited(game.limits()).continued(game)
}

/// A game of up to `most_plies` random plies that goes on, under random limits.
///
/// The players mostly pass over a line that they could make. That keeps the game going, and leaves
/// won positions in its history for later wins to run into.
fn random_game(rules: &Rules, most_plies: usize, random: &mut fastrand::Rng) -> Game {
    let plies = random.usize(..=most_plies);
    let repetition = [Repetition::default(), Repetition::at(3).unwrap(), Repetition::NEVER];
    let cap = (random.u8(..4) == 0).then(|| plies as u32 + random.u32(1..14));
    let mut game = Game::new(
        rules,
        Limits::new(repetition[random.usize(..6).saturating_sub(3)], cap),
        Side::X,
    );
    for _ in 0..plies {
        let mut cells = game.legal_moves();
        random.shuffle(&mut cells);
        let goes_on = |cell| {
            game.play(cell).unwrap();
            game.ending().is_none() || game.undo().is_none()
        };
        if !cells.into_iter().any(goes_on) {
            break;
        }
    }
    game
}

/// Cancels a search after so many visits. Unlike a time limit, it is the same on any machine.
struct VisitLimit {
    most: u64,
    made: AtomicU64,
}

impl VisitLimit {
    fn new(most: u64) -> Self {
        Self { most, made: AtomicU64::new(0) }
    }
}

impl Control for VisitLimit {
    fn advance(&self, visits: u64) {
        self.made.fetch_add(visits, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.made.load(Relaxed) > self.most
    }
}
