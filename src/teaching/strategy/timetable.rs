//! Divides a strategy's time between filling the book and writing the steps.
//!
//! A draft holds only if the book did not change while it was written. So the book closes early
//! enough for one more draft.

use std::time::Duration;

use crate::platform::clock::{Deadline, Instant};

/// For this long after the search's deadline, moves that need only a first look still go in.
const LATE_ENTRIES: Duration = Duration::from_millis(100);
/// A draft gets this long even if it starts late, so that a stall does not lose the whole plan.
const LEAST_FOR_DRAFT: Duration = Duration::from_millis(100);

pub(super) struct Timetable {
    deadline: Deadline,
    draft_started: Instant,
    /// The part of the current draft's time that went into the book, which the next need not spend.
    spent_on_book: Duration,
    /// The longest that an earlier draft took without that.
    longest_draft: Duration,
}

impl Timetable {
    pub fn new(deadline: Deadline) -> Self {
        let (spent_on_book, longest_draft) = Default::default();
        Self { deadline, draft_started: Instant::now(), spent_on_book, longest_draft }
    }

    pub fn start_draft(&mut self) {
        *self = Self { longest_draft: self.time_for_draft(), ..Self::new(self.deadline) };
    }

    pub fn count_work_on_book(&mut self, time: Duration) {
        self.spent_on_book += time;
    }

    /// When the search for moves must stop.
    pub fn search_deadline(&self) -> Deadline {
        self.deadline.shortened(self.time_for_draft())
    }

    pub fn is_book_closed(&self) -> bool {
        self.search_deadline().extended(LATE_ENTRIES).has_passed()
    }

    /// Whether even the last draft must leave the remaining replies unanswered.
    pub fn is_overdue(&self) -> bool {
        self.deadline.is_overdue() && self.draft_started.elapsed() > LEAST_FOR_DRAFT
    }

    fn time_for_draft(&self) -> Duration {
        self.longest_draft.max(self.draft_started.elapsed().saturating_sub(self.spent_on_book))
    }
}
