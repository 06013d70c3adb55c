//! Replays (`.replay`): records that are appended as a game goes. docs/formats/replay.md is the specification.

use super::saved::MAX_NAMES;
use crate::Error;
use crate::bytes::{Reader, Writer};
use crate::error::ensure;
use crate::mods::ModFingerprint;

const MAGIC: [u8; 4] = *b"\x89TRP";
const VERSION: u16 = 1;
/// Most ticks have no orders, and are this one byte.
const QUIET_TICK: u8 = b'.';

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReplayHeader {
    /// The revision of the engine's rules.
    pub simulation: u32,
    pub seed: u64,
    pub scenario: String,
    pub mods: Vec<ModFingerprint>,
    /// The people who played, from player 1 on; empty for a seat that had none.
    pub players: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record<'a> {
    /// A saved game from which the rest goes on. The first record is one.
    Snapshot {
        tick: u32,
        save: &'a [u8],
    },
    /// One tick with its turn, which is empty if nothing was ordered.
    Tick(&'a [u8]),
    /// A line that was typed into the console.
    Script(&'a str),
    /// The state's hash now.
    Check(u64),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Whole,
    /// The game was killed, or is still running.
    CutShort,
    /// What follows cannot be read.
    Damaged,
}

/// A replay as far as it can be read.
pub struct Replay {
    pub header: ReplayHeader,
    /// The tick of the saved game that it starts from.
    pub first_tick: u32,
    pub last_tick: u32,
    pub ending: Ending,
    records: Vec<u8>,
}

fn frame(out: &mut Vec<u8>, tag: u8, body: &[u8]) {
    let start = out.len();
    out.push(tag);
    out.blob(body);
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
}

/// A tag and a body.
fn unframe<'a>(reader: &mut Reader<'a>) -> Result<(u8, &'a [u8]), Error> {
    let all = reader.rest();
    let tag = reader.u8().map_err(|_| Error::Truncated)?;
    if tag == QUIET_TICK {
        return Ok((b'T', &[]));
    }
    let body = reader.blob().map_err(|_| Error::Truncated)?;
    let checksum = crc32fast::hash(&all[..all.len() - reader.rest().len()]);
    ensure(reader.u32().map_err(|_| Error::Truncated)? == checksum, "a record's checksum does not match")?;
    Ok((tag, body))
}

impl ReplayHeader {
    /// The start of a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let mut body = Vec::new();
        body.varint(self.simulation);
        body.extend(self.seed.to_le_bytes());
        body.blob(&self.scenario);
        body.count(self.mods.len());
        for own in &self.mods {
            for text in [&own.name, &own.version] {
                body.blob(text);
            }
            body.extend(own.hash.to_le_bytes());
        }
        body.count(self.players.len());
        for name in self.players.iter() {
            body.blob(name);
        }
        frame(&mut file, b'H', &body);
        file
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let print = |it: &mut Reader| Ok(ModFingerprint { name: it.text()?, version: it.text()?, hash: it.u64()? });
        Ok(Self {
            simulation: reader.varint()?,
            seed: reader.u64()?,
            scenario: reader.text()?,
            mods: reader.counted(MAX_NAMES, print)?,
            players: reader.counted(MAX_NAMES, Reader::text)?,
        })
    }
}

impl<'a> Record<'a> {
    pub fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Snapshot { tick, save } => frame(out, b'S', &[&tick.to_le_bytes(), save].concat()),
            Self::Tick([]) => out.push(QUIET_TICK),
            Self::Tick(turn) => frame(out, b'T', turn),
            Self::Script(line) => frame(out, b'J', line.as_bytes()),
            Self::Check(hash) => frame(out, b'C', &hash.to_le_bytes()),
            Self::End => frame(out, b'E', &[]),
        }
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
        let (tag, body) = unframe(reader)?;
        let mut parts = Reader::new(body);
        Ok(match tag {
            b'S' => Self::Snapshot { tick: parts.u32()?, save: parts.rest() },
            b'T' => Self::Tick(body),
            b'J' => Self::Script(str::from_utf8(body).map_err(|_| Error::Damaged("a text is not UTF-8"))?),
            b'C' => Self::Check(parts.u64()?),
            b'E' => Self::End,
            _ => return Err(Error::Damaged("a record is of no known kind")),
        })
    }
}

impl Replay {
    /// Fails only if not even the game's start can be read.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(file.strip_prefix(&MAGIC).ok_or(Error::WrongKind { expected: "replay" })?);
        match reader.u16().map_err(|_| Error::Truncated)? {
            found if found > VERSION => return Err(Error::NewerVersion { kind: "replay", found, supported: VERSION }),
            found => ensure(found > 0, "the version is 0")?,
        }
        let (tag, body) = unframe(&mut reader)?;
        ensure(tag == b'H', "it has no header")?;
        let header = ReplayHeader::read(&mut Reader::new(body))?;
        let all = reader.rest();
        let Record::Snapshot { tick: first, .. } = Record::read(&mut reader)? else {
            return Err(Error::Damaged("it does not start with a saved game"));
        };
        let mut last = first;
        let mut end = Vec::new();
        Record::End.write(&mut end);
        let (unread, ending) = loop {
            let rest = reader.rest();
            match Record::read(&mut reader) {
                Ok(Record::End) => break (rest, if rest == end { Ending::Whole } else { Ending::Damaged }),
                Ok(record) => last = last.saturating_add(matches!(record, Record::Tick(_)).into()),
                // After a power cut a file may end in zeros.
                Err(error) if !rest.ends_with(&end) && (error == Error::Truncated || rest.ends_with(&[0; 4])) => {
                    break (rest, Ending::CutShort);
                }
                Err(_) => break (rest, Ending::Damaged),
            }
        };
        Ok(Self {
            header,
            first_tick: first,
            last_tick: last,
            ending,
            records: all[..all.len() - unread.len()].to_vec(),
        })
    }

    /// The record at `place`, which is 0 for the first and moves on to the next.
    pub fn record(&self, place: &mut usize) -> Option<Record<'_>> {
        let mut reader = Reader::new(self.records.get(*place..)?);
        let record = Record::read(&mut reader).ok()?;
        *place = self.records.len() - reader.rest().len();
        Some(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_is_read_to_its_last_whole_tick_and_damage_is_told_from_a_crash() {
        let mut file = ReplayHeader::default().to_bytes();
        let mut ends = Vec::new();
        Record::Snapshot { tick: 7, save: b"game" }.write(&mut file);
        let start = file.len();
        for turn in [&b""[..], b"orders", b"", b"more"] {
            Record::Tick(turn).write(&mut file);
            ends.push(file.len());
            Record::Check(5).write(&mut file);
        }
        Record::End.write(&mut file);
        assert_eq!(
            Replay::parse(&file).map(|it| ([it.first_tick, it.last_tick], it.ending)),
            Ok(([7, 11], Ending::Whole))
        );
        assert!((0..start).all(|len| Replay::parse(&file[..len]).is_err()));
        for len in start..file.len() {
            let whole = 7 + ends.iter().filter(|&&end| end <= len).count() as u32;
            for cut in [file[..len].to_vec(), [&file[..len], &[0; 64]].concat()] {
                assert_eq!(Replay::parse(&cut).map(|it| (it.last_tick, it.ending)), Ok((whole, Ending::CutShort)));
            }
        }
        for place in start..ends[3] {
            let mut damaged = file.clone();
            damaged[place] ^= 0x40;
            assert_eq!(Replay::parse(&damaged).unwrap().ending, Ending::Damaged);
        }
    }
}
