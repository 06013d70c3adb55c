//! The game's window.

mod commands;
mod control;
mod effects;
mod field;
mod figures;
mod keys;
mod menu;
mod notices;
mod status;
mod veil;
mod water;

use std::path::PathBuf;

use egui::{CentralPanel, Panel, Ui};
use tabor_engine::{Entity, Game, Order, PlayerId, TICKS_PER_SECOND};
use tabor_formats::internal::Library;

use self::control::Control;
use self::field::Field;
pub use self::keys::Keys;
use self::notices::Notices;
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

pub struct Play {
    game: Game,
    library: Library,
    keys: Keys,
    /// The folder of saved games.
    saves: PathBuf,
    pace: Pace,
    field: Field,
    control: Control,
    notices: Notices,
    /// What leaving is called; and whether the player has chosen to.
    exit: (&'static str, bool),
}

impl Play {
    /// Saved games go to `saves`.
    pub fn new(game: Game, library: Library, keys: Keys, saves: PathBuf) -> Self {
        let player = PlayerId(1);
        let mut notices = Notices::default();
        notices.say(&game.scenario().description, None);
        Self {
            field: Field::new(&game, player),
            control: Control::new(player),
            pace: Pace { speed: 1, is_paused: false, share: 0.0 },
            exit: ("Quit", false),
            notices,
            game,
            library,
            keys,
            saves,
        }
    }

    /// For a game inside another window, which leaving it does not close.
    pub fn with_exit(self, name: &'static str) -> Self {
        Self { exit: (name, false), ..self }
    }

    pub fn has_been_left(&self) -> bool {
        self.exit.1
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn selection(&self) -> &[Entity] {
        &self.control.selected
    }

    /// Where a place on the map, in cells, shows on the screen.
    pub fn place_of(&self, at: egui::Pos2) -> egui::Pos2 {
        self.field.lens(&self.game).place(at)
    }

    /// With so many points on the screen for each cell.
    pub fn look_at(&mut self, at: egui::Pos2, zoom: f32) {
        self.field.look_at(&self.game, at, Some(zoom));
    }

    /// How many sprites the last frame drew.
    pub fn sprites_drawn(&self) -> usize {
        self.field.drawn
    }

    fn pass_time(&mut self, ui: &Ui) {
        if self.pace.is_paused {
            return;
        }
        let ticks = ui.input(|input| input.unstable_dt.min(0.5)) * SPEEDS[self.pace.speed] * TICKS_PER_SECOND as f32;
        self.pace.share += ticks.min(MOST_TICKS_A_FRAME);
        while self.pace.share >= 1.0 {
            self.pace.share -= 1.0;
            let orders: Vec<Order> = std::mem::take(&mut self.control.orders);
            self.field.remember(&self.game);
            self.game.tick(&orders);
            self.field.follow(&self.game);
            self.notices.follow(&self.game, self.control.player);
        }
        self.control.forget_the_lost(&self.game);
        ui.ctx().request_repaint();
    }
}

impl Window for Play {
    fn show(&mut self, ui: &mut Ui) {
        self.pass_time(ui);
        Panel::top("status").exact_size(34.0).show(ui, |ui| ui.horizontal_centered(|ui| self.status(ui)));
        let Self { game, library, keys, field, control, notices, pace, .. } = self;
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
            let (response, painter) = field.steer(ui, game, keys);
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
