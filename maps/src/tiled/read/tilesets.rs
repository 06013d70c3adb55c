//! Tilesets, in the map or in files of their own, and what their tiles' properties mean.

use std::collections::BTreeMap;
use std::path::Path;

use kurbo::Affine;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::files::folder_of;

use tabor_formats::map::tiles::{Image, Projection, Tile, TileCover, TileGrid, Tileset};
use tabor_formats::map::{Ground, Properties, Speed, Terrain, from_ron};

use super::{BLOCKING_PROPERTIES, Context, shapes, wang_sets};
use crate::images::{decode_embedded, read_image, relative};
use crate::tiled::names;
use crate::tiled::properties::{self, Warnings, flag, plain_name};
use crate::tiled::xml::{Document, Element};
use crate::tiles::{Lattice, tiles_along};

pub const GROUNDS: [(&str, Ground); 4] =
    [("land", Ground::Land), ("water", Ground::Water), ("shallows", Ground::Shallows), ("blocked", Ground::Blocked)];
const PASSABLE_PROPERTIES: [&str; 2] = ["walkable", "passable"];

/// A tileset, with what only Tiled's objects need of it.
#[derive(Clone, Default)]
pub struct SourceTileset {
    pub tileset: Tileset,
    /// The class and the properties of each tile that has any.
    pub facts: BTreeMap<u32, (String, Properties)>,
    /// The point of a tile that an object stands at, if it is not the map's usual one.
    pub alignment: Option<(f32, f32)>,
    /// If Tabor wrote it for a map's terrains, those, by their tiles.
    pub terrains: BTreeMap<u32, Terrain>,
}

/// `source` as a file at `file` gives it, as a path from the map's folder.
pub fn joined(file: &str, source: &str) -> String {
    let source = source.replace('\\', "/");
    if source.starts_with('/') || source.contains(':') {
        return source;
    }
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in source.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| !["", ".."].contains(last)) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn cover_of(properties: &Properties, has_shapes: bool, warnings: &Warnings) -> TileCover {
    let known = [&BLOCKING_PROPERTIES[..], &PASSABLE_PROPERTIES, &["blocks_sight"]].concat();
    properties::check_names(properties, &known, warnings);
    let text =
        |name: &str| properties::get(properties, name).map(|value| value.to_string()).filter(|text| !text.is_empty());
    let named = text("ground").and_then(|name| {
        let ground = GROUNDS.iter().find(|(known, _)| *known == plain_name(&name));
        if ground.is_none() {
            warnings.add(
                unknown("ground", &name, &GROUNDS.map(|(known, _)| known)).context("a tile's property is passed over"),
            );
        }
        ground.map(|&(_, ground)| ground)
    });
    let passable = || flag(properties, &PASSABLE_PROPERTIES, warnings);
    let blocks = flag(properties, &BLOCKING_PROPERTIES, warnings).or_else(|| passable().map(|passable| !passable));
    let water = flag(properties, &["water"], warnings).filter(|&is_water| is_water).map(|_| Ground::Water);
    let ground = named.or(water).or(blocks.unwrap_or(has_shapes).then_some(Ground::Blocked));
    let blocks_sight = flag(properties, &["blocks_sight"], warnings).filter(|&blocks| blocks || ground.is_some());
    let speed = text("speed").and_then(|text| {
        let speed = text.trim().parse::<f64>().map_err(|_| format!("{text:.20} is no speed")).and_then(Speed::try_from);
        speed.map_err(|cause| warnings.add(format!("a tile's property is passed over: {cause}"))).ok()
    });
    TileCover { ground, blocks_sight, yields: text("yields"), speed }
}

impl Context {
    /// `file` is the one that names it, from the map's folder.
    pub fn image(&self, owner: &Element, file: &str) -> Option<Image> {
        let image = owner.child("image")?;
        let embedded = || {
            let data: String = image.child("data")?.text.split_whitespace().collect();
            Some(format!("data:image/{};base64,{data}", image.get("format").unwrap_or("png")))
        };
        let path = image.given("source").map(|source| joined(file, source)).or_else(embedded)?;

        Some(Image { path, clear: image.colour("trans").map(|[red, green, blue, _]| [red, green, blue]) })
    }

    /// The image's own size counts, or else the one that Tiled has noted.
    fn image_size(&self, image: &Image, owner: &Element) -> Option<(u32, u32)> {
        let file = self.find(&image.path);
        let noted =
            || owner.child("image")?.pair("width", "height").ok().filter(|&(width, height)| width > 0 && height > 0);
        let decoded = || match &file {
            Some(file) => read_image(file).ok(),
            None => decode_embedded(&image.path).ok(),
        };
        let from_header = file.as_ref().and_then(|file| image::image_dimensions(file).ok());
        from_header.or_else(noted).or_else(|| decoded().map(|pixels| (pixels.width, pixels.height)))
    }

    /// Reads a file that the map names, unless it is missing and that is allowed.
    pub fn load(&mut self, path: &str, what: &str) -> Result<Option<Element>, Diagnostic> {
        let file = self.find(path);
        if file.is_none() && self.allows_missing {
            return Ok(None);
        }
        if file.is_none() && self.confined_to.is_some() {
            return Err(Diagnostic::new(format!("its {what} {path} is not in the archive")));
        }
        let file = file.unwrap_or_else(|| self.folder.join(path));
        let document = Document::load(&file).map_err(|error| error.prefixed(format!("its {what}")))?;
        self.files.push(file);
        Ok(Some(document.root))
    }

    /// `file` is the one that has `element`, from the map's folder.
    pub fn tileset(&mut self, element: &Element, file: &str, first: u32) -> Result<SourceTileset, Diagnostic> {
        let mut read = match element.get("source") {
            None => self.read_tileset(element, file)?,
            // Tiled has it built in, and only for the rules of automapping.
            Some(source) if source.starts_with(":/") => {
                self.read_tileset(&Element::new("tileset").with("name", source), file)?
            }
            Some(source) => {
                let path = joined(file, source);
                let root = self.load(&path, "tileset")?;
                let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
                let mut read =
                    self.read_tileset(root.as_ref().unwrap_or(&Element::new("tileset").with("name", name)), &path)?;
                read.tileset.is_missing = root.is_none();
                read.tileset.file = Some(path);
                read
            }
        };
        read.tileset.first = first;
        Ok(read)
    }

    fn read_tileset(&self, element: &Element, file: &str) -> Result<SourceTileset, Diagnostic> {
        if element.name != "tileset" {
            return Err(Diagnostic::new(format!("{file} is not a Tiled tileset but a {:.20}", element.name)));
        }
        let (width, height) = element.pair::<u16>("tilewidth", "tileheight")?;
        let tileset = Tileset {
            name: element.own_name().into(),
            count: element.number("tilecount", 0)?,
            image: self.image(element, file),
            tile_size: (width.into(), height.into()),
            margin: element.number("margin", 0u16)?.into(),
            spacing: element.number("spacing", 0u16)?.into(),
            offset: element.child("tileoffset").map_or(Ok((0.0, 0.0)), |offset| offset.pair("x", "y"))?,
            fills_grid: element.get("tilerendersize") == Some("grid"),
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            wang_sets: wang_sets::read(element)?,
            ..Tileset::default()
        };
        let share = |name: &str, low: &str, high: &str| {
            0.5 + 0.5 * (f32::from(name.contains(high)) - f32::from(name.contains(low)))
        };
        let alignment = element.get("objectalignment").filter(|&name| name != "unspecified");
        let alignment = alignment.map(|name| (share(name, "left", "right"), share(name, "top", "bottom")));
        let mut read = SourceTileset { tileset, alignment, ..SourceTileset::default() };
        let set = &mut read.tileset;
        if let Some((width, height)) = set.image.as_ref().and_then(|image| self.image_size(image, element)) {
            set.count =
                tiles_along(width, set.tile_size.0, set).saturating_mul(tiles_along(height, set.tile_size.1, set));
        }
        for tile in element.all("tile") {
            self.add_tile(&mut read, element, tile, file)?;
        }
        Ok(read)
    }

    fn add_tile(
        &self,
        read: &mut SourceTileset,
        tileset: &Element,
        element: &Element,
        file: &str,
    ) -> Result<(), Diagnostic> {
        let number: u32 = element.number("id", 0)?;
        let image = self.image(element, file);
        let (left, top) = element.pair("x", "y")?;
        let (width, height) = element.pair("width", "height")?;
        let whole = |image: &Image| self.image_size(image, element).map(|(width, height)| (0, 0, width, height));
        let part =
            image.as_ref().and_then(|image| if width > 0 { Some((left, top, width, height)) } else { whole(image) });
        let frames =
            element.all("animation").flat_map(|list| list.all("frame")).map(|frame| frame.pair("tileid", "duration"));
        let ground = shape_ground(tileset, part.map_or(read.tileset.tile_size.1, |part| part.3))?;
        let objects = element.all("objectgroup").flat_map(|group| group.all("object"));
        let shapes = objects.filter(|shape| shape.child("point").is_none()).map(|shape| shapes::outline(shape, ground));
        let mut tile = Tile {
            image,
            part,
            frames: frames.collect::<Result<_, _>>()?,
            shapes: shapes.collect::<Result<_, _>>()?,
            probability: element.number("probability", 1.0)?,
            ..Tile::default()
        };
        let properties = self.classes.complete(element.class(), properties::read(element, &self.warnings));
        tile.cover = cover_of(&properties, !tile.shapes.is_empty(), &self.warnings);
        if tile.cover == TileCover::default() {
            tile.shapes.clear();
        }
        let terrain = properties.get(names::TERRAIN).and_then(|text| from_ron(&text.to_string()));
        read.terrains.extend(terrain.map(|terrain| (number, terrain)));
        read.facts.insert(number, (element.class().unwrap_or_default().into(), properties));
        read.tileset.count = read.tileset.count.max(number.saturating_add(1));
        if tile != Tile::default() {
            read.tileset.tiles.insert(number, tile);
        }
        Ok(())
    }
}

/// From a tile's collision shapes to its picture. A tileset with an isometric grid measures them along that.
fn shape_ground(tileset: &Element, picture_height: u32) -> Result<Affine, Diagnostic> {
    let Some(grid) = tileset.child("grid").filter(|grid| grid.get("orientation") == Some("isometric")) else {
        return Ok(Affine::IDENTITY);
    };
    let lattice = Lattice::of(&TileGrid::new(Projection::Isometric, grid.pair("width", "height")?, 1));
    let top = (lattice.tile.width / 2.0, f64::from(picture_height) - lattice.tile.height);
    Ok(Affine::translate(top) * lattice.tiles_to_pixels() * Affine::scale(1.0 / lattice.tile.height.max(1.0)))
}

/// A `.tsx` or `.tsj` for the map at `map_file`, with its warnings. Its first tile has yet to get a number.
pub fn read_tileset_file(file: &Path, map_file: &Path) -> Result<(Tileset, Diagnostics), Diagnostic> {
    let mut context = Context::new(map_file, super::ReadOptions::default());
    let element = Element::new("tileset").with("source", relative(file, folder_of(map_file)));
    let read = context.tileset(&element, "", 0)?;
    Ok((read.tileset, context.warnings.take().into_iter().collect::<Diagnostics>().in_file(file)))
}
