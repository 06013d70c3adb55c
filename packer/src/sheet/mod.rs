//! Sheets: many frames on one image, in a grid or as islands.

mod guess;
mod islands;

use image::RgbaImage;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Rect, Size};

pub use self::guess::{guess_colour_key, guess_sheet};

/// How to cut each image into frames, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    cells: Cells,
    /// Pixels round the edge of the image.
    pub margin: u32,
    /// Pixels between two cells.
    pub spacing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cells {
    Sized([u32; 2]),
    Counted([u32; 2]),
    Islands,
}

impl Sheet {
    /// Cells of this size, however many there are.
    pub fn of_size(size: Size) -> Self {
        Self { cells: Cells::Sized([size.width, size.height]), margin: 0, spacing: 0 }
    }

    /// So many cells, whatever their size.
    pub fn of_grid(columns: u32, rows: u32) -> Self {
        Self { cells: Cells::Counted([columns, rows]), margin: 0, spacing: 0 }
    }

    pub(crate) fn of_islands() -> Self {
        Self { cells: Cells::Islands, margin: 0, spacing: 0 }
    }

    /// Whether it is given by the cells' size and not by their number, and that size or number.
    #[doc(hidden)]
    pub fn measure(self) -> (bool, [u32; 2]) {
        match self.cells {
            Cells::Sized(size) => (true, size),
            Cells::Counted(counts) => (false, counts),
            Cells::Islands => (false, [1, 1]),
        }
    }

    /// Where the frames lie on `image`.
    #[doc(hidden)]
    pub fn cells(self, image: &RgbaImage) -> Result<Vec<Rect>, Diagnostic> {
        match self.cells {
            Cells::Islands => islands::islands(image, self.spacing),
            Cells::Sized(wanted) | Cells::Counted(wanted) => {
                self.grid(wanted, Size { width: image.width(), height: image.height() })
            }
        }
    }

    /// Whether its cells depend on which pixels are clear.
    pub(crate) fn has_islands(self) -> bool {
        matches!(self.cells, Cells::Islands)
    }

    /// Every way to fill a side of the image exactly, as a cell's length and the number of cells.
    #[doc(hidden)]
    pub fn fits(self, side: u32) -> impl Iterator<Item = (u32, u32)> {
        // Each cell is taken with one spacing, so the last needs one more.
        let room = (u64::from(side) + u64::from(self.spacing)).saturating_sub(2 * u64::from(self.margin));
        let fit = move |len: u32| {
            Some(u64::from(len) + u64::from(self.spacing))
                .filter(|&pitch| room >= pitch && room % pitch == 0)
                .map(|pitch| (len, (room / pitch) as u32))
        };
        (1..=side).filter_map(fit)
    }

    pub(crate) fn has_cells_larger_than(self, image: &RgbaImage) -> bool {
        matches!(self.cells, Cells::Sized([width, height]) if width > image.width() || height > image.height())
    }

    fn grid(self, wanted: [u32; 2], image: Size) -> Result<Vec<Rect>, Diagnostic> {
        let by_size = matches!(self.cells, Cells::Sized(_));
        let what = if by_size { "cells of" } else { "a grid of" };
        let pick = |(len, count): (u32, u32)| if by_size { len } else { count };
        let [across, down] = [(image.width, wanted[0]), (image.height, wanted[1])].map(|(side, wanted)| {
            let mut fits: Vec<(u32, u32)> = self.fits(side).collect();
            fits.sort_by_key(|&fit| pick(fit).abs_diff(wanted));
            fits.truncate(if fits.first().is_some_and(|&fit| pick(fit) == wanted) { 1 } else { 2 });
            fits
        });
        let (Some(&x), Some(&y)) = (across.first(), down.first()) else {
            return Err(Diagnostic::new(format!(
                "it is {}x{}, which leaves no room within a margin of {}",
                image.width, image.height, self.margin
            )));
        };
        if [pick(x), pick(y)] != wanted {
            let sizes: Vec<String> =
                across.iter().flat_map(|&x| down.iter().map(move |&y| format!("{}x{}", pick(x), pick(y)))).collect();
            let Size { width, height } = image;
            let [a, b] = wanted;
            return Err(Diagnostic::new(format!("it is {width}x{height}, which does not divide into {what} {a}x{b}"))
                .with_help(format!("it does into {}", sizes.join(", "))));
        }
        if x.1 as usize * y.1 as usize > MAX_FRAMES {
            return Err(Diagnostic::new(format!("it would be cut into more than {MAX_FRAMES} frames"))
                .with_help("use larger cells"));
        }
        let start = |index: u32, len: u32| self.margin + index * len + index * self.spacing;
        Ok((0..y.1)
            .flat_map(|row| {
                (0..x.1).map(move |column| Rect { x: start(column, x.0), y: start(row, y.0), width: x.0, height: y.0 })
            })
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn size(width: u32, height: u32) -> Size {
        Size { width, height }
    }

    #[test]
    fn a_size_and_a_grid_cut_alike_within_margin_and_spacing() {
        for sheet in [Sheet::of_size(size(10, 6)), Sheet::of_grid(3, 2)] {
            let cells = Sheet { margin: 2, spacing: 1, ..sheet }.cells(&RgbaImage::new(36, 17)).unwrap();
            assert_eq!(
                cells.iter().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(),
                [(2, 2), (13, 2), (24, 2), (2, 9), (13, 9), (24, 9)]
            );
            assert!(cells.iter().all(|cell| cell.size() == size(10, 6)));
        }
    }

    #[test]
    fn a_size_that_does_not_divide_gets_the_nearest_that_do() {
        let message = Sheet::of_size(size(60, 64)).cells(&RgbaImage::new(320, 128)).unwrap_err();
        assert_eq!(
            message.to_string(),
            "it is 320x128, which does not divide into cells of 60x64; it does into 64x64, 40x64"
        );
        assert!(
            Sheet { margin: u32::MAX, spacing: u32::MAX, ..Sheet::of_grid(0, 1) }
                .cells(&RgbaImage::new(9, 9))
                .unwrap_err()
                .message
                .contains("no room")
        );
    }
}
