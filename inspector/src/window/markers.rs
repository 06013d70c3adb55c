//! Points and boxes on the frame on show: drawn and dragged on the stage, and listed beside it.

use egui::emath::TSTransform;
use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Frame, Marker, Point};
use tabor_packer::editing::{Draft, NINE_SLICE, Reach, Spot};
use tabor_ui::{icon, theme};

use super::edits::Edits;
use super::player::CurrentFrame;
use super::widgets::{number, remove_button, text};

const POINT_COLOUR: Color32 = Color32::from_rgb(110, 220, 255);
const BOX_COLOUR: Color32 = Color32::from_rgb(255, 130, 200);
const NAME_WIDTH: f32 = 76.0;
const HANDLE: f32 = 14.0;
const PLACES: std::ops::RangeInclusive<i32> = -32_768..=32_768;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Point,
    Box,
    NineSlice,
}

#[derive(Default)]
pub struct MarkerTools {
    pub reach: Reach,
    /// What the next click or drag on the stage adds.
    tool: Option<Tool>,
    /// One that is being dragged, until the draft has it.
    moved: Option<Marker>,
    /// Where the drag began on the canvas, and the marker as it was then.
    grabbed: Option<(Pos2, Marker)>,
}

fn rect_of(marker: &Marker) -> Rect {
    Rect::from_min_size(pos2(marker.x as f32, marker.y as f32), vec2(marker.width as f32, marker.height as f32))
}

/// The box between two corners.
fn spanning(name: &str, a: Pos2, b: Pos2) -> Marker {
    let rect = Rect::from_two_pos(a.round(), b.round());
    Marker::new(
        name,
        (rect.min.x as i32, rect.min.y as i32),
        ((rect.width() as u32).max(1), (rect.height() as u32).max(1)),
    )
}

fn paint(painter: &Painter, to_screen: TSTransform, marker: &Marker) {
    let rect = to_screen * rect_of(marker);
    let outline = Stroke::new(3.5, Color32::from_black_alpha(150));
    if marker.is_point() {
        painter.circle(rect.min, 4.5, POINT_COLOUR, Stroke::new(1.5, outline.color));
    } else {
        for stroke in [outline, Stroke::new(1.5, BOX_COLOUR)] {
            painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Middle);
        }
    }
    theme::caption(painter, rect.min + vec2(10.0, -7.0), Align2::LEFT_BOTTOM, &marker.name);
}

impl MarkerTools {
    pub fn is_adding(&self) -> bool {
        self.tool.is_some()
    }

    pub fn forget_draft(&mut self) {
        if self.grabbed.is_none() {
            self.moved = None;
        }
    }

    pub fn spot<'a>(&self, now: &CurrentFrame<'a>) -> Spot<'a> {
        Spot { frame: now.frame.index(), animation: now.animation, reach: self.reach }
    }

    /// Draws the frame's markers. Returns one that has been added or moved, when it is let go of.
    pub fn on_stage(
        &mut self,
        ui: &Ui,
        stage: &Response,
        to_screen: TSTransform,
        frame: Frame,
        can_edit: bool,
    ) -> Option<Marker> {
        let painter = ui.painter_at(stage.rect);
        let is_moved = |marker: &&Marker| self.moved.as_ref().is_some_and(|moved| moved.name == marker.name);
        for marker in frame.markers().iter().filter(|marker| !is_moved(marker)).chain(&self.moved) {
            paint(&painter, to_screen, marker);
        }
        if !can_edit {
            return None;
        }
        if let Some(tool) = self.tool {
            return self.add(ui, stage, to_screen, frame, tool);
        }
        let mut dropped = None;
        for marker in frame.markers() {
            let rect =
                to_screen * rect_of(self.moved.as_ref().filter(|moved| moved.name == marker.name).unwrap_or(marker));
            let resizing = Some((rect.max, true)).filter(|_| !marker.is_point());
            for (corner, resizes) in [(rect.min, false)].into_iter().chain(resizing) {
                if !marker.is_point() {
                    painter.rect_filled(Rect::from_center_size(corner, Vec2::splat(7.0)), 1.0, BOX_COLOUR);
                }
                dropped = dropped.or(self.drag(ui, to_screen, marker, corner, resizes));
            }
        }
        dropped
    }

    fn drag(
        &mut self,
        ui: &Ui,
        to_screen: TSTransform,
        marker: &Marker,
        corner: Pos2,
        resizes: bool,
    ) -> Option<Marker> {
        let name = format!("Drag to {} {}", if resizes { "resize" } else { "move" }, marker.name);
        let handle =
            ui.interact(Rect::from_center_size(corner, Vec2::splat(HANDLE)), ui.id().with(&name), Sense::drag());
        let handle = theme::named(handle, &name).on_hover_cursor(if resizes {
            CursorIcon::ResizeNwSe
        } else {
            CursorIcon::Move
        });
        if let Some(pointer) =
            handle.interact_pointer_pos().filter(|_| handle.dragged()).map(|at| to_screen.inverse() * at)
        {
            let pressed = ui.input(|input| input.pointer.press_origin()).map_or(pointer, |at| to_screen.inverse() * at);
            let (start, old) = self.grabbed.get_or_insert((pressed, marker.clone()));
            let rect = rect_of(old);
            let by = (pointer - *start).round();
            let moved = Marker::new(
                &old.name,
                ((rect.min.x + by.x) as i32, (rect.min.y + by.y) as i32),
                (old.width, old.height),
            );
            self.moved = Some(if resizes { spanning(&old.name, rect.min, rect.max + by) } else { moved });
        }
        if !handle.drag_stopped() {
            return None;
        }
        let old = self.grabbed.take().map(|(_, old)| old);
        self.moved = self.moved.take().filter(|moved| Some(moved) != old.as_ref());
        self.moved.clone()
    }

    fn add(&mut self, ui: &Ui, stage: &Response, to_screen: TSTransform, frame: Frame, tool: Tool) -> Option<Marker> {
        let (stem, hint) = match tool {
            Tool::Point => ("point", "Click where the point goes"),
            Tool::Box => ("box", "Drag out the box"),
            Tool::NineSlice => (NINE_SLICE, "Drag out the middle, which stretches"),
        };
        theme::caption(&ui.painter_at(stage.rect), stage.rect.center_top() + vec2(0.0, 14.0), Align2::CENTER_TOP, hint);
        if stage.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let mut names = (1..).map(|copy| if copy == 1 { stem.to_owned() } else { format!("{stem}{copy}") });
        let name = names.find(|name| tool == Tool::NineSlice || frame.marker(name).is_none())?;
        if let Some(pointer) = stage.interact_pointer_pos().map(|pointer| to_screen.inverse() * pointer) {
            let point = Marker::new(&name, (pointer.x.round() as i32, pointer.y.round() as i32), (0, 0));
            let (start, _) = self.grabbed.get_or_insert((pointer, point.clone()));
            self.moved = Some(if tool == Tool::Point { point } else { spanning(&name, *start, pointer) });
        }
        let is_done = stage.drag_stopped() || stage.clicked() && tool == Tool::Point;
        if is_done || stage.clicked() {
            self.grabbed = None;
        }
        if theme::pressed(ui, egui::Key::Escape) || stage.clicked() && !is_done {
            self.moved = None;
            self.grabbed = None;
            self.tool = self.tool.filter(|_| stage.clicked());
        }
        if !is_done {
            return None;
        }
        self.tool = None;
        self.moved.clone()
    }

    /// The pivot and the markers as numbers, and the buttons that add more.
    pub fn panel(&mut self, ui: &mut Ui, draft: &Draft, now: &CurrentFrame, edits: &mut Edits) {
        theme::section(ui, "Pivot, points and boxes");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.weak("For").on_hover_text("Which frames get what you place");
            for (reach, name) in
                [(Reach::Sprite, "All frames"), (Reach::Animation, "Animation"), (Reach::Frame, "One frame")]
            {
                let label = ui.selectable_value(&mut self.reach, reach, egui::RichText::new(name).size(13.0));
                ui.ctx().accesskit_node_builder(label.id, |node| node.set_label(format!("Place for: {name}")));
            }
        });
        let spot = self.spot(now);
        let pivot = now.frame.pivot_or_centre();
        ui.horizontal(|ui| {
            row_name(ui, "Pivot");
            let x = number(ui, "Pivot's x", pivot.x, PLACES, "").map(|x| Point { x, ..pivot });
            let y = number(ui, "Pivot's y", pivot.y, PLACES, "").map(|y| Point { y, ..pivot });
            if let Some(pivot) = x.or(y) {
                edits.change(|recipe| draft.set_pivot(recipe, spot, pivot));
            }
            if now.frame.pivot().is_none() {
                ui.weak("the centre");
            } else if remove_button(ui, "the pivot") {
                edits.change(|recipe| draft.remove_pivot(recipe, spot));
            }
        });
        for marker in now.frame.markers() {
            marker_row(ui, draft, spot, now.frame, marker, edits);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (tool, name) in [(Tool::Point, "Point"), (Tool::Box, "Box"), (Tool::NineSlice, "Nine-slice")] {
                let is_on = self.tool == Some(tool);
                if ui.add(egui::Button::new(format!("{} {name}", icon::PLUS)).selected(is_on)).clicked() {
                    self.tool = (!is_on).then_some(tool);
                }
            }
        });
    }
}

/// As wide as a marker's name, so that the numbers line up.
fn row_name(ui: &mut Ui, name: impl Into<egui::WidgetText>) {
    let width = ui.label(name).rect.width();
    ui.add_space(NAME_WIDTH - width);
}

fn marker_row(ui: &mut Ui, draft: &Draft, spot: Spot, frame: Frame, marker: &Marker, edits: &mut Edits) {
    let name = &marker.name;
    let elsewhere =
        || Diagnostic::new(format!("{name:?} comes from the art's file or from defaults")).with_help("change it there");
    let mut new = marker.clone();
    ui.horizontal(|ui| {
        if let Some(renamed) =
            text(ui, &format!("Name of {name}"), name, "", NAME_WIDTH).filter(|name| !name.is_empty())
        {
            edits.try_change(|recipe| {
                if frame.marker(&renamed).is_some() {
                    return Err(Diagnostic::new(format!("there is a {renamed:?} already")));
                }
                let before = recipe.clone();
                draft.rename_marker(recipe, name, &renamed);
                if *recipe == before { Err(elsewhere()) } else { Ok(()) }
            });
        }
        new.x = number(ui, &format!("x of {name}"), marker.x, PLACES, "").unwrap_or(marker.x);
        new.y = number(ui, &format!("y of {name}"), marker.y, PLACES, "").unwrap_or(marker.y);
        if remove_button(ui, name) {
            edits
                .try_change(|recipe| if draft.remove_marker(recipe, spot, marker) { Ok(()) } else { Err(elsewhere()) });
        }
    });
    if !marker.is_point() {
        ui.horizontal(|ui| {
            row_name(ui, egui::RichText::new("size").weak());
            new.width = number(ui, &format!("Width of {name}"), marker.width, 1..=32_768, "").unwrap_or(marker.width);
            new.height =
                number(ui, &format!("Height of {name}"), marker.height, 1..=32_768, "").unwrap_or(marker.height);
        });
    }
    if new != *marker {
        edits.change(|recipe| draft.set_marker(recipe, spot, &new));
    }
}
