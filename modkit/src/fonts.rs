//! The fonts that a mod ships, for the letters that the window's own lack.

use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::media::{Media, MediaFile};

const MAX_BYTES: usize = 64 << 20;
const BUILT_IN: [&[u8]; 3] =
    [epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::NOTO_EMOJI_REGULAR, epaint_default_fonts::EMOJI_ICON];

/// Of a collection, the first font. An error names the file.
pub fn open(file: &MediaFile) -> Result<FontRef<'_>, Diagnostic> {
    if file.bytes.len() > MAX_BYTES {
        return Err(Diagnostic::at(
            &file.origin,
            format!("the font is larger than the limit of {} MiB", MAX_BYTES >> 20),
        ));
    }
    let is_whole = |font: &FontRef| {
        font.table_directory().table_records().iter().all(|table| font.table_data(table.tag()).is_some())
            && font.head().is_ok_and(|head| head.units_per_em() > 0)
            && font.charmap().has_map()
    };
    FontRef::from_index(&file.bytes, 0).ok().filter(is_whole).ok_or_else(|| {
        Diagnostic::at(&file.origin, "the font is damaged, or is no font").with_help("use a TrueType or OpenType file")
    })
}

/// The characters that the window can show with the fonts of some mods.
pub struct Coverage<'a>(Vec<skrifa::charmap::Charmap<'a>>);

impl<'a> Coverage<'a> {
    pub fn new(media: &'a Media) -> Self {
        let built_in = BUILT_IN.into_iter().filter_map(|bytes| FontRef::new(bytes).ok());
        Self(
            built_in
                .chain(media.fonts.values().filter_map(|file| open(file).ok()))
                .map(|font| font.charmap())
                .collect(),
        )
    }

    /// A warning, if a character of `text` would show as a box.
    pub fn fault_in(&self, text: &str) -> Option<Diagnostic> {
        let is_missing = |letter: &char| {
            !letter.is_ascii() && letter.is_alphanumeric() && self.0.iter().all(|font| font.map(*letter).is_none())
        };
        let cause = Diagnostic::new(format!("no font has the letter {:?}", text.chars().find(is_missing)?));
        Some(cause.with_help("put a font that has it in the mod's `fonts`").into_warning())
    }
}
