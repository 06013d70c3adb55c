//! Which mod gave each file and each field, and where mods conflict.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::mods::{CONFIG, Files, MANIFEST, Node, PATCH_ENDING};

#[derive(Serialize)]
struct Listed {
    name: String,
    version: String,
    origin: String,
    hash: String,
}

#[derive(Serialize)]
struct FieldReport {
    name: String,
    value: String,
    #[serde(rename = "mod")]
    owner: String,
    file: String,
    line: usize,
}

#[derive(Serialize)]
struct FileReport {
    path: String,
    #[serde(rename = "mod")]
    owner: String,
    /// The earlier mods that had it too.
    replaces: Vec<String>,
    patched_by: Vec<String>,
    fields: Vec<FieldReport>,
}

/// Two mods change one thing, and neither knows of the other. The later one wins.
#[derive(Serialize)]
struct Conflict {
    path: String,
    field: Option<String>,
    mods: [String; 2],
}

#[derive(Serialize)]
pub struct ModReport {
    kind: &'static str,
    /// In load order.
    mods: Vec<Listed>,
    files: Vec<FileReport>,
    conflicts: Vec<Conflict>,
}

fn depends_on(files: &Files, later: &str, earlier: &str) -> bool {
    let mut needed = BTreeSet::from([later]);
    for own in files.mods.iter().rev() {
        if needed.contains(&own.manifest.name[..]) {
            needed.extend(own.manifest.dependencies.keys().map(String::as_str));
        }
    }
    needed.contains(earlier) || earlier == files.mods[0].manifest.name
}

/// The fields that a patch sets. Those that only add to a list or take from it combine with any other.
fn set_by(patch: &Node) -> Vec<(String, &Node)> {
    patch.leaves().into_iter().filter(|(_, node)| node.as_edit().is_none()).collect()
}

impl ModReport {
    /// Of the files that any but the first mod touch; or of `only`, with all its fields.
    pub fn new(files: &Files, only: Option<&str>) -> Result<Self, Diagnostics> {
        let only = only.map(Files::key);
        if let Some(path) = &only
            && files.get(path).is_none()
        {
            return Err(files.missing(path).into());
        }
        let mut givers: BTreeMap<String, Vec<(&str, Option<Node>)>> = BTreeMap::new();
        for own in &files.mods {
            for path in own.manifest.deletes.iter() {
                givers.entry(Files::key(path)).or_default().push((&own.manifest.name, None));
            }
            for (path, bytes) in
                own.files.iter().filter(|(path, _)| path.contains('/') && ![MANIFEST, CONFIG].contains(&&path[..]))
            {
                let (path, patch) = match Files::key(path).strip_suffix(PATCH_ENDING) {
                    Some(stem) => {
                        (format!("{stem}.ron"), Some(Node::parse(&own.origin.join(path), &own.manifest.name, bytes)?))
                    }
                    None => (Files::key(path), None),
                };
                givers.entry(path).or_default().push((&own.manifest.name, patch));
            }
        }
        let is_wanted = |path: &String, givers: &[(&str, _)]| match &only {
            Some(only) => only == path,
            None => files.mods.len() == 1 || givers.iter().any(|(owner, _)| *owner != files.mods[0].manifest.name),
        };
        let mut entries = Vec::new();
        let mut conflicts = Vec::new();
        for (path, givers) in givers.iter().filter(|(path, givers)| is_wanted(path, givers)) {
            let pairs = givers
                .iter()
                .enumerate()
                .flat_map(|(place, later)| givers[..place].iter().map(move |earlier| (earlier, later)));
            for (earlier, later) in pairs.filter(|(earlier, later)| !depends_on(files, later.0, earlier.0)) {
                let clashes = |(name, node): &(String, &Node)| {
                    earlier
                        .1
                        .iter()
                        .flat_map(set_by)
                        .any(|(other, old)| other == *name && old.to_string() != node.to_string())
                };
                let fields = later.1.as_ref().map_or(vec![None], |patch| {
                    set_by(patch).into_iter().filter(clashes).map(|(name, _)| Some(name)).collect()
                });
                conflicts.extend(fields.into_iter().map(|field| Conflict {
                    path: path.clone(),
                    field,
                    mods: [earlier.0.into(), later.0.into()],
                }));
            }
            let Some((file, patches)) = files.layers(path).split_first() else { continue };
            let is_definition =
                path.ends_with(".ron") && !path.ends_with(".map.ron") && (only.is_some() || !patches.is_empty());
            let definition = is_definition.then(|| files.definition(path)).transpose()?;
            let leaves = definition
                .iter()
                .flat_map(Node::leaves)
                .filter(|(_, node)| only.is_some() || *node.owner != file.owner);
            let field = |(name, node): (String, &Node)| FieldReport {
                name,
                value: node.to_string(),
                owner: node.owner.to_string(),
                file: node.file.display().to_string(),
                line: node.line,
            };
            let earlier =
                givers.iter().take_while(|(owner, _)| *owner != file.owner).filter(|(_, patch)| patch.is_none());
            entries.push(FileReport {
                path: path.clone(),
                owner: file.owner.clone(),
                replaces: earlier.map(|(owner, _)| (*owner).into()).collect(),
                patched_by: patches.iter().map(|patch| patch.owner.clone()).collect(),
                fields: leaves.map(field).collect(),
            });
        }
        let listed = |own: &tabor_formats::mods::Mod| Listed {
            name: own.manifest.name.clone(),
            version: own.manifest.version.to_string(),
            origin: own.origin.display().to_string(),
            hash: format!("{:016x}", own.hash()),
        };
        Ok(Self { kind: "mod", mods: files.mods.iter().map(listed).collect(), files: entries, conflicts })
    }
}

impl fmt::Display for ModReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mods: Vec<String> = self.mods.iter().map(|own| format!("{} {}", own.name, own.version)).collect();
        write!(f, "mods, in load order: {}", mods.join(", "))?;
        for FileReport { path, owner, replaces, patched_by, fields } in &self.files {
            let list = |words: &str, names: &[String]| {
                if names.is_empty() { String::new() } else { format!(", {words} {}", names.join(" and ")) }
            };
            write!(
                f,
                "\n  {path}: from {owner}{}{}",
                list("in place of that of", replaces),
                list("patched by", patched_by)
            )?;
            for it in fields.iter() {
                write!(f, "\n      {} = {}  from {} ({}:{})", it.name, it.value, it.owner, it.file, it.line)?;
            }
        }
        for Conflict { path, field, mods: [earlier, later] } in &self.conflicts {
            let field = field.as_ref().map_or(String::new(), |field| format!("`{field}` of "));
            write!(f, "\nconflict: {earlier} and {later} both change {field}{path}; {later} wins")?;
        }
        Ok(())
    }
}
