//! A RON text as a tree in which every value knows its file, its line and its mod, so that trees can be laid
//! over each other and an error still names the place.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::text::{Text, ron_options};

const MAX_DEPTH: usize = 16;
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Node {
    pub file: Arc<Path>,
    pub line: usize,
    /// The name of the mod that gave it.
    pub owner: Arc<str>,
    /// What stands in front of its fields or items, like `[`, `{`, `(` or `Enters(`. It may be empty.
    pub opener: String,
    pub shape: NodeValue,
}

#[derive(Clone, Debug)]
pub enum NodeValue {
    /// `(name: value)` or `{"name": value}`.
    Fields(Vec<(String, Node)>),
    /// `[a, b]`, `(a, b)`, `(a, b, c)` or `Name(a)`.
    List(Vec<Node>),
    /// A number, a text or a word, as it is written.
    Plain(String),
}

/// Names with the text of their values: those of a struct if `IS_STRUCT`, else those of a map.
struct Pairs<'a, const IS_STRUCT: bool>(Vec<(String, &'a RawValue)>);

struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Expecting::<Self>(PhantomData))
    }
}

impl<'de, const IS_STRUCT: bool> Deserialize<'de> for Pairs<'de, IS_STRUCT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = Expecting::<Self>(PhantomData);
        if IS_STRUCT {
            deserializer.deserialize_struct("", &[], visitor)
        } else {
            deserializer.deserialize_map(visitor)
        }
    }
}

struct Expecting<T>(PhantomData<T>);

impl Visitor<'_> for Expecting<Name> {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Name, E> {
        Ok(Name(name.into()))
    }
}

impl<'de, const IS_STRUCT: bool> Visitor<'de> for Expecting<Pairs<'de, IS_STRUCT>> {
    type Value = Pairs<'de, IS_STRUCT>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names and values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        while let Some(name) = if IS_STRUCT { map.next_key::<Name>()?.map(|name| name.0) } else { map.next_key()? } {
            pairs.push((name, map.next_value()?));
        }
        Ok(Pairs(pairs))
    }
}

struct TreeReader<'a> {
    text: &'a Text<'a>,
    /// The address at which each line starts.
    lines: Vec<usize>,
    file: Arc<Path>,
    owner: Arc<str>,
}

impl TreeReader<'_> {
    fn node(&self, raw: &RawValue, depth: usize) -> Result<Node, Diagnostic> {
        let mut part = raw.trim().get_ron();
        if depth > MAX_DEPTH {
            return Err(self.text.error_at(part, format!("its values nest more than {MAX_DEPTH} deep")));
        }
        // A struct may have its type's name in front.
        let unnamed = part.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').trim_start();
        let mut opener = String::new();
        if unnamed.starts_with('(') && !part.starts_with("Some") {
            opener += part[..part.len() - unnamed.len()].trim_end();
            part = unnamed;
        }
        let has_tag = !opener.is_empty();
        opener.extend(part.chars().next().filter(|first| "([{".contains(*first)));
        let fields = |pairs: Vec<(String, &RawValue)>| {
            let mut names = BTreeSet::new();
            let field = |(name, raw): (String, &RawValue)| {
                if names.insert(name.clone()) {
                    Ok((super::names::composed(&name), self.node(raw, depth + 1)?))
                } else {
                    Err(self.text.error_at(
                        raw.trim().get_ron(),
                        Diagnostic::new(format!("`{name}` is given twice")).with_help("remove one"),
                    ))
                }
            };
            pairs.into_iter().map(field).collect::<Result<_, _>>().map(NodeValue::Fields)
        };
        let list = |items: &[&RawValue]| {
            items.iter().map(|raw| self.node(raw, depth + 1)).collect::<Result<_, _>>().map(NodeValue::List)
        };
        let shape = match part.as_bytes().first() {
            Some(b'S') if let Ok(Some(inner)) = ron::from_str::<Option<&RawValue>>(part) => {
                return self.node(inner, depth + 1);
            }
            Some(b'{') => fields(self.text.ron_part::<Pairs<false>>(part)?.0)?,
            Some(b'[') => list(&self.text.ron_part::<Vec<&RawValue>>(part)?)?,
            Some(b'(') if let (1.., Ok(pair)) = (depth, ron_options().from_str::<[&RawValue; 2]>(part)) => list(&pair)?,
            Some(b'(') if let (1.., Ok(colour)) = (depth, ron_options().from_str::<[&RawValue; 3]>(part)) => {
                list(&colour)?
            }
            Some(b'(')
                if let (true, 1.., Ok(one)) = (has_tag, depth, ron_options().from_str::<[&RawValue; 1]>(part)) =>
            {
                list(&one)?
            }
            Some(b'(') => fields(self.text.ron_part::<Pairs<true>>(part)?.0)?,
            _ => NodeValue::Plain(part.into()),
        };
        let line = self.lines.partition_point(|&start| start <= part.as_ptr().addr());
        Ok(Node { file: self.file.clone(), line, owner: self.owner.clone(), opener, shape })
    }
}

/// `"scripts\trial.js"` is a path as Windows shows it, and holds no tab.
fn with_plain_script_paths(text: &str) -> String {
    let is_path =
        |piece: &str| piece.to_lowercase().ends_with(".js") && !piece.contains('\n') && !piece.contains("\\u{");
    let pieces = text.split('"').map(|piece| if is_path(piece) { piece.replace('\\', "/") } else { piece.to_owned() });
    pieces.collect::<Vec<_>>().join("\"")
}

impl Node {
    pub fn parse(path: &Path, owner: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        if bytes.len() > MAX_BYTES {
            return Err(Diagnostic::at(path, "it is larger than the limit of 1 MiB").into());
        }
        let mut text = Text::decode(path, bytes)?;
        if text.text.contains('\\') {
            text.text = with_plain_script_paths(&text.text);
        }
        let lines = text.text.split('\n').map(|line| line.as_ptr().addr()).collect();
        Ok(TreeReader { text: &text, lines, file: path.into(), owner: owner.into() }.node(text.ron()?, 0)?)
    }

    /// With no fields.
    pub fn empty(path: &Path) -> Self {
        Self { file: path.into(), ..Self::record("(") }
    }

    /// The name in front of its brackets, like `Enters`. Most values have none.
    pub fn tag(&self) -> &str {
        self.opener.trim_end_matches(['(', '[', '{'])
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        let NodeValue::Fields(fields) = &self.shape else { return None };
        fields.iter().find(|(own, _)| own == name).map(|(_, node)| node)
    }

    /// Whether it is `None`, which takes an inherited value away.
    pub fn is_none(&self) -> bool {
        matches!(&self.shape, NodeValue::Plain(word) if word == "None")
    }

    /// What it adds to a list and what it removes, if it is such an edit.
    pub fn as_edit(&self) -> Option<[&[Self]; 2]> {
        let (NodeValue::Fields(fields), mut edit) = (&self.shape, None::<[&[Self]; 2]>) else { return None };
        for (name, node) in fields {
            let NodeValue::List(items) = &node.shape else { return None };
            edit.get_or_insert_default()[["add", "remove"].iter().position(|known| known == name)?] = items;
        }
        edit
    }

    /// `over` laid on it. Fields combine at any depth, `(add: [..], remove: [..])` edits a list, and any other
    /// value takes the place of the old one.
    pub fn merged(self, over: Self) -> Self {
        if let Some([added, removed]) = over.as_edit() {
            let mut named: BTreeMap<String, Vec<&str>> = BTreeMap::new();
            for item in added.iter().chain(removed) {
                named.entry(item.without_tags()).or_default().push(item.tag());
            }
            let with = |items: &[Self], more: &[Self]| {
                // A struct's name may be left out.
                let is_named = |item: &&Self| {
                    let mut tags = named.get(&item.without_tags()).into_iter().flatten();
                    tags.any(|tag| tag.is_empty() || item.tag().is_empty() || *tag == item.tag())
                };
                Self {
                    shape: NodeValue::List(items.iter().filter(|item| !is_named(item)).chain(more).cloned().collect()),
                    ..over.clone()
                }
            };
            // Two edits make one, which is yet to meet the list that it inherits.
            return match (&self.shape, self.as_edit()) {
                (NodeValue::List(items), _) => with(items, added),
                (_, Some([adds, removes])) => {
                    let edits = [("add", with(adds, added)), ("remove", with(removes, removed))];
                    Self {
                        shape: NodeValue::Fields(edits.map(|(name, list)| (name.to_owned(), list)).into()),
                        ..over.clone()
                    }
                }
                _ => over.clone(),
            };
        }
        let shape = match (self.shape, over.shape) {
            (NodeValue::Fields(mut fields), NodeValue::Fields(changes)) => {
                let places: BTreeMap<String, usize> = fields.iter().map(|(name, _)| name.clone()).zip(0..).collect();
                for (name, change) in changes {
                    match places.get(&name) {
                        // One condition of a trigger has nothing in common with another.
                        Some(&place) if name == "when" && !["", fields[place].1.tag()].contains(&change.tag()) => {
                            fields[place].1 = change;
                        }
                        Some(&place) => fields[place].1 = fields[place].1.clone().merged(change),
                        None => fields.push((name, change)),
                    }
                }
                NodeValue::Fields(fields)
            }
            (_, shape) => return Self { shape, ..over },
        };
        Self { shape, ..self }
    }

    /// Each value that has no fields, by its path, like `weapon.damage`.
    pub fn leaves(&self) -> Vec<(String, &Self)> {
        let (NodeValue::Fields(fields), None) = (&self.shape, self.as_edit()) else {
            return vec![(String::new(), self)];
        };
        let under = |name: &String, path: String| if path.is_empty() { name.clone() } else { format!("{name}.{path}") };
        let all = fields.iter().flat_map(|(name, node)| node.leaves().into_iter().map(move |leaf| (name, leaf)));
        all.map(|(name, (path, leaf))| (under(name, path), leaf)).collect()
    }
}
