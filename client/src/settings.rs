//! The player's settings that the window uses.

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::Config;
use tabor_modkit::Folders;

use crate::keys::KeyBindings;

#[derive(Clone)]
pub struct Settings {
    pub(crate) keys: KeyBindings,
    pub(crate) pan_speed: f32,
    pub(crate) folders: Folders,
}

impl Settings {
    pub fn new(config: &Config, folders: Folders) -> Result<Self, Diagnostics> {
        Ok(Self { keys: KeyBindings::new(config)?, pan_speed: config.number("view.pan_speed") as f32, folders })
    }
}
