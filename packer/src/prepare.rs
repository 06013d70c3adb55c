//! The pipeline's first half, which packs and atlases share: load, arrange, scale, quantise and style.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::internal::pack::{
    KeyRange, Layers, MAX_ALL_NAMES_BYTES, MAX_FRAMES, MAX_MARKERS, MAX_NAME_BYTES, Markers, Pixel, name_fault,
};
use tabor_formats::pack::Point;

use crate::art::{Art, arrange};
use crate::find::Found;
use crate::load::{LoadCache, Loaded, load};
use crate::memory::MemoryBudget;
use crate::quantise::{ColourError, quantise};
use crate::recipe::Recipe;
use crate::scale::scale;
use crate::{Options, Picture, Problem, Problems, Progress, styles};

const MAX_COLOURS: u16 = 4096;

/// Art that is ready to be encoded.
pub struct Prepared {
    pub art: Art,
    pub recipes: Vec<Recipe>,
    /// Empty, or one for each picture.
    pub pivots: Vec<Option<Point>>,
    pub layers: Layers,
    pub markers: Markers,
    pub keeps_hidden: bool,
    pub notes: SourceNotes,
}

/// What reading the sources came to. [`Packed`](crate::Packed) describes the fields.
#[derive(Clone, Debug, Default)]
pub struct SourceNotes {
    pub source_bytes: u64,
    pub inputs: Vec<PathBuf>,
    pub skipped: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
    pub colour_error: Option<ColourError>,
}

impl SourceNotes {
    pub fn diagnostics(&self) -> Diagnostics {
        self.warnings.iter().map(Problem::to_warning).collect()
    }

    /// Fails if `path` is one of the files that were read.
    pub fn refuse_to_overwrite(&self, path: &Path) -> Result<(), Problem> {
        crate::save::refuse_to_overwrite(&self.inputs, path)
    }
}

pub fn prepare(
    found: Found,
    options: &Options,
    cache: Option<&LoadCache>,
    progress: &dyn Progress,
) -> Result<Prepared, Problems> {
    check_frame_count(found.files.len())?;
    let mut loaded = load(&found.files, &found.recipes, options, &MemoryBudget::of_system(), cache, progress);
    Problems::check([&found.problems[..], &loaded.problems].concat())?;
    let notes = SourceNotes {
        source_bytes: loaded.source_bytes,
        inputs: found.inputs().chain(&loaded.pages).cloned().collect(),
        skipped: found.skipped,
        warnings: [found.warnings, std::mem::take(&mut loaded.warnings)].concat(),
        colour_error: None,
    };
    prepare_loaded(loaded, found.recipes, notes, options)
}

pub fn prepare_loaded(
    loaded: Loaded,
    recipes: Vec<Recipe>,
    mut notes: SourceNotes,
    options: &Options,
) -> Result<Prepared, Problems> {
    let options = &Options { keep_hidden: options.keep_hidden || loaded.keeps_hidden, ..options.clone() };
    let keeps_hidden = options.keep_hidden && options.colours.is_none();
    let mut art = arrange(loaded, &recipes, options)?;
    scale(&mut art, &recipes, options)?;
    check(&art.pictures)?;
    notes.colour_error = options.colours.map(|most| reduce_colours(&mut art.pictures, most, &recipes, options));
    let (layers, warnings) = styles::table(&art.pictures, &recipes, options);
    notes.warnings.append(&mut art.warnings);
    notes.warnings.extend(warnings);

    let mut pivots: Vec<Option<Point>> = art.pictures.iter().map(|picture| picture.pivot).collect();
    if pivots.iter().all(Option::is_none) {
        pivots.clear();
    }
    let markers = Markers::new(art.pictures.iter().map(|picture| &picture.markers[..]));
    Ok(Prepared { art, recipes, pivots, layers, markers, keeps_hidden, notes })
}

/// Masks are not colours, so they are left as they are.
fn reduce_colours(pictures: &mut [Picture], most: u16, recipes: &[Recipe], options: &Options) -> ColourError {
    let own_styles = pictures.iter().filter_map(|picture| picture.style.as_ref()?.team_colours.as_ref());
    let own_ranges: FxHashSet<KeyRange> = own_styles.flatten().map(|colours| colours.0).collect();
    let shared_ranges = recipes.iter().flat_map(|recipe| styles::key_ranges(None, recipe, options));
    let key_ranges: Vec<KeyRange> = shared_ranges.chain(own_ranges).collect();

    let masks: FxHashSet<usize> = pictures.iter().filter_map(|picture| picture.mask).collect();
    let coloured = pictures.iter_mut().enumerate().filter(|(frame, _)| !masks.contains(frame));
    let mut images: Vec<&mut [Pixel]> = coloured.map(|(_, picture)| picture.image.pixels_mut()).collect();
    for pixel in images.iter_mut().flat_map(|image| image.iter_mut()).filter(|pixel| pixel[3] == 0) {
        *pixel = [0; 4];
    }
    quantise(&mut images, most.min(MAX_COLOURS).into(), &key_ranges)
}

fn check_frame_count(frames: usize) -> Result<(), Problem> {
    if frames > MAX_FRAMES {
        return Err(Problem::new(
            Diagnostic::new(format!("a pack holds at most {MAX_FRAMES} frames, not {frames}"))
                .with_help("make several"),
        ));
    }
    Ok(())
}

/// Fails if a reader would refuse the pack.
fn check(pictures: &[Picture]) -> Result<(), Problem> {
    check_frame_count(pictures.len())?;
    let mut seen = FxHashSet::default();
    for Picture { name, markers, .. } in pictures {
        if !seen.insert(name) {
            return Err(Diagnostic::new(format!("two frames are called {name:?}")).with_help("rename one").into());
        }
        if let Some(cause) = name_fault(name) {
            return Err(Problem::new(format!("frame {name:?}: {cause}")));
        }
        if markers.len() > MAX_MARKERS || markers.iter().any(|marker| marker.name.len() > MAX_NAME_BYTES) {
            let limit = format!("at most {MAX_MARKERS} points and boxes, with names of at most 1,024 bytes");
            return Err(Problem::new(format!("frame {name:?}: a frame may have {limit}")));
        }
    }
    if pictures.iter().map(|picture| picture.name.len()).sum::<usize>() > MAX_ALL_NAMES_BYTES {
        return Err(Problem::new(
            Diagnostic::new("the frames' names take more than 128 MiB").with_help("make several packs"),
        ));
    }
    Ok(())
}
