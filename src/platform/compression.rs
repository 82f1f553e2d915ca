//! Compresses and decompresses the blocks of files, in the zstd format.
//!
//! The zstd library is written in C, which WebAssembly would need a second compiler for. There a
//! decoder in Rust reads the same frames, and nothing is compressed because there are no files.

use std::io;

/// Makes zstd frames. Reusing one spares an allocation for each frame.
pub(crate) struct Compressor(#[cfg(not(target_family = "wasm"))] zstd::bulk::Compressor<'static>);

#[cfg(not(target_family = "wasm"))]
impl Compressor {
    /// A higher `level` gives smaller frames and takes longer. It may be negative.
    pub fn new(level: i32) -> io::Result<Self> {
        zstd::bulk::Compressor::new(level).map(Self)
    }

    /// Makes one frame of `plain`.
    pub fn compress(&mut self, plain: &[u8]) -> io::Result<Vec<u8>> {
        self.0.compress(plain)
    }
}

#[cfg(target_family = "wasm")]
impl Compressor {
    pub fn new(_level: i32) -> io::Result<Self> {
        Ok(Self())
    }

    pub fn compress(&mut self, _plain: &[u8]) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Decompresses and joins some frames, if they are sound and hold exactly `plain_bytes` bytes.
pub(crate) fn decompress(frames: &[u8], plain_bytes: usize) -> Option<Vec<u8>> {
    let mut plain = vec![0; plain_bytes];
    let written = cfg_select! {
        target_family = "wasm" => ruzstd::decoding::FrameDecoder::new().decode_all(frames, &mut plain),
        _ => zstd::bulk::decompress_to_buffer(frames, &mut plain),
    };
    (written.ok()? == plain_bytes).then_some(plain)
}
