//! `export`, and `verify` reading it back.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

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
    let mut command = Command::new(BINARY);
    command.arg("export").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}
