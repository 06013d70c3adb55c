//! Brings a Tiled map's list of tilesets up to date with the map's.

use std::collections::BTreeSet;

use tabor_formats::library::Library;
use tabor_formats::map::tiles::{Image, Outline, Tile, TileArt, TileCover, Tileset, WangSet};
use tabor_formats::map::{Properties, Property};

use super::edits::Edits;
use crate::images::{decoded, is_embedded};
use crate::tiled::Reading;
use crate::tiled::properties::with_properties;
use crate::tiled::read::tilesets::{GROUNDS, joined};
use crate::tiled::read::{TileExtras, tileset_key};
use crate::tiled::xml::Element;
use crate::tiles::tiles_along;

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn image_element(image: &Image, library: &Library) -> Element {
    let mut element = match image.path.split_once(";base64,").filter(|_| is_embedded(&image.path)) {
        Some((kind, data)) => {
            let data = Element { text: data.into(), ..Element::new("data").with("encoding", "base64") };
            Element::new("image").with("format", kind.trim_start_matches("data:image/")).holding([data])
        }
        None => Element::new("image").with("source", &image.path),
    };
    if let Some(clear) = image.clear {
        element.set("trans", &hex(clear)[1..]);
    }
    match decoded(&image.path, library) {
        Ok(pixels) => element.with("width", pixels.width).with("height", pixels.height),
        Err(_) => element,
    }
}

pub fn shape_element(shape: &Outline) -> Element {
    let points: Vec<String> = shape.points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    let outline = Element::new(if shape.is_line { "polyline" } else { "polygon" }).with("points", points.join(" "));
    Element::new("object").with("x", 0).with("y", 0).holding([outline])
}

fn cover_properties(tile: &Tile) -> Properties {
    let TileCover { ground, blocks_sight, yields, speed } = &tile.cover;
    let named =
        GROUNDS.iter().find(|(_, known)| Some(*known) == *ground).map(|(name, _)| Property::Text((*name).into()));
    let all = [
        ("ground", named),
        ("blocks", (ground.is_none() && !tile.shapes.is_empty()).then_some(Property::Flag(false))),
        ("blocks_sight", blocks_sight.map(Property::Flag)),
        ("speed", speed.map(|speed| Property::Integer(speed.percent().into()))),
        ("yields", yields.clone().map(Property::Text)),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

fn tile_element(number: u32, tile: &Tile, library: &Library) -> Element {
    let mut element = Element::new("tile").with("id", number).with_unless("probability", tile.probability, 1.0);
    if let Some((x, y, width, height)) = tile.part {
        element = element.with("x", x).with("y", y).with("width", width).with("height", height);
    }
    let frame = |&(shown, time): &(u32, u32)| Element::new("frame").with("tileid", shown).with("duration", time);
    let shapes = tile.shapes.iter().zip(1..).map(|(shape, id)| shape_element(shape).with("id", id));
    let lists =
        [Element::new("objectgroup").holding(shapes), Element::new("animation").holding(tile.frames.iter().map(frame))];
    with_properties(element, &cover_properties(tile))
        .holding(tile.image.iter().map(|image| image_element(image, library)))
        .holding(lists.into_iter().filter(|list| !list.children.is_empty()))
}

fn wang_element(set: &WangSet) -> Element {
    let uses = |first: usize| {
        set.tiles.values().flat_map(|all| all.iter().skip(first).step_by(2)).any(|&terrain| terrain != 0)
    };
    let kind = match (uses(0), uses(1)) {
        (true, true) => "mixed",
        (true, false) => "edge",
        _ => "corner",
    };
    let colour = |(name, colour): &(String, [u8; 3])| {
        Element::new("wangcolor").with("name", name).with("color", hex(*colour)).with("tile", -1).with("probability", 1)
    };
    let tile = |(number, terrains): (&u32, &[u8; 8])| {
        Element::new("wangtile")
            .with("tileid", number)
            .with("wangid", terrains.map(|terrain| terrain.to_string()).join(","))
    };
    let element = Element::new("wangset").with("name", &set.name).with("type", kind).with("tile", -1);
    element.holding(set.terrains.iter().map(colour)).holding(set.tiles.iter().map(tile))
}

/// All of it, in the map.
pub fn embedded(set: &Tileset, library: &Library) -> Element {
    let image = set.image.as_ref().map(|image| image_element(image, library));
    let width = image.as_ref().and_then(|image| image.number("width", 0).ok()).unwrap_or(0);
    let offset = Element::new("tileoffset").with("x", set.offset.0).with("y", set.offset.1);
    let transforms = set.wang_sets.first().map(|wang| wang.transforms).filter(|&allowed| allowed != Default::default());
    let transforms = transforms.map(|(across, down, turns)| {
        Element::new("transformations")
            .with("hflip", u8::from(across))
            .with("vflip", u8::from(down))
            .with("rotate", u8::from(turns))
    });
    let wang_sets = Element::new("wangsets").holding(set.wang_sets.iter().map(wang_element));
    Element::new("tileset")
        .with("firstgid", set.first)
        .with("name", &set.name)
        .with("tilewidth", set.tile_size.0)
        .with("tileheight", set.tile_size.1)
        .with_unless("spacing", set.spacing, 0)
        .with_unless("margin", set.margin, 0)
        .with("tilecount", set.count)
        .with("columns", if width == 0 { 0 } else { tiles_along(width, set.tile_size.0, set) })
        .with_unless("tilerendersize", if set.fills_grid { "grid" } else { "tile" }, "tile")
        .with_unless("fillmode", if set.keeps_aspect { "preserve-aspect-fit" } else { "stretch" }, "stretch")
        .holding(Some(offset).filter(|_| set.offset != (0.0, 0.0)))
        .holding(transforms)
        .holding(image)
        .holding(set.tiles.iter().map(|(&number, tile)| tile_element(number, tile, library)))
        .holding(Some(wang_sets).filter(|list| !list.children.is_empty()))
}

/// A tileset comes after the others, and before the layers.
pub fn add(edits: &mut Edits, root: &Element, tileset: &Element) {
    match root.all("tileset").last().or(root.child("properties")) {
        Some(last) => edits.insert_after(last, tileset),
        None => edits.prepend(root, tileset),
    }
}

/// `has_file` says whether a tileset's own file is there to be named.
pub fn update(
    edits: &mut Edits,
    root: &Element,
    source: &Reading,
    art: &TileArt,
    library: &Library,
    has_file: impl Fn(&str) -> bool,
) {
    let painted = art.layers.iter().flat_map(|layer| layer.tiles.placed()).map(|(_, tile)| tile);
    let listed = root.all("tileset").count();
    let mut used: Option<BTreeSet<usize>> = None;
    let mut painted = Some(painted);
    for (place, set) in art.tilesets.iter().enumerate() {
        let known = source.tilesets.iter().position(|known| known.tileset.first == set.first);
        let file = set.file.as_ref().filter(|file| set.is_missing || has_file(file));
        let new = || match file {
            Some(file) => Element::new("tileset").with("firstgid", set.first).with("source", file),
            None => embedded(set, library),
        };
        match known.map(|known| (root.all("tileset").nth(known), &source.tilesets[known].tileset)) {
            Some((Some(element), old)) if old.file.is_some() && old.file.as_ref() != file => {
                edits.replace(element, &new())
            }
            Some((Some(element), old)) => set_image_sources(edits, element, old, set),
            // Only a template names it, so the map need not until a layer has one of its tiles.
            Some((None, _)) => {
                let all_used =
                    || painted.take().into_iter().flatten().filter_map(|tile| Some(art.find(tile)?.0)).collect();
                if place >= listed && used.get_or_insert_with(all_used).contains(&place) {
                    add(edits, root, &new());
                }
            }
            None => add(edits, root, &new()),
        }
    }
}

/// Each image of `old`, with the one that `new` has in its place.
fn image_pairs<'a>(old: &'a Tileset, new: &'a Tileset) -> impl Iterator<Item = (&'a Image, &'a Image)> {
    let of_tiles =
        old.tiles.iter().filter_map(|(number, tile)| tile.image.as_ref().zip(new.tiles.get(number)?.image.as_ref()));
    old.image.as_ref().zip(new.image.as_ref()).into_iter().chain(of_tiles).filter(|(old, new)| old.path != new.path)
}

fn set_image_sources(edits: &mut Edits, element: &Element, old: &Tileset, new: &Tileset) {
    for (old, new) in image_pairs(old, new) {
        let images = element.descendants().into_iter().filter(|image| image.name == "image");
        for image in images.filter(|image| image.get("source").is_some_and(|source| joined("", source) == old.path)) {
            edits.set(image, "source", &new.path);
        }
    }
}

/// What `art` says of its tiles that the file's tilesets, as `written` has read them, do not.
pub fn extras(written: &Reading, art: &TileArt) -> TileExtras {
    let mut extras = TileExtras::default();
    let tilesets: Vec<Tileset> = written.tilesets.iter().map(|source| source.tileset.clone()).collect();
    for (place, old) in tilesets.iter().enumerate() {
        let Some(new) = art.tilesets.iter().find(|new| new.first == old.first) else { continue };
        let cover =
            |set: &Tileset, number: &u32| set.tiles.get(number).map(|tile| tile.cover.clone()).unwrap_or_default();
        for number in old.tiles.keys().chain(new.tiles.keys()).filter(|number| cover(old, number) != cover(new, number))
        {
            extras.covers.entry(tileset_key(&tilesets, place)).or_default().insert(*number, cover(new, number));
        }
        extras.images.extend(image_pairs(old, new).map(|(old, new)| (old.path.clone(), new.path.clone())));
    }
    extras
}
