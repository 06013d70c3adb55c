//! `defaults.ron`: the fields that definitions get unless they give or inherit their own.

use tabor_formats::mods::{DEFAULTS, FieldReader, Files, Node, NodeValue};

/// The folders of definitions that can have defaults, and then two sorts of weapon.
const PARTS: [&str; 5] = ["units", "buildings", "scenarios", "guns", "mortars"];

pub struct Defaults(Option<Node>);

impl Defaults {
    pub fn read(files: &Files, faults: &FieldReader) -> Self {
        let (node, errors) = files.definition_despite_errors(DEFAULTS);
        faults.add(errors);
        if let Some(node) = &node {
            let mut fields = faults.value(node).fields();
            for part in PARTS {
                fields.entries(part);
            }
        }
        Self(node)
    }

    fn part(&self, name: &str) -> Option<Node> {
        self.0.as_ref()?.field(name).filter(|part| matches!(part.shape, NodeValue::Fields(_))).cloned()
    }

    /// For a weapon whose missile has no sprite.
    fn of_weapon(&self, weapon: &Node) -> Option<Node> {
        let reader = FieldReader::default();
        let missile = reader.value(weapon).field("missile").filter(|missile| missile.field("sprite").is_none())?;
        let has_blast = missile.field("blast").is_some_and(|blast| blast.decimal(0..=16) > 0);
        self.part(if has_blast { "mortars" } else { "guns" })
    }

    /// Lays them under `node`, which is a definition of `folder`.
    pub fn apply(&self, folder: &str, node: &mut Node) {
        lay_under(self.part(folder), node);
        if let NodeValue::Fields(fields) = &mut node.shape
            && let Some((_, weapon)) = fields.iter_mut().find(|(name, _)| name == "weapon")
        {
            lay_under(self.of_weapon(weapon), weapon);
        }
    }
}

/// `node` keeps its file and its line, for errors to name.
fn lay_under(defaults: Option<Node>, node: &mut Node) {
    if let Some(defaults) = defaults {
        node.shape = defaults.merged(node.clone()).shape;
    }
}
