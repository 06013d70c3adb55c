//! The `fast` profile's guess at an image: one key, shifted.

use crate::pack::dictionary::{KeySource, Keys, Pixel};

/// Fills `out`, an image `width` wide, with what lies under it in `source`; clear elsewhere.
pub fn fill_guess(out: &mut [Pixel], width: usize, source: Option<&KeySource>, keys: Keys) {
    out.as_flattened_mut().fill(0);
    let Some(&KeySource { key, dx, dy }) = source else { return };
    let size = keys.places[key as usize].size;
    let overlap = |shift: i32, len: usize, key_len: u32| (-shift).max(0)..(key_len as i32 - shift).min(len as i32);
    let columns = overlap(dx, width, size.width);
    let rows = overlap(dy, out.len() / width, size.height);
    if columns.is_empty() {
        return;
    }
    let pixels = keys.pixels_of(key as usize);
    for y in rows {
        let from = (y + dy) as usize * size.width as usize + (columns.start + dx) as usize;
        let to = y as usize * width + columns.start as usize;
        out[to..][..columns.len()].copy_from_slice(&pixels[from..][..columns.len()]);
    }
}
