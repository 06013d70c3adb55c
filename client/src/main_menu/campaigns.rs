//! The campaigns, each a list of missions.

use egui::{Frame, RichText, Ui};
use tabor_engine::Setup;
use tabor_formats::diagnostic::Diagnostics;
use tabor_session::{LaunchMode, NewGame, Seating};
use tabor_ui::{icon, theme};

use super::MainMenu;
use crate::progress;
use crate::words::Translate;

impl MainMenu {
    pub(super) fn campaigns(&mut self, ui: &mut Ui) -> Result<(), Diagnostics> {
        let mut chosen = None;
        let mut all = self.sources.iter().flat_map(|source| source.campaigns().map(move |it| (source, it))).peekable();
        if all.peek().is_none() {
            ui.weak(ui.phrase("main-no-campaigns"));
        }
        for (source, campaign) in all {
            let language = &source.words.language;
            ui.heading(language.title("campaign", &campaign.name, &campaign.title));
            ui.weak(language.attribute("campaign", &campaign.name, "description", &campaign.description));
            let mut has_next = false;
            for (scenario, number) in campaign.missions.iter().map(|&place| &source.rules.scenarios[place]).zip(1..) {
                let is_won = self.won.contains(&progress::key(&source.loaded.files, scenario));
                let is_next = !is_won && !std::mem::replace(&mut has_next, true);
                let title = source.title(scenario);
                Frame::group(ui.style()).fill(ui.visuals().panel_fill).inner_margin(12).show(ui, |ui| {
                    ui.set_width(ui.available_width().min(720.0));
                    ui.horizontal(|ui| {
                        let play = theme::large_button(ui, icon::PLAY, &ui.phrase("main-play"), is_next);
                        if theme::named(play, &ui.phrase_with("main-play-this", &[("title", &title)])).clicked() {
                            chosen = Some((source, scenario.name.clone()));
                        }
                        ui.add_space(8.0);
                        ui.vertical(|ui| {
                            ui.horizontal(|ui| {
                                ui.label(RichText::new(format!("{number}. {title}")).size(16.0).strong());
                                if is_won {
                                    ui.colored_label(theme::GOOD, format!("{} {}", icon::CHECK, ui.phrase("main-won")));
                                }
                            });
                            ui.add(egui::Label::new(source.description(scenario)).wrap());
                        });
                    });
                });
            }
            ui.add_space(18.0);
        }
        let Some((source, scenario)) = chosen else { return Ok(()) };
        let players = Seating { has_person: true, ..Seating::default() }.choices();
        let setup = Setup { files: source.loaded.files.clone(), scenario, seed: 1, players, ..Setup::default() };
        let mode = LaunchMode::Alone { game: NewGame::create(setup, &source.loaded.library)?, observes: false };
        self.child = Some(self.launch(&source.loaded, &source.paths, mode, None)?);
        Ok(())
    }
}
