//! Dependency files in the form that Make and Ninja read.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tabor_formats::diagnostic::Diagnostic;

use crate::Problem;
use crate::write::write;

/// Writes the rule for `target` to `path`, and then `target` by `write_target`.
pub fn with_depfile(
    path: &Path,
    target: &Path,
    inputs: &[PathBuf],
    write_target: impl FnOnce() -> Result<(), Problem>,
) -> Result<(), Problem> {
    write(path, depfile(target, inputs)?.as_bytes())?;
    write_target()?;
    // Writing into a source folder makes that folder newer than the target, which would then be
    // built again and again. If this fails, nothing worse than that happens.
    if target.is_file() {
        _ = File::options().write(true).open(target).and_then(|file| file.set_modified(SystemTime::now()));
    }
    Ok(())
}

/// A rule that makes `target` depend on `inputs`. Each input also gets an empty rule, so that Make
/// carries on when one is deleted.
fn depfile(target: &Path, inputs: &[PathBuf]) -> Result<String, Problem> {
    let inputs: Vec<String> = inputs.iter().map(|input| escape(input)).collect::<Result<_, _>>()?;
    let list: String = inputs.iter().map(|input| format!(" \\\n  {input}")).collect();
    let empty_rules: String = inputs.iter().map(|input| format!("{input}:\n")).collect();
    Ok(format!("{}:{list}\n\n{empty_rules}", escape(target)?))
}

fn escape(path: &Path) -> Result<String, Problem> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    let text = text
        .ok_or_else(|| Problem::at(path, Diagnostic::new("a depfile cannot spell this path").with_help("rename it")))?;
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            std::path::MAIN_SEPARATOR => escaped.push('/'),
            '$' => escaped.push_str("$$"),
            ' ' | '#' | ':' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    Ok(escaped)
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
    fn a_line_break_in_a_path_is_refused() {
        assert!(depfile(Path::new("out.tsp"), &["a\nall: evil".into()]).is_err());
    }
}
