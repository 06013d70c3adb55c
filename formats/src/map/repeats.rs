//! Finds the properties that a map source gives twice. Such a map opens, and the last value counts.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use ron::value::RawValue;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::text::Text;

/// More are mostly one mistake, copied.
const MAX_REPORTED: usize = 20;

/// Each name that has come before, with its new value.
#[derive(Default)]
struct Repeats<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Repeats<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Repeats<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names and values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            if !seen.insert(name.clone()) {
                self.0.push((name, value));
            }
        }
        Ok(self)
    }
}

/// The map, or a thing on it.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Owner<'a> {
    properties: Option<&'a RawValue>,
    spot_profiles: Option<&'a RawValue>,
    starts: Vec<&'a RawValue>,
    save_positions: Vec<&'a RawValue>,
    walls: Vec<&'a RawValue>,
    bridges: Vec<&'a RawValue>,
    regions: Vec<&'a RawValue>,
    objects: Vec<&'a RawValue>,
}

fn find<'a>(source: &'a str, found: &mut Vec<(String, &'a RawValue)>) {
    // A struct may have its type's name in front.
    let unnamed = source.trim_start_matches(|c: char| c.is_alphanumeric());
    let owner: Owner = crate::text::ron_options().from_str(unnamed).unwrap_or_default();
    for entries in [owner.properties, owner.spot_profiles].into_iter().flatten() {
        found.extend(ron::from_str::<Repeats>(entries.get_ron()).unwrap_or_default().0);
    }
    for thing in [owner.starts, owner.save_positions, owner.walls, owner.bridges, owner.regions, owner.objects].concat()
    {
        if thing.get_ron().contains("properties") {
            find(thing.trim().get_ron(), found);
        }
    }
}

/// Warnings for the map source in `bytes`. A text that is no map source has none.
pub fn repeated_properties(path: &Path, bytes: &[u8]) -> Diagnostics {
    let Ok(text) = Text::decode(path, bytes) else { return Diagnostics::default() };
    let mut found = Vec::new();
    if let Ok(whole) = text.ron::<&RawValue>() {
        find(whole.trim().get_ron(), &mut found);
    }
    let locate = |(name, value): (String, &'_ RawValue)| {
        let cause = Diagnostic::new(format!("the property {name:?} is given twice, and only the last counts"));
        text.error_at(value.trim().get_ron(), cause.with_help("remove one")).into_warning()
    };
    found.into_iter().take(MAX_REPORTED).map(locate).collect()
}
