//! A Tiled file as a tree of XML elements, each of which knows its place in the text.

use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::text::{self, Text};

#[derive(Clone, Debug)]
pub struct Document {
    pub path: PathBuf,
    /// A JSON file is turned into XML.
    pub(super) xml: String,
    pub(super) root: Element,
}

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// Where it lies in its document, and where each of its attributes does.
    pub span: Range<usize>,
    pub attribute_spans: Vec<Range<usize>>,
}

impl Document {
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        Self::parse(path, &text::read_text(path)?)
    }

    pub fn is_map(&self) -> bool {
        self.root.name == "map" && self.root.get("tilewidth").is_some()
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(path, bytes)?;
        let error_at = |line: usize, cause: String| text.error(line.max(1), None, cause.into());
        let xml = if text.text.trim_start().starts_with('{') {
            let value = serde_json::from_str(&text.text)
                .map_err(|error| error_at(error.line(), format!("the JSON is broken: {error}")))?;
            super::json::to_element(&value).to_document()
        } else {
            text.check_xml_depth()?;
            text.text.trim_start().to_owned()
        };
        let root = parse_xml(&xml)
            .map_err(|error| error_at(error.pos().row as usize, format!("the XML is broken: {error}")))?;
        Ok(Self { path: path.into(), xml, root })
    }
}

fn parse_xml(xml: &str) -> Result<Element, roxmltree::Error> {
    // Old versions of Tiled wrote a DOCTYPE.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    Ok(element_of(roxmltree::Document::parse_with_options(xml, options)?.root_element()))
}

fn element_of(node: roxmltree::Node) -> Element {
    Element {
        name: node.tag_name().name().into(),
        attributes: node.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect(),
        children: node.children().filter(roxmltree::Node::is_element).map(element_of).collect(),
        text: node.children().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect(),
        span: node.range(),
        attribute_spans: node.attributes().map(|attribute| attribute.range()).collect(),
    }
}

/// In an attribute, line breaks and tabs are escaped too, or a reader would turn them into spaces.
pub fn escaped(text: &str, is_attribute: bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' | '\t' if !is_attribute => escaped.push(character),
            '\n' | '\t' | '\r' => _ = write!(escaped, "&#{};", u32::from(character)),
            _ if !is_in_xml(character) => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Whether XML can hold the character at all.
pub fn is_in_xml(character: char) -> bool {
    "\n\t\r".contains(character) || !matches!(character, '\0'..'\x20' | '\u{fffe}' | '\u{ffff}')
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    /// Leaves the attribute out if it has its usual value.
    pub fn with_unless<T: ToString + PartialEq>(self, name: &str, value: T, usual: T) -> Self {
        if value == usual { self } else { self.with(name, value) }
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((name.into(), value.to_string())),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &value[..])
    }

    /// An attribute that is there and not empty.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn own_name(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    /// Tiled 1.9 called it `class`, and other versions `type`.
    pub fn class(&self) -> Option<&str> {
        self.given("class").or(self.given("type"))
    }

    pub fn number<T: FromStr>(&self, name: &str, default: T) -> Result<T, Diagnostic> {
        let parse = |text: &str| {
            text.trim().parse().ok().filter(|_| text.trim().parse::<f64>().is_ok_and(|number| number.abs() < 1e10))
        };
        self.get(name).map_or(Ok(default), |text| {
            parse(text).ok_or_else(|| {
                Diagnostic::new(format!("the {name} of a {} is {text:.40?}, which is no such number", self.name))
            })
        })
    }

    pub fn pair<T: FromStr + Default>(&self, first: &str, second: &str) -> Result<(T, T), Diagnostic> {
        Ok((self.number(first, T::default())?, self.number(second, T::default())?))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |text| text == "1" || text == "true")
    }

    /// `#AARRGGBB` or `#RRGGBB`, with or without the sign, as red, green, blue and alpha.
    pub fn colour(&self, name: &str) -> Option<[u8; 4]> {
        let digits = self.get(name)?.trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue, if digits.len() > 6 { alpha } else { 255 }])
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Itself, and all within it.
    pub fn descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::descendants)).collect()
    }

    /// Laid out as Tiled does. `indent` is what stands before its first line.
    pub fn to_xml(&self, indent: &str) -> String {
        let mut xml = format!("<{}", self.name);
        for (name, value) in &self.attributes {
            _ = write!(xml, " {name}=\"{}\"", escaped(value, true));
        }
        if self.children.is_empty() && self.text.is_empty() {
            return xml + "/>";
        }
        xml + ">" + &self.content_xml(indent) + "</" + &self.name + ">"
    }

    /// What stands between its tags.
    pub fn content_xml(&self, indent: &str) -> String {
        if self.children.is_empty() {
            return escaped(&self.text, false);
        }
        let inner = format!("{indent} ");
        let children: String = self.children.iter().map(|child| format!("\n{inner}{}", child.to_xml(&inner))).collect();
        format!("{children}\n{indent}")
    }

    pub fn to_document(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", self.to_xml(""))
    }
}
