//! The player's settings that the window uses.

use egui::{Response, Slider, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::{Config, Files, Node};
use tabor_modkit::{Folders, store_setting};

use crate::keys::KeyBindings;
use crate::sound::Volumes;
use crate::words::Translate;

#[derive(Clone)]
pub struct Settings {
    pub(crate) keys: KeyBindings,
    pub(crate) pan_speed: f32,
    pub(crate) edge_width: f32,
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
            edge_width: config.number("view.edge_width") as f32,
            language: config.text("game.language"),
            volumes: Volumes::new(config),
            folders,
        })
    }

    /// `sets` are those of the command line.
    pub fn load(files: &Files, folders: &Folders, sets: &[(String, String)]) -> Result<Self, Diagnostics> {
        Self::new(&Config::load(&files.mods, Some(&folders.config_file), sets)?, folders.clone())
    }

    /// A volume goes into the user's file when its slider is let go.
    pub(crate) fn volume_sliders(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let Volumes { all, effects, ambience, music } = &mut self.volumes;
        for (name, percent) in [("volume", all), ("effects", effects), ("ambience", ambience), ("music", music)] {
            let slider = ui.add(Slider::new(percent, 0..=100).text(ui.phrase(&format!("sound-{name}"))));
            if is_settled(&slider) {
                store_setting(&self.folders.config_file, &format!("sound.{name}"), Node::plain(*percent))?;
            }
        }
        Ok(())
    }
}

/// Whether the user is done with changing a slider.
pub fn is_settled(slider: &Response) -> bool {
    slider.drag_stopped() || slider.clicked() || slider.changed() && !slider.is_pointer_button_down_on()
}
