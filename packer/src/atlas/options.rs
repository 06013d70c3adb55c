//! The settings of an atlas.

/// How to lay out an atlas.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AtlasOptions {
    /// The longest side of a page, up to 16,384. Frames that do not fit go on further pages.
    pub max_size: u32,
    /// Make each side of a page a power of two.
    pub power_of_two: bool,
    /// Clear pixels between frames.
    pub padding: u16,
    /// Repeat each frame's edge outwards by so many pixels.
    pub extrude: u16,
    /// Give clear pixels the colour of the nearest visible ones, so that filtering leaves no dark fringe.
    pub bleed: bool,
    /// Let frames be turned clockwise by a right angle.
    pub rotate: bool,
    /// Also make a Godot 4 `SpriteFrames` resource.
    pub godot: bool,
}

impl Default for AtlasOptions {
    fn default() -> Self {
        Self { max_size: 4096, power_of_two: false, padding: 2, extrude: 0, bleed: false, rotate: false, godot: false }
    }
}
