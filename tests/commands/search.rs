//! Answers without a table, from the command line.

use serde_json::json;
use tempfile::TempDir;

use crate::common::{run, run_in};

const LARGE: &str = "--board 8x8 --line 5 --keep 5";

#[test]
fn auto_searches_a_game_that_no_table_could_hold_and_says_so() {
    let ran = run("prove --json --board 7x7 --line 4 --keep 4 25 1 26 2 24 3");
    assert!(ran.stderr.contains("Engine: search"), "{ran:?}");
    let report = ran.json();
    assert_eq!((&report["plies"], &report["recommended"]), (&json!(1), &json!(23)));
    assert_eq!((&report["engines"], &report["proven"]), (&json!(["search"]), &json!(true)));
}

#[test]
fn an_unsettled_position_is_unknown_with_status_3_even_if_a_draw_was_expected() {
    for command in ["prove", "analyze", "prove --expect draw"] {
        let ran = run(&format!("{command} {LARGE} --time-limit 0"));
        assert_eq!(ran.status, 3, "{ran:?}");
        assert!(ran.stdout.contains("Unknown") && !ran.stdout.contains("draw"), "{ran:?}");
    }
}

#[test]
fn a_bound_is_worded_as_one() {
    let flags = "prove --engine search --board 6x6 --line 4 --keep 4";
    assert!(run(flags).text().contains("X wins within"));
    let report = run(&format!("{flags} --json")).json();
    assert!(report["plies"].is_null() && report["at_most"].as_u64().unwrap() >= 21);
}

#[test]
fn every_move_is_settled_on_request_and_wherever_that_is_cheap() {
    for flags in
        ["--board 8x8 --line 3 --keep 3", "--all-moves --board 6x6 --line 4 --keep 6 15 1 16 36"]
    {
        let report = run(&format!("prove --json --engine search {flags}")).json();
        assert!(report["moves"].as_array().unwrap().iter().all(|m| m["result"] != "unknown"));
    }
}

#[test]
fn either_engine_certifies_the_outcome_and_an_unknown_gets_no_certificate() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    assert_eq!(run(&format!("prove {LARGE} --time-limit 0 --certificate c")).status, 3);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    for engine in ["--engine search", "--outcome-only"] {
        run(&format!("prove --board 4x4 --line 3 {engine} --certificate c")).text();
        let text = std::fs::read_to_string(folder.path().join("c")).unwrap();
        assert!(text.starts_with("arrange-line certificate 2\n"));
        let claim = &run("audit c --json").json()["claim"];
        assert_eq!((&claim["plies"], &claim["at_most"]), (&json!(null), &json!(5)));
    }
}

#[test]
fn a_certificate_without_move_lines_is_not_said_to_be_of_a_finished_game() {
    let folder = TempDir::new().unwrap();
    let proof = include_str!("../data/format-1/3x3.certificate");
    let kept: Vec<_> = proof.lines().filter(|line| !line.starts_with("move ")).collect();
    std::fs::write(folder.path().join("c"), kept.join("\n")).unwrap();
    let ran = run_in(folder.path(), "audit c", "");
    assert!(ran.status == 1 && ran.stdout.contains("no `move` lines"), "{ran:?}");
}

#[test]
fn every_level_plays_a_large_game_and_perfect_says_what_its_move_rests_on() {
    let play = |flags: &str| {
        let arguments = format!("play {LARGE} --as o --time-limit 0.02 {flags}");
        run_in(&crate::common::project(), &arguments, "quit\n").text()
    };
    for level in ["easy", "good"] {
        assert!(play(&format!("--level {level} 1 9 2 10 3 11 4 13")).contains("X plays 5.\n"));
    }
    assert!(play("").contains("(an estimate, not proven)"));
    assert!(play("28 1 29 8 30 57").contains("(proven: X wins in 3 plies)"));
}

#[test]
fn with_vary_the_seed_picks_among_the_best_moves_only() {
    let opening = |flags: &str| {
        let text =
            run_in(&crate::common::project(), &format!("play --as o {flags}"), "quit\n").text();
        text.split("X plays ").nth(1).unwrap()[..1].to_owned()
    };
    for engine in ["retrograde", "search"] {
        let seeded = |seed| opening(&format!("--engine {engine} --vary --seed {seed}"));
        let openings: std::collections::BTreeSet<_> = (0..16).map(seeded).collect();
        assert_eq!(Vec::from_iter(openings), ["2", "4", "6", "8"]);
    }
    assert_eq!([1, 2, 3].map(|seed| opening(&format!("--seed {seed}"))), ["2"; 3]);
}

#[test]
fn a_shared_limit_is_a_rule_like_the_others() {
    let report = run("prove --json --keep-total 7 --vanish before-place").json();
    assert_eq!((&report["plies"], &report["recommended"]), (&json!(9), &json!(5)));
    assert_eq!((&report["rules"]["keep_total"], &report["rules"]["keep"]), (&json!(7), &json!(4)));
    assert_eq!(run("analyze --json --keep-total 6").text(), run("analyze --json").text());
    run("analyze --table results/3x3.table --keep-total 5")
        .refused(&["--keep-total 5 contradicts"]);
}
