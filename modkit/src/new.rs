//! Starts a small mod that works.

use std::path::Path;

use tabor_formats::internal::mods::{MANIFEST, Manifest};
use tabor_formats::internal::write_atomically;

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../template/", $path)))),*] };
}

/// It is named after its folder, which must be new or empty. Returns the files that were written.
pub fn new_mod(folder: &Path) -> Result<Vec<&'static str>, String> {
    let fault = |cause: &dyn std::fmt::Display| format!("{}: {cause}", folder.display());
    let is_visible = |entry: &std::fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    if folder.is_file() || folder.read_dir().into_iter().flatten().flatten().any(|entry| is_visible(&entry)) {
        return Err(fault(&"it is there already, and not empty; choose another name"));
    }
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let name =
        whole.file_name().and_then(|name| name.to_str()).filter(|name| Manifest::is_name(name) && *name != "base");
    let name = name.ok_or_else(|| fault(&"that will not do as a mod's name; choose another"))?;
    let manifest = format!(
        "(\n    format: 1,\n    name: \"{name}\",\n    version: \"0.1.0\",\n    dependencies: {{\"base\": \"1\"}},\n)\n"
    );
    let template = template!(
        "buildings/barracks.patch.ron",
        "nations/crown.patch.ron",
        "scenarios/trial.ron",
        "scripts/trial.js",
        "units/grenadier.ron",
        "jsconfig.json"
    );
    for (path, text) in
        template.into_iter().chain([("engine.d.ts", tabor_engine::script::DECLARATIONS), (MANIFEST, &manifest)])
    {
        write_atomically(&folder.join(path), text.as_bytes())
            .map_err(|error| fault(&format!("cannot write {path}: {error}")))?;
    }
    Ok([MANIFEST].into_iter().chain(template.map(|(path, _)| path)).chain(["engine.d.ts"]).collect())
}
