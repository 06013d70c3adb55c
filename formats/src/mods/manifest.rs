//! `mod.ron`: a mod's name, version and dependencies.

use std::collections::BTreeMap;
use std::path::Path;

use semver::{Version, VersionReq};

use super::{BASE, FieldReader, Node, Value, names};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Of a mod's layout, its manifest and its definitions together.
const FORMAT: i32 = 1;

#[derive(Clone, Debug)]
pub struct Manifest {
    pub name: String,
    pub version: Version,
    pub description: String,
    pub dependencies: BTreeMap<String, VersionReq>,
    /// It is a game of its own, so `base` is not loaded.
    pub is_standalone: bool,
    /// Files of earlier mods that are to be gone, and folders with a `/` at their end.
    pub deletes: Vec<String>,
    /// Those that run in every scenario.
    pub scripts: Vec<String>,
}

impl Manifest {
    pub fn is_name(name: &str) -> bool {
        name.len() <= 100 && !name.contains('/') && !name.starts_with('.') && names::fault(name).is_none()
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let node = Node::parse(path, "", bytes)?;
        let faults = FieldReader::default();
        let mut fields = faults.value(&node).fields();
        if let Some(format) = fields.get("format").filter(|format| format.whole(1..=i32::MAX) > FORMAT) {
            return Err(Diagnostic::new(format.error(
                Diagnostic::new(format!("it is newer than this Tabor reads ({FORMAT})")).with_help("update Tabor"),
            ))
            .into());
        }
        let name = fields.need("name").and_then(|name| {
            name.check(name.try_text().filter(|name| Self::is_name(name)), "give a name that would do for a folder")
        });
        let version = fields.need("version").and_then(|version| {
            version.check(version.try_text().and_then(|text| text.parse().ok()), "expected a version like \"1.0.0\"")
        });
        let dependency = |(name, range): (&str, Value)| {
            let parsed = range.try_text().and_then(|text| text.parse().ok());
            Some((
                names::composed(name),
                range.check(parsed, "expected a range of versions like \"1.2\" or \">=1, <3\"")?,
            ))
        };
        let manifest = Self {
            name: names::composed(&name.unwrap_or_default()),
            version: version.unwrap_or(Version::new(0, 0, 0)),
            description: fields.text("description", ""),
            dependencies: fields.entries("dependencies").into_iter().filter_map(dependency).collect(),
            is_standalone: fields.flag("standalone"),
            scripts: fields.list("scripts").into_iter().map(|path| names::plain_separators(&path.text())).collect(),
            deletes: fields.list("deletes").into_iter().map(|path| names::plain_separators(&path.text())).collect(),
        };
        if let Some(standalone) = fields.get("standalone")
            && manifest.is_standalone
            && manifest.dependencies.contains_key(BASE)
        {
            standalone.fault(format!("a mod that stands alone cannot depend on `{BASE}`"));
        }
        drop(fields);
        faults.finish(manifest)
    }
}
