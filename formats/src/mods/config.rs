//! Settings, in layers: the defaults, the mods, the user's file, and the command line.

use std::path::Path;

use super::{FieldReader, Files, Mod, Node, NodeValue, Value};
use crate::diagnostic::{Diagnostics, unknown};
use crate::mods::CONFIG;

#[derive(Clone, Debug)]
pub struct Config(Node);

impl Default for Config {
    fn default() -> Self {
        Self(
            Node::parse("the defaults".as_ref(), "default", include_bytes!("config.ron"))
                .expect("the defaults are sound"),
        )
    }
}

impl Config {
    /// `user` need not exist. Each of `sets` is a name like `keys.pause`, and its value.
    pub fn load(mods: &[Mod], user: Option<&Path>, sets: &[(String, String)]) -> Result<Self, Diagnostics> {
        let usual = Self::default();
        let faults = FieldReader::default();
        let known = usual.values();
        let is_text = |name: &str| {
            known.iter().find(|(own, _)| own == name).map(|(_, node)| faults.value(node).try_text().is_some())
        };
        let of_mod =
            |own: &Mod| Some(Node::parse(&own.origin.join(CONFIG), &own.manifest.name, own.files.get(CONFIG)?));
        let of_user = |path: &Path| Node::parse(path, "user", &crate::text::read_text(path)?);
        let of_set = |(name, value): &(String, String)| {
            let node = |shape| Node {
                file: Path::new("--set").into(),
                line: 1,
                owner: "command line".into(),
                shape,
                ..Node::record("(")
            };
            let leaf =
                node(NodeValue::Plain(if is_text(name) == Some(true) { format!("{value:?}") } else { value.clone() }));
            Ok(name.rsplit('.').fold(leaf, |inner, part| node(NodeValue::Fields(vec![(part.into(), inner)]))))
        };
        let layers = mods
            .iter()
            .filter_map(of_mod)
            .chain(user.filter(|path| path.exists()).map(of_user))
            .chain(sets.iter().map(of_set));
        let layers: Vec<Node> = layers.filter_map(|layer| layer.map_err(|errors| faults.add(errors)).ok()).collect();
        for (name, node) in layers.iter().flat_map(Node::leaves) {
            let value = faults.value(node);
            match is_text(&name) {
                Some(true) => {
                    value.text();
                }
                Some(false) => {
                    value.whole(if name.starts_with("sound.") || name == "view.edge_width" {
                        0..=100
                    } else {
                        1..=100_000
                    });
                }
                None => {
                    value.fault(unknown("setting", &name, &known.iter().map(|(name, _)| &name[..]).collect::<Vec<_>>()))
                }
            }
        }
        faults.finish(Self(layers.into_iter().fold(usual.0.clone(), Node::merged)))
    }

    /// Each by its name, with where it is from.
    pub fn values(&self) -> Vec<(String, &Node)> {
        self.0.leaves()
    }

    fn read<T: Default>(&self, name: &str, read: fn(Value) -> T) -> T {
        let node = name.split('.').try_fold(&self.0, |node, part| node.field(part));
        node.map(|node| read(FieldReader::default().value(node))).unwrap_or_default()
    }

    /// Whether no mod, file or flag sets it.
    pub fn is_default(&self, name: &str) -> bool {
        self.read(name, |value| &*value.node.owner == "default")
    }

    pub fn text(&self, name: &str) -> String {
        self.read(name, |value| value.text())
    }

    /// The scenario to play when none is named. If the mods lack the default one, it is their first.
    pub fn scenario(&self, files: &Files) -> String {
        let chosen = self.text("game.scenario");
        let is_missing =
            chosen == Self::default().text("game.scenario") && files.get(&format!("scenarios/{chosen}.ron")).is_none();
        files.names("scenarios", ".ron").next().filter(|_| is_missing).map_or(chosen, String::from)
    }

    pub fn number(&self, name: &str) -> i32 {
        self.read(name, |value| value.whole(0..=i32::MAX))
    }
}
