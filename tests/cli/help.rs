use crate::sandbox::Sandbox;

/// Those that `path` has, and then theirs.
fn commands(sandbox: &Sandbox, path: &[&str]) -> Vec<String> {
    let help = sandbox.ok(&[path, &["--help"]].concat()).stdout;
    assert!(
        help.split("Example").nth(1).is_some_and(|examples| examples.contains(&["tabor", &path.join(" ")].join(" "))),
        "{help}"
    );
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names
        .filter(|name| *name != "help")
        .flat_map(|name| [vec![name.to_owned()], commands(sandbox, &[path, &[name]].concat())].concat())
        .collect()
}

#[test]
fn each_command_has_an_example_and_is_completed() {
    let sandbox = Sandbox::new();
    let names = commands(&sandbox, &[]);
    assert!(names.len() > 20, "{names:?}");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = sandbox.ok(&["completions", shell]).stdout;
        assert!(names.iter().all(|name| script.contains(name)) && script.contains("sync-test"), "{shell}");
    }
}
