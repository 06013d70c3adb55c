//! What a Tiled map would lose if another were written over it.

use std::collections::BTreeMap;

use tabor_formats::units::Count;

use super::read::layers::leaves;
use super::xml::{Document, Element};
use super::{ReadOptions, names};

/// How many of each thing a map has that Tabor did not put there, by what the thing is called.
fn inventory(document: &Document) -> BTreeMap<(&'static str, String), usize> {
    let reading = document.read(ReadOptions { allows_missing: true, ..ReadOptions::default() }).ok();
    let mut found = BTreeMap::new();
    if reading.as_ref().is_some_and(|reading| reading.map.tiles.is_none()) {
        return found;
    }
    let mut add = |what: &'static str, which: String, count: usize| *found.entry((what, which)).or_default() += count;
    let own_properties = |owner: &Element| {
        let all = owner.all("properties").flat_map(|list| list.all("property"));
        all.map(|property| property.own_name().to_owned())
            .filter(|name| !name.starts_with("tabor_"))
            .collect::<Vec<_>>()
    };
    for tileset in document.root.all("tileset") {
        let file = tileset.get("source").and_then(|source| source.rsplit(['/', '\\']).next());
        let is_own = tileset.descendants().iter().any(|element| element.own_name() == names::TERRAIN);
        add("tileset", format!("{:?}", file.unwrap_or(tileset.own_name())), usize::from(!is_own));
    }
    for name in own_properties(&document.root) {
        add("property", format!("{name:?} of the map"), 1);
    }
    for (place, layer) in leaves(&document.root).iter().map(|leaf| leaf.element).enumerate() {
        let read = reading.as_ref().map(|reading| reading.layers.iter().find(|read| read.source == Some(place as u32)));
        let is_own = reading.as_ref().is_some_and(|reading| {
            read.flatten().is_none()
                && reading
                    .terrain_layers
                    .iter()
                    .chain(&reading.terrain_picture)
                    .chain(&reading.own_layer)
                    .any(|&own| own == place)
        });
        if is_own {
            continue;
        }
        let name = format!("{:?}", layer.own_name());
        add("layer", name.clone(), 1);
        add("tile", format!("in {name}"), read.flatten().map_or(0, |read| read.tiles.placed().count()));
        add("object", format!("in {name}"), layer.all("object").count());
        for property in [layer].into_iter().chain(layer.all("object")).flat_map(own_properties) {
            add("property", format!("{property:?} in {name}"), 1);
        }
    }
    found
}

/// What `old` has that `new` does not, each in a few words. What Tabor itself wrote there does not count.
pub fn losses(old: &Document, new: &Document) -> Vec<String> {
    let (before, after) = (inventory(old), inventory(new));
    let is_lost =
        |key: &(&'static str, String)| before.get(key).copied().unwrap_or(0) > after.get(key).copied().unwrap_or(0);
    let describe = |(key, &count): (&(&'static str, String), &usize)| {
        let (what, which) = key;
        // A layer that goes takes all that is in it.
        let layer = which.rsplit_once("in \"").map(|(_, name)| ("layer", format!("\"{name}")));
        if !is_lost(key) || *what != "layer" && layer.is_some_and(|layer| is_lost(&layer)) {
            return None;
        }
        let lost = count - after.get(key).copied().unwrap_or(0);
        Some(if ["tile", "object"].contains(what) {
            format!("{} {which}", Count(lost, what))
        } else {
            format!("the {what} {which}")
        })
    };
    before.iter().filter_map(describe).collect()
}
