//! Animations, contact sheets and differences, to show to others.

use serde_json::json;
use tabor_formats::pack::Pack;

use crate::sandbox::{BLUE, CLEAR, RED, Sandbox, files_under, outline, pack_and_unpack, strip};

fn blinking() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, pixels) in [("e/1", [RED, CLEAR]), ("e/2", [CLEAR, BLUE]), ("w/1", [RED, RED]), ("w/2", [BLUE, RED])] {
        sandbox.save(&format!("art/blink/{name}.png"), &strip(&pixels));
    }
    sandbox.write("art/art.sprite.ron", r#"(pivot: (1, 1), animations: {"blink": (times: [30, 250], loops: false)})"#);
    pack_and_unpack(&sandbox, &[]);
    sandbox
}

#[test]
fn a_gif_or_an_apng_packs_back_to_the_same_animation() {
    let sandbox = blinking();
    for (flag, extension) in [("--gif", "gif"), ("--apng", "png")] {
        sandbox.ok(&["unpack", "out.tsp", flag, "-o", extension]);
        assert_eq!(files_under(&sandbox.path(extension)), ["e", "w"].map(|way| format!("blink_{way}.{extension}")));
        let one = format!("one.{extension}");
        sandbox.ok(&["unpack", "out.tsp", flag, "--animation", "blink_e", "-o", &one]);
        sandbox.ok(&["pack", &one, "-o", "again.tsp"]);
        let again = Pack::open(sandbox.read("again.tsp")).unwrap();
        assert_eq!(
            (outline(&again), again.animations()[0].loops),
            (vec!["one: =one/0000@30,one/0001@250".into()], false)
        );
        assert_eq!(again.frame(1).unwrap().decode_canvas(&mut [0; 8]).unwrap(), [CLEAR, BLUE].concat());
    }
    sandbox.refuses(&["unpack", "out.tsp", "--gif", "--animation", "blnk", "-o", "x"], &["did you mean `blink`?"]);
}

#[test]
fn a_contact_sheet_shows_every_frame_once() {
    let sandbox = blinking();
    sandbox.ok(&["inspect", "out.tsp", "--png", "sheet.png"]);
    let sheet = sandbox.open("sheet.png");
    assert_eq!([RED, BLUE].map(|colour| sheet.pixels().filter(|pixel| pixel.0 == colour).count()), [4, 2]);
    sandbox.refuses(&["inspect", "art", "--png", "art/blink/e/1.png"], &["choose another output"]);
}

#[test]
fn a_diff_names_what_changed() {
    let sandbox = blinking();
    assert_eq!(sandbox.json(&["inspect", "out.tsp", "--diff", "art"])["unchanged"], 4);
    sandbox.save("art/blink/e/1.png", &strip(&[CLEAR, RED]));
    std::fs::rename(sandbox.path("art/blink/w/2.png"), sandbox.path("art/blink/w/3.png")).unwrap();
    let changed = json!([{ "name": "blink/e/1", "pixels": 2, "canvas": null, "pivot": null }]);
    assert_eq!(
        sandbox.json(&["inspect", "out.tsp", "--diff", "art", "--png", "diff.png"]),
        json!({ "added": ["blink/w/3"], "removed": ["blink/w/2"], "changed": changed, "unchanged": 2, "animations": ["blink"] })
    );
}

#[test]
fn an_atlas_carries_the_pivots() {
    let sandbox = blinking();
    sandbox.ok(&["atlas", "out.tsp", "-o", "atlas.png"]);
    let atlas: serde_json::Value = serde_json::from_slice(&sandbox.read("atlas.json")).unwrap();
    assert_eq!(atlas["frames"]["blink/e/1.png"]["anchor"], json!({ "x": 0.5, "y": 1.0 }));
}

#[test]
#[cfg(all(target_os = "linux", feature = "gui"))]
fn with_no_display_a_window_is_refused_in_one_line() {
    let mut command = Sandbox::new().command(&["inspect", "--window"]);
    let output = command.current_dir("/").env_clear().output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count(), message.contains("no display")), (Some(1), 1, true));
}
