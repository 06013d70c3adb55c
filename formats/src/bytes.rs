//! Little-endian numbers and varints, read with bounds and written to a growing buffer.

use crate::error::{Error, ensure};

const ENDS_EARLY: Error = Error::Damaged("a table ends early");

/// A cursor over untrusted bytes.
#[derive(Clone, Debug)]
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// The bytes not yet read.
    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    #[inline]
    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..len).ok_or(ENDS_EARLY)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (head, rest) = self.0.split_first_chunk().ok_or(ENDS_EARLY)?;
        self.0 = rest;
        Ok(*head)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64, Error> {
        self.array().map(u64::from_le_bytes)
    }

    #[inline]
    pub fn varint(&mut self) -> Result<u32, Error> {
        let mut value = 0u64;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.u8()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return u32::try_from(value).map_err(|_| Error::Damaged("a number is too large"));
            }
        }
        Err(Error::Damaged("a number is too long"))
    }

    #[inline]
    pub fn signed(&mut self) -> Result<i32, Error> {
        self.varint().map(|zigzag| (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }

    /// A count of things that take a byte or more each, so that it is safe to allocate for them.
    pub fn count(&mut self, most: usize) -> Result<usize, Error> {
        let count = self.varint()? as usize;
        ensure(count <= most && count <= self.0.len(), "a count is too large")?;
        Ok(count)
    }

    /// Reads `count` things into a vector with no spare capacity.
    pub fn list<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut list = Vec::with_capacity(count.min(self.0.len()));
        for _ in 0..count {
            list.push(read(self)?);
        }
        Ok(list)
    }

    /// A count of at most `most`, and so many things.
    pub fn counted<T>(
        &mut self,
        most: usize,
        read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.count(most).and_then(|count| self.list(count, read))
    }

    /// A length, and so many bytes.
    pub fn blob(&mut self) -> Result<&'a [u8], Error> {
        self.count(usize::MAX).and_then(|len| self.bytes(len))
    }

    pub fn text(&mut self) -> Result<String, Error> {
        str::from_utf8(self.blob()?).map(str::to_owned).map_err(|_| Error::Damaged("a text is not UTF-8"))
    }

    pub fn finish(self) -> Result<(), Error> {
        ensure(self.0.is_empty(), "a table has bytes left over")
    }
}

/// The writing twin of [`Reader`].
pub trait Writer {
    fn varint(&mut self, value: u32);

    fn blob(&mut self, bytes: impl AsRef<[u8]>);

    fn signed(&mut self, value: i32) {
        self.varint(((value << 1) ^ (value >> 31)) as u32);
    }

    /// A length or an index. The formats' limits keep these within 32 bits.
    fn count(&mut self, count: usize) {
        self.varint(count as u32);
    }
}

impl Writer for Vec<u8> {
    fn blob(&mut self, bytes: impl AsRef<[u8]>) {
        self.count(bytes.as_ref().len());
        self.extend(bytes.as_ref());
    }

    fn varint(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.push(value as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_back_at_their_extremes() {
        for value in [0, 1, -1, 63, 64, -65, i32::MAX, i32::MIN] {
            let mut bytes = Vec::new();
            bytes.signed(value);
            let mut reader = Reader::new(&bytes);
            assert_eq!(reader.signed(), Ok(value));
            assert_eq!(reader.finish(), Ok(()));
        }
    }

    #[test]
    fn a_count_beyond_the_remaining_bytes_is_refused() {
        assert!(Reader::new(&[3, 0, 0]).count(100).is_err());
        assert_eq!(Reader::new(&[2, 0, 0]).count(100), Ok(2));
    }

    #[test]
    fn a_varint_beyond_32_bits_is_refused() {
        assert!(Reader::new(&[0xff, 0xff, 0xff, 0xff, 0x10]).varint().is_err());
        assert!(Reader::new(&[0x80; 6]).varint().is_err());
    }
}
