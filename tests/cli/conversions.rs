//! Mods that are games of their own, and sounds, fonts and translations.

use serde_json::json;

use crate::mods::write_mod;
use crate::sandbox::{Sandbox, strip};
use crate::together::host;

const FANTASY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/fantasy");

#[test]
fn a_new_standalone_mod_is_clean_has_nothing_of_the_sample_game_and_is_played_by_the_stock_bots() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "mine", "--standalone"]);
    assert_eq!(sandbox.ok(&["build", "mine", "-o", "mine.tmod"]).stderr, "");
    let asked = "[Engine.kind('pikeman'), Object.keys(Engine.player(1).stock), Engine.find({kind: 'lodge'}).length > 1, Engine.find({kind: 'archer'}).length > 14]";
    let run = sandbox.ok(&["run", "--mod", "mine.tmod", "--ticks", "6000", "--peace", "600", "--eval", asked]);
    assert!(run.stderr.contains(r#"[null,["amber","mana"],true,true]"#), "{}", run.stderr);
    write_mod(&sandbox, "both", r#"standalone: true, dependencies: {"base": "1"}"#, &[]);
    sandbox.refuses(&["check", "both"], &["cannot depend on `base`"]);
}

#[test]
fn two_play_the_fantasy_sample_though_only_one_has_a_translation() {
    let sandbox = Sandbox::new();
    write_mod(&sandbox, "french", "", &[("languages/fr.ftl", "unit-archer = Archère")]);
    let (host, address) =
        host(&sandbox, &["run", "fantasy", "--players", "2", "--ticks", "150", "--record", "f.replay"]);
    let guest = ["run", "--join", &address, "--mod", "fantasy", "--mod", "french", "--set", "game.language=fr"];
    let hash = &sandbox.json(&guest)["state_hash"];
    assert_eq!(&host.finish().json()["state_hash"], hash);
    assert_eq!(&sandbox.json(&["replay", "f.replay", "--verify"])["state_hash"], hash);
}

#[test]
fn check_names_each_damaged_sound_font_and_translation_and_the_mod_still_plays() {
    let sandbox = Sandbox::new();
    let deep = format!("deep = {}", "{".repeat(100_000));
    let texts = [
        ("sounds/noise.ogg", "OggS, and no more"),
        ("fonts/plain.ttf", "no font"),
        ("languages/fr.ftl", "unit-pikeman = Piquier\nunit-peasant = { Paysan\n"),
        ("languages/it.ftl", &deep),
    ];
    write_mod(&sandbox, "worn", "", &texts);
    let whole = std::fs::read(format!("{FANTASY}/sounds/bow.wav")).unwrap();
    sandbox.write("worn/sounds/cut.WAV", &whole[..whole.len() / 2]);
    let named = [
        "noise.ogg: the sound",
        "cut.WAV: the sound",
        "plain.ttf: the font",
        "fr.ftl:2: the message",
        "it.ftl: its braces",
    ];
    sandbox.refuses(&["check", "worn"], &named);
    sandbox.ok(&["run", "holdout", "--mod", "worn", "--ticks", "1"]);
}

#[test]
fn check_follows_every_new_reference() {
    let sandbox = Sandbox::new();
    let unit = r#"(abilities: ["mnd"], icon: "resource/mana", death_effect: "dst", sounds: (death: "fal", events: {"hti": "fall"}),
        upkeep: {"mnaa": 1}, animations: (walk: "run"), weapon: (hits: [Sky], missile: (sprite: "arow", from: "bow")))"#;
    let texts = [
        ("units/pikeman.patch.ron", unit),
        ("resources/mana.ron", r#"(title: "Mana")"#),
        ("abilities/mend.ron", r#"(target: Place, heals: 4, key: "F1")"#),
        ("abilities/glow.ron", "(aura: true, cooldown: 3)"),
    ];
    write_mod(&sandbox, "typos", "", &texts);
    let expected = [
        "did you mean `mend`?",
        "no animation or frame `mana`",
        "did you mean `dust`?",
        "did you mean `fall`?",
        "unknown animation event `hti`",
        "did you mean `mana`?",
        "has no animation `run`",
        "unknown value `Sky`",
        "unknown sprite `arow`",
        "unknown point `bow`",
        "needs a `radius`",
        "expected a letter",
        "an aura is always on",
    ];
    sandbox.refuses(&["check", "typos"], &expected);
}

#[test]
fn check_lists_what_a_translation_lacks_and_the_letters_that_no_font_has() {
    let sandbox = Sandbox::new();
    let texts = [
        ("units/pikeman.patch.ron", r#"(title: "长枪兵")"#),
        ("resources/mana.ron", r#"(description: "Blue.")"#),
        ("languages/de.ftl", "\u{feff}resource-mana = Mana\r\nunit-pikman = Spießer\r\n"),
    ];
    write_mod(&sandbox, "words", "", &texts);
    let report = sandbox.json(&["check", "words"]);
    let messages: Vec<_> = report["diagnostics"].as_array().unwrap().iter().map(|it| &it["message"]).collect();
    assert_eq!(
        messages[..2],
        [&json!("unit-pikeman: no font has the letter '长'"), &json!("unknown message `unit-pikman`")]
    );
    let lacking = messages[2].as_str().unwrap();
    assert!(
        lacking.starts_with("the translation lacks 1 of") && lacking.ends_with(": resource-mana.description"),
        "{lacking}"
    );
}

#[test]
fn an_atlas_in_a_mods_art_is_a_sprite_unless_a_recipe_cuts_its_page() {
    let sandbox = Sandbox::new();
    let frame = |name: &str, x: u32| format!(r#""{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#);
    let frames = [frame("run_0", 0), frame("run_1", 1)].join(",");
    let atlas = |page: &str| format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "{page}.png"}}}}"#);
    let files = [
        ("art/inside/page.json", &atlas("page")[..]),
        ("art/loose.json", &atlas("loose")),
        ("art/cut/page.json", &atlas("page")),
        ("art/cut/page.sprite.ron", "(sheet: (grid: (3, 1)))"),
    ];
    write_mod(&sandbox, "mine", "", &files);
    for page in ["inside/page", "loose", "cut/page"] {
        sandbox.save(&format!("mine/art/{page}.png"), &strip(&[[9, 0, 0, 255], [0, 9, 0, 255], [0, 0, 9, 255]]));
    }
    let built = sandbox.ok(&["build", "mine", "-o", "mine.tmod"]);
    assert_eq!(built.stderr.matches("an atlas is read only if").count(), 1, "{}", built.stderr);
    let built = tabor_formats::mods::Mod::open_archive(&sandbox.path("mine.tmod")).unwrap();
    let frames_in = |sprite: &str| {
        let bytes = built.files[&format!("sprites/{sprite}.tsp")].to_vec();
        tabor_formats::pack::Pack::open(bytes).unwrap().frames().count()
    };
    assert_eq!(["inside", "loose", "cut"].map(frames_in), [2, 2, 3]);
}
