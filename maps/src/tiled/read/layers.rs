//! A Tiled map's layers, with what their groups pass on to them.

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::map::Properties;
use tabor_formats::map::tiles::{Blend, Depth, Group, Layer};

use super::{BLOCKING_NAMES, BLOCKING_PROPERTIES, Context};
use crate::tiled::names;
use crate::tiled::properties::{self, flag, plain_name};
use crate::tiled::xml::Element;

const ABOVE_NAMES: [&str; 6] = ["above", "over", "overhead", "foreground", "roof", "roofs"];
pub const DEPTHS: [(&str, Depth); 3] = [("below", Depth::Below), ("sorted", Depth::Sorted), ("above", Depth::Above)];
pub const BLENDS: [(&str, Blend); 13] = [
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColorDodge),
    ("color-burn", Blend::ColorBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

/// A layer that is no group.
#[derive(Clone)]
pub struct Leaf<'a> {
    pub element: &'a Element,
    /// From the outermost in.
    pub groups: Vec<&'a Element>,
}

/// In the file's order, which is from the bottom up.
pub fn leaves(holder: &Element) -> Vec<Leaf<'_>> {
    let mut found = Vec::new();
    for element in &holder.children {
        match &element.name[..] {
            "layer" | "objectgroup" | "imagelayer" => found.push(Leaf { element, groups: Vec::new() }),
            "group" => found.extend(leaves(element).into_iter().map(|mut leaf| {
                leaf.groups.insert(0, element);
                leaf
            })),
            _ => {}
        }
    }
    found
}

impl<'a> Leaf<'a> {
    /// Its groups, and then itself.
    pub fn path(&self) -> impl Iterator<Item = &'a Element> {
        self.groups.iter().copied().chain([self.element])
    }

    /// Its name and class, and those of its groups.
    fn plain_names(&self) -> impl Iterator<Item = String> {
        self.path().flat_map(|element| [element.get("name"), element.get("class")]).flatten().map(plain_name)
    }

    /// Whether it or one of its groups has such a name or class.
    pub fn is_called(&self, names: &[&str]) -> bool {
        self.plain_names().any(|own| names.iter().any(|name| plain_name(name) == own))
    }

    /// Whether its name says that it lies over the units. Such layers are often numbered, like `Over2`.
    pub fn is_called_above(&self) -> bool {
        let is_number = |letter: char| letter.is_ascii_digit() || letter == '_';
        self.plain_names().any(|own| ABOVE_NAMES.contains(&own.trim_end_matches(is_number)))
    }

    fn group(&self) -> Result<Option<Group>, Diagnostic> {
        let mut group = Group { names: Vec::new(), hidden: false, opacity: 1.0, offset: (0.0, 0.0) };
        for element in &self.groups {
            let (x, y): (f32, f32) = element.pair("offsetx", "offsety")?;
            group.names.push(element.own_name().into());
            group.hidden |= !element.flag("visible", true);
            group.opacity *= element.number("opacity", 1.0f32)?;
            group.offset = (group.offset.0 + x, group.offset.1 + y);
        }
        Ok(Some(group).filter(|_| !self.groups.is_empty()))
    }
}

fn has_blocking_word(name: &str) -> bool {
    let stems = ["collision", "collide", "blocking", "blocked", "obstacle", "impassable", "unwalkable"];
    let name = name.to_lowercase();
    stems.iter().any(|stem| name.contains(stem) || strsim::osa_distance(stem, &name) == 1 && stem.len() > 7)
}

impl Context {
    pub fn properties_of_layer(&self, leaf: &Leaf) -> Properties {
        let own =
            |element: &Element| self.classes.complete(element.get("class"), properties::read(element, &self.warnings));
        leaf.path().flat_map(own).collect()
    }

    /// All of a layer but what it holds. `blocking_layer` names the layer that blocks, in place of the usual names.
    pub fn layer(&self, leaf: &Leaf, place: usize, blocking_layer: Option<&str>) -> Result<Layer, Diagnostic> {
        let element = leaf.element;
        let properties = self.properties_of_layer(leaf);
        let name = element.own_name();
        let says_blocks = flag(&properties, &BLOCKING_PROPERTIES, &self.warnings);
        let blocks = says_blocks
            .unwrap_or_else(|| leaf.is_called(blocking_layer.as_ref().map_or(&BLOCKING_NAMES, std::slice::from_ref)));
        properties::check_names(&properties, &BLOCKING_PROPERTIES, &self.warnings);
        let looks_meant = leaf.path().map(Element::own_name).find(|name| has_blocking_word(name));
        if let Some(name) = looks_meant.filter(|_| !blocks && says_blocks.is_none() && blocking_layer.is_none()) {
            let help = "call it `collision`, give it the property `blocks`, or pass --blocking-layer";
            self.warnings.add(
                Diagnostic::new(format!("the layer {name:.40?} looks like a blocking layer, but is none"))
                    .with_help(help),
            );
        }
        let depth = properties::get(&properties, names::DEPTH)
            .and_then(|depth| self.choice("depth", &depth.to_string(), &DEPTHS));
        let multiply =
            |a: [u8; 4], b: [u8; 4]| std::array::from_fn(|i| (u32::from(a[i]) * u32::from(b[i]) / 255) as u8);
        // Image layers once had their offset in x and y.
        let has_old_offset = element.name == "imagelayer" && element.get("offsetx").is_none();
        Ok(Layer {
            name: name.into(),
            source: Some(place as u32),
            group: leaf.group()?,
            hidden: !element.flag("visible", true),
            opacity: element.number("opacity", 1.0f32)?.clamp(0.0, 1.0),
            offset: if has_old_offset { element.pair("x", "y")? } else { element.pair("offsetx", "offsety")? },
            tint: leaf.path().filter_map(|element| element.colour("tintcolor")).reduce(multiply),
            blend: element.given("mode").and_then(|mode| self.choice("blend mode", mode, &BLENDS)).unwrap_or_default(),
            depth: depth.unwrap_or(if leaf.is_called_above() { Depth::Above } else { Depth::Sorted }),
            blocks,
            colour: element.colour("color").map(|[red, green, blue, _]| [red, green, blue]),
            ..Layer::default()
        })
    }

    fn choice<T: Copy>(&self, what: &str, word: &str, words: &[(&str, T)]) -> Option<T> {
        let found = words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim()));
        if found.is_none() {
            self.warnings.add(unknown(what, word, &words.iter().map(|(known, _)| *known).collect::<Vec<_>>()));
        }
        found.map(|&(_, value)| value)
    }
}
