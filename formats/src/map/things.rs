//! What a map is made of, and what stands on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::cell::Cell;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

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

/// The pattern that a terrain is drawn with.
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
    /// Red, green and blue. Without one it is drawn by its ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<[u8; 3]>,
    /// Without one it is guessed from its ground and its colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub texture: Option<Texture>,
}

impl Terrain {
    /// A terrain that blocks sight if it blocks everyone.
    pub fn new(symbol: char, name: &str, ground: Ground, colour: [u8; 3]) -> Self {
        Self {
            symbol,
            name: name.into(),
            ground,
            blocks_sight: ground == Ground::Blocked,
            colour: Some(colour),
            texture: None,
        }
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

/// A value that the map keeps for a game or a script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a property must be true, false, a number or a \"text\"")]
#[non_exhaustive]
pub enum Property {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Integer(i64),
    /// A number with a decimal point.
    Number(f64),
    /// A text.
    Text(String),
}

impl std::fmt::Display for Property {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Free properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// Whether a gate lets units through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gate {
    /// It does.
    Open,
    /// It blocks like a wall.
    Closed,
}

/// A line of cells, one thick. Nobody slips between its cells where it runs diagonally.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wall {
    /// One end.
    pub from: Cell,
    /// The other.
    pub to: Cell,
    /// Set if this is a gate. A gate takes the place of any wall under it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate: Option<Gate>,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Wall {
    /// A plain wall.
    pub fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, gate: None, properties: Properties::new() }
    }

    /// The rectangle between its ends.
    pub fn area(&self) -> Area {
        Area::between(self.from, self.to)
    }
}

/// A building, a tree or anything else that stands on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Object {
    /// What it is, in the game's terms.
    pub kind: String,
    /// Its top left cell.
    pub at: Cell,
    /// The width and height of the cells that it blocks, if it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks: Option<(u32, u32)>,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Object {
    /// An object that blocks nothing.
    pub fn new(kind: &str, at: Cell) -> Self {
        Self { kind: kind.into(), at, blocks: None, properties: Properties::new() }
    }

    /// The cells that it blocks, or else the one that it stands on.
    pub fn area(&self) -> Area {
        Area::between(self.at, self.far_corner().unwrap_or(self.at))
    }

    /// The bottom right cell that it blocks, if it blocks any.
    pub fn far_corner(&self) -> Option<Cell> {
        let (width, height) = self.blocks?;
        Some(Cell::new(
            self.at.x.saturating_add(width.checked_sub(1)?),
            self.at.y.saturating_add(height.checked_sub(1)?),
        ))
    }
}

/// Where a player begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// Counted from 1.
    pub player: u32,
    /// The cell.
    pub at: Cell,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Start {
    /// A start with no properties.
    pub fn new(player: u32, at: Cell) -> Self {
        Self { player, at, properties: Properties::new() }
    }
}

/// A place that the map maker has marked for a beaten side to hide in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavePosition {
    /// The cell.
    pub at: Cell,
    /// What the map maker calls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The side that it is for, if not for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<String>,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl SavePosition {
    /// A nameless position for all sides.
    pub fn new(at: Cell) -> Self {
        Self { at, name: String::new(), side: None, properties: Properties::new() }
    }
}
