//! What an atlas tells each engine: timing, events, pivots, team colour and shadows.

use image::{GenericImageView, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use tabor_formats::pack::{Pack, Profile};
use tabor_inspector::{ExportJob, ExportKind};
use tabor_packer::AtlasFormat;

use crate::atlas::{description, rect};
use crate::sandbox::{Sandbox, files_under};

/// A shot of two frames on a canvas of 16 by 8, with masks and shadows.
pub fn with_shot() -> Sandbox {
    let sandbox = Sandbox::new();
    let draw = |name: String, pixel: &dyn Fn(u32, u32) -> [u8; 4]| {
        let inside = |x, y| if (2..14).contains(&x) && y > 0 { pixel(x, y) } else { [0; 4] };
        sandbox.save(&format!("art/{name}.png"), &RgbaImage::from_fn(16, 8, |x, y| Rgba(inside(x, y))));
    };
    for step in [1, 2] {
        draw(format!("fire_{step}"), &|x, y| [(x * 18) as u8, (y * 20) as u8, step, 255]);
        draw(format!("fire_{step}_team"), &|x, y| {
            [255, 255, 255, [0, 128, 255][(x + y + u32::from(step)) as usize % 3]]
        });
        draw(format!("fire_{step}_shadow"), &|_, y| [0, 0, 0, if y > 4 + u32::from(step) { 255 } else { 0 }]);
    }
    sandbox.write(
        "art/art.sprite.ron",
        r#"(pivot: (4, 6), shadow_opacity: 40, points: {"muzzle": (13, 2)}, boxes: {"hit": (2, 1, 5, 6)},
            animations: {"fire": (times: [500, 250], loops: false, events: [("shot", 1)])})"#,
    );
    sandbox
}

/// A frame of a one-page atlas, back on its canvas.
fn cut_out(page: &RgbaImage, entry: &Value) -> RgbaImage {
    let [x, y, width, height] = rect(&entry["frame"]);
    let [left, top, ..] = rect(&entry["spriteSourceSize"]);
    let side = |name: &str| entry["sourceSize"][name].as_u64().unwrap() as u32;
    let mut canvas = RgbaImage::new(side("w"), side("h"));
    imageops::replace(&mut canvas, &*page.view(x, y, width, height), left.into(), top.into());
    canvas
}

#[test]
fn the_hash_has_timing_events_pivots_markers_and_layers() {
    let sandbox = with_shot();
    sandbox.ok(&["atlas", "art", "-o", "a.png"]);
    let description = description(&sandbox, "a.json");
    assert_eq!(description["animations"], json!({ "fire": ["fire_1.png", "fire_2.png"] }));
    let fire = &description["meta"]["tabor"]["animations"]["fire"];
    assert_eq!((&fire["durations"], &fire["loops"]), (&json!([500, 250]), &json!(false)));
    assert_eq!(fire["events"], json!([{ "name": "shot", "step": 1 }]));

    let frame = &description["frames"]["fire_2.png"];
    assert_eq!(frame["anchor"], json!({ "x": 0.25, "y": 0.75 }));
    assert_eq!((&frame["mask"], &frame["shadow"]), (&json!("fire_2_team.png"), &json!("fire_2_shadow.png")));
    assert_eq!(frame["shadowOpacity"], 0.4);
    assert_eq!(frame["markers"], json!({ "hit": { "x": 2, "y": 1, "w": 5, "h": 6 }, "muzzle": { "x": 13, "y": 2 } }));
}

#[test]
fn phaser_libgdx_and_godot_get_them_in_their_own_forms() {
    let sandbox = with_shot();
    sandbox.ok(&["atlas", "art", "-o", "a.png", "--format", "phaser"]);
    assert_eq!(description(&sandbox, "a.json")["textures"][0]["image"], "a.png");
    let animations = &description(&sandbox, "a.anims.json")["anims"];
    assert_eq!((animations.as_array().unwrap().len(), &animations[0]["repeat"]), (1, &json!(0)));
    assert_eq!(animations[0]["frames"][1], json!({ "key": "a", "frame": "fire_2.png", "duration": 250 }));

    sandbox.ok(&["atlas", "art", "-o", "a.png", "--format", "libgdx"]);
    let text = sandbox.text("a.atlas").replace(' ', "");
    for line in ["fire", "fire_team", "index:1", "duration:250", "origin:4,2", "offsets:2,0,16,8", "opacity:40"] {
        assert!(text.lines().any(|found| found == line), "{line} is not in:\n{text}");
    }

    sandbox.ok(&["atlas", "art", "-o", "a.png", "--format", "godot"]);
    let resource = sandbox.text("a.tres");
    assert_eq!(resource.matches("\"loop\":").count(), 1, "layers are no animations");
    for part in ["\"loop\": false", "metadata/pivot = Vector2(4, 6)", "metadata/shadow_opacity = 0.4", "\"shot\""] {
        assert!(resource.contains(part), "{part} is not in:\n{resource}");
    }
}

#[test]
fn the_command_that_the_window_shows_makes_the_same_files() {
    let sandbox = with_shot();
    let sources = vec![sandbox.path("art")];
    let mut job = ExportJob { sources, ..ExportJob::default() };
    (job.options.scale, job.options.colours, job.options.profile) = (Some(1.5), Some(64), Profile::Fast);
    (job.atlas.format, job.atlas.max_size, job.atlas.padding, job.atlas.extrude) = (AtlasFormat::LibGdx, 64, 3, 1);
    (job.atlas.rotate, job.atlas.premultiply, job.atlas.trim, job.atlas.team) = (true, true, false, Some([1, 2, 3]));
    (job.film.team, job.film.background) = (Some([200, 0, 0]), Some([9, 9, 9]));
    for kind in [ExportKind::Pack, ExportKind::Atlas, ExportKind::Film] {
        job.kind = kind;
        job.output = sandbox.path(&format!("the output/a.{}", job.extension()));
        let take_files = || {
            let names = files_under(&sandbox.path("the output")).into_iter();
            let files: Vec<_> = names.map(|name| (sandbox.read(&format!("the output/{name}")), name)).collect();
            std::fs::remove_dir_all(sandbox.path("the output")).unwrap();
            files
        };
        job.run(&()).unwrap();
        let from_window = take_files();
        sandbox.ok(&job.arguments().iter().map(String::as_str).collect::<Vec<_>>());
        assert!(!from_window.is_empty() && take_files() == from_window, "{}", job.command());
    }
}

/// The shader in docs/atlases.md.
fn paint(frame: Rgba<u8>, mask: Rgba<u8>, team: [u8; 3], brightness: f32) -> [f32; 3] {
    let [frame, mask] = [frame, mask].map(|pixel| pixel.0.map(|value| f32::from(value) / 255.0));
    let light = frame[0].max(frame[1]).max(frame[2]);
    [0, 1, 2].map(|channel| {
        let team = f32::from(team[channel]) / 255.0;
        let painted = team * mask[channel] + (1.0 - team) * (light - brightness).max(0.0);
        255.0 * (frame[channel] + (painted - frame[channel]) * mask[3] / frame[3].max(0.001))
    })
}

#[test]
fn the_manuals_shader_and_a_baked_colour_paint_as_tabor_does_from_masks_and_key_colours() {
    const TEAM: [u8; 3] = [0x20, 0x90, 0xd0];
    let sandbox = with_shot();
    let keyed =
        RgbaImage::from_fn(16, 8, |x, y| Rgba([64 + 12 * x as u8, (y % 2 * 150) as u8, 64 + 12 * x as u8, 255]));
    sandbox.save("keyed/fire_1.png", &keyed);
    for source in [&["art"][..], &["keyed", "--team-colors", "400040-ff00ff"]] {
        sandbox.ok(&[&["pack", "-o", "a.tsp"], source].concat());
        let pack = Pack::open(sandbox.read("a.tsp")).unwrap();
        let frame = pack.find("fire_1").unwrap();
        let (mut pixels, mut scratch) = (vec![0; pack.max_frame_bytes()], vec![0; pack.max_frame_bytes()]);
        let expected = frame.decode_team(TEAM, &mut pixels, &mut scratch).unwrap().to_vec();
        assert_ne!(expected, frame.decode(&mut pixels).unwrap());

        sandbox.ok(&[&["atlas", "-o", "baked.png", "--team", "2090d0"], source].concat());
        let baked = &description(&sandbox, "baked.json")["frames"]["fire_1.png"];
        let [x, y, width, height] = rect(&baked["frame"]);
        assert!(sandbox.open("baked.png").view(x, y, width, height).to_image().into_raw() == expected);
        assert!(baked["mask"].is_null());

        sandbox.ok(&[&["atlas", "-o", "a.png"], source].concat());
        let (page, frames) = (sandbox.open("a.png"), &description(&sandbox, "a.json")["frames"]);
        let entry = &frames["fire_1.png"];
        let [body, mask] = [entry, &frames[entry["mask"].as_str().unwrap()]].map(|entry| cut_out(&page, entry));
        let [left, top, ..] = rect(&entry["spriteSourceSize"]);
        for (at, expected) in (0..).zip(expected.chunks(4)) {
            let at = (left + at % width, top + at / width);
            let painted = paint(body[at], mask[at], TEAM, entry["teamBrightness"].as_f64().unwrap() as f32);
            let is_close = painted.iter().zip(expected).all(|(&one, &other)| (one - f32::from(other)).abs() <= 2.0);
            assert!(is_close, "{source:?} at {at:?}: {painted:?} against {expected:?}");
        }
    }
}
