//! Bytes that can be read at any offset, so that one reader serves files and memory alike.

use std::fs::File;
use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::positioned;

/// Any number of threads may read at once. A `Table` holds one, and is unwind safe.
pub(crate) trait ByteSource: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How many bytes there are.
    fn size(&self) -> io::Result<u64>;

    /// Fills `bytes` from `offset` on, or fails if the source ends too soon.
    fn fill_from(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()>;
}

impl ByteSource for File {
    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn fill_from(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        positioned::read_exact_at(self, offset, bytes)
    }
}

impl ByteSource for Vec<u8> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn fill_from(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut cursor = io::Cursor::new(self);
        cursor.set_position(offset);
        cursor.read_exact(bytes)
    }
}
