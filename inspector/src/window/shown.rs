//! The frames on show: those of a pack, or the draft of a sprite.

use tabor_formats::pack::{Animation, Pack};
use tabor_packer::editing::Draft;

use crate::pack::{PackReport, loose_frames};

/// A compressed pack, which can tell where its bytes go.
pub struct OpenPack {
    pub pack: Pack,
    pub report: PackReport,
    pub facts: PackFacts,
    /// A frame for each key of the dictionary.
    pub keys: Vec<usize>,
}

/// What takes a pass over all frames to tell.
pub struct PackFacts {
    /// The frames in no animation.
    pub loose: Vec<usize>,
    pub has_team_colour: bool,
    pub has_shadows: bool,
}

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub pack: &'a Pack,
    pub facts: &'a PackFacts,
    /// The same frames compressed, unless that is still being done.
    pub packed: Option<&'a OpenPack>,
    /// Set if it is art that a recipe can change.
    pub draft: Option<&'a Draft>,
}

impl PackFacts {
    pub fn new(pack: &Pack) -> Self {
        Self {
            loose: loose_frames(pack).map(|frame| frame.index()).collect(),
            has_team_colour: pack.frames().any(|frame| frame.takes_team_colour()),
            has_shadows: pack.frames().any(|frame| frame.shadow().is_some()),
        }
    }
}

impl OpenPack {
    pub fn new(pack: Pack) -> Self {
        let mut keys: Vec<(u32, usize)> = pack
            .frames()
            .filter(|frame| !frame.is_mirrored())
            .filter_map(|frame| Some((frame.image().key?, frame.index())))
            .collect();
        keys.sort_unstable();
        keys.dedup_by_key(|(key, _)| *key);
        let keys = keys.into_iter().map(|(_, frame)| frame).collect();
        Self { report: PackReport::new(&pack), facts: PackFacts::new(&pack), keys, pack }
    }

    pub fn shown(&self) -> Shown<'_> {
        Shown { pack: &self.pack, facts: &self.facts, packed: Some(self), draft: None }
    }
}

impl<'a> Shown<'a> {
    /// An animation's name without its sprite's.
    pub fn short_name(self, animation: &'a Animation) -> &'a str {
        self.draft.map_or(&animation.name, |draft| draft.entry_name(animation))
    }
}
