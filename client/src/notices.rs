//! What the player is told: lines in a corner that fade, and the end of the game.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Painter, Pos2, Ui, vec2};
use tabor_engine::rules::FOOD;
use tabor_engine::state::{Clock, Row};
use tabor_engine::{Game, GameEvent, PlayerId, TICKS_PER_SECOND};
use tabor_session::Notice as Word;
use tabor_ui::theme;

use crate::convert::point;

const SHOWN_SECONDS: f64 = 9.0;
const MAX_SHOWN: usize = 6;
/// Ticks after an alarm in which it is not given again.
const QUIET: i32 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Attack,
    Famine,
    NoAmmunition,
}

struct NoticeLine {
    text: String,
    colour: Color32,
    since: Option<f64>,
}

#[derive(Default)]
pub struct Notices {
    lines: Vec<NoticeLine>,
    place: Option<Pos2>,
    /// The tick from which each alarm may be given again.
    quiet_until: BTreeMap<Alarm, i32>,
}

impl Notices {
    fn add(&mut self, text: &str, colour: Color32) {
        self.lines.retain(|line| line.text != text);
        if !text.is_empty() {
            self.lines.push(NoticeLine { text: text.into(), colour, since: None });
        }
        self.lines.drain(..self.lines.len().saturating_sub(MAX_SHOWN));
    }

    pub fn say(&mut self, text: &str, place: Option<Pos2>) {
        self.place = place.or(self.place);
        self.add(text, Color32::WHITE);
    }

    pub fn warn(&mut self, text: impl std::fmt::Display) {
        self.add(&text.to_string(), theme::ERROR);
    }

    /// An error's first line; the console has it whole.
    pub fn pass_on(&mut self, word: Word) {
        match word {
            Word::Chat(who, text) => self.add(&format!("{who}: {text}"), theme::ACCENT),
            Word::Note(text) => self.say(&text, None),
            Word::Warning(warning) => self.add(&warning.to_string(), theme::WARNING),
            Word::Error(error) => self.warn(error.to_string().lines().next().unwrap_or_default()),
        }
    }

    /// Where the last thing that was told of happened.
    pub fn last_place(&self) -> Option<Pos2> {
        self.place
    }

    fn alarm(&mut self, game: &Game, alarm: Alarm, text: &str) {
        let quiet_until = self.quiet_until.entry(alarm).or_default();
        if game.now().0 >= *quiet_until {
            *quiet_until = game.now().0 + QUIET;
            self.warn(text);
        }
    }

    pub fn follow(&mut self, game: &Game, player: PlayerId) {
        let own = |entity| game.find(entity).filter(|&row| game.owner(row) == player && player != PlayerId::NOBODY);
        for event in &game.events {
            match *event {
                GameEvent::Refused(to, ref cause) if to == player => self.warn(cause),
                GameEvent::Said(to, ref text) if [player, PlayerId::NOBODY].contains(&to) => self.say(text, None),
                GameEvent::Researched(by, upgrade) if by == player => {
                    self.say(&format!("Researched: {}.", game.rules.upgrades[upgrade].title), None)
                }
                GameEvent::Defeated(who) => {
                    self.say(&format!("{} is defeated.", tabor_maps::TEAMS[who.index() - 1].0), None)
                }
                GameEvent::Built(entity)
                    if let Some(row) = own(entity).filter(|&row| !game.kind(row).form.is_line()) =>
                {
                    self.say(&format!("Built: {}.", game.kind(row).title), Some(point(game.at(row))));
                }
                GameEvent::Captured(entity, from)
                    if let Some(row) =
                        own(entity).or(game.find(entity).filter(|_| from == player && from != PlayerId::NOBODY)) =>
                {
                    self.say(
                        &format!(
                            "{}: {}.",
                            if from == player { "Lost to the enemy" } else { "Captured" },
                            game.kind(row).title
                        ),
                        Some(point(game.at(row))),
                    );
                }
                GameEvent::Hurt(entity, by) if let Some(row) = own(entity).filter(|_| by != PlayerId::NOBODY) => {
                    self.place = Some(point(game.at(row)));
                    self.alarm(game, Alarm::Attack, "We are under attack!");
                }
                _ => {}
            }
        }
        if player == PlayerId::NOBODY {
            return;
        }
        if game.state.players[player.index()].is_starving != 0 {
            self.alarm(
                game,
                Alarm::Famine,
                &format!("Famine! There is no {}, and our people are dying.", tabor_engine::rules::RESOURCES[FOOD]),
            );
        }
        let is_dry = |row: Row| {
            game.owner(row) == player
                && game.kind(row).weapon.as_ref().is_some_and(|weapon| !game.can_pay(player, &weapon.cost))
        };
        if game.now().0 % TICKS_PER_SECOND == 0 && game.rows().any(is_dry) {
            self.alarm(game, Alarm::NoAmmunition, "Our guns are silent: there is nothing to load them with.");
        }
    }

    pub fn draw(&mut self, ui: &Ui, painter: &Painter, game: &Game, player: PlayerId, is_paused: bool) {
        let now = ui.input(|input| input.time);
        let screen = painter.clip_rect();
        self.lines.retain_mut(|line| now - *line.since.get_or_insert(now) < SHOWN_SECONDS);
        let mut corner = screen.left_top() + vec2(14.0, 12.0);
        for line in &self.lines {
            let galley =
                painter.layout(line.text.clone(), FontId::proportional(14.5), line.colour, screen.width() * 0.6);
            let rect = egui::Rect::from_min_size(corner, galley.size());
            painter.rect_filled(rect.expand2(vec2(6.0, 3.0)), 4.0, Color32::from_black_alpha(185));
            painter.galley(corner, galley, line.colour);
            theme::painted_label(ui, rect, &line.text);
            corner.y = rect.max.y + 9.0;
            ui.ctx().request_repaint_after_secs(1.0);
        }
        let own = game.state.players[player.index()];
        let (title, tally) = match game.state.clock[0].winner {
            Clock::NO_WINNER if own.is_defeated == 0 => (is_paused.then(|| "Paused".into()), None),
            Clock::DRAW => (Some("A draw".into()), Some(own)),
            team if player == PlayerId::NOBODY => (Some(format!("Team {team} has won")), None),
            team => (Some(if team == own.team { "Victory" } else { "Defeat" }.into()), Some(own)),
        };
        let tally =
            tally.filter(|_| player != PlayerId::NOBODY).map(|own| format!("{} slain, {} lost", own.kills, own.losses));
        if let Some(title) = title {
            banner(ui, painter, 0, &title, tally.as_deref().unwrap_or_default());
        }
    }
}

/// A large word over the battlefield, with a line under it. `place` counts from the top.
pub fn banner(ui: &Ui, painter: &Painter, place: u8, title: &str, detail: &str) {
    let screen = painter.clip_rect();
    let label = format!("{title} {detail}");
    let title = painter.layout_no_wrap(title.into(), FontId::proportional(30.0), theme::ACCENT);
    let below = painter.layout(detail.into(), FontId::proportional(14.0), Color32::LIGHT_GRAY, screen.width() * 0.6);
    let height = title.size().y + if detail.is_empty() { 0.0 } else { below.size().y };
    let top = screen.center_top() + vec2(0.0, 84.0 + 100.0 * f32::from(place));
    let rect = Align2::CENTER_TOP.anchor_size(top, vec2(title.size().x.max(below.size().x), height));
    painter.rect_filled(rect.expand2(vec2(36.0, 12.0)), 8.0, Color32::from_black_alpha(200));
    painter.galley(top + vec2(-below.size().x / 2.0, title.size().y), below, Color32::WHITE);
    painter.galley(top - vec2(title.size().x / 2.0, 0.0), title, Color32::WHITE);
    theme::painted_label(ui, rect, label.trim());
}
