//! Progress reports out, cancellation in.

use crate::error::Error;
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

    /// Once this is true, the work stops soon with [`Error::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Control for () {}

pub(crate) fn check_cancelled(control: &dyn Control) -> Result<()> {
    if control.is_cancelled() {
        return Err(Error::Cancelled.into());
    }
    Ok(())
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
