//! The processes that share one job, which are called *ranks*. Usually there is only one.
//!
//! All that ranks do together is built on one step, the exchange, which every rank must take in
//! the same order. A rank that fails says so in place of its next exchange, so nobody waits for it.

use std::cell::Cell;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::problem::{Cause, Result};

/// Sends a message to each rank, this one included, and returns the message from each.
type Link = dyn Fn(Vec<Vec<u8>>) -> Vec<Vec<u8>>;

/// The last byte of a message says how its sender is doing.
const WORKING: u8 = 0;
const CANCELLED: u8 = 1;
const FAILED: u8 = 2;

/// A team cannot be shared between threads, so only the thread that made it uses its link.
pub(crate) struct Team {
    /// This process's number, from 0.
    pub rank: usize,
    pub ranks: usize,
    /// The numbers of the ranks that run on this machine, this one included.
    pub ranks_here: Vec<usize>,
    link: Box<Link>,
    has_heard_of_failure: Cell<bool>,
    /// The bytes that this rank has sent to the others.
    pub sent_bytes: Cell<u64>,
}

impl Team {
    pub fn new(rank: usize, ranks: usize, ranks_here: Vec<usize>, link: Box<Link>) -> Self {
        Self {
            rank,
            ranks,
            ranks_here,
            link,
            has_heard_of_failure: false.into(),
            sent_bytes: 0.into(),
        }
    }

    pub fn alone() -> Self {
        Self::new(0, 1, vec![0], Box::new(|messages| messages))
    }

    /// Whether this is rank 0, which writes the output.
    pub fn is_first(&self) -> bool {
        self.rank == 0
    }

    /// Runs this rank's part of a job. If it fails on any rank, it fails on all.
    pub fn together<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = work();
        match &result {
            Ok(_) => self.wait_for_all()?,
            Err(_) if self.has_heard_of_failure.replace(false) => {}
            Err(error) => {
                let mut message = error.to_string().into_bytes();
                message.push(if error.is_cancellation() { CANCELLED } else { FAILED });
                (self.link)(vec![message; self.ranks]);
            }
        }
        result
    }

    /// Sends a message to each rank, and returns the message from each.
    pub fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        outgoing.iter_mut().for_each(|message| message.push(WORKING));
        let sent = outgoing.iter().map(Vec::len).sum::<usize>() - outgoing[self.rank].len();
        self.sent_bytes.set(self.sent_bytes.get() + sent as u64);
        let mut incoming = (self.link)(outgoing);
        for (rank, message) in incoming.iter_mut().enumerate() {
            let failure = match message.pop() {
                Some(WORKING) => continue,
                Some(CANCELLED) => Error::Cancelled.into(),
                _ => {
                    let complaint = String::from_utf8_lossy(message);
                    Cause::CannotShare(format!("rank {rank}: {complaint}")).into()
                }
            };
            self.has_heard_of_failure.set(true);
            return Err(failure);
        }
        Ok(incoming)
    }

    /// Brings rank 0 the parts of all ranks: the first of each rank, then the second, and so on.
    ///
    /// However many ranks there are, `take` gets at most `most_bytes` at once, or else one part.
    pub fn gather(
        &self,
        own: Vec<Vec<u8>>,
        most_bytes: usize,
        mut take: impl FnMut(Vec<&[u8]>) -> Result<()>,
    ) -> Result<()> {
        let lengths = self.share(Vec::from_iter(own.iter().map(Vec::len)))?;
        let lengths = &lengths;
        let nth_of_each = |nth: usize| {
            (0..self.ranks).filter_map(move |rank| Some((rank, *lengths[rank].get(nth)?)))
        };
        let most_parts = lengths.iter().map(Vec::len).max().unwrap_or(0);
        let mut waiting = (0..most_parts).flat_map(nth_of_each).peekable();
        let mut own = own.into_iter();
        while let Some(first) = waiting.next() {
            let (mut round, mut bytes) = (vec![first], first.1);
            while let Some(part) = waiting.next_if(|&(_, len)| bytes + len <= most_bytes) {
                bytes += part.1;
                round.push(part);
            }
            let own_parts = round.iter().filter(|&&(rank, _)| rank == self.rank).count();
            let mut outgoing = vec![Vec::new(); self.ranks];
            outgoing[0] = Vec::from_iter(own.by_ref().take(own_parts)).concat();
            let incoming = self.exchange(outgoing)?;
            if self.is_first() {
                let mut unread = Vec::from_iter(incoming.iter().map(Vec::as_slice));
                let cut = |(rank, len): (usize, usize)| unread[rank].split_off(..len);
                take(round.into_iter().filter_map(cut).collect())?;
            }
        }
        Ok(())
    }

    /// Gives every rank the small value of each.
    pub fn share<T: Serialize + DeserializeOwned>(&self, own: T) -> Result<Vec<T>> {
        if self.ranks == 1 {
            return Ok(vec![own]);
        }
        let garbled =
            |cause| Cause::CannotShare(format!("the ranks misunderstand each other: {cause}"));
        let message = serde_json::to_vec(&own).map_err(garbled)?;
        let incoming = self.exchange(vec![message; self.ranks])?;
        let decode = |message: Vec<u8>| Ok(serde_json::from_slice(&message).map_err(garbled)?);
        incoming.into_iter().map(decode).collect()
    }

    /// Gives every rank the value that rank 0 has.
    pub fn follow_first<T: Serialize + DeserializeOwned>(&self, own: T) -> Result<T> {
        Ok(self.share(own)?.swap_remove(0))
    }

    /// Gives every rank the value of each, or else the complaint of the first that has none.
    pub fn share_or_complain<T: Serialize + DeserializeOwned>(
        &self,
        own: Result<T, String>,
    ) -> Result<Result<Vec<T>, String>> {
        let own = own.map_err(|complaint| match self.rank {
            0 => complaint,
            rank => format!("rank {rank}: {complaint}"),
        });
        Ok(self.share(own)?.into_iter().collect())
    }

    /// Fails unless every rank describes its job in the same words.
    pub fn check_same_job(&self, job: &str) -> Result<()> {
        let jobs = self.share(format!("{job} with arrange-line {}", env!("CARGO_PKG_VERSION")))?;
        let Some(rank) = jobs.iter().position(|other| *other != jobs[0]) else { return Ok(()) };
        let difference = format!("rank 0 is {}, but rank {rank} is {}", jobs[0], jobs[rank]);
        Err(Cause::CannotShare(difference).into())
    }

    pub fn wait_for_all(&self) -> Result<()> {
        self.exchange(vec![Vec::new(); self.ranks]).map(drop)
    }
}

/// Runs `work` on a thread for each rank, so that a team can be tested without a cluster. Each rank
/// takes itself to be alone on its machine.
#[cfg(test)]
pub(crate) fn on_threads<T: Send>(ranks: usize, work: impl Fn(&Team) -> T + Sync) -> Vec<T> {
    // Each rank has a channel to every rank, and one from every rank.
    let mut ends: Vec<_> = (0..ranks).map(|_| (Vec::new(), Vec::new())).collect();
    for sender in 0..ranks {
        for receiver in 0..ranks {
            let (to, from) = std::sync::mpsc::channel();
            ends[sender].0.push(to);
            ends[receiver].1.push(from);
        }
    }
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for (rank, (to, from)) in ends.into_iter().enumerate() {
            let link = Box::new(move |outgoing: Vec<Vec<u8>>| {
                to.iter().zip(outgoing).for_each(|(to, message)| to.send(message).unwrap());
                from.iter().map(|from| from.recv().unwrap()).collect()
            });
            let work = &work;
            threads.push(scope.spawn(move || work(&Team::new(rank, ranks, vec![rank], link))));
        }
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_on_one_rank_reaches_all_whatever_they_were_doing() {
        for exchanges_before in 0..3 {
            let results = on_threads(3, |team| {
                team.together(|| {
                    for exchange in 0..3 {
                        if team.rank == 2 && exchange == exchanges_before {
                            return Err(Cause::CannotShare("the disk is full".into()).into());
                        }
                        if exchange < 2 {
                            assert_eq!(team.share(team.rank)?, [0, 1, 2]);
                        }
                    }
                    Ok(())
                })
            });
            assert!(results.iter().all(Result::is_err));
            assert_eq!(results[0].as_ref().unwrap_err().to_string(), "rank 2: the disk is full");
        }
    }

    #[test]
    fn rank_0_gathers_all_parts_in_order_and_never_too_many_at_once() {
        let part = |number: u8| vec![number; if number == 9 { 50 } else { number.into() }];
        let rounds = on_threads(7, |team| {
            let own = (team.rank as u8..17).step_by(team.ranks).map(part).collect();
            let mut rounds = Vec::new();
            let take = |parts: Vec<&[u8]>| {
                rounds.push(Vec::from_iter(parts.into_iter().map(<[u8]>::to_vec)));
                Ok(())
            };
            team.gather(own, 30, take).unwrap();
            rounds
        });
        assert_eq!(rounds[0].concat(), Vec::from_iter((0..17).map(part)));
        assert!(rounds[0].iter().all(|parts| parts.len() == 1 || parts.concat().len() <= 30));
        assert!(rounds[0].len() < 10 && rounds[1..].iter().all(Vec::is_empty));
    }

    #[test]
    fn ranks_with_different_jobs_are_refused() {
        let job = |team: &Team| if team.is_first() { "solving 3x3" } else { "solving 4x4" };
        let results = on_threads(2, |team| team.together(|| team.check_same_job(job(team))));
        assert!(results[0].as_ref().unwrap_err().to_string().contains("rank 1 is solving 4x4"));
    }
}
