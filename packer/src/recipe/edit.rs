//! Changes values in a recipe's text, and leaves the rest, with every comment, as the artist wrote it.

use std::ops::Range;

use super::outline::{Entry, Group, Key, comments, group, range_at, value_at};
use super::quoted;

const NEW_RECIPE: &str = "Sprite(\n)\n";
const INDENT: &str = "    ";
/// The top-level maps that get a line for each entry.
const LISTED_BY_LINE: [Key; 2] = [Key::Field("animations"), Key::Field("frames")];

/// A recipe as it is written, with `\n` for each line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecipeText(pub String);

impl Default for RecipeText {
    fn default() -> Self {
        Self(NEW_RECIPE.into())
    }
}

fn spelt(key: Key) -> String {
    match key {
        Key::Field(field) => field.into(),
        Key::Name(name) => quoted(name),
    }
}

impl RecipeText {
    pub fn get(&self, path: &[Key]) -> Option<&str> {
        value_at(&self.0, path)
    }

    /// The names of the top-level fields.
    pub fn fields(&self) -> Vec<String> {
        let entries = self.group_at(&[]).into_iter().flat_map(|group| group.entries);
        entries.map(|entry| self.0[entry.key].replace("colour", "color")).collect()
    }

    /// The names in the map at `path`.
    pub fn names(&self, path: &[Key]) -> Vec<String> {
        let entries = self.group_at(path).into_iter().flat_map(|group| group.entries);
        entries.filter_map(|entry| ron::from_str(&self.0[entry.key]).ok()).collect()
    }

    fn group_at(&self, path: &[Key]) -> Option<Group> {
        group(&self.0, range_at(&self.0, path)?)
    }

    /// Sets a value, which is RON, and adds the structs and maps that lead to it.
    pub fn set(&mut self, path: &[Key], value: &str) {
        let Some((&key, outer)) = path.split_last() else { return };
        if !outer.is_empty() && self.group_at(outer).is_none() {
            let empty = match key {
                Key::Field(_) => "()".into(),
                Key::Name(_) if outer.len() == 1 && LISTED_BY_LINE.contains(&outer[0]) => format!("{{\n{INDENT}}}"),
                Key::Name(_) => "{}".to_owned(),
            };
            self.set(outer, &empty);
        }
        let Some(group) = self.group_at(outer) else { return };
        match group.find(&self.0, key) {
            Some(entry) if &self.0[entry.value.clone()] == value => {}
            Some(entry) => {
                let kept = self.comments_in(entry.key.start, entry.value.clone());
                self.0.replace_range(entry.value.clone(), value);
                self.0.insert_str(entry.key.start, &kept);
            }
            None => self.append(&group, &format!("{}: {value}", spelt(key))),
        }
    }

    pub fn set_or_remove(&mut self, path: &[Key], value: Option<String>) {
        match value {
            Some(value) => self.set(path, &value),
            None => self.remove(path),
        }
    }

    /// Removes an entry, and a map that this leaves empty.
    pub fn remove(&mut self, path: &[Key]) {
        let Some((&key, outer)) = path.split_last() else { return };
        let Some(group) = self.group_at(outer) else { return };
        let Some(Entry { key: written, end, .. }) = group.find(&self.0, key) else { return };
        let kept = self.comments_in(written.start, written.start..*end);
        let after = self.0.len() - self.0[*end..].trim_start_matches([' ', '\t']).len();
        let line_start = self.line_start(written.start);
        let has_own_line = self.0[line_start..written.start].trim().is_empty() && self.0[after..].starts_with('\n');
        let is_last = after == group.inside.end;
        let before = self.0[..written.start].trim_end_matches(' ');
        let removed = match (has_own_line, kept.is_empty()) {
            (true, true) => line_start..after + 1,
            (false, true) if is_last => before.strip_suffix(',').map_or(written.start, str::len)..after,
            _ => written.start..after,
        };
        self.0.replace_range(removed, if has_own_line { kept.trim_end() } else { &kept });
        if matches!(key, Key::Name(_)) && group.entries.len() == 1 {
            self.remove(outer);
        }
    }

    pub fn rename(&mut self, path: &[Key], name: &str) {
        let Some((&key, outer)) = path.split_last() else { return };
        let written = self.group_at(outer).and_then(|group| Some(group.find(&self.0, key)?.key.clone()));
        if let Some(written) = written {
            self.0.replace_range(written, &quoted(name));
        }
    }

    fn line_start(&self, at: usize) -> usize {
        self.0[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent_at(&self, at: usize) -> &str {
        let line = &self.0[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The comments in a part that is about to go, written to stand before the entry at `place`.
    fn comments_in(&self, place: usize, part: Range<usize>) -> String {
        comments(&self.0, part).map(|comment| format!("{comment}\n{}", self.indent_at(place))).collect()
    }

    /// Adds an entry after the others, on a line of its own if the closing bracket has one.
    fn append(&mut self, group: &Group, entry: &str) {
        let last = group.entries.last();
        let closing_line = self.line_start(group.inside.end);
        if self.0[closing_line..group.inside.end].trim().is_empty() && closing_line > group.inside.start {
            let deeper = || format!("{}{INDENT}", self.indent_at(group.inside.end));
            let indent = last.map(|last| self.indent_at(last.key.start).to_owned()).filter(|it| !it.is_empty());
            self.0.insert_str(closing_line, &format!("{}{entry},\n", indent.unwrap_or_else(deeper)));
        } else if let Some(last) = last {
            self.0.insert_str(last.end, &format!(" {entry}"));
        } else {
            self.0.insert_str(group.inside.start, entry);
        }
        if let Some(last) = last.filter(|last| last.end == last.value.end) {
            self.0.insert(last.end, ',');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Key::{Field, Name};
    use super::*;

    const PIVOT_OF_GO: [Key; 3] = [Field("animations"), Name("go"), Field("pivot")];

    fn edited(old: &str, edit: impl FnOnce(&mut RecipeText)) -> String {
        let mut text = RecipeText(old.into());
        edit(&mut text);
        text.0
    }

    #[test]
    fn only_the_value_changes() {
        let old = "#![enable(implicit_some)]\n// Feet (left: \"x\").\nSprite(\n  pivot: (1, 2), /* a /* ) */ */\n)\n";
        assert_eq!(edited(old, |text| text.set(&[Field("pivot")], "(3, -4)")), old.replace("(1, 2)", "(3, -4)"));
        let old = r##"(animations: {"a\"}": (), r#"go"#: AnimationSays(loops: false, pivot: (1, 2))})"##;
        assert_eq!(edited(old, |text| text.set(&PIVOT_OF_GO, "(3, -4)")), old.replace("(1, 2)", "(3, -4)"));
        let old = "(colour_key: \"000000\", sheet: Some((margin: 1)))";
        assert_eq!(edited(old, |text| text.set(&[Field("color_key")], "\"ffffff\"")), old.replace("000000", "ffffff"));
        assert_eq!(edited(old, |text| text.set(&[Field("sheet"), Field("margin")], "2")), old.replace('1', "2"));
    }

    #[test]
    fn what_is_missing_is_added_in_the_style_of_the_rest() {
        let set = |old: &str| edited(old, |text| text.set(&PIVOT_OF_GO, "(3, 4)"));
        assert_eq!(set(NEW_RECIPE), "Sprite(\n    animations: {\n        \"go\": (pivot: (3, 4)),\n    },\n)\n");
        assert_eq!(
            set("(animations: {\"go\": (loops: false)})"),
            "(animations: {\"go\": (loops: false, pivot: (3, 4))})"
        );
        assert_eq!(
            set("(animations: { // all\n\t\"hit\": () // last\n})"),
            "(animations: { // all\n\t\"hit\": (), // last\n\t\"go\": (pivot: (3, 4)),\n})"
        );
    }

    #[test]
    fn removing_undoes_adding() {
        for old in [NEW_RECIPE, "(pivot: (1, 2))", "Sprite(\n\tpivot: (1, 2), // feet\n)"] {
            let path = [Field("points"), Name("muzzle")];
            let added = edited(old, |text| text.set(&path, "(3, 4)"));
            assert_eq!(RecipeText(added.clone()).get(&path), Some("(3, 4)"));
            assert_eq!(edited(&added, |text| text.remove(&path)), old);
        }
    }

    #[test]
    fn comments_inside_a_replaced_or_removed_value_stay() {
        let old = "(\n  times: [\n    10, // wind up\n    20,\n  ], // shot\n  loops: false,\n)";
        assert_eq!(
            edited(old, |text| text.set(&[Field("times")], "[5]")),
            "(\n  // wind up\n  times: [5], // shot\n  loops: false,\n)"
        );
        assert_eq!(
            edited(old, |text| text.remove(&[Field("times")])),
            "(\n  // wind up\n  // shot\n  loops: false,\n)"
        );
    }
}
