//! Layers: of tiles, of freely placed objects, or of one image.

use serde::{Deserialize, Serialize};

use super::{Image, Outline, TileRows, is_one, one};
use crate::diagnostic::Diagnostic;
use crate::map::things::is_default;
use crate::map::{Area, Cell};

/// Lengths are in pixels, from the top corner of the map's first tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Layer {
    pub name: String,
    /// Its place among the layers of the map's Tiled source.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub group: Option<Group>,
    /// A hidden layer still blocks.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_one")]
    pub opacity: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub offset: (f32, f32),
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Option<[u8; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Blend,
    #[serde(skip_serializing_if = "is_default")]
    pub depth: Depth,
    /// Every tile in it blocks.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<LayerImage>,
    /// The colour of its objects' outlines.
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<[u8; 3]>,
    /// In the order drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub objects: Option<Vec<LayerObject>>,
    /// Empty, except while the map's source is being read or written.
    #[serde(rename = "rows", skip_serializing_if = "is_default")]
    pub written_rows: Vec<String>,
    #[serde(skip)]
    pub tiles: TileRows,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::new(),
            source: None,
            group: None,
            hidden: false,
            opacity: 1.0,
            offset: (0.0, 0.0),
            tint: None,
            blend: Blend::Normal,
            depth: Depth::Sorted,
            blocks: false,
            image: None,
            colour: None,
            objects: None,
            written_rows: Vec::new(),
            tiles: TileRows::default(),
        }
    }
}

impl Layer {
    /// An empty tile layer.
    pub fn new(name: &str, size: Area) -> Self {
        Self { name: name.into(), tiles: TileRows::empty(size), ..Self::default() }
    }

    pub fn has_tiles(&self) -> bool {
        self.image.is_none() && self.objects.is_none()
    }

    pub fn is_shown(&self) -> bool {
        !self.hidden && self.group.as_ref().is_none_or(|group| !group.hidden)
    }

    pub fn total_opacity(&self) -> f32 {
        (self.opacity * self.group.as_ref().map_or(1.0, |group| group.opacity)).clamp(0.0, 1.0)
    }

    pub fn total_offset(&self) -> (f32, f32) {
        let (x, y) = self.group.as_ref().map_or((0.0, 0.0), |group| group.offset);
        (self.offset.0 + x, self.offset.1 + y)
    }

    pub(in crate::map) fn read_rows(&mut self, size: Area) -> Result<(), Diagnostic> {
        let rows = std::mem::take(&mut self.written_rows);
        if [!rows.is_empty(), self.image.is_some(), self.objects.is_some()].iter().filter(|&&has| has).count() > 1 {
            return Err(Diagnostic::new("a layer has only one of `rows`, `objects` and `image`"));
        }
        let (x, y) = self.total_offset();
        if !(0.0..=1.0).contains(&self.opacity) || !x.is_finite() || !y.is_finite() {
            return Err(Diagnostic::new("its opacity must be 0 to 1, and its offset a number"));
        }
        if self.has_tiles() {
            self.tiles = TileRows::read(&rows, size)?;
        }
        Ok(())
    }

    pub(in crate::map) fn with_written_rows(&self) -> Self {
        Self { written_rows: self.tiles.write(), ..self.clone() }
    }
}

/// What all the Tiled groups round a layer come to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// From the outermost in.
    pub names: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (f32, f32),
}

/// Where a game draws a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    /// Beneath all units.
    Below,
    /// Tall tiles are sorted among the units, and flat ones lie beneath them.
    #[default]
    Sorted,
    /// Over all units.
    Above,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayerImage {
    pub image: Image,
    /// Its top left corner, before the layer's offset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: (f32, f32),
    /// Across and down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: (bool, bool),
}

/// A tile or a shape that lies anywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LayerObject {
    /// Its place among the objects of the map's Tiled source.
    pub id: u32,
    /// It shows the map's objects that have its id as their `shape`, and moves with them. It lies as written for one
    /// that stands on this cell.
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: Option<Cell>,
    /// With its flips; 0 for a shape.
    #[serde(skip_serializing_if = "is_default")]
    pub tile: u32,
    /// The point that the tile stands at and turns about.
    #[serde(skip_serializing_if = "is_default")]
    pub at: (f32, f32),
    #[serde(skip_serializing_if = "is_default")]
    pub size: (f32, f32),
    /// Which point of the tile is at `at`, in shares of its size.
    #[serde(skip_serializing_if = "is_default")]
    pub alignment: (f32, f32),
    /// Degrees clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Option<Outline>,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_one")]
    pub opacity: f32,
    /// If it is not given, the tile's own cover counts.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks: Option<bool>,
}

impl Default for LayerObject {
    fn default() -> Self {
        Self {
            id: 0,
            anchor: None,
            tile: 0,
            at: (0.0, 0.0),
            size: (0.0, 0.0),
            alignment: (0.0, 0.0),
            rotation: 0.0,
            shape: None,
            hidden: false,
            opacity: 1.0,
            blocks: None,
        }
    }
}
