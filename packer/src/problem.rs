//! What is wrong with the input, in words for the person who can mend it.

use std::fmt;
use std::path::{Path, PathBuf};

use tabor_formats::TextErrors;
use tabor_formats::pack::Frame;

/// One fault or warning: the file, the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    path: Option<PathBuf>,
    /// With the path.
    text: String,
}

impl Problem {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { path: None, text: message.to_string() }
    }

    pub(crate) fn at(path: &Path, message: impl fmt::Display) -> Self {
        Self { path: Some(path.to_owned()), text: format!("{}: {message}", path.display()) }
    }

    pub(crate) fn at_line(path: &Path, line: usize, message: impl fmt::Display) -> Self {
        Self { path: Some(path.to_owned()), text: format!("{}:{line}: {message}", path.display()) }
    }

    pub(crate) fn in_frame(frame: Frame, message: impl fmt::Display) -> Self {
        Self::new(format!("frame {:?}: {message}", frame.name()))
    }

    /// The file or folder at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Problem {}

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

impl From<TextErrors> for Problems {
    fn from(errors: TextErrors) -> Self {
        Self(
            errors
                .as_slice()
                .iter()
                .map(|error| Problem { path: Some(error.path.clone()), text: error.to_string() })
                .collect(),
        )
    }
}

/// One fault a line.
impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}
