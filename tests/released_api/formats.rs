//! `tabor_formats` as it was released.

use std::fmt::{Debug, Display};
use std::path::PathBuf;

use tabor_formats::{TextError, TextErrors};

implements!(tabor_formats::Error: Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

fn error_variants(this: tabor_formats::Error) {
    match this {
        tabor_formats::Error::WrongKind { expected } => {
            let _: &'static str = expected;
        }
        tabor_formats::Error::NewerVersion { kind, found, supported } => {
            let _: &'static str = kind;
            let _: u16 = found;
            let _: u16 = supported;
        }
        tabor_formats::Error::UnknownSection(value) => {
            let _: String = value;
        }
        tabor_formats::Error::Truncated => {}
        tabor_formats::Error::Checksum(value) => {
            let _: String = value;
        }
        tabor_formats::Error::Damaged(value) => {
            let _: &'static str = value;
        }
        tabor_formats::Error::BufferTooSmall { needed, given } => {
            let _: usize = needed;
            let _: usize = given;
        }
        _ => {}
    }
}

implements!(TextError: Clone + Debug + Display + Eq + PartialEq + Send + Sync);

fn text_error_fields(this: TextError) {
    let _: PathBuf = this.path;
    let _: Option<usize> = this.line;
    let _: String = this.message;
}

implements!(TextErrors: Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

fn text_errors_as_slice(this: &TextErrors) -> &[TextError] {
    TextErrors::as_slice(this)
}
