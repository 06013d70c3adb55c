//! A frame as a game would show it: over its shadow, in a team's colour.

use image::{Pixel as _, Rgba, RgbaImage};
use tabor_formats::pack::{Frame, Point, Rect};

use crate::Problem;

/// Draws `frame` onto `image`, with its canvas's top left corner at `corner`.
pub fn compose(image: &mut RgbaImage, corner: Point, frame: Frame, team: Option<[u8; 3]>) -> Result<(), Problem> {
    let shadow = frame.shadow().map(|shadow| (shadow, None, frame.shadow_opacity()));
    let mut scratch = vec![0; frame.team_mask().map_or(0, |mask| mask.rect().size().rgba_bytes())];
    for (layer, team, opacity) in shadow.into_iter().chain([(frame, team, 255)]) {
        let Rect { x: left, y: top, width, height } = layer.rect();
        let mut pixels = RgbaImage::new(width, height);
        let decoded = match team {
            Some(team) => layer.decode_team(team, &mut pixels, &mut scratch),
            None => layer.decode(&mut pixels),
        };
        decoded.map_err(|error| Problem::in_frame(layer, error))?;
        for (x, y, &Rgba([red, green, blue, alpha])) in pixels.enumerate_pixels() {
            let over = Rgba([red, green, blue, (u32::from(alpha) * u32::from(opacity) / 255) as u8]);
            match image.get_pixel_mut_checked(
                (left + x).wrapping_add_signed(corner.x),
                (top + y).wrapping_add_signed(corner.y),
            ) {
                Some(under) if under[3] == 0 => *under = over,
                Some(under) => {
                    // The blend rounds down, which would leave an opaque pixel a little clear.
                    let least = under[3].max(over[3]);
                    under.blend(&over);
                    under[3] = under[3].max(least);
                }
                None => {}
            }
        }
    }
    Ok(())
}
