use std::io::Write;

use serde_json::json;

use crate::sandbox::Sandbox;

pub fn write_mod(sandbox: &Sandbox, name: &str, more: &str, files: &[(&str, &str)]) {
    sandbox.write(&format!("{name}/mod.ron"), format!(r#"(name: "{name}", version: "1.2.0", {more})"#));
    for (path, text) in files.iter() {
        sandbox.write(&format!("{name}/{path}"), text);
    }
}

pub fn zip_of(sandbox: &Sandbox, name: &str, entries: &[(&str, &[u8])]) {
    let mut archive = zip::ZipWriter::new(std::fs::File::create(sandbox.path(name)).unwrap());
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, bytes) in entries {
        archive.start_file(*path, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap();
}

/// With a manifest.
pub fn zip(sandbox: &Sandbox, name: &str, entries: &[(&str, &str)]) {
    let all = [("mod.ron", r#"(name: "z", version: "1.0.0")"#)].iter().chain(entries);
    zip_of(sandbox, name, &all.map(|(path, text)| (*path, text.as_bytes())).collect::<Vec<_>>());
}

#[test]
fn a_new_mod_is_clean_and_plays_alike_from_its_folder_and_its_archive() {
    let sandbox = Sandbox::new();
    let name = "Zoë's mod";
    sandbox.ok(&["new", name]);
    assert_eq!(sandbox.ok(&["check", name]).stderr, "");
    sandbox.ok(&["build", name, "-o", "shared.tmod"]);
    let [folder, archive] = [name, "shared.tmod"].map(|path| sandbox.json(&["run", "trial", "--mod", path]));
    assert_eq!((&folder["winner"], &folder["state_hash"]), (&json!(1), &archive["state_hash"]));
    std::fs::rename(sandbox.path(&format!("{name}/mod.ron")), sandbox.path(&format!("{name}/mod.RON"))).unwrap();
    sandbox.ok(&["build", name, "-o", "again.tmod"]);
    assert_eq!(sandbox.read("again.tmod"), sandbox.read("shared.tmod"));
    sandbox.refuses(&["new", name], &["not empty"]);
}

#[test]
fn the_sample_game_is_a_mod_like_any_other() {
    let sandbox = Sandbox::new();
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/game");
    assert_eq!(sandbox.ok(&["build", game, "-o", "base.tmod"]).stderr, "");
    let hash =
        |more: &[&str]| sandbox.json(&[&["run", "skirmish", "--ticks", "200"], more].concat())["state_hash"].clone();
    assert_eq!(hash(&["--mod", "base.tmod"]), hash(&[]));
}

#[test]
fn an_archive_of_the_first_version_opens() {
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/tests/fixtures/mod-v1.tmod");
    assert_eq!(Sandbox::new().json(&["run", "trial", "--mod", archive, "--ticks", "1"])["units"], 70);
}

#[test]
fn two_mods_that_change_one_unit_combine_and_inspect_says_who_gave_what() {
    let sandbox = Sandbox::new();
    write_mod(&sandbox, "a", "", &[("units/pikeman.patch.ron", "(health: 111, armour: 7)")]);
    write_mod(
        &sandbox,
        "b",
        r#"deletes: ["scenarios/battle.ron"]"#,
        &[("units/pikeman.patch.ron", "(\nweapon: (damage: 9), armour: 8)")],
    );
    write_mod(&sandbox, "c", r#"dependencies: {"a": "^1.1"}"#, &[("units/pikeman.patch.ron", "(health: 333)")]);
    let report = sandbox.json(&["inspect", "c", "--mod", "b", "--file", "units/pikeman.ron"]);
    assert!(report["mods"].as_array().unwrap().iter().map(|it| &it["name"]).eq(["base", "a", "c", "b"]));
    let fields = report["files"][0]["fields"].as_array().unwrap();
    let given = ["health", "armour", "weapon.damage", "weapon.range"]
        .map(|name| fields.iter().find(|it| it["name"] == name).map(|it| [&it["value"], &it["mod"]]));
    assert_eq!(json!(given), json!([["333", "c"], ["8", "b"], ["9", "b"], ["1.4", "base"]]));
    assert_eq!(report["conflicts"], json!([{ "path": "units/pikeman.ron", "field": "armour", "mods": ["a", "b"] }]));
    sandbox.refuses(&["run", "battle", "--mod", "b"], &["unknown scenario `battle`"]);
}

#[test]
fn a_cycle_a_missing_mod_and_a_wrong_version_are_named() {
    let sandbox = Sandbox::new();
    write_mod(&sandbox, "a", r#"dependencies: {"b": "1"}"#, &[]);
    sandbox.refuses(&["run", "--mod", "a"], &["mod.ron: it needs the mod \"b\", which is missing"]);
    write_mod(&sandbox, "b", r#"dependencies: {"a": "1"}"#, &[]);
    sandbox.refuses(&["run", "--mod", "a"], &["cycle: a needs b needs a"]);
    write_mod(&sandbox, "b", r#"dependencies: {"base": ">=2"}"#, &[]);
    sandbox.refuses(&["run", "--mod", "a"], &["\"base\" at >=2, but that is at 1.0.0"]);
    write_mod(&sandbox, "b", "format: 2, whatever: 1", &[]);
    sandbox.refuses(&["run", "--mod", "b"], &["newer than this Tabor reads"]);
}

#[test]
fn a_mod_reaches_nothing_outside_itself_and_means_the_same_on_every_system() {
    let sandbox = Sandbox::new();
    for (entry, word) in [
        ("../up.ron", "outside"),
        ("/root.ron", "outside"),
        ("a\\..\\b", "outside"),
        ("a:b", "not every system"),
        ("MOD.ron", "letter case"),
        ("units/Pikeman.ron", "letter case"),
    ] {
        zip(&sandbox, "z.tmod", &[(entry, "()")]);
        sandbox.refuses(&["run", "--mod", "z.tmod"], &["z.tmod", word]);
    }
    zip(&sandbox, "z.tmod", &[]);
    let mut bytes = sandbox.read("z.tmod");
    let listed = bytes.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
    for (size, word) in [(0xf000_0000u32, "limit of 2 GiB"), (3, "no sound .tmod")] {
        bytes[listed + 24..][..4].copy_from_slice(&size.to_le_bytes());
        sandbox.write("z.tmod", &bytes);
        sandbox.refuses(&["check", "z.tmod"], &[word]);
    }
    #[cfg(unix)]
    {
        write_mod(&sandbox, "m", "", &[]);
        sandbox.write("secret.ron", "()");
        std::os::unix::fs::symlink("../../secret.ron", sandbox.path("m/units/x.ron")).unwrap();
        sandbox.refuses(&["build", "m"], &["x.ron: the link leads outside the mod"]);
    }
}

#[test]
fn check_gives_all_findings_in_one_run() {
    let sandbox = Sandbox::new();
    let files = [
        ("units/ghost.ron", "(\n  helth: 3,\n)"),
        ("units/nobody.patch.ron", "()"),
        ("unit/lost.ron", "()"),
        ("scripts/broken.js", "\nconst = 1;"),
        (
            "maps/split.map.ron",
            "(version: 1, width: 3, height: 1, rows: [\"3.\"], terrains: [(symbol: '.', name: \"a\")], walls: [(from: (0, 0), to: (0, 0))], starts: [(player: 1, at: (0, 0))])",
        ),
    ];
    write_mod(&sandbox, "m", "", &files);
    for frame in ["ghost/stand_n_1", "ghost/stand_s_1", "ghost/die_n_1", "ghost/die_e_1", "spare/1"] {
        sandbox.save(&format!("m/art/{frame}.png"), &crate::sandbox::strip(&[crate::sandbox::RED]));
    }
    let findings = [
        "ghost.ron:2: unknown field `helth`; did you mean `health`?",
        "ghost.ron:1: the sprite `ghost` has no animation `walk`",
        "ghost: the animation `die` lacks the directions 180",
        "nobody.patch.ron: there is nothing to patch",
        "lost.ron: it is not used, and is left out: unknown folder `unit`; did you mean `units`?",
        "broken.js:2: ",
        "split.map.ron: player 1 starts at 0,0, where nobody can stand",
        "spare: no unit, building or map uses this sprite",
    ];
    sandbox.refuses(&["check", "m"], &findings);
}

#[test]
fn a_base_of_the_first_release_builds_without_icons_for_its_resources() {
    let sandbox = Sandbox::new();
    write_mod(&sandbox, "base", "", &[("nations/plain.ron", "()")]);
    assert_eq!(sandbox.ok(&["build", "base"]).stderr, "");
}

#[test]
fn a_stored_mod_that_stands_alone_opens_whole_and_its_mission_is_won() {
    let sandbox = Sandbox::new();
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/tests/fixtures/mod-v1-standalone.tmod");
    sandbox.ok(&["check", archive]);
    assert_eq!(sandbox.json(&["run", "duel", "--mod", archive, "--ticks", "200"])["winner"], 1);
}

#[test]
fn a_folder_of_many_unused_files_gets_one_warning() {
    let sandbox = Sandbox::new();
    write_mod(&sandbox, "m", "", &[]);
    for number in 0..40 {
        sandbox.write(&format!("m/tilesets/old/{number}.tsx"), "");
    }
    let warnings = sandbox.ok(&["check", "m"]).stderr;
    assert_eq!(warnings.lines().count(), 1, "{warnings}");
    assert!(warnings.contains("tilesets: 40 of its files are not used"), "{warnings}");
}

#[test]
fn check_warns_of_a_look_that_no_building_has() {
    let sandbox = Sandbox::new();
    let nations =
        [("nations/a.ron", "(look: \"stepe\")"), ("nations/b.ron", "(look: \"steppe\")"), ("nations/c.ron", "()")];
    write_mod(&sandbox, "m", "", &nations);
    let warnings = sandbox.run(&["check", "m"]).stderr;
    assert!(warnings.trim_end().ends_with("a.ron: unknown look `stepe`; did you mean `steppe`?"), "{warnings}");
    assert_eq!(warnings.lines().count(), 1);
}
