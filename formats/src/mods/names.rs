//! The paths in a mod, which must mean the same on every system and lead nowhere outside it.

use std::collections::BTreeMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::MAX_MOD_FILES;
use crate::diagnostic::{Diagnostic, Diagnostics};

const MAX_PATH_BYTES: usize = 1024;

/// Accents are composed, since some systems store them apart from their letters.
pub fn composed(path: &str) -> String {
    if path.is_ascii() { path.to_owned() } else { path.nfc().collect() }
}

/// With `/` between the parts, and without empty parts and `.`. A leading or trailing `/` stays.
pub fn plain_separators(path: &str) -> String {
    let mut parts: Vec<&str> = path.split(['/', '\\']).collect();
    let last = parts.len() - 1;
    let mut places = 0..;
    parts.retain(|part| {
        let is_at_an_end = places.next().is_some_and(|place| place == 0 || place == last);
        *part != "." && (!part.is_empty() || is_at_an_end)
    });
    parts.join("/")
}

/// Whether a file or folder of this name is hidden, an editor's backup, a file manager's, or built from the mod.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.')
        || ["~", ".tmod", ".tmod.d", "thumbs.db"].iter().any(|end| name.ends_with(end))
        || ["__macosx", "desktop.ini", "icon\r", "icon\u{f00d}"].contains(&&name[..])
}

pub fn fault(path: &str) -> Option<Diagnostic> {
    let is_device = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().to_ascii_lowercase();
        matches!(
            stem.as_bytes(),
            b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
        )
    };
    if path.len() > MAX_PATH_BYTES {
        Some(Diagnostic::new("its path is longer than the limit of 1,024 bytes"))
    } else if path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        Some(Diagnostic::new("its path leads outside the mod, or is not plain"))
    } else if path.contains(|c: char| c.is_control() || "\\:*?\"<>|".contains(c))
        || path.split('/').any(|part| part.ends_with(['.', ' ']) || is_device(part))
    {
        Some(Diagnostic::new("not every system allows its name").with_help("rename it"))
    } else {
        None
    }
}

pub fn checked<T>(
    origin: &Path,
    files: impl IntoIterator<Item = (String, T)>,
) -> Result<BTreeMap<String, T>, Diagnostics> {
    let mut sound = BTreeMap::new();
    let mut folded = BTreeMap::new();
    let mut errors = Diagnostics::default();
    for (path, content) in files.into_iter().take(MAX_MOD_FILES + 1) {
        // Those that are looked up by name may be in any case.
        let is_meant = |known: &&str| path.eq_ignore_ascii_case(known);
        let path =
            [MANIFEST, CONFIG, DEFAULTS].into_iter().find(is_meant).map_or_else(|| composed(&path), str::to_owned);
        let twin = folded.insert(path.to_lowercase(), path.clone());
        let twin = twin.map(|twin| {
            Diagnostic::new(format!("some systems cannot tell it from {twin}, by letter case")).with_help("rename one")
        });
        match fault(&path).or(twin) {
            Some(fault) => errors.push(Diagnostic::at(origin, fault.context(format!("{path:?}")))),
            None => {
                sound.insert(path, content);
            }
        }
    }
    if sound.len() + errors.len() > MAX_MOD_FILES {
        return Err(Diagnostic::at(origin, format!("it has more files than the limit of {MAX_MOD_FILES}")).into());
    }
    if errors.is_empty() { Ok(sound) } else { Err(errors) }
}

pub const MANIFEST: &str = "mod.ron";

pub const CONFIG: &str = "config.ron";

/// The fields that definitions get unless they give their own.
pub const DEFAULTS: &str = "defaults.ron";

/// The mod that lies under all others, unless one stands alone.
pub const BASE: &str = "base";

/// With its ending in lower case, as people's tools do not always write it.
pub fn lowercase_ending(path: &str) -> String {
    let name = path.rfind('/').map_or(0, |slash| slash + 1);
    let (stem, ending) = path.split_at(path[name..].find('.').map_or(path.len(), |dot| name + dot));
    format!("{stem}{}", ending.to_ascii_lowercase())
}
