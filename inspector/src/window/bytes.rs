//! Where a pack's bytes go: by part, by animation, by frame, and into the dictionary.

use std::cmp::Reverse;

use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};
use tabor_formats::pack::Frame;
use tabor_formats::units::{ByteSize, Count};
use tabor_ui::{Sprites, theme};

use super::grid;
use super::look::ViewOptions;
use super::shown::OpenPack;

const MAX_BARS: usize = 24;

/// Returns the frame that was clicked.
pub fn show(ui: &mut Ui, open: &OpenPack, sprites: &mut Sprites) -> Option<usize> {
    let report = &open.report;
    let mut picked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.heading(format!("{} on disk", ByteSize(report.packed_bytes)));
        ui.weak(format!(
            "{} more in memory while open. As trimmed RGBA it would be {}.",
            ByteSize(report.memory_bytes),
            ByteSize(report.rgba_bytes)
        ));
        ui.columns(2, |columns| {
            let parts = report.bytes.labelled().map(|(name, bytes)| (name, bytes, None));
            bars(&mut columns[0], "By part", parts.into(), report.packed_bytes);
            let first_frame = |name: &str| Some(open.pack.animation(name)?.directions[0].steps[0].frame);
            let animations = report
                .animations
                .iter()
                .map(|animation| (&animation.name[..], animation.bytes, first_frame(&animation.name)));
            picked = bars(&mut columns[0], "By animation", animations.collect(), report.packed_bytes);
            let frames = report.largest_frames.iter().map(|frame| (&frame.name[..], frame.bytes, Some(frame.index)));
            picked = picked.or(bars(&mut columns[1], "Largest frames", frames.collect(), report.packed_bytes));
        });
        theme::section(ui, &format!("The dictionary: {} that the others copy from", Count(open.keys.len(), "frame")));
        let keys: Vec<Frame> = open.keys.iter().filter_map(|&frame| open.pack.frame(frame)).collect();
        for row in keys.chunks(grid::columns(ui)) {
            picked = picked.or(grid::row(ui, row, &[], ViewOptions::default(), sprites));
        }
    });
    picked
}

/// Each row has a name, its bytes and a frame to go to. The largest come first.
fn bars(ui: &mut Ui, title: &str, mut rows: Vec<(&str, u64, Option<usize>)>, total: u64) -> Option<usize> {
    rows.sort_by_key(|&(_, bytes, _)| Reverse(bytes));
    let largest = rows.first()?.1.max(1);
    let mut picked = None;
    theme::section(ui, title);
    ui.spacing_mut().item_spacing.y = 3.0;
    for &(name, bytes, frame) in rows.iter().take(MAX_BARS) {
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), 21.0),
            if frame.is_some() { Sense::click() } else { Sense::hover() },
        );
        let figure = format!("{}    {:.1}%", ByteSize(bytes), 100.0 * bytes as f64 / total as f64);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{name}: {figure}")));
        let painter = ui.painter_at(rect);
        let font = FontId::proportional(13.0);
        painter.rect_filled(rect, 3.0, theme::BACKDROP);
        let fill = if response.hovered() && frame.is_some() {
            Color32::from_rgb(84, 118, 164)
        } else {
            Color32::from_rgb(58, 84, 122)
        };
        painter.rect_filled(
            Rect::from_min_size(rect.min, rect.size() * vec2(bytes as f32 / largest as f32, 1.0)),
            3.0,
            fill,
        );
        let taken = painter.text(
            rect.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            figure,
            font.clone(),
            Color32::from_gray(225),
        );
        let for_name = ui.painter_at(rect.with_max_x(taken.left() - 8.0));
        for_name.text(rect.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, name, font, Color32::WHITE);
        picked = picked.or(frame.filter(|_| response.clicked()));
    }
    if rows.len() > MAX_BARS {
        ui.weak(format!("and {} smaller", rows.len() - MAX_BARS));
    }
    picked
}
