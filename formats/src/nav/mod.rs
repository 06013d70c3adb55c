//! Baked zones (`.nav`). docs/formats/nav.md is the specification.

mod spots;
mod zone;

pub use self::spots::{BakedSpots, Spot};
pub use self::zone::{Distance, Zone, ZoneId};
use crate::bytes::{Reader, Writer};
use crate::container::{Container, FileKind, Tag};
use crate::error::{Error, ensure};
use crate::map::{BadSize, Cell, Grid, Map, Medium};

const GRID: Tag = *b"GRID";
const LAYERS: Tag = *b"LAYR";
const SPOTS: Tag = *b"spot";
const TABLES: Tag = *b"tabl";
const KIND: FileKind =
    FileKind { name: "nav file", magic: *b"\x89TNV", version: 1, tags: &[GRID, LAYERS, SPOTS, TABLES] };
const MAX_LAYERS: usize = 64;

/// The zones for one kind of unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// What the units move on.
    pub medium: Medium,
    /// The side of the square of cells that a unit needs.
    pub unit_width: u32,
    /// The spacing of the zones, in cells.
    pub zone_size: u32,
    /// In order of id.
    pub zones: Vec<Zone>,
    /// What paths are found with, which `tabor-zonegen` writes and reads. It is empty in an older file.
    #[doc(hidden)]
    pub tables: Vec<u8>,
    width: u32,
    /// Over all cells row by row: where each run ends, and its zone.
    runs: Vec<(u32, Option<ZoneId>)>,
}

impl Layer {
    /// `cells` gives the zone of every cell of a grid `width` wide, row by row.
    #[doc(hidden)]
    pub fn new(
        (medium, unit_width): (Medium, u32),
        zone_size: u32,
        zones: Vec<Zone>,
        width: u32,
        cells: impl Iterator<Item = Option<ZoneId>>,
    ) -> Self {
        let mut runs: Vec<(u32, Option<ZoneId>)> = Vec::new();
        for (zone, end) in cells.zip(1..) {
            runs.pop_if(|run| run.1 == zone);
            runs.push((end, zone));
        }
        Self { medium, unit_width, zone_size, zones, tables: Vec::new(), width, runs }
    }

    /// Over all cells row by row: where each run ends, and its zone.
    #[doc(hidden)]
    pub fn runs(&self) -> &[(u32, Option<ZoneId>)] {
        &self.runs
    }

    /// The zone of `cell`, unless that is blocked or off the map.
    pub fn zone_at(&self, cell: Cell) -> Option<ZoneId> {
        let index = u64::from(cell.y) * u64::from(self.width) + u64::from(cell.x);
        self.runs.get(self.runs.partition_point(|run| u64::from(run.0) <= index)).filter(|_| cell.x < self.width)?.1
    }

    fn write(&self, out: &mut Vec<u8>) {
        let number = |id: ZoneId| self.zones.partition_point(|zone| zone.id < id);
        out.push(u8::from(self.medium == Medium::Water));
        out.varint(self.unit_width);
        out.varint(self.zone_size);
        out.count(self.zones.len());
        for zone in &self.zones {
            for field in [zone.id.0, zone.centre.x, zone.centre.y, zone.area, zone.is_pocket.into()] {
                out.varint(field);
            }
            out.count(zone.links.len());
            for &(other, distance) in &zone.links {
                out.count(number(other));
                out.varint(distance.0);
            }
        }
        out.count(self.runs.len());
        let mut start = 0;
        for &(end, zone) in &self.runs {
            out.varint(end - std::mem::replace(&mut start, end));
            out.count(zone.map_or(0, |id| number(id) + 1));
        }
    }

    fn read(reader: &mut Reader, width: u32, height: u32) -> Result<Self, Error> {
        let medium = *[Medium::Land, Medium::Water]
            .get(usize::from(reader.u8()?))
            .ok_or(Error::Damaged("a medium is unknown"))?;
        let unit_width = reader.varint()?;
        let zone_size = reader.varint()?;
        let cells = width * height;
        let count = reader.count(cells as usize)?;
        // Links hold zone numbers until all the ids are known.
        let mut zones = reader.list(count, |reader| {
            let id = ZoneId(reader.varint()?);
            let centre = Cell::new(reader.varint()?, reader.varint()?);
            let area = reader.varint()?;
            let is_pocket = reader.varint()? & 1 != 0;
            let links = reader.count(count)?;
            let links = reader.list(links, |reader| Ok((ZoneId(reader.varint()?), Distance(reader.varint()?))))?;
            Ok(Zone { id, centre, area, is_pocket, links })
        })?;
        let ids: Vec<ZoneId> = zones.iter().map(|zone| zone.id).collect();
        ensure(ids.is_sorted_by(|a, b| a < b), "the zones are out of order")?;
        let id_of = |number: u32| ids.get(number as usize).copied().ok_or(Error::Damaged("a zone is missing"));
        for link in zones.iter_mut().flat_map(|zone| &mut zone.links) {
            link.0 = id_of(link.0.0)?;
        }
        let count = reader.count(cells as usize)?;
        let mut end = 0u32;
        let runs = reader.list(count, |reader| {
            end = end.saturating_add(reader.varint()?);
            Ok((end, reader.varint()?.checked_sub(1).map(id_of).transpose()?))
        })?;
        ensure(end == cells, "the zones do not cover the grid")?;
        let layer = Self { medium, unit_width, zone_size, zones, tables: Vec::new(), width, runs };
        ensure(
            layer.zones.iter().all(|zone| layer.zone_at(zone.centre) == Some(zone.id)),
            "a centre is outside its zone",
        )?;
        Ok(layer)
    }
}

/// A map's zones, baked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nav {
    /// The grid's width.
    pub width: u32,
    /// The grid's height.
    pub height: u32,
    /// The [`Grid::hash`] of the grid that the zones were made from.
    pub grid_hash: u64,
    /// One for each kind of unit.
    pub layers: Vec<Layer>,
    /// The save positions, if they were baked too.
    pub spots: Option<BakedSpots>,
}

/// Its width, its height and its hash.
fn read_grid(reader: &mut Reader) -> Result<(u32, u32, u64), Error> {
    Ok((reader.varint()?, reader.varint()?, reader.u64()?))
}

impl Nav {
    #[doc(hidden)]
    pub const MAGIC: [u8; 4] = KIND.magic;

    #[doc(hidden)]
    pub fn new(grid: &Grid, layers: Vec<Layer>) -> Self {
        Self { width: grid.width(), height: grid.height(), grid_hash: grid.hash(), layers, spots: None }
    }

    /// Whether these are still the zones of `grid`.
    pub fn matches(&self, grid: &Grid) -> bool {
        (self.width, self.height, self.grid_hash) == (grid.width(), grid.height(), grid.hash())
    }

    /// Whether these are still the zones and the save positions of `map`.
    pub fn matches_map(&self, map: &Map) -> bool {
        self.matches(&map.grid()) && self.spots.as_ref().is_none_or(|spots| spots.matches(map))
    }

    /// The [`Grid::hash`] that a `.nav` file was baked from. Only its header is read.
    #[doc(hidden)]
    pub fn grid_hash_in(file: &[u8]) -> Option<u64> {
        Container::open(&KIND, file).and_then(|container| container.read(file, GRID, read_grid)).ok().map(|grid| grid.2)
    }

    /// Reads and verifies a `.nav` file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let container = Container::open(&KIND, file)?;
        container.verify(file)?;
        let (width, height, grid_hash) = container.read(file, GRID, read_grid)?;
        ensure(BadSize::check(width, height).is_ok(), "the grid has an impossible size")?;
        let mut layers = container.read(file, LAYERS, |reader| {
            let count = reader.count(MAX_LAYERS)?;
            reader.list(count, |reader| Layer::read(reader, width, height))
        })?;
        if container.has(TABLES) {
            let mut reader = Reader::new(&file[container.in_place(TABLES)?]);
            for layer in &mut layers {
                layer.tables = reader.blob()?.to_vec();
            }
            reader.finish()?;
        }
        let spots =
            container.read_or_default(file, SPOTS, |reader| BakedSpots::read(reader, width, height).map(Some))?;
        Ok(Self { width, height, grid_hash, layers, spots })
    }

    /// The bytes of a `.nav` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut grid = Vec::new();
        let mut layers = Vec::new();
        let mut tables = Vec::new();
        grid.varint(self.width);
        grid.varint(self.height);
        grid.extend(self.grid_hash.to_le_bytes());
        layers.count(self.layers.len());
        for layer in self.layers.iter() {
            layer.write(&mut layers);
            tables.blob(&layer.tables);
        }
        // Inflating the tables would take longer than all the rest of loading.
        let tables = self.layers.iter().any(|layer| !layer.tables.is_empty()).then_some((TABLES, &tables[..]));
        let spots = self.spots.as_ref().map(|spots| (SPOTS, spots.write()));
        Container::write(
            &KIND,
            &[(GRID, grid), (LAYERS, layers)].into_iter().chain(spots).collect::<Vec<_>>(),
            tables.as_slice(),
        )
    }
}
