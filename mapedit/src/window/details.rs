//! The fields of what is selected.

use egui::{DragValue, TextEdit, Ui};
use tabor_formats::map::{Bridge, Gate, Properties, Property};
use tabor_formats::units::Count;
use tabor_ui::{icon, theme};

use super::toolbox::footprint_fields;
use crate::{Document, Selection, ToolState};
use tabor_maps::thing::Thing;

pub fn show(ui: &mut Ui, document: &mut Document, tool_state: &mut ToolState) {
    match tool_state.selection {
        Selection::Nothing => return,
        Selection::Area(area) => {
            theme::section(ui, "Area");
            let things = Count(Thing::inside(document.map(), area).len(), "thing");
            ui.label(format!("{}×{} cells from {}, with {things}", area.width(), area.height(), area.first()));
        }
        Selection::Thing(id) => {
            let Some(mut thing) = Thing::get(document.map(), id) else { return };
            ui.push_id(id.0 as usize * (1 << 24) + id.1, |ui| {
                fields(ui, &mut thing);
                properties(ui, thing.properties_mut());
            });
            if document.map().area().contains(thing.area().last()) {
                document.replace(id, thing);
            }
        }
    }
    finish_when_idle(ui, document, tool_state);
    if ui.button(format!("{} Delete", icon::TRASH)).clicked() {
        tool_state.delete(document);
    }
}

/// Typing a name or dragging a number is one step.
pub fn finish_when_idle(ui: &Ui, document: &mut Document, tool_state: &ToolState) {
    if !tool_state.is_down()
        && tool_state.pasting.is_none()
        && !ui.ctx().text_edit_focused()
        && !ui.input(|input| input.pointer.any_down())
    {
        document.finish_step();
    }
}

fn text_field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        let label = ui.add_sized([42.0, 20.0], egui::Label::new(label));
        ui.add(TextEdit::singleline(text).hint_text(hint)).labelled_by(label.id);
    });
}

fn fields(ui: &mut Ui, thing: &mut Thing) {
    match thing {
        Thing::Wall(wall) => {
            theme::section(ui, &format!("Wall from {} to {}", wall.from, wall.to));
            let kinds = [(None, "Wall"), (Some(Gate::Closed), "Closed gate"), (Some(Gate::Open), "Open gate")];
            ui.horizontal(|ui| {
                for (gate, name) in kinds {
                    ui.selectable_value(&mut wall.gate, gate, name);
                }
            });
        }
        Thing::Bridge(bridge) => {
            theme::section(ui, &format!("Bridge from {} to {}", bridge.from, bridge.to));
            ui.add(DragValue::new(&mut bridge.width).range(Bridge::WIDTHS).speed(0.05).prefix("Width "));
        }
        Thing::Object(object) => {
            theme::section(ui, &format!("Object at {}", object.at));
            text_field(ui, "Kind", &mut object.kind, "pack, or pack/frame");
            footprint_fields(ui, &mut object.blocks);
        }
        Thing::Start(start) => {
            theme::section(ui, &format!("Start at {}", start.at));
            ui.add(
                DragValue::new(&mut start.player)
                    .range(1..=8)
                    .clamp_existing_to_range(false)
                    .speed(0.05)
                    .prefix("Player "),
            );
        }
        Thing::Mark(mark) => {
            theme::section(ui, &format!("Save position at {}", mark.at));
            text_field(ui, "Name", &mut mark.name, "");
            let mut side = mark.side.clone().unwrap_or_default();
            text_field(ui, "Side", &mut side, "any");
            mark.side = Some(side).filter(|side| !side.is_empty() || mark.side.as_ref() == Some(side));
        }
    }
}

/// A text is a flag or a number if it reads as one that would be written the same.
fn parsed(text: String) -> Property {
    let typed = [
        text.parse().ok().map(Property::Flag),
        text.parse().ok().map(Property::Integer),
        text.parse().ok().filter(|n: &f64| n.is_finite()).map(Property::Number),
    ];
    typed.into_iter().flatten().find(|value| value.to_string() == text).unwrap_or(Property::Text(text))
}

pub fn properties(ui: &mut Ui, properties: &mut Properties) {
    properties.retain(|name, value| {
        let row = ui.horizontal(|ui| {
            let mut text = value.to_string();
            ui.add_sized([76.0, 20.0], egui::Label::new(name).truncate());
            if ui.add(TextEdit::singleline(&mut text).id_salt(name).desired_width(120.0)).changed() {
                *value = parsed(text);
            }
            !theme::named(ui.small_button(icon::X), "Remove the property").clicked()
        });
        row.inner
    });
    ui.horizontal(|ui| {
        let id = ui.id().with("new property");
        let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field = ui.add(TextEdit::singleline(&mut name).hint_text("a new property's name").desired_width(160.0));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if (ui.add_enabled(!name.is_empty(), egui::Button::new("Add")).clicked() || is_entered) && !name.is_empty() {
            properties.entry(std::mem::take(&mut name)).or_insert(Property::Text(String::new()));
        }
        ui.data_mut(|data| data.insert_temp(id, name));
    });
}
