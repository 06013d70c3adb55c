//! Cavalry.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::body::{ModelBody, SIDES};
use crate::costume::{Costume, dress, leather, steel};
use crate::sheets::{SheetAnimation, Sprite};
use crate::soldiers::{add_pike, held, lunge};
use crate::solid::{Joint, Material, SolidFigure};

pub fn sprites() -> Vec<Sprite> {
    let rider = |name, costume, hide| {
        let mounted = move |gait: Option<f32>, blow: f32| horse(hide, gait).with(rider(costume, blow), back(gait));
        let animations = vec![
            SheetAnimation::still("stand", move || mounted(None, 0.0)),
            SheetAnimation::new("walk", 6, 85, move |time| mounted(Some(time), 0.0)),
            SheetAnimation::new("attack", 4, 160, move |time| mounted(None, 0.25 + 0.75 * lunge(time)))
                .once()
                .event("hit", 2),
            SheetAnimation::new("die", 4, 120, move |time| mounted(None, 0.0).falling(Vec3::Y, time)).once(),
        ];
        Sprite::new(name, 4.0, 8, animations)
    };
    vec![rider("cuirassier", Costume::Armoured, 0x54382a), rider("lancer", Costume::Steppe, 0xb88a58)]
}

/// The middle of the horse's barrel. `gait` is the time in its stride, unless it stands.
fn back(gait: Option<f32>) -> Joint {
    let (rise, rock) = gait.map_or((0.0, 0.0), |time| (time * TAU).sin_cos());
    Joint { origin: Vec3::Z * (1.08 + 0.05 * rise), turn: Quat::from_rotation_x(0.07 * rock) }
}

fn horse(hide: u32, gait: Option<f32>) -> SolidFigure {
    let hide = Material::new(hide, 0.12);
    let mane = Material::new(0x241c18, 0.0);
    let body = back(gait);
    let mut figure = SolidFigure::default();
    figure.limb(body.at(0.0, -0.48, 0.03), body.at(0.0, 0.42, 0.0), (0.31, 0.3), hide);
    figure.limb(body.at(0.0, 0.52, 0.1), body.at(0.0, 0.92, 0.6), (0.22, 0.12), hide);
    figure.limb(body.at(0.0, 0.95, 0.62), body.at(0.0, 1.24, 0.36), (0.125, 0.07), hide);
    figure.limb(body.at(0.0, 0.42, 0.3), body.at(0.0, 0.86, 0.72), (0.06, 0.05), mane);
    figure.limb(
        body.at(0.0, -0.78, 0.16),
        body.at(0.0, if gait.is_some() { -1.25 } else { -0.98 }, -0.35),
        (0.06, 0.08),
        mane,
    );
    figure.block(body.moved(0.0, -0.08, 0.1), [0.335, 0.34, 0.25], 0.14, Material::team());
    for (side, (along, lag)) in SIDES.into_iter().flat_map(|side| [(0.45, 0.0), (-0.55, 0.45)].map(|leg| (side, leg))) {
        let (swing, lift) = gait.map_or((0.0, 0.0), |time| ((time + lag + 0.06 * side) * TAU).sin_cos());
        let hip = body.at(side * 0.16, along, -0.1);
        let hoof = Vec3::new(side * 0.16, along + 0.45 * swing, 0.06 + 0.3 * lift.max(0.0));
        let knee = hip.midpoint(hoof) + Vec3::Y * along.signum() * (0.04 + 0.2 * lift.max(0.0));
        figure.limb(hip, knee, (0.14, 0.06), hide);
        figure.limb(knee, hoof, (0.055, 0.045), hide);
        figure.ball(Joint { origin: hoof, ..body }, [0.06, 0.075, 0.06], leather());
    }
    figure
}

/// About the middle of the horse's barrel. `blow` runs from 0 at rest to 1 at full stretch.
fn rider(costume: Costume, blow: f32) -> SolidFigure {
    let body = ModelBody::new(
        Vec3::Z * -0.46,
        -0.3 * blow,
        0.08 + 0.25 * blow,
        SIDES.map(|side| Vec3::new(side * 0.42, 0.16, -0.34)),
    );
    let hand = body.chest.at(0.36, 0.2 + 0.3 * blow, -0.12);
    let mut figure = dress(costume, &body, [body.chest.at(-0.08, 0.36, -0.25), hand]);
    if costume == Costume::Steppe {
        let grip = held(hand, if blow > 0.0 { -0.12 } else { 1.25 });
        add_pike(&mut figure, grip);
        figure.block(grip.moved(0.0, 1.7, 0.14), [0.015, 0.11, 0.14], 0.01, Material::team());
    } else {
        let grip = held(hand, 1.7 - 2.0 * blow);
        figure.limb(grip.origin, grip.at(0.0, 0.95, 0.0), (0.035, 0.02), steel());
    }
    figure
}
