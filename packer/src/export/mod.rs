//! The whole job, from sources to written files, as the command line and the artist's window both do it.

mod each;
mod receipts;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use image::RgbaImage;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::real_path;
use tabor_formats::pack::{Pack, Size};
use tabor_formats::stamps::{CacheKey, is_settled, key, stamp};
use tabor_formats::units::Count;

pub use self::each::{EachExport, EachReport, SpriteOutcome};
use crate::atlas::{atlas, own_files, preview};
use crate::find::{Found, SourceKind, find};
use crate::import::{is_pack, parts_of};
use crate::pack::{draft, encode};
use crate::prepare::{SourceNotes, prepare};
use crate::recipe::RecipeFinder;
use crate::save::refuse_to_overwrite;
use crate::write::write;
use crate::{AtlasOptions, Options, Problem, Problems, Progress, depfile_warnings, with_depfile};

/// After so long, a file that has just been saved has a time that tells it from the next version.
const SETTLING: Duration = Duration::from_millis(25);

#[derive(Clone, Debug, Default)]
pub struct Export {
    pub sources: Vec<PathBuf>,
    pub output: PathBuf,
    pub options: Options,
    /// Without this, the output is a pack.
    pub atlas: Option<AtlasOptions>,
    pub depfile: Option<PathBuf>,
    /// A warning fails the job, and nothing is written.
    pub denies_warnings: bool,
}

#[derive(Default)]
pub struct Exported {
    pub frames: usize,
    pub files: Vec<PathBuf>,
    /// Of an atlas.
    pub pages: Vec<Size>,
    pub pack: Option<Pack>,
    pub notes: SourceNotes,
}

/// Reads sources into a pack that is not compressed, and so cannot be saved.
pub fn read_sources(
    sources: &[PathBuf],
    options: &Options,
    progress: &dyn Progress,
) -> Result<(Pack, SourceNotes), Problems> {
    draft_found(find(sources, options, &RecipeFinder::new(options)), options, progress)
}

fn draft_found(found: Found, options: &Options, progress: &dyn Progress) -> Result<(Pack, SourceNotes), Problems> {
    let prepared = prepare(found, options, None, progress)?;
    Ok((draft(&prepared, true, options)?, prepared.notes))
}

impl Export {
    pub fn run(&self, progress: &dyn Progress) -> Result<Exported, Problems> {
        self.run_on(self.find(&RecipeFinder::new(&self.options)), &|_| Ok(()), progress)
    }

    /// The pages that the atlas would have.
    pub fn preview(&self, progress: &dyn Progress) -> Result<Vec<RgbaImage>, Problems> {
        let (pack, _) = draft_found(self.find(&RecipeFinder::new(&self.options)), &self.options, progress)?;
        Ok(preview(&pack, &self.output, &self.atlas_options().unwrap_or_default())?)
    }

    /// Changes whenever the result may.
    pub fn key(&self) -> CacheKey {
        self.key_of(&self.find(&RecipeFinder::new(&self.options)))
    }

    fn own_outputs(&self) -> Vec<PathBuf> {
        match self.atlas {
            Some(_) => own_files(&self.output),
            None => Some(self.output.clone()).filter(|output| is_pack(output)).into_iter().collect(),
        }
    }

    fn find(&self, finder: &RecipeFinder) -> Found {
        let mut options = self.options.clone();
        options.own_outputs.extend(self.own_outputs());
        find(&self.sources, &options, finder)
    }

    fn key_of(&self, found: &Found) -> CacheKey {
        let imports = found.files.iter().filter(|file| file.kind != SourceKind::Image && !is_pack(&file.path));
        let pages: Vec<PathBuf> = imports.flat_map(|file| parts_of(&file.path)).collect();
        let paths = found.files.iter().map(|file| &file.path).chain(&pages);
        let stamps: Vec<_> = paths.map(|path| file_key(path)).collect();
        let settings = format!("{:?}", (&self.options, &self.atlas, &found.recipes, &found.warnings, &found.problems));
        key((settings, &self.output, &found.files, stamps))
    }

    fn atlas_options(&self) -> Option<AtlasOptions> {
        self.atlas.clone().map(|atlas| AtlasOptions { stated_scale: self.options.scale.unwrap_or(1.0), ..atlas })
    }

    /// `check` may refuse each file before any is written.
    fn run_on(
        &self,
        found: Found,
        check: &dyn Fn(&Path) -> Result<(), Problem>,
        progress: &dyn Progress,
    ) -> Result<Exported, Problems> {
        let Some(atlas_options) = self.atlas_options() else {
            let (bytes, notes) = encode(prepare(found, &self.options, None, progress)?, &self.options, progress)?;
            let pack = Pack::open(bytes).map_err(|error| Problem::at(&self.output, error))?;
            let mut exported =
                Exported { frames: pack.len(), files: vec![self.output.clone()], notes, ..Exported::default() };
            self.save(&mut exported, check, || write(&self.output, pack.as_bytes()))?;
            return Ok(Exported { pack: Some(pack), ..exported });
        };
        let (pack, mut notes) = draft_found(found, &self.options, progress)?;
        progress.start("laying out", 1);
        let atlas = atlas(&pack, &self.output, &atlas_options)?;
        notes.warnings.extend_from_slice(&atlas.warnings);
        let files = atlas.files.iter().map(|(path, _)| path.clone()).collect();
        let mut exported = Exported { frames: pack.len(), files, pages: atlas.pages.clone(), pack: None, notes };
        self.save(&mut exported, check, || atlas.save())?;
        Ok(exported)
    }

    fn save(
        &self,
        exported: &mut Exported,
        check: &dyn Fn(&Path) -> Result<(), Problem>,
        write: impl FnOnce() -> Result<(), Problem>,
    ) -> Result<(), Problems> {
        let SourceNotes { inputs, warnings, .. } = &mut exported.notes;
        for path in exported.files.iter().chain(&self.depfile) {
            tabor_formats::inputs::refuse_to_overwrite(path)?;
            refuse_to_overwrite(inputs, path)?;
            check(path)?;
        }
        if let Some(depfile) = &self.depfile {
            let full = |path: &PathBuf| real_path(path).or_else(|_| std::path::absolute(path)).ok();
            let is_device = depfile.exists() && !depfile.is_file();
            if !is_device && exported.files.iter().any(|file| full(file) == full(depfile)) {
                let cause = Diagnostic::at(depfile, "two outputs would be written there");
                return Err(cause.with_help("give each its own file").into());
            }
            warnings.extend(depfile_warnings(&self.output, inputs).into_iter().map(Problem::from));
        }
        if self.denies_warnings {
            deny(warnings)?;
        }
        match &self.depfile {
            Some(depfile) => Ok(with_depfile(depfile, &self.output, inputs, write)?),
            None => Ok(write()?),
        }
    }
}

/// Fails with the warnings, if there are any.
fn deny(warnings: &[Problem]) -> Result<(), Problems> {
    let mut problems: Vec<Problem> = warnings.iter().map(|warning| warning.to_warning().into()).collect();
    if !problems.is_empty() {
        let cause =
            Diagnostic::new(format!("warnings are denied, and the art has {}", Count(problems.len(), "warning")));
        problems.push(cause.with_help("mend the art, or list what is meant under `accept` in its recipe").into());
    }
    Problems::check(problems)
}

/// A file's stamp, or its content if its time cannot be trusted.
fn file_key(path: &Path) -> Option<CacheKey> {
    let metadata = path.metadata().ok()?;
    if is_settled(&metadata, SystemTime::now()) {
        return Some(stamp(&metadata));
    }
    if is_settled(&metadata, SystemTime::now() + SETTLING) {
        std::thread::sleep(SETTLING);
        return path.metadata().ok().as_ref().map(stamp);
    }
    std::fs::read(path).ok().map(key)
}
