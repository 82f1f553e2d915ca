//! Both engines against the reference, on every reachable position.

use std::collections::BTreeMap;

use arrange_line::{
    Analyst, Census, Error, Game, Keep, Limits, Rules, Side, Solver, Value, Vanish,
};

use crate::reference::{self, Solution};
use crate::{VANISH_RULES, on_threads, rules};

/// Width, height, line and keep.
const GAMES: [(usize, usize, usize, usize); 19] = [
    (3, 3, 3, 3),
    (3, 3, 3, 2),
    (3, 3, 2, 2),
    (3, 3, 2, 3),
    (4, 2, 3, 3),
    (2, 4, 4, 3),
    (4, 3, 3, 2),
    // One row, one column.
    (7, 1, 3, 3),
    (1, 6, 2, 2),
    // Keep 1.
    (3, 1, 2, 1),
    (6, 1, 2, 1),
    (8, 8, 2, 1),
    // A line that everybody makes, and one that nobody can.
    (3, 2, 1, 2),
    (2, 2, 1, 1),
    (3, 2, 4, 2),
    // Ordinary tic-tac-toe.
    (3, 3, 3, 5),
    (3, 2, 3, 3),
    (5, 2, 2, 5),
    (1, 1, 2, 1),
];

fn counts(census: &Census) -> BTreeMap<Value, u64> {
    let decided = census
        .by_plies()
        .map(|(n, count)| (if n % 2 == 1 { Value::Win(n) } else { Value::Loss(n) }, count));
    decided.chain([(Value::Draw, census.draws())]).filter(|&(_, count)| count > 0).collect()
}

fn tally(solution: &Solution, counted: impl Fn(usize) -> bool) -> BTreeMap<Value, u64> {
    let mut counts = BTreeMap::new();
    for n in (0..solution.states.len()).filter(|&n| counted(n) && !solution.children[n].is_empty())
    {
        *counts.entry(solution.values[n]).or_default() += 1;
    }
    counts
}

fn check_against_reference(rules: &Rules) {
    let (solution, solver) = (reference::solve(rules), Solver::new(rules));
    let (table, search) = (solver.solve().unwrap(), solver.search());
    for (state, &value) in solution.states.iter().zip(&solution.values) {
        let position = state.position(rules);
        assert_eq!(table.value(&position).unwrap(), value, "{rules}: {position:?}");
        let proof =
            search.prove(&Game::from_position(rules, Limits::NONE, position).unwrap()).unwrap();
        assert_eq!(proof.outcome, value.outcome(), "{rules}: {position:?}");
    }

    let reachable = table.reachable(&()).unwrap();
    let finished = solution.children.iter().filter(|children| children.is_empty()).count();
    let sizes = [solution.states.len(), finished, solution.children.iter().map(Vec::len).sum()];
    assert_eq!(
        [reachable.positions, reachable.finished, reachable.moves],
        sizes.map(|n| n as u64),
        "{rules}"
    );
    assert_eq!(counts(&reachable.unfinished), tally(&solution, |_| true), "{rules}");

    let is_full = |n: usize| {
        let state = &solution.states[n];
        rules.keep() == Keep::All
            || state.turn == 0 && rules.keep() == Keep::Marks(state.marks[1].len())
    };
    let full = tally(&solution, is_full);
    assert_eq!(
        table.full_positions().map(counts),
        (rules.keep() != Keep::All).then(|| full.clone()),
        "{rules}"
    );
    let longest_win = table.longest_win().unwrap().map(|position| table.value(&position).unwrap());
    assert_eq!(
        longest_win,
        full.into_keys().find(|value| matches!(value, Value::Win(_))),
        "{rules}"
    );
}

#[test]
fn both_engines_match_on_every_reachable_position() {
    for (width, height, line, keep) in GAMES {
        for vanish in VANISH_RULES {
            on_threads(1, || check_against_reference(&rules(width, height, line, keep, vanish)));
        }
    }
}

/// From keep 4 on, a shelf's name is longer than the prefix that folds it.
#[test]
fn both_engines_match_with_four_marks_a_side() {
    for vanish in VANISH_RULES {
        on_threads(1, || check_against_reference(&rules(3, 3, 3, 4, vanish)));
    }
}

#[test]
fn the_search_is_right_from_many_roots_in_any_order_on_any_threads() {
    let mut random = fastrand::Rng::with_seed(1);
    let games = VANISH_RULES.map(|vanish| rules(3, 3, 3, 3, vanish));
    for rules in games
        .into_iter()
        .chain([rules(4, 2, 3, 3, Vanish::AfterPlace), rules(3, 3, 3, 2, Vanish::AfterCheck)])
    {
        let solution = reference::solve(&rules);
        for threads in [1, 2, 8] {
            on_threads(threads, || {
                for _ in 0..40 {
                    let root = random.usize(..solution.states.len());
                    let game = Game::from_position(
                        &rules,
                        Limits::NONE,
                        solution.states[root].position(&rules),
                    )
                    .unwrap();
                    let mut proof =
                        Solver::new(&rules).search().shuffled(random.u64(..)).prove(&game).unwrap();
                    proof.moves.sort_unstable();
                    let found = proof.moves.iter().map(|(_, outcome)| outcome.reversed());
                    let expected = solution.children[root]
                        .iter()
                        .map(|&child| solution.values[child].outcome());
                    assert!(found.eq(expected), "{rules}: {:?}", game.position());
                }
            });
        }
    }
}

#[test]
fn a_disagreement_between_the_engines_is_an_error() {
    let start = |rules: &Rules| Game::new(rules, Limits::default(), Side::X);
    let (ours, other) = (Rules::default(), rules(3, 3, 3, 4, Vanish::AfterPlace));
    let proof = Solver::new(&ours).search().prove(&start(&ours)).unwrap();
    let analysis =
        |rules| Analyst::new(&Solver::new(rules).solve().unwrap()).analyze(&start(rules)).unwrap();
    proof.confirm(&analysis(&ours)).unwrap();
    assert!(matches!(proof.confirm(&analysis(&other)), Err(Error::EnginesDiffer(_))));
}

#[test]
fn a_position_of_other_rules_is_refused() {
    let table = Solver::new(&Rules::default()).solve().unwrap();
    let game = Game::new(&rules(8, 8, 5, 10, Vanish::AfterPlace), Limits::NONE, Side::X);
    assert!(table.value(game.position()).is_err());
    assert!(Analyst::new(&table).analyze(&game).is_err());
    assert!(Solver::new(&Rules::default()).search().prove(&game).is_err());
}
