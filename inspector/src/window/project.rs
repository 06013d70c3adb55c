//! What has been opened. It is searched on another thread, and again when its files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::files::real_path;
use tabor_formats::watch::FileWatcher;
use tabor_packer::Options;
use tabor_packer::editing::{Sprite, find_sprites};

use super::job::{Job, JobResult};
use super::shown::OpenPack;
use crate::Asset;
use crate::asset::is_art;

pub enum Content {
    /// With what is wrong among the files.
    Art(Vec<Sprite>, Diagnostics),
    Pack(Box<OpenPack>),
    /// Of a file that is no pack.
    Report(String),
}

pub struct Project {
    /// As paths from the root.
    pub sources: Vec<PathBuf>,
    /// The last that could be read.
    pub content: Option<Arc<Content>>,
    errors: Diagnostics,
    is_stale: bool,
    job: Job<Content>,
    watch: Option<Result<FileWatcher, Diagnostic>>,
}

fn read(sources: &[PathBuf], options: &Options) -> JobResult<Content> {
    if let [path] = sources
        && !is_art(path)
    {
        return Ok(match Asset::open(path)? {
            Asset::Pack(pack) => Content::Pack(OpenPack::new(*pack).into()),
            other => Content::Report(other.report().to_string()),
        });
    }
    let (sprites, problems) = find_sprites(sources, options);
    let problems = problems.into_iter().map(Diagnostic::from).collect();
    if sprites.is_empty() { Err(problems) } else { Ok(Content::Art(sprites, problems)) }
}

impl Project {
    pub fn new(sources: Vec<PathBuf>) -> Self {
        let from_root = |path: PathBuf| {
            let full = if path.file_name().is_none() { real_path(&path) } else { std::path::absolute(&path) };
            full.map_or(path, |full| full.components().collect())
        };
        Self {
            is_stale: !sources.is_empty(),
            sources: sources.into_iter().map(from_root).collect(),
            content: None,
            errors: Diagnostics::default(),
            job: Job::default(),
            watch: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_stale || self.job.is_running()
    }

    pub fn diagnostics(&self) -> Diagnostics {
        let mut all = self.errors.clone();
        if let Some(Content::Art(_, problems)) = self.content.as_deref() {
            all.extend(problems.clone());
        }
        all.extend(
            self.watch.as_ref().and_then(|watch| watch.as_ref().err()).filter(|_| self.errors.is_empty()).cloned(),
        );
        all
    }

    /// Returns whether there is new content.
    pub fn update(&mut self, context: &Context, options: &Options) -> bool {
        let watch = self.watch.get_or_insert_with(|| {
            let roots = self.sources.clone();
            let matters = move |path: &Path| roots.iter().any(|root| concerns(root, path));
            let context = context.clone();
            FileWatcher::new(&self.sources, matters, move |delay| context.request_repaint_after(delay))
        });
        self.is_stale |= watch.as_ref().is_ok_and(FileWatcher::take_change);
        let finished = self.job.take();
        if !self.job.is_running() && std::mem::take(&mut self.is_stale) {
            let sources = self.sources.clone();
            let options = options.clone();
            self.job.start(context, move |_| read(&sources, &options));
        }
        match finished {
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
    let is_beside = path.parent() == source.parent();
    let may_be_page = !source.is_dir() && !tabor_packer::is_art_file(source) && tabor_packer::is_art_file(path);
    let is_temporary = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tabor-"));
    !is_temporary && (path == source || is_within || is_beside && (tabor_packer::is_recipe(path) || may_be_page))
}
