//! The tools on tile layers, with no window.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use tabor_formats::map::tiles::FLIP_X;
use tabor_formats::map::{Area, Cell, Ground, Map};
use tabor_mapedit::{Document, Paint, Selection, Stamp, Symmetry, Tool, ToolState};
use tabor_maps::tiles::{WangBrush, stale_cell};

use crate::document::{drag, water};

/// Places in the sample's list of layers, and numbers of its tiles.
const GROUND: usize = 0;
const TREES: usize = 3;
const OAK: u32 = 41;
const WATER: WangBrush = WangBrush { tileset: 0, set: 0, terrain: 2 };

pub fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/tiled")
}

/// Its tiles have two cells by two, and there is open grass round the cell 40, 80.
fn lakeside(layer: usize, paint: Paint) -> (Document, ToolState) {
    let (map, _) = tabor_maps::open_map(&samples().join("lakeside.tmx"), None).unwrap();
    let mut tool_state = ToolState::default();
    tool_state.layer = layer;
    tool_state.paint = paint;
    (Document::new(map).unwrap(), tool_state)
}

fn tile(map: &Map, layer: usize, at: (u32, u32)) -> u32 {
    map.tiles.as_ref().unwrap().layers[layer].tiles.get(at.into())
}

#[test]
fn a_tree_blocks_its_own_tile_and_its_mirror_image_until_it_is_undone() {
    let (mut document, mut tool_state) = lakeside(TREES, Paint::Stamp(Stamp::of(OAK)));
    let before = document.map().clone();
    tool_state.symmetry = Symmetry::HalfTurn;
    drag(&mut document, &mut tool_state, Tool::Brush, &[(31, 90)]);
    let map = document.map();
    assert_eq!([tile(map, TREES, (15, 45)), tile(map, TREES, (96, 34))], [OAK, OAK | FLIP_X]);
    let changed: Vec<Cell> =
        map.area().cells().filter(|&cell| map.terrain_at(cell) != before.terrain_at(cell)).collect();
    assert_eq!((changed.len(), changed[4]), (8, Cell::new(30, 90)));
    assert!(changed.iter().all(|&cell| map.bare_cover(cell).ground == Ground::Blocked));
    document.undo();
    assert!(*document.map() == before);
}

#[test]
fn the_terrain_brush_puts_a_shore_round_its_water() {
    let (mut document, mut tool_state) = lakeside(GROUND, Paint::Wang(WATER));
    let before = water(document.map()).len();
    drag(&mut document, &mut tool_state, Tool::Brush, &[(30, 90)]);
    // A tile's number is 1 more than the bits of its wet corners, clockwise from the top right.
    let rows = [44, 45, 46].map(|y| [14, 15, 16].map(|x| tile(document.map(), GROUND, (x, y)) - 1));
    assert_eq!(rows, [[0b0010, 0b0110, 0b0100], [0b0011, 0b1111, 0b1100], [0b0001, 0b1001, 0b1000]]);
    assert_eq!(water(document.map()).len() - before, 16);
}

#[test]
fn a_copy_takes_the_tiles_of_every_layer() {
    let (mut document, mut tool_state) = lakeside(TREES, Paint::Stamp(Stamp::of(OAK)));
    drag(&mut document, &mut tool_state, Tool::Brush, &[(30, 90)]);
    tool_state.selection = Selection::Area(Area::between(Cell::new(30, 90), Cell::new(33, 93)));
    tool_state.pasting = tool_state.copy(document.map());
    tool_state.press(&mut document, Cell::new(113, 81));
    let map = document.map();
    assert_eq!([tile(map, TREES, (56, 40)), tile(map, GROUND, (57, 41))], [OAK, 1]);
    assert_eq!(map.bare_cover(Cell::new(115, 83)).ground, Ground::Land, "the copy's grass has replaced the lake");
}

#[test]
fn after_any_strokes_the_ground_is_what_the_tiles_say_and_undoing_them_gives_the_map_back() {
    let (mut document, mut tool_state) = lakeside(GROUND, Paint::Terrain);
    let before = document.map().clone();
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let stamp = Stamp { width: 2, tiles: (0..4).map(|_| rng.u32(..45) | rng.u32(..8) << 29).collect() }.turned();
        tool_state.paint = [Paint::Stamp(stamp), Paint::Wang(WATER)][rng.usize(..2)].clone();
        tool_state.layer = rng.usize(..4);
        tool_state.symmetry = Symmetry::ALL[rng.usize(..Symmetry::ALL.len())].0;
        let tool = [Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Fill, Tool::Select][rng.usize(..5)];
        let cells = [(); 2].map(|()| (rng.u32(..60), rng.u32(..60)));
        drag(&mut document, &mut tool_state, tool, &cells);
        assert_eq!(stale_cell(document.map()), None, "{tool:?}");
    }
    assert!(Map::parse("", document.map().to_ron().as_bytes()).unwrap() == *document.map());
    while document.can_undo() {
        document.undo();
    }
    assert!(*document.map() == before);
}
