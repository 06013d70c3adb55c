//! The pipeline: find, prepare, deduplicate, take out repeats, train, encode, write.

use std::path::Path;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::internal::pack::{Contents, FrameEntry, MAX_DATA_BYTES, Repeats, index_memory_bytes};
use tabor_formats::pack::{Pack, Profile, Size};

use crate::animate::Cue;
use crate::deduplicate::{Distinct, deduplicate};
use crate::find::find;
use crate::load::Loaded;
use crate::memory::MemoryBudget;
use crate::prepare::{Prepared, SourceNotes, prepare, prepare_loaded};
use crate::recipe::{Recipe, RecipeFinder, Scope};
use crate::{Options, Packed, Picture, Problem, Problems, Progress, fast, repeats, small};

/// An open pack may take this share of its trimmed pixels' size in memory, or the floor if more.
const MEMORY_SHARE: usize = 6;
const MEMORY_FLOOR_BYTES: usize = 512 << 10;
/// For the reader's small allocations.
const MEMORY_SLACK_BYTES: usize = 2 << 10;

/// What a profile's encoder makes of the images.
#[derive(Default)]
pub(crate) struct Encoded {
    pub keys: Vec<u32>,
    pub model: Vec<u8>,
    pub images: Vec<Vec<u8>>,
}

/// Packs image files, the images in folders at any depth, and existing atlases and packs. Nothing is written.
pub fn pack(sources: &[impl AsRef<Path>], options: &Options, progress: &dyn Progress) -> Result<Packed, Problems> {
    let found = find(sources, options, &RecipeFinder::new(options));
    let (bytes, notes) = encode(prepare(found, options, None, progress)?, options, progress)?;
    let SourceNotes { source_bytes, inputs, skipped, warnings, colour_error } = notes;
    Ok(Packed { bytes, source_bytes, inputs, skipped, warnings, colour_error })
}

/// Packs pictures that are in memory, in the order given, and returns the `.tsp` file's bytes.
pub fn pack_pictures(pictures: Vec<Picture>, options: &Options, progress: &dyn Progress) -> Result<Vec<u8>, Problems> {
    let cues = pictures.iter().enumerate().map(|(frame, picture)| Cue::new(picture, frame)).collect();
    let loaded = Loaded { pictures, cues, ..Loaded::default() };
    let prepared = prepare_loaded(loaded, vec![Recipe::empty(Scope::default())], SourceNotes::default(), options)?;
    Ok(encode(prepared, options, progress)?.0)
}

pub(crate) fn encode(
    mut prepared: Prepared,
    options: &Options,
    progress: &dyn Progress,
) -> Result<(Vec<u8>, SourceNotes), Problem> {
    let mut distinct = deduplicate(std::mem::take(&mut prepared.art.pictures));
    let repeats = repeats::take_out(&mut distinct.images);

    let Prepared { art, pivots, layers, markers, .. } = &prepared;
    let index = index_memory_bytes(distinct.images.len(), &distinct.names, art.animations.iter().chain(&art.aliases));
    let tables = size_of_val(&pivots[..]) + layers.memory_bytes() + markers.memory_bytes() + repeats.memory_bytes();
    let memory = memory_for_codec(&distinct, index + tables);
    let encoded = within_memory(&distinct, || match options.profile {
        Profile::Fast => fast::encode(&distinct, memory, progress),
        _ => small::encode(&distinct, memory, progress),
    })?;
    let packed_bytes = encoded.images.iter().map(Vec::len).sum();
    MemoryBudget::of_system().check_pack(packed_bytes)?;
    if packed_bytes > MAX_DATA_BYTES {
        return Err(Problem::new(
            Diagnostic::new("the pack would be larger than 4 GiB").with_help("split the frames over several packs"),
        ));
    }
    Ok((write(&prepared, distinct, &repeats, encoded, options), prepared.notes))
}

/// A pack that holds its pixels uncompressed, to be looked at or laid out. Unless it `deduplicates`, each frame has an
/// image of its own.
pub(crate) fn draft(prepared: &Prepared, deduplicates: bool, options: &Options) -> Result<Pack, Problem> {
    let pictures = &prepared.art.pictures;
    let distinct = if deduplicates {
        deduplicate(pictures.clone())
    } else {
        let entry = |(picture, image): (&Picture, u32)| FrameEntry {
            image,
            canvas: picture.canvas,
            x: picture.x,
            y: picture.y,
            is_mirrored: false,
        };
        Distinct {
            names: pictures.iter().map(|picture| picture.name.clone()).collect(),
            frames: pictures.iter().zip(0..).map(entry).collect(),
            images: pictures.iter().map(|picture| picture.image.clone()).collect(),
            corners: Vec::new(),
        }
    };
    let pixels = distinct.images.iter().map(|image| image.pixels.clone()).collect();
    let encoded = Encoded { images: vec![Vec::new(); distinct.images.len()], ..Encoded::default() };
    Pack::open_draft(write(prepared, distinct, &Repeats::default(), encoded, options), pixels).map_err(Problem::new)
}

fn write(prepared: &Prepared, distinct: Distinct, repeats: &Repeats, encoded: Encoded, options: &Options) -> Vec<u8> {
    let sizes = distinct.images.into_iter().map(|image| image.size);
    let images: Vec<(Size, Vec<u8>)> = sizes.zip(encoded.images).collect();
    let contents = Contents {
        profile: options.profile,
        keeps_hidden: prepared.keeps_hidden,
        frames: &distinct.frames,
        names: &distinct.names,
        animations: &prepared.art.animations,
        aliases: &prepared.art.aliases,
        pivots: &prepared.pivots,
        layers: &prepared.layers,
        markers: &prepared.markers,
        repeats,
        images: &images,
        keys: &encoded.keys,
        model: encoded.model,
    };
    contents.write()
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

/// The bytes that a reader may spend on the dictionary and the tables.
fn memory_for_codec(distinct: &Distinct, index_bytes: usize) -> usize {
    let trimmed: usize = distinct.images.iter().map(|image| image.size.rgba_bytes()).sum();
    (trimmed / MEMORY_SHARE).max(MEMORY_FLOOR_BYTES).saturating_sub(index_bytes + MEMORY_SLACK_BYTES)
}
