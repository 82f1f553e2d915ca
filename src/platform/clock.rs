//! The time, and when work must stop.

use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

// The standard library's clock panics in a browser.
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;

/// How long past its limit a request may go on with first looks, which find the short wins.
const OVERTIME: Duration = Duration::from_millis(200);

/// The moment at which a search stops, if there is one.
///
/// A search takes a first look even when its deadline has passed, and many of those add up. So each
/// share of a request's time also knows when the request as a whole [is overdue](Self::is_overdue).
#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    request_end: Option<Instant>,
}

impl Deadline {
    pub const NEVER: Self = Self { end: None, request_end: None };

    /// The deadline of a whole request. A limit too long for the clock to count is no limit.
    pub fn after(limit: Option<Duration>) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { end, request_end: end }
    }

    pub fn has_passed(self) -> bool {
        self.end.is_some_and(|end| Instant::now() >= end)
    }

    /// Whether the whole request is so late that no further search may start.
    pub fn is_overdue(self) -> bool {
        self.of_request().extended(OVERTIME).has_passed()
    }

    /// The deadline of the request that this is a share of.
    pub fn of_request(self) -> Self {
        Self { end: self.request_end, ..self }
    }

    /// The time until the deadline, which is `Duration::MAX` if there is none.
    pub fn time_left(self) -> Duration {
        self.end.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    pub fn extended(self, more: Duration) -> Self {
        let later = |end: Option<Instant>| end?.checked_add(more);
        Self { end: later(self.end), request_end: later(self.request_end) }
    }

    /// The deadline for work after which the request still needs `less` for something else.
    pub fn shortened(self, less: Duration) -> Self {
        Self { end: self.end.map(|end| end.checked_sub(less).unwrap_or_else(Instant::now)), ..self }
    }

    /// The deadline for a job that gets no more than `most` of the time that is left.
    pub fn within(self, most: Duration) -> Self {
        Self { end: Instant::now().checked_add(most.min(self.time_left())), ..self }
    }

    /// The deadline that leaves one of `parts` parts of the remaining time for later.
    pub fn all_but_share(self, parts: u32) -> Self {
        self.shortened(self.time_left() / parts)
    }

    /// The deadline for the first of `parts` jobs that share the time that is left.
    pub fn share(self, parts: usize) -> Self {
        match self.end {
            Some(_) => self.within(self.time_left().div_f64(parts.max(1) as f64)),
            None => self,
        }
    }
}
