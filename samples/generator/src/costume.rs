//! What people of the 17th century wear.

use glam::{Quat, Vec3};

use crate::body::{ModelBody, SIDES};
use crate::solid::{Joint, Material, SolidFigure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Costume {
    /// A broad hat and a bandolier.
    Musketeer,
    /// A helmet and a breastplate.
    Armoured,
    /// A fur cap and a long coat.
    Steppe,
    /// A straw hat and shirtsleeves.
    Peasant,
}

pub fn leather() -> Material {
    Material::new(0x4c3020, 0.12)
}

pub fn wood() -> Material {
    Material::new(0x96582a, 0.08)
}

pub fn steel() -> Material {
    Material::new(0xa8b0b8, 0.9)
}

pub fn brass() -> Material {
    Material::new(0xe6b83c, 0.7)
}

pub fn dress(costume: Costume, body: &ModelBody, hands: [Vec3; 2]) -> SolidFigure {
    let [linen, skin, hair, buff] = [0xf2ecdc, 0xe8b088, 0x5a3820, 0xd2a860].map(|srgb| Material::new(srgb, 0.0));
    let coat = Material::team();
    let breeches = Material::new(if costume == Costume::Steppe { 0xcfc4a8 } else { 0x6e6252 }, 0.0);
    let sleeves = if costume == Costume::Peasant { linen } else { coat };
    let ModelBody { hips, chest, head, .. } = *body;
    let mut figure = SolidFigure::default();

    for [hip, knee, ankle] in body.legs() {
        figure.limb(hip, knee, (0.115, 0.095), breeches);
        figure.limb(knee.lerp(ankle, 0.3), ankle, (0.075, 0.06), leather());
        figure.limb(knee.lerp(ankle, 0.15), knee.lerp(ankle, 0.3), (0.1, 0.085), buff);
        figure.limb(ankle, ankle + Vec3::new(0.0, 0.16, -0.02), (0.062, 0.05), leather());
    }
    let skirt = if costume == Costume::Steppe { 0.24 } else { 0.15 };
    figure.drum(hips.moved(0.0, 0.0, 0.12 - skirt), skirt, (0.19 + 0.43 * skirt, 0.19), sleeves);
    figure.drum(
        hips.moved(0.0, 0.0, 0.14),
        0.035,
        (0.2, 0.2),
        if costume == Costume::Steppe { brass() } else { leather() },
    );
    figure.ball(
        chest.moved(0.0, 0.0, -0.03),
        [0.235, 0.185, 0.3],
        if costume == Costume::Armoured { steel() } else { coat },
    );
    figure.ball(chest.moved(0.0, 0.0, 0.2), [0.185, 0.16, 0.06], linen);
    if costume == Costume::Musketeer {
        figure.ball(chest.moved(0.0, 0.0, -0.02).turned(Quat::from_rotation_y(0.75)), [0.3, 0.205, 0.055], buff);
        for step in [-1.0, 0.0, 1.0] {
            let flask = |drop: f32| chest.at(0.09 * step, 0.2, -drop - 0.08 * step);
            figure.limb(flask(0.07), flask(0.15), (0.025, 0.028), wood());
        }
    }
    if costume != Costume::Peasant {
        figure.limb(hips.at(-0.25, 0.08, 0.1), hips.at(-0.3, -0.48, -0.4), (0.025, 0.018), leather());
        figure.ball(hips.moved(-0.25, 0.12, 0.13), [0.05; 3], brass());
    }
    for [shoulder, elbow, hand] in body.arms(hands) {
        figure.limb(shoulder, elbow, (0.095, 0.075), sleeves);
        figure.limb(elbow, elbow.lerp(hand, 0.6), (0.07, 0.06), sleeves);
        figure.limb(elbow.lerp(hand, 0.6), elbow.lerp(hand, 0.72), (0.072, 0.062), linen);
        figure.ball(Joint { origin: hand, ..chest }, [0.058; 3], skin);
    }

    figure.ball(head, [0.115, 0.125, 0.135], skin);
    figure.ball(head.moved(0.0, 0.125, -0.015), [0.024, 0.03, 0.035], skin);
    figure.ball(head.moved(0.0, -0.05, -0.015), [0.14, 0.125, 0.145], hair);
    figure.ball(head.moved(0.0, 0.115, -0.06), [0.07, 0.02, 0.016], hair);
    for side in SIDES {
        figure.ball(head.moved(side * 0.048, 0.108, 0.015), [0.018; 3], leather());
    }
    hat(&mut figure, costume, head.moved(0.0, -0.02, 0.11).turned(Quat::from_rotation_x(0.2)));
    figure
}

fn hat(figure: &mut SolidFigure, costume: Costume, crown: Joint) {
    let [felt, plume, straw, fur] = [0x4a3a30, 0xe8402c, 0xe0c070, 0x38302c].map(|srgb| Material::new(srgb, 0.0));
    match costume {
        Costume::Musketeer => {
            let hat = crown.turned(Quat::from_rotation_y(0.14));
            figure.ball(hat, [0.25, 0.25, 0.03], felt);
            figure.drum(hat.moved(0.0, 0.0, 0.08), 0.075, (0.13, 0.105), felt);
            figure.drum(hat.moved(0.0, 0.0, 0.04), 0.02, (0.137, 0.132), straw);
            figure.limb(hat.at(-0.12, 0.06, 0.06), hat.at(-0.15, -0.1, 0.17), (0.025, 0.055), plume);
            figure.limb(hat.at(-0.15, -0.1, 0.17), hat.at(-0.1, -0.3, 0.12), (0.055, 0.03), plume);
        }
        Costume::Armoured => {
            figure.ball(crown.moved(0.0, 0.0, -0.03), [0.18, 0.23, 0.025], steel());
            figure.ball(crown, [0.135, 0.15, 0.12], steel());
            figure.ball(crown.moved(0.0, 0.0, 0.06), [0.02, 0.15, 0.13], steel());
        }
        Costume::Steppe => {
            figure.drum(crown.moved(0.0, 0.0, 0.03), 0.08, (0.145, 0.155), fur);
            figure.limb(crown.at(0.0, 0.0, 0.1), crown.at(0.17, -0.08, 0.05), (0.1, 0.05), Material::team());
        }
        Costume::Peasant => {
            figure.ball(crown, [0.22, 0.22, 0.025], straw);
            figure.ball(crown, [0.125, 0.125, 0.11], straw);
        }
    }
}
