//! Animated WebP, put together as libwebp does it, to the bit.

use image::{ImageFormat, Rgba, RgbaImage};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Rect, Size};

use super::frames::{CLEAR, Notes, Plays, TakeFrame, broken, browser_delay, check_animation, places_in};

/// `RIFF`, the length and `WEBP`.
const FILE_HEADER_BYTES: usize = 12;
const FRAME_HEADER_BYTES: usize = 16;
/// Flags of the `VP8X` chunk.
const IS_ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;

/// An `ANMF` chunk.
struct WebpFrame<'a> {
    rect: Rect,
    milliseconds: u32,
    blends: bool,
    is_cleared_afterwards: bool,
    /// The chunks that hold its pixels.
    chunks: &'a [u8],
}

pub fn is_animated(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(FILE_HEADER_BYTES..).unwrap_or_default();
    matches!(next_chunk(&mut rest), Some((b"VP8X", [flags, ..])) if flags & IS_ANIMATED != 0)
}

/// The next chunk's name and content, unless it is cut short.
fn next_chunk<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8; 4], &'a [u8])> {
    let (name, after_name) = rest.split_first_chunk()?;
    let (length, after_length) = after_name.split_first_chunk()?;
    let (content, after) = after_length.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *rest = after.get(content.len() % 2..).unwrap_or_default();
    Some((name, content))
}

pub fn decode(bytes: &[u8], size: Size, take: TakeFrame) -> Result<Notes, Diagnostic> {
    let (frames, plays) = read_chunks(bytes).ok_or_else(|| broken("it is cut short"))?;
    check_animation(frames.len(), size)?;
    let mut canvas = RgbaImage::new(size.width, size.height);
    // What the last frame's disposal has cleared. Blending rounds colours down, so it is left out there.
    let whole = Rect { x: 0, y: 0, width: size.width, height: size.height };
    let mut cleared = Some(whole);
    for frame in frames {
        let places = places_in(frame.rect, size)?;
        let pixels = frame.decode()?;
        for ((x, y), &pixel) in places.clone().zip(pixels.pixels()) {
            let is_cleared = cleared.is_some_and(|rect| {
                (rect.x..rect.x + rect.width).contains(&x) && (rect.y..rect.y + rect.height).contains(&y)
            });
            canvas[(x, y)] = if frame.blends && !is_cleared { blend(canvas[(x, y)], pixel) } else { pixel };
        }
        take(canvas.clone(), browser_delay(frame.milliseconds))?;
        if frame.is_cleared_afterwards {
            for place in places {
                canvas[place] = CLEAR;
            }
            cleared = Some(if cleared == Some(whole) { whole } else { frame.rect });
        } else {
            cleared = None;
        }
    }
    Ok(Notes { plays, ..Notes::default() })
}

fn read_chunks(bytes: &[u8]) -> Option<(Vec<WebpFrame<'_>>, Plays)> {
    let mut file = bytes;
    let mut rest = next_chunk(&mut file)?.1.strip_prefix(b"WEBP")?;
    let mut frames = Vec::new();
    let mut plays = Plays::ForEver;
    while !rest.is_empty() {
        match next_chunk(&mut rest)? {
            (b"ANIM", &[_, _, _, _, low, high, ..]) => {
                plays = Plays::from_count(u16::from_le_bytes([low, high]).into())
            }
            (b"ANMF", content) => frames.push(WebpFrame::read(content)?),
            _ => {}
        }
    }
    Some((frames, plays))
}

impl<'a> WebpFrame<'a> {
    fn read(content: &'a [u8]) -> Option<Self> {
        let (header, chunks) = content.split_first_chunk::<FRAME_HEADER_BYTES>()?;
        let [x, y, width, height, milliseconds] =
            [0, 3, 6, 9, 12].map(|at| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]));
        let flags = header[15];
        Some(Self {
            rect: Rect { x: 2 * x, y: 2 * y, width: width + 1, height: height + 1 },
            milliseconds,
            blends: flags & 2 == 0,
            is_cleared_afterwards: flags & 1 != 0,
            chunks,
        })
    }

    /// Wraps the frame's chunks as a still WebP file, which the `image` crate decodes.
    fn decode(&self) -> Result<RgbaImage, Diagnostic> {
        let mut body = b"WEBP".to_vec();
        if self.chunks.starts_with(b"ALPH") {
            body.extend(b"VP8X");
            body.extend(10u32.to_le_bytes());
            body.extend([HAS_ALPHA, 0, 0, 0]);
            for side in [self.rect.width, self.rect.height] {
                body.extend(&(side - 1).to_le_bytes()[..3]);
            }
        }
        body.extend(self.chunks);
        let file = [b"RIFF", &(body.len() as u32).to_le_bytes(), &body[..]].concat();
        let reader = || image::ImageReader::with_format(std::io::Cursor::new(&file), ImageFormat::WebP);
        if reader().into_dimensions().map_err(broken)? != (self.rect.width, self.rect.height) {
            return Err(broken("a frame is not of the size that it states"));
        }
        Ok(reader().decode().map_err(broken)?.into_rgba8())
    }
}

/// In libwebp's fixed-point arithmetic.
fn blend(under: Rgba<u8>, over: Rgba<u8>) -> Rgba<u8> {
    let over_weight = match over[3] {
        0 => return under,
        255 => return over,
        alpha => u32::from(alpha),
    };
    let under_weight = (u32::from(under[3]) * (256 - over_weight)) >> 8;
    let alpha = over_weight + under_weight;
    let reciprocal = (1 << 24) / alpha;
    let mix = |channel: usize| {
        let sum = u32::from(over[channel]) * over_weight + u32::from(under[channel]) * under_weight;
        ((sum * reciprocal) >> 24) as u8
    };
    Rgba([mix(0), mix(1), mix(2), alpha as u8])
}
