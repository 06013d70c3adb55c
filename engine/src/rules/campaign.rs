//! Campaigns: scenarios that are played in turn.

use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{properties, title};

#[derive(Debug)]
pub struct Campaign {
    pub name: String,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    /// Places in the rules' scenarios.
    pub missions: Vec<usize>,
}

impl Campaign {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        let missions = fields.need("missions").map(Value::list).unwrap_or_default();
        Self {
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            missions: missions.into_iter().filter_map(|name| name.choice("scenario", &catalogue.scenarios)).collect(),
        }
    }
}
