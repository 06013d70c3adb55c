//! What the battlefield shows of the player's controls: the selected units, and the buildings about to be placed.

use egui::Color32;
use tabor_engine::rules::KindId;
use tabor_engine::state::{Identity, Row};
use tabor_engine::{Game, Place, PlayerId};
use tabor_formats::map::Area;
use tabor_ui::Figure;

use crate::convert::point;
use crate::figures::FigurePicker;

pub struct Selection {
    pub player: PlayerId,
    pub rows: Vec<Row>,
    /// The buildings that a click would place, each with its plot.
    pub plots: Vec<(KindId, Area)>,
}

impl Selection {
    /// See-through buildings on the plots, red where they cannot be built.
    pub fn ghosts<'a>(&self, game: &Game, figures: &mut FigurePicker<'a>) -> Vec<Figure<'a>> {
        let builder = self.rows.iter().find(|&&row| game.owner(row) == self.player);
        let builder = builder.map(|&row| game.state.identity[row]).unwrap_or_default();
        let ghost = |&(kind, plot): &(KindId, Area)| {
            let tint = if game.placement_refusal(self.player, kind, plot).is_some() {
                Color32::from_rgb(255, 90, 80)
            } else {
                Color32::WHITE
            };
            let figure = figures.building(Identity { kind, ..builder }, false, point(Place::middle_of(plot)))?;
            Some(Figure { tint: tint.gamma_multiply(0.7), ..figure })
        };
        self.plots.iter().filter_map(ghost).collect()
    }
}
