//! A musketeer of the 17th century, who stands, walks and fires.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::Animation;
use crate::body::{Body, SIDES};
use crate::render::Camera;
use crate::solid::{Figure, Joint, Material, Puff};

const CAMERA: Camera = Camera { size: (144, 96), origin: (72, 76), pixels_per_metre: 27.0 };

pub const ANIMATIONS: [Animation; 3] = [
    Animation { name: "musketeer/stand", frames: 4, camera: CAMERA, pose: stand },
    Animation { name: "musketeer/walk", frames: 10, camera: CAMERA, pose: walk },
    Animation { name: "musketeer/fire", frames: 12, camera: CAMERA, pose: fire },
];

/// From the grip to the muzzle.
const BARREL: f32 = 1.1;
/// When in the animation the shot leaves: on frame 4.
const SHOT: f32 = 4.0 / 12.0;

/// The musket's grip, with the barrel along +Y and raised by `pitch` radians.
fn held(origin: Vec3, pitch: f32) -> Joint {
    Joint { origin, turn: Quat::from_rotation_x(pitch) }
}

fn stand(time: f32) -> Figure {
    let body = Body::standing(time);
    let musket = held(Vec3::new(0.36, 0.16, 0.38), 1.55);
    dress(&body, musket, [body.hips.at(-0.25, 0.06, 0.1), musket.at(0.0, 0.72, 0.0)])
}

fn walk(time: f32) -> Figure {
    let body = Body::walking(time);
    let musket = held(body.chest.at(0.24, 0.2, 0.02), 2.3);
    let swing = (time * TAU).sin();
    dress(&body, musket, [body.hips.at(-0.3, 0.05 + 0.24 * swing, 0.02 + 0.06 * swing), musket.at(0.0, -0.24, 0.0)])
}

fn smooth_step(from: f32, to: f32, time: f32) -> f32 {
    let t = ((time - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn fire(time: f32) -> Figure {
    let aim = smooth_step(-0.05, SHOT - 0.08, time) - smooth_step(0.68, 1.02, time);
    let kick = smooth_step(SHOT - 0.04, SHOT + 0.08, time) - smooth_step(SHOT + 0.08, 0.68, time);
    let ankles = SIDES.map(|side| Vec3::new(side * 0.14, -side * 0.22 * aim, 0.0));
    let body = Body::new(Vec3::new(0.0, -0.05 * kick, -0.04 * aim), 0.25 + 0.55 * aim, 0.1 * aim - 0.2 * kick, ankles);
    let aimed = Vec3::new(0.13, 0.3 - 0.16 * kick, 1.36);
    let musket = held(Vec3::new(0.16, 0.22, 1.0).lerp(aimed, aim), 1.05 * (1.0 - aim) + 0.2 * kick);
    let mut figure = dress(&body, musket, [musket.at(0.0, 0.3, -0.04), musket.at(0.0, -0.03, -0.03)]);

    let age = (time - SHOT) / (1.0 - SHOT);
    let muzzle = Vec3::new(0.13, 0.3 + BARREL, 1.38);
    if age > -0.01 {
        let spread = age.max(0.0).sqrt();
        for (i, (aside, up)) in
            [(0.02, 0.0), (-0.1, 0.1), (0.1, -0.05), (-0.03, 0.16), (0.05, 0.04)].into_iter().enumerate()
        {
            let along = i as f32 / 4.0;
            figure.puffs.push(Puff {
                centre: muzzle
                    + Vec3::new(aside * spread, 0.05 + along * (0.25 + 0.2 * spread), up * spread + 0.22 * age),
                radius: (0.12 + 0.24 * spread) * (0.7 + 0.4 * along),
                opacity: 0.9 * (1.0 - age) * (1.0 - age),
                colour: Vec3::new(0.7, 0.69, 0.66),
            });
        }
    }
    if age.abs() < 0.01 {
        let flame = [(0.36, 0.16, 0.25), (0.2, 0.22, 0.4), (0.12, 0.13, 1.0)];
        figure.puffs.extend(flame.map(|(ahead, radius, heat)| Puff {
            centre: muzzle + Vec3::Y * ahead,
            radius,
            opacity: 1.0,
            colour: Vec3::new(1.3, 1.1 * heat, 0.6 * heat * heat),
        }));
    }
    figure
}

fn dress(body: &Body, musket: Joint, hands: [Vec3; 2]) -> Figure {
    let coat = Material::team();
    let [breeches, linen, skin, hair, felt, plume, buff] =
        [0x6e6252, 0xf2ecdc, 0xe8b088, 0x5a3820, 0x4a3a30, 0xe8402c, 0xd2a860].map(|srgb| Material::new(srgb, 0.0));
    let (leather, wood) = (Material::new(0x4c3020, 0.12), Material::new(0x96582a, 0.08));
    let (steel, brass) = (Material::new(0xa8b0b8, 0.9), Material::new(0xe6b83c, 0.7));
    let Body { hips, chest, head, .. } = *body;
    let mut figure = Figure::default();

    for [hip, knee, ankle] in body.legs() {
        figure.limb(hip, knee, (0.115, 0.095), breeches);
        figure.limb(knee.lerp(ankle, 0.3), ankle, (0.075, 0.06), leather);
        figure.limb(knee.lerp(ankle, 0.15), knee.lerp(ankle, 0.3), (0.1, 0.085), buff);
        figure.limb(ankle, ankle + Vec3::new(0.0, 0.16, -0.02), (0.062, 0.05), leather);
    }
    figure.drum(hips.moved(0.0, 0.0, -0.03), 0.15, (0.255, 0.19), coat);
    figure.drum(hips.moved(0.0, 0.0, 0.14), 0.035, (0.2, 0.2), leather);
    figure.block(hips.moved(0.0, 0.195, 0.14), [0.04, 0.015, 0.04], 0.01, brass);
    figure.ball(chest.moved(0.0, 0.0, -0.03), [0.235, 0.185, 0.3], coat);
    figure.ball(chest.moved(0.0, 0.0, 0.2), [0.185, 0.16, 0.06], linen);
    // A bandolier, with its row of powder flasks.
    figure.ball(chest.moved(0.0, 0.0, -0.02).turned(Quat::from_rotation_y(0.75)), [0.3, 0.205, 0.055], buff);
    for step in [-1.0, 0.0, 1.0] {
        figure.limb(
            chest.at(0.09 * step, 0.2, -0.07 - 0.08 * step),
            chest.at(0.09 * step, 0.2, -0.15 - 0.08 * step),
            (0.025, 0.028),
            wood,
        );
    }
    figure.limb(hips.at(-0.25, 0.08, 0.1), hips.at(-0.3, -0.48, -0.4), (0.025, 0.018), leather);
    figure.ball(hips.moved(-0.25, 0.12, 0.13), [0.05; 3], brass);
    for [shoulder, elbow, hand] in body.arms(hands) {
        figure.limb(shoulder, elbow, (0.095, 0.075), coat);
        figure.limb(elbow, elbow.lerp(hand, 0.6), (0.07, 0.06), coat);
        figure.limb(elbow.lerp(hand, 0.6), elbow.lerp(hand, 0.72), (0.072, 0.062), linen);
        figure.ball(Joint { origin: hand, ..chest }, [0.058; 3], skin);
    }

    figure.ball(head, [0.115, 0.125, 0.135], skin);
    figure.ball(head.moved(0.0, 0.125, -0.015), [0.024, 0.03, 0.035], skin);
    figure.ball(head.moved(0.0, -0.05, -0.015), [0.14, 0.125, 0.145], hair);
    figure.ball(head.moved(0.0, 0.115, -0.06), [0.07, 0.02, 0.016], hair);
    figure.ball(head.moved(0.0, 0.09, -0.13), [0.032, 0.03, 0.05], hair);
    for side in SIDES {
        figure.ball(head.moved(side * 0.048, 0.108, 0.015), [0.018; 3], leather);
    }
    let hat = head.moved(0.0, -0.02, 0.11).turned(Quat::from_rotation_x(0.2) * Quat::from_rotation_y(0.14));
    figure.ball(hat, [0.25, 0.25, 0.03], felt);
    figure.drum(hat.moved(0.0, 0.0, 0.08), 0.075, (0.13, 0.105), felt);
    figure.drum(hat.moved(0.0, 0.0, 0.04), 0.02, (0.137, 0.132), buff);
    figure.limb(hat.at(-0.12, 0.06, 0.06), hat.at(-0.15, -0.1, 0.17), (0.025, 0.055), plume);
    figure.limb(hat.at(-0.15, -0.1, 0.17), hat.at(-0.1, -0.3, 0.12), (0.055, 0.03), plume);

    figure.block(musket.moved(0.0, -0.22, -0.035).turned(Quat::from_rotation_x(0.2)), [0.028, 0.15, 0.055], 0.02, wood);
    figure.limb(musket.at(0.0, -0.1, -0.01), musket.at(0.0, 0.8, -0.012), (0.036, 0.026), wood);
    figure.limb(musket.at(0.0, 0.02, 0.022), musket.at(0.0, BARREL, 0.018), (0.024, 0.021), steel);
    figure.block(musket.moved(0.03, 0.04, 0.01), [0.015, 0.06, 0.03], 0.01, brass);
    figure
}
