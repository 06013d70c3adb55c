//! The inspector's window: a pack, or art packed on the spot, to play and to look into.

mod bytes;
mod cost;
mod grid;
mod inspected;
mod list;
mod look;
mod player;
mod stage;

use std::path::{Path, PathBuf};

use egui::{Align, CentralPanel, ComboBox, Key, KeyboardShortcut, Layout, Modifiers, Panel, RichText, ScrollArea, Ui};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::pack::Profile;
use tabor_formats::units::{ByteSize, Count};
use tabor_packer::Options;
use tabor_ui::{FileChooser, Sprites, Window, icon, theme};

use self::inspected::{InspectedContent, InspectedFiles, OpenPack};
use self::look::ViewOptions;
use self::player::AnimationPlayer;
use self::stage::Preview;

const TEXTURE_SIDE: usize = 2048;
const COLOUR_CHOICES: [Option<u16>; 6] = [None, Some(1024), Some(256), Some(64), Some(32), Some(16)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Stage,
    Frames,
    Bytes,
}

enum InspectorDialog {
    Open,
    Save,
}

pub struct Inspector {
    inspected: InspectedFiles,
    sprites: Sprites,
    player: AnimationPlayer,
    stage: Preview,
    look: ViewOptions,
    tab: Tab,
    filter: String,
    chooser: FileChooser<InspectorDialog>,
    /// What the last action came to.
    status_message: Option<Result<String, Diagnostics>>,
}

impl Inspector {
    /// `sources` may be empty, a Tabor file, or art to pack with `options`.
    pub fn new(sources: Vec<PathBuf>, options: Options) -> Self {
        Self {
            inspected: InspectedFiles::new(sources, options),
            sprites: Sprites::new(TEXTURE_SIDE),
            player: AnimationPlayer::default(),
            stage: Preview::default(),
            look: ViewOptions::default(),
            tab: Tab::Stage,
            filter: String::new(),
            chooser: FileChooser::default(),
            status_message: None,
        }
    }

    /// Whether files are being read or packed.
    pub fn is_busy(&self) -> bool {
        self.inspected.is_busy()
    }

    fn open(&mut self, sources: Vec<PathBuf>) {
        *self = Self { look: self.look, ..Self::new(sources, self.inspected.options.clone()) };
    }

    fn save(&mut self, path: &Path) {
        if let Some(packed) = self.inspected.open().and_then(|open| open.packed.as_ref()) {
            let saved = packed.save(path, None).map_err(Diagnostics::from);
            self.status_message =
                Some(saved.map(|()| format!("Saved {}, {}", path.display(), ByteSize(packed.bytes.len() as u64))));
        }
    }

    fn take_files(&mut self, ui: &Ui) {
        match (self.chooser.show(ui.ctx()), tabor_ui::dropped(ui.ctx())) {
            (Some((InspectorDialog::Open, path)), _) => self.open(vec![path]),
            (Some((InspectorDialog::Save, path)), _) => self.save(&path),
            (None, dropped) if !dropped.is_empty() => self.open(dropped),
            _ => {}
        }
        if self.inspected.update(ui.ctx()) {
            self.sprites.clear();
            self.stage.forget_pack();
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let with_command = |ui: &Ui, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key)))
        };
        let near = self.inspected.sources.first().map(PathBuf::as_path);
        if ui.button(format!("{} Open folder…", icon::FOLDER_OPEN)).clicked() {
            self.chooser.open_folder(InspectorDialog::Open, "Open a folder of art", near);
        }
        if ui.button(format!("{} Open file…", icon::FILE)).clicked() || with_command(ui, Key::O) {
            self.chooser.open_file(InspectorDialog::Open, "Open a pack or an image", near);
        }
        if self.inspected.open().is_some() {
            ui.separator();
            for (tab, name) in [(Tab::Stage, "Animation"), (Tab::Frames, "Frames"), (Tab::Bytes, "Bytes")] {
                ui.selectable_value(&mut self.tab, tab, name);
            }
        }
        if self.inspected.open().is_none_or(|open| open.packed.is_none()) {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_current = !self.inspected.is_busy() && self.inspected.errors.is_empty();
            let save = ui.add_enabled(is_current, egui::Button::new(format!("{} Save pack…", icon::FLOPPY_DISK)));
            if save.clicked() || is_current && with_command(ui, Key::S) {
                self.chooser.save_file(InspectorDialog::Save, "Save the pack", &self.inspected.suggested_output());
            }
            let options = &mut self.inspected.options;
            let before = (options.profile, options.colours);
            let colours = |colours: Option<u16>| colours.map_or("All colours".into(), |most| format!("{most} colours"));
            ComboBox::from_id_salt("colours").selected_text(colours(options.colours)).show_ui(ui, |ui| {
                for choice in COLOUR_CHOICES {
                    ui.selectable_value(&mut options.colours, choice, colours(choice));
                }
            });
            ui.selectable_value(&mut options.profile, Profile::Fast, "Fast").on_hover_text("The quickest to decode");
            ui.selectable_value(&mut options.profile, Profile::Small, "Small").on_hover_text("The fewest bytes");
            ui.weak("Pack as");
            if before != (options.profile, options.colours) {
                self.inspected.reload();
            }
        });
    }

    fn status(&self, ui: &mut Ui) {
        if let Some(progress) = self.inspected.progress() {
            ui.spinner();
            ui.label(progress);
        } else if let Some(open) = self.inspected.open() {
            let report = &open.report;
            let from = open
                .packed
                .as_ref()
                .map_or(String::new(), |packed| format!(", from {} of images", ByteSize(packed.source_bytes)));
            ui.label(format!(
                "{}, {} as {}{from}",
                Count(report.frames, "frame"),
                ByteSize(report.packed_bytes),
                report.profile
            ));
            if let Some(error) = open.packed.as_ref().and_then(|packed| packed.colour_error) {
                ui.weak(error.to_string());
            }
        }
        if let Some(status_message) = &self.status_message {
            let (colour, text) = match status_message {
                Ok(text) => (theme::GOOD, text.clone()),
                Err(errors) => (theme::ERROR, errors.to_string()),
            };
            ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate());
        }
    }

    fn problems(&self, ui: &mut Ui) {
        let warnings = self.inspected.warnings();
        if self.inspected.errors.is_empty() && warnings.is_empty() {
            return;
        }
        Panel::bottom("problems").show(ui, |ui| {
            if !self.inspected.errors.is_empty() && self.inspected.open().is_some() {
                ui.label("The last good version is on show. It reloads when this is mended:");
            }
            ScrollArea::vertical().max_height(130.0).auto_shrink([false, true]).show(ui, |ui| {
                for (colour, texts) in [(theme::ERROR, &self.inspected.errors), (theme::WARNING, &warnings)] {
                    for text in texts.iter().take(100) {
                        ui.label(RichText::new(text.to_string()).color(colour).monospace());
                    }
                }
            });
        });
    }

    fn pack(&mut self, ui: &mut Ui, open: &OpenPack) {
        Panel::left("list").default_size(230.0).show(ui, |ui| {
            if list::show(ui, open, &mut self.player, &mut self.filter) {
                self.tab = Tab::Stage;
            }
        });
        let Some(now) = self.player.advance(ui, &open.pack, self.tab == Tab::Stage) else { return };
        if self.tab != Tab::Bytes {
            let panel = Panel::right("look").exact_size(236.0).resizable(false);
            panel.show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| self.look.show(ui, open, now.frame, self.tab == Tab::Stage))
            });
        }
        let picked = match self.tab {
            Tab::Stage => {
                Panel::bottom("player").show(ui, |ui| self.player.controls(ui, &now));
                let stage = CentralPanel::default().frame(theme::canvas());
                let moved = stage.show(ui, |ui| self.stage.show(ui, open, &now, self.look, &mut self.sprites)).inner;
                if let (Some(to), Some(packed)) = (moved, &open.packed) {
                    let written = packed.move_pivot(
                        now.frame,
                        now.animation.map(|animation| &animation.name[..]),
                        self.look.pivot_alone,
                        to,
                    );
                    let told = |path: &Path| format!("The pivot is now {}, {} in {}", to.x, to.y, path.display());
                    self.status_message = Some(written.map(told).map_err(Diagnostics::from));
                    self.inspected.reload();
                }
                None
            }
            Tab::Frames => {
                CentralPanel::default()
                    .show(ui, |ui| grid::show(ui, open, &self.filter, self.look, &mut self.sprites))
                    .inner
            }
            Tab::Bytes => CentralPanel::default().show(ui, |ui| bytes::show(ui, open, &mut self.sprites)).inner,
        };
        if let Some(frame) = picked {
            self.player.go_to_frame(&open.pack, frame);
            self.tab = Tab::Stage;
        }
    }

    fn welcome(&self, ui: &mut Ui) {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.3);
            let (symbol, title, hint) = match (self.inspected.is_busy(), self.inspected.errors.is_empty()) {
                (true, _) => (icon::PACKAGE, "Reading…", ""),
                (false, true) => (
                    icon::IMAGES,
                    "Drop a folder of art or a pack here",
                    "Art is packed on the spot, and again whenever it changes.",
                ),
                (false, false) => (
                    icon::WARNING,
                    "This cannot be opened",
                    "The cause is below. It is tried again when the files change.",
                ),
            };
            ui.label(RichText::new(symbol).size(64.0).color(theme::ACCENT));
            ui.heading(title);
            ui.weak(hint);
        });
    }
}

impl Window for Inspector {
    fn show(&mut self, ui: &mut Ui) {
        self.take_files(ui);
        let name = self.inspected.sources.first().and_then(|source| source.file_name());
        theme::set_title(
            ui.ctx(),
            name.map_or(String::new(), |name| format!("{} - ", name.display())) + "Tabor inspector",
        );
        Panel::top("toolbar").exact_size(36.0).show(ui, |ui| ui.horizontal_centered(|ui| self.toolbar(ui)));
        Panel::bottom("status").exact_size(28.0).show(ui, |ui| ui.horizontal_centered(|ui| self.status(ui)));
        self.problems(ui);
        match self.inspected.content.clone().as_deref() {
            Some(InspectedContent::Pack(open)) => self.pack(ui, open),
            Some(InspectedContent::Report(report)) => {
                CentralPanel::default().show(ui, |ui| ScrollArea::both().show(ui, |ui| ui.monospace(report)));
            }
            None => {
                CentralPanel::default().frame(theme::canvas()).show(ui, |ui| self.welcome(ui));
            }
        }
    }
}
