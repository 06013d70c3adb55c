//! Resources: how they are gathered, and what running out does.

use tabor_formats::mods::{Fields, Value};

use super::catalogue::{Catalogue, Definition};
use super::{properties, ticks, title};

/// Where a resource comes among the others, unless it says.
pub(super) const LAST: i32 = 1000;

#[derive(Debug)]
pub struct Resource {
    pub name: String,
    pub title: String,
    pub description: String,
    pub properties: serde_json::Value,
    pub icon: Option<String>,
    /// Ticks of work for one load.
    pub gather_time: i32,
    /// Otherwise a load goes into the stock where it is gathered.
    pub is_carried: bool,
    /// Per cent of their health that those who lack it lose each second.
    pub shortage_damage: i32,
    pub shortage_message: String,
}

impl Resource {
    pub(super) fn read(entry: &Definition, mut fields: Fields, catalogue: &Catalogue) -> Self {
        // The catalogue uses these two.
        fields.whole("order", 0..=LAST, LAST);
        fields.flag("eaten");
        let mut shortage = fields.get("shortage").map(Value::fields);
        Self {
            name: entry.name.clone(),
            title: title(&mut fields, &entry.name),
            description: fields.text("description", ""),
            properties: properties(&mut fields),
            icon: catalogue.media.sprite(fields.get("icon")),
            gather_time: ticks(fields.decimal("gather_time", 0..=3600, 8000)),
            is_carried: fields.get("carried").is_none_or(Value::flag),
            shortage_damage: shortage.as_mut().map_or(0, |shortage| shortage.whole("damage", 0..=100, 0)),
            shortage_message: shortage.as_mut().map_or(String::new(), |shortage| shortage.text("message", "")),
        }
    }
}
