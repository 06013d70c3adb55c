//! Where tiles and objects lie, in the pixels of the map's picture. The picture and the collision both ask here, so they
//! cannot disagree. The rules are Tiled's.

use kurbo::{Affine, Point, Rect, Size, Vec2};
use rustc_hash::FxHashMap;
use tabor_formats::map::tiles::{
    FLIP_DIAGONAL, FLIP_X, FLIP_Y, Layer, LayerObject, Projection, TileArt, TileGrid, Tileset,
};
use tabor_formats::map::{Area, Cell, Map, Object};

/// How far the marker of a point rises above it.
const MARKER_HEIGHT: f64 = 32.0;

pub fn point_of((x, y): (f32, f32)) -> Point {
    Point::new(x.into(), y.into())
}

/// As a map stores it: to a hundredth of a pixel.
pub fn pixel_pair(point: Point) -> (f32, f32) {
    let rounded = |length: f64| ((length * 100.0).round() / 100.0) as f32 + 0.0;
    (rounded(point.x), rounded(point.y))
}

pub(super) fn size_of((width, height): (u32, u32)) -> Size {
    Size::new(width.into(), height.into())
}

pub(crate) fn offset_of(layer: &Layer) -> Vec2 {
    point_of(layer.total_offset()).to_vec2()
}

/// Clockwise. It is the same on every platform, and exact for right angles.
pub fn turn(degrees: f32) -> Affine {
    let (mut sin, mut cos) = libm::sincos(f64::from(degrees).to_radians());
    if degrees % 90.0 == 0.0 {
        (sin, cos) = (sin.round(), cos.round());
    }
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

/// The grid that tiles lie on. The top corner of the first tile is at pixel 0, 0.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub is_isometric: bool,
    pub tile: Size,
    pub cells_per_tile: u32,
}

impl Lattice {
    pub fn of(grid: &TileGrid) -> Self {
        let is_isometric = grid.projection == Projection::Isometric;
        Self { is_isometric, tile: size_of(grid.tile_size), cells_per_tile: grid.cells_per_tile }
    }

    pub fn tiles_to_pixels(self) -> Affine {
        let Size { width, height } = self.tile;
        if self.is_isometric {
            Affine::new([width / 2.0, height / 2.0, -width / 2.0, height / 2.0, 0.0, 0.0])
        } else {
            Affine::scale_non_uniform(width, height)
        }
    }

    pub fn cells_to_pixels(self) -> Affine {
        self.tiles_to_pixels() * Affine::scale(1.0 / f64::from(self.cells_per_tile))
    }

    /// The bottom left corner of the box round a tile. Its picture rises from there.
    #[inline]
    pub fn foot(self, tile: Cell) -> Point {
        let (x, y) = (f64::from(tile.x), f64::from(tile.y));
        if self.is_isometric {
            Point::new((x - y - 1.0) * self.tile.width / 2.0, (x + y + 2.0) * self.tile.height / 2.0)
        } else {
            Point::new(x * self.tile.width, (y + 1.0) * self.tile.height)
        }
    }

    /// In pixels.
    fn between(self, from: Cell, to: Cell) -> Vec2 {
        let pixel = |cell: Cell| self.cells_to_pixels() * Point::new(cell.x.into(), cell.y.into());
        pixel(to) - pixel(from)
    }

    /// The box round the pixels of `cells`.
    pub fn pixels_of(self, cells: Area) -> Rect {
        let (first, last) = (cells.first(), cells.last());
        let rect = Rect::new(first.x.into(), first.y.into(), f64::from(last.x) + 1.0, f64::from(last.y) + 1.0);
        self.cells_to_pixels().transform_rect_bbox(rect)
    }

    /// Calls `visit` for each of `tiles` whose foot is in `feet`, in the order of drawing.
    #[inline]
    pub(super) fn each_tile(self, tiles: Area, feet: Rect, reversed: (bool, bool), mut visit: impl FnMut(Cell)) {
        let last = (i64::from(tiles.last().x), i64::from(tiles.last().y));
        let steps = |low: f64, high: f64, step: f64, start: i64| {
            let within = |steps: f64| steps.clamp(-1e6, 1e6) as i64 - start;
            (within((low / step).ceil()), within((high / step).floor()))
        };
        if self.is_isometric {
            let sums = steps(feet.y0, feet.y1, self.tile.height / 2.0, 2);
            let differences = steps(feet.x0, feet.x1, self.tile.width / 2.0, -1);
            for sum in sums.0.max(0)..=sums.1.min(last.0 + last.1) {
                let first_x = (sum + differences.0 + 1).div_euclid(2).max(sum - last.1).max(0);
                let last_x = (sum + differences.1).div_euclid(2).min(sum).min(last.0);
                for x in first_x..=last_x {
                    visit(Cell::new(x as u32, (sum - x) as u32));
                }
            }
            return;
        }
        let (left, right) = steps(feet.x0, feet.x1, self.tile.width, 0);
        let (top, bottom) = steps(feet.y0, feet.y1, self.tile.height, 1);
        let (left, right, top, bottom) = (left.max(0), right.min(last.0), top.max(0), bottom.min(last.1));
        for row in top..=bottom {
            let y = if reversed.1 { top + bottom - row } else { row };
            for column in left..=right {
                let x = if reversed.0 { left + right - column } else { column };
                visit(Cell::new(x as u32, y as u32));
            }
        }
    }
}

/// From a picture of the size `own` into a box of `size` whose top left corner is at 0, 0.
fn fit(set: &Tileset, own: Size, size: Size, flips: u32) -> Affine {
    let mut scale = Vec2::new(size.width / own.width.max(1.0), size.height / own.height.max(1.0));
    if set.keeps_aspect {
        scale = Vec2::splat(scale.x.min(scale.y));
    }
    let offset = point_of(set.offset);
    let mut centre = size.to_vec2() / 2.0 + Vec2::new(offset.x * scale.x, offset.y * scale.y);
    let sign = |flip: u32| if flips & flip != 0 { -1.0 } else { 1.0 };
    let mut flipped = Affine::scale_non_uniform(sign(FLIP_X), sign(FLIP_Y));
    if flips & FLIP_DIAGONAL != 0 {
        // Its sides change places, and it stays in the bottom left corner.
        centre += Vec2::splat((size.height - size.width) / 2.0);
        flipped *= Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    }
    Affine::translate(centre)
        * flipped
        * Affine::scale_non_uniform(scale.x, scale.y)
        * Affine::translate(own.to_vec2() / -2.0)
}

/// From the picture of `shown` to pixels from the foot of a layer's tile `number`. They differ if the tile is animated.
pub(super) fn place_tile(lattice: Lattice, set: &Tileset, number: u32, shown: u32, flips: u32) -> Affine {
    let size = if set.fills_grid { lattice.tile } else { size_of(set.size_of(number)) };
    Affine::translate((0.0, -size.height)) * fit(set, size_of(set.size_of(shown)), size, flips)
}

/// From the picture of the tile `shown` to the pixels of the object's layer.
pub fn place_object(set: &Tileset, shown: u32, object: &LayerObject) -> Affine {
    let own = size_of(set.size_of(shown));
    let size = Some(point_of(object.size).to_vec2().to_size()).filter(|size| size.area() > 0.0).unwrap_or(own);
    let alignment = point_of(object.alignment);
    Affine::translate(point_of(object.at).to_vec2())
        * turn(object.rotation)
        * Affine::translate((-alignment.x * size.width, -alignment.y * size.height))
        * fit(set, own, size, object.tile)
}

pub(super) fn corners(rect: Rect) -> [Point; 4] {
    [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)].map(Point::from)
}

/// The ground that an object takes, in the pixels of its layer.
pub fn object_outline(art: &TileArt, object: &LayerObject) -> Vec<Point> {
    let lattice = Lattice::of(&art.grid);
    let Some((set, number)) = art.find(object.tile) else {
        return object.shape.iter().flat_map(|shape| &shape.points).map(|&point| point_of(point)).collect();
    };
    let set = &art.tilesets[set];
    let picture = size_of(set.size_of(number)).to_rect();
    let place = place_object(set, number, object);
    if lattice.is_isometric {
        return diamond_under(lattice, place.transform_rect_bbox(picture));
    }
    corners(picture).map(|corner| place * corner).into()
}

/// On an isometric map a picture stands upright, on as many tiles as it is wide.
pub(super) fn diamond_under(lattice: Lattice, picture: Rect) -> Vec<Point> {
    let tiles = (picture.width() / lattice.tile.width).round().max(1.0);
    let half = lattice.tile.to_vec2() * tiles / 2.0;
    let centre = Point::new(picture.center().x, picture.y1 - half.y);
    [(0.0, -half.y), (half.x, 0.0), (0.0, half.y), (-half.x, 0.0)].map(|corner| centre + Vec2::from(corner)).into()
}

pub(crate) fn box_round(points: impl IntoIterator<Item = Point>) -> Option<Rect> {
    points.into_iter().map(|point| Rect::from_points(point, point)).reduce(|a, b| a.union(b))
}

/// A tile's picture and its shapes, in the picture's pixels.
fn extent_of(set: &Tileset, number: u32) -> Rect {
    let points = set.tiles.get(&number).into_iter().flat_map(|tile| &tile.shapes).flat_map(|shape| &shape.points);
    points.fold(size_of(set.size_of(number)).to_rect(), |extent, &point| extent.union_pt(point_of(point)))
}

/// How far from its foot a layer's tile may show or cover anything.
pub(super) fn reach(art: &TileArt) -> Rect {
    let lattice = Lattice::of(&art.grid);
    let mut reach = Rect::new(0.0, -lattice.tile.height, lattice.tile.width, 0.0);
    for set in &art.tilesets {
        let special = set.tiles.iter().filter(|(_, tile)| tile.part.is_some() || !tile.shapes.is_empty());
        for number in special.map(|(&number, _)| number).chain([u32::MAX]) {
            let extent = extent_of(set, number);
            for flips in [0, FLIP_X | FLIP_Y, FLIP_DIAGONAL, FLIP_DIAGONAL | FLIP_X | FLIP_Y] {
                reach = reach.union(place_tile(lattice, set, number, number, flips).transform_rect_bbox(extent));
            }
        }
    }
    reach
}

/// The feet of the tiles of `layer` that may reach into `pixels`.
pub(super) fn feet_near(pixels: Rect, layer: &Layer, reach: Rect) -> Rect {
    Rect::new(pixels.x0 - reach.x1, pixels.y0 - reach.y1, pixels.x1 - reach.x0, pixels.y1 - reach.y0) - offset_of(layer)
}

/// What may change with a part of a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub pixels: Rect,
    /// Those under the pixels, if any are on the map.
    pub cells: Option<Area>,
}

impl Reach {
    fn new(map: &Map, lattice: Lattice, pixels: Rect) -> Self {
        let cells = lattice.cells_to_pixels().inverse().transform_rect_bbox(pixels).expand();
        let last = Cell::new((cells.x1 - 1.0) as u32, (cells.y1 - 1.0) as u32);
        Self { pixels, cells: Area::between(Cell::new(cells.x0 as u32, cells.y0 as u32), last).within(map.area()) }
    }
}

/// Of the layer's object that shows `object`, if one does.
pub fn object_reach(map: &Map, object: &Object) -> Option<Reach> {
    let (art, id) = map.tiles.as_ref().zip(object.shape)?;
    let lattice = Lattice::of(&art.grid);
    let (layer, look) = art
        .layers
        .iter()
        .find_map(|layer| Some((layer, layer.objects.as_ref()?.iter().find(|look| look.id == id)?)))?;
    let bounds = match art.find(look.tile) {
        Some((set, number)) => {
            place_object(&art.tilesets[set], number, look).transform_rect_bbox(extent_of(&art.tilesets[set], number))
        }
        None => box_round(object_outline(art, look))?,
    };
    let pixels = bounds + offset_of(layer) + lattice.between(look.anchor?, object.at);
    Some(Reach::new(map, lattice, pixels.inflate(MARKER_HEIGHT, MARKER_HEIGHT)))
}

/// Moves the image or the objects of `layer` by `pixels`. Objects that show one of the map's follow that instead.
pub fn shift_layer(layer: &mut Layer, pixels: Vec2) {
    let shift = |point: &mut (f32, f32)| *point = pixel_pair(point_of(*point) + pixels);
    layer.image.iter_mut().for_each(|image| shift(&mut image.at));
    for object in layer.objects.iter_mut().flatten().filter(|object| object.anchor.is_none()) {
        match &mut object.shape {
            Some(shape) => shape.points.iter_mut().for_each(shift),
            None => shift(&mut object.at),
        }
    }
}

pub fn tiles_reach(map: &Map, layer: &Layer, tiles: Area) -> Option<Reach> {
    let art = map.tiles.as_ref()?;
    let lattice = Lattice::of(&art.grid);
    let own = lattice.pixels_of(art.grid.cells_of(tiles));
    let reach = reach(art);
    let beyond = (reach.x0, reach.y0 + lattice.tile.height, reach.x1 - lattice.tile.width, reach.y1);
    let pixels =
        Rect::new(own.x0 + beyond.0, own.y0 + beyond.1, own.x1 + beyond.2, own.y1 + beyond.3) + offset_of(layer);
    Some(Reach::new(map, lattice, pixels))
}

/// The pixels that the map's grid covers.
pub fn picture_bounds(map: &Map, grid: &TileGrid) -> Rect {
    match grid.bounds {
        Some((left, top, right, bottom)) => Rect::new(left.into(), top.into(), right.into(), bottom.into()),
        None => Lattice::of(grid).pixels_of(map.area()),
    }
}

/// Whether the tile `at` is part of the map. A staggered map lacks those outside its rectangle.
pub fn is_in_bounds(map: &Map, grid: &TileGrid, at: Cell) -> bool {
    let middle = || Lattice::of(grid).pixels_of(grid.cells_of(Area::at(at))).center();
    grid.bounds.is_none() || picture_bounds(map, grid).inflate(-0.5, -0.5).contains(middle())
}

/// Each object of `layer` wherever it shows, with how far it lies from where it is written.
pub(super) fn placed_objects<'a>(map: &Map, lattice: Lattice, layer: &'a Layer) -> Vec<(&'a LayerObject, Vec2)> {
    let Some(objects) = &layer.objects else { return Vec::new() };
    let mut stands_on: FxHashMap<u32, Vec<Cell>> = FxHashMap::default();
    for (id, object) in map.objects.iter().filter_map(|object| Some((object.shape?, object))) {
        stands_on.entry(id).or_default().push(object.at);
    }

    let mut placed = Vec::new();
    for object in objects {
        match object.anchor {
            None => placed.push((object, offset_of(layer))),
            Some(anchor) => {
                let cells = stands_on.get(&object.id).into_iter().flatten();
                placed.extend(cells.map(|&cell| (object, offset_of(layer) + lattice.between(anchor, cell))));
            }
        }
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tiles_that_are_visited_are_those_whose_feet_are_in_the_rectangle() {
        let mut rng = fastrand::Rng::with_seed(1);
        let tiles = Area::between(Cell::new(0, 0), Cell::new(8, 5));
        for is_isometric in [false, true].repeat(200) {
            let lattice = Lattice { is_isometric, tile: Size::new(31.0, 16.0), cells_per_tile: 1 };
            let mut corner = || (f64::from(rng.i32(-120..300)), f64::from(rng.i32(-20..150)));
            let feet = Rect::from_points(corner(), corner());
            let mut visited = Vec::new();
            lattice.each_tile(tiles, feet, (false, false), |tile| visited.push(tile));
            let mut expected: Vec<Cell> =
                tiles.cells().filter(|&tile| feet.inflate(0.01, 0.01).contains(lattice.foot(tile))).collect();
            expected.sort_by_key(|&tile| (lattice.foot(tile).y as i32, tile.x));
            assert_eq!(visited, expected);
        }
    }
}
