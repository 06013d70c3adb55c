//! Tiled's maps, with a tileset, a template and a project beside them. What is read is also drawn and exported.

use std::path::Path;

use tabor_formats::library::Library;
use tabor_formats::map::Map;

use crate::art::IMAGE;
use crate::maps::{is_small, use_map};
use crate::pieces::{join, split};
use crate::with_files;

const INFINITE: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="1">
<properties><property name="fog" type="bool" value="true"/></properties>
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"><tile id="1" type="water"/></tileset>
<group name="g" offsetx="8"><layer name="ground" width="2" height="2"><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,2,2,1</chunk></data></layer></group>
<layer name="blocking" width="1" height="1"><data encoding="base64"><chunk x="0" y="0" width="1" height="1">AQAAAA==</chunk></data></layer>
<objectgroup name="o"><object id="1" type="start" x="4" y="4" width="8" height="8" rotation="90" gid="1"/>
<object id="2" type="wall" x="0" y="0"><polyline points="0,0 8,8"/></object></objectgroup></map>"#;
const JSON: &str = r#"{"orientation": "isometric", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 4,
"tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 4, "tilecount": 2, "columns": 2}],
"layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 2, 2, 1]},
{"type": "objectgroup", "name": "o", "objects": [{"id": 1, "type": "tree", "x": 2, "y": 3, "width": 4, "height": 4}]}]}"#;
const WITH_ART: &str = r##"<map orientation="orthogonal" renderorder="left-up" staggeraxis="y" staggerindex="odd" width="3" height="2" tilewidth="4" tileheight="4">
<properties><property name="cells_per_tile" type="int" value="2"/></properties>
<tileset firstgid="1" source="t.tsx"/>
<imagelayer name="sky" offsetx="1" repeatx="1"><image source="ball.png" trans="ff00ff"/></imagelayer>
<layer name="ground" width="3" height="2" opacity="0.5" tintcolor="#80ff0000" offsety="1.5"><data encoding="csv">1,2,3,4,2147483650,536870913</data></layer>
<objectgroup name="collision"><object id="1" template="t.tx" x="4" y="8" rotation="30"/>
<object id="2" x="1" y="1" width="6" height="3"><capsule/></object><object id="3" x="1" y="1" width="3" height="3"><ellipse/></object></objectgroup>
<objectgroup name="o"><object id="4" type="region" name="r" x="0" y="0" width="8" height="4"/>
<object id="5" type="bridge" x="0" y="0"><polyline points="0,0 8,0"/></object></objectgroup></map>"##;
const TILESET: &str = r##"<tileset name="t" tilewidth="4" tileheight="4" tilecount="4" columns="2" margin="0" spacing="0" objectalignment="bottom" tilerendersize="grid">
<tileoffset x="1" y="-1"/><image source="ball.png" width="8" height="8"/>
<tile id="0" type="rock" probability="0.5"><animation><frame tileid="0" duration="10"/><frame tileid="1" duration="20"/></animation></tile>
<tile id="1"><properties><property name="speed" type="int" value="50"/></properties>
<objectgroup><object id="1" x="0" y="0"><polygon points="0,0 4,0 2,3"/></object></objectgroup></tile>
<wangsets><wangset name="w" type="corner" tile="-1"><wangcolor name="a" color="#ff0000" tile="-1" probability="1"/>
<wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>"##;
const TEMPLATE: &str =
    r#"<template><tileset firstgid="1" source="t.tsx"/><object type="rock" gid="2" width="6" height="5"/></template>"#;
const PROJECT: &str = r#"{"propertyTypes": [{"name": "rock", "type": "class", "useAs": ["tile", "object"],
"members": [{"name": "blocks", "type": "bool", "value": true}]}]}"#;

/// A picture of more pixels is sound, and only slow.
const MAX_PIXELS: f64 = 512.0 * 512.0;

/// Its pieces are the map, the tileset, the template and the project.
pub fn map(input: &[u8]) -> bool {
    let name = if input.starts_with(b"{") { "m.tmj" } else { "m.tmx" };
    let mut files: Vec<(&str, &[u8])> =
        [name, "t.tsx", "t.tx", "p.tiled-project"].into_iter().zip(split(input)).collect();
    files.push(("ball.png", &IMAGE));
    with_files(&files, |folder| {
        let path = folder.join(name);
        let Ok((map, _)) = tabor_maps::open_map(&path, None) else { return false };
        if is_small(&map) {
            use_map(&map);
            draw_and_export(&map, &path);
        }
        true
    })
}

pub fn draw_and_export(map: &Map, path: &Path) {
    let (library, _) = tabor_maps::with_art_of(map, path, &Library::default());
    let art = tabor_maps::MapArt::for_tools(map, &library);
    if map.tiles.as_ref().is_some_and(|tiles| tabor_maps::extent(map, tiles, &art.tiles).area() <= MAX_PIXELS) {
        _ = tabor_maps::render(map, &library, None);
    }
    _ = tabor_maps::export(map, path, &library, &path.with_file_name("out.tmx"));
}

pub fn maps() -> Vec<Vec<u8>> {
    let with_art = |orientation: &str| {
        let map = WITH_ART.replace("orthogonal", orientation);
        join([&map, TILESET, TEMPLATE, PROJECT].map(Vec::from))
    };
    [INFINITE, JSON].map(Vec::from).into_iter().chain(["orthogonal", "isometric", "staggered"].map(with_art)).collect()
}
