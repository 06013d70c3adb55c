//! The cannon and the boat.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};

use crate::body::SIDES;
use crate::costume::{brass, leather, wood};
use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Grain, Joint, Material, SolidFigure};

const SHOT: f32 = 1.0 / 6.0;

pub fn sprites() -> Vec<Sprite> {
    let fire = |pose: fn(f32) -> SolidFigure, muzzle: Vec3| {
        let firing = move |time: f32| {
            let mut figure = pose(time);
            let age = (time - SHOT) / (1.0 - SHOT);
            figure.smoke(muzzle, 2.2, age);
            figure
        };
        SheetAnimation::new("attack", 6, 150, firing).once().event("hit", 1)
    };
    let recoil = |time: f32| {
        SolidFigure::default()
            .with(cannon(0.0), Joint::GROUND.moved(0.0, if time > SHOT { 0.5 * (time - 1.0) } else { 0.0 }, 0.0))
    };
    let sinking = |time: f32| {
        SolidFigure::default().with(
            boat(),
            Joint::GROUND.moved(0.0, 0.0, -0.5 - 4.0 * time).turned(Quat::from_rotation_x(0.2 + 0.5 * time)),
        )
    };
    let of_cannon = vec![
        SheetAnimation::still("stand", || cannon(0.0)),
        SheetAnimation::new("walk", 3, 140, cannon),
        fire(recoil, Vec3::new(0.0, 1.2, 0.95)),
        SheetAnimation::new("die", 2, 160, |time| cannon(0.0).falling(Vec3::Y, time)).once(),
    ];
    let of_boat = vec![
        SheetAnimation::still("stand", boat),
        fire(|_| boat(), Vec3::new(0.0, 2.3, 0.85)),
        SheetAnimation::new("die", 3, 400, sinking).once(),
    ];
    vec![Sprite::new("cannon", 3.6, 8, of_cannon), Sprite::new("boat", 5.0, 8, of_boat)]
}

/// `roll` turns the wheels by one spoke from 0 to 1.
fn cannon(roll: f32) -> SolidFigure {
    let mut figure = SolidFigure::default();
    let axle = Joint::GROUND.moved(0.0, 0.15, 0.58);
    figure.limb(axle.at(-0.6, 0.0, 0.0), axle.at(0.6, 0.0, 0.0), (0.07, 0.07), leather());
    for side in SIDES {
        let rim = |place: f32| {
            axle.moved(side * 0.55, 0.0, 0.0)
                .turned(Quat::from_rotation_x(-(place + 2.0 * roll) * PI / 8.0))
                .at(0.0, 0.53, 0.0)
        };
        for place in (0..16u8).map(f32::from) {
            figure.limb(rim(place), rim(place + 1.0), (0.05, 0.05), leather());
            if place % 2.0 == 0.0 {
                figure.limb(axle.at(side * 0.55, 0.0, 0.0), rim(place), (0.04, 0.03), wood());
            }
        }
        figure.block(
            axle.moved(side * 0.19, -0.6, -0.14).turned(Quat::from_rotation_x(0.36)),
            [0.06, 0.95, 0.12],
            0.03,
            Material::team(),
        );
    }
    figure.limb(axle.at(0.0, -0.55, 0.2), axle.at(0.0, 0.95, 0.36), (0.17, 0.11), brass());
    figure.drum(
        axle.moved(0.0, 1.0, 0.365).turned(Quat::from_rotation_x(0.1 - FRAC_PI_2)),
        0.06,
        (0.14, 0.14),
        brass(),
    );
    figure.ball(axle.moved(0.0, 1.05, 0.37), [0.08, 0.03, 0.08], Material::new(0x101010, 0.0));
    figure
}

fn boat() -> SolidFigure {
    let mut figure = SolidFigure::default();
    let keel = Joint::GROUND;
    let planks = Material::rough(0x7a4c28, Grain::Courses(1.6, 0.16));
    let deck = Material::rough(0xc8a068, Grain::Mottled(0.3));
    figure.ball(keel.moved(0.0, 0.0, 0.2), [0.95, 2.6, 0.42], planks);
    figure.ball(keel.moved(0.0, 0.0, 0.48), [0.98, 2.62, 0.08], Material::team());
    figure.ball(keel.moved(0.0, 0.0, 0.54), [0.84, 2.4, 0.12], deck);
    figure.block(keel.moved(0.0, -1.55, 0.78), [0.52, 0.5, 0.28], 0.06, planks);
    figure.limb(keel.at(0.0, 0.2, 0.5), keel.at(0.0, 0.2, 4.3), (0.08, 0.05), wood());
    figure.limb(keel.at(-1.3, 0.25, 3.6), keel.at(1.3, 0.25, 3.6), (0.045, 0.045), wood());
    for (height, belly, cloth) in [(3.25, 0.38, None), (2.6, 0.55, Some(Material::team())), (1.95, 0.5, None)] {
        let panel = keel.moved(0.0, belly, height).turned(Quat::from_rotation_x((height - 2.4) * 0.45));
        figure.block(panel, [1.18, 0.03, 0.36], 0.02, cloth.unwrap_or(Material::new(0xf2ecdc, 0.0)));
    }
    figure.block(keel.moved(0.0, -0.12, 4.15), [0.02, 0.3, 0.12], 0.01, Material::team());
    figure.limb(keel.at(0.0, 1.4, 0.78), keel.at(0.0, 2.2, 0.85), (0.13, 0.09), brass());
    figure
}
