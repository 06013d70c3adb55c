//! What modders get in the game's window: live reload, and the doors to the console, the profiler and the debugger.

use std::fs::File;
use std::io::Write;
use std::sync::mpsc::{Receiver, Sender};

use egui::{Panel, RichText, Ui};
use tabor_engine::script::Output;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, escape_controls};
use tabor_formats::mods::Files;
use tabor_session::Profiler;
use tabor_ui::theme;

use crate::console::Console;
use crate::control::ClickAction;
use crate::debugging::DebuggerPanel;
use crate::play::GameWindow;

const MOST_ERRORS_SHOWN: usize = 4;

type Reloads = Receiver<Result<Files, Diagnostics>>;

#[derive(Default)]
pub struct DevTools {
    pub profiler: Profiler,
    reloads: Option<Reloads>,
    /// A debugger outside, which gets the scripts' output too.
    client: Option<Sender<Output>>,
    log: Option<File>,
    /// Why the last edit was not taken.
    errors: Diagnostics,
    console: Console,
    debugger: DebuggerPanel,
    open: OpenPanels,
}

#[derive(Default)]
struct OpenPanels {
    console: bool,
    profiler: bool,
    debugger: bool,
}

impl OpenPanels {
    /// Each panel's title, the name of its key, and whether it is open.
    fn switches(&mut self) -> [(&'static str, &'static str, &mut bool); 3] {
        [
            ("Console", "console", &mut self.console),
            ("Profiler", "profiler", &mut self.profiler),
            ("Debugger", "debugger", &mut self.debugger),
        ]
    }
}

impl GameWindow {
    /// `profiler` is the one that watches the game.
    pub fn with_tools(mut self, profiler: Profiler, reloads: Option<Reloads>, client: Option<Sender<Output>>) -> Self {
        self.workshop = DevTools { profiler, reloads, client, ..DevTools::default() };
        self
    }

    /// The game's log starts afresh with its first line.
    fn record(&mut self, line: Output) {
        let workshop = &mut self.workshop;
        let logs = &self.settings.folders.logs;
        if workshop.log.is_none() {
            workshop.log = std::fs::create_dir_all(logs).and_then(|()| File::create(logs.join("game.log"))).ok();
        }
        for log in workshop.log.iter_mut() {
            _ = writeln!(log, "{}", escape_controls(&line.to_string()));
        }
        for client in workshop.client.iter() {
            _ = client.send(line.clone());
        }
        workshop.console.add(line);
    }

    /// In the console, which it opens.
    pub(crate) fn show_error(&mut self, error: Diagnostic) {
        self.workshop.open.console = true;
        self.record(Output::Error(error));
    }

    /// A script that fails in a tick would most likely fail in the next too, so the game pauses.
    pub(crate) fn hear_scripts(&mut self) {
        for line in std::mem::take(&mut self.session.running.output) {
            if matches!(line, Output::Error(_)) && !self.workshop.console.is_asking {
                self.pace.is_paused = true;
                self.workshop.open.console = true;
            }
            self.record(line);
        }
        if self.workshop.console.is_asking && self.session.running.is_ready() && self.session.running.output.is_empty()
        {
            self.workshop.console.is_asking = false;
            self.is_behind = true;
        }
    }

    pub(crate) fn take_reloads(&mut self) {
        let reloads = self.workshop.reloads.as_ref().filter(|_| self.session.is_alone());
        let Some(reload) = reloads.and_then(|reloads| reloads.try_iter().last()) else { return };
        let reloaded = reload.and_then(|files| {
            let (new, errors) = files.sprites();
            let mut library = self.library.clone();
            library.add_all(&new);
            if errors.is_empty() { self.session.reload(files.into(), &library).map(|()| library) } else { Err(errors) }
        });
        match reloaded {
            Ok(library) => {
                self.library = library;
                self.control.aim = ClickAction::Select;
                self.workshop.errors = Diagnostics::default();
                self.field.forget();
                self.notices.say("The mods have been reloaded.", None);
            }
            Err(errors) => {
                for error in errors.iter() {
                    self.record(Output::Error(error.clone()));
                }
                self.workshop.errors = errors;
            }
        }
    }

    pub(crate) fn workshop_switches(&mut self, ui: &mut Ui) {
        for (title, action, is_open) in self.workshop.open.switches() {
            let label = self.settings.keys.label(ui, title, action);
            ui.checkbox(is_open, label);
        }
    }

    /// The game must not be locked, since scripts may be asked things.
    pub(crate) fn show_workshop(&mut self, ui: &mut Ui) {
        let workshop = &mut self.workshop;
        let keys = &self.settings.keys;
        for (_, action, is_open) in workshop.open.switches() {
            *is_open ^= keys.pressed(ui, action);
        }
        if !workshop.errors.is_empty() {
            Panel::top("errors").show(ui, |ui| {
                ui.colored_label(theme::WARNING, "The edit was not taken, and the old version plays on:");
                for error in workshop.errors.iter().take(MOST_ERRORS_SHOWN) {
                    ui.label(RichText::new(error.to_string()).monospace().color(theme::ERROR));
                }
            });
        }
        let debugger = self.session.running.tools.debugger.clone();
        workshop.open.debugger |=
            debugger.as_ref().is_some_and(|debugger| workshop.debugger.follow(ui, debugger, keys));
        if workshop.open.debugger {
            Panel::right("debugger")
                .default_size(560.0)
                .show(ui, |ui| workshop.debugger.show(ui, debugger.as_deref(), keys));
        }
        if workshop.open.console {
            Panel::top("console").exact_size(190.0).show(ui, |ui| workshop.console.show(ui, &mut self.session));
        } else {
            workshop.console.has_been_shown = false;
        }
        if workshop.open.profiler {
            match super::profiler::show(ui, &workshop.profiler, &self.settings.folders.logs) {
                Some(Ok(done)) => self.notices.say(&done, None),
                Some(Err(error)) => self.notices.warn(&error),
                None => {}
            }
        }
    }
}
