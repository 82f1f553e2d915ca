//! Runs requests off the async thread, so that costly ones stall nobody else.
//!
//! There are three crews, each with its own workers and queue. The cost of a look-up in a table
//! shows only as it runs, so each starts with the quick crew, which allows few steps, and one that
//! uses them up starts afresh with the slow crew. Searches and solves have a crew to themselves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use arrange_line::Control;
use rayon::ThreadPoolBuilder;
use tokio::sync::{Semaphore, oneshot};

use super::refusal::Refusal;

/// Steps and not time, so that a busy machine sends no ordinary request to the slow crew.
const QUICK_STEPS: u64 = 4_000;
const QUICK_QUEUE: usize = 1_024;
const SLOW_QUEUE: usize = 64;
const SEARCH_QUEUE: usize = 64;
/// How long a request may wait for a worker.
const MOST_WAIT: Duration = Duration::from_secs(15);
/// How long a look-up may take.
const LOOK_UP_TIME: Duration = Duration::from_secs(3);
/// The same for a search, beyond its own time limit. It leaves room for the solve of a small game.
const SEARCH_OVERTIME: Duration = Duration::from_secs(10);

/// Blocking work. It is called a second time if the quick crew gives up on it.
pub trait Work<T>: Fn(&Allowance) -> Result<T, Refusal> + Send + Sync + 'static {}

impl<T, F: Fn(&Allowance) -> Result<T, Refusal> + Send + Sync + 'static> Work<T> for F {}

/// What one attempt may spend. A step is a check for cancellation, which is about one look-up.
pub struct Allowance {
    steps: AtomicU64,
    most_steps: Option<u64>,
    started: Instant,
    most_time: Duration,
    is_abandoned: AtomicBool,
}

impl Allowance {
    fn is_out_of_steps(&self) -> bool {
        self.most_steps.is_some_and(|most| self.steps.load(Relaxed) > most)
    }
}

impl Control for Allowance {
    fn is_cancelled(&self) -> bool {
        self.steps.fetch_add(1, Relaxed);
        self.is_out_of_steps()
            || self.is_abandoned.load(Relaxed)
            || self.started.elapsed() > self.most_time
    }
}

/// Stops the work when its request is dropped, as it is when the client leaves.
struct Attempt(Arc<Allowance>);

impl Drop for Attempt {
    fn drop(&mut self) {
        self.0.is_abandoned.store(true, Relaxed);
    }
}

pub struct Workers {
    quick: Crew,
    slow: Crew,
    searching: Crew,
    threads: usize,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self {
            quick: Crew::new(threads.clamp(4, 16), QUICK_QUEUE, Some(QUICK_STEPS)),
            slow: Crew::new((threads / 2).clamp(1, 4), SLOW_QUEUE, None),
            // With two, a search that its page has given up does not hold up the next.
            searching: Crew::new((threads / 2).clamp(2, 4).min(threads), SEARCH_QUEUE, None),
            threads,
        }
    }

    /// Runs work that needs no search and no solve.
    pub async fn look_up<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T, Refusal> {
        let work = Arc::new(work);
        match self.quick.run(Arc::clone(&work), LOOK_UP_TIME).await? {
            Some(answer) => Ok(answer),
            None => self.slow.run(work, LOOK_UP_TIME).await?.ok_or(Refusal::TooCostly),
        }
    }

    /// Runs work that may solve a small game, or search for `time_limit`.
    pub async fn search<T: Send + 'static>(
        &self,
        time_limit: Duration,
        work: impl Work<T>,
    ) -> Result<T, Refusal> {
        let most_time = time_limit.saturating_add(SEARCH_OVERTIME);
        let threads = self.threads;
        // A search keeps every thread of its pool until it ends, so each needs a pool of its own.
        let in_own_pool = move |allowance: &Allowance| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(|_| Refusal::Busy)?.install(|| work(allowance))
        };
        self.searching.run(Arc::new(in_own_pool), most_time).await?.ok_or(Refusal::TooCostly)
    }
}

struct Crew {
    idle_workers: Arc<Semaphore>,
    /// For requests that work or wait.
    places: Semaphore,
    most_steps: Option<u64>,
}

impl Crew {
    fn new(size: usize, queue: usize, most_steps: Option<u64>) -> Self {
        let idle_workers = Arc::new(Semaphore::new(size));
        Self { idle_workers, places: Semaphore::new(size + queue), most_steps }
    }

    /// Waits for a worker, and then works for `most_time` at most.
    ///
    /// The answer is `None` if the work needs more steps than this crew allows.
    async fn run<T: Send + 'static>(
        &self,
        work: Arc<impl Work<T>>,
        most_time: Duration,
    ) -> Result<Option<T>, Refusal> {
        let _place = self.places.try_acquire().map_err(|_| Refusal::Busy)?;
        let turn = tokio::time::timeout(MOST_WAIT, Arc::clone(&self.idle_workers).acquire_owned());
        let Ok(Ok(worker)) = turn.await else { return Err(Refusal::Busy) };
        let allowance = Arc::new(Allowance {
            steps: AtomicU64::new(0),
            most_steps: self.most_steps,
            started: Instant::now(),
            most_time,
            is_abandoned: AtomicBool::new(false),
        });
        let _attempt = Attempt(Arc::clone(&allowance));
        let (sender, receiver) = oneshot::channel();
        let task = move || {
            // Held until the work has really stopped, which may be after the request is gone.
            let _worker = worker;
            let _ = sender.send(match work(&allowance) {
                Err(_) if allowance.is_out_of_steps() => Ok(None),
                answer => answer.map(Some),
            });
        };
        // Tokio's own pool would panic where the system refuses a thread.
        thread::Builder::new().spawn(task).map_err(|_| Refusal::Busy)?;
        receiver.await.map_err(|_| Refusal::Internal)?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spend(steps: u64) -> impl Work<u64> {
        move |allowance: &Allowance| match (0..steps).any(|_| allowance.is_cancelled()) {
            true => Err(Refusal::TooCostly),
            false => Ok(steps),
        }
    }

    fn finish<T>(work: impl Future<Output = T>) -> T {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
    }

    fn occupy(crew: &Crew) -> impl Sized {
        crew.places.try_acquire_many(crew.places.available_permits() as u32).unwrap()
    }

    #[test]
    fn a_full_slow_crew_turns_away_only_costly_work() {
        let workers = Workers::new(1);
        let run = |steps| finish(workers.look_up(spend(steps)));
        let all_places = occupy(&workers.slow);
        assert_eq!(run(QUICK_STEPS).unwrap(), QUICK_STEPS);
        assert!(matches!(run(QUICK_STEPS + 1), Err(Refusal::Busy)));
        drop(all_places);
        assert_eq!(run(QUICK_STEPS + 1).unwrap(), QUICK_STEPS + 1);
    }

    #[test]
    fn too_many_searches_turn_away_no_look_up() {
        let workers = Workers::new(1);
        let _all_places = occupy(&workers.searching);
        assert!(matches!(finish(workers.search(Duration::ZERO, spend(1))), Err(Refusal::Busy)));
        assert_eq!(finish(workers.look_up(spend(QUICK_STEPS + 1))).unwrap(), QUICK_STEPS + 1);
    }
}
