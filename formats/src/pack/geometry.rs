//! Sizes, rectangles and points, in pixels.

/// A width and a height, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Pixels from left to right.
    pub width: u32,
    /// Pixels from top to bottom.
    pub height: u32,
}

impl Size {
    /// The number of pixels.
    pub fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The number of bytes that the pixels take as RGBA.
    pub fn rgba_bytes(self) -> usize {
        self.pixels() * 4
    }
}

/// A rectangle on a canvas whose origin is its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// Pixels from left to right.
    pub width: u32,
    /// Pixels from top to bottom.
    pub height: u32,
}

impl Rect {
    /// The width and the height.
    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// The place of the canvas's pixel (`x`, `y`) among the rectangle's own, row by row, if it is one of them.
    pub fn index_of(self, x: u32, y: u32) -> Option<usize> {
        let (x, y) = (x.wrapping_sub(self.x), y.wrapping_sub(self.y));
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }
}

/// A place on a canvas, or outside it. Whole numbers are the corners of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels from the left edge.
    pub x: i32,
    /// Pixels from the top edge.
    pub y: i32,
}
