//! The search's reviews, held to the tables'.

use arrange_line::api::{AnalyzeRequest, ChooseRequest, Engine, ReviewedMove, Session};
use arrange_line::{Game, Grade, Level, Limits, Rules, Side, Vanish};

use crate::{VANISH_RULES, bounds_fit, milliseconds, random_game, request_for, rules, session};

fn review(session: &Session, game: &Game, time_limit: u64) -> Vec<ReviewedMove> {
    let mut request = AnalyzeRequest::new(request_for(game));
    request.time_limit = milliseconds(time_limit);
    session.review(&request, &()).unwrap()
}

/// Checks that the review says nothing false, and returns each row with the table's.
fn checked_review(table: &Session, game: &Game, time_limit: u64) -> Vec<[ReviewedMove; 2]> {
    let found = review(&session(game.rules(), Engine::Search, None), game, time_limit);
    let truth = review(table, game, time_limit);
    assert_eq!(found.len(), truth.len());
    let check = |(found, truth): (ReviewedMove, ReviewedMove)| {
        let context = format!("{} {game:?}: {found:?} against {truth:?}", game.rules());
        assert!(bounds_fit(found.bounds, found.verdict, truth.verdict), "{context}");
        assert!(found.grade.is_none() || found.grade == truth.grade, "{context}");
        let is_poor = matches!(found.grade, Some(Grade::Slower | Grade::Mistake));
        let is_listed = found.best.contains(&found.cell);
        assert!(
            found.grade.is_none() || !found.best.is_empty() && is_listed != is_poor,
            "{context}"
        );
        assert!(!found.is_decisive || truth.is_decisive, "{context}");
        assert!(!found.missed_win || found.best_verdict.outcome() == truth.best_verdict.outcome());
        assert_eq!(truth.missed_win || truth.allowed_loss, truth.grade == Some(Grade::Mistake));
        [found, truth]
    };
    found.into_iter().zip(truth).map(check).collect()
}

#[test]
fn a_hurried_review_says_nothing_false_with_any_history_and_cap() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut graded = 0;
    for rules in VANISH_RULES.map(|vanish| rules(4, 4, 4, 4, vanish)) {
        let table = session(&rules, Engine::Retrograde, None);
        for time_limit in [0, 10, 50, 200].repeat(4) {
            let rows = checked_review(&table, &random_game(&rules, 30, &mut random), time_limit);
            graded += rows.iter().filter(|[found, _]| found.grade.is_some()).count();
        }
    }
    assert!(graded > 0);
}

fn good_against_easy(rules: &Rules, seed: u64) -> Game {
    let players = session(rules, Engine::Search, None);
    let mut game = Game::new(rules, Limits::default(), Side::X);
    while game.ending().is_none() {
        let mut request = ChooseRequest::new(request_for(&game));
        request.level = [Level::Good, Level::Easy][(seed as usize + game.moves().len()) % 2];
        request.seed = seed;
        game.play(players.choose(&request, &()).unwrap().choice.unwrap().cell).unwrap();
    }
    game
}

/// The short wins take a small part of the limit, and the rest is spent on the quiet moves.
#[test]
#[ignore = "slow"]
fn every_mistake_that_turns_on_a_line_within_9_plies_is_flagged() {
    let rules = rules(5, 5, 4, 4, Vanish::AfterPlace);
    let table = session(&rules, Engine::Retrograde, None);
    let mut mistakes = 0;
    for seed in 0..3 {
        for [found, truth] in checked_review(&table, &good_against_easy(&rules, seed), 10_000) {
            let is_short = |plies: Option<u32>| plies.is_some_and(|plies| plies <= 9);
            let missed_win = truth.missed_win && is_short(truth.best_verdict.plies());
            let allowed_loss = truth.allowed_loss && is_short(truth.verdict.plies());
            assert!(
                found.missed_win >= missed_win && found.allowed_loss >= allowed_loss,
                "{found:?}"
            );
            mistakes += usize::from(missed_win || allowed_loss);
        }
    }
    assert!(mistakes > 0);
}
