//! Reads typed values from a tree. A fault is noted and reading goes on, so that one run finds them all.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{Node, NodeValue};
use crate::diagnostic::{Diagnostic, Diagnostics, unknown};
use crate::map::Speed;

#[derive(Debug, Default)]
pub struct FieldReader(RefCell<Diagnostics>);

impl FieldReader {
    pub fn value<'a>(&'a self, node: &'a Node) -> Value<'a> {
        Value { node, name: "", faults: self }
    }

    pub fn add(&self, faults: impl Into<Diagnostics>) {
        self.0.borrow_mut().extend(faults.into());
    }

    /// What a base gets wrong is told once, however many inherit it.
    pub fn finish<T>(&self, read: T) -> Result<T, Diagnostics> {
        let mut faults = self.0.take();
        let mut seen = BTreeSet::new();
        faults.retain(|fault| seen.insert(fault.clone()));
        faults.into_result(read)
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub node: &'a Node,
    /// The field that it is in.
    name: &'a str,
    faults: &'a FieldReader,
}

/// A number with up to three decimals, in thousandths. No float is involved, so all machines agree.
fn thousandths(text: &str) -> Option<i64> {
    let text = text.replace('_', "");
    let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
    let decimals = Some(decimals.trim_end_matches('0')).filter(|decimals| decimals.len() <= 3)?;
    format!("{whole}{decimals:0<3}").parse().ok()
}

impl<'a> Value<'a> {
    /// An error that points at this value and names its field.
    pub fn error(self, cause: impl Into<Diagnostic>) -> Diagnostic {
        let cause = if self.name.is_empty() { cause.into() } else { cause.into().context(self.name) };
        Diagnostic::at_line(&self.node.file, self.node.line, cause)
    }

    /// Notes an error in this value.
    pub fn fault(self, cause: impl Into<Diagnostic>) {
        self.faults.add(self.error(cause));
    }

    /// Notes `cause` if nothing was `found`.
    pub fn check<T>(self, found: Option<T>, cause: impl Into<Diagnostic>) -> Option<T> {
        if found.is_none() {
            self.fault(cause);
        }
        found
    }

    fn plain(self) -> &'a str {
        if let NodeValue::Plain(text) = &self.node.shape { text } else { "?" }
    }

    pub fn try_text(self) -> Option<String> {
        ron::from_str::<String>(self.plain()).ok().map(|text| super::names::composed(&text))
    }

    pub fn try_text_or_fault(self) -> Option<String> {
        self.check(self.try_text(), "expected a \"text\" in quotes")
    }

    pub fn text(self) -> String {
        self.try_text_or_fault().unwrap_or_default()
    }

    pub fn flag(self) -> bool {
        self.check(self.plain().parse().ok(), "expected true or false").unwrap_or_default()
    }

    pub fn whole(self, range: RangeInclusive<i32>) -> i32 {
        let found = thousandths(self.plain()).filter(|number| number % 1000 == 0);
        let found = found.and_then(|number| i32::try_from(number / 1000).ok()).filter(|number| range.contains(number));
        let cause = format_args!("expected a whole number from {} to {}", range.start(), range.end());
        self.check(found, cause).unwrap_or(*range.start())
    }

    /// In thousandths. `range` is in whole numbers, of up to two million.
    pub fn decimal(self, range: RangeInclusive<i32>) -> i32 {
        let found = thousandths(self.plain()).and_then(|number| i32::try_from(number).ok());
        let found = found.filter(|number| (range.start() * 1000..=range.end() * 1000).contains(number));
        let cause =
            format_args!("expected a number from {} to {}, with up to three decimals", range.start(), range.end());
        self.check(found, cause).unwrap_or(range.start() * 1000)
    }

    /// The place among `known` of the word or the text that it is.
    pub fn choice(self, what: &str, known: &[impl AsRef<str>]) -> Option<usize> {
        self.find(what, &self.word(), known)
    }

    /// The value that goes with the word that it is.
    pub fn one_of<T: Copy>(self, words: &[(&str, T)]) -> Option<T> {
        let names: Vec<&str> = words.iter().map(|(name, _)| *name).collect();
        self.choice("value", &names).map(|place| words[place].1)
    }

    /// The place of `name` among `known`.
    pub fn find(self, what: &str, name: &str, known: &[impl AsRef<str>]) -> Option<usize> {
        let found = known.iter().position(|known| known.as_ref() == name);
        if found.is_none() {
            self.fault(unknown(what, name, &known.iter().map(AsRef::as_ref).collect::<Vec<_>>()));
        }
        found
    }

    /// What `known` has for `name`. It is quicker than [`Self::find`] among many.
    pub fn look_up<'k, T>(self, what: &str, name: &str, known: &'k BTreeMap<String, T>) -> Option<&'k T> {
        if !known.contains_key(name) {
            self.fault(unknown(what, name, &known.keys().map(String::as_str).collect::<Vec<_>>()));
        }
        known.get(name)
    }

    /// The word or the text that it is.
    pub fn word(self) -> String {
        self.try_text().unwrap_or_else(|| self.node.to_string())
    }

    pub fn speed(self) -> Speed {
        let (least, most) = Speed::RANGE.into_inner();
        Speed::new(self.whole(least.into()..=most.into()) as u16).unwrap_or_default()
    }

    pub fn colour(self) -> Option<[u8; 3]> {
        let levels: Vec<u8> = self.list().into_iter().map(|level| level.whole(0..=255) as u8).collect();
        self.check(levels.try_into().ok(), "it must be (red, green, blue)")
    }

    pub fn list(self) -> Vec<Self> {
        // An edit that has met no list edits an empty one.
        let items = if let NodeValue::List(items) = &self.node.shape {
            Some(&items[..])
        } else {
            self.node.as_edit().map(|[added, _]| added)
        };
        let items = self.check(items, "expected a list, like [a, b]").into_iter().flatten();
        items.map(|node| Self { node, ..self }).collect()
    }

    pub fn pair(self, range: RangeInclusive<i32>) -> [i32; 2] {
        let items = if let NodeValue::List(items) = &self.node.shape { items[..].as_array::<2>() } else { None };
        let items = self.check(items, "expected two numbers, like (3, 4)");
        items.map_or([*range.start(); 2], |items| {
            items.each_ref().map(|node| Self { node, ..self }.whole(range.clone()))
        })
    }

    /// The one value in the brackets of `Name(value)`.
    pub fn inner(self) -> Option<Self> {
        let inner = self.node.items().as_array().map(|[node]| Self { node, ..self });
        self.check(inner, format_args!("expected one value in the brackets of `{}`", self.node.tag()))
    }

    /// Values by any name. Those that are `None` are left out.
    pub fn entries(self) -> Vec<(&'a str, Self)> {
        let fields = if let NodeValue::Fields(fields) = &self.node.shape { Some(fields) } else { None };
        let fields = self.check(fields, "expected names and values, like (name: value)").into_iter().flatten();
        fields
            .filter(|(_, node)| !node.is_none())
            .map(|(name, node)| (&name[..], Self { node, name, ..self }))
            .collect()
    }

    pub fn field(self, name: &'a str) -> Option<Self> {
        self.node.field(name).filter(|node| !node.is_none()).map(|node| Self { node, name, ..self })
    }

    pub fn fields(self) -> Fields<'a> {
        self.entries();
        Fields { whole: self, asked: Vec::new() }
    }
}

/// The fields of a struct. When it is dropped, each that nobody asked for is noted as unknown.
pub struct Fields<'a> {
    pub whole: Value<'a>,
    asked: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn get(&mut self, name: &'static str) -> Option<Value<'a>> {
        self.asked.push(name);
        self.whole.field(name)
    }

    pub fn need(&mut self, name: &'static str) -> Option<Value<'a>> {
        self.whole.check(self.get(name), format_args!("the field `{name}` is missing"))
    }

    pub fn text(&mut self, name: &'static str, default: &str) -> String {
        self.get(name).map_or_else(|| default.into(), Value::text)
    }

    pub fn flag(&mut self, name: &'static str) -> bool {
        self.get(name).is_some_and(Value::flag)
    }

    pub fn whole(&mut self, name: &'static str, range: RangeInclusive<i32>, default: i32) -> i32 {
        self.get(name).map_or(default, |value| value.whole(range))
    }

    /// In thousandths, as `default` is.
    pub fn decimal(&mut self, name: &'static str, range: RangeInclusive<i32>, default: i32) -> i32 {
        self.get(name).map_or(default, |value| value.decimal(range))
    }

    pub fn list(&mut self, name: &'static str) -> Vec<Value<'a>> {
        self.get(name).map_or(Vec::new(), Value::list)
    }

    pub fn entries(&mut self, name: &'static str) -> Vec<(&'a str, Value<'a>)> {
        self.get(name).map_or(Vec::new(), Value::entries)
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let NodeValue::Fields(fields) = &self.whole.node.shape else { return };
        for (name, node) in fields.iter().filter(|(name, _)| !self.asked.contains(&&name[..])) {
            Value { node, ..self.whole }.fault(unknown("field", name, &self.asked));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_read_exactly_or_not_at_all() {
        let read = ["2.5", "-0.25", "1_000", "7.", "0.1230", "0.1234", "1e3", "two"].map(thousandths);
        assert_eq!(read, [Some(2500), Some(-250), Some(1_000_000), Some(7000), Some(123), None, None, None]);
    }
}
