//! The public errors for text files.

use std::fmt;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Diagnostics};

/// One fault in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, unless the fault is in the file as a whole.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
    /// The same fault with its column, its help and its excerpt.
    diagnostic: Diagnostic,
}

impl TextError {
    fn new(diagnostic: Diagnostic) -> Self {
        Self {
            path: diagnostic.file.clone().unwrap_or_default(),
            line: diagnostic.line.map(|line| line as usize),
            message: match &diagnostic.help {
                Some(help) => format!("{}; {help}", diagnostic.message),
                None => diagnostic.message.clone(),
            },
            diagnostic,
        }
    }
}

/// It goes by the public fields, which a caller may have changed.
impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut shown = Diagnostic::at(&self.path, self.message.as_str());
        shown.line = self.line.map(|line| line as u32);
        shown.details.clone_from(&self.diagnostic.details);
        shown.fmt(f)
    }
}

/// The faults found in one text file. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextErrors(Vec<TextError>);

impl TextErrors {
    /// The faults, in the order found.
    pub fn as_slice(&self) -> &[TextError] {
        &self.0
    }

    pub(crate) fn new(diagnostics: impl Into<Diagnostics>) -> Self {
        Self(diagnostics.into().into_iter().map(TextError::new).collect())
    }
}

impl From<TextErrors> for Diagnostics {
    fn from(errors: TextErrors) -> Self {
        errors.0.into_iter().map(|error| error.diagnostic).collect()
    }
}

impl fmt::Display for TextErrors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(TextError::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for TextErrors {}
