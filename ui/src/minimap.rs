//! The whole map in a corner, with the part on the screen outlined.

use egui::{Color32, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2};
use tabor_formats::library::Library;
use tabor_formats::map::Map;

use super::{Camera, MapDrawing, MapView, theme};

pub struct Minimap<'a> {
    pub response: Response,
    pub painter: Painter,
    /// From above, or in the projection of the map's tiles.
    pub view: MapView<'a>,
}

impl<'a> Minimap<'a> {
    /// Draws the map in a square of `side`. What else is to show goes on [`Self::painter`].
    pub fn new(ui: &mut Ui, side: f32, map: &'a Map, drawing: &mut MapDrawing, library: &Library) -> Self {
        let (response, painter) = ui.allocate_painter(Vec2::splat(side), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Minimap"));
        let camera = Camera::fitting(MapView::scene_of(map, false), response.rect);
        let view = MapView::new(map, camera, response.rect, false);
        painter.rect_filled(response.rect, 3.0, theme::BACKDROP);
        drawing.draw_overview(&painter, &view, library);
        Self { response, painter, view }
    }

    /// The place on the map that is being pressed.
    pub fn pressed(&self) -> Option<Pos2> {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(self.view.map.width() as f32, self.view.map.height() as f32));
        self.response.interact_pointer_pos().map(|pointer| whole.clamp(self.view.ground_at(pointer)))
    }

    pub fn outline(&self, view: &MapView) {
        let [min, max] = [view.screen.min, view.screen.max].map(|corner| self.view.place(view.ground_at(corner)));
        let shown = Rect::from_two_pos(min, max).intersect(self.view.whole_map());
        self.painter.rect_stroke(shown, 0.0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Inside);
    }
}
