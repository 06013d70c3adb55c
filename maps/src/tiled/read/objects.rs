//! Tiled's objects: how each looks, and which of the map's things it stands for.

use kurbo::{Point, Rect};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::tiles::{Layer, LayerObject, NUMBER_BITS};
use tabor_formats::map::{Area, Bridge, Cell, Gate, Object, Properties, Property, Region, SavePosition, Start, Wall};

use super::tilesets::joined;
use super::{BLOCKING_NAMES, BLOCKING_PROPERTIES, MapReader, shapes};
use crate::thing::Thing;
use crate::tiled::frame::Layout;
use crate::tiled::names;
use crate::tiled::properties::{self, flag, plain_name, take, unspelt};
use crate::tiled::xml::Element;
use crate::tiles::{box_round, object_outline, offset_of, pixel_pair};

pub const THING_CLASSES: [&str; 6] = ["start", "save_position", "region", "wall", "gate", "bridge"];
/// The tilesets that only templates name are numbered from here, this far apart.
const TEMPLATE_TILES: (u32, u32) = (1 << 24, 1 << 16);

/// What one of Tiled's objects came to.
pub struct SourceObject {
    /// Its layer's place among all layers, and its own in that layer.
    pub place: (usize, usize),
    pub things: Vec<Thing>,
}

/// An object with all that it has from its template, its tile and its class.
struct Resolved {
    element: Element,
    class: String,
    properties: Properties,
    tile: u32,
}

impl MapReader<'_> {
    /// The template's object, and the first number of the map's tileset that it takes its tile from.
    fn template(&mut self, path: &str) -> Result<Element, Diagnostic> {
        if let Some(known) = self.templates.get(path) {
            return Ok(known.clone());
        }
        let root = self.context.load(path, "template")?.unwrap_or_else(|| {
            self.context.warnings.add(format!("the template {path} is missing"));
            Element::default()
        });
        let mut object = root.child("object").cloned().unwrap_or_default();
        if let Some(tileset) = root.child("tileset") {
            let file = tileset.get("source").map(|source| joined(path, source));
            let known =
                self.sources.iter().map(|source| &source.tileset).find(|set| file.is_some() && set.file == file);
            let first = match known {
                Some(known) => known.first,
                None => {
                    let last = self.sources.iter().map(|source| source.tileset.first).max().unwrap_or(0);
                    let first = last.saturating_add(TEMPLATE_TILES.1).max(TEMPLATE_TILES.0);
                    let source = self.context.tileset(tileset, path, first)?;
                    self.add_tileset(source);
                    first
                }
            };
            let tile: u32 = object.number("gid", 0)?;
            let number = (tile & NUMBER_BITS).saturating_sub(tileset.number("firstgid", 1)?);
            object.set("gid", first.saturating_add(number) & NUMBER_BITS | tile & !NUMBER_BITS);
        }
        self.templates.insert(path.into(), object.clone());
        Ok(object)
    }

    fn resolve(&mut self, own: &Element) -> Result<Resolved, Diagnostic> {
        let template =
            own.given("template").map(|path| self.template(&joined("", path))).transpose()?.unwrap_or_default();
        let mut element = Element { name: own.name.clone(), ..template.clone() };
        let has_size = own.pair::<f64>("width", "height").is_ok_and(|(width, height)| width > 0.0 && height > 0.0);
        for (name, value) in own.attributes.iter().filter(|(_, value)| !value.is_empty()) {
            if has_size || template.get(name).is_none() || !["width", "height"].contains(&&name[..]) {
                element.set(name, value);
            }
        }
        element.children.extend(own.children.iter().cloned());
        let tile = element.number("gid", 0)?;
        let facts = self.art.find(tile).and_then(|(set, number)| self.sources[set].facts.get(&number));
        let (tile_class, inherited) = facts.cloned().unwrap_or_default();
        let class = own.class().or(template.class()).map_or(tile_class, str::to_owned);
        let properties = inherited.into_iter().chain(properties::read(&element, &self.context.warnings)).collect();
        let properties = self.context.classes.complete(Some(&class), properties);
        Ok(Resolved { element, class, properties, tile })
    }

    fn look(&self, Resolved { element, tile, .. }: &Resolved) -> Result<LayerObject, Diagnostic> {
        let is_text = element.child("text").is_some();
        let mut look = LayerObject {
            id: self.objects.len() as u32,
            hidden: !element.flag("visible", true) || is_text,
            opacity: element.number("opacity", 1.0f32)?.clamp(0.0, 1.0),
            ..LayerObject::default()
        };
        let Some((set, _)) = self.art.find(*tile) else {
            look.shape = Some(shapes::outline(element, self.frame.objects_to_pixels())?);
            return Ok(look);
        };
        let usual = (if self.frame.layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0);
        look.tile = *tile;
        look.at = pixel_pair(self.frame.objects_to_pixels() * Point::from(element.pair::<f64>("x", "y")?));
        look.size = element.pair("width", "height")?;
        look.alignment = self.sources[set].alignment.unwrap_or(usual);
        look.rotation = element.number("rotation", 0.0)?;
        Ok(look)
    }

    /// Reads the objects of the layer at `place` among all, and gives the looks of those that need one, in the order drawn.
    pub(super) fn read_objects(
        &mut self,
        element: &Element,
        layer: &Layer,
        place: usize,
    ) -> Result<Vec<LayerObject>, Diagnostic> {
        let to_cells = self.frame.lattice().cells_to_pixels().inverse();
        let offset = offset_of(layer);
        let mut looks: Vec<(f64, LayerObject)> = Vec::new();
        for (number, own) in element.all("object").enumerate() {
            let object = self.resolve(own)?;
            let mut look = self.look(&object)?;
            let outline: Vec<Point> =
                object_outline(&self.art, &look).into_iter().map(|point| to_cells * (point + offset)).collect();
            let mut things = self.things(&object, layer, &outline, &mut look);
            let is_round =
                shapes::shape_of(own).is_some_and(|shape| ["ellipse", "capsule", "text"].contains(&&shape.name[..]));
            let is_plain = look.tile == 0 && own.get("template").is_none() && !is_round && !look.hidden;
            // One that says no more than its thing does needs no shape.
            let is_own =
                self.is_own_layer(element) && is_plain && matches!(&things[..], [thing] if is_exactly(thing, &outline));
            if let ([Thing::Object(thing)], false) = (&mut things[..], is_own) {
                thing.shape = Some(look.id);
                look.anchor = Some(thing.at);
            }
            looks.extend((!is_own).then_some((own.number("y", 0.0)?, look)));
            self.objects.push(SourceObject { place: (place, number), things });
        }
        if element.get("draworder") != Some("index") {
            looks.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(looks.into_iter().map(|(_, look)| look).collect())
    }

    /// `outline` is in cells. An object that only blocks gives no thing, and has that noted in its `look`.
    fn things(&mut self, object: &Resolved, layer: &Layer, outline: &[Point], look: &mut LayerObject) -> Vec<Thing> {
        let area = self.frame.cells();
        let warnings = &self.context.warnings;
        let mut properties = object.properties.clone();
        let is_only_kind = take(&mut properties, names::OBJECT).is_some();
        let class = if is_only_kind { names::OBJECT.into() } else { plain_name(&object.class) };
        let is_line = look.shape.as_ref().is_some_and(|shape| shape.is_line);
        let is_thing = match &class[..] {
            "start" | "save_position" => true,
            "region" => !object.element.own_name().is_empty(),
            _ => is_line && THING_CLASSES.contains(&&class[..]),
        };
        let says_blocks = flag(&properties, &BLOCKING_PROPERTIES, warnings);
        let has_shapes = self.art.find(look.tile).and_then(|(set, number)| self.art.tilesets[set].tiles.get(&number));
        let has_shapes = has_shapes.is_some_and(|tile| !tile.shapes.is_empty());
        look.blocks = says_blocks.filter(|&blocks| has_shapes && !blocks);
        if !is_thing
            && (layer.blocks || class.is_empty() && says_blocks == Some(true) || BLOCKING_NAMES.contains(&&class[..]))
        {
            look.blocks = Some(true);
            return Vec::new();
        }
        let bounds = box_round(outline.iter().copied());
        let whole = Rect::new(0.0, 0.0, area.width().into(), area.height().into());
        let Some(bounds) = bounds.filter(|bounds| !class.is_empty() && bounds.overlaps(whole)) else {
            if !class.is_empty() {
                warnings.add(format!(
                    "an object of class {:.40?} lies off the map, so a game does not have it",
                    object.class
                ));
            }
            return Vec::new();
        };
        let cell = |point: Point| area.nearest(Cell::new((point.x + 1e-3) as u32, (point.y + 1e-3) as u32));
        let middle = cell(bounds.center());
        let name = object.element.own_name();
        let inner = bounds.inflate(-0.5, -0.5);
        let covered = Area::between(cell(inner.origin()), cell(Point::new(inner.x1, inner.y1)));
        if !["save_position", "region"].contains(&&class[..]) && !name.is_empty() {
            properties.entry("name".into()).or_insert(Property::Text(name.into()));
        }
        match &class[..] {
            "start" => {
                let mut start = Start::new(self.player(take(&mut properties, "player"), name), middle);
                start.properties = unspelt(properties);
                vec![Thing::Start(start)]
            }
            "save_position" => {
                let mut position = SavePosition::new(middle);
                position.name = name.into();
                position.side = take(&mut properties, "side").filter(|side| !side.is_empty());
                position.properties = unspelt(properties);
                vec![Thing::Mark(position)]
            }
            "region" if is_thing => {
                let mut region =
                    Region::new(name, if bounds.area() == 0.0 && !is_line { Area::at(middle) } else { covered });
                region.properties = unspelt(properties);
                vec![Thing::Region(region)]
            }
            "bridge" if is_thing => {
                let mut bridge = Bridge::new(middle, middle);
                if let Some(text) = take(&mut properties, "width") {
                    match text.trim().parse().ok().filter(|width| Bridge::WIDTHS.contains(width)) {
                        Some(width) => bridge.width = width,
                        None => warnings.add(format!(
                            "a bridge must be 1 to {} cells wide, not {text:.20}; it is 1",
                            Bridge::WIDTHS.end()
                        )),
                    }
                }
                bridge.properties = unspelt(properties);
                let span = |pair: &[Point]| {
                    (bridge.from, bridge.to) = (cell(pair[0]), cell(pair[1]));
                    Thing::Bridge(bridge.clone())
                };
                outline.windows(2).map(span).collect()
            }
            _ if is_thing => {
                let is_open = flag(&properties, &["open"], warnings) == Some(true);
                take(&mut properties, "open");
                let mut wall = Wall::new(middle, middle);
                wall.gate = (class == "gate").then_some(if is_open { Gate::Open } else { Gate::Closed });
                wall.properties = unspelt(properties);
                let segment = |pair: &[Point]| {
                    (wall.from, wall.to) = (cell(pair[0]), cell(pair[1]));
                    Thing::Wall(wall.clone())
                };
                outline.windows(2).map(segment).collect()
            }
            _ => {
                if let Some(meant) = THING_CLASSES.iter().find(|known| looks_like(&class, known, is_line)) {
                    let cause = format!("an object of class {:.40?} is read as scenery", object.class);
                    let shape = match *meant {
                        "start" | "save_position" => "",
                        "region" => ", with a name",
                        _ => ", on a polyline",
                    };
                    warnings.add(Diagnostic::new(cause).with_help(format!("did you mean `{meant}`{shape}?")));
                }
                take(&mut properties, "blocks");
                // A tile's own shapes say better than its box where it blocks.
                let blocks = says_blocks == Some(true) && !has_shapes;
                let mut thing = Object::new(&object.class, if blocks { covered.first() } else { middle });
                thing.blocks = blocks.then_some((covered.width(), covered.height()));
                thing.properties = unspelt(properties);
                vec![Thing::Object(thing)]
            }
        }
    }

    /// From a start's property, or else its name, or else the first that is free.
    fn player(&mut self, given: Option<String>, name: &str) -> u32 {
        let in_name = Some(name.trim_matches(|letter: char| !letter.is_ascii_digit()))
            .filter(|digits| digits.parse::<u32>().is_ok());
        let said = given.as_deref().or(in_name);
        let number = said.and_then(|text| text.trim().trim_end_matches(".0").parse().ok()).filter(|&player| player > 0);
        let player = number.or_else(|| (1..).find(|player| !self.players.contains(player))).unwrap_or(1);
        if let (Some(said), None) = (said, number) {
            let cause =
                format!("a start is for player {said:.20}, but players are counted from 1; it is player {player}'s");
            self.context.warnings.add(cause);
        }
        self.players.insert(player);
        player
    }
}

fn looks_like(class: &str, known: &str, is_line: bool) -> bool {
    match known {
        "start" => ["player_start", "start_position", "start_point", "starting_point", "starts"].contains(&class),
        "save_position" => strsim::osa_distance(class, known) <= 2,
        // A picture of a bridge is scenery, and its tiles say where it can be crossed.
        "bridge" => is_line && class == "bridges",
        _ => class == known || is_line && class.strip_suffix('s') == Some(known),
    }
}

/// Whether `outline`, in cells, is what Tabor writes for `thing`.
fn is_exactly(thing: &Thing, outline: &[Point]) -> bool {
    let written = crate::tiled::write::outline_of(thing);
    written.len() == outline.len() && written.iter().zip(outline).all(|(a, b)| a.distance(*b) < 0.02)
}
