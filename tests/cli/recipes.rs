//! Recipes, team colours, shadows, mirror images and palettes.

use std::collections::HashSet;

use image::RgbaImage;
use tabor_formats::pack::{Pack, Point};

use crate::sandbox::{BLUE, CLEAR, RED, Sandbox, outline, pack_and_unpack, strip};

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn with_frames(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, shade) in names.iter().zip(1..) {
        sandbox.save(&format!("art/{name}.png"), &strip(&[RED, [shade, 0, 0, 255], CLEAR]));
    }
    sandbox
}

#[test]
fn a_recipe_renames_times_and_marks_animations_however_it_was_saved() {
    let recipe = "// Caf\u{e9}\n(\n pivot: (1, 2),\n milliseconds: 40,\n headings: {\"1\": 90},\n animations: {\n  \"fire\": (from: \"anim\", frames: [1, 0], times: [5, 6], loops: false, pivot: (7, 8), events: [(\"shot\", 1)]),\n },\n)\n";
    for (name, saved) in [
        (".sprite.ron", recipe.to_owned()),
        ("Any Name.SPRITE.RON", format!("\u{feff}{}\r\n", recipe.replace('\n', "\r\n"))),
    ] {
        let sandbox = with_frames(&["man/anim_1", "man/anim_2", "man/go/0/1", "man/go/1/1", "tree"]);
        sandbox.write(&format!("art/man/{name}"), saved);
        let pack = pack_and_unpack(&sandbox, &["--depfile", "out.d"]);
        assert_eq!(outline(&pack), ["man/fire: =man/anim_2@5,man/anim_1@6", "man/go: 0=man/go/0/1@40 1=man/go/1/1@40"]);
        let [fire, go] = pack.animations() else { panic!() };
        assert_eq!((fire.loops, fire.events[0].step, go.facing(80)), (false, 1, 1));
        let pivots = ["man/anim_1", "man/go/0/1", "tree"].map(|name| pack.find(name).unwrap().pivot());
        assert_eq!(pivots, [Some(Point { x: 7, y: 8 }), Some(Point { x: 1, y: 2 }), None]);
        assert!(sandbox.text("out.d").to_lowercase().contains(".sprite.ron"));
    }
}

#[test]
fn a_named_recipe_cuts_its_own_sheet_by_whichever_path_it_is_packed() {
    let sandbox = with_frames(&["other"]);
    sandbox.save("art/tank.png", &RgbaImage::from_fn(4, 2, |x, y| [x as u8 + 1, y as u8, 0, 255].into()));
    let recipe = r#"(sheet: (size: (2, 1), columns: ["n", "e"]), mirror: {"w": "e"}, pivot: (0, 1), animations: {"hit": (frames: [1])})"#;
    sandbox.write("art/tank.sprite.ron", recipe);
    for source in ["art", "art/tank.png", "art/tank.sprite.ron"] {
        assert_eq!(sandbox.json(&["pack", source, "-o", "out.tsp"])["mirrored_frames"], 1);
        let pack = Pack::open(sandbox.read("out.tsp")).unwrap();
        assert_eq!(outline(&pack), ["tank/hit: n=tank/0002@100 e=tank/0003@100 w=tank/0003_w@100"]);
        let west = pack.find("tank/0003_w").unwrap();
        assert_eq!((west.pivot(), pack.find("other").is_some()), (Some(Point { x: 2, y: 1 }), source == "art"));
        assert_eq!(west.decode(&mut [0; 8]).unwrap(), [4, 1, 0, 255, 3, 1, 0, 255]);
    }
}

#[test]
fn a_declared_mirror_image_replaces_the_drawn_one_but_not_its_shadow() {
    let sandbox = with_frames(&["go_e_1", "go_w_1"]);
    sandbox.save("art/go_e_1_team.png", &strip(&[WHITE, CLEAR, CLEAR]));
    sandbox.save("art/go_w_1_shadow.png", &strip(&[BLACK, CLEAR, CLEAR]));
    sandbox.write("art/art.sprite.ron", r#"(mirror: {"w": "e"})"#);
    let pack = pack_and_unpack(&sandbox, &[]);
    assert_eq!(sandbox.open("back/go_w_1.png"), strip(&[CLEAR, [1, 0, 0, 255], RED]));
    let west = pack.find("go_w_1").unwrap();
    assert_eq!([west.team_mask().unwrap().rect().x, west.shadow().unwrap().rect().x], [2, 0]);
}

#[test]
fn a_bad_recipe_is_refused_with_its_line_and_the_cause() {
    let sandbox = with_frames(&["walk/1", "walk/2"]);
    for (entry, words) in [
        ("pivit: (1, 2)", "did you mean `pivot`?"),
        (r#"animations: {"wlak": ()}"#, "unknown animation `wlak`; did you mean `walk`?"),
        (r#"animations: {"walk": (events: [("step", 2)])}"#, "there is no frame 2; they are 0 to 1"),
        (r#"animations: {"walk": (times: [1])}"#, "it has 2 frames but 1 times"),
        (r#"animations: {"walk": (), "walk": ()}"#, "given twice"),
        (r#"mirror: {"w": "e"}"#, "no animation has the direction \"e\""),
        (r#"team_colors: ["red"]"#, "expected a colour"),
        ("pivot:\u{a0}(1, 2)", "a special space"),
        ("sheet: (margin: 1)", "either `size` or `grid`"),
    ] {
        sandbox.write("art/art.sprite.ron", format!("(\n// walk\n{entry},\n)"));
        sandbox.refuses(&["pack", "art", "-o", "out.tsp"], &["art.sprite.ron:3: ", words]);
    }
    sandbox.write("art/art.sprite.ron", "(version: 2, novel: true)");
    sandbox.refuses(&["pack", "art", "-o", "out.tsp"], &["recipe version 2 is newer"]);
}

#[test]
fn the_version_1_recipe_opens() {
    let sandbox = with_frames(&["ball/0", "ball/1", "ball/2", "ball/3"]);
    sandbox.write("art/art.sprite.ron", include_str!("../../formats/tests/fixtures/recipe-v1.sprite.ron"));
    assert_eq!(outline(&pack_and_unpack(&sandbox, &[])), ["ball: =ball/0@10,ball/1@20,ball/2@30,ball/3@40"]);
}

#[test]
fn team_colour_comes_from_a_mask_or_from_key_colours_and_keeps_its_shading() {
    let sandbox = Sandbox::new();
    let art = strip(&[[100, 0, 100, 255], [200, 0, 200, 255], BLUE]);
    let painted =
        |pack: Pack| pack.find("man").unwrap().decode_team([0, 150, 0], &mut [0; 12], &mut [0; 12]).unwrap().to_vec();
    let expected = [[0, 100, 0, 255], [50, 171, 50, 255], BLUE].concat();
    sandbox.save("art/man.png", &art);
    assert_eq!(painted(pack_and_unpack(&sandbox, &["--team-colors", "400040-ff00ff"])), expected);
    assert!(sandbox.ok(&["pack", "art", "-o", "x.tsp", "--team-colors", "00ff00"]).stderr.contains("no pixel has"));
    sandbox.save("art/man_pc.png", &strip(&[WHITE, WHITE, BLACK]));
    assert_eq!(painted(pack_and_unpack(&sandbox, &[])), expected);
    assert_eq!(sandbox.open("back/man.png"), art);
    sandbox.save("art/man_pc.png", &strip(&[WHITE]));
    assert!(sandbox.ok(&["pack", "art", "-o", "x.tsp"]).stderr.contains("not used as its team-colour mask"));
}

#[test]
fn team_colours_that_match_nothing_are_reported_for_each_recipe() {
    let sandbox = Sandbox::new();
    for name in ["man", "horse"] {
        sandbox.save(&format!("art/{name}.png"), &strip(&[BLUE]));
        sandbox.write(&format!("art/{name}.sprite.ron"), r#"Sprite(team_colors: ["00ff00"])"#);
    }
    let warnings = sandbox.ok(&["pack", "art", "-o", "x.tsp"]).stderr;
    assert!(
        ["man", "horse"].iter().all(|name| warnings.contains(&format!("{name}.sprite.ron: no pixel"))),
        "{warnings}"
    );
}

#[test]
fn an_icon_beside_a_sheet_is_packed_whole_once_it_has_the_recipe_that_the_error_asks_for() {
    let sandbox = Sandbox::new();
    sandbox.save("art/tank.png", &strip(&[BLUE; 4]));
    sandbox.save("art/tank_icon.png", &strip(&[WHITE]));
    sandbox.write("art/tank.sprite.ron", "Sprite(sheet: (size: (2, 1)))");
    sandbox.refuses(
        &["pack", "art", "-o", "x.tsp"],
        &["tank.sprite.ron", "`Sprite(sheet: None)` in tank_icon.sprite.ron"],
    );
    sandbox.write("art/tank_icon.sprite.ron", "Sprite(sheet: None)");
    assert_eq!(sandbox.json(&["pack", "art", "-o", "x.tsp"])["frames"], 3);
}

#[test]
fn a_lone_s_is_a_shadow_only_if_it_is_dark() {
    let sandbox = with_frames(&["man", "man_s", "tank"]);
    sandbox.save("art/tank_s.png", &strip(&[BLACK; 3]));
    let pack = pack_and_unpack(&sandbox, &[]);
    let [man, tank] = ["man", "tank"].map(|name| pack.find(name).unwrap());
    assert_eq!((man.shadow().is_some(), tank.shadow().is_some(), tank.shadow_opacity()), (false, true, 128));
}

#[test]
fn one_palette_serves_all_frames_and_its_error_is_reported() {
    let sandbox = Sandbox::new();
    let frame = |shift: u32| RgbaImage::from_fn(64, 64, |x, y| [(x + shift) as u8 * 3, y as u8 * 4, 90, 255].into());
    for shift in [0, 8] {
        sandbox.save(&format!("art/{shift}.png"), &frame(shift));
    }
    let report = &sandbox.json(&["pack", "art", "-o", "out.tsp", "--colors", "32"])["colour_error"];
    pack_and_unpack(&sandbox, &["--colors", "32"]);
    let [first, second] = [0, 8].map(|shift| sandbox.open(&format!("back/{shift}.png")));
    assert_eq!(first.pixels().chain(second.pixels()).collect::<HashSet<_>>().len(), 31);
    assert!(second.enumerate_pixels().all(|(x, y, pixel)| x >= 56 || first[(x + 8, y)] == *pixel));
    let old = [frame(0), frame(8)].map(RgbaImage::into_raw).concat();
    let new = [first, second].map(RgbaImage::into_raw).concat();
    let squared: f64 = old.iter().zip(&new).map(|(old, new)| f64::from(old.abs_diff(*new)).powi(2)).sum();
    assert!((report["mean"].as_f64().unwrap() - (squared / old.len() as f64).sqrt()).abs() < 1e-9);
}
