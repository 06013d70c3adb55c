//! The `small` profile: a two-dimensional LZ over the dictionary, with entropy tables shared by the
//! pack.
//!
//! An image is cut into strips, and each strip into tiles that copy their guess from a key
//! ([`tiles`]). Then, row by row, a flag marks each span of eight pixels that differs from the
//! guess; each pixel of such a span has a kind ([`contexts`]): a copy, a [`palette`] colour, or a
//! residual against the [`predictor`]. All symbols are coded with [`ans`].
//!
//! No symbol's context needs a pixel value of its own row. That lets the decoder work through a row
//! in separate loops with almost no branches, and work out contexts a span at a time.

pub mod ans;
pub mod contexts;
mod decoder;
mod kernels;
pub mod model;
pub mod palette;
mod pending;
pub mod predictor;
pub mod row;
mod stream;
mod strip;
pub mod tiles;
mod trace;
mod vectors_128;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use decoder::SmallDecoder;
