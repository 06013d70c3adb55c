//! Shots in the air.

use egui::{Mesh, Painter};
use tabor_engine::Game;
use tabor_engine::state::Shot;
use tabor_ui::{MapView, PIXELS_PER_CELL, SpriteStyle, Sprites, theme};

use crate::convert::{cells, colour, point};
use crate::effects::glow;
use crate::figures::{FigurePicker, TICK_MILLISECONDS};
use crate::fog_overlay::FogOverlay;

/// In cells, how high on its target a missile with no blast is aimed at the most.
const CHEST: f32 = 1.7;
/// In points. A smaller ball could not be seen.
const MIN_RADIUS: f32 = 1.5;

/// That of its shooter's foe, or else of any flyer.
pub fn target_altitude(game: &Game, shot: &Shot) -> i32 {
    if shot.is_at_flyer == 0 {
        return 0;
    }
    let foe =
        game.find(shot.shooter).and_then(|shooter| game.find(game.state.arms[shooter].foe)).map(|foe| game.kind(foe));
    foe.into_iter().chain(&game.rules.kinds).find(|kind| kind.flies()).map_or(0, |kind| kind.altitude)
}

pub fn draw(
    painter: &Painter,
    game: &Game,
    view: &MapView,
    fog: &FogOverlay,
    figures: &mut FigurePicker,
    sprites: &mut Sprites,
) {
    let mut balls = Mesh::default();
    let mut batch = sprites.batch(painter);
    let style = SpriteStyle::at_zoom(view.zoom() / PIXELS_PER_CELL);
    let near = view.screen.expand(16.0 * view.zoom());
    for shot in &game.state.shots {
        let kind = &game.rules[shot.kind];
        let age = figures.milliseconds_since(shot.fired);
        let flown = (age / (shot.flight as f32 * TICK_MILLISECONDS)).min(1.0);
        let [from, to] = [shot.from, shot.to].map(point);
        let ground = from.lerp(to, flown);
        let is_seen = |_: &_| near.contains(view.place(ground)) && fog.sees(game, shot.place(game.now()));
        let Some(weapon) = kind.weapon.as_ref().filter(is_seen) else { continue };
        let look = &weapon.missile_look;
        let facing = (shot.to - shot.from).angle();
        let muzzle = figures.muzzle(shot.kind, facing);
        let has_blast = weapon.missile.is_some_and(|missile| missile.blast > 0);
        let first = cells(kind.altitude) + if muzzle.is_some() { 0.0 } else { cells(look.height) };
        let last = cells(target_altitude(game, shot)) + if has_blast { 0.0 } else { cells(look.height).min(CHEST) };
        let arc = from.distance(to) * look.arc as f32 / 100.0 * 4.0 * flown * (1.0 - flown);
        let at = view.place_above(ground, egui::lerp(first..=last, flown) + arc)
            + muzzle.unwrap_or_default() * style.zoom * (1.0 - flown);
        match look.sprite.as_ref().and_then(|sprite| figures.frame_of(sprite, facing, age)) {
            Some((pack, frame)) => {
                batch.frame(frame, at, SpriteStyle { pack: pack as u32, team: Some(colour(shot.owner)), ..style })
            }
            // Twice, to make it denser.
            None if look.radius > 0 => {
                for _ in 0..2 {
                    glow(&mut balls, at, (view.zoom() * cells(look.radius)).max(MIN_RADIUS), theme::rgb(look.colour));
                }
            }
            None => {}
        }
    }
    drop(batch);
    painter.add(balls);
}
