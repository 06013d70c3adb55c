//! The panel for the recipe's other fields: colours, timing, layers and accepted warnings.

use egui::{Button, CollapsingHeader, Ui};
use tabor_formats::pack::Frame;
use tabor_formats::values::Colour;
use tabor_packer::editing::Key::{Field, Name};
use tabor_packer::editing::{Draft, RecipeFields, list, quoted};
use tabor_ui::{icon, theme};

use super::edits::Edits;
use super::sheet::Pick;
use super::widgets::{form, names, number, optional_number, remove_button, row, text};

const TEXT_WIDTH: f32 = 130.0;

fn quoted_list(texts: &[String]) -> String {
    list(texts.iter().map(|text| quoted(text)))
}

fn pick_button(ui: &mut Ui, pick: &mut Option<Pick>, own: Pick, name: &str) {
    let is_on = *pick == Some(own);
    if theme::named(ui.add(Button::new(format!("{} Pick", icon::EYEDROPPER)).selected(is_on)), name).clicked() {
        *pick = (!is_on).then_some(own);
    }
}

pub fn colours(ui: &mut Ui, fields: &RecipeFields, pick: &mut Option<Pick>, edits: &mut Edits) {
    theme::section(ui, "Colours");
    form(ui, "colours", |ui| {
        row(ui, "Made clear", "The colour key, for art with no alpha", |ui| {
            let old = fields.color_key.map_or(String::new(), |key| key.to_string());
            if let Some(key) = text(ui, "Colour key", &old, "none", 56.0) {
                edits.set("color_key", (!key.is_empty()).then(|| quoted(&key)));
            }
            pick_button(ui, pick, Pick::ColourKey, "Pick the colour key");
            if let Some(Colour(key)) = fields.color_key {
                egui::color_picker::show_color(ui, theme::rgb(key), egui::vec2(16.0, 16.0));
            }
        });
        row(ui, "Team colours", "Colours in the art that stand for the team's", |ui| {
            pick_button(ui, pick, Pick::TeamColour, "Pick a team colour");
        });
    });
    let old: Vec<String> = fields.team_colors.iter().map(ToString::to_string).collect();
    if let Some(new) = text_list(ui, "team colour", &old, None) {
        edits.set_many("team_colors", quoted_list(&new));
    }
}

/// A row for each text, and with a `hint` one to add another. Returns the list if it has changed.
fn text_list(ui: &mut Ui, what: &str, old: &[String], hint: Option<&str>) -> Option<Vec<String>> {
    let mut new = old.to_vec();
    for (place, entry) in new.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            if let Some(typed) = text(ui, &format!("{what} {place}"), entry, "", ui.available_width() - 44.0) {
                *entry = typed;
            }
            if remove_button(ui, &format!("{what} {place}")) {
                entry.clear();
            }
        });
    }
    new.extend(hint.and_then(|hint| text(ui, &format!("New {what}"), "", hint, ui.available_width() - 44.0)));
    new.retain(|entry| !entry.is_empty());
    (new != old).then_some(new)
}

pub fn sprite(ui: &mut Ui, fields: &RecipeFields, edits: &mut Edits) {
    theme::section(ui, "Timing and shading");
    form(ui, "sprite", |ui| {
        let time = row(ui, "Frame time", "For animations that have no time of their own", |ui| {
            optional_number(ui, "the frame time", fields.milliseconds, 100, 1..=600_000, " ms")
        });
        let opacity = row(ui, "Shadow", "How dark the shadow is drawn", |ui| {
            optional_number(ui, "the shadow's opacity", fields.shadow_opacity.map(u32::from), 50, 0..=100, "%")
        });
        let brightness = row(ui, "Team shade", "Pixels this bright show the team's colour itself", |ui| {
            optional_number(ui, "the team's brightness", fields.team_brightness.map(u32::from), 200, 1..=255, "")
        });
        for (field, changed) in [("milliseconds", time), ("shadow_opacity", opacity), ("team_brightness", brightness)] {
            if let Some(value) = changed {
                edits.set(field, value.map(|value| value.to_string()));
            }
        }
        if edits.defaults.is_some() {
            default_pivot(ui, fields, edits);
        }
    });
    ui.add_space(6.0);
    CollapsingHeader::new("Layers").show(ui, |ui| layers(ui, fields, edits));
    CollapsingHeader::new("Finding animations").show(ui, |ui| finding(ui, fields, edits));
    CollapsingHeader::new("Accepted warnings").show(ui, |ui| {
        if let Some(new) = text_list(ui, "accepted warning", &fields.accept, Some("Some words of a warning")) {
            edits.set_many("accept", quoted_list(&new));
        }
    });
}

/// A sprite's own pivot is placed on the stage.
fn default_pivot(ui: &mut Ui, fields: &RecipeFields, edits: &mut Edits) {
    let changed = row(ui, "Pivot", "From the canvas's top left corner", |ui| {
        let places = -32_768..=32_768;
        let x = optional_number(ui, "the default pivot", fields.pivot.map(|(x, _)| x), 0, places.clone(), "");
        let y = fields.pivot.and_then(|(_, y)| number(ui, "Default pivot's y", y, places, ""));
        let (old_x, old_y) = fields.pivot.unwrap_or_default();
        x.map(|x| x.map(|x| (x, old_y))).or(y.map(|y| Some((old_x, y))))
    });
    if let Some(pivot) = changed {
        edits.set("pivot", pivot.map(|(x, y)| format!("({x}, {y})")));
    }
}

fn layers(ui: &mut Ui, fields: &RecipeFields, edits: &mut Edits) {
    let mut new = fields.layers.clone();
    form(ui, "layers", |ui| {
        let hint = "An Aseprite layer's name, or the ending of file names";
        for (name, usual, layer) in
            [("Team mask", "_team", &mut new.team), ("Shadow layer", "_shadow", &mut new.shadow)]
        {
            if let Some(typed) =
                row(ui, name, hint, |ui| text(ui, name, layer.as_deref().unwrap_or(""), usual, TEXT_WIDTH))
            {
                *layer = Some(typed).filter(|typed| !typed.is_empty());
            }
        }
        for (name, layers) in [("Show", &mut new.show), ("Hide", &mut new.hide)] {
            let input = |ui: &mut Ui| text(ui, &format!("Layers to {name}"), &layers.join(", "), "", TEXT_WIDTH);
            if let Some(typed) = row(ui, name, "Aseprite layers, with commas between", input) {
                *layers = names(&typed);
            }
        }
    });
    if new != fields.layers {
        let some = |names: &[String]| (!names.is_empty()).then(|| quoted_list(names));
        let values =
            [new.team.as_deref().map(quoted), new.shadow.as_deref().map(quoted), some(&new.show), some(&new.hide)];
        edits.change(|recipe| {
            for (field, value) in ["team", "shadow", "show", "hide"].into_iter().zip(values) {
                recipe.set_or_remove(&[Field("layers"), Field(field)], value);
            }
        });
    }
}

fn finding(ui: &mut Ui, fields: &RecipeFields, edits: &mut Edits) {
    let mut finds = fields.find_animations.unwrap_or(true);
    if ui.checkbox(&mut finds, "From names and tags").changed() {
        edits.set("find_animations", Some(finds.to_string()));
    }
    for (name, _) in fields.animations.iter().filter(|(_, animation)| animation.skip) {
        if ui.button(format!("Bring back {name}")).clicked() {
            edits.change(|recipe| recipe.remove(&[Field("animations"), Name(name)]));
        }
    }
}

/// What a frame may have of its own, besides its pivot and markers.
pub fn one_frame(ui: &mut Ui, draft: &Draft, frame: Frame, edits: &mut Edits) {
    let name = draft.frame_name(draft.drawn_frame(frame.index()));
    let own = draft.fields.frames.get(name).cloned().unwrap_or_default();
    let mut set = |field: &str, value: Option<String>| {
        edits.change(|recipe| recipe.set_or_remove(&[Field("frames"), Name(name), Field(field)], value));
    };
    CollapsingHeader::new("This frame's own layers").show(ui, |ui| {
        form(ui, "frame", |ui| {
            let layers =
                [("Mask", "mask", &own.mask, frame.team_mask()), ("Shadow", "shadow", &own.shadow, frame.shadow())];
            for (title, field, given, found) in layers {
                let found = found.map_or("none", |layer| draft.frame_name(layer.index()));
                let input = |ui: &mut Ui| {
                    text(ui, &format!("This frame's {field}"), given.as_deref().unwrap_or(""), found, TEXT_WIDTH)
                };
                if let Some(typed) = row(ui, title, "The name of another frame", input) {
                    set(field, (!typed.is_empty()).then(|| quoted(&typed)));
                }
            }
            let colours: Vec<String> = own.team_colors.iter().flatten().map(ToString::to_string).collect();
            let input =
                |ui: &mut Ui| text(ui, "This frame's team colours", &colours.join(", "), "the sprite's", TEXT_WIDTH);
            if let Some(typed) = row(ui, "Team colours", "", input) {
                set("team_colors", (!typed.is_empty()).then(|| quoted_list(&names(&typed))));
            }
            let numbers = [
                ("Opacity", "shadow_opacity", own.shadow_opacity, 0..=100),
                ("Team shade", "team_brightness", own.team_brightness, 1..=255),
            ];
            for (title, field, given, range) in numbers {
                let input = |ui: &mut Ui| optional_number(ui, &format!("this frame's {title}"), given, 100, range, "");
                if let Some(value) = row(ui, title, "", input) {
                    set(field, value.map(|value| value.to_string()));
                }
            }
        });
    });
}
