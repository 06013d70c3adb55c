//! Existing atlases and packs as sources.

mod description;
mod json;
mod libgdx;
mod pack;
mod regions;
mod starling;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{has_ending, real_path};
use tabor_formats::internal::pack::KIND;
use tabor_formats::text::{Text, read_text};

use self::description::Description;
use crate::Options;
use crate::atlas::own_files;
use crate::cut::Cut;
use crate::file_types::is_image;
use crate::find::{SourceFile, is_art_file};
use crate::memory::MemoryBudget;
use crate::recipe::{Recipe, RecipeFinder};

/// Goes by the name, and then by the content.
pub fn is_pack(path: &Path) -> bool {
    let has_magic = || {
        let mut start = [0; 4];
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == KIND.magic
    };
    has_ending(path, "tsp") || !is_art_file(path) && path.is_file() && has_magic()
}

/// Whether the name is one that an atlas's description may have.
pub fn is_description(path: &Path) -> bool {
    let is_unity_atlas = has_ending(path, "txt") && has_ending(&path.with_extension(""), "atlas");
    is_unity_atlas || ["json", "atlas", "xml"].iter().any(|ending| has_ending(path, ending))
}

pub fn is_importable(path: &Path) -> bool {
    is_atlas(path) || is_pack(path)
}

/// Whether the file describes an atlas. Other JSON and XML files do not.
pub fn is_atlas(path: &Path) -> bool {
    let mentions = |words: [&str; 2]| {
        let bytes = std::fs::read(path).unwrap_or_default();
        Text::decode(path, &bytes).is_ok_and(|text| words.iter().all(|word| text.text.contains(word)))
    };
    if has_ending(path, "json") {
        mentions(["\"frames\"", "\"image\""])
    } else if has_ending(path, "xml") {
        mentions(["<TextureAtlas", "<SubTexture"])
    } else {
        is_description(path)
    }
}

/// The atlas among `files`, if its pages are the only images there and no recipe cuts them as sheets.
pub fn sole_atlas<'a>(files: &[&'a Path], options: &Options) -> Option<&'a Path> {
    let finder = RecipeFinder::new(options);
    let is_cut = |image: &Path| {
        let mut recipes = finder.around(image, false).into_iter().filter_map(|scope| finder.read(scope).ok());
        recipes.any(|recipe| recipe.fields.sheet.is_some())
    };
    let whole = |path: &Path| real_path(path).unwrap_or(path.into());
    files.iter().copied().filter(|path| is_atlas(path)).find(|atlas| {
        let parts: BTreeSet<PathBuf> = parts_of(atlas).iter().map(|path| whole(path)).collect();
        let is_own = |part: &PathBuf| files.iter().any(|file| whole(file) == *part);
        let mut images = files.iter().filter(|path| is_image(path));
        parts.iter().all(is_own) && images.all(|image| parts.contains(&whole(image)) && !is_cut(image))
    })
}

/// The pages and further descriptions that an atlas's description refers to, as far as it can be read.
pub fn parts_of(path: &Path) -> Vec<PathBuf> {
    describe(path).map(|description| description.files().cloned().collect()).unwrap_or_default()
}

fn describe(path: &Path) -> Result<Description, Diagnostic> {
    let bytes = read_text(path)?;
    let text = Text::decode(path, &bytes)?;
    if has_ending(path, "json") {
        return json::read(path, &text);
    }
    if has_ending(path, "xml") {
        return starling::read(path, &text);
    }
    // The JSON that Tabor writes beside its own libGDX atlas says more.
    let twin = path.with_extension("json");
    if own_files(&twin).iter().any(|file| file.file_name() == path.file_name()) {
        let mut description = describe(&twin)?;
        description.others.push(twin);
        return Ok(description);
    }
    libgdx::read(path, &text)
}

/// Unless the file `is_alone`, the names of its frames and animations start with its own.
pub fn import(
    file: &SourceFile,
    is_alone: bool,
    recipe: &Recipe,
    options: &Options,
    budget: &MemoryBudget,
) -> Result<Cut, Diagnostic> {
    let prefix = if is_alone { String::new() } else { format!("{}/", file.name) };
    let mut cut = if is_pack(&file.path) {
        pack::read(&file.path, &prefix, options, budget)?
    } else {
        let colour_key = recipe.fields.color_key.map(|key| key.0).or(options.colour_key);
        regions::cut(describe(&file.path)?, &prefix, colour_key, options, budget)?
    };
    cut.source_bytes += file.path.metadata().map_or(0, |metadata| metadata.len());
    for animation in cut.animations.iter_mut().chain(&mut cut.aliases).filter(|_| !is_alone) {
        animation.name = format!("{prefix}{}", animation.name).trim_end_matches('/').into();
    }
    if options.sheet.is_some() || recipe.fields.sheet.is_some() {
        cut.warnings.push(Diagnostic::new("its frames are cut already, so the sheet's grid is not used"));
    }
    Ok(cut)
}
