//! Distances that the search narrows from both ends.

use std::ops::RangeInclusive;

use arrange_line::api::{AnalyzeRequest, ChooseRequest, Engine, GameRequest, ProveRequest};
use arrange_line::{Setup, Value, Vanish};

use crate::{VANISH_RULES, milliseconds, on_threads, random_game, request_for, rules, session};

/// Ruling out every shorter win costs far more beyond this many plies.
const LONGEST_QUICK_WIN: u32 = 21;

#[test]
fn the_shortest_win_is_the_tables_with_any_history_and_cap() {
    check_shortest_wins(0..=LONGEST_QUICK_WIN);
}

#[test]
#[ignore = "slow"]
fn a_long_shortest_win_is_the_tables_too() {
    check_shortest_wins(LONGEST_QUICK_WIN + 1..=u32::MAX);
}

fn check_shortest_wins(distances: RangeInclusive<u32>) {
    let mut random = fastrand::Rng::with_seed(3);
    let mut long_wins = 0;
    for rules in VANISH_RULES.map(|vanish| rules(4, 4, 4, 4, vanish)) {
        let [table, search] =
            [Engine::Retrograde, Engine::Search].map(|it| session(&rules, it, None));
        for nth in 0..150 {
            let mut request = ProveRequest::new(request_for(&random_game(&rules, 30, &mut random)));
            request.shortest = true;
            let truth = table.prove(&request, &()).unwrap().analysis.verdicts()[0];
            let Some(plies) = truth.plies().filter(|plies| distances.contains(plies)) else {
                continue;
            };
            let found = on_threads(1 + nth % 2, || search.prove(&request, &())).unwrap();
            let found = found.analysis.assessment.unwrap();
            assert_eq!(
                (found.verdict, found.main_line.len()),
                (truth, plies as usize),
                "{request:?}"
            );
            long_wins += usize::from(plies > 7);
        }
    }
    assert!(long_wins >= 10, "{long_wins}");
}

/// The limit is so long that the distance is exact well before it, which ends the work.
#[test]
fn spare_time_goes_to_a_shorter_win() {
    let search = || session(&rules(4, 4, 4, 4, Vanish::AfterCheck), Engine::Search, None);
    let game = GameRequest::new(Setup::from_moves("15 6 5 4"));
    let mut choose = ChooseRequest::new(game.clone());
    choose.time_limit = milliseconds(600_000);
    assert_eq!(
        search().choose(&choose, &()).unwrap().choice.unwrap().verdict,
        Value::Win(17).into()
    );
    let mut analyze = AnalyzeRequest::new(game);
    analyze.time_limit = choose.time_limit;
    assert_eq!(search().analyze(&analyze, &()).unwrap().verdicts(), [Value::Win(17).into()]);
}
