//! Changing a tree, and writing it as RON again.

use std::fmt;
use std::path::Path;

use super::{Node, NodeValue};

const MAX_LINE: usize = 116;
const INDENT: &str = "    ";

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

impl Node {
    fn new(opener: &str, shape: NodeValue) -> Self {
        Self { file: Path::new("").into(), line: 1, owner: "".into(), opener: opener.into(), shape }
    }

    /// A number or a word.
    pub fn plain(value: impl ToString) -> Self {
        Self::new("", NodeValue::Plain(value.to_string()))
    }

    pub fn text(text: &str) -> Self {
        Self::plain(quoted(text))
    }

    pub fn list(opener: &str, items: Vec<Self>) -> Self {
        Self::new(opener, NodeValue::List(items))
    }

    /// With no fields yet.
    pub fn record(opener: &str) -> Self {
        Self::new(opener, NodeValue::Fields(Vec::new()))
    }

    /// The number, the word or the text that it is, without quotes.
    pub fn as_text(&self) -> Option<String> {
        let NodeValue::Plain(plain) = &self.shape else { return None };
        Some(ron::from_str(plain).unwrap_or_else(|_| plain.clone()))
    }

    pub fn items(&self) -> &[Self] {
        if let NodeValue::List(items) = &self.shape { items } else { &[] }
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let NodeValue::Fields(fields) = &self.shape { fields } else { &[] }
    }

    /// Anything but a list becomes an empty one.
    pub fn items_mut(&mut self) -> &mut Vec<Self> {
        if !matches!(self.shape, NodeValue::List(_)) {
            *self = Self::list("[", Vec::new());
        }
        let NodeValue::List(items) = &mut self.shape else { unreachable!("it has just become a list") };
        items
    }

    /// Anything but fields becomes an empty struct.
    pub fn entries_mut(&mut self) -> &mut Vec<(String, Self)> {
        if !matches!(self.shape, NodeValue::Fields(_)) {
            *self = Self::record("(");
        }
        let NodeValue::Fields(fields) = &mut self.shape else { unreachable!("it has just become a struct") };
        fields
    }

    /// Changes a field in its place, adds it at the end, or removes it.
    pub fn set(&mut self, name: &str, value: Option<Self>) {
        let fields = self.entries_mut();
        match (fields.iter().position(|(own, _)| own == name), value) {
            (Some(place), Some(value)) => fields[place].1 = value,
            (Some(place), None) => _ = fields.remove(place),
            (None, Some(value)) => fields.push((name.into(), value)),
            (None, None) => {}
        }
    }

    pub fn with(mut self, name: &str, value: Self) -> Self {
        self.set(name, Some(value));
        self
    }

    /// What tells two items of a list apart.
    pub(super) fn without_tags(&self) -> String {
        let field = |(name, node): &(String, Self)| format!("{name}: {}", node.without_tags());
        match &self.shape {
            NodeValue::Plain(text) => text.clone(),
            NodeValue::List(items) => {
                format!("[{}]", items.iter().map(Self::without_tags).collect::<Vec<_>>().join(", "))
            }
            NodeValue::Fields(fields) => format!("({})", fields.iter().map(field).collect::<Vec<_>>().join(", ")),
        }
    }

    /// Its opener, each of its parts with what stands in front of that, and its closing bracket.
    fn parts(&self) -> (&str, Vec<(String, &Self)>, &str) {
        if let NodeValue::List(items) = &self.shape {
            let is_tuple = self.opener.ends_with('(') && (items.len() > 1 || !self.tag().is_empty());
            let parts = items.iter().map(|item| (String::new(), item)).collect();
            return if is_tuple { (&self.opener, parts, ")") } else { ("[", parts, "]") };
        }
        let is_map = !self.opener.ends_with('(') || !self.entries().iter().all(|(name, _)| is_identifier(name));
        let label = |name: &str| format!("{}: ", if is_map { quoted(name) } else { name.into() });
        let parts = self.entries().iter().map(|(name, node)| (label(name), node)).collect();
        if is_map { ("{", parts, "}") } else { (&self.opener, parts, ")") }
    }

    fn holds_tags(&self) -> bool {
        self.parts().1.iter().any(|(_, part)| !part.tag().is_empty() || part.holds_tags())
    }

    /// `used` is the length of its line so far.
    fn laid_out(&self, depth: usize, used: usize) -> String {
        let line = self.to_string();
        let (opener, parts, closer) = self.parts();
        // Each trigger's condition and actions get lines of their own, which makes small diffs.
        let is_structure = self.tag().is_empty() && self.holds_tags() && self.items().len() != 1;
        if parts.is_empty() || depth > 0 && !is_structure && used + line.len() < MAX_LINE {
            return line;
        }
        if let ([only], false) = (self.items(), self.tag().is_empty()) {
            return format!("{opener}{}{closer}", only.laid_out(depth, used + opener.len()));
        }
        let indent = INDENT.repeat(depth + 1);
        let line_of = |(label, part): (String, &Self)| {
            format!("{indent}{label}{},\n", part.laid_out(depth + 1, indent.len() + label.len()))
        };
        format!("{opener}\n{}{}{closer}", parts.into_iter().map(line_of).collect::<String>(), INDENT.repeat(depth))
    }

    /// As a whole file.
    pub fn to_ron(&self) -> String {
        self.laid_out(0, 0) + "\n"
    }
}

/// On one line.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let NodeValue::Plain(text) = &self.shape {
            return f.write_str(text);
        }
        let (opener, parts, closer) = self.parts();
        let parts: Vec<String> = parts.into_iter().map(|(label, part)| format!("{label}{part}")).collect();
        write!(f, "{opener}{}{closer}", parts.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Node {
        Node::parse("test.ron".as_ref(), "test", text.as_bytes()).unwrap()
    }

    #[test]
    fn a_tree_is_written_as_it_was_read() {
        let text = r#"(
    at: (3, 4),
    stock: {"food": 1, "a \"b\"": 2.5},
    triggers: {
        "ambush": (
            when: Not(All([Time(3), Dies()])),
            then: [
                Say("Ambush!"),
                Win(team: 1),
            ],
        ),
    },
)
"#;
        assert_eq!(parsed(text).to_ron(), text);
    }

    #[test]
    fn a_patch_tells_conditions_and_actions_apart_by_their_names() {
        let old = parsed("(when: Owns(player: 1, count: 2), then: [Win(team: 1), Lose(team: 1)])");
        let new = old.merged(parsed("(when: Dies(player: 2), then: (remove: [Lose(team: 1)]))"));
        assert_eq!(new.to_string(), "(when: Dies(player: 2), then: [Win(team: 1)])");
    }
}
