//! Long work that stops when its turn is over, and goes on from there in its next turn.
//!
//! The work is an `async` block, so the compiler keeps its place. It waits for nothing but its next
//! turn, and needs no runtime and no thread of its own, which a browser would not give.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use super::clock::Deadline;
use super::threads::{self, lock};
use crate::control::Control;
use crate::problem::Result;

/// Work that has begun, and will give a `T`.
pub(crate) struct Resumable<T> {
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    turn: Turn,
}

impl<T> Resumable<T> {
    pub fn new<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Turn) -> F) -> Self {
        let turn = Turn::endless();
        Self { work: Box::pin(work(turn.clone())), turn }
    }

    /// Works until about `end`. Once this has given the result, it must not be called again.
    pub fn resume(&mut self, end: Deadline) -> Option<T> {
        *lock(&self.turn.end) = end;
        poll(self.work.as_mut())
    }
}

/// Does such work in one turn.
pub(crate) fn without_pause<T>(work: impl AsyncFnOnce(&Turn) -> T) -> T {
    poll(pin!(work(&Turn::endless()))).expect("work pauses only when its turn ends")
}

fn poll<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Tells the work when to pause.
#[derive(Clone)]
pub(crate) struct Turn {
    end: Arc<Mutex<Deadline>>,
}

impl Turn {
    fn endless() -> Self {
        Self { end: Arc::new(Mutex::new(Deadline::NEVER)) }
    }

    fn end(&self) -> Deadline {
        *lock(&self.end)
    }

    pub async fn pause_if_over(&self) {
        poll_fn(|_| if self.end().has_passed() { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    /// Like [`threads::run_tasks`], but a task that has not begun when the turn ends waits for the next.
    pub async fn run_tasks<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        worth_threads: bool,
        control: &dyn Control,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut slots: Vec<_> = tasks.into_iter().map(|task| (Some(task), None)).collect();
        loop {
            self.pause_if_over().await;
            let waiting: Vec<_> = slots.iter_mut().filter(|(task, _)| task.is_some()).collect();
            if waiting.is_empty() {
                return Ok(slots.into_iter().filter_map(|(_, result)| result).collect());
            }
            let end = self.end();
            threads::run_tasks(waiting, worth_threads, control, |(task, result)| {
                *result = task.take_if(|_| !end.has_passed()).map(&work).transpose()?;
                Ok(())
            })?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_task_is_done_once_and_its_result_keeps_its_place_however_the_turns_fall() {
        let mut squares = Resumable::new(async |turn| {
            let square = |number: u32| {
                std::thread::sleep(Duration::from_millis(1));
                Ok(number * number)
            };
            turn.run_tasks((0..100).collect(), true, &(), square).await.unwrap()
        });
        assert_eq!(squares.resume(Deadline::after(Some(Duration::ZERO))), None);
        let short_turn = || Deadline::after(Some(Duration::from_millis(2)));
        let result = std::iter::repeat_with(|| squares.resume(short_turn())).flatten().next();
        assert_eq!(result, Some((0..100).map(|number| number * number).collect()));
    }
}
