//! Mods as other programs zip them, and as people first write them.

use crate::mods::{write_mod, zip_of};
use crate::sandbox::{BLUE, RED, Sandbox, strip};

const RECIPE: &str = r#"(sheet: (size: (1, 1)),
    animations: {"Stand": (frames: [0]), "walk": (frames: [0, 1]), "attack": (frames: [1]), "die": (frames: [1])})"#;

/// A mod in the folder `m`, with a unit whose art is one sheet.
fn knight_mod(sandbox: &Sandbox) -> Vec<(&'static str, Vec<u8>)> {
    let files = [
        ("units/knight.ron", r#"(inherits: "pikeman", sprite: "knight")"#),
        ("art/knight.sprite.ron", RECIPE),
        ("scripts/a.js", ""),
    ];
    write_mod(sandbox, "m", r#"scripts: ["scripts/a.js"]"#, &files);
    sandbox.save("m/art/knight.png", &strip(&[RED, BLUE]));
    let names = files.map(|(name, _)| name).into_iter().chain(["mod.ron", "art/knight.png"]);
    names.map(|name| (name, sandbox.read(&format!("m/{name}")))).collect()
}

fn fingerprint(sandbox: &Sandbox, path: &str) -> serde_json::Value {
    sandbox.ok(&["check", path]);
    sandbox.json(&["inspect", path])["mods"][1]["hash"].clone()
}

#[test]
fn a_zip_from_any_archiver_is_the_same_mod_as_its_folder() {
    let sandbox = Sandbox::new();
    let files = knight_mod(&sandbox);
    let clean = fingerprint(&sandbox, "m");
    let archives: [(&str, &str, &str, &[&str]); 4] = [
        ("github.zip", "m-main/", "/", &["m-main/.github/ci.yml", "m-main/.gitignore", "m-main/notes.docx"]),
        ("mac.ZIP", "m/", "/", &["__MACOSX/m/._mod.ron", "__MACOSX/m/scripts/._a.js", "m/.DS_Store", "m/Icon\r"]),
        ("powershell.tmod", "m\\", "\\", &["m\\units\\"]),
        ("dot.tmod", "./", "/", &[]),
    ];
    for (archive, top, separator, litter) in archives {
        let named: Vec<(String, &[u8])> =
            files.iter().map(|(name, bytes)| (format!("{top}{}", name.replace('/', separator)), &bytes[..])).collect();
        let entries =
            named.iter().map(|(name, bytes)| (&name[..], *bytes)).chain(litter.iter().map(|&name| (name, &b""[..])));
        zip_of(&sandbox, archive, &entries.collect::<Vec<_>>());
        assert_eq!(fingerprint(&sandbox, archive), clean, "{archive}");
    }
    zip_of(&sandbox, "two.zip", &[("a/mod.ron", b""), ("b/mod.ron", b"")]);
    sandbox.refuses(&["check", "two.zip"], &["two mods, a/ and b/"]);
}

#[test]
fn a_folder_loads_with_a_capital_in_its_manifest_and_scripts_listed_in_any_way() {
    let sandbox = Sandbox::new();
    for listed in [r"scripts\trial.js", r"scripts\\trial.js", "./scripts/trial.js"] {
        sandbox.write("m/Mod.ron", format!(r#"(name: "m", version: "1.0.0", scripts: ["{listed}"])"#));
        sandbox.write("m/scripts/trial.js", "Engine.on('start', () => Engine.log('it runs'));");
        #[cfg(unix)]
        sandbox.write("m/Icon\r", "");
        assert_eq!(sandbox.ok(&["check", "m"]).stderr, "");
        assert!(
            sandbox.ok(&["run", "battle", "--units", "9", "--ticks", "0", "--mod", "m"]).stderr.contains("it runs")
        );
    }
}

#[test]
fn a_mod_in_the_users_folder_is_found_by_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write(".home/mods/snow/mod.ron", r#"(name: "snow", version: "1.0.0")"#);
    zip_of(&sandbox, ".home/mods/rain-main.zip", &[("rain-main/mod.ron", br#"(name: "rain", version: "1.0.0")"#)]);
    let mods = &sandbox.json(&["inspect", "snow", "--mod", "rain"])["mods"];
    assert_eq!([&mods[1]["name"], &mods[2]["name"]], ["snow", "rain"]);
    sandbox.refuses(&["run", "battle", "--mod", "hail"], &["hail: there is no such mod", "mods"]);
}

#[test]
fn one_mistake_gives_one_error_that_names_it() {
    for (file, text, expected) in [
        ("units/pikeman.patch.ron", "(speed: 6 health: 3)", "expected comma"),
        ("units/infantry.ron", "(abstract: true inherits: \"soldier\")", "expected comma"),
        ("units/pikeman.ron", "(", "ends too early"),
        ("nations/realm.patch.ron", "(units: [\"pikeman\" \"peasant\"])", "expected comma"),
        ("scenarios/battle.ron", "(map: )", "battle.ron:1"),
        ("units/knight.ron", "(inherits: \"pikman\")", "did you mean `pikeman`?"),
        ("art/knight.png", "not a picture", "knight.png"),
        ("units/pikeman.patch.ron", "(weapon: (reload: 4,5))", "the number `4,5` has a comma in it; write 4.5"),
        ("units/pikeman.patch.ron", "(time: 12s)", "the number `12s` has a unit; write 12"),
        ("maps/a.map.ron", "(version: 1, width: 16.0, height: 1)", "`16.0` must be a whole number; write 16"),
    ] {
        let sandbox = Sandbox::new();
        knight_mod(&sandbox);
        sandbox.write(&format!("m/{file}"), text);
        let report = sandbox.run(&["check", "m", "--json"]);
        let errors = report.json()["files"][0]["errors"].as_array().unwrap().len();
        assert!(errors == 1 && report.stderr.contains(expected), "{text}\n{}", report.stderr);
    }
}

#[test]
fn a_property_that_is_given_twice_is_reported_and_the_map_still_opens() {
    let sandbox = Sandbox::new();
    let map = "Map(version: 1, width: 1, height: 1, terrains: [(symbol: '.', name: \"grass\")], rows: [\".\"],\n\
        properties: {\"season\": \"winter\",\n\"season\": \"summer\"},\n\
        starts: [(player: 1, at: (0, 0), properties: {\"a\": 1, \"a\": 2})])";
    sandbox.write("a.map.ron", map);
    let said = sandbox.ok(&["check", "a.map.ron"]).stderr;
    assert!(
        said.contains("a.map.ron:3: the property \"season\" is given twice") && said.contains(":4: the property \"a\""),
        "{said}"
    );
    assert_eq!(sandbox.json(&["inspect", "a.map.ron"])["properties"]["season"], "summer");
}
