//! The panel of choices for how frames are shown, and the facts of the one on show.

use egui::{Color32, Grid, Painter, Rect, Ui, pos2, vec2};
use tabor_formats::pack::Frame;
use tabor_formats::units::ByteSize;
use tabor_maps::TEAMS;
use tabor_ui::theme;

use super::cost::{self, Overlay};
use super::shown::Shown;

pub const BACKGROUNDS: [(&str, [u8; 3]); 5] = [
    ("Grass", [104, 134, 78]),
    ("Sand", [198, 180, 132]),
    ("Snow", [238, 240, 244]),
    ("Night", [16, 18, 26]),
    ("Magenta", [255, 0, 255]),
];
const CHEQUER: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct ViewOptions {
    /// Chequered if none.
    pub background: Option<[u8; 3]>,
    pub team: Option<[u8; 3]>,
    pub shadow: bool,
    pub onion_skin: bool,
    pub pivot: bool,
    pub boxes: bool,
    pub overlay: Option<Overlay>,
    pub markers: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        let background = Some(BACKGROUNDS[0].1);
        Self {
            background,
            team: None,
            shadow: true,
            onion_skin: false,
            pivot: true,
            boxes: false,
            overlay: None,
            markers: true,
        }
    }
}

/// A row of colours to choose from, after the choice of none, and then a picker for any other.
pub fn swatches(ui: &mut Ui, chosen: &mut Option<[u8; 3]>, none: &str, colours: &[(&str, [u8; 3])]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for &(name, colour) in colours {
            if theme::swatch(ui, theme::rgb(colour), name, *chosen == Some(colour)).clicked() {
                *chosen = Some(colour);
            }
        }
    });
    ui.horizontal(|ui| {
        ui.selectable_value(chosen, None, none);
        let mut other = chosen.unwrap_or([128; 3]);
        if ui.color_edit_button_srgb(&mut other).on_hover_text("Any colour").changed() {
            *chosen = Some(other);
        }
    });
}

impl ViewOptions {
    pub fn paint_background(self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 0.0, self.background.map_or(Color32::from_gray(120), theme::rgb));
        if self.background.is_none() {
            let mut mesh = egui::Mesh::default();
            let [columns, rows] = [rect.width(), rect.height()].map(|len| (len / CHEQUER).ceil() as u32);
            for (x, y) in (0..rows).flat_map(|y| (y % 2..columns).step_by(2).map(move |x| (x, y))) {
                let square = Rect::from_min_size(
                    rect.min + pos2(x as f32, y as f32).to_vec2() * CHEQUER,
                    vec2(CHEQUER, CHEQUER),
                );
                mesh.add_colored_rect(square.intersect(rect), Color32::from_gray(144));
            }
            painter.add(mesh);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shown: Shown, frame: Frame, is_stage: bool) {
        theme::section(ui, "Background");
        swatches(ui, &mut self.background, "Chequered", &BACKGROUNDS);
        theme::section(ui, "Team colour");
        if shown.facts.has_team_colour {
            swatches(ui, &mut self.team, "As drawn", &TEAMS);
        } else {
            ui.weak("This art has none.").on_hover_text("Add masks named like walk_team.png, or pick its team colours");
        }
        theme::section(ui, "Show");
        ui.add_enabled(shown.facts.has_shadows, egui::Checkbox::new(&mut self.shadow, "Shadow"));
        if !is_stage {
            return;
        }
        ui.checkbox(&mut self.onion_skin, "Onion skin")
            .on_hover_text("The frame before in red, and the one after in blue");
        ui.checkbox(&mut self.boxes, "Canvas and trim box");
        ui.checkbox(&mut self.pivot, "Pivot");
        ui.checkbox(&mut self.markers, "Points and boxes");
        theme::section(ui, "Pixels");
        ui.horizontal(|ui| {
            for (overlay, name) in [(None, "Picture"), (Some(Overlay::Cost), "Cost"), (Some(Overlay::Origin), "Origin")]
            {
                ui.selectable_value(&mut self.overlay, overlay, name);
            }
        });
        if let Some(overlay) = self.overlay {
            cost::legend(ui, overlay);
        }
        theme::section(ui, "This frame");
        facts(ui, shown.packed.and_then(|open| open.pack.frame(frame.index())).unwrap_or(frame));
    }
}

fn facts(ui: &mut Ui, frame: Frame) {
    ui.add(egui::Label::new(frame.name()).truncate());
    let canvas = frame.canvas();
    let rect = frame.rect();
    let image = frame.image();
    let note = match (frame.is_mirrored(), image.key) {
        (true, _) => ", as a mirror image",
        (false, Some(_)) => ", in the dictionary",
        (false, None) => "",
    };
    let rows = [
        ("Canvas", format!("{}×{}", canvas.width, canvas.height)),
        ("Trimmed", format!("{}×{} at {}, {}", rect.width, rect.height, rect.x, rect.y)),
        ("Pivot", frame.pivot().map_or("none (the centre)".into(), |pivot| format!("{}, {}", pivot.x, pivot.y))),
        ("Stored", format!("{}{note}", ByteSize(image.len.into()))),
    ];
    Grid::new("facts").min_row_height(0.0).spacing([8.0, 3.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.add(egui::Label::new(egui::RichText::new(value).size(13.0)).extend());
            ui.end_row();
        }
    });
}
