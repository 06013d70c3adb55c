//! The encodings of a tile layer's numbers.

use std::io::Read;

use base64::Engine;
use miniz_oxide::inflate::{decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};
use tabor_formats::diagnostic::Diagnostic;

use super::tree::Node;

/// `data` says how they are encoded, and `holder`, which is it or one of its chunks, has exactly `count`.
pub fn tiles(data: &Node, holder: &Node, count: usize) -> Result<Vec<u32>, Diagnostic> {
    let tiles: Vec<u32> = match data.get("encoding").unwrap_or("csv") {
        "csv" if holder.child("tile").is_some() => {
            holder.all("tile").map(|tile| tile.number("gid", 0)).collect::<Result<_, _>>()?
        }
        "csv" => {
            let words = holder.text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            words
                .map(|word| word.parse().map_err(|_| Diagnostic::new(format!("{word:.20?} is no tile number"))))
                .collect::<Result<_, _>>()?
        }
        "base64" => {
            let text: String = holder.text.split_whitespace().collect();
            let bytes = base64::engine::general_purpose::STANDARD.decode(text).map_err(|_| "its base64 is broken")?;
            let bytes = inflate(data.get("compression").unwrap_or_default(), bytes, 4 * count)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => {
            return Err(Diagnostic::new(format!("its encoding {other:.20?} is unknown")).with_help("save it as CSV"));
        }
    };
    if tiles.len() == count {
        Ok(tiles)
    } else {
        Err(Diagnostic::new(format!("it has {} tiles, and its size needs {count}", tiles.len())))
    }
}

fn inflate(method: &str, bytes: Vec<u8>, len: usize) -> Result<Vec<u8>, Diagnostic> {
    let inflated = match method {
        "" => Some(bytes),
        "zlib" => decompress_to_vec_zlib_with_limit(&bytes, len).ok(),
        "gzip" => after_gzip_header(&bytes).and_then(|body| decompress_to_vec_with_limit(body, len).ok()),
        "zstd" => ruzstd::decoding::StreamingDecoder::new(&bytes[..]).ok().and_then(|decoder| {
            let mut out = Vec::new();
            decoder.take(len as u64 + 4).read_to_end(&mut out).ok().map(|_| out)
        }),
        other => {
            return Err(Diagnostic::new(format!("its compression {other:.20?} is unknown")).with_help("save it as CSV"));
        }
    };
    inflated.ok_or_else(|| Diagnostic::new(format!("its {method} data is broken, or more than its size needs")))
}

fn after_gzip_header(bytes: &[u8]) -> Option<&[u8]> {
    let ([0x1f, 0x8b, 8, flags, ..], mut rest) = bytes.split_first_chunk::<10>()? else { return None };
    if flags & 4 != 0 {
        rest = rest.get(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))..)?;
    }
    // A name and a comment may follow, each ended by a zero, and then a checksum.
    for _ in 0..(flags & 24).count_ones() {
        rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
    }
    rest.get(usize::from(flags & 2)..)
}
