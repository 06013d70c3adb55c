//! Several diagnostics, for work that reports all that is wrong in one run.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Diagnostic;

/// Errors and warnings, in the order that they were found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn errors(&self) -> Self {
        self.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect()
    }

    pub fn warnings(&self) -> Self {
        self.iter().filter(|diagnostic| !diagnostic.is_error()).cloned().collect()
    }

    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// Gives `value`, unless there are errors.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.has_errors() { Err(self) } else { Ok(value) }
    }

    /// [`Diagnostic::at`] for each.
    pub fn in_file(self, file: &Path) -> Self {
        self.into_iter().map(|cause| Diagnostic::at(file, cause)).collect()
    }

    /// [`Diagnostic::context`] for each.
    pub fn context(self, context: impl fmt::Display) -> Self {
        self.into_iter().map(|cause| cause.context(&context)).collect()
    }

    /// Each as it displays.
    pub fn texts(&self) -> Vec<String> {
        self.iter().map(Diagnostic::to_string).collect()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.texts().join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

impl<T: Into<Diagnostic>> From<T> for Diagnostics {
    fn from(only: T) -> Self {
        Self(vec![only.into()])
    }
}

impl Deref for Diagnostics {
    type Target = Vec<Diagnostic>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Diagnostics {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
