//! Depfiles, as Make and Ninja really read them.

use std::process::Command;
use std::time::Duration;

use crate::sandbox::{BLUE, RED, Sandbox, strip};

const MAKEFILE: &str = "out/k.tsp:\n\t'TABOR' pack art/knight -o $@ --depfile $@.d\n-include out/k.tsp.d\n";
const NINJA: &str = "rule pack\n  command = 'TABOR' pack art/knight -o $out --depfile $out.d\n  depfile = $out.d\nbuild out/k.tsp: pack\n";

/// Runs a build, and returns what it printed if it packed anything.
fn build(sandbox: &Sandbox, tool: &str) -> Option<String> {
    let output = Command::new(tool).current_dir(sandbox.path("")).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{tool}: {printed}");
    // So that what the test changes next has a later time.
    std::thread::sleep(Duration::from_millis(20));
    printed.contains("distinct").then_some(printed)
}

/// A project for each of the tools that is installed.
fn projects() -> impl Iterator<Item = (Sandbox, &'static str)> {
    [("make", "Makefile", MAKEFILE), ("ninja", "build.ninja", NINJA)].into_iter().filter_map(|(tool, name, script)| {
        if Command::new(tool).arg("--version").output().is_err() {
            std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: there is no {tool}\n").as_bytes())
                .unwrap();
            return None;
        }
        let sandbox = Sandbox::new();
        sandbox.write(name, script.replace("TABOR", env!("CARGO_BIN_EXE_tabor")));
        sandbox.save("art/knight/plain.png", &strip(&[RED]));
        Some((sandbox, tool))
    })
}

#[test]
fn odd_names_are_followed_or_else_warned_of_and_never_keep_a_pack_out_of_date() {
    let spellable = ["50%", "run (1)", "a #$:", "d%/a"];
    let unspellable = ["a;b", "a|b", "a=b", "it's", "a&b", "a[1]", "d=1/a", "d(1)/a"];
    for name in spellable.into_iter().chain(unspellable) {
        for (sandbox, tool) in projects() {
            let path = format!("art/knight/{name}.png");
            sandbox.save(&path, &strip(&[RED]));
            let has_warned = build(&sandbox, tool).unwrap().contains("the depfile cannot spell");
            assert_eq!((has_warned, build(&sandbox, tool)), (unspellable.contains(&name), None), "{tool}: {name}");
            sandbox.save(&path, &strip(&[BLUE]));
            assert!(has_warned || build(&sandbox, tool).is_some(), "{tool}: {name} has changed");
            std::fs::remove_file(sandbox.path(&path)).unwrap();
            // Nothing that can be spelt changes when a file leaves a folder that cannot.
            let is_out_of_sight = has_warned && name.contains('/');
            assert!(is_out_of_sight || build(&sandbox, tool).is_some(), "{tool}: {name} is gone");
        }
    }
}

#[test]
fn a_recipe_that_is_put_beside_a_source_rebuilds_the_pack() {
    for (sandbox, tool) in projects() {
        assert!(build(&sandbox, tool).is_some() && build(&sandbox, tool).is_none());
        sandbox.write("art/knight.sprite.ron", "(pivot: (1, 1))");
        assert!(build(&sandbox, tool).is_some() && build(&sandbox, tool).is_none(), "{tool}");
    }
}
