//! The kinds of cell that a map is made of.

use serde::{Deserialize, Serialize};

use super::Speed;
use super::things::is_default;
use crate::diagnostic::Diagnostic;

/// Of one terrain's variants, and of its frames.
const MAX_IMAGES: usize = 256;
const SCALES: std::ops::RangeInclusive<f32> = 0.01..=64.0;

/// What a unit moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Medium {
    /// Walkers.
    #[default]
    Land,
    /// Boats.
    Water,
}

/// Who can be on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ground {
    /// Nobody.
    Blocked = 0,
    /// Walkers.
    #[default]
    Land = 1,
    /// Boats.
    Water = 2,
    /// Both, as at a ford.
    Shallows = 3,
}

impl Ground {
    /// Whether units of `medium` can be here.
    pub fn carries(self, medium: Medium) -> bool {
        matches!((self, medium), (Self::Shallows, _) | (Self::Land, Medium::Land) | (Self::Water, Medium::Water))
    }
}

/// The look of a terrain that has no image. Each stands for the mods' terrain of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Texture {
    /// Tufts.
    Grass,
    /// Grains, as of sand or a road.
    Earth,
    /// Ripples.
    Water,
    /// Crowns, and trees in the tilted view.
    Trees,
    /// Crags, and boulders in the tilted view.
    Rock,
    /// Cobbles.
    Paving,
    /// Slabs, with a wall round them in the tilted view.
    Masonry,
}

/// A kind of cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Terrain {
    /// What stands for it in the map's rows: any character but a digit, a space, `"` or `\`.
    pub symbol: char,
    /// What the map maker calls it.
    pub name: String,
    /// Who can be on it.
    #[serde(default)]
    pub ground: Ground,
    /// Whether nobody sees through it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks_sight: bool,
    /// How fast units move on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: Speed,
    /// Red, green and blue. Without one it is drawn by its ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<[u8; 3]>,
    /// Without one it is guessed from its ground and its colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub texture: Option<Texture>,
    /// The resource that workers get from it, or an empty text for none. See [`Self::resource`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub yields: Option<String>,
    /// The path of a seamless image, from the map's folder or the top of its mod.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: Option<String>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub variants: Vec<String>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames: Vec<String>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub milliseconds: Option<u32>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub scale: Option<f32>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub tinted: bool,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub sharp_edges: bool,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprites: Vec<String>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub edge_sprite: Option<String>,
    /// Tiles have put it there, and it goes when they do.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_tiles: bool,
}

impl Terrain {
    /// A terrain that blocks sight if it blocks everyone.
    pub fn new(symbol: char, name: &str, ground: Ground, colour: [u8; 3]) -> Self {
        Self {
            symbol,
            name: name.into(),
            ground,
            blocks_sight: ground == Ground::Blocked,
            speed: Speed::PLAIN,
            colour: Some(colour),
            texture: None,
            yields: None,
            image: None,
            variants: Vec::new(),
            frames: Vec::new(),
            milliseconds: None,
            scale: None,
            tinted: false,
            sharp_edges: false,
            sprites: Vec::new(),
            edge_sprite: None,
            from_tiles: false,
        }
    }

    /// What it yields. A terrain that says nothing and has no image gives wood if it looks like trees, and stone if it
    /// looks like rock.
    pub fn resource(&self) -> Option<&str> {
        match (&self.yields, self.shown_texture()) {
            (Some(resource), _) => Some(&resource[..]).filter(|name| !name.is_empty()),
            _ if self.images().next().is_some() => None,
            (None, Texture::Trees) => Some("wood"),
            (None, Texture::Rock) => Some("stone"),
            _ => None,
        }
    }

    /// The paths of its image, its variants and its frames.
    #[doc(hidden)]
    pub fn images(&self) -> impl Iterator<Item = &String> {
        self.image.iter().chain(&self.variants).chain(&self.frames)
    }

    /// The sprites that stand on it, and the one round its edge.
    #[doc(hidden)]
    pub fn all_sprites(&self) -> impl Iterator<Item = &String> {
        self.sprites.iter().chain(&self.edge_sprite)
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Diagnostic> {
        let cause = if self.scale.is_some_and(|scale| !SCALES.contains(&scale)) {
            format!("its scale must be {} to {}", SCALES.start(), SCALES.end())
        } else if self.milliseconds == Some(0) {
            "its frames must last at least 1 millisecond".into()
        } else if self.variants.len().max(self.frames.len()) > MAX_IMAGES {
            format!("it has more than {MAX_IMAGES} variants or frames")
        } else if !self.frames.is_empty() && !self.variants.is_empty() {
            "it may have variants or frames, but not both".into()
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(cause).context(format!("terrain {:?}", self.name)))
    }

    /// Its colour, or else the usual one of its ground.
    pub fn shown_colour(&self) -> [u8; 3] {
        self.colour.unwrap_or(match self.ground {
            Ground::Land => [116, 150, 72],
            Ground::Water => [62, 116, 160],
            Ground::Shallows => [134, 172, 176],
            Ground::Blocked => [110, 108, 104],
        })
    }

    /// Its texture, or else the one that its ground and its colour suggest.
    pub fn shown_texture(&self) -> Texture {
        let [red, green, blue] = self.shown_colour();
        self.texture.unwrap_or(match (self.ground, green > red && green > blue) {
            (Ground::Water | Ground::Shallows, _) => Texture::Water,
            (_, true) if self.blocks_sight => Texture::Trees,
            (Ground::Blocked, _) => Texture::Rock,
            (_, true) => Texture::Grass,
            _ => Texture::Earth,
        })
    }
}
