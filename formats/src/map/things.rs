//! What stands on a map.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::cell::Cell;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
    /// The id of the object in a layer that shows it, in place of a sprite.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Option<u32>,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Object {
    /// An object that blocks nothing.
    pub fn new(kind: &str, at: Cell) -> Self {
        Self { kind: kind.into(), at, blocks: None, shape: None, properties: Properties::new() }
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

/// A named rectangle of cells, for triggers and scripts. Rectangles of the same name make one region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// What triggers and scripts call it.
    pub name: String,
    /// One corner.
    pub from: Cell,
    /// The opposite one.
    pub to: Cell,
    /// Free properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Region {
    /// A region with no properties.
    pub fn new(name: &str, area: Area) -> Self {
        Self { name: name.into(), from: area.first(), to: area.last(), properties: Properties::new() }
    }

    /// Its cells.
    pub fn area(&self) -> Area {
        Area::between(self.from, self.to)
    }
}
