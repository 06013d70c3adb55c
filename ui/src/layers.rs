//! A map's tile layers on the screen. They are painted in patches, only where and as finely as they are seen, and again
//! only where they change.

use egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions, pos2,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tabor_formats::map::Map;
use tabor_formats::map::tiles::TileGrid;
use tabor_maps::extent;
use tabor_maps::tiles::{Part, Scale, TilePatch, TilePictures, paint};
use tiny_skia::Pixmap;

use super::MapView;
use super::view::egui_rect;

const SIDE: f64 = 256.0;
const OVERVIEW_SIDE: f64 = 512.0;
/// Patches to paint in one frame. The overview stands in for new ones until their turn.
const FRESH_PER_FRAME: usize = 4;
const ANIMATED_PER_FRAME: usize = 20;
/// Smaller than this, animation hardly shows.
const MAX_ANIMATED_LEVEL: u32 = 1;
const MAX_KEPT: usize = 256;
/// Pixel art stays crisp when it is enlarged.
const CRISP: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PatchKey {
    part: Part,
    /// How many times the map's own size is halved.
    level: u32,
    /// Left, top, right and bottom, in the level's pixels.
    edges: [i32; 4],
}

impl PatchKey {
    fn new(part: Part, level: u32, rect: kurbo::Rect) -> Self {
        Self { part, level, edges: [rect.x0, rect.y0, rect.x1, rect.y1].map(|edge| edge as i32) }
    }

    fn rect(self) -> kurbo::Rect {
        let [left, top, right, bottom] = self.edges.map(f64::from);
        kurbo::Rect::new(left, top, right, bottom)
    }

    /// In the map's own pixels.
    fn pixels(self, grid: &TileGrid) -> kurbo::Rect {
        to_level(grid, self.level).inverse().transform_rect_bbox(self.rect())
    }
}

fn to_level(grid: &TileGrid, level: u32) -> kurbo::Affine {
    let factor = Scale::halved(grid, level).factor(grid);
    kurbo::Affine::scale_non_uniform(factor.x, factor.y)
}

struct CachedPatch {
    texture: TextureHandle,
    /// In the level's pixels.
    stale: Option<kurbo::Rect>,
    /// When an animated tile in it changes.
    until: Option<u64>,
    last_used: u64,
}

#[derive(Default)]
pub struct LayerPictures {
    patches: FxHashMap<PatchKey, CachedPatch>,
}

/// What every patch of one frame is painted from.
#[derive(Clone, Copy)]
pub struct LayerSource<'a> {
    pub map: &'a Map,
    pub grid: &'a TileGrid,
    pub pictures: &'a TilePictures,
    pub milliseconds: u64,
}

impl LayerSource<'_> {
    /// All that the map may show, in its pixels.
    pub fn extent(&self) -> kurbo::Rect {
        self.map.tiles.as_ref().map_or_else(Default::default, |art| extent(self.map, art, self.pictures))
    }

    fn paint(&self, key: PatchKey, rect: kurbo::Rect) -> (ColorImage, Option<u64>) {
        let mut canvas = Pixmap::new(rect.width() as u32, rect.height() as u32).expect("a patch has pixels");
        let is_animated = key.level <= MAX_ANIMATED_LEVEL;
        let patch = TilePatch {
            corner: [rect.x0 as i32, rect.y0 as i32],
            scale: Scale::halved(self.grid, key.level),
            part: key.part,
            milliseconds: if is_animated { self.milliseconds } else { 0 },
        };
        let until = paint(self.map, self.pictures, patch, &mut canvas).until.filter(|_| is_animated);
        let size = [canvas.width() as usize, canvas.height() as usize];
        (ColorImage::from_rgba_premultiplied(size, canvas.data()), until)
    }

    fn overview_key(&self) -> PatchKey {
        let at_level = |level: u32| to_level(self.grid, level).transform_rect_bbox(self.extent()).expand();
        let level = (0..30).find(|&level| at_level(level).size().max_side() <= OVERVIEW_SIDE).unwrap_or(30);
        PatchKey::new(Part::Whole, level, at_level(level))
    }
}

impl LayerPictures {
    pub fn clear(&mut self) {
        self.patches.clear();
    }

    /// `pixels` are the map's own.
    pub fn invalidate(&mut self, grid: &TileGrid, pixels: kurbo::Rect) {
        for (key, patch) in &mut self.patches {
            // A tile that stands for many reaches as far as it would at its own size.
            let margin = if Scale::halved(grid, key.level).stride > 1 { 8.0 } else { 1.0 };
            let changed = to_level(grid, key.level)
                .transform_rect_bbox(pixels)
                .inflate(margin, margin)
                .expand()
                .intersect(key.rect());
            if changed.area() > 0.0 {
                patch.stale = Some(patch.stale.map_or(changed, |stale| stale.union(changed)));
            }
        }
    }

    /// Paints what `keys` lack, as far as one frame allows.
    fn freshen(&mut self, context: &Context, source: LayerSource, keys: &[PatchKey]) {
        let now = context.cumulative_pass_nr();
        let mut fresh = Vec::new();
        let mut due = Vec::new();
        let mut jobs = Vec::new();
        for &key in keys {
            let Some(patch) = self.patches.get_mut(&key) else {
                fresh.push(key);
                continue;
            };
            patch.last_used = now;
            due.extend(patch.until.filter(|&until| until <= source.milliseconds).map(|until| (until, key)));
            jobs.extend(patch.stale.take().map(|stale| (key, stale)));
        }
        if fresh.len() > FRESH_PER_FRAME {
            context.request_repaint();
        }
        due.sort_by_key(|&(until, _)| until);
        let whole =
            fresh.into_iter().take(FRESH_PER_FRAME).chain(due.into_iter().take(ANIMATED_PER_FRAME).map(|(_, key)| key));
        jobs.extend(whole.map(|key| (key, key.rect())));
        let painted: Vec<_> = jobs.par_iter().map(|&(key, rect)| source.paint(key, rect)).collect();
        for ((key, rect), (image, until)) in jobs.into_iter().zip(painted) {
            let Some(patch) = self.patches.get_mut(&key) else {
                let texture = context.load_texture("tiles", image, CRISP);
                self.patches.insert(key, CachedPatch { texture, stale: None, until, last_used: now });
                continue;
            };
            let corner = rect.origin() - key.rect().origin();
            patch.texture.set_partial([corner.x as usize, corner.y as usize], image, CRISP);
            patch.until = if rect == key.rect() { until } else { [patch.until, until].into_iter().flatten().min() };
        }
    }

    /// The whole map, small, and the map's pixels that it covers.
    pub fn overview(&mut self, context: &Context, source: LayerSource) -> (TextureId, kurbo::Rect) {
        let key = source.overview_key();
        self.freshen(context, LayerSource { milliseconds: 0, ..source }, &[key]);
        (self.patches[&key].texture.id(), key.pixels(source.grid))
    }

    pub fn draw(&mut self, painter: &Painter, view: &MapView, source: LayerSource, part: Part) {
        let context = painter.ctx();
        let points_per_pixel = f64::from(view.points_per_pixel() * context.pixels_per_point());
        let level = ((0.3 - points_per_pixel.log2()) as u32).min(source.overview_key().level);
        // Tall tiles and objects may reach beyond the map.
        let seen = view.visible_pixels().intersect(source.extent().inflate(4.0 * SIDE, 4.0 * SIDE));
        let seen = (kurbo::Affine::scale(1.0 / SIDE) * to_level(source.grid, level)).transform_rect_bbox(seen).expand();
        let corners =
            (seen.y0 as i32..seen.y1 as i32).flat_map(|y| (seen.x0 as i32..seen.x1 as i32).map(move |x| (x, y)));
        let square = |(x, y): (i32, i32)| {
            kurbo::Rect::from_origin_size((f64::from(x) * SIDE, f64::from(y) * SIDE), (SIDE, SIDE))
        };
        let keys: Vec<PatchKey> = corners.map(|corner| PatchKey::new(part, level, square(corner))).collect();
        self.freshen(context, source, &keys);
        let mut next_change = None;
        for key in keys {
            let mut pixels = key.pixels(source.grid);
            let (texture, uv) = match self.patches.get(&key) {
                Some(patch) => {
                    next_change = [next_change, patch.until].into_iter().flatten().min();
                    (patch.texture.id(), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)))
                }
                None if part == Part::Above => continue,
                None => {
                    let (texture, all) = self.overview(context, source);
                    pixels = pixels.intersect(all);
                    let shares = kurbo::Affine::scale_non_uniform(1.0 / all.width(), 1.0 / all.height());
                    (texture, egui_rect(shares.transform_rect_bbox(pixels - all.origin().to_vec2())))
                }
            };
            painter.image(texture, view.rect_of_pixels(pixels), uv, Color32::WHITE);
        }
        if let Some(until) = next_change {
            context.request_repaint_after_secs(until.saturating_sub(source.milliseconds) as f32 / 1000.0);
        }
        if self.patches.len() > MAX_KEPT {
            self.patches.retain(|_, patch| patch.last_used + 2 > context.cumulative_pass_nr());
        }
    }
}
