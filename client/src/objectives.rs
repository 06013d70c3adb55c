//! The mission's objectives: a list in a corner, and their regions on the ground.

use egui::{Align2, Area, Button, Color32, Frame, Painter, RichText, Stroke, Ui, vec2};
use tabor_engine::rules::mission::Objective;
use tabor_engine::state::ObjectiveState;
use tabor_engine::{Game, PlayerId};
use tabor_formats::map::Cell;
use tabor_ui::{MapView, icon, theme};

use crate::words::Translate;

const WIDTH: f32 = 300.0;

/// One who only watches is shown everybody's.
fn shown(game: &Game, player: PlayerId) -> impl Iterator<Item = (&Objective, ObjectiveState)> {
    let all = game.mission().objectives.iter().zip(game.state.objectives.iter().map(|progress| progress.state));
    all.filter(move |(objective, state)| {
        *state != ObjectiveState::HIDDEN
            && (player == PlayerId::NOBODY || [player, PlayerId::NOBODY].contains(&objective.player))
    })
}

/// Returns the place of one that has been clicked.
pub fn list(ui: &mut Ui, game: &Game, player: PlayerId) -> Option<Cell> {
    let mut clicked = None;
    for (objective, state) in shown(game, player) {
        let (symbol, ink) = match state {
            ObjectiveState::DONE => (icon::CHECK_CIRCLE, theme::GOOD),
            ObjectiveState::FAILED => (icon::X_CIRCLE, theme::ERROR),
            _ if objective.region.is_some() => (icon::MAP_PIN, Color32::WHITE),
            _ => (icon::CIRCLE, Color32::WHITE),
        };
        let text = RichText::new(format!("{symbol} {}", ui.language().text(&objective.text))).color(ink);
        let line = ui.add(Button::new(text).frame(false).wrap());
        if let Some(region) = objective.region
            && line.on_hover_text(ui.phrase("objective-show")).clicked()
        {
            clicked = Some(game.middle_of_region(region));
        }
    }
    clicked
}

/// Returns the place that the player wants to look at.
pub fn show(ui: &Ui, painter: &Painter, game: &Game, view: &MapView, player: PlayerId) -> Option<Cell> {
    shown(game, player).next()?;
    let open = shown(game, player).filter(|(_, state)| *state == ObjectiveState::OPEN);
    for &area in open.filter_map(|(objective, _)| objective.region).flat_map(|region| game.region(region)) {
        painter.extend(egui::Shape::dashed_line(&view.outline(area), Stroke::new(2.5, theme::ACCENT), 10.0, 8.0));
    }
    let corner =
        Area::new("objectives".into()).pivot(Align2::RIGHT_TOP).fixed_pos(view.screen.right_top() + vec2(-10.0, 10.0));
    let plate = Frame::NONE.fill(Color32::from_black_alpha(190)).corner_radius(6).inner_margin(10);
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH.min(view.screen.width() / 3.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.colored_label(theme::ACCENT, ui.phrase("objectives"));
        list(ui, game, player)
    };
    corner.show(ui.ctx(), |ui| plate.show(ui, contents).inner).inner
}
