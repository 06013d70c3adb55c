//! Reads a Fluent file.

use fluent_bundle::FluentResource;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::media::MediaFile;
use tabor_formats::text::Text;

const MAX_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 32;
/// Fluent's plural rules panic on a number that does not fit in 64 bits.
pub const MAX_DIGITS: usize = 15;

/// The parser recurses for each brace, and for each bracket within braces.
fn nests_too_deep(text: &str) -> bool {
    let mut braces = 0usize;
    let mut brackets = 0usize;
    let mut is_quoted = false;
    let mut last = ' ';
    text.chars().any(|letter| {
        match letter {
            '\n' => is_quoted = false,
            '"' if braces > 0 && last != '\\' => is_quoted = !is_quoted,
            // In quotes, it may be text or a literal. Only a literal has its closing quote next.
            '{' if !(is_quoted && last == '"') => braces += 1,
            '(' if braces > 0 => brackets += 1,
            '}' if !is_quoted => braces = braces.saturating_sub(1),
            ')' if !is_quoted => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        last = letter;
        braces.max(brackets) > MAX_DEPTH
    })
}

/// Whether a number in an expression is too long. Those in plain text do not count.
fn has_long_number(text: &str) -> bool {
    let expressions = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let mut numbers =
        expressions.flat_map(|inside| inside.split(|letter: char| !letter.is_ascii_digit() && letter != '.'));
    numbers.any(|number| number.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS)
}

/// The messages that can be read, and an error with its line for each that cannot.
pub fn parse(file: &MediaFile) -> (Option<FluentResource>, Diagnostics) {
    let refused = |cause: String| (None, Diagnostic::at(&file.origin, cause).into());
    if file.bytes.len() > MAX_BYTES {
        return refused(format!("the translation is larger than the limit of {} MiB", MAX_BYTES >> 20));
    }
    // A translation starts as an empty file, and `check` lists what is to go into it.
    if file.bytes.trim_ascii().is_empty() {
        return (None, Diagnostics::default());
    }
    let text = match Text::decode(&file.origin, &file.bytes) {
        Ok(text) => text,
        Err(error) => return (None, error.into()),
    };
    if nests_too_deep(&text.text) {
        return refused(format!("its braces or brackets nest deeper than the limit of {MAX_DEPTH}"));
    }
    if has_long_number(&text.text) {
        return refused(format!("a number in braces is longer than the limit of {MAX_DIGITS} digits"));
    }
    let (resource, faults) =
        FluentResource::try_new(text.text.clone()).map_or_else(|faulty| faulty, |it| (it, Vec::new()));
    let errors = text.report(faults, |fault| {
        let start = fault.slice.as_ref().map_or(fault.pos.start, |entry| entry.start);
        (text.text.get(start..).unwrap_or_default(), Diagnostic::new(format!("the message cannot be read: {fault}")))
    });
    (Some(resource), errors.err().unwrap_or_default())
}
