//! What stands on a map, of whichever kind.

use tabor_formats::map::{Area, Bridge, Cell, Map, Object, Properties, Region, SavePosition, Start, Wall};

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Wall(Wall),
    Bridge(Bridge),
    Object(Object),
    Start(Start),
    Mark(SavePosition),
    Region(Region),
}

/// In the order that a click finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThingKind {
    Mark,
    Start,
    Wall,
    Object,
    Bridge,
    Region,
}

/// A thing's list in the map, and its place in that.
pub type ThingId = (ThingKind, usize);

impl Thing {
    pub fn get(map: &Map, (kind, index): ThingId) -> Option<Self> {
        match kind {
            ThingKind::Wall => map.walls.get(index).cloned().map(Self::Wall),
            ThingKind::Bridge => map.bridges.get(index).cloned().map(Self::Bridge),
            ThingKind::Object => map.objects.get(index).cloned().map(Self::Object),
            ThingKind::Start => map.starts.get(index).cloned().map(Self::Start),
            ThingKind::Mark => map.save_positions.get(index).cloned().map(Self::Mark),
            ThingKind::Region => map.regions.get(index).cloned().map(Self::Region),
        }
    }

    /// Every thing's id and area, in order of id.
    pub fn all(map: &Map) -> impl DoubleEndedIterator<Item = (ThingId, Area)> {
        let marks =
            map.save_positions.iter().enumerate().map(|(index, mark)| ((ThingKind::Mark, index), Area::at(mark.at)));
        let starts =
            map.starts.iter().enumerate().map(|(index, start)| ((ThingKind::Start, index), Area::at(start.at)));
        let walls = map.walls.iter().enumerate().map(|(index, wall)| ((ThingKind::Wall, index), wall.area()));
        marks
            .chain(starts)
            .chain(walls)
            .chain(map.objects.iter().enumerate().map(|(index, object)| ((ThingKind::Object, index), object.area())))
            .chain(
                map.bridges
                    .iter()
                    .enumerate()
                    .map(|(index, it)| ((ThingKind::Bridge, index), Area::between(it.from, it.to))),
            )
            .chain(map.regions.iter().enumerate().map(|(index, region)| ((ThingKind::Region, index), region.area())))
    }

    /// Those that lie wholly in `area`.
    pub fn inside(map: &Map, area: Area) -> Vec<ThingId> {
        Self::all(map).filter(|(_, own)| own.within(area) == Some(*own)).map(|(id, _)| id).collect()
    }

    /// Those within `reach` of `cell`, nearest first. Of a region, only the edge counts.
    pub fn near(map: &Map, cell: Cell, reach: u32) -> Vec<ThingId> {
        let steps = |other: Cell| other.x.abs_diff(cell.x).max(other.y.abs_diff(cell.y));
        let distance = |((kind, index), area): (ThingId, Area)| {
            let is_near = |steps: &u32| *steps <= reach;
            let bounds = if kind == ThingKind::Bridge { map.bridges[index].bounds() } else { area };
            let nearest = Some(steps(bounds.nearest(cell))).filter(is_near)?;
            let nearest = match kind {
                ThingKind::Wall => {
                    map.walls[index].from.line_to(map.walls[index].to).map(steps).min().filter(is_near)?
                }
                ThingKind::Bridge => map.bridges[index].cells().map(steps).min().filter(is_near)?,
                ThingKind::Region if area.contains(cell) => {
                    let (first, last) = (area.first(), area.last());
                    [cell.x - first.x, last.x - cell.x, cell.y - first.y, last.y - cell.y]
                        .into_iter()
                        .min()
                        .filter(is_near)?
                }
                _ => nearest,
            };
            // Marks and starts are drawn larger than their cell, and later things over earlier ones.
            Some((if kind <= ThingKind::Start { 0 } else { nearest }, kind, nearest, std::cmp::Reverse(index)))
        };
        let mut found: Vec<_> = Self::all(map).filter_map(distance).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, kind, _, index)| (kind, index.0)).collect()
    }

    /// For a bridge, it is the rectangle between its ends.
    pub fn area(&self) -> Area {
        match self {
            Self::Wall(wall) => wall.area(),
            Self::Bridge(bridge) => Area::between(bridge.from, bridge.to),
            Self::Object(object) => object.area(),
            Self::Region(region) => region.area(),
            Self::Start(Start { at, .. }) | Self::Mark(SavePosition { at, .. }) => Area::at(*at),
        }
    }

    pub fn properties_mut(&mut self) -> &mut Properties {
        match self {
            Self::Wall(Wall { properties, .. })
            | Self::Bridge(Bridge { properties, .. })
            | Self::Object(Object { properties, .. })
            | Self::Region(Region { properties, .. })
            | Self::Start(Start { properties, .. })
            | Self::Mark(SavePosition { properties, .. }) => properties,
        }
    }

    /// With each of its cells where `to` puts it, unless that is nowhere for any.
    pub fn moved(&self, to: impl Fn(Cell) -> Option<Cell>) -> Option<Self> {
        let mut moved = self.clone();
        let area = Area::between(to(self.area().first())?, to(self.area().last())?);
        match &mut moved {
            Self::Wall(Wall { from: first, to: last, .. }) | Self::Bridge(Bridge { from: first, to: last, .. }) => {
                *first = to(*first)?;
                *last = to(*last)?;
            }
            Self::Region(region) => {
                region.from = area.first();
                region.to = area.last();
            }
            Self::Object(Object { at, .. }) | Self::Start(Start { at, .. }) | Self::Mark(SavePosition { at, .. }) => {
                *at = area.first()
            }
        }
        Some(moved)
    }

    /// At `index` of its list, or at the end.
    pub fn insert(self, map: &mut Map, index: usize) -> ThingId {
        fn put<T>(list: &mut Vec<T>, index: usize, thing: T) -> usize {
            let index = index.min(list.len());
            list.insert(index, thing);
            index
        }
        match self {
            Self::Wall(wall) => (ThingKind::Wall, put(&mut map.walls, index, wall)),
            Self::Bridge(bridge) => (ThingKind::Bridge, put(&mut map.bridges, index, bridge)),
            Self::Object(object) => (ThingKind::Object, put(&mut map.objects, index, object)),
            Self::Start(start) => (ThingKind::Start, put(&mut map.starts, index, start)),
            Self::Mark(mark) => (ThingKind::Mark, put(&mut map.save_positions, index, mark)),
            Self::Region(region) => (ThingKind::Region, put(&mut map.regions, index, region)),
        }
    }

    pub fn remove(map: &mut Map, (kind, index): ThingId) -> Self {
        match kind {
            ThingKind::Wall => Self::Wall(map.walls.remove(index)),
            ThingKind::Bridge => Self::Bridge(map.bridges.remove(index)),
            ThingKind::Object => Self::Object(map.objects.remove(index)),
            ThingKind::Start => Self::Start(map.starts.remove(index)),
            ThingKind::Mark => Self::Mark(map.save_positions.remove(index)),
            ThingKind::Region => Self::Region(map.regions.remove(index)),
        }
    }
}
