//! Holds the engine to the sweep, which shares nothing with it but the rules.

use crate::batch::Sampler;
use crate::game::{Rules, Side, Vanish};
use crate::solver::Solver;

/// Compares every position without a line, the census, and what play can reach.
fn compare_with_the_sweep(rules: &Rules) {
    let solver = Solver::new(rules);
    let (diagram, sweep) = (solver.solve_diagram().unwrap(), solver.solve().unwrap());
    let (mut ours, mut theirs) = (diagram.reader(), sweep.reader());
    for position in Sampler::new(rules, Side::X, 0).positions() {
        assert_eq!(
            ours.value(&position).unwrap(),
            theirs.value(&position).unwrap(),
            "{rules}: {position:?}"
        );
    }
    let [ours, theirs] = [&diagram, &sweep].map(|table| {
        let longest = table.longest_win().unwrap().map(|win| table.value(&win).unwrap());
        let census = table.full_positions().unwrap();
        (census.decided.clone(), census.draws, longest, table.reachable(&()).unwrap())
    });
    assert_eq!(ours, theirs, "{rules}");
}

fn compare_under_each_rule(width: usize, height: usize, line: usize, total: usize) {
    for vanish in Vanish::ALL {
        compare_with_the_sweep(&Rules::with_total(width, height, line, total, vanish).unwrap());
    }
}

#[test]
fn every_position_of_the_smallest_games_has_the_sweeps_value() {
    for (width, height) in [(2, 1), (2, 2), (1, 5), (3, 2), (7, 1), (2, 4), (3, 3)] {
        for line in 1..=4 {
            for total in 1..(width * height).min(7) {
                compare_under_each_rule(width, height, line, total);
            }
        }
    }
}

#[test]
fn every_position_on_the_largest_boards_has_the_sweeps_value() {
    for (width, height, line, total) in [(8, 8, 2, 2), (64, 1, 2, 2), (9, 7, 1, 1)] {
        compare_under_each_rule(width, height, line, total);
    }
}

#[test]
#[ignore = "slow"]
fn every_position_of_the_small_games_has_the_sweeps_value() {
    let games = [
        (3, 3, 3, 7),
        (3, 3, 3, 8),
        (4, 3, 3, 5),
        (4, 3, 3, 6),
        (5, 2, 4, 8),
        (4, 4, 3, 5),
        (4, 4, 3, 6),
        (4, 3, 4, 7),
        (8, 8, 2, 3),
    ];
    for (width, height, line, total) in games {
        compare_under_each_rule(width, height, line, total);
    }
}
