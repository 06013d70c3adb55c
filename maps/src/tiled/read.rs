//! From the tree to tilesets, layers and objects.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{BadSize, Properties, Property};

use super::tree::Element;
use super::{
    LayerContent, ObjectShape, TILE_BITS, TileChunk, Tiled, TiledImage, TiledLayer, TiledObject, TiledTile, Tileset,
    data,
};

/// In all layers together.
const MAX_TILES: u64 = 1 << 28;
/// Tiled keeps an infinite map's tiles in squares of this side, and draws all that are not empty.
const CHUNK_SIDE: i32 = 16;
const OUTLINE: [u8; 4] = [160, 160, 164, 255];

struct TiledReader {
    map: Tiled,
    /// The place of each external tileset in the map's list.
    external: HashMap<PathBuf, usize>,
    templates: HashMap<PathBuf, Element>,
}

pub fn map(path: &Path) -> Result<Tiled, Diagnostic> {
    read_map(path, &Element::load(path)?).map_err(|cause| Diagnostic::at(path, cause))
}

fn read_map(path: &Path, root: &Element) -> Result<Tiled, Diagnostic> {
    if root.name != "map" {
        return Err(Diagnostic::new(format!("it is not a Tiled map but a {:.20}", root.name)));
    }
    let is_isometric = match root.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => false,
        "isometric" => true,
        other => {
            return Err(Diagnostic::new(format!(
                "it is {other:.20}, and Tabor reads only orthogonal and isometric maps"
            )));
        }
    };
    let order = root.get("renderorder").unwrap_or_default();
    let tile = [root.number("tilewidth", 0u16)?, root.number("tileheight", 0)?];
    if tile.contains(&0) {
        return Err(Diagnostic::new("its tiles have no size"));
    }
    let map = Tiled {
        path: path.to_owned(),
        is_isometric,
        tile: tile.map(i32::from),
        origin: [0; 2],
        size: [root.number("width", 0)?, root.number("height", 0)?],
        is_reversed: [order.starts_with("left"), order.ends_with("up")],
        tilesets: Vec::new(),
        layers: Vec::new(),
        properties: Properties::new(),
        unread: Vec::new(),
    };
    if tile_count(root, map.size) > MAX_TILES {
        return Err(Diagnostic::new(format!("the layers have more than {MAX_TILES} tiles in all")));
    }
    let mut reading = TiledReader { map, external: HashMap::new(), templates: HashMap::new() };
    reading.map.properties = reading.properties(root);
    for tileset in root.all("tileset") {
        reading.tileset(tileset, path, tileset.number("firstgid", 1)?)?;
    }
    let content = LayerContent::Tiles(Vec::new());
    let top = TiledLayer {
        names: Vec::new(),
        is_visible: true,
        opacity: 1.0,
        offset: [0.0; 2],
        tint: [255; 4],
        properties: Properties::new(),
        content,
    };
    reading.layers(root, &top)?;
    let mut map = reading.map;
    if root.flag("infinite", false) {
        fit_to_chunks(&mut map);
    }
    BadSize::check(map.size[0], map.size[1]).map(|()| map).map_err(Diagnostic::from)
}

/// A layer's pieces, each as the node that has its size and the one that has its tiles.
fn pieces<'a>(layer: &'a Element, data: &'a Element) -> impl Iterator<Item = (&'a Element, &'a Element)> {
    let is_whole = data.child("chunk").is_none() && (data.child("tile").is_some() || !data.text.trim().is_empty());
    data.all("chunk").map(|chunk| (chunk, chunk)).chain(is_whole.then_some((layer, data)))
}

/// By the stated sizes, so that nothing need be unpacked. A bad size is left for its layer to report.
fn tile_count(holder: &Element, map_size: [u32; 2]) -> u64 {
    let area = |(sized, _): (&Element, &Element)| {
        let (width, height) = (sized.number("width", map_size[0]).ok()?, sized.number("height", map_size[1]).ok()?);
        BadSize::check(width, height).ok().map(|()| u64::from(width) * u64::from(height))
    };
    let own = holder.all("layer").filter_map(|layer| Some(pieces(layer, layer.child("data")?))).flatten();
    own.filter_map(area).chain(holder.all("group").map(|group| tile_count(group, map_size))).sum()
}

fn fit_to_chunks(map: &mut Tiled) {
    let chunks = map
        .layers
        .iter()
        .flat_map(|layer| if let LayerContent::Tiles(chunks) = &layer.content { &chunks[..] } else { &[] });
    let corners =
        chunks.flat_map(TileChunk::placed).map(|(at, _)| [at.map(|at| at.div_euclid(CHUNK_SIDE) * CHUNK_SIDE); 2]);
    if let Some([low, high]) =
        corners.reduce(|[a, b], [c, d]| [[0, 1].map(|i| a[i].min(c[i])), [0, 1].map(|i| b[i].max(d[i]))])
    {
        map.origin = low;
        map.size = [0, 1].map(|i| high[i].abs_diff(low[i]) + CHUNK_SIDE as u32);
    }
}

/// `#AARRGGBB` or `#RRGGBB`, with or without the sign.
fn colour(text: Option<&str>) -> Option<[u8; 4]> {
    let digits = text?.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() > 6 { alpha } else { 255 }])
}

/// Maps made on Windows may have backslashes.
fn beside(file: &Path, source: &str) -> PathBuf {
    file.with_file_name(source.replace('\\', "/"))
}

fn image(owner: &Element, file: &Path) -> Option<TiledImage> {
    let image = owner.child("image")?;
    let path = beside(file, image.get("source").filter(|source| !source.is_empty())?);
    tabor_formats::inputs::note(&path);
    Some(TiledImage { path, clear_colour: colour(image.get("trans")) })
}

fn class(node: &Element) -> String {
    node.get("type").filter(|class| !class.is_empty()).or(node.get("class")).unwrap_or_default().to_owned()
}

impl TiledReader {
    fn properties(&mut self, owner: &Element) -> Properties {
        let mut properties = Properties::new();
        for property in owner.all("properties").flat_map(|list| list.all("property")) {
            let text = property.get("value").unwrap_or(&property.text);
            let value = match property.get("type").unwrap_or_default() {
                "bool" => Some(Property::Flag(text == "true")),
                "int" | "object" => text.parse().ok().map(Property::Integer),
                "float" => text.parse().ok().filter(|number: &f64| number.is_finite()).map(Property::Number),
                "class" | "list" => None,
                _ => Some(Property::Text(text.into())),
            };
            if value.is_none() {
                self.map.unread.push("properties that are classes or lists");
            }
            properties.extend(value.map(|value| (property.get("name").unwrap_or_default().to_owned(), value)));
        }
        properties
    }

    /// Returns its place in the map's list. `file` is the one that names it.
    fn tileset(&mut self, node: &Element, file: &Path, first: u32) -> Result<usize, Diagnostic> {
        let place = self.map.tilesets.len();
        let set = match node.get("source").map(|source| beside(file, source)) {
            Some(path) => {
                let key = path.canonicalize().unwrap_or_else(|_| path.clone());
                if let Some(&known) = self.external.get(&key).filter(|_| first == u32::MAX) {
                    return Ok(known);
                }
                self.external.insert(key, place);
                self.read_tileset(&Element::load(&path).map_err(|error| error.prefixed("its tileset"))?, &path)?
            }
            None => self.read_tileset(node, file)?,
        };
        self.map.tilesets.push(Tileset { first, ..set });
        Ok(place)
    }

    fn read_tileset(&mut self, node: &Element, file: &Path) -> Result<Tileset, Diagnostic> {
        let offset = node.child("tileoffset").cloned().unwrap_or_default();
        let share = |name: &str, [low, high]: [&str; 2]| {
            0.5 + 0.5 * (f32::from(name.contains(high)) - f32::from(name.contains(low)))
        };
        let alignment = node.get("objectalignment").filter(|&name| name != "unspecified");
        let mut set = Tileset {
            first: 0,
            tile: [node.number("tilewidth", 0u16)?.into(), node.number("tileheight", 0u16)?.into()],
            margin: node.number("margin", 0u16)?.into(),
            spacing: node.number("spacing", 0u16)?.into(),
            offset: [offset.number("x", 0.0)?, offset.number("y", 0.0)?],
            alignment: alignment.map(|name| [share(name, ["left", "right"]), share(name, ["top", "bottom"])]),
            fills_grid: node.get("tilerendersize") == Some("grid"),
            image: image(node, file),
            tiles: Default::default(),
        };
        for tile in node.all("tile") {
            let part =
                [tile.number("x", 0)?, tile.number("y", 0)?, tile.number("width", 0)?, tile.number("height", 0)?];
            let read = TiledTile {
                class: class(tile),
                image: image(tile, file),
                part: Some(part).filter(|part| part[2] > 0),
                shown_as: tile.child("animation").and_then(|frames| frames.child("frame")?.number("tileid", 0).ok()),
                has_collision_shape: tile
                    .all("objectgroup")
                    .flat_map(|group| group.all("object"))
                    .any(|shape| shape.child("point").is_none()),
                properties: self.properties(tile),
            };
            set.tiles.insert(tile.number("id", 0)?, read);
        }
        Ok(set)
    }

    fn layers(&mut self, holder: &Element, group: &TiledLayer) -> Result<(), Diagnostic> {
        for node in holder
            .children
            .iter()
            .filter(|node| ["layer", "objectgroup", "imagelayer", "group"].contains(&&node.name[..]))
        {
            let name = node.get("name").unwrap_or_default();
            let tint = colour(node.get("tintcolor")).unwrap_or([255; 4]);
            let mut layer = TiledLayer {
                names: group.names.iter().cloned().chain([name.to_owned()]).collect(),
                is_visible: group.is_visible && node.flag("visible", true),
                opacity: group.opacity * node.number("opacity", 1.0)?,
                offset: [
                    group.offset[0] + node.number("offsetx", 0.0)?,
                    group.offset[1] + node.number("offsety", 0.0)?,
                ],
                tint: std::array::from_fn(|i| (u32::from(group.tint[i]) * u32::from(tint[i]) / 255) as u8),
                properties: group.properties.clone().into_iter().chain(self.properties(node)).collect(),
                content: LayerContent::Tiles(Vec::new()),
            };
            let content = match &node.name[..] {
                "layer" => self.chunks(node).map(LayerContent::Tiles),
                "objectgroup" => self
                    .objects(node)
                    .map(|objects| LayerContent::Objects(objects, colour(node.get("color")).unwrap_or(OUTLINE))),
                "imagelayer" => Ok(LayerContent::Image(
                    image(node, &self.map.path),
                    ["repeatx", "repeaty"].map(|name| node.flag(name, false)),
                )),
                _ => {
                    self.layers(node, &layer)?;
                    continue;
                }
            };
            layer.content = content.map_err(|cause| cause.context(format!("layer {name:?}")))?;
            self.map.layers.push(layer);
        }
        Ok(())
    }

    fn chunks(&self, layer: &Element) -> Result<Vec<TileChunk>, Diagnostic> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        let read = |(sized, holder): (&Element, &Element)| {
            let (width, height) = (sized.number("width", self.map.size[0])?, sized.number("height", self.map.size[1])?);
            BadSize::check(width, height)?;
            let count = width as usize * height as usize;
            let at = [holder.number("x", 0)?, holder.number("y", 0)?].map(|at: i32| at.clamp(-(1 << 24), 1 << 24));
            Ok(TileChunk { at, width, tiles: data::tiles(data, holder, count)? })
        };
        pieces(layer, data).map(read).collect()
    }

    fn objects(&mut self, layer: &Element) -> Result<Vec<TiledObject>, Diagnostic> {
        let mut objects: Vec<TiledObject> =
            layer.all("object").map(|object| self.object(object)).collect::<Result<_, _>>()?;
        if layer.get("draworder") != Some("index") {
            objects.sort_by(|a, b| a.at[1].total_cmp(&b.at[1]));
        }
        Ok(objects)
    }

    fn object(&mut self, own: &Element) -> Result<TiledObject, Diagnostic> {
        let mut node = own.clone();
        let mut tileset = None;
        if let Some(path) = own.get("template").map(|source| beside(&self.map.path, source)) {
            if !self.templates.contains_key(&path) {
                self.templates
                    .insert(path.clone(), Element::load(&path).map_err(|error| error.prefixed("its template"))?);
            }
            let template = self.templates[&path].clone();
            let model = template.child("object").cloned().unwrap_or_default();
            // The first attribute of a name counts, and the last property and shape.
            node.attributes.retain(|(_, value)| !value.is_empty());
            node.attributes.extend(model.attributes);
            node.children.splice(..0, model.children);
            if let Some(set) = template.child("tileset").filter(|_| own.get("gid").is_none()) {
                tileset = Some((self.tileset(set, &path, u32::MAX)?, set.number("firstgid", 1u32)?));
            }
        }
        let gid: u32 = node.number("gid", 0)?;
        let tile = tileset
            .map(|(set, first)| (set, (gid & TILE_BITS).saturating_sub(first)))
            .or(self.map.find(gid))
            .filter(|_| gid != 0);
        let mut class = class(&node);
        let mut properties = Properties::new();
        if let Some(tile) = tile.and_then(|(set, number)| self.map.tilesets[set].tiles.get(&number)) {
            class = if class.is_empty() { tile.class.clone() } else { class };
            properties = tile.properties.clone();
        }
        properties.extend(self.properties(&node));
        Ok(TiledObject {
            name: node.get("name").unwrap_or_default().into(),
            class,
            at: [node.number("x", 0.0)?, node.number("y", 0.0)?],
            size: [node.number("width", 0.0)?, node.number("height", 0.0)?],
            rotation: node.number("rotation", 0.0)?,
            is_visible: node.flag("visible", true),
            shape: tile
                .map(|(set, number)| ObjectShape::Tile(set, number, gid & !TILE_BITS))
                .unwrap_or_else(|| shape(&node)),
            properties,
        })
    }
}

fn shape(object: &Element) -> ObjectShape {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
    let points = |node: &Element| node.get("points").unwrap_or_default().split_whitespace().filter_map(point).collect();
    let named = object.children.iter().rev().find_map(|child| match &child.name[..] {
        "ellipse" | "capsule" => Some(ObjectShape::Ellipse),
        "point" => Some(ObjectShape::Point),
        "polygon" => Some(ObjectShape::Polygon(points(child))),
        "polyline" => Some(ObjectShape::Polyline(points(child))),
        "text" => Some(ObjectShape::Text),
        _ => None,
    });
    named.unwrap_or(ObjectShape::Rectangle)
}
