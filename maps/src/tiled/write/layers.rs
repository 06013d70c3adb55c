//! Brings a Tiled map's layers up to date with the map's: their settings, their tiles and their order.

use tabor_formats::library::Library;
use tabor_formats::map::tiles::{Blend, Depth, Layer, LayerObject, TileRows};
use tabor_formats::map::{Map, Properties, Property};

use super::edits::Edits;
use super::tilesets::{image_element, shape_element};
use crate::tiled::data::{self, finite_size};
use crate::tiled::frame::Frame;
use crate::tiled::properties::with_properties;
use crate::tiled::read::layers::{BLENDS, DEPTHS, Leaf, leaves};
use crate::tiled::xml::{Document, Element};
use crate::tiled::{Reading, names};
use crate::tiles::{pixel_pair, point_of};

pub fn layers_of(map: &Map) -> &[Layer] {
    map.tiles.as_ref().map_or(&[], |art| &art.layers)
}

/// The layer that was read from the file's layer at `place`.
fn at_source(layers: &[Layer], place: usize) -> Option<&Layer> {
    layers.iter().find(|layer| layer.source == Some(place as u32))
}

/// Whether the file's layer at `place` stays. One that Tabor made no layer of always does.
pub fn is_kept(source: &Reading, map: &Map, place: usize) -> bool {
    at_source(&source.layers, place).is_none() || at_source(layers_of(map), place).is_some()
}

fn word<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    words.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

fn properties_of(layer: &Layer) -> Properties {
    [
        ("blocks".into(), Property::Flag(layer.blocks)),
        (names::DEPTH.into(), Property::Text(word(&DEPTHS, layer.depth).into())),
    ]
    .into()
}

fn update_settings(edits: &mut Edits, element: &Element, old: &Layer, new: &Layer) {
    if old.name != new.name {
        edits.set(element, "name", &new.name);
    }
    if old.hidden != new.hidden {
        edits.set(element, "visible", u8::from(!new.hidden));
    }
    if old.opacity != new.opacity {
        edits.set(element, "opacity", new.opacity);
    }
    if old.offset != new.offset {
        edits.set(element, "offsetx", new.offset.0);
        edits.set(element, "offsety", new.offset.1);
    }
    if old.blend != new.blend {
        edits.set(element, "mode", word(&BLENDS, new.blend));
    }
    if let (Some(image), Some((old, new))) = (element.child("image"), old.image.as_ref().zip(new.image.as_ref()))
        && old.image.path != new.image.path
    {
        edits.set(image, "source", &new.image.path);
    }
    // A name can make a layer block, or lie above, so a new name has those said outright.
    let said = if old.name == new.name { properties_of(old) } else { Properties::new() };
    edits.change_properties(element, &said, &properties_of(new));
}

/// The file as it was before, whose layers' data can be kept byte for byte where the tiles are the same.
pub struct Previous<'a> {
    document: &'a Document,
    leaves: Vec<Leaf<'a>>,
}

impl<'a> Previous<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, leaves: leaves(&document.root) }
    }

    fn data_like(&self, place: usize, layer: &Element, rows: &TileRows, frame: &Frame) -> Option<&'a str> {
        let old = self.leaves.get(place)?.element;
        let old_data = old.child("data")?;
        let data = layer.child("data")?;
        let is_alike = old_data.attributes == data.attributes
            && ["x", "y", "width", "height"].iter().all(|name| old.get(name) == layer.get(name))
            && self.document.root.flag("infinite", false) == frame.is_infinite;
        let has_same_tiles = || data::chunks(old, frame).is_ok_and(|chunks| data::rows_of(&chunks, frame).0 == *rows);
        let content = Edits::new(self.document).content_of(old_data).filter(|_| is_alike && has_same_tiles())?;
        Some(&self.document.xml[content]).filter(|content| frame.is_infinite || !content.trim().is_empty())
    }
}

/// Writes `rows` into the file's layer at `place`, which has no tiles yet.
pub fn fill(
    edits: &mut Edits,
    (place, layer): (usize, &Element),
    rows: &TileRows,
    frame: &Frame,
    previous: Option<&Previous>,
) {
    let previous = previous.filter(|_| !super::is_reframed(frame));
    let unchanged = previous.and_then(|previous| previous.data_like(place, layer, rows, frame));
    if let (Some(data), Some(content)) = (layer.child("data"), unchanged) {
        return edits.set_content(data, content.into());
    }
    edits.set_unless(layer, "x", 0, 0);
    edits.set_unless(layer, "y", 0, 0);
    if !frame.is_infinite {
        edits.set(layer, "width", finite_size(frame).0);
        edits.set(layer, "height", finite_size(frame).1);
    }
    match layer.child("data") {
        Some(data) => {
            let indent = edits.indent_of(data);
            edits.set_content(data, data::filled(data, rows, frame, indent).content_xml(indent));
        }
        None => edits.append(layer, &csv_data(rows, frame)),
    }
}

fn csv_data(rows: &TileRows, frame: &Frame) -> Element {
    data::filled(&Element::new("data").with("encoding", "csv"), rows, frame, "")
}

/// Of the layers that the file and the map both have.
pub fn update(edits: &mut Edits, leaves: &[Leaf], source: &Reading, map: &Map, previous: Option<&Previous>) {
    for (place, leaf) in leaves.iter().enumerate() {
        let Some((old, new)) = at_source(&source.layers, place).zip(at_source(layers_of(map), place)) else { continue };
        update_settings(edits, leaf.element, old, new);
        if old.has_tiles() {
            fill(edits, (place, leaf.element), &new.tiles, &source.frame, previous);
        }
    }
}

fn object_element(object: &LayerObject, frame: &Frame) -> Element {
    let to_tiled = |point: (f32, f32)| pixel_pair(frame.objects_to_pixels().inverse() * point_of(point));
    let element = match object.shape.clone() {
        Some(mut shape) => {
            shape.points = shape.points.into_iter().map(to_tiled).collect();
            shape_element(&shape)
        }
        None => {
            let (x, y) = to_tiled(object.at);
            let (width, height) = object.size;
            let placed = Element::new("object").with("gid", object.tile).with("x", x).with("y", y);
            placed.with("width", width).with("height", height).with_unless("rotation", object.rotation, 0.0)
        }
    };
    let element =
        element.with_unless("visible", u8::from(!object.hidden), 1).with_unless("opacity", object.opacity, 1.0);
    with_properties(
        element,
        &object.blocks.map(|blocks| ("blocks".to_owned(), Property::Flag(blocks))).into_iter().collect(),
    )
}

/// A layer that the file does not have yet.
pub fn new_layer(layer: &Layer, id: u32, frame: &Frame, library: &Library) -> Element {
    let mut offset = point_of(layer.total_offset());
    let element = match (&layer.image, &layer.objects) {
        (Some(shown), _) => {
            offset += point_of(shown.at) - frame.screen_origin();
            let element = Element::new("imagelayer").with_unless("repeatx", u8::from(shown.repeats.0), 0);
            element.with_unless("repeaty", u8::from(shown.repeats.1), 0).holding([image_element(&shown.image, library)])
        }
        (_, Some(objects)) => Element::new("objectgroup")
            .with("draworder", "index")
            .holding(objects.iter().map(|it| object_element(it, frame))),
        _ => {
            let (width, height) = finite_size(frame);
            Element::new("layer").with("width", width).with("height", height).holding([csv_data(&layer.tiles, frame)])
        }
    };
    let tint = layer.tint.map(|[red, green, blue, alpha]| format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}"));
    let mut element = element
        .with_unless("visible", u8::from(layer.is_shown()), 1)
        .with_unless("opacity", layer.total_opacity(), 1.0)
        .with_unless("offsetx", pixel_pair(offset).0, 0.0)
        .with_unless("offsety", pixel_pair(offset).1, 0.0)
        .with_unless("tintcolor", tint.unwrap_or_default(), String::new())
        .with_unless("mode", word(&BLENDS, layer.blend), word(&BLENDS, Blend::Normal));
    element.attributes.splice(..0, [("id".into(), id.to_string()), ("name".into(), layer.name.clone())]);
    let mut properties = properties_of(layer);
    let by_name = Leaf { element: &element, groups: Vec::new() };
    if !layer.blocks && !by_name.is_called(&crate::tiled::read::BLOCKING_NAMES) {
        properties.remove("blocks");
    }
    if layer.depth == Depth::Sorted && !by_name.is_called_above() {
        properties.remove(names::DEPTH);
    }
    with_properties(element, &properties)
}

/// Removes, reorders and adds layers. The file's layers keep their places, and take turns in them.
pub fn arrange(edits: &mut Edits, root: &Element, source: &Reading, map: &Map, mut new: impl FnMut(&Layer) -> Element) {
    let leaves = leaves(root);
    let is_known =
        |layer: &Layer| layer.source.is_some_and(|place| at_source(&source.layers, place as usize).is_some());
    let mut slots = Vec::new();
    for place in source.layers.iter().filter_map(|layer| layer.source).map(|place| place as usize) {
        if is_kept(source, map, place) { slots.push(&leaves[place]) } else { edits.remove(leaves[place].element) }
    }
    let outermost = |leaf: &Leaf<'_>| leaf.path().next().map(|element| element.span.start);
    let top_level = |leaf: &Leaf| root.children.iter().find(|child| Some(child.span.start) == outermost(leaf));
    // The lowest layer comes right after the tilesets and the terrain.
    let terrain =
        source.terrain_layers.iter().chain(&source.terrain_picture).max().and_then(|&place| top_level(&leaves[place]));
    let mut below = terrain.or(root.all("tileset").last()).or(root.child("properties"));
    let mut slots = slots.into_iter();
    for layer in layers_of(map) {
        match (layer.source.filter(|_| is_known(layer)).and_then(|place| Some((place, slots.next()?))), below) {
            (Some((place, slot)), _) => {
                edits.replace_text(slot.element, edits.text_of(leaves[place as usize].element).into());
                below = top_level(slot);
            }
            (None, Some(below)) => edits.insert_after(below, &new(layer)),
            (None, None) => edits.prepend(root, &new(layer)),
        }
    }
}
