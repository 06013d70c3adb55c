//! The whole map in a corner, with the part on the screen outlined.

use egui::{Color32, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use tabor_maps::pixels;

use super::{MapView, Tiles, theme};

pub struct Minimap {
    pub response: Response,
    pub painter: Painter,
    /// The map's place on the screen.
    pub rect: Rect,
    scale: f32,
}

impl Minimap {
    /// Draws the terrain in a square of `side`. What else is to show goes on [`Self::painter`].
    pub fn new(ui: &mut Ui, side: f32, view: &MapView, terrain: &mut Tiles) -> Self {
        let (response, painter) = ui.allocate_painter(Vec2::splat(side), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Minimap"));
        let size = vec2(view.map.width() as f32, view.map.height() as f32);
        let scale = side / size.max_elem();
        let (texture, uv) = terrain.overview(ui.ctx(), view.map, &|patch| pixels::terrain(view.map, patch));
        let rect = Rect::from_center_size(response.rect.center(), size * scale);
        painter.rect_filled(response.rect, 3.0, theme::BACKDROP);
        painter.image(texture, rect, uv, Color32::WHITE);
        Self { response, painter, rect, scale }
    }

    pub fn place(&self, at: Pos2) -> Pos2 {
        self.rect.min + at.to_vec2() * self.scale
    }

    /// The place on the map that is being pressed.
    pub fn pressed(&self) -> Option<Pos2> {
        self.response
            .interact_pointer_pos()
            .map(|pointer| ((self.rect.clamp(pointer) - self.rect.min) / self.scale).to_pos2())
    }

    pub fn outline(&self, view: &MapView) {
        let [min, max] = [view.screen.min, view.screen.max].map(|corner| self.place(view.ground_at(corner)));
        self.painter.rect_stroke(
            Rect::from_two_pos(min, max).intersect(self.rect),
            0.0,
            Stroke::new(1.5, Color32::WHITE),
            StrokeKind::Inside,
        );
    }
}
