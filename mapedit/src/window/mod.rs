//! The editor's window.

mod art_files;
mod canvas;
mod chokes;
mod commands;
mod details;
mod dialogs;
mod files;
mod layers;
mod markers;
mod mission;
mod mods;
mod overlays;
mod palette;
mod pieces;
mod playing;
mod playtest;
mod problems;
mod settings;
mod spots;
mod tile_palette;
mod toolbox;

use std::path::PathBuf;

use egui::{Align, CentralPanel, Layout, Panel, RichText, ScrollArea, Ui};
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::map::{Cell, Map};
use tabor_formats::units::Count;
use tabor_formats::watch::FileWatcher;
use tabor_maps::ZoneCounts;
use tabor_maps::images::MissingFile;
use tabor_ui::{FileChooser, Window, theme};

use self::canvas::Canvas;
use self::dialogs::{Dialog, blank_map};
use self::files::FileAction;
use self::mission::{MissionPanel, Tab};
use self::palette::Palette;
pub use self::playing::Starter;
use self::spots::Ranking;
use crate::autosave::Autosave;
use crate::file::MapFile;
use crate::project::Project;
use crate::scenario_file::ScenarioFile;
use crate::{Document, Tool, ToolState};

const SIDE_PANEL: f32 = 268.0;
const MISSION_PANEL: f32 = 380.0;

pub struct Editor {
    document: Document,
    tool_state: ToolState,
    canvas: Canvas,
    palette: Palette,
    ranking: Ranking,
    problems: Vec<problems::Problem>,
    missing: Vec<MissingFile>,
    /// What was not understood in the file.
    notes: Diagnostics,
    /// The survey's revision that `problems` were found at.
    problems_revision: Option<u64>,
    clipboard: Option<(Map, bool)>,
    /// The built-in sprites, and those with the map's own.
    bundled: Library,
    library: Library,
    /// The packs, tilesets and images that `library` was loaded for, and the document's version when they were last compared.
    art_paths: Vec<String>,
    art_version: u64,
    home: PathBuf,
    file: MapFile,
    project: Option<Project>,
    scenario_file: Option<ScenarioFile>,
    mission: MissionPanel,
    watch: Option<(PathBuf, Option<FileWatcher>)>,
    autosave: Autosave,
    chooser: FileChooser<FileAction>,
    dialog: Option<Dialog>,
    /// What the last command came to.
    status_message: Option<Result<String, Diagnostic>>,
    is_closing: bool,
    playtest: Option<playtest::PlaytestOverlay>,
    playtest_job: Option<playtest::PlaytestJob>,
    starter: Option<Starter>,
    /// While the map is being played.
    play: Option<Box<dyn tabor_ui::EmbeddedWindow>>,
}

impl Editor {
    /// `home` is the folder for recent files and autosaves.
    pub fn new(path: Option<PathBuf>, bundled: Library, home: PathBuf) -> Self {
        let mut editor = Self::blank(bundled, home);
        editor.start_with(path);
        editor
    }

    fn blank(bundled: Library, home: PathBuf) -> Self {
        let mut tool_state = ToolState::default();
        tool_state.owner = 1;
        tool_state.facing = 150;
        tool_state.formation = tabor_engine::state::Shape::LINE;
        tool_state.company = 12;
        tool_state.radius = 4;
        tool_state.plateau_rise = 72;
        tool_state.bridge_width = 3;
        tool_state.object_kind = "tree".into();
        tool_state.object_blocks = Some((1, 1));
        let mut editor = Self {
            document: blank_map((256, 256)).and_then(Document::new).expect("a blank map is sound"),
            tool_state,
            canvas: Canvas::default(),
            palette: Palette::default(),
            ranking: Ranking::default(),
            missing: Vec::new(),
            notes: Diagnostics::default(),
            art_paths: Vec::new(),
            art_version: 0,
            problems: Vec::new(),
            problems_revision: None,
            clipboard: None,
            library: bundled.clone(),
            bundled,
            file: MapFile::unsaved("untitled".as_ref()),
            project: None,
            scenario_file: None,
            mission: MissionPanel::default(),
            watch: None,
            autosave: Autosave::new(&home),
            home,
            chooser: FileChooser::default(),
            dialog: None,
            status_message: None,
            is_closing: false,
            playtest: None,
            playtest_job: None,
            starter: None,
            play: None,
        };
        editor.file.saved_version = Some(0);
        editor
    }

    #[cfg(feature = "testing")]
    pub fn document(&self) -> &Document {
        &self.document
    }

    #[cfg(feature = "testing")]
    pub fn tool_state(&mut self) -> &mut ToolState {
        &mut self.tool_state
    }

    /// Where a cell shows on the screen.
    #[cfg(feature = "testing")]
    pub fn place_of(&self, cell: Cell) -> egui::Pos2 {
        self.canvas.view(self.document.map()).place(tabor_ui::centre_of(cell))
    }

    /// Looks at `cell` with so many points on the screen for each cell.
    pub fn look_at(&mut self, cell: Cell, zoom: f32) {
        self.canvas.look_at(self.document.map(), tabor_ui::centre_of(cell), Some(zoom));
    }

    fn status(&self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let map = self.document.map();
            let zones = ZoneCounts::new(self.document.live_zones.land_list()).zones;
            ui.weak(format!("{}×{}, {}", map.width(), map.height(), Count(zones, "zone")));
            if let Some((cell, id)) = self.canvas.hover.and_then(|cell| Some((cell, map.terrain_at(cell)?))) {
                ui.separator();
                ui.label(format!(
                    "{}, {}  {}, height {}, slope {}",
                    cell.x,
                    cell.y,
                    map.terrains()[id.index()].name,
                    map.heights().at(cell) / 256,
                    map.heights().slope(cell)
                ));
            }
            let text = match (&self.document.live_zones.error, &self.status_message) {
                (Some(error), _) | (_, Some(Err(error))) => RichText::new(error.to_string()).color(theme::ERROR),
                (_, Some(Ok(status_message))) => RichText::new(status_message).color(theme::GOOD),
                _ if self.tool_state.pasting.is_some() => "Click to put it down, or press Escape.".into(),
                _ if self.tool_state.paints_tiles() => {
                    "Paints tiles on the selected layer. Alt-click picks a tile from the map.".into()
                }
                _ => toolbox::hint(self.tool_state.tool).into(),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(text).truncate()));
        });
    }

    /// Shows a place close up, and selects what stands there.
    fn go_to(&mut self, at: Cell) {
        self.look_at(at, self.canvas.zoom().max(8.0));
        self.tool_state.selection = tabor_maps::thing::Thing::near(self.document.map(), at, 0)
            .first()
            .map_or(self.tool_state.selection, |&id| crate::Selection::Thing(id));
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        if self.project.is_some() {
            self.mission_tabs(ui);
        }
        let shows_the_map = self.mission.tab == Tab::Map;
        if shows_the_map {
            self.canvas.minimap(ui, self.document.map(), &self.library);
        }
        Panel::bottom("problems").frame(egui::Frame::NONE).show(ui, |ui| self.problems(ui));
        ScrollArea::vertical().id_salt(self.mission.tab as u8).auto_shrink(false).show(ui, |ui| {
            if !shows_the_map {
                return self.mission_tab(ui);
            }
            self.playtest.take_if(|playtest| !playtest.show(ui));
            let game = self.project.as_ref().map(|project| (&project.rules, self.players()));
            details::show(ui, &mut self.document, &mut self.tool_state, game);
            self.ranking.reasons(ui, &self.document, &self.tool_state);
            if let Some(at) = self.canvas.overlays.chokes.list(ui) {
                self.go_to(at);
            }
            layers::show(ui, &mut self.document, &mut self.tool_state);
        });
    }
}

impl Window for Editor {
    fn show(&mut self, ui: &mut Ui) {
        self.update_files(ui.ctx());
        if self.show_game(ui) {
            return self.dialog(ui.ctx());
        }
        let is_free = self.dialog.is_none() && !self.chooser.is_open();
        if is_free {
            self.shortcuts(ui);
        }
        if std::mem::replace(&mut self.art_version, self.document.version()) != self.document.version() {
            self.load_art(false);
        }
        let shows_spots = matches!(self.tool_state.tool, Tool::Mark | Tool::Threat);
        let needs_spots = shows_spots
            || matches!(self.tool_state.selection, crate::Selection::Thing((tabor_maps::thing::ThingKind::Mark, _)));
        self.canvas.follow(&mut self.document, needs_spots);
        self.update_mission();
        self.update_playtest(ui.ctx());
        self.canvas.overlays.chokes.update(&self.document);
        self.ranking.update(&self.document, &self.tool_state, shows_spots || self.canvas.overlays.spots);

        Panel::top("menus").exact_size(34.0).show(ui, |ui| ui.horizontal_centered(|ui| self.menus(ui)));
        Panel::bottom("status").exact_size(28.0).show(ui, |ui| self.status(ui));
        Panel::left("tools").default_size(232.0).size_range(232.0..=900.0).show(ui, |ui| {
            ui.take_available_width();
            toolbox::show(ui, &mut self.document, &mut self.tool_state, &self.library, &mut self.canvas.sprites);
            if matches!(self.tool_state.tool, Tool::Brush | Tool::Fill | Tool::Line | Tool::Rectangle)
                && let Some(action) =
                    self.palette.show(ui, &mut self.document, &mut self.tool_state, &self.library, &mut self.canvas)
            {
                self.choose(action);
            }
            self.piece_choices(ui);
            if shows_spots && let Some(at) = self.ranking.list(ui, &mut self.document, &mut self.tool_state) {
                self.go_to(at);
            }
        });
        let width = if self.mission.tab == Tab::Map { SIDE_PANEL } else { MISSION_PANEL };
        Panel::right("details").exact_size(width).resizable(false).show(ui, |ui| self.side_panel(ui));
        CentralPanel::default().frame(theme::canvas()).show(ui, |ui| {
            let painter = self.canvas.steer(ui, &mut self.document, &mut self.tool_state);
            self.canvas.follow(&mut self.document, needs_spots);
            let rules = self.project.as_ref().map(|project| &project.rules);
            self.canvas.draw(&painter, &self.document, &self.tool_state, &self.library, rules);
            for playtest in self.playtest.iter() {
                playtest.draw(&painter, &self.canvas.view(self.document.map()));
            }
            self.ranking.draw(&painter, &self.canvas.view(self.document.map()), &self.document, &self.tool_state);
        });
        if self.tool_state.is_down() {
            self.status_message = None;
        }
        self.dialog(ui.ctx());
    }
}
