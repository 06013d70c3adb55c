//! What a scenario's scripts show a player: a line over the battlefield, and rings on the ground.

use egui::{Align2, Color32, FontId, Painter, Stroke, Ui, pos2, vec2};
use tabor_engine::{Game, PlayerId, Text};
use tabor_ui::{MapView, theme};

use crate::words::Translate;

/// A ring of up to this radius has its label over a man's head, and a larger one under its rim.
const SMALL: f32 = 2.0;

pub fn draw(ui: &Ui, painter: &Painter, game: &Game, view: &MapView, player: PlayerId) {
    let briefing = game.briefing(player);
    let translated = |given| Text::from_json(given).map(|text| ui.language().text(&text));
    for mark in briefing["marks"].as_array().into_iter().flatten() {
        let [x, y, radius] =
            [&mark["at"][0], &mark["at"][1], &mark["radius"]].map(|it| it.as_f64().unwrap_or(0.0) as f32);
        let at = pos2(x + 0.5, y + 0.5);
        let ink = if mark["isUrgent"] == true { theme::ERROR } else { theme::ACCENT };
        painter.line(view.circle(at, radius), Stroke::new(2.0, ink));
        let foot = if radius > SMALL {
            view.place(at + vec2(0.0, radius)) + vec2(0.0, 22.0)
        } else {
            view.place_above(at, 2.7) - vec2(0.0, 18.0)
        };
        if let Some(label) = translated(&mark["label"]) {
            theme::caption(painter, foot, Align2::CENTER_BOTTOM, label);
        }
    }
    if let Some(line) = translated(&briefing["line"]) {
        let galley =
            painter.layout(line.clone(), FontId::proportional(17.0), Color32::WHITE, view.screen.width() - 60.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(view.screen.center_bottom() - vec2(0.0, 14.0), galley.size());
        painter.rect_filled(rect.expand2(vec2(12.0, 5.0)), 6.0, Color32::from_black_alpha(200));
        painter.galley(rect.min, galley, Color32::WHITE);
        theme::painted_label(ui, rect, &line);
    }
}
