//! The Frames tab of a sprite: frames are selected there, and made into animations.

use egui::{Button, Key, Panel, TextEdit, Ui};
use tabor_formats::pack::{Animation, Frame};
use tabor_formats::units::Count;
use tabor_packer::editing::Draft;
use tabor_ui::{Sprites, icon};

use super::edits::Edits;
use super::grid;
use super::list::matches;
use super::look::ViewOptions;
use super::player::{AnimationPlayer, PlayedItem};

#[derive(Default)]
pub struct FrameSelection {
    /// In the order in which they were selected.
    frames: Vec<usize>,
    name: String,
    /// The direction whose frames are shown, by its place among them. One past the last shows all frames.
    facing: usize,
}

/// What the window shows next.
pub enum Next {
    Frame(usize),
    Animation,
}

impl FrameSelection {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (draft, animation): (&Draft, Option<&Animation>),
        (filter, look, sprites): (&str, ViewOptions, &mut Sprites),
        player: &mut AnimationPlayer,
        edits: &mut Edits,
    ) -> Option<Next> {
        self.frames.retain(|&frame| frame < draft.pack.len());
        let made = Panel::bottom("selection").show(ui, |ui| self.actions(ui, draft, animation, player, edits)).inner;
        let clicked = egui::CentralPanel::default().show(ui, |ui| {
            let mut frames = self.frames_to_show(ui, draft);
            frames.retain(|frame| matches(frame.name(), filter));
            let clicked = grid::show(ui, &frames, &self.frames, look, sprites)?;
            self.select(ui, &frames, clicked);
            Some(clicked)
        });
        let is_double = ui.input(|input| input.pointer.button_double_clicked(egui::PointerButton::Primary));
        if made { Some(Next::Animation) } else { clicked.inner.filter(|_| is_double).map(Next::Frame) }
    }

    /// An animation is made for all directions at once, so one direction's frames are enough to choose from.
    fn frames_to_show<'a>(&mut self, ui: &mut Ui, draft: &'a Draft) -> Vec<Frame<'a>> {
        let directions = || draft.found.iter().flat_map(|animation| &animation.directions);
        let mut names: Vec<&str> = Vec::new();
        for direction in directions().filter(|direction| !direction.name.is_empty()) {
            if !names.contains(&&direction.name[..]) {
                names.push(&direction.name);
            }
        }
        if !names.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.weak("Facing").on_hover_text("A new animation gets the same frames in every direction");
                for (place, name) in names.iter().chain(&["All frames"]).enumerate() {
                    if ui.selectable_value(&mut self.facing, place, *name).changed() {
                        self.frames.clear();
                    }
                }
            });
        }
        let Some(&facing) = names.get(self.facing) else { return draft.pack.frames().collect() };
        let others = directions().filter(|direction| !direction.name.is_empty() && direction.name != facing);
        let hidden: std::collections::HashSet<usize> = others.flat_map(|it| &it.steps).map(|step| step.frame).collect();
        let is_shown = |frame: &Frame| {
            !frame.is_layer() && !hidden.contains(&frame.index()) && draft.drawn_frame(frame.index()) == frame.index()
        };
        draft.pack.frames().filter(is_shown).collect()
    }

    /// A click adds a frame or takes it out. With Shift, it adds all from the last one.
    fn select(&mut self, ui: &Ui, shown: &[Frame], clicked: usize) {
        let place_of = |frame: usize| shown.iter().position(|shown| shown.index() == frame);
        let last =
            self.frames.last().and_then(|&last| place_of(last)).filter(|_| ui.input(|input| input.modifiers.shift));
        if let Some((from, to)) = last.zip(place_of(clicked)) {
            let mut run: Vec<usize> = shown[from.min(to)..=from.max(to)].iter().map(|frame| frame.index()).collect();
            if to < from {
                run.reverse();
            }
            run.retain(|frame| !self.frames.contains(frame));
            self.frames.extend(run);
        } else if self.frames.contains(&clicked) {
            self.frames.retain(|&frame| frame != clicked);
        } else {
            self.frames.push(clicked);
        }
    }

    /// Returns whether an animation was made or changed.
    fn actions(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        animation: Option<&Animation>,
        player: &mut AnimationPlayer,
        edits: &mut Edits,
    ) -> bool {
        let mut is_done = false;
        ui.horizontal(|ui| {
            ui.set_min_height(38.0);
            if self.frames.is_empty() {
                ui.weak(
                    "Click frames in the order of an animation. Shift selects a run, and a double click opens one.",
                );
                return;
            }
            ui.label(Count(self.frames.len(), "frame").to_string());
            let name = ui.add(TextEdit::singleline(&mut self.name).hint_text("name, like walk").desired_width(120.0));
            ui.ctx().accesskit_node_builder(name.id, |node| node.set_label("New animation's name"));
            let is_entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add(Button::new(format!("{} Make an animation", icon::FILM_STRIP)).selected(true)).clicked()
                || is_entered
            {
                let name = self.name.trim();
                is_done = edits.try_change(|recipe| draft.add_animation(recipe, name, &self.frames));
                if is_done {
                    player.choose_when_there(PlayedItem::Animation(draft.full_name(name)));
                }
            }
            if let Some(animation) = animation
                && ui.add(Button::new(format!("Add to {}", draft.entry_name(animation))).truncate()).clicked()
            {
                let longer = draft.with_frames_added(animation, &self.frames);
                edits.change(|recipe| draft.change_animation(recipe, animation, &longer));
                is_done = true;
            }
            if ui.button("Clear").clicked() || is_done {
                self.frames.clear();
                self.name.clear();
            }
        });
        is_done
    }
}
