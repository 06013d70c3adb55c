//! The settings of a pack.

use std::path::PathBuf;

use tabor_formats::pack::Profile;

use crate::{ScaleFilter, Sheet, TeamColours};

/// How to pack.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether to favour size or speed of decoding.
    pub profile: Profile,
    /// Keep colour under alpha 0, for additive effects.
    pub keep_hidden: bool,
    /// Cut each image file into frames.
    pub sheet: Option<Sheet>,
    /// Make this red, green and blue clear in each image file, for art with no alpha.
    pub colour_key: Option<[u8; 3]>,
    /// The colours that stand for the team's, in art whose recipe names none. The first 256 count.
    pub team_colours: Vec<TeamColours>,
    /// Bring the art down to one palette of so many colours, from 2 to 4,096. Colour under alpha 0 is lost.
    pub colours: Option<u16>,
    /// Resize the art by this factor, from 1/64 to 64. Pivots and markers are scaled along.
    pub scale: Option<f64>,
    /// How [`Self::scale`] finds the new pixels.
    pub scale_filter: ScaleFilter,
    /// Leave out the files and folders that match one of these patterns, like `*.psd` or `units/old/**`.
    pub exclude: Vec<String>,
    /// Files that are no sources, since an earlier run of the same job wrote them.
    #[doc(hidden)]
    pub own_outputs: Vec<PathBuf>,
    /// For a mod's art: recipes outside this folder give no defaults.
    #[doc(hidden)]
    pub defaults_within: Option<PathBuf>,
    /// For a mod's art: even a false animation that the first release found can still be found by its name.
    #[doc(hidden)]
    pub keeps_all_aliases: bool,
}
