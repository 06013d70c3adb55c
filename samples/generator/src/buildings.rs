//! Buildings, in the stone and tile of the crown and in the timber and thatch of the steppe.

use glam::{Quat, Vec3};

use crate::body::SIDES;
use crate::costume::{brass, leather, wood};
use crate::nature::boulders;
use crate::sheets::{SheetAnimation, Sprite};
use crate::solid::{Grain, Joint, Material, SolidFigure, SolidPuff};

/// Buildings stand at an angle, so that two of their sides show.
const TURN: f32 = 0.42;

#[derive(Clone, Copy)]
struct Fashion {
    wall: Material,
    roof: Material,
    has_domes: bool,
}

fn stone() -> Material {
    Material::rough(0xb4ac9c, Grain::Courses(0.6, 0.3))
}

fn planks() -> Material {
    Material::rough(0x8c6238, Grain::Courses(2.0, 0.22))
}

pub fn sprites() -> Vec<Sprite> {
    let crown = Fashion { wall: stone(), roof: Material::rough(0xb85434, Grain::Courses(0.3, 0.2)), has_domes: false };
    let steppe = Fashion {
        wall: Material::rough(0xf0e6d0, Grain::Mottled(0.9)),
        roof: Material::rough(0xc8a454, Grain::Courses(0.12, 0.42)),
        has_domes: true,
    };
    let in_both = |name, reach, build: fn(&mut SolidFigure, Fashion)| {
        let still = |look, fashion| {
            SheetAnimation::still(look, move || {
                let mut figure = SolidFigure::default();
                build(&mut figure, fashion);
                SolidFigure::default().with(figure, Joint::GROUND.turned(Quat::from_rotation_z(TURN)))
            })
        };
        Sprite::new(name, reach, 1, vec![still("crown", crown), still("steppe", steppe)])
    };
    let gate = vec![SheetAnimation::still("closed", || gate(true)), SheetAnimation::still("open", || gate(false))];
    vec![
        in_both("hall", 9.0, hall),
        in_both("house", 5.5, |figure, fashion| cottage(figure, fashion, Joint::GROUND, [1.8, 1.3, 2.0])),
        in_both("barracks", 7.5, barracks),
        in_both("stable", 7.0, stable),
        in_both("foundry", 7.5, foundry),
        in_both("mill", 7.0, mill),
        in_both("mine", 4.5, |figure, _| mine(figure)),
        in_both("dock", 6.0, dock),
        in_both("tower", 7.5, |figure, fashion| tower(figure, fashion, Joint::GROUND, 4.4)),
        Sprite::new("wall", 2.4, 1, vec![SheetAnimation::still("stone", wall)]),
        Sprite::new("gate", 2.6, 1, gate),
        Sprite::new("bridge", 1.2, 1, vec![SheetAnimation::still("planks", bridge)]),
        Sprite::new("site", 2.6, 1, vec![SheetAnimation::still("kegs", kegs)]),
    ]
}

/// A powder store, for raiders to blow up.
fn kegs() -> SolidFigure {
    let mut figure = SolidFigure::default();
    for (x, y, z) in [(-0.45, 0.2, 0.45), (0.45, 0.25, 0.45), (0.0, -0.5, 0.45), (0.0, 0.1, 1.35)] {
        for (rise, radii) in [(-0.22, (0.33, 0.42)), (0.22, (0.42, 0.33))] {
            figure.drum(Joint::GROUND.moved(x, y, z + rise), 0.22, radii, wood());
            figure.drum(Joint::GROUND.moved(x, y, z + rise), 0.04, (0.4, 0.4), Material::new(0x303034, 0.5));
        }
    }
    figure
}

/// `size` is half the width, half the depth, and the height to the eaves.
fn cottage(figure: &mut SolidFigure, fashion: Fashion, at: Joint, [width, depth, height]: [f32; 3]) {
    let glass = Material::new(0x28323c, 0.6);
    let rise = depth * 0.45;
    figure.block(at.moved(0.0, 0.0, height / 2.0), [width, depth, height / 2.0], 0.04, fashion.wall);
    figure.block(
        at.moved(0.0, 0.0, 0.15),
        [width + 0.06, depth + 0.06, 0.2],
        0.04,
        Material::rough(0x807a70, Grain::Mottled(0.3)),
    );
    figure.roof(at.moved(0.0, 0.0, height + rise - 0.06), [width + 0.25, depth + 0.3, rise + 0.1], fashion.roof);
    figure.roof(at.moved(0.0, 0.0, height + rise - 0.2), [width + 0.27, depth * 0.9, rise * 0.9], planks());
    figure.limb(
        at.at(-width - 0.2, 0.0, height + 2.0 * rise),
        at.at(width + 0.2, 0.0, height + 2.0 * rise),
        (0.1, 0.1),
        Material::team(),
    );
    figure.block(at.moved(0.0, -depth, 0.8), [0.36, 0.08, 0.8], 0.04, wood());
    let floors = (0..(height / 1.7) as u8).map(|floor| 1.25 + 1.6 * f32::from(floor));
    for level in floors {
        let along =
            (1..=(width / 1.25) as u8).flat_map(|place| SIDES.map(|side| side * (f32::from(place) * 1.15 - 0.05)));
        for window in along
            .map(|x| at.moved(x, -depth, level))
            .chain([at.moved(-width, 0.0, level).turned(Quat::from_rotation_z(1.57))])
        {
            figure.block(window, [0.19, 0.06, 0.28], 0.02, glass);
            figure.block(window, [0.38, 0.04, 0.3], 0.02, Material::team());
        }
    }
}

fn flag(figure: &mut SolidFigure, foot: Joint) {
    figure.limb(foot.origin, foot.at(0.0, 0.0, 1.6), (0.04, 0.03), leather());
    figure.block(foot.moved(0.5, 0.0, 1.28), [0.48, 0.02, 0.3], 0.01, Material::team());
}

fn tower(figure: &mut SolidFigure, fashion: Fashion, at: Joint, height: f32) {
    let wall = if fashion.has_domes { planks() } else { fashion.wall };
    figure.drum(at.moved(0.0, 0.0, height / 2.0), height / 2.0, (1.1, 0.95), wall);
    figure.drum(at.moved(0.0, 0.0, height - 0.3), 0.4, (1.15, 1.15), wall);
    figure.block(at.moved(-0.35, -0.9, height - 1.3), [0.1, 0.1, 0.32], 0.02, leather());
    if fashion.has_domes {
        figure.ball(at.moved(0.0, 0.0, height + 0.55), [1.05, 1.05, 0.8], Material::new(0x4c9070, 0.3));
        figure.drum(at.moved(0.0, 0.0, height + 1.45), 0.3, (0.45, 0.03), brass());
    } else {
        figure.drum(
            at.moved(0.0, 0.0, height + 0.95),
            0.85,
            (1.35, 0.03),
            Material::rough(0x56647a, Grain::Courses(0.3, 0.2)),
        );
    }
    flag(figure, at.moved(0.0, 0.0, height + 1.2));
}

fn hall(figure: &mut SolidFigure, fashion: Fashion) {
    cottage(figure, fashion, Joint::GROUND.moved(0.5, 0.3, 0.0), [2.8, 1.8, 3.6]);
    cottage(figure, fashion, Joint::GROUND.moved(1.2, -1.5, 0.0).turned(Quat::from_rotation_z(1.57)), [1.0, 1.1, 2.2]);
    tower(figure, fashion, Joint::GROUND.moved(-2.4, -1.0, 0.0), 5.4);
}

fn barracks(figure: &mut SolidFigure, fashion: Fashion) {
    cottage(figure, fashion, Joint::GROUND.moved(0.0, 0.3, 0.0), [3.0, 1.4, 2.4]);
    flag(figure, Joint::GROUND.moved(2.4, 0.3, 3.6));
    for place in (0..6u8).map(|place| 0.9 + 0.3 * f32::from(place)) {
        figure.limb(Vec3::new(place, -1.9, 0.0), Vec3::new(place, -1.4, 2.5), (0.035, 0.025), wood());
    }
}

fn stable(figure: &mut SolidFigure, fashion: Fashion) {
    cottage(figure, Fashion { wall: planks(), ..fashion }, Joint::GROUND.moved(0.0, 0.8, 0.0), [2.9, 1.1, 1.9]);
    let posts = [(-2.8, -0.3), (-2.8, -1.8), (-1.4, -1.8), (0.0, -1.8), (1.4, -1.8), (2.8, -1.8), (2.8, -0.3)]
        .map(|(x, y)| Vec3::new(x, y, 0.0));
    for &post in posts.iter() {
        figure.limb(post, post + Vec3::Z, (0.07, 0.07), leather());
    }
    for (pair, height) in posts.windows(2).flat_map(|pair| [(pair, 0.45), (pair, 0.85)]) {
        figure.limb(pair[0] + Vec3::Z * height, pair[1] + Vec3::Z * height, (0.045, 0.045), wood());
    }
    figure.ball(Joint::GROUND.moved(1.8, -1.0, 0.1), [0.7, 0.55, 0.8], Material::rough(0xe0c060, Grain::Mottled(0.12)));
}

fn foundry(figure: &mut SolidFigure, fashion: Fashion) {
    let brick = Material::rough(0x9c5c44, Grain::Courses(0.4, 0.2));
    cottage(figure, fashion, Joint::GROUND.moved(0.6, 0.0, 0.0), [2.0, 1.5, 2.3]);
    figure.drum(Joint::GROUND.moved(-2.0, -0.4, 0.9), 0.9, (1.0, 0.75), brick);
    figure.drum(Joint::GROUND.moved(-2.0, -0.4, 3.2), 1.6, (0.55, 0.38), brick);
    figure.ball(Joint::GROUND.moved(-2.3, -1.2, 0.5), [0.3, 0.2, 0.35], Material::new(0xffa030, 0.0));
    figure.limb(Vec3::new(1.2, -2.0, 0.2), Vec3::new(2.5, -2.0, 0.15), (0.18, 0.12), brass());
    let cloud = |(drift, rise): (f32, f32)| SolidPuff {
        centre: Vec3::new(drift - 2.0, -0.4, rise),
        radius: 0.45 + drift / 2.0,
        opacity: 0.6,
        colour: Vec3::splat(0.3),
    };
    figure.puffs.extend([(0.0, 5.1), (0.3, 5.6), (0.8, 6.1)].map(cloud));
}

fn mill(figure: &mut SolidFigure, fashion: Fashion) {
    figure.drum(
        Joint::GROUND.moved(0.0, 0.0, 1.8),
        1.8,
        (1.5, 1.0),
        if fashion.has_domes { planks() } else { fashion.wall },
    );
    figure.drum(Joint::GROUND.moved(0.0, 0.0, 4.2), 0.6, (1.25, 0.05), fashion.roof);
    figure.block(Joint::GROUND.moved(-0.5, -1.25, 0.7), [0.32, 0.15, 0.7], 0.04, Material::team());
    for turn in (0..4u8).map(|sail| 0.5 + 1.571 * f32::from(sail)) {
        let hub = Joint::GROUND.moved(0.0, -1.6, 3.4).turned(Quat::from_rotation_y(turn));
        figure.limb(hub.origin, hub.at(2.5, 0.0, 0.0), (0.07, 0.05), leather());
        figure.block(hub.moved(1.6, 0.04, 0.3), [0.9, 0.02, 0.28], 0.01, Material::new(0xf2ecdc, 0.0));
    }
}

fn mine(figure: &mut SolidFigure) {
    boulders(figure, 5, 1.5, None);
    figure.block(Joint::GROUND.moved(0.0, -0.9, 0.75), [0.62, 0.6, 0.75], 0.02, Material::new(0x14100c, 0.0));
    for side in SIDES {
        figure.block(Joint::GROUND.moved(side * 0.7, -1.45, 0.8), [0.11, 0.11, 0.8], 0.02, wood());
    }
    figure.roof(Joint::GROUND.moved(0.0, -0.9, 1.85).turned(Quat::from_rotation_z(1.57)), [0.8, 1.1, 0.3], planks());
    flag(figure, Joint::GROUND.moved(0.0, -1.2, 2.0));
}

fn dock(figure: &mut SolidFigure, fashion: Fashion) {
    figure.block(
        Joint::GROUND.moved(0.0, 0.0, 0.2),
        [2.2, 1.7, 0.12],
        0.02,
        Material::rough(0xa88454, Grain::Courses(0.3, 9.0)),
    );
    cottage(figure, Fashion { wall: planks(), ..fashion }, Joint::GROUND.moved(-0.7, 0.6, 0.3), [1.3, 0.9, 1.8]);
    figure.limb(Vec3::new(1.5, -0.8, 0.0), Vec3::new(1.5, -0.8, 3.0), (0.11, 0.09), leather());
    figure.limb(Vec3::new(1.5, -0.8, 1.8), Vec3::new(2.6, -1.8, 3.2), (0.08, 0.06), wood());
    for x in [0.2, 0.75] {
        figure.drum(Joint::GROUND.moved(x, -1.1, 0.62), 0.3, (0.25, 0.25), wood());
    }
}

/// One cell of it.
fn wall() -> SolidFigure {
    let mut figure = SolidFigure::default();
    figure.block(
        Joint::GROUND.moved(0.0, 0.0, 0.85),
        [0.42, 0.42, 0.85],
        0.02,
        Material::rough(0xb4ac9c, Grain::Courses(0.4, 0.28)),
    );
    figure.block(Joint::GROUND.moved(0.0, 0.0, 1.82), [0.24, 0.24, 0.16], 0.03, Material::new(0xc4bcac, 0.0));
    figure
}

/// One cell of the deck.
fn bridge() -> SolidFigure {
    let mut figure = SolidFigure::default();
    figure.block(Joint::GROUND.moved(0.0, 0.0, 0.06), [0.44, 0.44, 0.06], 0.01, planks());
    figure
}

fn gate(is_closed: bool) -> SolidFigure {
    let mut figure = SolidFigure::default();
    figure.block(Joint::GROUND.moved(0.0, 0.0, 2.0), [0.42, 0.3, 0.16], 0.02, planks());
    if is_closed {
        figure.block(
            Joint::GROUND.moved(0.0, 0.0, 0.92),
            [0.41, 0.41, 0.92],
            0.02,
            Material::rough(0x74502c, Grain::Courses(0.2, 0.8)),
        );
    }
    figure
}
