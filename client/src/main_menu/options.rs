//! The settings for the language, the sound, the view and the keys. Each change goes into the user's file at once.

use egui::{Button, ComboBox, Event, Grid, Key, Modifiers, Slider, Ui, vec2};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::{Config, Node};
use tabor_modkit::language::Language;
use tabor_modkit::store_setting;
use tabor_ui::theme;

use super::MainMenu;
use crate::Words;
use crate::settings::is_settled;
use crate::words::Translate;

const KEY_COLUMNS: usize = 3;

/// As the settings spell it.
fn key_name(key: Key, modifiers: Modifiers) -> String {
    let held = [(modifiers.command, "Ctrl+"), (modifiers.shift, "Shift+"), (modifiers.alt, "Alt+")];
    held.into_iter().filter(|(is_held, _)| *is_held).map(|(_, name)| name).chain([key.name()]).collect()
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}

fn action_title(ui: &Ui, action: &str) -> String {
    match action.strip_prefix("make_") {
        Some(number) => ui.phrase_with("key-make", &[("number", &number)]),
        None => ui.phrase_with("key-action", &[("action", &action)]),
    }
}

impl MainMenu {
    pub(super) fn reload_settings(&mut self) -> Result<(), Diagnostics> {
        for source in &mut self.sources {
            source.loaded.config =
                Config::load(&source.loaded.files.mods, Some(&self.kit.folders.config_file), &self.sets)?;
            source.words = Words::new(&source.settings()?, &source.loaded.library);
        }
        self.settings = self.sources[0].settings()?;
        Ok(())
    }

    /// It also overrides what the command line has set.
    fn store(&mut self, name: &str, value: Node) -> Result<(), Diagnostics> {
        store_setting(&self.kit.folders.config_file, name, value)?;
        self.sets.retain(|(set, _)| set != name);
        self.reload_settings()
    }

    fn language_list(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let media = &self.sources[0].loaded.library.media;
        let title = |ui: &Ui, code: &str| match code {
            "" => ui.phrase("main-system-language"),
            _ => ui.phrase_with("main-language-name", &[("code", &code)]),
        };
        let mut chosen = self.settings.language.clone();
        let list =
            ComboBox::from_id_salt("language").selected_text(title(ui, &chosen)).width(200.0).show_ui(ui, |ui| {
                for code in [""].into_iter().chain(Language::codes(media)) {
                    ui.selectable_value(&mut chosen, code.into(), title(ui, code));
                }
            });
        theme::named(list.response, &ui.phrase("main-choose-language"));
        if chosen == self.settings.language { Ok(()) } else { self.store("game.language", Node::text(&chosen)) }
    }

    /// The key is taken away from any action that had it. Escape leaves the action with none.
    fn rebind(&mut self, action: &str, key: Key, modifiers: Modifiers) -> Result<(), Diagnostics> {
        let name = if key == Key::Escape { String::new() } else { key_name(key, modifiers) };
        for other in self.settings.keys.actions_of(key, modifiers) {
            self.store(&format!("keys.{other}"), Node::text(""))?;
        }
        self.store(&format!("keys.{action}"), Node::text(&name))
    }

    fn keys(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let pressed = |event: &Event| match *event {
            Event::Key { key, modifiers, pressed: true, .. } if !is_modifier(key) => Some((key, modifiers)),
            _ => None,
        };
        if let Some((key, modifiers)) = ui.input(|input| input.events.iter().find_map(pressed))
            && let Some(action) = self.rebinding.take()
        {
            self.rebind(&action, key, modifiers)?;
        }
        let names: Vec<String> = self.sources[0].loaded.config.values().into_iter().map(|(name, _)| name).collect();
        let actions: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix("keys.")).collect();
        let rows = actions.len().div_ceil(KEY_COLUMNS);
        Grid::new("keys").spacing([14.0, 4.0]).show(ui, |ui| {
            for row in 0..rows {
                for &action in actions.iter().skip(row).step_by(rows) {
                    let title = action_title(ui, action);
                    ui.label(&title);
                    let is_awaited = self.rebinding.as_deref() == Some(action);
                    let text =
                        if is_awaited { ui.phrase("main-press-a-key") } else { self.settings.keys.name(ui, action) };
                    let button = ui.add(Button::new(text).selected(is_awaited).min_size(vec2(104.0, 22.0)));
                    let button = theme::named(button, &ui.phrase_with("main-key-for", &[("action", &title)]));
                    if button.clicked_by(egui::PointerButton::Primary) {
                        self.rebinding = (!is_awaited).then(|| action.into());
                    }
                }
                ui.end_row();
            }
        });
        Ok(())
    }

    pub(super) fn options(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        theme::section(ui, &ui.phrase("main-language"));
        self.language_list(ui)?;
        theme::section(ui, &ui.phrase("menu-sound"));
        self.settings.volume_sliders(ui)?;
        theme::section(ui, &ui.phrase("main-view"));
        let speed =
            Slider::new(&mut self.settings.pan_speed, 200.0..=4000.0).integer().clamping(egui::SliderClamping::Edits);
        if is_settled(&ui.add(speed.text(ui.phrase("main-pan-speed")))) {
            self.store("view.pan_speed", Node::plain(self.settings.pan_speed))?;
        }
        let mut scrolls = self.settings.edge_width > 0.0;
        if ui.checkbox(&mut scrolls, ui.phrase("main-edge-scroll")).changed() {
            let width = if scrolls { Config::default().number("view.edge_width") } else { 0 };
            self.store("view.edge_width", Node::plain(width))?;
        }
        theme::section(ui, &ui.phrase("main-keys"));
        ui.weak(ui.phrase("main-keys-hint"));
        self.keys(ui)
    }
}
