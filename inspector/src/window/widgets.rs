//! Small inputs that give a value only when the user has changed it.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Button, DragValue, Grid, Key, Response, TextEdit, Ui, WidgetInfo};
use tabor_ui::{icon, theme};

/// Rows of a name and its inputs.
pub fn form(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(name).num_columns(2).min_col_width(84.0).spacing([8.0, 5.0]).show(ui, rows);
}

pub fn row<T>(ui: &mut Ui, name: &str, hint: &str, inputs: impl FnOnce(&mut Ui) -> T) -> T {
    let label = ui.label(name);
    if !hint.is_empty() {
        label.on_hover_text(hint);
    }
    let result = ui.horizontal(inputs).inner;
    ui.end_row();
    result
}

/// Gives the new text on Enter, or when the focus leaves. `name` is for screen readers and tests.
pub fn text(ui: &mut Ui, name: &str, current: &str, hint: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| current.into());
    let response = ui.add(TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(width));
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    Some(typed.trim().to_owned()).filter(|typed| response.lost_focus() && !is_cancelled && typed != current)
}

pub fn number<T: Numeric>(ui: &mut Ui, name: &str, current: T, range: RangeInclusive<T>, unit: &str) -> Option<T> {
    let mut value = current;
    let input = DragValue::new(&mut value).range(range).clamp_existing_to_range(false).speed(0.25).suffix(unit);
    let response = ui.add(input.update_while_editing(false));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response.on_hover_text(name);
    (value != current).then_some(value)
}

/// A number that may be left to Tabor. The outer option tells whether it has changed.
pub fn optional_number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    current: Option<T>,
    usual: T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Option<Option<T>> {
    let mut is_set = current.is_some();
    let switch = ui.checkbox(&mut is_set, "");
    switch.widget_info(|| WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_set, format!("Set {name}")));
    if switch.changed() {
        return Some(is_set.then_some(usual));
    }
    match current {
        Some(current) => number(ui, name, current, range, unit).map(Some),
        None => {
            ui.weak("automatic");
            None
        }
    }
}

pub fn small_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    theme::named(ui.add(Button::new(symbol).min_size(egui::vec2(24.0, 22.0))), name)
}

/// Returns whether it was clicked.
pub fn remove_button(ui: &mut Ui, what: &str) -> bool {
    small_button(ui, icon::X, &format!("Remove {what}")).clicked()
}

/// Names with commas between, as a list.
pub fn names(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}
