//! The panel under the battlefield: what is selected, and what it can be told to do.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, ProgressBar, Response, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use tabor_engine::rules::{Form, KindFamily, KindId, RESOURCES, SteadyBonus};
use tabor_engine::state::{Identity, Row};
use tabor_engine::{CELL, Command, Game, ItemFacts, PlayerId, QueueItem, Refusal, TICKS_PER_SECOND};
use tabor_formats::library::Library;
use tabor_ui::{SpriteStyle, Sprites, icon, theme};

use crate::control::{ClickAction, Control};
use crate::convert::colour;
use crate::figures::portrait;
use crate::keys::KeyBindings;

const TILE: Vec2 = vec2(76.0, 70.0);
/// With Shift, a click trains so many.
const MANY: u32 = 10;

pub struct Portraits<'a> {
    pub library: &'a Library,
    pub sprites: &'a mut Sprites,
}

impl Portraits<'_> {
    /// A button with the picture of an item of a queue, in the look and the colour of `like`.
    fn tile(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        item: QueueItem,
        like: Identity,
        count: usize,
        is_dim: bool,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
        let title = game.item(item).title;
        let painter = ui.painter();
        let tint = Color32::WHITE.gamma_multiply(if is_dim { 0.4 } else { 1.0 });
        painter.rect_filled(rect, 4.0, ui.style().interact(&response).weak_bg_fill);
        let shown = match item {
            QueueItem::Kind(kind) => Some(kind),
            QueueItem::Upgrade(upgrade) => game.rules.upgrades[upgrade].improves.iter().find_map(KindFamily::first),
        };
        if let Some((pack, frame)) =
            shown.and_then(|kind| portrait(game, self.library, kind, &game.rules.nations[like.nation as usize].look))
        {
            let style = SpriteStyle { pack: pack as u32, team: Some(colour(like.owner)), tint, zoom: 1.0 };
            self.sprites.batch(painter).fitted(frame, rect.with_max_y(rect.max.y - 14.0).shrink(3.0), style);
        }
        if matches!(item, QueueItem::Upgrade(_)) {
            painter.text(
                rect.left_top() + vec2(3.0, 3.0),
                Align2::LEFT_TOP,
                icon::ARROW_FAT_UP,
                FontId::proportional(17.0),
                theme::ACCENT,
            );
        }
        painter.with_clip_rect(rect).text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            title,
            FontId::proportional(11.5),
            tint,
        );
        if count > 0 {
            theme::caption(painter, rect.right_top() + vec2(-6.0, 4.0), Align2::RIGHT_TOP, count);
        }
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
        response
    }
}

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
        orders(ui, game, control, keys);
        ui.horizontal_wrapped(|ui| offers(ui, game, control, portraits));
    });
}

fn help(ui: &mut Ui, keys: &KeyBindings, gives_orders: bool) {
    ui.add_space(14.0);
    ui.vertical(|ui| {
        ui.add_space(6.0);
        let army = keys.name(ui, "select_army");
        let lines = [
            ("Select", format!("Click, or drag a box. A double click takes all of a kind, and {army} the whole army.")),
            (
                "Order",
                "Right-click to move, attack, gather or repair. Drag with that button to say which way to face.".into(),
            ),
            ("Groups", "Ctrl and a digit makes a group. The digit selects it, and a second press goes there.".into()),
            ("Look", "The arrow keys, the middle button or the minimap pan. The wheel zooms.".into()),
        ];
        egui::Grid::new("help").num_columns(2).spacing([12.0, 4.0]).show(ui, |ui| {
            for (title, text) in lines.into_iter().skip(if gives_orders { 0 } else { 3 }) {
                ui.colored_label(theme::ACCENT, title);
                ui.add(egui::Label::new(text).wrap());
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
            let tile = portraits.tile(ui, game, QueueItem::Kind(kind), game.state.identity[rows[0]], count, false);
            if is_one_kind {
                ui.vertical(|ui| details(ui, game, &rows));
            } else if tile.on_hover_text("Select only these").clicked() {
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
    ui.label(RichText::new(&kind.description).size(12.5));
    if kind.form != Form::Deposit {
        let health = rows.iter().map(|&row| game.health(row) as usize).sum::<usize>() / rows.len();
        ui.add(bar(
            health as f32 / stats.health as f32,
            format!("Health {health} of {}", stats.health),
            Color32::from_rgb(52, 110, 58),
        ));
        let weapon = kind
            .weapon
            .as_ref()
            .map_or(String::new(), |_| format!("Damage {}, range {}, ", stats.damage, (stats.range / CELL).max(1)));
        ui.weak(
            RichText::new(format!("{weapon}{}rmour {}", if weapon.is_empty() { "A" } else { "a" }, stats.armour))
                .size(12.5),
        );
    }
    if let Some(banner) = game.banner_of(row) {
        let steady = if game.is_steady(row) && kind.steady != SteadyBonus::default() {
            format!(", standing firm: +{}% damage, +{} armour", kind.steady.damage_percent, kind.steady.armour)
        } else {
            String::new()
        };
        ui.label(
            RichText::new(format!("In {}{steady}", game.state.drill[banner].shape.name()))
                .size(12.5)
                .color(theme::ACCENT),
        );
    }
    if let Some(item) = game.queue(row).next() {
        let ItemFacts { title, time, .. } = game.item(item);
        let progress = game.state.work[row].progress;
        let waits = if progress == time { ": it needs a house, or room at the door" } else { "" };
        ui.add(bar(progress as f32 / time as f32, format!("{title}{waits}"), Color32::from_rgb(58, 84, 122)));
    }
}

fn orders(ui: &mut Ui, game: &Game, control: &mut Control, keys: &KeyBindings) {
    let any = |holds: &dyn Fn(Row) -> bool| control.own_rows(game).any(holds);
    let fights = any(&|row| !game.kind(row).is_building && game.kind(row).weapon.is_some());
    let is_gate = any(&|row| game.kind(row).form == Form::Gate);
    let form = |shape: &str| Some(Command::Form { shape: shape.into() });
    let all = [
        (fights, icon::SWORD, "Advance", "advance", None),
        (any(&|row| !game.kind(row).is_building), icon::HAND_PALM, "Stop", "stop", Some(Command::Stop)),
        (fights, icon::SHIELD, "Hold", "hold", Some(Command::Hold)),
        (fights, icon::CROSSHAIR, "Hunt", "hunt", Some(Command::Hunt)),
        (fights, icon::ROWS, "Line", "line", form("line")),
        (fights, icon::COLUMNS, "Column", "column", form("column")),
        (fights, icon::SQUARE, "Square", "square", form("square")),
        (any(&|row| game.banner_of(row).is_some()), icon::DOTS_NINE, "Break ranks", "loose", form("loose")),
        (is_gate, icon::DOOR_OPEN, "Open", "", Some(Command::Gate { open: true })),
        (is_gate, icon::DOOR, "Close", "", Some(Command::Gate { open: false })),
        (any(&|row| !game.state.queue[row].is_empty()), icon::X, "Cancel", "", Some(Command::Cancel)),
        (any(&|_| true), icon::SKULL, "Destroy", "destroy", Some(Command::Destroy)),
    ];
    let has_offers = any(&|row| game.stats(row).carries > 0);
    // Builders need the room for their buildings, and keep only the keys.
    let is_shown = !has_offers || fights;
    let row = |ui: &mut Ui| {
        for (_, symbol, title, action, command) in all.into_iter().filter(|order| order.0) {
            let is_clicked = is_shown
                && theme::named(ui.button(format!("{symbol} {title}")), &keys.label(ui, title, action)).clicked();
            match command {
                _ if !is_clicked && !keys.pressed(ui, action) => {}
                Some(command) => control.give(command),
                None => control.aim = ClickAction::Advance,
            }
        }
    };
    if is_shown { ui.horizontal_wrapped(row).inner } else { row(ui) }
}

fn offers(ui: &mut Ui, game: &Game, control: &mut Control, portraits: &mut Portraits) {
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
    for (item, maker) in items {
        let queued = control.own_rows(game).flat_map(|row| game.queue(row)).filter(|&queued| queued == item).count();
        let lack = game.purchase_refusal(control.player, item);
        if !portraits
            .tile(ui, game, item, maker, queued, lack.is_some())
            .on_hover_ui(|ui| describe(ui, game, item, lack))
            .clicked()
        {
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
    let ItemFacts { title, description, cost, time, .. } = game.item(item);
    ui.strong(title);
    ui.label(description);
    let costs =
        cost.iter().zip(RESOURCES).filter(|(amount, _)| **amount > 0).map(|(amount, name)| format!("{amount} {name}"));
    ui.colored_label(
        theme::ACCENT,
        costs.chain([format!("{} s", time / TICKS_PER_SECOND)]).collect::<Vec<_>>().join(", "),
    );
    if let QueueItem::Kind(kind) = item {
        ui.weak(if game.rules[kind].is_building { "Hold Shift to place several." } else { "Shift trains ten." });
    }
    if let Some(lack) = lack {
        ui.colored_label(theme::ERROR, lack.to_string());
    }
}
