//! What is only seen, and is no part of the game: the fallen, smoke, and shots in the air.

use std::collections::VecDeque;

use egui::{Color32, Mesh, Painter, Pos2, Vec2};
use tabor_engine::state::{Body, Identity, Shot};
use tabor_engine::{Game, GameEvent, Tick};
use tabor_formats::map::Ground;
use tabor_ui::{MapView, Scene};

use crate::convert::point;
use crate::figures::FigurePicker;
use crate::fog_overlay::FogOverlay;

const CORPSE_MILLISECONDS: f32 = 24_000.0;
const FADING_MILLISECONDS: f32 = 4000.0;
const MAX_KEPT: usize = 3000;
const PUFF_TICKS: f32 = 55.0;
/// In cells.
const MUZZLE_HEIGHT: f32 = 1.7;

#[derive(Clone, Copy, PartialEq)]
enum PuffKind {
    Gunsmoke,
    Blast,
    /// Where a building has fallen.
    Dust,
}

impl PuffKind {
    /// Where it starts, in cells above the ground.
    fn height(self) -> f32 {
        match self {
            Self::Gunsmoke => MUZZLE_HEIGHT,
            Self::Blast => 0.4,
            Self::Dust => 1.0,
        }
    }
}

#[derive(Clone, Copy)]
struct Corpse {
    died: Tick,
    identity: Identity,
    body: Body,
}

struct Puff {
    kind: PuffKind,
    born: Tick,
    at: Pos2,
    /// In cells, when it has grown.
    radius: f32,
    colour: Color32,
}

#[derive(Default)]
pub struct Effects {
    corpses: VecDeque<Corpse>,
    puffs: VecDeque<Puff>,
}

fn blast_of(game: &Game, shot: &Shot) -> f32 {
    game.rules[shot.kind]
        .weapon
        .as_ref()
        .and_then(|weapon| weapon.missile)
        .map_or(0.0, |missile| missile.blast as f32 / 256.0)
}

/// A disc that fades to its edge.
fn glow(mesh: &mut Mesh, at: Pos2, radius: f32, colour: Color32) {
    const CORNERS: u32 = 10;
    let first = mesh.vertices.len() as u32;
    mesh.colored_vertex(at, colour);
    for corner in 0..CORNERS {
        mesh.colored_vertex(
            at + radius * Vec2::angled(corner as f32 * std::f32::consts::TAU / CORNERS as f32),
            Color32::TRANSPARENT,
        );
        mesh.add_triangle(first, first + 1 + corner, first + 1 + (corner + 1) % CORNERS);
    }
}

impl Effects {
    pub fn follow(&mut self, game: &Game, fog_overlay: &FogOverlay) {
        let born = game.now();
        for event in &game.events {
            let (at, kind, radius, colour) = match event {
                GameEvent::Fired(shot) => {
                    let muzzle = point(shot.from) + (point(shot.to) - point(shot.from)).normalized() * 1.8;
                    (muzzle, PuffKind::Gunsmoke, 1.3 + blast_of(game, shot) * 0.7, Color32::from_gray(244))
                }
                GameEvent::Landed(shot) => {
                    let is_wet = game.land.ground(shot.to.cell()) == Ground::Water;
                    (
                        point(shot.to),
                        PuffKind::Blast,
                        blast_of(game, shot) * 1.5,
                        if is_wet { Color32::WHITE } else { Color32::from_rgb(104, 86, 64) },
                    )
                }
                GameEvent::Died(identity, body) => {
                    if fog_overlay.sees(point(body.at)) {
                        self.corpses.push_back(Corpse { died: born, identity: *identity, body: *body });
                    }
                    (
                        point(body.at),
                        PuffKind::Dust,
                        game.rules[identity.kind].size[0] as f32 * 1.2,
                        Color32::from_rgb(170, 160, 144),
                    )
                }
                _ => continue,
            };
            if radius > 0.0 && fog_overlay.sees(at) {
                self.puffs.push_back(Puff { born, at, kind, radius, colour });
            }
        }
        let gone = self.puffs.partition_point(|puff| (born.0 - puff.born.0) as f32 > PUFF_TICKS);
        self.puffs.drain(..gone.max(self.puffs.len().saturating_sub(MAX_KEPT)));
        let gone = self.corpses.partition_point(|corpse| (born.0 - corpse.died.0) as f32 * 40.0 > CORPSE_MILLISECONDS);
        self.corpses.drain(..gone.max(self.corpses.len().saturating_sub(MAX_KEPT)));
    }

    pub fn add_corpses<'a>(&self, scene: &mut Scene<'a>, figures: &mut FigurePicker<'a>) {
        let area = scene.area;
        for &Corpse { died, identity, body } in
            self.corpses.iter().filter(|corpse| area.is_some_and(|area| area.contains(corpse.body.at.cell())))
        {
            let age = figures.milliseconds_since(died);
            if let Some(mut figure) = figures.dead(identity, body, age) {
                figure.tint =
                    figure.tint.gamma_multiply(((CORPSE_MILLISECONDS - age) / FADING_MILLISECONDS).clamp(0.0, 1.0));
                scene.add(figure);
            }
        }
    }

    pub fn draw(&self, painter: &Painter, game: &Game, view: &MapView, fog_overlay: &FogOverlay, share: f32) {
        let mut mesh = Mesh::default();
        let zoom = view.zoom();
        let near = view.screen.expand(6.0 * view.zoom());
        let since = |tick: Tick| (game.now().0 - tick.0) as f32 + share;
        for puff in &self.puffs {
            let age = (since(puff.born) / PUFF_TICKS).min(1.0);
            let at = view.place_above(puff.at + Vec2::X * age * 1.5, puff.kind.height() + age * 1.6);
            if near.contains(at) {
                glow(
                    &mut mesh,
                    at,
                    puff.radius * zoom * (0.45 + age.sqrt()),
                    puff.colour.gamma_multiply(0.8 * (1.0 - age).powi(2)),
                );
                if since(puff.born) < 2.0 && puff.kind != PuffKind::Dust {
                    glow(&mut mesh, at, puff.radius * zoom * 0.6, Color32::from_rgb(255, 200, 90));
                }
            }
        }
        for shot in &game.state.shots {
            let flown = (since(shot.fired) / shot.flight as f32).min(1.0);
            let is_shell = blast_of(game, shot) > 0.0;
            let from = point(shot.from);
            let to = point(shot.to);
            let arc =
                if is_shell { from.distance(to) * 0.6 * flown * (1.0 - flown) - MUZZLE_HEIGHT * flown } else { 0.0 };
            let at = view.place_above(from.lerp(to, flown), MUZZLE_HEIGHT + arc);
            if near.contains(at) && fog_overlay.sees(from.lerp(to, flown)) {
                // Twice, to make it darker.
                for _ in 0..2 {
                    glow(&mut mesh, at, (zoom * if is_shell { 0.36 } else { 0.14 }).max(1.5), Color32::from_gray(16));
                }
            }
        }
        painter.add(mesh);
    }
}
