//! Every definition by name, with what it inherits laid under it.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::mods::{FieldReader, Fields, Files, Node, NodeValue, Value};

use super::KindId;

pub const FOLDERS: [&str; 5] = ["units", "buildings", "nations", "upgrades", "scenarios"];
const MAX_ANCESTORS: usize = 32;
/// The fields that are not passed on.
const OWN_FIELDS: [&str; 3] = ["inherits", "abstract", "title"];

pub struct Definition {
    pub name: String,
    pub folder: &'static str,
    pub node: Node,
    /// Its own name, and those of all that it inherits from.
    pub lineage: Vec<String>,
}

impl AsRef<str> for Definition {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

impl Definition {
    pub fn fields<'a>(&'a self, faults: &'a FieldReader) -> Fields<'a> {
        let mut fields = faults.value(&self.node).fields();
        fields.get("inherits");
        fields.get("abstract");
        fields
    }
}

/// Those that are `abstract` are left out.
pub struct Catalogue {
    pub kinds: Vec<Definition>,
    pub nations: Vec<Definition>,
    pub upgrades: Vec<Definition>,
    pub scenarios: Vec<Definition>,
}

fn entries(files: &Files, folder: &'static str, faults: &FieldReader) -> Vec<Definition> {
    let names: Vec<&str> = files.names(folder, ".ron").collect();
    let parse =
        |name: &&str| files.definition(&format!("{folder}/{name}.ron")).map_err(|errors| faults.add(errors)).ok();
    let nodes: Vec<Option<Node>> = names.iter().map(parse).collect();
    let field = |place: usize, name: &'static str| faults.value(nodes[place].as_ref()?).field(name);
    let entry = |place: usize| {
        let mut chain = vec![place];
        while let Some(parent) = field(chain[chain.len() - 1], "inherits") {
            let Some(found) = parent.choice("definition", &names) else { break };
            if chain.contains(&found) || chain.len() > MAX_ANCESTORS {
                parent.fault(format!("it inherits from itself, or from more than {MAX_ANCESTORS} others"));
                break;
            }
            chain.push(found);
        }
        let passed_on = |mut node: Node| {
            if let NodeValue::Fields(fields) = &mut node.shape {
                fields.retain(|(name, _)| !OWN_FIELDS.contains(&&name[..]));
            }
            node
        };
        let own = nodes[place].clone()?;
        let ancestors = chain[1..].iter().rev().filter_map(|&ancestor| nodes[ancestor].clone().map(passed_on));
        let merged = ancestors.chain([own.clone()]).reduce(Node::merged)?;
        let lineage = chain.iter().map(|&link| names[link].to_owned()).collect();
        Some(Definition { name: names[place].into(), folder, node: Node { shape: merged.shape, ..own }, lineage })
    };
    (0..names.len()).filter(|&place| !field(place, "abstract").is_some_and(Value::flag)).filter_map(entry).collect()
}

impl Catalogue {
    pub fn new(files: &Files, faults: &FieldReader) -> Self {
        let [mut kinds, buildings, nations, upgrades, scenarios] = FOLDERS.map(|folder| entries(files, folder, faults));
        for twin in buildings.iter().filter(|building| kinds.iter().any(|unit| unit.name == building.name)) {
            faults.value(&twin.node).fault(Diagnostic::new("a unit has this name too").with_help("rename one"));
        }
        kinds.extend(buildings);
        Self { kinds, nations, upgrades, scenarios }
    }

    /// The kind called `name`, which must be one of `folder` if that is given.
    pub fn kind(&self, at: Value, name: &str, folder: Option<&str>) -> Option<KindId> {
        let is_wanted = |entry: &&Definition| folder.is_none_or(|folder| entry.folder == folder);
        let wanted: Vec<&Definition> = self.kinds.iter().filter(is_wanted).collect();
        at.find(folder.map_or("unit or building", |folder| folder.trim_end_matches('s')), name, &wanted)?;
        self.kinds.iter().position(|entry| entry.name == name).map(|index| KindId(index as i32))
    }

    pub fn kinds_in(&self, list: Vec<Value>, folder: &str) -> Vec<KindId> {
        list.into_iter().filter_map(|name| self.kind(name, &name.text(), Some(folder))).collect()
    }

    /// Kinds with how many of each.
    pub fn counts(&self, entries: Vec<(&str, Value)>, folder: Option<&str>, most: i32) -> Vec<(KindId, i32)> {
        let count = |(name, count): (&str, Value)| Some((self.kind(count, name, folder)?, count.whole(0..=most)));
        entries.into_iter().filter_map(count).collect()
    }

    pub fn upgrades_in(&self, list: Vec<Value>) -> Vec<usize> {
        list.into_iter().filter_map(|name| name.choice("upgrade", &self.upgrades)).collect()
    }

    /// The kinds that are called `name` or inherit from it.
    pub fn family(&self, at: Value, name: &str) -> Vec<KindId> {
        let mut known: Vec<&String> = self.kinds.iter().flat_map(|entry| &entry.lineage).collect();
        known.sort_unstable();
        known.dedup();
        at.find("unit or building", name, &known);
        let kin = self.kinds.iter().zip(0..).filter(|(entry, _)| entry.lineage.iter().any(|own| own == name));
        kin.map(|(_, index)| KindId(index)).collect()
    }
}
