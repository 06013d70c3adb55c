//! The chunks of an Aseprite file. Pixels stay compressed until a frame is drawn.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::Reader;
use tabor_formats::internal::pack::Pixel;
use tabor_formats::pack::{Point, Size};

use super::blend::BlendMode;

use super::slices::{Slice, SliceArea, SliceKey, SlicePoint};

pub const MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;
const HEADER_BYTES: usize = 128;
const MAX_GROUP_DEPTH: usize = 32;

pub struct AsepriteFile<'a> {
    pub canvas: Size,
    /// 1 for indexed, 2 for grey and 4 for RGBA.
    pub pixel_bytes: usize,
    pub clear_index: u8,
    /// The shape of a pixel in the editor; square if either side is 0.
    pub pixel_ratio: Size,
    /// Each group is drawn by itself and then blended as one layer.
    pub blends_groups: bool,
    pub layers: Vec<AsepriteLayer>,
    pub frames: Vec<AsepriteFrame<'a>>,
    pub tilesets: FxHashMap<u32, AsepriteTileset<'a>>,
    pub tags: Vec<AsepriteTag>,
    pub slices: Vec<Slice>,
}

pub struct AsepriteLayer {
    pub name: String,
    pub parent: Option<usize>,
    pub is_visible: bool,
    pub is_background: bool,
    pub is_group: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub struct AsepriteFrame<'a> {
    pub milliseconds: u32,
    pub palette: Rc<[Pixel; 256]>,
    /// By layer.
    pub cels: FxHashMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub at: Point,
    pub opacity: u8,
    /// So many layers further to the front.
    pub z_index: i16,
    /// In tiles, if it has them.
    pub size: Size,
    pub tiles: Option<TileBits>,
    pub is_compressed: bool,
    pub data: &'a [u8],
}

/// How a tile's number and flips are stored.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub bytes: usize,
    pub number: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub struct AsepriteTileset<'a> {
    pub tiles: usize,
    pub size: Size,
    /// Missing if the tiles are in another file.
    pub data: Option<&'a [u8]>,
}

pub struct AsepriteTag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub bounces: bool,
    /// 0 for ever.
    pub repeats: usize,
}

/// The rule of the file format that is broken.
struct Malformed(&'static str);

impl From<tabor_formats::Error> for Malformed {
    fn from(_: tabor_formats::Error) -> Self {
        Self("it is cut short")
    }
}

pub fn broken(cause: &str) -> Diagnostic {
    Diagnostic::new(format!("the Aseprite file is broken ({cause})")).with_help("save it again")
}

pub fn file(bytes: &[u8]) -> Result<AsepriteFile<'_>, Diagnostic> {
    read_file(&mut Reader::new(bytes)).map_err(|Malformed(cause)| broken(cause))
}

fn skip<'a, 'r>(reader: &'r mut Reader<'a>, bytes: usize) -> Result<&'r mut Reader<'a>, Malformed> {
    reader.bytes(bytes)?;
    Ok(reader)
}

/// The rest of a part that starts with its own length.
fn part<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>, Malformed> {
    let len = (reader.u32()? as usize).saturating_sub(size_of::<u32>());
    Ok(Reader::new(reader.bytes(len)?))
}

fn text(reader: &mut Reader) -> Result<String, Malformed> {
    let len = reader.u16()?.into();
    Ok(String::from_utf8_lossy(reader.bytes(len)?).into_owned())
}

fn size(reader: &mut Reader) -> Result<Size, Malformed> {
    Ok(Size { width: reader.u16()?.into(), height: reader.u16()?.into() })
}

fn read_file<'a>(reader: &mut Reader<'a>) -> Result<AsepriteFile<'a>, Malformed> {
    let header = &mut Reader::new(reader.bytes(HEADER_BYTES)?);
    let frames = skip(header, 6)?.u16()?;
    let canvas = size(header)?;
    let bits = header.u16()?;
    let flags = header.u32()?;
    let usual_milliseconds = header.u16()?;
    let clear_index = skip(header, 8)?.u8()?;
    let pixel_ratio = Size { width: skip(header, 5)?.u8()?.into(), height: header.u8()?.into() };
    if frames == 0 || ![8, 16, 32].contains(&bits) {
        return Err(Malformed("its header is impossible"));
    }
    let mut file = AsepriteFile {
        canvas,
        pixel_bytes: usize::from(bits / 8),
        clear_index,
        pixel_ratio,
        blends_groups: flags & 2 != 0,
        layers: Vec::new(),
        frames: Vec::new(),
        tilesets: FxHashMap::default(),
        tags: Vec::new(),
        slices: Vec::new(),
    };
    let mut palette = Rc::new([[0; 4]; 256]);
    let mut has_new_palette = false;
    for _ in 0..frames {
        let frame = &mut part(reader)?;
        if frame.u16()? != FRAME_MAGIC {
            return Err(Malformed("a frame does not start as it should"));
        }
        let few_chunks = frame.u16()?;
        let milliseconds = frame.u16()?;
        let chunks = skip(frame, 2)?.u32()?;
        let mut cels = FxHashMap::default();
        for _ in 0..if chunks == 0 { few_chunks.into() } else { chunks } {
            let chunk = &mut part(frame)?;
            match chunk.u16()? {
                0x0004 if !has_new_palette => old_palette(chunk, Rc::make_mut(&mut palette), |level| level)?,
                0x0011 if !has_new_palette => {
                    old_palette(chunk, Rc::make_mut(&mut palette), |level| level << 2 | level >> 4)?;
                }
                0x2004 => file.layers.push(layer(chunk, &file, flags & 1 != 0)?),
                0x2005 => cels.extend(cel(chunk, &file.frames)?),
                0x2018 => file.tags.extend(tags(chunk, frames.into())?),
                0x2019 => {
                    has_new_palette = true;
                    new_palette(chunk, Rc::make_mut(&mut palette))?;
                }
                // Aseprite 1.2's betas put all slices in one chunk.
                0x2021 => {
                    let count = chunk.u32()?;
                    skip(chunk, 8)?;
                    for _ in 0..count {
                        file.slices.push(slice(chunk)?);
                    }
                }
                0x2022 => file.slices.push(slice(chunk)?),
                0x2023 => file.tilesets.extend([tileset(chunk)?]),
                _ => {}
            }
        }
        let milliseconds = u32::from(if milliseconds > 0 { milliseconds } else { usual_milliseconds.max(1) });
        file.frames.push(AsepriteFrame { milliseconds, palette: palette.clone(), cels });
    }
    Ok(file)
}

fn old_palette(chunk: &mut Reader, palette: &mut [Pixel; 256], widen: fn(u8) -> u8) -> Result<(), Malformed> {
    let mut index = 0u8;
    for _ in 0..chunk.u16()? {
        index = index.wrapping_add(chunk.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [red, green, blue] = chunk.array()?.map(widen);
            palette[usize::from(index)] = [red, green, blue, 255];
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

fn new_palette(chunk: &mut Reader, palette: &mut [Pixel; 256]) -> Result<(), Malformed> {
    let first = skip(chunk, 4)?.u32()? as usize;
    let last = chunk.u32()? as usize;
    skip(chunk, 8)?;
    // No pixel can name a later entry.
    for entry in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let is_named = chunk.u16()? & 1 != 0;
        *entry = chunk.array()?;
        if is_named {
            text(chunk)?;
        }
    }
    Ok(())
}

fn layer(chunk: &mut Reader, file: &AsepriteFile, has_opacity: bool) -> Result<AsepriteLayer, Malformed> {
    let before = &file.layers;
    let flags = chunk.u16()?;
    let kind = chunk.u16()?;
    let depth = usize::from(chunk.u16()?);
    let mode = skip(chunk, 4)?.u16()?;
    let opacity = chunk.u8()?;
    let name = text(skip(chunk, 3)?)?;
    let line: Vec<usize> = std::iter::successors(before.len().checked_sub(1), |&layer| before[layer].parent).collect();
    if depth > line.len().min(MAX_GROUP_DEPTH) {
        return Err(Malformed("a layer lies in no group, or in more than 32"));
    }
    let is_background = flags & 8 != 0;
    let is_reference = flags & 64 != 0;
    let mode = match BlendMode::numbered(mode) {
        _ if is_background => BlendMode::Normal,
        // A grey sprite has no hue or saturation, and Aseprite exports such layers as normal ones.
        Some(BlendMode::ByColour(_)) if file.pixel_bytes == 2 => BlendMode::Normal,
        Some(mode) => mode,
        None => return Err(Malformed("a blend mode is unknown")),
    };
    Ok(AsepriteLayer {
        name,
        parent: line.get(line.len() - depth).copied(),
        is_visible: flags & 1 != 0 && !is_reference,
        is_background,
        is_group: kind == 1,
        mode,
        opacity: if has_opacity && !is_background { opacity } else { 255 },
        tileset: if kind == 2 { Some(chunk.u32()?) } else { None },
    })
}

/// A cel with its layer's number, unless it is a link to an empty one.
fn cel<'a>(chunk: &mut Reader<'a>, earlier: &[AsepriteFrame<'a>]) -> Result<Option<(usize, Cel<'a>)>, Malformed> {
    let layer = usize::from(chunk.u16()?);
    let at = Point { x: (chunk.u16()? as i16).into(), y: (chunk.u16()? as i16).into() };
    let opacity = chunk.u8()?;
    let kind = chunk.u16()?;
    let z_index = chunk.u16()? as i16;
    skip(chunk, 5)?;
    if kind == 1 {
        let linked = earlier.get(usize::from(chunk.u16()?)).ok_or(Malformed("a cel is linked to a later frame"))?;
        return Ok(linked.cels.get(&layer).map(|&cel| (layer, Cel { at, opacity, z_index, ..cel })));
    }
    let size = size(chunk)?;
    let tiles = match kind {
        0 | 2 => None,
        3 => {
            let bytes = usize::from(chunk.u16()? / 8);
            let number = chunk.u32()?;
            let flip_x = chunk.u32()?;
            let flip_y = chunk.u32()?;
            let flip_diagonal = chunk.u32()?;
            skip(chunk, 10)?;
            Some(TileBits { bytes: bytes.clamp(1, 4), number, flip_x, flip_y, flip_diagonal })
        }
        _ => return Err(Malformed("a cel is of an unknown kind")),
    };
    Ok(Some((layer, Cel { at, opacity, z_index, size, tiles, is_compressed: kind != 0, data: chunk.rest() })))
}

/// Old versions leave tags behind that reach past the last frame.
fn tags(chunk: &mut Reader, frames: usize) -> Result<Vec<AsepriteTag>, Malformed> {
    let count = chunk.u16()?;
    skip(chunk, 8)?;
    let mut tags = Vec::new();
    for _ in 0..count {
        let first = usize::from(chunk.u16()?);
        let last = usize::from(chunk.u16()?).min(frames - 1);
        let direction = chunk.u8()?;
        let repeats = chunk.u16()?.into();
        let name = text(skip(chunk, 10)?)?;
        let is_reversed = direction & 1 != 0;
        let bounces = direction & 2 != 0;
        if first <= last {
            tags.push(AsepriteTag { name, first, last, is_reversed, bounces, repeats });
        }
    }
    Ok(tags)
}

fn slice(chunk: &mut Reader) -> Result<Slice, Malformed> {
    let count = chunk.u32()?;
    let flags = chunk.u32()?;
    let name = text(skip(chunk, 4)?)?;
    let keys = chunk.list(count as usize, |chunk| {
        let frame = chunk.u32()? as usize;
        let area = |chunk: &mut Reader| -> Result<SliceArea, tabor_formats::Error> {
            Ok(SliceArea { x: chunk.u32()? as i32, y: chunk.u32()? as i32, w: chunk.u32()?, h: chunk.u32()? })
        };
        let bounds = area(chunk)?;
        let center = if flags & 1 != 0 { Some(area(chunk)?) } else { None };
        let pivot =
            if flags & 2 != 0 { Some(SlicePoint { x: chunk.u32()? as i32, y: chunk.u32()? as i32 }) } else { None };
        Ok(SliceKey { frame, bounds, center, pivot })
    })?;
    Ok(Slice { name, keys })
}

fn tileset<'a>(chunk: &mut Reader<'a>) -> Result<(u32, AsepriteTileset<'a>), Malformed> {
    let id = chunk.u32()?;
    let flags = chunk.u32()?;
    let tiles = chunk.u32()? as usize;
    let size = size(chunk)?;
    text(skip(chunk, 16)?)?;
    skip(chunk, if flags & 1 != 0 { 8 } else { 0 })?;
    let data = if flags & 2 != 0 { Some(skip(chunk, 4)?.rest()) } else { None };
    Ok((id, AsepriteTileset { tiles, size, data }))
}
