//! The encodings of a tile layer's numbers.

use std::io::Read;

use base64::Engine;
use tabor_formats::diagnostic::Diagnostic;

use super::tree::Element;

/// `data` says how they are encoded, and `holder`, which is it or one of its chunks, has exactly `count`.
pub fn tiles(data: &Element, holder: &Element, count: usize) -> Result<Vec<u32>, Diagnostic> {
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
        "zlib" => read_at_most(flate2::read::ZlibDecoder::new(&bytes[..]), len),
        "gzip" => read_at_most(flate2::read::GzDecoder::new(&bytes[..]), len),
        "zstd" => {
            ruzstd::decoding::StreamingDecoder::new(&bytes[..]).ok().and_then(|decoder| read_at_most(decoder, len))
        }
        other => {
            return Err(Diagnostic::new(format!("its compression {other:.20?} is unknown")).with_help("save it as CSV"));
        }
    };
    inflated.ok_or_else(|| Diagnostic::new(format!("its {method} data is broken, or more than its size needs")))
}

/// Nothing if the stream is broken, or longer than `limit`.
fn read_at_most(stream: impl Read, limit: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= limit).then_some(bytes)
}
