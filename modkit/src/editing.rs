//! Changing a RON file that a person may have written.

use std::path::Path;

use tabor_formats::diagnostic::Diagnostics;
use tabor_formats::files::write_back;
use tabor_formats::mods::Node;
use tabor_formats::text::{Text, read_text};
use tabor_maps::comments::carry_comments;

/// `text` with the comments, the line ends and the byte order mark of the file `old`.
pub fn rewritten(path: &Path, old: &[u8], text: &str) -> Vec<u8> {
    Text::decode(path, old).map_or(text.into(), |old| old.encode_alike(&carry_comments(&old.text, text)))
}

/// A file that does not exist starts with no fields.
pub fn edit_file(path: &Path, change: impl FnOnce(&mut Node)) -> Result<(), Diagnostics> {
    let old = if path.exists() { read_text(path)? } else { b"()".into() };
    let mut node = Node::parse(path, "", &old)?;
    change(&mut node);
    Ok(write_back(path, &rewritten(path, &old, &node.to_ron()))?)
}

/// `name` is like `keys.pause`.
pub fn store_setting(config_file: &Path, name: &str, value: Node) -> Result<(), Diagnostics> {
    let (group, field) = name.split_once('.').unwrap_or_default();
    edit_file(config_file, |all| {
        let changed = all.field(group).cloned().unwrap_or(Node::record("(")).with(field, value);
        all.set(group, Some(changed));
    })
}
