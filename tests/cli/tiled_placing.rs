//! Tiled's tiles and objects show, and block, where Tiled shows them.

use image::{Rgba, RgbaImage};
use tabor_formats::map::tiles::Depth;
use tabor_formats::map::{Cell, Ground, Map, Property};

use crate::sandbox::{BLUE, RED, Sandbox};
use crate::tiled::{blocked, import};

/// Tile 1 is a red square that blocks. Tile 2 is three tiles wide and two high, and only its red top right corner blocks.
const TILESETS: &str = r#"
<tileset firstgid="1" name="small" tilewidth="10" tileheight="10"><image source="small.png"/>
 <tile id="0"><objectgroup><object x="0" y="0" width="10" height="10"/></objectgroup></tile></tileset>
<tileset firstgid="2" name="large" tilewidth="30" tileheight="20"><image source="large.png"/>
 <tile id="0"><objectgroup><object x="20" y="0" width="10" height="10"/></objectgroup></tile></tileset>"#;
const FLIP_X: u32 = 1 << 31;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// Eight tiles by eight, each of 10 pixels.
fn with_map(content: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save("small.png", &RgbaImage::from_pixel(10, 10, Rgba(RED)));
    sandbox.save("large.png", &RgbaImage::from_fn(30, 20, |x, y| Rgba(if x >= 20 && y < 10 { RED } else { BLUE })));
    let size = r#"width="8" height="8" tilewidth="10" tileheight="10""#;
    sandbox.write("m.tmx", format!(r#"<map orientation="orthogonal" {size}>{TILESETS}{content}</map>"#));
    sandbox
}

/// With `tile` at column 2 of row 4.
fn layer(attributes: &str, tile: u32) -> String {
    let tiles: Vec<String> = (0..64).map(|place| if place == 34 { tile } else { 0 }.to_string()).collect();
    format!(r#"<layer {attributes} width="8" height="8"><data encoding="csv">{}</data></layer>"#, tiles.join(","))
}

fn objects(content: &str) -> String {
    format!(r#"<objectgroup name="o">{content}</objectgroup>"#)
}

fn render(sandbox: &Sandbox) -> RgbaImage {
    sandbox.ok(&["map", "render", "m.tmx", "-o", "m.png"]);
    sandbox.open("m.png")
}

#[test]
fn a_tile_blocks_where_its_picture_lies() {
    let cases = [
        (layer("", 1), vec![(2, 4)]),
        (layer(r#"offsetx="30" offsety="10""#, 1), vec![(5, 5)]),
        (layer(r#"x="1" y="2""#, 1), vec![(3, 6)]),
        (format!(r#"<group offsetx="10">{}</group>"#, layer(r#"offsetx="20""#, 1)), vec![(5, 4)]),
        (layer("", 2), vec![(4, 3)]),
        (layer("", 2 | FLIP_X), vec![(2, 3)]),
        (layer("", 2 | FLIP_DIAGONAL), vec![(2, 4)]),
        (objects(r#"<object gid="2" x="10" y="70"/>"#), vec![(3, 5)]),
        (objects(r#"<object gid="2" x="10" y="70" width="60" height="20"/>"#), vec![(5, 5), (6, 5)]),
        (objects(r#"<object gid="2" x="10" y="10" rotation="90"/>"#), vec![(2, 3)]),
    ];
    for (content, cells) in cases {
        let sandbox = with_map(&content);
        let cells: Vec<Cell> = cells.into_iter().map(Cell::from).collect();
        let map = import(&sandbox, "m.tmx");
        assert_eq!(blocked(&map), cells, "{content}");
        let picture = render(&sandbox);
        let is_red = |cell: &Cell| picture.get_pixel(10 * cell.x + 5, 10 * cell.y + 5).0 == RED;
        assert_eq!(map.area().cells().filter(is_red).collect::<Vec<_>>(), cells, "{content}");
    }
}

#[test]
fn a_tile_of_several_cells_blocks_only_those_under_its_shape() {
    let sandbox = with_map(&layer("", 1));
    let finer = r#"<properties><property name="Cells Per Tile" type="int" value="5"/></properties><tileset"#;
    let source = sandbox.text("m.tmx").replacen("<tileset", finer, 1);
    sandbox.write(
        "m.tmx",
        source.replacen(r#"x="0" y="0" width="10" height="10""#, r#"x="2" y="8" width="4" height="2""#, 1),
    );
    let map = import(&sandbox, "m.tmx");
    assert_eq!((map.width(), blocked(&map)), (40, vec![Cell::new(11, 24), Cell::new(12, 24)]));
}

#[test]
fn a_capsule_has_straight_sides_and_an_ellipse_does_not() {
    for (shape, in_top_row) in [("capsule", 8), ("ellipse", 6)] {
        let object = format!(r#"<object type="solid" x="0" y="2" width="80" height="26"><{shape}/></object>"#);
        let cells = blocked(&import(&with_map(&objects(&object)), "m.tmx"));
        assert_eq!(cells.iter().filter(|cell| cell.y == 0).count(), in_top_row, "{shape}");
    }
}

#[test]
fn on_an_isometric_map_an_object_turns_on_the_screen() {
    let sandbox = Sandbox::new();
    let wall = r#"<object type="wall" x="72" y="8" rotation="90"><polyline points="0,0 64,0"/></object>"#;
    let size = r#"width="12" height="12" tilewidth="32" tileheight="16""#;
    sandbox.write("m.tmx", format!(r#"<map orientation="isometric" {size}>{}</map>"#, objects(wall)));
    // It runs 64 pixels right and 32 down. Turned, it runs 32 left and 64 down.
    let wall = &import(&sandbox, "m.tmx").walls[0];
    assert_eq!((wall.from, wall.to), (Cell::new(4, 0), Cell::new(7, 5)));
}

#[test]
fn an_object_has_what_its_template_and_its_class_give_it_unless_it_says_otherwise() {
    let placed = r#"<object template="t.tx" type="Start" x="15" y="15"/><object template="t.tx" x="35" y="35"/>"#;
    let sandbox = with_map(&objects(placed));
    sandbox.write("t.tx", r#"<template><object class="Well" width="10" height="10"/></template>"#);
    let members =
        r#"[{"name": "Blocks", "type": "bool", "value": true}, {"name": "depth", "type": "int", "value": 9}]"#;
    sandbox.write("game.tiled-project", format!(r#"{{"propertyTypes": [{{"name": "Well", "members": {members}}}]}}"#));
    let map = import(&sandbox, "m.tmx");
    assert_eq!((map.starts[0].at, map.objects.len()), (Cell::new(2, 2), 1));
    assert_eq!((map.objects[0].blocks.is_some(), &map.objects[0].properties["depth"]), (true, &Property::Integer(9)));
}

#[test]
fn what_looks_meant_but_is_not_understood_gets_a_warning() {
    let with_property = |property: &str| {
        let tile = format!(r#"<tile id="0"><properties><property {property}/></properties></tile>"#);
        format!(r#"<tileset firstgid="9" name="more" tilewidth="10" tileheight="10">{tile}</tileset>{}"#, layer("", 9))
    };
    let cases = [
        (with_property(r#"name="ground" value="ocean""#), "shallows"),
        (with_property(r#"name="walkabel" value="false""#), "did you mean `walkable`"),
        (with_property(r#"name="cost" type="float" value="2,5""#), "no float"),
        (layer(r#"name="My Obstacles""#, 1), "looks like a blocking layer"),
        (objects(r#"<object type="start" name="P0" x="5" y="5"/>"#), "counted from 1"),
        (objects(r#"<object type="wall" x="-50" y="5"><polyline points="0,0 9,0"/></object>"#), "off the map"),
    ];
    for (content, words) in cases {
        let warnings = with_map(&content).ok(&["map", "import", "m.tmx", "-o", "m.map.ron"]).stderr;
        assert!(warnings.contains(words), "{content}: {warnings}");
    }
    let map = import(&with_map(&with_property(r#"name="GROUND" value="Water""#)), "m.tmx");
    assert_eq!(map.bare_cover(Cell::new(2, 4)).ground, Ground::Water);
}

#[test]
fn opacity_tints_and_blend_modes_show() {
    let at_tile = |content: &str| render(&with_map(content)).get_pixel(25, 45).0;
    // Tiled rounds a fifth of 255 down to 50.
    assert_eq!(at_tile(&layer(r#"opacity="0.2""#, 1))[3], 50);
    assert_eq!(at_tile(&objects(r#"<object gid="1" x="20" y="50" opacity="0.2"/>"#))[3], 50);
    assert_eq!(at_tile(&layer(r##"tintcolor="#000000""##, 1)), [0, 0, 0, 255]);
    let lighter: [u8; 4] = std::array::from_fn(|channel| RED[channel].max(BLUE[channel]));
    assert_eq!(at_tile(&(layer("", 2) + &layer(r#"mode="lighten""#, 1))), lighter);
}

#[test]
fn a_staggered_map_has_its_neighbours_side_by_side() {
    let sandbox = Sandbox::new();
    let size = r#"width="2" height="3" tilewidth="20" tileheight="10" staggeraxis="y" staggerindex="odd""#;
    let start = |player: u32, x: u32, y: u32| format!(r#"<object type="start" name="{player}" x="{x}" y="{y}"/>"#);
    let starts = objects(&(start(1, 10, 5) + &start(2, 20, 10)));
    sandbox.write("m.tmx", format!(r#"<map orientation="staggered" {size}>{starts}</map>"#));
    let map: Map = import(&sandbox, "m.tmx");
    assert_eq!(map.starts[1].at, Cell::new(map.starts[0].at.x + 1, map.starts[0].at.y));
    assert_eq!(map.area().cells().count() - blocked(&map).len(), 6, "what lies outside Tiled's rectangle blocks");
}

#[test]
fn a_numbered_layer_that_is_named_over_lies_above_the_units() {
    let layers = ["Over2", "ROOF 1", "Overgrowth"].map(|name| layer(&format!(r#"name="{name}""#), 1));
    let sandbox = with_map(&layers.concat());
    sandbox.ok(&["map", "import", "m.tmx", "-o", "m.map.ron"]);
    let map = Map::parse("", &sandbox.read("m.map.ron")).unwrap();
    let depths: Vec<Depth> = map.tiles.unwrap().layers.iter().map(|layer| layer.depth).collect();
    assert_eq!(depths, [Depth::Above, Depth::Above, Depth::Sorted]);
}
