//! The player's settings that the window uses.

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::Config;
use tabor_modkit::Folders;

use crate::keys::KeyBindings;
use crate::sound::Volumes;

#[derive(Clone)]
pub struct Settings {
    pub(crate) keys: KeyBindings,
    pub(crate) pan_speed: f32,
    /// Empty for the system's.
    pub(crate) language: String,
    pub(crate) volumes: Volumes,
    pub(crate) folders: Folders,
}

impl Settings {
    pub fn new(config: &Config, folders: Folders) -> Result<Self, Diagnostics> {
        Ok(Self {
            keys: KeyBindings::new(config)?,
            pan_speed: config.number("view.pan_speed") as f32,
            language: config.text("game.language"),
            volumes: Volumes::new(config),
            folders,
        })
    }
}
