//! Runs requests off the async threads, so that costly ones stall nobody else.
//!
//! A request's cost shows only as it runs. So each starts in the quick lane, with a small budget.
//! One that uses it up starts afresh in the slow lane, which has its own workers and a short queue.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use arrange_line::{Analyst, Control, Table};
use axum::http::StatusCode;
use tokio::sync::Semaphore;

use super::refusal::Refusal;

/// Steps and not time, so that a busy machine sends no ordinary request to the slow lane.
const QUICK_STEPS: u64 = 4_000;
const QUICK_QUEUE: usize = 1_024;
const SLOW_QUEUE: usize = 4;
/// For the work in either lane, and for the wait before it.
const DEADLINE: Duration = Duration::from_secs(3);
/// About 40 MB; see [`Analyst::effort`].
const MOST_POSITIONS: usize = 200_000;

/// What one attempt may spend. A step is the analyst's check for cancellation, about one look-up.
pub struct Budget {
    steps: AtomicU64,
    most_steps: u64,
    deadline: Instant,
    is_abandoned: AtomicBool,
}

impl Budget {
    pub fn analyst<'a>(&'a self, table: &'a Table) -> Analyst<'a> {
        Analyst::new(table).control(self).effort(MOST_POSITIONS)
    }

    fn is_out_of_steps(&self) -> bool {
        self.steps.load(Relaxed) > self.most_steps
    }
}

impl Control for Budget {
    fn is_cancelled(&self) -> bool {
        self.steps.fetch_add(1, Relaxed);
        self.is_out_of_steps() || self.is_abandoned.load(Relaxed) || Instant::now() > self.deadline
    }
}

/// Stops the work when its request is dropped, as it is when the client hangs up.
struct Attempt(Arc<Budget>);

impl Drop for Attempt {
    fn drop(&mut self) {
        self.0.is_abandoned.store(true, Relaxed);
    }
}

pub struct Lanes {
    quick: Lane,
    slow: Lane,
}

impl Lanes {
    pub fn new(threads: usize) -> Self {
        Self {
            quick: Lane::new(threads.clamp(4, 16), QUICK_QUEUE, QUICK_STEPS),
            slow: Lane::new((threads / 2).clamp(1, 4), SLOW_QUEUE, u64::MAX),
        }
    }

    /// How many threads the lanes can keep busy.
    pub fn workers(&self) -> usize {
        self.quick.worker_count + self.slow.worker_count
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Budget) -> Result<T, Refusal> + Send + Sync + 'static,
    ) -> Result<T, Refusal> {
        let work = Arc::new(work);
        match self.quick.run(Arc::clone(&work)).await? {
            Some(answer) => Ok(answer),
            None => self.slow.run(work).await?.ok_or_else(Refusal::busy),
        }
    }
}

struct Lane {
    worker_count: usize,
    workers: Arc<Semaphore>,
    /// For requests that work or wait.
    places: Semaphore,
    most_steps: u64,
}

impl Lane {
    fn new(worker_count: usize, queue: usize, most_steps: u64) -> Self {
        let workers = Arc::new(Semaphore::new(worker_count));
        Self { worker_count, workers, places: Semaphore::new(worker_count + queue), most_steps }
    }

    /// `None` if the work needs more steps than this lane allows.
    async fn run<T: Send + 'static>(
        &self,
        work: Arc<impl Fn(&Budget) -> Result<T, Refusal> + Send + Sync + 'static>,
    ) -> Result<Option<T>, Refusal> {
        let _place = self.places.try_acquire().map_err(|_| Refusal::busy())?;
        let turn = tokio::time::timeout(DEADLINE, Arc::clone(&self.workers).acquire_owned());
        let Ok(Ok(worker)) = turn.await else { return Err(Refusal::busy()) };
        let budget = Arc::new(Budget {
            steps: AtomicU64::new(0),
            most_steps: self.most_steps,
            deadline: Instant::now() + DEADLINE,
            is_abandoned: AtomicBool::new(false),
        });
        let _attempt = Attempt(Arc::clone(&budget));
        let task = tokio::task::spawn_blocking(move || {
            // Held until the work has really stopped, which may be after the request is gone.
            let _worker = worker;
            match work(&budget) {
                Err(_) if budget.is_out_of_steps() => Ok(None),
                answer => answer.map(Some),
            }
        });
        task.await.map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal error"))?
    }
}

#[cfg(test)]
mod tests {
    use arrange_line::Error;
    use axum::response::IntoResponse;

    use super::*;

    fn spend(steps: u64) -> impl Fn(&Budget) -> Result<u64, Refusal> {
        move |budget| match (0..steps).any(|_| budget.is_cancelled()) {
            true => Err(Error::Cancelled.into()),
            false => Ok(steps),
        }
    }

    #[test]
    fn a_full_slow_lane_turns_away_only_costly_work() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let lanes = Lanes::new(1);
        let run = |steps| runtime.block_on(lanes.run(spend(steps)));
        let all_places = lanes.slow.places.try_acquire_many(1 + SLOW_QUEUE as u32).unwrap();
        assert_eq!(run(QUICK_STEPS).unwrap(), QUICK_STEPS);
        let refusal = run(QUICK_STEPS + 1).unwrap_err().into_response();
        assert_eq!(refusal.status(), StatusCode::SERVICE_UNAVAILABLE);
        drop(all_places);
        assert_eq!(run(QUICK_STEPS + 1).unwrap(), QUICK_STEPS + 1);
    }
}
