//! The one type for errors and warnings. It carries the place, the cause and the advice as data, up to the code that
//! shows them.

mod list;
mod suggest;
mod terminal;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

pub use self::list::Diagnostics;
pub use self::suggest::unknown;
pub use self::terminal::escape_controls;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning. It displays as `file:line: message; help`, with its details on the lines below.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    #[serde(serialize_with = "path_as_text")]
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// Counted from 1, in characters.
    pub column: Option<u32>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// An excerpt of the file, or a script's stack.
    #[serde(skip)]
    pub details: Vec<String>,
}

/// JSON cannot hold a path that is not Unicode, and such a file still needs its report.
fn path_as_text<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref().map(Path::to_string_lossy).serialize(serializer)
}

impl Diagnostic {
    /// An error with no place.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Error,
            file: None,
            line: None,
            column: None,
            message: message.to_string(),
            help: None,
            details: Vec::new(),
        }
    }

    /// An error in a file as a whole. A cause that names a file of its own keeps that name in its message.
    pub fn at(file: &Path, cause: impl Into<Self>) -> Self {
        Self { file: Some(file.to_owned()), ..cause.into().with_place_in_message() }
    }

    /// An error on one line of a file.
    pub fn at_line(file: &Path, line: usize, cause: impl Into<Self>) -> Self {
        Self { line: u32::try_from(line).ok(), ..Self::at(file, cause) }
    }

    /// `cause` in this one's file and line.
    pub fn with_cause(&self, cause: impl Into<Self>) -> Self {
        Self { file: self.file.clone(), line: self.line, ..cause.into() }
    }

    /// The error for a file that the system would not let us read.
    pub fn unreadable(file: &Path, error: impl fmt::Display) -> Self {
        Self::at(file, format!("cannot read it: {error}"))
    }

    pub fn with_help(self, help: impl fmt::Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Puts `context: ` in front, to say which part or step failed.
    pub fn context(self, context: impl fmt::Display) -> Self {
        self.prefixed(format_args!("{context}:"))
    }

    /// Puts `subject` in front, for a message that completes a sentence: `row 3` and `has 5 cells`.
    pub fn prefixed(self, subject: impl fmt::Display) -> Self {
        let cause = self.with_place_in_message();
        Self { message: format!("{subject} {}", cause.message), ..cause }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Like `units/pikeman.ron:4: `, or nothing.
    fn place(&self) -> String {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{}:{line}: ", file.display()),
            (Some(file), None) => format!("{}: ", file.display()),
            (None, _) => String::new(),
        }
    }

    fn with_place_in_message(self) -> Self {
        Self { message: self.place() + &self.message, file: None, line: None, column: None, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.place(), self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        for line in &self.details {
            write!(f, "\n  {line}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

impl From<&str> for Diagnostic {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl From<String> for Diagnostic {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

/// For a message that is only formatted if it is needed.
impl From<fmt::Arguments<'_>> for Diagnostic {
    fn from(message: fmt::Arguments) -> Self {
        Self::new(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_displays_its_place_message_help_and_details_in_that_order() {
        let mut error = Diagnostic::at_line("a.ron".as_ref(), 4, Diagnostic::new("no such unit").with_help("add it"));
        error.details.push("| (kind: 1)".into());
        assert_eq!(error.to_string(), "a.ron:4: no such unit; add it\n  | (kind: 1)");
    }

    #[test]
    fn an_error_inside_another_file_points_at_the_outer_file_and_names_the_inner() {
        let inner = Diagnostic::at_line("base/a.ron".as_ref(), 4, Diagnostic::new("broken").with_help("mend it"));
        let outer = Diagnostic::at("x.save".as_ref(), inner);
        assert_eq!(outer.file.as_deref(), Some("x.save".as_ref()));
        assert_eq!(outer.line, None);
        assert_eq!(outer.message, "base/a.ron:4: broken");
        assert_eq!(outer.help.as_deref(), Some("mend it"));
    }
}
