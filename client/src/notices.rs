//! What the player is told: lines in a corner that fade.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Painter, Pos2, Ui, vec2};
use tabor_engine::state::{ObjectiveState, Row};
use tabor_engine::{Game, GameEvent, PlayerId, QueueItem, Refusal, TICKS_PER_SECOND};
use tabor_formats::library::Library;
use tabor_formats::mods::BASE;
use tabor_session::Notice;
use tabor_ui::theme;

use crate::convert::point;
use crate::words::{Translate, Words};

const SHOWN_SECONDS: f64 = 9.0;
const MAX_SHOWN: usize = 6;
/// Ticks after an alarm in which it is not given again.
const QUIET: i32 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Attack,
    /// Of the resource in this place.
    Shortage(usize),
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

    /// Tells what the scenario is about, and what is wrong with the mods' media.
    pub fn introduce(&mut self, game: &Game, words: &Words, library: &Library) {
        let scenario = game.scenario();
        self.say(&words.language.attribute("scenario", &scenario.name, "description", &scenario.description), None);
        self.warn_of_media(game, words, library);
    }

    pub fn warn_of_media(&mut self, game: &Game, words: &Words, library: &Library) {
        // A mod may have deleted what `base` names, which is no fault of either.
        let references = game.rules.media.iter().filter(|reference| *reference.owner != *BASE);
        let missing = references.filter_map(|reference| reference.fault(library)).take(MAX_SHOWN);
        for fault in words.warnings.clone().into_iter().chain(missing) {
            self.add(fault.to_string().lines().next().unwrap_or_default(), theme::WARNING);
        }
    }

    /// An error's first line; the console has it whole.
    pub fn pass_on(&mut self, notice: Notice, words: &Words) {
        match notice {
            Notice::Chat(who, text) => self.add(&format!("{who}: {text}"), theme::ACCENT),
            Notice::Note(text) => self.say(&text, None),
            Notice::Message(text) => self.say(&words.language.text(&text), None),
            Notice::Warning(warning) => self.add(&warning.to_string(), theme::WARNING),
            Notice::Error(error) => self.warn(error.to_string().lines().next().unwrap_or_default()),
        }
    }

    /// Where the last thing that was told of happened.
    pub fn last_place(&self) -> Option<Pos2> {
        self.place
    }

    /// Returns whether it is given, which it is not if it has been lately.
    fn alarm(&mut self, game: &Game, alarm: Alarm, text: impl FnOnce() -> String) -> bool {
        let quiet_until = self.quiet_until.entry(alarm).or_default();
        let is_due = game.now().0 >= *quiet_until;
        if is_due {
            *quiet_until = game.now().0 + QUIET;
            self.warn(text());
        }
        is_due
    }

    /// Returns whether an alarm has been given.
    pub fn follow(&mut self, game: &Game, player: PlayerId, words: &Words) -> bool {
        let own = |entity| game.find(entity).filter(|&row| game.owner(row) == player && player != PlayerId::NOBODY);
        let mut has_alarm = false;
        for event in &game.events {
            match *event {
                GameEvent::Refused(to, ref cause) if to == player => self.warn(words.refusal(game, cause)),
                GameEvent::Said(to, ref text) if [player, PlayerId::NOBODY].contains(&to) => {
                    self.say(&words.language.text(text), None)
                }
                GameEvent::Researched(by, upgrade) if by == player => {
                    let title = words.item_title(game, QueueItem::Upgrade(upgrade));
                    self.say(&words.phrase_with("researched", &[("upgrade", &title)]), None)
                }
                GameEvent::ObjectiveChanged(place)
                    if let Some(objective) = game.mission().objectives.get(place)
                        && [player, PlayerId::NOBODY].contains(&objective.player)
                        && game.state.objectives[place].state != ObjectiveState::HIDDEN =>
                {
                    let message = format!("objective-{}", game.state.objectives[place].state.name());
                    let text = words.phrase_with(&message, &[("objective", &words.language.text(&objective.text))]);
                    self.say(&text, objective.region.map(|region| tabor_ui::centre_of(game.middle_of_region(region))));
                }
                GameEvent::Defeated(who) => {
                    self.say(&words.phrase_with("defeated", &[("player", &words.player_name(who))]), None)
                }
                GameEvent::Built(entity)
                    if let Some(row) = own(entity).filter(|&row| !game.kind(row).form.is_line()) =>
                {
                    let text = words.phrase_with("built", &[("building", &words.kind_title(game.kind(row)))]);
                    self.say(&text, Some(point(game.at(row))));
                }
                GameEvent::Captured(entity, from)
                    if let Some(row) =
                        own(entity).or(game.find(entity).filter(|_| from == player && from != PlayerId::NOBODY)) =>
                {
                    let message = if from == player { "lost" } else { "captured" };
                    let text = words.phrase_with(message, &[("kind", &words.kind_title(game.kind(row)))]);
                    self.say(&text, Some(point(game.at(row))));
                }
                GameEvent::Hurt(entity, by) if let Some(row) = own(entity).filter(|_| by != PlayerId::NOBODY) => {
                    self.place = Some(point(game.at(row)));
                    has_alarm |= self.alarm(game, Alarm::Attack, || words.phrase("under-attack"));
                }
                _ => {}
            }
        }
        if player != PlayerId::NOBODY && game.now().0 % TICKS_PER_SECOND == 0 {
            has_alarm |= self.warn_of_shortages(game, player, words);
        }
        has_alarm
    }

    fn warn_of_shortages(&mut self, game: &Game, player: PlayerId, words: &Words) -> bool {
        let mut has_alarm = false;
        for (place, resource) in game.rules.resources.iter().enumerate() {
            if game.state.players[player.index()].is_short_of(place) && !resource.shortage_message.is_empty() {
                let text =
                    || words.language.attribute("resource", &resource.name, "shortage", &resource.shortage_message);
                has_alarm |= self.alarm(game, Alarm::Shortage(place), text);
            }
        }
        let lack_of = |row: Row| game.cost_refusal(player, &game.kind(row).weapon.as_ref()?.cost);
        if let Some(Refusal::NotEnough(name)) = game.rows().filter(|&row| game.owner(row) == player).find_map(lack_of) {
            let text = || words.phrase_with("no-ammunition", &[("resource", &words.resource_title_named(game, &name))]);
            has_alarm |= self.alarm(game, Alarm::NoAmmunition, text);
        }
        has_alarm
    }

    pub fn draw(&mut self, ui: &Ui, painter: &Painter, is_paused: bool) {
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
        if is_paused {
            banner(ui, painter, 0, &ui.phrase("paused"), "");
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
