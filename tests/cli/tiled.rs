use serde_json::json;
use tabor_formats::map::{Cell, Ground, Map};

use crate::sandbox::{BLUE, RED, Sandbox, corpus, files_under, strip};

const TILESET: &str = r#"<tileset name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2">
<image source="tiles.png" width="2" height="1"/>
<tile id="1"><properties><property name="blocked" type="bool" value="true"/></properties></tile></tileset>"#;

/// Three cells by two, of which the middle one at the top blocks.
fn tmx(orientation: &str, data: &str, more: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="{orientation}" width="3" height="2" tilewidth="1" tileheight="1">
<tileset firstgid="1" source="set/t.tsx"/>
<group name="all"><layer name="ground" width="3" height="2">{data}</layer></group>{more}</map>"#
    )
}

const CSV: &str = r#"<data encoding="csv">1,2147483650,1,1,1,1</data>"#;

fn with_tileset() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("set/t.tsx", TILESET);
    sandbox.save("set/tiles.png", &strip(&[RED, BLUE]));
    sandbox
}

pub fn import(sandbox: &Sandbox, name: &str) -> Map {
    sandbox.ok(&["map", "import", name, "-o", "out.map.ron"]);
    Map::load(sandbox.path("out.map.ron")).unwrap()
}

pub fn blocked(map: &Map) -> Vec<Cell> {
    map.area().cells().filter(|&cell| map.grid().ground(cell) == Ground::Blocked).collect()
}

#[test]
fn every_encoding_and_json_give_the_same_map() {
    let sandbox = with_tileset();
    let xml: String = [1, 2, 1, 1, 1, 1].map(|tile| format!("<tile gid=\"{tile}\"/>")).concat();
    let base64 = r#"<data encoding="base64">AQAAAAIAAAABAAAAAQAAAAEAAAABAAAA</data>"#;
    for data in [CSV, &format!("<data>{xml}</data>"), base64] {
        sandbox.write("a map.TMX", format!("\u{feff}{}", tmx("orthogonal", data, "").replace('\n', "\r\n")));
        assert_eq!(blocked(&import(&sandbox, "a map.TMX")), [Cell::new(1, 0)]);
    }
    let chunks = json!([{ "x": -3, "y": -2, "width": 3, "height": 2, "data": [1, 2, 1, 1, 1, 1] }]);
    let layers = json!([{ "type": "tilelayer", "name": "ground", "chunks": chunks }]);
    let tmj = json!({ "type": "map", "orientation": "orthogonal", "infinite": true, "width": 9, "height": 9,
        "tilewidth": 1, "tileheight": 1, "tilesets": [{ "firstgid": 1, "source": "set/t.tsx" }], "layers": layers });
    sandbox.write("b.tmj", tmj.to_string());
    let map = import(&sandbox, "b.tmj");
    assert_eq!((blocked(&map), map.width()), (vec![Cell::new(14, 14)], 16), "Tiled rounds out to chunks of 16");
}

#[test]
fn starts_and_save_positions_come_across() {
    let sandbox = with_tileset();
    sandbox.write("spot.tx", r#"<template><object class="save_position" name="Nook"><point/></object></template>"#);
    let objects = r#"<objectgroup name="o"><object id="1" type="start" x="0.5" y="1.5"><point/></object>
<object id="2" template="spot.tx" x="2.5" y="0.5"/></objectgroup><imagelayer name="sky"/>"#;
    sandbox.write("m.tmx", tmx("orthogonal", CSV, objects));

    let map = import(&sandbox, "m.tmx");
    assert_eq!((map.starts[0].at, map.save_positions[0].at), (Cell::new(0, 1), Cell::new(2, 0)));
    assert_eq!(map.save_positions[0].name, "Nook");
    sandbox.write("m.tmx", tmx("orthogonal", CSV, ""));
    sandbox.ok(&["map", "render", "m.tmx", "-o", "m.png"]);
    assert_eq!(sandbox.open("m.png").get_pixel(1, 0).0, BLUE);
}

#[test]
fn what_cannot_be_read_is_named() {
    let sandbox = with_tileset();
    sandbox.write("m.tmx", tmx("hexagonal", CSV, ""));
    sandbox.refuses(&["zones", "m.tmx"], &["m.tmx", "hexagonal"]);
    sandbox.write("m.tmx", tmx("orthogonal", CSV, ""));
    sandbox.refuses(&["zones", "m.tmx", "--blocking-layer", "grond"], &["did you mean `ground`"]);
    std::fs::remove_file(sandbox.path("set/t.tsx")).unwrap();
    sandbox.refuses(&["zones", "m.tmx"], &["t.tsx"]);
}

#[test]
fn a_map_comes_back_whole_from_tiled_with_awkward_names() {
    let sandbox = Sandbox::new();
    let mut map = Map::parse("", include_bytes!("../../samples/game/maps/old-town.map.ron")).unwrap();
    map.save_positions[0].name = "<\"Tom\" & Zoë>\nhere".into();
    sandbox.write("town.map.ron", map.to_ron());
    sandbox.ok(&["map", "export", "town.map.ron", "-o", "for tiled/town.tmx"]);
    assert!(import(&sandbox, "for tiled/town.tmx") == map);
    sandbox.ok(&["map", "export", "town.map.ron", "-o", "town.json"]);
    let exported: serde_json::Value = serde_json::from_str(&sandbox.text("town.json")).unwrap();
    assert_eq!(exported["spots"], sandbox.json(&["spots", "town.map.ron"])["spots"]);
}

#[test]
fn images_give_heights_and_blocking() {
    let sandbox = Sandbox::new();
    sandbox.save("i.png", &strip(&[[0, 0, 0, 255], [255; 4], [255; 4], [255; 4], [255; 4]]));
    sandbox.ok(&["map", "import", "--mask", "i.png", "--heights", "i.png", "-o", "m.map.ron"]);
    let map = Map::load(sandbox.path("m.map.ron")).unwrap();
    assert_eq!((blocked(&map), &map.heights().values()[..2]), (vec![Cell::new(0, 0)], &[0, 255][..]));
}

#[test]
fn every_corpus_map_imports_or_is_refused_for_its_orientation() {
    let Some(folder) = corpus().map(|corpus| corpus.join("tiled")) else { return };
    let sandbox = Sandbox::new();
    let mut pictures = Vec::new();
    for name in files_under(&folder).into_iter().filter(|name| name.ends_with(".tmx")) {
        let path = folder.join(&name).display().to_string();
        let run = sandbox.run(&["map", "import", &path, "-o", "m.map.ron"]);
        let is_other = ["is hexagonal", "is oblique"].iter().any(|kind| run.stderr.contains(kind));
        assert_eq!(run.code, Some(i32::from(is_other)), "{name}: {}", run.stderr);
        if ["base64", "base64_gzip", "base64_zlib", "base64_zstandard"]
            .iter()
            .any(|it| name.ends_with(&format!("_{it}.tmx")))
        {
            sandbox.ok(&["map", "render", &path, "-o", "m.png"]);
            pictures.push(sandbox.open("m.png"));
        }
    }
    assert!(pictures.len() == 4 && pictures.iter().all(|picture| *picture == pictures[0]));
}
