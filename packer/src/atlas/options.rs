//! The settings of an atlas.

use tabor_formats::diagnostic::Diagnostic;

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
    /// The form of the description.
    pub format: AtlasFormat,
    /// Cut the clear edges off each frame.
    pub trim: bool,
    /// Multiply red, green and blue by alpha.
    pub premultiply: bool,
    /// Paint the team's parts in this red, green and blue, and leave the masks out.
    pub team: Option<[u8; 3]>,
    /// What the description gives as the art's scale. It resizes nothing; [`Options::scale`](crate::Options::scale) does.
    pub stated_scale: f64,
}

impl Default for AtlasOptions {
    fn default() -> Self {
        Self {
            max_size: 4096,
            power_of_two: false,
            padding: 2,
            extrude: 0,
            bleed: false,
            rotate: false,
            godot: false,
            format: AtlasFormat::Hash,
            trim: true,
            premultiply: false,
            team: None,
            stated_scale: 1.0,
        }
    }
}

/// The engine or format that an atlas is described for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtlasFormat {
    /// TexturePacker's "JSON (Hash)", with a file for each page. PixiJS loads it.
    #[default]
    Hash,
    /// Phaser's multi-atlas, and a file of its animations.
    Phaser,
    /// libGDX's `.atlas`, beside the files of [`Self::Hash`].
    LibGdx,
    /// A Godot 4 `SpriteFrames` resource, beside the files of [`Self::Hash`].
    Godot,
}

impl AtlasOptions {
    pub(super) fn writes_godot(&self) -> bool {
        self.godot || self.format == AtlasFormat::Godot
    }

    pub(super) fn turns_anticlockwise(&self) -> bool {
        self.rotate && self.format == AtlasFormat::LibGdx
    }

    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let conflict = if self.rotate && self.writes_godot() {
            "Godot cannot show rotated frames"
        } else if self.rotate && self.format == AtlasFormat::Phaser {
            "Phaser draws rotated frames wrongly"
        } else if self.bleed && self.premultiply {
            "colour that is bled into clear pixels would glow on a premultiplied page"
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(conflict).with_help("choose one of the two"))
    }
}
