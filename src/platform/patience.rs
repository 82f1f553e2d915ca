//! Gives a solve that is told to stop a little time to save its work.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::clock::{Deadline, Instant};
use super::threads::lock;
use crate::control::{Control, Relay};
use crate::units::Seconds;

/// Less work than this is not worth a wait, nor a file that is left behind.
const LEAST_WORK_WORTH_SAVING: Duration = Duration::from_secs(1);
const SHORTEST_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// A control that passes a request to stop on only after a wait. The more work is unsaved, the
/// longer it waits.
pub(crate) struct Patience<'a> {
    control: &'a dyn Control,
    unsaved_since: Mutex<Instant>,
    /// The wait begins when the request is first seen, and ends here.
    end: OnceLock<Deadline>,
}

impl<'a> Patience<'a> {
    pub fn new(control: &'a dyn Control) -> Self {
        Self { control, unsaved_since: Mutex::new(Instant::now()), end: OnceLock::new() }
    }

    /// Waits for this long from now, however much is unsaved.
    pub fn lasting(wait: Duration, control: &'a dyn Control) -> Self {
        Self { end: Deadline::after(Some(wait)).into(), ..Self::new(control) }
    }

    pub fn mark_saved(&self) {
        *lock(&self.unsaved_since) = Instant::now();
    }

    /// The control under which a solve that has stopped saves its work, with a wait of its own.
    ///
    /// There is none if the work is too little, or if this control may have cut a pass short.
    pub fn for_saving(&self) -> Option<Self> {
        let wait = self.wait();
        if wait.is_zero() || self.end.get().is_some_and(|end| end.has_passed()) {
            return None;
        }
        self.note(&format!("saving the work so far, for at most {}", Seconds(wait.as_secs_f64())));
        Some(Self::lasting(wait, self.control))
    }

    fn wait(&self) -> Duration {
        match lock(&self.unsaved_since).elapsed() {
            unsaved if unsaved < LEAST_WORK_WORTH_SAVING => Duration::ZERO,
            unsaved => (unsaved / 2).clamp(SHORTEST_WAIT, LONGEST_WAIT),
        }
    }

    fn begin_waiting(&self) -> Deadline {
        let wait = self.wait();
        if !wait.is_zero() {
            let most = Seconds(wait.as_secs_f64());
            self.note(&format!("finishing this pass so that it can be saved, for at most {most}"));
        }
        Deadline::after(Some(wait))
    }
}

impl Relay for Patience<'_> {
    fn listener(&self) -> &dyn Control {
        self.control
    }

    fn must_stop(&self) -> bool {
        self.control.is_cancelled() && self.end.get_or_init(|| self.begin_waiting()).has_passed()
    }
}
