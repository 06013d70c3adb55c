//! What is only seen, and is no part of the game: the fallen, smoke, and the sprites of effects.

use std::collections::VecDeque;

use egui::{Color32, Mesh, Painter, Pos2, Vec2};
use tabor_engine::rules::{KindId, Smoke, Target, Weapon};
use tabor_engine::state::{Body, Identity, Shot};
use tabor_engine::{AbilityUse, Angle, CELL, Entity, Game, GameEvent, Place, Tick};
use tabor_formats::map::Ground;
use tabor_ui::{MapView, PIXELS_PER_CELL, Scene, SpriteStyle, Sprites, theme};

use crate::convert::{cells, point};
use crate::figures::{FigurePicker, TICK_MILLISECONDS};
use crate::fog_overlay::FogOverlay;

const CORPSE_MILLISECONDS: f32 = 24_000.0;
const FADING_MILLISECONDS: f32 = 4000.0;
const MAX_KEPT: usize = 3000;
/// How long smoke and a sprite with no animation show, unless their effect says.
const SMOKE_MILLISECONDS: f32 = 2200.0;
const STILL_MILLISECONDS: f32 = 500.0;
const FLASH_MILLISECONDS: f32 = 80.0;
/// Cells that smoke drifts to the side and upwards.
const DRIFT: f32 = 1.5;
const RISE: f32 = 1.6;

#[derive(Clone, Copy)]
struct Corpse {
    died: Tick,
    identity: Identity,
    body: Body,
}

/// Where and how large an effect shows.
#[derive(Clone, Copy, Default)]
struct Spot {
    at: Place,
    altitude: i32,
    facing: Angle,
    /// Of the blast or of the building, in cells.
    size: f32,
    /// If it is a shot's, the shooter's kind.
    shooter: Option<KindId>,
    /// It moves with this one.
    follows: Entity,
}

struct Shown {
    born: Tick,
    spot: Spot,
    sprite: Option<String>,
    smoke: Option<Smoke>,
    /// In cells.
    height: f32,
    ahead: f32,
    milliseconds: f32,
}

#[derive(Default)]
pub struct Effects {
    corpses: VecDeque<Corpse>,
    shown: VecDeque<Shown>,
}

/// `effect`, or the one that takes its place over water.
pub fn effect_at(game: &Game, effect: usize, at: Place) -> usize {
    game.rules.effects[effect].on_water.filter(|_| game.land.ground(at.cell()) == Ground::Water).unwrap_or(effect)
}

fn blast_of(weapon: &Weapon) -> f32 {
    weapon.missile.map_or(0.0, |missile| cells(missile.blast))
}

fn length_of(sprite: &str, figures: &FigurePicker) -> f32 {
    let animation = figures.library.playing(sprite).and_then(|(_, animation)| animation);
    let animation = animation.filter(|animation| animation.directions[0].steps.len() > 1);
    animation.map_or(STILL_MILLISECONDS, |animation| animation.directions[0].milliseconds() as f32)
}

/// A disc that fades to its edge.
pub fn glow(mesh: &mut Mesh, at: Pos2, radius: f32, colour: Color32) {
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
    fn add(&mut self, game: &Game, figures: &FigurePicker, effect: Option<usize>, spot: Spot) {
        let Some(effect) = effect.map(|effect| &game.rules.effects[effect_at(game, effect, spot.at)]) else { return };
        let of_sprite = effect.sprite.as_ref().map_or(0.0, |sprite| length_of(sprite, figures));
        let usual = if effect.smoke.is_some() { SMOKE_MILLISECONDS } else { of_sprite };
        self.shown.push_back(Shown {
            born: game.now(),
            spot,
            sprite: effect.sprite.clone(),
            smoke: effect.smoke,
            height: cells(effect.height),
            ahead: cells(effect.ahead),
            milliseconds: effect.time.map_or(usual, |ticks| ticks as f32 * TICK_MILLISECONDS),
        });
    }

    /// Its sprite shows on its place, or else on each one whom it has worked on.
    fn add_ability(&mut self, game: &Game, figures: &FigurePicker, used: &AbilityUse, fog: &FogOverlay) {
        let ability = &game.rules.abilities[used.ability];
        let on = |entity: &Entity| {
            let row = game.find(*entity)?;
            Some(Spot { at: game.at(row), altitude: game.kind(row).altitude, follows: *entity, ..Spot::default() })
        };
        let middle = used.target.as_ref().and_then(on).unwrap_or(Spot { at: used.at, ..Spot::default() });
        if fog.sees(game, middle.at) {
            self.add(game, figures, ability.effect, Spot { size: cells(ability.radius), ..middle });
        }
        let Some(sprite) = &ability.sprite else { return };
        let mut spots: Vec<Spot> =
            used.affected.iter().filter(|_| ability.target != Target::Place).filter_map(on).collect();
        if spots.is_empty() {
            spots.push(middle);
        }
        let milliseconds = length_of(sprite, figures);
        for spot in spots.into_iter().filter(|spot| fog.sees(game, spot.at)) {
            let sprite = Some(sprite.clone());
            self.shown.push_back(Shown {
                born: game.now(),
                spot,
                sprite,
                smoke: None,
                height: 0.0,
                ahead: 0.0,
                milliseconds,
            });
        }
    }

    pub fn follow(&mut self, game: &Game, figures: &FigurePicker, fog: &FogOverlay) {
        let rules = &game.rules;
        let facing = |shot: &Shot| (shot.to - shot.from).angle();
        for event in &game.events {
            let (effect, spot) = match event {
                GameEvent::Fired(shot) if let Some(weapon) = &rules[shot.kind].weapon => {
                    let spot = Spot {
                        at: shot.from,
                        altitude: rules[shot.kind].altitude,
                        facing: facing(shot),
                        ..Spot::default()
                    };
                    (weapon.shot_effect, Spot { size: blast_of(weapon), shooter: Some(shot.kind), ..spot })
                }
                GameEvent::Landed(shot) if let Some(weapon) = &rules[shot.kind].weapon => {
                    let altitude = crate::missiles::target_altitude(game, shot);
                    (
                        weapon.hit_effect,
                        Spot { at: shot.to, altitude, size: blast_of(weapon), facing: facing(shot), ..Spot::default() },
                    )
                }
                &GameEvent::Struck { by, at, altitude } if let Some(weapon) = &rules[by].weapon => {
                    (weapon.hit_effect.filter(|_| blast_of(weapon) == 0.0), Spot { at, altitude, ..Spot::default() })
                }
                &GameEvent::Died(identity, body) => {
                    if fog.sees(game, body.at) {
                        self.corpses.push_back(Corpse { died: game.now(), identity, body });
                    }
                    let kind = &rules[identity.kind];
                    let spot = Spot { at: body.at, altitude: kind.altitude, facing: body.facing, ..Spot::default() };
                    (kind.death_effect, Spot { size: kind.size[0] as f32, ..spot })
                }
                &GameEvent::EffectPlayed(effect, at) => {
                    (Some(effect), Spot { at: Place::of(at), size: 1.0, ..Spot::default() })
                }
                GameEvent::Used(used) => {
                    self.add_ability(game, figures, used, fog);
                    continue;
                }
                _ => continue,
            };
            if effect.is_some() && fog.sees(game, spot.at) {
                self.add(game, figures, effect, spot);
            }
        }
        self.shown.retain(|shown| figures.milliseconds_since(shown.born) < shown.milliseconds);
        self.shown.drain(..self.shown.len().saturating_sub(MAX_KEPT));
        let gone = self.corpses.partition_point(|corpse| figures.milliseconds_since(corpse.died) > CORPSE_MILLISECONDS);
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

    pub fn draw(
        &self,
        painter: &Painter,
        game: &Game,
        view: &MapView,
        figures: &mut FigurePicker,
        sprites: &mut Sprites,
    ) {
        let mut smoke = Mesh::default();
        let mut batch = sprites.batch(painter);
        let style = SpriteStyle::at_zoom(view.zoom() / PIXELS_PER_CELL);
        let near = view.screen.expand(12.0 * view.zoom());
        for shown in &self.shown {
            let Spot { at, altitude, facing, size, shooter, follows } = shown.spot;
            let age = figures.milliseconds_since(shown.born).min(shown.milliseconds);
            let mut at = point(game.find(follows).map_or(at, |row| game.at(row)));
            let mut height = cells(altitude);
            if !near.contains(view.place(at)) {
                continue;
            }
            let muzzle = shooter.and_then(|kind| figures.muzzle(kind, facing));
            if muzzle.is_none() {
                at += point(Place::new(0, -CELL).rotated(facing)).to_vec2() * shown.ahead;
                height += shown.height;
            }
            let on_screen =
                |at: Pos2, height: f32| view.place_above(at, height) + muzzle.unwrap_or_default() * style.zoom;
            if let Some(puff) = shown.smoke {
                let share = age / shown.milliseconds;
                let middle = on_screen(at + Vec2::X * share * DRIFT, height + share * RISE);
                let radius = (cells(puff.radius) + cells(puff.grows) * size) * view.zoom();
                glow(
                    &mut smoke,
                    middle,
                    radius * (0.45 + share.sqrt()),
                    theme::rgb(puff.colour).gamma_multiply(0.8 * (1.0 - share).powi(2)),
                );
                if let Some(flash) = puff.flash.filter(|_| age < FLASH_MILLISECONDS) {
                    glow(&mut smoke, middle, radius * 0.6, theme::rgb(flash));
                }
            }
            // Beside smoke, which lingers, a sprite plays only once.
            let sprite =
                shown.sprite.as_ref().filter(|sprite| shown.smoke.is_none() || age < length_of(sprite, figures));
            if let Some((pack, frame)) = sprite.and_then(|sprite| figures.frame_of(sprite, facing, age)) {
                batch.frame(frame, on_screen(at, height).round(), SpriteStyle { pack: pack as u32, ..style });
            }
        }
        drop(batch);
        painter.add(smoke);
    }
}
