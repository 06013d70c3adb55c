use image::{DynamicImage, ImageBuffer, ImageFormat, Rgba, RgbaImage};
use tabor_formats::pack::Pack;

use crate::sandbox::{Sandbox, files_under, pack_and_unpack};

fn sprite(shade: u8) -> RgbaImage {
    RgbaImage::from_fn(9, 7, |x, y| {
        Rgba(if x > 1 && y < 5 { [shade, x as u8 * 20, y as u8 * 30, 200] } else { [0; 4] })
    })
}

fn with_art(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, shade) in names.iter().zip(0..) {
        sandbox.save(name, &sprite(shade));
    }
    sandbox
}

fn names(sandbox: &Sandbox, pack: &str) -> Vec<String> {
    Pack::open(sandbox.read(pack)).unwrap().frames().map(|frame| frame.name().to_owned()).collect()
}

const PACK: &[&str] = &["pack", "art", "-o", "out.tsp"];

#[test]
fn frames_are_in_natural_order_and_unpack_to_their_paths() {
    let sandbox = with_art(&["art/walk/10.png", "art/walk/2.PNG", "art/à l'été/v1.2.png"]);
    let summary = sandbox.json(PACK);
    assert_eq!(names(&sandbox, "out.tsp"), ["walk/2", "walk/10", "à l'été/v1.2"]);
    assert_eq!(summary["frames"], 3);
    assert_eq!(summary["packed_bytes"], sandbox.read("out.tsp").len());
    let sources = files_under(&sandbox.path("art"));
    assert_eq!(
        summary["source_bytes"],
        sources.iter().map(|name| sandbox.read(&format!("art/{name}")).len()).sum::<usize>()
    );

    sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
    assert_eq!(
        files_under(&sandbox.path("back")),
        ["back.sprite.ron", "walk/10.png", "walk/2.png", "à l'été/v1.2.png"]
    );
    assert_eq!(sandbox.open("back/walk/2.png"), sprite(1));
}

#[test]
fn the_pack_does_not_depend_on_the_folder_the_threads_or_how_accents_are_spelt() {
    let a = with_art(&["art/caf\u{e9}.png", "art/x.png"]);
    let b = with_art(&["else where/cafe\u{301}.png", "else where/x.PNG"]);
    a.ok(&["pack", "art", "-o", "out.tsp", "--jobs", "1"]);
    b.ok(&["pack", "./else where/", "-o", "new/folder/out.tsp", "--jobs", "3"]);
    assert_eq!(a.read("out.tsp"), b.read("new/folder/out.tsp"));
}

#[test]
fn stray_files_are_skipped() {
    let sandbox = with_art(&["art/walk.png", "art/.git/logo.png", "art/__MACOSX/walk.png"]);
    for stray in ["Thumbs.db", ".DS_Store", "._walk.png", "notes.txt"] {
        sandbox.write(&format!("art/{stray}"), "not an image");
    }
    assert_eq!(sandbox.json(PACK)["skipped"].as_array().unwrap().len(), 4);
    assert_eq!(names(&sandbox, "out.tsp"), ["walk"]);
    assert_eq!(sandbox.json(&["pack", "art/notes.txt", "art/walk.png", "art/walk.png", "-o", "out.tsp"])["frames"], 1);
}

#[test]
fn hidden_colour_is_dropped_unless_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.save("art/glow.png", &RgbaImage::from_pixel(2, 2, Rgba([200, 100, 0, 0])));
    for (flags, expected) in [(&[][..], [0; 4]), (&["--keep-hidden"], [200, 100, 0, 0])] {
        sandbox.ok(&[PACK, flags].concat());
        sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
        assert_eq!(sandbox.open("back/glow.png"), RgbaImage::from_pixel(2, 2, Rgba(expected)));
    }
}

#[test]
fn sixteen_bits_are_rounded_with_one_warning() {
    let sandbox = Sandbox::new();
    let deep = ImageBuffer::from_pixel(1, 1, Rgba([0x0080u16, 0x0081, 0xff00, 0xffff]));
    for name in ["art/a.png", "art/b.png"].iter() {
        deep.save(sandbox.path(name)).unwrap();
    }
    assert_eq!(sandbox.ok(PACK).stderr.matches("warning:").count(), 1);
    sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
    assert_eq!(sandbox.open("back/b.png").into_raw(), [0, 1, 254, 255]);
}

#[test]
fn a_jpeg_named_png_is_read_by_its_content_and_refused_when_cut_short() {
    let sandbox = Sandbox::new();
    let photo = DynamicImage::from(RgbaImage::from_fn(64, 64, |x, y| Rgba([(x * y) as u8, 90, 20, 255]))).into_rgb8();
    photo.save_with_format(sandbox.path("art/photo.png"), ImageFormat::Jpeg).unwrap();
    let jpeg = sandbox.read("art/photo.png");
    sandbox.ok(PACK);
    sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
    assert_eq!(sandbox.open("back/photo.png"), image::load_from_memory(&jpeg).unwrap().into_rgba8());
    sandbox.write("art/photo.png", &jpeg[..jpeg.len() - 200]);
    sandbox.refuses(PACK, &["photo.png"]);
}

#[test]
fn one_run_names_every_bad_file_and_leaves_the_old_pack_whole() {
    let sandbox = with_art(&["art/good.png", "art/twin.png", "more/twin.png"]);
    sandbox.ok(PACK);
    let old = sandbox.read("out.tsp");
    sandbox.write("art/cut.png", &sandbox.read("art/good.png")[..60]);
    sandbox.write("art/empty.png", "");
    sandbox.write("art/text.png", "hello");
    sandbox.write("art/lfs.png", "version https://git-lfs.github.com/spec/v1\n");
    sandbox.save("art/wide.png", &RgbaImage::new(16_385, 1));
    sandbox.write("bare/notes.txt", "");
    let words = [
        "cut.png",
        "empty.png",
        "text.png",
        "git lfs pull",
        "16385x1",
        "bare: the folder holds no images",
        "gone:",
        "\"twin\"",
    ];
    sandbox.refuses(&["pack", "art", "more", "bare", "gone", "-o", "out.tsp"], &words);
    assert_eq!(sandbox.read("out.tsp"), old);
}

#[test]
fn a_source_image_is_never_overwritten() {
    let sandbox = with_art(&["art/a.png"]);
    sandbox.refuses(&["pack", "art", "-o", "./art/a.png"], &["it is the input"]);
    assert_eq!(sandbox.open("art/a.png"), sprite(0));
}

#[test]
fn the_depfile_lists_folders_and_files() {
    let sandbox = with_art(&["art/a b/1.png"]);
    sandbox.ok(&[PACK, &["--depfile", "out.d"]].concat());
    assert!(sandbox.text("out.d").starts_with("out.tsp: \\\n  art \\\n  art/a\\ b \\\n  art/a\\ b/1.png\n"));
}

#[test]
fn inspect_accounts_for_every_byte() {
    let sandbox = with_art(&["art/a.png", "art/b.png"]);
    sandbox.save("art/c.png", &RgbaImage::from_fn(30, 30, |x, y| Rgba([(x * x * y) as u8, (y * y * x) as u8, 3, 255])));
    sandbox.ok(PACK);
    let report = sandbox.json(&["inspect", "out.tsp"]);
    let sum: u64 = report["bytes"].as_object().unwrap().values().map(|bytes| bytes.as_u64().unwrap()).sum();
    assert_eq!(sum, sandbox.read("out.tsp").len() as u64);
    assert_eq!(report["largest_frames"][0]["name"], "c");
    assert!(sandbox.ok(&["inspect", "out.tsp"]).stdout.contains("30x30  c"));
}

#[test]
fn a_damaged_pack_is_refused_by_every_command() {
    let sandbox = with_art(&["art/a.png"]);
    sandbox.ok(PACK);
    assert!(sandbox.ok(&["check", "."]).stdout.contains("out.tsp: ok"));
    let mut bytes = sandbox.read("out.tsp");
    sandbox.write("cut.tsp", &bytes[..bytes.len() - 1]);
    *bytes.last_mut().unwrap() ^= 1;
    sandbox.write("flipped.tsp", bytes);
    sandbox.refuses(
        &["check", "cut.tsp", "out.tsp", "flipped.tsp"],
        &["cut.tsp: the file is cut short", "flipped.tsp: the checksum"],
    );
    sandbox.refuses(&["inspect", "flipped.tsp"], &["checksum"]);
    sandbox.write("notes.txt", "words");
    sandbox.refuses(&["unpack", "notes.txt", "-o", "back"], &["notes.txt: not a kind of file that Tabor reads"]);
}

#[test]
fn bad_usage_exits_with_2() {
    for args in [&["pack", "art"][..], &["pack", "art", "-o", "x", "--profile", "tiny"], &["check", "x", "--jobs", "0"]]
    {
        assert_eq!(Sandbox::new().run(args).code, Some(2));
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_are_followed_and_a_loop_ends() {
        let sandbox = with_art(&["art/a.png", "shared/b.png"]);
        for (target, link) in
            [("..", "art/in/up"), ("../shared", "art/linked"), ("self", "art/self"), ("gone", "art/dead")]
        {
            symlink(target, sandbox.path(link)).unwrap();
        }
        sandbox.ok(PACK);
        assert_eq!(names(&sandbox, "out.tsp"), ["a", "linked/b"]);
    }

    #[test]
    fn unpack_follows_no_link_out_of_its_folder() {
        let sandbox = with_art(&["art/a.png", "art/sub/b.png"]);
        sandbox.ok(PACK);
        sandbox.write("outside/precious", "keep");
        symlink("../outside/precious", sandbox.path("back/a.png")).unwrap();
        sandbox.ok(&["unpack", "out.tsp", "-o", "back"]);
        symlink("../outside", sandbox.path("trap/sub")).unwrap();
        sandbox.refuses(&["unpack", "out.tsp", "-o", "trap"], &["trap/sub", "link"]);
        assert_eq!(files_under(&sandbox.path("outside")), ["precious"]);
        assert_eq!(sandbox.text("outside/precious"), "keep");
    }
}

#[test]
fn a_tiled_picture_costs_little_more_than_its_tile() {
    let sandbox = Sandbox::new();
    let noise =
        |x: u32, y: u32| (x * 61 + y * 7919 + 1).wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(40_503);
    let pixel = |x, y| image::Rgba((noise(x % 50, y % 37) | 0xff00_0000).to_le_bytes());
    let mut sizes = Vec::new();
    for (width, height) in [(50, 37), (400, 300)] {
        let picture = image::RgbaImage::from_fn(width, height, pixel);
        sandbox.save("art/ground.png", &picture);
        pack_and_unpack(&sandbox, &[]);
        assert!(sandbox.open("back/ground.png") == picture);
        sizes.push(sandbox.read("out.tsp").len());
    }
    assert!(sizes[1] < sizes[0] * 3 / 2, "{sizes:?}");
}
