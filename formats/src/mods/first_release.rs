//! The resources, effects and defaults that the first release had built in. Its saves, its replays and mods of that
//! time named `base` have no such files, and get these.

use std::borrow::Cow;
use std::path::Path;
use std::sync::LazyLock;

use super::{Mod, ModFile, Node, NodeValue};

/// No mod owns them, so no mod is asked for the icons that they name.
const OWNER: &str = "the first release";

static FILES: LazyLock<Vec<(String, ModFile)>> = LazyLock::new(|| {
    let origin = Path::new(OWNER);
    let Ok(Node { shape: NodeValue::Fields(files), .. }) =
        Node::parse(origin, OWNER, include_bytes!("first_release.ron"))
    else {
        unreachable!("the tests read it");
    };
    let file = |(path, node): (String, Node)| {
        let bytes = Cow::<[u8]>::from(node.to_string().into_bytes()).into();
        let file = ModFile { owner: OWNER.into(), origin: origin.join(&path), bytes };
        (path, file)
    };
    files.into_iter().map(file).collect()
});

/// The files that lie under `mods`, each with its path.
pub fn files_under(mods: &[Mod]) -> &'static [(String, ModFile)] {
    let has_resources = |own: &Mod| own.files.keys().any(|path| path.starts_with("resources/"));
    let is_newer = mods.iter().any(|own| own.manifest.is_standalone) || mods.first().is_none_or(has_resources);
    if is_newer { &[] } else { &FILES }
}
