//! Tells the user now and then how far a long solve is.
//!
//! Nobody knows beforehand how many passes there will be. But once they shrink, they do so at a
//! fairly steady rate, from which the rest can be guessed.

use std::time::Duration;

use crate::control::Control;
use crate::platform::clock::Instant;
use crate::units::Seconds;

const TIME_BETWEEN_NOTES: Duration = Duration::from_secs(30);
/// Early passes that do not shrink are taken to go on for this many more pairs.
const PAIRS_AFTER_A_START: usize = 6;
/// The census and the writing take about as long as this many of the longest pass.
const PASSES_TO_FINISH: f64 = 3.0;

pub(super) struct Outlook {
    pass_started: Instant,
    last_note: Instant,
    seconds_by_pass: Vec<f64>,
}

impl Outlook {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { pass_started: now, last_note: now, seconds_by_pass: Vec::new() }
    }

    pub fn begin_pass(&mut self) {
        self.pass_started = Instant::now();
    }

    pub fn end_pass(&mut self, plies: u32, control: &dyn Control) {
        self.seconds_by_pass.push(self.pass_started.elapsed().as_secs_f64());
        if self.last_note.elapsed() >= TIME_BETWEEN_NOTES {
            self.last_note = Instant::now();
            let spent: f64 = self.seconds_by_pass.iter().sum();
            let left = seconds_left(&self.seconds_by_pass);
            let percent = 100.0 * spent / (spent + left);
            control.note(&format!(
                "pass {plies} is done: roughly {percent:.0}% of the way, with {} to go",
                Seconds(left)
            ));
        }
    }
}

/// Odd and even passes do different work, so they are compared in pairs.
fn seconds_left(seconds_by_pass: &[f64]) -> f64 {
    let newest_first: Vec<f64> = seconds_by_pass.rchunks(2).map(|pair| pair.iter().sum()).collect();
    let last = newest_first.first().copied().unwrap_or(0.0);
    let longest = seconds_by_pass.iter().copied().fold(0.0, f64::max);
    last * pairs_to_come(&newest_first) + PASSES_TO_FINISH * longest
}

/// How long the remaining passes take, as a multiple of the last pair.
fn pairs_to_come(newest_first: &[f64]) -> f64 {
    // Passes that have hardly shrunk for long are likely to go on for as long again.
    let most = newest_first.len().max(PAIRS_AFTER_A_START) as f64;
    // A slow decline is lost in the noise of two neighbours, so it is taken over a longer span.
    let span = newest_first.len().div_ceil(4);
    match newest_first.get(span) {
        Some(&earlier) if earlier > newest_first[0] => {
            let rate = (newest_first[0] / earlier).powf(1.0 / span as f64);
            (rate / (1.0 - rate)).min(most)
        }
        _ => most,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_that_halve_have_as_much_left_as_the_last_pair_took() {
        assert_eq!(seconds_left(&[8.0, 8.0, 4.0, 4.0]), 8.0 + PASSES_TO_FINISH * 8.0);
        assert!(seconds_left(&[1.0, 2.0, 4.0, 8.0]).is_finite());
    }

    #[test]
    fn passes_that_stay_level_are_taken_to_be_halfway() {
        assert_eq!(seconds_left(&[1.0; 100]), 100.0 + PASSES_TO_FINISH);
    }
}
