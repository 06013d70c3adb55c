//! The debugger's panel: a script's text with its breakpoints, the stack, the variables, and a line to evaluate.

use std::collections::BTreeMap;

use egui::{Button, CollapsingHeader, Color32, ComboBox, Key, Panel, RichText, ScrollArea, TextEdit, Ui};
use tabor_engine::script::{Breakpoint, Debugger, Resume, Stop, Variable};
use tabor_formats::diagnostic::Diagnostic;
use tabor_ui::{icon, theme};

use crate::keys::KeyBindings;
use crate::words::Translate;

const ROW_HEIGHT: f32 = 17.0;
const STEPS: [(&str, &str, &str, Resume); 4] = [
    (icon::PLAY, "debug-continue", "debug_continue", Resume::Continue),
    (icon::ARROW_ARC_RIGHT, "debug-step-over", "debug_step_over", Resume::StepOver),
    (icon::ARROW_LINE_DOWN, "debug-step-in", "debug_step_in", Resume::StepIn),
    (icon::ARROW_LINE_UP, "debug-step-out", "debug_step_out", Resume::StepOut),
];

#[derive(Default)]
pub struct DebuggerPanel {
    stop: Option<Stop>,
    /// Counted from the innermost.
    frame: usize,
    /// The script on show, the line that was last clicked, and whether to scroll to that.
    path: String,
    line: usize,
    scrolls: bool,
    /// What has been fetched at this stop, by reference; 0 has the locals.
    variables: BTreeMap<u32, Vec<Variable>>,
    expression: String,
    result: Option<Result<Variable, Diagnostic>>,
}

impl DebuggerPanel {
    /// Takes the keys. Returns whether a script has just stopped.
    pub fn follow(&mut self, ui: &Ui, debugger: &Debugger, keys: &KeyBindings) -> bool {
        for step in STEPS.into_iter().filter(|step| keys.pressed(ui, step.2)) {
            self.resume(ui, debugger, step.3);
        }
        if keys.pressed(ui, "debug_pause") {
            debugger.pause();
        }
        if keys.pressed(ui, "debug_breakpoint") {
            self.toggle(debugger);
        }
        let stop = debugger.stop();
        let is_new = stop.is_some() && stop != self.stop;
        self.stop = stop;
        if is_new {
            self.go_to_frame(0);
        }
        is_new
    }

    fn resume(&self, ui: &Ui, debugger: &Debugger, how: Resume) {
        if self.stop.is_some() {
            debugger.resume(how);
            ui.ctx().request_repaint();
        }
    }

    fn go_to_frame(&mut self, place: usize) {
        if let Some(frame) = self.stop.as_ref().and_then(|stop| stop.frames.get(place)) {
            self.frame = place;
            self.path = frame.path.clone();
            self.line = frame.line;
            self.scrolls = true;
            self.variables.clear();
            self.result = None;
        }
    }

    fn toggle(&mut self, debugger: &Debugger) {
        let mut breakpoints = debugger.breakpoints(&self.path);
        let is_new = breakpoints.extract_if(.., |breakpoint| breakpoint.line == self.line).count() == 0;
        if is_new {
            breakpoints.push(Breakpoint { line: self.line, ..Breakpoint::default() });
        }
        let placed = debugger.set_breakpoints(&self.path, breakpoints).pop().flatten();
        self.line = placed.filter(|_| is_new).unwrap_or(self.line);
    }

    pub fn show(&mut self, ui: &mut Ui, debugger: Option<&Debugger>, keys: &KeyBindings) {
        ui.add_space(6.0);
        let Some(debugger) = debugger else {
            ui.take_available_width();
            ui.label(ui.phrase("debug-off"));
            return;
        };
        let scripts = debugger.scripts();
        if self.path.is_empty() {
            // A modder's own scripts lie on the disk.
            self.path = scripts
                .iter()
                .find(|(_, origin)| origin.is_file())
                .or(scripts.first())
                .map_or(String::new(), |(path, _)| path.clone());
        }
        ui.horizontal(|ui| {
            for (symbol, message, action, how) in STEPS {
                if theme::named(
                    ui.add_enabled(self.stop.is_some(), Button::new(symbol)),
                    &keys.label(ui, message, action),
                )
                .clicked()
                {
                    self.resume(ui, debugger, how);
                }
            }
            if theme::named(
                ui.add_enabled(self.stop.is_none(), Button::new(icon::PAUSE)),
                &keys.label(ui, "debug-pause", "debug_pause"),
            )
            .clicked()
            {
                debugger.pause();
            }
            ComboBox::from_id_salt("script").selected_text(&self.path).show_ui(ui, |ui| {
                for (path, _) in scripts {
                    ui.selectable_value(&mut self.path, path.clone(), path);
                }
            });
        });
        Panel::bottom("values").exact_size(270.0).frame(egui::Frame::NONE).show(ui, |ui| {
            self.condition(ui, debugger);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.values(ui, debugger));
        });
        self.text(ui, debugger);
    }

    fn text(&mut self, ui: &mut Ui, debugger: &Debugger) {
        let text = debugger.text(&self.path).unwrap_or_default();
        let breakpoints = debugger.breakpoints(&self.path);
        let lines: Vec<&str> = text.lines().collect();
        let here = self
            .stop
            .as_ref()
            .and_then(|stop| stop.frames.get(self.frame))
            .filter(|frame| frame.path == self.path)
            .map(|frame| frame.line);
        let mut area = ScrollArea::both().auto_shrink(false);
        if std::mem::take(&mut self.scrolls) {
            area = area.vertical_scroll_offset((self.line as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        let spacing = ui.spacing_mut();
        spacing.item_spacing.y = 0.0;
        spacing.button_padding = egui::vec2(2.0, 0.0);
        spacing.interact_size.y = ROW_HEIGHT;
        area.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, rows| {
            for line in rows.map(|row| row + 1) {
                let is_set = breakpoints.iter().any(|breakpoint| breakpoint.line == line);
                let margin = RichText::new(format!("{line:>4}")).monospace().color(if is_set {
                    Color32::WHITE
                } else {
                    Color32::GRAY
                });
                let margin = Button::new(margin).fill(if is_set {
                    Color32::from_rgb(176, 44, 40)
                } else {
                    Color32::TRANSPARENT
                });
                ui.horizontal(|ui| {
                    let is_toggled =
                        theme::named(ui.add(margin), &ui.phrase_with("debug-breakpoint", &[("line", &line)])).clicked();
                    let code = Button::selectable(here == Some(line), RichText::new(lines[line - 1]).monospace());
                    if ui.add(code.wrap_mode(egui::TextWrapMode::Extend)).clicked() || is_toggled {
                        self.line = line;
                    }
                    if is_toggled {
                        self.toggle(debugger);
                    }
                });
            }
        });
    }

    fn condition(&mut self, ui: &mut Ui, debugger: &Debugger) {
        let mut breakpoints = debugger.breakpoints(&self.path);
        ui.add_space(4.0);
        let Some(own) = breakpoints.iter_mut().find(|breakpoint| breakpoint.line == self.line) else {
            ui.weak(ui.phrase("debug-no-breakpoint"));
            return;
        };
        let field = ui.horizontal(|ui| {
            ui.label(ui.phrase_with("debug-condition", &[("line", &self.line)]));
            ui.add(
                TextEdit::singleline(&mut own.condition)
                    .font(egui::TextStyle::Monospace)
                    .hint_text(ui.phrase("debug-always"))
                    .desired_width(f32::INFINITY),
            )
        });
        if field.inner.changed() {
            debugger.set_breakpoints(&self.path, breakpoints);
        }
    }

    fn values(&mut self, ui: &mut Ui, debugger: &Debugger) {
        let Some(stop) = self.stop.clone() else {
            ui.weak(ui.phrase("debug-running"));
            return;
        };
        let field = ui.add(
            TextEdit::singleline(&mut self.expression)
                .font(egui::TextStyle::Monospace)
                .hint_text(ui.phrase("debug-expression"))
                .desired_width(f32::INFINITY),
        );
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.result = Some(debugger.evaluate(self.frame, &self.expression));
        }
        match self.result.clone() {
            Some(Ok(result)) => self.variable(ui, debugger, &result),
            Some(Err(error)) => {
                ui.colored_label(theme::ERROR, error.to_string());
            }
            None => {}
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        theme::section(ui, &ui.phrase("debug-stack"));
        for (place, frame) in stop.frames.iter().enumerate().take(30) {
            if ui
                .selectable_label(place == self.frame, format!("{}  {}:{}", frame.name, frame.path, frame.line))
                .clicked()
            {
                self.go_to_frame(place);
            }
        }
        theme::section(ui, &ui.phrase("debug-variables"));
        let locals = self.variables.entry(0).or_insert_with(|| debugger.locals(self.frame).unwrap_or_default()).clone();
        for local in locals.iter() {
            self.variable(ui, debugger, local);
        }
    }

    fn variable(&mut self, ui: &mut Ui, debugger: &Debugger, variable: &Variable) {
        let text =
            RichText::new(format!("{} = {}", variable.name, variable.value.chars().take(56).collect::<String>()))
                .monospace();
        if variable.reference == 0 {
            ui.label(text);
            return;
        }
        CollapsingHeader::new(text).id_salt(&variable.name).show(ui, |ui| {
            let inside = self
                .variables
                .entry(variable.reference)
                .or_insert_with(|| debugger.open(variable.reference).unwrap_or_default());
            for part in inside.clone().iter() {
                self.variable(ui, debugger, part);
            }
        });
    }
}
