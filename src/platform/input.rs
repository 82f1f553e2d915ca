//! The bytes of a file or a pipe, in chunks as they arrive.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, mem, thread};

use crate::error::Error;
use crate::problem::{Problem, Result};
use crate::terminal::printable;

/// The encoding is judged from the start of a file, so this much is read first.
pub(crate) const START_BYTES: usize = 4096;
const CHUNK_BYTES: usize = 1 << 16;
/// How far a fast pipe is read ahead while rows are being answered.
const CHUNKS_AHEAD: usize = 8;

/// A timeout that never passes.
pub(crate) const NO_TIMEOUT: Duration = Duration::MAX;

/// The bytes of a file of positions, and its name for messages.
pub struct Input<'a> {
    source: Source<'a>,
    pub(crate) name: PathBuf,
}

enum Source<'a> {
    Whole(Box<dyn Iterator<Item = io::Result<Vec<u8>>> + 'a>),
    Live(Receiver<io::Result<Vec<u8>>>),
}

impl<'a> Input<'a> {
    /// Input that is all there, so that many rows can be read before the first is answered.
    pub fn whole(reader: impl Read + 'a, name: impl AsRef<Path>) -> Self {
        Self { source: Source::Whole(Box::new(chunks(reader))), name: printable_name(&name) }
    }

    /// Input whose writer may wait for each answer before it writes more. A thread reads it.
    pub fn live(reader: impl Read + Send + 'static, name: impl AsRef<Path>) -> Result<Self, Error> {
        let name = printable_name(&name);
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
        // The thread ends with the input, or at its next chunk once the receiver is dropped.
        let send_all = move || chunks(reader).try_for_each(|chunk| sender.send(chunk));
        thread::Builder::new()
            .name("input".into())
            .spawn(send_all)
            .map_err(Problem::reading(&name))?;
        Ok(Self { source: Source::Live(receiver), name })
    }

    /// The file at `path`. A named pipe or a terminal is read as live input.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = printable_name(&path);
        let file = File::open(path).map_err(Problem::reading(&name))?;
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            Ok(Self::whole(file, name))
        } else {
            Self::live(file, name)
        }
    }

    /// The next bytes, which are empty at the end. `None` if live input sent nothing in time.
    pub(crate) fn next_chunk(&mut self, timeout: Duration) -> Result<Option<Vec<u8>>> {
        let chunk = match &mut self.source {
            Source::Whole(chunks) => chunks.next(),
            Source::Live(receiver) => match receiver.recv_timeout(timeout) {
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                received => received.ok(),
            },
        };
        Ok(Some(chunk.transpose().map_err(Problem::reading(&self.name))?.unwrap_or_default()))
    }
}

/// The bytes of each read, as they arrive.
fn chunks(mut reader: impl Read) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut buffer = vec![0; CHUNK_BYTES];
    let mut length = START_BYTES;
    iter::from_fn(move || {
        let buffer = &mut buffer[..mem::replace(&mut length, CHUNK_BYTES)];
        loop {
            match reader.read(buffer) {
                Ok(0) => return None,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                read => return Some(read.map(|count| buffer[..count].to_vec())),
            }
        }
    })
}

fn printable_name(path: &impl AsRef<Path>) -> PathBuf {
    printable(&path.as_ref().to_string_lossy()).into()
}
