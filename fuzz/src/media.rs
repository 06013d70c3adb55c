//! A mod's sounds, fonts and translations.

use std::borrow::Cow;

use tabor_formats::media::{Media, MediaFile};
use tabor_modkit::language::Language;
use tabor_modkit::{fonts, sound};

const TRANSLATION: &str = r#"### A comment.
-realm = { $case ->
   *[plain] Reich
    [of] Reiches
}
a = { $count ->
    [one] Ein Mann des { -realm(case: "of") }
   *[other] { NUMBER($count, minimumFractionDigits: 1) } Männer { "{" } { b.description }
}
b = Titel
    .description = Über { $name }
"#;

fn file(bytes: &[u8]) -> MediaFile {
    MediaFile { owner: "m".into(), origin: "file".into(), bytes: Cow::<[u8]>::from(bytes.to_vec()).into() }
}

fn media(path: &str, bytes: &[u8]) -> Media {
    let mut media = Media::default();
    media.add(path, file(bytes));
    media
}

pub fn sound(input: &[u8]) -> bool {
    sound::decode(&file(input)).is_ok()
}

/// The Ogg file is the WAV file, encoded by `oggenc`.
pub fn sounds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../../samples/fantasy/sounds/tap.wav").into(), include_bytes!("tap.ogg").into()]
}

pub fn font(input: &[u8]) -> bool {
    _ = fonts::Coverage::new(&media("fonts/a.ttf", input)).fault_in("一丁𠀀");
    fonts::open(&file(input)).is_ok()
}

/// A font that has only the tables that Tabor reads.
pub fn fonts() -> Vec<Vec<u8>> {
    let bytes_of = |words: &[u32]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>();
    // One subtable of format 12, which gives glyphs 1 and 2 to the first two Chinese characters.
    let cmap = bytes_of(&[1, 0x0003_000a, 12, 0x000c_0000, 28, 0, 1, 0x4e00, 0x4e01, 1]);
    let mut head = bytes_of(&[0x0001_0000, 0, 0, 0x5f0f_3cf5, 1000]);
    head.resize(56, 0);
    let maxp = bytes_of(&[0x0000_5000, 0x0003_0000]);

    let tables = [(b"cmap", cmap), (b"head", head), (b"maxp", maxp)];
    let mut font = bytes_of(&[0x0001_0000, (tables.len() as u32) << 16, 0]);
    let mut offset = font.len() + 16 * tables.len();
    for (tag, table) in &tables {
        font.extend(bytes_of(&[u32::from_be_bytes(**tag), 0, offset as u32, table.len() as u32]));
        offset += table.len();
    }
    font.extend(tables.into_iter().flat_map(|(_, table)| table));
    vec![font]
}

pub fn translation(input: &[u8]) -> bool {
    let (language, warnings) = Language::new("pl", &media("languages/pl.ftl", input));
    for name in ["a", "b"] {
        language.message(name, &[("count", &1), ("name", &"Ada")]);
        language.message(name, &[("count", &2.5)]);
    }
    warnings.is_empty()
}

pub fn translations() -> Vec<Vec<u8>> {
    vec![TRANSLATION.into()]
}
