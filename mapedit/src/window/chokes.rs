//! The map's chokes, and the walks between its starts: on the map, and as lists.

use egui::{Align2, Button, Color32, Painter, Stroke, Ui, vec2};
use tabor_formats::map::Cell;
use tabor_formats::units::Count;
use tabor_maps::{CELLS_A_SECOND, StartTime, start_times};
use tabor_ui::{MapView, centre_of, theme};
use tabor_zonegen::{Choke, MAX_CHOKE_WIDTH};

use super::markers::edged_line;
use crate::Document;

const CHOKE: Color32 = Color32::from_rgb(255, 130, 40);
const WALK: Color32 = Color32::from_rgb(235, 235, 235);
const MAX_LISTED: usize = 40;
/// With more on the screen than this, their widths would hide the map.
const MAX_CAPTIONS: usize = 80;

#[derive(Default)]
pub struct ChokeOverlay {
    pub is_on: bool,
    /// The survey's revision that the lists were made at.
    revision: Option<u64>,
    chokes: Vec<Choke>,
    times: Vec<StartTime>,
}

impl ChokeOverlay {
    pub fn forget(&mut self) {
        self.revision = None;
    }

    /// Chokes are found on the whole map at once, so not in the middle of a stroke.
    pub fn update(&mut self, document: &Document) {
        let live_zones = &document.live_zones;
        if self.is_on && !document.is_mid_step() && self.revision != Some(live_zones.revision) {
            self.revision = Some(live_zones.revision);
            self.chokes = live_zones.land_zones().chokes();
            self.times = start_times(document.map(), live_zones.land_zones());
        }
    }

    pub fn draw(&self, painter: &Painter, view: &MapView) {
        let Some(area) = view.visible(2.0).filter(|_| self.is_on) else { return };
        for time in &self.times {
            edged_line(painter, view.line(&time.path.iter().copied().map(centre_of).collect::<Vec<_>>()), 1.0, WALK);
        }
        let visible: Vec<&Choke> = self.chokes.iter().filter(|choke| area.contains(choke.middle())).collect();
        for choke in &visible {
            let middle = view.place(centre_of(choke.from).lerp(centre_of(choke.to), 0.5));
            edged_line(painter, view.line(&[choke.from, choke.to].map(centre_of)), 3.0, CHOKE);
            painter.circle(middle, 4.5, CHOKE, Stroke::new(1.0, Color32::BLACK));
            if visible.len() <= MAX_CAPTIONS {
                theme::caption(painter, middle + vec2(0.0, -9.0), Align2::CENTER_BOTTOM, choke.width.to_string());
            }
        }
    }

    /// Returns the choke that was clicked.
    pub fn list(&self, ui: &mut Ui) -> Option<Cell> {
        self.is_on.then_some(())?;
        if !self.times.is_empty() {
            theme::section(ui, "Walks between starts");
            for time in &self.times {
                ui.label(time.to_string()).on_hover_text(format!("At {CELLS_A_SECOND} cells a second on plain ground"));
            }
        }
        theme::section(ui, "Chokes");
        if self.chokes.is_empty() {
            ui.weak(format!("No passage of {MAX_CHOKE_WIDTH} cells or less is hard to go round."));
        }
        let mut clicked = None;
        for choke in self.chokes.iter().take(MAX_LISTED) {
            let text = format!("{} wide at {}", Count(choke.width as usize, "cell"), choke.middle());
            if ui.add(Button::selectable(false, text)).on_hover_text("Go there").clicked() {
                clicked = Some(choke.middle());
            }
        }
        if self.chokes.len() > MAX_LISTED {
            ui.weak(format!("and {} more", self.chokes.len() - MAX_LISTED));
        }
        clicked
    }
}
