//! The line that tells how far a search has come, and when a log should get another.

use std::time::Duration;

use arrange_line::{Bounds, ByteSize, CellNames, SearchProgress, Seconds};

use super::words;

/// A search that ends sooner writes nothing to a log.
const FIRST_LINE: Duration = Duration::from_secs(1);
/// With no news, a log gets a line this often.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// What is proved of the position, and how the work stands. Each part fits a terminal's line.
pub fn parts(progress: &SearchProgress, names: CellNames) -> [String; 2] {
    let SearchProgress { ply, turn, bounds, moves, settled_moves, .. } = *progress;
    let choice = if bounds.verdict().outcome().is_some() { "best so far" } else { "best guess" };
    let (cell, memory) = (names.name(progress.best_guess), ByteSize(progress.memory));
    [
        format!("ply {ply}: {}", words::bounds(bounds, turn)),
        format!("{settled_moves} of {moves} moves settled; {choice} {turn}{cell}; {memory} in use"),
    ]
}

/// Remembers what a log was last told, and when.
#[derive(Default)]
pub struct Log(Option<(Duration, usize, Bounds)>);

impl Log {
    /// The line for the log, if one is due. Each move of a position's bounds is news.
    pub fn line(
        &mut self,
        progress: &SearchProgress,
        now: Duration,
        names: CellNames,
    ) -> Option<String> {
        let is_due = match self.0 {
            None => now >= FIRST_LINE,
            Some((then, ply, _)) if ply != progress.ply => now >= then + FIRST_LINE,
            Some((then, _, bounds)) => {
                let words = |bounds| words::bounds(bounds, progress.turn);
                words(bounds) != words(progress.bounds) || now >= then + LONGEST_SILENCE
            }
        };
        is_due.then(|| {
            self.0 = Some((now, progress.ply, progress.bounds));
            format!(
                "Searching for {}, {}",
                Seconds(now.as_secs_f64()),
                parts(progress, names).join("; ")
            )
        })
    }
}
