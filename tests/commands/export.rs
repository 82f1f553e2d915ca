//! `export`, and `verify` reading it back.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;

use crate::common::{BINARY, Ran, project, run, run_in};

fn assert_reads_back(flags: &str, format: &str) -> usize {
    let text = run(&format!("export --format {format} {flags}")).text();
    let rows = text.lines().count() - usize::from(format == "csv");
    let summary = run_in(&project(), &format!("verify - {flags}"), text).text().replace(',', "");
    let expected = format!("{rows} rows {rows} claims tested: {rows} right 0 wrong. 0 bad rows.\n");
    assert_eq!(summary, expected, "{flags} {format}");
    rows
}

#[test]
fn both_formats_hold_every_3x3_position_and_read_back() {
    assert_eq!([assert_reads_back("", "csv"), assert_reads_back("", "jsonl")], [116_074; 2]);
}

#[test]
fn other_rules_and_numberings_read_back() {
    assert_eq!(assert_reads_back("--keep 2 --first o --zero-based", "csv"), 6_634);
    for format in ["csv", "jsonl"] {
        for flags in [
            "--keep all",
            "--keep 2 --vanish after-check",
            "--board 6x2 --line 2 --keep 2 --vanish before-place",
            "--board 4x4 --line 2 --keep 1 --vanish after-check",
        ] {
            assert!(assert_reads_back(flags, format) > 400);
        }
    }
}

#[test]
fn the_order_depends_on_neither_the_threads_nor_the_source() {
    let rows = run("export --threads 1").text();
    assert!(rows.starts_with("x,o,turn,result,plies,best\n,,x,win,13,2 4 6 8\n"));
    assert!(run("export --threads 5 --table results/3x3.table").text() == rows);
}

#[test]
fn filters_keep_just_their_rows() {
    let rows = |flags: &str| run(&format!("export {flags}")).text().lines().count() - 1;
    assert_eq!(rows("--result draw"), 13_193);
    assert_eq!(rows("--min-plies 16"), 48 + 16);
    assert_eq!(rows("--result win --min-plies 16"), 16);
    assert_eq!([rows("--limit 0"), rows("--limit 3000")], [0, 3000]);
}

#[test]
fn out_writes_the_same_rows_and_spares_the_table() {
    let folder = TempDir::new().unwrap();
    let run = |arguments| run_in(folder.path(), arguments, "");
    run("solve --keep 2 --out t").text();
    run("export --table t --out t").refused(&["overwrite"]);
    run("prove --table t --certificate ./t").refused(&["overwrite"]);
    run("export --table t --out rows.csv").text();
    let saved = std::fs::read_to_string(folder.path().join("rows.csv")).unwrap();
    assert!(saved == run("export --keep 2").text());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = crate::common::command(BINARY);
    command.arg("export").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn a_sample_larger_than_the_game_is_every_row_once() {
    for flags in ["--keep 2 --first o", "--keep all", "--keep-total 5 --result win"] {
        let sample = run(&format!("export --sample 1000000 {flags}"));
        assert!(sample.stderr.contains("no more"), "{flags}");
        let all = run(&format!("export {flags}")).text();
        assert!(sorted_lines(&sample.text()) == sorted_lines(&all), "{flags}");
    }
}

#[test]
fn a_sample_follows_its_seed_and_has_the_games_share_of_draws() {
    let sample = run("export --sample 5000 --seed 1 --threads 1").text();
    assert_eq!(sample.lines().count(), 5001);
    assert!(sample == run("export --sample 5000 --seed 1 --threads 3").text());
    assert!(sample != run("export --sample 5000 --seed 2").text());
    // Of all rows 11.4% are draws, so 568 are expected here, give or take 22.
    assert!((490..650).contains(&sample.matches("draw").count()));
}

#[test]
fn move_values_are_those_of_analyze_and_read_back() {
    let csv = run("export --move-values --limit 2 --zero-based").text();
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("x,o,turn,result,plies,best,value_0,value_1,"));
    assert!(lines[1].ends_with(",draw,win 13,draw,win 13,draw,win 13,draw,win 13,draw"));
    assert!(lines[2].starts_with("0,,o,draw,,4,,loss "));

    let jsonl = run("export --move-values --sample 5 --json").text();
    for line in jsonl.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let position = format!("--x '{}' --o '{}' --turn {}", row["x"], row["o"], row["turn"]);
        let analysis = run(&format!("analyze --json {position}")).json();
        let mut moves = analysis["moves"].as_array().unwrap().clone();
        moves.sort_by_key(|legal| legal["cell"].as_u64());
        for legal in &mut moves {
            for of_search in ["at_most", "at_least", "safe_for", "estimate"] {
                assert!(legal.as_object_mut().unwrap().remove(of_search).unwrap().is_null());
            }
        }
        assert_eq!(row["move_values"].as_array().unwrap(), &moves);
    }
    for (text, flags) in [(csv, "--zero-based"), (jsonl, "")] {
        let summary = run_in(&project(), &format!("verify - {flags}"), text).text();
        assert!(summary.contains("0 wrong. 0 bad rows"), "{summary}");
    }
}

#[test]
fn a_large_export_says_what_to_expect() {
    let mut command = crate::common::command(BINARY);
    command.args(["export", "--board", "4x3"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let ran = Ran::from(command.output().unwrap());
    let numbers: Vec<f64> =
        ran.stderr.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).collect();
    let [rows, megabytes] = numbers[..] else { panic!("{}", ran.stderr) };
    assert!((rows / ran.stdout.lines().count() as f64 - 1.0).abs() < 0.02);
    assert!((megabytes * 1e6 / ran.stdout.len() as f64 - 1.0).abs() < 0.1);
}

#[test]
fn a_filter_that_the_census_rules_out_says_so() {
    let ran = run("export --min-plies 18");
    assert!(ran.stderr.contains("more than 17 plies") && ran.stderr.contains("No position passes"));
    assert_eq!(ran.text().lines().count(), 1);
}
