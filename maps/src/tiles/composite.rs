//! Lays pixels over others with Tiled's rounding, so that the two give the same picture.

use kurbo::Rect;
use tiny_skia::{Pixmap, Transform};

/// Premultiplied.
type Pixel = [u8; 4];

#[inline]
fn scaled(pixel: Pixel, by: u8) -> Pixel {
    pixel.map(|level| {
        let product = u16::from(level) * u16::from(by);
        ((product + (product >> 8) + 128) >> 8) as u8
    })
}

#[inline]
pub fn lay_row_over(under: &mut [Pixel], over: &[Pixel]) {
    for (under, over) in under.iter_mut().zip(over).filter(|(_, over)| over[3] != 0) {
        let rest = scaled(*under, 255 - over[3]);
        *under = std::array::from_fn(|channel| over[channel].saturating_add(rest[channel]));
    }
}

/// Tiled rounds an opacity down twice: to 256ths, and then to 255ths.
pub fn alpha_of(opacity: f32) -> u8 {
    (((opacity.clamp(0.0, 1.0) * 256.0) as u32 * 255) >> 8) as u8
}

fn fade(pixmap: &mut Pixmap, opacity: f32) {
    let alpha = alpha_of(opacity);
    if alpha < 255 {
        for pixel in pixmap.data_mut().as_chunks_mut::<4>().0 {
            *pixel = scaled(*pixel, alpha);
        }
    }
}

/// Lays over `canvas` what `draw` puts on a clear sheet within `bounds`. `draw` gets the way from the canvas to the sheet.
pub fn lay_drawing_over(canvas: &mut Pixmap, bounds: Rect, opacity: f32, draw: impl FnOnce(&mut Pixmap, Transform)) {
    let bounds = bounds.expand().intersect(Rect::new(0.0, 0.0, canvas.width().into(), canvas.height().into()));
    let Some(mut sheet) = Pixmap::new(bounds.width() as u32, bounds.height() as u32) else { return };
    draw(&mut sheet, Transform::from_translate(-bounds.x0 as f32, -bounds.y0 as f32));
    fade(&mut sheet, opacity);
    let canvas_width = canvas.width() as usize;
    let rows = canvas.data_mut().as_chunks_mut::<4>().0.chunks_mut(canvas_width).skip(bounds.y0 as usize);
    for (under, over) in rows.zip(sheet.data().as_chunks::<4>().0.chunks(sheet.width() as usize)) {
        lay_row_over(&mut under[bounds.x0 as usize..], over);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faint_shadow_has_the_levels_that_tiled_gives_it() {
        let mut canvas = Pixmap::new(2, 1).unwrap();
        canvas.data_mut()[4..].copy_from_slice(&[200, 100, 50, 255]);
        let everywhere = Rect::new(-5.0, -5.0, 5.0, 5.0);
        lay_drawing_over(&mut canvas, everywhere, 0.16, |sheet, _| sheet.fill(tiny_skia::Color::BLACK));
        assert_eq!(canvas.data(), [0, 0, 0, 39, 169, 85, 42, 255]);
    }
}
