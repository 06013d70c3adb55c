//! One showing of a frame, and the rules by which names are read.

use tabor_formats::pack::Size;

use crate::Picture;
use crate::decode::Plays;

pub const DEFAULT_MILLISECONDS: u32 = 100;
pub const SEPARATORS: [char; 5] = ['/', '_', '-', ' ', '.'];

#[derive(Clone)]
pub struct Cue {
    /// What its place in an animation is read from: mostly the frame's name.
    pub label: String,
    /// How much of the label is the name of its file.
    pub file_name_length: usize,
    pub frame: usize,
    pub canvas: Size,
    pub milliseconds: Option<u32>,
    pub plays: Plays,
    /// The direction that a recipe gives it.
    pub direction: Option<String>,
    /// It is of an Aseprite tag, which is an animation however short.
    pub is_tag: bool,
    /// Its file lists its own animations, so its name says nothing about them.
    pub is_listed: bool,
}

impl Cue {
    /// For a picture that is a file of its own.
    pub fn new(picture: &Picture, frame: usize) -> Self {
        Self {
            label: picture.name.clone(),
            file_name_length: picture.name.len(),
            frame,
            canvas: picture.canvas,
            milliseconds: None,
            plays: Plays::ForEver,
            direction: None,
            is_tag: false,
            is_listed: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameRules {
    /// Those of the first release: a number at the end, and eight points of the compass or any number before it.
    /// Recipes and games rely on the names that they give.
    Basic,
    /// Those of docs/packing.md.
    Full,
}
