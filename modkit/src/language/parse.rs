//! Reads a Fluent file.

use fluent_bundle::FluentResource;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::media::MediaFile;
use tabor_formats::text::Text;

use super::numbers::{MAX_DIGITS, has_long_number};

const MAX_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 32;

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
    let (resource, faults) =
        FluentResource::try_new(text.text.clone()).map_or_else(|faulty| faulty, |it| (it, Vec::new()));
    if resource.entries().any(has_long_number) {
        return refused(format!("a number in braces is longer than the limit of {MAX_DIGITS} digits"));
    }
    let errors = text.report(faults, |fault| {
        let start = fault.slice.as_ref().map_or(fault.pos.start, |entry| entry.start);
        (text.text.get(start..).unwrap_or_default(), Diagnostic::new(format!("the message cannot be read: {fault}")))
    });
    (Some(resource), errors.err().unwrap_or_default())
}
