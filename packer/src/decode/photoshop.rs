//! The flattened picture at the end of a Photoshop file (`.psd`, `.psb`).
//!
//! It is read here because the crates for it leave the white fringe on half-clear pixels.

use image::{DynamicImage, ImageBuffer, Rgba};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::Reader;
use tabor_formats::pack::Size;

use super::frames::broken;
use crate::trim::check_canvas;

/// The ids of two image resources.
const CLEAR_INDEX: usize = 1047;
const VERSION_INFO: usize = 1057;
const WHITE: u32 = u16::MAX as u32;

#[derive(Clone, Copy, PartialEq)]
enum ColourMode {
    Grey,
    Indexed,
    Rgb,
}

pub struct Photoshop<'a> {
    pub canvas: Size,
    /// A `.psb` has longer lengths in some places.
    is_large: bool,
    channels: usize,
    sample_bytes: usize,
    mode: ColourMode,
    /// 256 reds, then the greens and the blues.
    palette: &'a [u8],
    clear_index: Option<usize>,
    /// The channel after the colours is transparency, and not a saved selection.
    has_alpha: bool,
    picture: &'a [u8],
}

pub fn is_photoshop(bytes: &[u8]) -> bool {
    bytes.starts_with(b"8BPS")
}

fn take<'a>(reader: &mut Reader<'a>, length: usize) -> Result<&'a [u8], Diagnostic> {
    reader.bytes(length).map_err(|_| broken("it is cut short"))
}

/// A big-endian number of `length` bytes.
fn number(reader: &mut Reader, length: usize) -> Result<usize, Diagnostic> {
    Ok(take(reader, length)?.iter().fold(0, |number, &digit| number << 8 | usize::from(digit)))
}

/// A part that follows its own length.
fn section<'a>(reader: &mut Reader<'a>, length_bytes: usize) -> Result<&'a [u8], Diagnostic> {
    let length = number(reader, length_bytes)?;
    take(reader, length)
}

impl<'a> Photoshop<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let reader = &mut Reader::new(bytes);
        take(reader, 4)?;
        let is_large = number(reader, 2)? == 2;
        take(reader, 6)?;
        let channels = number(reader, 2)?;
        let height = number(reader, 4)? as u32;
        let canvas = Size { width: number(reader, 4)? as u32, height };
        check_canvas(canvas)?;
        let bits = number(reader, 2)?;
        let mode = match (number(reader, 2)?, bits) {
            (1, 8 | 16) => ColourMode::Grey,
            (2, 8) => ColourMode::Indexed,
            (3, 8 | 16) => ColourMode::Rgb,
            _ => {
                return Err(Diagnostic::new("Tabor reads only RGB, grey and indexed Photoshop files of 8 or 16 bits")
                    .with_help("change its mode, or export it as PNG"));
            }
        };
        let palette = section(reader, 4)?;
        let resources = section(reader, 4)?;
        if resource(resources, VERSION_INFO).and_then(|info| info.get(4)) == Some(&0) {
            return Err(Diagnostic::new("it holds no flattened picture")
                .with_help("save it with Maximize Compatibility, or export it as PNG"));
        }
        let clear_index = resource(resources, CLEAR_INDEX).and_then(|index| number(&mut Reader::new(index), 2).ok());
        let length_bytes = if is_large { 8 } else { 4 };
        let has_alpha = is_extra_channel_alpha(section(reader, length_bytes)?, length_bytes);
        let picture = reader.rest();
        Ok(Self { canvas, is_large, channels, sample_bytes: bits / 8, mode, palette, clear_index, has_alpha, picture })
    }

    pub fn decode(&self) -> Result<DynamicImage, Diagnostic> {
        let colours = if self.mode == ColourMode::Rgb { 3 } else { 1 };
        if self.channels < colours || self.mode == ColourMode::Indexed && self.palette.len() < 3 * 256 {
            return Err(broken("its header is impossible"));
        }
        let has_alpha = self.has_alpha && self.channels > colours;
        let planes = self.planes(colours + usize::from(has_alpha))?;
        let widen = |level: u8| u16::from_be_bytes([level; 2]);
        let mut image = ImageBuffer::from_fn(self.canvas.width, self.canvas.height, |x, y| {
            let place = (y * self.canvas.width + x) as usize;
            let level = |plane: usize| {
                let start = (plane * self.canvas.pixels() + place) * self.sample_bytes;
                u16::from_be_bytes([planes[start], planes[start + self.sample_bytes - 1]])
            };
            let alpha = if has_alpha { level(colours) } else { u16::MAX };
            Rgba(match self.mode {
                ColourMode::Grey => [level(0), level(0), level(0), alpha],
                ColourMode::Rgb => [level(0), level(1), level(2), alpha],
                ColourMode::Indexed => {
                    let index = usize::from(planes[place]);
                    let [red, green, blue] = [0, 256, 512].map(|start| widen(self.palette[start + index]));
                    [red, green, blue, if self.clear_index == Some(index) { 0 } else { alpha }]
                }
            })
        });
        if has_alpha {
            remove_white(&mut image);
        }
        let image = DynamicImage::from(image);
        Ok(if self.sample_bytes == 1 { image.into_rgba8().into() } else { image })
    }

    /// The samples of the first `count` channels, one channel after another.
    fn planes(&self, count: usize) -> Result<Vec<u8>, Diagnostic> {
        let reader = &mut Reader::new(self.picture);
        let row_bytes = self.canvas.width as usize * self.sample_bytes;
        let height = self.canvas.height as usize;
        match number(reader, 2)? {
            0 => Ok(take(reader, count * height * row_bytes)?.to_vec()),
            1 => {
                let length_bytes = if self.is_large { 4 } else { 2 };
                let lengths = &mut Reader::new(take(reader, self.channels * height * length_bytes)?);
                let mut planes = Vec::new();
                for row in 1..=count * height {
                    unpack_runs(take(reader, number(lengths, length_bytes)?)?, &mut planes, row * row_bytes)?;
                }
                Ok(planes)
            }
            _ => {
                Err(Diagnostic::new("its flattened picture is compressed in an unusual way")
                    .with_help("export it as PNG"))
            }
        }
    }
}

fn resource(resources: &[u8], wanted: usize) -> Option<&[u8]> {
    let reader = &mut Reader::new(resources);
    loop {
        take(reader, 4).ok()?;
        let id = number(reader, 2).ok()?;
        // The name with its length, and the content, are each padded to an even size.
        let name = section(reader, 1).ok()?;
        take(reader, 1 - name.len() % 2).ok()?;
        let content = section(reader, 4).ok()?;
        if id == wanted {
            return Some(content);
        }
        take(reader, content.len() % 2).ok()?;
    }
}

/// A negative count of layers says so. A file with no layers has no other place for its transparency.
fn is_extra_channel_alpha(layers: &[u8], length_bytes: usize) -> bool {
    let list = section(&mut Reader::new(layers), length_bytes).unwrap_or_default();
    // A 16-bit file keeps its layers in a block further on.
    let later = || Some(layers.windows(8).position(|key| key == b"8BIMLr16")? + 8 + length_bytes);
    let count = list.first_chunk().or_else(|| layers.get(later()?..)?.first_chunk());
    count.is_none_or(|&count| i16::from_be_bytes(count) <= 0)
}

/// Adds one row of PackBits to `planes`, which must then be `end` bytes long.
fn unpack_runs(row: &[u8], planes: &mut Vec<u8>, end: usize) -> Result<(), Diagnostic> {
    let reader = &mut Reader::new(row);
    while planes.len() < end {
        match number(reader, 1)? {
            128 => {}
            code @ ..128 => planes.extend(take(reader, code + 1)?),
            code => planes.extend(std::iter::repeat_n(take(reader, 1)?[0], 257 - code)),
        }
    }
    if planes.len() > end { Err(broken("a row is too long")) } else { Ok(()) }
}

/// Photoshop stores the colours as they look on white. Some other programs do not, and then some pixel is too dark for that.
fn remove_white(image: &mut ImageBuffer<Rgba<u16>, Vec<u16>>) {
    const ROUNDING: u32 = 2 * 257;
    let showing = |pixel: &Rgba<u16>| WHITE - u32::from(pixel[3]);
    let is_on_white =
        |pixel: &Rgba<u16>| pixel.0[..3].iter().all(|&level| u32::from(level) + ROUNDING >= showing(pixel));
    if !image.pixels().filter(|pixel| pixel[3] > 0).all(is_on_white) {
        return;
    }
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let white = showing(pixel);
        for level in &mut pixel.0[..3] {
            *level = (u32::from(*level).saturating_sub(white) * WHITE / (WHITE - white)).min(WHITE) as u16;
        }
    }
}
