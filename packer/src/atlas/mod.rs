//! Texture atlases, for engines that do not read packs: PNG pages with TexturePacker's JSON, and a
//! Godot resource.

mod godot;
mod json;
mod layout;
mod options;
mod page;
mod skyline;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Frame, Pack, Size};

use self::layout::Layout;
pub use self::options::AtlasOptions;
use crate::Problem;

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

/// What the writers of descriptions need.
struct AtlasPlan<'a> {
    frames: Vec<Frame<'a>>,
    animations: &'a [Animation],
    layout: Layout,
    /// The pages' file names, without an extension.
    stems: Vec<String>,
}

/// Lays a pack's frames out. `output` is the first page's path; the others are `NAME-1.png` and so on,
/// each with its `.json` beside it. Nothing is written.
pub fn atlas(pack: &Pack<impl AsRef<[u8]>>, output: &Path, options: &AtlasOptions) -> Result<Atlas, Problem> {
    let is_png = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let stem = output.file_stem().and_then(|stem| stem.to_str()).filter(|_| is_png);
    let stem = stem.ok_or_else(|| Problem::at(output, "an atlas's name must end in .png"))?;
    if options.godot && options.rotate {
        return Err(Problem::new(
            Diagnostic::new("Godot cannot show rotated frames").with_help("choose one of the two"),
        ));
    }
    let frames: Vec<Frame> = pack.frames().collect();
    let layout = Layout::new(&frames, options)?;
    let stems = (0..layout.pages.len())
        .map(|page| if page == 0 { stem.to_owned() } else { format!("{stem}-{page}") })
        .collect();
    let plan = AtlasPlan { frames, animations: pack.animations(), layout, stems };

    let extension = output.extension().unwrap_or_default().to_string_lossy();
    let images: Vec<String> = plan.stems.iter().map(|stem| format!("{stem}.{extension}")).collect();
    let pngs: Vec<Vec<u8>> =
        (0..images.len()).into_par_iter().map(|page| page::draw(&plan, page, options)).collect::<Result<_, _>>()?;
    let mut files = Vec::new();
    for (page, png) in pngs.into_iter().enumerate() {
        files.push((output.with_file_name(&images[page]), png));
        files.push((
            output.with_file_name(format!("{}.json", plan.stems[page])),
            json::describe(&plan, page, &images[page]),
        ));
    }
    if options.godot {
        files.push((output.with_file_name(format!("{stem}.tres")), godot::describe(&plan, &images).into_bytes()));
    }
    Ok(Atlas { pages: plan.layout.pages.clone(), files, warnings: json::split_animations(&plan).into_iter().collect() })
}
