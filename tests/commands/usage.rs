//! Flags, JSON, exit statuses and refusals.

use serde_json::json;
use tempfile::TempDir;

use crate::common::{run, run_in};

#[test]
fn analyze_prints_the_documented_json() {
    let legal = |cell: u8, result: &str, plies: u8| {
        json!({
            "cell": cell, "result": result, "plies": plies,
            "at_most": null, "at_least": null, "safe_for": null, "estimate": null,
        })
    };
    let expected = json!({
        "x": [2, 4], "o": [1, 8], "turn": "x", "result": "win", "plies": 5, "winner": "x", "ended_by": null,
        "moves": [legal(5, "win", 5), legal(3, "loss", 4), legal(6, "loss", 4), legal(7, "loss", 4), legal(9, "loss", 4)],
        "at_least": null, "safe_for": null, "estimate": null, "lineless": false,
        "recommended": 5, "main_line": [], "repetition": 2, "max_plies": null,
        "history_changed": false, "at_most": null, "proven": true, "engines": ["retrograde"],
        "rules": {"board": "3x3", "line": 3, "keep": 3, "vanish": "after-place"},
    });
    for position in ["2 1 4 8", "--x 2,4 --o 1,8 --turn x", "2 1 4 8 --table results/3x3.table"] {
        let mut report = run(&format!("analyze --json {position}")).json();
        let line = std::mem::replace(&mut report["main_line"], json!([]));
        assert_eq!(report, expected);
        assert_eq!(
            run(&format!("analyze --json --x 2,4 --o 1,8 '{line}'")).json()["ended_by"],
            "line"
        );
    }
}

#[test]
fn each_ending_is_named() {
    for (game, ended_by, result) in [
        ("1 4 2 5 3", "line", "loss"),
        ("13246879132468", "repetition", "draw"),
        ("2 1 --max-plies 2", "max-plies", "draw"),
        ("1 2 3 5 4 6 8 7 9 --keep all", "full-board", "draw"),
    ] {
        for command in ["analyze", "prove", "prove --engine search"] {
            let report = run(&format!("{command} --json {game}")).json();
            assert_eq!(
                (&report["ended_by"], &report["result"], &report["moves"]),
                (&json!(ended_by), &json!(result), &json!([]))
            );
        }
    }
}

#[test]
fn prove_names_its_engines_and_says_when_it_skips_the_search() {
    assert_eq!(run("prove --json").json()["engines"], json!(["search", "retrograde"]));
    assert_eq!(run("prove --json --engine search").json()["engines"], json!(["search"]));
    assert_eq!(run("prove --json --engine retrograde").json()["engines"], json!(["retrograde"]));
    assert!(run("prove --board 5x5").text().contains("Search: skipped"));
}

#[test]
fn history_is_said_to_have_changed_the_answer_only_when_it_did() {
    for command in ["analyze", "prove", "prove --engine search"] {
        assert!(run(&format!("{command} --max-plies 12")).text().contains("History changed"));
        assert!(!run(&format!("{command} --max-plies 13")).text().contains("History changed"));
    }
}

#[test]
fn expect_sets_the_status() {
    for (arguments, status) in [
        ("prove --expect x", 0),
        ("prove --expect draw", 1),
        ("analyze 5 --expect draw", 0),
        ("analyze 2 --expect o", 1),
    ] {
        assert_eq!(run(arguments).status, status, "{arguments}");
    }
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    for (arguments, parts) in [
        ("prove --board 9x8", &["72 cells"][..]),
        ("prove --board 3", &["4x3"]),
        ("prove --keep 0", &["at least 1"]),
        ("prove --line 0", &["1 to 255"]),
        ("prove --board 8x8 --keep 11", &["128-bit"]),
        ("prove --repetition 1", &["2 or more"]),
        ("prove --memory lots", &["not a size"]),
        ("solve --repetition 3", &["--repetition"]),
        ("lookahead", &["--plies"]),
        ("analyze --table results/3x3.table --keep 4", &["--keep 4", "keep 3", "3x3.table"]),
        ("analyze --table Cargo.toml", &["Cargo.toml", "not an arrange-line table"]),
        ("analyze --table nowhere", &["cannot read nowhere"]),
        ("prove 1 4 2 5 3 --certificate c", &["the game is over"]),
    ] {
        run(arguments).refused(parts);
    }
}

#[test]
fn a_game_that_cannot_fit_is_refused_with_both_sizes() {
    for command in ["prove --engine retrograde", "solve", "analyze 1 --engine retrograde"] {
        run(&format!("{command} --board 8x8 --line 5 --keep 6")).refused(&["needs", "is free"]);
    }
    run("solve --board 8x8 --keep all").refused(&["needs over 18.4 EB"]);
    run("solve --board 5x5 --line 4 --keep 4 --memory 100MB")
        .refused(&["needs 6", "only 100 MB is free"]);
}

#[test]
fn an_unwritable_path_fails_before_the_solve_could() {
    let too_large = "--board 8x8 --line 5 --keep 6";
    run(&format!("solve {too_large} --out no/such/folder"))
        .refused(&["cannot write no/such/folder"]);
    run(&format!("solve {too_large} --out tests")).refused(&["not a regular file"]);
}

#[test]
fn a_dry_run_sizes_a_game_and_writes_nothing() {
    let folder = TempDir::new().unwrap();
    let plan =
        run_in(folder.path(), "solve --board 6x6 --line 4 --keep 4 --dry-run --out t --json", "")
            .json();
    assert_eq!(plan["positions"], 1_220_096_908_800u64);
    assert!((10_000_000_000..12_000_000_000).contains(&plan["memory_bytes"].as_u64().unwrap()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_pipe_gets_no_progress_bar_and_no_colour() {
    let ran = run("solve --board 4x4 --line 4 --keep 4");
    assert_eq!(ran.stderr, "");
    assert!(!ran.text().contains('\x1b'));
}

#[test]
fn every_command_has_an_example_in_its_help_and_completes() {
    let script = run("completions bash").text();
    let serve = cfg!(feature = "serve").then_some("serve");
    for command in [
        "prove",
        "solve",
        "analyze",
        "verify",
        "audit",
        "export",
        "lookahead",
        "play",
        "completions",
    ]
    .into_iter()
    .chain(serve)
    {
        assert!(
            run(&format!("{command} --help")).text().contains(&format!("  arrange-line {command}")),
            "{command}"
        );
        assert!(script.contains(command));
    }
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_success() {
    for arguments in ["prove --expect o", "verify tests/data/batch/moves.csv --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = crate::common::command(crate::common::BINARY);
        let output = command.args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
    }
}

#[test]
fn a_file_is_never_mistaken_for_another() {
    for arguments in ["audit -", "prove --certificate -", "solve --out -"] {
        run(arguments).refused(&["not a stream"]);
    }
    run("audit results/3x3.certificate --table results/3x3.table").refused(&["one file"]);
}

#[test]
fn history_does_not_make_a_small_search_run_out_of_memory() {
    for game in ["--board 9x1 8,4,1,2,3,5", "--board 4x4 --keep 2 --vanish before-place 10,4,3,8"] {
        assert!(run(&format!("prove {game} --threads 2")).text().contains("engines agree"));
    }
}
