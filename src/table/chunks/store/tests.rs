//! Checkpoints on a disk that fails.

use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::problem::Problem;
use crate::table::chunks::free_space::Span;

const ID: ChunkId = ChunkId { class: 0, part: 0 };
const ROOM_FOR_ALL: u64 = 1 << 16;

struct Trial {
    store: ChunkStore,
    path: PathBuf,
    folder: TempDir,
}

impl Trial {
    fn new(memory: u64) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("chunks");
        Self { store: ChunkStore::create(&path, 1, memory).unwrap(), path, folder }
    }

    /// With `original`, the table is in memory, and the chunk is put for each checkpoint.
    fn seal(&self, original: Option<&[u8]>) -> Result<Sealed> {
        self.store.recover_from_failed_sync(original.is_some(), &())?;
        match original {
            Some(bytes) => self.store.put(ID, bytes)?,
            None => self.store.save(&())?,
        }
        self.store.seal()
    }

    /// Saves `good`, and then fails to sync `later`. Returns the good list, and the doubtful place.
    fn fail_after_one_checkpoint(&self) -> (Place, Place) {
        self.store.put(ID, b"good").unwrap();
        let good = self.seal(None).unwrap();
        let list = good.list;
        good.sync().unwrap();
        good.replace_earlier();
        self.store.put(ID, b"later").unwrap();
        let failure = Problem::writing(&self.path)(std::io::Error::other("the disk failed"));
        self.seal(None).unwrap().end_sync(Err(failure)).unwrap_err();
        (list, lock(&self.store.classes[0])[0].on_disk.unwrap())
    }

    fn lose(&self, place: Place) {
        self.store.file.file.write_at(place.offset, &vec![0; place.len as usize]).unwrap();
    }

    /// The chunk that a solve would find if it resumed from this list.
    fn resumed(&self, list: Place) -> Vec<u8> {
        let copy = self.folder.path().join("copy");
        std::fs::copy(&self.path, &copy).unwrap();
        ChunkStore::reopen(&copy, 1, 0, list, &()).unwrap().unwrap().get(ID).unwrap()
    }
}

#[test]
fn a_checkpoint_whose_list_cannot_be_written_gives_its_chunks_back() {
    let Trial { store, .. } = &Trial::new(0);
    store.put(ID, b"a chunk").unwrap();
    // No file can be written at this offset, so the list fails as it would on a full disk.
    store.file.keep_only(vec![Span { offset: 0, len: i64::MAX as u64 }]);
    assert!(store.seal().is_err());
    store.discard_unsealed(true);
    assert_eq!(store.stored_bytes(), 0);
}

#[test]
fn after_a_failed_sync_the_next_checkpoint_needs_nothing_that_was_written_before() {
    for (memory, original) in [(0, Some(&b"later"[..])), (ROOM_FOR_ALL, None), (0, None)] {
        let trial = Trial::new(memory);
        let (good, doubtful) = trial.fail_after_one_checkpoint();
        let next = trial.seal(original).unwrap();
        trial.lose(doubtful);
        assert_eq!(trial.resumed(next.list), b"later");
        assert_eq!(trial.resumed(good), b"good");
    }
}

#[test]
fn a_chunk_that_is_lost_for_good_leaves_the_last_checkpoint_in_force() {
    let trial = Trial::new(0);
    let (good, doubtful) = trial.fail_after_one_checkpoint();
    trial.lose(doubtful);
    for _ in 0..2 {
        assert!(trial.seal(None).is_err_and(|problem| problem.is_damage()));
        trial.store.discard_unsealed(false);
    }
    assert_eq!(trial.resumed(good), b"good");
}
