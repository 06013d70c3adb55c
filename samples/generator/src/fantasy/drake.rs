//! The drake. The game lifts a flyer off the ground, so it is drawn just above its shadow.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::body::SIDES;
use crate::sheets::{SheetAnimation, Sprite};
use crate::soldiers::lunge;
use crate::solid::{Grain, Joint, Material, SolidFigure};

const MOUTH: Vec3 = Vec3::new(0.0, 2.0, 0.7);

pub fn sprite() -> Sprite {
    let flying = |name| SheetAnimation::new(name, 6, 120, |time| drake((time * TAU).cos(), 0.0)).event("beat", 1);
    let spitting = SheetAnimation::new("attack", 6, 110, |time| drake((time * TAU).cos(), lunge(time)));
    let dying = SheetAnimation::new("die", 4, 150, |time| {
        let fall = (time + 0.25).min(1.0);
        let sunk = Joint::GROUND.moved(0.0, 0.0, -0.55 * fall).turned(Quat::from_rotation_y(0.15 * fall));
        SolidFigure::default().with(drake(1.0 - 1.5 * fall, fall), sunk)
    });
    Sprite::new(
        "drake",
        3.8,
        8,
        vec![flying("stand"), spitting.once().event("shot", 3).point("mouth", 3, MOUTH), dying.once()],
    )
}

/// `lift` raises the wings, from -1 to 1, and `reach` stretches the neck, from 0 to 1.
fn drake(lift: f32, reach: f32) -> SolidFigure {
    let scales = Material::rough(0xb85a3c, Grain::Mottled(0.12));
    let bone = Material::new(0xf0e0b8, 0.2);
    let body = Joint::GROUND.moved(0.0, 0.0, 0.85 - 0.08 * lift);
    let mut figure = SolidFigure::default();
    figure.ball(body, [0.34, 0.72, 0.32], scales);
    let head = body.at(0.0, 1.3 + 0.25 * reach, 0.45 - 0.45 * reach);
    let tail = [body.at(0.0, -0.5, 0.0), body.at(0.1, -1.3, -0.1 + 0.1 * lift), body.at(-0.1, -2.1, 0.15 * lift)];
    figure.limb(body.at(0.0, 0.5, 0.05), head, (0.22, 0.13), scales);
    figure.limb(head, head + Vec3::new(0.0, 0.42, -0.1), (0.18, 0.08), scales);
    figure.limb(tail[0], tail[1], (0.24, 0.11), scales);
    figure.limb(tail[1], tail[2], (0.11, 0.03), scales);
    for spine in [-0.9, -0.5, -0.1, 0.3] {
        figure.limb(body.at(0.0, spine, 0.15), body.at(0.0, spine - 0.15, 0.48 + 0.15 * spine), (0.09, 0.015), bone);
    }
    for side in SIDES {
        figure.limb(
            head + Vec3::new(side * 0.08, 0.0, 0.1),
            head + Vec3::new(side * 0.18, -0.3, 0.32),
            (0.05, 0.012),
            bone,
        );
        figure.limb(body.at(side * 0.22, -0.35, -0.15), body.at(side * 0.3, -0.75, -0.38), (0.13, 0.05), scales);
        let wing = body.moved(side * 0.2, 0.25, 0.15).turned(Quat::from_rotation_y(-side * (0.2 + 0.5 * lift)));
        let wrist = wing.at(side * 1.0, 0.35, 0.0);
        figure.limb(wing.origin, wrist, (0.09, 0.06), scales);
        for (out, back) in [(2.1, -0.15), (1.6, -0.75), (0.9, -0.95)] {
            figure.limb(wrist, wing.at(side * out, back, 0.0), (0.05, 0.02), scales);
        }
        figure.ball(wing.moved(side * 0.6, -0.25, -0.01), [0.68, 0.56, 0.025], Material::team());
        figure.ball(
            wing.moved(side * 1.35, -0.18, -0.01).turned(Quat::from_rotation_z(-side * 0.35)),
            [0.68, 0.42, 0.025],
            Material::team(),
        );
    }
    figure
}
