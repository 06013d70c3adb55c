//! How many units are in each cell. Walkers and boats are counted apart, since boats pass beneath bridges.
//! Flyers are not counted.

use tabor_formats::map::Cell;

use crate::rules::Layer;

/// A count takes half a byte, and stops here.
const MOST: u8 = 0xf;

pub struct Occupancy {
    width: usize,
    counts: Vec<u8>,
    /// The cells that may have any.
    used: Vec<u32>,
}

#[inline]
fn shift(layer: Layer) -> u32 {
    4 * u32::from(layer == Layer::Water)
}

impl Occupancy {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width as usize, counts: vec![0; width as usize * height as usize], used: Vec::new() }
    }

    pub fn clear(&mut self) {
        for index in self.used.drain(..) {
            self.counts[index as usize] = 0;
        }
    }

    /// `cell` must be on the map.
    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    #[inline]
    pub fn count(&self, cell: Cell, layer: Layer) -> u8 {
        self.counts[self.index(cell)] >> shift(layer) & MOST
    }

    #[inline]
    pub fn enter(&mut self, cell: Cell, layer: Layer) {
        let index = self.index(cell);
        self.counts[index] += u8::from((self.count(cell, layer) < MOST) & (layer != Layer::Air)) << shift(layer);
        self.used.push(index as u32);
    }

    #[inline]
    pub fn leave(&mut self, cell: Cell, layer: Layer) {
        let index = self.index(cell);
        self.counts[index] -= u8::from((self.count(cell, layer) > 0) & (layer != Layer::Air)) << shift(layer);
    }
}
