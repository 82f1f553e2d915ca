//! Reads and writes at an offset. Any number of threads may do so on one file at once, because
//! each call gives the system its own offset and none relies on the file's cursor.

use std::fs::File;
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::FileExt;
#[cfg(windows)]
use std::os::windows::fs::FileExt;

pub(crate) fn read_exact_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    OwnCursor { file, offset }.read_exact(bytes)
}

pub(crate) fn write_all_at(file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    OwnCursor { file, offset }.write_all(bytes)
}

struct OwnCursor<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for OwnCursor<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = cfg_select! {
            unix => self.file.read_at(bytes, self.offset),
            windows => self.file.seek_read(bytes, self.offset),
            _ => no_files(self.file, bytes),
        }?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Write for OwnCursor<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = cfg_select! {
            unix => self.file.write_at(bytes, self.offset),
            windows => self.file.seek_write(bytes, self.offset),
            _ => no_files(self.file, bytes),
        }?;
        self.offset += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// WebAssembly has no files.
#[cfg(not(any(unix, windows)))]
fn no_files(_: &File, _: &[u8]) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn threads_that_share_a_file_each_get_their_own_bytes() {
        let file = tempfile::tempfile().unwrap();
        let numbers = || (0..2000u64).into_par_iter();
        numbers().for_each(|n| write_all_at(&file, 8 * n, &n.to_le_bytes()).unwrap());
        numbers().for_each(|n| {
            let mut bytes = [0; 8];
            read_exact_at(&file, 8 * n, &mut bytes).unwrap();
            assert_eq!(u64::from_le_bytes(bytes), n);
        });
        let past_the_end = read_exact_at(&file, 8 * 2000 - 1, &mut [0; 2]);
        assert_eq!(past_the_end.unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
    }
}
