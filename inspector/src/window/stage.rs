//! The frame on show, large, with its pivot and boxes. The scene's origin is the pivot.

use egui::emath::TSTransform;
use egui::{
    Align2, Color32, CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};
use tabor_formats::pack::{Frame, Marker, Pack, Point};
use tabor_ui::{Camera, SpriteStyle, Sprites, icon, theme};

use super::cost::PixelMap;
use super::look::ViewOptions;
use super::markers::MarkerTools;
use super::player::CurrentFrame;
use super::shown::Shown;
use crate::extent::Extent;

const ZOOMS: std::ops::RangeInclusive<f32> = 1.0 / 32.0..=64.0;
const MAX_FIT: f32 = 12.0;
const PIVOT_RADIUS: f32 = 9.0;
const BEFORE: Color32 = Color32::from_rgba_premultiplied(110, 30, 30, 110);
const AFTER: Color32 = Color32::from_rgba_premultiplied(30, 60, 110, 110);

#[derive(Default)]
pub struct Preview {
    /// None until the user steers; till then it fits the animation.
    camera: Option<Camera>,
    /// Where the pivot has been dragged to, in the scene, until the pack has it.
    dragged: Option<Pos2>,
    map: Option<PixelMap>,
    pub markers: MarkerTools,
}

/// What has been let go of, in the canvas's pixels.
pub enum Placed {
    Pivot(Point),
    Marker(Marker),
}

/// Whole screen pixels for each of the frame's, so that all come out the same size.
fn crisp(zoom: f32, pixels_per_point: f32) -> f32 {
    let pixels = zoom * pixels_per_point + 1e-3;
    (if pixels >= 1.0 { pixels.floor() } else { 1.0 / (1.0 / pixels).ceil() }) / pixels_per_point
}

impl Preview {
    pub fn forget_pack(&mut self) {
        // The origin has moved with the pivot; the picture should not.
        if let (Some(camera), Some(dragged)) = (&mut self.camera, self.dragged.take()) {
            camera.centre -= dragged.to_vec2();
        }
        self.map = None;
        self.markers.forget_draft();
    }

    /// Puts back what was dragged, since the recipe did not take it.
    pub fn cancel_drag(&mut self) {
        self.dragged = None;
        self.markers.forget_draft();
    }
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shown: Shown,
        now: &CurrentFrame,
        look: ViewOptions,
        sprites: &mut Sprites,
    ) -> Option<Placed> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Stage"));
        let to_screen = self.steer(ui, &response, shown.pack, now);
        look.paint_background(&painter, response.rect);
        draw(shown.pack, now, look, to_screen, &painter, sprites);

        let frame = now.frame;
        let pivot = now.frame.pivot_or_centre();
        let canvas = to_screen * TSTransform::from_translation(-vec2(pivot.x as f32, pivot.y as f32));
        let rect = frame.rect();
        let trimmed = canvas
            * Rect::from_min_size(pos2(rect.x as f32, rect.y as f32), vec2(rect.width as f32, rect.height as f32));
        if self.map.as_ref().map(|map| map.of) != look.overlay.map(|overlay| (frame.index(), overlay)) {
            let packed = shown.packed.and_then(|open| open.pack.frame(frame.index()));
            self.map = look.overlay.zip(packed).and_then(|(overlay, frame)| PixelMap::new(ui.ctx(), frame, overlay));
        }
        if let Some(map) = &self.map {
            painter.image(map.texture.id(), trimmed, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        if look.boxes {
            let whole = canvas
                * Rect::from_min_size(Pos2::ZERO, vec2(frame.canvas().width as f32, frame.canvas().height as f32));
            painter.rect_stroke(whole, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Outside);
            painter.rect_stroke(trimmed, 0.0, Stroke::new(1.0, theme::ACCENT), StrokeKind::Outside);
        }
        if let Some(at) = response.hover_pos().map(|pointer| (canvas.inverse() * pointer).floor()) {
            let index = rect.index_of(at.x as i32 as u32, at.y as i32 as u32);
            let about = self
                .map
                .as_ref()
                .zip(index.zip(shown.packed))
                .map_or(String::new(), |(map, (index, open))| format!(":  {}", map.describe(open, index)));
            theme::caption(
                &painter,
                response.rect.left_bottom() + vec2(10.0, -10.0),
                Align2::LEFT_BOTTOM,
                format!("{}, {}{about}", at.x, at.y),
            );
        }
        self.zoom_buttons(ui, response.rect, to_screen);
        let can_edit = shown.draft.is_some();
        let shows_pivot = look.pivot && !self.markers.is_adding();
        let moved = shows_pivot.then(|| self.pivot(ui, &painter, to_screen, frame, can_edit)).flatten();
        let shows_markers = look.markers || self.markers.is_adding();
        let marker = shows_markers.then(|| self.markers.on_stage(ui, &response, canvas, frame, can_edit)).flatten();
        let moved =
            moved.map(|by| Point { x: pivot.x.saturating_add(by.x as i32), y: pivot.y.saturating_add(by.y as i32) });
        moved.map(Placed::Pivot).or(marker.map(Placed::Marker))
    }

    fn steer(&mut self, ui: &Ui, response: &Response, pack: &Pack, now: &CurrentFrame) -> TSTransform {
        let all = now
            .animation
            .into_iter()
            .flat_map(|animation| &animation.directions)
            .flat_map(|direction| &direction.steps);
        // A sample of a very long animation shows well enough how much room it needs.
        let frames = all.take(2000).filter_map(|step| pack.frame(step.frame)).chain([now.frame]);
        let fit = Camera::fitting(Extent::of_pixels(frames).rect(), response.rect.shrink(30.0));
        let before = self.camera.unwrap_or(Camera { zoom: crisp(fit.zoom.min(MAX_FIT), ui.pixels_per_point()), ..fit });
        let mut camera = before;
        let buttons = [PointerButton::Middle, PointerButton::Secondary, PointerButton::Primary];
        camera.steer(ui, response, if self.markers.is_adding() { &buttons[..2] } else { &buttons }, ZOOMS);
        if camera != before {
            self.camera = Some(camera);
        }
        Camera { zoom: crisp(camera.zoom, ui.pixels_per_point()), ..camera }.transform(response.rect)
    }

    fn zoom_buttons(&mut self, ui: &mut Ui, screen: Rect, to_screen: TSTransform) {
        let corner =
            egui::UiBuilder::new().max_rect(screen.shrink(8.0)).layout(egui::Layout::right_to_left(egui::Align::Min));
        let ui = &mut ui.new_child(corner);
        let zoom = to_screen.scaling;
        let at = |zoom: f32| {
            Some(Camera {
                centre: to_screen.inverse() * screen.center(),
                zoom: zoom.clamp(*ZOOMS.start(), *ZOOMS.end()),
            })
        };
        if theme::icon_button(ui, icon::CORNERS_OUT, "Fit (F)", false).clicked() || theme::pressed(ui, Key::F) {
            self.camera = None;
        }
        if theme::icon_button(ui, icon::PLUS, "Zoom in", false).clicked() {
            self.camera = at((zoom * 1.5).max(zoom + zoom.min(1.0)));
        }
        if ui
            .add(egui::Button::new(format!("{:.0}%", zoom * 100.0)).min_size(vec2(56.0, 28.0)))
            .on_hover_text("Show at true size")
            .clicked()
        {
            self.camera = at(1.0);
        }
        if theme::icon_button(ui, icon::MINUS, "Zoom out", false).clicked() {
            self.camera = at(zoom / 1.5);
        }
    }

    /// Draws the pivot. Returns how far it has moved, when it is let go of.
    fn pivot(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        to_screen: TSTransform,
        frame: Frame,
        can_move: bool,
    ) -> Option<Pos2> {
        let at = to_screen * self.dragged.unwrap_or_default();
        let colour =
            if frame.pivot().is_some() || self.dragged.is_some() { Color32::WHITE } else { Color32::from_gray(190) };
        for stroke in [Stroke::new(3.5, Color32::from_black_alpha(170)), Stroke::new(1.5, colour)] {
            painter.circle_stroke(at, PIVOT_RADIUS - 3.0, stroke);
            for arm in [Vec2::X, Vec2::Y] {
                painter.line_segment([at - arm * (PIVOT_RADIUS + 2.0), at + arm * (PIVOT_RADIUS + 2.0)], stroke);
            }
        }
        let handle = ui.interact(
            Rect::from_center_size(at, Vec2::splat(2.5 * PIVOT_RADIUS)),
            ui.id().with("pivot"),
            Sense::drag(),
        );
        if !can_move {
            handle.on_hover_text("To move the pivot, open the art instead of the pack");
            return None;
        }
        let handle = theme::named(handle, "Drag to move the pivot").on_hover_cursor(CursorIcon::Move);
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            self.dragged = Some((to_screen.inverse() * pointer).round());
        }
        self.dragged.filter(|&moved| handle.drag_stopped() && moved != Pos2::ZERO)
    }
}

fn draw(
    pack: &Pack,
    now: &CurrentFrame,
    look: ViewOptions,
    to_screen: TSTransform,
    painter: &Painter,
    sprites: &mut Sprites,
) {
    let mut batch = sprites.batch(painter);
    let origin = to_screen * Pos2::ZERO;
    let style = SpriteStyle { team: look.team, ..SpriteStyle::at_zoom(to_screen.scaling) };
    if look.shadow {
        batch.shadow(now.frame, origin, style);
    }
    if look.onion_skin && now.steps.len() > 1 {
        for (ahead, tint) in [(now.steps.len() - 1, BEFORE), (1, AFTER)] {
            let ghost = pack.frame(now.steps[(now.step + ahead) % now.steps.len()].frame);
            if let Some(ghost) = ghost {
                batch.frame(ghost, origin, SpriteStyle { tint, ..style });
            }
        }
    }
    batch.frame(now.frame, origin, style);
}
