//! `cargo bench` prints the tables of `docs/performance.md`; `cargo bench -- NAME` prints one.

mod textbook;
mod trial;

use std::hint::black_box;
use std::time::Instant;

use arrange_line::{Count, Solver};
use rayon::prelude::*;

use trial::Contestant::{OneThread, Ours, Portable, Textbook};
use trial::{Trial, race};

const TABLES: [(&str, fn()); 4] =
    [("baseline", baseline), ("growth", growth), ("threads", threads), ("bandwidth", bandwidth)];
const LARGE_GAMES: [&str; 2] = ["5x5 4 4 after-place", "4x4 4 5 after-place"];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, request] = &arguments[..]
        && flag == trial::FLAG
    {
        return trial::perform(request);
    }
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let wanted = arguments.iter().find(|argument| !argument.starts_with('-'));
    for (name, print) in TABLES {
        if wanted.is_none_or(|wanted| name.contains(wanted.as_str())) {
            println!("\n{name}\n");
            print();
        }
    }
}

fn baseline() {
    heading(&["Textbook", "Ours, 1 thread", "Speed", "Memory"]);
    for (game, runs) in [("3x3 3 3", 31), ("4x4 3 3", 5), ("4x4 4 4", 1)] {
        let game = &format!("{game} after-place");
        let [theirs, ours] = race(game, [Textbook, OneThread], runs);
        let memory = ours.megabytes.zip(theirs.megabytes).map(|(ours, theirs)| ours / theirs);
        let memory = memory.map_or("?".into(), |ratio| format!("{ratio:.2}×"));
        let speed = format!("{:.0}×", theirs.seconds / ours.seconds);
        row(game, &[cost(&theirs), cost(&ours), speed, memory]);
    }
}

fn growth() {
    heading(&["Positions", "Longest", "Cost", "Positions a second"]);
    for game in [
        "4x4 4 4 after-place",
        "5x4 4 4 after-place",
        "6x4 4 4 after-place",
        "5x5 4 4 after-place",
        "5x5 4 4 before-place",
        "5x5 4 4 after-check",
        "4x4 4 5 after-place",
        "8x8 3 3 after-place",
    ] {
        let [ours] = race(game, [Ours], 3);
        let positions = Solver::new(&trial::rules(game)).plan().positions;
        let rate = format!("{:.1} billion", positions as f64 / ours.seconds / 1e9);
        row(game, &[Count(positions).to_string(), ours.census[3].to_string(), cost(&ours), rate]);
    }
}

fn threads() {
    let all = format!("{} threads against 1", rayon::current_num_threads());
    heading(&[&all, "Best vectors against portable"]);
    for game in LARGE_GAMES {
        let [ours, one_thread, portable] = race(game, [Ours, OneThread, Portable], 5);
        let gain = |slower: Trial| format!("{:.2}×", slower.seconds / ours.seconds);
        row(game, &[gain(one_thread), gain(portable)]);
    }
}

fn bandwidth() {
    heading(&["Memory reads at", "The solve lasts as long as"]);
    for game in LARGE_GAMES {
        let [ours] = race(game, [Ours], 3);
        let bytes = Solver::new(&trial::rules(game)).plan().memory;
        let seconds = time_to_read(bytes);
        let speed = format!("{:.0} GB/s", bytes as f64 / seconds / 1e9);
        let reads = format!("{:.0} reads of its table", ours.seconds / seconds);
        row(game, &[speed, reads]);
    }
}

/// The best time in which all threads read this many bytes in order.
fn time_to_read(bytes: u64) -> f64 {
    let words = vec![1u64; bytes as usize / 8];
    let once = |_| {
        let started = Instant::now();
        let chunks = black_box(&words).par_chunks(1 << 18);
        black_box(chunks.map(|chunk| chunk.iter().sum::<u64>()).sum::<u64>());
        started.elapsed().as_secs_f64()
    };
    (0..5).map(once).fold(f64::INFINITY, f64::min)
}

fn cost(trial: &Trial) -> String {
    let time = match trial.seconds {
        ..0.1 => format!("{:.1} ms", trial.seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    };
    time + &trial.megabytes.map(|size| format!(", {size:.0} MB")).unwrap_or_default()
}

fn heading(columns: &[&str]) {
    println!(
        "| Board, line, keep | {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len() + 1)
    );
}

fn row(game: &str, cells: &[String]) {
    println!("| {} | {} |", game.trim_end_matches(" after-place"), cells.join(" | "));
}
