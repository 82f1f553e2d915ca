//! Large zeroed allocations that fail with an error instead of ending the process.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::error::{Error, Result};
use crate::units::ByteSize;

pub(crate) struct Buffer(MmapMut);

impl Buffer {
    pub fn zeroed(bytes: u64) -> Result<Self> {
        let refused = |cause| {
            Error::TooLarge(format!("the system refused {} of memory: {cause}", ByteSize(bytes)))
        };
        let map = MmapMut::map_anon(bytes.try_into().unwrap_or(usize::MAX)).map_err(refused)?;
        // The passes jump all over the table, and small pages would swamp the TLB.
        #[cfg(target_os = "linux")]
        if bytes >= 1 << 22 {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self(map))
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
