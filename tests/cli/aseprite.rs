//! Aseprite files, made here chunk by chunk.

use miniz_oxide::deflate::compress_to_vec_zlib;
use tabor_formats::pack::{Marker, Point};

use crate::sandbox::{BLUE, CLEAR, RED, Sandbox, outline, pack_and_unpack, strip};

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    [dwords(&[parts.concat().len() as u32 + 4]), parts.concat()].concat()
}

const VISIBLE: u16 = 1;
const GROUP: u16 = 1;

fn layer(name: &str, flags: u16, kind: u16, depth: u16, opacity: u16) -> Vec<u8> {
    sized(&[words(&[0x2004, flags, kind, depth, 0, 0, 0, opacity, 0]), text(name), dwords(&[0])])
}

fn cel(layer: u16, x: i16, z_index: i16, kind: u16, content: Vec<u8>) -> Vec<u8> {
    sized(&[words(&[0x2005, layer, x as u16, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5], content])
}

fn pixels(layer: u16, x: i16, z_index: i16, pixels: &[[u8; 4]]) -> Vec<u8> {
    cel(layer, x, z_index, 2, [words(&[pixels.len() as u16, 1]), compress_to_vec_zlib(&pixels.concat(), 6)].concat())
}

/// Name, first and last frame, direction, repeats.
fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, first, last, direction, repeats): &(&str, u16, u16, u8, u16)| {
        [words(&[first, last]), vec![direction], words(&[repeats]), vec![0; 10], text(name)].concat()
    };
    sized(&[words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

/// Three pixels by one. Frame `n` shows for `10 * (n + 1)` ms.
fn file(flags: u32, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let frame = |(chunks, number): (&&[Vec<u8>], u16)| {
        sized(&[words(&[0xf1fa, chunks.len() as u16, 10 * number, 0, 0, 0]), chunks.concat()])
    };
    let header = [words(&[0xa5e0, frames.len() as u16, 3, 1, 32]), dwords(&[flags]), vec![0; 110]].concat();
    sized(&[header, frames.iter().zip(1..).flat_map(frame).collect()])
}

fn hero() -> Vec<u8> {
    let slice = sized(&[
        words(&[0x2022]),
        dwords(&[2, 2, 0]),
        text("feet"),
        dwords(&[0, 1, 0, 2, 1, 1, 1, 2, 0, 0, 1, 1, 0, 0]),
    ]);
    let first = [
        layer("Shadow", VISIBLE, 0, 0, 255),
        layer("Sketches", 0, GROUP, 0, 0),
        layer("Sketch", VISIBLE, 0, 1, 255),
        layer("Coat", VISIBLE, 0, 0, 255),
        tags(&[("walk_e", 0, 2, 2, 0), ("walk_w", 0, 2, 3, 0), ("hit 1", 1, 1, 0, 1), ("hit 2", 0, 2, 1, 0)]),
        slice,
        pixels(0, -1, 0, &[BLUE; 3]),
        pixels(2, 0, 0, &[[9; 4]; 3]),
        pixels(3, 1, 0, &[RED]),
    ];
    file(1, &[&first, &[cel(3, 1, 0, 1, words(&[0]))], &[pixels(0, 0, 3, &[BLUE]), pixels(3, 0, 0, &[RED; 2])]])
}

#[test]
fn layers_links_tags_and_slices_come_across() {
    let sandbox = Sandbox::new();
    sandbox.write("art/h.ASEPRITE", hero());
    let pack = pack_and_unpack(&sandbox, &[]);
    let frames = [0, 1, 2].map(|frame| sandbox.open(&format!("back/h/000{frame}.png")));
    assert_eq!(frames, [[BLUE, RED, CLEAR], [CLEAR, RED, CLEAR], [BLUE, RED, CLEAR]].map(|pixels| strip(&pixels)));
    let walk = "h/walk: e=h/0000@10,h/0001@20,h/0002@30,h/0001@20 w=h/0002@30,h/0001@20,h/0000@10,h/0001@20";
    assert_eq!(outline(&pack), ["h/hit 1: =h/0001@20", "h/hit 2: =h/0002@30,h/0001@20,h/0000@10", walk]);
    assert!(!pack.animations()[0].loops && pack.animations()[1].loops);
    let pivots: Vec<_> = pack.frames().map(|frame| frame.pivot().map(|Point { x, y }| (x, y))).collect();
    assert_eq!(pivots, [Some((2, 1)), Some((2, 1)), Some((0, 0))]);
}

#[test]
fn a_recipe_picks_layers_and_splits_off_the_team_colour_and_the_shadow() {
    let sandbox = Sandbox::new();
    sandbox.write("art/h.ase", hero());
    sandbox
        .write("art/h.sprite.ron", r#"(layers: (team: "Coat", shadow: "Shadow", show: ["Sketches"], hide: ["Caot"]))"#);
    assert!(
        sandbox.ok(&["pack", "art", "-o", "out.tsp"]).stderr.contains("unknown layer `Caot`; did you mean `Coat`?")
    );
    let pack = pack_and_unpack(&sandbox, &[]);
    assert_eq!(sandbox.open("back/h/0000.png"), strip(&[[9; 4], RED, [9; 4]]));
    assert_eq!(sandbox.open("back/h_shadow/0000.png"), strip(&[BLUE, BLUE, CLEAR]));
    let painted = pack.frame(0).unwrap().decode_team([0, 99, 0], &mut [0; 12], &mut [0; 12]).unwrap().to_vec();
    assert_eq!((painted, pack.animations().len()), ([[9; 4], [0, 99, 0, 255], [9; 4]].concat(), 3));
}

#[test]
fn tiles_flip_and_a_group_fades_as_one_only_if_the_file_says_so() {
    let tiles = compress_to_vec_zlib(&[CLEAR, CLEAR, RED, BLUE].concat(), 6);
    let tileset =
        sized(&[words(&[0x2023]), dwords(&[0, 2, 2]), words(&[2, 1, 1]), vec![0; 14], text(""), dwords(&[0]), tiles]);
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let map = [words(&[2, 1, 32]), masks, vec![0; 10], compress_to_vec_zlib(&dwords(&[1 << 31 | 1, 1]), 6)].concat();
    let chunks =
        [tileset, layer("Faded", VISIBLE, GROUP, 0, 51), layer("Map", VISIBLE, 2, 1, 255), cel(1, 0, 0, 3, map)];
    let sandbox = Sandbox::new();
    sandbox.write("art/old.ase", file(1, &[&chunks]));
    sandbox.write("art/new.ase", file(3, &[&chunks]));
    pack_and_unpack(&sandbox, &[]);
    assert_eq!(sandbox.open("back/old.png"), strip(&[BLUE, RED, RED]));
    assert_eq!(sandbox.open("back/new.png"), strip(&[[0, 0, 255, 51], [255, 0, 0, 51], [255, 0, 0, 51]]));
}

#[test]
fn every_cut_and_every_wrong_byte_is_an_error_or_a_picture() {
    let sandbox = Sandbox::new();
    let whole = hero();
    for at in 6..whole.len() {
        sandbox.write(&format!("cut/{at}.ase"), &whole[..at]);
        sandbox.write(&format!("wrong/{at}.ase"), [&whole[..at], &[whole[at] ^ 0x83], &whole[at + 1..]].concat());
    }
    let run = sandbox.run(&["pack", "cut", "-o", "out.tsp"]);
    assert_eq!(run.stderr.lines().filter(|line| line.contains("the Aseprite file is broken")).count(), whole.len() - 6);
    sandbox.refuses(&["pack", "wrong", "-o", "out.tsp"], &["do not unpack", "linked to a later frame"]);
}

#[test]
fn groups_too_deep_and_a_cel_too_large_are_refused() {
    let sandbox = Sandbox::new();
    let pack = ["pack", "a.ase", "-o", "out.tsp"];
    let within = |groups: u16| (0..=groups).map(|depth| layer("g", VISIBLE, GROUP, depth, 255)).collect::<Vec<_>>();
    sandbox.write("a.ase", file(1, &[&within(32)]));
    sandbox.ok(&pack);
    sandbox.write("a.ase", file(1, &[&within(33)]));
    sandbox.refuses(&pack, &["more than 32"]);
    sandbox.write("a.ase", file(1, &[&[layer("l", VISIBLE, 0, 0, 255), cel(0, 0, 0, 2, words(&[8192, 8193]))]]));
    sandbox.refuses(&pack, &["larger than 8192x8192"]);
}

const BACKGROUND: u16 = VISIBLE | 8;
const GREEN: [u8; 4] = [0, 255, 0, 255];
/// Places in the header.
const COLOUR_DEPTH: usize = 12;
const PIXEL_RATIO: usize = 34;

/// The first pixel of the first frame.
fn first_pixel(bytes: Vec<u8>) -> [u8; 4] {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.ase", bytes);
    pack_and_unpack(&sandbox, &[]);
    sandbox.open("back/a.png")[(0, 0)].0
}

fn blended_layer(mode: u16) -> Vec<u8> {
    sized(&[words(&[0x2004, VISIBLE, 0, 0, 0, 0, mode, 255, 0]), text("over")])
}

fn with_depth(mut bytes: Vec<u8>, bits: u8) -> Vec<u8> {
    bytes[COLOUR_DEPTH] = bits;
    bytes
}

fn raw_pixel(layer: u16, x: i16, bytes: &[u8]) -> Vec<u8> {
    cel(layer, x, 0, 0, [&words(&[1, 1]), bytes].concat())
}

#[test]
fn hue_and_saturation_treat_equal_channels_alike_and_a_grey_sprite_has_neither() {
    let (hue, saturation) = (12, 13);
    let mixed = |mode, under: &[u8], over: &[u8]| {
        let chunks =
            [layer("under", VISIBLE, 0, 0, 255), blended_layer(mode), raw_pixel(0, 0, under), raw_pixel(1, 0, over)];
        first_pixel(with_depth(file(1, &[&chunks]), 8 * under.len() as u8))
    };
    assert_eq!(mixed(hue, &[50, 150, 100, 255], &[200, 80, 80, 255]), [184, 84, 84, 255]);
    let [red, green, blue, _] = mixed(saturation, &[90, 90, 90, 255], &RED);
    assert!(red == green && green == blue && red.abs_diff(90) <= 1, "{red} {green} {blue}");
    assert_eq!(mixed(hue, &[40, 255], &[200, 255]), [200, 200, 200, 255]);
}

#[test]
fn the_background_is_drawn_first_and_fills_an_indexed_canvas() {
    let layers = [layer("back", BACKGROUND, 0, 0, 255), layer("front", VISIBLE, 0, 0, 255)];
    let behind = [&layers[..], &[pixels(0, 0, 0, &[BLUE]), pixels(1, 0, -5, &[RED])]].concat();
    assert_eq!([1, 3].map(|flags| first_pixel(file(flags, &[&behind]))), [RED; 2]);

    let palette = sized(&[words(&[0x2019]), dwords(&[2, 0, 1, 0, 0]), vec![0, 0], BLUE.into(), vec![0, 0], RED.into()]);
    let indexed = [&layers[..], &[palette, raw_pixel(1, 1, &[1])]].concat();
    assert_eq!(first_pixel(with_depth(file(1, &[&indexed]), 8)), BLUE);
}

#[test]
fn a_z_index_counts_a_group_as_one_layer_if_groups_are_blended() {
    let chunks = [
        layer("low", VISIBLE, 0, 0, 255),
        layer("group", VISIBLE, GROUP, 0, 255),
        layer("inner", VISIBLE, 0, 1, 255),
        layer("empty", VISIBLE, 0, 1, 255),
        layer("top", VISIBLE, 0, 0, 255),
        pixels(0, 0, 2, &[RED]),
        pixels(2, 0, 0, &[BLUE]),
        pixels(4, 0, 0, &[GREEN]),
    ];
    assert_eq!([1, 3].map(|flags| first_pixel(file(flags, &[&chunks]))), [GREEN, RED]);
}

#[test]
fn slices_of_early_versions_give_a_pivot_and_wide_pixels_a_warning() {
    let slice = [dwords(&[1, 2, 0]), text("feet"), dwords(&[0, 1, 0, 2, 1, 1, 1])].concat();
    let chunks = [layer("a", VISIBLE, 0, 0, 255), sized(&[words(&[0x2021]), dwords(&[1, 0, 0]), slice])];
    let mut bytes = file(1, &[&chunks]);
    bytes[PIXEL_RATIO..][..2].copy_from_slice(&[2, 1]);
    let sandbox = Sandbox::new();
    sandbox.write("art/a.ase", bytes);
    assert!(sandbox.ok(&["pack", "art", "-o", "out.tsp"]).stderr.contains("its pixels have the ratio 2:1"));
    assert_eq!(pack_and_unpack(&sandbox, &[]).frame(0).unwrap().pivot(), Some(Point { x: 2, y: 1 }));
}

#[test]
fn slices_become_points_boxes_and_a_nine_slice() {
    let slice = |name: &str, flags: u32, key: &[u32]| {
        sized(&[words(&[0x2022]), dwords(&[1, flags, 0]), text(name), dwords(key)])
    };
    let chunks = [
        layer("Body", VISIBLE, 0, 0, 255),
        pixels(0, 0, 0, &[RED; 3]),
        slice("muzzle", 0, &[1, 2, 0, 1, 1]),
        slice("panel", 1, &[0, 0, 0, 3, 1, 1, 0, 1, 1]),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("art/h.ase", file(1, &[&chunks, &[pixels(0, 0, 0, &[BLUE; 3])]]));
    let pack = pack_and_unpack(&sandbox, &[]);
    let panel = [Marker::new("nine_slice", (1, 0), (1, 1)), Marker::new("panel", (0, 0), (3, 1))];
    assert_eq!(pack.frame(0).unwrap().markers(), panel);
    assert_eq!(pack.frame(1).unwrap().marker("muzzle"), Some(&Marker::new("muzzle", (2, 0), (0, 0))));
}
