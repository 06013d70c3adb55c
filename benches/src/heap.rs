//! The memory gauge. It counts only while it measures, so timed work runs on the plain system allocator.
#![allow(unsafe_code, reason = "only an allocator sees the heap")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
/// Bytes taken less bytes given back, since counting began.
static IN_USE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

#[inline]
fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(IN_USE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

struct Gauge;

#[global_allocator]
static GAUGE: Gauge = Gauge;

// SAFETY: each call goes to the system allocator with the same arguments, and its result comes back unchanged.
unsafe impl GlobalAlloc for Gauge {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

fn measure<T>(figure: &AtomicIsize, work: impl FnOnce() -> T) -> (usize, T) {
    IN_USE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let result = work();
    IS_COUNTING.store(false, Relaxed);
    (figure.load(Relaxed).max(0) as usize, result)
}

/// The heap bytes that the result of `make` holds, and that result.
pub fn held_by<T>(make: impl FnOnce() -> T) -> (usize, T) {
    measure(&IN_USE, make)
}

/// The most heap bytes that `work` held at once, and its result.
pub fn peak_of<T>(work: impl FnOnce() -> T) -> (usize, T) {
    measure(&PEAK, work)
}
