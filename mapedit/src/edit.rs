//! An edit is a value. Applying it gives the edit that takes it back.

use tabor_formats::map::tiles::Layer;
use tabor_formats::map::{Area, Cell, Map, TerrainId};
use tabor_maps::tiles::{Reach, adopt_covers, is_in_bounds, object_reach, tiles_reach, update_collision};

use tabor_maps::thing::{Thing, ThingId};

#[derive(Clone, Debug)]
pub enum Edit {
    Terrain(Vec<(Cell, TerrainId)>),
    /// In the layer at this place of the list.
    Tiles(usize, Vec<(Cell, u32)>),
    /// Their order or their settings.
    Layers(Vec<Layer>),
    /// Places in the lattice, with their heights.
    Heights(Vec<(usize, u8)>),
    MaxSlope(Option<u32>),
    /// At this place of its list, or at the end.
    Insert(usize, Thing),
    Remove(ThingId),
    /// For what is rare: a new size, other terrains, other rules.
    Whole(Box<Map>),
}

/// What an edit touched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touched {
    /// The terrain or its heights, which must be drawn again.
    Ground(Area),
    Things(Area),
    /// The layers' picture there, and what they cover.
    Tiles(Reach),
    /// The layers' whole picture, but nothing that they cover.
    Layers,
    Everything,
}

/// What it touches that `thing` has come or gone. One that a layer shows takes its picture and its collision with it.
fn touched_by(thing: &Thing, map: &mut Map) -> Touched {
    if let Thing::Bridge(bridge) = thing {
        return Touched::Things(bridge.bounds().within(map.area()).unwrap_or(thing.area()));
    }
    let reach = if let Thing::Object(object) = thing { object_reach(map, object) } else { None };
    let Some(reach) = reach else { return Touched::Things(thing.area()) };
    let cells = reach.cells.map_or(thing.area(), |cells| cells.union(thing.area()));
    update_collision(map, cells);
    Touched::Tiles(Reach { cells: Some(cells), ..reach })
}

fn lay_tiles(map: &mut Map, place: usize, mut tiles: Vec<(Cell, u32)>) -> Option<(Edit, Touched)> {
    let grid = map.tiles.as_ref()?.grid;
    tiles.retain(|&(at, _)| is_in_bounds(map, &grid, at));
    let layer = map.tiles.as_mut()?.layers.get_mut(place)?;
    let lay = |(at, new): (Cell, u32)| Some((at, layer.tiles.set(at, new).filter(|&old| old != new)?));
    let mut old: Vec<_> = tiles.into_iter().filter_map(lay).collect();
    old.reverse();
    let reach = tiles_reach(map, &map.tiles.as_ref()?.layers[place], Area::around(old.iter().map(|&(at, _)| at))?)?;
    if let Some(cells) = reach.cells {
        update_collision(map, cells);
    }
    Some((Edit::Tiles(place, old), Touched::Tiles(reach)))
}

fn replace_layers(map: &mut Map, new: Vec<Layer>) -> Option<(Edit, Touched)> {
    let layers = &mut map.tiles.as_mut()?.layers;
    let covers_alike = |(a, b): (&Layer, &Layer)| {
        (a.blocks, a.offset, &a.tiles, &a.objects) == (b.blocks, b.offset, &b.tiles, &b.objects)
    };
    let covers_alike = layers.len() == new.len() && layers.iter().zip(&new).all(covers_alike);
    let old = Edit::Layers(std::mem::replace(layers, new));
    if covers_alike {
        return Some((old, Touched::Layers));
    }
    adopt_covers(map);
    update_collision(map, map.area());
    Some((old, Touched::Everything))
}

impl Edit {
    /// Gives nothing if it made no difference.
    pub fn apply(self, map: &mut Map) -> Option<(Self, Touched)> {
        Some(match self {
            Self::Terrain(cells) => {
                let mut paint = |(cell, new): (Cell, TerrainId)| {
                    let old = map.painted_at(cell).filter(|&old| old != new)?;
                    map.set_terrain(cell, new);
                    Some((cell, old))
                };
                let mut old: Vec<_> = cells.into_iter().filter_map(&mut paint).collect();
                old.reverse();
                let area = Area::around(old.iter().map(|&(cell, _)| cell))?;
                update_collision(map, area);
                (Self::Terrain(old), Touched::Ground(area))
            }
            Self::Tiles(place, tiles) => lay_tiles(map, place, tiles)?,
            Self::Layers(new) => replace_layers(map, new)?,
            Self::Heights(points) => {
                let step = map.heights().step();
                let columns = map.heights().columns();
                let lattice = map.heights_mut();
                let raise = |(place, new): (usize, u8)| {
                    Some((place, std::mem::replace(&mut lattice[place], new))).filter(|&(_, old)| old != new)
                };
                let mut old: Vec<_> = points.into_iter().filter_map(raise).collect();
                old.reverse();
                let area = Area::around(
                    old.iter()
                        .map(|&(place, _)| Cell::new(place as u32 % columns * step, place as u32 / columns * step)),
                )?;
                // A cell's slope is taken between heights two cells to either side.
                (Self::Heights(old), Touched::Ground(area.grown(step + 2).within(map.area())?))
            }
            Self::MaxSlope(new) if new == map.max_slope => return None,
            Self::MaxSlope(new) => {
                (Self::MaxSlope(std::mem::replace(&mut map.max_slope, new)), Touched::Ground(map.area()))
            }
            Self::Insert(index, thing) => {
                let id = thing.clone().insert(map, index);
                (Self::Remove(id), touched_by(&thing, map))
            }
            Self::Remove(id) => {
                let thing = Thing::remove(map, id);
                let touched = touched_by(&thing, map);
                (Self::Insert(id.1, thing), touched)
            }
            Self::Whole(new) if *new == *map => return None,
            Self::Whole(new) => (Self::Whole(std::mem::replace(map, *new).into()), Touched::Everything),
        })
    }
}
