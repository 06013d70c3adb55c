//! The names of frames: how they are spelt, ordered and kept apart.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::Path;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

/// macOS spells accents as separate marks; a game's source code spells them composed.
pub fn name_of(relative: &Path) -> Option<String> {
    let parts: Option<Vec<&str>> = relative.iter().map(OsStr::to_str).collect();
    parts.map(|parts| parts.join("/").nfc().collect())
}

/// The first of `wanted`, `wanted#2` and so on that is not `taken`. It is taken afterwards.
pub fn unused(taken: &mut FxHashSet<String>, wanted: String) -> String {
    let mut name = wanted.clone();
    let mut copy = 1;
    while !taken.insert(name.clone()) {
        copy += 1;
        name = format!("{wanted}#{copy}");
    }
    name
}

/// Folder by folder; numbers by value, so that 2 comes before 10; letters without regard to case.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let same_piece = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
        name.as_bytes().chunk_by(same_piece).map(|piece| match piece[0] {
            b'/' => (0, 0, &[][..]),
            b'0'..=b'9' => {
                let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits)
            }
            other => (other.to_ascii_lowercase(), 0, &[][..]),
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_folders_stay_together() {
        let sorted = ["a/2", "a/09", "a/10", "a/99999999999999999999999", "a b/1", "a2", "A10", "b", "b-1"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }
}
