//! What a recipe may say.

use serde::Deserialize;
use tabor_formats::pack::{Marker, Size};
use tabor_formats::values::{Colour, Entries};

use crate::styles::StyleFields;
use crate::{Sheet, TeamColours};

pub type Points = Entries<(i32, i32)>;
pub type Boxes = Entries<(i32, i32, u32, u32)>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Sprite", default, deny_unknown_fields)]
pub struct RecipeFields {
    version: Option<u32>,
    pub defaults: bool,
    pub sheet: Option<SheetFields>,
    #[serde(alias = "colour_key")]
    pub color_key: Option<Colour>,
    pub pivot: Option<(i32, i32)>,
    pub points: Points,
    pub boxes: Boxes,
    pub milliseconds: Option<u32>,
    pub layers: LayerFields,
    #[serde(alias = "team_colours")]
    pub team_colors: Vec<TeamColours>,
    pub team_brightness: Option<u8>,
    pub shadow_opacity: Option<u8>,
    pub headings: Entries<f64>,
    pub mirror: Entries<String>,
    pub find_animations: Option<bool>,
    pub animations: Entries<AnimationFields>,
    pub frames: Entries<FrameFields>,
    pub accept: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
// A RON file may spell out a struct's name, so these three keep the names that version 1 accepts.
#[serde(rename = "SheetSays", default, deny_unknown_fields)]
pub struct SheetFields {
    pub size: Option<(u32, u32)>,
    pub grid: Option<(u32, u32)>,
    pub islands: bool,
    pub margin: u32,
    pub spacing: u32,
    /// The direction that each row faces, or each column.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

/// Layers of Aseprite files by name; `team` and `shadow` are also endings of file names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename = "LayersSay", default, deny_unknown_fields)]
pub struct LayerFields {
    pub team: Option<String>,
    pub shadow: Option<String>,
    pub show: Vec<String>,
    pub hide: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "AnimationSays", default, deny_unknown_fields)]
pub struct AnimationFields {
    pub from: Option<String>,
    pub frames: Option<Vec<usize>>,
    pub directions: Vec<DirectionFields>,
    pub skip: bool,
    pub milliseconds: Option<u32>,
    pub times: Option<Vec<u32>>,
    pub loops: Option<bool>,
    pub pivot: Option<(i32, i32)>,
    pub points: Points,
    pub boxes: Boxes,
    pub events: Vec<(String, usize)>,
}

/// One direction of an animation that is spelt out frame by frame.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Direction", default, deny_unknown_fields)]
pub struct DirectionFields {
    pub name: String,
    pub heading: Option<f64>,
    pub frames: Vec<String>,
    pub times: Option<Vec<u32>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Frame", default, deny_unknown_fields)]
pub struct FrameFields {
    pub pivot: Option<(i32, i32)>,
    pub points: Points,
    pub boxes: Boxes,
    pub mask: Option<String>,
    pub shadow: Option<String>,
    #[serde(alias = "team_colours")]
    pub team_colors: Option<Vec<TeamColours>>,
    pub team_brightness: Option<u8>,
    pub shadow_opacity: Option<u8>,
}

pub fn markers(points: &Points, boxes: &Boxes) -> Vec<Marker> {
    let points = points.iter().map(|(name, &place)| Marker::new(name, place, (0, 0)));
    let boxes = boxes.iter().map(|(name, &(x, y, width, height))| Marker::new(name, (x, y), (width, height)));
    points.chain(boxes).collect()
}

impl SheetFields {
    /// Nothing unless exactly one way to cut is given.
    pub fn sheet(&self) -> Option<Sheet> {
        let mut sheet = match (self.size, self.grid, self.islands) {
            (Some((width, height)), None, false) => Sheet::of_size(Size { width, height }),
            (None, Some((columns, rows)), false) => Sheet::of_grid(columns, rows),
            (None, None, true) => Sheet::of_islands(),
            _ => return None,
        };
        sheet.margin = self.margin;
        sheet.spacing = self.spacing;
        Some(sheet)
    }
}

impl FrameFields {
    /// The frame's own style on top of `base`, if it has one.
    pub fn style(&self, base: Option<&StyleFields>) -> Option<StyleFields> {
        if self.team_colors.is_none() && self.team_brightness.is_none() && self.shadow_opacity.is_none() {
            return None;
        }
        let base = base.cloned().unwrap_or_default();
        Some(StyleFields {
            team_colours: self.team_colors.clone().or(base.team_colours),
            team_brightness: self.team_brightness.or(base.team_brightness),
            shadow_opacity: self.shadow_opacity.or(base.shadow_opacity),
        })
    }
}
