//! Tiled's properties, in and out. Their names match in any letter case.

use std::cell::RefCell;
use std::collections::BTreeSet;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Properties, Property, from_ron, to_ron_line};
use tabor_formats::units::Count;

use super::names;
use super::xml::{Element, is_in_xml};

/// More are mostly one mistake, repeated.
const MAX_WARNINGS: usize = 20;

/// What looks meant but is not understood. Each is said once.
#[derive(Default)]
pub struct Warnings(RefCell<(Vec<Diagnostic>, BTreeSet<String>)>);

impl Warnings {
    pub fn add(&self, cause: impl Into<Diagnostic>) {
        let cause = cause.into();
        let (all, said) = &mut *self.0.borrow_mut();
        if said.insert(cause.message.clone()) && all.len() < MAX_WARNINGS {
            all.push(cause.into_warning());
        }
    }

    pub fn take(&self) -> Vec<Diagnostic> {
        let (mut all, said) = self.0.take();
        if said.len() > all.len() {
            let more = Count(said.len() - all.len(), "more warning");
            all.push(Diagnostic::new(format!("{more} will show once these are mended")).into_warning());
        }
        all
    }
}

/// In lower case, with `_` between its words.
pub fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

pub fn parse_value(name: &str, kind: &str, text: &str, warnings: &Warnings) -> Option<Property> {
    let value = match kind {
        "bool" => as_flag(text).map(Property::Flag),
        "int" | "object" => text.trim().parse().ok().map(Property::Integer),
        "float" => text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Property::Number),
        "class" | "list" => {
            warnings
                .add(format!("the property {name:.40?} is a {kind}, which a game cannot read; it is kept for Tiled"));
            return None;
        }
        _ => return Some(Property::Text(text.into())),
    };
    if value.is_none() {
        warnings.add(format!("the property {name:.40?} is {text:.40?}, which is no {kind}; it is read as a text"));
    }
    value.or_else(|| Some(Property::Text(text.into())))
}

pub fn read(owner: &Element, warnings: &Warnings) -> Properties {
    let read_one = |property: &Element| {
        let name = property.own_name();
        let text = property.get("value").unwrap_or(&property.text);
        Some((name.to_owned(), parse_value(name, property.get("type").unwrap_or_default(), text, warnings)?))
    };
    owner.all("properties").flat_map(|list| list.all("property")).filter_map(read_one).collect()
}

pub fn get<'a>(properties: &'a Properties, name: &str) -> Option<&'a Property> {
    properties.get(name).or_else(|| properties.iter().find(|(key, _)| plain_name(key) == name).map(|(_, value)| value))
}

pub fn take(properties: &mut Properties, name: &str) -> Option<String> {
    let value = get(properties, name)?.to_string();
    properties.retain(|key, _| plain_name(key) != name);
    Some(value)
}

/// Old files have only texts.
fn as_flag(text: &str) -> Option<bool> {
    match &text.trim().to_lowercase()[..] {
        "true" | "1" | "1.0" | "yes" => Some(true),
        "false" | "0" | "0.0" | "no" | "" => Some(false),
        _ => None,
    }
}

/// By the first of `names` that is there.
pub fn flag(properties: &Properties, names: &[&str], warnings: &Warnings) -> Option<bool> {
    let (name, value) = names.iter().find_map(|name| Some((name, get(properties, name)?.to_string())))?;
    if as_flag(&value).is_none() {
        warnings.add(
            Diagnostic::new(format!("the property `{name}` is {value:.40?}, which counts as false"))
                .with_help("use true or false"),
        );
    }
    Some(as_flag(&value) == Some(true))
}

/// Warns of names that are one slip away from one of `known`.
pub fn check_names(properties: &Properties, known: &[&str], warnings: &Warnings) {
    for name in properties.keys().map(|name| plain_name(name)).filter(|name| !known.contains(&&name[..])) {
        if let Some(meant) = known.iter().find(|known| known.len() > 6 && strsim::osa_distance(known, &name) == 1) {
            warnings.add(
                Diagnostic::new(format!("the property `{name}` means nothing to Tabor"))
                    .with_help(format!("did you mean `{meant}`?")),
            );
        }
    }
}

/// `properties` as Tiled can keep them. Those that it would change, or that have one of the `reserved` names, go into one text.
pub fn spelt(properties: &Properties, reserved: &[&str]) -> Properties {
    let is_awkward = |(name, value): &(String, Property)| {
        let is_changed = match value {
            Property::Integer(number) => i32::try_from(*number).is_err(),
            Property::Number(number) => !number.is_finite(),
            _ => !name.chars().chain(value.to_string().chars()).all(|letter| is_in_xml(letter) && letter != '\r'),
        };
        is_changed || reserved.contains(&&plain_name(name)[..]) || plain_name(name).starts_with("tabor_")
    };
    let (awkward, mut plain): (Properties, Properties) = properties.clone().into_iter().partition(is_awkward);
    if !awkward.is_empty() {
        plain.insert(names::PROPERTIES.into(), Property::Text(to_ron_line(&awkward)));
    }
    plain
}

/// Undoes [`spelt`].
pub fn unspelt(mut properties: Properties) -> Properties {
    let awkward = get(&properties, names::PROPERTIES).and_then(|text| from_ron::<Properties>(&text.to_string()));
    if let Some(awkward) = awkward {
        take(&mut properties, names::PROPERTIES);
        properties.extend(awkward);
    }
    properties
}

/// A text keeps the type that it had, such as a colour or a file.
fn set_value(property: &mut Element, value: &Property) {
    let kind = match value {
        Property::Flag(_) => "bool",
        Property::Integer(_) if property.get("type") == Some("object") => "object",
        Property::Integer(_) => "int",
        Property::Number(_) => "float",
        _ => property.get("type").filter(|kind| ["color", "file"].contains(kind)).unwrap_or("string"),
    };
    let kind = kind.to_owned();
    if kind != property.get("type").unwrap_or("string") {
        property.set("type", kind);
        property.attributes.retain(|(name, _)| name != "propertytype");
    }
    let text = value.to_string();
    (property.text, property.children) = Default::default();
    if text.contains('\n') && !text.trim().is_empty() {
        property.attributes.retain(|(name, _)| name != "value");
        property.text = text;
    } else {
        property.set("value", text);
    }
}

/// The `properties` element of `owner`, with what differs between `old` and `new` changed and all else as it was.
pub fn changed(owner: &Element, old: &Properties, new: &Properties) -> Element {
    let mut list = owner.child("properties").cloned().unwrap_or_else(|| Element::new("properties"));
    list.text.clear();
    // The file may spell one of Tabor's names in another letter case.
    let place_of = |list: &Element, name: &str| {
        let other_spelling = |own: &str| plain_name(own) == name && !old.contains_key(own) && !new.contains_key(own);
        list.children.iter().position(|property| property.own_name() == name || other_spelling(property.own_name()))
    };
    for name in old.keys().filter(|name| !new.contains_key(*name)) {
        if let Some(place) = place_of(&list, name) {
            list.children.remove(place);
        }
    }
    for (name, value) in new.iter().filter(|(name, value)| old.get(*name) != Some(value)) {
        let place = place_of(&list, name).unwrap_or_else(|| {
            list.children.push(Element::new("property").with("name", name));
            list.children.len() - 1
        });
        set_value(&mut list.children[place], value);
    }
    list
}

/// Changes `owner` as [`changed`] says.
pub fn change(owner: &mut Element, old: &Properties, new: &Properties) {
    let list = changed(owner, old, new);
    owner.children.retain(|child| child.name != "properties");
    owner.text.clear();
    owner.children.splice(..0, Some(list).filter(|list| !list.children.is_empty()));
}

pub fn with_properties(mut owner: Element, properties: &Properties) -> Element {
    change(&mut owner, &Properties::new(), properties);
    owner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warnings_past_the_limit_are_counted() {
        let warnings = Warnings::default();
        for number in (0..MAX_WARNINGS + 3).chain(0..MAX_WARNINGS + 3) {
            warnings.add(format!("fault {number}"));
        }
        let all = warnings.take();
        assert_eq!(all.len(), MAX_WARNINGS + 1);
        assert!(all[MAX_WARNINGS].message.starts_with("3 more warnings"));
    }
}
