//! Hashes that tell whether a job's inputs have changed since it was last done.

use std::fs::Metadata;
use std::hash::Hash;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

pub type CacheKey = u128;

/// Within so long of its last change, a file can change again and keep its time: on a disk that has fractions of
/// a second, and on one that has none.
const TICKS: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(2)];

/// Another Tabor may make other bytes of the same input.
static PROGRAM: LazyLock<CacheKey> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(|path| path.metadata()).ok();
    xxh3_128(format!("{} {:?}", env!("CARGO_PKG_VERSION"), program.map(|it| (it.len(), it.modified().ok()))).as_bytes())
});

pub fn key(of: impl Hash) -> CacheKey {
    let mut hasher = Xxh3::new();
    (*PROGRAM, of).hash(&mut hasher);
    hasher.digest128()
}

/// Of a file's size and times.
pub fn stamp(metadata: &Metadata) -> CacheKey {
    #[cfg(unix)]
    let changed =
        (std::os::unix::fs::MetadataExt::ctime(metadata), std::os::unix::fs::MetadataExt::ctime_nsec(metadata));
    #[cfg(not(unix))]
    let changed = metadata.created().ok();
    key((metadata.len(), metadata.modified().ok(), changed))
}

/// Whether any change after `now` is sure to give the file another stamp.
pub fn is_settled(metadata: &Metadata, now: SystemTime) -> bool {
    metadata.modified().is_ok_and(|time| {
        let is_coarse = time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
        time + TICKS[usize::from(is_coarse)] < now
    })
}
