//! The menus and their shortcuts.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};
use tabor_formats::map::{Map, Property};
use tabor_modkit::recent;
use tabor_ui::{icon, theme};

use super::Editor;
use super::dialogs::{Dialog, NewMapSettings};
use super::files::{FileAction, PendingAction};
use crate::{Selection, Tool, clip};

/// Marks a clip on the system's clipboard, and says whether its ground counts.
const CLIP_PROPERTY: &str = "pasted with its ground";

type Action = fn(&mut Editor, &Ui);

struct MenuCommand(&'static str, Option<KeyboardShortcut>, Action);

const fn with(modifiers: Modifiers, key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(modifiers, key))
}

const CONTROL: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// A command with more modifiers comes before one with fewer, which would take its keys too.
const FILE: &[MenuCommand] = &[
    MenuCommand("New…", with(CONTROL, Key::N), |editor, _| {
        editor.dialog = Some(Dialog::New(NewMapSettings::default(), false))
    }),
    MenuCommand("Generate…", with(CONTROL, Key::G), |editor, _| {
        editor.dialog = Some(Dialog::New(NewMapSettings::default(), true))
    }),
    MenuCommand("Open…", with(CONTROL, Key::O), |editor, _| editor.choose(FileAction::Open)),
    MenuCommand("Save as…", with(SHIFTED, Key::S), |editor, _| editor.choose(FileAction::SaveAs(None))),
    MenuCommand("Save", with(CONTROL, Key::S), |editor, _| editor.save(None)),
    MenuCommand("Add a terrain from an image…", None, |editor, _| editor.choose(FileAction::Terrain)),
    MenuCommand("Add a tileset…", None, |editor, _| editor.choose(FileAction::Tileset)),
    MenuCommand("Add a sprite pack…", None, |editor, _| editor.choose(FileAction::Pack)),
    MenuCommand("Import heights from an image…", None, |editor, _| editor.choose(FileAction::Heights)),
    MenuCommand("Import blocking from an image…", None, |editor, _| editor.choose(FileAction::Mask)),
    MenuCommand("Export for Tiled…", None, |editor, _| editor.choose(FileAction::Export("tmx"))),
    MenuCommand("Export zones as JSON…", None, |editor, _| editor.choose(FileAction::Export("json"))),
    MenuCommand("Quit", with(CONTROL, Key::Q), |editor, _| editor.ask_first(PendingAction::Quit)),
];

const EDIT: &[MenuCommand] = &[
    MenuCommand("Redo", with(SHIFTED, Key::Z), |editor, _| editor.redo()),
    MenuCommand("Undo", with(CONTROL, Key::Z), |editor, _| {
        editor.tool_state.cancel(&mut editor.document);
        editor.document.undo();
    }),
    MenuCommand("Cut", with(CONTROL, Key::X), |editor, ui| {
        editor.copy(ui);
        editor.tool_state.delete(&mut editor.document);
    }),
    MenuCommand("Copy", with(CONTROL, Key::C), Editor::copy),
    MenuCommand("Paste", with(CONTROL, Key::V), |editor, _| editor.paste()),
    MenuCommand("Delete", with(PLAIN, Key::Delete), |editor, _| editor.tool_state.delete(&mut editor.document)),
    MenuCommand("Select all", with(CONTROL, Key::A), |editor, _| {
        editor.tool_state.tool = Tool::Select;
        editor.tool_state.selection = Selection::Area(editor.document.map().area());
    }),
    MenuCommand("Select nothing", with(PLAIN, Key::Escape), |editor, _| editor.tool_state.cancel(&mut editor.document)),
];

const MAP: &[MenuCommand] = &[
    MenuCommand("Resize…", None, |editor, _| {
        editor.dialog = Some(Dialog::Resize((editor.document.map().width(), editor.document.map().height()), (1, 1)))
    }),
    MenuCommand("Terrains, rules and properties…", None, |editor, _| {
        editor.dialog = Some(Dialog::Settings(editor.document.map().clone().into()))
    }),
    MenuCommand("Show a playtest…", None, |editor, _| editor.choose(FileAction::Playtest)),
];

const VIEW: &[MenuCommand] = &[
    MenuCommand("Zoom in", with(PLAIN, Key::Equals), |editor, _| editor.canvas.zoom_by(editor.document.map(), 1.5)),
    MenuCommand("Zoom out", with(PLAIN, Key::Minus), |editor, _| {
        editor.canvas.zoom_by(editor.document.map(), 1.0 / 1.5)
    }),
    MenuCommand("Whole map", with(PLAIN, Key::Home), |editor, _| editor.canvas.fit()),
    MenuCommand("As in the game", with(PLAIN, Key::Num0), |editor, _| {
        editor.canvas.tilt(editor.document.map(), true);
        editor.canvas.zoom_by(
            editor.document.map(),
            tabor_ui::PIXELS_PER_CELL / editor.canvas.view(editor.document.map()).zoom(),
        );
    }),
];

const MENUS: [(&str, &[MenuCommand]); 4] = [("File", FILE), ("Edit", EDIT), ("Map", MAP), ("View", VIEW)];

impl Editor {
    fn redo(&mut self) {
        self.tool_state.cancel(&mut self.document);
        self.document.redo();
    }

    /// The clip goes on the system's clipboard as a map source, so that another editor can paste it.
    fn copy(&mut self, ui: &Ui) {
        if let Some((mut clip, with_ground)) = self.tool_state.copy(self.document.map()) {
            clip.properties.insert(CLIP_PROPERTY.into(), Property::Flag(with_ground));
            ui.ctx().copy_text(clip.to_ron());
            self.clipboard = Some((clip, with_ground));
        }
    }

    fn paste(&mut self) {
        self.tool_state.cancel(&mut self.document);
        self.tool_state.pasting = self.clipboard.clone();
        self.canvas.hover = None;
        let tiles_fit = self
            .clipboard
            .as_ref()
            .is_none_or(|(clip, with_ground)| !with_ground || clip::tiles_fit(self.document.map(), clip));
        self.status_message =
            (!tiles_fit).then(|| Err("The tiles are left out, because they are from other tilesets.".into()));
    }

    pub(super) fn shortcuts(&mut self, ui: &Ui) {
        let are_taken = tabor_ui::theme::are_keys_taken(ui);
        let commands =
            MENUS.iter().filter(|(name, _)| !are_taken || *name == "File").flat_map(|(_, commands)| *commands);
        for MenuCommand(_, shortcut, action) in commands {
            if shortcut.is_some_and(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut))) {
                action(self, ui);
            }
        }
        // The desktop turns the clipboard's keys into events of their own.
        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| !are_taken) {
            match event {
                Event::Copy => self.copy(ui),
                Event::Cut => EDIT[2].2(self, ui),
                Event::Paste(text) => {
                    let with_ground = |clip: &Map| clip.properties.get(CLIP_PROPERTY) != Some(&Property::Flag(false));
                    self.clipboard = Map::parse("", text.as_bytes())
                        .ok()
                        .map(|clip| (with_ground(&clip), clip))
                        .map(|(with, clip)| (clip, with))
                        .or(self.clipboard.take());
                    self.paste();
                }
                Event::Key { key: Key::Y, pressed: true, modifiers, .. } if modifiers.command => self.redo(),
                _ => {}
            }
        }
    }

    fn menu(&mut self, ui: &mut Ui, commands: &[MenuCommand]) {
        let [can_undo, can_redo] = [self.document.can_undo(), self.document.can_redo()];
        let has_selection = self.tool_state.selection != Selection::Nothing;
        let mut shown: Vec<&MenuCommand> = commands.iter().collect();
        // The shifted command of a pair is listed second.
        for place in (1..shown.len()).filter(|&place| commands[place - 1].1.is_some_and(|it| it.modifiers.shift)) {
            shown.swap(place - 1, place);
        }
        for MenuCommand(name, shortcut, action) in shown {
            let is_enabled = match *name {
                "Undo" => can_undo,
                "Redo" => can_redo,
                "Cut" | "Copy" | "Delete" => has_selection,
                "Paste" => self.clipboard.is_some(),
                _ => true,
            };
            let keys = shortcut.map_or(String::new(), |shortcut| ui.ctx().format_shortcut(&shortcut));
            if ui.add_enabled(is_enabled, Button::new(*name).shortcut_text(keys)).clicked() {
                action(self, ui);
            }
            if *name == "Open…" {
                ui.menu_button("Open recent", |ui| self.recent(ui));
            }
            if ["Save as…", "Export zones as JSON…", "Redo", "Delete"].contains(name) {
                ui.separator();
            }
        }
    }

    fn recent(&mut self, ui: &mut Ui) {
        let mut paths = recent::list(&self.home);
        paths.retain(|path| tabor_maps::is_map_file(path));
        if paths.is_empty() {
            ui.weak("None yet");
        }
        for path in paths {
            if ui
                .button(path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.to_string_lossy())
                .clicked()
            {
                self.ask_first(PendingAction::Open(path));
            }
        }
    }

    pub(super) fn menus(&mut self, ui: &mut Ui) {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for (name, commands) in MENUS {
                ui.menu_button(name, |ui| self.menu(ui, commands));
            }
            if self.project.is_some() {
                ui.menu_button("Missions", |ui| self.mission_menu(ui));
            }
            ui.add_space(6.0);
            ui.separator();
            let mut is_tilted = self.canvas.is_tilted() ^ theme::pressed(ui, Key::T);
            let (flat, tilted) = if self.document.map().tiles.is_some() {
                ("As in Tiled", "As in the game")
            } else {
                ("From above", "Tilted")
            };
            ui.selectable_value(&mut is_tilted, false, format!("{} {flat}", icon::MAP_TRIFOLD))
                .on_hover_text("T switches");
            ui.selectable_value(&mut is_tilted, true, format!("{} {tilted}", icon::CUBE))
                .on_hover_text("The game's view. T switches");
            if is_tilted != self.canvas.is_tilted() {
                self.canvas.tilt(self.document.map(), is_tilted);
            }
            ui.separator();
            ui.weak("Show");
            let overlays = &mut self.canvas.overlays;
            let switches = [
                (&mut overlays.zones, "Zones", Key::Num1, "Zones and their links; pockets are violet (1)"),
                (
                    &mut overlays.reach,
                    "Reach",
                    Key::Num2,
                    "Red cannot be reached from the path probe's start, or from the first player's (2)",
                ),
                (&mut overlays.cover, "Cover", Key::Num3, "The fewer ways in, the hotter; black is blind (3)"),
                (&mut overlays.spots, "Suggestions", Key::Num4, "Suggested save positions; red is best (4)"),
                (&mut overlays.slope, "Slope", Key::Num5, "The steeper, the hotter; dark red blocks (5)"),
                (&mut overlays.speed, "Speed", Key::Num6, "Blue is quick ground, and red is slow (6)"),
                (&mut overlays.chokes.is_on, "Chokes", Key::Num7, "Narrow passages, and the walks between starts (7)"),
            ];
            for (is_on, name, key, hint) in switches {
                *is_on ^= theme::pressed(ui, key);
                ui.toggle_value(is_on, name).on_hover_text(hint);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.play_button(ui);
                self.playtest_button(ui);
            });
        });
    }
}
