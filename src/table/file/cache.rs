//! Unpacked blocks, kept within a fixed size.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::DefaultHashBuilder;
use quick_cache::{Weighter, sync, unsync};

use super::row_block::RowBlock;
use crate::platform::memory;
use crate::platform::threads::thread_count;
use crate::problem::Result;
use crate::table::diagram::Nodes;

const RECENT_BYTES: u64 = 8 << 20;
/// Where memory is short, the readers' own blocks together get one part in this many.
const PARTS_PER_RECENT_PART: u64 = 8;
/// A cache sizes its bookkeeping by the number of blocks that it expects to hold.
const USUAL_BLOCK_BYTES: u64 = 1 << 15;

pub(super) enum Block {
    Plain(Vec<u8>),
    Rows(RowBlock),
    Nodes(Nodes),
}

impl Block {
    fn bytes(&self) -> u64 {
        match self {
            Self::Plain(bytes) => bytes.len() as u64,
            Self::Rows(rows) => rows.bytes() as u64,
            Self::Nodes(nodes) => nodes.bytes(),
        }
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<u64, Arc<Block>> for BySize {
    fn weight(&self, _number: &u64, block: &Arc<Block>) -> u64 {
        block.bytes()
    }
}

type SharedCache = sync::Cache<u64, Arc<Block>, BySize, DefaultHashBuilder>;
type OwnCache = unsync::Cache<u64, Arc<Block>, BySize, DefaultHashBuilder>;

/// The blocks that all readers of a file share, by number.
pub(crate) struct SharedBlocks {
    blocks: SharedCache,
    /// What each reader may hold beside them.
    bytes_per_reader: AtomicU64,
    /// What was loaded since freed memory last went to the system.
    loaded_bytes: AtomicU64,
}

impl SharedBlocks {
    /// Memory is taken only as blocks come in.
    pub(super) fn new(most_bytes: u64) -> Self {
        let count = (most_bytes / USUAL_BLOCK_BYTES) as usize;
        let blocks = SharedCache::with(count, most_bytes, BySize, <_>::default(), <_>::default());
        Self { blocks, bytes_per_reader: RECENT_BYTES.into(), loaded_bytes: 0.into() }
    }

    /// Keeps these blocks, and those of a reader on each thread, within `bytes`.
    pub fn shrink_to(&self, bytes: u64) {
        let readers = thread_count() as u64;
        self.bytes_per_reader.fetch_min(bytes / PARTS_PER_RECENT_PART / readers, Relaxed);
        self.blocks.set_capacity(self.blocks.capacity().min(bytes - self.readers_bytes()));
    }

    pub fn most_bytes(&self) -> u64 {
        self.blocks.capacity() + self.readers_bytes()
    }

    pub(super) fn clear(&self) {
        self.blocks.clear();
    }

    fn fetch(&self, number: u64, load: impl FnOnce() -> Result<Block>) -> Result<Arc<Block>> {
        let load = || load().inspect(|block| self.count_loaded(block.bytes())).map(Arc::new);
        self.blocks.get_or_insert_with(&number, load)
    }

    /// Each thread has its own part of the heap. Blocks that one has loaded leave a gap there when
    /// another's push them out, so the process could take a multiple of the cache.
    fn count_loaded(&self, bytes: u64) {
        let is_memory_short = self.bytes_per_reader.load(Relaxed) < RECENT_BYTES;
        if is_memory_short
            && self.loaded_bytes.fetch_add(bytes, Relaxed) > self.blocks.capacity() / 2
        {
            self.loaded_bytes.store(0, Relaxed);
            memory::release_freed();
        }
    }

    fn readers_bytes(&self) -> u64 {
        self.bytes_per_reader.load(Relaxed) * thread_count() as u64
    }
}

/// One reader's own blocks, which spare it the locks of the shared ones.
#[derive(Default)]
pub(crate) struct RecentBlocks {
    /// The number and the contents of the block that was used last.
    last: Option<(u64, Arc<Block>)>,
    /// This is made when a second block is needed, because many readers look up one value only.
    others: Option<Box<OwnCache>>,
}

impl RecentBlocks {
    #[inline]
    pub(super) fn get(
        &mut self,
        number: u64,
        shared: &SharedBlocks,
        load: impl FnOnce() -> Result<Block>,
    ) -> Result<&Block> {
        let fetch = || shared.fetch(number, load);
        let block = match self.last.take() {
            Some((last_number, block)) if last_number == number => block,
            Some(_) => self.get_other(number, shared, fetch)?,
            None => fetch()?,
        };
        let (_, block) = self.last.insert((number, block));
        Ok(block)
    }

    fn get_other(
        &mut self,
        number: u64,
        shared: &SharedBlocks,
        fetch: impl FnOnce() -> Result<Arc<Block>>,
    ) -> Result<Arc<Block>> {
        let others = self.others.get_or_insert_with(|| {
            let bytes = shared.bytes_per_reader.load(Relaxed);
            Box::new(OwnCache::with(bytes, BySize, <_>::default(), <_>::default()))
        });
        if let Some(block) = others.get(&number) {
            return Ok(Arc::clone(block));
        }
        let block = fetch()?;
        others.insert(number, Arc::clone(&block));
        Ok(block)
    }
}
