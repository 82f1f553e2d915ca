//! The benchmark's positions, whose values come from tables and diagrams too large for a test.

use arrange_line::api::{Engine, GameRequest, ProveRequest};
use arrange_line::{Error, Game, Limits, Rules, Setup, Value, Verdict};

use crate::certificates::{certify, check};
use crate::{VisitLimit, on_threads, request_for, session};

/// Each position as a game, and its value.
fn suite() -> impl Iterator<Item = (Game, Value)> {
    include_str!("../../benches/suite/positions.csv").lines().skip(1).map(|row| {
        let columns: Vec<&str> = row.split(',').collect();
        let [board, line, keep, vanish, x, o, turn, result, plies] = columns[..] else { panic!() };
        let (width, height) = board.split_once('x').unwrap();
        let [width, height, line] = [width, height, line].map(|it| it.parse().unwrap());
        let rules = Rules::new(width, height, line, keep.parse().unwrap(), vanish.parse().unwrap());
        let mut setup = Setup::default();
        [setup.x, setup.o] = [x, o].map(|marks| Some(marks.replace(' ', ",") + ","));
        setup.turn = Some(turn.parse().unwrap());
        let value = if result == "win" { Value::Win } else { Value::Loss };
        (setup.game(&rules.unwrap(), Limits::default()).unwrap(), value(plies.parse().unwrap()))
    })
}

fn prove_within(request: GameRequest, rules: &Rules, visits: u64) -> Verdict {
    let search = session(rules, Engine::Search, None);
    match on_threads(1, || search.prove(&ProveRequest::new(request), &VisitLimit::new(visits))) {
        Ok(response) => response.analysis.verdicts()[0],
        Err(problem) => {
            assert!(matches!(Error::from(problem), Error::Cancelled));
            Verdict::Unknown
        }
    }
}

#[test]
fn most_of_the_suite_is_settled_in_a_few_visits_and_none_wrongly() {
    for line in [4, 5] {
        let (mut all, mut settled) = (0, 0);
        for (game, value) in suite().filter(|(game, _)| game.rules().line() == line) {
            let verdict = prove_within(request_for(&game), game.rules(), 20_000);
            assert!(!verdict.contradicts(value.into()), "{game:?}: {verdict:?}");
            all += 1;
            settled += usize::from(verdict != Verdict::Unknown);
        }
        assert!(all > 200 && 100 * settled > 65 * all, "line {line}: {settled} of {all}");
    }
}

#[test]
fn a_cap_just_short_of_a_win_makes_it_a_draw() {
    for (game, value) in suite().filter(|(_, value)| (4..=7).contains(&value.plies().unwrap())) {
        let plies = value.plies().unwrap();
        for (cap, truth) in [(plies, value), (plies - 1, Value::Draw)] {
            let limits = Limits::new(Default::default(), Some(cap));
            let verdict = prove_within(request_for(&game).limited(limits), game.rules(), u64::MAX);
            assert!(verdict != Verdict::Unknown && !verdict.contradicts(truth.into()), "{game:?}");
        }
    }
}

/// The search never visits most of the replies that these certificates answer.
#[test]
fn wins_that_rest_on_zones_get_whole_certificates() {
    let is_small =
        |(game, value): &(Game, Value)| game.rules().cells() <= 25 && value.plies() == Some(9);
    let games: Vec<_> = suite().filter(is_small).step_by(3).collect();
    assert!(games.iter().any(|(game, _)| game.rules().line() == 5));
    for (game, value) in games {
        let audit = check(&certify(&game, Engine::Search).0).unwrap();
        assert_eq!(audit.fault, None);
        assert!(!audit.claim.unwrap().verdict.contradicts(value.into()));
    }
}
