//! Names the real mistake behind a RON syntax error, where the parser's own words would mislead.

use crate::diagnostic::Diagnostic;

/// `column` is where the parser gave up on `line`, in characters from 1.
pub fn hint(line: &str, column: usize) -> Option<Diagnostic> {
    lookalike(line).or_else(|| bad_number(line, column))
}

/// What word processors and web pages put in place of plain spaces and quotes cannot be seen in an excerpt.
fn lookalike(line: &str) -> Option<Diagnostic> {
    line.chars().find_map(|character| match character {
        '\u{a0}' | '\u{202f}' | '\u{200b}' => {
            Some(Diagnostic::new("the line holds a special space, as pasted text may").with_help("type it again"))
        }
        '\u{201c}' | '\u{201d}' => {
            Some(Diagnostic::new("the line holds curly quotes").with_help("use straight ones (\")"))
        }
        _ => None,
    })
}

/// A decimal comma, a fraction where a whole number belongs, or a unit after a number.
fn bad_number(line: &str, column: usize) -> Option<Diagnostic> {
    let place = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(place, _)| place);
    let is_part = |c: char| c.is_alphanumeric() || ".,-_%".contains(c);
    let before = line[..place].trim_end_matches(is_part);
    let end = line.len() - line[place..].trim_start_matches(is_part).len();
    let is_field = before.trim_end().ends_with(':');
    let all = line[before.len()..end].trim_end_matches(',');
    let is_digits =
        |text: &str| !text.is_empty() && text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());

    let mut pieces = all.split(',');
    if let (Some(whole), Some(fraction)) = (pieces.next(), pieces.next())
        && is_field
        && is_digits(whole)
        && is_digits(fraction)
    {
        let help = match fraction.len() {
            3 => format!("write {whole}.{fraction} or {whole}{fraction}"),
            _ => format!("write {whole}.{fraction}, with a point"),
        };
        return Some(Diagnostic::new(format!("the number `{whole},{fraction}` has a comma in it")).with_help(help));
    }
    // In `(3,4.5)` a comma parts two numbers, and the one at fault is where the parser stopped.
    let start = line[..place].rfind(',').map_or(0, |comma| comma + 1).max(before.len());
    let number = line[start..end].split(',').next()?;
    let unit = number.trim_start_matches(|c: char| c.is_ascii_digit() || ".-_".contains(c));
    let digits = &number[..number.len() - unit.len()];
    // At its very end, the parser has read the number and stumbled over something else.
    if !digits.contains(|c: char| c.is_ascii_digit()) || place >= start + number.len() {
        return None;
    }
    match digits.split_once('.') {
        _ if !unit.is_empty() => {
            Some(Diagnostic::new(format!("the number `{number}` has a unit")).with_help(format!("write {digits}")))
        }
        Some((whole, fraction)) if is_digits(whole) && !fraction.contains('.') && place > start => Some(
            Diagnostic::new(format!("`{number}` must be a whole number"))
                .with_help(format!("write {whole}, with no point")),
        ),
        _ => None,
    }
}
