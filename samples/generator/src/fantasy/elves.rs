//! The people of the wood: gatherers, archers and healers.

use glam::{Quat, Vec3};

use crate::body::{ModelBody, SIDES};
use crate::costume::{leather, wood};
use crate::sheets::{SheetAnimation, Sprite};
use crate::soldiers::{held, lunge, smooth_step};
use crate::solid::{Joint, Material, SolidFigure};

/// Where the bow is held when the arrow leaves.
const BOW: Vec3 = Vec3::new(-0.05, 0.62, 1.36);

pub fn sprites() -> Vec<Sprite> {
    let on_foot = |name, carrying: fn(&ModelBody) -> SolidFigure, action: SheetAnimation| {
        let stand = SheetAnimation::still("stand", move || carrying(&ModelBody::standing(0.0)));
        let walk = SheetAnimation::new("walk", 8, 90, move |time| carrying(&ModelBody::walking(time)));
        let die =
            SheetAnimation::new("die", 4, 110, move |time| carrying(&ModelBody::standing(0.0)).falling(Vec3::X, time));
        Sprite::new(name, 2.6, 8, vec![stand, walk, die.once(), action.once()])
    };
    vec![
        on_foot("gatherer", gatherer, SheetAnimation::new("attack", 6, 130, tapping).event("hit", 3)),
        on_foot(
            "archer",
            archer,
            SheetAnimation::new("attack", 6, 130, shooting).event("shot", 4).point("bow", 4, BOW),
        ),
        on_foot("healer", healer, SheetAnimation::new("cast", 6, 120, casting)),
    ]
}

/// In a hood, and a robe that hangs `skirt` metres below the belt.
fn elf(body: &ModelBody, hands: [Vec3; 2], cloth: u32, skirt: f32) -> SolidFigure {
    let cloth = Material::new(cloth, 0.0);
    let skin = Material::new(0xf0cca8, 0.0);
    let ModelBody { hips, chest, head, .. } = *body;
    let mut figure = SolidFigure::default();
    for [hip, knee, ankle] in body.legs() {
        figure.limb(hip, knee, (0.09, 0.07), cloth);
        figure.limb(knee, ankle, (0.07, 0.05), leather());
        figure.limb(ankle, ankle + Vec3::new(0.0, 0.2, 0.0), (0.055, 0.025), leather());
    }
    figure.drum(hips.moved(0.0, 0.0, 0.14 - skirt / 2.0), skirt / 2.0, (0.17 + 0.2 * skirt, 0.16), cloth);
    figure.ball(chest.moved(0.0, 0.0, -0.03), [0.2, 0.16, 0.3], cloth);
    figure.ball(chest.moved(0.0, -0.02, 0.15), [0.3, 0.21, 0.13], Material::team());
    figure.ball(
        chest.moved(0.0, -0.17, -0.22).turned(Quat::from_rotation_x(-0.15)),
        [0.26, 0.07, 0.48],
        Material::team(),
    );
    for [shoulder, elbow, hand] in body.arms(hands) {
        figure.limb(shoulder, elbow, (0.075, 0.06), cloth);
        figure.limb(elbow, hand, (0.055, 0.045), skin);
    }
    figure.ball(head, [0.11, 0.12, 0.13], skin);
    figure.ball(head.moved(0.0, -0.05, 0.03), [0.15, 0.15, 0.16], cloth);
    figure.limb(head.at(0.0, -0.08, 0.1), head.at(0.0, -0.28, 0.24), (0.11, 0.02), cloth);
    figure
}

fn swinging_hand(body: &ModelBody, side: usize) -> Vec3 {
    body.hips.at(SIDES[side] * 0.28, 0.05 + body.ankles[1 - side].y * 0.6, 0.0)
}

fn with_mallet(body: &ModelBody, grip: Joint) -> SolidFigure {
    let mut figure = elf(body, [swinging_hand(body, 0), grip.origin], 0xb89468, 0.3);
    figure.limb(grip.origin, grip.at(0.0, 0.45, 0.0), (0.025, 0.025), wood());
    figure.limb(grip.at(0.0, 0.45, -0.1), grip.at(0.0, 0.45, 0.1), (0.07, 0.07), wood());
    figure.drum(body.chest.moved(0.0, -0.34, -0.05), 0.2, (0.14, 0.19), Material::new(0xd0b070, 0.0));
    figure.ball(body.chest.moved(0.0, -0.34, 0.16), [0.15, 0.15, 0.09], Material::new(0xffa820, 0.8));
    figure
}

fn gatherer(body: &ModelBody) -> SolidFigure {
    with_mallet(body, held(swinging_hand(body, 1), -0.5))
}

fn tapping(time: f32) -> SolidFigure {
    let down = lunge(time);
    with_mallet(
        &ModelBody::standing(0.0),
        held(Vec3::new(0.25, 0.1, 1.55).lerp(Vec3::new(0.12, 0.55, 1.1), down), 2.0 - 1.7 * down),
    )
}

fn with_bow(body: &ModelBody, grip: Vec3, other_hand: Vec3, string: Vec3) -> SolidFigure {
    let mut figure = elf(body, [grip, other_hand], 0x5c8c50, 0.34);
    let ash = Material::new(0xe0c08c, 0.2);
    for side in SIDES {
        let along = |back: f32, up: f32| grip + Vec3::new(0.0, -back, side * up);
        figure.limb(grip, along(0.05, 0.38), (0.035, 0.03), ash);
        figure.limb(along(0.05, 0.38), along(0.22, 0.7), (0.03, 0.018), ash);
        figure.limb(along(0.22, 0.7), string, (0.01, 0.01), Material::new(0xf2ecdc, 0.0));
    }
    figure.limb(body.chest.at(-0.1, -0.27, -0.25), body.chest.at(0.16, -0.27, 0.3), (0.06, 0.07), leather());
    figure
}

fn archer(body: &ModelBody) -> SolidFigure {
    let grip = body.hips.at(-0.32, 0.25, 0.15);
    with_bow(body, grip, swinging_hand(body, 1), grip - Vec3::Y * 0.22)
}

fn shooting(time: f32) -> SolidFigure {
    let drawn = if time < 0.6 { smooth_step(-0.1, 0.5, time) } else { 0.0 };
    let body = ModelBody::new(Vec3::Z * -0.03, 0.9, 0.03, SIDES.map(|side| Vec3::new(side * 0.12, -side * 0.24, 0.0)));
    let string = BOW - Vec3::Y * (0.22 + 0.45 * drawn);
    with_bow(&body, BOW, if time < 0.6 { string } else { BOW - Vec3::new(-0.15, 0.7, 0.0) }, string)
}

fn with_staff(body: &ModelBody, grip: Vec3, other_hand: Vec3, shine: f32) -> SolidFigure {
    let mut figure = elf(body, [other_hand, grip], 0xf4f0e4, 0.85);
    figure.limb(grip - Vec3::Z * 1.0, grip + Vec3::Z * 0.8, (0.025, 0.035), wood());
    figure.ball(Joint::GROUND.moved(grip.x, grip.y, grip.z + 0.9), [0.09, 0.09, 0.14], Material::new(0x70f0e0, 0.9));
    figure.glow(grip + Vec3::Z * 0.9, 0.22 + 0.3 * shine, 0xa0fff0, 0.5 + 0.4 * shine);
    figure
}

fn healer(body: &ModelBody) -> SolidFigure {
    with_staff(body, body.chest.at(0.33, 0.2, -0.15), swinging_hand(body, 0), 0.0)
}

fn casting(time: f32) -> SolidFigure {
    let raised = lunge(time);
    let hand = Vec3::new(0.3, 0.25 + 0.1 * raised, 1.1 + 0.45 * raised);
    with_staff(&ModelBody::standing(0.0), hand, hand.with_x(-0.35), raised)
}
