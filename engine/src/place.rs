//! Places and directions finer than a cell, in integers.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};
use tabor_formats::map::{Area, Cell};

/// A cell's side, in the units of a [`Place`].
pub const CELL: i32 = 256;
const ONE: i32 = 1 << 14;

/// In 256ths of a turn, clockwise from the top of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Angle(pub i32);

/// In shares of [`ONE`], from the sine's series.
const SINES: [i32; 256] = {
    const STEP: i64 = 26_353_589; // a 256th of a turn in radians, times 2^30
    let mut sines = [0; 256];
    let mut step = 0;
    while step <= 64 {
        let x = STEP * step as i64;
        let mut term = x;
        let mut sum = x;
        let mut n = 2;
        while n < 14 {
            term = -((((term * x) >> 30) * x) >> 30) / (n * (n + 1));
            sum = sum + term;
            n = n + 2;
        }
        let sine = ((sum + (1 << 15)) >> 16) as i32;
        sines[step] = sine;
        sines[128 - step] = sine;
        sines[128 + step] = -sine;
        sines[(256 - step) % 256] = -sine;
        step += 1;
    }
    sines
};

/// The angle of each slope from 0 to 1, in 64ths.
const SLOPES: [i32; 65] = {
    let mut angles = [0; 65];
    let mut slope = 0;
    let mut angle = 0;
    while slope <= 64 {
        while 64 * (SINES[angle] + SINES[angle + 1]) < slope as i32 * (SINES[angle + 64] + SINES[angle + 65]) {
            angle += 1;
        }
        angles[slope] = angle as i32;
        slope = slope + 1;
    }
    angles
};

impl Angle {
    /// How far to turn to face `other`: from -128 to 127.
    pub fn to(self, other: Self) -> i32 {
        ((other.0 - self.0 + 128) & 255) - 128
    }

    pub fn turned(self, by: i32) -> Self {
        Self((self.0 + by) & 255)
    }

    pub fn degrees(self) -> u16 {
        (((self.0 & 255) * 360 + 128) / 256) as u16
    }

    pub fn from_degrees(degrees: i32) -> Self {
        Self(0).turned((degrees.rem_euclid(360) * 256 + 180) / 360)
    }
}

/// A place on the map, or the way from one to another, in 256ths of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

impl Place {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of `cell`.
    pub fn of(cell: Cell) -> Self {
        Self::new(cell.x as i32 * CELL + CELL / 2, cell.y as i32 * CELL + CELL / 2)
    }

    pub fn middle_of(area: Area) -> Self {
        (Self::of(area.first()) + Self::of(area.last())).scaled(1, 2)
    }

    /// Left of the map or above it, that is a cell far beyond its other side.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new((self.x >> 8) as u32, (self.y >> 8) as u32)
    }

    /// Within 1.3% of the true one, which would take a root.
    #[inline]
    pub fn length(self) -> i32 {
        let long = self.x.abs().max(self.y.abs());
        let short = self.x.abs().min(self.y.abs());
        (long + short * 5 / 32).max((long * 108 + short * 71) / 128)
    }

    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (other - self).length()
    }

    #[inline]
    pub fn scaled(self, times: i32, over: i32) -> Self {
        let scale = |part: i32| (i64::from(part) * i64::from(times) / i64::from(over.max(1))) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// No longer than `most`.
    #[inline]
    pub fn capped(self, most: i32) -> Self {
        if self.length() > most { self.scaled(most, self.length()) } else { self }
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    #[inline]
    pub fn angle(self) -> Angle {
        let across = self.x.abs();
        let up = self.y.abs();
        let slope = SLOPES[((across.min(up) * 128 / across.max(up).max(1) + 1) / 2) as usize];
        let angle = if across > up { 64 - slope } else { slope };
        let angle = if self.y > 0 { 128 - angle } else { angle };
        Angle(0).turned(if self.x < 0 { -angle } else { angle })
    }

    /// Clockwise, so that what pointed to the top of the map points along `angle`.
    #[inline]
    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = (SINES[(angle.0 & 255) as usize], SINES[((angle.0 + 64) & 255) as usize]);
        let part = |across: i32, down: i32| (self.dot(Self::new(across, down)) / i64::from(ONE)) as i32;
        Self::new(part(cos, -sin), part(sin, cos))
    }

    /// The nearest place to it in `area`.
    #[inline]
    pub fn within(self, area: Area) -> Self {
        let first = Self::of(area.first());
        let last = Self::of(area.last());
        let clamp = |at: i32, first: i32, last: i32| at.clamp(first - CELL / 2, last + CELL / 2 - 1);
        Self::new(clamp(self.x, first.x, last.x), clamp(self.y, first.y, last.y))
    }
}

impl Add for Place {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Place {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The cells round `middle`, ring by ring out to `reach`. With `is_turned`, each ring is gone round from its
/// opposite side, so that two players who face each other search alike.
pub fn spiral(middle: Cell, reach: i32, is_turned: bool) -> impl Iterator<Item = Cell> {
    let ring = |r: i32| (-r..r).flat_map(move |i| [(i, -r), (r, i), (-i, r), (-r, -i)]);
    let sign = if is_turned { -1 } else { 1 };
    [(0, 0)].into_iter().chain((1..=reach).flat_map(ring)).filter_map(move |(dx, dy)| {
        Some(Cell::new(middle.x.checked_add_signed(sign * dx)?, middle.y.checked_add_signed(sign * dy)?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_angle_comes_back_from_its_direction_at_nearly_its_length() {
        assert_eq!([SINES[0], SINES[32], SINES[64], SINES[192]], [0, 11585, ONE, -ONE]);
        assert_eq!(Place::new(0, -100).rotated(Angle(64)), Place::new(100, 0));
        for angle in (0..256).map(Angle) {
            let way = Place::new(0, -100_000).rotated(angle);
            assert_eq!([way.angle(), Angle::from_degrees(angle.degrees().into())], [angle; 2]);
            assert!((way.length() - 100_000).abs() <= 1300, "{angle:?}");
        }
    }
}
