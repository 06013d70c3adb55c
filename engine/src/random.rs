//! The game's one generator. Each draw notes where it was asked for.

use std::panic::Location;

use crate::Game;
use crate::desync::{Site, Trace};

impl Game {
    /// From 0 up to `bound`.
    #[track_caller]
    pub(crate) fn random(&mut self, bound: i32) -> i32 {
        self.random_for(Site::Rust(Location::caller()), bound)
    }

    /// SplitMix64.
    pub(crate) fn random_for(&mut self, site: Site, bound: i32) -> i32 {
        let seed = bytemuck::cast::<_, u64>(self.state.clock[0].random).wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.state.clock[0].random = bytemuck::cast(seed);
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let value = (((mixed >> 32) * bound.max(1) as u64) >> 32) as i32;
        self.trail.push(Trace::Draw { site, bound, value });
        value
    }
}
