//! The envelope of every binary format: a magic, a version and checksummed sections.
//! docs/formats/container.md is its specification.

use std::borrow::Cow;
use std::ops::Range;

use crate::bytes::Reader;
use crate::checksum::crc32;
use crate::error::{Error, ensure};

/// A section's name. A reader that does not know a section may skip it if it starts in lower case.
pub type Tag = [u8; 4];

const FIXED_HEADER_BYTES: usize = 8;
const ENTRY_BYTES: usize = 16;
const MAX_INFLATED_BYTES: usize = 256 << 20;
const DEFLATE_LEVEL: u8 = 7;

/// One binary format.
#[derive(Debug)]
pub struct FileKind {
    pub name: &'static str,
    pub magic: [u8; 4],
    pub version: u16,
    pub tags: &'static [Tag],
}

/// Where a section lies in its file.
#[derive(Clone, Debug)]
pub struct Section {
    pub tag: Tag,
    pub range: Range<usize>,
    /// Zero for a section stored as it is.
    inflated_len: usize,
    checksum: u32,
}

impl Section {
    pub fn name(&self) -> String {
        self.tag.escape_ascii().to_string()
    }

    pub fn verify(&self, file: &[u8]) -> Result<(), Error> {
        if crc32(&file[self.range.clone()]) == self.checksum {
            Ok(())
        } else {
            Err(Error::Checksum(format!("section {}", self.name())))
        }
    }
}

/// A file's table of sections.
#[derive(Clone, Debug)]
pub struct Container {
    pub version: u16,
    pub sections: Vec<Section>,
}

impl Container {
    /// Reads and checks the header. No section is touched.
    pub fn open(kind: &FileKind, file: &[u8]) -> Result<Self, Error> {
        if !file.starts_with(&kind.magic) {
            return Err(Error::WrongKind { expected: kind.name });
        }
        let fixed = file.get(kind.magic.len()..FIXED_HEADER_BYTES);
        let mut reader = Reader::new(fixed.ok_or(Error::Truncated)?);
        let version = reader.u16()?;
        let count = usize::from(reader.u16()?);
        if version > kind.version {
            return Err(Error::NewerVersion { kind: kind.name, found: version, supported: kind.version });
        }
        let header_len = FIXED_HEADER_BYTES + count * ENTRY_BYTES;
        let mut end = header_len + size_of::<u32>();
        let (header, checksum) = file.get(..end).ok_or(Error::Truncated)?.split_at(header_len);
        if crc32(header).to_le_bytes() != checksum {
            return Err(Error::Checksum("the header".into()));
        }
        ensure(version > 0, "the version is 0")?;

        let sections = Reader::new(&header[FIXED_HEADER_BYTES..]).list(count, |entry| {
            let tag: Tag = entry.array()?;
            let start: usize = end;
            end = start.checked_add(entry.u32()? as usize).ok_or(Error::Truncated)?;
            Ok(Section { tag, range: start..end, inflated_len: entry.u32()? as usize, checksum: entry.u32()? })
        })?;
        if end > file.len() {
            return Err(Error::Truncated);
        }
        ensure(end == file.len(), "bytes follow the last section")?;
        let unknown = |section: &&Section| !section.tag[0].is_ascii_lowercase() && !kind.tags.contains(&section.tag);
        match sections.iter().find(unknown) {
            Some(section) => Err(Error::UnknownSection(section.name())),
            None => Ok(Self { version, sections }),
        }
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.find(tag).is_ok()
    }

    fn find(&self, tag: Tag) -> Result<&Section, Error> {
        self.sections.iter().find(|section| section.tag == tag).ok_or(Error::Damaged("a section is missing"))
    }

    /// Where a section lies that is used in place. Its checksum is left to [`Self::verify`].
    pub fn in_place(&self, tag: Tag) -> Result<Range<usize>, Error> {
        let section = self.find(tag)?;
        ensure(section.inflated_len == 0, "a section is deflated that must not be")?;
        Ok(section.range.clone())
    }

    /// Checks and inflates a section, and has `parse` read all of it.
    pub fn read<T>(
        &self,
        file: &[u8],
        tag: Tag,
        parse: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let section = self.find(tag)?;
        section.verify(file)?;
        let mut body = Cow::Borrowed(&file[section.range.clone()]);
        if section.inflated_len > 0 {
            ensure(section.inflated_len <= MAX_INFLATED_BYTES, "a section is too large")?;
            body = miniz_oxide::inflate::decompress_to_vec_with_limit(&body, section.inflated_len)
                .ok()
                .filter(|inflated| inflated.len() == section.inflated_len)
                .ok_or(Error::Damaged("a section does not inflate"))?
                .into();
        }
        let mut reader = Reader::new(&body);
        let parsed = parse(&mut reader)?;
        reader.finish()?;
        Ok(parsed)
    }

    /// Like [`Self::read`], for a section that may be left out.
    pub fn read_or_default<T: Default>(
        &self,
        file: &[u8],
        tag: Tag,
        parse: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.has(tag) { self.read(file, tag, parse) } else { Ok(T::default()) }
    }

    pub fn verify(&self, file: &[u8]) -> Result<(), Error> {
        for section in self.sections.iter() {
            section.verify(file)?;
        }
        Ok(())
    }

    /// Writes a file. `tables` are deflated where that pays and `in_place` sections never are.
    /// Every section must be shorter than 4 GiB.
    pub fn write(kind: &FileKind, tables: &[(Tag, Vec<u8>)], in_place: &[(Tag, &[u8])]) -> Vec<u8> {
        let tables = tables.iter().map(|(tag, body)| {
            let deflated = miniz_oxide::deflate::compress_to_vec(body, DEFLATE_LEVEL);
            if deflated.len() < body.len() {
                (tag, Cow::Owned(deflated), body.len())
            } else {
                (tag, Cow::Borrowed(&body[..]), 0)
            }
        });
        let in_place = in_place.iter().map(|(tag, body)| (tag, Cow::Borrowed(*body), 0));
        let sections: Vec<(&Tag, Cow<[u8]>, usize)> = tables.chain(in_place).collect();

        let mut file = kind.magic.to_vec();
        file.extend(kind.version.to_le_bytes());
        file.extend((sections.len() as u16).to_le_bytes());
        for (tag, body, inflated_len) in &sections {
            file.extend(*tag);
            for field in [body.len() as u32, *inflated_len as u32, crc32(body)] {
                file.extend(field.to_le_bytes());
            }
        }
        file.extend(crc32(&file).to_le_bytes());
        file.reserve_exact(sections.iter().map(|(_, body, _)| body.len()).sum());
        for (_, body, _) in &sections {
            file.extend_from_slice(body);
        }
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: FileKind = FileKind { name: "thing", magic: *b"TEST", version: 1, tags: &[*b"KNOW"] };

    #[test]
    fn an_unknown_section_is_skipped_only_if_it_starts_in_lower_case() {
        let with = |tag: &Tag| Container::write(&KIND, &[(*b"KNOW", vec![7; 99]), (*tag, vec![1])], &[]);
        let file = with(b"xtra");
        let read = Container::open(&KIND, &file).unwrap().read(&file, *b"KNOW", |r| Ok(r.bytes(99)?.to_vec()));
        assert_eq!(read, Ok(vec![7; 99]));
        assert_eq!(Container::open(&KIND, &with(b"XTRA")).unwrap_err(), Error::UnknownSection("XTRA".into()));
    }

    #[test]
    fn a_newer_version_is_refused_by_name() {
        let file = Container::write(&FileKind { version: 2, ..KIND }, &[], &[]);
        let message = Container::open(&KIND, &file).unwrap_err().to_string();
        assert_eq!(message, "thing version 2 is newer than this Tabor reads (1); update Tabor");
    }
}
