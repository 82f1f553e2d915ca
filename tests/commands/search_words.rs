//! What the command line says of a search that has not settled everything.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value as Json, json};

use crate::common::{BINARY, Ran, command, project, run, run_in};

const LINE_5: &str = "--engine search --board 5x5 --line 5 --keep 5 --time-limit 0.2";
/// X must now block at 5.
const THREAT: &str = "13,1,7,2,19,3,20,4";

#[test]
fn shortest_gives_the_exact_distance() {
    let game = "--engine search --board 4x4 --line 4 --keep 4 --vanish after-check 15 6 5 4";
    assert!(run(&format!("prove --shortest {game}")).text().contains("X wins in 17 plies"));
}

#[test]
fn a_bound_comes_with_the_one_from_below_and_an_unknown_move_with_its_safety_and_estimate() {
    let game = "prove --engine search --board 6x6 --line 4 --keep 4";
    let text = run(game).text();
    for part in ["It takes at least", ">=", "safe ", "Estimates of the unknown moves", "--shortest"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
    let report = run(&format!("{game} --json")).json();
    assert!(report["at_least"].as_u64().unwrap() <= 21 && report["safe_for"].is_null());
    for legal in report["moves"].as_array().unwrap() {
        let is_unknown = legal["result"] == "unknown";
        assert_eq!([legal["safe_for"].is_u64(), legal["estimate"].is_f64()], [is_unknown; 2]);
        assert_eq!(legal["at_least"].is_u64(), legal["at_most"].is_u64());
    }
}

#[test]
fn the_last_move_that_is_not_proved_to_lose_is_proven() {
    let ran = run(&format!("analyze {LINE_5} {THREAT}"));
    assert!(ran.status == 3 && ran.stdout.contains("Every move but 5 loses."), "{ran:?}");
    let report: Json =
        serde_json::from_str(&run(&format!("analyze --json {LINE_5} {THREAT}")).stdout).unwrap();
    assert_eq!(
        [&report["result"], &report["recommended"], &report["proven"]],
        [&json!("unknown"), &json!(5), &json!(true)]
    );
}

#[test]
fn a_review_flags_a_proved_blunder_that_it_cannot_grade() {
    let text = run(&format!("analyze --review {LINE_5} {THREAT},25,5")).text();
    assert!(text.contains("at ply 9: X25 loses in 2; 5 would have blocked."), "{text}");
    let row = &run(&format!("analyze --review --json {LINE_5} {THREAT},25,5")).json()["review"][8];
    let flags = [&row["grade"], &row["missed_win"], &row["allowed_loss"], &row["alternative"]];
    assert_eq!(flags, [&json!(null), &json!(false), &json!(true), &json!(5)]);
}

#[test]
fn a_table_fills_the_flags_too() {
    let row = &run("analyze --review --json 2 1 4 8 3").json()["review"][4];
    assert_eq!([&row["missed_win"], &row["alternative"]], [&json!(true), &json!(5)]);
}

#[test]
fn a_draw_does_not_say_that_unknown_moves_lose() {
    let text = run("prove --engine search --board 7x7 --line 4 --keep 4 --max-plies 9").text();
    assert!(text.contains("and perhaps with a move that is still unknown"), "{text}");
}

#[test]
fn a_draw_says_if_no_line_can_be_made() {
    for (rules, why) in
        [("7x7", "neither side ever holds 4 marks"), ("3x3 --keep 4", "does not fit")]
    {
        let text = run(&format!("prove --engine search --line 4 --board {rules}")).text();
        assert!(text.contains("no line can ever be made") && text.contains(why), "{text}");
    }
}

#[test]
fn the_long_line_of_a_draw_is_cut_in_the_text_alone() {
    let game = "analyze --board 4x4 --line 4 --keep 4";
    let text = run(game).text();
    let line = text.lines().find(|line| line.starts_with("Main line")).unwrap();
    assert!(line.matches(['X', 'O']).count() == 10 && line.contains("one of many"), "{line}");
    assert!(run(&format!("{game} --json")).json()["main_line"].as_array().unwrap().len() > 10);
}

#[test]
fn verify_lists_the_optimal_cells() {
    for engine in ["auto", "search"] {
        let ran =
            run_in(&project(), &format!("verify --json --engine {engine} -"), "moves\n2 1 4 8\n");
        assert_eq!(ran.json()["best"], json!([5]));
    }
}

#[test]
fn a_pipe_hears_of_a_long_search_and_a_signal_makes_it_answer() {
    let mut search = command(BINARY);
    search.args("prove --shortest --json --board 6x6 --line 4 --keep 4 --memory 500MB".split(' '));
    let mut child = search.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let line = log.find(|line| line.contains("X wins within")).unwrap();
    assert!(
        ["at least", "of 36 moves settled", "best so far X", "B"]
            .iter()
            .all(|it| line.contains(it))
    );
    // `timeout` sends two signals, and the second must not lose the answer.
    for _ in 0..2 {
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    }
    let ran = Ran::from(child.wait_with_output().unwrap());
    let report: Json = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.status, &report["result"]), (130, &json!("win")));
    assert!(report["at_least"].as_u64() <= Some(21) && report["at_most"].as_u64() >= Some(21));
}
