//! The diagram engine against the sweep, and on all threads against one: `cargo bench --bench diagram`.

use std::time::Instant;

use arrange_line::api::{Engine, Options, Session};
use arrange_line::{Count, Keep, Rules, Seconds, Vanish};

/// The side of the board, the line, the keep, the rule, and whether the sweep fits in memory.
const GAMES: [(usize, usize, usize, Vanish, bool); 7] = [
    (4, 4, 4, Vanish::AfterPlace, true),
    (4, 4, 4, Vanish::AfterCheck, true),
    (5, 4, 4, Vanish::AfterPlace, true),
    (5, 4, 4, Vanish::BeforePlace, true),
    (8, 4, 4, Vanish::BeforePlace, false),
    (5, 5, 5, Vanish::AfterPlace, false),
    (6, 5, 5, Vanish::AfterPlace, false),
];
const RUNS: usize = 3;

/// The least time of some solves, and the diagram's nodes.
fn measure(rules: &Rules, engine: Engine) -> (f64, u64) {
    let mut options = Options::default();
    options.engine = engine;
    let solve = |_| {
        let started = Instant::now();
        let session = Session::new(rules, options);
        let nodes = session.table(&()).unwrap().nodes().unwrap_or(0);
        (started.elapsed().as_secs_f64(), nodes)
    };
    (0..RUNS).map(solve).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn main() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    println!("| Game | Nodes | Time | Speed against one thread | Speed against the sweep |");
    println!("|---|--:|--:|--:|--:|");
    for (side, line, keep, vanish, has_sweep) in GAMES {
        let rules = Rules::new(side, side, line, Keep::Marks(keep), vanish).unwrap();
        let (time, nodes) = measure(&rules, Engine::Diagram);
        let against = |(other, _): (f64, u64)| format!("{:.2}×", other / time);
        let threads = against(one_thread.install(|| measure(&rules, Engine::Diagram)));
        let sweep =
            if has_sweep { against(measure(&rules, Engine::Retrograde)) } else { "".into() };
        println!("| {rules} | {} | {} | {threads} | {sweep} |", Count(nodes), Seconds(time));
    }
}
