//! Text files as people save them, and errors that point at a line.

use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Diagnostics, unknown};
use crate::text_hints::hint;

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_XML_DEPTH: usize = 64;
/// More errors than this from one file are mostly one mistake repeated.
const MAX_ERRORS: usize = 20;
/// Characters shown of a long line.
const EXCERPT: usize = 100;

/// Reads a text file's bytes, refusing an outsize one before it fills the memory.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    crate::inputs::note(path);
    let unreadable = |error| Diagnostic::unreadable(path, error);
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let stated_size = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if stated_size > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_FILE_BYTES
    {
        return Err(Diagnostic::at(path, "the file is larger than the limit of 256 MiB"));
    }
    Ok(bytes)
}

/// A decoded text file, with `\n` for every line end.
pub struct Text<'a> {
    path: &'a Path,
    pub text: String,
    has_mark: bool,
    has_returns: bool,
}

impl<'a> Text<'a> {
    /// Takes UTF-8, or UTF-16 with a byte order mark, which is what Windows tools write.
    pub fn decode(path: &'a Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed && encoding != encoding_rs::UTF_8 {
            return Err(Diagnostic::at(path, "the text is broken UTF-16").with_help("save it as UTF-8"));
        }
        if is_malformed {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
            return Err(
                Diagnostic::at(path, format!("line {line} is not UTF-8 text")).with_help("save the file as UTF-8")
            );
        }
        if text.trim().is_empty() {
            return Err(Diagnostic::at(path, "the file is empty"));
        }
        let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        let has_returns = text.contains('\r');
        let text = if has_returns { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        Ok(Self { path, text, has_mark, has_returns })
    }

    /// A new text for the file as UTF-8, with the byte order mark and the line ends that it had.
    pub fn encode_alike(&self, new: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        [mark, &new.replace('\n', if self.has_returns { "\r\n" } else { "\n" })].concat().into_bytes()
    }

    /// An error at `place`, which is a slice of the text.
    pub fn error_at(&self, place: &str, cause: impl Into<Diagnostic>) -> Diagnostic {
        self.error(self.line_of(place), None, cause.into())
    }

    fn line_of(&self, place: &str) -> usize {
        let offset = place.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.text.get(..offset).unwrap_or_default().split('\n').count()
    }

    /// An error with an excerpt of its line. `line` and `column` count from 1.
    pub fn error(&self, line: usize, column: Option<usize>, cause: Diagnostic) -> Diagnostic {
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        let skip = column.map_or(0, |column| column.saturating_sub(EXCERPT / 2)).max(indent);
        let excerpt: String =
            text.chars().skip(skip).take(EXCERPT).map(|c| if c.is_control() { ' ' } else { c }).collect();
        let mut error = Diagnostic::at_line(self.path, line, cause);
        error.column = column.map(|column| column as u32);
        if !excerpt.is_empty() {
            error.details.push(format!("| {excerpt}"));
            if let Some(column) = column {
                error.details.push(format!("| {:>1$}", '^', column.saturating_sub(skip).min(EXCERPT)));
            }
        }
        error
    }

    /// Fails if there are `faults`. `locate` gives each one's place and cause.
    pub fn report<'t, F>(
        &self,
        faults: Vec<F>,
        locate: impl Fn(F) -> (&'t str, Diagnostic),
    ) -> Result<(), Diagnostics> {
        let unshown = faults.len().saturating_sub(MAX_ERRORS);
        let located = faults.into_iter().take(MAX_ERRORS).map(locate);
        let mut errors: Diagnostics = located.map(|(place, cause)| self.error_at(place, cause)).collect();
        if unshown > 0 {
            errors.push(Diagnostic::at(self.path, format!("{unshown} more errors follow")));
        }
        errors.into_result(())
    }

    /// Fails if the text is XML that nests so deeply that parsing it could overflow the stack.
    pub fn check_xml_depth(&self) -> Result<(), Diagnostic> {
        let mut depth = 0usize;
        for tag in self.text.split('<').skip(1) {
            match tag.split('>').next().unwrap_or_default().as_bytes() {
                [b'/', ..] => depth = depth.saturating_sub(1),
                [b'!' | b'?', ..] | [.., b'/'] => {}
                _ => depth += 1,
            }
            if depth > MAX_XML_DEPTH {
                return Err(Diagnostic::at(self.path, format!("its elements nest more than {MAX_XML_DEPTH} deep")));
            }
        }
        Ok(())
    }

    /// Parses the text as RON, in which an optional value may be written without `Some`.
    pub fn ron<'t, T: Deserialize<'t>>(&'t self) -> Result<T, Diagnostic> {
        self.ron_part(&self.text)
    }

    /// Like [`Self::ron`], for a slice of the text.
    pub fn ron_part<'t, T: Deserialize<'t>>(&self, part: &'t str) -> Result<T, Diagnostic> {
        ron_options().from_str(part).map_err(|error| {
            let line_at = |line: usize| part.lines().nth(line.saturating_sub(1)).unwrap_or_default();
            let (message, place) = match &error.code {
                ron::Error::NoSuchStructField { expected, found, .. } => {
                    (unknown("field", found, expected), error.span.start)
                }
                ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                    (unknown("value", found, expected), error.span.start)
                }
                ron::Error::MissingStructField { field, .. } => {
                    (Diagnostic::new(format!("the field `{field}` is missing")), error.span.end)
                }
                ron::Error::ExceededRecursionLimit => {
                    ("its values nest more deeply than the limit".into(), error.span.end)
                }
                ron::Error::Eof => (
                    Diagnostic::new("the file ends too early").with_help("a closing bracket is missing"),
                    error.span.end,
                ),
                _ if let Some(hint) = hint(line_at(error.span.end.line), error.span.end.col) => (hint, error.span.end),
                other => (Diagnostic::new(lower_first(&other.to_string())), error.span.end),
            };
            let first_line = self.line_of(part);
            let column = Some(place.col).filter(|_| place.line > 1 || part.len() == self.text.len());
            self.error(first_line + place.line - 1, column, message)
        })
    }
}

pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

fn lower_first(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect()
}
