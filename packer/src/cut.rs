//! Cuts one file into pictures, and says where each stands in an animation.

use image::{GenericImageView, RgbaImage};
use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::MAX_FRAMES;
use tabor_formats::pack::{Point, Size};

use crate::animate::Cue;
use crate::aseprite::{Aseprite, LayerSelection, is_aseprite};
use crate::decode::{ImageFile, Plays, check_animation};
use crate::find::SourceFile;
use crate::layers::{MASK_ENDING, SHADOW_ENDING};
use crate::memory::MemoryBudget;
use crate::recipe::Recipe;
use crate::trim::check_canvas;
use crate::{Options, Picture, Sheet};

#[derive(Default)]
pub struct Cut {
    pub pictures: Vec<Picture>,
    pub cues: Vec<Cue>,
    pub was_rounded: bool,
    pub warnings: Vec<Diagnostic>,
}

struct Cutter<'a> {
    file: &'a SourceFile,
    recipe: &'a Recipe,
    options: &'a Options,
    budget: &'a MemoryBudget,
    sheet: Option<Sheet>,
    cut: Cut,
}

pub fn cut(
    file: &SourceFile,
    bytes: &[u8],
    recipe: &Recipe,
    options: &Options,
    budget: &MemoryBudget,
) -> Result<Cut, Diagnostic> {
    let sheet = recipe.fields.sheet.as_ref().and_then(|fields| fields.sheet()).or(options.sheet);
    let mut cutter = Cutter { file, recipe, options, budget, sheet, cut: Cut::default() };
    if is_aseprite(bytes) {
        cutter.add_aseprite(&Aseprite::open(bytes)?)?;
    } else {
        let image = ImageFile::open(&file.path, bytes)?;
        let _room = budget.reserve(image.canvas)?;
        let notes = image.decode(&mut |rgba, milliseconds| cutter.add(&file.name, 0, rgba, milliseconds, None))?;
        cutter.name_if_alone(&file.name, 0);
        for cue in cutter.cut.cues.iter_mut() {
            cue.plays = notes.plays;
        }
        cutter.cut.warnings.extend(notes.warning);
        cutter.cut.was_rounded = notes.was_rounded;
    }
    Ok(cutter.cut)
}

impl Cutter<'_> {
    /// Adds an image, or its cells, to the run of pictures called `name` that starts at `first`.
    fn add(
        &mut self,
        name: &str,
        first: usize,
        mut rgba: RgbaImage,
        milliseconds: Option<u32>,
        pivot: Option<Point>,
    ) -> Result<(), Diagnostic> {
        if let Some(key) = self.recipe.fields.color_key.map(|key| key.0).or(self.options.colour_key) {
            for pixel in rgba.pixels_mut().filter(|pixel| pixel.0[..3] == key) {
                pixel.0 = [0; 4];
            }
        }
        let size = |rgba: &RgbaImage| Size { width: rgba.width(), height: rgba.height() };
        let mut add = |rgba: &RgbaImage, direction: Option<&String>| {
            let frame = self.cut.pictures.len();
            if frame == MAX_FRAMES {
                return Err(Diagnostic::new(format!("it has more than {MAX_FRAMES} frames")).with_help("split it"));
            }
            let picture = Picture::new(format!("{name}/{:04}", frame - first), size(rgba), rgba, self.options);
            let picture = Picture { pivot, recipe: self.file.recipe, ..picture? };
            self.budget.keep(picture.image.size)?;
            let direction = direction.cloned();
            self.cut.cues.push(Cue {
                file_name_length: name.len(),
                milliseconds,
                direction,
                ..Cue::new(&picture, frame)
            });
            self.cut.pictures.push(picture);
            Ok(())
        };
        let Some(sheet) = self.sheet else { return add(&rgba, None) };
        let cells = sheet.cut(size(&rgba))?;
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
        for (place, cell) in cells.iter().enumerate() {
            let direction = by_row.get(place / columns).or(by_column.get(place % columns));
            add(&rgba.view(cell.x, cell.y, cell.width, cell.height).to_image(), direction)?;
        }
        Ok(())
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
        self.cut.warnings.extend(missing.map(|name| file.unknown_layer(name)));

        self.cut.warnings.extend(file.stretch_warning());

        self.add_layers(file, "", &file.visible(&show, &hide))?;
        let tags = file.sequences()?;
        if !tags.is_empty() && self.sheet.is_none() {
            let mut taken = FxHashSet::default();
            self.cut.cues.clear();
            for (number, tag) in tags.iter().enumerate() {
                let name = tag.name.replace(|c: char| c.is_control() || c == '\\', "_");
                let name = if !name.trim().is_empty() && taken.insert(name.clone()) {
                    name
                } else {
                    format!("{name}#{number}")
                };
                self.cut.cues.extend(tag.frames.iter().enumerate().map(|(step, &frame)| Cue {
                    label: format!("{}/{name}/{step}", self.file.name),
                    file_name_length: self.file.name.len(),
                    milliseconds: Some(file.milliseconds(frame)),
                    plays: if tag.plays_once { Plays::Times(1) } else { Plays::ForEver },
                    is_tag: true,
                    ..Cue::new(&self.cut.pictures[frame], frame)
                }));
            }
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
            self.add(&name, first, rgba, Some(file.milliseconds(frame)), file.pivot(frame))?;
        }
        self.name_if_alone(&name, first);
        Ok(())
    }
}
