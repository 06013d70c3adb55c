//! The list of what is wrong with the map.

use egui::{Button, RichText, ScrollArea, Ui};
use tabor_maps::images::MissingFile;
use tabor_maps::{MapProblem, map_problems};
use tabor_ui::{icon, theme};

use super::Editor;
use super::files::FileAction;

const MAX_SHOWN: usize = 200;

fn warning_text(text: impl std::fmt::Display) -> RichText {
    RichText::new(format!("{} {text}", icon::WARNING)).color(theme::WARNING).size(13.0)
}

impl Editor {
    pub(super) fn problems(&mut self, ui: &mut Ui) {
        let live_zones = &self.document.live_zones;
        if self.problems_revision != Some(live_zones.revision) && !self.tool_state.is_down() {
            self.problems_revision = Some(live_zones.revision);
            self.problems =
                map_problems(self.document.map(), live_zones.land_zones(), &live_zones.spots, &self.library);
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
            for MapProblem { at, warning } in self.problems.iter().take(MAX_SHOWN) {
                if ui.add(Button::selectable(false, warning_text(warning)).wrap()).on_hover_text("Go there").clicked() {
                    place = Some(*at);
                }
            }
            self.notes.retain(|note| {
                let text = [Some(&note.message), note.help.as_ref()]
                    .into_iter()
                    .flatten()
                    .cloned()
                    .collect::<Vec<_>>()
                    .join("; ");
                !ui.add(Button::selectable(false, warning_text(text)).wrap()).on_hover_text("Dismiss").clicked()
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
