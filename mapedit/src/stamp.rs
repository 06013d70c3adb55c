//! A rectangle of tiles to paint with.

use tabor_formats::map::tiles::{FLIP_DIAGONAL, FLIP_X, FLIP_Y};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub width: u32,
    /// As a layer has them, row by row. A 0 erases.
    pub tiles: Vec<u32>,
}

impl Stamp {
    pub fn of(tile: u32) -> Self {
        Self { width: 1, tiles: vec![tile] }
    }

    pub fn height(&self) -> u32 {
        self.tiles.len() as u32 / self.width
    }

    pub fn get(&self, x: u32, y: u32) -> u32 {
        self.tiles[(y * self.width + x) as usize]
    }

    fn rebuilt(&self, width: u32, tile: impl Fn(u32, u32) -> u32) -> Self {
        let tiles = (0..self.tiles.len() as u32).map(|index| tile(index % width, index / width));
        Self { width, tiles: tiles.map(|tile| if tile << 3 == 0 { 0 } else { tile }).collect() }
    }

    /// With its columns or its rows in the opposite order, and each tile as it was.
    pub fn reordered(&self, across: bool, down: bool) -> Self {
        let along = |is_reversed: bool, at: u32, count: u32| if is_reversed { count - 1 - at } else { at };
        self.rebuilt(self.width, |x, y| self.get(along(across, x, self.width), along(down, y, self.height())))
    }

    /// With `flips` toggled on each tile, where it is.
    pub fn with_flips(&self, flips: u32) -> Self {
        self.rebuilt(self.width, |x, y| self.get(x, y) ^ flips)
    }

    pub fn flipped_across(&self) -> Self {
        self.reordered(true, false).with_flips(FLIP_X)
    }

    pub fn flipped_down(&self) -> Self {
        self.reordered(false, true).with_flips(FLIP_Y)
    }

    /// By a right angle, clockwise.
    pub fn turned(&self) -> Self {
        let transposed = |tile: u32| {
            let has = |flip: u32, becomes: u32| if tile & flip != 0 { becomes } else { 0 };
            (tile & !(FLIP_X | FLIP_Y) | has(FLIP_X, FLIP_Y) | has(FLIP_Y, FLIP_X)) ^ FLIP_DIAGONAL
        };
        self.rebuilt(self.height(), |x, y| transposed(self.get(y, x))).flipped_across()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_turns_are_both_flips_and_four_are_none() {
        let stamp = Stamp { width: 3, tiles: vec![1, 2 | FLIP_X, 0, 4, 5 | FLIP_DIAGONAL, 6] };
        assert_eq!(stamp.turned().tiles[..2], [4, 1].map(|tile| tile | FLIP_DIAGONAL | FLIP_X));
        assert_eq!(stamp.turned().turned(), stamp.flipped_across().flipped_down());
        assert_eq!(stamp.turned().turned().turned().turned(), stamp);
    }
}
