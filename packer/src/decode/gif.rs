//! GIF, still or animated.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::Size;

use super::frames::{Notes, Plays, TakeFrame, broken, browser_delay, check_animation};

pub fn decode(bytes: &[u8], canvas: Size, take: TakeFrame) -> Result<Notes, Diagnostic> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut headers = options.read_info(bytes).map_err(broken)?;
    let mut count = 0;
    while headers.read_next_frame().map_err(broken)?.is_some() {
        count += 1;
    }
    check_animation(count, canvas)?;

    for frame in GifDecoder::new(Cursor::new(bytes)).map_err(broken)?.into_frames() {
        let frame = frame.map_err(broken)?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        take(frame.into_buffer(), numerator.checked_div(denominator).and_then(browser_delay))?;
    }
    // A GIF counts the repeats that follow the first play.
    let plays = match headers.repeat() {
        gif::Repeat::Infinite => Plays::ForEver,
        gif::Repeat::Finite(repeats) => Plays::Times(u32::from(repeats) + 1),
    };
    Ok(Notes { plays, ..Notes::default() })
}
