//! One recipe that is being edited. Whatever happens to its file, neither the edits nor what others saved is lost.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{folder_of, remove_if_there, unused_path, write_back};
use tabor_formats::text::{Text, read_text};

/// Why edits are not in their file.
#[derive(Clone, Debug)]
pub struct Trouble {
    pub cause: Diagnostic,
    /// The file was changed by another program.
    pub is_conflict: bool,
    /// Where the edits are kept meanwhile.
    pub copy: Option<PathBuf>,
}

/// Nothing stands for a file that does not exist.
pub struct RecipeFile {
    path: PathBuf,
    pub text: Option<String>,
    /// The file as it was last read or written, and its text.
    saved_bytes: Option<Vec<u8>>,
    saved_text: Option<String>,
    pub trouble: Option<Trouble>,
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    path.exists().then(|| read_text(path)).transpose()
}

impl RecipeFile {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let saved_bytes = read(path)?;
        let text = saved_bytes.as_ref().map(|bytes| Text::decode(path, bytes)).transpose()?.map(|text| text.text);
        Ok(Self { path: path.into(), saved_text: text.clone(), text, saved_bytes, trouble: None })
    }

    pub fn is_saved(&self) -> bool {
        self.text == self.saved_text
    }

    pub fn was_changed_outside(&self) -> bool {
        read(&self.path).is_ok_and(|bytes| bytes != self.saved_bytes)
    }

    /// Writes the edits, unless the file has changed meanwhile. If they are not written, a copy of them is.
    pub fn save(&mut self) {
        if self.is_saved() {
            self.trouble = None;
        } else if self.was_changed_outside() {
            self.rescue(Diagnostic::at(&self.path, "another program has changed it too"), true);
        } else if let Err(cause) = self.write() {
            self.rescue(cause, false);
        }
    }

    /// Writes the edits over whatever the file holds, after keeping a copy of that. Returns the copy.
    pub fn overwrite(&mut self) -> Result<Option<PathBuf>, Diagnostic> {
        let copy = if self.was_changed_outside() { self.back_up()? } else { None };
        self.write().map(|()| copy)
    }

    /// Copies the file as it is now.
    pub fn back_up(&self) -> Result<Option<PathBuf>, Diagnostic> {
        read(&self.path)?.map(|bytes| self.write_copy("theirs", None, &bytes)).transpose()
    }

    fn write(&mut self) -> Result<(), Diagnostic> {
        let old = self.saved_bytes.as_ref().and_then(|bytes| Text::decode(&self.path, bytes).ok());
        let encoded =
            |text: &String| old.as_ref().map_or_else(|| text.clone().into_bytes(), |old| old.encode_alike(text));
        let bytes = self.text.as_ref().map(encoded);
        match &bytes {
            Some(bytes) => write_back(&self.path, bytes)?,
            None => remove_if_there(&self.path)?,
        }
        if let Some(copy) = self.trouble.take().and_then(|trouble| trouble.copy) {
            _ = std::fs::remove_file(copy);
        }
        self.saved_bytes = bytes;
        self.saved_text.clone_from(&self.text);
        Ok(())
    }

    fn rescue(&mut self, cause: Diagnostic, is_conflict: bool) {
        let earlier = self.trouble.take().and_then(|trouble| trouble.copy);
        let copy = self.text.as_ref().and_then(|text| self.write_copy("mine", earlier, text.as_bytes()).ok());
        self.trouble = Some(Trouble { cause, is_conflict, copy });
    }

    /// Writes beside the recipe, or else in the system's temporary folder.
    fn write_copy(&self, ending: &str, earlier: Option<PathBuf>, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let write = |path: PathBuf| write_back(&path, bytes).map(|()| path);
        let first = earlier.unwrap_or_else(|| unused_path(folder_of(&self.path), &name, ending));
        write(first).or_else(|_| write(unused_path(&std::env::temp_dir(), &name, ending)))
    }
}
