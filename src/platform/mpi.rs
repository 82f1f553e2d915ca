//! The link between ranks that `mpirun` or Slurm has started.
//!
//! Only the thread that joins makes MPI calls, which is all that `MPI_THREAD_FUNNELED` allows.

use std::thread;
use std::time::{Duration, Instant};

use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::{Request, Scope, scope};
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};

use super::launch;
use super::team::Team;
use crate::problem::{Cause, Result};

/// Longer messages go in parts. That keeps every count far below MPI's limit of 2³¹.
const MOST_MESSAGE_BYTES: usize = 1 << 20;
const TESTS_BETWEEN_NAPS: usize = 8;
const LONGEST_NAP: Duration = Duration::from_millis(1);

/// A process can join only once. Dropping the team leaves the job.
pub(crate) fn join() -> Result<Team> {
    let refusal = |why: &str| Cause::CannotShare(why.into());
    let (universe, threading) = mpi::initialize_with_threading(Threading::Funneled)
        .ok_or_else(|| refusal("MPI was started in this process already"))?;
    if threading < Threading::Funneled {
        return Err(refusal("this MPI library does not allow a process to have threads").into());
    }
    let world = universe.world();
    launch::check_not_cut_off(world.size() as usize, |name| std::env::var(name).ok())?;
    let machine = world.split_shared(0);
    let mut ranks_here = vec![0; machine.size() as usize];
    machine.all_gather_into(&(world.rank() as usize), &mut ranks_here[..]);
    drop(machine);
    let mpi = Mpi { universe };
    let link = Box::new(move |outgoing| mpi.exchange(outgoing));
    Ok(Team::new(world.rank() as usize, world.size() as usize, ranks_here, link))
}

struct Mpi {
    universe: Universe,
}

impl Mpi {
    fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let world = self.universe.world();
        let own_rank = world.rank() as usize;
        let own = std::mem::take(&mut outgoing[own_rank]);
        let lengths: Vec<u64> = outgoing.iter().map(|message| message.len() as u64).collect();
        let mut expected = vec![0u64; lengths.len()];
        scope(|scope| {
            wait(world.immediate_all_to_all_into(scope, &lengths[..], &mut expected[..]))
        });

        let mut incoming: Vec<_> = expected.iter().map(|&len| vec![0u8; len as usize]).collect();
        scope(|scope| {
            // The parts from one rank arrive in the order in which it sent them.
            let mut requests = Vec::new();
            for (rank, message) in (0..).zip(&mut incoming) {
                for part in message.chunks_mut(MOST_MESSAGE_BYTES) {
                    requests.push(world.process_at_rank(rank).immediate_receive_into(scope, part));
                }
            }
            for (rank, message) in (0..).zip(&outgoing) {
                for part in message.chunks(MOST_MESSAGE_BYTES) {
                    requests.push(world.process_at_rank(rank).immediate_send(scope, part));
                }
            }
            requests.into_iter().for_each(wait);
        });
        incoming[own_rank] = own;
        incoming
    }
}

/// MPI's own wait spins, which would take a core from the threads that work meanwhile.
fn wait<'a, D: ?Sized>(mut request: Request<'a, D, impl Scope<'a>>) {
    let started = Instant::now();
    loop {
        for _ in 0..TESTS_BETWEEN_NAPS {
            match request.test() {
                Ok(_) => return,
                Err(unfinished) => request = unfinished,
            }
        }
        thread::sleep(LONGEST_NAP.min(started.elapsed() / 4));
    }
}

impl Drop for Mpi {
    /// Leaving MPI waits for all ranks, and the others would never come after a panic here.
    fn drop(&mut self) {
        if thread::panicking() {
            self.universe.world().abort(2);
        }
    }
}
