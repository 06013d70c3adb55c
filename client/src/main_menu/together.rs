//! Hosting and joining from the main menu.

use egui::{Grid, TextEdit, Ui};
use tabor_engine::lockstep::GameVersion;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::Files;
use tabor_session::{LaunchMode, NewGame, Participant, login_name, resolve_address};
use tabor_ui::{icon, theme};

use super::MainMenu;
use crate::words::Translate;

pub struct Contact {
    name: String,
    password: String,
    /// The address to listen on, and the one to call.
    own_address: String,
    address: String,
    observes: bool,
}

impl Default for Contact {
    fn default() -> Self {
        Self {
            name: login_name(),
            password: String::new(),
            own_address: String::new(),
            address: String::new(),
            observes: false,
        }
    }
}

fn text_row(ui: &mut Ui, message: &str, edit: TextEdit) {
    let label = ui.label(ui.phrase(message));
    ui.add_sized([220.0, 24.0], edit).labelled_by(label.id);
    ui.end_row();
}

/// It needs an address. Returns whether it has been clicked.
fn go_button(ui: &mut Ui, message: &str, address: &str) -> bool {
    let button = |ui: &mut Ui| theme::large_button(ui, icon::USERS, &ui.phrase(message), false);
    ui.add_enabled_ui(!address.trim().is_empty(), button).inner.clicked()
}

impl Contact {
    fn fields(&mut self, ui: &mut Ui, is_host: bool) {
        Grid::new("contact").spacing([14.0, 8.0]).show(ui, |ui| {
            if is_host {
                text_row(ui, "main-listen-on", TextEdit::singleline(&mut self.own_address).hint_text("0.0.0.0:24816"));
            } else {
                text_row(ui, "main-address", TextEdit::singleline(&mut self.address).hint_text("192.168.1.20"));
            }
            text_row(ui, "main-name", TextEdit::singleline(&mut self.name));
            text_row(ui, "main-password", TextEdit::singleline(&mut self.password).password(true));
        });
    }

    /// Returns whether the player wants to host. Nothing listens on a network until the player has chosen one.
    pub fn hosting(&mut self, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            for (message, address) in [("main-all-networks", "0.0.0.0:24816"), ("main-this-machine", "127.0.0.1:24816")]
            {
                ui.radio_value(&mut self.own_address, address.into(), ui.phrase(message));
            }
        });
        self.fields(ui, true);
        go_button(ui, "main-host", &self.own_address)
    }

    fn participant(&self, files: &Files, observes: bool) -> Participant {
        let password = Some(self.password.clone()).filter(|password| !password.is_empty());
        Participant { version: GameVersion::new(files), name: self.name.clone(), observes, password }
    }

    pub fn host(&self, game: NewGame, files: &Files) -> Result<LaunchMode, Diagnostics> {
        let address = resolve_address(self.own_address.trim())?;
        Ok(LaunchMode::Host { game, address, participant: self.participant(files, false) })
    }
}

impl MainMenu {
    pub(super) fn join(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        ui.weak(ui.phrase("main-join-hint"));
        ui.add_space(8.0);
        self.contact.fields(ui, false);
        ui.checkbox(&mut self.contact.observes, ui.phrase("lobby-watch"));
        ui.add_space(8.0);
        if go_button(ui, "main-connect", &self.contact.address) {
            let loaded = &self.sources[0].loaded;
            let address = resolve_address(self.contact.address.trim())?;
            let participant = self.contact.participant(&loaded.files, self.contact.observes);
            self.child = Some(self.launch(loaded, &[], LaunchMode::Join { address, participant }, None)?);
        }
        Ok(())
    }
}
