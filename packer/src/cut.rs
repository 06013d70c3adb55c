//! Cuts one file into pictures, and says where each stands in an animation.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Animation, Marker, Point, Rect};

use crate::animate::Cue;
use crate::aseprite::{Aseprite, LayerSelection, TagSequence, is_aseprite, slices};
use crate::decode::{ImageFile, Plays, check_animation};
use crate::find::SourceFile;
use crate::image::{apply_colour_key, clear_colour, crop};
use crate::layers::{MASK_ENDING, SHADOW_ENDING};
use crate::memory::MemoryBudget;
use crate::recipe::Recipe;
use crate::trim::check_canvas;
use crate::{Options, Picture, Sheet};

/// Frames are counted from the file's first.
#[derive(Clone, Default)]
pub struct Cut {
    pub pictures: Vec<Picture>,
    pub cues: Vec<Cue>,
    /// Those that the file lists in full, as a pack does.
    pub animations: Vec<Animation>,
    pub aliases: Vec<Animation>,
    /// The other files that were read: an atlas's pages and their descriptions.
    pub pages: Vec<PathBuf>,
    pub source_bytes: u64,
    /// The picture as it was decoded, if the file is a still image and this was asked for.
    pub still: Option<Arc<RgbaImage>>,
    /// It is a pack that has colour under alpha 0.
    pub keeps_hidden: bool,
    pub was_rounded: bool,
    pub warnings: Vec<Diagnostic>,
}

pub struct Cutter<'a> {
    file: &'a SourceFile,
    recipe: &'a Recipe,
    options: &'a Options,
    budget: &'a MemoryBudget,
    sheet: Option<Sheet>,
    cut: Cut,
}

/// What a file says of one of its images.
#[derive(Default)]
struct ImageFacts {
    milliseconds: Option<u32>,
    pivot: Option<Point>,
    markers: Vec<Marker>,
}

/// The cues for tags, each of which is an animation. Their names start with `prefix`.
pub fn tag_cues(
    prefix: &str,
    tags: &[TagSequence],
    pictures: &[Picture],
    milliseconds: impl Fn(usize) -> Option<u32>,
) -> Vec<Cue> {
    let mut taken = FxHashSet::default();
    let mut cues = Vec::new();
    for (number, tag) in tags.iter().enumerate() {
        let name = tag.name.replace(|c: char| c.is_control() || c == '\\', "_");
        let name =
            if !name.trim().is_empty() && taken.insert(name.clone()) { name } else { format!("{name}#{number}") };
        cues.extend(tag.frames.iter().enumerate().map(|(step, &frame)| Cue {
            label: format!("{prefix}{name}/{step}"),
            file_name_length: prefix.len().saturating_sub(1),
            milliseconds: milliseconds(frame),
            plays: if tag.plays_once { Plays::Times(1) } else { Plays::ForEver },
            is_tag: true,
            ..Cue::new(&pictures[frame], frame)
        }));
    }
    cues
}

impl<'a> Cutter<'a> {
    pub fn new(file: &'a SourceFile, recipe: &'a Recipe, options: &'a Options, budget: &'a MemoryBudget) -> Self {
        let sheet = recipe.fields.sheet.as_ref().and_then(|fields| fields.sheet()).or(options.sheet);
        Self { file, recipe, options, budget, sheet, cut: Cut::default() }
    }

    pub fn cut(mut self, bytes: &[u8], keeps_still: bool) -> Result<Cut, Diagnostic> {
        self.cut.source_bytes = bytes.len() as u64;
        if is_aseprite(bytes) {
            self.add_aseprite(&Aseprite::open(bytes)?)?;
            return Ok(self.cut);
        }
        let SourceFile { path, name, .. } = self.file;
        let image = ImageFile::open(path, bytes)?;
        let _room = self.budget.reserve(image.canvas)?;
        let notes = image.decode(&mut |rgba, milliseconds| {
            let is_still = milliseconds.is_none() && self.cut.pictures.is_empty();
            self.cut.still = (keeps_still && is_still).then(|| rgba.clone().into());
            self.add(name, 0, Cow::Owned(rgba), &ImageFacts { milliseconds, ..ImageFacts::default() })
        })?;
        self.name_if_alone(name, 0);
        for cue in self.cut.cues.iter_mut() {
            cue.plays = notes.plays;
        }
        self.cut.warnings.extend(notes.warning);
        self.cut.was_rounded = notes.was_rounded;
        Ok(self.cut)
    }

    /// Cuts the picture that `old` has kept, with no need to decode it.
    pub fn cut_again(mut self, still: &RgbaImage, old: &Cut) -> Result<Cut, Diagnostic> {
        let name = &self.file.name;
        self.add(name, 0, Cow::Borrowed(still), &ImageFacts::default())?;
        self.name_if_alone(name, 0);
        Ok(Cut { pictures: self.cut.pictures, cues: self.cut.cues, ..old.clone() })
    }

    /// Adds an image, or its cells, to the run of pictures called `name` that starts at `first`.
    fn add(
        &mut self,
        name: &str,
        first: usize,
        mut rgba: Cow<RgbaImage>,
        facts: &ImageFacts,
    ) -> Result<(), Diagnostic> {
        let key = self.recipe.fields.color_key.map(|key| key.0).or(self.options.colour_key);
        if let Some(key) = key.filter(|_| self.sheet.is_some_and(Sheet::has_islands)) {
            apply_colour_key(rgba.to_mut(), key);
        }
        let cells = self.cells(&rgba)?;
        let start = self.cut.pictures.len();
        if start + cells.len() > MAX_FRAMES {
            return Err(Diagnostic::new(format!("it has more than {MAX_FRAMES} frames")).with_help("split it"));
        }
        let cut_out = |(place, &(cell, _)): (usize, &(Rect, _))| {
            let mut pixels = crop(&rgba, cell);
            if let Some(key) = key {
                clear_colour(&mut pixels, key);
            }
            let name = format!("{name}/{:04}", start + place - first);
            let picture = Picture::new(name, cell.size(), pixels.as_flattened(), self.options)?;
            self.budget.keep(picture.image.size)?;
            Ok::<_, Diagnostic>(picture)
        };
        // A thread that has room reserved for decoding must not take on other work, which may wait for that room.
        let pictures: Vec<Picture> = match rgba {
            Cow::Borrowed(_) => cells.par_iter().enumerate().map(cut_out).collect::<Result<_, _>>()?,
            Cow::Owned(_) => cells.iter().enumerate().map(cut_out).collect::<Result<_, _>>()?,
        };
        for (mut picture, (_, direction)) in pictures.into_iter().zip(cells) {
            picture.pivot = facts.pivot;
            for marker in &facts.markers {
                picture.mark(marker.clone());
            }
            self.cut.cues.push(Cue {
                file_name_length: name.len(),
                milliseconds: facts.milliseconds,
                direction: direction.cloned(),
                ..Cue::new(&picture, self.cut.pictures.len())
            });
            self.cut.pictures.push(picture);
        }
        Ok(())
    }

    /// An image that is smaller than a cell is most likely no sheet, though a sheet's recipe covers it.
    fn with_advice_for_icons(&self, error: Diagnostic, sheet: Sheet, rgba: &RgbaImage) -> Diagnostic {
        if self.recipe.fields.sheet.is_none() || !sheet.has_cells_larger_than(rgba) {
            return error;
        }
        let recipe = self.recipe.scope.path.display();
        let name = self.file.path.file_stem().unwrap_or_default().display();
        error
            .with_help(format!("{recipe} covers it. If it is no sheet, put `Sprite(sheet: None)` in {name}.sprite.ron"))
    }

    /// The sheet's cells with their directions, or else the whole image.
    fn cells(&self, rgba: &RgbaImage) -> Result<Vec<(Rect, Option<&'a String>)>, Diagnostic> {
        let Some(sheet) = self.sheet else {
            return Ok(vec![(Rect { x: 0, y: 0, width: rgba.width(), height: rgba.height() }, None)]);
        };
        let cells = sheet.cells(rgba).map_err(|error| self.with_advice_for_icons(error, sheet, rgba))?;
        let columns = cells.iter().take_while(|cell| cell.y == cells[0].y).count();
        let (by_row, by_column) =
            self.recipe.fields.sheet.as_ref().map_or((&[][..], &[][..]), |fields| (&fields.rows, &fields.columns));
        for (named, count, what) in [(by_row, cells.len() / columns, "rows"), (by_column, columns, "columns")] {
            if !named.is_empty() && named.len() != count {
                let recipe = self.recipe.scope.path.display();
                return Err(Diagnostic::new(format!(
                    "it has {count} {what}, but {recipe} gives directions for {}",
                    named.len()
                )));
            }
        }
        let direction = |place: usize| by_row.get(place / columns).or(by_column.get(place % columns));
        Ok(cells.into_iter().enumerate().map(|(place, cell)| (cell, direction(place))).collect())
    }

    /// A still image's frame has no number.
    fn name_if_alone(&mut self, name: &str, first: usize) {
        if let ([only], Some(cue), None) = (&mut self.cut.pictures[first..], self.cut.cues.last_mut(), self.sheet) {
            only.name = name.to_owned();
            cue.label = name.to_owned();
        }
    }

    fn add_aseprite(&mut self, file: &Aseprite) -> Result<(), Diagnostic> {
        check_canvas(file.canvas())?;
        check_animation(file.frames(), file.canvas())?;
        let budget = self.budget;
        let _room = budget.reserve(file.canvas())?;
        let fields = &self.recipe.fields.layers;
        let show: Vec<&str> = fields.show.iter().map(String::as_str).collect();
        let hide: Vec<&str> = fields.hide.iter().chain(&fields.shadow).map(String::as_str).collect();
        let missing =
            show.iter().chain(&hide).copied().chain(fields.team.as_deref()).filter(|name| !file.has_layer(name));
        if !self.recipe.inherits("layers") {
            self.cut.warnings.extend(missing.map(|name| file.unknown_layer(name)));
        }

        self.cut.warnings.extend(file.stretch_warning());

        self.add_layers(file, "", &file.visible(&show, &hide))?;
        let tags = file.sequences()?;
        if !tags.is_empty() && self.sheet.is_none() {
            let prefix = format!("{}/", self.file.name);
            self.cut.cues = tag_cues(&prefix, &tags, &self.cut.pictures, |frame| Some(file.milliseconds(frame)));
        }
        for (layer, ending) in [(&fields.team, MASK_ENDING), (&fields.shadow, SHADOW_ENDING)] {
            if let Some(layer) = layer.as_ref().filter(|layer| file.has_layer(layer)) {
                self.add_layers(file, ending, &file.alone(layer))?;
            }
        }
        Ok(())
    }

    fn add_layers(&mut self, file: &Aseprite, ending: &str, layers: &LayerSelection) -> Result<(), Diagnostic> {
        let name = format!("{}{ending}", self.file.name);
        let first = self.cut.pictures.len();
        for frame in 0..file.frames() {
            let mut rgba = file.draw(frame, layers)?;
            if ending == MASK_ENDING {
                for pixel in rgba.pixels_mut().filter(|pixel| pixel[3] > 0) {
                    pixel.0[..3].fill(255);
                }
            }
            let facts = ImageFacts {
                milliseconds: Some(file.milliseconds(frame)),
                pivot: slices::pivot(file.slices(), frame),
                markers: if ending.is_empty() { slices::markers(file.slices(), frame) } else { Vec::new() },
            };
            self.add(&name, first, Cow::Owned(rgba), &facts)?;
        }
        self.name_if_alone(&name, first);
        Ok(())
    }
}
