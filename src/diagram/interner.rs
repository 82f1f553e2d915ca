//! A set of keys that threads add to at once. Equal keys get the same ticket.

use std::sync::{Mutex, PoisonError};

use bytemuck::Pod;
use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::link::Link;
use crate::error::{Error, Result};
use crate::platform::budget::{Budget, Lease};

const MOST_SHARDS: usize = 1024;

/// What keys are made of.
pub(super) trait Word: Pod + Eq + Send + Sync + From<u32> + Into<u64> {}
impl Word for u32 {}
impl Word for u64 {}

/// Says which shard holds a key, and which of its keys that is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ticket(pub u32);

impl Ticket {
    /// The shard and the place in it, in an interner of so many shards.
    #[inline]
    pub fn split(self, shards: usize) -> (usize, usize) {
        (self.0 as usize & (shards - 1), self.0 as usize >> shards.trailing_zeros())
    }
}

/// The keys of one shard, in the order of their tickets.
pub(super) struct Keys<'a, W> {
    /// Each key follows its length.
    words: Vec<W>,
    pub count: usize,
    lease: Lease<'a>,
}

impl<W: Word> Keys<'_, W> {
    pub fn iter(&self) -> impl Iterator<Item = &[W]> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let (&len, after) = rest.split_first()?;
            let key;
            (key, rest) = after.split_at(len.into() as usize);
            Some(key)
        })
    }

    /// The words of all keys together.
    pub fn total_len(&self) -> usize {
        self.words.len() - self.count
    }

    #[inline]
    fn has_at(&self, start: u32, key: &[W]) -> bool {
        let (&len, after) = self.words[start as usize..].split_first().expect("a key starts here");
        len.into() == key.len() as u64 && after[..key.len()] == *key
    }
}

struct Entry {
    hash: u32,
    start: u32,
    ticket: Ticket,
}

struct Shard<'a, W> {
    keys: Keys<'a, W>,
    entries: HashTable<Entry>,
    entries_lease: Lease<'a>,
}

/// Keeps two threads from contending for the cache line of two shards.
#[repr(align(128))]
struct Apart<T>(T);

/// Which ticket a key gets depends on the threads' timing, and nothing that is saved depends on that.
pub(super) struct Interner<'a, W>(Vec<Apart<Mutex<Shard<'a, W>>>>);

impl<'a, W: Word> Interner<'a, W> {
    pub fn new(shards: usize, budget: &'a Budget) -> Self {
        let shard = |_| {
            let keys = Keys { words: Vec::new(), count: 0, lease: budget.lease() };
            Apart(Mutex::new(Shard {
                keys,
                entries: HashTable::new(),
                entries_lease: budget.lease(),
            }))
        };
        Self((0..shards.next_power_of_two().min(MOST_SHARDS)).map(shard).collect())
    }

    #[inline]
    pub fn intern(&self, key: &[W]) -> Result<Ticket> {
        let whole_hash = xxh3_64(bytemuck::cast_slice(key));
        let (hash, nth) = (whole_hash as u32, (whole_hash >> 32) as usize & (self.0.len() - 1));
        let shard = &mut *self.0[nth].0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_key = |entry: &Entry| entry.hash == hash && shard.keys.has_at(entry.start, key);
        if let Some(entry) = shard.entries.find(spread(hash), is_key) {
            return Ok(entry.ticket);
        }
        let ticket = shard.keys.count * self.0.len() + nth;
        if ticket >= Link::MOST_NODES {
            return Err(too_wide());
        }
        shard.add(hash, key, Ticket(ticket as u32))
    }

    /// The shards' keys. Their number is a power of two.
    pub fn finish(self) -> Vec<Keys<'a, W>> {
        let keys = |shard: Apart<Mutex<Shard<'a, W>>>| {
            shard.0.into_inner().unwrap_or_else(PoisonError::into_inner).keys
        };
        self.0.into_iter().map(keys).collect()
    }
}

impl<W: Word> Shard<'_, W> {
    fn add(&mut self, hash: u32, key: &[W], ticket: Ticket) -> Result<Ticket> {
        let Keys { words, count, lease } = &mut self.keys;
        if words.capacity() - words.len() <= key.len() {
            let more = words.len() / 2 + 16 * (key.len() + 1);
            lease.resize((words.len() + more) as u64 * size_of::<W>() as u64)?;
            words.reserve_exact(more);
        }
        let rehash = |entry: &Entry| spread(entry.hash);
        if self.entries.len() == self.entries.capacity() {
            self.entries_lease.resize(2 * self.entries.allocation_size() as u64)?;
            self.entries.reserve(self.entries.len().max(16), rehash);
        }
        let start = words.len().try_into().map_err(|_| too_wide())?;
        self.entries.insert_unique(spread(hash), Entry { hash, start, ticket }, rehash);
        words.push(W::from(key.len() as u32));
        words.extend_from_slice(key);
        *count += 1;
        Ok(ticket)
    }
}

/// The table takes its bucket from the low bits of a hash, and its tag from the high ones.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(super) fn too_wide() -> Error {
    Error::TooLarge("a level of the diagram is past the limit of 67 million nodes".into())
}
