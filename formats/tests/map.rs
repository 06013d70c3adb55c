//! Map sources and nav files. The fixtures stand for their format version for good.

use tabor_formats::map::{Cell, Ground, Map, Medium, Property};
use tabor_formats::nav::Nav;

const SOURCE: &str = include_str!("fixtures/map-v1.map.ron");
const NAV: &[u8] = include_bytes!("fixtures/nav-v1.nav");
const MOVING_AI: &str = "type octile\nheight 2\nwidth 3\nmap\n.@W\nGST\n";

fn parse(text: impl AsRef<[u8]>) -> Map {
    Map::parse("test", text.as_ref()).unwrap()
}

fn picture(map: &Map) -> Vec<String> {
    let grid = map.grid();
    let symbol = |x, y| ['#', '.', '~', '-'][grid.ground(Cell::new(x, y)) as usize];
    (0..map.height()).map(|y| (0..map.width()).map(|x| symbol(x, y)).collect()).collect()
}

/// The errors for `text` with one replacement made in it.
fn errors(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from));
    Map::parse("test", text.replacen(from, to, 1).as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_version_1_source_with_tiles_opens_whole() {
    let source = include_str!("fixtures/map-v1-tiles.map.ron");
    let map = parse(source);
    assert_eq!(map.to_ron(), source);
    assert_eq!((map.regions[0].to, map.bridges[0].to), (Cell::new(1, 2), Cell::new(3, 1)));
    assert_eq!(map.terrains().iter().map(|terrain| terrain.speed.percent()).collect::<Vec<_>>(), [60, 100, 50]);
    assert_eq!(map.tiles.unwrap().layers[0].opacity, 0.8);
}

#[test]
fn a_version_1_source_opens_whole() {
    let map = parse(SOURCE);
    let expected = [
        "##..##.~~.......",
        "###.##.~~.......",
        "....##.~~.......",
        ".......--.......",
        ".......~~..#..##",
        ".......~~.......",
        ".......~~..#....",
        ".......~~.#.....",
    ];
    assert_eq!(picture(&map), expected);
    assert_eq!(map.properties["title"], Property::Text("Le \"Moulin\" d'été".into()));
    let numbers = ["peace_time", "gravity", "fog"].map(|name| map.properties[name].clone());
    assert_eq!(numbers, [Property::Integer(300), Property::Number(9.5), Property::Flag(true)]);
    assert_eq!((map.starts[1].player, map.starts[1].at), (2, Cell::new(14, 1)));
    assert_eq!(map.save_positions[0].side.as_deref(), Some("defenders"));
    assert_eq!(map.heights().values(), [32, 0, 64, 0, 0, 16]);
    assert_eq!([Cell::new(0, 0), Cell::new(16, 0)].map(|cell| map.heights().at(cell)), [32 * 15 * 15, 0]);
}

#[test]
fn a_written_source_reads_back_and_one_edit_changes_one_line() {
    let mut map = parse(SOURCE);
    map.properties.insert("whole".into(), Property::Number(2.0));
    let before = map.to_ron();
    assert_eq!(parse(&before), map);
    map.set_terrain(Cell::new(12, 2), map.terrain_at(Cell::new(0, 0)).unwrap());
    let after = map.to_ron();
    let changed: Vec<_> = before.lines().zip(after.lines()).filter(|(old, new)| old != new).collect();
    assert_eq!(changed, [("        \"7.≈≈7.\",", "        \"7.≈≈3.T3.\",")]);
}

#[test]
fn a_moving_ai_grid_is_read() {
    assert_eq!(picture(&parse(MOVING_AI)), [".#~", "..#"]);
    assert_eq!(parse(parse(MOVING_AI).to_ron()), parse(MOVING_AI));
}

#[test]
fn files_as_editors_save_them_read_the_same() {
    for text in [SOURCE, MOVING_AI] {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', " \r\n"));
        for saved in [&utf16[..], windows.as_bytes(), text.replace('\n', "\r").as_bytes(), text.trim().as_bytes()] {
            assert_eq!(parse(saved), parse(text));
        }
    }
}

#[test]
fn a_syntax_error_shows_the_line_and_the_text() {
    let message = errors(SOURCE, "height: 8,", "height: 8");
    assert!(message.starts_with("test:6: expected comma\n  | properties: {"), "{message}");
}

#[test]
fn an_unknown_name_gets_the_nearest_as_a_suggestion() {
    assert!(
        errors(SOURCE, "blocks_sight", "block_sigth")
            .starts_with("test:11: unknown field `block_sigth`; did you mean `blocks_sight`?")
    );
    assert!(errors(SOURCE, "Shallows", "shallow").contains("did you mean `Shallows`?"));
    assert!(errors(SOURCE, "kind:", "xyzzy:").contains("use one of: kind, at"));
}

#[test]
fn faults_of_meaning_are_named_with_their_line() {
    let cases = [
        (SOURCE, "3T 4.", "3T 5.", "test:23: row 1 has 17 cells, and the map's width needs 16"),
        (SOURCE, "3T 4.", "99999999999999999999999T", "test:23: row 1 has 18446744073709551615 cells"),
        (SOURCE, "3T 4.", "3T 4?", "test:23: row 1 has '?' at x = 3"),
        (SOURCE, "height: 8", "height: 9", "test:5: the height is 9, but there are 8 rows"),
        (SOURCE, "(14, 1)", "(16, 1)", "test:13: a start is at 16,1, off the map"),
        (SOURCE, "(15, 4)", "(15, 8)", "test:16: a wall ends at 15,8"),
        (SOURCE, "(2, 3)", "(2, 4294967295)", "test:20: an object covers 5,4294967294"),
        (SOURCE, "2*0 16", "2*0 256", "test:34: row 1 of the heights has `256`"),
        (SOURCE, "'-'", "'.'", "test:10: two terrains have the symbol '.'"),
        (SOURCE, "width: 16", "width: 8193", "test:4: a map must be 1 to 8192 cells a side, not 8193x8"),
        (SOURCE, "version: 1,", "version: 2, rivers: [],", "test:3: map version 2 is newer"),
        (MOVING_AI, "GST", "GS", "test:6: row 1 has 2 cells"),
        (MOVING_AI, "height 2", "height 3", "test:2: the height is 3, but there are 2 rows"),
        (MOVING_AI, "width 3", "width 4000000000", "test:3: a map must be 1 to 8192"),
        (MOVING_AI, "map\n", "", "test:4: expected `type`"),
    ];
    for (text, from, to, expected) in cases {
        assert!(errors(text, from, to).starts_with(expected), "{}", errors(text, from, to));
    }
}

#[test]
fn all_faults_come_in_one_run_up_to_a_screenful() {
    assert_eq!(errors(SOURCE, "width: 16", "width: 15").matches("cells, and").count(), 8);
    let ragged = format!("height 50\nwidth 2\nmap\n{}", ".\n".repeat(50));
    assert!(errors(&ragged, "map", "map").ends_with("test: 30 more errors follow"));
}

#[test]
fn a_source_cut_anywhere_or_nested_deeply_is_an_error() {
    let whole = SOURCE.trim_end().as_bytes();
    assert!((0..whole.len()).all(|len| Map::parse("test", &whole[..len]).is_err()));
    assert!(errors(SOURCE, "300", &"[".repeat(100_000)).contains("nest more deeply"));
}

#[test]
fn a_version_1_nav_opens_whole_and_knows_its_map() {
    let nav = Nav::from_bytes(NAV).unwrap();
    let mut grid = parse(SOURCE).grid();
    assert_eq!(
        nav.layers.iter().map(|layer| (layer.medium, layer.unit_width, layer.zone_size)).collect::<Vec<_>>(),
        [(Medium::Land, 1, 8), (Medium::Water, 1, 8)]
    );
    for layer in &nav.layers {
        let cells = || Cell::new(0, 0).rectangle_to(Cell::new(15, 7));
        assert!(cells().all(|cell| layer.zone_at(cell).is_some() == grid.ground(cell).carries(layer.medium)));
        assert!(
            layer
                .zones
                .iter()
                .all(|zone| cells().filter(|&cell| layer.zone_at(cell) == Some(zone.id)).count() == zone.area as usize)
        );
    }
    assert!(nav.layers[0].zones.iter().all(|zone| !zone.links.is_empty()));
    assert!(nav.matches(&grid));
    grid.set_ground(Cell::new(0, 7), Ground::Water);
    assert!(!nav.matches(&grid));
}

#[test]
fn every_truncation_and_every_flipped_byte_of_a_nav_is_refused() {
    for at in 0..NAV.len() {
        let mut flipped = NAV.to_vec();
        flipped[at] ^= 1 << (at % 8);
        assert!(Nav::from_bytes(&NAV[..at]).is_err() && Nav::from_bytes(&flipped).is_err());
    }
}
