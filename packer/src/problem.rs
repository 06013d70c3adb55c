//! What is wrong with the input, in words for the person who can mend it.

use std::fmt;
use std::path::Path;

use tabor_formats::TextErrors;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::pack::Frame;

/// One fault or warning: the file, the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Diagnostic);

impl Problem {
    pub(crate) fn new(cause: impl Into<Diagnostic>) -> Self {
        Self(cause.into())
    }

    pub(crate) fn at(path: &Path, cause: impl Into<Diagnostic>) -> Self {
        Self(Diagnostic::at(path, cause))
    }

    pub(crate) fn at_line(path: &Path, line: usize, cause: impl Into<Diagnostic>) -> Self {
        Self(Diagnostic::at_line(path, line, cause))
    }

    pub(crate) fn in_frame(frame: Frame, cause: impl Into<Diagnostic>) -> Self {
        Self(cause.into().context(format!("frame {:?}", frame.name())))
    }

    /// The problem as a warning, for Tabor's own crates.
    #[doc(hidden)]
    pub fn to_warning(&self) -> Diagnostic {
        self.0.clone().into_warning()
    }

    /// What is wrong, without the place and the advice.
    #[doc(hidden)]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file or folder at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Problem {}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(diagnostic)
    }
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        problem.0
    }
}

/// All the faults that one run found; never none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub(crate) fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }

    /// The faults, in the order of the input.
    pub fn as_slice(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Diagnostic> for Problems {
    fn from(diagnostic: Diagnostic) -> Self {
        Problem(diagnostic).into()
    }
}

impl From<TextErrors> for Problems {
    fn from(errors: TextErrors) -> Self {
        Self(Diagnostics::from(errors).into_iter().map(Problem).collect())
    }
}

impl From<Problems> for Diagnostics {
    fn from(problems: Problems) -> Self {
        problems.0.into_iter().map(Diagnostic::from).collect()
    }
}

/// One fault a line.
impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}
