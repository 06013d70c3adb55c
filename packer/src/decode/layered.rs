//! Krita and OpenRaster files. Both are zips that hold their flattened picture as a PNG.

use std::io::{Cursor, Read};

use tabor_formats::diagnostic::Diagnostic;
use zip::ZipArchive;
use zip::result::ZipError;

use super::frames::broken;

/// More than the largest frame takes at 16 bits a channel, uncompressed.
const MAX_PNG_BYTES: u64 = 600 << 20;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn flattened(bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let entry = archive.by_name("mergedimage.png").map_err(|error| match error {
        ZipError::FileNotFound => Diagnostic::new("it holds no flattened picture").with_help("export it as PNG"),
        other => broken(other),
    })?;
    let mut png = Vec::new();
    entry.take(MAX_PNG_BYTES).read_to_end(&mut png).map_err(broken)?;
    Ok(png)
}
