//! The icons of the sample game's resources.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use crate::costume::{steel, wood};
use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Joint, Material, SolidFigure};

pub fn icon(name: &'static str, build: fn(&mut SolidFigure)) -> SheetAnimation {
    SheetAnimation::still(name, move || {
        let mut figure = SolidFigure::default();
        build(&mut figure);
        figure
    })
}

/// Two below and one on top.
const PILE: [(f32, f32); 3] = [(-0.25, 0.25), (0.25, 0.25), (0.0, 0.62)];

fn lumps(figure: &mut SolidFigure, material: Material) {
    for (x, z) in PILE {
        let turn = Quat::from_scaled_axis(Vec3::new(z, 0.4, 3.0 * x + 0.5));
        figure.block(Joint::GROUND.moved(x, 0.0, z).turned(turn), [0.23, 0.2, 0.2], 0.05, material);
    }
}

pub fn resources() -> Sprite {
    let icons = vec![
        icon("food", |figure| {
            for lean in [-0.36, 0.0, 0.36] {
                let along = |height: f32| Vec3::new(lean * height, 0.0, height);
                figure.limb(along(0.05), along(0.55), (0.04, 0.04), Material::new(0xd8b860, 0.0));
                figure.limb(along(0.62), along(1.0), (0.13, 0.06), Material::new(0xffdc78, 0.1));
            }
        }),
        icon("wood", |figure| {
            for (x, z) in PILE {
                let log = Joint::GROUND
                    .moved(x * 0.9, 0.0, z)
                    .turned(Quat::from_rotation_z(-0.5) * Quat::from_rotation_x(FRAC_PI_2));
                figure.drum(log, 0.3, (0.22, 0.22), wood());
                figure.drum(log, 0.31, (0.17, 0.17), Material::new(0xf0c888, 0.0));
            }
        }),
        icon("stone", |figure| lumps(figure, Material::new(0xd0ccc4, 0.0))),
        icon("gold", |figure| {
            for (x, height) in [(-0.24, 5u8), (0.25, 3)] {
                for coin in (0..height).map(f32::from) {
                    figure.drum(
                        Joint::GROUND.moved(x, -x * 0.4, 0.12 + 0.17 * coin),
                        0.06,
                        (0.29, 0.29),
                        Material::new(0xffd040, 0.9),
                    );
                }
            }
        }),
        icon("iron", |figure| {
            for (x, z) in PILE {
                figure.block(
                    Joint::GROUND.moved(x, 0.0, z * 0.85).turned(Quat::from_rotation_z(-0.35)),
                    [0.2, 0.34, 0.14],
                    0.03,
                    steel(),
                );
            }
        }),
        icon("coal", |figure| lumps(figure, Material::new(0x5c6070, 0.8))),
    ];
    Sprite::icons("resource", 24, icons)
}
