//! What a player's game was like around a desync (`.desync`). docs/formats/desync.md is the specification.

use super::saved::{MAX_NAMES, MAX_WORDS, SavedTable};
use crate::Error;
use crate::bytes::{Reader, Writer};
use crate::container::{Container, FileKind};

const KIND: FileKind =
    FileKind { name: "desync report", magic: *b"\x89TDS", version: 1, tags: &[*b"PEER", *b"TICK", *b"DEED"] };
const MAX_KINDS: usize = 4096;

/// The whole state after a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct TickState {
    pub tick: i32,
    pub tables: Vec<SavedTable>,
}

/// A draw from the shared generator, or a script's call that changes the game.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceEntry {
    pub tick: i32,
    pub is_draw: bool,
    /// A file and a line.
    pub site: String,
    pub what: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DesyncReport {
    /// Whose game it was.
    pub peer: String,
    /// The names of the units and the buildings.
    pub kinds: Vec<String>,
    pub moments: Vec<TickState>,
    /// Of the ticks after the first moment.
    pub deeds: Vec<TraceEntry>,
}

impl TickState {
    /// Little changes from tick to tick, so each integer is stored less the one in its place the moment before.
    fn words_of(before: Option<&Self>, table: usize) -> impl Iterator<Item = i32> {
        let words = before.and_then(|moment| moment.tables.get(table)).into_iter().flat_map(|table| &table.words);
        words.copied().chain(std::iter::repeat(0))
    }
}

impl DesyncReport {
    pub const MAX_DEEDS: usize = 1 << 20;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut peer = Vec::new();
        let mut ticks = Vec::new();
        let mut deeds = Vec::new();
        peer.blob(&self.peer);
        peer.count(self.kinds.len());
        for kind in self.kinds.iter() {
            peer.blob(kind);
        }
        ticks.count(self.moments.len());
        for (moment, before) in self.moments.iter().zip([None].into_iter().chain(self.moments.iter().map(Some))) {
            ticks.signed(moment.tick);
            ticks.count(moment.tables.len());
            for (place, table) in moment.tables.iter().enumerate() {
                table.write_head(&mut ticks);
                let pairs = table.words.iter().zip(TickState::words_of(before, place));
                for (word, old) in pairs {
                    ticks.signed(word.wrapping_sub(old));
                }
            }
        }
        deeds.count(self.deeds.len());
        for deed in &self.deeds {
            deeds.signed(deed.tick);
            deeds.push(deed.is_draw.into());
            for text in [&deed.site, &deed.what] {
                deeds.blob(text);
            }
        }
        Container::write(&KIND, &[(*b"PEER", peer), (*b"TICK", ticks), (*b"DEED", deeds)], &[])
    }

    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let container = Container::open(&KIND, file)?;
        let mut room = MAX_WORDS;
        let (peer, kinds) =
            container.read(file, *b"PEER", |it| Ok((it.text()?, it.counted(MAX_KINDS, Reader::text)?)))?;
        let moment = |it: &mut Reader| {
            Ok(TickState { tick: it.signed()?, tables: it.counted(64, |it| SavedTable::read(it, &mut room))? })
        };
        let mut moments = container.read(file, *b"TICK", |it| it.counted(MAX_NAMES / 16, moment))?;
        for next in 1..moments.len() {
            let (before, after) = moments.split_at_mut(next);
            for (place, table) in after[0].tables.iter_mut().enumerate() {
                let pairs = table.words.iter_mut().zip(TickState::words_of(before.last(), place));
                for (word, old) in pairs {
                    *word = word.wrapping_add(old);
                }
            }
        }
        let deed = |it: &mut Reader| {
            Ok(TraceEntry { tick: it.signed()?, is_draw: it.u8()? != 0, site: it.text()?, what: it.text()? })
        };
        Ok(Self {
            peer,
            kinds,
            moments,
            deeds: container.read(file, *b"DEED", |it| it.counted(Self::MAX_DEEDS, deed))?,
        })
    }
}
