//! The fields of what is selected.

use egui::{DragValue, TextEdit, Ui};
use tabor_engine::placed::kind_of;
use tabor_engine::rules::Rules;
use tabor_formats::map::{Bridge, Gate, Properties, Property};
use tabor_formats::units::Count;
use tabor_ui::{icon, theme};

use super::toolbox::footprint_fields;
use crate::{Document, Selection, ToolState};
use tabor_maps::thing::{Thing, ThingId};

/// `game` has the rules, and how many players there are.
pub fn show(ui: &mut Ui, document: &mut Document, tool_state: &mut ToolState, game: Option<(&Rules, usize)>) {
    let ids = match tool_state.selection {
        Selection::Nothing => return,
        Selection::Area(area) => {
            let ids = Thing::inside(document.map(), area);
            theme::section(ui, "Area");
            ui.label(format!(
                "{}×{} cells from {}, with {}",
                area.width(),
                area.height(),
                area.first(),
                Count(ids.len(), "thing")
            ));
            ids
        }
        Selection::Thing(id) => vec![id],
    };
    let mut things: Vec<Thing> = ids.iter().map_while(|&id| Thing::get(document.map(), id)).collect();
    let is_one = matches!(tool_state.selection, Selection::Thing(_));
    ui.push_id(ids.first().map(|id| (id.0 as usize, id.1)), |ui| {
        if let ([thing], true) = (&mut things[..], is_one) {
            let is_piece =
                game.is_some_and(|(rules, _)| matches!(thing, Thing::Object(it) if kind_of(it, rules).is_some()));
            fields(ui, thing, is_piece);
        }
        if let Some((rules, players)) = game {
            super::pieces::fields(ui, &mut things, rules, players);
        }
        if let ([thing], true) = (&mut things[..], is_one) {
            properties(ui, thing.properties_mut());
        }
    });
    for (id, thing) in ids.into_iter().zip(things) {
        if document.map().area().contains(thing.area().last()) {
            follow_new_name(document, id, &thing);
            document.replace(id, thing);
        }
    }
    finish_when_idle(ui, document, tool_state);
    if ui.button(format!("{} Delete", icon::TRASH)).clicked() {
        tool_state.delete(document);
    }
}

/// The triggers that name a region go on to mean it when it is renamed.
fn follow_new_name(document: &mut Document, (_, index): ThingId, thing: &Thing) {
    let regions = &document.map().regions;
    if let Thing::Region(new) = thing
        && let Some(old) = regions.get(index).filter(|old| old.name != new.name)
        && regions.iter().filter(|other| other.name == old.name).count() == 1
        && let Some(text) = super::mission::with_region_renamed(document.scenario(), &old.name, &new.name)
    {
        document.change_scenario(text);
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

/// `is_piece` is whether a game makes a unit or a building of it.
fn fields(ui: &mut Ui, thing: &mut Thing, is_piece: bool) {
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
        Thing::Region(region) => {
            theme::section(ui, "Region");
            ui.horizontal(|ui| {
                ui.label("Name");
                if let Some(name) = theme::name_field(ui, "The region's name", &region.name) {
                    region.name = name;
                }
            });
            for (title, corner) in [("From", &mut region.from), ("To", &mut region.to)] {
                ui.horizontal(|ui| {
                    ui.add_sized([36.0, 20.0], egui::Label::new(title));
                    ui.add(DragValue::new(&mut corner.x).speed(0.2));
                    ui.add(DragValue::new(&mut corner.y).speed(0.2));
                });
            }
        }
        Thing::Object(object) if is_piece => theme::section(ui, &format!("The {} at {}", object.kind, object.at)),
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
