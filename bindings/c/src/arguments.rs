//! Checks the pointers that come from C.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, TABOR_BAD_ARGUMENT};

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::new(TABOR_BAD_ARGUMENT, format!("`{name}` is null")))
}

/// Where a new object's pointer goes. It is null until the object is made, so the caller may free it in any case.
pub fn new_object<'a, T>(pointer: Option<&'a mut MaybeUninit<*mut T>>, name: &str) -> Result<&'a mut *mut T, Failure> {
    Ok(required(pointer, name)?.write(std::ptr::null_mut()))
}

fn check_array<T>(items: *const T, count: usize, name: &str) -> Result<(), Failure> {
    required((!items.is_null()).then_some(items), name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::new(TABOR_BAD_ARGUMENT, format!("`{name}` cannot have {count} items")));
    }
    Ok(())
}

/// # Safety
/// `items` is null, or points to `count` items that stay unchanged for `'a`.
pub unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(items, count, name)?;
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// # Safety
/// `items` is null, or points to room for `count` items that nothing else uses for `'a`.
pub unsafe fn output_array<'a, T>(
    items: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(items, count, name)?;
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(items.cast(), count) })
}

/// # Safety
/// `text` is null, or points to a C string that stays unchanged for `'a`.
pub unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<Cow<'a, str>, Failure> {
    check_array(text, 1, name)?;
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy())
}
