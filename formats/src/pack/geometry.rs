//! Sizes and rectangles, in pixels.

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
}
