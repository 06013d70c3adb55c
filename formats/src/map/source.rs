//! The `.map.ron` source. docs/formats/map.md is its specification.

use std::collections::BTreeMap;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::rows::{self, Symbols};
use super::things::is_default;
use super::tiles::{Layer, TileArt, TileGrid, TiledSource, Tileset};
use super::{
    Bridge, Cell, Heights, MAX_TERRAINS, Map, Object, Properties, Region, SavePosition, SpotProfile, SpotRules, Start,
    Terrain, TerrainId, Wall,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::text::{Text, ron_options};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
struct MapSource {
    version: u32,
    width: u32,
    height: u32,
    #[serde(default)]
    properties: Properties,
    #[serde(default, skip_serializing_if = "is_default")]
    packs: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    spot_rules: Option<SpotRules>,
    #[serde(default, skip_serializing_if = "is_default")]
    spot_profiles: BTreeMap<String, SpotProfile>,
    #[serde(default, skip_serializing_if = "is_default")]
    max_slope: Option<u32>,
    terrains: Vec<Terrain>,
    #[serde(default)]
    starts: Vec<Start>,
    #[serde(default)]
    save_positions: Vec<SavePosition>,
    #[serde(default, skip_serializing_if = "is_default")]
    regions: Vec<Region>,
    #[serde(default)]
    walls: Vec<Wall>,
    #[serde(default, skip_serializing_if = "is_default")]
    bridges: Vec<Bridge>,
    #[serde(default)]
    objects: Vec<Object>,
    rows: Vec<String>,
    #[serde(default = "default_height_step")]
    height_step: u32,
    #[serde(default)]
    heights: Vec<String>,
    // These are written as a `TileSource`.
    #[serde(default, skip_serializing)]
    beneath: Vec<String>,
    #[serde(default, skip_serializing)]
    tile_grid: Option<TileGrid>,
    #[serde(default, skip_serializing)]
    tilesets: Vec<Tileset>,
    #[serde(default, skip_serializing)]
    layers: Vec<Layer>,
    #[serde(default, skip_serializing)]
    tiled: Option<TiledSource>,
}

/// The last fields of a source. Their rows lie deeper than the others, so they are laid out apart.
#[derive(Serialize)]
struct TileSource<'a> {
    #[serde(skip_serializing_if = "is_default")]
    beneath: Vec<String>,
    tile_grid: TileGrid,
    tilesets: &'a [Tileset],
    layers: Vec<Layer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiled: &'a Option<TiledSource>,
}

fn default_height_step() -> u32 {
    Heights::DEFAULT_STEP
}

/// Where the parts of a source are. It is parsed only when there is a fault to point at.
#[derive(Default, Deserialize)]
#[serde(rename = "Map", default, bound(deserialize = "'de: 'a"))]
struct MapOutline<'a> {
    version: Option<&'a RawValue>,
    width: Option<&'a RawValue>,
    height: Option<&'a RawValue>,
    height_step: Option<&'a RawValue>,
    spot_rules: Option<&'a RawValue>,
    max_slope: Option<&'a RawValue>,
    terrains: Vec<&'a RawValue>,
    starts: Vec<&'a RawValue>,
    save_positions: Vec<&'a RawValue>,
    regions: Vec<&'a RawValue>,
    walls: Vec<&'a RawValue>,
    bridges: Vec<&'a RawValue>,
    objects: Vec<&'a RawValue>,
    rows: Vec<&'a RawValue>,
    heights: Vec<&'a RawValue>,
    beneath: Vec<&'a RawValue>,
    tile_grid: Option<&'a RawValue>,
    layers: Vec<&'a RawValue>,
}

/// Picks a part out of the outline, given its place in its list.
type Part = for<'a> fn(&MapOutline<'a>, usize) -> Option<&'a RawValue>;

/// Errors whose lines have yet to be looked up in the outline.
#[derive(Default)]
struct UnplacedErrors(Vec<(Part, usize, Diagnostic)>);

impl UnplacedErrors {
    fn add(&mut self, part: Part, index: usize, cause: impl Into<Diagnostic>) {
        self.0.push((part, index, cause.into()));
    }

    fn report(self, text: &Text) -> Result<(), Diagnostics> {
        let outline: MapOutline =
            if self.0.is_empty() { MapOutline::default() } else { text.ron().unwrap_or_default() };
        text.report(self.0, |(part, index, message)| {
            (part(&outline, index).map_or(&text.text[..], |raw| raw.trim().get_ron()), message)
        })
    }
}

pub fn read(text: &Text) -> Result<Map, Diagnostics> {
    let mut source: MapSource = text.ron().map_err(|errors| {
        // A newer version may well have fields that this one does not know.
        let version = text.ron::<MapOutline>().ok().and_then(|outline| outline.version?.into_rust::<u32>().ok());
        version.and_then(|version| check_version(version, text).err()).unwrap_or(errors.into())
    })?;
    check_version(source.version, text)?;
    let mut map = blank_map(&source, text)?;
    let mut faults = UnplacedErrors::default();
    read_rows(&source, &mut map, &mut faults);
    read_beneath(&source, &mut map, &mut faults);
    map.tiles = take_tiles(&mut source, &map, &mut faults);
    check_places(&source, &mut faults);
    if let Some(cause) = source.spot_rules.and_then(|rules| rules.fault()) {
        faults.add(|outline, _| outline.spot_rules, 0, cause);
    }
    if source.max_slope.is_some_and(|slope| !Map::SLOPES.contains(&slope)) {
        let cause = Diagnostic::new(format!("`max_slope` must be at most {}", Map::SLOPES.end()));
        faults.add(|outline, _| outline.max_slope, 0, cause.with_help("leave it out for no limit"));
    }
    for (index, _) in source.bridges.iter().enumerate().filter(|(_, bridge)| !Bridge::WIDTHS.contains(&bridge.width)) {
        let cause = format!("a bridge must be 1 to {} cells wide", Bridge::WIDTHS.end());
        faults.add(|outline, index| outline.bridges.get(index).copied(), index, cause);
    }
    faults.report(text)?;
    map.max_slope = source.max_slope;
    map.bridges = source.bridges;
    map.regions = source.regions;
    let MapSource { properties, packs, spot_rules, spot_profiles, starts, save_positions, walls, objects, .. } = source;
    let spot_rules = spot_rules.unwrap_or(map.spot_rules);
    Ok(Map { properties, packs, spot_rules, spot_profiles, starts, save_positions, walls, objects, ..map })
}

fn check_version(version: u32, text: &Text) -> Result<(), Diagnostics> {
    let mut faults = UnplacedErrors::default();
    if version != VERSION {
        let cause = if version > VERSION {
            Diagnostic::new(format!("map version {version} is newer than this Tabor reads ({VERSION})"))
                .with_help("update Tabor")
        } else {
            Diagnostic::new(format!("map version {version} does not exist")).with_help(format!("use {VERSION}"))
        };
        faults.add(|outline, _| outline.version, 0, cause);
    }
    faults.report(text)
}

/// A map of the right size with its terrains. Nothing large is allocated unless the rows bear the size out.
fn blank_map(source: &MapSource, text: &Text) -> Result<Map, Diagnostics> {
    let mut faults = UnplacedErrors::default();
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
        } else if let Err(cause) = source.terrains[index].check() {
            faults.add(part, index, cause);
        }
    }
    faults.report(text)?;
    let map = Map::new(source.width, source.height, source.terrains[0].clone())
        .map_err(|error| text.error_at(&text.text, error))?;
    Ok(Map {
        terrains: source.terrains.clone(),
        heights: Heights::flat(source.width, source.height, source.height_step),
        ..map
    })
}

fn read_rows(source: &MapSource, map: &mut Map, faults: &mut UnplacedErrors) {
    let symbols = Symbols::new(&source.terrains);
    for (y, (text, row)) in source.rows.iter().zip(map.cells.chunks_mut(source.width as usize)).enumerate() {
        if let Err(cause) = rows::read_terrain(text, &symbols, row) {
            faults.add(|outline, y| outline.rows.get(y).copied(), y, cause.prefixed(format!("row {y}")));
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
            faults.add(part, y, cause.prefixed(format!("row {y} of the heights")));
        }
    }
}

fn read_beneath(source: &MapSource, map: &mut Map, faults: &mut UnplacedErrors) {
    let part: Part = |outline, y| outline.beneath.get(y).copied();
    if ![0, source.rows.len()].contains(&source.beneath.len()) {
        return faults.add(part, 0, "`beneath` must have as many rows as `rows`");
    }
    let symbols = Symbols::new(&source.terrains);
    let mut row = vec![TerrainId::default(); source.width as usize];
    for (y, text) in source.beneath.iter().enumerate() {
        if let Err(cause) = rows::read_terrain(text, &symbols, &mut row) {
            faults.add(part, y, cause.prefixed(format!("row {y} of `beneath`")));
        }
        for (index, &painted) in (y * row.len()..).zip(&row) {
            if painted != TerrainId::default() && map.terrains[map.cells[index].index()].from_tiles {
                map.beneath.insert(index, painted);
            }
        }
    }
}

fn take_tiles(source: &mut MapSource, map: &Map, faults: &mut UnplacedErrors) -> Option<TileArt> {
    let layer: Part = |outline, index| outline.layers.get(index).copied();
    let Some(grid) = source.tile_grid else {
        if !source.layers.is_empty() || !source.tilesets.is_empty() || source.tiled.is_some() {
            faults.add(layer, 0, "a map with tiles needs a `tile_grid`");
        }
        return None;
    };
    let tilesets = std::mem::take(&mut source.tilesets);
    let mut art = TileArt { grid, tilesets, layers: std::mem::take(&mut source.layers), tiled: source.tiled.take() };
    if let Err(cause) = art.check(map.area()) {
        faults.add(|outline, _| outline.tile_grid, 0, cause);
        return None;
    }
    for (place, own) in art.layers.iter_mut().enumerate() {
        if let Err(cause) = own.read_rows(grid.tiles_of(map.area())) {
            faults.add(layer, place, cause.context(format!("layer {:?}", own.name)));
        }
    }
    Some(art)
}

fn check_places(source: &MapSource, faults: &mut UnplacedErrors) {
    let MapSource { width, height, .. } = *source;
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
    for (i, region) in source.regions.iter().enumerate() {
        check("a region has a corner at", |outline, i| outline.regions.get(i).copied(), i, &[region.from, region.to]);
    }
    for (i, wall) in source.walls.iter().enumerate() {
        check("a wall ends at", |outline, i| outline.walls.get(i).copied(), i, &[wall.from, wall.to]);
    }
    for (i, bridge) in source.bridges.iter().enumerate() {
        check("a bridge ends at", |outline, i| outline.bridges.get(i).copied(), i, &[bridge.from, bridge.to]);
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

fn height_rows(heights: &Heights) -> Vec<String> {
    let is_flat = heights.values().iter().all(|&height| height == 0);
    heights.values().chunks(heights.columns() as usize).filter(|_| !is_flat).map(rows::write_heights).collect()
}

pub fn write(map: &Map) -> String {
    let Map {
        width,
        height,
        properties,
        packs,
        spot_rules,
        spot_profiles,
        terrains,
        starts,
        save_positions,
        regions,
        walls,
        bridges,
        max_slope,
        objects,
        cells,
        heights,
        ..
    } = map.clone();
    let rows = cells.chunks(width as usize).map(|row| rows::write_terrain(row, &terrains)).collect();
    let version = VERSION;
    let height_step = heights.step();
    let heights = height_rows(&heights);
    let source = MapSource {
        version,
        width,
        height,
        properties,
        packs,
        spot_rules: Some(spot_rules).filter(|rules| *rules != SpotRules::usual(width, height)),
        spot_profiles,
        terrains,
        starts,
        save_positions,
        regions,
        walls,
        bridges,
        max_slope,
        objects,
        rows,
        height_step,
        heights,
        beneath: Vec::new(),
        tile_grid: None,
        tilesets: Vec::new(),
        layers: Vec::new(),
        tiled: None,
    };
    let text = laid_out(&source, 2);
    let Some(art) = &map.tiles else { return text + "\n" };
    let layers = art.layers.iter().map(Layer::with_written_rows).collect();
    let tiles = TileSource {
        beneath: beneath_rows(map),
        tile_grid: art.grid,
        tilesets: &art.tilesets,
        layers,
        tiled: &art.tiled,
    };
    format!("{}{}\n", text.trim_end_matches(')'), laid_out(&tiles, 4).trim_start_matches("(\n"))
}

/// What lies deeper than `levels` stays on one line.
fn laid_out(value: &impl Serialize, levels: usize) -> String {
    let layout = ron::ser::PrettyConfig::new().depth_limit(levels).new_line("\n");
    ron_options().to_string_pretty(value, layout).expect("a source holds only plain data")
}

fn beneath_rows(map: &Map) -> Vec<String> {
    if map.beneath.is_empty() {
        return Vec::new();
    }
    let mut cells = vec![TerrainId::default(); map.cells.len()];
    for (&index, &painted) in &map.beneath {
        cells[index] = painted;
    }
    cells.chunks(map.width as usize).map(|row| rows::write_terrain(row, &map.terrains)).collect()
}

pub fn to_ron_line(value: &impl Serialize) -> String {
    ron_options().to_string(value).expect("a source holds only plain data")
}

pub fn from_ron<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    ron_options().from_str(text).ok()
}

/// What other tools' maps have no place for.
#[derive(Serialize, Deserialize)]
struct Extras {
    packs: Vec<String>,
    spot_rules: SpotRules,
    spot_profiles: BTreeMap<String, SpotProfile>,
    #[serde(default, skip_serializing_if = "is_default")]
    max_slope: Option<u32>,
    height_step: u32,
    heights: Vec<String>,
}

impl Map {
    /// The heights, the packs and the rules for save positions as one line of text.
    #[doc(hidden)]
    pub fn extras(&self) -> String {
        let packs = self.packs.clone();
        let spot_profiles = self.spot_profiles.clone();
        let heights = height_rows(&self.heights);
        to_ron_line(&Extras {
            packs,
            spot_rules: self.spot_rules,
            spot_profiles,
            max_slope: self.max_slope,
            height_step: self.heights.step(),
            heights,
        })
    }

    /// Returns whether all of them fit.
    #[doc(hidden)]
    pub fn restore_extras(&mut self, text: &str) -> bool {
        let is_sound = |extras: &Extras| {
            (1..=Heights::MAX_STEP).contains(&extras.height_step) && extras.spot_rules.fault().is_none()
        };
        let Some(extras) = from_ron(text).filter(is_sound) else { return false };
        self.max_slope = extras.max_slope.map(|slope| slope.min(*Self::SLOPES.end()));
        self.packs = extras.packs;
        self.spot_rules = extras.spot_rules;
        self.spot_profiles = extras.spot_profiles;
        let mut heights = Heights::flat(self.width, self.height, extras.height_step);
        let columns = heights.columns() as usize;
        let lattice = heights.values_mut().chunks_mut(columns);
        let fits = [0, lattice.len()].contains(&extras.heights.len())
            && extras.heights.iter().zip(lattice).all(|(text, row)| rows::read_heights(text, row).is_ok());
        if fits {
            self.heights = heights;
        }
        fits
    }
}
