//! Keeps packing within the memory that the system allows, or refuses before it runs out.

use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::Size;
use tabor_formats::units::ByteSize;

/// For the program itself, its threads and its tables.
const FIXED_BYTES: u64 = 400 << 20;
/// All trimmed frames are held at once, and their compressed form may be as large again.
const BYTES_PER_KEPT_BYTE: u64 = 2;
/// The compressed frames are copied twice as the pack is put together.
const BYTES_PER_PACKED_BYTE: u64 = 3;
/// What decoding or encoding one frame takes for the while, in multiples of its RGBA.
const BYTES_PER_WORKING_BYTE: u64 = 6;

/// The least of the machine's memory, the container's limit and the process's limit.
static SYSTEM_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    [machine, container, process_limit()].into_iter().flatten().min().unwrap_or(u64::MAX)
});

#[cfg(unix)]
fn process_limit() -> Option<u64> {
    [rlimit::Resource::AS, rlimit::Resource::DATA].into_iter().filter_map(|resource| resource.get_soft().ok()).min()
}

#[cfg(not(unix))]
fn process_limit() -> Option<u64> {
    None
}

/// In bytes of RGBA.
#[derive(Default)]
struct Usage {
    /// The canvases of all files whose headers have been read.
    declared: u64,
    /// The trimmed frames so far.
    kept: u64,
    /// The canvases of the files that are being decoded.
    decoding: u64,
    is_exceeded: bool,
}

pub struct MemoryBudget {
    limit: u64,
    usage: Mutex<Usage>,
    freed: Condvar,
}

/// The room to decode one file, until it is dropped.
pub struct Reservation<'a> {
    budget: &'a MemoryBudget,
    bytes: u64,
}

impl MemoryBudget {
    pub fn of_system() -> Self {
        Self::new(*SYSTEM_LIMIT)
    }

    fn new(limit: u64) -> Self {
        Self { limit, usage: Mutex::default(), freed: Condvar::new() }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fits(&self, kept: u64, working: u64) -> bool {
        let need = kept * BYTES_PER_KEPT_BYTE + working * BYTES_PER_WORKING_BYTE;
        // A little art packs however tight the limit is.
        need + FIXED_BYTES.min(self.limit / 2) <= self.limit
    }

    /// Waits until there is room to decode a file with this canvas. Fails if there never will be.
    pub fn reserve(&self, canvas: Size) -> Result<Reservation<'_>, Diagnostic> {
        let bytes = canvas.rgba_bytes() as u64;
        let mut usage = self.usage();
        usage.declared += bytes;
        let must_wait = |usage: &mut Usage| usage.decoding > 0 && !self.fits(usage.kept, usage.decoding + bytes);
        let mut usage = self.freed.wait_while(usage, must_wait).unwrap_or_else(PoisonError::into_inner);
        usage.is_exceeded |= !self.fits(usage.kept, bytes);
        if usage.is_exceeded {
            return Err(self.refusal(&usage));
        }
        usage.decoding += bytes;
        Ok(Reservation { budget: self, bytes })
    }

    /// Counts a trimmed frame.
    pub fn keep(&self, size: Size) -> Result<(), Diagnostic> {
        let mut usage = self.usage();
        usage.kept += size.rgba_bytes() as u64;
        usage.is_exceeded |= !self.fits(usage.kept, 0);
        if usage.is_exceeded { Err(self.refusal(&usage)) } else { Ok(()) }
    }

    /// Fails if anything has been refused.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let usage = self.usage();
        if usage.is_exceeded { Err(self.refusal(&usage)) } else { Ok(()) }
    }

    /// How many threads, up to `wanted`, have room to encode frames of these sizes.
    pub fn threads_for(&self, frames: impl Iterator<Item = Size> + Clone, wanted: usize) -> Result<usize, Diagnostic> {
        let bytes = frames.map(|size| size.rgba_bytes() as u64);
        let kept = bytes.clone().sum();
        let largest = bytes.max().unwrap_or(0);
        let threads = (1..=wanted).rev().find(|&threads| self.fits(kept, threads as u64 * largest));
        threads.ok_or_else(|| self.refusal(&Usage { kept, ..Usage::default() }))
    }

    /// Fails unless there is room to put a pack together from so many compressed bytes.
    pub fn check_pack(&self, bytes: usize) -> Result<(), Diagnostic> {
        let kept = bytes as u64 * BYTES_PER_PACKED_BYTE / BYTES_PER_KEPT_BYTE;
        if self.fits(kept, 0) { Ok(()) } else { Err(self.refusal(&Usage { kept, ..Usage::default() })) }
    }

    fn refusal(&self, usage: &Usage) -> Diagnostic {
        let pixels = ByteSize(usage.declared.max(usage.kept));
        let limit = ByteSize(self.limit);
        let message = format!(
            "there is not enough memory: the frames have {pixels} of pixels, packing may need several \
             times that, and the limit here is {limit}"
        );
        Diagnostic::new(message).with_help("split the frames over several packs")
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.usage().decoding -= self.bytes;
        self.budget.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LARGEST: Size = Size { width: 8192, height: 8192 };

    #[test]
    fn large_canvases_fit_if_they_trim_well_and_are_refused_with_their_size_if_not() {
        let load = |trimmed: Size| {
            let budget = MemoryBudget::new(5 << 30);
            for _ in 0..24 {
                _ = budget.reserve(LARGEST).and_then(|_room| budget.keep(trimmed));
            }
            budget.check()
        };
        assert_eq!(load(Size { width: 900, height: 900 }), Ok(()));
        let message = load(LARGEST).unwrap_err().message;
        assert!(message.contains("6.0 GiB of pixels") && message.contains("5.0 GiB"), "{message}");
    }

    #[test]
    fn fewer_threads_encode_large_frames_where_memory_is_short() {
        let threads = |gibibytes: u64| MemoryBudget::new(gibibytes << 30).threads_for([LARGEST; 2].into_iter(), 8).ok();
        assert_eq!([threads(2), threads(5), threads(64)], [None, Some(2), Some(8)]);
    }
}
