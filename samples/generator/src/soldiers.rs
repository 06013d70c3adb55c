//! People on foot: musketeers, pikemen and peasants.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::body::{ModelBody, SIDES};
use crate::costume::{Costume, brass, dress, steel, wood};
use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Joint, SolidFigure};

/// From the grip to the muzzle.
const BARREL: f32 = 1.1;
/// When in the animation the shot leaves.
const SHOT: f32 = 1.0 / 3.0;

pub fn sprites() -> Vec<Sprite> {
    let on_foot =
        |name, reach, stand: fn(f32) -> SolidFigure, walk: fn(f32) -> SolidFigure, others: Vec<SheetAnimation>| {
            let die = SheetAnimation::new("die", 4, 110, move |time| stand(0.0).falling(Vec3::X, time)).once();
            let usual = [SheetAnimation::new("stand", 1, 1000, stand), SheetAnimation::new("walk", 8, 90, walk), die];
            Sprite::new(name, reach, 8, usual.into_iter().chain(others).collect())
        };
    let fire =
        |costume| vec![SheetAnimation::new("attack", 6, 140, move |time| firing(costume, time)).once().event("hit", 2)];
    let blow = |pose: fn(f32) -> SolidFigure| SheetAnimation::new("attack", 6, 120, pose).once().event("hit", 3);
    use Costume::{Musketeer, Steppe};
    vec![
        on_foot(
            "musketeer",
            2.6,
            |t| musketeer_standing(Musketeer, t),
            |t| musketeer_walking(Musketeer, t),
            fire(Musketeer),
        ),
        on_foot("rifleman", 2.6, |t| musketeer_standing(Steppe, t), |t| musketeer_walking(Steppe, t), fire(Steppe)),
        on_foot(
            "pikeman",
            3.8,
            |t| pike_raised(&ModelBody::standing(t), 1.55),
            |t| pike_raised(&ModelBody::walking(t), 1.75),
            vec![blow(thrusting)],
        ),
        on_foot(
            "peasant",
            2.2,
            |t| axe_carried(&ModelBody::standing(t)),
            |t| axe_carried(&ModelBody::walking(t)),
            vec![blow(chopping)],
        ),
    ]
}

/// A weapon's grip, with its length along +Y and raised by `pitch` radians.
pub fn held(origin: Vec3, pitch: f32) -> Joint {
    Joint { origin, turn: Quat::from_rotation_x(pitch) }
}

pub fn smooth_step(from: f32, to: f32, time: f32) -> f32 {
    let t = ((time - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From 0 up to 1 half way through, and back.
pub fn lunge(time: f32) -> f32 {
    smooth_step(0.15, 0.5, time) - smooth_step(0.55, 1.0, time)
}

fn with_musket(costume: Costume, body: &ModelBody, musket: Joint, hands: [Vec3; 2]) -> SolidFigure {
    let mut figure = dress(costume, body, hands);
    figure.block(
        musket.moved(0.0, -0.22, -0.035).turned(Quat::from_rotation_x(0.2)),
        [0.028, 0.15, 0.055],
        0.02,
        wood(),
    );
    figure.limb(musket.at(0.0, -0.1, -0.01), musket.at(0.0, 0.8, -0.012), (0.036, 0.026), wood());
    figure.limb(musket.at(0.0, 0.02, 0.022), musket.at(0.0, BARREL, 0.018), (0.024, 0.021), steel());
    figure.block(musket.moved(0.03, 0.04, 0.01), [0.015, 0.06, 0.03], 0.01, brass());
    figure
}

pub fn musketeer_standing(costume: Costume, time: f32) -> SolidFigure {
    let body = ModelBody::standing(time);
    let musket = held(Vec3::new(0.36, 0.16, 0.38), 1.55);
    with_musket(costume, &body, musket, [body.hips.at(-0.25, 0.06, 0.1), musket.at(0.0, 0.72, 0.0)])
}

pub fn musketeer_walking(costume: Costume, time: f32) -> SolidFigure {
    let body = ModelBody::walking(time);
    let swing = (time * TAU).sin();
    let musket = held(body.chest.at(0.24, 0.2, 0.02), 2.3);
    with_musket(
        costume,
        &body,
        musket,
        [body.hips.at(-0.3, 0.05 + 0.24 * swing, 0.02 + 0.06 * swing), musket.at(0.0, -0.24, 0.0)],
    )
}

pub fn firing(costume: Costume, time: f32) -> SolidFigure {
    let aim = smooth_step(-0.05, SHOT - 0.08, time) - smooth_step(0.68, 1.02, time);
    let kick = smooth_step(SHOT - 0.04, SHOT + 0.08, time) - smooth_step(SHOT + 0.08, 0.68, time);
    let ankles = SIDES.map(|side| Vec3::new(side * 0.14, -side * 0.22 * aim, 0.0));
    let body =
        ModelBody::new(Vec3::new(0.0, -0.05 * kick, -0.04 * aim), 0.25 + 0.55 * aim, 0.1 * aim - 0.2 * kick, ankles);
    let aimed = Vec3::new(0.13, 0.3 - 0.16 * kick, 1.36);
    let musket = held(Vec3::new(0.16, 0.22, 1.0).lerp(aimed, aim), 1.05 * (1.0 - aim) + 0.2 * kick);
    let mut figure = with_musket(costume, &body, musket, [musket.at(0.0, 0.3, -0.04), musket.at(0.0, -0.03, -0.03)]);
    figure.smoke(Vec3::new(0.13, 0.3 + BARREL, 1.38), 1.0, (time - SHOT) / (1.0 - SHOT));
    figure
}

pub fn add_pike(figure: &mut SolidFigure, grip: Joint) {
    figure.limb(grip.at(0.0, -1.0, 0.0), grip.at(0.0, 1.9, 0.0), (0.03, 0.026), wood());
    figure.limb(grip.at(0.0, 1.9, 0.0), grip.at(0.0, 2.2, 0.0), (0.045, 0.01), steel());
}

fn pike_raised(body: &ModelBody, pitch: f32) -> SolidFigure {
    let grip = held(body.chest.at(0.32, 0.18, -0.12), pitch);
    let mut figure = dress(Costume::Armoured, body, [body.hips.at(-0.27, 0.06, 0.08), grip.origin]);
    add_pike(&mut figure, grip);
    figure
}

fn braced(push: f32) -> ModelBody {
    let ankles = SIDES.map(|side| Vec3::new(side * 0.15, -side * 0.28, 0.0));
    ModelBody::new(Vec3::new(0.0, 0.14 * push, -0.07), 0.7 - 0.3 * push, 0.1 + 0.25 * push, ankles)
}

fn thrusting(time: f32) -> SolidFigure {
    let body = braced(lunge(time));
    let grip = held(Vec3::new(0.18, 0.45 * lunge(time) - 0.1, 1.1), 0.06);
    let mut figure = dress(Costume::Armoured, &body, [grip.at(0.0, 0.4, 0.0), grip.origin]);
    add_pike(&mut figure, grip);
    figure
}

fn with_axe(body: &ModelBody, grip: Joint, left_hand: Vec3) -> SolidFigure {
    let mut figure = dress(Costume::Peasant, body, [left_hand, grip.origin]);
    figure.limb(grip.at(0.0, -0.15, 0.0), grip.at(0.0, 0.7, 0.0), (0.028, 0.028), wood());
    figure.block(grip.moved(0.0, 0.64, -0.07), [0.018, 0.07, 0.12], 0.01, steel());
    figure
}

fn axe_carried(body: &ModelBody) -> SolidFigure {
    with_axe(body, held(body.chest.at(0.25, 0.26, -0.05), 2.35), body.hips.at(-0.3, 0.05 + body.ankles[1].y * 0.6, 0.0))
}

fn chopping(time: f32) -> SolidFigure {
    let down = lunge(time);
    let grip = held(Vec3::new(0.12, 0.2, 1.55).lerp(Vec3::new(0.05, 0.6, 0.9), down), 2.0 - 2.3 * down);
    with_axe(&braced(down), grip, grip.at(0.0, -0.1, 0.0))
}
