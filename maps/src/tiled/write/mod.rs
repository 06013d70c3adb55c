//! Writes a map as Tiled's `.tmx`, by changing in its Tiled source what the map has changed.

mod edits;
mod layers;
mod terrain;
mod things;
mod tilesets;

use std::path::{Path, PathBuf};

use kurbo::{Point, Vec2};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::folder_of;
use tabor_formats::library::Library;
use tabor_formats::map::tiles::{Projection, TileGrid};
use tabor_formats::map::{Map, Properties, Property, to_ron_line};

use self::edits::Edits;
use self::layers::Previous;
pub(super) use self::things::outline_of;
use super::data::finite_size;
use super::frame::{Frame, Layout};
use super::properties::spelt;
use super::read::layers::leaves;
use super::read::{TileExtras, open_ground};
use super::xml::{Document, Element};
use super::{ReadOptions, Reading, names};
use crate::images::{find_file, move_map, relative};
use crate::tiles::{picture_bounds, pixel_pair};

/// The lines of a Tiled map with every layer's tiles left out.
pub(super) fn without_tiles(document: &Document) -> Vec<String> {
    let mut edits = Edits::new(document);
    for data in leaves(&document.root).iter().filter_map(|leaf| leaf.element.child("data")) {
        edits.set_content(data, String::new());
    }
    edits.text().split('\n').map(String::from).collect()
}

fn grid_of(map: &Map) -> TileGrid {
    map.tiles.as_ref().map_or(TileGrid::new(Projection::Orthogonal, (terrain::TILE, terrain::TILE), 1), |art| art.grid)
}

fn blank(map: &Map) -> String {
    let grid = grid_of(map);
    let tiles = grid.tiles_of(map.area());
    let order =
        format!("{}-{}", if grid.reversed.0 { "left" } else { "right" }, if grid.reversed.1 { "up" } else { "down" });
    let terrain = terrain::marked(Element::new("layer").with("id", 1).with("name", "terrain"));
    Element::new("map")
        .with("version", "1.8")
        .with("orientation", format!("{:?}", grid.projection).to_lowercase())
        .with("renderorder", order)
        .with("width", tiles.width())
        .with("height", tiles.height())
        .with("tilewidth", grid.tile_size.0)
        .with("tileheight", grid.tile_size.1)
        .with("infinite", 0)
        .with("nextlayerid", 2)
        .with("nextobjectid", 1)
        .holding(map.tiles.is_none().then_some(terrain))
        .to_document()
}

/// The XML to change: the map's own source, or else the file's if that held only what Tabor writes, or else a blank map.
fn base(map: &Map, map_file: &Path, output: &Path, previous: Option<&Document>) -> Result<Document, Diagnostic> {
    if let Some(tiled) = map.tiles.as_ref().and_then(|art| art.tiled.as_ref()) {
        let path = folder_of(map_file).join(&tiled.folder).join(output.file_name().unwrap_or_default());
        return Document::parse(&path, tiled.lines.join("\n").as_bytes())
            .map_err(|cause| cause.context("the map's `tiled` lines"));
    }
    let is_own = |previous: &&Document| {
        let read = previous.read(ReadOptions::default());
        read.is_ok_and(|read| read.map.tiles.is_none() && read.frame.grid == grid_of(map) && !read.frame.is_infinite)
    };
    let Some(previous) = previous.filter(is_own) else { return Document::parse(output, blank(map).as_bytes()) };
    // Its layer of terrain is known by its tiles, which are about to go.
    let mut edits = Edits::new(previous);
    for layer in leaves(&previous.root).iter().map(|leaf| leaf.element).filter(|layer| layer.name == "layer") {
        let mark = [(names::TERRAIN.to_owned(), Property::Flag(true))].into();
        if !super::properties::read(layer, &Default::default()).contains_key(names::TERRAIN) {
            edits.change_properties(layer, &Properties::new(), &mark);
        }
    }
    Document::parse(&previous.path, without_tiles(&edits.finish()?).join("\n").as_bytes())
}

/// Whether the map has been resized, so that Tiled's first tile or its size changes.
fn is_reframed(frame: &Frame) -> bool {
    let is_staggered = matches!(frame.layout, Layout::Staggered { .. });
    !frame.is_infinite && !is_staggered && (frame.origin != (0, 0) || finite_size(frame) != frame.stated_size)
}

/// The next free id of layers or objects.
fn next_id(root: &Element, counter: &str, elements: &[&str]) -> u32 {
    let ids = root.descendants().into_iter().filter(|element| elements.contains(&&element.name[..]));
    let after_all = ids.filter_map(|element| element.number("id", 0u32).ok()).max().unwrap_or(0).saturating_add(1);
    root.number(counter, 1).unwrap_or(1).max(after_all)
}

const LAYERS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

struct TmxWriter<'a> {
    /// With its paths from the base's folder, and from the output's.
    map: Map,
    at_output: Map,
    /// It has the images under the paths from the base's folder.
    library: Library,
    output: &'a Path,
    previous: Option<Previous<'a>>,
    /// Images that go beside the map.
    images: Vec<(PathBuf, Vec<u8>)>,
}

/// The files to write for the `.tmx` at `output`, which comes last. `map_file` is where the map's paths start from.
/// `previous` is what the file held before: whatever is unchanged keeps its bytes.
pub fn write_tmx(
    map: &Map,
    map_file: &Path,
    library: &Library,
    output: &Path,
    previous: Option<&Document>,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
    let base = base(map, map_file, output, previous)?;
    let moved = |to: &Path| {
        let mut moved = map.clone();
        move_map(&mut moved, map_file, to);
        moved
    };
    let map = moved(&base.path);
    let at_output = moved(output);
    let mut library = library.clone();
    crate::images::add_images(&map, &base.path, &mut library);
    let mut writer =
        TmxWriter { map, at_output, library, output, previous: previous.map(Previous::new), images: Vec::new() };
    let source = writer.read(&base)?;
    let document = writer.update_contents(&base, &source)?;
    let document = writer.arrange_layers(&document, &source)?;
    let document = reframe(&document, &source.frame)?;
    let document = move_paths(&document, output)?;
    let xml = writer.update_properties(&document)?;
    // It is written as UTF-8, whatever it was.
    let xml = xml.replacen("encoding=\"UTF-16\"", "encoding=\"UTF-8\"", 1);
    writer.images.push((output.into(), xml.into_bytes()));
    Ok(writer.images)
}

/// The map as it would be read from Tiled if each tile had so many cells across.
pub fn read_with_cells_per_tile(map: &Map, cells: u32, map_file: &Path, library: &Library) -> Result<Map, Diagnostic> {
    let (_, xml) = write_tmx(map, map_file, library, map_file, None)?.pop().unwrap_or_default();
    let document = Document::parse(map_file, &xml)?;
    let mut edits = Edits::new(&document);
    edits.change_properties(
        &document.root,
        &Properties::new(),
        &[(names::CELLS_PER_TILE.into(), Property::Integer(cells.into()))].into(),
    );
    Ok(edits.finish()?.read(ReadOptions { allows_missing: true, ..ReadOptions::default() })?.map)
}

impl TmxWriter<'_> {
    fn read(&self, document: &Document) -> Result<Reading, Diagnostic> {
        document.read(ReadOptions { allows_missing: true, onto: Some(&self.map), ..ReadOptions::default() })
    }

    /// Notes an image that goes beside the output, and gives its path from `document`.
    fn add_image(&mut self, ending: &str, png: Vec<u8>, document: &Document) -> String {
        let file = self
            .output
            .with_file_name(format!("{}-{ending}.png", self.output.file_stem().unwrap_or_default().display()));
        let path = relative(&file, folder_of(&document.path));
        self.images.push((file, png));
        path
    }

    fn has_terrain_layer(&self, source: &Reading) -> bool {
        !source.terrain_layers.is_empty() && grid_of(&self.map).cells_per_tile == 1
    }

    /// Changes what lies within tilesets and layers, and moves no layer.
    fn update_contents(&mut self, base: &Document, source: &Reading) -> Result<Document, Diagnostic> {
        let root = &base.root;
        let mut edits = Edits::new(base);
        let leaves = leaves(root);
        if self.has_terrain_layer(source) {
            let first = self.update_terrain_tileset(&mut edits, base, source)?;
            let rows = terrain::rows(&terrain::painted(&self.map)?, first);
            for &place in &source.terrain_layers {
                layers::fill(&mut edits, (place, leaves[place].element), &rows, &source.frame, self.previous.as_ref());
            }
        }
        if let Some(art) = &self.map.tiles {
            let has_file = |file: &str| find_file(folder_of(&base.path), file).is_some();
            tilesets::update(&mut edits, root, source, art, &self.library, has_file);
        }
        layers::update(&mut edits, &leaves, source, &self.map, self.previous.as_ref());
        let first_id = next_id(root, "nextobjectid", &["object"]);
        let mut object_id = first_id;
        let own_objects = things::update(&mut edits, &leaves, source, &self.map, &mut object_id);
        if object_id != first_id {
            edits.set(root, "nextobjectid", object_id);
        }
        if !own_objects.is_empty() {
            let id = next_id(root, "nextlayerid", &LAYERS);
            edits.append(
                root,
                &Element::new("objectgroup").with("id", id).with("name", names::OWN_LAYER).holding(own_objects),
            );
            edits.set(root, "nextlayerid", id + 1);
        }
        edits.finish()
    }

    /// Returns the number of the first terrain's tile.
    fn update_terrain_tileset(
        &mut self,
        edits: &mut Edits,
        base: &Document,
        source: &Reading,
    ) -> Result<u32, Diagnostic> {
        let terrains = terrain::painted(&self.at_output)?.terrains().to_vec();
        let mut listed = source.tilesets.iter().zip(base.root.all("tileset"));
        let old = listed.find(|(set, _)| !set.terrains.is_empty());
        let is_beside = relative(folder_of(self.output), folder_of(&base.path)).is_empty();
        let has_image = |set: &super::read::tilesets::SourceTileset| {
            set.tileset.image.as_ref().is_some_and(|image| find_file(folder_of(&base.path), &image.path).is_some())
        };
        if let Some((old, _)) =
            old.filter(|(old, _)| old.terrains.values().eq(&terrains) && is_beside && has_image(old))
        {
            return Ok(old.tileset.first);
        }
        let others = self.map.tiles.iter().flat_map(|art| &art.tilesets);
        let others: Vec<_> = others.filter(|set| old.is_none_or(|(old, _)| old.tileset.first != set.first)).collect();
        let has_room =
            |first: &u32| others.iter().all(|set| !(*first..first + terrains.len() as u32).contains(&set.first));
        let after_all = || others.iter().map(|set| set.first + set.count.max(1)).max().unwrap_or(1);
        let first = old.map(|(old, _)| old.tileset.first).filter(has_room).unwrap_or_else(after_all);
        let size = source.frame.grid.tile_size;
        let png = terrain::tileset_image(terrain::painted(&self.map)?.terrains(), size, &self.library)?;
        let tileset = terrain::tileset(&terrains, first, size, &self.add_image("terrains", png, base));
        match old {
            Some((_, element)) => edits.replace(element, &tileset),
            None => tilesets::add(edits, &base.root, &tileset),
        }
        Ok(first)
    }

    fn arrange_layers(&mut self, document: &Document, source: &Reading) -> Result<Document, Diagnostic> {
        let root = &document.root;
        let mut edits = Edits::new(document);
        let leaves = leaves(root);
        let first_id = next_id(root, "nextlayerid", &LAYERS);
        let mut id = first_id;
        if !self.has_terrain_layer(source) {
            for &place in source.terrain_layers.iter().chain(&source.terrain_picture) {
                edits.remove(leaves[place].element);
            }
            let grid = grid_of(&self.map);
            if let Some(png) =
                Some(&self.map).filter(|_| !grid.hides_terrain).and_then(|map| terrain::picture(map, &self.library))
            {
                let image = Element::new("image").with("source", self.add_image("terrain", png, document));
                let (x, y) =
                    pixel_pair((picture_bounds(&self.map, &grid).origin() - source.frame.screen_origin()).to_point());
                let own_id =
                    source.terrain_picture.and_then(|place| leaves[place].element.number("id", id).ok()).unwrap_or(id);
                let layer = Element::new("imagelayer")
                    .with("id", own_id)
                    .with("name", "terrain")
                    .with("offsetx", x)
                    .with("offsety", y);
                tilesets::add(&mut edits, root, &terrain::marked(layer.holding([image])));
                id = id.max(own_id + 1);
            }
        }
        layers::arrange(&mut edits, root, source, &self.map, |layer| {
            id += 1;
            layers::new_layer(layer, id - 1, &source.frame, &self.library)
        });
        if id != first_id {
            edits.set(root, "nextlayerid", id);
        }
        edits.finish()
    }

    /// The map's own properties, and those that hold what Tiled has no place for.
    fn update_properties(&self, document: &Document) -> Result<String, Diagnostic> {
        let map = &self.at_output;
        let written = document.read(ReadOptions { allows_missing: true, onto: Some(map), ..ReadOptions::default() })?;
        let grid = grid_of(map);
        let has_terrain_layer = !written.terrain_layers.is_empty();
        let mut untouched = Map::new(map.width(), map.height(), open_ground())?;
        let painted = terrain::painted(map)?;
        let ground = (!has_terrain_layer && painted != untouched).then(|| painted.to_ron());
        // The rules that a map has by default follow from its size.
        untouched.spot_rules = written.map.spot_rules;
        let has_extras =
            written.properties.contains_key(names::EXTRAS) || has_terrain_layer || map.extras() != untouched.extras();
        let tiles = map.tiles.as_ref().map(|art| tilesets::extras(&written, art)).unwrap_or_default();
        let tiles =
            TileExtras { shows_terrain: map.tiles.is_some() && !grid.hides_terrain && !has_terrain_layer, ..tiles };
        let own = [
            (names::EXTRAS, has_extras.then(|| Property::Text(map.extras()))),
            (names::GROUND, ground.map(Property::Text)),
            (names::TILES, (tiles != TileExtras::default()).then(|| Property::Text(to_ron_line(&tiles)))),
            (
                names::CELLS_PER_TILE,
                (grid.cells_per_tile != 1).then_some(Property::Integer(grid.cells_per_tile.into())),
            ),
        ];
        let mut old = spelt(&written.map.properties, &[names::CELLS_PER_TILE]);
        let mut new = spelt(&map.properties, &[names::CELLS_PER_TILE]);
        for (name, value) in own {
            let was = super::properties::get(&written.properties, name)
                .filter(|was| name != names::CELLS_PER_TILE || was.to_string() != "1");
            old.extend(was.map(|was| (name.to_owned(), was.clone())));
            new.extend(value.map(|value| (name.to_owned(), value)));
        }
        let mut edits = Edits::new(document);
        edits.change_properties(&document.root, &old, &new);
        Ok(edits.text())
    }
}

/// After a resize, gives the file the map's size and moves its objects and images along with the tiles.
fn reframe(document: &Document, frame: &Frame) -> Result<Document, Diagnostic> {
    let mut edits = Edits::new(document);
    if is_reframed(frame) {
        let new = Frame { origin: (0, 0), stated_size: finite_size(frame), ..*frame };
        edits.set(&document.root, "width", new.stated_size.0);
        edits.set(&document.root, "height", new.stated_size.1);
        let of_objects = (new.objects_to_pixels().inverse() * frame.objects_to_pixels()).translation();
        let mut shift = |element: &Element, names: (&str, &str), by: Vec2| {
            let (x, y) = pixel_pair(Point::from(element.pair::<f64>(names.0, names.1)?) + by);
            edits.set(element, names.0, x);
            edits.set(element, names.1, y);
            Ok::<_, Diagnostic>(())
        };
        for layer in leaves(&document.root).iter().map(|leaf| leaf.element) {
            if layer.name == "imagelayer" {
                let names = if layer.get("x").is_some() && layer.get("offsetx").is_none() {
                    ("x", "y")
                } else {
                    ("offsetx", "offsety")
                };
                shift(layer, names, frame.screen_origin() - new.screen_origin())?;
            }
            for object in layer.all("object").filter(|_| of_objects.length() > 1e-6) {
                shift(object, ("x", "y"), of_objects)?;
            }
        }
    }
    edits.finish()
}

/// Makes the paths in `document` lead to the same files from `output`.
fn move_paths(document: &Document, output: &Path) -> Result<Document, Diagnostic> {
    let from = folder_of(&document.path);
    let to = folder_of(output);
    let mut edits = Edits::new(document);
    let elements = if relative(from, to).is_empty() { Vec::new() } else { document.root.descendants() };
    for element in elements {
        let attribute = match &element.name[..] {
            "tileset" | "image" => "source",
            "object" => "template",
            "export" => "target",
            _ if element.get("type") == Some("file") => "value",
            _ => continue,
        };
        if let Some(path) = element.given(attribute).filter(|path| !path.contains(':') && !path.starts_with('/')) {
            let file = find_file(from, path).unwrap_or_else(|| from.join(path.replace('\\', "/")));
            edits.set(element, attribute, relative(&file, to));
        }
    }
    Ok(Document { path: output.into(), ..edits.finish()? })
}
