//! Every verdict, move and main line of the search against a table's.

use std::collections::HashSet;
use std::time::Duration;

use arrange_line::api::{
    AnalyzeRequest, Assessment, Engine, ProveRequest, PuzzlesRequest, Session,
};
use arrange_line::{
    Control, Ending, Error, Game, Keep, Limits, Outcome, Rules, Side, Vanish, Verdict,
};

use crate::{
    VANISH_RULES, VisitLimit, bounds_fit, milliseconds, on_threads, random_game, request_for,
    rules, session,
};

/// So little that the transposition table holds a few hundred records.
const THRASHING_BYTES: u64 = 60_000;

fn assess(session: &Session, game: &Game, time_limit: Option<Duration>) -> Assessment {
    let mut request = AnalyzeRequest::new(request_for(game));
    request.time_limit = time_limit;
    session.analyze(&request, &()).unwrap().assessment.unwrap()
}

/// Checks all that the search found. Only one that `was_stopped` may leave out the main line.
fn check(found: &Assessment, truth: &Assessment, game: &Game, was_stopped: bool) {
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
    assert!(bounds_fit(found.bounds, found.verdict, truth.verdict), "{}", context());
    assert_eq!(found.moves.len(), truth.moves.len());
    for m in &found.moves {
        assert!(bounds_fit(m.bounds, m.verdict, truth_of(m.cell).verdict), "{}", context());
        assert_eq!(m.estimate.is_some(), m.verdict == Verdict::Unknown, "{}", context());
        assert!(!m.verdict.contradicts(truth_of(m.cell).verdict), "{}", context());
        assert!(!m.without_history.contradicts(truth_of(m.cell).without_history), "{}", context());
    }
    if let Some(choice) = found.recommended {
        let mut others = found.moves.iter().filter(|m| m.cell != choice.cell);
        let is_last_hope = others.all(|m| m.verdict.outcome() == Some(Outcome::Loss));
        let is_proven = found.verdict != Verdict::Unknown || is_last_hope;
        assert_eq!(choice.is_proven, is_proven, "{}", context());
        let keeps_outcome = truth_of(choice.cell).verdict.outcome() == truth.verdict.outcome();
        assert!(keeps_outcome || !choice.is_proven, "{}", context());
    }
    let is_excused = was_stopped && found.main_line.is_empty();
    assert!(is_excused || main_line_fits(game, found), "{}", context());
}

/// Checks that a search with no limit gives the exact value of the position and of every move.
fn check_exact(search: &Session, table: &Session, game: &Game) {
    let found = assess(search, game, None);
    check(&found, &assess(table, game, None), game, false);
    let mut verdicts = found.moves.iter().map(|m| m.verdict).chain([found.verdict]);
    assert!(verdicts.all(|verdict| verdict.value().is_some()), "{} {game:?}", game.rules());
}

fn main_line_fits(game: &Game, found: &Assessment) -> bool {
    if found.verdict == Verdict::Unknown || game.ending().is_some() {
        return found.main_line.is_empty();
    }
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
    is_legal && plies > 0 && ends_rightly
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
        check_exact(&search, &table, &game);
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
                on_threads(threads, || check_exact(&search, &table, &game));
            }
        }
    }
}

/// How the search is run on each sample.
#[derive(Clone, Copy)]
struct Trial {
    memory: Option<u64>,
    /// The limit of the run in which the settled samples are counted.
    visits: u64,
    /// The limit of a second run, which is only checked for false claims.
    milliseconds: u64,
}

/// Whether the search settles a game within so many visits. What it says is checked.
fn settles(search: &Session, game: &Game, truth: &Assessment, visits: u64) -> bool {
    let limit = VisitLimit::new(visits);
    match search.prove(&ProveRequest::new(request_for(game)), &limit).map_err(Error::from) {
        Ok(response) => {
            let found = response.analysis.assessment.unwrap();
            check(&found, truth, game, limit.is_cancelled());
            found.verdict != Verdict::Unknown
        }
        Err(Error::Cancelled) => false,
        Err(error) => panic!("{error}"),
    }
}

/// For each of the rules, `count` random games with the table's assessments.
fn random_samples(all_rules: &[Rules], count: usize) -> Vec<Vec<(Game, Assessment)>> {
    let mut random = fastrand::Rng::with_seed(2);
    let samples_of = |rules: &Rules| {
        let table = session(rules, Engine::Retrograde, None);
        let games = (0..count).map(|_| random_game(rules, 24, &mut random));
        games.map(|game| with_truth(game, &table)).collect()
    };
    all_rules.iter().map(samples_of).collect()
}

fn with_truth(game: Game, table: &Session) -> (Game, Assessment) {
    let truth = assess(table, &game, None);
    (game, truth)
}

/// Checks the search on samples, in groups of the same rules, and asserts that it settles at least
/// `least_percent` of the wins, of the losses and of the draws. The floors lie well below what
/// the search reaches, so that tuning it does not fail them.
fn check_samples(groups: &[Vec<(Game, Assessment)>], trial: Trial, least_percent: [usize; 3]) {
    let mut counted = Vec::new();
    for samples in groups {
        let new_search = || session(samples[0].0.rules(), Engine::Search, trial.memory);
        // On one thread and with no clock, the same samples are settled in every run.
        on_threads(1, || {
            let search = new_search();
            for (game, truth) in samples {
                counted
                    .push((truth.verdict.outcome(), settles(&search, game, truth, trial.visits)));
            }
        });
        // A deadline stops the search anywhere. It may know little then, but nothing false.
        for (threads, samples) in
            [1, 2, 8].into_iter().zip(samples.chunks(samples.len().div_ceil(3)))
        {
            let search = new_search();
            for (game, truth) in samples {
                let found =
                    on_threads(threads, || assess(&search, game, milliseconds(trial.milliseconds)));
                check(&found, truth, game, true);
            }
        }
    }
    for (outcome, least) in
        [Outcome::Win, Outcome::Loss, Outcome::Draw].into_iter().zip(least_percent)
    {
        let all = counted.iter().filter(|(truth, _)| *truth == Some(outcome)).count();
        let settled = counted.iter().filter(|&&sample| sample == (Some(outcome), true)).count();
        assert!(all > 0 && 100 * settled >= least * all, "{outcome:?}: {settled} of {all} settled");
    }
}

/// The search passes only where 13 moves or more are legal.
fn games_with_passes() -> Vec<Rules> {
    let under =
        |vanish| [rules(10, 2, 3, 3, vanish), Rules::with_total(5, 4, 3, 5, vanish).unwrap()];
    VANISH_RULES.map(under).concat()
}

#[test]
fn passes_give_no_wrong_verdict_under_histories_and_caps() {
    let trial = Trial { memory: None, visits: 10_000, milliseconds: 30 };
    check_samples(&random_samples(&games_with_passes(), 60), trial, [85, 70, 0]);
}

#[test]
fn a_table_that_thrashes_gives_no_wrong_verdict() {
    let mut games = small_games();
    games.extend(VANISH_RULES.map(|vanish| rules(4, 4, 4, 4, vanish)));
    games.extend(games_with_passes());
    let trial = Trial { memory: Some(THRASHING_BYTES), visits: 5_000, milliseconds: 15 };
    check_samples(&random_samples(&games, 24), trial, [75, 75, 20]);
}

#[test]
fn samples_of_4x4_and_5x5_agree_with_their_tables() {
    let under =
        |vanish| [rules(4, 4, 4, 4, vanish), rules(4, 4, 3, 4, vanish), rules(5, 5, 3, 3, vanish)];
    let trial = Trial { memory: None, visits: 10_000, milliseconds: 30 };
    check_samples(&random_samples(&VANISH_RULES.map(under).concat(), 24), trial, [85, 70, 25]);
}

/// Nearly all random games of these rules are draws, so the samples come from the table's puzzles:
/// each is a win, its best move leaves a loss, and its second best a draw.
#[test]
fn wins_and_losses_with_line_5_agree_with_the_diagram() {
    let rules = rules(5, 5, 5, 5, Vanish::AfterPlace);
    let table = session(&rules, Engine::Diagram, None);
    let mut samples = Vec::new();
    for plies in [3, 5, 7, 9] {
        let mut request = PuzzlesRequest::new(plies);
        request.count = 3;
        for puzzle in table.puzzles(&request, &()).unwrap().puzzles {
            let game = Game::from_position(&rules, Limits::default(), puzzle.position).unwrap();
            let (game, truth) = with_truth(game, &table);
            for choice in [&truth.moves[0], &truth.moves[1]] {
                let mut after = game.clone();
                after.play(choice.cell).unwrap();
                samples.push(with_truth(after, &table));
            }
            samples.push((game, truth));
        }
    }
    // No closed set of this game is small enough to finish, so the draws need only not be wrong.
    let trial = Trial { memory: None, visits: 10_000, milliseconds: 30 };
    check_samples(&[samples], trial, [90, 70, 0]);
}

#[test]
#[ignore = "slow"]
fn samples_of_5x5_with_line_4_agree_with_their_tables() {
    let games = VANISH_RULES.map(|vanish| rules(5, 5, 4, 4, vanish));
    let trial = Trial { memory: None, visits: 50_000, milliseconds: 60 };
    check_samples(&random_samples(&games, 120), trial, [85, 65, 35]);
}
