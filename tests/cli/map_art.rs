//! Terrains with images, and maps' art in mods.

use image::{Rgba, RgbaImage};
use tabor_formats::map::{Ground, Terrain};

use tabor_formats::mods::Mod;

use crate::sandbox::{BLUE, RED, Sandbox};
use crate::tiled_export::with_lakeside;

fn two_terrains(left: &str, right: &str) -> String {
    let terrains = format!(r#"[(symbol: 'a', name: "left", {left}), (symbol: 'b', name: "right", {right})]"#);
    format!("(version: 1, width: 32, height: 8, terrains: {terrains}, rows: [{}])", ["\"16a16b\""; 8].join(","))
}

#[test]
fn terrains_show_their_images_and_blend_where_they_meet() {
    let sandbox = Sandbox::new();
    sandbox.save("Ground/rød.png", &RgbaImage::from_pixel(32, 32, Rgba(RED)));
    sandbox.save("Ground/blue.png", &RgbaImage::from_pixel(32, 32, Rgba(BLUE)));
    sandbox.write("m.map.ron", two_terrains(r#"image: "ground\\rød.PNG""#, r#"image: "Ground/blue.png", scale: 2"#));
    sandbox.ok(&["map", "render", "m.map.ron", "-o", "m.png", "--scale", "16"]);
    let picture = sandbox.open("m.png");
    let redness: Vec<i32> =
        (0..512).map(|x| picture[(x, 64)].0.map(i32::from)).map(|pixel| pixel[0] - pixel[2]).collect();
    assert!(redness[..200].iter().all(|&it| it > 150) && redness[300..].iter().all(|&it| it < -150), "{redness:?}");
    assert!(redness.iter().any(|it| it.abs() < 100));

    std::fs::remove_file(sandbox.path("Ground/blue.png")).unwrap();
    sandbox.refuses(&["map", "render", "m.map.ron", "-o", "m.png"], &["Ground/blue.png is missing"]);
}

#[test]
fn only_a_terrain_that_says_nothing_has_its_resource_guessed() {
    let mut cliff = Terrain::new('c', "cliff", Ground::Blocked, [60, 120, 60]);
    assert_eq!(cliff.resource(), Some("wood"));
    cliff.image = Some("cliff.png".into());
    assert_eq!(cliff.resource(), None);
    cliff.yields = Some("stone".into());
    assert_eq!(cliff.resource(), Some("stone"));
}

fn with_tiled_mod() -> Sandbox {
    let sandbox = with_lakeside();
    sandbox.write("lake/mod.ron", r#"(name: "lake", version: "1.0.0")"#);
    let source = sandbox.text("tiled/lakeside.tmx").replace("source=\"", "source=\"../../tiled/");
    sandbox.write("lake/maps/lakeside.tmx", source);
    sandbox.save("lake/ground/snow.png", &RgbaImage::from_pixel(8, 8, Rgba([250; 4])));
    sandbox.write("lake/terrains/snow.ron", r#"(image: "ground/snow.png", sprites: ["tree/fir"])"#);
    sandbox
}

#[test]
fn a_build_takes_tiled_maps_and_their_art_along_and_follows_changes_to_them() {
    let sandbox = with_tiled_mod();
    assert_eq!(sandbox.ok(&["build", "lake"]).stderr, "");
    let built = || Mod::open_archive(&sandbox.path("lake/lake.tmod")).unwrap();
    let holds = |bytes: Vec<u8>| built().files.values().any(|file| file[..] == bytes);
    assert!(holds(sandbox.read("tiled/trees.png")) && holds(sandbox.read("lake/ground/snow.png")));
    assert!(built().files.contains_key("maps/lakeside.nav"));

    let mut meadow = sandbox.open("tiled/meadow.png");
    meadow.put_pixel(0, 0, Rgba(RED));
    sandbox.save("tiled/meadow.png", &meadow);
    sandbox.ok(&["build", "lake"]);
    assert!(holds(sandbox.read("tiled/meadow.png")));

    sandbox.write("lake/terrains/snow.ron", r#"(image: "ground/sow.png", yields: "wod", sprites: ["three"])"#);
    sandbox.refuses(&["check", "lake"], &["snow.ron", "sow.png", "did you mean `wood`", "three"]);
}

#[test]
fn a_built_mod_and_a_zip_of_its_folder_both_give_a_game_the_map_s_art() {
    let sandbox = with_lakeside();
    std::fs::rename(sandbox.path("tiled"), sandbox.path("lake/maps")).unwrap();
    sandbox.write("lake/mod.ron", r#"(name: "lake", version: "1.0.0")"#);
    sandbox.write("lake/maps/sketch.tmx", r#"<map orientation="hexagonal"/>"#);
    sandbox.write("lake.zip", Mod::open_folder(&sandbox.path("lake")).unwrap().to_archive().unwrap());
    assert!(sandbox.ok(&["build", "lake"]).stderr.contains("the map is left out"));
    let base = Mod::open_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/game").as_ref()).unwrap();
    let folders = tabor_modkit::Folders::all_in(sandbox.path("home"));
    let kit = tabor_modkit::ModKit { base, samples: Vec::new(), folders };
    for name in ["lake/lake.tmod", "lake.zip"] {
        let mut loaded = tabor_modkit::LoadedMods::load(kit.clone(), &[sandbox.path(name)], &[], &[], &()).unwrap();
        let (map, _) = loaded.open_map("lakeside".as_ref()).unwrap();
        assert!(map.tiles.is_some() && tabor_maps::missing_files(&map, &loaded.library).is_empty(), "{name}");
    }
}

#[test]
fn a_replay_on_a_tiled_map_plays_without_its_art() {
    let sandbox = with_lakeside();
    let game = [
        "run",
        "skirmish",
        "--map",
        "tiled/lakeside.tmx",
        "--bot",
        "1=hard",
        "--ticks",
        "1500",
        "--record",
        "a.replay",
    ];
    let run = sandbox.json(&game);
    std::fs::remove_dir_all(sandbox.path("tiled")).unwrap();
    assert_eq!(sandbox.json(&["replay", "a.replay", "--verify"])["state_hash"], run["state_hash"]);
}

#[test]
fn a_map_in_an_archive_takes_no_tileset_from_outside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.tsx", r#"<tileset name="a" tilewidth="8" tileheight="8"/>"#);
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0")"#);
    let tileset = format!(r#"<tileset firstgid="1" source="{}"/>"#, sandbox.path("outside.tsx").display());
    let size = r#"width="8" height="8" tilewidth="8" tileheight="8""#;
    sandbox.write("m/maps/a.tmx", format!(r#"<map orientation="orthogonal" {size}>{tileset}</map>"#));
    sandbox.write("m.zip", Mod::open_folder(&sandbox.path("m")).unwrap().to_archive().unwrap());
    let game = |with: &'static str| ["run", "skirmish", "--mod", with, "--map", "a", "--ticks", "1"];
    sandbox.refuses(&game("m.zip"), &["the map is left out", "outside.tsx is not in the archive", "unknown map"]);
    assert!(sandbox.ok(&["check", "m.zip"]).stderr.contains("outside.tsx is not in the archive"));
    sandbox.ok(&game("m"));
}

#[test]
fn a_mod_with_other_files_in_its_terrains_folder_still_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0", dependencies: {"base": "1"})"#);
    sandbox.write("m/terrains/notes.ron", "(to_do: [");
    assert!(sandbox.ok(&["run", "skirmish", "--mod", "m", "--ticks", "1"]).stderr.contains("notes.ron"));
    sandbox.refuses(&["check", "m"], &["notes.ron"]);
}
