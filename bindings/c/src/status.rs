//! Turns errors and panics into a status and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The call succeeded.
pub const TABOR_OK: i32 = 0;
/// A pointer was null, or a number was out of range.
pub const TABOR_BAD_ARGUMENT: i32 = 1;
/// There is nothing by that name, or no such place.
pub const TABOR_NOT_FOUND: i32 = 2;
/// The buffer is too small for the result.
pub const TABOR_SHORT_BUFFER: i32 = 3;
/// The file is damaged, of another kind, or from a later Tabor.
pub const TABOR_BAD_FILE: i32 = 4;
/// Tabor has a bug. Free the object that the call was changing.
pub const TABOR_INTERNAL_ERROR: i32 = 5;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The message of this thread's last failed call, in UTF-8; empty if none has failed. It is valid until the next
/// failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) struct Failure {
    status: i32,
    message: String,
}

impl Failure {
    pub fn new(status: i32, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl From<tabor_formats::Error> for Failure {
    fn from(error: tabor_formats::Error) -> Self {
        match error {
            tabor_formats::Error::BufferTooSmall { .. } => Self::new(TABOR_SHORT_BUFFER, error),
            _ => Self::new(TABOR_BAD_FILE, error),
        }
    }
}

/// A C string ends at its first zero byte, so those are left out.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.bytes().filter(|&byte| byte != 0).collect::<Vec<u8>>()).unwrap_or_default()
}

/// Runs the body of an exported function.
pub(crate) fn status(body: impl FnOnce() -> Result<(), Failure>) -> i32 {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return TABOR_OK,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Failure::new(TABOR_INTERNAL_ERROR, format!("a bug in Tabor: {}", text.unwrap_or("unknown")))
        }
    };
    // A thread that is ending has nowhere to keep the message, and still gets the status.
    let _ = LAST_ERROR.try_with(|message| message.replace(c_string(&failure.message)));
    failure.status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_a_message() {
        assert_eq!(status(|| panic!("frame {} is odd", 3)), TABOR_INTERNAL_ERROR);
        assert_eq!(LAST_ERROR.take(), c_string("a bug in Tabor: frame 3 is odd"));
    }
}
