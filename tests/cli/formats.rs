//! The kinds of image file that `pack` reads, and the animations that it finds in them.

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, Rgba, RgbaImage};
use serde_json::json;
use tabor_formats::pack::Pack;

use crate::sandbox::{BLUE, CLEAR, RED, Sandbox, files_under, pack_and_unpack, strip};

fn times(pack: &Pack, name: &str) -> Vec<u32> {
    pack.animation(name).unwrap().directions[0].steps.iter().map(|step| step.milliseconds).collect()
}

#[test]
fn every_still_format_is_read_and_a_colour_key_makes_its_colour_clear() {
    let sandbox = Sandbox::new();
    let names = ["a.bmp", "b.TGA", "c.webp", "d.gif"];
    let old_art = DynamicImage::from(strip(&[RED, [255, 0, 255, 255], BLUE])).into_rgb8();
    for name in names.iter() {
        old_art.save(sandbox.path(&format!("art/{name}"))).unwrap();
    }
    pack_and_unpack(&sandbox, &["--color-key", "#FF00ff", "--keep-hidden"]);
    for name in ["a", "b", "c", "d"] {
        assert_eq!(sandbox.open(&format!("back/{name}.png")), strip(&[RED, CLEAR, BLUE]));
    }
}

#[test]
fn a_sheet_is_cut_row_by_row_or_refused_with_sizes_that_fit() {
    let sandbox = Sandbox::new();
    sandbox.save("art/run.png", &RgbaImage::from_fn(12, 8, |x, y| Rgba([(x / 4 + y / 4 * 3) as u8, 0, 0, 255])));
    for flags in [["--sheet", "4x4"], ["--grid", "3x2"]] {
        assert_eq!(times(&pack_and_unpack(&sandbox, &flags), "run"), [100; 6]);
        assert_eq!(sandbox.open("back/run/0004.png"), RgbaImage::from_pixel(4, 4, Rgba([4, 0, 0, 255])));
    }
    sandbox.refuses(&["pack", "art", "-o", "out.tsp", "--sheet", "5x4"], &["run.png: it is 12x8", "4x4, 6x4"]);
    assert_eq!(sandbox.run(&["pack", "art", "-o", "out.tsp", "--margin", "1"]).code, Some(2));
}

#[test]
fn an_animated_gif_keeps_its_timing() {
    let sandbox = Sandbox::new();
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new(&mut gif);
    encoder.set_repeat(Repeat::Infinite).unwrap();
    for (pixels, time) in [([RED, CLEAR], 250), ([CLEAR, BLUE], 40), ([BLUE, RED], 0)] {
        encoder.encode_frame(Frame::from_parts(strip(&pixels), 0, 0, Delay::from_numer_denom_ms(time, 1))).unwrap();
    }
    drop(encoder);
    sandbox.write("art/spin.gif", &gif);
    sandbox.save("art/spin.png", &strip(&[RED]));
    assert_eq!(times(&pack_and_unpack(&sandbox, &[]), "spin"), [250, 40, 100]);
    assert_eq!(
        files_under(&sandbox.path("back")),
        ["back.sprite.ron", "spin/0000.png", "spin/0001.png", "spin/0002.png", "spin.png"]
    );
    assert_eq!(sandbox.open("back/spin/0001.png"), strip(&[CLEAR, BLUE]));
    sandbox.save("art/spin/0001.png", &strip(&[RED]));
    sandbox.refuses(&["pack", "art", "-o", "out.tsp"], &["spin.gif", "0001.png", "would both be the frame"]);
}

#[test]
fn an_apng_is_put_together_as_its_disposal_and_blending_say() {
    use png::{BlendOp, DisposeOp};
    let sandbox = Sandbox::new();
    let mut apng = Vec::new();
    let mut encoder = png::Encoder::new(&mut apng, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(4, 1).unwrap();
    let mut writer = encoder.write_header().unwrap();
    let frames = [
        ([RED, CLEAR], DisposeOp::None),
        ([CLEAR, BLUE], DisposeOp::Previous),
        ([CLEAR; 2], DisposeOp::Background),
        ([CLEAR, RED], DisposeOp::None),
    ];
    for (pixels, dispose) in frames {
        writer.set_frame_delay(1, 30).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.set_blend_op(BlendOp::Over).unwrap();
        writer.write_image_data(&pixels.concat()).unwrap();
    }
    drop(writer);
    sandbox.write("art/hit.png", apng);
    let pack = pack_and_unpack(&sandbox, &[]);
    assert_eq!((times(&pack, "hit"), pack.animation("hit").unwrap().loops), (vec![33; 4], false));
    let shown = [0, 1, 2, 3].map(|frame| sandbox.open(&format!("back/hit/000{frame}.png")));
    assert_eq!(shown, [[RED, CLEAR], [RED, BLUE], [RED, CLEAR], [CLEAR, RED]].map(|pixels| strip(&pixels)));
}

#[test]
fn the_summary_says_what_was_understood_of_the_sample_art() {
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/art/musketeer");
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&["pack", art, "-o", "out.tsp", "--profile", "fast"]);
    let compass = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let walk = &summary["animations"][2];
    assert_eq!(
        json!([walk["name"], walk["directions"], walk["frames"], walk["milliseconds"]]),
        json!(["walk", compass, 10, 800])
    );
    assert_eq!(summary["animations"][0]["events"], json!([{ "name": "shot", "frame": 4 }]));
    assert_eq!(summary["warnings"], json!([]));
    let pack = Pack::open(sandbox.read("out.tsp")).unwrap();
    let walk = pack.animation("walk").unwrap();
    assert_eq!(
        (walk.directions[3].heading, pack.frame(walk.frame_at(3, 1000).unwrap()).unwrap().name()),
        (Some(135), "walk/0032")
    );
}
