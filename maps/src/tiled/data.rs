//! A tile layer's numbers in each of Tiled's encodings, whole or in chunks.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use base64::Engine;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::BadSize;
use tabor_formats::map::tiles::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER_BITS, TileRows};

use super::frame::{Frame, Layout, TiledCell};
use super::xml::Element;

/// Tiled keeps an infinite map's tiles in squares of this side, and draws all that are not empty.
pub const CHUNK_SIDE: i32 = 16;
/// No chunk lies further out.
const MAX_PLACE: i32 = 1 << 24;

/// Tile numbers with their flips, row by row; 0 for none.
pub struct Chunk {
    at: TiledCell,
    width: u32,
    tiles: Vec<u32>,
}

impl Chunk {
    pub fn placed(&self) -> impl Iterator<Item = (TiledCell, u32)> {
        let place = |index: u32| (self.at.0 + (index % self.width) as i32, self.at.1 + (index / self.width) as i32);
        let present = self.tiles.iter().zip(0..).filter(|(tile, _)| **tile & NUMBER_BITS != 0);
        present.map(move |(&tile, index)| (place(index), tile & (NUMBER_BITS | FLIP_X | FLIP_Y | FLIP_DIAGONAL)))
    }
}

/// A layer's pieces, each as the element that has its size and the one that has its tiles.
fn pieces(layer: &Element) -> Vec<(&Element, &Element)> {
    let Some(data) = layer.child("data") else { return Vec::new() };
    let is_whole = data.child("chunk").is_none() && (data.child("tile").is_some() || !data.text.trim().is_empty());
    data.all("chunk").map(|chunk| (chunk, chunk)).chain(is_whole.then_some((layer, data))).collect()
}

fn size_of(sized: &Element, frame: &Frame) -> Result<(u32, u32), Diagnostic> {
    let size = (sized.number("width", frame.stated_size.0)?, sized.number("height", frame.stated_size.1)?);
    BadSize::check(size.0, size.1)?;
    Ok(size)
}

/// By the stated sizes, so that nothing need be unpacked. A bad size is left for [`chunks`] to report.
pub fn tile_count(layer: &Element, frame: &Frame) -> u64 {
    let sizes = pieces(layer).into_iter().filter_map(|(sized, _)| size_of(sized, frame).ok());
    sizes.map(|(width, height)| u64::from(width) * u64::from(height)).sum()
}

pub fn chunks(layer: &Element, frame: &Frame) -> Result<Vec<Chunk>, Diagnostic> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let read = |(sized, holder): (&Element, &Element)| {
        let (width, height) = size_of(sized, frame)?;
        let of_layer = layer.pair::<i32>("x", "y")?;
        let own = holder.pair::<i32>("x", "y")?;
        let along = |of_layer: i32, own: i32| of_layer.saturating_add(own).clamp(-MAX_PLACE, MAX_PLACE);
        let tiles = tiles(data, holder, width as usize * height as usize)?;
        Ok(Chunk { at: (along(of_layer.0, own.0), along(of_layer.1, own.1)), width, tiles })
    };
    pieces(layer).into_iter().map(read).collect()
}

/// With whether all of them lie on the map.
pub fn rows_of(chunks: &[Chunk], frame: &Frame) -> (TileRows, bool) {
    let mut rows = TileRows::empty(frame.tiles);
    let mut all_fit = true;
    for (at, tile) in chunks.iter().flat_map(Chunk::placed) {
        all_fit &= frame.tile_of(at).and_then(|at| rows.set(at, tile)).is_some();
    }
    (rows, all_fit)
}

/// The size that a map that is not infinite has in Tiled.
pub fn finite_size(frame: &Frame) -> (u32, u32) {
    match frame.layout {
        Layout::Staggered { .. } => frame.stated_size,
        _ => (frame.tiles.width(), frame.tiles.height()),
    }
}

/// `data` with the tiles of `rows`, in the encoding that it has. `indent` is what stands before it.
pub fn filled(data: &Element, rows: &TileRows, frame: &Frame, indent: &str) -> Element {
    let empty = Element { attributes: data.attributes.clone(), ..Element::new("data") };
    // A map that is not infinite starts at 0, 0 once it is written, wherever a resize has moved its first tile.
    let is_moved = !frame.is_infinite && !matches!(frame.layout, Layout::Staggered { .. });
    let block = |first: TiledCell, (width, height): (u32, u32)| -> Vec<u32> {
        let first = if is_moved { frame.origin } else { first };
        let places = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (first.0 + x, first.1 + y)));
        places.map(|at| frame.tile_of(at).map_or(0, |at| rows.get(at))).collect()
    };
    if !frame.is_infinite {
        let size = finite_size(frame);
        return encoded(empty, data, &block((0, 0), size), size.0, indent);
    }
    let corner = |(x, y): TiledCell| (y.div_euclid(CHUNK_SIDE) * CHUNK_SIDE, x.div_euclid(CHUNK_SIDE) * CHUNK_SIDE);
    let corners: BTreeSet<TiledCell> = rows.placed().map(|(at, _)| corner(frame.tiled_cell_of(at))).collect();
    let side = CHUNK_SIDE as u32;
    empty.holding(corners.into_iter().map(|(y, x)| {
        let chunk = Element::new("chunk").with("x", x).with("y", y).with("width", side).with("height", side);
        encoded(chunk, data, &block((x, y), (side, side)), side, &format!("{indent} "))
    }))
}

fn encoded(holder: Element, data: &Element, tiles: &[u32], width: u32, indent: &str) -> Element {
    let text = match data.get("encoding") {
        None => return holder.holding(tiles.iter().map(|&tile| Element::new("tile").with_unless("gid", tile, 0))),
        Some("base64") => {
            let bytes = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
            let bytes =
                deflate(data.get("compression").unwrap_or_default(), bytes).expect("memory takes all that is written");
            format!("\n{indent} {}\n{indent}", base64::engine::general_purpose::STANDARD.encode(bytes))
        }
        Some(_) => {
            let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            format!("\n{}\n", tiles.chunks(width as usize).map(row).collect::<Vec<_>>().join(",\n"))
        }
    };
    Element { text, ..holder }
}

fn deflate(method: &str, bytes: Vec<u8>) -> std::io::Result<Vec<u8>> {
    let level = flate2::Compression::default();
    match method {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), level);
            encoder.write_all(&bytes)?;
            encoder.finish()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
            encoder.write_all(&bytes)?;
            encoder.finish()
        }
        "zstd" => Ok(ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)),
        _ => Ok(bytes),
    }
}

/// `data` says how they are encoded, and `holder`, which is it or one of its chunks, has exactly `count`.
fn tiles(data: &Element, holder: &Element, count: usize) -> Result<Vec<u32>, Diagnostic> {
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
