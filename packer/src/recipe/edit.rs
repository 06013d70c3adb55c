//! Changes a pivot in a recipe's text, and leaves the rest as the artist wrote it.

use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;
use tabor_formats::pack::Point;
use tabor_formats::text::{Text, read_text};
use tabor_formats::values::Entries;

use super::RecipeFields;
use crate::Problems;

const NEW_RECIPE: &str = "Sprite(\n)\n";

/// Where the parts of a recipe or of one of its animations are.
#[derive(Default, Deserialize)]
#[serde(rename = "Sprite", default, bound(deserialize = "'de: 'a"))]
struct RecipeOutline<'a> {
    pivot: Option<&'a RawValue>,
    animations: Option<&'a RawValue>,
}

/// The recipe at `path`, which need not exist, with the pivot of one animation or of all set.
pub fn set_pivot(path: &Path, animation: Option<&str>, pivot: Point) -> Result<Vec<u8>, Problems> {
    let old = if path.exists() { read_text(path)? } else { NEW_RECIPE.into() };
    let text = Text::decode(path, &old)?;
    text.ron::<RecipeFields>()?;
    let value = format!("({}, {})", pivot.x, pivot.y);
    let whole = text.ron::<&RawValue>()?;
    let outline = text.ron::<RecipeOutline>()?;
    let set = |within: &RawValue, old: Option<&RawValue>| match old {
        Some(old) => splice(&text.text, old.trim().get_ron(), &value),
        None => add_first(&text.text, within, &format!("pivot: {value}")),
    };
    let new = match (animation, outline.animations) {
        (None, _) => set(whole, outline.pivot),
        (Some(name), None) => add_first(&text.text, whole, &format!("animations: {{{name:?}: (pivot: {value})}}")),
        (Some(name), Some(all)) => match text.ron_part::<Entries<&RawValue>>(all.get_ron())?.get(name) {
            Some(entry) => set(entry, text.ron_part::<RecipeOutline>(entry.get_ron())?.pivot),
            None => add_first(&text.text, all, &format!("{name:?}: (pivot: {value})")),
        },
    };
    // An edit that the recipe's layout defeats must not replace it.
    Text::decode(path, new.as_bytes())?.ron::<RecipeFields>()?;
    Ok(text.encode_alike(&new))
}

/// `part` is a slice of `text`.
fn splice(text: &str, part: &str, new: &str) -> String {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], new, &text[start + part.len()..]].concat()
}

/// Adds an entry after the opening bracket, on a line of its own if the others have theirs.
fn add_first(text: &str, within: &RawValue, entry: &str) -> String {
    let within = within.trim().get_ron();
    let inside = &within[within.find(['(', '{']).map_or(0, |bracket| bracket + 1)..];
    let (line, next) = inside.split_once('\n').unwrap_or((inside, ""));
    if !next.is_empty() && (line.trim().is_empty() || line.trim().starts_with("//")) {
        let indent = &next[..next.len() - next.trim_start_matches([' ', '\t']).len()];
        let deeper = if next.trim().len() == 1 { "    " } else { "" };
        splice(text, &next[..0], &format!("{indent}{deeper}{entry},\n"))
    } else {
        splice(text, &inside[..0], &format!("{entry}{}", if inside.trim().len() == 1 { "" } else { ", " }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(old: Option<&str>, animation: Option<&str>) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sprite.ron");
        if let Some(old) = old {
            std::fs::write(&path, old).unwrap();
        }
        String::from_utf8(set_pivot(&path, animation, Point { x: 3, y: -4 }).unwrap()).unwrap()
    }

    #[test]
    fn only_the_pivot_changes() {
        let old = "\u{feff}// Feet (left).\r\nSprite(\r\n  pivot: (1, 2), // here\r\n)\r\n";
        assert_eq!(edited(Some(old), None), old.replace("(1, 2)", "(3, -4)"));
        let old = "(pivot: (0, 0), animations: {\"go\": (loops: false, pivot: (1, 2))})";
        assert_eq!(edited(Some(old), Some("go")), old.replace("(1, 2)", "(3, -4)"));
    }

    #[test]
    fn what_is_missing_is_added() {
        assert_eq!(edited(None, None), "Sprite(\n    pivot: (3, -4),\n)\n");
        assert_eq!(edited(Some("()"), Some("a \"b\"")), "(animations: {\"a \\\"b\\\"\": (pivot: (3, -4))})");
        let old = "(animations: { // all\n\t\"go\": (loops: false),\n})";
        assert_eq!(edited(Some(old), Some("go")), old.replace("(loops", "(pivot: (3, -4), loops"));
        assert_eq!(edited(Some(old), Some("hit")), old.replace("\t", "\t\"hit\": (pivot: (3, -4)),\n\t"));
    }
}
