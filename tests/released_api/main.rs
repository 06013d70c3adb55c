//! Uses every documented item that the three libraries have released, so a change that breaks one does not compile.
//!
//! A release adds its new items here. Nothing here is ever changed or removed.
#![allow(dead_code, reason = "compiling is the check")]
#![allow(clippy::needless_lifetimes, reason = "the signatures are spelled as they were released")]

/// Compiles only if the type has the traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: fn() = || {
            fn check<T: $($traits)+>() {}
            check::<$type>();
        };
    };
}

mod formats;
mod formats_map;
mod formats_nav;
mod formats_pack;
mod packer;
mod zonegen;
