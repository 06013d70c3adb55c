//! The panel under the battlefield: what is selected, and what it can be told to do.

use std::collections::BTreeMap;

use egui::{Color32, Key, ProgressBar, RichText, ScrollArea, Ui, vec2};
use tabor_engine::rules::{Form, KindId, SteadyBonus};
use tabor_engine::state::{Identity, Row};
use tabor_engine::{CELL, Command, Game, ItemFacts, PlayerId, QueueItem, Refusal, TICKS_PER_SECOND};
use tabor_ui::{icon, theme};

use crate::control::{ClickAction, Control};
use crate::keys::KeyBindings;
use crate::portraits::Portraits;
use crate::words::Translate;

/// With Shift, a click trains so many.
const MANY: u32 = 10;

pub fn show(ui: &mut Ui, game: &Game, control: &mut Control, keys: &KeyBindings, portraits: &mut Portraits) {
    if control.selected.is_empty() {
        return help(ui, keys, control.player != PlayerId::NOBODY);
    }
    let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui_with_layout(
            vec2(width, ui.available_height() - 10.0),
            egui::Layout::top_down(egui::Align::Min),
            |ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                ScrollArea::vertical().id_salt(width as u32).auto_shrink(false).show(ui, contents);
            },
        );
    };
    ui.add_space(6.0);
    column(ui, (ui.available_width() * 0.31).min(420.0), &mut |ui| selection(ui, game, control, portraits));
    ui.separator();
    column(ui, ui.available_width(), &mut |ui| {
        let ability_keys = control.use_ability_keys(ui, game);
        orders(ui, game, control, keys);
        ui.horizontal_wrapped(|ui| {
            crate::abilities::buttons(ui, game, control, portraits);
            offers(ui, game, control, keys, &ability_keys, portraits);
        });
    });
}

fn help(ui: &mut Ui, keys: &KeyBindings, gives_orders: bool) {
    ui.add_space(14.0);
    ui.vertical(|ui| {
        ui.add_space(6.0);
        let army = keys.name(ui, "select_army");
        let topics = ["help-select", "help-order", "help-groups", "help-look"];
        egui::Grid::new("help").num_columns(2).spacing([12.0, 4.0]).show(ui, |ui| {
            for topic in topics.into_iter().skip(if gives_orders { 0 } else { 3 }) {
                ui.colored_label(theme::ACCENT, ui.phrase(topic));
                ui.add(egui::Label::new(ui.phrase_with(&format!("{topic}-text"), &[("key", &army)])).wrap());
                ui.end_row();
            }
        });
    });
}

fn selection(ui: &mut Ui, game: &Game, control: &mut Control, portraits: &mut Portraits) {
    let mut kinds: BTreeMap<KindId, Vec<Row>> = BTreeMap::new();
    for row in control.rows(game) {
        kinds.entry(game.state.identity[row].kind).or_default().push(row);
    }
    let is_one_kind = kinds.len() == 1;
    ui.horizontal_wrapped(|ui| {
        for (kind, rows) in kinds {
            let count = if rows.len() > 1 { rows.len() } else { 0 };
            let tile = portraits.item_tile(ui, game, QueueItem::Kind(kind), game.state.identity[rows[0]], count, false);
            if is_one_kind {
                ui.vertical(|ui| details(ui, game, &rows));
            } else if tile.on_hover_text(ui.phrase("select-only")).clicked() {
                control.selected = rows.into_iter().map(|row| game.entity_id(row)).collect();
            }
        }
    });
}

fn details(ui: &mut Ui, game: &Game, rows: &[Row]) {
    let row = rows[0];
    let kind = game.kind(rows[0]);
    let stats = game.stats(rows[0]);
    let bar = |share: f32, text: String, fill: Color32| {
        ProgressBar::new(share)
            .text(RichText::new(text).size(12.0).color(Color32::WHITE))
            .fill(fill)
            .corner_radius(3.0)
            .desired_height(17.0)
    };
    ui.label(RichText::new(ui.item_description(game, QueueItem::Kind(game.state.identity[row].kind))).size(12.5));
    if kind.form != Form::Deposit {
        let health = rows.iter().map(|&row| game.health(row) as usize).sum::<usize>() / rows.len();
        ui.add(bar(
            health as f32 / stats.health as f32,
            ui.phrase_with("health", &[("health", &health), ("most", &stats.health)]),
            Color32::from_rgb(52, 110, 58),
        ));
        let range = (stats.range / CELL).max(1);
        let message = if kind.weapon.is_some() { "armed" } else { "unarmed" };
        let figures =
            ui.phrase_with(message, &[("damage", &stats.damage), ("range", &range), ("armour", &stats.armour)]);
        ui.weak(RichText::new(figures).size(12.5));
    }
    let boosts: Vec<String> =
        game.boosts(row).map(|ability| ui.ability_title(&game.rules.abilities[ability])).collect();
    if !boosts.is_empty() {
        ui.label(RichText::new(boosts.join(", ")).size(12.5).color(theme::ACCENT));
    }
    if let Some(banner) = game.banner_of(row) {
        let mut text = ui.phrase_with("in-formation", &[("shape", &game.state.drill[banner].shape.name())]);
        if game.is_steady(row) && kind.steady != SteadyBonus::default() {
            let SteadyBonus { damage_percent, armour } = kind.steady;
            text = ui.phrase_with(
                "standing-firm",
                &[("formation", &text), ("damage", &damage_percent), ("armour", &armour)],
            );
        }
        ui.label(RichText::new(text).size(12.5).color(theme::ACCENT));
    }
    if let Some(item) = game.queue(row).next() {
        let time = game.item(item).time;
        let title = ui.item_title(game, item);
        let progress = game.state.work[row].progress;
        let text = if progress == time { ui.phrase_with("waits-for-room", &[("item", &title)]) } else { title };
        ui.add(bar(progress as f32 / time as f32, text, Color32::from_rgb(58, 84, 122)));
    }
}

fn orders(ui: &mut Ui, game: &Game, control: &mut Control, keys: &KeyBindings) {
    let any = |holds: &dyn Fn(Row) -> bool| control.own_rows(game).any(holds);
    let fights = any(&|row| !game.kind(row).is_building && game.kind(row).weapon.is_some());
    let is_gate = any(&|row| game.kind(row).form == Form::Gate);
    let form = |shape: &str| Some(Command::Form { shape: shape.into() });
    let all = [
        (fights, icon::SWORD, "order-advance", "advance", None),
        (fights, icon::ARROWS_LEFT_RIGHT, "order-patrol", "patrol", None),
        (any(&|row| !game.kind(row).is_building), icon::HAND_PALM, "order-stop", "stop", Some(Command::Stop)),
        (fights, icon::SHIELD, "order-hold", "hold", Some(Command::Hold)),
        (fights, icon::CROSSHAIR, "order-hunt", "hunt", Some(Command::Hunt)),
        (fights, icon::ROWS, "order-line", "line", form("line")),
        (fights, icon::COLUMNS, "order-column", "column", form("column")),
        (fights, icon::SQUARE, "order-square", "square", form("square")),
        (any(&|row| game.banner_of(row).is_some()), icon::DOTS_NINE, "order-loose", "loose", form("loose")),
        (is_gate, icon::DOOR_OPEN, "order-open", "", Some(Command::Gate { open: true })),
        (is_gate, icon::DOOR, "order-close", "", Some(Command::Gate { open: false })),
        (any(&|row| !game.state.queue[row].is_empty()), icon::X, "order-cancel", "", Some(Command::Cancel)),
        (any(&|_| true), icon::SKULL, "order-destroy", "destroy", Some(Command::Destroy)),
    ];
    let has_offers = any(&|row| game.stats(row).carries > 0);
    // Builders need the room for their buildings, and keep only the keys.
    let is_shown = !has_offers || fights;
    let row = |ui: &mut Ui| {
        for (_, symbol, message, action, command) in all.into_iter().filter(|order| order.0) {
            let is_clicked = is_shown
                && theme::named(
                    ui.button(format!("{symbol} {}", ui.phrase(message))),
                    &keys.label(ui, message, action),
                )
                .clicked();
            match command {
                _ if !is_clicked && !keys.pressed(ui, action) => {}
                Some(command) => control.give(command),
                None if action == "patrol" => control.aim = ClickAction::Patrol,
                None => control.aim = ClickAction::Advance,
            }
        }
    };
    if is_shown { ui.horizontal_wrapped(row).inner } else { row(ui) }
}

fn offers(
    ui: &mut Ui,
    game: &Game,
    control: &mut Control,
    keys: &KeyBindings,
    ability_keys: &[Key],
    portraits: &mut Portraits,
) {
    let mut seen = Vec::new();
    let mut items = Vec::<(QueueItem, Identity)>::new();
    for row in control.own_rows(game).filter(|&row| game.state.health[row].unbuilt == 0) {
        let identity = game.state.identity[row];
        if !seen.contains(&(identity.kind, identity.nation)) {
            seen.push((identity.kind, identity.nation));
            let new: Vec<QueueItem> =
                game.offers(row).into_iter().filter(|item| items.iter().all(|(known, _)| known != item)).collect();
            items.extend(new.into_iter().map(|item| (item, identity)));
        }
    }
    for ((item, maker), place) in items.into_iter().zip(1..) {
        let queued = control.own_rows(game).flat_map(|row| game.queue(row)).filter(|&queued| queued == item).count();
        let lack = game.purchase_refusal(control.player, item);
        let tile = portraits.item_tile(ui, game, item, maker, queued, lack.is_some());
        let action = format!("make_{place}");
        let key = keys.name(ui, &action);
        if !key.is_empty() && !ability_keys.iter().any(|taken| taken.name() == key) {
            theme::caption(ui.painter(), tile.rect.left_top() + vec2(6.0, 4.0), egui::Align2::LEFT_TOP, key);
        }
        if !tile.on_hover_ui(|ui| describe(ui, game, item, lack)).clicked() && !keys.pressed(ui, &action) {
            continue;
        }
        let name = game.item(item).name.to_owned();
        match item {
            QueueItem::Kind(kind) if game.rules[kind].is_building => control.aim = ClickAction::Build(kind),
            QueueItem::Kind(_) => control
                .give(Command::Train { kind: name, count: ui.input(|input| input.modifiers.shift).then_some(MANY) }),
            QueueItem::Upgrade(_) => control.give(Command::Research { upgrade: name }),
        }
    }
}

fn describe(ui: &mut Ui, game: &Game, item: QueueItem, lack: Option<Refusal>) {
    let ItemFacts { cost, time, .. } = game.item(item);
    ui.strong(ui.item_title(game, item));
    ui.label(ui.item_description(game, item));
    let mut terms = ui.costs(game, &cost);
    terms.push(ui.phrase_with("seconds", &[("seconds", &(time / TICKS_PER_SECOND))]));
    ui.colored_label(theme::ACCENT, terms.join(", "));
    if let QueueItem::Kind(kind) = item {
        ui.weak(ui.phrase(if game.rules[kind].is_building { "shift-builds" } else { "shift-trains" }));
    }
    if let Some(lack) = lack {
        ui.colored_label(theme::ERROR, ui.refusal(game, &lack));
    }
}
