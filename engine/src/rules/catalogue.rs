//! Every definition by name, with what it inherits laid under it.

use std::collections::{BTreeMap, BTreeSet};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::{FieldReader, Fields, Files, Node, NodeValue, Value};

use super::defaults::Defaults;
use super::ids::{KindFamily, KindId, MAX_RESOURCES, Stock};
use super::media::MediaReferences;
use crate::state::MAX_AMOUNT;

pub const FOLDERS: [&str; 9] =
    ["units", "buildings", "nations", "upgrades", "scenarios", "resources", "abilities", "effects", "campaigns"];
const MAX_ANCESTORS: usize = 32;
/// The fields that are not passed on.
const OWN_FIELDS: [&str; 3] = ["inherits", "abstract", "title"];

/// How much of a definition could be read. What could not has had its error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Soundness {
    Whole,
    /// A patch to it is faulty, or something that it inherits from.
    Incomplete,
    Unreadable,
}

pub struct Definition {
    pub name: String,
    pub folder: &'static str,
    pub node: Node,
    /// Its own name, and those of all that it inherits from.
    pub lineage: Vec<String>,
    pub soundness: Soundness,
}

impl AsRef<str> for Definition {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

impl Definition {
    /// Reads it with `read`. If a part of it is missing, errors that may follow from that are left out.
    pub fn read<T>(&self, faults: &FieldReader, read: impl FnOnce(Fields) -> T) -> T {
        let own_faults = FieldReader::default();
        let mut fields = own_faults.value(&self.node).fields();
        fields.get("inherits");
        fields.get("abstract");
        let result = read(fields);
        if let Err(mut errors) = own_faults.finish(()) {
            errors.retain(|error| match self.soundness {
                Soundness::Whole => true,
                Soundness::Incomplete => !error.message.ends_with("is missing"),
                Soundness::Unreadable => false,
            });
            faults.add(errors);
        }
        result
    }
}

/// Those that are `abstract` are left out.
pub struct Catalogue {
    pub kinds: Vec<Definition>,
    pub nations: Vec<Definition>,
    pub upgrades: Vec<Definition>,
    pub scenarios: Vec<Definition>,
    /// By their `order`, and then by name.
    pub resources: Vec<Definition>,
    pub abilities: Vec<Definition>,
    pub effects: Vec<Definition>,
    pub campaigns: Vec<Definition>,
    /// The resource that units eat.
    pub eaten: Option<usize>,
    pub media: MediaReferences,
    ability_places: BTreeMap<String, usize>,
    effect_places: BTreeMap<String, usize>,
    unit_ids: BTreeMap<String, KindId>,
    building_ids: BTreeMap<String, KindId>,
    pub kind_ids: BTreeMap<String, KindId>,
    upgrade_places: BTreeMap<String, usize>,
    families: BTreeMap<String, KindFamily>,
}

/// A file with its patches. One that cannot be read stands as an empty one, so that what names it has no error.
fn parse(files: &Files, path: &str, faults: &FieldReader) -> (Node, Soundness) {
    let (node, errors) = files.definition_despite_errors(path);
    let soundness = if errors.is_empty() { Soundness::Whole } else { Soundness::Incomplete };
    faults.add(errors);
    node.map_or_else(|| (Node::empty(path.as_ref()), Soundness::Unreadable), |node| (node, soundness))
}

fn definitions(files: &Files, folder: &'static str, defaults: &Defaults, faults: &FieldReader) -> Vec<Definition> {
    let names: Vec<&str> = files.names(folder, ".ron").collect();
    let places: BTreeMap<String, usize> = names.iter().map(|name| (*name).to_owned()).zip(0..).collect();
    let (nodes, soundness): (Vec<Node>, Vec<Soundness>) =
        names.iter().map(|name| parse(files, &format!("{folder}/{name}.ron"), faults)).unzip();
    let field = |place: usize, name: &'static str| faults.value(&nodes[place]).field(name);
    let definition = |place: usize| {
        let mut chain = vec![place];
        let mut lacks_ancestor = false;
        while let Some(parent) = field(chain[chain.len() - 1], "inherits").filter(|_| !lacks_ancestor) {
            match parent.look_up("definition", &parent.word(), &places) {
                Some(found) if chain.contains(found) || chain.len() > MAX_ANCESTORS => {
                    parent.fault(format!("it inherits from itself, or from more than {MAX_ANCESTORS} others"));
                    // Every definition of a circle is in the chain by now.
                    lacks_ancestor = !chain.contains(found);
                    break;
                }
                Some(&found) => chain.push(found),
                None => lacks_ancestor = true,
            }
        }
        lacks_ancestor |= chain.iter().any(|&link| soundness[link] != Soundness::Whole);
        let passed_on = |&ancestor: &usize| {
            let mut node = nodes[ancestor].clone();
            if let NodeValue::Fields(fields) = &mut node.shape {
                fields.retain(|(name, _)| !OWN_FIELDS.contains(&&name[..]));
            }
            node
        };
        let own = nodes[place].clone();
        let inherited = chain[1..].iter().rev().map(passed_on).reduce(Node::merged);
        let shape = inherited.map_or(own.clone(), |inherited| inherited.merged(own.clone())).shape;
        let mut node = Node { shape, ..own };
        defaults.apply(folder, &mut node);
        Definition {
            name: names[place].into(),
            folder,
            node,
            lineage: chain.iter().map(|&link| names[link].to_owned()).collect(),
            soundness: soundness[place].max(if lacks_ancestor { Soundness::Incomplete } else { Soundness::Whole }),
        }
    };
    (0..names.len()).filter(|&place| !field(place, "abstract").is_some_and(Value::flag)).map(definition).collect()
}

impl Catalogue {
    pub fn new(files: &Files, faults: &FieldReader) -> Self {
        let defaults = Defaults::read(files, faults);
        let [units, buildings, nations, upgrades, scenarios, mut resources, abilities, effects, campaigns] =
            FOLDERS.map(|folder| definitions(files, folder, &defaults, faults));
        resources.sort_by_key(|entry| {
            faults
                .value(&entry.node)
                .field("order")
                .map_or(super::resource::LAST, |it| it.whole(0..=super::resource::LAST))
        });
        let eaten =
            resources.iter().position(|entry| faults.value(&entry.node).field("eaten").is_some_and(Value::flag));
        let names = |all: &[Definition]| all.iter().map(|entry| entry.name.clone()).collect::<Vec<_>>().into_iter();
        let unit_ids: BTreeMap<String, KindId> = names(&units).zip((0..).map(KindId)).collect();
        let building_ids: BTreeMap<String, KindId> =
            names(&buildings).zip((units.len() as i32..).map(KindId)).collect();
        for twin in buildings.iter().filter(|building| unit_ids.contains_key(&building.name)) {
            faults.value(&twin.node).fault(Diagnostic::new("a unit has this name too").with_help("rename one"));
        }
        let kind_ids = building_ids.clone().into_iter().chain(unit_ids.clone()).collect();
        let upgrade_places = names(&upgrades).zip(0..).collect();
        let kinds: Vec<Definition> = units.into_iter().chain(buildings).collect();
        let mut members: BTreeMap<String, Vec<KindId>> = BTreeMap::new();
        for (entry, id) in kinds.iter().zip((0..).map(KindId)) {
            for ancestor in &entry.lineage {
                members.entry(ancestor.clone()).or_default().push(id);
            }
        }
        let families = members.into_iter().map(|(name, members)| (name, KindFamily::new(members))).collect();
        Self {
            ability_places: names(&abilities).zip(0..).collect(),
            effect_places: names(&effects).zip(0..).collect(),
            media: MediaReferences::default(),
            kinds,
            nations,
            upgrades,
            scenarios,
            resources,
            abilities,
            effects,
            campaigns,
            eaten,
            unit_ids,
            building_ids,
            kind_ids,
            upgrade_places,
            families,
        }
    }

    pub fn resource(&self, at: Value, name: &str) -> Option<usize> {
        at.find("resource", name, &self.resources).filter(|&place| place < MAX_RESOURCES)
    }

    pub fn amounts(&self, fields: &mut Fields, name: &'static str, read: fn(Value) -> i32) -> Stock {
        let mut stock = Stock::default();
        for (name, amount) in fields.entries(name) {
            if let Some(place) = self.resource(amount, name) {
                stock[place] = read(amount);
            }
        }
        stock
    }

    pub fn stock(&self, fields: &mut Fields, name: &'static str) -> Stock {
        self.amounts(fields, name, |amount| amount.whole(0..=MAX_AMOUNT))
    }

    /// In thousandths.
    pub fn rates(&self, fields: &mut Fields, name: &'static str) -> Stock {
        self.amounts(fields, name, |amount| amount.decimal(0..=10_000))
    }

    pub fn effect(&self, field: Option<Value>) -> Option<usize> {
        field?.look_up("effect", &field?.word(), &self.effect_places).copied()
    }

    /// Each once, in the order of the list.
    pub fn abilities_in(&self, list: Vec<Value>) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        let places = list.into_iter().filter_map(|name| name.look_up("ability", &name.word(), &self.ability_places));
        places.copied().filter(|&place| seen.insert(place)).collect()
    }

    /// The kind called `name`, which must be one of `folder` if that is given.
    pub fn kind(&self, at: Value, name: &str, folder: Option<&str>) -> Option<KindId> {
        match folder {
            Some("units") => at.look_up("unit", name, &self.unit_ids),
            Some(_) => at.look_up("building", name, &self.building_ids),
            None => at.look_up("unit or building", name, &self.kind_ids),
        }
        .copied()
    }

    pub fn kinds_in(&self, list: Vec<Value>, folder: &str) -> Vec<KindId> {
        list.into_iter().filter_map(|name| self.kind(name, &name.try_text_or_fault()?, Some(folder))).collect()
    }

    /// Kinds with how many of each.
    pub fn counts(&self, entries: Vec<(&str, Value)>, folder: Option<&str>, most: i32) -> Vec<(KindId, i32)> {
        let count = |(name, count): (&str, Value)| Some((self.kind(count, name, folder)?, count.whole(0..=most)));
        entries.into_iter().filter_map(count).collect()
    }

    pub fn upgrades_in(&self, list: Vec<Value>) -> Vec<usize> {
        list.into_iter()
            .filter_map(|name| name.look_up("upgrade", &name.word(), &self.upgrade_places))
            .copied()
            .collect()
    }

    /// The kinds that are called `name` or inherit from it.
    pub fn family(&self, at: Value, name: &str) -> Option<KindFamily> {
        // What an incomplete kind inherits from is not known.
        if !self.families.contains_key(name) && self.kinds.iter().any(|entry| entry.soundness != Soundness::Whole) {
            return None;
        }
        at.look_up("unit or building", name, &self.families).cloned()
    }
}
