//! The widgets that edit a scenario's fields.

use egui::{ComboBox, DragValue, Frame, Label, TextEdit, Ui};
use tabor_formats::mods::Node;
use tabor_ui::{icon, theme};

use super::forms::{CONDITIONS, Field, Form, Input, ORDERS_WITH_GOALS};
use super::names::{Names, form_of, in_full, shortened};

const LABEL_WIDTH: f32 = 104.0;
const LIST_HEIGHT: f32 = 420.0;
const DAY: f64 = 86_400.0;

fn number_in(node: Option<&Node>) -> Option<f64> {
    node?.as_text()?.replace('_', "").parse().ok()
}

/// A new value for a field, or that it is to be left out.
type Change = Option<Option<Node>>;

fn list(ui: &mut Ui, field: &Field, value: Option<&Node>, names: &Names) -> Change {
    let offers = names.offers(field.input);
    let given = value.and_then(Node::as_text);
    let chosen = offers.iter().find(|(offer, _)| offer.as_text() == given);
    let title: egui::RichText = match (chosen, &given) {
        (Some((_, title)), _) => title.into(),
        (None, None) if !field.is_needed => field.usual.into(),
        (None, Some(word)) if word == "Conquest" => field.usual.into(),
        (None, given) => egui::RichText::new(given.as_deref().filter(|it| !it.is_empty()).unwrap_or("choose one"))
            .color(theme::ERROR),
    };
    let mut change = None;
    let combo = ComboBox::from_id_salt(field.name).selected_text(title).width(170.0).height(LIST_HEIGHT).truncate();
    let combo = combo.show_ui(ui, |ui| {
        if !field.is_needed && ui.selectable_label(given.is_none(), field.usual).clicked() {
            change = Some(None);
        }
        for (offer, title) in &offers {
            if ui.selectable_label(offer.as_text() == given, title).clicked() {
                change = Some(Some(offer.clone()));
            }
        }
        if offers.is_empty() {
            ui.weak(if field.input == Input::Region {
                "Draw one with the Region tool."
            } else {
                "There are none yet."
            });
        }
    });
    theme::named(combo.response, &format!("Choose: {}", field.label));
    change
}

/// A field that may be left out and has no usual value gets a switch.
fn number(ui: &mut Ui, field: &Field, value: Option<&Node>) -> Change {
    let (least, most, first) =
        if let Input::Whole(least, most) = field.input { (least.into(), most.into(), 0) } else { (0.0, DAY, 60) };
    let mut is_given = value.is_some();
    if !field.is_needed && field.usual.is_empty() && ui.checkbox(&mut is_given, "").changed() {
        return Some(is_given.then(|| Node::plain(first)));
    }
    let mut number = number_in(value).or(field.usual.parse().ok())?;
    let drag = DragValue::new(&mut number).range(least..=most).clamp_existing_to_range(false).speed(0.3);
    let is_time = field.input == Input::Seconds;
    let drag = if is_time {
        drag.suffix(" s").custom_formatter(|seconds, _| seconds.to_string())
    } else {
        drag.max_decimals(0)
    };
    let response = ui.add(drag);
    let parts = if is_time && !response.dragged() { 1000.0 } else { 1.0 };
    response.changed().then(|| Some(Node::plain((number * parts).round() / parts)))
}

/// Names with how many of each.
fn amounts(ui: &mut Ui, field: &Field, value: Option<&Node>, names: &Names) -> Change {
    let old = value.cloned().unwrap_or(Node::record("{"));
    let mut new = old.clone();
    let offers = names.offers(field.input);
    let least = if let Input::Stock(least) = field.input { least } else { 1 };
    let add = |ui: &mut Ui, title: &str, salt: &str| {
        let mut clicked = None;
        ComboBox::from_id_salt((field.name, salt)).selected_text(title).width(112.0).height(LIST_HEIGHT).show_ui(
            ui,
            |ui| {
                for (_, name) in offers.iter().filter(|(_, name)| old.field(name).is_none()) {
                    if ui.selectable_label(false, name).clicked() {
                        clicked = Some(name.clone());
                    }
                }
            },
        );
        clicked
    };
    ui.vertical(|ui| {
        new.entries_mut().retain_mut(|(name, amount)| {
            let row = |ui: &mut Ui| {
                *name = add(ui, name, name).unwrap_or(name.clone());
                let mut count = number_in(Some(amount)).unwrap_or(0.0) as i32;
                if ui.add(DragValue::new(&mut count).range(least..=i32::MAX).clamp_existing_to_range(false)).changed() {
                    *amount = Node::plain(count);
                }
                !theme::named(ui.small_button(icon::X), &format!("Remove {name}")).clicked()
            };
            ui.horizontal(row).inner
        });
        if offers.iter().any(|(_, name)| old.field(name).is_none())
            && let Some(name) = add(ui, "Add…", "")
        {
            new.set(&name, Some(Node::plain(if field.input == Input::Units { 5 } else { 100 })));
        }
    });
    (new.to_string() != old.to_string()).then(|| Some(new).filter(|new| field.is_needed || !new.entries().is_empty()))
}

fn input(ui: &mut Ui, field: &Field, value: Option<&Node>, names: &Names) -> Change {
    match field.input {
        Input::Whole(..) | Input::Seconds => number(ui, field, value),
        Input::Units | Input::Stock(_) => amounts(ui, field, value, names),
        Input::Flag => {
            let mut is_on = value.and_then(Node::as_text).as_deref().unwrap_or(field.usual) == "true";
            let has_changed = theme::named(ui.checkbox(&mut is_on, ""), field.label).changed();
            has_changed.then(|| Some(Node::plain(is_on)).filter(|_| is_on.to_string() != field.usual))
        }
        Input::Text => {
            let mut text = value.and_then(Node::as_text).unwrap_or_default();
            let edit =
                TextEdit::multiline(&mut text).return_key(None).desired_rows(1).desired_width(ui.available_width());
            ui.add(edit).changed().then(|| Some(Node::text(&text)).filter(|_| field.is_needed || !text.is_empty()))
        }
        _ => list(ui, field, value, names),
    }
}

/// A row for each of `fields` of `record`.
pub fn rows(ui: &mut Ui, record: &mut Node, fields: &[Field], names: &Names) {
    for field in fields {
        let value = record.field(field.name).filter(|value| !value.is_none());
        if matches!(field.input, Input::Condition | Input::Conditions) {
            let mut value = value.cloned().unwrap_or_else(|| names.first_value(field));
            ui.indent("parts", |ui| match field.input {
                Input::Condition => _ = item(ui, &mut value, CONDITIONS, false, names),
                _ => items(ui, &mut value, CONDITIONS, "condition", names),
            });
            record.set(field.name, Some(value));
            continue;
        }
        let row = |ui: &mut Ui| {
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            ui.allocate_ui_with_layout([LABEL_WIDTH, 22.0].into(), layout, |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(field.label));
            });
            input(ui, field, value, names)
        };
        if let Some(change) = ui.push_id(field.name, |ui| ui.horizontal_top(row).inner).inner {
            record.set(field.name, change);
        }
    }
}

/// Returns the form that has been clicked.
fn form_list(ui: &mut Ui, title: &str, forms: &'static [Form]) -> (egui::Response, Option<&'static Form>) {
    let mut clicked = None;
    let combo =
        ComboBox::from_id_salt("form").selected_text(title).width(216.0).height(LIST_HEIGHT).show_ui(ui, |ui| {
            for form in forms {
                if ui.selectable_label(form.title == title, form.title).clicked() {
                    clicked = Some(form);
                }
            }
        });
    (combo.response, clicked)
}

#[derive(PartialEq)]
pub enum Fate {
    Stays,
    Goes,
    Rises,
}

/// A condition or an action: its form, and that one's fields. One that `is_listed` can be moved and removed.
pub fn item(ui: &mut Ui, node: &mut Node, forms: &'static [Form], is_listed: bool, names: &Names) -> Fate {
    let mut fate = Fate::Stays;
    let old = node.to_string();
    ui.horizontal(|ui| {
        let title = form_of(node).map_or(&old[..], |form| form.title);
        let (response, clicked) = form_list(ui, title, forms);
        theme::named(response, &format!("Change: {title}"));
        if let Some(form) = clicked.filter(|form| form.tag != node.tag()) {
            *node = names.filled(form);
        }
        if is_listed && theme::named(ui.small_button(icon::ARROW_UP), "Move up").clicked() {
            fate = Fate::Rises;
        }
        if is_listed && theme::named(ui.small_button(icon::X), &format!("Remove: {title}")).clicked() {
            fate = Fate::Goes;
        }
    });
    let Some(form) = form_of(node) else { return fate };
    let mut full = in_full(node, form);
    let before = full.to_string();
    let has_goal = |order: &Node| {
        order.field("order").and_then(Node::as_text).is_none_or(|it| ORDERS_WITH_GOALS.contains(&&it[..]))
    };
    let shown = form.fields.len() - usize::from(!has_goal(&full));
    rows(ui, &mut full, &form.fields[..shown], names);
    if full.to_string() != before {
        if form.tag == "Order" {
            let goal =
                full.field("to").cloned().unwrap_or_else(|| names.first_value(&form.fields[form.fields.len() - 1]));
            full.set("to", has_goal(&full).then_some(goal));
        }
        *node = shortened(full);
    }
    fate
}

/// A list of conditions or of actions. `what` is one of them.
pub fn items(ui: &mut Ui, list: &mut Node, forms: &'static [Form], what: &str, names: &Names) {
    let all = list.items_mut();
    let mut changed = None;
    for (place, node) in all.iter_mut().enumerate() {
        let framed = |ui: &mut Ui| {
            ui.set_width(ui.available_width());
            item(ui, node, forms, true, names)
        };
        let fate = ui.push_id(place, |ui| Frame::group(ui.style()).show(ui, framed).inner).inner;
        changed = changed.or((fate != Fate::Stays).then_some((place, fate)));
    }
    match changed {
        Some((place, Fate::Goes)) => _ = all.remove(place),
        Some((place @ 1.., _)) => all.swap(place - 1, place),
        _ => {}
    }
    let title = format!("Add {} {what}…", if what.starts_with('a') { "an" } else { "a" });
    let (response, clicked) = ui.push_id("new", |ui| form_list(ui, &title, forms)).inner;
    theme::named(response, &title);
    all.extend(clicked.map(|form| names.filled(form)));
}
