//! What is known of a position or a move, which may be less than its value.

use std::cmp::Reverse;

use super::value::{Outcome, Value};

/// What has been proved for the side to move. Unknown is no draw, and a bound is no distance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The value, with its exact distance.
    Exact(Value),
    /// A win that takes this many plies or fewer.
    WinWithin(u32),
    /// A loss that takes this many plies or fewer.
    LossWithin(u32),
    /// Nothing was settled in the time allowed.
    Unknown,
}

impl Verdict {
    /// The outcome, unless it is unknown.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Exact(value) => Some(value.outcome()),
            Self::WinWithin(_) => Some(Outcome::Win),
            Self::LossWithin(_) => Some(Outcome::Loss),
            Self::Unknown => None,
        }
    }

    /// The exact value, if it is known.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Exact(value) => Some(value),
            _ => None,
        }
    }

    /// The exact plies to the end of a win or a loss, if they are known.
    pub fn plies(self) -> Option<u32> {
        self.value().and_then(Value::plies)
    }

    /// The bound on a win or a loss whose exact distance is not known.
    pub fn at_most(self) -> Option<u32> {
        match self {
            Self::WinWithin(plies) | Self::LossWithin(plies) => Some(plies),
            _ => None,
        }
    }

    /// `win`, `loss`, `draw` or `unknown`.
    pub fn result_name(self) -> &'static str {
        self.outcome().map_or("unknown", Outcome::name)
    }

    /// Whether no value could fit both verdicts.
    pub fn contradicts(self, other: Self) -> bool {
        let Some((ours, theirs)) = self.outcome().zip(other.outcome()) else { return false };
        let is_longer = |exact: Self, bounded: Self| {
            exact.plies().zip(bounded.longest()).is_some_and(|(plies, most)| plies > most)
        };
        ours != theirs || is_longer(self, other) || is_longer(other, self)
    }

    /// The distance or its bound: the game is over by then under best play.
    pub(crate) fn longest(self) -> Option<u32> {
        self.plies().or(self.at_most())
    }

    /// Sorts the best first: short wins, long wins, draws, unknowns, long losses, short losses.
    pub(crate) fn best_first(self) -> impl Ord {
        let plies = self.longest().unwrap_or(0);
        match self.outcome() {
            Some(Outcome::Win) => (0, plies, Reverse(0)),
            Some(Outcome::Draw) => (1, 0, Reverse(0)),
            None => (2, 0, Reverse(0)),
            Some(Outcome::Loss) => (3, 0, Reverse(plies)),
        }
    }
}

impl From<Value> for Verdict {
    fn from(value: Value) -> Self {
        Self::Exact(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_contradicts_only_a_longer_distance_or_another_outcome() {
        let bound = Verdict::WinWithin(9);
        assert!(!bound.contradicts(Value::Win(7).into()));
        assert!(!bound.contradicts(Verdict::WinWithin(21)));
        assert!(!bound.contradicts(Verdict::Unknown));
        assert!(bound.contradicts(Value::Win(11).into()));
        assert!(bound.contradicts(Value::Draw.into()));
        assert!(Verdict::from(Value::Loss(4)).contradicts(Value::Loss(6).into()));
    }
}
