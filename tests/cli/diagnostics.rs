use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn broken_mod() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0")"#);
    sandbox.write("m/units/pikeman.patch.ron", "(\n    helth: 3,\n)");
    sandbox.write("m/units/syntax.ron", "(\n    health 3,\n)");
    sandbox.write("m/main.js", "\nlet x = ;");
    sandbox.write("m/unit/stray.ron", "()");
    sandbox
}

fn diagnostic_in<'a>(report: &'a Value, file: &str) -> &'a Value {
    let is_in_file = |diagnostic: &&Value| diagnostic["file"].as_str().unwrap().replace('\\', "/") == file;
    report["diagnostics"].as_array().unwrap().iter().find(is_in_file).unwrap_or_else(|| panic!("{file}: {report}"))
}

#[test]
fn check_and_a_failed_build_give_each_error_and_warning_as_data() {
    let sandbox = broken_mod();
    for command in ["check", "build"] {
        let run = sandbox.run(&[command, "m", "--json"]);
        assert_eq!(run.code, Some(1));
        let report = run.json();

        let typo = diagnostic_in(&report, "m/units/pikeman.patch.ron");
        assert_eq!(typo["severity"], "error");
        assert_eq!(typo["line"], 2);
        assert_eq!(typo.get("column"), Some(&Value::Null));
        assert_eq!(typo["message"], "unknown field `helth`");
        assert_eq!(typo["help"], "did you mean `health`?");

        let syntax = diagnostic_in(&report, "m/units/syntax.ron");
        assert_eq!(json!([syntax["line"], syntax["column"]]), json!([2, 12]));
        let script = diagnostic_in(&report, "m/main.js");
        assert_eq!(json!([script["line"], script["column"]]), json!([2, 9]));

        let stray = diagnostic_in(&report, "m/unit/stray.ron");
        assert_eq!(stray["severity"], "warning");
        assert_eq!(stray.get("line"), Some(&Value::Null));
    }
}

#[test]
fn a_build_that_is_up_to_date_gives_the_same_diagnostics_as_the_first() {
    let sandbox = Sandbox::new();
    sandbox.write("m/mod.ron", r#"(name: "m", version: "1.0.0")"#);
    sandbox.write("m/unit/stray.ron", "()");
    let first = sandbox.json(&["build", "m"]);
    let second = sandbox.json(&["build", "m"]);
    assert_eq!(second["up_to_date"], true);
    assert_eq!(diagnostic_in(&first, "m/unit/stray.ron")["help"], "did you mean `units`?");
    assert_eq!(first["diagnostics"], second["diagnostics"]);
    assert_eq!(first["warnings"], second["warnings"]);
}

#[test]
fn control_characters_in_users_text_are_printed_as_escapes() {
    let sandbox = Sandbox::new();
    let terrain = r#"(symbol: '.', name: "\u{1b}[2J\u{9b}grass")"#;
    sandbox.write("a.map.ron", format!(r#"(version: 1, width: 1, height: 1, terrains: [{terrain}], rows: ["."])"#));
    let commands: [&[&str]; 5] = [
        &["inspect", "a.map.ron"],
        &["inspect", "a.map.ron", "--json"],
        &["run", "holdout", "--ticks", "0", "--eval", "Engine.log('\\x1b[2J\\r')"],
        &["check", "\u{1b}[2J.tsp"],
        &["check", "--\u{1b}[2J"],
    ];
    for command in commands {
        let run = sandbox.run(command);
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains("\\u001b[2J"), "{printed:?}");
        assert!(!printed.contains(|character: char| character.is_control() && character != '\n'), "{printed:?}");
    }
    assert_eq!(sandbox.json(&["inspect", "a.map.ron"])["terrains"][0]["name"], "\u{1b}[2J\u{9b}grass");
}
