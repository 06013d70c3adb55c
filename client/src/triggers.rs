//! For a mission's maker: which triggers have fired, and what each of the others waits for.

use egui::{RichText, ScrollArea, Ui};
use tabor_engine::{Game, TriggerReport};
use tabor_ui::{icon, theme};

use crate::words::Translate;

pub fn show(ui: &mut Ui, game: &Game) {
    theme::section(ui, &ui.phrase("triggers"));
    let reports = game.trigger_reports();
    if reports.is_empty() {
        ui.weak(ui.phrase("triggers-none"));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for TriggerReport { name, firings, fired, is_on, waits_for } in reports {
            let (symbol, ink) = match (firings, is_on) {
                (1.., _) => (icon::CHECK_CIRCLE, theme::GOOD),
                (_, true) => (icon::HOURGLASS, theme::WARNING),
                (_, false) => (icon::PAUSE_CIRCLE, ui.visuals().weak_text_color()),
            };
            ui.add_space(7.0);
            ui.colored_label(ink, format!("{symbol} {name}"));
            let lines = [
                (firings > 0).then(|| ui.phrase_with("trigger-fired", &[("count", &firings), ("time", &fired)])),
                waits_for.map(|condition| ui.phrase_with("trigger-waits", &[("condition", &condition)])),
                (!is_on && firings == 0).then(|| ui.phrase("trigger-off")),
            ];
            for line in lines.into_iter().flatten() {
                ui.label(RichText::new(line).size(12.5));
            }
        }
        for (name, counter) in game.mission().counters.iter().zip(&game.state.counters) {
            ui.add_space(7.0);
            ui.label(format!("{} {name}: {}", icon::HASH, counter.value));
        }
    });
}
