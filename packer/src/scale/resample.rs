//! Finds a picture's pixels on a finer or coarser grid.

use std::ops::Range;

use tabor_formats::internal::pack::Pixel;
use tabor_formats::pack::Rect;

use crate::Picture;

/// Keeps a product like 0.1 * 30 from being rounded up to the next whole number.
const SLACK: f64 = 1e-6;
/// What the colour of a clear pixel counts for when it is kept, against an alpha of 1.
const HIDDEN_WEIGHT: f32 = 1e-3;

/// How one side of a canvas maps to the new one: `new = old * factor + offset`.
#[derive(Clone, Copy)]
pub struct Axis {
    factor: f64,
    offset: f64,
    /// Of the new canvas.
    pub length: u32,
}

/// A side's length, and the pivot's place along it.
type Side = (u32, Option<i32>);

fn round_up(value: f64) -> f64 {
    (value - SLACK).ceil()
}

impl Axis {
    /// Pivots are whole numbers, so a scaled one is a fraction off. The pixels are moved so that each frame is off by
    /// just as much as the `first`, which keeps them from jittering. With no pivot, the centre counts as one.
    pub fn new(factor: f64, side: Side, first: Side) -> Self {
        let scaled_length = |length: u32, offset: f64| round_up(f64::from(length) * factor + offset).max(1.0);
        if side == first {
            return Self { factor, offset: 0.0, length: scaled_length(side.0, 0.0) as u32 };
        }
        let scaled_pivot = |(length, pivot): Side| f64::from(pivot.unwrap_or(length as i32 / 2)) * factor;
        let first_pivot = match first {
            (_, Some(_)) => scaled_pivot(first).round(),
            (length, None) => (scaled_length(length, 0.0) / 2.0).floor(),
        };
        let exact = scaled_pivot(side) + first_pivot - scaled_pivot(first);
        let pivot = round_up(exact);
        let offset = (pivot - exact).max(0.0);
        let length = scaled_length(side.0, offset);
        if side.1.is_some() {
            return Self { factor, offset, length: length as u32 };
        }
        let half = pivot.max(length - pivot);
        Self { factor, offset: offset + half - pivot, length: 2 * half as u32 }
    }

    pub fn place(self, old: i32) -> i32 {
        (f64::from(old) * self.factor + self.offset).round() as i32
    }

    /// The new start and length of a stretch. One that had a length keeps at least a pixel.
    pub fn span(self, start: i32, length: u32) -> (i32, u32) {
        let end = self.place(start.saturating_add_unsigned(length));
        (self.place(start), end.abs_diff(self.place(start)).max(length.min(1)))
    }

    /// The new pixels that the old ones in `old` may reach.
    fn reach(self, old: &Range<u32>) -> Range<u32> {
        let start = ((f64::from(old.start) - 1.0) * self.factor + self.offset).floor();
        let end = ((f64::from(old.end) + 1.0) * self.factor + self.offset).ceil();
        (start as u32).min(self.length)..(end as u32).min(self.length)
    }

    /// The old pixels that make a new one, with their shares. Shrinking averages what it covers, and enlarging
    /// blends the two nearest.
    fn shares(self, new: u32, is_smooth: bool) -> Vec<(i64, f32)> {
        let old_at = |within: f64| (f64::from(new) + within - self.offset) / self.factor;
        if !is_smooth {
            return vec![((old_at(0.5) - SLACK).floor() as i64, 1.0)];
        }
        if self.factor > 1.0 {
            let between = old_at(0.5) - 0.5;
            let share = (between - between.floor()) as f32;
            return vec![(between.floor() as i64, 1.0 - share), (between.floor() as i64 + 1, share)];
        }
        let (start, end) = (old_at(0.0), old_at(1.0));
        let covered = |old: i64| ((end.min(old as f64 + 1.0) - start.max(old as f64)) * self.factor) as f32;
        (start.floor() as i64..end.ceil() as i64).map(|old| (old, covered(old))).collect()
    }

    /// For each new pixel within reach, the places in `old` that make it. If `extends`, the edge goes on outwards.
    fn taps(self, old: &Range<u32>, is_smooth: bool, extends: bool) -> Vec<Vec<(usize, f32)>> {
        let last = old.len() as i64 - 1;
        let inside = |(place, share): (i64, f32)| {
            let place = place - i64::from(old.start);
            let place = if extends { place.clamp(0, last) } else { place };
            (0..=last).contains(&place).then_some((place as usize, share))
        };
        self.reach(old).map(|new| self.shares(new, is_smooth).into_iter().filter_map(inside).collect()).collect()
    }
}

/// Weighted sums of red, green and blue, of their weights, and of alpha.
type Sums = [f32; 5];

fn add(sums: &mut Sums, other: Sums, share: f32) {
    for (sum, other) in sums.iter_mut().zip(other) {
        *sum += other * share;
    }
}

/// The part of the new canvas that the picture reaches, and its pixels.
pub fn resample(
    picture: &Picture,
    [across, down]: [Axis; 2],
    is_smooth: bool,
    keep_hidden: bool,
) -> (Rect, Vec<Pixel>) {
    let image = &picture.image;
    if image.pixels.is_empty() {
        return (Rect::default(), Vec::new());
    }
    let columns = picture.x..picture.x + image.size.width;
    let rows = picture.y..picture.y + image.size.height;
    // A tile fills its canvas, and must not fade at its edges.
    let is_tile = image.size == picture.canvas && across.offset == 0.0 && down.offset == 0.0;
    let column_taps = across.taps(&columns, is_smooth, is_tile);
    let row_taps = down.taps(&rows, is_smooth, is_tile);

    let weighted = |[red, green, blue, alpha]: Pixel| {
        let weight = f32::from(alpha) + if keep_hidden { HIDDEN_WEIGHT } else { 0.0 };
        [f32::from(red) * weight, f32::from(green) * weight, f32::from(blue) * weight, weight, alpha.into()]
    };
    let mut pixels = Vec::with_capacity(column_taps.len() * row_taps.len());
    let mut blended_row = vec![Sums::default(); image.width()];
    for taps in &row_taps {
        blended_row.fill(Sums::default());
        for &(row, share) in taps {
            for (sums, &pixel) in blended_row.iter_mut().zip(image.row(row)) {
                add(sums, weighted(pixel), share);
            }
        }
        for taps in &column_taps {
            let mut sums = Sums::default();
            for &(column, share) in taps {
                add(&mut sums, blended_row[column], share);
            }
            let [red, green, blue, weight, alpha] = sums;
            let weight = weight.max(f32::MIN_POSITIVE);
            pixels.push([red / weight, green / weight, blue / weight, alpha].map(|value| (value + 0.5) as u8));
        }
    }
    let (width, height) = (column_taps.len() as u32, row_taps.len() as u32);
    (Rect { x: across.reach(&columns).start, y: down.reach(&rows).start, width, height }, pixels)
}
