//! All that is proved of a value, as the worst and the best that it can still be.
//!
//! ```text
//! loss 2 < loss 4 < … < draw < … < win 3 < win 1
//!          └───────── bounds ─────────┘
//! ```

use std::fmt;

use super::value::{Outcome, Value};
use super::verdict::Verdict;
use crate::error::Error;
use crate::problem::Result;

/// The values that no proof has ruled out, for the side to move.
///
/// Its [`Verdict`] says who wins and how soon. The bounds also say how long that must take, and how
/// long a side whose fate is unknown can hold out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub(crate) worst: Value,
    pub(crate) best: Value,
}

impl Bounds {
    /// What [`safe_for`](Self::safe_for) gives where the side can never lose.
    pub const FOR_EVER: u32 = u16::MAX as u32;

    /// Neither side can force a line within so many plies.
    pub(crate) fn undecided_for(plies: u32) -> Self {
        Self { worst: Value::Loss(plies / 2 * 2 + 2), best: Value::Win(plies.div_ceil(2) * 2 + 1) }
    }

    /// The outcome, and the distance or the most that it can be.
    pub fn verdict(self) -> Verdict {
        match (self.worst, self.best) {
            (worst, best) if worst == best => Verdict::Exact(worst),
            (Value::Win(plies), _) => Verdict::WinWithin(plies),
            (_, Value::Loss(plies)) => Verdict::LossWithin(plies),
            _ => Verdict::Unknown,
        }
    }

    /// The fewest plies that a win or a loss can take, if its exact distance is not known.
    pub fn at_least(self) -> Option<u32> {
        match self.verdict() {
            Verdict::WinWithin(_) => self.best.plies(),
            Verdict::LossWithin(_) => self.worst.plies(),
            _ => None,
        }
    }

    /// If the outcome is unknown, the plies within which the side is proved not to lose.
    pub fn safe_for(self) -> Option<u32> {
        let safe_plies =
            self.worst.plies().map_or(Some(Self::FOR_EVER), |plies| plies.checked_sub(1));
        safe_plies.filter(|_| self.verdict() == Verdict::Unknown)
    }

    /// Whether no proof rules the value out.
    pub fn allows(self, value: Value) -> bool {
        (self.worst..=self.best).contains(&value)
    }

    pub(crate) fn allows_outcome(self, outcome: Outcome) -> bool {
        (self.worst.outcome()..=self.best.outcome()).contains(&outcome)
    }

    /// What follows from two proofs about the same thing. It is an error if they contradict.
    pub(crate) fn narrowed_by(self, other: Self) -> Result<Self> {
        let both = Self { worst: self.worst.max(other.worst), best: self.best.min(other.best) };
        if both.worst > both.best {
            return Err(Error::ProofsDiffer(format!("{self} against {other}")).into());
        }
        Ok(both)
    }

    /// What holds for both of two things.
    pub(crate) fn widened_by(self, other: Self) -> Self {
        Self { worst: self.worst.min(other.worst), best: self.best.max(other.best) }
    }

    /// The bounds of a position whose moves have these bounds, unless it has none.
    pub(crate) fn of_best(moves: impl IntoIterator<Item = Self>) -> Option<Self> {
        moves.into_iter().reduce(|one, other| Self {
            worst: one.worst.max(other.worst),
            best: one.best.max(other.best),
        })
    }

    /// What holds for every move of a position with these bounds: none is better than it.
    pub(crate) fn of_any_move(self) -> Self {
        Self { best: self.best, ..Self::undecided_for(0) }
    }

    /// The bounds of a move that leads to a position with these bounds.
    pub(crate) fn before(self) -> Self {
        Self { worst: self.best.before(), best: self.worst.before() }
    }

    /// The reverse of [`before`](Self::before).
    pub(crate) fn after(self) -> Self {
        let after = |value: Value| value.plies().map_or(value, |n| Value::decided_in(n - 1));
        Self { worst: after(self.best), best: after(self.worst) }
    }
}

impl From<Value> for Bounds {
    fn from(value: Value) -> Self {
        Self { worst: value, best: value }
    }
}

/// Prints as `loss 8 to win 11`, or as one value.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.verdict() {
            Verdict::Exact(value) => write!(f, "{value}"),
            _ => write!(f, "{} to {}", self.worst, self.best),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Value::{Draw, Loss, Win};
    use crate::testing::between;

    #[test]
    fn each_number_is_given_only_where_it_applies() {
        let read = |bounds: Bounds| (bounds.verdict(), bounds.at_least(), bounds.safe_for());
        assert_eq!(read(Win(7).into()), (Verdict::Exact(Win(7)), None, None));
        assert_eq!(read(between(Win(31), Win(9))), (Verdict::WinWithin(31), Some(9), None));
        assert_eq!(read(between(Loss(6), Loss(20))), (Verdict::LossWithin(20), Some(6), None));
        assert_eq!(read(between(Loss(8), Draw)), (Verdict::Unknown, None, Some(7)));
        assert_eq!(read(between(Draw, Win(9))), (Verdict::Unknown, None, Some(Bounds::FOR_EVER)));
    }

    #[test]
    fn a_move_takes_one_ply_more_than_the_position_after_it() {
        let position = Bounds::undecided_for(4);
        assert_eq!(position, between(Loss(6), Win(5)));
        assert_eq!(position.before(), Bounds::undecided_for(5));
        assert_eq!(position.before().after(), position);
    }

    #[test]
    fn proofs_that_contradict_each_other_are_an_error() {
        let won = between(Win(9), Win(1));
        assert_eq!(won.narrowed_by(Bounds::undecided_for(7)).unwrap(), Win(9).into());
        let problem = won.narrowed_by(Bounds::undecided_for(9)).unwrap_err();
        assert!(problem.to_string().ends_with("win 9 to win 1 against loss 10 to win 11"));
        assert!(matches!(problem.into(), Error::ProofsDiffer(_)));
    }
}
