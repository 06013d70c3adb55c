//! A human body: where its joints are, for any placing of its feet and hands.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::solid::Joint;

const HIP_HEIGHT: f32 = 0.86;
const ANKLE_HEIGHT: f32 = 0.07;
const LEG_BONE: f32 = 0.41;
const ARM_BONE: f32 = 0.3;
/// Left and right, as signs of X.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// The three joints of an arm or a leg, from the body outwards.
pub type Limb = [Vec3; 3];

pub struct ModelBody {
    pub hips: Joint,
    pub chest: Joint,
    pub head: Joint,
    pub ankles: [Vec3; 2],
}

/// Two bones of equal length from `root` towards `end`, bending towards `bend`.
fn reach(root: Vec3, end: Vec3, bone: f32, bend: Vec3) -> Limb {
    let half = (end - root).clamp_length_max(2.0 * bone) / 2.0;
    let out = (bone * bone - half.length_squared()).max(0.0).sqrt();
    [root, root + half + bend.reject_from(half).normalize_or_zero() * out, root + 2.0 * half]
}

impl ModelBody {
    /// `twist` turns the shoulders to the right and `lean` tips them forwards, in radians.
    pub fn new(hips: Vec3, twist: f32, lean: f32, ankles: [Vec3; 2]) -> Self {
        let hips = Joint { origin: hips + Vec3::Z * HIP_HEIGHT, turn: Quat::from_rotation_z(-twist / 2.0) };
        let turn = Quat::from_rotation_x(-lean) * Quat::from_rotation_z(-twist);
        let chest = Joint { turn, ..hips }.moved(0.0, 0.0, 0.36);
        let head = Joint { origin: chest.at(0.0, 0.02, 0.36), turn: Quat::from_rotation_x(0.1 - lean) };
        Self { hips, chest, head, ankles: ankles.map(|ankle| ankle + Vec3::Z * ANKLE_HEIGHT) }
    }

    pub fn standing(time: f32) -> Self {
        let breath = (time * TAU).sin();
        Self::new(Vec3::Z * 0.006 * breath, 0.0, -0.015 * breath, SIDES.map(|side| Vec3::X * side * 0.13))
    }

    /// Two steps.
    pub fn walking(time: f32) -> Self {
        let (swing, rise) = (time * TAU).sin_cos();
        let ankles = SIDES.map(|side| Vec3::new(side * 0.11, side * swing * 0.33, (side * rise).max(0.0) * 0.13));
        Self::new(Vec3::new(-0.015 * rise, 0.0, -0.055 * swing * swing), 0.13 * swing, 0.07, ankles)
    }

    pub fn legs(&self) -> [Limb; 2] {
        [0, 1].map(|i| reach(self.hips.at(SIDES[i] * 0.1, 0.0, 0.0), self.ankles[i], LEG_BONE, Vec3::Y))
    }

    pub fn arms(&self, hands: [Vec3; 2]) -> [Limb; 2] {
        let bend = |i: usize| self.chest.turn * Vec3::new(SIDES[i] * 0.7, -0.5, -0.6);
        [0, 1].map(|i| reach(self.chest.at(SIDES[i] * 0.23, 0.0, 0.13), hands[i], ARM_BONE, bend(i)))
    }
}
