//! Tabor's entry in the menu of applications, on desktops that follow freedesktop.org.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::write_file;

const ENTRY: &str = include_str!("../desktop/tabor.desktop");
const ICON: &str = include_str!("../desktop/tabor.svg");

/// Where the user's entries and icons go. Nothing on other systems.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::BaseDirs::new().filter(|_| cfg!(all(unix, not(target_os = "macos"))))?.data_dir().into())
}

pub fn entry_path(data: &Path) -> PathBuf {
    data.join("applications/tabor.desktop")
}

/// A path as one argument of `Exec`. The file's own escapes are undone first, and then those of the argument.
fn quoted(program: &Path) -> String {
    let escaped = |letter: char| match letter {
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '\\' => r"\\\\".into(),
        '%' => "%%".into(),
        '\n' => r"\n".into(),
        '\r' => r"\r".into(),
        _ => letter.into(),
    };
    format!("\"{}\"", program.to_string_lossy().chars().map(escaped).collect::<String>())
}

pub fn install(data: &Path, program: &Path) -> Result<(), Diagnostic> {
    write_file(&data.join("icons/hicolor/scalable/apps/tabor.svg"), ICON.as_bytes())?;
    write_file(&entry_path(data), ENTRY.replace("Exec=tabor", &format!("Exec={}", quoted(program))).as_bytes())
}
