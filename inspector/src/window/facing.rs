//! The panel for a sprite's directions: which are mirrored, and where those with no compass name point.

use std::collections::BTreeMap;

use egui::Ui;
use tabor_packer::editing::Key::{Field, Name};
use tabor_packer::editing::{Draft, RecipeFields, RecipeText, heading_of, quoted};
use tabor_ui::{icon, theme};

use super::edits::Edits;
use super::widgets::{form, optional_number, row, text};

/// The name of a direction's mirror image, if it is one in words that leans to a side.
fn opposite(name: &str) -> Option<String> {
    heading_of(name).filter(|heading| heading % 180 != 0)?;
    let pairs = [("east", "west"), ("right", "left"), ("e", "w"), ("East", "West"), ("Right", "Left"), ("E", "W")];
    let swaps = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let mirrored = heading_of(name).map(|heading| 360 - heading);
    swaps.map(|(from, to)| name.replace(from, to)).find(|other| heading_of(other) == mirrored)
}

/// A map replaces the inherited one as a whole, so that is written out before it is changed.
fn change_map(edits: &mut Edits, field: &str, inherited: Vec<(&String, String)>, change: impl FnOnce(&mut RecipeText)) {
    edits.change(|recipe| {
        let is_inherited = recipe.get(&[Field(field)]).is_none() && !inherited.is_empty();
        for (name, value) in inherited.iter().filter(|_| is_inherited) {
            recipe.set(&[Field(field), Name(name)], value);
        }
        change(recipe);
        if is_inherited && recipe.get(&[Field(field)]).is_none() {
            recipe.set(&[Field(field)], "{}");
        }
    });
}

pub fn show(ui: &mut Ui, draft: &Draft, fields: &RecipeFields, edits: &mut Edits) {
    let mut drawn: Vec<&String> = Vec::new();
    for direction in draft.found.iter().flat_map(|animation| &animation.directions) {
        if !direction.name.is_empty()
            && !drawn.contains(&&direction.name)
            && !fields.mirror.contains_key(&direction.name)
        {
            drawn.push(&direction.name);
        }
    }
    if drawn.is_empty() {
        return;
    }
    let mirrors = || fields.mirror.iter().map(|(to, from)| (to, quoted(from))).collect();
    let mirror_of: BTreeMap<&String, &String> = fields.mirror.iter().map(|(to, from)| (from, to)).collect();

    theme::section(ui, "Mirror images");
    let missing =
        drawn.iter().filter(|name| !mirror_of.contains_key(*name)).filter_map(|&name| Some((opposite(name)?, name)));
    let missing: Vec<(String, &String)> = missing.filter(|(to, _)| !drawn.contains(&to)).collect();
    if !missing.is_empty() {
        let made: Vec<&str> = missing.iter().map(|(to, _)| &to[..]).collect();
        let button = egui::Button::new(format!("{} Make {} by mirroring", icon::FLIP_HORIZONTAL, made.join(", ")));
        if ui.add(button.wrap()).clicked() {
            change_map(edits, "mirror", mirrors(), |recipe| {
                for (to, from) in &missing {
                    recipe.set(&[Field("mirror"), Name(to)], &quoted(from));
                }
            });
        }
    }
    form(ui, "facing", |ui| {
        for name in drawn {
            let old = mirror_of.get(name).map_or("", |to| to);
            row(ui, &format!("Mirror {name} as"), "The name of this direction's mirror image", |ui| {
                if let Some(to) = text(ui, &format!("Mirror image of {name}"), old, "none", 60.0) {
                    change_map(edits, "mirror", mirrors(), |recipe| {
                        recipe.remove(&[Field("mirror"), Name(old)]);
                        if !to.is_empty() {
                            recipe.set(&[Field("mirror"), Name(&to)], &quoted(name));
                        }
                    });
                }
            });
            let heading = fields.headings.get(name).copied();
            if heading.is_some() || heading_of(name).is_none() {
                let usual = name.parse().ok().filter(|degrees| (0.0..360.0).contains(degrees)).unwrap_or(0.0);
                let changed = row(ui, &format!("{name} faces"), "Degrees clockwise from the top of the screen", |ui| {
                    optional_number(ui, &format!("heading of {name}"), heading, usual, 0.0..=359.0, "°")
                });
                if let Some(degrees) = changed {
                    let headings = fields.headings.iter().map(|(name, degrees)| (name, degrees.to_string())).collect();
                    change_map(edits, "headings", headings, |recipe| {
                        recipe.set_or_remove(
                            &[Field("headings"), Name(name)],
                            degrees.map(|degrees| degrees.to_string()),
                        );
                    });
                }
            }
        }
    });
}
