//! A layer's tile, flipped, tinted and scaled once, so that drawing it is only copying rows.

use std::sync::{Arc, Mutex};

use kurbo::{Affine, Rect, Size, Vec2};
use rustc_hash::FxHashMap;
use tabor_formats::map::tiles::TileGrid;
use tiny_skia::{BlendMode, FilterQuality, Paint, Pattern, Pixmap, SpreadMode, Transform};

use super::composite::{lay_drawing_over, lay_row_over};
use super::pictures::apply_tint;
use super::place::Lattice;

/// Of one stamp, and of all that are kept.
const MAX_PIXELS: u64 = 1 << 26;

/// How large a picture of the map is. A tile always takes whole pixels, so that tiles meet with no gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    pub tile: [u32; 2],
    /// Where a tile would be less than a pixel, only every so many are drawn.
    pub stride: u32,
}

impl Scale {
    /// The map's own size, halved `level` times.
    pub fn halved(grid: &TileGrid, level: u32) -> Self {
        // Isometric tiles lie half their size apart.
        let least = if Lattice::of(grid).is_isometric { 2 } else { 1 };
        let own = [grid.tile_size.0, grid.tile_size.1];
        let halved = |side: u32| if level == 0 { side } else { (side >> level).max(1).next_multiple_of(least) };
        let last_level = (own[0].max(own[1]) / least).max(1).ilog2();
        Self { tile: own.map(halved), stride: 1 << level.saturating_sub(last_level) }
    }

    /// With tiles so many pixels wide.
    pub fn with_width(grid: &TileGrid, width: u32) -> Self {
        let height = (f64::from(grid.tile_size.1) * f64::from(width) / f64::from(grid.tile_size.0)).round();
        Self { tile: [width, (height as u32).max(1)], stride: 1 }
    }

    /// Its pixels for each of the map's own.
    pub fn factor(self, grid: &TileGrid) -> Vec2 {
        let along = |scaled: u32, own: u32| f64::from(scaled) / f64::from(own) / f64::from(self.stride);
        Vec2::new(along(self.tile[0], grid.tile_size.0), along(self.tile[1], grid.tile_size.1))
    }

    pub(super) fn tile_size(self) -> Size {
        Size::new(self.tile[0].into(), self.tile[1].into())
    }
}

pub struct Stamp {
    /// From the tile's foot.
    pub corner: [i32; 2],
    pub pixmap: Pixmap,
    is_opaque: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StampKey {
    /// As the layer has it, and the frame of its animation.
    pub tile: u32,
    pub shown: u32,
    pub tint: Option<[u8; 4]>,
    pub scale: [u32; 2],
}

#[derive(Default)]
pub struct Stamps(Mutex<StampCache>);

#[derive(Default)]
struct StampCache {
    stamps: FxHashMap<StampKey, Option<Arc<Stamp>>>,
    /// Of all the stamps together.
    pixels: u64,
}

impl Stamps {
    pub fn get(&self, key: StampKey, make: impl FnOnce() -> Option<Stamp>) -> Option<Arc<Stamp>> {
        let StampCache { stamps, pixels } = &mut *self.0.lock().expect("making a stamp does not panic");
        if *pixels > MAX_PIXELS {
            stamps.clear();
            *pixels = 0;
        }
        let made = || make().inspect(|stamp| *pixels += stamp.pixmap.pixels().len() as u64).map(Arc::new);
        stamps.entry(key).or_insert_with(made).clone()
    }
}

/// How to put a picture on a canvas.
#[derive(Clone, Copy)]
pub struct Brush {
    pub opacity: f32,
    pub blend: BlendMode,
    pub spread: SpreadMode,
}

impl Brush {
    pub const PLAIN: Self = Self { opacity: 1.0, blend: BlendMode::SourceOver, spread: SpreadMode::Pad };

    /// Fills `rect`, which is in the picture's own pixels. A picture that is only moved or flipped stays sharp.
    pub fn draw(self, canvas: &mut Pixmap, picture: &Pixmap, rect: Rect, to: Affine) {
        let [a, b, c, d, mut x, mut y] = to.as_coeffs().map(|part| part as f32);
        let is_plain = [a, b, c, d].iter().all(|part| [0.0, 1.0].contains(&part.abs()));
        if is_plain {
            (x, y) = ((x + 0.5).floor(), (y + 0.5).floor());
        }
        let shown = to.transform_rect_bbox(rect);
        // The rasteriser counts in fixed point, which places far off the canvas would overflow.
        let is_near = [shown.x0, shown.y0, shown.x1, shown.y1].iter().all(|edge| edge.abs() < 1e6);
        let quality = if is_plain { FilterQuality::Nearest } else { FilterQuality::Bilinear };
        let rect = tiny_skia::Rect::from_ltrb(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32);
        let Some(rect) = rect.filter(|_| is_near) else { return };
        let fill = |target: &mut Pixmap, shift: Transform, opacity: f32, blend_mode: BlendMode| {
            let shader = Pattern::new(picture.as_ref(), self.spread, quality, opacity, Transform::identity());
            let paint = Paint { shader, blend_mode, anti_alias: false, ..Paint::default() };
            target.fill_rect(rect, &paint, Transform::from_row(a, b, c, d, x, y).post_concat(shift), None);
        };
        if self.blend == BlendMode::SourceOver {
            let copy = |sheet: &mut Pixmap, shift: Transform| fill(sheet, shift, 1.0, BlendMode::Source);
            lay_drawing_over(canvas, shown.inflate(1.0, 1.0), self.opacity, copy);
        } else {
            fill(canvas, Transform::identity(), self.opacity, self.blend);
        }
    }
}

pub fn rect_of(pixmap: &Pixmap) -> Rect {
    Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into())
}

fn canvas_for(rect: Rect) -> Option<Pixmap> {
    (rect.area() <= MAX_PIXELS as f64).then(|| Pixmap::new(rect.width() as u32, rect.height() as u32)).flatten()
}

impl Stamp {
    /// `place` leads from the picture to pixels from the tile's foot, at the map's own size.
    pub fn new(picture: &Pixmap, place: Affine, grid: &TileGrid, key: StampKey) -> Option<Self> {
        let bounds = place.transform_rect_bbox(rect_of(picture)).expand();
        let mut pixmap = canvas_for(bounds)?;
        Brush::PLAIN.draw(
            &mut pixmap,
            picture,
            rect_of(picture),
            Affine::translate(-bounds.origin().to_vec2()) * place,
        );
        let mut stamp = Self { corner: [bounds.x0 as i32, bounds.y0 as i32], pixmap, is_opaque: false };
        if key.scale != [grid.tile_size.0, grid.tile_size.1] {
            stamp = stamp.scaled(grid, key.scale)?;
        }
        apply_tint(&mut stamp.pixmap, key.tint);
        stamp.is_opaque = stamp.pixmap.pixels().iter().all(|pixel| pixel.alpha() == 255);
        Some(stamp)
    }

    /// Each new pixel is the mean of the old ones that it covers.
    fn scaled(&self, grid: &TileGrid, tile: [u32; 2]) -> Option<Self> {
        let factor = Scale { tile, stride: 1 }.factor(grid);
        let own = rect_of(&self.pixmap) + Vec2::new(self.corner[0].into(), self.corner[1].into());
        let bounds =
            Affine::scale_non_uniform(factor.x, factor.y).transform_rect_bbox(own).inflate(-1e-6, -1e-6).expand();
        let mut pixmap = canvas_for(bounds)?;
        let corner = [bounds.x0 as i32, bounds.y0 as i32];
        let own_tile = [grid.tile_size.0, grid.tile_size.1];
        let covered = |axis: usize, pixel: u32| {
            let old = |new: i64| {
                (new * i64::from(own_tile[axis])).div_euclid(tile[axis].into()) - i64::from(self.corner[axis])
            };
            let new = i64::from(corner[axis]) + i64::from(pixel);
            old(new)..old(new + 1).max(old(new) + 1)
        };
        let old_pixels = self.pixmap.data().as_chunks::<4>().0;
        let width = pixmap.width();
        let (old_width, old_height) = (i64::from(self.pixmap.width()), i64::from(self.pixmap.height()));
        for (pixel, index) in pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(0..) {
            let columns = covered(0, index % width);
            let rows = covered(1, index / width);
            let mut count = ((columns.end - columns.start) * (rows.end - rows.start)) as u64;
            let mut sum = [0u64; 4];
            let mut has_opaque = false;
            for y in rows.start.max(0)..rows.end.min(old_height) {
                for x in columns.start.max(0)..columns.end.min(old_width) {
                    let old = old_pixels[(y * old_width + x) as usize];
                    sum = std::array::from_fn(|channel| sum[channel] + u64::from(old[channel]));
                    has_opaque |= old[3] == 255;
                }
            }
            // Two diamonds share each pixel along their edge. At half strength each, the backdrop would show through.
            if has_opaque && Lattice::of(grid).is_isometric {
                count = (count / 2).max(sum[3].div_ceil(255));
            }
            *pixel = sum.map(|total| (total / count) as u8);
        }
        Some(Self { corner, pixmap, is_opaque: false })
    }

    /// Lays it over `canvas`, with the tile's foot at `foot`.
    #[inline]
    pub fn press(&self, canvas: &mut Pixmap, foot: [i32; 2]) {
        let [left, top] = [foot[0] + self.corner[0], foot[1] + self.corner[1]];
        let width = self.pixmap.width() as i32;
        let canvas_width = canvas.width() as i32;
        let first = left.max(0);
        let end = (left + width).min(canvas_width);
        let rows = top.max(0)..(top + self.pixmap.height() as i32).min(canvas.height() as i32);
        let own = self.pixmap.data().as_chunks::<4>().0;
        let canvas = canvas.data_mut().as_chunks_mut::<4>().0;
        for y in rows.filter(|_| first < end) {
            let over = &own[((y - top) * width + first - left) as usize..][..(end - first) as usize];
            let under = &mut canvas[(y * canvas_width + first) as usize..][..over.len()];
            if self.is_opaque {
                under.copy_from_slice(over);
            } else {
                lay_row_over(under, over);
            }
        }
    }
}
