//! Dependency files in the form that Make and Ninja read.

use std::path::{Path, PathBuf};

use crate::Problem;

/// A rule that makes `target` depend on `inputs`. Each input also gets an empty rule, so that Make
/// carries on when one is deleted.
pub fn depfile(target: &Path, inputs: &[PathBuf]) -> Result<String, Problem> {
    let inputs: Vec<String> = inputs.iter().map(|input| escape(input)).collect::<Result<_, _>>()?;
    let list: String = inputs.iter().map(|input| format!(" \\\n  {input}")).collect();
    let empty_rules: String = inputs.iter().map(|input| format!("{input}:\n")).collect();
    Ok(format!("{}:{list}\n\n{empty_rules}", escape(target)?))
}

fn escape(path: &Path) -> Result<String, Problem> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    let text = text.ok_or_else(|| Problem::at(path, "a depfile cannot spell this path; rename it"))?;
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
