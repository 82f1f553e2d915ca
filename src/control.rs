//! Progress reports out, cancellation in.

use crate::error::Error;
use crate::game::{Bounds, Cell, Side};
use crate::platform::clock::Deadline;
use crate::problem::Result;

/// Watches long work and may stop it. Any thread may call these methods.
///
/// `()` is the control that ignores progress and never cancels.
pub trait Control: Sync {
    /// A stage of `steps` steps begins; 0 means that their number is not known.
    fn begin(&self, _stage: &str, _steps: u64) {}

    /// The current stage has done `steps` more steps.
    fn advance(&self, _steps: u64) {}

    /// Something happened that the user should hear of, such as a resumed solve.
    fn note(&self, _message: &str) {}

    /// A long search of one position has finished another round.
    fn report(&self, _progress: &SearchProgress) {}

    /// Once this is true, the work stops soon with [`Error::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Whether a search that is cancelled answers with what it has proved, as if its time were up.
    fn takes_partial_answer(&self) -> bool {
        false
    }
}

/// What a search has found so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// The ply that comes next in the position, counted from 1. A review goes through them all.
    pub ply: usize,
    /// The side to move.
    pub turn: Side,
    /// What is proved for that side.
    pub bounds: Bounds,
    /// How many moves are legal.
    pub moves: usize,
    /// How many of them have a proved outcome.
    pub settled_moves: usize,
    /// The move that the search would play now.
    pub best_guess: Cell,
    /// The bytes that hold the search's results.
    pub memory: u64,
}

impl Control for () {}

pub(crate) fn check_cancelled(control: &dyn Control) -> Result<()> {
    if control.is_cancelled() {
        return Err(Error::Cancelled.into());
    }
    Ok(())
}

/// Whether a search should stop now, and answer with what it has proved.
pub(crate) fn wants_answer_now(control: &dyn Control) -> bool {
    control.takes_partial_answer() && control.is_cancelled()
}

/// A control that passes every report on to another, and decides only when the work must stop.
pub(crate) trait Relay: Sync {
    fn listener(&self) -> &dyn Control;

    fn must_stop(&self) -> bool;
}

#[doc(hidden)]
impl<T: Relay> Control for T {
    fn begin(&self, stage: &str, steps: u64) {
        self.listener().begin(stage, steps);
    }

    fn advance(&self, steps: u64) {
        self.listener().advance(steps);
    }

    fn note(&self, message: &str) {
        self.listener().note(message);
    }

    fn report(&self, progress: &SearchProgress) {
        self.listener().report(progress);
    }

    fn is_cancelled(&self) -> bool {
        self.must_stop()
    }
}

/// Stops the work at a deadline too.
pub(crate) struct Until<'a> {
    pub deadline: Deadline,
    pub control: &'a dyn Control,
}

impl Relay for Until<'_> {
    fn listener(&self) -> &dyn Control {
        self.control
    }

    fn must_stop(&self) -> bool {
        self.deadline.has_passed() || self.control.is_cancelled()
    }
}

/// Passes on no report, so that many small jobs do not disturb the progress of the one they serve.
pub(crate) struct Unheard<'a>(pub &'a dyn Control);

impl Relay for Unheard<'_> {
    fn listener(&self) -> &dyn Control {
        &()
    }

    fn must_stop(&self) -> bool {
        self.0.is_cancelled()
    }
}
