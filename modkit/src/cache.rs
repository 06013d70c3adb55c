//! What earlier builds of one mod have made, by the hash of what it was made from.
//!
//! Each entry is written whole and carries its own checksum, so a killed build or two at once can at worst cause
//! work to be done again. For the same reason, failing to write is no error.

use std::collections::BTreeSet;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tabor_formats::files::{real_path, replace_entry};
use tabor_formats::stamps::CacheKey;
use xxhash_rust::xxh3::xxh3_128;

pub struct Cache {
    folder: PathBuf,
    used: Mutex<BTreeSet<String>>,
}

impl Cache {
    /// For the mod in `root`.
    pub fn new(caches: &Path, root: &Path) -> Self {
        let root = real_path(root).unwrap_or_else(|_| root.into());
        Self {
            folder: caches.join(format!("{:032x}", xxh3_128(root.as_os_str().as_encoded_bytes()))),
            used: Mutex::default(),
        }
    }

    fn path(&self, key: CacheKey) -> PathBuf {
        if let Ok(mut used) = self.used.lock() {
            used.insert(format!("{key:032x}"));
        }
        self.folder.join(format!("{key:032x}"))
    }

    pub fn get(&self, key: CacheKey) -> Option<Vec<u8>> {
        let mut bytes = std::fs::read(self.path(key)).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(size_of::<CacheKey>())?);
        (checksum == xxh3_128(&bytes).to_le_bytes()).then_some(bytes)
    }

    pub fn put(&self, key: CacheKey, bytes: &[u8]) {
        let entry = [bytes, &xxh3_128(bytes).to_le_bytes()].concat();
        _ = std::fs::create_dir_all(&self.folder).and_then(|()| replace_entry(&self.path(key), &entry));
    }

    /// Removes what was not asked for, so that a cache stays the size of its mod.
    pub fn prune(&self) {
        let Ok(used) = self.used.lock() else { return };
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            // Another build may be writing a temporary file right now.
            let is_old = || {
                entry
                    .metadata()
                    .and_then(|it| it.modified())
                    .is_ok_and(|time| time.elapsed().is_ok_and(|age| age.as_secs() > 3600))
            };
            if !used.contains(&name) && (!name.starts_with('.') || is_old()) {
                _ = std::fs::remove_file(entry.path());
            }
        }
    }
}
