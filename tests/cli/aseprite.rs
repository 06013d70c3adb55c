//! Aseprite files, made here chunk by chunk.

use miniz_oxide::deflate::compress_to_vec_zlib;
use tabor_formats::pack::Point;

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
        tags(&[("walk_e", 0, 2, 2, 0), ("walk_w", 0, 2, 3, 0), ("hit 1", 1, 1, 0, 1), ("hit 2", 1, 2, 1, 0)]),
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
    assert_eq!(outline(&pack), ["h/hit 1: =h/0001@20", "h/hit 2: =h/0002@30,h/0001@20", walk]);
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
