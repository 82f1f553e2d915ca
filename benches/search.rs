//! `cargo bench --bench search` prints the table of `docs/search.md`.
//!
//! Each job is a whole process on all threads, and the time is the median of its runs. A job that
//! takes over half a second is run on one thread too.

use std::process::Command;
use std::time::Instant;

use serde_json::Value as Json;

const BINARY: &str = env!("CARGO_BIN_EXE_arrange-line");

/// The flags of `prove --engine search`, and how many times to run it.
const JOBS: [(&str, usize); 17] = [
    ("--board 7x7 --line 4 --keep 4 25 1 26 2 24 3", 9),
    ("--board 8x8 --line 5 --keep 6 28 1 29 8 19 57 37 64", 9),
    ("--board 6x5 --line 4 --keep 4", 5),
    ("--board 6x6 --line 4 --keep 4", 5),
    ("--board 7x7 --line 4 --keep 4", 5),
    ("--board 8x8 --line 4 --keep 4", 5),
    ("--board 4x4 --line 4 --keep 4", 3),
    ("--board 5x4 --line 4 --keep 4 --vanish after-check --shortest", 3),
    ("--board 7x7 --line 4 --keep 4 --shortest", 1),
    ("--board 8x8 --line 4 --keep 4 --shortest", 1),
    ("--board 5x5 --line 4 --keep all", 5),
    ("--board 6x5 --line 4 --keep all", 5),
    ("--board 7x4 --line 4 --keep all", 5),
    ("--board 8x4 --line 4 --keep all", 3),
    ("--board 9x4 --line 4 --keep all", 3),
    ("--board 10x4 --line 4 --keep all", 1),
    ("--board 7x7 --line 5 --keep all", 5),
];

fn main() {
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Flags | Result | Time | Against one thread |\n|---|---|--:|--:|");
    for (flags, runs) in JOBS {
        let (seconds, answer) = median(flags, runs);
        let result = answer["result"].as_str().expect("an answer has a result");
        let distance = answer["plies"].as_u64().map_or(String::new(), |it| format!(" in {it}"));
        let gain = match seconds > 0.5 {
            true => format!("{:.1}×", median(&format!("{flags} --threads 1"), runs).0 / seconds),
            false => String::new(),
        };
        println!("| `{flags}` | {result}{distance} | {seconds:.3} s | {gain} |");
    }
}

fn median(flags: &str, runs: usize) -> (f64, Json) {
    let mut timed: Vec<(f64, Json)> = (0..runs).map(|_| prove(flags)).collect();
    timed.sort_by(|left, right| left.0.total_cmp(&right.0));
    timed.swap_remove(runs / 2)
}

fn prove(flags: &str) -> (f64, Json) {
    let mut command = Command::new(BINARY);
    command.args(["prove", "--engine", "search", "--json"]).args(flags.split(' '));
    let started = Instant::now();
    let output = command.output().expect("the binary runs");
    let seconds = started.elapsed().as_secs_f64();
    (seconds, serde_json::from_slice(&output.stdout).expect("the answer is JSON"))
}
