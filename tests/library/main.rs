//! The library, held to a slow and plain reference.

mod certificates;
mod checkpoints;
mod engines;
mod history;
mod opponent;
mod reference;
mod table_audits;
mod table_files;

use arrange_line::{Keep, Rules, Vanish};

const VANISH_RULES: [Vanish; 3] = [Vanish::AfterPlace, Vanish::BeforePlace, Vanish::AfterCheck];

fn rules(width: usize, height: usize, line: usize, keep: usize, vanish: Vanish) -> Rules {
    Rules::new(width, height, line, Keep::Marks(keep), vanish).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
