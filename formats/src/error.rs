//! Why a binary file could not be read.

use crate::diagnostic::Diagnostic;

/// Why a binary file, or a part of one, could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file does not start with the format's magic bytes.
    WrongKind {
        /// The kind of file that was asked for.
        expected: &'static str,
    },
    /// A later Tabor wrote the file.
    NewerVersion {
        /// The kind of file.
        kind: &'static str,
        /// The file's version.
        found: u16,
        /// The newest version that this crate reads.
        supported: u16,
    },
    /// The file holds a section that a reader must understand, and this one does not.
    UnknownSection(String),
    /// The file ends before its header says that it does.
    Truncated,
    /// The named part of the file does not match its checksum.
    Checksum(String),
    /// The bytes break a rule of the format.
    Damaged(&'static str),
    /// The caller's buffer cannot hold the frame.
    BufferTooSmall {
        /// Bytes that the frame takes.
        needed: usize,
        /// Bytes in the buffer.
        given: usize,
    },
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        let damaged = |message: String| Self::new(message).with_help("copy or build it again");
        let too_new = |message: String| Self::new(message).with_help("update Tabor");
        match error {
            Error::WrongKind { expected } => Self::new(format!("not a Tabor {expected}")),
            Error::NewerVersion { kind, found, supported } => {
                too_new(format!("{kind} version {found} is newer than this Tabor reads ({supported})"))
            }
            Error::UnknownSection(tag) => too_new(format!("section {tag:?} needs a newer Tabor")),
            Error::Truncated => damaged("the file is cut short".into()),
            Error::Checksum(part) => damaged(format!("the checksum of {part} does not match: the file is damaged")),
            Error::Damaged(rule) => damaged(format!("the file is damaged ({rule})")),
            Error::BufferTooSmall { needed, given } => {
                Self::new(format!("the buffer holds {given} bytes and the frame needs {needed}"))
            }
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Diagnostic::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for Error {}

/// Fails with [`Error::Damaged`] unless `holds`.
#[inline]
pub(crate) fn ensure(holds: bool, fault: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Damaged(fault)) }
}
