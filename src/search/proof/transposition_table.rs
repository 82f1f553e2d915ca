//! The transposition table that the threads share. When it is full, it evicts cheap records.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use hashbrown::HashTable;

use super::attack::Role;
use super::keys::{FoldedKey, KeyEncoder, NodeKey};
use super::proof_numbers::{NodeResult, ProofNumbers};
use super::store_memory::StoreMemory;
use crate::game::CellSet;
use crate::platform::threads::lock;

/// With this many, threads seldom want the same lock, and a shard needs little memory to grow.
const MOST_SHARDS: u64 = 512;
const LEAST_BUCKETS_PER_SHARD: u64 = 16;
/// Keeps the filter small enough for the processor's cache.
const MOST_FILTER_WORDS: u64 = 1 << 19;

/// What is known of one node, for one attacker.
///
/// The search of [lasting](super::lasting) marks has keys of its own, and uses only `zone`, `cost`
/// and `moves`, which is empty if the defender holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    key: NodeKey,
    /// At an AND node, the replies that are not refuted yet. At a won OR node, the move that wins,
    /// if df-pn found it. Like the zone, they are turned by the symmetry of the key.
    pub moves: CellSet,
    /// The zone of the win, and of the refutations of the replies that are not open.
    pub zone: CellSet,
    /// Whether `zone` joins different ones, which came after the first win was recorded.
    pub has_several_zones: bool,
    /// Whether the pass is among the open replies.
    pub is_pass_open: bool,
    /// How near a proof or a disproof seemed to be. Unlike the two bounds, this is only a guess.
    pub numbers: ProofNumbers,
    /// The attacker makes a line within this many plies. `u16::MAX` means that none is proved.
    pub won_within: u16,
    /// The attacker cannot force a line within this many plies.
    pub safe_within: u16,
    /// The limit on plies that `numbers`, the open replies and `longest_refuted` are for, or 0.
    pub searched_for: u16,
    /// The longest win after any reply that is not open.
    pub longest_refuted: u8,
    /// The base-2 logarithm of the visits that this took. Cheap records are evicted first.
    pub cost: u8,
}

impl Record {
    pub fn win(&self) -> Option<u32> {
        (self.won_within != u16::MAX).then_some(self.won_within.into())
    }

    /// A recorded win still needs its zone, so that one only grows.
    pub fn add_zone(&mut self, zone: CellSet) {
        let is_won = self.win().is_some();
        self.has_several_zones |= is_won && zone != self.zone;
        self.zone = if is_won { self.zone | zone } else { zone };
    }

    /// What the record tells a search with this limit on plies, if anything.
    #[inline(always)]
    pub fn result(
        &self,
        role: Role,
        plies: u32,
        keys: &KeyEncoder,
        folded: FoldedKey,
    ) -> Option<NodeResult> {
        match self.win() {
            Some(bound) if bound <= plies => {
                let zone = keys.unfold_cells(folded, self.zone);
                Some(NodeResult { zone, ..NodeResult::won(role, bound) })
            }
            _ if u32::from(self.safe_within) >= plies => Some(NodeResult::held(role)),
            _ => (u32::from(self.searched_for) == plies).then(|| NodeResult::new(self.numbers)),
        }
    }
}

pub(super) struct TranspositionTable {
    /// The first half is for nodes in which the attacker moves.
    shards: Vec<Shard>,
    records_per_shard: usize,
    memory: Arc<StoreMemory>,
    has_dropped_win: AtomicBool,
    /// A Bloom filter of every key ever stored. Most look-ups miss, and then need not take a lock.
    filter: Vec<AtomicU64>,
}

/// It is aligned to a cache line, so that threads at neighbouring locks do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Record>>);

impl TranspositionTable {
    /// A table that grows as it fills, within `memory`. `positions` is the most that the game has.
    pub fn new(memory: Arc<StoreMemory>, positions: u64) -> Self {
        let bytes = memory.most_for_table();
        let filter_words = (bytes / 128).min(positions / 4).clamp(1, MOST_FILTER_WORDS);
        let filter: Vec<AtomicU64> = bytemuck::zeroed_vec(1 << filter_words.ilog2());
        memory.count_table_growth(size_of_val(&filter[..]) as u64);
        let buckets = (bytes - bytes / 8) / (size_of::<Record>() as u64 + 1);
        let buckets = buckets.min(positions.saturating_mul(64));
        // A shard's size must be a power of two, so the number of shards is fitted to `bytes`.
        let buckets_per_shard =
            (buckets / MOST_SHARDS).max(LEAST_BUCKETS_PER_SHARD).next_power_of_two();
        let shards = 2 * (buckets / buckets_per_shard / 2).max(1);
        Self {
            shards: (0..shards).map(|_| Shard::default()).collect(),
            records_per_shard: (buckets_per_shard / 8 * 7).try_into().unwrap_or(usize::MAX),
            has_dropped_win: AtomicBool::new(false),
            memory,
            filter,
        }
    }

    /// About how many records it has room for.
    pub fn capacity(&self) -> u64 {
        self.memory.kept_for_table() / size_of::<Record>() as u64
    }

    #[inline]
    pub fn get(&self, key: NodeKey, role: Role) -> Option<Record> {
        let hash = key.hashed();
        let (word, bits) = self.filter_place(hash, role);
        if word.load(Relaxed) & bits != bits {
            return None;
        }
        self.shard(hash, role).find(hash, |record| record.key == key).copied()
    }

    /// The plies within which the attacker is proved to win.
    #[inline]
    pub fn win(&self, key: NodeKey, role: Role) -> Option<u32> {
        self.get(key, role)?.win()
    }

    /// Changes a node's record, after making an empty one if there is none.
    #[inline]
    pub fn update(&self, key: NodeKey, role: Role, change: impl FnOnce(&mut Record)) {
        let hash = key.hashed();
        let mut shard = self.shard(hash, role);
        if let Some(record) = shard.find_mut(hash, |record| record.key == key) {
            return change(record);
        }
        if shard.len() == shard.capacity() {
            self.make_room(&mut shard);
        }
        let mut record = Record { key, won_within: u16::MAX, ..Record::default() };
        change(&mut record);
        shard.insert_unique(hash, record, |record| record.key.hashed());
        // `Relaxed` is enough, as a thread that does not see these bits yet only repeats some work.
        let (word, bits) = self.filter_place(hash, role);
        word.fetch_or(bits, Relaxed);
    }

    /// Doubles a full shard if there is memory for that.
    #[cold]
    fn make_room(&self, shard: &mut HashTable<Record>) {
        let bytes = shard.allocation_size() as u64;
        if shard.is_empty()
            || shard.len() < self.records_per_shard && self.memory.may_table_grow(bytes)
        {
            shard.reserve(1, |record| record.key.hashed());
            self.memory.count_table_growth(shard.allocation_size() as u64 - bytes);
        } else if evict_cheaper_half(shard) {
            self.has_dropped_win.store(true, Relaxed);
        }
    }

    /// Whether a win was evicted, so that a proof may use nodes that are no longer here. The flag
    /// is set under the shard's lock, so a thread that misses an evicted record sees it.
    pub fn has_dropped_win(&self) -> bool {
        self.has_dropped_win.load(Relaxed)
    }

    /// Forgets everything, and keeps its memory. No search may be using the table.
    pub fn clear(&self) {
        self.shards.iter().for_each(|shard| lock(&shard.0).clear());
        self.filter.iter().for_each(|word| word.store(0, Relaxed));
        self.has_dropped_win.store(false, Relaxed);
    }

    /// Records that the attacker wins within `plies`.
    pub fn record_win(&self, key: NodeKey, role: Role, plies: u32) {
        let plies = plies.try_into().unwrap_or(u16::MAX);
        self.update(key, role, |record| record.won_within = record.won_within.min(plies));
    }

    #[inline(always)]
    fn filter_place(&self, hash: u64, role: Role) -> (&AtomicU64, u64) {
        let word = &self.filter[(hash >> 14) as usize & (self.filter.len() - 1)];
        let bits: u64 = 1 << (hash % 64) | 1 << (hash >> 6 & 63);
        (word, bits.rotate_left(role as u32))
    }

    /// hashbrown uses the lowest and the highest bits of a hash, so the middle ones pick the shard.
    #[inline(always)]
    fn shard(&self, hash: u64, role: Role) -> MutexGuard<'_, HashTable<Record>> {
        let per_role = self.shards.len() / 2;
        let place = (((hash >> 36 & 0xf_ffff) * per_role as u64) >> 20) as usize;
        lock(&self.shards[role as usize * per_role + place].0)
    }
}

/// Evicts half the records, and says whether a win was among them.
///
/// The shard is emptied and refilled, as removing records would leave tombstones that make it grow.
fn evict_cheaper_half(shard: &mut HashTable<Record>) -> bool {
    let mut records: Vec<Record> = shard.drain().collect();
    let half = records.len() / 2;
    // Other proofs rest on the wins, and their moves will be asked for. So they all stay if they
    // leave room for the costliest of the rest, and otherwise they get a bonus.
    let is_win = |record: &Record| record.win().is_some();
    let wins = records.iter().filter(|record| is_win(record)).count();
    let bonus = if wins <= half * 3 / 4 { 128 } else { 2 };
    records
        .select_nth_unstable_by_key(half, |record| record.cost + bonus * u8::from(is_win(record)));
    for record in records.drain(half..) {
        shard.insert_unique(record.key.hashed(), record, |record| record.key.hashed());
    }
    records.iter().any(is_win)
}
