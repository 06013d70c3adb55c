//! Each command that writes, when things go wrong round it.

use std::process::Stdio;
use std::time::Instant;

use image::RgbaImage;

use crate::sandbox::Sandbox;

/// Each with what it writes.
const WRITERS: [(&str, &str); 24] = [
    ("pack art -o a.tsp", "a.tsp"),
    ("unpack a.tsp -o back", "back/a.png"),
    ("atlas art -o atlas.png", "atlas.png"),
    ("atlas art -o atlas.webp", "atlas.webp"),
    ("atlas art --format phaser -o phaser.png", "phaser.anims.json"),
    ("atlas art --format libgdx -o gdx.png", "gdx.atlas"),
    ("atlas art --format godot -o godot.png", "godot.tres"),
    ("pack phaser.json --scale 0.5 -o half.tsp", "half.tsp"),
    ("pack art -o a.tsp --depfile a.d", "a.d"),
    ("pack art --each -o each", "each/a.tsp"),
    ("atlas art --each -o each", "each/a.png"),
    ("inspect a.tsp --png sheet.png", "sheet.png"),
    ("map generate --size 96 -o a.map.ron", "a.map.ron"),
    ("map export a.map.ron -o a.tmx", "a.tmx"),
    ("map export a.map.ron -o a.json", "a.json"),
    ("map import a.tmx -o b.map.ron", "b.map.ron"),
    ("map render a.map.ron -o map.png", "map.png"),
    ("zones a.map.ron -o a.nav", "a.nav"),
    ("spots a.map.ron --png spots.png", "spots.png"),
    ("build m -o m.tmod", "m.tmod"),
    ("run raid --ticks 9 --record /dev/null --save a.save", "a.save"),
    ("run raid --ticks 9 --record /dev/null --trace trace.json", "trace.json"),
    ("run raid --ticks 0 --record a.replay", "a.replay"),
    ("playtest raid --seeds 1 --ticks 9 -o test.json", "test.json"),
];
const ATLAS_DESCRIPTIONS: [&str; 3] = ["phaser.anims.json", "gdx.atlas", "godot.tres"];
const OLD: &[u8] = b"what was there before";

/// Calls `check` with each command and its output, which holds [`OLD`].
fn each(check: impl Fn(&Sandbox, &[&str], &str)) {
    let sandbox = Sandbox::new();
    sandbox.save("art/a.png", &RgbaImage::from_fn(200, 200, |x, y| [x as u8, (x * y) as u8, y as u8, 255].into()));
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0")"#);
    for (line, output) in WRITERS {
        let line = line.replace("/dev/null", if cfg!(unix) { "/dev/null" } else { "other.replay" });
        let args: Vec<&str> = line.split(' ').collect();
        sandbox.write(output, OLD);
        check(&sandbox, &args, output);
        std::fs::remove_file(sandbox.path(output)).unwrap();
        sandbox.ok(&args);
    }
}

#[test]
fn a_command_that_is_killed_leaves_the_old_file_or_the_new_one() {
    each(|sandbox, args, output| {
        let start = Instant::now();
        let mut rng = fastrand::Rng::with_seed(1);
        let _ = sandbox.ok(args);
        let took = start.elapsed();
        let new = sandbox.read(output);
        for _ in 0..3 {
            sandbox.write(output, OLD);
            let running = sandbox.start(args);
            std::thread::sleep(took.mul_f32(0.6 + 0.45 * rng.f32()));
            drop(running);
            if !sandbox.path(output).exists() {
                // An atlas's old descriptions go before its new pages come, and the next run finishes the job.
                assert!(ATLAS_DESCRIPTIONS.contains(&output), "{args:?} left nothing");
                sandbox.ok(args);
            }
            let left = sandbox.read(output);
            // A replay is whole at every length, and a trace differs each time.
            let is_whole = output == "a.replay" && new.starts_with(&left) && left.len() > 1000
                || output == "trace.json" && serde_json::from_slice::<serde_json::Value>(&left).is_ok();
            assert!(left == OLD || left == new || is_whole, "{args:?}");
        }
    });
}

#[test]
fn a_read_only_output_is_kept_and_named() {
    each(|sandbox, args, output| {
        let usual = sandbox.path(output).metadata().unwrap().permissions();
        let mut locked = usual.clone();
        locked.set_readonly(true);
        std::fs::set_permissions(sandbox.path(output), locked).unwrap();
        sandbox.refuses(args, &[output.rsplit('/').next().unwrap(), "read-only"]);
        assert_eq!(sandbox.read(output), OLD, "{args:?}");
        std::fs::set_permissions(sandbox.path(output), usual).unwrap();
    });
}

#[test]
fn a_closed_pipe_is_no_error_and_the_file_is_written() {
    each(|sandbox, args, output| {
        let (_, writer) = std::io::pipe().unwrap();
        assert!(sandbox.command(args).stdout(writer).stderr(Stdio::null()).status().unwrap().success(), "{args:?}");
        assert_ne!(sandbox.read(output), OLD, "{args:?}");
    });
}

/// A limit on the size of files, in blocks, fails each larger write as a full disk does.
#[cfg(unix)]
fn with_little_room(sandbox: &Sandbox, blocks: u32, args: &[&str]) -> std::process::Output {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_tabor")]).args(args);
    shell.current_dir(sandbox.path(".")).env("TABOR_HOME", sandbox.path(".home")).output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_new_mod_that_does_not_fit_leaves_nothing_in_the_way() {
    let sandbox = Sandbox::new();
    let args = ["new", "game", "--standalone"];
    assert_eq!(with_little_room(&sandbox, 50, &args).status.code(), Some(1));
    assert_eq!(sandbox.path("game").read_dir().unwrap().count(), 0);
    sandbox.ok(&args);
}

#[cfg(unix)]
#[test]
fn with_no_room_the_old_file_is_kept_and_nothing_is_left_over() {
    each(|sandbox, args, output| {
        let run = with_little_room(sandbox, 0, args);
        let errors = String::from_utf8(run.stderr).unwrap();
        assert!(
            run.status.code() == Some(1) && errors.contains("cannot write") && errors.contains("too large"),
            "{args:?}: {errors}"
        );
        assert_eq!(sandbox.read(output), OLD, "{args:?}");
        assert!(!crate::sandbox::files_under(&sandbox.path(".")).iter().any(|name| name.ends_with(".tmp")), "{args:?}");
    });
}
