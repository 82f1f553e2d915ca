//! One solve, in a process of its own so that its peak memory can be read.

use std::process::Command;
use std::time::Instant;

use arrange_line::{Keep, Kernel, Rules, Solver};
use serde::{Deserialize, Serialize};

use crate::textbook;

pub const FLAG: &str = "--trial";

#[derive(Serialize, Deserialize, Clone, Copy)]
pub enum Contestant {
    Textbook,
    /// On all threads, with the best vector instructions.
    Ours,
    OneThread,
    Portable,
}

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub census: [u64; 4],
    pub seconds: f64,
    /// Known on Linux only.
    pub megabytes: Option<f64>,
}

/// `game` is like `5x5 4 4 after-place`: the board, the line, the keep and the vanish rule.
pub fn rules(game: &str) -> Rules {
    let words: Vec<&str> = game.split(['x', ' ']).collect();
    let [width, height, line, keep] = [0, 1, 2, 3].map(|nth| words[nth].parse().unwrap());
    Rules::new(width, height, line, Keep::Marks(keep), words[4].parse().unwrap()).unwrap()
}

/// Runs the contestants turn about, and gives each one's median. They must agree on the census.
pub fn race<const N: usize>(game: &str, contestants: [Contestant; N], runs: usize) -> [Trial; N] {
    let mut trials = contestants.map(|contestant| (contestant, Vec::new()));
    for _ in 0..runs {
        for (contestant, trials) in &mut trials {
            let request = serde_json::to_string(&(game, contestant)).unwrap();
            let mut command = Command::new(std::env::current_exe().unwrap());
            let output = command.args([FLAG, &request]).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            trials.push(serde_json::from_slice::<Trial>(&output.stdout).unwrap());
        }
    }
    let census = trials[0].1[0].census;
    trials.map(|(_, mut trials)| {
        assert!(trials.iter().all(|trial| trial.census == census), "the censuses of {game} differ");
        trials.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        trials.swap_remove(runs / 2)
    })
}

/// The child's side.
pub fn perform(request: &str) {
    let (game, contestant): (String, Contestant) = serde_json::from_str(request).unwrap();
    let rules = rules(&game);
    let started = Instant::now();
    let solve = |kernel| {
        let table = Solver::new(&rules).kernel(kernel).solve().unwrap();
        let census = table.full_positions().unwrap();
        [census.wins(), census.losses(), census.draws(), census.longest().into()]
    };
    let census = match contestant {
        Contestant::Textbook => textbook::census(&rules),
        Contestant::Ours => solve(Kernel::Auto),
        Contestant::Portable => solve(Kernel::Portable),
        Contestant::OneThread => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
            pool.install(|| solve(Kernel::Auto))
        }
    };
    let seconds = started.elapsed().as_secs_f64();
    let trial = Trial { census, seconds, megabytes: peak_megabytes() };
    println!("{}", serde_json::to_string(&trial).unwrap());
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
