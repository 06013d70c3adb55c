//! How time passes. The player sets the speed alone or in a replay, and the host sets it over a network.

use std::time::{Duration, Instant};

use egui::{Panel, Slider, Ui};
use tabor_engine::lockstep::TICK;
use tabor_engine::{GameEvent, PlayerId, TICKS_PER_SECOND, Tick};
use tabor_session::Notice;
use tabor_ui::{icon, theme};

use crate::keys::KeyBindings;
use crate::notices::Notices;
use crate::window::GameWindow;
use crate::words::Translate;

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// When frames are slow, the game slows down too, so that the window still answers.
const MAX_TICKS_A_FRAME: f32 = 10.0;
/// What a frame may spend on catching up with the others, or on seeking.
const HASTE: Duration = Duration::from_millis(60);

pub struct GameSpeed {
    /// A place in [`SPEEDS`].
    speed: usize,
    pub is_paused: bool,
    /// How much of the time to the next tick has gone.
    pub share: f32,
    /// The tick of a replay that is being sought.
    goal: Option<Tick>,
}

impl Default for GameSpeed {
    fn default() -> Self {
        Self { speed: 1, is_paused: false, share: 0.0, goal: None }
    }
}

impl GameSpeed {
    /// From right to left.
    pub fn buttons(&mut self, ui: &mut Ui, keys: &KeyBindings) {
        let button = |ui: &mut Ui, symbol: &str, message: &str, action: &str| {
            theme::named(ui.button(symbol), &keys.label(ui, message, action)).clicked() | keys.pressed(ui, action)
        };
        self.speed = (self.speed + usize::from(button(ui, icon::PLUS, "faster", "faster"))).min(SPEEDS.len() - 1);
        ui.label(format!("{}×", SPEEDS[self.speed]));
        self.speed = self.speed.saturating_sub(button(ui, icon::MINUS, "slower", "slower").into());
        self.is_paused ^= button(ui, if self.is_paused { icon::PLAY } else { icon::PAUSE }, "pause", "pause");
    }
}

impl GameWindow {
    /// Shows the last tick if its scripts are done. Returns whether they are.
    fn catch_up(&mut self) -> bool {
        let is_ready = self.session.settle();
        if is_ready && std::mem::take(&mut self.is_behind) {
            let game = self.session.running.game();
            self.field.follow(&game, &self.library);
            for event in &game.events {
                if let GameEvent::CameraMoved(player, at) = *event
                    && [self.control.player, PlayerId::NOBODY].contains(&player)
                {
                    self.field.look_at(&game, tabor_ui::centre_of(at), None);
                }
            }
            self.field.bot_overlay.follow(&game, &self.session.running.notes, self.control.player);
            let has_alarm = self.notices.follow(&game, self.control.player, &self.words);
            if self.sounds.is_on() {
                let media = &self.library.media;
                self.sounds.follow(&self.field.cues(&game, &self.library, self.control.player), media);
                self.sounds.notify(game.scenario().sounds.alarm.as_deref().filter(|_| has_alarm), media);
            }
        }
        for notice in std::mem::take(&mut self.session.notices) {
            if let Notice::Error(error) = &notice {
                self.show_error(error.clone());
            }
            self.notices.pass_on(notice, &self.words);
        }
        self.show_script_output();
        is_ready
    }

    /// Returns whether there was a tick to play.
    fn step(&mut self) -> bool {
        self.field.remember(&self.session.running.game());
        self.dev_tools.profiler.begin_tick();
        self.is_behind = self.session.tick().is_some();
        self.is_behind
    }

    fn keep_own_time(&mut self, ui: &Ui) {
        let ticks = ui.input(|input| input.unstable_dt.min(0.5)) * SPEEDS[self.pace.speed] * TICKS_PER_SECOND as f32;
        if self.catch_up() {
            self.take_reloads();
            self.pace.share += if self.pace.is_paused { 0.0 } else { ticks.min(MAX_TICKS_A_FRAME) };
        }
        while self.catch_up() && self.pace.share >= 1.0 && !self.pace.is_paused {
            if self.step() { self.pace.share -= 1.0 } else { self.pace.is_paused = true }
        }
        self.pace.share = self.pace.share.min(1.0);
    }

    fn keep_up(&mut self) {
        let start = Instant::now();
        while self.catch_up() && start.elapsed() < HASTE && self.session.can_tick() && self.step() {}
        let since = self.session.network().map_or(0, |network| network.link.node().guest.since_turn());
        self.pace.share = (since as f32 / TICK as f32).clamp(0.0, 1.0);
        self.pace.is_paused = false;
    }

    /// What happens on the way is not shown.
    fn seek(&mut self, goal: Tick) {
        let start = Instant::now();
        self.session.approach(goal);
        while self.pace.goal.is_some() && start.elapsed() < HASTE {
            let is_there = self.game().now() >= goal;
            self.pace.goal = self.pace.goal.filter(|_| !is_there && self.session.tick().is_some());
            self.field.bot_overlay.follow(
                &self.session.running.game(),
                &self.session.running.notes,
                self.control.player,
            );
        }
        self.session.wait();
        self.session.running.output.drain(..);
        self.session.running.notes.drain(..);
        self.field.jump();
        self.notices = Notices::default();
        self.is_behind = true;
        self.pace.share = 1.0;
    }

    pub(crate) fn pass_time(&mut self, ui: &Ui) {
        match self.pace.goal {
            Some(goal) => self.seek(goal),
            None if self.session.network().is_some() => self.keep_up(),
            None => self.keep_own_time(ui),
        }
        self.control.deselect_the_dead(&self.session.running.game());
        let is_still = (self.pace.is_paused || self.is_behind) && self.pace.goal.is_none();
        ui.ctx().request_repaint_after_secs(if is_still { 0.2 } else { 0.0 });
    }

    /// A replay's.
    pub(crate) fn show_timeline(&mut self, ui: &mut Ui) {
        let now = self.game().now();
        let Some(playback) = self.session.playback() else { return };
        let [first, last] = [playback.replay.first_tick, playback.replay.last_tick].map(|tick| tick as i32);
        let mut tick = self.pace.goal.unwrap_or(now).0;
        Panel::top("timeline").exact_size(30.0).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                let title = ui.label(ui.phrase("replay"));
                if let Some(tick) = playback.mismatch {
                    ui.colored_label(theme::ERROR, ui.phrase_with("replay-differs", &[("time", &tick)]));
                }
                ui.spacing_mut().slider_width = ui.available_width() - 110.0;
                let slider =
                    Slider::new(&mut tick, first..=last).show_value(false).smart_aim(false).trailing_fill(true);
                if ui.add(slider).labelled_by(title.id).changed() {
                    self.pace.goal = Some(Tick(tick));
                }
                ui.label(ui.phrase_with("part-of", &[("part", &Tick(tick)), ("whole", &Tick(last))]));
            });
        });
    }
}
