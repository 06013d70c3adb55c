//! Writes what the tiles and shapes say of the ground into the map's terrain, which is all that a game reads.

use kurbo::{Affine, Point, Rect, Vec2};
use rustc_hash::FxHashMap;
use tabor_formats::map::tiles::{Layer, LayerObject, Outline, TileArt, TileCover};
use tabor_formats::map::{Area, Cell, Ground, Map, Speed, Terrain, TerrainId};

use super::place::{
    Lattice, box_round, corners, diamond_under, feet_near, is_in_bounds, object_outline, offset_of, place_object,
    place_tile, placed_objects, point_of, reach, size_of,
};
use super::raster::{Run, covered_cells};

const BLOCKED: TileCover = TileCover { ground: Some(Ground::Blocked), blocks_sight: None, yields: None, speed: None };

/// What a tile says, and the cells that it says it of if it is the map's first tile.
struct Footprint {
    cover: TileCover,
    runs: Vec<Run>,
}

/// What the layers so far say of each cell of an area.
struct Covers {
    area: Area,
    /// The first says nothing.
    kinds: Vec<TileCover>,
    cells: Vec<u16>,
}

impl Covers {
    fn kind(&mut self, cover: &TileCover) -> u16 {
        let known = self.kinds.iter().position(|kind| kind == cover);
        known.unwrap_or_else(|| {
            self.kinds.push(cover.clone());
            self.kinds.len() - 1
        }) as u16
    }

    /// A cover that has a ground replaces what is beneath it. One that has none adds to that.
    fn lay(&mut self, cover: &TileCover, runs: &[Run], shift: Cell) {
        let (first, last) = (self.area.first(), self.area.last());
        let replacing = cover.ground.map(|_| self.kind(cover));
        for run in runs {
            let y = run.y + shift.y as i32;
            let left = (run.first + shift.x as i32).max(first.x as i32);
            let right = (run.last + shift.x as i32).min(last.x as i32);
            let Some(start) = self.area.index_of(Cell::new(left as u32, y as u32)) else { continue };
            for index in (start..).take((right - left + 1).max(0) as usize) {
                self.cells[index] = replacing.unwrap_or_else(|| {
                    let beneath = self.kinds[usize::from(self.cells[index])].clone();
                    let blocks_sight = cover.blocks_sight.or(beneath.blocks_sight);
                    let yields = cover.yields.clone().or(beneath.yields);
                    self.kind(&TileCover {
                        ground: beneath.ground,
                        blocks_sight,
                        yields,
                        speed: cover.speed.or(beneath.speed),
                    })
                });
            }
        }
    }
}

fn shape_cells(shapes: &[Outline], to_cells: Affine) -> Vec<Run> {
    let cells =
        |shape: &Outline| covered_cells(shape.points.iter().map(|&point| to_cells * point_of(point)), shape.is_line);
    shapes.iter().flat_map(cells).collect()
}

/// On a layer that blocks, a tile blocks unless it is water or the like.
fn cover_on(layer: &Layer, own: Option<&TileCover>) -> Option<TileCover> {
    let own = own.filter(|own| **own != TileCover::default());
    match own {
        Some(own) if !layer.blocks || own.ground.is_some_and(|ground| ground != Ground::Land) => Some(own.clone()),
        Some(own) => Some(TileCover { ground: Some(Ground::Blocked), ..own.clone() }),
        None => layer.blocks.then_some(BLOCKED),
    }
}

fn footprint(art: &TileArt, layer: &Layer, tile: u32) -> Option<Footprint> {
    let lattice = Lattice::of(&art.grid);
    let found = art.find(tile).map(|(set, number)| (&art.tilesets[set], number));
    let own = found.and_then(|(set, number)| set.tiles.get(&number));
    let cover = cover_on(layer, own.map(|own| &own.cover))?;
    let foot = lattice.foot(Cell::default()).to_vec2() + offset_of(layer);
    let to_cells = lattice.cells_to_pixels().inverse() * Affine::translate(foot);
    let grid_box = Rect::new(0.0, -lattice.tile.height, lattice.tile.width, 0.0);
    let mut picture = grid_box;
    if let Some((set, number)) = found.filter(|(set, _)| !set.is_missing) {
        let place = place_tile(lattice, set, number, number, tile);
        if let Some(own) = own.filter(|own| !own.shapes.is_empty() && cover.ground != Some(Ground::Land)) {
            return Some(Footprint { cover, runs: shape_cells(&own.shapes, to_cells * place) });
        }
        picture = place.transform_rect_bbox(size_of(set.size_of(number)).to_rect());
    }
    let outline = match lattice.is_isometric {
        // Isometric art has room above and below its diamond, which the tileset's offset makes up for.
        true if picture.width() < 1.5 * lattice.tile.width => diamond_under(lattice, grid_box),
        true => diamond_under(lattice, picture),
        false => corners(picture).into(),
    };
    Some(Footprint { cover, runs: covered_cells(outline.into_iter().map(|point| to_cells * point), false) })
}

fn object_footprint(art: &TileArt, object: &LayerObject, shift: Vec2, near: Rect) -> Option<Footprint> {
    let own = art.find(object.tile).and_then(|(set, number)| {
        let set = &art.tilesets[set];
        Some((set.tiles.get(&number).filter(|tile| !tile.shapes.is_empty())?, place_object(set, number, object)))
    });
    let to_cells = Lattice::of(&art.grid).cells_to_pixels().inverse() * Affine::translate(shift);
    let is_near = |points: &mut dyn Iterator<Item = Point>| {
        box_round(points).is_some_and(|bounds| (bounds + shift).overlaps(near))
    };
    match (object.blocks, own) {
        (Some(false), _) | (None, None) => None,
        (blocks, Some((tile, place))) => {
            let cover = if blocks.is_some() { BLOCKED } else { tile.cover.clone() };
            let mut points = tile.shapes.iter().flat_map(|shape| &shape.points).map(|&point| place * point_of(point));
            is_near(&mut points).then(|| Footprint { cover, runs: shape_cells(&tile.shapes, to_cells * place) })
        }
        (Some(true), None) => {
            let outline = object_outline(art, object);
            let is_line = object.shape.as_ref().is_some_and(|shape| shape.is_line);
            let cells = || covered_cells(outline.iter().map(|&point| to_cells * point), is_line);
            is_near(&mut outline.iter().copied()).then(|| Footprint { cover: BLOCKED, runs: cells() })
        }
    }
}

fn covers(map: &Map, art: &TileArt, area: Area) -> Covers {
    let lattice = Lattice::of(&art.grid);
    let cells = vec![0; area.width() as usize * area.height() as usize];
    let mut covers = Covers { area, kinds: vec![TileCover::default()], cells };
    // A thin shape takes whole cells, so it reaches further than its pixels do.
    let pixels = lattice.pixels_of(area).inflate(lattice.tile.width, lattice.tile.height);
    let tiles = art.grid.tiles_of(map.area());
    let reach = reach(art);
    let any_tile_covers = tile_covers(art).next().is_some();
    for layer in &art.layers {
        if layer.has_tiles() && (layer.blocks || any_tile_covers) {
            let mut footprints: FxHashMap<u32, Option<Footprint>> = FxHashMap::default();
            lattice.each_tile(tiles, feet_near(pixels, layer, reach), art.grid.reversed, |at| {
                let tile = layer.tiles.get(at);
                if tile != 0
                    && let Some(footprint) = footprints.entry(tile).or_insert_with(|| footprint(art, layer, tile))
                {
                    covers.lay(&footprint.cover, &footprint.runs, art.grid.cells_of(Area::at(at)).first());
                }
            });
        }
        for (object, shift) in placed_objects(map, lattice, layer) {
            if let Some(footprint) = object_footprint(art, object, shift, pixels) {
                covers.lay(&footprint.cover, &footprint.runs, Cell::default());
            }
        }
    }
    if art.grid.bounds.is_some() {
        let blocked = covers.kind(&BLOCKED);
        for (cell, kind) in area.cells().zip(&mut covers.cells) {
            if !is_in_bounds(map, &art.grid, art.grid.tile_at(cell)) {
                *kind = blocked;
            }
        }
    }
    covers
}

fn tile_covers(art: &TileArt) -> impl Iterator<Item = &TileCover> {
    let all = art.tilesets.iter().flat_map(|set| set.tiles.values()).map(|tile| &tile.cover);
    all.filter(|cover| **cover != TileCover::default())
}

/// The terrain that `cover` makes of `painted`, unless it leaves it as it is.
fn covering_terrain(cover: &TileCover, painted: &Terrain) -> Option<Terrain> {
    let ground = cover.ground.unwrap_or(painted.ground);
    let usual_sight = cover.ground.map_or(painted.blocks_sight, |ground| ground == Ground::Blocked);
    let blocks_sight = cover.blocks_sight.unwrap_or(usual_sight);
    let speed = cover.speed.unwrap_or(if ground == painted.ground { painted.speed } else { Speed::PLAIN });
    if (ground, blocks_sight, speed) == (painted.ground, painted.blocks_sight, painted.speed) && cover.yields.is_none()
    {
        return None;
    }
    let mut terrain = match ground {
        Ground::Land => Terrain::new('.', "open", ground, [116, 150, 72]),
        Ground::Water => Terrain::new('~', "water", ground, [62, 116, 160]),
        Ground::Shallows => Terrain::new('-', "shallows", ground, [134, 172, 176]),
        _ => Terrain::new('^', "blocked", ground, [134, 130, 122]),
    };
    if blocks_sight != terrain.blocks_sight {
        terrain.name += if blocks_sight { ", dense" } else { ", low" };
        terrain.blocks_sight = blocks_sight;
    }
    if speed != Speed::PLAIN {
        terrain.name = format!("{}, {}%", terrain.name, speed.percent());
        terrain.speed = speed;
    }
    if let Some(resource) = &cover.yields {
        terrain.name = format!("{}, {resource}", terrain.name);
    }
    terrain.yields = Some(cover.yields.clone().unwrap_or_default());
    terrain.from_tiles = true;
    Some(terrain)
}

/// Adds the terrains that the tiles may need, so that painting and undoing leaves the map's list as it was.
pub fn adopt_covers(map: &mut Map) {
    let Some(art) = &map.tiles else { return };
    let blocked = art.layers.iter().any(|layer| layer.blocks && layer.has_tiles()).then_some(&BLOCKED);
    let painted = map.terrains()[0].clone();
    let needed: Vec<Terrain> =
        tile_covers(art).chain(blocked).filter_map(|cover| covering_terrain(cover, &painted)).collect();
    for terrain in needed {
        map.adopt_terrain(&terrain);
    }
}

/// Brings the terrain of `area` up to date with the tiles. Returns false if the map has no room for a terrain that they need.
pub fn update_collision(map: &mut Map, area: Area) -> bool {
    let Some((art, area)) = map.tiles.as_ref().zip(area.within(map.area())) else { return true };
    let covers = covers(map, art, area);
    let mut has_room = true;
    let mut terrains: FxHashMap<(u16, TerrainId), Option<TerrainId>> = FxHashMap::default();
    for (cell, kind) in area.cells().zip(covers.cells) {
        let painted = map.painted_at(cell).unwrap_or_default();
        let adopted = || {
            let terrain = covering_terrain(&covers.kinds[usize::from(kind)], &map.terrains()[painted.index()])?;
            let id = map.adopt_terrain(&terrain);
            has_room &= id.is_some();
            id
        };
        let cover = if kind == 0 { None } else { *terrains.entry((kind, painted)).or_insert_with(adopted) };
        if map.terrain_at(cell) != Some(cover.unwrap_or(painted)) {
            map.cover_with(cell, cover);
        }
    }
    has_room
}

/// Brings the whole terrain up to date with the tiles. Returns the first cell that was not, as after an edit by hand.
pub(crate) fn refresh_collision(map: &mut Map) -> Option<Cell> {
    let old = map.tiles.as_ref().map(|_| map.clone())?;
    update_collision(map, old.area());
    old.area().cells().find(|&cell| old.terrain_at(cell) != map.terrain_at(cell))
}

/// The first cell whose terrain is not what the tiles say.
pub fn stale_cell(map: &Map) -> Option<Cell> {
    refresh_collision(&mut map.tiles.as_ref().map(|_| map.clone())?)
}
