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
    pub grain: Grain,
}

/// The pattern of light and dark on a surface.
#[derive(Clone, Copy)]
pub enum Grain {
    Smooth,
    /// Stones, tiles or planks of this length and height.
    Courses(f32, f32),
    /// Blotches of this size.
    Mottled(f32),
}

/// From 0 to 1, and the same for the same three numbers.
pub fn chance(a: i32, b: i32, c: i32) -> f32 {
    let bits = (a.wrapping_mul(0x2c1b_3c6d) ^ b.wrapping_mul(0x297a_2d39) ^ c.wrapping_mul(0x1b87_3593)) as u32;
    f32::from(((bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as u16) / 65535.0
}

impl Grain {
    pub fn light(self, point: Vec3) -> f32 {
        match self {
            Self::Smooth => 1.0,
            Self::Courses(length, height) => {
                let row = (point.z / height).floor();
                let along = (point.x + point.y) / length + row * 0.5;
                let is_joint = point.z / height - row < 0.16 || along - along.floor() < 0.05 / length;
                if is_joint { 0.62 } else { 0.88 + 0.24 * chance(along.floor() as i32, row as i32, 1) }
            }
            Self::Mottled(size) => {
                let [x, y, z] = (point / size).floor().as_ivec3().to_array();
                0.8 + 0.4 * chance(x, y, z)
            }
        }
    }
}

impl Material {
    pub fn new(srgb: u32, gloss: f32) -> Self {
        let [_, red, green, blue] = srgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        let colour = Vec3::new(red, green, blue);
        Self { colour: colour * colour, gloss, is_team: false, grain: Grain::Smooth }
    }

    pub fn rough(srgb: u32, grain: Grain) -> Self {
        Self { grain, ..Self::new(srgb, 0.0) }
    }

    pub fn team() -> Self {
        Self { is_team: true, ..Self::new(0x2f5fc4, 0.0) }
    }
}

#[derive(Clone, Copy)]
enum SolidShape {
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
    /// A gable with its ridge along X.
    Roof {
        half: Vec3,
    },
    /// About Z, with a radius at the bottom and at the top.
    Drum {
        half_height: f32,
        radii: (f32, f32),
    },
}

pub struct Solid {
    shape: SolidShape,
    pub centre: Vec3,
    /// Nothing of it is further than this from `centre`.
    pub reach: f32,
    to_local: Quat,
    pub material: Material,
}

/// A soft cloud: smoke or flame.
pub struct SolidPuff {
    pub centre: Vec3,
    pub radius: f32,
    pub opacity: f32,
    pub colour: Vec3,
}

#[derive(Default)]
pub struct SolidFigure {
    pub solids: Vec<Solid>,
    pub puffs: Vec<SolidPuff>,
}

/// A place and a heading, to build parts in.
#[derive(Clone, Copy)]
pub struct Joint {
    pub origin: Vec3,
    pub turn: Quat,
}

impl Joint {
    pub const GROUND: Self = Self { origin: Vec3::ZERO, turn: Quat::IDENTITY };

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
            SolidShape::Limb { length, radii } => {
                let along = (p.z / length + 0.5).clamp(0.0, 1.0);
                p.distance(Vec3::Z * (along - 0.5) * length) - (radii.0 + (radii.1 - radii.0) * along)
            }
            SolidShape::Ball { radii } => {
                let scaled = (p / radii).length().max(1e-6);
                scaled * (scaled - 1.0) / (p / (radii * radii)).length().max(1e-6)
            }
            SolidShape::Block { half, rounding } => {
                let outside = p.abs() - half + rounding;
                outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0) - rounding
            }
            SolidShape::Roof { half } => {
                let slope = Vec2::new(p.y.abs(), p.z - half.z).dot(Vec2::new(2.0 * half.z, half.y).normalize());
                slope.max(p.x.abs() - half.x).max(-p.z - half.z)
            }
            SolidShape::Drum { half_height, radii } => {
                let along = (p.z / half_height * 0.5 + 0.5).clamp(0.0, 1.0);
                let lean = half_height / half_height.hypot((radii.0 - radii.1) / 2.0);
                let aside = (p.truncate().length() - (radii.0 + (radii.1 - radii.0) * along)) * lean;
                let outside = Vec2::new(aside, p.z.abs() - half_height);
                outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
            }
        }
    }
}

impl SolidFigure {
    fn add(&mut self, shape: SolidShape, joint: Joint, reach: f32, material: Material) {
        self.solids.push(Solid { shape, centre: joint.origin, reach, to_local: joint.turn.inverse(), material });
    }

    pub fn limb(&mut self, from: Vec3, to: Vec3, radii: (f32, f32), material: Material) {
        let joint =
            Joint { origin: from.midpoint(to), turn: Quat::from_rotation_arc(Vec3::Z, (to - from).normalize()) };
        let length = from.distance(to);
        self.add(SolidShape::Limb { length, radii }, joint, length / 2.0 + radii.0.max(radii.1), material);
    }

    pub fn ball(&mut self, joint: Joint, radii: [f32; 3], material: Material) {
        let radii = Vec3::from(radii);
        self.add(SolidShape::Ball { radii }, joint, radii.max_element(), material);
    }

    pub fn block(&mut self, joint: Joint, half: [f32; 3], rounding: f32, material: Material) {
        let half = Vec3::from(half);
        self.add(SolidShape::Block { half, rounding }, joint, half.length(), material);
    }

    pub fn roof(&mut self, joint: Joint, half: [f32; 3], material: Material) {
        let half = Vec3::from(half);
        self.add(SolidShape::Roof { half }, joint, half.length(), material);
    }

    /// Adds the solids and puffs of `other`, with its origin at `joint`.
    pub fn with(mut self, other: Self, joint: Joint) -> Self {
        let place = |point: Vec3| joint.origin + joint.turn * point;
        let solid = |solid: Solid| Solid {
            centre: place(solid.centre),
            to_local: solid.to_local * joint.turn.inverse(),
            ..solid
        };
        self.solids.extend(other.solids.into_iter().map(solid));
        self.puffs.extend(other.puffs.into_iter().map(|puff| SolidPuff { centre: place(puff.centre), ..puff }));
        self
    }

    /// Falling about `axis` through the feet, from upright at `time` 0 to flat at 0.75.
    pub fn falling(self, axis: Vec3, time: f32) -> Self {
        let fall = ((time + 0.25).min(1.0)).powi(2);
        Self::default()
            .with(self, Joint { origin: Vec3::Z * 0.16 * fall, turn: Quat::from_axis_angle(axis, 1.52 * fall) })
    }

    /// Powder smoke that leaves `muzzle` along +Y, with a flash at `age` 0, and is gone at 1.
    pub fn smoke(&mut self, muzzle: Vec3, size: f32, age: f32) {
        let spread = age.max(0.0).sqrt();
        let clouds = [(0.02, 0.0), (-0.1, 0.1), (0.1, -0.05), (-0.03, 0.16), (0.05, 0.04)].into_iter().zip(0u8..);
        self.puffs.extend(clouds.filter(|_| age > -0.01).map(|((aside, up), place)| {
            let along = f32::from(place) / 4.0;
            SolidPuff {
                centre: muzzle
                    + size * Vec3::new(aside * spread, 0.05 + along * (0.25 + 0.2 * spread), up * spread + 0.22 * age),
                radius: size * (0.12 + 0.24 * spread) * (0.7 + 0.4 * along),
                opacity: 0.9 * (1.0 - age) * (1.0 - age),
                colour: Vec3::new(0.7, 0.69, 0.66),
            }
        }));
        let flame = [(0.36, 0.16, 0.25), (0.2, 0.22, 0.4), (0.12, 0.13, 1.0)].into_iter().filter(|_| age.abs() < 0.01);
        self.puffs.extend(flame.map(|(ahead, radius, heat)| SolidPuff {
            centre: muzzle + Vec3::Y * ahead * size,
            radius: radius * size,
            opacity: 1.0,
            colour: Vec3::new(1.3, 1.1 * heat, 0.6 * heat * heat),
        }));
    }

    /// A soft light.
    pub fn glow(&mut self, centre: Vec3, radius: f32, srgb: u32, opacity: f32) {
        self.puffs.push(SolidPuff { centre, radius, opacity, colour: Material::new(srgb, 0.0).colour });
    }

    pub fn drum(&mut self, joint: Joint, half_height: f32, radii: (f32, f32), material: Material) {
        self.add(SolidShape::Drum { half_height, radii }, joint, half_height + radii.0.max(radii.1), material);
    }
}
