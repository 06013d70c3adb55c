//! The file of the scenario that is edited with a map.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::write_back;
use tabor_formats::mods::Node;
use tabor_formats::text::{Text, read_text};
use tabor_modkit::missions::{is_scenario, map_name, maps_of, missions_of, mod_around};
use tabor_modkit::{is_mod, rewritten};

pub struct ScenarioFile {
    pub path: PathBuf,
    pub name: String,
    /// The file when it was last read or written, and the document's text then.
    bytes: Vec<u8>,
    pub text: String,
}

/// The map and the scenario to edit for `path`, which may be either of them or a mod's folder.
pub fn locate(path: &Path) -> Result<(PathBuf, Option<PathBuf>), Diagnostic> {
    let Some(folder) = mod_around(path) else { return Ok((path.into(), None)) };
    let missions = missions_of(&folder);
    if is_scenario(path) {
        let own = missions.into_iter().find(|mission| mission.scenario.file_name() == path.file_name());
        let cause = || {
            Diagnostic::at(path, "its map is not in this mod").with_help("put a map in `maps`, and name it in `map`")
        };
        return Ok((own.and_then(|own| own.map).ok_or_else(cause)?, Some(path.into())));
    }
    let first = || missions.iter().find_map(|mission| mission.map.clone()).or(maps_of(&folder).into_iter().next());
    let map =
        if path.is_dir() && is_mod(path) { first().unwrap_or(path.join("maps/untitled.map.ron")) } else { path.into() };
    let name = map_name(&map);
    let users =
        missions.into_iter().filter(|mission| name.is_some() && mission.map.as_deref().and_then(map_name) == name);
    Ok((map, users.min_by_key(|mission| Some(&mission.name) != name.as_ref()).map(|mission| mission.scenario)))
}

impl ScenarioFile {
    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        let bytes = read_text(path)?;
        let text = Text::decode(path, &bytes)?.text;
        Ok(Self { path: path.into(), name: path.file_stem().unwrap_or_default().to_string_lossy().into(), bytes, text })
    }

    /// Whether another program has changed it.
    pub fn has_changed(&self) -> bool {
        std::fs::read(&self.path).is_ok_and(|bytes| bytes != self.bytes)
    }

    /// An unchanged scenario keeps its very bytes; a changed one its comments, line ends and byte order mark.
    pub fn save(&mut self, text: &str) -> Result<(), Diagnostic> {
        if text != self.text {
            // An undo may have brought back a text that has the comments already.
            let plain = Node::parse(&self.path, "", text.as_bytes()).map_or(text.into(), |node| node.to_ron());
            let bytes = rewritten(&self.path, &self.bytes, &plain);
            write_back(&self.path, &bytes)?;
            self.bytes = bytes;
            self.text = text.into();
        }
        Ok(())
    }
}
