//! Writes a map as Tiled's `.tmx`, with a tile for each terrain.

use std::io;

use image::{Rgba, RgbaImage};
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use quick_xml::name::QName;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Cell, Gate, Ground, Map, Properties, Property, to_ron_line};

use crate::pixels::{self, Patch};

/// A tile's side, in pixels.
const TILE: u32 = 16;

type Attributes<'a> = [(&'a str, &'a dyn ToString)];

/// Line breaks and tabs are escaped too, or a reader would turn them into spaces.
fn attribute_value(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\n' | '\t' | '\r' => format!("&#{};", u32::from(character)),
        // XML cannot hold these at all.
        '\0'..'\x20' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}".into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

fn tag<'a>(name: &'a str, attributes: &Attributes) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes {
        tag.push_attribute(Attribute { key: QName(key), value: attribute_value(&value.to_string()).into() });
    }
    tag
}

/// The middle of a cell, in pixels.
fn middle(cell: Cell) -> [u32; 2] {
    [cell.x, cell.y].map(|cells| cells * TILE + TILE / 2)
}

/// Each tile and each object stands on one line, so that an edit is a small diff.
struct TmxWriter {
    xml: quick_xml::Writer<Vec<u8>>,
    objects_written: usize,
}

impl TmxWriter {
    fn start(&mut self, name: &str, attributes: &Attributes) -> io::Result<()> {
        self.xml.write_event(Event::Start(tag(name, attributes)))
    }

    fn empty(&mut self, name: &str, attributes: &Attributes) -> io::Result<()> {
        self.xml.write_event(Event::Empty(tag(name, attributes)))
    }

    fn end(&mut self, name: &str) -> io::Result<()> {
        self.xml.write_event(Event::End(BytesEnd::new(name)))
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.xml.write_event(Event::Text(BytesText::new(text)))
    }

    fn new_line(&mut self, indent: usize) -> io::Result<()> {
        self.text(&format!("\n{:indent$}", ""))
    }

    /// Writes `own` and then `more`, or nothing if there are none.
    fn properties<'a>(
        &mut self,
        own: &'a Properties,
        more: impl IntoIterator<Item = (&'a str, Property)>,
    ) -> io::Result<()> {
        let all: Vec<_> = own.iter().map(|(name, value)| (&name[..], value.clone())).chain(more).collect();
        if all.is_empty() {
            return Ok(());
        }
        self.start("properties", &[])?;
        for (name, value) in all {
            let kind = match value {
                Property::Flag(_) => "bool",
                Property::Integer(_) => "int",
                Property::Number(_) => "float",
                _ => "string",
            };
            self.empty("property", &[("name", &name), ("type", &kind), ("value", &value)])?;
        }
        self.end("properties")
    }

    fn tileset(&mut self, map: &Map, image_name: &str) -> io::Result<()> {
        let count = map.terrains().len() as u32;
        self.new_line(1)?;
        self.start(
            "tileset",
            &[
                ("firstgid", &1),
                ("name", &"terrains"),
                ("tilewidth", &TILE),
                ("tileheight", &TILE),
                ("tilecount", &count),
                ("columns", &count),
            ],
        )?;
        self.new_line(2)?;
        self.empty("image", &[("source", &image_name), ("width", &(count * TILE)), ("height", &TILE)])?;
        for (id, terrain) in map.terrains().iter().enumerate() {
            let blocked = ("blocked", Property::Flag(terrain.ground == Ground::Blocked));
            let whole = ("tabor_terrain", Property::Text(to_ron_line(terrain)));
            self.new_line(2)?;
            self.start("tile", &[("id", &id)])?;
            self.properties(&Properties::new(), [blocked, whole])?;
            self.end("tile")?;
        }
        self.new_line(1)?;
        self.end("tileset")
    }

    fn terrain_layer(&mut self, map: &Map) -> io::Result<()> {
        let row = |y: u32| {
            let terrains = (0..map.width()).filter_map(|x| map.terrain_at(Cell::new(x, y)));
            terrains.map(|id| (id.index() + 1).to_string()).collect::<Vec<_>>().join(",")
        };
        let rows: Vec<String> = (0..map.height()).map(row).collect();
        self.new_line(1)?;
        self.start("layer", &[("id", &1), ("name", &"terrain"), ("width", &map.width()), ("height", &map.height())])?;
        self.new_line(2)?;
        self.start("data", &[("encoding", &"csv")])?;
        self.text(&format!("\n{}\n", rows.join(",\n")))?;
        self.end("data")?;
        self.new_line(1)?;
        self.end("layer")
    }

    fn start_object(&mut self, class: &str, attributes: &Attributes) -> io::Result<()> {
        self.objects_written += 1;
        let id = self.objects_written;
        let first: &Attributes = &[("id", &id), ("type", &class)];
        self.new_line(2)?;
        self.start("object", &[first, attributes].concat())
    }

    fn object_layer(&mut self, map: &Map) -> io::Result<()> {
        self.new_line(1)?;
        self.start("objectgroup", &[("id", &2), ("name", &"things"), ("draworder", &"index")])?;
        for wall in &map.walls {
            let [x, y] = middle(wall.from);
            let [to_x, to_y] = middle(wall.to).map(i64::from);
            let points = format!("0,0 {},{}", to_x - i64::from(x), to_y - i64::from(y));
            self.start_object(if wall.gate.is_some() { "gate" } else { "wall" }, &[("x", &x), ("y", &y)])?;
            self.properties(&wall.properties, wall.gate.map(|gate| ("open", Property::Flag(gate == Gate::Open))))?;
            self.empty("polyline", &[("points", &points)])?;
            self.end("object")?;
        }
        for object in &map.objects {
            let area = object.area();
            let [x, y, width, height] =
                [object.at.x, object.at.y, area.width(), area.height()].map(|cells| cells * TILE);
            self.start_object(&object.kind, &[("x", &x), ("y", &y), ("width", &width), ("height", &height)])?;
            self.properties(&object.properties, object.far_corner().map(|_| ("blocks", Property::Flag(true))))?;
            self.end("object")?;
        }
        for start in &map.starts {
            let [x, y] = middle(start.at);
            self.start_object("start", &[("x", &x), ("y", &y)])?;
            self.properties(&start.properties, [("player", Property::Integer(start.player.into()))])?;
            self.empty("point", &[])?;
            self.end("object")?;
        }
        for position in &map.save_positions {
            let [x, y] = middle(position.at);
            self.start_object("save_position", &[("name", &position.name), ("x", &x), ("y", &y)])?;
            self.properties(&position.properties, position.side.clone().map(|side| ("side", Property::Text(side))))?;
            self.empty("point", &[])?;
            self.end("object")?;
        }
        self.new_line(1)?;
        self.end("objectgroup")
    }
}

/// The bytes of the `.tmx`. `image_name` is the file that holds its [`tileset_image`].
pub fn write_tmx(map: &Map, image_name: &str) -> io::Result<Vec<u8>> {
    let objects = map.walls.len() + map.objects.len() + map.starts.len() + map.save_positions.len();
    let mut tmx = TmxWriter { xml: quick_xml::Writer::new(Vec::new()), objects_written: 0 };
    tmx.xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    tmx.new_line(0)?;
    tmx.start(
        "map",
        &[
            ("version", &"1.8"),
            ("orientation", &"orthogonal"),
            ("renderorder", &"right-down"),
            ("width", &map.width()),
            ("height", &map.height()),
            ("tilewidth", &TILE),
            ("tileheight", &TILE),
            ("infinite", &0),
            ("nextlayerid", &3),
            ("nextobjectid", &(objects + 1)),
        ],
    )?;
    tmx.new_line(1)?;
    tmx.properties(&map.properties, [("tabor_extras", Property::Text(map.extras()))])?;
    tmx.tileset(map, image_name)?;
    tmx.terrain_layer(map)?;
    tmx.object_layer(map)?;
    tmx.new_line(0)?;
    tmx.end("map")?;
    tmx.new_line(0)?;
    Ok(tmx.xml.into_inner())
}

/// A PNG with one tile for each of the map's terrains, side by side.
pub fn tileset_image(map: &Map) -> Result<Vec<u8>, Diagnostic> {
    let mut image = RgbaImage::new(map.terrains().len() as u32 * TILE, TILE);
    let patch = Patch { corner: [0; 2], size: [TILE; 2], pixels_per_cell: TILE as f32 };
    for (terrain, id) in map.terrains().iter().zip(0..) {
        let swatch = Map::new(1, 1, terrain.clone())?;
        for (pixel, index) in pixels::terrain(&swatch, patch).into_iter().zip(0..) {
            image[(id * TILE + index % TILE, index / TILE)] = Rgba(pixel);
        }
    }
    let mut png = io::Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).map_err(Diagnostic::new)?;
    Ok(png.into_inner())
}
