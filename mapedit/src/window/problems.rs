//! The list of what is wrong with the map and its mission.

use egui::{Button, RichText, ScrollArea, Ui};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Cell;
use tabor_maps::images::MissingFile;
use tabor_maps::map_problems;
use tabor_modkit::{MissionProblem, mission_problems, placed_problems};
use tabor_ui::{icon, theme};

use super::Editor;
use super::files::FileAction;
use super::mission::Tab;

const MAX_SHOWN: usize = 200;

/// A click on it leads to its trigger if it has one, and else to its place.
pub struct Problem {
    text: String,
    is_error: bool,
    at: Option<Cell>,
    trigger: Option<String>,
}

/// Without its file and line.
fn plain_text(diagnostic: &Diagnostic) -> String {
    diagnostic.help.as_ref().map_or(diagnostic.message.clone(), |help| format!("{}; {help}", diagnostic.message))
}

fn warning_text(text: impl std::fmt::Display) -> RichText {
    RichText::new(format!("{} {text}", icon::WARNING)).color(theme::WARNING).size(13.0)
}

impl Editor {
    fn mission_problems(&self) -> Vec<MissionProblem> {
        let map = self.document.map();
        let Some(project) = &self.project else { return Vec::new() };
        let left_out = project.left_out.iter().map(|warning| MissionProblem { at: None, diagnostic: warning.clone() });
        let mut found: Vec<MissionProblem> = left_out.collect();
        if let Some((read, file)) = self.mission.read.as_ref().zip(self.scenario_file.as_ref()) {
            found.extend(read.errors.iter().map(|error| MissionProblem { at: None, diagnostic: error.clone() }));
            if let Some((files, rules)) = &read.game
                && let Ok(place) = rules.scenario_named(&file.name)
            {
                found.extend(mission_problems(&rules.scenarios[place], files, rules, map));
            }
        }
        found.extend(placed_problems(map, &project.rules, self.scenario_players()));
        found
    }

    fn find_problems(&self) -> Vec<Problem> {
        let live_zones = &self.document.live_zones;
        let of_map = map_problems(self.document.map(), live_zones.land_zones(), &live_zones.spots, &self.library);
        let of_map = of_map.into_iter().map(|it| MissionProblem { at: Some(it.at), diagnostic: it.warning });
        let problem = |MissionProblem { at, diagnostic }: MissionProblem| {
            let own_name = self.scenario_file.as_ref().and_then(|own| own.path.file_name());
            let is_elsewhere = diagnostic.file.as_ref().is_some_and(|file| file.file_name() != own_name);
            let line = diagnostic.line.filter(|_| !is_elsewhere && at.is_none());
            let trigger = line.and_then(|line| self.mission.read.as_ref()?.trigger_at(line as usize)).cloned();
            let text = match &trigger {
                Some(trigger) => format!("{trigger}: {}", plain_text(&diagnostic)),
                None if is_elsewhere => diagnostic.to_string(),
                None => plain_text(&diagnostic),
            };
            Problem { text, is_error: diagnostic.is_error(), at, trigger }
        };
        self.mission_problems().into_iter().chain(of_map).map(problem).collect()
    }

    pub(super) fn problems(&mut self, ui: &mut Ui) {
        let revision = Some(self.document.live_zones.revision);
        if self.problems_revision != revision && !self.tool_state.is_down() && self.tool_state.pasting.is_none() {
            self.problems_revision = revision;
            self.problems = self.find_problems();
        }
        theme::section(ui, "Problems");
        if self.problems.is_empty() && self.missing.is_empty() && self.notes.is_empty() {
            ui.colored_label(theme::GOOD, format!("{} None", icon::CHECK));
        }
        let mut place = None;
        let mut sought = None;
        ScrollArea::vertical().id_salt("problems").max_height(150.0).auto_shrink([false, true]).show(ui, |ui| {
            for MissingFile { path, cause } in self.missing.iter().take(MAX_SHOWN) {
                ui.label(warning_text(cause).color(theme::ERROR));
                if ui.button(format!("{} Find it…", icon::MAGNIFYING_GLASS)).clicked() {
                    sought = Some(path.clone());
                }
            }
            for Problem { text, is_error, at, trigger } in self.problems.iter().take(MAX_SHOWN) {
                let text = warning_text(text).color(if *is_error { theme::ERROR } else { theme::WARNING });
                if at.is_none() && trigger.is_none() {
                    ui.label(text);
                } else if ui.add(Button::selectable(false, text).wrap()).on_hover_text("Go there").clicked() {
                    place = *at;
                    self.mission.tab = if trigger.is_some() { Tab::Triggers } else { Tab::Map };
                    self.mission.open_trigger.clone_from(trigger);
                }
            }
            self.notes.retain(|note| {
                !ui.add(Button::selectable(false, warning_text(plain_text(note))).wrap())
                    .on_hover_text("Dismiss")
                    .clicked()
            });
        });
        if let Some(at) = place {
            self.go_to(at);
        }
        if let Some(path) = sought {
            self.choose(FileAction::Find(path));
        }
        ui.add_space(4.0);
    }
}
