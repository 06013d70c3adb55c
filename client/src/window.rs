//! The game's window.

use std::sync::{Arc, MutexGuard, PoisonError};

use egui::{CentralPanel, Panel, Ui};
use tabor_engine::{Entity, Game, PlayerId};
use tabor_formats::library::Library;
use tabor_formats::mods::Files;
use tabor_session::{Notice, Session};
use tabor_ui::{EmbeddedWindow, Window, theme};

use crate::chat::Chat;
use crate::control::Control;
use crate::dev_tools::DevTools;
use crate::end_screen::EndScreen;
use crate::field::Battlefield;
use crate::notices::Notices;
use crate::pace::GameSpeed;
use crate::portraits::Portraits;
use crate::settings::Settings;
use crate::sound::Sounds;
use crate::words::Words;
use crate::{briefing, commands, network_status, objectives};

const PANEL_HEIGHT: f32 = 172.0;

pub struct GameWindow {
    pub(crate) session: Session,
    /// The last tick has yet to be shown, which waits for its scripts.
    pub(crate) is_behind: bool,
    pub(crate) library: Library,
    pub(crate) settings: Settings,
    pub(crate) words: Words,
    pub(crate) sounds: Sounds,
    pub(crate) pace: GameSpeed,
    pub(crate) field: Battlefield,
    pub(crate) control: Control,
    pub(crate) notices: Notices,
    pub(crate) chat: Chat,
    pub(crate) dev_tools: DevTools,
    pub(crate) end_screen: Option<EndScreen>,
    /// Those that have been loaded, for the next mission after a saved game.
    pub(crate) mods: Option<Arc<Files>>,
    /// For a game inside another window: the message on the button that goes back to that window.
    pub(crate) back_label: Option<&'static str>,
    /// The player has chosen to leave the game.
    pub(crate) is_leaving: bool,
}

impl GameWindow {
    pub fn new(mut session: Session, library: Library, settings: Settings) -> Self {
        if let Some(item) = session.playback() {
            tabor_engine::Playback::keep_bookmarks(item);
        }
        let player = session.player;
        let mut notices = Notices::default();
        let words = Words::new(&settings, &library);
        notices.introduce(&session.running.game(), &words, &library);
        let field = Battlefield::new(&session.running.game(), player);
        let control = Control::new(player);
        Self {
            session,
            is_behind: true,
            library,
            settings,
            words,
            sounds: Sounds::default(),
            pace: GameSpeed::default(),
            field,
            control,
            notices,
            chat: Chat::default(),
            dev_tools: DevTools::default(),
            end_screen: None,
            mods: None,
            back_label: None,
            is_leaving: false,
        }
    }

    /// Opens the machine's sound output. If there is none, the game is silent.
    pub fn with_sound(self) -> Self {
        Self { sounds: Sounds::on_device(self.settings.volumes), ..self }
    }

    /// Its sound goes to the mixer, for the caller to render.
    #[cfg(feature = "testing")]
    pub fn sound_to_buffer(&mut self) -> Arc<std::sync::Mutex<crate::Mixer>> {
        let mixer;
        (self.sounds, mixer) = Sounds::on_buffer(self.settings.volumes);
        mixer
    }

    /// The sounds of the frame: music, and the answer to a selection or an order.
    fn play_sounds(&mut self, game: &Game, now: f64, selected_before: &[Entity]) {
        let media = &self.library.media;
        self.sounds.keep_playing(game, self.control.player, self.settings.volumes, now, media);
        if let Some(sounds) = self.control.own_rows(game).next().map(|row| &game.kind(row).sounds) {
            if !self.control.orders.is_empty() {
                self.sounds.notify(sounds.order.as_deref(), media);
            } else if self.control.selected != selected_before {
                self.sounds.notify(sounds.select.as_deref(), media);
            }
        }
        for fault in self.sounds.take_faults() {
            self.notices.pass_on(Notice::Warning(fault), &self.words);
        }
    }

    pub fn with_mods(self, files: Arc<Files>) -> Self {
        Self { mods: Some(files), ..self }
    }

    /// For a game inside another window, which leaving it does not close. `label` is a message's name.
    pub fn with_back_button(self, label: &'static str) -> Self {
        Self { back_label: Some(label), ..self }
    }

    pub fn game(&self) -> MutexGuard<'_, Game> {
        self.session.running.game()
    }

    #[cfg(feature = "testing")]
    pub fn selection(&self) -> &[Entity] {
        &self.control.selected
    }

    /// Where a place on the map, in cells, shows on the screen.
    #[cfg(feature = "testing")]
    pub fn place_of(&self, at: egui::Pos2) -> egui::Pos2 {
        self.field.view(&self.game()).place(at)
    }

    /// With so many points on the screen for each cell.
    #[cfg(feature = "testing")]
    pub fn look_at(&mut self, at: egui::Pos2, zoom: f32) {
        self.field.look_at(&self.session.running.game(), at, Some(zoom));
    }

    /// How many sprites the last frame drew.
    #[cfg(feature = "testing")]
    pub fn sprites_drawn(&self) -> usize {
        self.field.drawn
    }
}

impl EmbeddedWindow for GameWindow {
    fn is_finished(&self) -> bool {
        self.is_leaving
    }
}

impl Window for GameWindow {
    fn show(&mut self, ui: &mut Ui) {
        self.words.install(ui.ctx());
        self.pass_time(ui);
        let selected_before = self.control.selected.clone();
        Panel::top("status").exact_size(34.0).show(ui, |ui| ui.horizontal_centered(|ui| self.status(ui)));
        self.show_dev_tools(ui);
        self.show_timeline(ui);
        self.show_end_screen(ui);
        let shared = self.session.running.shared_game();
        let game = &*shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Self { session, library, settings, field, control, notices, pace, chat, .. } = self;
        let keys = &settings.keys;
        Panel::bottom("orders").exact_size(PANEL_HEIGHT).resizable(false).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                if let Some(cell) = field.minimap(ui, game, library, PANEL_HEIGHT - 12.0) {
                    control.order_to(game, cell, None, None);
                }
                if control.selected.is_empty()
                    && control.player == PlayerId::NOBODY
                    && field.bot_overlay.has_decisions()
                {
                    return field.bot_overlay.list(ui);
                }
                commands::show(ui, game, control, keys, &mut Portraits { library, sprites: &mut field.sprites });
            });
        });
        CentralPanel::default().frame(theme::canvas()).show(ui, |ui| {
            let (response, painter) = field.steer(ui, game, settings);
            control.steer(ui, &response, game, field, keys);
            field.draw(&painter, game, library, &control.selection(game), pace.share);
            control.draw(&painter, game, field);
            briefing::draw(ui, &painter, game, &field.view(game), control.player);
            if let Some(at) = objectives::show(ui, &painter, game, &field.view(game), control.player) {
                field.look_at(game, tabor_ui::centre_of(at), None);
            }
            notices.draw(ui, &painter, pace.is_paused);
            if let Some(network) = session.network() {
                network_status::show(ui, &painter, network, chat, keys);
            }
            if keys.pressed(ui, "last_notice")
                && let Some(at) = notices.last_place()
            {
                field.look_at(game, at, None);
            }
        });
        self.play_sounds(game, ui.input(|input| input.time), &selected_before);
        for order in std::mem::take(&mut self.control.orders) {
            self.session.give(game, order);
        }
        if self.is_leaving && self.back_label.is_none() {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}
