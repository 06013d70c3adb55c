//! The selected sprite. An edit shows at once in its draft, and its real pack follows when the edits pause.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use egui::Context;
use rayon::ThreadPool;
use tabor_formats::diagnostic::Diagnostics;
use tabor_packer::Options;
use tabor_packer::editing::{Draft, DraftCache, RecipeFields, Sprite, UnsavedRecipes};

use super::job::Job;
use super::shown::{OpenPack, PackFacts, Shown};

/// Packing starts after so long with no edit.
const PAUSE: Duration = Duration::from_millis(400);

/// Drafts have their own threads, so that they do not queue behind packing.
static DRAFT_THREADS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

/// The latest that there is of the sprite.
#[derive(Clone)]
pub struct SpriteVersion {
    drafted: Arc<(Draft, PackFacts)>,
    packed: Option<Arc<OpenPack>>,
    is_editable: bool,
}

pub struct Workbench {
    pub sprite: Sprite,
    /// What its recipe says, which is known even if the art does not fit that.
    pub fields: RecipeFields,
    /// The last that could be made.
    pub version: Option<SpriteVersion>,
    pub errors: Diagnostics,
    cache: Arc<DraftCache>,
    /// Counts the changes, so that a late result can be told from a current one.
    revision: u64,
    drafted_revision: u64,
    packed_revision: u64,
    changed_at: Instant,
    drafting: Job<(Draft, PackFacts)>,
    packing: Job<OpenPack>,
}

impl SpriteVersion {
    pub fn draft(&self) -> &Draft {
        &self.drafted.0
    }

    pub fn shown(&self) -> Shown<'_> {
        let (draft, facts) = &*self.drafted;
        Shown { pack: &draft.pack, facts, packed: self.packed.as_deref(), draft: self.is_editable.then_some(draft) }
    }
}

impl Workbench {
    pub fn new(sprite: Sprite) -> Self {
        Self {
            sprite,
            fields: RecipeFields::default(),
            version: None,
            errors: Diagnostics::default(),
            cache: Arc::default(),
            revision: 1,
            drafted_revision: 0,
            packed_revision: 0,
            changed_at: Instant::now(),
            drafting: Job::default(),
            packing: Job::default(),
        }
    }

    /// Call this when its files, its recipes or the options have changed.
    pub fn reload(&mut self, options: &Options, unsaved: &UnsavedRecipes) {
        if let Ok(fields) = self.sprite.fields(options, unsaved) {
            self.fields = fields;
        }
        self.revision += 1;
        self.changed_at = Instant::now();
    }

    /// Whether what is on show is not yet what the recipe says.
    pub fn is_drafting(&self) -> bool {
        self.drafting.is_running() || self.drafted_revision != self.revision
    }

    pub fn is_busy(&self) -> bool {
        self.is_drafting()
            || self.packing.is_running()
            || self.packed_revision != self.revision && self.errors.is_empty()
    }

    pub fn progress(&self) -> Option<String> {
        self.drafting
            .progress("Reading")
            .filter(|_| self.version.is_none())
            .or_else(|| self.packing.progress("Packing"))
    }

    /// Returns whether there is a new draft.
    pub fn update(&mut self, context: &Context, options: &Options, unsaved: impl Fn() -> UnsavedRecipes) -> bool {
        let mut is_new = false;
        match self.drafting.take() {
            Some(Ok(drafted)) => {
                let is_editable = self.sprite.is_editable();
                self.version = Some(SpriteVersion { drafted: drafted.into(), packed: None, is_editable });
                self.errors = Diagnostics::default();
                is_new = true;
            }
            Some(Err(errors)) => self.errors = errors,
            None => {}
        }
        match (self.packing.take().filter(|_| self.packed_revision == self.revision), &mut self.version) {
            (Some(Ok(packed)), Some(version)) => version.packed = Some(packed.into()),
            (Some(Err(errors)), _) => self.errors = errors,
            _ => {}
        }

        let inputs = || (self.sprite.clone(), options.clone(), unsaved(), Arc::clone(&self.cache));
        if self.drafted_revision != self.revision && !self.drafting.is_running() {
            let (sprite, options, unsaved, cache) = inputs();
            self.drafted_revision = self.revision;
            self.drafting.start(context, move |progress| {
                let make = || sprite.draft(&options, &unsaved, &cache, progress);
                let draft = DRAFT_THREADS.as_ref().map_or_else(make, |threads| threads.install(make))?;
                let facts = PackFacts::new(&draft.pack);
                Ok((draft, facts))
            });
        } else if self.is_busy() && !self.is_drafting() && !self.packing.is_running() {
            let has_been_packed = self.packed_revision > 0;
            if let Some(wait) = PAUSE.checked_sub(self.changed_at.elapsed()).filter(|_| has_been_packed) {
                context.request_repaint_after(wait);
                return is_new;
            }
            let (sprite, options, unsaved, cache) = inputs();
            self.packed_revision = self.revision;
            self.packing
                .start(context, move |progress| Ok(OpenPack::new(sprite.pack(&options, &unsaved, &cache, progress)?)));
        }
        is_new
    }
}
