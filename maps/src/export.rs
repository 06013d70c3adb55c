//! Maps for other tools: a Tiled map with its tileset, and zones and save positions as JSON.

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Cell, Gate, Ground, Map, Medium, Properties, Property, SpotProfile, to_ron_line};
use tabor_formats::nav::Layer;
use tabor_zonegen::{Mover, Navigator, Ranked, Situation, Spacing, Spots};

use crate::pixels::{
    Patch, {self},
};

const TILE: u32 = 16;

/// The files to write for `output`, which is a `.tmx` or a `.json`.
pub fn export(map: &Map, output: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
    match output.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("json") => Ok(vec![(output.to_owned(), export_json(map)?.into_bytes())]),
        Some("tmx") => {
            let name = format!("{}-terrains.png", output.file_stem().unwrap_or_default().display());
            let (xml, png) = export_tmx(map, &name)?;
            Ok(vec![(output.with_file_name(name), png), (output.to_owned(), xml.into_bytes())])
        }
        _ => Err(Diagnostic::new("its name must end in .tmx, for Tiled, or in .json, for zones and save positions")),
    }
}

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\n' | '\t' | '\r' => format!("&#{};", u32::from(character)),
        // XML cannot hold these at all.
        '\0'..'\x20' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}".into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

fn properties<'a>(own: &'a Properties, more: impl IntoIterator<Item = (&'a str, Property)>) -> String {
    let line = |(name, value): (&str, Property)| {
        let kind = match value {
            Property::Flag(_) => "bool",
            Property::Integer(_) => "int",
            Property::Number(_) => "float",
            _ => "string",
        };
        format!("<property name=\"{}\" type=\"{kind}\" value=\"{}\"/>", escaped(name), escaped(&value.to_string()))
    };
    let lines: String = own.iter().map(|(name, value)| (&name[..], value.clone())).chain(more).map(line).collect();
    if lines.is_empty() { lines } else { format!("<properties>{lines}</properties>") }
}

/// Each as its class, its other attributes and its content.
fn objects(map: &Map) -> Vec<(&str, String, String)> {
    let middle = |cell: Cell| format!("x=\"{}\" y=\"{}\"", cell.x * TILE + TILE / 2, cell.y * TILE + TILE / 2);
    let walls = map.walls.iter().map(|wall| {
        let [dx, dy] = [(wall.from.x, wall.to.x), (wall.from.y, wall.to.y)]
            .map(|(from, to)| (i64::from(to) - i64::from(from)) * i64::from(TILE));
        let open = wall.gate.map(|gate| ("open", Property::Flag(gate == Gate::Open)));
        (
            if wall.gate.is_some() { "gate" } else { "wall" },
            middle(wall.from),
            properties(&wall.properties, open) + &format!("<polyline points=\"0,0 {dx},{dy}\"/>"),
        )
    });
    let objects = map.objects.iter().map(|object| {
        let [x, y, width, height] =
            [object.at.x, object.at.y, object.area().width(), object.area().height()].map(|cells| cells * TILE);
        let blocks = object.far_corner().map(|_| ("blocks", Property::Flag(true)));
        (
            &object.kind[..],
            format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\""),
            properties(&object.properties, blocks),
        )
    });
    let starts = map.starts.iter().map(|start| {
        (
            "start",
            middle(start.at),
            properties(&start.properties, [("player", Property::Integer(start.player.into()))]) + "<point/>",
        )
    });
    let marks = map.save_positions.iter().map(|mark| {
        let side = mark.side.clone().map(|side| ("side", Property::Text(side)));
        (
            "save_position",
            format!("name=\"{}\" {}", escaped(&mark.name), middle(mark.at)),
            properties(&mark.properties, side) + "<point/>",
        )
    });
    walls.chain(objects).chain(starts).chain(marks).collect()
}

/// The `.tmx` text, and the PNG of its tileset, which it calls `image_name`.
fn export_tmx(map: &Map, image_name: &str) -> Result<(String, Vec<u8>), Diagnostic> {
    let (width, height, count, objects) = (map.width(), map.height(), map.terrains().len() as u32, objects(map));
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{width}\" \
         height=\"{height}\" tilewidth=\"{TILE}\" tileheight=\"{TILE}\" infinite=\"0\" nextlayerid=\"3\" nextobjectid=\"{}\">\n {}\n \
         <tileset firstgid=\"1\" name=\"terrains\" tilewidth=\"{TILE}\" tileheight=\"{TILE}\" tilecount=\"{count}\" columns=\"{count}\">\n  \
         <image source=\"{}\" width=\"{}\" height=\"{TILE}\"/>\n",
        objects.len() + 1,
        properties(&map.properties, [("tabor_extras", Property::Text(map.extras()))]),
        escaped(image_name),
        count * TILE,
    );
    let mut tiles = RgbaImage::new(count * TILE, TILE);
    for (terrain, id) in map.terrains().iter().zip(0..) {
        let says = [
            ("blocked", Property::Flag(terrain.ground == Ground::Blocked)),
            ("tabor_terrain", Property::Text(to_ron_line(terrain))),
        ];
        xml += &format!("  <tile id=\"{id}\">{}</tile>\n", properties(&Properties::new(), says));
        let swatch = Map::new(1, 1, terrain.clone()).map_err(Diagnostic::new)?;
        for (pixel, at) in
            pixels::terrain(&swatch, Patch { corner: [0; 2], size: [TILE; 2], pixels_per_cell: TILE as f32 })
                .into_iter()
                .zip(0..)
        {
            tiles[(id * TILE + at % TILE, at / TILE)] = Rgba(pixel);
        }
    }
    let row = |y: u32| {
        (0..width)
            .filter_map(|x| map.terrain_at(Cell::new(x, y)))
            .map(|id| (id.index() + 1).to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    let rows = (0..height).map(row).collect::<Vec<_>>().join(",\n");
    xml += &format!(
        " </tileset>\n <layer id=\"1\" name=\"terrain\" width=\"{width}\" height=\"{height}\">\n  <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
    );
    xml += " <objectgroup id=\"2\" name=\"things\" draworder=\"index\">\n";
    for ((class, attributes, content), id) in objects.iter().zip(1..) {
        xml += &format!("  <object id=\"{id}\" type=\"{}\" {attributes}>{content}</object>\n", escaped(class));
    }
    let mut png = std::io::Cursor::new(Vec::new());
    tiles.write_to(&mut png, image::ImageFormat::Png).map_err(Diagnostic::new)?;
    Ok((xml + " </objectgroup>\n</map>\n", png.into_inner()))
}

pub fn spot_json(map: &Map, ranked: &Ranked) -> Value {
    let (spot, mark) = (ranked.spot, ranked.spot.mark.and_then(|mark| map.save_positions.get(mark)));
    let terms = ranked
        .terms
        .iter()
        .map(|term| json!({ "name": term.name, "measured": term.measured, "points": term.points, "most": term.most }));
    json!({
        "at": spot.at,
        "zone": spot.zone.map(|zone| zone.0),
        "score": ranked.score,
        "ways_in": spot.ways_in(),
        "sight_line": spot.sight_line,
        "marked": mark.is_some(),
        "name": mark.map(|mark| &mark.name),
        "side": mark.and_then(|mark| mark.side.as_ref()),
        "open_directions": spot.open_directions().collect::<Vec<_>>(),
        "terms": terms.collect::<Vec<_>>(),
        "flaw": ranked.flaw.map(|flaw| flaw.to_string()),
    })
}

fn export_json(map: &Map) -> Result<String, Diagnostic> {
    let mut navigator =
        Navigator::new(map.grid(), Spacing::default(), &[Mover::WALKER, Mover::BOAT]).map_err(Diagnostic::new)?;
    let (nav, zones) = (navigator.bake(), navigator.add(Mover::WALKER).map_err(Diagnostic::new)?);
    let ranked = Spots::new(map, zones).rank(zones, &SpotProfile::default(), &Situation::default());
    let layer = |layer: &Layer| {
        let zones = layer.zones.iter().map(|zone| {
            let links = zone.links.iter().map(|(to, distance)| json!({ "to": to.0, "distance": f64::from(distance.0) / 12.0 }));
            json!({ "id": zone.id.0, "centre": zone.centre, "area": zone.area, "pocket": zone.is_pocket, "links": links.collect::<Vec<_>>() })
        });
        let row = |y: u32| {
            let ids: Vec<Option<u32>> =
                (0..map.width()).map(|x| layer.zone_at(Cell::new(x, y)).map(|zone| zone.0)).collect();
            ids.chunk_by(PartialEq::eq).map(|run| json!([run.len(), run[0]])).collect::<Vec<_>>()
        };
        let medium = if layer.medium == Medium::Water { "water" } else { "land" };
        json!({ "medium": medium, "zones": zones.collect::<Vec<_>>(), "rows": (0..map.height()).map(row).collect::<Vec<_>>() })
    };
    let starts = map.starts.iter().map(|start| json!({ "player": start.player, "at": start.at }));
    let spots = ranked.iter().filter(|ranked| ranked.flaw.is_none()).map(|ranked| spot_json(map, ranked));
    let (layers, starts, spots): (Vec<_>, Vec<_>, Vec<_>) =
        (nav.layers.iter().map(layer).collect(), starts.collect(), spots.collect());
    Ok(json!({ "version": 1, "width": map.width(), "height": map.height(), "starts": starts, "layers": layers, "spots": spots }).to_string() + "\n")
}
