//! Memory for the arguments that JavaScript passes.

use std::alloc::{Layout, alloc, dealloc};

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), align_of::<u64>()).ok()
}

/// Gives null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn tabor_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the layout is not empty.
    layout(bytes).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn tabor_free(memory: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller got this memory from `tabor_allocate`, with the same size.
        unsafe { dealloc(memory, layout) }
    }
}
