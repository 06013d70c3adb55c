//! Checks a mod's sounds, fonts and translations, and the media that its definitions name.

use std::collections::BTreeSet;

use rayon::prelude::*;
use tabor_engine::rules::{MediaName, Rules};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::mods::Files;

use crate::language::check_translations;
use crate::{fonts, sound};

/// Of the mod called `owner`.
pub fn check_media(owner: &str, files: &Files, rules: Option<&Rules>, library: &Library) -> Diagnostics {
    let media = &library.media;
    let references = rules.map_or(&[][..], |rules| &rules.media);
    let own_references = references.iter().filter(|reference| *reference.owner == *owner);
    let missing: BTreeSet<Diagnostic> = own_references.filter_map(|reference| reference.fault(library)).collect();
    let mut diagnostics: Diagnostics = missing.into_iter().collect();

    let sounds: Vec<_> = media.sounds.iter().filter(|(_, file)| file.owner == owner).collect();
    diagnostics.extend(sounds.par_iter().filter_map(|(_, file)| sound::decode(file).err()).collect::<Vec<_>>());
    diagnostics
        .extend(media.fonts.values().filter(|file| file.owner == owner).filter_map(|file| fonts::open(file).err()));
    diagnostics.extend(check_translations(owner, rules, media));

    let mut used = BTreeSet::new();
    for reference in references {
        if let MediaName::Sound(name) = &reference.name {
            used.extend(media.sound_variants(name).into_iter().map(|(name, _)| name));
        }
    }
    let scripts = files.paths().filter(|path| path.ends_with(".js")).filter_map(|path| files.get(path));
    let scripts_play_sounds =
        scripts.into_iter().any(|file| String::from_utf8_lossy(&file.bytes).contains("playSound"));
    if !scripts_play_sounds && rules.is_some_and(|rules| rules.has_whole_kinds) {
        let unused = sounds.iter().filter(|(name, _)| !used.contains(&name[..]));
        diagnostics
            .extend(unused.map(|(_, file)| Diagnostic::at(&file.origin, "nothing plays this sound").into_warning()));
    }
    diagnostics
}
