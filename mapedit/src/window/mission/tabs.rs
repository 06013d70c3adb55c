//! The pages of a mission: its players, its rules and objectives, and its triggers.

use egui::{Button, Frame, RichText, Ui, vec2};
use tabor_engine::state::MAX_PLAYERS;
use tabor_formats::mods::Node;
use tabor_maps::TEAMS;
use tabor_modkit::missions::unused_name;
use tabor_ui::{icon, theme};

use super::forms::{ACTIONS, CONDITIONS, Input, OBJECTIVE, RULES, SIDE, START, TRIGGER};
use super::inputs::{item, items, rows};
use super::names::{Names, form_of, rename};

/// Edits a field of `scenario`. If it was not there and stays empty, it is not added.
fn within(scenario: &mut Node, name: &str, empty: Node, edit: impl FnOnce(&mut Node)) {
    let old = scenario.field(name).filter(|old| !old.is_none()).cloned();
    let mut value = old.clone().unwrap_or(empty);
    edit(&mut value);
    if old.is_some() || !value.items().is_empty() || !value.entries().is_empty() {
        scenario.set(name, Some(value));
    }
}

fn framed(ui: &mut Ui, place: usize, contents: impl FnOnce(&mut Ui)) {
    ui.push_id(place, |ui| {
        Frame::group(ui.style()).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        })
    });
}

pub fn players(ui: &mut Ui, scenario: &mut Node, names: &Names) {
    within(scenario, "players", Node::list("[", Vec::new()), |list| {
        let sides = list.items_mut();
        for (place, (side, (name, colour))) in sides.iter_mut().zip(TEAMS).enumerate() {
            framed(ui, place, |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(icon::FLAG_BANNER).size(18.0).color(theme::rgb(colour)));
                    ui.strong(format!("Player {}, {name}", place + 1));
                });
                rows(ui, side, SIDE, names);
            });
        }
        ui.horizontal(|ui| {
            if ui.add_enabled(sides.len() < MAX_PLAYERS, Button::new("Add a player")).clicked() {
                sides.push(names.record("(", SIDE));
            }
            if ui.add_enabled(sides.len() > 1, Button::new("Remove the last")).clicked() {
                sides.pop();
            }
        });
    });
    theme::section(ui, "Each player starts with");
    rows(ui, scenario, START, names);
    ui.weak("They also get what you place for them on the map (U).");
}

/// A new name for an entry of `all`, if the user has typed one that is free.
fn new_name(ui: &mut Ui, purpose: &str, all: &Node, old: &str) -> Option<String> {
    theme::name_field(ui, purpose, old).filter(|new| all.field(new).is_none())
}

pub fn rules(ui: &mut Ui, scenario: &mut Node, names: &Names) {
    rows(ui, scenario, RULES, names);
    theme::section(ui, "Objectives");
    let mut renamed = None;
    within(scenario, "objectives", Node::record("{"), |all| {
        let before = all.clone();
        let mut removed = None;
        for (place, (name, objective)) in all.entries_mut().iter_mut().enumerate() {
            framed(ui, place, |ui| {
                ui.horizontal(|ui| {
                    if let Some(new) = new_name(ui, "The objective's name", &before, name) {
                        renamed = Some((std::mem::replace(name, new.clone()), new));
                    }
                    if theme::named(ui.small_button(icon::X), "Remove the objective").clicked() {
                        removed = Some(name.clone());
                    }
                });
                rows(ui, objective, OBJECTIVE, names);
            });
        }
        if let Some(name) = removed {
            all.set(&name, None);
        }
        if ui.button("Add an objective").clicked() {
            let mut new = names.record("(", OBJECTIVE);
            new.set("region", names.offers(Input::Region).pop().map(|(region, _)| region));
            all.set(&unused_name("objective", |name| before.field(name).is_some()), Some(new));
        }
    });
    if let Some((old, new)) = renamed {
        rename(scenario, Input::Objective, &old, &new);
    }
}

fn title_of(node: &Node) -> String {
    match (node.tag(), node.items()) {
        ("Not", [inner]) => format!("Not: {}", title_of(inner).to_lowercase()),
        _ => form_of(node).map_or("?", |form| form.title).into(),
    }
}

/// Like `Units enter a region; then spawn units, say`.
fn summary(trigger: &Node) -> String {
    let actions: Vec<String> = trigger.field("then").into_iter().flat_map(Node::items).map(title_of).collect();
    let then = if actions.is_empty() { "nothing".into() } else { actions.join(", ").to_lowercase() };
    format!("{}; then {then}", trigger.field("when").map_or("At the start".into(), title_of))
}

/// Returns its new name, if it has got one.
fn trigger_fields(ui: &mut Ui, name: &str, trigger: &mut Node, all: &Node, names: &Names) -> Option<String> {
    let renamed = new_name(ui, "The trigger's name", all, name);
    rows(ui, trigger, TRIGGER, names);
    theme::section(ui, "When");
    let at_the_start = Node::list("Time(", vec![Node::plain(0)]);
    let mut when = trigger.field("when").cloned().unwrap_or(at_the_start);
    let before = when.to_string();
    ui.push_id("when", |ui| item(ui, &mut when, CONDITIONS, false, names));
    if when.to_string() != before {
        trigger.set("when", Some(when));
    }
    theme::section(ui, "Then");
    within(trigger, "then", Node::list("[", Vec::new()), |then| items(ui, then, ACTIONS, "action", names));
    renamed
}

/// `open` is the name of the one whose fields show.
pub fn triggers(ui: &mut Ui, scenario: &mut Node, open: &mut Option<String>, names: &Names) {
    let mut renamed = None;
    within(scenario, "triggers", Node::record("{"), |all| {
        let before = all.clone();
        let free_name = |stem: &str| unused_name(stem, |name| before.field(name).is_some());
        let mut added = None;
        let mut removed = None;
        let mut raised = None;
        if theme::named(ui.button(format!("{} New trigger", icon::PLUS)), "Add a new trigger").clicked() {
            let when = names.filled(&CONDITIONS[if names.map.regions.is_empty() { 2 } else { 0 }]);
            added = Some((free_name("trigger"), Node::record("(").with("when", when)));
        }
        for (place, (name, trigger)) in all.entries_mut().iter_mut().enumerate() {
            let is_open = open.as_ref() == Some(name);
            let symbol = if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            let heading = (format!("{symbol} {name}"), RichText::new(summary(trigger)).small().weak());
            let line =
                ui.add(Button::selectable(is_open, heading).truncate().min_size(vec2(ui.available_width(), 24.0)));
            if theme::named(line, &format!("The trigger {name}")).clicked() {
                *open = (!is_open).then(|| name.clone());
            }
            if !is_open {
                continue;
            }
            framed(ui, place, |ui| {
                if let Some(new) = trigger_fields(ui, name, trigger, &before, names) {
                    *open = Some(new.clone());
                    renamed = Some((std::mem::replace(name, new.clone()), new));
                }
                ui.separator();
                ui.horizontal(|ui| {
                    if ui.button(format!("{} Copy", icon::COPY)).clicked() {
                        added = Some((free_name(name), trigger.clone()));
                    }
                    if ui.add_enabled(place > 0, Button::new(format!("{} Earlier", icon::ARROW_UP))).clicked() {
                        raised = Some(place);
                    }
                    if ui.button(format!("{} Delete", icon::TRASH)).clicked() {
                        removed = Some(name.clone());
                    }
                });
            });
        }
        if let Some(place) = raised {
            all.entries_mut().swap(place - 1, place);
        }
        if let Some(name) = removed {
            all.set(&name, None);
        }
        if let Some((name, trigger)) = added {
            all.set(&name, Some(trigger));
            *open = Some(name);
        }
    });
    if let Some((old, new)) = renamed {
        rename(scenario, Input::Trigger, &old, &new);
    }
}
