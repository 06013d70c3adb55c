//! Animated PNG, put together as the PNG specification says.

use std::io::Cursor;

use image::{Rgba, RgbaImage};
use png::{BitDepth, BlendOp, DisposeOp, FrameControl, OutputInfo};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Rect, Size};

use super::frames::{CLEAR, Notes, Plays, TakeFrame, broken, check_animation, places_in};

pub fn is_animated(bytes: &[u8]) -> bool {
    png::Decoder::new(Cursor::new(bytes)).read_info().is_ok_and(|png| png.info().animation_control.is_some())
}

pub fn decode(bytes: &[u8], size: Size, take: TakeFrame) -> Result<Notes, Diagnostic> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut png = decoder.read_info().map_err(broken)?;
    let animation = png.info().animation_control.ok_or_else(|| broken("it is not animated"))?;
    check_animation(animation.num_frames as usize, size)?;
    let mut samples = vec![0; png.output_buffer_size().ok_or_else(|| broken("it is too large"))?];
    // An image that comes before the first frame's header is only for viewers that show no animation.
    if png.info().frame_control.is_none() {
        png.next_frame(&mut samples).map_err(broken)?;
    }

    let mut canvas = RgbaImage::new(size.width, size.height);
    for _ in 0..animation.num_frames {
        let layout = png.next_frame(&mut samples).map_err(broken)?;
        let control = png.info().frame_control.ok_or_else(|| broken("a frame has no header"))?;
        let rect = Rect { x: control.x_offset, y: control.y_offset, width: layout.width, height: layout.height };
        let places = places_in(rect, size)?;
        let mut shown = canvas.clone();
        for (place, pixel) in places.clone().zip(pixels(&samples, &layout)) {
            shown[place] = if control.blend_op == BlendOp::Over { blend(shown[place], pixel) } else { pixel };
        }
        for place in places {
            match control.dispose_op {
                DisposeOp::None => canvas[place] = shown[place],
                DisposeOp::Background => canvas[place] = CLEAR,
                DisposeOp::Previous => {}
            }
        }
        take(shown, milliseconds(&control))?;
    }
    let was_rounded = png.info().bit_depth == BitDepth::Sixteen;
    Ok(Notes { was_rounded, plays: Plays::from_count(animation.num_plays), warning: None })
}

fn milliseconds(control: &FrameControl) -> Option<u32> {
    let denominator = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
    let rounded = (u32::from(control.delay_num) * 1000 + denominator / 2) / denominator;
    (rounded > 0).then_some(rounded)
}

/// Grey or colour samples of 8 or 16 bits, as 8-bit RGBA.
fn pixels<'a>(samples: &'a [u8], layout: &OutputInfo) -> impl Iterator<Item = Rgba<u8>> + use<'a> {
    let sample_bytes = if layout.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let channels = layout.color_type.samples();
    samples[..layout.buffer_size()].chunks_exact(channels * sample_bytes).map(move |pixel| {
        let level = |channel: usize| match sample_bytes {
            2 => ((u32::from(u16::from_be_bytes([pixel[2 * channel], pixel[2 * channel + 1]])) + 128) / 257) as u8,
            _ => pixel[channel],
        };
        Rgba(match channels {
            1 => [level(0), level(0), level(0), 255],
            2 => [level(0), level(0), level(0), level(1)],
            3 => [level(0), level(1), level(2), 255],
            _ => [level(0), level(1), level(2), level(3)],
        })
    })
}

fn blend(under: Rgba<u8>, over: Rgba<u8>) -> Rgba<u8> {
    if over[3] == 0 {
        return under;
    }
    let over_weight = u32::from(over[3]) * 255;
    let under_weight = u32::from(under[3]) * (255 - u32::from(over[3]));
    let total = over_weight + under_weight;
    let mix = |channel: usize| {
        ((u32::from(over[channel]) * over_weight + u32::from(under[channel]) * under_weight + total / 2) / total) as u8
    };
    Rgba([mix(0), mix(1), mix(2), ((total + 127) / 255) as u8])
}
