//! Saved games (`.save`). docs/formats/save.md is the specification.

use std::borrow::Cow;
use std::path::Path;

use crate::Error;
use crate::bytes::{Reader, Writer};
use crate::container::{Container, FileKind};
use crate::diagnostic::Diagnostics;
use crate::mods::{MAX_MOD_FILES, Mod};

const KIND: FileKind =
    FileKind { name: "saved game", magic: *b"\x89TSG", version: 1, tags: &[*b"MODS", *b"GAME", *b"TABL"] };
pub(super) const MAX_NAMES: usize = 1024;
/// In all tables of a file together.
pub const MAX_WORDS: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedTable {
    pub name: String,
    /// None for a table of lists.
    pub fields: Vec<String>,
    pub words: Vec<i32>,
}

pub struct SavedGame {
    /// In load order. Only their definitions and scripts are stored; their other files come back empty.
    pub mods: Vec<Mod>,
    pub scenario: String,
    /// As a map source.
    pub map: String,
    pub tables: Vec<SavedTable>,
}

impl SavedTable {
    pub(super) fn write_head(&self, out: &mut Vec<u8>) {
        out.blob(&self.name);
        out.count(self.fields.len());
        for field in self.fields.iter() {
            out.blob(field);
        }
        out.count(self.words.len());
    }

    /// `room` is how many integers may yet be read.
    pub(super) fn read(reader: &mut Reader, room: &mut usize) -> Result<Self, Error> {
        let name = reader.text()?;
        let fields = reader.counted(MAX_NAMES, Reader::text)?;
        let words = reader.counted(*room, Reader::signed)?;
        *room -= words.len();
        Ok(Self { name, fields, words })
    }
}

impl SavedGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut mods = Vec::new();
        let mut game = Vec::new();
        let mut tables = Vec::new();
        mods.count(self.mods.len());
        for own in &self.mods {
            mods.count(own.files.len());
            for (path, bytes) in &own.files {
                let ends = |ending: &str| path.to_lowercase().ends_with(ending);
                mods.blob(path);
                mods.blob(if ends(".js") || ends(".ron") && !ends(".map.ron") { &bytes[..] } else { &[] });
            }
        }
        for text in [&self.scenario, &self.map] {
            game.blob(text);
        }
        tables.count(self.tables.len());
        for table in &self.tables {
            table.write_head(&mut tables);
            for &word in table.words.iter() {
                tables.signed(word);
            }
        }
        Container::write(&KIND, &[(*b"MODS", mods), (*b"GAME", game), (*b"TABL", tables)], &[])
    }

    pub fn parse(file: &[u8]) -> Result<Self, Diagnostics> {
        let read = || {
            let container = Container::open(&KIND, file)?;
            let one_file =
                |reader: &mut Reader| Ok((reader.text()?, Cow::<[u8]>::from(reader.blob()?.to_vec()).into()));
            let mut room = MAX_WORDS;
            Ok::<_, Error>((
                container.read(file, *b"MODS", |reader| {
                    reader.counted(MAX_NAMES, |reader| reader.counted(MAX_MOD_FILES, one_file))
                })?,
                container.read(file, *b"GAME", |reader| Ok((reader.text()?, reader.text()?)))?,
                container
                    .read(file, *b"TABL", |reader| reader.counted(MAX_NAMES, |it| SavedTable::read(it, &mut room)))?,
            ))
        };
        let (mods, (scenario, map), tables) = read()?;
        let named = |files| {
            Mod::new(Path::new("a mod in it"), files).map(|own| Mod { origin: own.manifest.name.clone().into(), ..own })
        };
        Ok(Self { mods: mods.into_iter().map(named).collect::<Result<_, _>>()?, scenario, map, tables })
    }
}
