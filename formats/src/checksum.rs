//! The CRC-32 of zip and PNG.

#[cfg(not(target_family = "wasm"))]
pub use crc32fast::hash as crc32;

/// `crc32fast` stores its table, which would be a fifth of the decoder's download. This makes one when it is first needed.
#[cfg(target_family = "wasm")]
pub fn crc32(bytes: &[u8]) -> u32 {
    use crc::{CRC_32_ISO_HDLC, Crc, Table};
    static TABLE: std::sync::OnceLock<Box<Crc<u32, Table<16>>>> = std::sync::OnceLock::new();
    TABLE.get_or_init(|| Box::new(Crc::<u32, Table<16>>::new(std::hint::black_box(&CRC_32_ISO_HDLC)))).checksum(bytes)
}
