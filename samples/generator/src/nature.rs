//! Trees, rocks, ore and fields.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Grain, Joint, Material, SolidFigure, chance};

pub fn sprites() -> Vec<Sprite> {
    let rock = |name, seed, size, ore: Option<Material>| {
        SheetAnimation::still(name, move || {
            let mut figure = SolidFigure::default();
            boulders(&mut figure, seed, size, ore);
            figure
        })
    };
    let trees = vec![
        SheetAnimation::still("oak", || broadleaf(1, 0x4c8434, 0x5c4430, 1.0)),
        SheetAnimation::still("lime", || broadleaf(2, 0x68963a, 0x5c4430, 0.9)),
        SheetAnimation::still("birch", || broadleaf(3, 0x84a444, 0xdcd8cc, 0.72)),
        SheetAnimation::still("fir", fir),
    ];
    let ores = [("gold", 0xffc830, 0.9), ("iron", 0xb85c38, 0.3), ("coal", 0x1c1c20, 0.5)];
    let ore = |(name, colour, gloss)| {
        Sprite::new(name, 3.2, 1, vec![rock("ore", 7, 1.3, Some(Material::new(colour, gloss)))])
    };
    let others = [
        Sprite::new("tree", 6.0, 1, trees),
        Sprite::new(
            "rock",
            3.4,
            1,
            vec![rock("crag", 1, 1.4, None), rock("boulder", 2, 1.15, None), rock("stones", 3, 1.0, None)],
        ),
        Sprite::new("field", 3.6, 1, vec![SheetAnimation::still("wheat", field)]),
    ];
    ores.into_iter().map(ore).chain(others).collect()
}

/// A place in a ball of radius 1.
pub fn scatter(seed: i32, index: i32) -> Vec3 {
    let turn = chance(seed, index, 1) * TAU;
    let up = 2.0 * chance(seed, index, 2) - 1.0;
    Vec3::new(turn.cos() * (1.0 - up * up).sqrt(), turn.sin() * (1.0 - up * up).sqrt(), up)
        * chance(seed, index, 3).powf(0.25)
}

pub fn broadleaf(seed: i32, leaves: u32, bark: u32, width: f32) -> SolidFigure {
    let mut figure = SolidFigure::default();
    let crown = Vec3::Z * 3.1;
    figure.limb(Vec3::ZERO, crown, (0.2 * width, 0.1), Material::rough(bark, Grain::Mottled(0.15)));
    for index in 0..150 {
        let clump =
            scatter(seed, index / 10) * Vec3::new(1.15 * width, 1.15 * width, 1.15) + scatter(seed + 9, index) * 0.5;
        let radius = 0.2 + 0.16 * chance(seed, index, 4);
        figure.ball(
            Joint { origin: crown + clump, turn: Quat::IDENTITY },
            [radius, radius, radius * 0.8],
            Material::rough(leaves, Grain::Mottled(0.1)),
        );
    }
    figure
}

fn fir() -> SolidFigure {
    let mut figure = SolidFigure::default();
    let needles = Material::rough(0x346c44, Grain::Mottled(0.09));
    figure.limb(Vec3::ZERO, Vec3::Z * 4.0, (0.16, 0.05), Material::new(0x543c28, 0.0));
    figure.limb(Vec3::Z * 4.4, Vec3::Z * 5.2, (0.2, 0.03), needles);
    for bough in 0..70u8 {
        let height = 1.4 + 0.048 * f32::from(bough);
        let turn = 2.4 * f32::from(bough);
        let tip =
            Vec3::new(turn.cos(), turn.sin(), -0.45) * (5.3 - height) * (0.28 + 0.08 * chance(bough.into(), 0, 0));
        figure.limb(Vec3::Z * height, Vec3::Z * height + tip, (0.3, 0.08), needles);
    }
    figure
}

pub fn boulders(figure: &mut SolidFigure, seed: i32, size: f32, ore: Option<Material>) {
    for index in 0..9 {
        let place = scatter(seed, index).with_z(0.0);
        let half = size * (0.3 + 0.25 * chance(seed, index, 5));
        let origin = (place * 0.7 + Vec3::Z * (0.75 - 0.7 * place.length())) * size;
        let joint = Joint { origin, turn: Quat::from_scaled_axis(scatter(seed + 1, index) * 1.4) };
        figure.block(
            joint,
            [half, half * 0.8, half * 0.9],
            half * 0.3,
            Material::rough(0x9c968c, Grain::Mottled(0.25)),
        );
        for (vein, ore) in (0..5).zip(ore.into_iter().cycle()) {
            figure.block(
                Joint { origin: origin + scatter(index, vein).normalize() * half * 0.9, ..joint },
                [0.16, 0.13, 0.13],
                0.03,
                ore,
            );
        }
    }
}

fn field() -> SolidFigure {
    let mut figure = SolidFigure::default();
    figure.block(Joint::GROUND, [2.4, 2.4, 0.04], 0.03, Material::rough(0x7c5c38, Grain::Mottled(0.15)));
    for y in (0..8u8).map(|row| 0.58 * f32::from(row) - 2.03) {
        figure.block(
            Joint::GROUND.moved(0.0, y, 0.1),
            [2.25, 0.13, 0.16],
            0.08,
            Material::rough(0xe0bc54, Grain::Mottled(0.07)),
        );
    }
    figure
}
