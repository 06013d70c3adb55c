//! The profiler's overlay: what each system and each script costs in a tick.

use std::path::Path;

use egui::{Align2, Color32, ProgressBar, RichText, Ui, vec2};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::write_file;
use tabor_session::Profiler;

use crate::words::Translate;

const TICKS_AVERAGED: usize = 50;
const MAX_ROWS: usize = 16;

/// Returns what came of exporting a trace to `folder`, if that was asked for.
pub fn show(ui: &Ui, profiler: &Profiler, folder: &Path) -> Option<Result<String, Diagnostic>> {
    let parts = profiler.recent(TICKS_AVERAGED);
    let area = ui.available_rect_before_wrap();
    let whole = parts.iter().fold(0.0, |sum, (_, milliseconds)| sum + milliseconds);
    let overlay =
        egui::Area::new("profiler".into()).pivot(Align2::RIGHT_TOP).fixed_pos(area.right_top() + vec2(-10.0, 10.0));
    let contents = |ui: &mut Ui| {
        ui.set_width(330.0);
        ui.strong(ui.phrase_with("profiler-tick", &[("milliseconds", &format!("{whole:.2}"))]));
        ui.spacing_mut().item_spacing.y = 2.0;
        for (name, milliseconds) in parts.iter().take(MAX_ROWS) {
            let text = RichText::new(format!("{milliseconds:.3}  {name}")).monospace().size(11.5).color(Color32::WHITE);
            let bar = ProgressBar::new((milliseconds / whole.max(1e-9)) as f32).text(text).desired_height(16.0);
            ui.add(bar.corner_radius(2.0).fill(Color32::from_rgb(58, 84, 122)));
        }
        ui.add_space(4.0);
        ui.button(ui.phrase("profiler-export")).on_hover_text(ui.phrase("profiler-format")).clicked()
    };
    overlay.show(ui.ctx(), |ui| egui::Frame::popup(ui.style()).show(ui, contents).inner).inner.then(|| {
        let path = folder.join("trace.json");
        write_file(&path, profiler.trace().as_bytes())
            .map(|()| ui.phrase_with("profiler-wrote", &[("path", &path.display())]))
    })
}
