//! Texture atlases, for engines that do not read packs: PNG or WebP pages, and their description.

mod encode;
mod frames;
mod godot;
mod hash;
mod layout;
mod libgdx;
mod masks;
mod meta;
mod options;
mod page;
mod paging;
mod phaser;
mod plan;
mod save;
mod skyline;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tabor_formats::pack::{Pack, Size};

pub use self::masks::plain_mask;
pub use self::meta::{ExportedAnimation, TaborMeta};
pub use self::options::{AtlasFormat, AtlasOptions};
use self::plan::AtlasPlan;
pub use self::save::own_files;
use crate::Problem;

/// The box that marks the part of a frame that stretches. Engines get it in their own form.
pub const NINE_SLICE: &str = "nine_slice";

/// An atlas, ready to be written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Atlas {
    /// The size of each page.
    pub pages: Vec<Size>,
    /// Each file's path and bytes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the artist should know.
    pub warnings: Vec<Problem>,
}

/// Lays a pack's frames out. `output` is the first page's path, which ends in `.png` or `.webp`. The others are
/// `NAME-1.png` and so on, and the description lies beside them. Nothing is written.
pub fn atlas(pack: &Pack<impl AsRef<[u8]>>, output: &Path, options: &AtlasOptions) -> Result<Atlas, Problem> {
    let plan = AtlasPlan::new(pack, output, options)?;
    let mut warnings = plan.warnings.clone();
    let encoded = (0..plan.pages.len()).into_par_iter().map(|page| plan.page_format.encode(page::draw(&plan, page)));
    let images: Vec<Vec<u8>> = encoded.collect::<Result<_, _>>()?;

    let mut files = Vec::new();
    for (page, image) in images.into_iter().enumerate() {
        files.push((plan.image_name(page), image));
        if options.format != AtlasFormat::Phaser {
            files.push((plan.json_name(page), hash::describe(&plan, page)));
        }
    }
    if options.format == AtlasFormat::Phaser {
        files.push((plan.json_name(0), phaser::describe(&plan)));
        files.push((plan.name_with(phaser::ANIMATIONS_ENDING), phaser::animations(&plan)));
    }
    if options.format == AtlasFormat::LibGdx {
        files.push((plan.name_with(libgdx::ENDING), libgdx::describe(&plan, &mut warnings)?.into_bytes()));
    }
    if options.writes_godot() {
        files.push((plan.name_with(godot::ENDING), godot::describe(&plan).into_bytes()));
    }
    let files = files.into_iter().map(|(name, bytes)| (output.with_file_name(name), bytes)).collect();
    Ok(Atlas { pages: plan.pages.iter().map(|page| page.size).collect(), files, warnings })
}

/// The pages that [`atlas`] would make, without the time that compressing them takes.
pub fn preview(pack: &Pack, output: &Path, options: &AtlasOptions) -> Result<Vec<image::RgbaImage>, Problem> {
    let plan = AtlasPlan::new(pack, output, options)?;
    Ok((0..plan.pages.len()).into_par_iter().map(|page| page::draw(&plan, page)).collect())
}
