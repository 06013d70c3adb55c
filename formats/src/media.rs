//! The sounds, fonts and translations of mods. They never touch the simulation, so players need not have the same ones.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Each folder of a mod that holds media, with the endings of its files.
pub const MEDIA_FOLDERS: [(&str, &[&str]); 3] =
    [("sounds", &["ogg", "wav"]), ("fonts", &["ttf", "otf", "ttc"]), ("languages", &["ftl"])];

#[derive(Clone, Debug)]
pub struct MediaFile {
    /// The name of the mod that gave it.
    pub owner: String,
    /// Where it lies, for errors to name.
    pub origin: PathBuf,
    pub bytes: Arc<Cow<'static, [u8]>>,
}

#[derive(Clone, Debug, Default)]
pub struct Media {
    /// By their paths in `sounds`, in lower case and with no ending.
    pub sounds: BTreeMap<String, MediaFile>,
    pub fonts: BTreeMap<String, MediaFile>,
    /// By their language, each in load order. A later file adds to the earlier ones.
    pub translations: BTreeMap<String, Vec<MediaFile>>,
}

/// A media file's folder, and its path in that folder with no ending.
fn split(path: &str) -> Option<(&str, &str)> {
    let (folder, inside) = path.split_once('/')?;
    let (name, ending) = inside.rsplit_once('.')?;
    let (_, endings) = MEDIA_FOLDERS.iter().find(|(known, _)| *known == folder)?;
    endings.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some((folder, name))
}

pub fn is_media(path: &str) -> bool {
    split(path).is_some()
}

/// A language's code as translations are listed, like `pt-br` for `pt_BR`.
pub fn language_key(code: &str) -> String {
    code.to_lowercase().replace('_', "-")
}

impl Media {
    /// Any other file of a mod is passed over.
    pub fn add(&mut self, path: &str, file: MediaFile) {
        match split(path) {
            Some(("sounds", name)) => _ = self.sounds.insert(name.to_lowercase(), file),
            Some(("fonts", name)) => _ = self.fonts.insert(name.to_lowercase(), file),
            Some((_, name)) => {
                let language = name.split('/').next().unwrap_or(name);
                self.translations.entry(language_key(language)).or_default().push(file);
            }
            None => {}
        }
    }

    /// The file that a definition means by `name`, or the files in the folder of that name.
    pub fn sound_variants(&self, name: &str) -> Vec<(&str, &MediaFile)> {
        let name = name.to_lowercase().replace('\\', "/");
        let in_sounds = format!("sounds/{}", name.strip_prefix("sounds/").unwrap_or(&name));
        let name = split(&in_sounds).map_or(&in_sounds["sounds/".len()..], |(_, name)| name);
        // The character `0` follows `/`, so the range holds all that is in the folder.
        let in_folder = self.sounds.range(format!("{name}/")..format!("{name}0"));
        self.sounds.get_key_value(name).into_iter().chain(in_folder).map(|(name, file)| (&name[..], file)).collect()
    }
}
