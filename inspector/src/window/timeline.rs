//! The controls under the timeline that change an animation: its name, looping, times, order and events.

use egui::Ui;
use tabor_formats::pack::{Animation, Event};
use tabor_packer::editing::Draft;
use tabor_ui::icon;

use super::edits::Edits;
use super::player::{AnimationPlayer, CurrentFrame, PlayedItem};
use super::widgets::{number, remove_button, small_button, text};

const TIMES: std::ops::RangeInclusive<u32> = 1..=600_000;

pub fn show(ui: &mut Ui, draft: &Draft, now: &CurrentFrame, player: &mut AnimationPlayer, edits: &mut Edits) {
    let Some(animation) = now.animation else { return };
    let mut new = animation.clone();
    ui.horizontal_wrapped(|ui| whole_animation(ui, draft, now, &mut new, player, edits));
    ui.horizontal_wrapped(|ui| {
        // The controls of a step that flies past cannot be used.
        if ui.ui_contains_pointer() && ui.input(|input| input.pointer.any_pressed()) {
            player.pause();
        }
        ui.set_min_width(ui.available_width());
        one_step(ui, now, &mut new, player);
    });
    ui.add_space(4.0);
    if new != *animation {
        edits.change(|recipe| draft.change_animation(recipe, animation, &new));
    }
}

fn whole_animation(
    ui: &mut Ui,
    draft: &Draft,
    now: &CurrentFrame,
    new: &mut Animation,
    player: &mut AnimationPlayer,
    edits: &mut Edits,
) {
    ui.add_sized([76.0, 22.0], egui::Label::new("Animation"));
    if let Some(name) = text(ui, "Animation's name", draft.entry_name(new), "name", 110.0)
        && edits.try_change(|recipe| draft.rename_animation(recipe, new, &name))
    {
        player.choose_when_there(PlayedItem::Animation(draft.full_name(&name)));
    }
    ui.checkbox(&mut new.loops, "Loops");
    let total: u64 = now.steps.iter().map(|step| u64::from(step.milliseconds)).sum();
    ui.weak("All frames");
    if let Some(time) = number(ui, "Time of all frames", (total / now.steps.len() as u64) as u32, TIMES, " ms") {
        for step in new.directions.iter_mut().flat_map(|direction| &mut direction.steps) {
            step.milliseconds = time;
        }
    }
    ui.weak(format!("{total} ms in all"));
    if small_button(ui, icon::TRASH, "Remove the animation, and keep its frames").clicked() {
        edits.change(|recipe| draft.remove_animation(recipe, new));
    }
}

fn one_step(ui: &mut Ui, now: &CurrentFrame, new: &mut Animation, player: &mut AnimationPlayer) {
    let place = now.step;
    ui.add_sized([76.0, 22.0], egui::Label::new(format!("Frame {place}")));
    if let Some(time) = number(ui, "Time of this frame", now.steps[place].milliseconds, TIMES, " ms") {
        for step in new.directions.iter_mut().filter_map(|direction| direction.steps.get_mut(place)) {
            step.milliseconds = time;
        }
    }

    let count = now.steps.len();
    let mut button = |symbol: &str, name: &str, is_possible: bool| {
        ui.add_enabled_ui(is_possible, |ui| small_button(ui, symbol, name)).inner.clicked()
    };
    let longest = new.directions.iter().map(|direction| direction.steps.len()).max().unwrap_or(count);
    let mut order: Vec<usize> = (0..longest).collect();
    let mut shown_next = None;
    if button(icon::ARROW_LEFT, "Move the frame earlier", place > 0) {
        order.swap(place - 1, place);
        shown_next = Some(place - 1);
    }
    if button(icon::ARROW_RIGHT, "Move the frame later", place + 1 < count) {
        order.swap(place, place + 1);
        shown_next = Some(place + 1);
    }
    if button(icon::COPY, "Repeat the frame", true) {
        order.insert(place, place);
        shown_next = Some(place + 1);
    }
    if button(icon::MINUS_CIRCLE, "Take the frame out", count > 1) {
        order.remove(place);
        shown_next = Some(place.min(count - 2));
    }
    if let Some(step) = shown_next {
        *new = Draft::with_steps(new, &order);
        player.hold(step);
    }

    ui.separator();
    let mut removed = None;
    for (number, event) in new.events.iter_mut().enumerate().filter(|(_, event)| event.step == place) {
        ui.colored_label(tabor_ui::theme::ACCENT, icon::FLAG);
        let renamed = text(ui, &format!("Event {number}"), &event.name, "", 70.0).filter(|name| !name.is_empty());
        if let Some(name) = renamed {
            event.name = name;
        }
        if remove_button(ui, &format!("the event {}", event.name)) {
            removed = Some(number);
        }
    }
    if let Some(number) = removed {
        new.events.remove(number);
    }
    if let Some(name) = text(ui, "New event", "", &format!("{} Add an event", icon::FLAG), 110.0) {
        new.events.insert(new.events.partition_point(|event| event.step <= place), Event::new(name, place));
    }
}
