//! A guess at how good a move is.

/// A guess at an unknown move, which is greater for a better move. It proves nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate {
    thousandths: i16,
}

impl Estimate {
    /// Rounds the guess, and keeps it within the range.
    pub(crate) fn new(guess: f64) -> Self {
        Self { thousandths: (guess.clamp(-1.0, 1.0) * 1000.0).round() as i16 }
    }

    /// The guess, from −1 to 1.
    pub fn as_f64(self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }
}
