//! The `.map.ron` source. docs/formats/map.md is its specification.

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::rows::{self, Symbols};
use super::{Cell, Heights, MAX_TERRAINS, Map, Object, Properties, SavePosition, Start, Terrain, Wall};
use crate::text::{Text, TextErrors};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
struct Source {
    version: u32,
    width: u32,
    height: u32,
    #[serde(default)]
    properties: Properties,
    terrains: Vec<Terrain>,
    #[serde(default)]
    starts: Vec<Start>,
    #[serde(default)]
    save_positions: Vec<SavePosition>,
    #[serde(default)]
    walls: Vec<Wall>,
    #[serde(default)]
    objects: Vec<Object>,
    rows: Vec<String>,
    #[serde(default = "default_height_step")]
    height_step: u32,
    #[serde(default)]
    heights: Vec<String>,
}

fn default_height_step() -> u32 {
    Heights::DEFAULT_STEP
}

/// Where the parts of a source are. It is parsed only when there is a fault to point at.
#[derive(Default, Deserialize)]
#[serde(rename = "Map", default, bound(deserialize = "'de: 'a"))]
struct Outline<'a> {
    version: Option<&'a RawValue>,
    width: Option<&'a RawValue>,
    height: Option<&'a RawValue>,
    height_step: Option<&'a RawValue>,
    terrains: Vec<&'a RawValue>,
    starts: Vec<&'a RawValue>,
    save_positions: Vec<&'a RawValue>,
    walls: Vec<&'a RawValue>,
    objects: Vec<&'a RawValue>,
    rows: Vec<&'a RawValue>,
    heights: Vec<&'a RawValue>,
}

/// Picks a part out of the outline, given its place in its list.
type Part = for<'a> fn(&Outline<'a>, usize) -> Option<&'a RawValue>;

#[derive(Default)]
struct Faults(Vec<(Part, usize, String)>);

impl Faults {
    fn add(&mut self, part: Part, index: usize, message: String) {
        self.0.push((part, index, message));
    }

    fn report(self, text: &Text) -> Result<(), TextErrors> {
        let outline: Outline = if self.0.is_empty() { Outline::default() } else { text.ron().unwrap_or_default() };
        text.report(self.0, |(part, index, message)| {
            (part(&outline, index).map_or(&text.text[..], |raw| raw.trim().get_ron()), message)
        })
    }
}

pub fn read(text: &Text) -> Result<Map, TextErrors> {
    let source: Source = text.ron().map_err(|errors| {
        // A newer version may well have fields that this one does not know.
        let version = text.ron::<Outline>().ok().and_then(|outline| outline.version?.into_rust::<u32>().ok());
        version.and_then(|version| check_version(version, text).err()).unwrap_or(errors)
    })?;
    check_version(source.version, text)?;
    let mut map = blank_map(&source, text)?;
    let mut faults = Faults::default();
    read_rows(&source, &mut map, &mut faults);
    check_places(&source, &mut faults);
    faults.report(text)?;
    let Source { properties, starts, save_positions, walls, objects, .. } = source;
    Ok(Map { properties, starts, save_positions, walls, objects, ..map })
}

fn check_version(version: u32, text: &Text) -> Result<(), TextErrors> {
    let mut faults = Faults::default();
    if version != VERSION {
        let cause = if version > VERSION {
            format!("is newer than this Tabor reads ({VERSION}); update Tabor")
        } else {
            format!("does not exist; use {VERSION}")
        };
        faults.add(|outline, _| outline.version, 0, format!("map version {version} {cause}"));
    }
    faults.report(text)
}

/// A map of the right size with its terrains. Nothing large is allocated unless the rows bear the size out.
fn blank_map(source: &Source, text: &Text) -> Result<Map, TextErrors> {
    let mut faults = Faults::default();
    if let Err(error) = super::BadSize::check(source.width, source.height) {
        faults.add(|outline, _| outline.width, 0, error.to_string());
    } else if source.rows.len() != source.height as usize {
        faults.add(
            |outline, _| outline.height,
            0,
            format!("the height is {}, but there are {} rows", source.height, source.rows.len()),
        );
    }
    if !(1..=Heights::MAX_STEP).contains(&source.height_step) {
        faults.add(|outline, _| outline.height_step, 0, format!("the height step must be 1 to {}", Heights::MAX_STEP));
    }
    if !(1..=MAX_TERRAINS).contains(&source.terrains.len()) {
        faults.add(|_, _| None, 0, format!("a map needs 1 to {MAX_TERRAINS} terrains, not {}", source.terrains.len()));
    }
    for (index, &Terrain { symbol, .. }) in source.terrains.iter().enumerate().take(MAX_TERRAINS) {
        let part: Part = |outline, index| outline.terrains.get(index).copied();
        if !rows::is_symbol(symbol) {
            faults.add(
                part,
                index,
                format!("{symbol:?} cannot be a symbol: digits, spaces, quotes and backslashes have other jobs"),
            );
        } else if source.terrains[..index].iter().any(|other| other.symbol == symbol) {
            faults.add(part, index, format!("two terrains have the symbol {symbol:?}"));
        }
    }
    faults.report(text)?;
    let map = Map::new(source.width, source.height, source.terrains[0].clone())
        .map_err(|error| text.fail(&text.text, error))?;
    Ok(Map {
        terrains: source.terrains.clone(),
        heights: Heights::flat(source.width, source.height, source.height_step),
        ..map
    })
}

fn read_rows(source: &Source, map: &mut Map, faults: &mut Faults) {
    let symbols = Symbols::new(&source.terrains);
    for (y, (text, row)) in source.rows.iter().zip(map.cells.chunks_mut(source.width as usize)).enumerate() {
        if let Err(cause) = rows::read_terrain(text, &symbols, row) {
            faults.add(|outline, y| outline.rows.get(y).copied(), y, format!("row {y} {cause}"));
        }
    }
    let columns = map.heights.columns() as usize;
    let lattice = map.heights.values_mut().chunks_mut(columns);
    let part: Part = |outline, y| outline.heights.get(y).copied();
    if !source.heights.is_empty() && source.heights.len() != lattice.len() {
        faults.add(
            part,
            0,
            format!("there are {} rows of heights, and the map's height needs {}", source.heights.len(), lattice.len()),
        );
    }
    for (y, (text, row)) in source.heights.iter().zip(lattice).enumerate() {
        if let Err(cause) = rows::read_heights(text, row) {
            faults.add(part, y, format!("row {y} of the heights {cause}"));
        }
    }
}

fn check_places(source: &Source, faults: &mut Faults) {
    let Source { width, height, .. } = *source;
    let mut check = |what: &str, part: Part, index: usize, cells: &[Cell]| {
        if let Some(cell) = cells.iter().find(|cell| cell.x >= width || cell.y >= height) {
            faults.add(
                part,
                index,
                format!("{what} {cell}, off the map, whose last cell is {},{}", width - 1, height - 1),
            );
        }
    };
    for (i, start) in source.starts.iter().enumerate() {
        check("a start is at", |outline, i| outline.starts.get(i).copied(), i, &[start.at]);
    }
    for (i, position) in source.save_positions.iter().enumerate() {
        check("a save position is at", |outline, i| outline.save_positions.get(i).copied(), i, &[position.at]);
    }
    for (i, wall) in source.walls.iter().enumerate() {
        check("a wall ends at", |outline, i| outline.walls.get(i).copied(), i, &[wall.from, wall.to]);
    }
    for (i, object) in source.objects.iter().enumerate() {
        check(
            "an object covers",
            |outline, i| outline.objects.get(i).copied(),
            i,
            &[object.at, object.far_corner().unwrap_or(object.at)],
        );
    }
}

pub fn write(map: &Map) -> String {
    let Map { width, height, properties, terrains, starts, save_positions, walls, objects, cells, heights } =
        map.clone();
    let is_flat = heights.values().iter().all(|&height| height == 0);
    let source = Source {
        version: VERSION,
        rows: cells.chunks(width as usize).map(|row| rows::write_terrain(row, &terrains)).collect(),
        height_step: heights.step(),
        heights: heights
            .values()
            .chunks(heights.columns() as usize)
            .filter(|_| !is_flat)
            .map(rows::write_heights)
            .collect(),
        width,
        height,
        properties,
        terrains,
        starts,
        save_positions,
        walls,
        objects,
    };
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    options.to_string_pretty(&source, layout).expect("a source holds only plain data") + "\n"
}
