//! The pipeline: find, load and trim, animate, deduplicate, train, encode, write.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tabor_formats::internal::pack::{Contents, MAX_ALL_NAMES_BYTES, MAX_DATA_BYTES, MAX_FRAMES, index_memory_bytes};
use tabor_formats::pack::{Animation, Profile, Size};

use crate::animate::animate;
use crate::deduplicate::{Distinct, deduplicate};
use crate::{Picture, Problem, Problems, Progress, Sheet, fast, find, load, small};

/// An open pack may take this share of its trimmed pixels' size in memory, or the floor if more.
const MEMORY_SHARE: usize = 6;
const MEMORY_FLOOR_BYTES: usize = 512 << 10;
/// For the reader's small allocations.
const MEMORY_SLACK_BYTES: usize = 2 << 10;

/// How to pack.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether to favour size or speed of decoding.
    pub profile: Profile,
    /// Keep colour under alpha 0, for additive effects.
    pub keep_hidden: bool,
    /// Cut each image file into frames.
    pub sheet: Option<Sheet>,
    /// Make this red, green and blue clear in each image file, for art with no alpha.
    pub colour_key: Option<[u8; 3]>,
}

/// A pack, and what went into it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The `.tsp` file.
    pub bytes: Vec<u8>,
    /// The size of the files that were packed.
    pub source_bytes: u64,
    /// The files that were read and the folders that were listed: what the pack depends on.
    pub inputs: Vec<PathBuf>,
    /// Files that were passed over because they are not images.
    pub skipped: Vec<PathBuf>,
    /// What the artist should know.
    pub warnings: Vec<Problem>,
}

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
    let loaded = load::load(&found.files, options, progress);
    Problems::check([found.problems, loaded.problems].concat())?;
    let (animations, doubts) = animate(&loaded.pictures);
    Ok(Packed {
        bytes: encode(loaded.pictures, &animations, options, progress)?,
        source_bytes: loaded.source_bytes,
        inputs: found.folders.into_iter().chain(found.files.into_iter().map(|file| file.path)).collect(),
        skipped: found.skipped,
        warnings: [loaded.warnings, doubts].concat(),
    })
}

/// Packs pictures that are in memory, in the order given, and returns the `.tsp` file's bytes.
pub fn pack_pictures(pictures: Vec<Picture>, options: &Options, progress: &dyn Progress) -> Result<Vec<u8>, Problem> {
    let (animations, _) = animate(&pictures);
    encode(pictures, &animations, options, progress)
}

fn encode(
    pictures: Vec<Picture>,
    animations: &[Animation],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<u8>, Problem> {
    check_frame_count(pictures.len())?;
    let distinct = deduplicate(pictures);
    check_names(&distinct.names)?;
    let memory = memory_for_codec(&distinct, animations);
    let Encoded { keys, model, images } = match options.profile {
        Profile::Fast => fast::encode(&distinct, memory, progress),
        _ => small::encode(&distinct, memory, progress),
    };
    if images.iter().map(Vec::len).sum::<usize>() > MAX_DATA_BYTES {
        return Err(Problem::new("the pack would be larger than 4 GiB; split the frames over several packs"));
    }
    let images: Vec<(Size, Vec<u8>)> = distinct.images.into_iter().map(|image| image.size).zip(images).collect();
    let (profile, keeps_hidden) = (options.profile, options.keep_hidden);
    let (frames, names) = (&distinct.frames, &distinct.names);
    Ok(Contents { profile, keeps_hidden, frames, names, animations, images: &images, keys: &keys, model }.write())
}

/// The bytes that a reader may spend on the dictionary and the tables.
fn memory_for_codec(distinct: &Distinct, animations: &[Animation]) -> usize {
    let trimmed: usize = distinct.images.iter().map(|image| image.size.rgba_bytes()).sum();
    let index = index_memory_bytes(distinct.images.len(), &distinct.names, animations);
    (trimmed / MEMORY_SHARE).max(MEMORY_FLOOR_BYTES).saturating_sub(index + MEMORY_SLACK_BYTES)
}

fn check_frame_count(frames: usize) -> Result<(), Problem> {
    if frames > MAX_FRAMES {
        return Err(Problem::new(format!("a pack holds at most {MAX_FRAMES} frames, not {frames}; make several")));
    }
    Ok(())
}

fn check_names(names: &[String]) -> Result<(), Problem> {
    let mut seen = FxHashSet::default();
    if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
        return Err(Problem::new(format!("two frames are called {name:?}; rename one")));
    }
    if names.iter().map(String::len).sum::<usize>() > MAX_ALL_NAMES_BYTES {
        return Err(Problem::new("the frames' names take more than 128 MiB; make several packs"));
    }
    Ok(())
}
