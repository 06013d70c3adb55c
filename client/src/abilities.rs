//! The buttons of the selected units' abilities, and aiming one.

use egui::{Align2, Color32, Key, Painter, Stroke, Ui, vec2};
use tabor_engine::rules::{Ability, Target};
use tabor_engine::state::{Row, Task};
use tabor_engine::{Command, Game, Order, Place, Refusal, TICKS_PER_SECOND};
use tabor_formats::map::Cell;
use tabor_ui::{MapView, centre_of, icon, theme};

use crate::control::{ClickAction, Control};
use crate::convert::cells;
use crate::portraits::Portraits;
use crate::words::Translate;

impl Control {
    fn users<'a>(&'a self, game: &'a Game, ability: usize) -> impl Iterator<Item = Row> {
        self.own_rows(game).filter(move |&row| game.kind(row).abilities.contains(&ability))
    }

    /// Those of the player's selected units, each once.
    fn abilities(&self, game: &Game) -> Vec<usize> {
        let mut all = Vec::new();
        for ability in self.own_rows(game).flat_map(|row| &game.kind(row).abilities) {
            if !all.contains(ability) {
                all.push(*ability);
            }
        }
        all
    }

    /// Only the nearest who is ready uses it, unless `all` are to.
    pub fn use_ability(&mut self, game: &Game, ability: usize, target: Option<Row>, at: Option<Cell>, all: bool) {
        let mut users: Vec<Row> = self.users(game, ability).collect();
        let distance = |row: Row| at.map_or(0, |at| game.at(row).distance(Place::of(at)));
        users.sort_by_key(|&row| (game.cooldown_left(row, ability), game.task(row) == Task::USE, distance(row)));
        users.truncate(if all { usize::MAX } else { 1 });
        let name = game.rules.abilities[ability].name.clone();
        let command = Command::Use { ability: name, target: target.map(|row| game.entity_id(row)), at };
        self.orders.push(Order {
            player: self.player,
            to: users.into_iter().map(|row| game.entity_id(row)).collect(),
            command,
        });
    }

    fn choose_ability(&mut self, game: &Game, ability: usize, all: bool) {
        match &game.rules.abilities[ability] {
            Ability { is_aura: true, .. } => {}
            Ability { target: Target::None, .. } => self.use_ability(game, ability, None, None, all),
            _ => self.aim = ClickAction::Use(ability),
        }
    }

    /// An ability's key comes before any other use of it, while a unit that has it is selected. Returns those keys.
    pub fn use_ability_keys(&mut self, ui: &Ui, game: &Game) -> Vec<Key> {
        let mut keys = Vec::new();
        for ability in self.abilities(game) {
            let key = game.rules.abilities[ability].key.and_then(|letter| Key::from_name(&letter.to_string()));
            if key.is_some_and(|key| theme::pressed(ui, key)) {
                self.choose_ability(game, ability, false);
            }
            keys.extend(key);
        }
        keys
    }
}

pub fn buttons(ui: &mut Ui, game: &Game, control: &mut Control, portraits: &mut Portraits) {
    for place in control.abilities(game) {
        let ability = &game.rules.abilities[place];
        let Some(readiest) = control.users(game, place).min_by_key(|&row| game.cooldown_left(row, place)) else {
            continue;
        };
        let refusal = game.use_refusal(readiest, place).filter(|_| !ability.is_aura);
        let picture = portraits.icon(ability.icon.as_ref()).ok_or(icon::SPARKLE);
        let tile = portraits.tile(ui, &ui.ability_title(ability), picture, control.player, refusal.is_some());
        let painter = ui.painter();
        let left = game.cooldown_left(readiest, place);
        if left > 0 {
            let shaded =
                tile.rect.with_min_y(tile.rect.max.y - tile.rect.height() * left as f32 / ability.cooldown as f32);
            painter.rect_filled(shaded, 4.0, Color32::from_black_alpha(110));
            theme::caption(
                painter,
                tile.rect.center(),
                Align2::CENTER_CENTER,
                (left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,
            );
        }
        if let Some(key) = ability.key {
            theme::caption(painter, tile.rect.left_top() + vec2(6.0, 4.0), Align2::LEFT_TOP, key);
        }
        if control.aim == ClickAction::Use(place) {
            painter.rect_stroke(tile.rect, 4.0, Stroke::new(2.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
        if tile.on_hover_ui(|ui| describe(ui, game, ability, refusal)).clicked() {
            control.choose_ability(game, place, ui.input(|input| input.modifiers.shift));
        }
    }
}

fn describe(ui: &mut Ui, game: &Game, ability: &Ability, refusal: Option<Refusal>) {
    ui.strong(ui.ability_title(ability));
    ui.label(ui.language().attribute("ability", &ability.name, "description", &ability.description));
    if ability.is_aura {
        ui.weak(ui.phrase("is-aura"));
        return;
    }
    let mut terms = ui.costs(game, &ability.cost);
    terms.push(ui.phrase_with("cooldown", &[("seconds", &(ability.cooldown as f32 / TICKS_PER_SECOND as f32))]));
    ui.colored_label(theme::ACCENT, terms.join(", "));
    if ability.is_automatic {
        ui.weak(ui.phrase("is-automatic"));
    }
    ui.weak(ui.phrase("shift-uses"));
    if let Some(refusal) = refusal {
        ui.colored_label(theme::ERROR, ui.refusal(game, &refusal));
    }
}

/// Draws its reach round `at`, and returns what to tell at the pointer.
pub fn draw_aim(painter: &Painter, view: &MapView, ability: &Ability, at: Cell) -> String {
    if ability.radius > 0 {
        let ink = if ability.is_hostile() { theme::ERROR } else { theme::GOOD };
        painter.line(view.circle(centre_of(at), cells(ability.radius)), Stroke::new(2.0, ink));
    }
    let message = match ability.target {
        Target::Friend => "aim-friend",
        Target::Enemy => "aim-enemy",
        Target::Place | Target::None => "aim-place",
    };
    painter.phrase_with(message, &[("ability", &painter.ability_title(ability))])
}
