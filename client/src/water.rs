//! Lays the ripples over the water that is on the screen, and lets boats and shots stir them.

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, Pos2, TextureHandle, TextureOptions, pos2};
use tabor_engine::rules::Layer;
use tabor_engine::{Game, GameEvent, Place};
use tabor_formats::map::{Cell, Ground, Medium};
use tabor_maps::pixels::chance;
use tabor_ui::MapView;

use crate::Ripples;
use crate::convert::point;

/// So that the square of ripples is about a screen wide.
const POINTS_PER_CELL: f32 = 3.0;
/// Gusts in each tick, and how hard they and the other causes stir.
const GUSTS: u32 = 14;
const GUST: i16 = 260;
const WAKE: i16 = 700;
const SPLASH: i16 = 8000;

#[derive(Default)]
pub struct Water {
    ripples: Ripples,
    /// With whether it is up to date.
    texture: Option<(TextureHandle, bool)>,
}

impl Water {
    /// Only what is in view stirs it, since the square repeats over the map.
    pub fn follow(&mut self, game: &Game, view: &MapView) {
        let Some(area) = view.visible(4.0) else { return };
        let mut stir = |at: Place, depth: i16| {
            if area.contains(at.cell()) && game.land.ground(at.cell()).carries(Medium::Water) {
                self.ripples.stir([point(at).x, point(at).y].map(|cells| (cells * POINTS_PER_CELL) as usize), depth);
            }
        };
        for row in game.rows().filter(|&row| game.state.motion[row].is_moving != 0 && !game.kind(row).flies()) {
            stir(game.at(row), if game.kind(row).layer == Layer::Water { WAKE } else { WAKE / 6 });
        }
        for event in &game.events {
            match event {
                GameEvent::Landed(shot) => stir(shot.to, SPLASH),
                GameEvent::Fired(shot) => stir(shot.from, SPLASH / 4),
                GameEvent::Died(_, body) => stir(body.at, SPLASH / 2),
                _ => {}
            }
        }
        for gust in 0..GUSTS {
            self.ripples.stir(
                [0, 1].map(|axis| (chance(game.now().0 as u32, gust, axis) * Ripples::SIDE as f32) as usize),
                GUST,
            );
        }
        self.ripples.step();
        for (_, is_fresh) in self.texture.iter_mut() {
            *is_fresh = false;
        }
    }

    pub fn draw(&mut self, painter: &Painter, game: &Game, view: &MapView) {
        let (Some(area), mut mesh) = (view.visible(2.0), Mesh::default()) else { return };
        let step = ((20.0 / view.zoom()) as u32).max(1).next_power_of_two();
        let is_wet = |x: u32, y: u32| {
            let beside = [Cell::new(x, y), Cell::new(x.saturating_sub(1), y.saturating_sub(1))];
            beside.into_iter().all(|cell| {
                let map = &game.land.map;
                let cell = game.land.map.area().nearest(cell);
                let is_under_tiles = map.tiles.is_some() && map.painted_at(cell) != map.terrain_at(cell);
                matches!(game.land.ground(cell), Ground::Water | Ground::Shallows) && !is_under_tiles
            })
        };
        let lines = |first: u32, last: u32| (first / step * step..=last).step_by(step as usize);
        for (x, y) in
            lines(area.first().y, area.last().y).flat_map(|y| lines(area.first().x, area.last().x).map(move |x| (x, y)))
        {
            let corners = [(x, y), (x + step, y), (x + step, y + step), (x, y + step)]
                .map(|(x, y)| (pos2(x as f32, y as f32), is_wet(x, y)));
            if corners.iter().any(|(_, is_wet)| *is_wet) {
                mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| mesh.vertices.len() as u32 + corner));
                mesh.vertices.extend(corners.map(|(at, is_wet): (Pos2, bool)| Vertex {
                    pos: view.place(at),
                    uv: at * POINTS_PER_CELL / Ripples::SIDE as f32,
                    color: if is_wet { Color32::WHITE } else { Color32::TRANSPARENT },
                }));
            }
        }
        if mesh.is_empty() {
            return;
        }
        let shade = |slope: i16| match slope {
            0.. => Color32::from_white_alpha((slope / 5).min(130) as u8),
            _ => Color32::from_black_alpha((-slope / 7).min(70) as u8),
        };
        let image = || ColorImage::new([Ripples::SIDE; 2], self.ripples.slopes().map(shade).collect());
        let fresh = || (painter.ctx().load_texture("ripples", image(), TextureOptions::LINEAR_REPEAT), true);
        let (texture, is_fresh) = self.texture.get_or_insert_with(fresh);
        if !std::mem::replace(is_fresh, true) {
            texture.set(image(), TextureOptions::LINEAR_REPEAT);
        }
        painter.add(Mesh { texture_id: texture.id(), ..mesh });
    }
}
