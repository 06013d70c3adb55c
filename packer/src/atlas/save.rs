//! Replaces an atlas's files together, and knows which files an earlier run wrote.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tabor_formats::files::{StagedFile, has_ending, remove_if_there, write_file};
use tabor_formats::inputs::refuse_to_overwrite;

use super::encode::PageFormat;
use super::{Atlas, godot};
use crate::Problem;

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldDescription {
    meta: OldMeta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldMeta {
    app: String,
    image: Option<String>,
    related_multi_packs: Vec<String>,
    tabor: Option<OldFiles>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldFiles {
    files: Vec<String>,
}

fn old_meta(description: &Path) -> Option<OldMeta> {
    let old: OldDescription = serde_json::from_slice(&std::fs::read(description).ok()?).ok()?;
    (old.meta.app == "Tabor").then_some(old.meta)
}

/// Lists the old and the new files while they are being replaced, in case that is cut short.
fn journal(output: &Path) -> PathBuf {
    output.with_file_name(format!(".{}.replacing", output.file_stem().unwrap_or_default().display()))
}

/// The files that an earlier run of the atlas at `output` wrote, and that are still there.
pub fn own_files(output: &Path) -> Vec<PathBuf> {
    let Some(stem) = output.file_stem().and_then(|stem| stem.to_str()) else { return Vec::new() };
    let unfinished = std::fs::read(journal(output)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut names: Vec<String> = unfinished.unwrap_or_default();
    match old_meta(&output.with_extension("json")) {
        Some(OldMeta { tabor: Some(tabor), .. }) => names.extend(tabor.files),
        // The first release listed only the further pages' descriptions.
        Some(OldMeta { image, related_multi_packs, .. }) => {
            let pages = related_multi_packs.iter().filter_map(|name| old_meta(&output.with_file_name(name))?.image);
            names.extend(pages.chain(image).chain([format!("{stem}.json")]));
            names.extend(related_multi_packs);
        }
        None => {}
    }
    // The list is only a file's word, so it counts for the names that this atlas can have.
    let is_own = |name: &String| {
        let Some((page, ending)) = name.strip_prefix(stem).and_then(|rest| rest.split_once('.')) else { return false };
        let is_further = page.strip_prefix('-').is_some_and(|number| number.parse::<u32>().is_ok());
        let is_known =
            ["png", "webp", "json", "anims.json", "atlas", godot::ENDING].contains(&&ending.to_lowercase()[..]);
        // Another atlas may since have been given a further page's name.
        let is_taken =
            || old_meta(&output.with_file_name(format!("{stem}{page}.json"))).is_some_and(|it| it.tabor.is_some());
        is_known && (page.is_empty() || is_further && !is_taken())
    };
    names.sort();
    names.dedup();
    names.into_iter().filter(is_own).map(|name| output.with_file_name(name)).filter(|path| path.is_file()).collect()
}

impl Atlas {
    /// Writes the files, and removes those that an earlier run of the same atlas left. If it fails or is killed, no new
    /// page lies beside an old description.
    pub fn save(&self) -> Result<(), Problem> {
        let Some((output, _)) = self.files.first() else { return Ok(()) };
        let is_new = |path: &PathBuf| self.files.iter().any(|(new, _)| new == path);
        let stale: Vec<PathBuf> =
            own_files(output).into_iter().filter(|path| !is_new(path) && refuse_to_overwrite(path).is_ok()).collect();
        let mut pages = Vec::new();
        let mut descriptions = Vec::new();
        for (path, bytes) in &self.files {
            let list = if PageFormat::of(path).is_some() { &mut pages } else { &mut descriptions };
            list.push(StagedFile::new(path, bytes)?);
        }

        let all = self.files.iter().map(|(path, _)| path).chain(&stale);
        let names: Vec<_> = all.filter_map(|path| path.file_name()?.to_str()).collect();
        write_file(&journal(output), serde_json::json!(names).to_string().as_bytes())?;
        for description in &descriptions {
            description.remove_old()?;
        }
        let (stale_descriptions, stale_pages): (Vec<_>, Vec<_>) =
            stale.iter().partition(|path| has_ending(path, "json"));
        for path in stale_descriptions.into_iter().chain(stale_pages) {
            remove_if_there(path)?;
        }
        // The first page's description, which leads to the others, comes last.
        for file in pages.into_iter().chain(descriptions.into_iter().rev()) {
            file.put_in_place()?;
        }
        Ok(remove_if_there(&journal(output))?)
    }
}
