//! Makes a Tabor map of a Tiled one.

mod classes;
pub(super) mod layers;
pub(super) mod objects;
mod shapes;
pub(super) mod tilesets;
mod wang_sets;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::map::tiles::{
    Layer, LayerImage, MAX_CELLS_PER_TILE, TileArt, TileCover, TileRows, TiledSource, Tileset, check_limits,
};
use tabor_formats::map::{Area, Ground, Map, Properties, Terrain, from_ron};

use self::classes::Classes;
use self::layers::{Leaf, leaves};
use self::objects::SourceObject;
use self::tilesets::SourceTileset;
pub use self::tilesets::read_tileset_file;
use super::data::{self, CHUNK_SIDE, Chunk};
use super::frame::Frame;
use super::names;
use super::properties::{self, Warnings, take, unspelt};
use super::xml::{Document, Element};
use crate::images::{change_image_paths, find_file, is_within};
use crate::tiles::{adopt_covers, pixel_pair, update_collision};

pub(super) const BLOCKING_NAMES: [&str; 8] =
    ["collision", "collisions", "blocked", "blocking", "obstacles", "solid", "wall", "walls"];
pub(super) const BLOCKING_PROPERTIES: [&str; 6] = ["blocks", "blocked", "blocking", "collides", "collision", "solid"];

#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    /// The layer that blocks, in place of the usual names.
    pub blocking_layer: Option<&'a str>,
    /// A tileset or a template that is not found is no error.
    pub allows_missing: bool,
    /// The map that is about to be written into the file. Its size, its first tile and its cells count, not the file's.
    pub onto: Option<&'a Map>,
    /// Files outside this folder count as missing.
    pub confined_to: Option<&'a Path>,
}

/// A Tiled map as Tabor reads it.
pub struct Reading {
    pub map: Map,
    pub warnings: Diagnostics,
    /// The tilesets, templates and projects that were read.
    pub files: Vec<PathBuf>,
    pub(super) frame: Frame,
    /// As their files have them, in the order of the map's list and then of the templates that name them.
    pub(super) tilesets: Vec<SourceTileset>,
    pub(super) layers: Vec<Layer>,
    pub(super) objects: Vec<SourceObject>,
    /// The map's properties, Tabor's own among them.
    pub(super) properties: Properties,
    /// Places among the file's layers.
    pub(super) own_layer: Option<usize>,
    pub(super) terrain_layers: Vec<usize>,
    pub(super) terrain_picture: Option<usize>,
}

/// What a map says of its tiles beyond their tilesets.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TileExtras {
    pub shows_terrain: bool,
    /// By [`tileset_key`], and by tile.
    pub covers: BTreeMap<String, BTreeMap<u32, TileCover>>,
    /// Where images are that a tileset's own file does not find.
    pub images: BTreeMap<String, String>,
}

/// Its name, with a number if an earlier one has the same.
pub(super) fn tileset_key(tilesets: &[Tileset], place: usize) -> String {
    let name = &tilesets[place].name;
    let earlier = tilesets[..place].iter().filter(|set| set.name == *name).count();
    if earlier == 0 { name.clone() } else { format!("{name} ({})", earlier + 1) }
}

/// What reading any of a map's files needs.
struct Context {
    /// The map's.
    folder: PathBuf,
    allows_missing: bool,
    confined_to: Option<PathBuf>,
    classes: Classes,
    files: Vec<PathBuf>,
    warnings: Warnings,
}

impl Context {
    fn new(map_file: &Path, options: ReadOptions) -> Self {
        let warnings = Warnings::default();
        let classes = Classes::near(map_file, options.confined_to, &warnings);
        Self {
            folder: map_file.with_file_name(""),
            allows_missing: options.allows_missing,
            confined_to: options.confined_to.map(Into::into),
            files: classes.files.clone(),
            classes,
            warnings,
        }
    }

    /// The file at `path` from the map's folder.
    fn find(&self, path: &str) -> Option<PathBuf> {
        find_file(&self.folder, path).filter(|file| is_within(file, self.confined_to.as_deref()))
    }
}

struct MapReader<'a> {
    context: Context,
    options: ReadOptions<'a>,
    frame: Frame,
    /// Tabor has written the file before.
    has_extras: bool,
    art: TileArt,
    sources: Vec<SourceTileset>,
    templates: HashMap<String, Element>,
    objects: Vec<SourceObject>,
    players: BTreeSet<u32>,
    own_layer: Option<usize>,
    terrain_layers: Vec<(usize, TileRows)>,
    terrain_picture: Option<usize>,
}

impl Document {
    pub fn read(&self, options: ReadOptions) -> Result<Reading, Diagnostic> {
        read(self, options).map_err(|cause| Diagnostic::at(&self.path, cause))
    }
}

fn cells_per_tile(properties: &mut Properties) -> Result<u32, Diagnostic> {
    let Some(text) = take(properties, names::CELLS_PER_TILE) else { return Ok(1) };
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_CELLS_PER_TILE).contains(count));
    count.ok_or_else(|| format!("`{}` must be 1 to {MAX_CELLS_PER_TILE}, not {text:.20}", names::CELLS_PER_TILE).into())
}

fn read(document: &Document, options: ReadOptions) -> Result<Reading, Diagnostic> {
    let root = &document.root;
    if root.name != "map" {
        return Err(Diagnostic::new(format!("it is not a Tiled map but a {:.20}", root.name)));
    }
    let mut context = Context::new(&document.path, options);
    let all_properties = context.classes.complete(root.get("class"), properties::read(root, &context.warnings));
    let mut properties = all_properties.clone();
    let mut frame = Frame::read(root, cells_per_tile(&mut properties)?)?;
    let leaves = leaves(root);
    check_layers(&leaves, &frame, options.blocking_layer)?;
    let in_layer = |leaf: &Leaf, cause: Diagnostic| cause.context(format!("layer {:?}", leaf.element.own_name()));
    let chunks = leaves.iter().map(|leaf| data::chunks(leaf.element, &frame).map_err(|cause| in_layer(leaf, cause)));
    let chunks: Vec<Vec<Chunk>> = chunks.collect::<Result<_, _>>()?;
    fit(&mut frame, &chunks, options.onto)?;
    let tilesets = root.all("tileset").map(|set| context.tileset(set, "", set.number("firstgid", 1)?));
    let tilesets: Vec<SourceTileset> = tilesets.collect::<Result<_, _>>()?;
    let mut reader = MapReader {
        context,
        options,
        frame,
        has_extras: properties.contains_key(names::EXTRAS),
        art: TileArt::new(frame.grid),
        sources: Vec::new(),
        templates: HashMap::new(),
        objects: Vec::new(),
        players: BTreeSet::new(),
        own_layer: None,
        terrain_layers: Vec::new(),
        terrain_picture: None,
    };
    for tileset in tilesets {
        reader.add_tileset(tileset);
    }
    for (place, (leaf, chunks)) in leaves.iter().zip(chunks).enumerate() {
        reader.add_layer(leaf, place, &chunks).map_err(|cause| in_layer(leaf, cause))?;
    }
    let map = reader.make_map(document, properties)?;
    let MapReader { context, sources, art, objects, own_layer, terrain_layers, terrain_picture, .. } = reader;
    Ok(Reading {
        map,
        warnings: context.warnings.take().into_iter().collect::<Diagnostics>().in_file(&document.path),
        files: context.files,
        frame,
        tilesets: sources,
        layers: art.layers,
        objects,
        properties: all_properties,
        own_layer,
        terrain_layers: terrain_layers.into_iter().map(|(place, _)| place).collect(),
        terrain_picture,
    })
}

fn check_layers(leaves: &[Leaf], frame: &Frame, blocking_layer: Option<&str>) -> Result<(), Diagnostic> {
    check_limits(leaves.len(), leaves.iter().map(|leaf| data::tile_count(leaf.element, frame)).sum())?;
    let Some(name) = blocking_layer.filter(|name| !leaves.iter().any(|leaf| leaf.is_called(&[name]))) else {
        return Ok(());
    };
    Err(unknown("layer", name, &leaves.iter().flat_map(Leaf::path).map(Element::own_name).collect::<Vec<_>>()))
}

/// An infinite map is as large as its chunks, and may start anywhere.
fn fit(frame: &mut Frame, chunks: &[Vec<Chunk>], onto: Option<&Map>) -> Result<(), Diagnostic> {
    if let Some(map) = onto {
        let art = map.tiles.as_ref();
        frame.grid.cells_per_tile = art.map_or(1, |art| art.grid.cells_per_tile);
        frame.origin = art.and_then(|art| art.tiled.as_ref()).map_or((0, 0), |tiled| tiled.origin);
        frame.tiles = frame.grid.tiles_of(map.area());
        return Ok(());
    }
    let placed = chunks.iter().flatten().flat_map(Chunk::placed).filter(|_| frame.is_infinite);
    let corners = placed.map(|((x, y), _)| [x, y, x, y].map(|at| at.div_euclid(CHUNK_SIDE) * CHUNK_SIDE));
    let Some([left, top, right, bottom]) =
        corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    else {
        return frame.fit((0, 0), frame.stated_size);
    };
    frame.fit((left, top), (right.abs_diff(left) + CHUNK_SIDE as u32, bottom.abs_diff(top) + CHUNK_SIDE as u32))?;
    let rows = |chunks: &Vec<Chunk>| {
        chunks.iter().flat_map(Chunk::placed).map(|((_, y), _)| y).collect::<BTreeSet<i32>>().len()
    };
    check_limits(chunks.len(), chunks.iter().map(rows).sum::<usize>() as u64 * u64::from(frame.tiles.width()))
}

impl MapReader<'_> {
    fn add_tileset(&mut self, mut source: SourceTileset) {
        if source.tileset.is_missing {
            // The size of its placeholders.
            source.tileset.tile_size = self.frame.grid.tile_size;
        }
        self.art.tilesets.push(source.tileset.clone());
        self.sources.push(source);
    }

    fn is_own_layer(&self, layer: &Element) -> bool {
        let name = layer.own_name();
        layer.name == "objectgroup"
            && (name.eq_ignore_ascii_case(names::OWN_LAYER) || self.has_extras && name == names::OLD_OWN_LAYER)
    }

    fn terrain_of(&self, tile: u32) -> Option<&Terrain> {
        self.art.find(tile).and_then(|(set, number)| self.sources[set].terrains.get(&number))
    }

    fn add_layer(&mut self, leaf: &Leaf, place: usize, chunks: &[Chunk]) -> Result<(), Diagnostic> {
        let mut layer = self.context.layer(leaf, place, self.options.blocking_layer)?;
        let element = leaf.element;
        let is_terrain = self.context.properties_of_layer(leaf).contains_key(names::TERRAIN);
        match &element.name[..] {
            "layer" => {
                let all_fit;
                (layer.tiles, all_fit) = data::rows_of(chunks, &self.frame);
                if !all_fit {
                    self.context
                        .warnings
                        .add(format!("some tiles of the layer {:.40?} lie off the map, and are left out", layer.name));
                }
                let mut tiles = layer.tiles.placed().map(|(_, tile)| self.terrain_of(tile).is_some()).peekable();
                let has_only_terrains =
                    if tiles.peek().is_some() { tiles.all(|is_terrain| is_terrain) } else { is_terrain };
                drop(tiles);
                if has_only_terrains && !layer.blocks {
                    self.terrain_layers.push((place, layer.tiles));
                    return Ok(());
                }
            }
            "objectgroup" => {
                let looks = self.read_objects(element, &layer, place)?;
                if self.is_own_layer(element) {
                    self.own_layer = Some(place);
                    if looks.is_empty() {
                        return Ok(());
                    }
                }
                layer.objects = Some(looks);
            }
            _ if is_terrain => {
                self.terrain_picture = Some(place);
                return Ok(());
            }
            _ => {
                let Some(image) = self.context.image(element, "") else { return Ok(()) };
                let repeats = (element.flag("repeatx", false), element.flag("repeaty", false));
                layer.image = Some(LayerImage { image, at: pixel_pair(self.frame.screen_origin()), repeats });
            }
        }
        self.art.layers.push(layer);
        Ok(())
    }

    /// The map with the terrain that was painted in Tabor: from a property, or from layers of terrain tiles.
    fn painted_map(&self, properties: &mut Properties) -> Result<Map, Diagnostic> {
        let cells = self.frame.cells();
        let kept = take(properties, names::GROUND).map(|text| Map::parse("", text.as_bytes()).ok());
        if kept.as_ref().is_some_and(|kept| kept.as_ref().map(Map::area) != Some(cells)) {
            self.context.warnings.add("the terrain that was painted in Tabor no longer fits the map");
        }
        let mut terrains = kept
            .iter()
            .flatten()
            .flat_map(Map::terrains)
            .chain(self.sources.iter().flat_map(|set| set.terrains.values()));
        let mut map = Map::new(cells.width(), cells.height(), terrains.next().cloned().unwrap_or_else(open_ground))?;
        for terrain in terrains {
            map.add_terrain(terrain.clone());
        }
        if let Some(kept) = kept.flatten() {
            for cell in cells.cells() {
                map.set_terrain(cell, kept.terrain_at(cell).unwrap_or_default());
            }
        }
        let mut ids = HashMap::new();
        for (at, tile) in self.terrain_layers.iter().flat_map(|(_, rows)| rows.placed()) {
            let id = *ids.entry(tile).or_insert_with(|| map.adopt_terrain(self.terrain_of(tile)?));
            for cell in self.frame.grid.cells_of(Area::at(at)).cells() {
                map.set_terrain(cell, id.unwrap_or_default());
            }
        }
        Ok(map)
    }

    fn make_map(&self, document: &Document, mut properties: Properties) -> Result<Map, Diagnostic> {
        let warnings = &self.context.warnings;
        let mut map = self.painted_map(&mut properties)?;
        if take(&mut properties, names::EXTRAS).is_some_and(|extras| !map.restore_extras(&extras)) {
            warnings.add("the heights no longer fit the map, and are left out");
        }
        let extras = take(&mut properties, names::TILES).map(|text| from_ron::<TileExtras>(&text));
        if extras.as_ref().is_some_and(Option::is_none) {
            warnings
                .add(format!("the property `{}` cannot be read, so what it says of tiles is left out", names::TILES));
        }
        map.properties = unspelt(properties);
        for thing in self.objects.iter().flat_map(|object| &object.things) {
            thing.clone().insert(&mut map, usize::MAX);
        }
        map.starts.sort_by_key(|start| start.player);
        let has_only_terrain = self.art.layers.is_empty() && self.sources.iter().all(|set| !set.terrains.is_empty());
        if !has_only_terrain || self.terrain_layers.is_empty() {
            self.add_art(&mut map, document, extras.flatten().unwrap_or_default())?;
        }
        Ok(map)
    }

    fn add_art(&self, map: &mut Map, document: &Document, extras: TileExtras) -> Result<(), Diagnostic> {
        let mut art = self.art.clone();
        art.grid = self.frame.grid;
        art.grid.hides_terrain = self.terrain_layers.is_empty() && !extras.shows_terrain;
        art.tiled = Some(TiledSource {
            folder: String::new(),
            origin: self.frame.origin,
            lines: super::write::without_tiles(document),
        });
        for place in 0..art.tilesets.len() {
            for (&number, cover) in extras.covers.get(&tileset_key(&art.tilesets, place)).into_iter().flatten() {
                art.tilesets[place].tiles.entry(number).or_default().cover = cover.clone();
            }
        }
        map.tiles = Some(art);
        change_image_paths(map, |path| *path = extras.images.get(path).unwrap_or(path).clone());
        if self.options.onto.is_some() {
            return Ok(());
        }
        adopt_covers(map);
        if !update_collision(map, map.area()) {
            return Err(Diagnostic::new("its tiles need more kinds of terrain than a map can have"));
        }
        let is_open = map.area().cells().all(|cell| map.bare_cover(cell).ground == Ground::Land);
        if is_open
            && map.walls.is_empty()
            && self.art.layers.iter().any(Layer::has_tiles)
            && !self.has_extras
            && !self.options.allows_missing
        {
            let help = "name a layer `collision`, give tiles the property `blocked`, or mark them in the editor";
            self.context.warnings.add(Diagnostic::new("nothing blocks").with_help(help));
        }
        Ok(())
    }
}

/// What a Tiled map's cells are where nothing says otherwise.
pub(super) fn open_ground() -> Terrain {
    Terrain::new('.', "open", Ground::Land, [116, 150, 72])
}
