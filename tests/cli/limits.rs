//! Input just past the limits of docs/limits.md is refused by name. Where that is cheap, input at the limit is taken.

use image::RgbaImage;

use crate::sandbox::{RED, Sandbox, strip};

const PACK: [&str; 4] = ["pack", "art", "-o", "out.tsp"];

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// It takes no room on the disk.
fn hollow_file(sandbox: &Sandbox, name: &str, bytes: u64) {
    std::fs::File::create(sandbox.path(name)).unwrap().set_len(bytes).unwrap();
}

/// Frames of one pixel on a canvas of any size.
fn gif(width: u16, height: u16, frames: usize) -> Vec<u8> {
    let head =
        [&b"GIF89a"[..], &width.to_le_bytes(), &height.to_le_bytes(), &[0x80, 0, 0, 255, 0, 0, 0, 0, 0]].concat();
    [head, [b',', 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0].repeat(frames), b";".to_vec()].concat()
}

#[test]
fn art_that_is_too_large_or_too_long_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.gif", gif(16_384, 1, 1));
    sandbox.ok(&PACK);
    let cases = [
        (gif(16_385, 1, 1), "1 to 16384 pixels a side"),
        (gif(8192, 8193, 1), "at most 8192x8192 in area"),
        (gif(8192, 8192, 17), "more than 1073741824 pixels in all"),
        (gif(1, 1, (1 << 20) + 1), "more than 1048576 frames"),
    ];
    for (bytes, words) in cases {
        sandbox.write("art/a.gif", bytes);
        sandbox.refuses(&PACK, &["a.gif", words]);
    }
    sandbox.save("sheet.png", &RgbaImage::new(1025, 1024));
    sandbox.refuses(&["pack", "sheet.png", "--sheet", "1x1", "-o", "out.tsp"], &["more than 1048576 frames"]);
}

#[test]
fn a_recipe_with_too_many_colours_or_too_long_a_name_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("art/a.png", &strip(&[RED]));
    let colours = |count| format!("(team_colors: [{}])", repeated(count, |n| format!("\"{n:06x}\"")));
    let named = |bytes| format!("(animations: {{\"{}\": (from: \"a\")}})", "n".repeat(bytes));
    // The animation's full name begins with "a/".
    let cases = [
        (colours(256), colours(257), ["a.sprite.ron", "256 team colours"]),
        (named(1022), named(1023), ["a/nnnn", "1,024"]),
    ];
    for (at, past, words) in cases {
        sandbox.write("art/a.sprite.ron", at);
        sandbox.ok(&PACK);
        sandbox.write("art/a.sprite.ron", past);
        sandbox.refuses(&PACK, &words);
    }
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "height 1\nwidth 1\nmap\n.\n");
    sandbox.save("art/a.png", &strip(&[RED]));
    let cases: [(&str, &[&str]); 7] = [
        ("big.map.ron", &["zones", "big.map.ron"]),
        ("big.tmx", &["zones", "big.tmx"]),
        ("big.scen", &["path", "m.map", "--scen", "big.scen"]),
        ("art/a.sprite.ron", &PACK),
        ("big.save", &["run", "big.save"]),
        ("big.replay", &["replay", "big.replay", "--verify"]),
        ("big.desync", &["desync", "big.desync", "big.desync"]),
    ];
    for (name, args) in cases {
        hollow_file(&sandbox, name, (256 << 20) + 1);
        sandbox.refuses(args, &[&name.replace('/', std::path::MAIN_SEPARATOR_STR), "limit of 256 MiB"]);
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    let map = |width: usize, terrains: usize, more: &str| {
        let terrains = repeated(terrains, |n| format!("(symbol: '\\u{{{:x}}}', name: \"t{n}\")", 0x100 + n));
        format!("(version: 1, width: {width}, height: 1, rows: [\"{width}Ā\"], terrains: [{terrains}], {more})")
    };
    let sight = |cells: u32| map(1, 1, &format!("spot_rules: (sight_limit: {cells})"));
    let cases = [
        (map(8192, 1, ""), map(8193, 1, ""), "1 to 8192 cells a side"),
        (map(1, 256, ""), map(1, 257, ""), "1 to 256 terrains"),
        (sight(256), sight(257), "no distance may pass 256"),
    ];
    for (at, past, words) in cases {
        sandbox.write("m.map.ron", past);
        sandbox.refuses(&["zones", "m.map.ron"], &["m.map.ron", words]);
        sandbox.write("m.map.ron", at);
        sandbox.ok(&["zones", "m.map.ron"]);
    }
    for (flag, most) in [("--zone-size", 500), ("--unit-width", 16)] {
        sandbox.ok(&["zones", "m.map.ron", flag, &most.to_string()]);
        let run = sandbox.run(&["zones", "m.map.ron", flag, &(most + 1).to_string()]);
        assert!(run.code == Some(2) && run.stderr.contains(&format!("..={most}")), "{}", run.stderr);
    }
    sandbox.write("m.map.ron", map(8192, 1, ""));
    sandbox.refuses(&["map", "render", "m.map.ron", "--scale", "3", "-o", "m.png"], &["the scale must be 1 to 2"]);
}

#[test]
fn a_map_of_too_many_pockets_is_refused() {
    let sandbox = Sandbox::new();
    let rows = [".@", "@."].map(|pair| pair.repeat(1025) + "\n");
    sandbox.write("m.map", format!("height 2048\nwidth 2050\nmap\n{}", rows.concat().repeat(1024)));
    sandbox.refuses(&["zones", "m.map"], &["more than 2097152 zones and pockets"]);
}

#[test]
fn a_tiled_map_that_is_too_deep_or_too_large_is_refused() {
    let sandbox = Sandbox::new();
    let tmx = |inside: &str| {
        format!(r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">{inside}</map>"#)
    };
    let layer = |side| format!(r#"<layer width="{side}" height="{side}"><data encoding="csv">1</data></layer>"#);
    let nested = |levels: usize| tmx(&("<group>".repeat(levels - 1) + &"</group>".repeat(levels - 1)));
    sandbox.write("m.tmx", nested(64));
    sandbox.ok(&["zones", "m.tmx"]);
    sandbox.write("m.tmx", nested(65));
    sandbox.refuses(&["zones", "m.tmx"], &["m.tmx", "nest more than 64 deep"]);
    sandbox.write("m.tmx", tmx(&[8192, 8192, 8192, 8192, 1].map(layer).concat()));
    sandbox.refuses(&["zones", "m.tmx"], &["m.tmx", "more than 268435456 tiles"]);
}

/// The command's answer to a mod of these files alone, with no sample game under it.
fn check_mod(files: impl IntoIterator<Item = (String, String)>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "base", version: "1.0.0")"#);
    for (path, text) in files {
        sandbox.write(&format!("m/{path}"), text);
    }
    sandbox.run(&["check", "m"]).stderr
}

#[test]
fn a_mod_past_a_limit_is_refused() {
    type Files = Vec<(String, String)>;
    fn many(folder: &str, count: usize, text: impl Fn(usize) -> String) -> Files {
        (0..count).map(|n| (format!("{folder}/d{n}.ron"), text(n))).collect()
    }
    fn one(path: &str, text: String) -> Files {
        vec![(path.into(), text)]
    }
    fn heir(n: usize, is_abstract: bool) -> String {
        let parent = n.checked_sub(1).map(|parent| format!("inherits: \"d{parent}\""));
        format!("(abstract: {is_abstract}, {})", parent.unwrap_or_default())
    }
    fn scenario(players: usize) -> Files {
        let text = format!("(map: (size: (64, 64)), players: [{}])", repeated(players, |_| "(nation: \"d0\")".into()));
        [many("nations", 1, |_| "()".into()), one("scenarios/s.ron", text)].concat()
    }
    fn script(text: String) -> Files {
        [one("s.js", text), one("mod.ron", r#"(name: "base", version: "1.0.0", scripts: ["s.js"])"#.into())].concat()
    }
    type Case = (usize, fn(usize) -> Files, &'static str);
    let cases: [Case; 10] = [
        (1 << 20, |bytes| one("nations/n.ron", "()".to_owned() + &" ".repeat(bytes - 2)), "limit of 1 MiB"),
        (16, |n| one("nations/n.ron", "(a: ".repeat(n) + "1" + &")".repeat(n)), "nest more than 16 deep"),
        (32, |parents| many("nations", parents + 1, |n| heir(n, n < parents)), "more than 32"),
        (16, |count| many("nations", count, |_| "()".into()), "the limit is 16"),
        (4096, |count| many("units", count, |_| "()".into()), "the limit is 4096"),
        (4096, |count| many("upgrades", count, |_| "()".into()), "the limit is 4096"),
        (8, |count| many("units", count, |n| format!("(width: {})", n + 1)), "more than 8 pairs"),
        (8, scenario, "1 to 8 players"),
        (512 << 10, |bytes| script("/".repeat(bytes)), "a script may have 512 KiB"),
        (256, |deep| script("[".repeat(deep) + &"]".repeat(deep)), "brackets 256 deep"),
    ];
    for (limit, files, words) in cases {
        let [at, past] = [limit, limit + 1].map(|size| check_mod(files(size)));
        assert!(!at.contains(words) && past.contains(words), "{words}\nat: {at:.300}\npast: {past:.300}");
    }
}

#[test]
fn a_mod_that_is_too_large_or_has_too_long_a_path_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0")"#);
    hollow_file(&sandbox, "m/sprites/a.tsp", 2 << 30);
    sandbox.refuses(&["check", "m"], &["limit of 2 GiB"]);
    let long = format!("{}a.js", "folder/".repeat(145) + "last12");
    crate::mods::zip(&sandbox, "z.tmod", &[(&long, "")]);
    sandbox.refuses(&["check", "z.tmod"], &["limit of 1,024 bytes"]);
    let names: Vec<String> = (0..200_000).map(|n| format!("{n}.js")).collect();
    crate::mods::zip(&sandbox, "z.tmod", &names.iter().map(|name| (&name[..], "")).collect::<Vec<_>>());
    sandbox.refuses(&["check", "z.tmod"], &["more files than the limit of 200000"]);
}

#[test]
fn too_many_units_are_bad_usage() {
    let run = Sandbox::new().run(&["run", "battle", "--units", "250001"]);
    assert!(run.code == Some(2) && run.stderr.contains("250000"), "{}", run.stderr);
}

#[test]
fn too_many_mods_are_refused() {
    let sandbox = Sandbox::new();
    for n in 0..=256 {
        let needs = if n < 256 { format!("\"m{}\": \"1\"", n + 1) } else { String::new() };
        sandbox.write(
            &format!("m{n}/mod.ron"),
            format!("(name: \"m{n}\", version: \"1.0.0\", dependencies: {{{needs}}})"),
        );
    }
    sandbox.ok(&["check", "m1"]);
    sandbox.refuses(&["check", "m0"], &["more mods than the limit of 256"]);
}

#[cfg(target_os = "linux")]
#[test]
fn art_that_does_not_fit_in_memory_is_refused_with_its_size() {
    let sandbox = Sandbox::new();
    image::GrayImage::from_pixel(4096, 4096, [200].into()).save(sandbox.path("art/0.png")).unwrap();
    for copy in 1..24 {
        sandbox.write(&format!("art/{copy}.png"), sandbox.read("art/0.png"));
    }
    let script = "ulimit -v 1400000 && exec \"$0\" pack art -o out.tsp --jobs 2";
    let mut command = std::process::Command::new("sh");
    let output =
        command.args(["-c", script, env!("CARGO_BIN_EXE_tabor")]).current_dir(sandbox.path("")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && said.lines().count() == 1 && said.contains("1.5 GiB of pixels"),
        "{said}"
    );
}
