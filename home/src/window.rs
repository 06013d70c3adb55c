//! The home window.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use egui::{Button, Event, Grid, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::real_path;
use tabor_formats::mods::Mod;
use tabor_modkit::missions::unused_name;
use tabor_modkit::{ModKit, new_mod, recent};
use tabor_ui::{FileChooser, Window, icon, theme};

use crate::desktop;
use crate::mod_page::ModPage;
use crate::opening::{Opening, opening_of};
use crate::processes::Processes;

enum Page {
    Start,
    NewMod { name: String, parent: PathBuf, stands_alone: bool },
    Mod(Box<ModPage>),
}

enum Wanted {
    Anything,
    Parent,
}

pub struct HomeWindow {
    kit: ModKit,
    /// What a mod that stands alone starts as.
    skeleton: Mod,
    page: Page,
    recent: Vec<PathBuf>,
    mods: Vec<PathBuf>,
    processes: Processes,
    chooser: FileChooser<Wanted>,
    errors: Diagnostics,
    /// The user's folder for desktop entries, while Tabor has none there.
    lacking_entry: Option<PathBuf>,
}

/// A button with a large symbol, a title and a line under it.
fn card(ui: &mut Ui, symbol: &str, title: &str, line: &str) -> bool {
    let response = ui.add(Button::new("").min_size(vec2(300.0, 78.0)));
    let left = response.rect.left_center();
    let text = |offset, text: &str, size, ink| {
        ui.painter().text(left + offset, egui::Align2::LEFT_CENTER, text, egui::FontId::proportional(size), ink);
    };
    text(vec2(16.0, 0.0), symbol, 34.0, theme::ACCENT);
    text(vec2(66.0, -11.0), title, 17.0, egui::Color32::WHITE);
    text(vec2(66.0, 12.0), line, 12.5, egui::Color32::LIGHT_GRAY);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    response.clicked()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl HomeWindow {
    /// `program` is the `tabor` command, and `folder` a mod's to start with.
    pub fn new(kit: ModKit, skeleton: Mod, program: PathBuf, folder: Option<PathBuf>) -> Self {
        let mut window = Self {
            kit,
            skeleton,
            page: Page::Start,
            recent: Vec::new(),
            mods: Vec::new(),
            processes: Processes::new(program),
            chooser: FileChooser::default(),
            errors: Diagnostics::default(),
            lacking_entry: desktop::data_folder().filter(|data| !desktop::entry_path(data).exists()),
        };
        if let Some(folder) = folder {
            window.show_mod(folder);
        }
        window.refresh();
        window
    }

    /// Other windows change what there is.
    fn refresh(&mut self) {
        self.recent = recent::list(&self.kit.folders.data);
        self.mods = self.kit.known_mods().into_iter().filter(|path| path.is_dir()).collect();
        self.mods.sort_by_key(|path| name_of(path));
        if let Page::Mod(page) = &mut self.page {
            page.refresh();
        }
    }

    fn go_to(&mut self, page: Page) {
        self.page = page;
        self.errors.clear();
        self.refresh();
    }

    fn show_mod(&mut self, folder: PathBuf) {
        recent::add(&self.kit.folders.data, &folder);
        self.go_to(Page::Mod(ModPage::new(folder).into()));
    }

    fn start(&mut self, arguments: &[OsString]) -> Result<(), Diagnostics> {
        self.errors.clear();
        Ok(self.processes.start(arguments)?)
    }

    fn open(&mut self, path: &Path) -> Result<(), Diagnostics> {
        match opening_of(path)? {
            Opening::Mod(folder) => self.show_mod(folder),
            Opening::Command(arguments) => {
                self.start(&arguments)?;
                recent::add(&self.kit.folders.data, path);
                self.refresh();
            }
        }
        Ok(())
    }

    fn ask_for_new_mod(&mut self) {
        let parent = self.kit.folders.mods.clone();
        let name = unused_name("my-mod", |name| parent.join(name).exists());
        self.go_to(Page::NewMod { name, parent, stands_alone: false });
    }

    fn navigation(&mut self, ui: &mut Ui) {
        ui.add_space(22.0);
        ui.label(RichText::new("Tabor").size(34.0).color(theme::ACCENT));
        ui.add_space(16.0);
        let entry = |ui: &mut Ui, text: String, is_on: bool| {
            let button = Button::selectable(is_on, RichText::new(text).size(16.0)).truncate();
            ui.add(button.min_size(vec2(ui.available_width(), 32.0)))
        };
        if entry(ui, format!("{}  Home", icon::HOUSE), matches!(self.page, Page::Start)).clicked() {
            self.go_to(Page::Start);
        }
        theme::section(ui, "Your mods");
        ScrollArea::vertical().show(ui, |ui| {
            for folder in self.mods.clone() {
                let is_on = matches!(&self.page, Page::Mod(page) if page.folder == folder);
                let line = entry(ui, format!("{}  {}", icon::PUZZLE_PIECE, name_of(&folder)), is_on);
                if line.on_hover_text(folder.to_string_lossy()).clicked() {
                    self.show_mod(folder);
                }
            }
            if entry(ui, format!("{}  New mod", icon::PLUS), matches!(self.page, Page::NewMod { .. })).clicked() {
                self.ask_for_new_mod();
            }
        });
    }

    fn start_page(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let mut words: &[&str] = &[];
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(10.0, 10.0);
            if card(ui, icon::PLAY, "Play", "The sample games, and your mods") {
                words = &["play"];
            }
            if card(ui, icon::PUZZLE_PIECE, "Make a mod", "Units, missions, or a whole game") {
                self.ask_for_new_mod();
            }
            if card(ui, icon::MAP_TRIFOLD, "Edit a map", "A new one, or one of Tiled's") {
                words = &["edit"];
            }
            if card(ui, icon::IMAGES, "Open art", "Make packs and atlases of sprites") {
                words = &["inspect", "--window"];
            }
            if card(ui, icon::FILE, "Open a file…", "Or drop one on this window") {
                self.chooser.open_file(Wanted::Anything, "Open a file", None);
            }
            if card(ui, icon::FOLDER_OPEN, "Open a folder…", "A mod, or a folder of art") {
                self.chooser.open_folder(Wanted::Anything, "Open a folder", None);
            }
        });
        if !words.is_empty() {
            self.start(&words.iter().map(OsString::from).collect::<Vec<_>>())?;
        }
        ui.add_space(10.0);
        theme::section(ui, "Recent work");
        if self.recent.is_empty() {
            ui.weak("What you open is listed here.");
        }
        for path in self.recent.clone() {
            let place = RichText::new(path.parent().unwrap_or(&path).to_string_lossy()).small().weak();
            if ui.add(Button::selectable(false, (name_of(&path), place)).truncate()).clicked() {
                self.open(&path)?;
            }
        }
        ui.add_space(16.0);
        if let Some(data) = &self.lacking_entry
            && ui.button("Add Tabor to the menu of applications").clicked()
        {
            desktop::install(data, &self.processes.program)?;
            self.lacking_entry = None;
        }
        Ok(())
    }

    fn new_mod_page(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let Page::NewMod { name, parent, stands_alone } = &mut self.page else { return Ok(()) };
        theme::page_title(ui, "A new mod");
        ui.add_space(12.0);
        Grid::new("new mod").spacing([14.0, 10.0]).show(ui, |ui| {
            let label = ui.label("Name");
            ui.add_sized([220.0, 24.0], TextEdit::singleline(name)).labelled_by(label.id);
            ui.end_row();
            ui.label("In");
            if ui.button(format!("{} {}", icon::FOLDER_OPEN, parent.display())).clicked() {
                self.chooser.open_folder(Wanted::Parent, "Where to put the mod", None);
            }
            ui.end_row();
        });
        ui.add_space(6.0);
        ui.radio_value(stands_alone, false, "It adds to the sample game");
        ui.radio_value(stands_alone, true, "It is a game of its own, and starts as a copy of the fantasy sample");
        ui.add_space(10.0);
        if theme::large_button(ui, icon::CHECK, "Create", true).clicked() {
            if !tabor_formats::mods::Manifest::is_name(name.trim()) {
                return Err(format!("{name:?} will not do as a mod's name").into());
            }
            let folder = parent.join(name.trim());
            new_mod(&folder, stands_alone.then_some(&self.skeleton))?;
            self.show_mod(real_path(&folder).unwrap_or(folder));
        }
        Ok(())
    }

    fn page(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        match (self.chooser.show(ui.ctx()), &mut self.page) {
            (Some((Wanted::Parent, path)), Page::NewMod { parent, .. }) => *parent = path,
            (Some((_, path)), _) => self.open(&path)?,
            (None, _) => {}
        }
        for path in tabor_ui::dropped(ui.ctx()) {
            self.open(&path)?;
        }
        match &mut self.page {
            Page::Start => self.start_page(ui),
            Page::NewMod { .. } => self.new_mod_page(ui),
            Page::Mod(page) => page.show(ui, &self.kit)?.map_or(Ok(()), |arguments| self.start(&arguments)),
        }
    }
}

impl Window for HomeWindow {
    fn show(&mut self, ui: &mut Ui) {
        let ended = self.processes.take_ended();
        if !ended.is_empty() || ui.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.refresh();
        }
        self.errors.extend(ended.into_iter().flatten());
        Panel::left("pages").exact_size(230.0).resizable(false).show(ui, |ui| self.navigation(ui));
        if !self.errors.is_empty() {
            Panel::bottom("errors").show(ui, |ui| {
                ScrollArea::vertical()
                    .max_height(160.0)
                    .show(ui, |ui| ui.colored_label(theme::ERROR, self.errors.to_string()));
            });
        }
        theme::page(ui, |ui| {
            if let Err(errors) = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.page(ui)).inner {
                self.errors = errors;
            }
        });
        if !self.processes.is_empty() {
            ui.ctx().request_repaint_after_secs(1.0);
        }
    }
}
