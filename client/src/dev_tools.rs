//! What modders get in the game's window: live reload, and the doors to the console, the profiler and the debugger.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use egui::{Panel, RichText, Ui};
use tabor_engine::script::Output;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, escape_controls};
use tabor_modkit::Reloads;
use tabor_session::Profiler;
use tabor_ui::theme;

use crate::console::Console;
use crate::control::ClickAction;
use crate::debugging::DebuggerPanel;
use crate::window::GameWindow;
use crate::words::{Translate, Words};

const MAX_ERRORS_SHOWN: usize = 4;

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
    triggers: bool,
}

impl OpenPanels {
    /// The name of each panel's message and of its key, and whether it is open.
    fn switches(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("console", &mut self.console),
            ("profiler", &mut self.profiler),
            ("debugger", &mut self.debugger),
            ("triggers", &mut self.triggers),
        ]
    }
}

impl GameWindow {
    /// `profiler` is the one that watches the game.
    pub fn with_tools(mut self, profiler: Profiler, reloads: Option<Reloads>, client: Option<Sender<Output>>) -> Self {
        self.dev_tools = DevTools { profiler, reloads, client, ..DevTools::default() };
        self
    }

    /// Opens the list of triggers, if the scenario has any.
    pub fn with_trigger_panel(mut self) -> Self {
        let has_triggers = !self.game().mission().triggers.is_empty();
        self.dev_tools.open.triggers = has_triggers;
        self
    }

    /// The game's log starts afresh with its first line.
    fn record(&mut self, line: Output) {
        let dev_tools = &mut self.dev_tools;
        let logs = &self.settings.folders.logs;
        if dev_tools.log.is_none() {
            dev_tools.log = std::fs::create_dir_all(logs).and_then(|()| File::create(logs.join("game.log"))).ok();
        }
        for log in dev_tools.log.iter_mut() {
            _ = writeln!(log, "{}", escape_controls(&line.to_string()));
        }
        for client in dev_tools.client.iter() {
            _ = client.send(line.clone());
        }
        dev_tools.console.add(line);
    }

    /// In the console, which it opens.
    pub(crate) fn show_error(&mut self, error: Diagnostic) {
        self.dev_tools.open.console = true;
        self.record(Output::Error(error));
    }

    /// A script that fails in a tick would most likely fail in the next too, so the game pauses.
    pub(crate) fn show_script_output(&mut self) {
        for line in std::mem::take(&mut self.session.running.output) {
            if matches!(line, Output::Error(_)) && !self.dev_tools.console.is_asking {
                self.pace.is_paused = true;
                self.dev_tools.open.console = true;
            }
            self.record(line);
        }
        if self.dev_tools.console.is_asking && self.session.running.is_ready() && self.session.running.output.is_empty()
        {
            self.dev_tools.console.is_asking = false;
            self.is_behind = true;
        }
    }

    pub(crate) fn take_reloads(&mut self) {
        let reloads = self.dev_tools.reloads.as_ref().filter(|_| self.session.is_alone());
        let Some(reload) = reloads.and_then(|reloads| reloads.try_iter().last()) else { return };
        let reloaded = reload.and_then(|(files, left_out)| {
            for warning in left_out {
                self.show_error(warning);
            }
            let (new, errors) = files.sprites();
            let mut library = self.library.clone();
            library.add_all(&new);
            library.media = new.media;
            if !errors.is_empty() {
                return Err(errors);
            }
            let files = Arc::new(files);
            self.session.reload(files.clone(), &library)?;
            self.mods = Some(files);
            Ok(library)
        });
        match reloaded {
            Ok(library) => {
                self.library = library;
                self.control.aim = ClickAction::Select;
                self.dev_tools.errors = Diagnostics::default();
                self.field.forget();
                self.sounds.forget();
                self.words = Words::new(&self.settings, &self.library);
                self.notices.say(&self.words.phrase("reloaded"), None);
                self.notices.warn_of_media(&self.session.running.game(), &self.words, &self.library);
            }
            Err(errors) => {
                for error in errors.iter() {
                    self.record(Output::Error(error.clone()));
                }
                self.dev_tools.errors = errors;
            }
        }
    }

    pub(crate) fn dev_tool_switches(&mut self, ui: &mut Ui) {
        for (name, is_open) in self.dev_tools.open.switches() {
            let label = self.settings.keys.label(ui, name, name);
            ui.checkbox(is_open, label);
        }
    }

    /// The game must not be locked, since scripts may be asked things.
    pub(crate) fn show_dev_tools(&mut self, ui: &mut Ui) {
        let dev_tools = &mut self.dev_tools;
        let keys = &self.settings.keys;
        for (action, is_open) in dev_tools.open.switches() {
            *is_open ^= keys.pressed(ui, action);
        }
        if !dev_tools.errors.is_empty() {
            Panel::top("errors").show(ui, |ui| {
                ui.colored_label(theme::WARNING, ui.phrase("edit-not-taken"));
                for error in dev_tools.errors.iter().take(MAX_ERRORS_SHOWN) {
                    ui.label(RichText::new(error.to_string()).monospace().color(theme::ERROR));
                }
            });
        }
        let debugger = self.session.running.tools.debugger.clone();
        dev_tools.open.debugger |=
            debugger.as_ref().is_some_and(|debugger| dev_tools.debugger.follow(ui, debugger, keys));
        if dev_tools.open.debugger {
            Panel::right("debugger")
                .default_size(560.0)
                .show(ui, |ui| dev_tools.debugger.show(ui, debugger.as_deref(), keys));
        }
        // It would tell a player what the others have.
        if dev_tools.open.triggers && self.session.network().is_none() {
            Panel::right("triggers")
                .default_size(270.0)
                .show(ui, |ui| crate::triggers::show(ui, &self.session.running.game()));
        }
        if dev_tools.open.console {
            Panel::top("console").exact_size(190.0).show(ui, |ui| dev_tools.console.show(ui, &mut self.session));
        } else {
            dev_tools.console.has_been_shown = false;
        }
        if dev_tools.open.profiler {
            match super::profiler::show(ui, &dev_tools.profiler, &self.settings.folders.logs) {
                Some(Ok(done)) => self.notices.say(&done, None),
                Some(Err(error)) => self.notices.warn(&error),
                None => {}
            }
        }
    }
}
