//! `cargo bench --bench suite` runs the search on positions whose values are known from tables.
//!
//! The first, third, fifth … rows of `positions.csv` are for tuning, and the others for reports.
//!
//! | After `--` | Effect |
//! |---|---|
//! | `--tuning` | takes the half that is for tuning |
//! | `--against=BINARY` | runs another build on each position too, and gives the ratio of the times |
//! | `--threads` | races all threads against one, on the positions of both halves that take one over a second |
//! | `--sample` | writes `positions.csv` anew, which takes some minutes and 11 GB |

mod sample;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Instant;

const BINARY: &str = env!("CARGO_BIN_EXE_arrange-line");
const POSITIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/suite/positions.csv");
const TIME_LIMIT: &str = "--time-limit=10";
const STATUS_OF_UNKNOWN: i32 = 3;

/// The sums over some positions. One that stays unknown counts with all that it spent.
#[derive(Default)]
struct Totals {
    positions: u32,
    settled: u32,
    nodes: u64,
    seconds: f64,
}

fn main() {
    let has_flag = |flag| std::env::args().any(|argument| argument == flag);
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !has_flag("--bench") {
        return;
    }
    if has_flag("--sample") {
        return std::fs::write(POSITIONS, sample::positions(BINARY)).expect("the file is written");
    }
    let rows = std::fs::read_to_string(POSITIONS).expect("the file is there");
    if has_flag("--threads") {
        return race_threads(rows.lines().skip(1));
    }
    let other = std::env::args().find_map(|it| Some(it.strip_prefix("--against=")?.to_owned()));
    let binaries: Vec<&str> = [BINARY].into_iter().chain(other.as_deref()).collect();
    let mut groups = BTreeMap::<String, [Totals; 2]>::new();
    for row in rows.lines().skip(if has_flag("--tuning") { 1 } else { 2 }).step_by(2) {
        let columns: Vec<&str> = row.split(',').collect();
        let [_, line, keep, _, _, _, _, result, _] = columns[..] else { panic!("{row}") };
        let kind = if result == "win" { "wins" } else { "losses" };
        let marks = if keep == "all" { "keep all" } else { "vanishing marks" };
        let totals = groups.entry(format!("Line {line}, {marks}: {kind}")).or_default();
        for (binary, totals) in binaries.iter().zip(totals) {
            prove(binary, &[], row, totals);
        }
    }
    println!("| Positions | Build | Settled | Nodes | Time | Speed |\n|---|---|--:|--:|--:|--:|");
    for (group, totals) in groups {
        let slowest = totals[binaries.len() - 1].seconds;
        for (build, totals) in ["this", "other"].iter().zip(&totals[..binaries.len()]) {
            let Totals { positions, settled, nodes, seconds } = totals;
            let work = format!("{nodes} | {seconds:.2} s | {:.1}×", slowest / seconds);
            println!("| {group} | {build} | {settled} of {positions} | {work} |");
        }
    }
}

fn race_threads<'a>(rows: impl Iterator<Item = &'a str>) {
    let [mut one, mut all] = [0.0; 2];
    let mut proofs = 0;
    for row in rows {
        let [mut alone, mut together] = [(); 2].map(|()| Totals::default());
        prove(BINARY, &["--threads=1"], row, &mut alone);
        if alone.seconds > 1.0 && alone.settled == 1 {
            prove(BINARY, &[], row, &mut together);
            (one, all, proofs) = (one + alone.seconds, all + together.seconds, proofs + 1);
        }
    }
    println!(
        "{proofs} proofs take {one:.1} s on one thread and {all:.1} s on all: {:.1}×",
        one / all
    );
}

/// The flags for the first columns of a row, which name the rules and the position.
fn flags(row: &str) -> impl Iterator<Item = String> {
    let names = ["board", "line", "keep", "vanish", "x", "o", "turn"];
    let flag = |(name, value): (&str, &str)| format!("--{name}={}", value.replace(' ', ","));
    names.into_iter().zip(row.split(',')).map(flag)
}

/// Runs one whole process. A wrong winner ends the benchmark.
fn prove(binary: &str, more_flags: &[&str], row: &str, totals: &mut Totals) {
    let winner = if row.contains(",x,win,") || row.contains(",o,loss,") { "x" } else { "o" };
    let mut command = Command::new(binary);
    command.args(["prove", "--engine=search", TIME_LIMIT, "--expect", winner]).args(flags(row));
    command.args(more_flags);
    let started = Instant::now();
    let output = command.output().expect("the binary runs");
    totals.seconds += started.elapsed().as_secs_f64();
    let is_unknown = output.status.code() == Some(STATUS_OF_UNKNOWN);
    assert!(output.status.success() || is_unknown, "{row}: {output:?}");
    let text = String::from_utf8_lossy(&output.stdout);
    let summary = text.lines().find(|line| line.starts_with("Search:")).expect("it has a summary");
    let digits: String = summary.chars().filter(char::is_ascii_digit).collect();
    totals.nodes += digits.parse::<u64>().expect("the summary counts the nodes");
    totals.settled += u32::from(!is_unknown);
    totals.positions += 1;
}
