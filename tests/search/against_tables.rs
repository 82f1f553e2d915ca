//! Every verdict, move and main line of the search against a table's.

use std::collections::HashSet;
use std::time::Duration;

use arrange_line::api::{AnalyzeRequest, Assessment, Engine, Session};
use arrange_line::{Ending, Game, Keep, Limits, Outcome, Rules, Side, Vanish, Verdict};

use crate::{VANISH_RULES, milliseconds, on_threads, random_game, request_for, rules, session};

/// So little that the transposition table holds a few hundred records.
const THRASHING_BYTES: u64 = 60_000;

fn assess(session: &Session, game: &Game, time_limit: Option<Duration>) -> Assessment {
    let mut request = AnalyzeRequest::new(request_for(game));
    request.time_limit = time_limit;
    session.analyze(&request, &()).unwrap().assessment.unwrap()
}

/// Checks all that the search says of a game, and returns the verdicts of the position and its moves.
fn check(
    search: &Session,
    table: &Session,
    game: &Game,
    time_limit: Option<Duration>,
) -> Vec<Verdict> {
    let found = assess(search, game, time_limit);
    let truth = assess(table, game, None);
    let context = || {
        format!(
            "{} {:?} from {:?} after {:?}: {found:#?}",
            game.rules(),
            game.limits(),
            game.start(),
            game.moves()
        )
    };
    let truth_of = |cell| *truth.moves.iter().find(|m| m.cell == cell).unwrap();
    assert!(!found.verdict.contradicts(truth.verdict), "{}", context());
    assert!(!found.without_history.contradicts(truth.without_history), "{}", context());
    assert_eq!(found.moves.len(), truth.moves.len());
    for m in &found.moves {
        assert!(!m.verdict.contradicts(truth_of(m.cell).verdict), "{}", context());
        assert!(!m.without_history.contradicts(truth_of(m.cell).without_history), "{}", context());
    }
    if let Some(choice) = found.recommended {
        assert_eq!(choice.is_proven, found.verdict != Verdict::Unknown, "{}", context());
        let keeps_outcome = truth_of(choice.cell).verdict.outcome() == truth.verdict.outcome();
        assert!(keeps_outcome || !choice.is_proven, "{}", context());
    }
    assert!(main_line_fits(game, &found), "{}", context());
    found.moves.iter().map(|m| m.verdict).chain([found.verdict]).collect()
}

fn main_line_fits(game: &Game, found: &Assessment) -> bool {
    let mut end = game.clone();
    let is_legal = found.main_line.iter().all(|&cell| end.play(cell).is_ok());
    let plies = found.main_line.len() as u32;
    let winner = (end.ending() == Some(Ending::Line)).then(|| end.position().turn().other());
    let ends_rightly = found
        .verdict
        .outcome()
        .is_some_and(|outcome| outcome.winner(game.position().turn()) == winner)
        && found.verdict.plies().is_none_or(|exact| plies == exact)
        && found.verdict.at_most().is_none_or(|bound| plies <= bound);
    is_legal && (plies == 0 || ends_rightly)
}

fn reachable(rules: &Rules) -> Vec<Game> {
    let mut games = vec![Game::new(rules, Limits::NONE, Side::X)];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(mut game) = games.get(next).cloned() {
        next += 1;
        for cell in game.legal_moves() {
            game.play(cell).unwrap();
            if seen.insert(*game.position()) {
                games.push(Game::from_position(rules, Limits::NONE, *game.position()).unwrap());
            }
            game.undo();
        }
    }
    games
}

fn check_every_position(rules: &Rules) {
    let [search, table] =
        [Engine::Search, Engine::Retrograde].map(|engine| session(rules, engine, None));
    for game in reachable(rules) {
        let verdicts = check(&search, &table, &game, None);
        assert!(verdicts.iter().all(|verdict| verdict.value().is_some()), "{rules} {game:?}");
    }
}

#[test]
fn every_position_of_the_smallest_games_gets_its_exact_value() {
    for vanish in VANISH_RULES {
        for (width, height, line, keep) in
            [(3, 3, 3, 2), (3, 3, 2, 2), (7, 1, 3, 3), (6, 1, 2, 1), (2, 2, 1, 1), (3, 2, 4, 2)]
        {
            check_every_position(&rules(width, height, line, keep, vanish));
        }
        for (width, height, line, total) in [(3, 2, 3, 5), (3, 2, 2, 3), (4, 1, 1, 1)] {
            check_every_position(&Rules::with_total(width, height, line, total, vanish).unwrap());
        }
    }
    check_every_position(&Rules::new(3, 3, 3, Keep::All, Vanish::AfterPlace).unwrap());
}

#[test]
#[ignore = "slow"]
fn every_position_of_3x3_gets_its_exact_value() {
    for vanish in VANISH_RULES {
        check_every_position(&rules(3, 3, 3, 3, vanish));
        check_every_position(&rules(4, 2, 3, 3, vanish));
        check_every_position(&Rules::with_total(3, 3, 3, 5, vanish).unwrap());
    }
}

fn small_games() -> Vec<Rules> {
    let under = |vanish| {
        [
            rules(3, 3, 3, 3, vanish),
            rules(3, 3, 3, 4, vanish),
            rules(4, 2, 3, 3, vanish),
            Rules::with_total(3, 3, 3, 7, vanish).unwrap(),
        ]
    };
    let mut games = VANISH_RULES.map(under).concat();
    games.push(Rules::new(4, 3, 3, Keep::All, Vanish::AfterPlace).unwrap());
    games
}

#[test]
fn histories_and_caps_are_exact_on_any_threads() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in small_games() {
        let table = session(&rules, Engine::Retrograde, None);
        for threads in [1, 2, 8] {
            let search = session(&rules, Engine::Search, None);
            for _ in 0..25 {
                let game = random_game(&rules, 60, &mut random);
                let verdicts = on_threads(threads, || check(&search, &table, &game, None));
                assert!(
                    verdicts.iter().all(|verdict| verdict.value().is_some()),
                    "{rules} {game:?}"
                );
            }
        }
    }
}

/// Checks random games within a time limit, and asserts that each outcome came up.
fn check_samples(games: &[Rules], count: usize, memory: Option<u64>, time_limit: u64) {
    let mut random = fastrand::Rng::with_seed(2);
    let mut outcomes = HashSet::new();
    for rules in games {
        let table = session(rules, Engine::Retrograde, None);
        for threads in [1, 2, 8] {
            let search = session(rules, Engine::Search, memory);
            for _ in 0..count {
                let game = random_game(rules, 24, &mut random);
                let verdicts =
                    on_threads(threads, || check(&search, &table, &game, milliseconds(time_limit)));
                outcomes.extend(verdicts.into_iter().filter_map(Verdict::outcome));
            }
        }
    }
    assert_eq!(outcomes, HashSet::from([Outcome::Win, Outcome::Loss, Outcome::Draw]));
}

#[test]
fn a_table_that_thrashes_gives_no_wrong_verdict() {
    let mut games = small_games();
    games.extend(VANISH_RULES.map(|vanish| rules(4, 4, 4, 4, vanish)));
    check_samples(&games, 8, Some(THRASHING_BYTES), 15);
}

#[test]
fn samples_of_4x4_and_5x5_agree_with_their_tables() {
    let under =
        |vanish| [rules(4, 4, 4, 4, vanish), rules(4, 4, 3, 4, vanish), rules(5, 5, 3, 3, vanish)];
    check_samples(&VANISH_RULES.map(under).concat(), 8, None, 30);
}

#[test]
#[ignore = "slow"]
fn samples_of_5x5_with_line_4_agree_with_their_tables() {
    let games = VANISH_RULES.map(|vanish| rules(5, 5, 4, 4, vanish));
    check_samples(&games, 40, None, 60);
}
