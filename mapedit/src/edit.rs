//! An edit is a value. Applying it gives the edit that takes it back.

use tabor_formats::map::{Area, Cell, Map, TerrainId};

use crate::thing::{Thing, ThingId};

#[derive(Clone, Debug)]
pub enum Edit {
    Terrain(Vec<(Cell, TerrainId)>),
    /// Places in the lattice, with their heights.
    Heights(Vec<(usize, u8)>),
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
    Everything,
}

impl Edit {
    /// Gives nothing if it made no difference.
    pub fn apply(self, map: &mut Map) -> Option<(Self, Touched)> {
        Some(match self {
            Self::Terrain(cells) => {
                let mut paint = |(cell, new): (Cell, TerrainId)| {
                    let old = map.terrain_at(cell).filter(|&old| old != new)?;
                    map.set_terrain(cell, new);
                    Some((cell, old))
                };
                let mut old: Vec<_> = cells.into_iter().filter_map(&mut paint).collect();
                old.reverse();
                let area = Area::around(old.iter().map(|&(cell, _)| cell))?;
                (Self::Terrain(old), Touched::Ground(area))
            }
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
            Self::Insert(index, thing) => {
                let area = thing.area();
                (Self::Remove(thing.insert(map, index)), Touched::Things(area))
            }
            Self::Remove(id) => {
                let thing = Thing::remove(map, id);
                let area = thing.area();
                (Self::Insert(id.1, thing), Touched::Things(area))
            }
            Self::Whole(new) if *new == *map => return None,
            Self::Whole(new) => (Self::Whole(std::mem::replace(map, *new).into()), Touched::Everything),
        })
    }
}
