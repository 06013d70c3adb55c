//! Arrows, fire, spells and icons.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use crate::costume::steel;
use crate::icons::icon;
use crate::nature::scatter;
use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Joint, Material, SolidFigure, chance};

fn lights(draw: impl Fn(&mut SolidFigure, f32) + Sync + 'static) -> impl Fn(f32) -> SolidFigure + Sync {
    move |time| {
        let mut figure = SolidFigure::default();
        draw(&mut figure, time);
        figure
    }
}

fn on_ring(turns: f32, radius: f32, height: f32) -> Vec3 {
    (Vec2::from_angle(turns * TAU) * radius).extend(height)
}

fn arrow(figure: &mut SolidFigure) {
    let along = |y: f32| Vec3::new(0.0, y, 0.08);
    figure.limb(along(-0.45), along(0.35), (0.028, 0.028), Material::new(0xf0dcb0, 0.0));
    figure.limb(along(0.33), along(0.52), (0.06, 0.01), steel());
    figure.limb(along(-0.48), along(-0.28), (0.07, 0.035), Material::new(0xffffff, 0.0));
}

fn fire(figure: &mut SolidFigure, time: f32) {
    for index in 0..6 {
        figure.glow(Vec3::Z * 0.45 + scatter((time * 8.0) as i32, index) * 0.2, 0.36, 0xff7820, 0.8);
    }
    figure.glow(Vec3::Z * 0.45, 0.26, 0xfff0a0, 1.0);
}

fn flames(figure: &mut SolidFigure, time: f32) {
    for index in 0..14 {
        let at =
            scatter(3, index).with_z(0.0) * (0.5 + 0.8 * time) + Vec3::Z * (0.35 + 1.3 * time * chance(index, 1, 1));
        figure.glow(at, 0.55 - 0.25 * time, if index % 3 == 0 { 0xffe070 } else { 0xff7020 }, 0.95 - 0.8 * time);
    }
}

fn mend(figure: &mut SolidFigure, time: f32) {
    for mote in (0..9u8).map(|mote| f32::from(mote) / 9.0) {
        let at = on_ring(2.0 * mote + time, 0.55, 0.2 + 1.3 * time + 0.8 * mote);
        figure.glow(at, 0.2, 0x90ffb0, (0.3 + (time * PI).sin()).min(1.0));
    }
}

fn ward(figure: &mut SolidFigure, time: f32) {
    for mote in (0..12u8).map(f32::from) {
        figure.glow(on_ring((mote + time) / 12.0, 0.85, 0.12), 0.14, 0xa0fff0, 0.8);
    }
}

fn starfall(figure: &mut SolidFigure, time: f32) {
    for index in 0..14 {
        let ground = scatter(8, index).with_z(0.0) * 3.0 + Vec3::Z * 0.3;
        // Each star lands at 0, and has faded at 0.4.
        let age = time - 0.15 - 0.4 * chance(index, 2, 2);
        if age < 0.0 {
            for trail in (0..6u8).map(f32::from) {
                let height = -age * 14.0 + trail * 0.22;
                if height < 4.4 {
                    figure.glow(
                        ground + Vec3::new(0.25, 0.0, 1.0) * height,
                        0.28 - 0.03 * trail,
                        0xe8e0ff,
                        1.0 - 0.15 * trail,
                    );
                }
            }
        } else if age < 0.4 {
            figure.glow(ground, 0.6 + 1.5 * age, 0xc8b0ff, 1.0 - 2.4 * age);
        }
    }
}

fn star(figure: &mut SolidFigure) {
    let middle = Vec3::Z * 0.55;
    for point in (0..5u8).map(|point| Vec2::from_angle(TAU * (0.25 + f32::from(point) / 5.0))) {
        figure.limb(
            middle,
            middle + Vec3::new(point.x, 0.0, point.y) * 0.52,
            (0.17, 0.02),
            Material::new(0xe0d0ff, 0.6),
        );
    }
}

fn icons() -> Vec<SheetAnimation> {
    vec![
        icon("amber", |figure| {
            figure.block(
                Joint::GROUND.moved(0.0, 0.0, 0.52).turned(Quat::from_scaled_axis(Vec3::new(0.3, 0.6, 0.5))),
                [0.33, 0.28, 0.4],
                0.14,
                Material::new(0xffb028, 1.0),
            )
        }),
        icon("mana", |figure| figure.limb(Vec3::Z * 0.4, Vec3::Z * 1.08, (0.34, 0.02), Material::new(0x60c8ff, 1.0))),
        icon("mend", |figure| {
            for half in [[0.42, 0.08, 0.14], [0.14, 0.08, 0.46]] {
                figure.block(Joint::GROUND.moved(0.0, 0.0, 0.55), half, 0.05, Material::new(0x78f098, 0.4));
            }
        }),
        icon("starfall", star),
        icon("ward", |figure| {
            let middle = Joint::GROUND.moved(0.0, 0.0, 0.55).turned(Quat::from_rotation_x(-0.5));
            figure.ball(middle, [0.4, 0.1, 0.48], Material::new(0x78e0d0, 0.7));
            figure.ball(middle.moved(0.0, -0.08, 0.0), [0.13; 3], steel());
        }),
    ]
}

pub fn sprites() -> Vec<Sprite> {
    let spells = vec![
        SheetAnimation::new("fire", 4, 70, lights(fire)),
        SheetAnimation::new("flames", 7, 80, lights(flames)).once(),
        SheetAnimation::new("mend", 8, 90, lights(mend)).once(),
        SheetAnimation::new("ward", 6, 110, lights(ward)),
    ];
    vec![
        Sprite::new("arrow", 0.8, 8, vec![icon("flight", arrow)]),
        Sprite::new("spells", 2.2, 1, spells),
        Sprite::new("starfall", 5.4, 1, vec![SheetAnimation::new("stars", 14, 70, lights(starfall)).once()]),
        Sprite::icons("icons", 48, icons()),
    ]
}
