//! The files and folders that a job is told to leave out.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{folder_of, real_path};
use unicode_normalization::UnicodeNormalization;

use crate::names::name_of;
use crate::{Options, Problem};

const MATCHING: MatchOptions =
    MatchOptions { case_sensitive: false, require_literal_separator: true, require_literal_leading_dot: false };

#[derive(Default)]
pub struct Exclusions {
    patterns: Vec<Pattern>,
    own_outputs: Vec<PathBuf>,
}

impl Exclusions {
    pub fn new(options: &Options) -> Result<Self, Problem> {
        let pattern = |text: &String| {
            let plain: String = text.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').nfc().collect();
            Pattern::new(&plain.to_lowercase()).map_err(|error| {
                let cause = Diagnostic::new(format!("{text:?} is not a pattern: {}", error.msg));
                Problem::new(cause.with_help("write one like `*.psd` or `units/old/**`"))
            })
        };
        let patterns = options.exclude.iter().map(pattern).collect::<Result<_, _>>()?;
        Ok(Self { patterns, own_outputs: options.own_outputs.clone() })
    }

    pub fn cover(&self, path: &Path, source: &Path) -> bool {
        self.is_own_output(path) || self.matches(path, source)
    }

    pub fn is_own_output(&self, path: &Path) -> bool {
        let real_folder = |path: &Path| real_path(folder_of(path)).ok();
        self.own_outputs.iter().any(|own| own.file_name() == path.file_name() && real_folder(own) == real_folder(path))
    }

    /// A pattern may match the end of the path from the name of `source` on, or the whole path as it was given.
    pub fn matches(&self, path: &Path, source: &Path) -> bool {
        if self.patterns.is_empty() {
            return false;
        }
        let spelt = |path: &Path| name_of(path).unwrap_or_default().to_lowercase();
        let whole = path.to_string_lossy().replace('\\', "/").to_lowercase();
        let inside = spelt(source.parent().and_then(|parent| path.strip_prefix(parent).ok()).unwrap_or(path));
        let tails = inside.match_indices('/').map(|(slash, _)| &inside[slash + 1..]);
        let mut candidates = tails.chain([&inside[..], whole.trim_start_matches("./")]);
        candidates.any(|candidate| self.patterns.iter().any(|pattern| pattern.matches_with(candidate, MATCHING)))
    }
}
