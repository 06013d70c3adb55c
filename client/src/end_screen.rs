//! The end of a game: who has won, the figures, and what to play next.

use egui::{Align2, Area, Button, Frame, Grid, RichText, Ui};
use tabor_engine::state::{Clock, Player};
use tabor_engine::{Game, PlayerId, Setup, Tick};
use tabor_formats::diagnostic::Diagnostics;
use tabor_session::{Destination, Seating, Session};
use tabor_ui::{icon, theme};

use crate::convert::colour;
use crate::window::GameWindow;
use crate::words::Translate;
use crate::{objectives, progress};

/// The game goes on beneath it, so it keeps the figures of the moment when it ended.
pub struct EndScreen {
    winner: i32,
    time: Tick,
    players: Vec<Player>,
    is_closed: bool,
}

#[derive(Clone, Copy)]
enum Choice {
    Next,
    Restart,
    Stay,
    Leave,
}

impl EndScreen {
    fn has_won(&self, player: PlayerId) -> bool {
        player != PlayerId::NOBODY && self.winner == self.players[player.index()].team
    }

    fn title(&self, ui: &Ui, player: PlayerId) -> String {
        let is_contest = self.players[1..].iter().any(|other| other.team != self.players[1].team);
        match self.winner {
            Clock::DRAW if is_contest => ui.phrase("draw"),
            team @ 1.. if player == PlayerId::NOBODY => ui.phrase_with("team-won", &[("team", &team)]),
            _ => ui.phrase(if self.has_won(player) { "victory" } else { "defeat" }),
        }
    }

    fn figures(&self, ui: &mut Ui) {
        Grid::new("figures").spacing([26.0, 4.0]).striped(true).show(ui, |ui| {
            for heading in ["end-player", "end-team", "end-kills", "end-losses", "end-population"] {
                ui.weak(ui.phrase(heading));
            }
            ui.end_row();
            for (player, id) in self.players.iter().zip((0..).map(PlayerId)).skip(1) {
                ui.horizontal(|ui| {
                    ui.colored_label(theme::rgb(colour(id)), icon::FLAG_BANNER);
                    ui.label(ui.player_name(id));
                });
                for figure in [player.team, player.kills, player.losses, player.population] {
                    ui.label(figure.to_string());
                }
                ui.end_row();
            }
        });
    }

    fn show(&self, ui: &mut Ui, game: &Game, player: PlayerId, choices: &[(Choice, &str)]) -> Option<Choice> {
        ui.set_width(500.0);
        ui.label(RichText::new(self.title(ui, player)).size(32.0).color(theme::ACCENT));
        let scenario = ui.language().title("scenario", &game.scenario().name, &game.scenario().title);
        ui.weak(ui.phrase_with("end-after", &[("scenario", &scenario), ("time", &self.time)]));
        ui.add_space(8.0);
        objectives::list(ui, game, player);
        ui.add_space(8.0);
        self.figures(ui);
        ui.add_space(14.0);
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (place, &(choice, message)) in choices.iter().enumerate() {
                if ui.add(Button::new(ui.phrase(message)).selected(place == 0).min_size([0.0, 32.0].into())).clicked() {
                    chosen = Some(choice);
                }
            }
        });
        chosen
    }
}

impl GameWindow {
    /// A defeated player gets a second screen when the whole game ends.
    fn notice_the_end(&mut self) {
        let game = self.session.running.game();
        let player = self.control.player;
        let winner = game.state.clock[0].winner;
        if winner == Clock::NO_WINNER && game.state.players[player.index()].is_defeated == 0 {
            self.end_screen = None;
        } else if self.end_screen.as_ref().is_none_or(|screen| screen.winner != winner) {
            let mut players = game.state.players.clone();
            // The game counts the population only once a second.
            for (player, id) in players.iter_mut().zip((0..).map(PlayerId)) {
                player.population =
                    game.rows().filter(|&row| game.owner(row) == id).map(|row| game.kind(row).population).sum();
            }
            let screen = EndScreen { winner, time: game.now(), players, is_closed: false };
            if screen.has_won(player)
                && let Err(error) =
                    progress::note_win(&self.settings.folders, progress::key(&game.files, game.scenario()))
            {
                self.notices.warn(error);
            }
            self.end_screen = Some(screen);
        }
    }

    pub(crate) fn show_end_screen(&mut self, ui: &Ui) {
        self.notice_the_end();
        let Some(screen) = self.end_screen.as_ref().filter(|screen| !screen.is_closed) else { return };
        let game = self.session.running.game();
        let player = self.control.player;
        let is_alone = self.session.is_alone();
        let has_next = is_alone && screen.has_won(player) && game.rules.next_mission(&game.scenario().name).is_some();
        let choices = [
            has_next.then_some((Choice::Next, "end-next")),
            is_alone.then_some((Choice::Restart, "menu-restart")),
            Some((Choice::Stay, "end-stay")),
            Some((Choice::Leave, self.back_label.unwrap_or("menu-quit"))),
        ];
        let choices: Vec<_> = choices.into_iter().flatten().collect();
        let area = Area::new("end".into()).order(egui::Order::Foreground).anchor(Align2::CENTER_CENTER, [0.0, -70.0]);
        let plate = Frame::popup(ui.style()).inner_margin(24);
        let chosen =
            area.show(ui.ctx(), |ui| plate.show(ui, |ui| screen.show(ui, &game, player, &choices)).inner).inner;
        drop(game);
        match chosen {
            Some(Choice::Next) => self.start_next_mission(),
            Some(Choice::Restart) => self.restart(),
            Some(Choice::Stay) => self.end_screen.iter_mut().for_each(|screen| screen.is_closed = true),
            Some(Choice::Leave) => self.is_leaving = true,
            None => {}
        }
    }

    fn begin(&self, setup: Setup) -> Result<Session, Diagnostics> {
        let game = Game::new(setup.clone(), Some(&self.library))?;
        let record = Destination::Folder(self.settings.folders.replays.clone());
        let mut session = Session::alone(game, self.session.running.tools.clone(), &record)?;
        session.setup = Some(setup);
        Ok(session)
    }

    /// With the mods as they have last been reloaded.
    pub(crate) fn restart(&mut self) {
        let game = self.session.running.game();
        let setup =
            self.session.setup.clone().map_or_else(|| game.setup(), |it| Setup { files: game.files.clone(), ..it });
        drop(game);
        let mut session = self.begin(setup);
        if let Ok(session) = &mut session {
            session.player = self.session.player;
        }
        self.switch_to(session);
    }

    fn start_next_mission(&mut self) {
        let game = self.session.running.game();
        let Some(scenario) = game.rules.next_mission(&game.scenario().name).map(|next| next.name.clone()) else {
            return;
        };
        // A saved game has no maps but its own.
        let has_it = |files: &tabor_formats::mods::Files| files.get(&format!("scenarios/{scenario}.ron")).is_some();
        let files = self.mods.clone().filter(|files| has_it(files)).unwrap_or(game.files.clone());
        let players = Seating { has_person: true, ..Seating::default() }.choices();
        let setup = Setup { files, scenario, seed: game.seed(), players, ..Setup::default() };
        drop(game);
        self.switch_to(self.begin(setup));
    }
}
