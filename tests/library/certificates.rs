//! Certificates pass when they are true, and fail when they are not.

use std::fs;

use arrange_line::{
    Analyst, Audit, Error, FileProblem, Game, Limits, Repetition, Rules, Side, Solver, Table,
    Vanish, audit,
};
use tempfile::NamedTempFile;

use crate::history::dithering_game;
use crate::{VANISH_RULES, rules};

fn certify(table: &Table, game: &Game) -> String {
    let file = NamedTempFile::new().unwrap();
    Analyst::new(table).certify(game, file.path()).unwrap();
    fs::read_to_string(file.path()).unwrap()
}

fn check(text: &str) -> Result<Audit, Error> {
    let file = NamedTempFile::new().unwrap();
    fs::write(file.path(), text).unwrap();
    audit(file.path(), None, &())
}

fn fault(text: &str) -> String {
    check(text).unwrap().fault.expect("the audit should fail").reason
}

fn main_proof() -> String {
    let rules = Rules::default();
    certify(&Solver::new(&rules).solve().unwrap(), &Game::new(&rules, Limits::default(), Side::X))
}

#[test]
fn certificates_of_many_games_and_histories_pass() {
    let (mut random, mut with_barred) = (fastrand::Rng::with_seed(4), 0);
    for vanish in VANISH_RULES {
        for (width, height, line, keep) in
            [(3, 3, 3, 3), (4, 2, 3, 3), (3, 3, 3, 2), (5, 1, 2, 1), (3, 3, 3, 5)]
        {
            let rules = rules(width, height, line, keep, vanish);
            let table = Solver::new(&rules).solve().unwrap();
            for plies in [0, 1, 3, 8, 14, 21, 30, 45] {
                let cap = random.bool().then(|| plies + random.u32(1..20));
                let limits = Limits::new(Repetition::at(random.u32(2..=3)).unwrap(), cap);
                let game = dithering_game(&rules, limits, plies as usize, &mut random);
                let report = check(&certify(&table, &game)).unwrap();
                assert_eq!(report.fault, None, "{game:?}");
                let claim = report.claim.unwrap();
                assert_eq!(claim.value, Analyst::new(&table).value(&game).unwrap());
                with_barred += usize::from(claim.barred > 0);
            }
        }
    }
    assert!(with_barred > 20);
}

#[test]
fn every_missing_fact_is_caught() {
    let proof = main_proof();
    let facts: Vec<&str> = proof
        .lines()
        .filter(|line| line.starts_with("win ") || line.starts_with("hold "))
        .collect();
    assert!(facts.len() > 100);
    for fact in facts {
        assert!(
            fault(&proof.replace(&format!("\n{fact}\n"), "\n")).contains("no fact says"),
            "{fact}"
        );
    }
}

#[test]
fn a_cycle_passed_off_as_a_win_is_caught() {
    // Nobody can make a line here. The forgery answers every defence, but only by going round.
    let rules = rules(4, 1, 3, 1, Vanish::AfterPlace);
    let proof =
        certify(&Solver::new(&rules).solve().unwrap(), &Game::new(&rules, Limits::NONE, Side::X));
    let forge = |line: &str| match line.strip_prefix("hold ") {
        Some(fact) => format!("{line}\nwin {}\n", fact.replace(" ever ", " 21 ")),
        None => format!("{}\n", line.replace(" draw", " win 23")),
    };
    assert!(fault(&proof.lines().map(forge).collect::<String>()).contains("wins within 19 plies"));
}

#[test]
fn relabelled_values_are_caught() {
    let proof = main_proof();
    assert!(fault(&proof.replace("win 13\n", "draw\n")).contains("`move 2 draw` is not proved"));
    assert!(fault(&proof.replace("win 13\n", "win 15\n")).contains("holds for 12 plies"));
    assert!(fault(&proof.replace("win 13\n", "win 11\n")).contains("wins within 9 plies"));
    assert!(
        fault(&proof.replace("move 5 draw", "move 5 loss 8"))
            .contains("`move 5 loss 8` is not proved")
    );
    assert!(
        fault(&proof.replace("value win 13", "value draw")).contains("not the best of its moves")
    );
    assert!(fault(&proof.replace("move 5 draw\n", "")).contains("legal moves"));
    assert!(check(&proof.replace("after-place", "before-place")).unwrap().fault.is_some());
}

#[test]
fn a_file_that_is_no_whole_certificate_is_an_error() {
    let proof = main_proof();
    let problem = |text: &str| match check(text) {
        Err(Error::File { problem, .. }) => problem,
        other => panic!("{other:?}"),
    };
    assert!(matches!(problem(&proof[..proof.len() / 2]), FileProblem::Truncated(_)));
    assert!(matches!(
        problem(&proof.replace("certificate 1", "certificate 2")),
        FileProblem::Newer(_)
    ));
    assert!(matches!(problem("x,o,turn\n"), FileProblem::Foreign(_)));
    assert!(
        matches!(problem(&proof.replace("move 5", "move 50")), FileProblem::Damaged(why) if why.contains("line 15"))
    );
    assert_eq!(check(&format!("\u{feff}{}", proof.replace('\n', "\r\n"))).unwrap().fault, None);
}

#[test]
fn under_history_a_fact_does_not_serve_the_other_colour() {
    let forged = check(include_str!("../data/colour-swapped.certificate")).unwrap();
    assert!(forged.fault.is_some());
}
