//! Finds where the entries of a RON text lie, so that one can be changed and the rest left as it was written.

use std::ops::Range;

/// One step of the way to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key<'a> {
    /// Of a struct: `pivot: …`
    Field(&'a str),
    /// Of a map: `"walk": …`
    Name(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TokenKind {
    Comment,
    Open,
    Close,
    Comma,
    Colon,
    Value,
}

type Token = (TokenKind, Range<usize>);

pub struct Entry {
    pub key: Range<usize>,
    pub value: Range<usize>,
    /// After its comma, if it has one.
    pub end: usize,
}

/// A struct or a map.
pub struct Group {
    /// Between its brackets.
    pub inside: Range<usize>,
    pub entries: Vec<Entry>,
}

/// The length of the comment at the start of `rest`. They nest.
fn block_comment(rest: &[u8]) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while let Some(pair) = rest.get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        depth += change;
        at += if change == 0 { 1 } else { 2 };
        if depth == 0 {
            return at;
        }
    }
    rest.len()
}

/// The length of the string at the start of `rest`, if there is one.
fn string(rest: &str) -> Option<usize> {
    if let Some(raw) = rest.strip_prefix('r') {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        let body = raw[hashes.len()..].strip_prefix('"')?;
        let end = body.find(&format!("\"{hashes}")).map_or(body.len(), |end| end + 1 + hashes.len());
        return Some(rest.len() - body.len() + end);
    }
    let mut bytes = rest.strip_prefix('"')?.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return Some(at + 2),
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    Some(rest.len())
}

fn tokens(text: &str, within: Range<usize>) -> impl Iterator<Item = Token> {
    let mut at = within.start;
    std::iter::from_fn(move || {
        let rest = text[at..within.end].trim_start();
        let start = within.end - rest.len();
        let first = rest.chars().next()?;
        let (kind, length) = match first {
            '/' if rest.starts_with("//") => (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => (TokenKind::Comment, block_comment(rest.as_bytes())),
            // An attribute, like `#![enable(…)]`, is passed over as a comment is.
            '#' => (TokenKind::Comment, rest.find(']').map_or(rest.len(), |end| end + 1)),
            '(' | '[' | '{' => (TokenKind::Open, 1),
            ')' | ']' | '}' => (TokenKind::Close, 1),
            ',' => (TokenKind::Comma, 1),
            ':' => (TokenKind::Colon, 1),
            _ => {
                let word = rest.find(|letter: char| letter.is_whitespace() || "()[]{},:/\"".contains(letter));
                (TokenKind::Value, string(rest).unwrap_or(word.unwrap_or(rest.len()).max(first.len_utf8())))
            }
        };
        at = start + length;
        Some((kind, start..at))
    })
}

pub fn comments(text: &str, within: Range<usize>) -> impl Iterator<Item = &str> {
    tokens(text, within).filter(|(kind, _)| *kind == TokenKind::Comment).map(|(_, range)| &text[range])
}

/// The struct or map that `value` is, with or without a name or `Some` before it.
pub fn group(text: &str, value: Range<usize>) -> Option<Group> {
    let mut tokens = tokens(text, value).filter(|(kind, _)| *kind != TokenKind::Comment);
    let start = loop {
        match tokens.next()? {
            (TokenKind::Value, word) if &text[word.clone()] == "Some" => _ = tokens.next(),
            (TokenKind::Value, _) => {}
            (TokenKind::Open, bracket) => break bracket.end,
            _ => return None,
        }
    };
    let mut entries = Vec::new();
    let mut depth = 0;
    let mut key = None;
    let mut part: Option<Range<usize>> = None;
    for (kind, range) in tokens {
        match kind {
            TokenKind::Colon if depth == 0 => key = part.take(),
            TokenKind::Comma | TokenKind::Close if depth == 0 => {
                if let Some((key, value)) = key.take().zip(part.take()) {
                    let end = if kind == TokenKind::Comma { range.end } else { value.end };
                    entries.push(Entry { key, value, end });
                }
                if kind == TokenKind::Close {
                    return Some(Group { inside: start..range.start, entries });
                }
            }
            _ => {
                depth += i32::from(kind == TokenKind::Open) - i32::from(kind == TokenKind::Close);
                part = Some(part.map_or(range.start, |part| part.start)..range.end);
            }
        }
    }
    None
}

impl Group {
    /// A field may be spelt with `colour` or `color`.
    pub fn find(&self, text: &str, key: Key) -> Option<&Entry> {
        self.entries.iter().find(|entry| {
            let written = &text[entry.key.clone()];
            match key {
                Key::Field(field) => written.replace("colour", "color") == field,
                Key::Name(name) => ron::from_str::<String>(written).is_ok_and(|written| written == name),
            }
        })
    }
}

pub fn range_at(text: &str, path: &[Key]) -> Option<Range<usize>> {
    path.iter().try_fold(0..text.len(), |value, &key| Some(group(text, value)?.find(text, key)?.value.clone()))
}

/// A value as it is written.
pub fn value_at<'a>(text: &'a str, path: &[Key]) -> Option<&'a str> {
    range_at(text, path).map(|range| &text[range])
}
