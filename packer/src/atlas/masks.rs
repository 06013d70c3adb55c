//! The one form that team-colour masks are exported in: grey, to be tinted and drawn over the frame.

use tabor_formats::internal::pack::{Pixel, Style, brightness};

use crate::Picture;
use crate::styles::strengths;

/// `part` out of `whole`, as a share of 255.
fn share(part: u32, whole: u32) -> u8 {
    ((part * 255 + whole / 2) / whole.max(1)).min(255) as u8
}

fn like(frame: &Picture, pixels: &[Pixel]) -> Picture {
    Picture::trimmed(String::new(), frame.canvas, frame.rect(), pixels, false)
}

/// The grey is the frame's shading, with white for the team's colour itself. The alpha is the frame's, times how much
/// team colour the pixel takes.
pub fn tinting_mask(frame: &Picture, mask: Option<&Picture>, style: &Style) -> Picture {
    let tinting = |(pixel, strength): (Pixel, u8)| {
        let grey = share(brightness(pixel).into(), style.team_brightness.into());
        [grey, grey, grey, share(u32::from(strength) * u32::from(pixel[3]), 255 * 255)]
    };
    like(frame, &strengths(frame, mask, &style.key_ranges).map(tinting).collect::<Vec<_>>())
}

/// Turns a [`tinting_mask`] back into a mask as a pack has them.
pub fn plain_mask(tinting: &Picture, frame: &Picture) -> Picture {
    let rect = frame.rect();
    let places = (rect.y..rect.y + rect.height).flat_map(|y| (rect.x..rect.x + rect.width).map(move |x| (x, y)));
    let plain = |(pixel, (x, y)): (&Pixel, (u32, u32))| {
        let alpha = tinting.rect().index_of(x, y).map_or(0, |index| tinting.image.pixels[index][3]);
        [255, 255, 255, share(alpha.into(), pixel[3].into())]
    };
    like(frame, &frame.image.pixels.iter().zip(places).map(plain).collect::<Vec<_>>())
}
