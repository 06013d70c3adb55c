//! Pan and zoom over a flat scene.

use std::ops::RangeInclusive;

use egui::emath::TSTransform;
use egui::{PointerButton, Pos2, Rect, Response, Ui, Vec2};

/// Points of scrolling that double the zoom.
const SCROLL_PER_DOUBLING: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place in the scene that shows in the middle.
    pub centre: Pos2,
    /// Points on the screen for one unit of the scene.
    pub zoom: f32,
}

impl Camera {
    pub fn fitting(scene: Rect, screen: Rect) -> Self {
        Self { centre: scene.center(), zoom: (screen.size() / scene.size().max(Vec2::splat(1.0))).min_elem().max(1e-4) }
    }

    /// From the scene to the screen. The scene's origin lands on a whole point, which keeps pixels crisp.
    pub fn transform(self, screen: Rect) -> TSTransform {
        TSTransform::new((screen.center().to_vec2() - self.centre.to_vec2() * self.zoom).round(), self.zoom)
    }

    /// Zooms with the wheel about the pointer, and pans by a drag with one of `buttons`.
    pub fn steer(&mut self, ui: &Ui, response: &Response, buttons: &[PointerButton], zooms: RangeInclusive<f32>) {
        if buttons.iter().any(|&button| response.dragged_by(button)) {
            self.centre -= response.drag_delta() / self.zoom;
        }
        if let Some(pointer) = response.hover_pos() {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_PER_DOUBLING).exp2());
            if factor != 1.0 {
                let from_centre = pointer - response.rect.center();
                let zoom = (self.zoom * factor).clamp(*zooms.start(), *zooms.end());
                self.centre += from_centre / self.zoom - from_centre / zoom;
                self.zoom = zoom;
            }
        }
    }
}
