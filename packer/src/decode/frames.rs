//! What the decoders of all formats share: where frames go, and how animations are timed and bounded.

use std::fmt::Display;

use image::{Rgba, RgbaImage};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Rect, Size};

/// A few bytes of an animation can stand for a whole canvas, so its frames together are bounded too.
const MAX_ANIMATION_PIXELS: usize = 1 << 30;
/// Browsers take a shorter delay for no delay given, and artists go by what browsers show.
const MIN_MILLISECONDS: u32 = 11;

/// Gets each frame, and its time in milliseconds if it has one.
pub type TakeFrame<'a> = &'a mut dyn FnMut(RgbaImage, Option<u32>) -> Result<(), Diagnostic>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plays {
    #[default]
    ForEver,
    Times(u32),
}

impl Plays {
    /// Files write 0 for no end.
    pub fn from_count(count: u32) -> Self {
        if count == 0 { Self::ForEver } else { Self::Times(count) }
    }
}

/// What a file says besides its frames.
#[derive(Default)]
pub struct Notes {
    pub was_rounded: bool,
    pub plays: Plays,
    pub warning: Option<Diagnostic>,
}

pub fn broken(cause: impl Display) -> Diagnostic {
    Diagnostic::new(format!("the image is broken ({})", cause.to_string().trim_end_matches(['.', '\n'])))
        .with_help("export it again")
}

pub fn check_animation(frames: usize, canvas: Size) -> Result<(), Diagnostic> {
    if frames == 0 {
        return Err(Diagnostic::new("the animation has no frames").with_help("export it again"));
    }
    if frames > MAX_FRAMES {
        return Err(Diagnostic::new(format!("it has more than {MAX_FRAMES} frames")).with_help("split it"));
    }
    if frames.saturating_mul(canvas.pixels()) > MAX_ANIMATION_PIXELS {
        return Err(Diagnostic::new(format!("its frames have more than {MAX_ANIMATION_PIXELS} pixels in all"))
            .with_help("split it"));
    }
    Ok(())
}

/// The delay of a GIF or WebP frame, unless browsers ignore it.
pub fn browser_delay(milliseconds: u32) -> Option<u32> {
    (milliseconds >= MIN_MILLISECONDS).then_some(milliseconds)
}

/// Each place of `rect` on the canvas, row by row. Fails unless it lies within the canvas.
pub fn places_in(rect: Rect, canvas: Size) -> Result<impl Iterator<Item = (u32, u32)> + Clone, Diagnostic> {
    if rect.x.saturating_add(rect.width) > canvas.width || rect.y.saturating_add(rect.height) > canvas.height {
        return Err(broken("a frame lies outside the canvas"));
    }
    Ok((rect.y..rect.y + rect.height).flat_map(move |y| (rect.x..rect.x + rect.width).map(move |x| (x, y))))
}

pub const CLEAR: Rgba<u8> = Rgba([0; 4]);
