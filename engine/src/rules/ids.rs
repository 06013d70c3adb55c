//! The numbers by which the state refers to kinds and resources.

use bytemuck::{Pod, Zeroable};

pub const RESOURCES: [&str; 6] = ["food", "wood", "stone", "gold", "iron", "coal"];

pub const FOOD: usize = 0;

pub const WOOD: usize = 1;

pub const STONE: usize = 2;

/// An amount of each of the [`RESOURCES`].
pub type Stock = [i32; 6];

/// A unit's or a building's place in [`Rules::kinds`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct KindId(pub i32);

impl KindId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
