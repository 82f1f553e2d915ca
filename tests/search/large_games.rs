//! Games that no table could hold.

use arrange_line::api::{
    AnalyzeRequest, ChooseRequest, Engine, GameRequest, ProveRequest, Session,
};
use arrange_line::{
    Control, Ending, Error, Game, Keep, Limits, Outcome, Rules, Setup, Side, Value, Vanish, Verdict,
};

use crate::{milliseconds, request_for, rules, session};

fn prove(rules: &Rules, moves: &str, limits: Limits) -> Verdict {
    let request = ProveRequest::new(GameRequest::new(Setup::from_moves(moves)).limited(limits));
    session(rules, Engine::Search, None).prove(&request, &()).unwrap().analysis.verdicts()[0]
}

fn line_5_on_8x8() -> Session {
    session(&rules(8, 8, 5, 5, Vanish::AfterPlace), Engine::Auto, None)
}

#[test]
fn short_wins_come_with_their_exact_distance() {
    let rules = rules(7, 7, 4, 4, Vanish::AfterPlace);
    for (moves, value) in [
        ("25 1 26 2 24 3", Value::Win(1)),
        ("25 1 26 7 24", Value::Loss(2)),
        ("25 1 26 7", Value::Win(3)),
    ] {
        assert_eq!(prove(&rules, moves, Limits::default()), value.into());
    }
}

#[test]
fn the_empty_boards_that_the_tables_solved_get_their_winner() {
    for (rules, plies) in [
        (rules(6, 5, 4, 4, Vanish::AfterPlace), 25),
        (rules(6, 6, 4, 4, Vanish::AfterPlace), 21),
        (rules(5, 5, 4, 4, Vanish::AfterCheck), 11),
    ] {
        let verdict = prove(&rules, "", Limits::default());
        assert!(
            verdict != Verdict::Unknown && !verdict.contradicts(Value::Win(plies).into()),
            "{rules}: {verdict:?}"
        );
    }
}

#[test]
fn draws_are_proved_by_a_closed_set_a_cap_or_the_lack_of_lines() {
    let draw = Verdict::Exact(Value::Draw);
    assert_eq!(prove(&rules(4, 4, 4, 4, Vanish::BeforePlace), "", Limits::default()), draw);
    assert_eq!(
        prove(&Rules::new(4, 4, 4, Keep::All, Vanish::AfterPlace).unwrap(), "", Limits::default()),
        draw
    );
    assert_eq!(prove(&rules(8, 8, 5, 4, Vanish::AfterPlace), "", Limits::default()), draw);
    let capped = Limits::new(Default::default(), Some(6));
    assert_eq!(prove(&rules(8, 8, 4, 4, Vanish::AfterPlace), "", capped), draw);
}

fn outcome_keeping_all(width: usize, height: usize, line: usize) -> Option<Outcome> {
    let rules = Rules::new(width, height, line, Keep::All, Vanish::AfterPlace).unwrap();
    prove(&rules, "", Limits::default()).outcome()
}

/// `docs/search.md` names the papers.
#[test]
fn the_published_draws_are_draws() {
    for (width, height, line) in [(5, 5, 4), (7, 4, 4), (6, 6, 5), (7, 7, 5)] {
        assert_eq!(outcome_keeping_all(width, height, line), Some(Outcome::Draw));
    }
}

#[test]
#[ignore = "slow"]
fn four_in_a_row_on_four_rows_is_first_won_with_nine_columns() {
    assert_eq!(outcome_keeping_all(8, 4, 4), Some(Outcome::Draw));
    assert_eq!(outcome_keeping_all(9, 4, 4), Some(Outcome::Win));
}

#[test]
fn what_is_not_settled_in_time_is_unknown_and_still_gets_a_move() {
    let session = line_5_on_8x8();
    let mut request = AnalyzeRequest::new(GameRequest::default());
    request.time_limit = milliseconds(20);
    let response = session.analyze(&request, &()).unwrap();
    let json = serde_json::to_value(&response).unwrap();
    assert_eq!((&json["result"], &json["engines"][0]), (&"unknown".into(), &"search".into()));
    assert!(json["winner"].is_null() && json["recommended"].is_u64() && json["proven"] == false);
    assert!(!session.has_table());
}

#[test]
fn a_search_with_no_time_limit_stops_when_it_is_cancelled() {
    struct Impatient(std::sync::atomic::AtomicU64);
    impl Control for Impatient {
        fn is_cancelled(&self) -> bool {
            self.0.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 100
        }
    }
    let problem =
        line_5_on_8x8().prove(&ProveRequest::new(GameRequest::default()), &Impatient(0.into()));
    assert!(matches!(Error::from(problem.unwrap_err()), Error::Cancelled));
}

/// The defender searches too, and with no repetition rule nothing but progress can end the game.
#[test]
fn the_perfect_player_carries_a_proven_win_through() {
    for limits in [Limits::NONE, Limits::default()] {
        let rules = rules(6, 6, 4, 4, Vanish::AfterPlace);
        let session = session(&rules, Engine::Search, None);
        let mut game = Game::new(&rules, limits, Side::X);
        let mut bound = u32::MAX;
        while game.ending().is_none() {
            let mut request = ChooseRequest::new(request_for(&game));
            request.time_limit = None;
            let choice = session.choose(&request, &()).unwrap().choice.unwrap();
            if game.position().turn() == Side::X {
                assert!(choice.is_proven && choice.verdict.outcome() == Some(Outcome::Win));
                let plies = choice.verdict.plies().or(choice.verdict.at_most()).unwrap();
                assert!(plies < bound, "{:?}", game.moves());
                bound = plies;
            }
            game.play(choice.cell).unwrap();
        }
        assert_eq!((game.ending(), game.position().turn()), (Some(Ending::Line), Side::O));
    }
}
