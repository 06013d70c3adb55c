//! The game's window.

mod commands;
mod console;
mod control;
mod debugging;
mod effects;
mod field;
mod figures;
mod keys;
mod menu;
mod notices;
mod profiler;
mod status;
mod veil;
mod water;
mod workshop;

use std::sync::{MutexGuard, PoisonError};

use egui::{CentralPanel, Panel, Ui};
use tabor_engine::script::Match;
use tabor_engine::{Entity, Game, PlayerId, TICKS_PER_SECOND};
use tabor_formats::internal::Library;
use tabor_formats::internal::mods::Config;
use tabor_modkit::Folders;

use self::control::Control;
use self::field::Field;
use self::keys::Keys;
use self::notices::Notices;
use self::workshop::Workshop;
use super::{Window, theme};

const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// When frames are slow, the game slows down too, so that the window still answers.
const MOST_TICKS_A_FRAME: f32 = 10.0;
const PANEL_HEIGHT: f32 = 172.0;

/// How time passes.
struct Pace {
    /// A place in [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// How much of the time to the next tick has gone.
    share: f32,
}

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
    running: Match,
    /// The last tick has yet to be shown, which waits for its scripts.
    is_behind: bool,
    library: Library,
    settings: Settings,
    pace: Pace,
    field: Field,
    control: Control,
    notices: Notices,
    workshop: Workshop,
    /// What leaving is called; and whether the player has chosen to.
    exit: (&'static str, bool),
}

impl Play {
    pub fn new(running: Match, library: Library, settings: Settings) -> Self {
        let (player, mut notices) = (PlayerId(1), Notices::default());
        notices.say(&running.game().scenario().description, None);
        let field = Field::new(&running.game(), player);
        Self {
            control: Control::new(player),
            pace: Pace { speed: 1, is_paused: false, share: 0.0 },
            exit: ("Quit", false),
            workshop: Workshop::default(),
            is_behind: true,
            field,
            notices,
            running,
            library,
            settings,
        }
    }

    /// For a game inside another window, which leaving it does not close.
    pub fn with_exit(self, name: &'static str) -> Self {
        Self { exit: (name, false), ..self }
    }

    pub fn has_been_left(&self) -> bool {
        self.exit.1
    }

    pub fn game(&self) -> MutexGuard<'_, Game> {
        self.running.game()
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
        self.field.look_at(&self.running.game(), at, Some(zoom));
    }

    /// How many sprites the last frame drew.
    pub fn sprites_drawn(&self) -> usize {
        self.field.drawn
    }

    /// Shows the last tick if its scripts are done. Returns whether they are.
    fn catch_up(&mut self) -> bool {
        let is_ready = self.running.is_ready();
        if is_ready && std::mem::take(&mut self.is_behind) {
            let game = self.running.game();
            self.field.follow(&game);
            self.notices.follow(&game, self.control.player);
        }
        self.hear_scripts();
        is_ready
    }

    fn pass_time(&mut self, ui: &Ui) {
        let ticks = ui.input(|input| input.unstable_dt.min(0.5)) * SPEEDS[self.pace.speed] * TICKS_PER_SECOND as f32;
        if self.catch_up() {
            self.take_reloads();
            self.pace.share += if self.pace.is_paused { 0.0 } else { ticks.min(MOST_TICKS_A_FRAME) };
        }
        while self.catch_up() && self.pace.share >= 1.0 && !self.pace.is_paused {
            self.field.remember(&self.running.game());
            self.workshop.profile.begin_tick();
            self.running.tick(&std::mem::take(&mut self.control.orders));
            (self.is_behind, self.pace.share) = (true, self.pace.share - 1.0);
        }
        self.pace.share = self.pace.share.min(1.0);
        self.control.forget_the_lost(&self.running.game());
        ui.ctx().request_repaint_after_secs(if self.pace.is_paused || self.is_behind { 0.2 } else { 0.0 });
    }
}

impl Window for Play {
    fn show(&mut self, ui: &mut Ui) {
        self.pass_time(ui);
        Panel::top("status").exact_size(34.0).show(ui, |ui| ui.horizontal_centered(|ui| self.status(ui)));
        self.show_workshop(ui);
        let shared = self.running.shared_game();
        let game = &*shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Self { library, settings, field, control, notices, pace, .. } = self;
        let keys = &settings.keys;
        Panel::bottom("orders").exact_size(PANEL_HEIGHT).resizable(false).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                if let Some(cell) = field.minimap(ui, game, PANEL_HEIGHT - 12.0) {
                    control.order_to(game, cell, None, None);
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
            notices.draw(ui, &painter, game, control.player, pace.is_paused);
            if keys.pressed(ui, "last_notice") {
                notices.last_place().into_iter().for_each(|at| field.look_at(game, at, None));
            }
        });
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
    if player == PlayerId::NOBODY { [150, 146, 138] } else { crate::colour_of_player(player.0 as u32) }
}

/// Like `4:07`.
fn clock(ticks: i32) -> String {
    format!("{}:{:02}", ticks / TICKS_PER_SECOND / 60, ticks / TICKS_PER_SECOND % 60)
}
