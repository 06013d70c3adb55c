//! The default properties of classes, from the Tiled project that a map belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{folder_of, has_ending};
use tabor_formats::map::Properties;
use tabor_formats::text::{Text, read_text};

use crate::images::{find_file, is_within};
use crate::tiled::properties::{Warnings, parse_value};
use crate::tiled::xml::Document;

#[derive(Default)]
pub struct Classes {
    /// By the class's name in lower case.
    defaults: BTreeMap<String, Properties>,
    pub files: Vec<PathBuf>,
}

/// The nearest in the map's folder or above.
fn project_of(map: &Path) -> Option<PathBuf> {
    let in_folder = |folder: &Path| {
        let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        paths.filter(|path| has_ending(path, "tiled-project")).min()
    };
    std::path::absolute(folder_of(map)).ok()?.ancestors().find_map(in_folder)
}

fn read_json(path: &Path) -> Result<Value, Diagnostic> {
    let text = Text::decode(path, &read_text(path)?)?.text;
    serde_json::from_str(&text)
        .map_err(|error| Diagnostic::at_line(path, error.line(), format!("the JSON is broken: {error}")))
}

impl Classes {
    pub fn near(map: &Path, confined_to: Option<&Path>, warnings: &Warnings) -> Self {
        let mut classes = Self::default();
        let project = project_of(map).filter(|project| is_within(project, confined_to));
        if let Some(Err(cause)) = project.map(|project| classes.add_project(project, confined_to)) {
            warnings.add(format!("the defaults of classes are not known: {cause}"));
        }
        classes
    }

    fn add_project(&mut self, path: PathBuf, confined_to: Option<&Path>) -> Result<(), Diagnostic> {
        self.files.push(path.clone());
        let project = read_json(&path)?;
        self.add_list(&project["propertyTypes"], "members");
        // Before Tiled 1.9 they had a file of their own.
        let types = project["objectTypesFile"].as_str().and_then(|file| find_file(folder_of(&path), file));
        let Some(types) = types.filter(|types| is_within(types, confined_to)) else {
            return Ok(());
        };
        self.files.push(types.clone());
        if has_ending(&types, "json") {
            self.add_list(&read_json(&types)?, "properties");
            return Ok(());
        }
        for class in Document::load(&types)?.root.all("objecttype") {
            for member in class.all("property") {
                let kind = member.get("type").unwrap_or_default();
                let value = member.get("default").unwrap_or_default();
                self.add(class.own_name(), member.own_name(), kind, value);
            }
        }
        Ok(())
    }

    fn add_list(&mut self, classes: &Value, members: &str) {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        for class in classes.as_array().into_iter().flatten() {
            for member in class[members].as_array().into_iter().flatten() {
                self.add(
                    &text(&class["name"]),
                    &text(&member["name"]),
                    &text(&member["type"]),
                    &text(&member["value"]),
                );
            }
        }
    }

    /// A class that the map does not use deserves no warning.
    fn add(&mut self, class: &str, name: &str, kind: &str, value: &str) {
        let value = parse_value(name, kind, value, &Warnings::default());
        self.defaults.entry(class.to_lowercase()).or_default().extend(value.map(|value| (name.to_owned(), value)));
    }

    /// `own` over the defaults of `class`.
    pub fn complete(&self, class: Option<&str>, own: Properties) -> Properties {
        let defaults = class.and_then(|class| self.defaults.get(&class.to_lowercase())).cloned().unwrap_or_default();
        defaults.into_iter().chain(own).collect()
    }
}
