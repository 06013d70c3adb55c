//! The sizes past which a pack is refused, by the packer and the reader alike.

/// Longest side of a canvas, in pixels.
pub const MAX_SIDE: u32 = 16_384;
/// Most pixels on one canvas: 8192x8192.
pub const MAX_CANVAS_PIXELS: u64 = 1 << 26;
pub const MAX_FRAMES: usize = 1 << 20;
/// Most ranges of team colours in one style.
pub const MAX_KEY_RANGES: usize = 256;
/// Most points and boxes on one frame.
pub const MAX_MARKERS: usize = 256;
pub const MAX_NAME_BYTES: usize = 1024;
pub const MAX_ALL_NAMES_BYTES: usize = 128 << 20;
/// Most pixels in the dictionary, which a reader holds decoded: 128 MiB.
pub const MAX_DICTIONARY_PIXELS: usize = 1 << 25;
/// Most bytes of compressed frames.
pub const MAX_DATA_BYTES: usize = 0xffff_0000;

pub fn canvas_fits(width: u32, height: u32) -> bool {
    (1..=MAX_SIDE).contains(&width)
        && (1..=MAX_SIDE).contains(&height)
        && u64::from(width) * u64::from(height) <= MAX_CANVAS_PIXELS
}
