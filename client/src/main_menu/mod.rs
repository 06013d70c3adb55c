//! The main menu. The game or the lobby that it starts shows in its window.

mod campaigns;
mod library;
mod mods;
mod new_game;
mod options;
mod recordings;
mod together;

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::{Button, Panel, RichText, ScrollArea, Ui, vec2};
use tabor_engine::PlayerChoice;
use tabor_formats::diagnostic::Diagnostics;
use tabor_modkit::{LoadedMods, ModKit};
use tabor_session::{Destination, Launch, LaunchMode, Profiler, Session, Started};
use tabor_ui::{EmbeddedWindow, FileChooser, Window, icon, theme};

use self::library::GameSource;
use self::mods::ModEntry;
use self::new_game::GameChoice;
use self::together::Contact;
use crate::words::{Translate, Words};
use crate::{GameWindow, LobbyWindow, Settings, progress};

/// The message on a button that leads back here.
pub const BACK: &str = "back-to-menu";
const MAX_ERRORS_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Campaigns,
    NewGame,
    Join,
    Load,
    Replays,
    Mods,
    Options,
}

const PAGES: [(Page, &str, &str); 7] = [
    (Page::Campaigns, icon::FLAG_BANNER, "main-campaigns"),
    (Page::NewGame, icon::SWORD, "main-new-game"),
    (Page::Join, icon::USERS, "main-join"),
    (Page::Load, icon::FLOPPY_DISK, "main-load"),
    (Page::Replays, icon::FILM_STRIP, "main-replays"),
    (Page::Mods, icon::PUZZLE_PIECE, "main-mods"),
    (Page::Options, icon::GEAR, "main-settings"),
];

enum Wanted {
    Map,
    Mod,
    Recording,
}

pub struct MainMenu {
    kit: ModKit,
    /// Those that have been chosen, in load order.
    mods: Vec<PathBuf>,
    /// The settings of the command line.
    sets: Vec<(String, String)>,
    /// The first is of the chosen mods.
    sources: Vec<GameSource>,
    settings: Settings,
    page: Page,
    choice: Option<GameChoice>,
    known_mods: Vec<ModEntry>,
    contact: Contact,
    won: BTreeSet<String>,
    /// The action whose new key is awaited.
    rebinding: Option<String>,
    chooser: FileChooser<Wanted>,
    errors: Diagnostics,
    has_sound: bool,
    child: Option<Box<dyn EmbeddedWindow>>,
}

impl MainMenu {
    pub fn new(kit: ModKit, mods: Vec<PathBuf>, sets: Vec<(String, String)>) -> Result<Self, Diagnostics> {
        let sources = GameSource::load_all(&kit, &mods, &sets)?;
        let has_campaigns = sources.iter().any(|source| source.campaigns().next().is_some());
        Ok(Self {
            settings: sources[0].settings()?,
            page: if has_campaigns { Page::Campaigns } else { Page::NewGame },
            choice: None,
            known_mods: Vec::new(),
            contact: Contact::default(),
            won: progress::won(&kit.folders),
            rebinding: None,
            chooser: FileChooser::default(),
            errors: sources[0].loaded.warnings.clone(),
            has_sound: false,
            child: None,
            sources,
            kit,
            mods,
            sets,
        })
    }

    /// Its games open the machine's sound output.
    pub fn with_sound(self) -> Self {
        Self { has_sound: true, ..self }
    }

    /// If the mods do not load, the old ones stay.
    fn load_mods(&mut self, mods: Vec<PathBuf>) -> Result<(), Diagnostics> {
        let sources = GameSource::load_all(&self.kit, &mods, &self.sets)?;
        self.settings = sources[0].settings()?;
        self.sources = sources;
        self.mods = mods;
        self.choice = None;
        Ok(())
    }

    /// What makes the window for a game with these mods. The mods at `watched` are reloaded when they change.
    fn opener(
        &self,
        loaded: &LoadedMods,
        watched: &[PathBuf],
        profiler: Profiler,
    ) -> Result<impl FnOnce(Session) -> GameWindow + use<>, Diagnostics> {
        let settings = Settings::load(&loaded.files, &self.kit.folders, &self.sets)?;
        let library = loaded.library.clone();
        let files = loaded.files.clone();
        let has_sound = self.has_sound;
        let can_change = watched.iter().any(|path| path.is_dir());
        let reloads = can_change.then(|| tabor_modkit::reloads(self.kit.clone(), watched.to_vec()));
        Ok(move |session| {
            let window = GameWindow::new(session, library, settings).with_mods(files).with_back_button(BACK);
            let window = window.with_tools(profiler, reloads, None);
            if has_sound { window.with_sound() } else { window }
        })
    }

    /// `seat` is the player's in a game alone, if it is not the first that has no bot.
    fn launch(
        &self,
        loaded: &LoadedMods,
        watched: &[PathBuf],
        mode: LaunchMode,
        seat: Option<tabor_engine::PlayerId>,
    ) -> Result<Box<dyn EmbeddedWindow>, Diagnostics> {
        let profiler = Profiler::default();
        let launch = Launch {
            mode,
            tools: profiler.tools(None),
            record: Destination::Folder(self.kit.folders.replays.clone()),
            wish: PlayerChoice::default(),
            reports: self.kit.folders.logs.clone(),
        };
        let open = self.opener(loaded, watched, profiler)?;
        Ok(match launch.start()? {
            Started::Session(mut session) => {
                session.player = seat.unwrap_or(session.player);
                Box::new(open(*session))
            }
            Started::Lobby(lobby) => {
                let words = Words::new(&self.settings, &loaded.library);
                Box::new(LobbyWindow::new(*lobby, Box::new(open)).with_words(words).with_back_button())
            }
        })
    }

    fn navigation(&mut self, ui: &mut Ui) {
        ui.add_space(22.0);
        ui.label(RichText::new("Tabor").size(34.0).color(theme::ACCENT));
        let names: Vec<&str> =
            self.sources[0].loaded.files.mods[1..].iter().map(|own| &own.manifest.name[..]).collect();
        ui.weak(if names.is_empty() { ui.phrase("main-sample-game") } else { names.join(", ") });
        ui.add_space(22.0);
        let entry = |ui: &mut Ui, symbol: &str, message: &str, is_on: bool| {
            let text = ui.phrase(message);
            let button = Button::selectable(is_on, RichText::new(format!("{symbol}  {text}")).size(17.0));
            let response = ui.add(button.min_size(vec2(ui.available_width(), 38.0)));
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &text));
            response.clicked()
        };
        for (page, symbol, message) in PAGES {
            if entry(ui, symbol, message, self.page == page) {
                self.page = page;
                self.errors.clear();
                self.known_mods.clear();
                self.rebinding = None;
            }
        }
        ui.add_space(18.0);
        if entry(ui, icon::SIGN_OUT, "menu-quit", false) {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }

    fn page(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        match self.chooser.show(ui.ctx()) {
            Some((Wanted::Map, path)) => self.choose_map_file(&path)?,
            Some((Wanted::Mod, path)) => self.add_mod(path)?,
            Some((Wanted::Recording, path)) => self.open_recording(&path)?,
            None => {}
        }
        let title = PAGES.iter().find(|(page, ..)| *page == self.page).map_or("", |(.., message)| message);
        theme::page_title(ui, &ui.phrase(title));
        ui.add_space(12.0);
        let contents = |ui: &mut Ui| match self.page {
            Page::Campaigns => self.campaigns(ui),
            Page::NewGame => self.new_game(ui),
            Page::Join => self.join(ui),
            Page::Load => self.recordings(ui, title, self.kit.folders.saves.clone(), "save"),
            Page::Replays => self.recordings(ui, title, self.kit.folders.replays.clone(), "replay"),
            Page::Mods => self.mod_list(ui),
            Page::Options => self.options(ui),
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, contents).inner
    }
}

impl Window for MainMenu {
    fn show(&mut self, ui: &mut Ui) {
        if self.child.take_if(|child| child.is_finished()).is_some() {
            self.won = progress::won(&self.kit.folders);
            self.errors = self.reload_settings().err().unwrap_or_default();
        }
        if let Some(child) = &mut self.child {
            return child.show(ui);
        }
        self.sources[0].words.install(ui.ctx());
        Panel::left("pages").exact_size(230.0).resizable(false).show(ui, |ui| self.navigation(ui));
        if !self.errors.is_empty() {
            Panel::bottom("errors").show(ui, |ui| {
                for error in self.errors.iter().take(MAX_ERRORS_SHOWN) {
                    ui.colored_label(if error.is_error() { theme::ERROR } else { theme::WARNING }, error.to_string());
                }
            });
        }
        theme::page(ui, |ui| {
            if let Err(errors) = self.page(ui) {
                self.errors = errors;
            }
        });
        if self.child.is_some() {
            ui.ctx().request_repaint();
        }
    }
}
