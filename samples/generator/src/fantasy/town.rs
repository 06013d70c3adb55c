//! The wood's buildings and trees.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::icons::icon as still;
use crate::nature::{broadleaf, scatter};
use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Grain, Joint, Material, SolidFigure};

fn bark() -> Material {
    Material::rough(0x80624c, Grain::Courses(0.25, 1.4))
}

fn moonstone() -> Material {
    Material::rough(0xc4c8dc, Grain::Mottled(0.2))
}

/// Places on a ring, each facing outwards.
fn ring(count: u8, radius: f32) -> impl Iterator<Item = Joint> {
    (0..count).map(move |place| {
        Joint::GROUND
            .turned(Quat::from_rotation_z(0.3 + TAU * f32::from(place) / f32::from(count)))
            .moved(0.0, radius, 0.0)
    })
}

/// A door towards the viewer, with a banner to each side.
fn door(figure: &mut SolidFigure, radius: f32) {
    figure.ball(Joint::GROUND.moved(0.0, -radius + 0.1, 0.55), [0.5, 0.3, 1.0], Material::new(0xffd070, 0.0));
    for side in [-1.0, 1.0] {
        let foot = Joint::GROUND.moved(side * 1.25, -radius - 0.35, 0.0);
        figure.limb(foot.origin, foot.at(0.0, 0.0, 2.3), (0.05, 0.04), bark());
        figure.block(foot.moved(0.0, -0.06, 1.6), [0.27, 0.02, 0.6], 0.01, Material::team());
    }
}

fn grove(figure: &mut SolidFigure) {
    figure.drum(Joint::GROUND.moved(0.0, 0.0, 2.0), 2.0, (1.6, 0.9), bark());
    for root in ring(6, 1.0) {
        figure.limb(root.at(0.0, 0.0, 0.9), root.at(0.0, 1.6, 0.0), (0.5, 0.15), bark());
        figure.limb(root.at(0.0, -0.4, 3.4), root.at(0.0, 1.0, 4.9), (0.4, 0.18), bark());
    }
    for index in 0..160 {
        let origin = Vec3::Z * 5.5 + scatter(5, index / 8) * Vec3::new(2.5, 2.5, 1.0) + scatter(6, index) * 0.6;
        let leaves = Material::rough(if index % 5 == 0 { 0x8cdcc0 } else { 0x4ca890 }, Grain::Mottled(0.14));
        figure.ball(Joint { origin, turn: Quat::IDENTITY }, [0.5, 0.5, 0.38], leaves);
    }
    door(figure, 1.55);
}

/// A giant toadstool.
fn lodge(figure: &mut SolidFigure) {
    figure.drum(Joint::GROUND.moved(0.0, 0.0, 1.3), 1.3, (1.6, 1.3), Material::rough(0xece0c8, Grain::Mottled(0.5)));
    figure.ball(Joint::GROUND.moved(0.0, 0.0, 3.1), [2.4, 2.4, 1.05], Material::team());
    for spot in ring(8, 1.75).map(|it| it.moved(0.0, 0.0, 3.72)).chain(ring(3, 0.7).map(|it| it.moved(0.0, 0.0, 4.02)))
    {
        figure.ball(spot, [0.3, 0.3, 0.15], Material::new(0xfff4e0, 0.0));
    }
    door(figure, 1.55);
}

fn moonwell(figure: &mut SolidFigure) {
    figure.drum(Joint::GROUND.moved(0.0, 0.0, 0.2), 0.2, (1.15, 1.05), moonstone());
    figure.drum(Joint::GROUND.moved(0.0, 0.0, 0.23), 0.2, (0.85, 0.85), Material::new(0x58c8ff, 0.9));
    for pillar in ring(3, 1.0) {
        figure.limb(pillar.origin, pillar.at(0.0, -0.1, 1.5), (0.18, 0.1), moonstone());
        figure.ball(pillar.moved(0.0, -0.1, 1.7), [0.16, 0.16, 0.26], Material::team());
    }
    figure.glow(Vec3::Z * 1.0, 0.6, 0xb0ecff, 0.7);
}

pub fn sprites() -> Vec<Sprite> {
    let tree =
        |name, seed, leaves, width| SheetAnimation::still(name, move || broadleaf(seed, leaves, 0xd8d0c4, width));
    vec![
        Sprite::new("grove", 9.0, 1, vec![still("stand", grove)]),
        Sprite::new("lodge", 6.0, 1, vec![still("stand", lodge)]),
        Sprite::new("moonwell", 3.0, 1, vec![still("stand", moonwell)]),
        Sprite::new(
            "ambertree",
            6.0,
            1,
            vec![tree("gold", 11, 0xe8b038, 0.9), tree("copper", 12, 0xd88430, 1.0), tree("pale", 13, 0xecd068, 0.75)],
        ),
    ]
}
