//! Maps in every format that is read, and their baked zones.

use tabor_formats::map::{Cell, Ground, Map};
use tabor_formats::nav::Nav;
use tabor_zonegen::{Mover, Navigator, Spacing, Spots};

use crate::pieces::{seeds_of, to_container};
use crate::{fixture, with_files};

/// Larger maps are sound, and only slow.
const MAX_CELLS: u32 = 64 * 64;
const TILED_XML: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="1">
<properties><property name="fog" type="bool" value="true"/></properties>
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"><tile id="1" type="water"/></tileset>
<group name="g" offsetx="8"><layer name="ground" width="2" height="2"><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,2,2,1</chunk></data></layer></group>
<layer name="blocking" width="1" height="1"><data encoding="base64"><chunk x="0" y="0" width="1" height="1">AQAAAA==</chunk></data></layer>
<objectgroup name="o"><object id="1" type="start" x="4" y="4" width="8" height="8" rotation="90" gid="1"/>
<object id="2" type="wall" x="0" y="0"><polyline points="0,0 8,8"/></object></objectgroup></map>"#;
const TILED_JSON: &str = r#"{"orientation": "isometric", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 4,
"tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 4, "tilecount": 2, "columns": 2}],
"layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 2, 2, 1]},
{"type": "objectgroup", "name": "o", "objects": [{"id": 1, "type": "tree", "x": 2, "y": 3, "width": 4, "height": 4}]}]}"#;

pub fn map(input: &[u8]) -> bool {
    let name = match input.first() {
        Some(b'<') => "m.tmx",
        Some(b'{') => "m.tmj",
        Some(b't') => "m.map",
        _ => "m.map.ron",
    };
    let Ok((map, _)) = with_files(&[(name, input)], |folder| tabor_maps::open_map(&folder.join(name), None)) else {
        return false;
    };
    if map.width() * map.height() <= MAX_CELLS {
        assert!(Map::parse("", map.to_ron().as_bytes()).expect("what is written is read").to_ron() == map.to_ron());
        let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[]).expect("it is small");
        let zones = navigator.add(Mover::WALKER).expect("it is small");
        _ = tabor_maps::map_problems(&map, zones, &Spots::new(&map, zones), &Default::default());
    }
    true
}

pub fn maps() -> Vec<Vec<u8>> {
    vec![
        fixture("map-v1.map.ron"),
        TILED_XML.into(),
        TILED_JSON.into(),
        "type octile\nheight 2\nwidth 3\nmap\n.@T\nSW.\n".into(),
    ]
}

pub fn nav(input: &[u8]) -> bool {
    let Ok(nav) = Nav::from_bytes(&to_container(input)) else { return false };
    for layer in nav.layers.iter() {
        _ = layer.zone_at(Cell::new(3, 3));
    }
    let map = Map::parse("", &fixture("map-v1.map.ron")).expect("it is sound");
    nav.matches_map(&map);
    if let Ok(mut navigator) = Navigator::from_nav(map.grid(), &nav) {
        let last = map.area().last();
        for ground in [Ground::Blocked, Ground::Land] {
            _ = navigator.zones(Mover::WALKER).map(|zones| zones.path(Cell::new(0, 0), last));
            navigator.edit(Cell::new(4, 0).line_to(last).map(|cell| (cell, ground)));
        }
    }
    true
}

pub fn navs() -> Vec<Vec<u8>> {
    let map = Map::parse("", &fixture("map-v1.map.ron")).expect("it is sound");
    let with_tables = tabor_maps::bake(&map).expect("it is small").to_bytes();
    [fixture("nav-v1.nav"), with_tables].into_iter().flat_map(seeds_of).collect()
}
