//! The sample maps.

use glam::{Vec2, vec2};
use tabor_formats::map::Gate;
use tabor_maps::pixels::chance;

use crate::plan::{MapPlan, off_line};

type LayOut = fn() -> MapPlan;

pub const ALL: [(&str, LayOut); 3] = [("fords", fords), ("old-town", old_town), ("lakeland", lakeland)];

/// Heath, then woods and crags on dry land, with sand along the water that `shore` measures the way to.
fn cover(plan: &mut MapPlan, shore: impl Fn(Vec2) -> f32) {
    let [heath, wood, fray, rock] = [(1, 60.0), (2, 52.0), (3, 9.0), (4, 34.0)].map(|(n, size)| plan.noise(n, size));
    plan.paint(',', |at, _| heath(at) > 0.15);
    // Trails wind through the woods, with bends to hide in.
    let trail = plan.noise(8, 17.0);
    plan.paint('T', |at, _| wood(at) + fray(at) / 4.0 > 0.12 && trail(at).abs() > 0.085 && shore(at) > 5.0);
    plan.paint('^', |at, _| rock(at) + fray(at) / 4.0 > 0.66 && shore(at) > 5.0);
    plan.paint(':', |at, _| shore(at) < 2.5 + 2.0 * fray(at));
    plan.paint('~', |at, _| shore(at) < 0.0);
}

/// Two players, and a river between them with three fords.
fn fords() -> MapPlan {
    let mut plan = MapPlan::new("Three Fords", (384, 384), 1);
    let bend = plan.noise(5, 70.0);
    let hills = plan.noise(6, 110.0);
    let river = [(0, 60), (60, 84), (120, 150), (192, 192), (263, 233), (323, 299), (383, 323)];
    cover(&mut plan, |at| off_line(&river, at) - 10.0 - 6.0 * bend(at));
    plan.start((78, 300), (30, 290), (84, 346));
    plan.road(&[(78, 300), (130, 262), (170, 226), (192, 192)]);
    plan.road(&[(78, 300), (62, 220), (66, 150), (92, 104), (150, 66), (230, 70), (305, 83)]);
    for (kind, at) in [("gold", (96, 168)), ("iron", (214, 280)), ("coal", (196, 330))] {
        plan.deposit(kind, at);
    }
    for at in [(140, 232), (148, 224), (160, 244)] {
        plan.clearing((at.0 + 2, at.1 + 2), 9.0);
        plan.object("house/steppe", at, (5, 4));
    }
    plan.raise(|at| 80.0 + 90.0 * hills(at));
    plan
}

/// Two players, and a walled town between them to fight through or go round.
fn old_town() -> MapPlan {
    let mut plan = MapPlan::new("Old Town", (384, 320), 2);
    let middle = vec2(191.5, 159.5);
    let hills = plan.noise(6, 100.0);
    let ragged = plan.noise(7, 24.0);
    cover(&mut plan, |at| at.distance(vec2(96.0, 34.0)).min(at.distance(vec2(287.0, 285.0))) - 17.0 - 9.0 * ragged(at));
    plan.start((56, 170), (22, 132), (26, 206));
    plan.road(&[(56, 170), (100, 160), (140, 160)]);
    plan.road(&[(56, 170), (80, 240), (140, 270), (192, 262), (192, 206)]);
    plan.road(&[(192, 262), (250, 250), (300, 214), (327, 149)]);
    let beyond_the_wall = |at: Vec2| {
        let off = (at - middle).abs();
        (off.x - 60.0).max(off.y - 52.0).max((off.x + off.y - 92.0) * 0.7)
    };
    plan.paint('.', |at, old| "T^".contains(old) && beyond_the_wall(at) < 11.0 + 5.0 * ragged(at));
    plan.paint('+', |at, _| beyond_the_wall(at) < 0.0);
    plan.wall(&[(131, 159), (131, 127), (151, 107), (232, 107), (252, 127), (252, 159)], None);
    plan.wall(&[(131, 155), (131, 159)], Some(Gate::Open));
    plan.wall(&[(252, 155), (252, 159)], Some(Gate::Open));
    plan.wall(&[(187, 107), (196, 107)], Some(Gate::Open));
    for at in [(133, 127), (152, 109), (229, 109), (248, 127)] {
        plan.object("tower/crown", at, (3, 3));
    }
    for (column, row) in (0..9).flat_map(|column| (0..4).map(move |row| (column, row))) {
        let (x, y) = (137 + column * 13, 112 + row * 11);
        let luck = chance(column, row, 1);
        let at = vec2(x as f32 + 3.0, y as f32 + 2.0);
        if column != 4 && beyond_the_wall(at) < -6.0 && at.distance(middle) > 20.0 {
            let (kind, size) = match (luck * 7.0) as u32 {
                0 => ("barracks/crown", (8, 6)),
                1 => ("stable/crown", (7, 5)),
                2 => ("house/steppe", (5, 4)),
                _ => ("house/crown", (5, 4)),
            };
            plan.object(kind, (x + (chance(column, row, 2) * 2.0) as u32, y + (luck * 21.0) as u32 % 2), size);
            if size.0 == 5 && chance(column, row, 3) < 0.6 {
                plan.wall(&[(x + 5, y + 1), (x + 9, y + 1), (x + 9, y + 7), (x + 4, y + 7)], None);
            }
        }
    }
    plan.object("gold", (182, 150), (4, 4));
    for (kind, at) in [("iron", (120, 236)), ("coal", (104, 96))] {
        plan.deposit(kind, at);
    }
    plan.raise(|at| {
        let wild = (beyond_the_wall(at) / 50.0).clamp(0.0, 1.0);
        110.0 + wild * wild * (3.0 - 2.0 * wild) * (80.0 * hills(at) - 50.0)
    });
    plan
}

/// Four players round a lake with an island, which two causeways lead to.
fn lakeland() -> MapPlan {
    let mut plan = MapPlan::new("Lakeland", (512, 512), 3);
    let middle = vec2(255.5, 255.5);
    let coast = plan.noise(5, 64.0);
    let hills = plan.noise(6, 120.0);
    cover(&mut plan, |at| {
        let out = at.distance(middle);
        (out - 128.0 - 34.0 * coast(at)).max(40.0 + 12.0 * coast(at) - out)
    });
    plan.start((84, 92), (40, 70), (96, 46));
    plan.start((420, 84), (462, 62), (408, 38));
    plan.road(&[(91, 427), (62, 340), (70, 256), (58, 170), (84, 92), (170, 72), (256, 78), (340, 64), (420, 84)]);
    plan.road(&[(256, 78), (250, 150), (256, 256)]);
    plan.clearing((256, 256), 24.0);
    for (kind, at) in [("gold", (238, 246)), ("iron", (216, 40)), ("coal", (30, 226))] {
        plan.deposit(kind, at);
    }
    plan.raise(|at| 90.0 + 100.0 * hills(at));
    plan
}
