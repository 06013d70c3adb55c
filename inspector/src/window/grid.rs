//! Frames as thumbnails. Only the rows in view are laid out and decoded.

use egui::{
    Align2, Color32, FontId, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use tabor_formats::pack::Frame;
use tabor_formats::units::ByteSize;
use tabor_ui::{SpriteStyle, Sprites, theme};

use super::look::ViewOptions;
use crate::extent::Extent;

const CELL: Vec2 = vec2(112.0, 130.0);
const PICTURE_HEIGHT: f32 = 96.0;
const CAPTION_LETTERS: usize = 17;

/// Returns the frame that was clicked. The `selected` ones are numbered.
pub fn show(
    ui: &mut Ui,
    frames: &[Frame],
    selected: &[usize],
    look: ViewOptions,
    sprites: &mut Sprites,
) -> Option<usize> {
    if frames.is_empty() {
        ui.weak("No frame has that in its name.");
    }
    let columns = columns(ui);
    let mut picked = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, CELL.y, frames.len().div_ceil(columns), |ui, rows| {
        for row in frames.chunks(columns).skip(rows.start).take(rows.len()) {
            picked = picked.or(self::row(ui, row, selected, look, sprites));
        }
    });
    picked
}

pub fn columns(ui: &Ui) -> usize {
    ((ui.available_width() / (CELL.x + ui.spacing().item_spacing.x)) as usize).max(1)
}

pub fn row(
    ui: &mut Ui,
    frames: &[Frame],
    selected: &[usize],
    look: ViewOptions,
    sprites: &mut Sprites,
) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        for &frame in frames {
            let place = selected.iter().position(|&other| other == frame.index());
            if thumbnail(ui, frame, place, look, sprites) {
                clicked = Some(frame.index());
            }
        }
    });
    clicked
}

/// Returns whether it was clicked. `place` is its place in the selection.
fn thumbnail(ui: &mut Ui, frame: Frame, place: Option<usize>, look: ViewOptions, sprites: &mut Sprites) -> bool {
    let (cell, response) = ui.allocate_exact_size(CELL, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, frame.name()));
    if !ui.is_rect_visible(cell) {
        return false;
    }
    let picture = Rect::from_min_size(cell.min, vec2(CELL.x, PICTURE_HEIGHT));
    let painter = ui.painter();
    look.paint_background(painter, picture);
    let extent = Extent::of_pixels([frame].into_iter()).rect();
    let fit = |size: Vec2| ((picture.size() - vec2(8.0, 8.0)) / size.max(Vec2::splat(1.0))).min_elem();
    // Only a small canvas is enlarged, so that the frames of an animation are at one scale.
    let canvas = vec2(frame.canvas().width as f32, frame.canvas().height as f32);
    let zoom = fit(canvas).floor().clamp(1.0, 4.0).min(fit(extent.size()));
    let style = SpriteStyle { team: look.team, ..SpriteStyle::at_zoom(zoom) };
    let mut batch = sprites.batch(painter);
    let at = (picture.center() - extent.center().to_vec2() * style.zoom).round();
    if look.shadow {
        batch.shadow(frame, at, style);
    }
    batch.frame(frame, at, style);
    drop(batch);
    if response.hovered() || place.is_some() {
        let width = if place.is_some() { 3.0 } else { 1.5 };
        painter.rect_stroke(picture, 0.0, Stroke::new(width, theme::ACCENT), StrokeKind::Inside);
    }
    if let Some(place) = place {
        theme::caption(painter, picture.min + vec2(9.0, 7.0), Align2::LEFT_TOP, place);
    }
    // Names differ most at their ends.
    let excess = frame.name().chars().count().saturating_sub(CAPTION_LETTERS);
    let name: String = (excess > 0).then_some('…').into_iter().chain(frame.name().chars().skip(excess)).collect();
    // A draft's frames take no bytes.
    let bytes = match frame.image().len {
        _ if frame.is_mirrored() => "mirror image".into(),
        0 => String::new(),
        bytes => ByteSize(bytes.into()).to_string(),
    };
    for (line, text, grey) in [(0.0, name, 220), (15.0, bytes, 140)] {
        painter.text(
            picture.center_bottom() + vec2(0.0, 3.0 + line),
            Align2::CENTER_TOP,
            text,
            FontId::proportional(11.5),
            Color32::from_gray(grey),
        );
    }
    response.on_hover_text(frame.name()).clicked()
}
