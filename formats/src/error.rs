//! Why a binary file could not be read.

/// Why a binary file, or a part of one, could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file does not start with the format's magic bytes.
    #[error("not a Tabor {expected}")]
    WrongKind {
        /// The kind of file that was asked for.
        expected: &'static str,
    },
    /// A later Tabor wrote the file.
    #[error("{kind} version {found} is newer than this Tabor reads ({supported}); update Tabor")]
    NewerVersion {
        /// The kind of file.
        kind: &'static str,
        /// The file's version.
        found: u16,
        /// The newest version that this crate reads.
        supported: u16,
    },
    /// The file holds a section that a reader must understand, and this one does not.
    #[error("section {0:?} needs a newer Tabor; update Tabor")]
    UnknownSection(String),
    /// The file ends before its header says that it does.
    #[error("the file is cut short; copy or build it again")]
    Truncated,
    /// The named part of the file does not match its checksum.
    #[error("the checksum of {0} does not match: the file is damaged; copy or build it again")]
    Checksum(String),
    /// The bytes break a rule of the format.
    #[error("the file is damaged ({0}); copy or build it again")]
    Damaged(&'static str),
    /// The caller's buffer cannot hold the frame.
    #[error("the buffer holds {given} bytes and the frame needs {needed}")]
    BufferTooSmall {
        /// Bytes that the frame takes.
        needed: usize,
        /// Bytes in the buffer.
        given: usize,
    },
}

/// Fails with [`Error::Damaged`] unless `holds`.
#[inline]
pub(crate) fn ensure(holds: bool, fault: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Damaged(fault)) }
}
