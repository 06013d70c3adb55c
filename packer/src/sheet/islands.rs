//! Cuts a sheet that has no grid: each island of pixels is a frame.

use image::RgbaImage;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::Rect;

/// More than this is noise or dither, and merging them would take long.
const MAX_ISLANDS: usize = 20_000;

/// The right and bottom edges lie just outside.
#[derive(Clone, Copy)]
struct Bounds {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl Bounds {
    fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Whether they overlap, or fewer than `spacing` pixels lie between them.
    fn is_near(self, other: Self, spacing: u32) -> bool {
        let reaches = |end: u32, start: u32| end.saturating_add(spacing) > start;
        reaches(self.right, other.left)
            && reaches(other.right, self.left)
            && reaches(self.bottom, other.top)
            && reaches(other.bottom, self.top)
    }
}

/// The frames, row by row. Islands with fewer than `spacing` clear pixels between them are one frame.
pub fn islands(image: &RgbaImage, spacing: u32) -> Result<Vec<Rect>, Diagnostic> {
    let mut merged: Vec<Bounds> = Vec::new();
    for mut island in connected_parts(image)? {
        while let Some(place) = merged.iter().rposition(|other| other.is_near(island, spacing)) {
            island = island.joined(merged.swap_remove(place));
        }
        merged.push(island);
    }
    if merged.is_empty() {
        return Err(Diagnostic::new("it is wholly clear, so it has no islands"));
    }

    merged.sort_by_key(|island| (island.top, island.left));
    let mut in_rows = Vec::new();
    let mut row = 0;
    let mut row_bottom = 0;
    for island in merged {
        if island.top.midpoint(island.bottom) >= row_bottom {
            row += 1;
        }
        row_bottom = row_bottom.max(island.bottom);
        in_rows.push((row, island));
    }
    in_rows.sort_by_key(|&(row, island)| (row, island.left));
    let rect =
        |Bounds { left, top, right, bottom }| Rect { x: left, y: top, width: right - left, height: bottom - top };
    Ok(in_rows.into_iter().map(|(_, island)| rect(island)).collect())
}

/// Pixels that touch at a corner are connected.
fn connected_parts(image: &RgbaImage) -> Result<Vec<Bounds>, Diagnostic> {
    let (width, height) = image.dimensions();
    let mut is_unseen: Vec<bool> = image.pixels().map(|pixel| pixel[3] > 0).collect();
    let mut parts = Vec::new();
    for first in 0..width * height {
        if !std::mem::take(&mut is_unseen[first as usize]) {
            continue;
        }
        let mut bounds = Bounds { left: width, top: height, right: 0, bottom: 0 };
        let mut waiting = vec![(first % width, first / width)];
        while let Some((x, y)) = waiting.pop() {
            bounds = bounds.joined(Bounds { left: x, top: y, right: x + 1, bottom: y + 1 });
            for y in y.saturating_sub(1)..(y + 2).min(height) {
                for x in x.saturating_sub(1)..(x + 2).min(width) {
                    if std::mem::take(&mut is_unseen[(y * width + x) as usize]) {
                        waiting.push((x, y));
                    }
                }
            }
        }
        parts.push(bounds);
        if parts.len() > MAX_ISLANDS {
            return Err(
                Diagnostic::new(format!("it has more than {MAX_ISLANDS} islands")).with_help("cut it by a grid")
            );
        }
    }
    Ok(parts)
}
