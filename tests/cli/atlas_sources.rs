//! Atlases as sources: other programs' and Tabor's own. And what `unpack` writes, packed again.

use image::{Rgba, RgbaImage, imageops};
use tabor_formats::pack::{Pack, Point};

use crate::atlas_engines::with_shot;
use crate::sandbox::{Sandbox, outline};

/// Three pixels by two, with no symmetry.
fn flag(seed: u8) -> RgbaImage {
    RgbaImage::from_fn(3, 2, |x, y| Rgba([seed, x as u8, y as u8, 255]))
}

/// `flag(1)` lies at (0, 0), and `flag(2)` at (4, 0), turned by `turn`.
fn with_page(turn: fn(&RgbaImage) -> RgbaImage) -> Sandbox {
    let mut page = RgbaImage::new(8, 4);
    imageops::replace(&mut page, &flag(1), 0, 0);
    imageops::replace(&mut page, &turn(&flag(2)), 4, 0);
    let sandbox = Sandbox::new();
    sandbox.save("page é.png", &page);
    sandbox
}

/// Packs `source`, in which both flags lie at (1, 3) on a canvas of 8 by 6.
fn assert_flags(sandbox: &Sandbox, source: &str, names: [&str; 2]) -> Pack {
    sandbox.ok(&["pack", source, "-o", "out.tsp"]);
    let pack = Pack::open(sandbox.read("out.tsp")).unwrap();
    for (name, seed) in names.into_iter().zip(1..) {
        let mut canvas = RgbaImage::new(8, 6);
        imageops::replace(&mut canvas, &flag(seed), 1, 3);
        let frame = pack.find(name).unwrap_or_else(|| panic!("{source} has no {name}"));
        assert_eq!(frame.decode_canvas(&mut [0; 8 * 6 * 4]).unwrap(), canvas.as_raw(), "{name} of {source}");
    }
    pack
}

fn entry(x: u32, more: &str) -> String {
    format!(
        r#"{{"frame": {{"x": {x}, "y": 0, "w": 3, "h": 2}}, "rotated": {}, "trimmed": true, {more},
            "spriteSourceSize": {{"x": 1, "y": 3, "w": 3, "h": 2}}, "sourceSize": {{"w": 8, "h": 6}}}}"#,
        x > 0
    )
}

#[test]
fn texturepackers_hash_array_and_multi_atlas_keep_rotation_trim_and_pivots() {
    let sandbox = with_page(imageops::rotate90);
    let named =
        |number: u32| entry(4 * number, &format!(r#""filename": "run_{number}.png", "pivot": {{"x": 0.25, "y": 1}}"#));
    let (first, second, image) = (named(0), named(1), r#""image": "page é.png""#);
    let forms = [
        format!(r#"{{"frames": {{"run_0.png": {first}, "run_1.png": {second}}}, "meta": {{{image}}}}}"#),
        format!("\u{feff}{{\"frames\": [{first},\r\n{second}], \"meta\": {{{image}}}}}"),
        format!(r#"{{"textures": [{{{image}, "frames": [{first}]}}, {{{image}, "frames": [{second}]}}]}}"#),
        format!(r#"{{"frames": [{first}], "meta": {{{image}, "related_multi_packs": ["more.json"]}}}}"#),
    ];
    sandbox.write("more.json", format!(r#"{{"frames": [{second}], "meta": {{{image}}}}}"#));
    for form in forms {
        sandbox.write("a.json", form);
        let pack = assert_flags(&sandbox, "a.json", ["run_0", "run_1"]);
        assert_eq!(outline(&pack), ["run: =run_0@100,run_1@100"]);
        assert_eq!(pack.find("run_1").unwrap().pivot(), Some(Point { x: 2, y: 6 }));
    }
}

#[test]
fn aseprites_json_keeps_its_tags_and_times() {
    let sandbox = with_page(imageops::rotate90);
    let [first, second] = [0, 1].map(|n| entry(4 * n, &format!(r#""filename": "f{n}", "duration": {}"#, 30 + n)));
    let tags = r#""frameTags": [{"name": "wave", "from": 0, "to": 1, "direction": "reverse"}]"#;
    sandbox.write("a.json", format!(r#"{{"frames": [{first}, {second}], "meta": {{"image": "page é.png", {tags}}}}}"#));
    assert_eq!(outline(&assert_flags(&sandbox, "a.json", ["f0", "f1"])), ["wave: =f1@31,f0@30"]);
}

#[test]
fn libgdx_in_both_syntaxes_and_starling_come_across() {
    let sandbox = with_page(imageops::rotate270);
    let new = "page é.png\nsize:8,4\nrun\nindex:1\nbounds:0,0,3,2\noffsets:1,1,8,6\n\
               run\nindex:2\nbounds:4,0,3,2\noffsets:1,1,8,6\nrotate:90\n";
    let region = |index, x, is_turned| {
        format!(
            "run\n  rotate: {is_turned}\n  xy: {x}, 0\n  size: 3, 2\n  orig: 8, 6\n  offset: 1, 1\n  index: {index}\n"
        )
    };
    let old = format!("\npage é.png\nformat: RGBA8888\n{}{}", region(1, 0, false), region(2, 4, true));
    for text in [new.to_owned(), old.replace('\n', "\r\n")] {
        sandbox.write("a.atlas", text);
        assert_eq!(outline(&assert_flags(&sandbox, "a.atlas", ["run_1", "run_2"])), ["run: =run_1@100,run_2@100"]);
    }

    let sandbox = with_page(imageops::rotate90);
    let trim = r#"frameX="-1" frameY="-3" frameWidth="8" frameHeight="6""#;
    sandbox.write(
        "a.xml",
        format!(
            r#"<TextureAtlas imagePath="page é.png">
                <SubTexture name="run01" x="0" y="0" width="3" height="2" pivotX="2" pivotY="6" {trim}/>
                <SubTexture name="run02" x="4" y="0" width="2" height="3" rotated="true" {trim}/>
            </TextureAtlas>"#
        ),
    );
    let pack = assert_flags(&sandbox, "a.xml", ["run01", "run02"]);
    assert_eq!(pack.find("run01").unwrap().pivot(), Some(Point { x: 2, y: 6 }));
}

#[test]
fn a_faulty_atlas_is_refused_with_its_cause_and_its_page_is_not_overwritten() {
    let sandbox = with_page(imageops::rotate90);
    let atlas =
        |x, image| format!(r#"{{"frames": [{}], "meta": {{"image": "{image}"}}}}"#, entry(x, r#""filename": "a""#));
    sandbox.write("a.json", atlas(7, "page é.png"));
    sandbox.refuses(&["pack", "a.json", "-o", "out.tsp"], &["a.json", "\"a\""]);
    sandbox.write("a.json", atlas(0, "gone.png"));
    sandbox.refuses(&["pack", "a.json", "-o", "out.tsp"], &["gone.png"]);
    sandbox.write("a.json", atlas(0, "page é.png"));
    sandbox.refuses(&["atlas", "a.json", "-o", "page é.png"], &["page é.png"]);
}

/// All that a game can learn from a pack, with frames as they look in a team's colour.
fn contents(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let pack = Pack::open(sandbox.read(name)).unwrap();
    let (mut pixels, mut scratch) = (vec![0; pack.max_frame_bytes()], vec![0; pack.max_frame_bytes()]);
    let mut lines = outline(&pack);
    for animation in pack.animations().iter() {
        let headings: Vec<_> = animation.directions.iter().map(|direction| direction.heading).collect();
        lines.push(format!("{} {} {:?} {headings:?}", animation.name, animation.loops, animation.events));
    }
    for frame in pack.frames().filter(|frame| !frame.is_layer()) {
        let shadow = frame.shadow().map(|shadow| (shadow.name(), frame.shadow_opacity()));
        let painted = frame.decode_team([9, 200, 90], &mut pixels, &mut scratch).unwrap();
        let (name, place) = (frame.name(), (frame.canvas(), frame.rect(), frame.pivot()));
        lines.push(format!("{name} {place:?} {:?} {shadow:?} {painted:?}", frame.markers()));
    }
    lines.sort();
    lines
}

#[test]
fn tabors_own_atlases_and_unpacked_frames_come_back_whole() {
    let sandbox = with_shot();
    sandbox.save("art/cart.png", &RgbaImage::from_fn(12, 16, |x, y| Rgba([x as u8, y as u8, 0, 255])));
    sandbox.write(
        "art/cart.sprite.ron",
        r#"(sheet: (size: (4, 8), rows: ["n", "e"]), mirror: {"w": "e"}, pivot: (1, 7), points: {"hook": (0, 5)},
            animations: {"roll": (frames: [2, 0, 1, 0], milliseconds: 35)})"#,
    );
    sandbox.ok(&["pack", "art", "-o", "first.tsp"]);
    let first = contents(&sandbox, "first.tsp");

    sandbox.ok(&["unpack", "first.tsp", "-o", "frames"]);
    sandbox.ok(&["pack", "frames", "-o", "again.tsp", "--deny-warnings"]);
    assert_eq!(contents(&sandbox, "again.tsp"), first);

    let layouts: [&[&str]; 4] = [
        &["--max-size", "16", "--rotate"],
        &["--max-size", "16", "--format", "phaser", "--extrude", "1"],
        &["--max-size", "16", "--format", "libgdx", "--rotate"],
        &["--no-trim", "--bleed"],
    ];
    for flags in layouts {
        sandbox.ok(&[&["atlas", "art", "-o", "out/a.png"], flags].concat());
        sandbox.ok(&["pack", "out/a.json", "-o", "again.tsp", "--deny-warnings"]);
        assert_eq!(contents(&sandbox, "again.tsp"), first, "{flags:?}");
    }
}

#[test]
fn unpack_keeps_a_recipe_that_was_edited() {
    let sandbox = with_shot();
    sandbox.ok(&["pack", "art", "-o", "a.tsp"]);
    sandbox.ok(&["unpack", "a.tsp", "-o", "frames"]);
    assert_eq!(sandbox.ok(&["unpack", "a.tsp", "-o", "frames"]).stderr, "");
    let edited = sandbox.text("frames/frames.sprite.ron").replace("500", "501");
    sandbox.write("frames/frames.sprite.ron", &edited);
    assert!(sandbox.ok(&["unpack", "a.tsp", "-o", "frames"]).stderr.contains("it is kept"));
    assert_eq!(sandbox.text("frames/frames.sprite.ron"), edited);
}
