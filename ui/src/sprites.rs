//! Draws frames of packs. They are decoded when first seen onto a few large textures, so that many
//! are drawn in one batch, and the texture that has gone unused longest is emptied when all are full.

use egui::epaint::{Mesh, Vertex};
use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions, pos2,
    vec2,
};
use rustc_hash::FxHashMap;
use tabor_formats::pack::Frame;
use tabor_maps::tiles::{StandingTile, TilePicture};

use super::MapView;

const MAX_PAGES: usize = 4;
/// Shelves come in heights that are multiples of this, so that frames of like height share one.
const SHELF_STEP: usize = 8;
const CRISP: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// How to draw a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteStyle {
    /// Tells the frame's pack from the others in one cache.
    pub pack: u32,
    pub team: Option<[u8; 3]>,
    pub tint: Color32,
    /// Points on the screen for one pixel.
    pub zoom: f32,
}

impl SpriteStyle {
    pub fn at_zoom(zoom: f32) -> Self {
        Self { pack: 0, team: None, tint: Color32::WHITE, zoom }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SpriteKey {
    pack: u32,
    /// The image, or with a team the frame, since frames with one image may differ in their masks.
    id: u32,
    team: Option<[u8; 3]>,
    shrink: u16,
}

/// In a key, this stands for a map's first tileset. The others count down from it.
const FIRST_TILESET: u32 = u32::MAX;

/// A row of images on a page. In pixels.
struct Shelf {
    top: usize,
    height: usize,
    used_width: usize,
}

struct Page {
    texture: TextureHandle,
    shelves: Vec<Shelf>,
    last_used: u64,
}

impl Page {
    fn make_room(&mut self, [width, height]: [usize; 2]) -> Option<[usize; 2]> {
        let [page_width, page_height] = self.texture.size();
        let shelf_height = height.next_multiple_of(SHELF_STEP);
        let fits = |shelf: &Shelf| shelf.height == shelf_height && shelf.used_width + width <= page_width;
        let top = self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height);
        if !self.shelves.iter().any(fits) && top + height <= page_height && width <= page_width {
            self.shelves.push(Shelf { top, height: shelf_height, used_width: 0 });
        }
        let shelf = self.shelves.iter_mut().find(|shelf| fits(shelf) && shelf.top + height <= page_height)?;
        shelf.used_width += width;
        Some([shelf.used_width - width, shelf.top])
    }
}

/// A texture cache of bounded size.
pub struct Sprites {
    side: usize,
    pages: Vec<Page>,
    /// Each frame's page and its place on it. A frame that does not decode has none.
    places: FxHashMap<SpriteKey, Option<(usize, Rect)>>,
}

impl Sprites {
    /// A cache of at most four textures with so many pixels a side, or more for a frame that is larger.
    pub fn new(side: usize) -> Self {
        Self { side, pages: Vec::new(), places: FxHashMap::default() }
    }

    /// Forgets all frames, as when their packs have changed.
    pub fn clear(&mut self) {
        self.places.clear();
        for page in self.pages.iter_mut() {
            page.shelves.clear();
        }
    }

    pub fn batch<'a>(&'a mut self, painter: &'a Painter) -> SpriteBatch<'a> {
        let now = painter.ctx().cumulative_pass_nr();
        let largest = painter.ctx().input(|input| input.max_texture_side);
        SpriteBatch { sprites: self, painter, mesh: Mesh::default(), now, largest }
    }

    /// Fails only if every page is full of frames that are being drawn `now`.
    fn store(&mut self, context: &Context, image: ColorImage, now: u64, largest: usize) -> Option<(usize, Rect)> {
        let size = image.size;
        let room = self.pages.iter_mut().enumerate().find_map(|(number, page)| Some((number, page.make_room(size)?)));
        let (number, at) = room.or_else(|| {
            let blank = ColorImage::filled(size.map(|len| len.max(self.side.min(largest))), Color32::TRANSPARENT);
            let page =
                Page { texture: context.load_texture("sprites", blank, CRISP), shelves: Vec::new(), last_used: now };
            let number = if self.pages.len() < MAX_PAGES {
                self.pages.push(page);
                self.pages.len() - 1
            } else {
                let idle = (0..MAX_PAGES).filter(|&number| self.pages[number].last_used < now);
                let number = idle.min_by_key(|&number| self.pages[number].last_used)?;
                self.places.retain(|_, place| place.is_none_or(|(page, _)| page != number));
                self.pages[number] = page;
                number
            };
            Some((number, self.pages[number].make_room(size)?))
        })?;
        let texture = &mut self.pages[number].texture;
        texture.set_partial(at, image, CRISP);
        let unit = |x: usize, y: usize| (vec2(x as f32, y as f32) / texture.size_vec2()).to_pos2();
        Some((number, Rect::from_min_max(unit(at[0] + 1, at[1] + 1), unit(at[0] + size[0] - 1, at[1] + size[1] - 1))))
    }
}

fn decode(frame: Frame, team: Option<[u8; 3]>, shrink: usize) -> Option<ColorImage> {
    let mut rgba = vec![0; frame.rect().size().rgba_bytes()];
    let scratch = || vec![0; frame.team_mask().map_or(0, |mask| mask.rect().size().rgba_bytes())];
    match team {
        Some(team) => frame.decode_team(team, &mut rgba, &mut scratch()).ok()?,
        None => frame.decode(&mut rgba).ok()?,
    };
    let size = [frame.rect().width, frame.rect().height].map(|len| len as usize);
    Some(shrunk(&ColorImage::from_rgba_unmultiplied(size, &rgba), shrink))
}

/// Averaged over squares of `shrink`, inside a clear border of one.
fn shrunk(image: &ColorImage, shrink: usize) -> ColorImage {
    let size = image.size.map(|len| len.div_ceil(shrink) + 2);
    let mut sums = vec![[0u32; 4]; size[0] * size[1]];
    for (y, row) in image.pixels.chunks(image.width()).enumerate() {
        for (sum, run) in sums[(y / shrink + 1) * size[0] + 1..].iter_mut().zip(row.chunks(shrink)) {
            for colour in run {
                *sum = std::array::from_fn(|i| sum[i] + u32::from(colour[i]));
            }
        }
    }
    let mean = |sum: [u32; 4]| {
        let [red, green, blue, alpha] = sum.map(|total| (total / (shrink * shrink) as u32) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    };
    ColorImage::new(size, sums.into_iter().map(mean).collect())
}

/// Frames drawn one over another, in as few meshes as their textures allow. They are painted when it is dropped.
pub struct SpriteBatch<'a> {
    sprites: &'a mut Sprites,
    painter: &'a Painter,
    mesh: Mesh,
    now: u64,
    largest: usize,
}

impl SpriteBatch<'_> {
    /// Draws `frame` with its pivot at `at`.
    pub fn frame(&mut self, frame: Frame, at: Pos2, style: SpriteStyle) {
        self.layer(frame, frame, at, style);
    }

    /// Draws `frame` in the middle of `rect`, at the dress's zoom or as much less as it needs to fit.
    pub fn fitted(&mut self, frame: Frame, rect: Rect, style: SpriteStyle) {
        let own = frame.rect();
        let pivot = frame.pivot_or_centre();
        let size = vec2(own.width as f32, own.height as f32);
        let zoom = (rect.size() / size).min_elem().min(style.zoom);
        let middle = vec2(own.x as f32 - pivot.x as f32, own.y as f32 - pivot.y as f32) + size / 2.0;
        self.frame(frame, (rect.center() - middle * zoom).round(), SpriteStyle { zoom, ..style });
    }

    /// Draws the shadow of `frame`, if it has one.
    pub fn shadow(&mut self, frame: Frame, at: Pos2, style: SpriteStyle) {
        if let Some(shadow) = frame.shadow() {
            let tint = style.tint.gamma_multiply_u8(frame.shadow_opacity());
            self.layer(shadow, frame, at, SpriteStyle { team: None, tint, ..style });
        }
    }

    pub fn tile(&mut self, tile: &StandingTile, view: &MapView) {
        let [red, green, blue, alpha] = tile.tint;
        // Whole points keep tiles that meet from showing a seam.
        let place = |corner: Pos2| {
            view.place_of_pixel(tile.place * kurbo::Point::new(corner.x.into(), corner.y.into())).round()
        };
        self.tile_picture(
            tile.id,
            &tile.picture,
            view.points_per_pixel(),
            Color32::from_rgba_unmultiplied(red, green, blue, alpha),
            place,
        );
    }

    /// Draws a tile as large as fits in `rect`. `id` is its tileset's place in the map's list, and its number there.
    pub fn fitted_tile(&mut self, id: (usize, u32), picture: &TilePicture, rect: Rect) {
        let size = vec2(picture.pixmap.width() as f32, picture.pixmap.height() as f32);
        let zoom = (rect.size() / size).min_elem();
        self.tile_picture(id, picture, zoom, Color32::WHITE, |corner| {
            rect.center() + (corner.to_vec2() - size / 2.0) * zoom
        });
    }

    /// `place` leads from the picture's pixels to the screen.
    fn tile_picture(
        &mut self,
        id: (usize, u32),
        picture: &TilePicture,
        zoom: f32,
        color: Color32,
        place: impl Fn(Pos2) -> Pos2,
    ) {
        let pixmap = &picture.pixmap;
        let shrink = self.shrink(pixmap.width().max(pixmap.height()), zoom);
        let key = SpriteKey { pack: FIRST_TILESET - id.0 as u32, id: id.1, team: None, shrink: shrink as u16 };
        let size = [pixmap.width(), pixmap.height()].map(|len| len as usize);
        let image = || Some(shrunk(&ColorImage::from_rgba_premultiplied(size, pixmap.data()), shrink));
        let Some(uv) = self.texture_of(key, image) else { return };
        let own = Rect::from_min_size(Pos2::ZERO, size.map(|len| len.next_multiple_of(shrink) as f32).into());
        let corners = [Rect::left_top, Rect::right_top, Rect::right_bottom, Rect::left_bottom];
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.mesh.vertices.len() as u32 + corner));
        self.mesh.vertices.extend(corners.map(|corner| Vertex { pos: place(corner(&own)), uv: corner(&uv), color }));
    }

    /// Linear filtering copes with half size; anything smaller is averaged down first.
    fn shrink(&self, longest_side: u32, zoom: f32) -> usize {
        let to_fit = (longest_side as usize).div_ceil(self.largest - 2).next_power_of_two();
        (1 << ((1.0 / zoom) as u32).clamp(1, 1 << 10).ilog2()).max(to_fit)
    }

    /// Switches to the page that has the image, and gives its place there.
    #[inline]
    fn texture_of(&mut self, key: SpriteKey, image: impl FnOnce() -> Option<ColorImage>) -> Option<Rect> {
        let (page, uv) = self.sprites.places.get(&key).copied().unwrap_or_else(|| {
            let place = match image() {
                Some(image) => Some(self.sprites.store(self.painter.ctx(), image, self.now, self.largest)?),
                None => None,
            };
            *self.sprites.places.entry(key).or_insert(place)
        })?;
        self.sprites.pages[page].last_used = self.now;
        self.switch_to(self.sprites.pages[page].texture.id());
        Some(uv)
    }

    fn layer(&mut self, layer: Frame, frame: Frame, at: Pos2, style: SpriteStyle) {
        let rect = layer.rect();
        let pivot = frame.pivot_or_centre();
        if rect.width == 0 {
            return;
        }
        let shrink = self.shrink(rect.width.max(rect.height), style.zoom);
        let team = style.team.filter(|_| layer.takes_team_colour());
        let id = if team.is_some() { layer.index() } else { layer.image_id() };
        let key = SpriteKey { pack: style.pack, id: id as u32, team, shrink: shrink as u16 };
        let Some(uv) = self.texture_of(key, || decode(layer, team, shrink)) else { return };
        let corner = pos2(rect.x as f32 - pivot.x as f32, rect.y as f32 - pivot.y as f32);
        let [width, height] = [rect.width, rect.height].map(|len| len.next_multiple_of(shrink as u32) as f32);
        let screen = Rect::from_min_size(at + corner.to_vec2() * style.zoom, vec2(width, height) * style.zoom);
        self.mesh.add_rect_with_uv(screen, uv, style.tint);
    }

    fn switch_to(&mut self, texture: TextureId) {
        if self.mesh.texture_id != texture {
            let done = std::mem::replace(&mut self.mesh, Mesh::with_texture(texture));
            if !done.is_empty() {
                self.painter.add(done);
            }
        }
    }
}

impl Drop for SpriteBatch<'_> {
    fn drop(&mut self) {
        self.switch_to(TextureId::default());
    }
}
