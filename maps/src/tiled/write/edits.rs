//! Changes to parts of an XML text, which leave every other byte as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Properties;

use crate::tiled::properties;
use crate::tiled::xml::{Document, Element, escaped};

/// No two of them may touch the same element's inside.
pub struct Edits<'a> {
    document: &'a Document,
    changes: Vec<(Range<usize>, String)>,
    /// By where its `/>` is, an empty element that gets content: its closing tag, and the content.
    opened: BTreeMap<usize, (String, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, changes: Vec::new(), opened: BTreeMap::new() }
    }

    fn xml(&self) -> &'a str {
        &self.document.xml
    }

    pub fn text_of(&self, element: &Element) -> &'a str {
        &self.xml()[element.span.clone()]
    }

    /// The spaces before it, if it starts its line.
    pub fn indent_of(&self, element: &Element) -> &'a str {
        let before = &self.xml()[..element.span.start];
        let rest = before.trim_end_matches([' ', '\t']);
        if rest.ends_with('\n') { &before[rest.len()..] } else { "" }
    }

    /// Where the `>` or `/>` of its opening tag is.
    fn tag_end(&self, element: &Element) -> usize {
        let after_attributes = element.attribute_spans.last().map_or(element.span.start, |span| span.end);
        after_attributes + self.xml()[after_attributes..].find(['/', '>']).unwrap_or(0)
    }

    /// What lies between its tags, unless it has only one.
    pub fn content_of(&self, element: &Element) -> Option<Range<usize>> {
        let start = self.tag_end(element);
        self.xml()[start..].starts_with('>').then_some(start + 1..self.xml()[..element.span.end].rfind("</")?)
    }

    pub fn set(&mut self, element: &Element, name: &str, value: impl ToString) {
        let value = value.to_string();
        let text = format!("{name}=\"{}\"", escaped(&value, true));
        match element.attributes.iter().position(|(key, _)| key == name) {
            Some(place) if element.attributes[place].1 == value => {}
            Some(place) => self.changes.push((element.attribute_spans[place].clone(), text)),
            None => self.insert(self.tag_end(element), format!(" {text}")),
        }
    }

    /// Sets it, unless it is left out and would have its usual value.
    pub fn set_unless<T: ToString + PartialEq>(&mut self, element: &Element, name: &str, value: T, usual: T) {
        if value != usual || element.get(name).is_some() {
            self.set(element, name, value);
        }
    }

    fn insert(&mut self, at: usize, text: String) {
        self.changes.push((at..at, text));
    }

    pub fn replace_text(&mut self, element: &Element, text: String) {
        self.changes.push((element.span.clone(), text));
    }

    pub fn replace(&mut self, element: &Element, new: &Element) {
        self.replace_text(element, new.to_xml(self.indent_of(element)));
    }

    /// With the line that it stood on.
    pub fn remove(&mut self, element: &Element) {
        self.changes.push((self.xml()[..element.span.start].trim_end().len()..element.span.end, String::new()));
    }

    pub fn set_content(&mut self, element: &Element, content: String) {
        match self.content_of(element) {
            Some(range) => self.changes.push((range, content)),
            None if content.is_empty() => {}
            None => _ = self.opened.insert(self.tag_end(element), (format!("</{}>", element.name), content)),
        }
    }

    pub fn insert_after(&mut self, element: &Element, new: &Element) {
        let indent = self.indent_of(element);
        self.insert(element.span.end, format!("\n{indent}{}", new.to_xml(indent)));
    }

    fn add_child(&mut self, parent: &Element, child: &Element, is_first: bool) {
        let indent = format!("{} ", self.indent_of(parent));
        let line = format!("\n{indent}{}", child.to_xml(&indent));
        match self.content_of(parent) {
            Some(content) if is_first => self.insert(content.start, line),
            Some(content) => self.insert(self.xml()[..content.end].trim_end().len(), line),
            None => {
                let closing = format!("\n{}</{}>", self.indent_of(parent), parent.name);
                self.opened.entry(self.tag_end(parent)).or_insert((closing, String::new())).1 += &line;
            }
        }
    }

    pub fn prepend(&mut self, parent: &Element, child: &Element) {
        self.add_child(parent, child, true);
    }

    pub fn append(&mut self, parent: &Element, child: &Element) {
        self.add_child(parent, child, false);
    }

    /// Changes the properties in which `new` differs from `old`.
    pub fn change_properties(&mut self, owner: &Element, old: &Properties, new: &Properties) {
        let list = properties::changed(owner, old, new);
        match owner.child("properties") {
            _ if old == new => {}
            Some(own) if list.children.is_empty() => self.remove(own),
            Some(own) => self.replace(own, &list),
            None if list.children.is_empty() => {}
            None => self.prepend(owner, &list),
        }
    }

    pub fn text(mut self) -> String {
        let xml = self.xml();
        let opened =
            self.opened.into_iter().map(|(at, (closing, content))| (at..at + 2, format!(">{content}{closing}")));
        self.changes.extend(opened);
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = String::with_capacity(xml.len());
        let mut done = 0;
        for (range, new) in self.changes {
            text += &xml[done..range.start.max(done)];
            text += &new;
            done = range.end.max(done);
        }
        text + &xml[done..]
    }

    /// The changed document, for the next round of edits.
    pub fn finish(self) -> Result<Document, Diagnostic> {
        if self.changes.is_empty() && self.opened.is_empty() {
            return Ok(self.document.clone());
        }
        Document::parse(&self.document.path, self.text().as_bytes())
    }
}
