//! Compresses and decompresses the blocks of files, in the zstd format.
//!
//! The zstd library is written in C, which WebAssembly would need a second compiler for. There a
//! crate in Rust reads the same frames, and writes larger ones.

cfg_select! {
    target_family = "wasm" => {
        pub(crate) struct Compressor;

        impl Compressor {
            pub fn new(_level: i32) -> std::io::Result<Self> {
                Ok(Self)
            }

            pub fn compress(&mut self, plain: &[u8]) -> std::io::Result<Vec<u8>> {
                use ruzstd::encoding::{CompressionLevel, compress_to_vec};
                Ok(compress_to_vec(plain, CompressionLevel::Fastest))
            }
        }
    }
    _ => {
        /// Makes a frame at each call. Reusing one spares an allocation for each frame.
        pub(crate) type Compressor = zstd::bulk::Compressor<'static>;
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
