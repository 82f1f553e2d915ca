//! Unpacked blocks, kept within a fixed size.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use super::row_block::RowBlock;
use crate::error::Result;

const SHARED_BYTES: usize = 24 << 20;
const RECENT_BYTES: usize = 8 << 20;

pub(super) enum Block {
    Plain(Vec<u8>),
    Rows(RowBlock),
}

/// Forgets everything when it is full, which is cheap and suits both scans and short games.
#[derive(Default)]
struct Blocks {
    by_number: HashMap<u64, Arc<Block>>,
    bytes: usize,
}

impl Blocks {
    fn insert(&mut self, number: u64, block: &Arc<Block>, most_bytes: usize) {
        let bytes = match &**block {
            Block::Plain(bytes) => bytes.len(),
            Block::Rows(rows) => rows.bytes(),
        };
        if self.bytes + bytes > most_bytes {
            *self = Self::default();
        }
        self.bytes += bytes;
        self.by_number.insert(number, Arc::clone(block));
    }
}

/// The blocks that all readers of a file share.
#[derive(Default)]
pub(super) struct SharedBlocks(Mutex<Blocks>);

impl SharedBlocks {
    pub fn get(&self, number: u64, load: impl FnOnce() -> Result<Block>) -> Result<Arc<Block>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(block) = lock().by_number.get(&number) {
            return Ok(Arc::clone(block));
        }
        // Unlocked, so that one slow read stalls nobody else.
        let block = Arc::new(load()?);
        lock().insert(number, &block, SHARED_BYTES);
        Ok(block)
    }
}

/// One reader's own blocks, which spare it the lock.
#[derive(Default)]
pub(crate) struct RecentBlocks {
    last: Option<(u64, Arc<Block>)>,
    others: Blocks,
}

impl RecentBlocks {
    #[inline]
    pub(super) fn get(
        &mut self,
        number: u64,
        fetch: impl FnOnce() -> Result<Arc<Block>>,
    ) -> Result<&Block> {
        let last = match self.last.take() {
            Some(last) if last.0 == number => last,
            _ => match self.others.by_number.get(&number) {
                Some(block) => (number, Arc::clone(block)),
                None => {
                    let block = fetch()?;
                    self.others.insert(number, &block, RECENT_BYTES);
                    (number, block)
                }
            },
        };
        Ok(&self.last.insert(last).1)
    }
}
