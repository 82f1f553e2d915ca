//! A command keeps within `--memory` and answers as it would without, or says why it cannot.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use crate::common::{BINARY, command, run, run_in};

/// The program's own code takes about this much more memory in a build for tests.
const UNOPTIMISED_CODE_BYTES: u64 = 3_000_000;
const SMALL_LIMIT: u64 = 16_000_000;

/// Runs a command under a limit, watches its peak of resident memory, and gives its output.
#[track_caller]
fn run_within(limit: u64, folder: &Path, arguments: &str) -> String {
    let output = folder.join("output");
    let mut child = command(BINARY)
        .args(arguments.split(' '))
        .args(["--quiet", "--memory", &limit.to_string()])
        .env_remove("RAYON_NUM_THREADS")
        .current_dir(folder)
        .stdout(File::create(&output).unwrap())
        .spawn()
        .unwrap();
    let peak_so_far = |status: String| {
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(1024 * line.trim().strip_suffix(" kB")?.parse::<u64>().ok()?)
    };
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
        peak = status.ok().and_then(peak_so_far).unwrap_or(peak);
    }
    assert!(child.wait().unwrap().success(), "{arguments}");
    assert!(peak <= limit + UNOPTIMISED_CODE_BYTES, "{arguments} took {peak} bytes of {limit}");
    fs::read_to_string(output).unwrap()
}

fn keep_a_small_limit(solve: &str, commands: &[&str]) {
    let folder = TempDir::new().unwrap();
    let unlimited = |arguments: &str| run_in(folder.path(), arguments, "").text();
    unlimited(&format!("solve {solve} --out t"));
    unlimited("export --table t --sample 5000 --out rows.csv");
    for command in commands {
        let arguments = format!("{command} --table t");
        let output = run_within(SMALL_LIMIT, folder.path(), &arguments);
        assert!(output == unlimited(&arguments), "{arguments}");
    }
}

const LONG_ROWS: &str = "export --limit 60000 --format jsonl --move-values";

#[test]
fn commands_on_a_table_of_format_1_keep_a_small_limit() {
    keep_a_small_limit(
        "--board 4x4 --line 4 --keep 4 --vanish after-check",
        &[
            "analyze 1 2 3",
            "verify rows.csv --json",
            "audit --sample 3000",
            "export --sample 3000",
            LONG_ROWS,
            "puzzles --plies 7 --count 100",
            "strategy",
        ],
    );
}

#[test]
fn commands_on_a_diagram_keep_a_small_limit() {
    keep_a_small_limit(
        "--engine diagram --board 4x4 --line 4 --keep 4",
        &["verify rows.csv --json", "audit --sample 3000", LONG_ROWS, "puzzles --plies 5"],
    );
}

#[test]
fn a_table_in_memory_leaves_room_for_the_program() {
    let game = "--board 4x4 --line 4 --keep 4";
    let plan = |flags: &str| run(&format!("solve {game} --dry-run --json {flags}")).json();
    let table = plan("")["memory_bytes"].as_u64().unwrap();
    let tight = format!("--memory {SMALL_LIMIT}");
    assert!(table < SMALL_LIMIT && plan(&tight)["fits"] == false);
    let analysis = |flags: &str| run(&format!("analyze {game} --json --time-limit 0 {flags}"));
    assert_eq!(analysis(&tight).json(), analysis("").json());

    let folder = TempDir::new().unwrap();
    run_within(SMALL_LIMIT, folder.path(), &format!("solve {game}"));
    for command in ["solve", "solve --out t", LONG_ROWS] {
        run_within(table + 12_000_000, folder.path(), &format!("{command} {game}"));
    }
}

#[test]
fn a_table_that_compresses_badly_is_written_within_a_small_limit() {
    let solve = "solve --board 4x4 --line 4 --keep 4 --vanish after-check --out t";
    run_within(SMALL_LIMIT, TempDir::new().unwrap().path(), solve);
}

#[test]
fn the_least_memory_of_an_ordinary_game_is_enough() {
    let solve = "solve --board 4x4 --line 4 --keep all";
    let least = run(&format!("{solve} --dry-run --json")).json()["least_memory_bytes"].as_u64();
    run(&format!("{solve} --memory {}", least.unwrap())).text();
}

#[test]
fn what_cannot_be_cut_into_batches_is_refused() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    run("solve --board 4x4 --line 3 --keep 3 --out t").text();
    run("puzzles --table t --plies 3 --count 100000 --memory 16MB")
        .refused(&["these puzzles needs", "under --memory"]);
    run("prove --certificate c").text();
    let padding = "# a comment\n".repeat(200_000);
    let certificate = fs::read_to_string(folder.path().join("c")).unwrap();
    fs::write(folder.path().join("c"), certificate + &padding).unwrap();
    run("audit c --memory 16MB").refused(&["this certificate needs", "under --memory"]);
}

#[test]
fn a_limit_that_cannot_be_kept_draws_a_warning_and_still_bounds_the_work() {
    let tiny = run("analyze --memory 1MB --json");
    assert!(tiny.stderr.contains("the program itself takes"), "{tiny:?}");
    assert_eq!(tiny.json(), run("analyze --json").json());
    run("solve --board 4x4 --line 4 --keep 4 --memory 1MB").refused(&["is free under --memory"]);

    assert!(run("analyze --memory 16MB --threads 3").stderr.contains("room for 2 threads"));
    assert_eq!(run("analyze --memory 16MB --threads 2").stderr, "");
}

#[test]
fn the_search_proves_a_draw_in_little_more_memory_than_it_needs() {
    let folder = TempDir::new().unwrap();
    let prove = "prove --engine search --board 4x4 --line 4 --keep 4 --expect draw";
    run_within(100_000_000, folder.path(), prove);
}
