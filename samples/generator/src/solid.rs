//! Figures as sets of simple solids, each known by its distance from any point.
//!
//! Lengths are in metres. A figure stands at the origin and faces +Y, with +X to its right and +Z up.

use glam::{Quat, Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Material {
    /// In linear light.
    pub colour: Vec3,
    /// How much it glints, from 0 to 1.
    pub gloss: f32,
    /// Whether it takes the team's colour.
    pub is_team: bool,
}

impl Material {
    pub fn new(srgb: u32, gloss: f32) -> Self {
        let [_, red, green, blue] = srgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        let colour = Vec3::new(red, green, blue);
        Self { colour: colour * colour, gloss, is_team: false }
    }

    pub fn team() -> Self {
        Self { is_team: true, ..Self::new(0x2f5fc4, 0.0) }
    }
}

#[derive(Clone, Copy)]
enum Shape {
    /// From the origin up +Z, with a radius at each end.
    Limb {
        length: f32,
        radii: (f32, f32),
    },
    Ball {
        radii: Vec3,
    },
    Block {
        half: Vec3,
        rounding: f32,
    },
    /// About Z, with a radius at the bottom and at the top.
    Drum {
        half_height: f32,
        radii: (f32, f32),
    },
}

pub struct Solid {
    shape: Shape,
    pub centre: Vec3,
    /// Nothing of it is further than this from `centre`.
    pub reach: f32,
    to_local: Quat,
    pub material: Material,
}

/// A soft cloud: smoke or flame.
pub struct Puff {
    pub centre: Vec3,
    pub radius: f32,
    pub opacity: f32,
    pub colour: Vec3,
}

#[derive(Default)]
pub struct Figure {
    pub solids: Vec<Solid>,
    pub puffs: Vec<Puff>,
}

/// A place and a heading, to build parts in.
#[derive(Clone, Copy)]
pub struct Joint {
    pub origin: Vec3,
    pub turn: Quat,
}

impl Joint {
    pub fn at(self, x: f32, y: f32, z: f32) -> Vec3 {
        self.origin + self.turn * Vec3::new(x, y, z)
    }

    pub fn moved(self, x: f32, y: f32, z: f32) -> Self {
        Self { origin: self.at(x, y, z), ..self }
    }

    pub fn turned(self, turn: Quat) -> Self {
        Self { turn: self.turn * turn, ..self }
    }
}

impl Solid {
    pub fn distance(&self, point: Vec3) -> f32 {
        let p = self.to_local * (point - self.centre);
        match self.shape {
            Shape::Limb { length, radii } => {
                let along = (p.z / length + 0.5).clamp(0.0, 1.0);
                p.distance(Vec3::Z * (along - 0.5) * length) - (radii.0 + (radii.1 - radii.0) * along)
            }
            Shape::Ball { radii } => {
                let scaled = (p / radii).length().max(1e-6);
                scaled * (scaled - 1.0) / (p / (radii * radii)).length().max(1e-6)
            }
            Shape::Block { half, rounding } => {
                let outside = p.abs() - half + rounding;
                outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0) - rounding
            }
            Shape::Drum { half_height, radii } => {
                let along = (p.z / half_height * 0.5 + 0.5).clamp(0.0, 1.0);
                let outside =
                    Vec2::new(p.truncate().length() - (radii.0 + (radii.1 - radii.0) * along), p.z.abs() - half_height);
                outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
            }
        }
    }
}

impl Figure {
    fn add(&mut self, shape: Shape, joint: Joint, reach: f32, material: Material) {
        self.solids.push(Solid { shape, centre: joint.origin, reach, to_local: joint.turn.inverse(), material });
    }

    pub fn limb(&mut self, from: Vec3, to: Vec3, radii: (f32, f32), material: Material) {
        let joint =
            Joint { origin: from.midpoint(to), turn: Quat::from_rotation_arc(Vec3::Z, (to - from).normalize()) };
        let length = from.distance(to);
        self.add(Shape::Limb { length, radii }, joint, length / 2.0 + radii.0.max(radii.1), material);
    }

    pub fn ball(&mut self, joint: Joint, radii: [f32; 3], material: Material) {
        let radii = Vec3::from(radii);
        self.add(Shape::Ball { radii }, joint, radii.max_element(), material);
    }

    pub fn block(&mut self, joint: Joint, half: [f32; 3], rounding: f32, material: Material) {
        let half = Vec3::from(half);
        self.add(Shape::Block { half, rounding }, joint, half.length(), material);
    }

    pub fn drum(&mut self, joint: Joint, half_height: f32, radii: (f32, f32), material: Material) {
        self.add(Shape::Drum { half_height, radii }, joint, half_height + radii.0.max(radii.1), material);
    }
}
