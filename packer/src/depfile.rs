//! Dependency files in a form that both Make and Ninja read.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::folder_of;

use crate::Problem;
use crate::write::write;

/// Ninja ends a name at these, whatever comes before them, or Make takes them for wildcards or an assignment.
const UNSPELLABLE: &str = ";|='&\"<>^`*?[\\";

/// Writes the rule for `target` to `path`, and then `target` by `write_target`.
pub fn with_depfile(
    path: &Path,
    target: &Path,
    inputs: &[PathBuf],
    write_target: impl FnOnce() -> Result<(), Problem>,
) -> Result<(), Problem> {
    // Replacing a file changes its folder's time. Two targets that depend on their own folder would then keep
    // each other out of date, so the time is put back.
    let is_input = |folder: &&Path| inputs.iter().any(|input| input == folder);
    let folders =
        [path, target].into_iter().map(folder_of).filter(is_input).filter(|_| path.exists() && target.exists());
    let times: Vec<_> = folders.filter_map(|folder| Some((folder, folder.metadata().ok()?.modified().ok()?))).collect();
    write(path, depfile(target, inputs)?.as_bytes())?;
    write_target()?;
    // If a time cannot be set, the target is built once too often, and nothing worse happens.
    for (folder, time) in times {
        _ = File::open(folder).and_then(|folder| folder.set_modified(time));
    }
    if target.is_file() || target.is_dir() {
        let opened = if target.is_dir() { File::open(target) } else { File::options().write(true).open(target) };
        _ = opened.and_then(|file| file.set_modified(SystemTime::now()));
    }
    Ok(())
}

/// A warning for the names that a depfile cannot spell.
pub fn depfile_warnings(target: &Path, inputs: &[PathBuf]) -> Diagnostics {
    let mut warnings = Diagnostics::default();
    if !is_spellable(target) || target.to_string_lossy().contains('%') {
        let cause = Diagnostic::new("not every build tool can read this name as a depfile's target");
        warnings.push(Diagnostic::at(target, cause.with_help("choose a plainer one")).into_warning());
    }
    let mut unspellable = inputs.iter().filter(|input| !is_spellable(input));
    if let Some(first) = unspellable.next() {
        let others = match unspellable.count() {
            0 => String::new(),
            count => format!(" or {count} more"),
        };
        let folder = spellable_part(first).display();
        let message =
            format!("the depfile cannot spell this name{others}, so it depends on the folder {folder} instead");
        let cause = Diagnostic::new(message).with_help("rename it, or some changes to it will not be noticed");
        warnings.push(Diagnostic::at(first, cause).into_warning());
    }
    warnings
}

fn is_spellable(path: &Path) -> bool {
    let is_plain = |character: char| {
        character == std::path::MAIN_SEPARATOR || !character.is_control() && !UNSPELLABLE.contains(character)
    };
    // Make reads `a(b)` as a member of an archive, and `~a` as someone's home.
    path.to_str().is_some_and(|text| text.chars().all(is_plain) && !text.ends_with(')') && !text.starts_with('~'))
}

/// The path itself, or else the nearest folder round it that can be spelt.
fn spellable_part(path: &Path) -> &Path {
    path.ancestors().find(|part| is_spellable(part) && !part.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rule that makes `target` depend on `inputs`. Each input also gets an empty rule, so that Make
/// carries on when one is deleted.
fn depfile(target: &Path, inputs: &[PathBuf]) -> Result<String, Problem> {
    if target.to_str().is_none_or(|text| text.contains(char::is_control)) {
        return Err(Problem::at(target, Diagnostic::new("a depfile cannot spell this path").with_help("rename it")));
    }
    let mut seen = BTreeSet::new();
    let mut names: Vec<String> = inputs.iter().map(|input| escape(spellable_part(input))).collect();
    names.retain(|name| seen.insert(name.clone()));

    let mut rule = format!("{}:", escape(target));
    for name in &names {
        rule += &format!(" \\\n  {name}");
    }
    rule += "\n\n";
    for name in &names {
        // To Make a name with `%` is a pattern, which needs a recipe to count. Ninja passes over the semicolon.
        rule += &if name.contains('%') { format!("{name}: ;\n") } else { format!("{name}:\n") };
    }
    Ok(rule)
}

fn escape(path: &Path) -> String {
    let mut escaped = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            std::path::MAIN_SEPARATOR => escaped.push('/'),
            '$' => escaped.push_str("$$"),
            ' ' | '#' | ':' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_that_mean_something_to_make_stay_text() {
        let rule = depfile(Path::new("my out.tsp"), &["art/#1 $x:é.png".into()]).unwrap();
        assert_eq!(rule, "my\\ out.tsp: \\\n  art/\\#1\\ $$x\\:é.png\n\nart/\\#1\\ $$x\\:é.png:\n");
    }

    #[test]
    fn a_line_break_never_reaches_the_rule() {
        assert_eq!(
            depfile(Path::new("out.tsp"), &["art/a\nall: evil".into()]).unwrap(),
            "out.tsp: \\\n  art\n\nart:\n"
        );
        assert!(depfile(Path::new("a\nall: evil"), &[]).is_err());
    }
}
