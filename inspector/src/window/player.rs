//! Which frame shows now, and the controls that play, scrub and turn.

use egui::{Align2, Color32, DragValue, FontId, Key, Rect, Sense, Stroke, Ui, pos2, vec2};
use tabor_formats::pack::{Animation, Frame, Pack, Step};
use tabor_ui::{icon, theme};

/// By name, so that it outlasts a reload.
#[derive(Clone, PartialEq, Eq)]
pub enum PlayedItem {
    Animation(String),
    Frame(String),
}

pub struct AnimationPlayer {
    pub choice: Option<PlayedItem>,
    /// A direction's name. An animation that lacks it shows its first.
    direction: String,
    milliseconds: f64,
    is_playing: bool,
    speed: f64,
    /// What to show once the draft has it.
    awaited: Option<PlayedItem>,
    /// The step that it stays on while paused, whatever happens to the times.
    held: Option<usize>,
}

impl Default for AnimationPlayer {
    fn default() -> Self {
        Self {
            choice: None,
            direction: "se".into(),
            milliseconds: 0.0,
            is_playing: true,
            speed: 1.0,
            awaited: None,
            held: None,
        }
    }
}

pub struct CurrentFrame<'a> {
    pub frame: Frame<'a>,
    pub animation: Option<&'a Animation>,
    pub direction: usize,
    /// Empty for a frame by itself.
    pub steps: &'a [Step],
    pub step: usize,
}

fn start_of(steps: &[Step], step: usize) -> f64 {
    steps[..step].iter().map(|step| f64::from(step.milliseconds)).sum()
}

impl AnimationPlayer {
    pub fn choose(&mut self, choice: PlayedItem) {
        self.choice = Some(choice);
        self.milliseconds = 0.0;
        self.awaited = None;
        self.held = None;
    }

    pub fn choose_when_there(&mut self, choice: PlayedItem) {
        self.awaited = Some(choice);
    }

    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Stops on a step.
    pub fn hold(&mut self, step: usize) {
        self.is_playing = false;
        self.held = Some(step);
    }

    /// Stops on a frame, in the first animation that has it.
    pub fn go_to_frame(&mut self, pack: &Pack, frame: usize) {
        self.choice = pack.frame(frame).map(|frame| PlayedItem::Frame(frame.name().into()));
        for animation in pack.animations() {
            for direction in &animation.directions {
                if let Some(step) = direction.steps.iter().position(|step| step.frame == frame) {
                    self.choice = Some(PlayedItem::Animation(animation.name.clone()));
                    self.direction = direction.name.clone();
                    self.hold(step);
                    return;
                }
            }
        }
    }

    /// Gives nothing only for an empty pack.
    pub fn advance<'a>(&mut self, ui: &Ui, pack: &'a Pack, is_seen: bool) -> Option<CurrentFrame<'a>> {
        let alone = |frame| CurrentFrame { frame, animation: None, direction: 0, steps: &[], step: 0 };
        let is_there =
            |item: &mut PlayedItem| matches!(item, PlayedItem::Animation(name) if pack.animation(name).is_some());
        if let Some(awaited) = self.awaited.take_if(is_there) {
            self.choose(awaited);
        }
        let chosen = match &self.choice {
            Some(PlayedItem::Frame(name)) if pack.find(name).is_some() => return pack.find(name).map(alone),
            Some(PlayedItem::Animation(name)) => pack.animation(name),
            _ => None,
        };
        let Some(animation) = chosen.or(pack.animations().first()) else {
            self.choice = pack.frame(0).map(|frame| PlayedItem::Frame(frame.name().into()));
            return pack.frame(0).map(alone);
        };
        self.choice = Some(PlayedItem::Animation(animation.name.clone()));
        let direction = animation.directions.iter().position(|direction| direction.name == self.direction).unwrap_or(0);
        // Holding a button stills the picture, so that a pivot can be placed on it.
        if self.is_playing && is_seen && !ui.input(|input| input.pointer.primary_down()) {
            // One that plays once rests on its last frame for a moment, and then shows again.
            let cycle =
                animation.directions[direction].milliseconds() as f64 + if animation.loops { 0.0 } else { 700.0 };
            self.milliseconds = (self.milliseconds
                + 1000.0 * self.speed * f64::from(ui.input(|input| input.stable_dt.min(0.25))))
                % cycle;
            ui.ctx().request_repaint();
        }
        let steps = &animation.directions[direction].steps;
        let mut step = animation.step_at(direction, self.milliseconds as u64)?;
        self.held = (!self.is_playing).then(|| self.held.unwrap_or(step));
        if let Some(held) = self.held.map(|held| held.min(steps.len() - 1)).filter(|&held| held != step) {
            step = held;
            self.milliseconds = start_of(steps, held);
        }
        Some(CurrentFrame { frame: pack.frame(steps[step].frame)?, animation: Some(animation), direction, steps, step })
    }

    fn stop_at(&mut self, now: &CurrentFrame, step: usize) {
        self.hold(step % now.steps.len());
    }

    pub fn controls(&mut self, ui: &mut Ui, now: &CurrentFrame) {
        let Some(animation) = now.animation else {
            ui.weak("This frame is in no animation.");
            return;
        };
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            if theme::icon_button(ui, icon::SKIP_BACK, "Previous frame (Left)", false).clicked()
                || theme::pressed(ui, Key::ArrowLeft)
            {
                self.stop_at(now, now.step + now.steps.len() - 1);
            }
            let (symbol, name) =
                if self.is_playing { (icon::PAUSE, "Pause (Space)") } else { (icon::PLAY, "Play (Space)") };
            self.is_playing ^= theme::icon_button(ui, symbol, name, false).clicked() || theme::pressed(ui, Key::Space);
            if theme::icon_button(ui, icon::SKIP_FORWARD, "Next frame (Right)", false).clicked()
                || theme::pressed(ui, Key::ArrowRight)
            {
                self.stop_at(now, now.step + 1);
            }
            ui.add(
                DragValue::new(&mut self.speed)
                    .range(0.1..=4.0)
                    .speed(0.01)
                    .fixed_decimals(1)
                    .prefix("Speed ")
                    .suffix("×"),
            );
            if animation.directions.len() > 1 {
                ui.separator();
                ui.weak("Facing").on_hover_text("Up and Down turn");
                let turns = [(Key::ArrowDown, 1), (Key::ArrowUp, animation.directions.len() - 1)];
                let turned = turns
                    .into_iter()
                    .find(|&(key, _)| theme::pressed(ui, key))
                    .map(|(_, by)| (now.direction + by) % animation.directions.len());
                for (place, direction) in animation.directions.iter().enumerate() {
                    if ui.selectable_label(place == now.direction, &direction.name).clicked() || turned == Some(place) {
                        self.direction.clone_from(&direction.name);
                    }
                }
            }
        });
        self.timeline(ui, now, animation);
    }

    /// Each step is as wide as it is long.
    fn timeline(&mut self, ui: &mut Ui, now: &CurrentFrame, animation: &Animation) {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 46.0), Sense::click_and_drag());
        let whole = response.rect;
        let length = start_of(now.steps, now.steps.len());
        response.widget_info(|| egui::WidgetInfo::slider(true, now.step as f64, "Timeline"));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.is_playing = false;
            self.held = None;
            self.milliseconds =
                (f64::from((pointer.x - whole.left()) / whole.width()) * length).clamp(0.0, length - 0.5);
        }
        let x_at = |time: f64| whole.left() + whole.width() * (time / length).min(1.0) as f32;
        let mut time = 0.0;
        let mut drawn_to = f32::MIN;
        for (place, step) in now.steps.iter().enumerate() {
            let left = x_at(time);
            time += f64::from(step.milliseconds);
            let cell =
                Rect::from_x_y_ranges(left..=(x_at(time) - 2.0).max(left + 1.0), whole.top()..=whole.top() + 26.0);
            for event in animation.events.iter().filter(|event| event.step == place) {
                let text = format!("{} {}", icon::FLAG, event.name);
                painter.text(
                    cell.left_bottom() + vec2(0.0, 2.0),
                    Align2::LEFT_TOP,
                    text,
                    FontId::proportional(12.0),
                    theme::ACCENT,
                );
            }
            if cell.left() >= drawn_to || place == now.step {
                let fill = if place == now.step {
                    ui.visuals().selection.bg_fill
                } else {
                    ui.visuals().widgets.inactive.weak_bg_fill
                };
                painter.rect_filled(cell, 3.0, fill);
                drawn_to = cell.right();
            }
            if cell.width() > 8.0 * (place.max(1).ilog10() + 2) as f32 {
                painter.text(
                    cell.center(),
                    Align2::CENTER_CENTER,
                    place,
                    FontId::proportional(12.0),
                    Color32::from_gray(220),
                );
            }
        }
        let head = x_at(self.milliseconds);
        painter
            .line_segment([pos2(head, whole.top()), pos2(head, whole.top() + 26.0)], Stroke::new(2.0, theme::ACCENT));
    }
}
