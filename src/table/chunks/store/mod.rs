//! The chunks of one rank: in memory as far as they fit, and otherwise in the scratch file.
//!
//! Every pass goes through the chunks in the same order, so keeping one in memory saves as much as
//! keeping any other. A chunk that finds room therefore stays, and none is ever pushed out.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::ChunkId;
use super::arena::{Arena, Held};
use super::file::{ChunkFile, Place, Sealed};
use crate::control::{Control, Unheard};
use crate::error::FileProblem;
use crate::platform::threads::{lock, run_tasks, thread_count};
use crate::platform::work_file::WorkFile;
use crate::problem::Result;

/// A chunk's line in a checkpoint's list: its class, part, offset, length and checksum.
type Line = [[u8; 8]; 5];
const LIST_START: &[u8] = b"chunks\r\n";
/// A chunk cannot span two regions of the arena, so a region must be far larger than any chunk.
const LEAST_REGION_BYTES: u64 = 256 << 20;

pub(crate) struct ChunkStore {
    /// For each class, its chunks by part.
    classes: Vec<Mutex<Vec<Entry>>>,
    arena: Arena,
    file: Arc<ChunkFile>,
}

#[derive(Default)]
struct Entry {
    in_memory: Option<Held>,
    on_disk: Option<Place>,
    /// Whether a checkpoint may refer to the copy on disk.
    is_sealed: bool,
}

impl Entry {
    fn bytes(&self) -> u64 {
        let on_disk = self.on_disk.map_or(0, |place| place.len);
        self.in_memory.map_or(on_disk, |held| held.span.len)
    }
}

impl ChunkStore {
    /// The memory that keeping track of one chunk takes, its line in a checkpoint included.
    pub const BYTES_PER_CHUNK: u64 = (size_of::<Entry>() + size_of::<Line>() + 48) as u64;

    /// Makes an empty store, which holds up to `memory` bytes of chunks in memory.
    pub fn create(path: &Path, classes: usize, memory: u64) -> Result<Self> {
        Self::new(WorkFile::create(path)?, classes, memory)
    }

    /// Opens the store as a checkpoint left it, and checks every chunk.
    pub fn reopen(
        path: &Path,
        classes: usize,
        memory: u64,
        list: Place,
        control: &dyn Control,
    ) -> Result<Option<Self>> {
        let Some(file) = WorkFile::reopen(path)? else { return Ok(None) };
        let store = Self::new(file, classes, memory)?;
        let malformed = || FileProblem::Damaged("its list of chunks is malformed".into()).at(path);
        let lines = store.file.read(list)?;
        let lines = lines.strip_prefix(LIST_START).ok_or_else(malformed)?;
        let lines: &[Line] = bytemuck::try_cast_slice(lines).map_err(|_| malformed())?;
        let mut used = vec![list.span()];
        for line in lines {
            let [class, part, offset, len, checksum] = line.map(u64::from_le_bytes);
            let place = Place { offset, len, checksum };
            let entries = store.classes.get(class as usize).ok_or_else(malformed)?;
            *entry(&mut lock(entries), part as usize) =
                Entry { in_memory: None, on_disk: Some(place), is_sealed: true };
            used.push(place.span());
        }
        store.file.keep_only(used);
        store.file.retire(list.span());
        store.each_entry(control, |class, entry| {
            if let Some(place) = entry.on_disk {
                entry.in_memory = store.arena.hold(class, &store.file.read(place)?);
            }
            Ok(())
        })?;
        store.file.trim();
        Ok(Some(store))
    }

    fn new(file: WorkFile, classes: usize, memory: u64) -> Result<Self> {
        let regions = (memory / LEAST_REGION_BYTES).clamp(1, 4 * thread_count() as u64);
        Ok(Self {
            classes: (0..classes).map(|_| Mutex::default()).collect(),
            arena: Arena::new(memory, regions as usize)?,
            file: Arc::new(ChunkFile::new(file)),
        })
    }

    pub fn classes(&self) -> usize {
        self.classes.len()
    }

    /// The size of all the chunks, wherever they are.
    pub fn stored_bytes(&self) -> u64 {
        self.bytes_where(|_| true)
    }

    /// The size of the chunks that are only in memory.
    pub fn unsaved_bytes(&self) -> u64 {
        self.bytes_where(|entry| entry.on_disk.is_none())
    }

    fn bytes_where(&self, counts: fn(&&Entry) -> bool) -> u64 {
        let in_class = |class: &Mutex<Vec<Entry>>| -> u64 {
            lock(class).iter().filter(counts).map(Entry::bytes).sum()
        };
        self.classes.iter().map(in_class).sum()
    }

    pub fn get(&self, id: ChunkId) -> Result<Vec<u8>> {
        // The lock is held while the bytes are read, so that nobody reuses their room meanwhile.
        match lock(&self.classes[id.class]).get(id.part) {
            Some(Entry { in_memory: Some(held), .. }) => Ok(self.arena.read(*held)),
            Some(Entry { on_disk: Some(place), .. }) => self.file.read(*place),
            _ => Ok(Vec::new()),
        }
    }

    /// If this fails, the chunk's earlier bytes are gone too.
    pub fn put(&self, id: ChunkId, bytes: &[u8]) -> Result<()> {
        let mut entries = lock(&self.classes[id.class]);
        let entry = entry(&mut entries, id.part);
        if entry.on_disk.is_some_and(|place| place.holds(bytes)) {
            return Ok(());
        }
        self.clear(entry);
        if !bytes.is_empty() {
            entry.in_memory = self.arena.hold(id.class, bytes);
            if entry.in_memory.is_none() {
                entry.on_disk = Some(self.file.write(bytes)?);
            }
        }
        Ok(())
    }

    /// Writes the chunks that are only in memory. Each class is a step of progress.
    pub fn save(&self, control: &dyn Control) -> Result<()> {
        self.each_entry(control, |_, entry| {
            if let Entry { in_memory: Some(held), on_disk: None, .. } = *entry {
                entry.on_disk = Some(self.file.write(&self.arena.read(held))?);
            }
            Ok(())
        })
    }

    /// Call this before each checkpoint. If a sync has failed, no copy on disk counts any longer.
    ///
    /// With `has_originals`, the caller puts every chunk again. Otherwise a chunk that is only on
    /// disk is copied to a new place, and its checksum shows whether it was lost.
    pub fn recover_from_failed_sync(
        &self,
        has_originals: bool,
        control: &dyn Control,
    ) -> Result<()> {
        if !self.file.is_in_doubt.load(Relaxed) {
            return Ok(());
        }
        self.each_entry(&Unheard(control), |_, entry| {
            let only_copy = entry.on_disk.filter(|_| entry.in_memory.is_none() && !has_originals);
            let new_copy = only_copy.map(|place| self.file.write(&self.file.read(place)?));
            self.replace_on_disk(entry, new_copy.transpose()?);
            Ok(())
        })?;
        self.file.is_in_doubt.store(false, Relaxed);
        Ok(())
    }

    /// Makes a checkpoint of the chunks, which must all be on disk.
    pub fn seal(&self) -> Result<Sealed> {
        let mut list = LIST_START.to_vec();
        for (class, entries) in (0..).zip(&self.classes) {
            for (part, entry) in (0..).zip(lock(entries).iter()) {
                if let Some(Place { offset, len, checksum }) = entry.on_disk {
                    let line: Line = [class, part, offset, len, checksum].map(u64::to_le_bytes);
                    list.extend(line.as_flattened());
                }
            }
        }
        let sealed = self.file.seal(&list)?;
        // The chunks are marked after the list is written. If that fails they stay unsealed, so
        // that `discard_unsealed` frees them.
        for entries in &self.classes {
            for entry in lock(entries).iter_mut() {
                entry.is_sealed = entry.on_disk.is_some();
            }
        }
        Ok(sealed)
    }

    /// Gives back the disk that a failed checkpoint took. With `has_originals`, the caller can put
    /// every chunk again, so even a chunk's only copy may go.
    pub fn discard_unsealed(&self, has_originals: bool) {
        for entries in &self.classes {
            for entry in lock(entries).iter_mut().filter(|entry| !entry.is_sealed) {
                if has_originals {
                    self.clear(entry);
                } else if let Some(place) = entry.on_disk.take_if(|_| entry.in_memory.is_some()) {
                    self.file.release(place.span());
                }
            }
        }
        self.file.trim();
    }

    /// Removes the scratch file.
    pub fn remove(self) {
        self.file.file.set_kept(false);
    }

    fn clear(&self, entry: &mut Entry) {
        if let Some(held) = entry.in_memory.take() {
            self.arena.release(held);
        }
        self.replace_on_disk(entry, None);
    }

    fn replace_on_disk(&self, entry: &mut Entry, new: Option<Place>) {
        let was_sealed = std::mem::take(&mut entry.is_sealed);
        match std::mem::replace(&mut entry.on_disk, new) {
            Some(place) if was_sealed => self.file.retire(place.span()),
            Some(place) => self.file.release(place.span()),
            None => {}
        }
    }

    fn each_entry(
        &self,
        control: &dyn Control,
        visit: impl Fn(usize, &mut Entry) -> Result<()> + Sync,
    ) -> Result<()> {
        let visit_class = |class: usize| {
            lock(&self.classes[class]).iter_mut().try_for_each(|entry| visit(class, entry))
        };
        run_tasks((0..self.classes.len()).collect(), true, control, visit_class).map(drop)
    }
}

fn entry(entries: &mut Vec<Entry>, part: usize) -> &mut Entry {
    if part >= entries.len() {
        entries.reserve_exact(part + 1 - entries.len());
        entries.resize_with(part + 1, Entry::default);
    }
    &mut entries[part]
}

#[cfg(test)]
mod tests;
