//! Frame names: the rules for them, their stored form and the look-up.

use super::limits::{MAX_ALL_NAMES_BYTES, MAX_NAME_BYTES};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, ensure};

/// Says why `name` cannot name a frame. A good name is a relative path that stays in its folder.
pub fn name_fault(name: &str) -> Option<&'static str> {
    if name.len() > MAX_NAME_BYTES {
        Some("a frame's name is longer than 1,024 bytes")
    } else if name.contains(|c: char| c == '\\' || c.is_control()) {
        Some("a frame's name holds a backslash or a control character")
    } else if name.split('/').any(|part| matches!(part, "" | "." | "..")) {
        Some("a frame's name has a part that is empty, `.` or `..`")
    } else {
        None
    }
}

/// All names in one string.
#[derive(Debug)]
pub struct Names {
    text: String,
    /// Name `i` is `text[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    /// Frame indices, ordered by name.
    sorted: Vec<u32>,
}

impl Names {
    /// Each name is stored as the length it shares with the one before, the rest, and a zero.
    pub fn write<'a>(names: impl Iterator<Item = &'a str>) -> Vec<u8> {
        let mut out = Vec::new();
        let mut previous: &[u8] = &[];
        for name in names.map(str::as_bytes) {
            let shared = name.iter().zip(previous).take_while(|(a, b)| a == b).count();
            out.count(shared);
            out.extend_from_slice(&name[shared..]);
            out.push(0);
            previous = name;
        }
        out
    }

    pub fn read(reader: &mut Reader, count: usize) -> Result<Self, Error> {
        let mut text = String::new();
        let mut bounds = Vec::with_capacity(count + 1);
        bounds.push(0);
        let mut name: Vec<u8> = Vec::new();
        for _ in 0..count {
            let shared = reader.varint()? as usize;
            ensure(shared <= name.len(), "a name shares more than the one before it has")?;
            name.truncate(shared);
            name.extend_from_slice(reader.bytes(reader.rest().iter().take_while(|&&byte| byte != 0).count())?);
            reader.u8()?;
            let name = str::from_utf8(&name).map_err(|_| Error::Damaged("a name is not UTF-8"))?;
            if let Some(fault) = name_fault(name) {
                return Err(Error::Damaged(fault));
            }
            text.push_str(name);
            ensure(text.len() <= MAX_ALL_NAMES_BYTES, "the names are too long")?;
            bounds.push(text.len() as u32);
        }
        text.shrink_to_fit();

        let mut names = Self { text, bounds, sorted: Vec::new() };
        let mut sorted: Vec<u32> = (0..count as u32).collect();
        sorted.sort_unstable_by(|&a, &b| names.compare(a, b));
        let distinct = sorted.windows(2).all(|pair| names.get(pair[0] as usize) != names.get(pair[1] as usize));
        ensure(distinct, "two frames have one name")?;
        names.sorted = sorted;
        Ok(names)
    }

    /// The sort would inline this dozens of times, which adds kilobytes to the web package.
    #[inline(never)]
    fn compare(&self, a: u32, b: u32) -> std::cmp::Ordering {
        self.get(a as usize).cmp(self.get(b as usize))
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let place = self.sorted.binary_search_by_key(&name, |&index| self.get(index as usize)).ok()?;
        Some(self.sorted[place] as usize)
    }

    pub fn memory_bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.bounds[..]) + size_of_val(&self.sorted[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(names: &[&str]) -> Result<Names, Error> {
        Names::read(&mut Reader::new(&Names::write(names.iter().copied())), names.len())
    }

    #[test]
    fn names_that_share_half_a_character_come_back() {
        let names = stored(&["caf\u{e9}", "caf\u{e8}", "a b/c"]).unwrap();
        assert_eq!(names.get(1), "caf\u{e8}");
        assert_eq!(names.find("a b/c"), Some(2));
        assert_eq!(names.find("caf"), None);
    }

    #[test]
    fn a_name_that_could_leave_its_folder_is_refused() {
        for name in ["../x", "/x", "a/../../x", "a\\..\\x", "", "a//b", "."] {
            assert!(stored(&[name]).is_err(), "{name}");
        }
    }

    #[test]
    fn one_name_twice_is_refused() {
        assert!(stored(&["a", "b", "a"]).is_err());
    }
}
