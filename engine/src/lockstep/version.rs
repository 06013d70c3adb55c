//! What must be the same for two machines to play together.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tabor_formats::mods::{Files, Mod, ModFingerprint};

const MAX_FILES_NAMED: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameVersion {
    pub engine: String,
    /// In load order.
    pub mods: Vec<ModFingerprint>,
    /// Each mod's files with their hashes. They are sent only to explain a mismatch.
    pub files: Vec<BTreeMap<String, u64>>,
}

impl GameVersion {
    pub fn new(files: &Files) -> Self {
        let shared = files.mods.iter().filter(|own| !own.is_only_media());
        Self {
            engine: format!("{} (simulation {})", env!("CARGO_PKG_VERSION"), crate::Revision::NEWEST.0),
            mods: shared.clone().map(Mod::fingerprint).collect(),
            files: shared.map(Mod::file_hashes).collect(),
        }
    }

    /// With the files of only those mods that the guest has otherwise.
    pub(super) fn for_guest_with(&self, mods: &[ModFingerprint]) -> Self {
        let differs = |own: &ModFingerprint| mods.iter().any(|other| other.name == own.name && other.hash != own.hash);
        let files = self.mods.iter().zip(&self.files);
        let files = files.map(|(own, files)| if differs(own) { files.clone() } else { BTreeMap::new() }).collect();
        Self { files, engine: self.engine.clone(), mods: self.mods.clone() }
    }

    /// How this differs from the host's, for the guest to read.
    pub(super) fn differences(&self, host: &Self) -> String {
        let place = |version: &Self, name: &str| version.mods.iter().position(|own| own.name == name);
        let mut found = Vec::new();
        for (theirs, their_files) in host.mods.iter().zip(&host.files) {
            let ModFingerprint { name, version, hash } = theirs;
            let Some((own, files)) = place(self, name).map(|place| (&self.mods[place], &self.files[place])) else {
                found.push(format!("the host has the mod `{name}` {version}, and you do not; add it with --mod"));
                continue;
            };
            let paths: BTreeSet<&String> = files.keys().chain(their_files.keys()).collect();
            let differing = paths.into_iter().filter_map(|path| match (files.get(path), their_files.get(path)) {
                (Some(_), None) => Some(format!("only you have {path}")),
                (None, Some(_)) => Some(format!("only the host has {path}")),
                (a, b) => (a != b).then(|| format!("{path} is not the same")),
            });
            let named = differing.take(MAX_FILES_NAMED).collect::<Vec<_>>().join(", ");
            let versions =
                if own.version == *version { "".into() } else { format!(" ({} against {version})", own.version) };
            if own.hash != *hash {
                found.push(format!("your mod `{name}` differs from the host's{versions}: {named}"));
            }
        }
        let extra = self.mods.iter().filter(|own| place(host, &own.name).is_none());
        found.extend(extra.map(|own| format!("you have the mod `{}`, and the host does not; leave it out", own.name)));
        let order = host.mods.iter().map(|own| &own.name[..]).collect::<Vec<_>>().join(", ");
        if found.is_empty() { format!("the host loads the mods in another order: {order}") } else { found.join("; ") }
    }
}
