//! `cargo bench --bench search` prints the table of `docs/search.md`.
//!
//! Each job is a whole process on all threads, and the time is the median of its runs.

use std::process::Command;
use std::time::Instant;

use serde_json::Value as Json;

const BINARY: &str = env!("CARGO_BIN_EXE_arrange-line");

/// The flags of `prove --engine search`, and how many times to run it.
const JOBS: [(&str, usize); 15] = [
    ("--board 7x7 --line 4 --keep 4 25 1 26 2 24 3", 9),
    ("--board 8x8 --line 5 --keep 6 28 1 29 8 19 57 37 64", 9),
    ("--board 6x5 --line 4 --keep 4", 5),
    ("--board 6x6 --line 4 --keep 4", 5),
    ("--board 7x7 --line 4 --keep 4", 5),
    ("--board 8x8 --line 4 --keep 4", 5),
    ("--board 8x8 --line 4 --keep 4 --threads 1", 5),
    ("--board 4x4 --line 4 --keep 4", 1),
    ("--board 4x4 --line 4 --keep 4 --threads 1", 1),
    ("--board 4x4 --line 4 --keep all", 3),
    ("--board 5x5 --line 4 --keep all", 1),
    ("--board 6x5 --line 4 --keep all", 3),
    ("--board 5x4 --line 4 --keep 4 --vanish after-check --shortest", 3),
    ("--board 7x7 --line 4 --keep 4 --shortest", 1),
    ("--board 8x8 --line 4 --keep 4 --shortest", 1),
];

fn main() {
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Flags | Result | Time |\n|---|---|--:|");
    for (flags, runs) in JOBS {
        let mut timed: Vec<(f64, Json)> = (0..runs).map(|_| prove(flags)).collect();
        timed.sort_by(|left, right| left.0.total_cmp(&right.0));
        let (seconds, answer) = &timed[runs / 2];
        let result = answer["result"].as_str().expect("an answer has a result");
        let distance = answer["plies"].as_u64().map(|plies| format!(" in {plies}"));
        println!("| `{flags}` | {result}{} | {seconds:.3} s |", distance.unwrap_or_default());
    }
}

fn prove(flags: &str) -> (f64, Json) {
    let mut command = Command::new(BINARY);
    command.args(["prove", "--engine", "search", "--json"]).args(flags.split(' '));
    let started = Instant::now();
    let output = command.output().expect("the binary runs");
    let seconds = started.elapsed().as_secs_f64();
    (seconds, serde_json::from_slice(&output.stdout).expect("the answer is JSON"))
}
