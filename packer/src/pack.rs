//! The pipeline: find, load and trim, arrange, quantise, deduplicate, train, encode, write.

use std::path::Path;

use rustc_hash::FxHashSet;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{
    Contents, KeyRange, MAX_ALL_NAMES_BYTES, MAX_DATA_BYTES, MAX_FRAMES, Pixel, index_memory_bytes, name_fault,
};
use tabor_formats::pack::{Point, Profile, Size};

use crate::animate::Cue;
use crate::art::{Art, arrange};
use crate::deduplicate::{Distinct, deduplicate};
use crate::memory::MemoryBudget;
use crate::quantise::{ColourError, quantise};
use crate::recipe::{Recipe, Scope};
use crate::save::Origins;
use crate::{Options, Packed, Picture, Problem, Problems, Progress, fast, find, layers, load, small};

/// An open pack may take this share of its trimmed pixels' size in memory, or the floor if more.
const MEMORY_SHARE: usize = 6;
const MEMORY_FLOOR_BYTES: usize = 512 << 10;
/// For the reader's small allocations.
const MEMORY_SLACK_BYTES: usize = 2 << 10;

const MAX_COLOURS: u16 = 4096;

/// What a profile's encoder makes of the images.
pub(crate) struct Encoded {
    pub keys: Vec<u32>,
    pub model: Vec<u8>,
    pub images: Vec<Vec<u8>>,
}

/// Packs image files, and the images in folders at any depth. Nothing is written.
pub fn pack(sources: &[impl AsRef<Path>], options: &Options, progress: &dyn Progress) -> Result<Packed, Problems> {
    let found = find::find(sources);
    check_frame_count(found.files.len())?;
    let loaded = load::load(&found.files, &found.recipes, options, &MemoryBudget::of_system(), progress);
    Problems::check([found.problems, loaded.problems].concat())?;
    let art = arrange(loaded.pictures, loaded.cues, &found.recipes, options)?;
    let packed = encode(art, &found.recipes, options, progress)?;
    let recipes = found.recipes.into_iter().skip(1).map(|recipe| recipe.scope.path);
    Ok(Packed {
        source_bytes: loaded.source_bytes,
        inputs: found.folders.into_iter().chain(found.files.into_iter().map(|file| file.path)).chain(recipes).collect(),
        skipped: found.skipped,
        warnings: [found.warnings, loaded.warnings, packed.warnings].concat(),
        ..packed
    })
}

/// Packs pictures that are in memory, in the order given, and returns the `.tsp` file's bytes.
pub fn pack_pictures(pictures: Vec<Picture>, options: &Options, progress: &dyn Progress) -> Result<Vec<u8>, Problems> {
    let cues = pictures.iter().enumerate().map(|(frame, picture)| Cue::new(picture, frame)).collect();
    let recipes = [Recipe::empty(Scope::default())];
    Ok(encode(arrange(pictures, cues, &recipes, options)?, &recipes, options, progress)?.bytes)
}

fn encode(mut art: Art, recipes: &[Recipe], options: &Options, progress: &dyn Progress) -> Result<Packed, Problem> {
    check_frame_count(art.pictures.len())?;
    let colour_error = options.colours.map(|most| reduce_colours(&mut art.pictures, most, recipes, options));
    let (layers, warnings) = layers::table(&art.pictures, recipes, options);
    let mut pivots: Vec<Option<Point>> = art.pictures.iter().map(|picture| picture.pivot).collect();
    if pivots.iter().all(Option::is_none) {
        pivots.clear();
    }
    let origins = Origins::new(&art, recipes);

    let distinct = deduplicate(art.pictures);
    let frames = &distinct.frames;
    let names = &distinct.names;
    let animations = &art.animations;
    check_names(names)?;
    let aliases = &art.aliases;
    let index = index_memory_bytes(distinct.images.len(), names, animations.iter().chain(aliases));
    let memory = memory_for_codec(&distinct, index + size_of_val(&pivots[..]) + layers.memory_bytes());
    let Encoded { keys, model, images } = within_memory(&distinct, || match options.profile {
        Profile::Fast => fast::encode(&distinct, memory, progress),
        _ => small::encode(&distinct, memory, progress),
    })?;
    let packed_bytes = images.iter().map(Vec::len).sum();
    MemoryBudget::of_system().check_pack(packed_bytes)?;
    if packed_bytes > MAX_DATA_BYTES {
        return Err(Problem::new(
            Diagnostic::new("the pack would be larger than 4 GiB").with_help("split the frames over several packs"),
        ));
    }
    let images: Vec<(Size, Vec<u8>)> = distinct.images.into_iter().map(|image| image.size).zip(images).collect();
    let profile = options.profile;
    let keeps_hidden = options.keep_hidden && options.colours.is_none();
    let pivots = &pivots;
    let layers = &layers;
    let images = &images;
    let keys = &keys;
    Ok(Packed {
        bytes: Contents {
            profile,
            keeps_hidden,
            frames,
            names,
            animations,
            aliases,
            pivots,
            layers,
            images,
            keys,
            model,
        }
        .write(),
        source_bytes: 0,
        inputs: Vec::new(),
        skipped: Vec::new(),
        warnings: [art.warnings, warnings].concat(),
        colour_error,
        origins,
    })
}

/// Runs `work` on fewer threads, if the frames are so large that not all have room.
fn within_memory(distinct: &Distinct, work: impl FnOnce() -> Encoded + Send) -> Result<Encoded, Diagnostic> {
    let wanted = rayon::current_num_threads();
    let threads = MemoryBudget::of_system().threads_for(distinct.images.iter().map(|image| image.size), wanted)?;
    if threads == wanted {
        return Ok(work());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    Ok(pool.map_err(|error| Diagnostic::new(format!("cannot start the threads: {error}")))?.install(work))
}

/// Masks are not colours, so they are left as they are.
fn reduce_colours(pictures: &mut [Picture], most: u16, recipes: &[Recipe], options: &Options) -> ColourError {
    let masks: FxHashSet<usize> = pictures.iter().filter_map(|picture| picture.mask).collect();
    let coloured = pictures.iter_mut().enumerate().filter(|(frame, _)| !masks.contains(frame));
    let mut images: Vec<&mut [Pixel]> = coloured.map(|(_, picture)| &mut picture.image.pixels[..]).collect();
    for pixel in images.iter_mut().flat_map(|image| image.iter_mut()).filter(|pixel| pixel[3] == 0) {
        *pixel = [0; 4];
    }
    let key_ranges: Vec<KeyRange> = recipes.iter().flat_map(|recipe| layers::key_ranges(recipe, options)).collect();
    quantise(&mut images, most.min(MAX_COLOURS).into(), &key_ranges)
}

/// The bytes that a reader may spend on the dictionary and the tables.
fn memory_for_codec(distinct: &Distinct, index_bytes: usize) -> usize {
    let trimmed: usize = distinct.images.iter().map(|image| image.size.rgba_bytes()).sum();
    (trimmed / MEMORY_SHARE).max(MEMORY_FLOOR_BYTES).saturating_sub(index_bytes + MEMORY_SLACK_BYTES)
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

fn check_names(names: &[String]) -> Result<(), Problem> {
    let mut seen = FxHashSet::default();
    if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
        return Err(Problem::new(Diagnostic::new(format!("two frames are called {name:?}")).with_help("rename one")));
    }
    if let Some((name, cause)) = names.iter().find_map(|name| Some((name, name_fault(name)?))) {
        return Err(Problem::new(format!("frame {name:?}: {cause}")));
    }
    if names.iter().map(String::len).sum::<usize>() > MAX_ALL_NAMES_BYTES {
        return Err(Problem::new(
            Diagnostic::new("the frames' names take more than 128 MiB").with_help("make several packs"),
        ));
    }
    Ok(())
}
