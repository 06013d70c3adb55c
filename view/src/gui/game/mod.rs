//! The game's window.

mod briefing;
mod chat;
mod commands;
mod company;
mod console;
mod control;
mod debugging;
mod effects;
mod field;
mod figures;
mod insight;
mod keys;
mod lobby;
mod menu;
mod notices;
mod pace;
mod profiler;
mod status;
mod veil;
mod water;
mod workshop;

use std::sync::{MutexGuard, PoisonError};

use egui::{CentralPanel, Panel, Ui};
use tabor_engine::{Entity, Game, PlayerId};
use tabor_formats::library::Library;
use tabor_formats::mods::Config;
use tabor_modkit::Folders;
use tabor_session::Session;

use self::chat::Chat;
use self::control::Control;
use self::field::Field;
use self::keys::Keys;
pub use self::lobby::LobbyWindow;
use self::notices::Notices;
use self::pace::Pace;
use self::workshop::Workshop;
use super::{Window, theme};

const PANEL_HEIGHT: f32 = 172.0;

#[derive(Clone)]
pub struct Settings {
    keys: Keys,
    pan_speed: f32,
    folders: Folders,
}

impl Settings {
    pub fn new(config: &Config, folders: Folders) -> Result<Self, Vec<String>> {
        Ok(Self { keys: Keys::new(config)?, pan_speed: config.number("view.pan_speed") as f32, folders })
    }
}

pub struct Play {
    session: Session,
    /// The last tick has yet to be shown, which waits for its scripts.
    is_behind: bool,
    library: Library,
    settings: Settings,
    pace: Pace,
    field: Field,
    control: Control,
    notices: Notices,
    chat: Chat,
    workshop: Workshop,
    /// What leaving is called; and whether the player has chosen to.
    exit: (&'static str, bool),
}

impl Play {
    pub fn new(mut session: Session, library: Library, settings: Settings) -> Self {
        session.playback().into_iter().for_each(tabor_engine::Playback::keep_bookmarks);
        let (player, mut notices) = (session.player, Notices::default());
        notices.say(&session.running.game().scenario().description, None);
        let field = Field::new(&session.running.game(), player);
        let (control, (pace, chat, workshop)) = (Control::new(player), Default::default());
        let exit = ("Quit", false);
        Self { session, is_behind: true, library, settings, pace, field, control, notices, chat, workshop, exit }
    }

    /// For a game inside another window, which leaving it does not close.
    pub fn with_exit(self, name: &'static str) -> Self {
        Self { exit: (name, false), ..self }
    }

    pub fn has_been_left(&self) -> bool {
        self.exit.1
    }

    pub fn game(&self) -> MutexGuard<'_, Game> {
        self.session.running.game()
    }

    pub fn selection(&self) -> &[Entity] {
        &self.control.selected
    }

    /// Where a place on the map, in cells, shows on the screen.
    pub fn place_of(&self, at: egui::Pos2) -> egui::Pos2 {
        self.field.lens(&self.game()).place(at)
    }

    /// With so many points on the screen for each cell.
    pub fn look_at(&mut self, at: egui::Pos2, zoom: f32) {
        self.field.look_at(&self.session.running.game(), at, Some(zoom));
    }

    /// How many sprites the last frame drew.
    pub fn sprites_drawn(&self) -> usize {
        self.field.drawn
    }
}

impl Window for Play {
    fn show(&mut self, ui: &mut Ui) {
        self.pass_time(ui);
        Panel::top("status").exact_size(34.0).show(ui, |ui| ui.horizontal_centered(|ui| self.status(ui)));
        self.show_workshop(ui);
        self.show_timeline(ui);
        let shared = self.session.running.shared_game();
        let game = &*shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Self { session, library, settings, field, control, notices, pace, chat, .. } = self;
        let keys = &settings.keys;
        Panel::bottom("orders").exact_size(PANEL_HEIGHT).resizable(false).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                if let Some(cell) = field.minimap(ui, game, PANEL_HEIGHT - 12.0) {
                    control.order_to(game, cell, None, None);
                }
                if control.selected.is_empty() && control.player == PlayerId::NOBODY && field.insight.has_decisions() {
                    return field.insight.list(ui);
                }
                commands::show(
                    ui,
                    game,
                    control,
                    keys,
                    &mut commands::Pictures { library, sprites: &mut field.sprites },
                );
            });
        });
        CentralPanel::default().frame(theme::canvas()).show(ui, |ui| {
            let (response, painter) = field.steer(ui, game, settings);
            control.steer(ui, &response, game, field, keys);
            field.draw(&painter, game, library, control, pace.share);
            control.draw(&painter, game, field);
            briefing::draw(ui, &painter, game, &field.lens(game), control.player);
            notices.draw(ui, &painter, game, control.player, pace.is_paused);
            session.together().into_iter().for_each(|together| company::show(ui, &painter, together, chat, keys));
            if keys.pressed(ui, "last_notice") {
                notices.last_place().into_iter().for_each(|at| field.look_at(game, at, None));
            }
        });
        std::mem::take(&mut self.control.orders).into_iter().for_each(|order| self.session.give(game, order));
        if self.exit == ("Quit", true) {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

/// In cells.
fn point(place: tabor_engine::Place) -> egui::Pos2 {
    egui::pos2(place.x as f32, place.y as f32) / tabor_engine::CELL as f32
}

fn colour(player: PlayerId) -> [u8; 3] {
    if player == PlayerId::NOBODY { [150, 146, 138] } else { tabor_maps::colour_of_player(player.0 as u32) }
}
