//! The window before a game over a network. It turns into the game's when that begins.

use egui::{Button, CentralPanel, ComboBox, DragValue, Grid, Panel, RichText, ScrollArea, Ui};
use tabor_engine::PlayerId;
use tabor_engine::lockstep::{LobbyState, Seat, ToHost};
use tabor_engine::state::MAX_PLAYERS;
use tabor_formats::diagnostic::Diagnostics;
use tabor_session::{Lobby, Notice, Session};
use tabor_ui::{EmbeddedWindow, Window, icon, theme};

use crate::chat::Chat;
use crate::convert::colour;
use crate::window::GameWindow;
use crate::words::{Translate, Words};

const MAX_LINES: usize = 200;

type Opener = Box<dyn FnOnce(Session) -> GameWindow>;

pub struct LobbyWindow {
    waiting: Option<(Lobby, Opener)>,
    play: Option<GameWindow>,
    /// Why there will be no game, or why it could not start.
    errors: Diagnostics,
    lines: Vec<Notice>,
    chat: Chat,
    words: Words,
    /// For a lobby inside the main menu.
    has_back_button: bool,
    is_leaving: bool,
}

fn choices(ui: &mut Ui, state: &LobbyState, player: PlayerId, seat: &Seat, may_choose: bool) -> Option<ToHost> {
    let mut nation = seat.nation;
    let mut team = seat.team;
    ui.add_enabled_ui(may_choose, |ui| {
        let titles: Vec<String> =
            state.nations.iter().map(|(name, title)| ui.language().title("nation", name, title)).collect();
        let title = titles.get(nation).cloned().unwrap_or_default();
        let list = ComboBox::from_id_salt(("nation", player.0)).selected_text(title).width(130.0).show_ui(ui, |ui| {
            for (place, title) in titles.iter().enumerate() {
                ui.selectable_value(&mut nation, place, title);
            }
        });
        theme::named(list.response, &ui.phrase_with("lobby-nation-of", &[("player", &player.0)]));
    });
    ui.add_enabled_ui(may_choose, |ui| {
        let list = ComboBox::from_id_salt(("team", player.0))
            .selected_text(ui.phrase_with("lobby-team", &[("team", &team)]))
            .show_ui(ui, |ui| {
                for number in 1..=MAX_PLAYERS as i32 {
                    ui.selectable_value(&mut team, number, ui.phrase_with("lobby-team", &[("team", &number)]));
                }
            });
        theme::named(list.response, &ui.phrase_with("lobby-team-of", &[("player", &player.0)]));
    });
    ((nation, team) != (seat.nation, seat.team)).then_some(ToHost::Choose { player, nation, team })
}

/// Who plays a seat that nobody takes.
fn stand_in(ui: &mut Ui, lobby: &Lobby, state: &LobbyState, player: PlayerId, chosen: Option<usize>) {
    let language = ui.language();
    let title = |bot: Option<usize>| {
        bot.and_then(|bot| state.bots.get(bot))
            .map_or(language.message("lobby-no-bot", &[]), |name| language.message("lobby-bot", &[("name", name)]))
    };
    ui.add_enabled_ui(lobby.offer.is_some() && !state.is_fixed, |ui| {
        ComboBox::from_id_salt(("bot", player.0)).selected_text(title(chosen)).show_ui(ui, |ui| {
            for bot in [None].into_iter().chain((0..state.bots.len()).map(Some)) {
                if ui.selectable_label(bot == chosen, title(bot)).clicked() {
                    lobby.send(&ToHost::Bot(player, bot));
                }
            }
        });
    });
}

fn seats(ui: &mut Ui, lobby: &Lobby, state: &LobbyState, own: PlayerId) {
    let pings = lobby.link.node().guest.status().pings;
    Grid::new("seats").spacing([18.0, 10.0]).min_col_width(70.0).show(ui, |ui| {
        for (place, seat) in state.seats.iter().enumerate() {
            let player = PlayerId(place as i32 + 1);
            ui.horizontal(|ui| {
                ui.label(RichText::new(icon::FLAG_BANNER).size(20.0).color(theme::rgb(colour(player))));
                ui.label(ui.player_name(player));
            });
            match &seat.name {
                Some(name) if player == own => {
                    ui.strong(ui.phrase_with("lobby-you", &[("name", name)]));
                }
                Some(name) => {
                    ui.label(name);
                }
                None if !state.is_open(seat) => {
                    ui.weak(ui.phrase("lobby-a-bot"));
                }
                None if ui.button(ui.phrase("lobby-take-seat")).clicked() => lobby.send(&ToHost::Sit(player)),
                None => {}
            }
            let may_choose = !state.is_fixed && (player == own || lobby.offer.is_some());
            for wish in choices(ui, state, player, seat, may_choose).iter() {
                lobby.send(wish);
            }
            match (seat.is_present, seat.is_ready) {
                (true, true) => {
                    ui.colored_label(theme::GOOD, format!("{} {}", icon::CHECK, ui.phrase("lobby-is-ready")));
                }
                (true, false) => {
                    ui.colored_label(theme::WARNING, ui.phrase("lobby-not-ready"));
                }
                (false, _) => stand_in(ui, lobby, state, player, seat.bot),
            }
            ui.weak(pings.get(place).filter(|_| seat.is_present).map_or(String::new(), |ping| format!("{ping} ms")));
            ui.end_row();
        }
    });
    if !state.observers.is_empty() {
        ui.weak(ui.phrase_with("lobby-watching", &[("names", &state.observers.join(", "))]));
    }
}

/// Returns whether the host starts the game.
fn terms(ui: &mut Ui, lobby: &Lobby, state: &LobbyState, own: PlayerId) -> bool {
    let is_host = lobby.offer.is_some();
    let mut peace = state.peace;
    ui.horizontal(|ui| {
        let title = ui.label(ui.phrase("lobby-peace"));
        let seconds = DragValue::new(&mut peace).range(0..=86_400).speed(5).suffix(" s").update_while_editing(false);
        if ui.add_enabled(is_host && !state.is_fixed, seconds).labelled_by(title.id).changed() {
            lobby.send(&ToHost::Peace(peace));
        }
    });
    ui.add_space(14.0);
    let buttons = |ui: &mut Ui| {
        let large = |text: String| Button::new(RichText::new(text).size(16.0)).min_size([120.0, 34.0].into());
        if let Some(seat) = state.seats.get(own.index().wrapping_sub(1)) {
            if ui.add(large(ui.phrase("lobby-ready")).selected(seat.is_ready)).clicked() {
                lobby.send(&ToHost::Ready(!seat.is_ready));
            }
            if ui.add(large(ui.phrase("lobby-watch"))).clicked() {
                lobby.send(&ToHost::Sit(PlayerId::NOBODY));
            }
        }
        let start = is_host.then(|| ui.add_enabled(state.ready().is_some(), large(ui.phrase("lobby-start"))));
        ui.weak(match state.ready() {
            None => ui.phrase("lobby-waits-for-all"),
            Some(_) if is_host => String::new(),
            Some(_) => ui.phrase("lobby-waits-for-host"),
        });
        start.is_some_and(|start| start.clicked())
    };
    ui.horizontal(buttons).inner
}

impl LobbyWindow {
    /// `open` makes the game's window.
    pub fn new(lobby: Lobby, open: Opener) -> Self {
        Self {
            waiting: Some((lobby, open)),
            play: None,
            errors: Diagnostics::default(),
            lines: Vec::new(),
            chat: Chat::default(),
            words: Words::default(),
            has_back_button: false,
            is_leaving: false,
        }
    }

    /// Otherwise it is in English.
    pub fn with_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    pub(crate) fn with_back_button(self) -> Self {
        Self { has_back_button: true, ..self }
    }

    /// Once the game has begun.
    #[cfg(feature = "testing")]
    pub fn play(&self) -> Option<&GameWindow> {
        self.play.as_ref()
    }

    fn listen(&mut self) {
        let Some((lobby, _)) = &mut self.waiting else { return };
        self.lines.extend(lobby.take_notices());
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
        let begun = lobby.has_started();
        if let Some((lobby, open)) = self.waiting.take_if(|_| begun != Ok(false)) {
            match begun.map_err(Diagnostics::from).and_then(|_| lobby.into_session()) {
                Ok(session) => self.play = Some(open(session)),
                Err(errors) => self.errors = errors,
            }
        }
    }

    fn talk(&mut self, ui: &mut Ui) {
        let Some((lobby, _)) = &self.waiting else { return };
        theme::section(ui, &ui.phrase("chat"));
        ScrollArea::vertical().max_height(ui.available_height() - 36.0).auto_shrink(false).stick_to_bottom(true).show(
            ui,
            |ui| {
                for line in &self.lines {
                    _ = match line {
                        Notice::Chat(who, text) => ui.label(format!("{who}: {text}")),
                        Notice::Note(text) => ui.weak(text),
                        Notice::Message(text) => ui.weak(ui.language().text(text)),
                        Notice::Warning(fault) | Notice::Error(fault) => {
                            ui.colored_label(theme::WARNING, fault.to_string())
                        }
                    };
                }
            },
        );
        let (field, is_entered) = self.chat.line(ui, &lobby.link);
        if is_entered {
            field.request_focus();
        }
    }

    fn gather(&mut self, ui: &mut Ui) {
        let Some((lobby, _)) = &mut self.waiting else {
            ui.heading(ui.phrase("lobby-no-game"));
            return;
        };
        let address = lobby.link.address.map(|address| address.to_string()).unwrap_or_default();
        match lobby.lobby() {
            Some((state, own)) if !state.has_started => {
                ui.label(
                    RichText::new(ui.language().title("scenario", &state.scenario, &state.title))
                        .size(26.0)
                        .color(theme::ACCENT),
                );
                let message = if lobby.offer.is_some() { "lobby-hosting" } else { "lobby-hosted" };
                ui.weak(ui.phrase_with(message, &[("address", &address)]));
                ui.add_space(16.0);
                seats(ui, lobby, &state, own);
                ui.add_space(16.0);
                if terms(ui, lobby, &state, own) {
                    self.errors = lobby.start().err().unwrap_or_default();
                }
            }
            Some(_) => {
                ui.horizontal(|ui| (ui.spinner(), ui.heading(ui.phrase("lobby-fetching"))));
            }
            None => {
                ui.horizontal(|ui| {
                    (ui.spinner(), ui.heading(ui.phrase_with("lobby-calling", &[("address", &address)])))
                });
            }
        }
    }
}

impl EmbeddedWindow for LobbyWindow {
    fn is_finished(&self) -> bool {
        self.is_leaving || self.play.as_ref().is_some_and(GameWindow::is_finished)
    }
}

impl Window for LobbyWindow {
    fn show(&mut self, ui: &mut Ui) {
        self.listen();
        if let Some(play) = &mut self.play {
            return play.show(ui);
        }
        self.words.install(ui.ctx());
        if self.waiting.is_some() {
            Panel::bottom("talk").exact_size(210.0).resizable(false).show(ui, |ui| self.talk(ui));
        }
        CentralPanel::default().frame(theme::canvas().inner_margin(28)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.gather(ui);
                for error in self.errors.iter() {
                    ui.colored_label(theme::ERROR, error.to_string());
                }
                ui.add_space(14.0);
                self.is_leaving |= self.has_back_button && ui.button(ui.phrase(crate::main_menu::BACK)).clicked();
            });
        });
        ui.ctx().request_repaint_after_secs(0.05);
    }
}
