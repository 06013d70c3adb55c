use image::{GenericImageView, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, files_under};

const FRAMES: u32 = 24;

/// Of many sizes, off centre on their canvas; frame 0 is clear and the last two are twins.
fn frame(index: u32) -> RgbaImage {
    let index = index.min(FRAMES - 2);
    let is_inside =
        |x: u32, y: u32| index > 0 && (2..3 + index * 7 % 29).contains(&x) && (5..6 + index * 11 % 23).contains(&y);
    RgbaImage::from_fn(40, 30, |x, y| Rgba(if is_inside(x, y) { [index as u8, x as u8, y as u8, 255] } else { [0; 4] }))
}

fn with_art() -> Sandbox {
    let sandbox = Sandbox::new();
    for index in 0..FRAMES {
        sandbox.save(&format!("art/run_{}_{}.png", ["e", "w"][index as usize / 12], index % 12), &frame(index));
    }
    sandbox
}

pub fn description(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&sandbox.read(name)).unwrap()
}

pub fn rect(value: &Value) -> [u32; 4] {
    ["x", "y", "w", "h"].map(|field| value[field].as_u64().unwrap() as u32)
}

#[test]
fn every_frame_can_be_cut_back_out_whatever_the_layout() {
    let sandbox = with_art();
    sandbox.ok(&["pack", "art", "-o", "art.tsp"]);
    let layouts: [&[&str]; 4] = [
        &["art"],
        &["art.tsp", "--rotate", "--padding", "0"],
        &["art", "--max-size", "50", "--extrude", "2", "--rotate"],
        &["art", "--power-of-two", "--max-size", "100"],
    ];
    for flags in layouts {
        let summary = sandbox.json(&[&["atlas", "-o", "out/a.png"], flags].concat());
        let mut found = 0;
        let mut turned = 0;
        for [png, text] in summary["files"].as_array().unwrap().as_chunks().0 {
            let page = sandbox.open(png.as_str().unwrap());
            let description = description(&sandbox, text.as_str().unwrap());
            assert_eq!(description["meta"]["size"], json!({ "w": page.width(), "h": page.height() }));
            for side in [page.width(), page.height()] {
                assert!(!flags.contains(&"50") || side <= 50);
                assert!(!flags.contains(&"--power-of-two") || side.is_power_of_two() && side <= 64);
            }
            for (name, entry) in description["frames"].as_object().unwrap() {
                let [x, y, width, height] = rect(&entry["frame"]);
                let [left, top, ..] = rect(&entry["spriteSourceSize"]);
                let cut = if entry["rotated"].as_bool().unwrap() {
                    imageops::rotate270(&page.view(x, y, height, width).to_image())
                } else {
                    page.view(x, y, width, height).to_image()
                };
                let mut canvas = RgbaImage::new(40, 30);
                imageops::replace(&mut canvas, &cut, left.into(), top.into());
                assert_eq!(canvas, sandbox.open(&format!("art/{name}")), "{name} with {flags:?}");
                found += 1;
                turned += u32::from(entry["rotated"] == true);
            }
        }
        assert_eq!((found, turned > 0), (FRAMES, flags.contains(&"--rotate")));
    }
}

#[test]
fn twins_share_a_place_and_each_direction_is_an_animation() {
    let sandbox = with_art();
    sandbox.ok(&["atlas", "art", "-o", "a.png", "--godot"]);
    let description = description(&sandbox, "a.json");
    assert_eq!(description["frames"]["run_w_10.png"], description["frames"]["run_w_11.png"]);
    assert_eq!(description["animations"]["run_e"][10], "run_e_10.png");
    let [x, y, ..] = rect(&description["frames"]["run_e_1.png"]["frame"]);
    let resource = sandbox.text("a.tres");
    assert!(resource.contains(&format!("id=\"frame_1\"]\natlas = ExtResource(\"page_0\")\nregion = Rect2({x}, {y}, 8, 12)\nmargin = Rect2(2, 5, 32, 18)\n")));
    assert!(resource.contains("\"loop\": true,\n\"name\": &\"run_w\",\n\"speed\": 10.0"));
}

#[test]
fn extrusion_repeats_the_edge_and_bleed_colours_clear_pixels() {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", &RgbaImage::from_fn(3, 1, |x, _| Rgba([9, 8, 7, if x == 1 { 0 } else { 200 }])));
    sandbox.ok(&["atlas", "a.png", "-o", "out.png", "--extrude", "1", "--bleed"]);
    assert_eq!(sandbox.open("out.png"), RgbaImage::from_fn(5, 3, |x, _| Rgba([9, 8, 7, if x == 2 { 0 } else { 200 }])));
}

#[test]
fn what_cannot_be_laid_out_is_named_and_no_source_is_overwritten() {
    let sandbox = with_art();
    sandbox.refuses(&["atlas", "art", "-o", "a.png", "--max-size", "20"], &["\"run_e_2\" needs a page of 23 pixels"]);
    sandbox.refuses(&["atlas", "art", "-o", "a.json"], &["must end in .png"]);
    sandbox.refuses(&["atlas", "art", "-o", "art/run_e_1.png"], &["it is the input"]);
    sandbox.refuses(&["atlas", "art", "-o", "a.png", "--format", "phaser", "--rotate"], &["Phaser", "rotate"]);
}

/// A square whose pixels depend on `seed`.
pub fn square(side: u32, seed: u8) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| Rgba([seed, x as u8, y as u8, 255]))
}

#[test]
fn an_animation_that_fits_a_page_is_on_one_and_a_larger_one_is_still_listed() {
    let sandbox = Sandbox::new();
    for (number, name) in (0..).zip(["ax", "bx", "cx", "dx", "ex", "fx"]) {
        for step in 0..4 {
            sandbox.save(&format!("art/{name}_{step}.png"), &square(101 + u32::from(step) * 4, 4 * number + step));
        }
    }
    let summary = sandbox.json(&["atlas", "art", "-o", "a.png", "--max-size", "256"]);
    assert_eq!((summary["pages"].as_array().unwrap().len(), &summary["warnings"]), (6, &json!([])));
    for name in ["a", "a-1", "a-2", "a-3", "a-4", "a-5"] {
        assert_eq!(description(&sandbox, &format!("{name}.json"))["animations"].as_object().unwrap().len(), 1);
    }

    sandbox.ok(&["atlas", "art", "-o", "a.png", "--max-size", "128"]);
    let animations = &description(&sandbox, "a.json")["meta"]["tabor"]["animations"];
    assert_eq!(animations.as_object().unwrap().len(), 6);
    assert_eq!(animations["fx"]["frames"], json!(["fx_0.png", "fx_1.png", "fx_2.png", "fx_3.png"]));
}

#[test]
fn pages_of_an_earlier_run_are_removed_and_other_files_are_not() {
    let sandbox = with_art();
    sandbox.ok(&["atlas", "art", "-o", "out/a.png", "--max-size", "50", "--format", "libgdx"]);
    assert!(sandbox.path("out/a-2.png").exists());
    sandbox.write("out/a-99.png", "not the atlas's");
    sandbox.ok(&["atlas", "art", "-o", "out/a.png"]);
    assert_eq!(files_under(&sandbox.path("out")), ["a-99.png", "a.json", "a.png"]);
}

#[test]
fn the_same_command_twice_into_the_source_folder_gives_the_same_files() {
    let sandbox = with_art();
    let run = || {
        let frames = sandbox.json(&["atlas", "art", "-o", "art/sheet.png", "--max-size", "50"])["frames"].clone();
        let files = files_under(&sandbox.path("art")).into_iter();
        (frames, files.map(|name| (sandbox.read(&format!("art/{name}")), name)).collect::<Vec<_>>())
    };
    let first = run();
    assert!(first.0 == FRAMES && first == run());
}

#[test]
fn a_run_that_was_killed_with_its_descriptions_gone_is_finished_by_the_next() {
    let sandbox = with_art();
    let art = files_under(&sandbox.path("art"));
    let written = || -> Vec<String> {
        files_under(&sandbox.path("art")).into_iter().filter(|name| !art.contains(name)).collect()
    };
    sandbox.ok(&["atlas", "art", "-o", "art/sheet.png", "--max-size", "50"]);
    sandbox.write("art/.sheet.replacing", json!(written()).to_string());
    for name in written().iter().filter(|name| name.ends_with(".json")) {
        std::fs::remove_file(sandbox.path(&format!("art/{name}"))).unwrap();
    }
    assert_eq!(sandbox.json(&["atlas", "art", "-o", "art/sheet.png"])["frames"], FRAMES);
    assert_eq!(written(), ["sheet.json", "sheet.png"]);
}

#[test]
fn a_page_that_cannot_be_replaced_leaves_the_old_atlas_whole() {
    let sandbox = with_art();
    sandbox.ok(&["atlas", "art", "-o", "out/a.png"]);
    let before = (sandbox.read("out/a.png"), sandbox.read("out/a.json"));
    sandbox.write("out/a-1.png/in the way", "");
    sandbox.refuses(&["atlas", "art", "-o", "out/a.png", "--max-size", "50"], &["a-1.png"]);
    assert!(before == (sandbox.read("out/a.png"), sandbox.read("out/a.json")));
}

#[test]
fn pages_are_indexed_webp_premultiplied_or_untrimmed() {
    let sandbox = Sandbox::new();
    let art = RgbaImage::from_fn(40, 40, |x, y| Rgba([200, 100, (x % 4 * 50) as u8, if y < 30 { 128 } else { 0 }]));
    sandbox.save("a.png", &art);
    sandbox.ok(&["atlas", "a.png", "-o", "out/indexed.png"]);
    const COLOUR_TYPE_AT: usize = 25;
    assert_eq!(sandbox.read("out/indexed.png")[COLOUR_TYPE_AT], 3);
    assert_eq!(sandbox.open("out/indexed.png"), art.view(0, 0, 40, 30).to_image());

    sandbox.ok(&["atlas", "a.png", "-o", "out/b.webp"]);
    assert_eq!(sandbox.open("out/b.webp"), sandbox.open("out/indexed.png"));
    assert_eq!(description(&sandbox, "out/b.json")["meta"]["image"], "b.webp");

    sandbox.ok(&["atlas", "a.png", "-o", "out/c.png", "--premultiply", "--no-trim"]);
    let page = sandbox.open("out/c.png");
    assert_eq!((page.dimensions(), page[(1, 0)].0), ((40, 40), [100, 50, 25, 128]));
    assert_eq!(description(&sandbox, "out/c.json")["meta"]["tabor"]["premultiplied"], true);
}

#[test]
fn several_packs_make_one_atlas_and_the_depfile_names_them() {
    let sandbox = with_art();
    sandbox.ok(&["pack", "art", "-o", "man.tsp"]);
    sandbox.ok(&["pack", "art/run_e_1.png", "art/run_e_2.png", "-o", "horse.tsp"]);
    sandbox.ok(&["atlas", "man.tsp", "horse.tsp", "-o", "a.png", "--depfile", "a.d"]);
    let description = description(&sandbox, "a.json");
    assert_eq!(description["animations"]["man/run_w"][0], "man/run_w_0.png");
    assert_eq!(description["animations"]["horse/run_e"][1], "horse/run_e_2.png");
    assert!(["a.png", "man.tsp", "horse.tsp"].iter().all(|name| sandbox.text("a.d").contains(name)));
}
