//! Tables of games with an odd limit on the marks of both sides together.

mod reference;

use std::collections::BTreeMap;

use arrange_line::{Cell, Census, Game, Limits, Rules, Side, Solver, Table, Value, Vanish, audit};
use serde::Deserialize;

fn counts_of(census: &Census) -> BTreeMap<Option<u32>, u64> {
    let decided = census.by_plies().map(|(plies, count)| (Some(plies), count));
    decided.chain([(None, census.draws())]).filter(|&(_, count)| count > 0).collect()
}

/// Compares every position, the census and the reachable counts, and audits the file.
fn check_against_the_reference(rules: &Rules) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.table");
    let in_memory = Solver::new(rules).solve_to_file(&path).unwrap();
    let from_file = Table::open(&path).unwrap();
    assert_eq!(from_file.rules(), rules);

    let reached = reference::reachable(rules);
    let values =
        reference::values(rules, &reached.iter().map(|(marks, _)| marks).collect::<Vec<_>>());
    let mut full = BTreeMap::new();
    let mut unfinished = BTreeMap::new();
    let mut moves = 0;
    for (marks, turn) in &reached {
        let position = reference::position(rules, marks, *turn);
        let value = values[marks];
        assert_eq!(in_memory.value(&position).unwrap(), value, "{rules}: {position:?}");
        assert_eq!(from_file.value(&position).unwrap(), value, "{rules}: {position:?}");
        moves += reference::children(rules, marks).len() as u64;
        if value != Value::Loss(0) {
            *unfinished.entry(value.plies()).or_default() += 1;
            if Some(marks.len()) == rules.keep_total() && *turn == Side::O {
                *full.entry(value.plies()).or_default() += 1;
            }
        }
    }
    assert_eq!(counts_of(from_file.full_positions().unwrap()), full, "{rules}");
    let counted = from_file.reachable(&()).unwrap();
    assert_eq!(counted.positions, reached.len() as u64, "{rules}");
    assert_eq!(counted.moves, moves, "{rules}");
    assert_eq!(counts_of(&counted.unfinished), unfinished, "{rules}");
    for sample in [None, Some(50)] {
        let fault = audit(&path, sample, &()).unwrap().fault;
        assert!(fault.is_none(), "{rules}: {fault:?}");
    }
}

/// Each game is its width, height, line and total.
fn check_games(games: &[[usize; 4]]) {
    for &[width, height, line, total] in games {
        for vanish in [Vanish::AfterPlace, Vanish::BeforePlace, Vanish::AfterCheck] {
            check_against_the_reference(
                &Rules::with_total(width, height, line, total, vanish).unwrap(),
            );
        }
    }
}

#[test]
fn totals_of_one_and_three_match_the_reference() {
    check_games(&[[2, 1, 1, 1], [3, 3, 1, 1], [3, 3, 2, 1], [3, 3, 1, 3], [3, 3, 3, 3]]);
    check_games(&[[2, 2, 2, 3], [3, 3, 2, 3], [4, 1, 2, 3], [7, 1, 2, 3]]);
}

#[test]
fn a_total_of_five_matches_the_reference() {
    check_games(&[
        [3, 2, 3, 5],
        [3, 3, 1, 5],
        [3, 3, 2, 5],
        [8, 1, 2, 5],
        [3, 3, 3, 5],
        [5, 2, 3, 5],
    ]);
}

#[test]
fn a_total_of_seven_matches_the_reference() {
    check_games(&[[4, 2, 3, 7], [4, 2, 4, 7], [3, 3, 3, 7]]);
}

#[test]
fn larger_tables_pass_the_audit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.table");
    for [width, height, line, total] in [[5, 2, 3, 9], [4, 3, 3, 7], [4, 4, 4, 7], [6, 6, 3, 5]] {
        let rules = Rules::with_total(width, height, line, total, Vanish::AfterPlace).unwrap();
        Solver::new(&rules).solve_to_file(&path).unwrap();
        let fault = audit(&path, None, &()).unwrap().fault;
        assert!(fault.is_none(), "{rules}: {fault:?}");
    }
}

#[derive(Deserialize)]
struct KnownGame {
    rules: String,
    positions: Vec<KnownPosition>,
}

#[derive(Deserialize)]
struct KnownPosition {
    moves: Vec<usize>,
    value: String,
    move_values: BTreeMap<usize, String>,
}

#[test]
fn the_known_answers_hold() {
    let games: Vec<KnownGame> =
        serde_json::from_str(include_str!("../data/keep-total.json")).unwrap();
    for known in games {
        let words: Vec<&str> = known.rules.split(' ').collect();
        let ["--board", "3x3", "--line", "3", "--keep-total", total, "--vanish", vanish, ..] =
            words[..]
        else {
            panic!("unexpected rules: {}", known.rules);
        };
        let rules =
            Rules::with_total(3, 3, 3, total.parse().unwrap(), vanish.parse().unwrap()).unwrap();
        let table = Solver::new(&rules).solve().unwrap();
        for position in known.positions {
            let mut game = Game::new(&rules, Limits::NONE, Side::X);
            for &number in &position.moves {
                game.play(Cell::from_number(number).unwrap()).unwrap();
            }
            let analysis = arrange_line::Analyst::new(&table).analyze(&game).unwrap();
            let moves = analysis
                .moves
                .iter()
                .map(|played| (played.cell.number(), played.value.to_string()));
            assert_eq!(analysis.value.to_string(), position.value, "{rules}: {:?}", position.moves);
            assert_eq!(moves.collect::<BTreeMap<_, _>>(), position.move_values, "{rules}");
        }
    }
}

#[test]
fn a_saved_table_still_opens_and_is_still_written_the_same() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/3x3-total-5.table");
    let rules = Rules::with_total(3, 3, 3, 5, Vanish::AfterPlace).unwrap();
    assert_eq!(Table::open(saved).unwrap().rules(), &rules);
    assert!(audit(saved, None, &()).unwrap().fault.is_none());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.table");
    Solver::new(&rules).solve_to_file(&path).unwrap();
    assert_eq!(std::fs::read(path).unwrap(), std::fs::read(saved).unwrap());
}
