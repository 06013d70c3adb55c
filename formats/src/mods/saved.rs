//! Saved games (`.save`). docs/formats/save.md is the specification.

use std::borrow::Cow;
use std::path::Path;

use super::{MAX_MOD_FILES, Mod};
use crate::Error;
use crate::bytes::{Reader, Writer};
use crate::container::{Container, FileKind};

const KIND: FileKind =
    FileKind { name: "saved game", magic: *b"\x89TSG", version: 1, tags: &[*b"MODS", *b"GAME", *b"TABL"] };
const MAX_NAMES: usize = 1024;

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

fn write_bytes(out: &mut Vec<u8>, bytes: impl AsRef<[u8]>) {
    out.count(bytes.as_ref().len());
    out.extend(bytes.as_ref());
}

fn read_bytes<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], Error> {
    reader.count(usize::MAX).and_then(|len| reader.bytes(len))
}

fn read_text(reader: &mut Reader) -> Result<String, Error> {
    str::from_utf8(read_bytes(reader)?).map(str::to_owned).map_err(|_| Error::Damaged("a text is not UTF-8"))
}

fn read_list<T>(
    reader: &mut Reader,
    most: usize,
    read: impl FnMut(&mut Reader) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    reader.count(most).and_then(|count| reader.list(count, read))
}

impl SavedGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut mods, mut game, mut tables) = (Vec::new(), Vec::new(), Vec::new());
        mods.count(self.mods.len());
        for own in &self.mods {
            mods.count(own.files.len());
            for (path, bytes) in &own.files {
                let ends = |ending: &str| path.to_lowercase().ends_with(ending);
                write_bytes(&mut mods, path);
                write_bytes(&mut mods, if ends(".js") || ends(".ron") && !ends(".map.ron") { &bytes[..] } else { &[] });
            }
        }
        [&self.scenario, &self.map].into_iter().for_each(|text| write_bytes(&mut game, text));
        tables.count(self.tables.len());
        for table in &self.tables {
            write_bytes(&mut tables, &table.name);
            tables.count(table.fields.len());
            table.fields.iter().for_each(|field| write_bytes(&mut tables, field));
            tables.count(table.words.len());
            table.words.iter().for_each(|&word| tables.signed(word));
        }
        Container::write(&KIND, &[(*b"MODS", mods), (*b"GAME", game), (*b"TABL", tables)], &[])
    }

    pub fn parse(file: &[u8]) -> Result<Self, Vec<String>> {
        let read = || {
            let container = Container::open(&KIND, file)?;
            let one_file =
                |reader: &mut Reader| Ok((read_text(reader)?, Cow::<[u8]>::from(read_bytes(reader)?.to_vec()).into()));
            let table = |reader: &mut Reader| {
                let (name, fields) = (read_text(reader)?, read_list(reader, MAX_NAMES, read_text)?);
                Ok(SavedTable { name, fields, words: read_list(reader, usize::MAX, |reader| reader.signed())? })
            };
            Ok::<_, Error>((
                container.read(file, *b"MODS", |reader| {
                    read_list(reader, MAX_NAMES, |reader| read_list(reader, MAX_MOD_FILES, one_file))
                })?,
                container.read(file, *b"GAME", |reader| Ok((read_text(reader)?, read_text(reader)?)))?,
                container.read(file, *b"TABL", |reader| read_list(reader, MAX_NAMES, table))?,
            ))
        };
        let (mods, (scenario, map), tables) = read().map_err(|error| vec![error.to_string()])?;
        let named = |files| {
            Mod::new(Path::new("a mod in it"), files).map(|own| Mod { origin: own.manifest.name.clone().into(), ..own })
        };
        Ok(Self { mods: mods.into_iter().map(named).collect::<Result<_, _>>()?, scenario, map, tables })
    }
}
