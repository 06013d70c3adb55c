//! What is being inspected. It is read on another thread, and again when its files change.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use egui::Context;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::pack::Pack;
use tabor_formats::watch::FileWatcher;
use tabor_packer::{Options, Packed, Progress};

use crate::asset::is_art;
use crate::pack::{PackReport, loose_frames};
use crate::{Asset, pack_art};

pub enum InspectedContent {
    Pack(Box<OpenPack>),
    /// Of a file that is no pack.
    Report(String),
}

pub struct OpenPack {
    pub pack: Pack,
    pub report: PackReport,
    /// Set if it was packed here from art.
    pub packed: Option<Packed>,
    /// The frames in no animation.
    pub loose: Vec<usize>,
    /// A frame for each key of the dictionary.
    pub keys: Vec<usize>,
}

impl OpenPack {
    fn new(pack: Pack, packed: Option<Packed>) -> Self {
        let mut keys: Vec<(u32, usize)> = pack
            .frames()
            .filter(|frame| !frame.is_mirrored())
            .filter_map(|frame| Some((frame.image().key?, frame.index())))
            .collect();
        keys.sort_unstable();
        keys.dedup_by_key(|(key, _)| *key);
        let loose = loose_frames(&pack).map(|frame| frame.index()).collect();
        Self {
            report: PackReport::new(&pack),
            loose,
            keys: keys.into_iter().map(|(_, frame)| frame).collect(),
            pack,
            packed,
        }
    }
}

#[derive(Default)]
struct ProgressMeter {
    stage: Mutex<(String, usize)>,
    done: AtomicUsize,
}

impl Progress for ProgressMeter {
    fn start(&self, stage: &str, steps: usize) {
        if let Ok(mut now) = self.stage.lock() {
            *now = (stage.to_owned(), steps);
        }
        self.done.store(0, Relaxed);
    }

    fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Relaxed);
    }
}

type ReadResult = Result<InspectedContent, Diagnostics>;

pub struct InspectedFiles {
    pub sources: Vec<PathBuf>,
    pub options: Options,
    /// The last that could be read.
    pub content: Option<Arc<InspectedContent>>,
    pub errors: Diagnostics,
    is_stale: bool,
    job: Option<(JoinHandle<ReadResult>, Arc<ProgressMeter>)>,
    watch: Option<Result<FileWatcher, Diagnostic>>,
}

fn read(sources: &[PathBuf], options: &Options, progress: &ProgressMeter) -> ReadResult {
    let open = match sources {
        [path] if !is_art(path) => match Asset::open(path)? {
            Asset::Pack(pack) => OpenPack::new(*pack, None),
            other => return Ok(InspectedContent::Report(other.report().to_string())),
        },
        _ => pack_art(sources, options, progress).map(|(pack, packed)| OpenPack::new(pack, Some(packed)))?,
    };
    Ok(InspectedContent::Pack(open.into()))
}

impl InspectedFiles {
    pub fn new(sources: Vec<PathBuf>, options: Options) -> Self {
        Self {
            is_stale: !sources.is_empty(),
            sources,
            options,
            content: None,
            errors: Diagnostics::default(),
            job: None,
            watch: None,
        }
    }

    pub fn open(&self) -> Option<&OpenPack> {
        match self.content.as_deref()? {
            InspectedContent::Pack(open) => Some(open),
            InspectedContent::Report(_) => None,
        }
    }

    pub fn reload(&mut self) {
        self.is_stale = true;
    }

    pub fn is_busy(&self) -> bool {
        self.is_stale || self.job.is_some()
    }

    pub fn progress(&self) -> Option<String> {
        let (_, meter) = self.job.as_ref()?;
        let (stage, steps) = meter.stage.lock().ok()?.clone();
        Some(if steps == 0 {
            "Opening".into()
        } else {
            format!("Packing: {stage} {} of {steps}", meter.done.load(Relaxed))
        })
    }

    pub fn warnings(&self) -> Diagnostics {
        let of_art = self.open().and_then(|open| open.packed.as_ref()).into_iter().flat_map(|packed| &packed.warnings);
        let of_watch = self.watch.as_ref().and_then(|watch| watch.as_ref().err()).filter(|_| self.errors.is_empty());
        of_art.map(tabor_packer::Problem::to_warning).chain(of_watch.cloned()).collect()
    }

    /// Beside the art, under its name.
    pub fn suggested_output(&self) -> PathBuf {
        let first = self.sources.first().and_then(|source| source.canonicalize().ok()).unwrap_or_default();
        let name = first.file_name().unwrap_or_default().to_string_lossy();
        first.with_file_name(format!("{}.tsp", name.split('.').next().unwrap_or_default()))
    }

    /// Returns whether there is new content.
    pub fn update(&mut self, context: &Context) -> bool {
        let watch = self.watch.get_or_insert_with(|| {
            let roots: Vec<PathBuf> =
                self.sources.iter().filter_map(|source| std::path::absolute(source).ok()).collect();
            let matters = move |path: &Path| roots.iter().any(|root| concerns(root, path));
            let context = context.clone();
            FileWatcher::new(&self.sources, matters, move |delay| context.request_repaint_after(delay))
        });
        self.is_stale |= watch.as_ref().is_ok_and(FileWatcher::take_change);
        let finished = self.job.take_if(|(job, _)| job.is_finished());
        if self.job.is_none() && std::mem::take(&mut self.is_stale) {
            let sources = self.sources.clone();
            let options = self.options.clone();
            let meter = Arc::<ProgressMeter>::default();
            let progress = Arc::clone(&meter);
            self.job = Some((std::thread::spawn(move || read(&sources, &options, &progress)), meter));
        }
        match finished.map(|(job, _)| {
            job.join().unwrap_or_else(|_| Err(Diagnostic::new("reading failed without a cause").into()))
        }) {
            Some(Ok(content)) => {
                self.content = Some(content.into());
                self.errors = Diagnostics::default();
                true
            }
            Some(Err(errors)) => {
                self.errors = errors;
                false
            }
            None => false,
        }
    }
}

/// Whether a change to `path` may change what `source` gives. Saving a pack among the art does not.
fn concerns(source: &Path, path: &Path) -> bool {
    let is_within = path.starts_with(source) && (path.extension().is_none() || tabor_packer::is_art_file(path));
    path == source || is_within || path.parent() == source.parent() && tabor_packer::is_recipe(path)
}
