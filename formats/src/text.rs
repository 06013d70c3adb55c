//! Text files as people save them, and errors that point at a line.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

const MAX_FILE_BYTES: u64 = 256 << 20;
/// More errors than this from one file are mostly one mistake repeated.
const MOST_ERRORS: usize = 20;
/// Characters shown of a long line.
const EXCERPT: usize = 100;

/// One fault in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, unless the fault is in the file as a whole.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
    /// The text at fault, with a line of marks under it if the column is known.
    excerpt: String,
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        write!(f, "{}{line}: {}", self.path.display(), self.message)?;
        self.excerpt.lines().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

/// The faults found in one text file; never none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextErrors(Vec<TextError>);

impl TextErrors {
    /// The faults, in the order found.
    pub fn as_slice(&self) -> &[TextError] {
        &self.0
    }

    /// Each fault as it prints.
    #[doc(hidden)]
    pub fn texts(&self) -> Vec<String> {
        self.0.iter().map(TextError::to_string).collect()
    }

    #[doc(hidden)]
    pub fn whole_file(path: &Path, message: impl fmt::Display) -> Self {
        Self(vec![TextError {
            path: path.to_owned(),
            line: None,
            message: message.to_string(),
            excerpt: String::new(),
        }])
    }
}

impl fmt::Display for TextErrors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.texts().join("\n"))
    }
}

impl std::error::Error for TextErrors {}

/// Reads a text file's bytes, refusing an outsize one before it fills the memory.
pub fn read_text(path: &Path) -> Result<Vec<u8>, TextErrors> {
    let unreadable = |error: std::io::Error| TextErrors::whole_file(path, format!("cannot read it: {error}"));
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let (stated, mut bytes) = (file.metadata().map_err(unreadable)?.len(), Vec::new());
    if stated > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_FILE_BYTES
    {
        return Err(TextErrors::whole_file(path, "the file is larger than the limit of 256 MiB"));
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
    pub fn decode(path: &'a Path, bytes: &[u8]) -> Result<Self, TextErrors> {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16(&units)
                .map_err(|_| TextErrors::whole_file(path, "the text is broken UTF-16; save it as UTF-8"))
        };
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).map_err(|error| {
                let line = rest[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
                TextErrors::whole_file(path, format!("line {line} is not UTF-8 text; save the file as UTF-8"))
            })?,
        };
        if text.trim().is_empty() {
            return Err(TextErrors::whole_file(path, "the file is empty"));
        }
        let (has_mark, has_returns) = (matches!(bytes[0], 0xef | 0xfe | 0xff), text.contains('\r'));
        let text = if has_returns { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
        Ok(Self { path, text, has_mark, has_returns })
    }

    /// A new text for the file as UTF-8, with the byte order mark and the line ends that it had.
    pub fn encode_alike(&self, new: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        [mark, &new.replace('\n', if self.has_returns { "\r\n" } else { "\n" })].concat().into_bytes()
    }

    /// A fault at `place`, which is a slice of the text.
    pub fn error_at(&self, place: &str, message: impl fmt::Display) -> TextError {
        let offset = place.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or_default();
        self.error(before.split('\n').count(), None, message.to_string())
    }

    /// `line` and `column` count from 1.
    fn error(&self, line: usize, column: Option<usize>, message: String) -> TextError {
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        let skip = column.map_or(0, |column| column.saturating_sub(EXCERPT / 2)).max(indent);
        let mut excerpt: String =
            text.chars().skip(skip).take(EXCERPT).map(|c| if c.is_control() { ' ' } else { c }).collect();
        if let Some(column) = column.filter(|_| !excerpt.is_empty()) {
            excerpt += &format!("\n{:>1$}", '^', column.saturating_sub(skip).min(EXCERPT));
        }
        TextError { path: self.path.to_owned(), line: Some(line), message, excerpt }
    }

    /// Fails if there are `faults`. `locate` gives each one's place and message.
    pub fn report<'t, F>(&self, faults: Vec<F>, locate: impl Fn(F) -> (&'t str, String)) -> Result<(), TextErrors> {
        let unshown = faults.len().saturating_sub(MOST_ERRORS);
        let located = faults.into_iter().take(MOST_ERRORS).map(locate);
        let mut errors: Vec<TextError> = located.map(|(place, message)| self.error_at(place, message)).collect();
        if unshown > 0 {
            errors.extend(TextErrors::whole_file(self.path, format!("{unshown} more errors follow")).0);
        }
        if errors.is_empty() { Ok(()) } else { Err(TextErrors(errors)) }
    }

    pub fn fail(&self, place: &str, message: impl fmt::Display) -> TextErrors {
        TextErrors(vec![self.error_at(place, message)])
    }

    /// Parses the text as RON, in which an optional value may be written without `Some`.
    pub fn ron<'t, T: Deserialize<'t>>(&'t self) -> Result<T, TextErrors> {
        self.ron_part(&self.text)
    }

    /// Like [`Self::ron`], for a slice of the text.
    pub fn ron_part<'t, T: Deserialize<'t>>(&self, part: &'t str) -> Result<T, TextErrors> {
        ron_options().from_str(part).map_err(|error| {
            let (message, place) = match &error.code {
                ron::Error::NoSuchStructField { expected, found, .. } => {
                    (unknown("field", found, expected), error.span.start)
                }
                ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                    (unknown("value", found, expected), error.span.start)
                }
                ron::Error::MissingStructField { field, .. } => {
                    (format!("the field `{field}` is missing"), error.span.end)
                }
                ron::Error::ExceededRecursionLimit => {
                    ("its values nest more deeply than the limit".into(), error.span.end)
                }
                ron::Error::Eof => ("the file ends too early; a closing bracket is missing".into(), error.span.end),
                _ if let Some(hint) = lookalike(part, error.span.end.line) => (hint.into(), error.span.end),
                other => (lower_first(&other.to_string()), error.span.end),
            };
            let first_line = self.error_at(part, "").line.unwrap_or(1);
            let column = Some(place.col).filter(|_| place.line > 1 || part.len() == self.text.len());
            TextErrors(vec![self.error(first_line + place.line - 1, column, message)])
        })
    }
}

pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// What word processors and web pages put in place of plain spaces and quotes cannot be seen in an excerpt.
fn lookalike(text: &str, line: usize) -> Option<&'static str> {
    text.lines().nth(line.saturating_sub(1))?.chars().find_map(|character| match character {
        '\u{a0}' | '\u{202f}' | '\u{200b}' => Some("the line holds a special space, as pasted text may; type it again"),
        '\u{201c}' | '\u{201d}' => Some("the line holds curly quotes; use straight ones (\")"),
        _ => None,
    })
}

fn lower_first(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect()
}

/// A message for a name that is not among the `known`, with the nearest that is.
pub fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    let distance = |name: &&&str| {
        strsim::damerau_levenshtein(
            &name.to_lowercase(),
            &found.to_lowercase().chars().take(EXCERPT).collect::<String>(),
        )
    };
    match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= nearest.len().max(found.len()) / 2 => {
            format!("unknown {what} `{found}`; did you mean `{nearest}`?")
        }
        None => format!("unknown {what} `{found}`; there are none"),
        _ => {
            let more = if known.len() > MOST_ERRORS { " and more" } else { "" };
            format!("unknown {what} `{found}`; use one of: {}{more}", known[..known.len().min(MOST_ERRORS)].join(", "))
        }
    }
}
