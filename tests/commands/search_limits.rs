//! The search keeps its time limit, and makes use of its memory.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use arrange_line::api::{
    AnalyzeRequest, Engine, GameRequest, Options, ProveRequest, Session, StrategyFormat,
    StrategyRequest,
};
use arrange_line::{Control, Game, Keep, Limits, Rules, Setup, Side, Value, Vanish, Verdict};
use serde_json::json;
use tempfile::TempDir;

use crate::common::{run, run_in};
use crate::printed_plan::PrintedPlan;
use crate::verify::rows;

const LIMIT: Duration = Duration::from_millis(500);
/// The search that is under way when the time ends may still make this many visits, and a first
/// look at each of the questions that are left would make far more.
const LATE_VISITS: u64 = 1_000;
const DRAWN: &str = "prove --json --engine search --board 4x4 --line 4 --keep 4";

/// Lets all the time pass once so much work of a stage is done, and counts the work that follows.
#[derive(Default)]
struct Stall {
    stage: &'static str,
    has_begun: AtomicBool,
    after: u64,
    done: AtomicU64,
    done_before: OnceLock<u64>,
}

impl Stall {
    fn new(stage: &'static str, after: u64) -> Self {
        Self { stage, after, ..Self::default() }
    }

    fn late_work(&self) -> u64 {
        self.done_before.get().map_or(0, |before| self.done.load(Relaxed) - before)
    }
}

impl Control for Stall {
    fn begin(&self, stage: &str, _steps: u64) {
        self.has_begun.fetch_or(stage == self.stage, Relaxed);
    }

    fn advance(&self, steps: u64) {
        if self.has_begun.load(Relaxed) && self.done.fetch_add(steps, Relaxed) + steps >= self.after
        {
            self.done_before.get_or_init(|| {
                std::thread::sleep(2 * LIMIT);
                self.done.load(Relaxed)
            });
        }
    }
}

fn searching(side: usize, line: usize, keep: usize) -> Session {
    let mut options = Options::default();
    options.engine = Engine::Search;
    let rules = Rules::new(side, side, line, Keep::Marks(keep), Vanish::AfterPlace).unwrap();
    Session::new(&rules, options)
}

#[test]
fn the_orders_of_a_grid_get_no_search_once_the_time_is_up() {
    let mut setup = Setup::default();
    setup.grid = Some("XO..../..XO../X...O./.O..X./..XO../......".into());
    setup.turn = Some(Side::X);
    let session = searching(6, 5, 5);
    let mut analyze = AnalyzeRequest::new(GameRequest::new(setup.clone()));
    let mut prove = ProveRequest::new(GameRequest::new(setup));
    (analyze.time_limit, prove.time_limit) = (Some(LIMIT), Some(LIMIT));
    let stalls = [Stall::new("searching", 1), Stall::new("searching", 1)];
    assert_eq!(session.analyze(&analyze, &stalls[0]).unwrap().orders.len(), 14_400);
    assert_eq!(session.prove(&prove, &stalls[1]).unwrap().analysis.orders.len(), 14_400);
    assert!(stalls.iter().all(|stall| stall.late_work() < LATE_VISITS));
}

#[test]
fn a_review_goes_on_from_the_rules_alone_once_the_time_is_up() {
    let session = searching(8, 5, 6);
    let mut game =
        Setup::from_moves("1 9 2 10 3 11 4 12").game(session.rules(), Limits::NONE).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    while game.moves().len() < 300 {
        game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
        if game.ending().is_some() {
            game.undo();
        }
    }
    let mut request = AnalyzeRequest::new(GameRequest::default().continued(&game));
    request.time_limit = Some(LIMIT);
    let stall = Stall::new("searching", 1);
    let review = session.review(&request, &stall).unwrap();
    assert!(stall.late_work() < LATE_VISITS, "{}", stall.late_work());
    assert_eq!((review.len(), review[0].verdict), (300, Verdict::Unknown));
    assert_eq!(review[8].best_verdict, Value::Win(1).into());
}

#[test]
fn a_row_claims_nothing_for_the_orders_that_it_had_no_time_for() {
    let file = "grid,turn,result,best\nXO..../..XO../X...O./.O..X./..XO../O....X,x,draw,3\n";
    let row = &rows("--engine search --board 6x6 --line 5 --keep 6 --time-limit 0", file)[0];
    assert_eq!((&row["result"], &row["ok"]), (&json!("unknown"), &json!(null)));
    assert_eq!(row["untested"], json!(["result draw", "best 3"]));
}

#[test]
fn a_plan_that_runs_out_of_time_says_so_and_wins_as_far_as_it_goes() {
    let mut request = StrategyRequest::new(GameRequest::default());
    request.time_limit = None;
    let whole = Stall::new("planning", u64::MAX);
    assert!(!searching(5, 4, 5).strategy(&request, &whole).unwrap().ran_out_of_time());
    request.time_limit = Some(LIMIT);
    // The work varies with the threads' timing, so a plan may be whole before a late stall comes.
    let mut plans_cut_short = 0;
    for fifths in 1..4 {
        let session = searching(5, 4, 5);
        let stall = Stall::new("planning", whole.done.load(Relaxed) * fifths / 5);
        let response = session.strategy(&request, &stall).unwrap();
        let has_stalled = stall.done_before.get().is_some();
        assert!(response.ran_out_of_time() || !has_stalled);
        assert!(stall.late_work() < 5 * LATE_VISITS, "{}", stall.late_work());
        plans_cut_short += usize::from(response.ran_out_of_time());
        let text = response.render(StrategyFormat::Text);
        if text.contains("Step 1") {
            let game = Game::new(session.rules(), Limits::default(), Side::X);
            let is_cut = PrintedPlan::parse(&text, 1).play(&game).cut > 0;
            assert_eq!(is_cut, response.ran_out_of_time(), "{text}");
        }
    }
    assert!(plans_cut_short > 0);
}

#[test]
fn a_draw_is_proved_in_little_more_memory_than_it_takes() {
    let ran = run(&format!("{DRAWN} --threads 2 --memory 100MB"));
    assert!(!ran.stderr.contains("memory"), "{ran:?}");
    assert_eq!(ran.json()["result"], "draw");
}

#[test]
fn its_certificate_fits_beside_the_search() {
    let folder = TempDir::new().unwrap();
    let arguments = format!("{DRAWN} --threads 2 --memory 200MB --certificate c");
    let report = run_in(folder.path(), &arguments, "").json();
    assert!(report["certificate"]["facts"].as_u64().unwrap() > 400_000);
}

#[test]
fn a_draw_that_does_not_fit_is_noted_once_and_the_search_ends() {
    let ran = run(&format!("{DRAWN} --memory 16MB"));
    assert_eq!((ran.status, ran.stderr.matches("too little memory").count()), (3, 1), "{ran:?}");
    assert!(ran.stdout.contains(r#""result":"unknown""#));
}

#[test]
fn a_win_is_still_found_where_no_draw_would_fit() {
    let ran = run("prove --json --engine search --board 6x5 --line 4 --keep 4 --memory 2MB");
    assert_eq!(ran.json()["result"], "win");
}
