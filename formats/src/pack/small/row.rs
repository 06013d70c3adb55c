//! One row of a strip, with clear margins so that neighbours need no edge cases.

/// Pixels in a span, and the side of a tile.
pub const SPAN: usize = 8;
/// Widest strip. A column fits a byte, and a decoder's rows fit the stack.
pub const STRIP_WIDTH: usize = 256;
pub const STRIP_SPANS: usize = STRIP_WIDTH / SPAN;

pub type Span<T> = [T; SPAN];

/// Calls `lane` for each pixel of a span, in a form that compilers turn into vector instructions.
#[inline(always)]
pub fn lanes<T: Copy + Default, const N: usize>(lane: impl Fn(usize) -> T) -> [T; N] {
    let mut out = [T::default(); N];
    for (i, slot) in out.iter_mut().enumerate() {
        *slot = lane(i);
    }
    out
}

/// Columns are `u8` and shifts at most a span, so no access needs a bounds check.
#[derive(Clone)]
#[repr(align(32))]
pub struct PixelRow<T>([T; SPAN + STRIP_WIDTH + 2 * SPAN]);

impl<T: Copy + Default> Default for PixelRow<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T: Copy + Default> PixelRow<T> {
    #[inline(always)]
    fn index(x: u8, shift: isize) -> usize {
        usize::from(x) + SPAN.wrapping_add_signed(shift)
    }

    #[inline(always)]
    pub fn at(&self, x: u8, shift: isize) -> T {
        self.0[Self::index(x, shift)]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, x: u8) -> &mut T {
        &mut self.0[Self::index(x, 0)]
    }

    #[inline(always)]
    pub fn set(&mut self, x: u8, value: T) {
        *self.at_mut(x) = value;
    }

    #[inline(always)]
    pub fn span(&self, x: u8, shift: isize) -> Span<T> {
        let mut span = [T::default(); SPAN];
        span.copy_from_slice(&self.0[Self::index(x, shift)..][..SPAN]);
        span
    }

    #[inline(always)]
    pub fn span_mut(&mut self, x: u8) -> &mut [T] {
        &mut self.0[Self::index(x, 0)..][..SPAN]
    }

    #[inline(always)]
    pub fn set_span(&mut self, x: u8, span: Span<T>) {
        self.span_mut(x).copy_from_slice(&span);
    }

    #[inline(always)]
    pub fn first(&self, width: usize) -> &[T] {
        &self.0[SPAN..][..width]
    }
}

/// All ones in the columns of a strip `width` wide, zero beyond.
pub fn inside_mask(width: usize) -> PixelRow<u32> {
    let mut row = PixelRow::default();
    row.0[SPAN..][..width].fill(u32::MAX);
    row
}

/// What the next row's contexts need to know of a row. A pixel is its RGBA bytes, little-endian.
#[derive(Clone, Default)]
pub struct Line {
    pub pixels: PixelRow<u32>,
    pub guess: PixelRow<u32>,
    pub kinds: PixelRow<u8>,
    /// Bit `i` is set if span `i` differs from the guess.
    pub changed: u32,
}

/// The first column of each span whose bit is set.
#[inline(always)]
pub fn spans_in(mut bits: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let x = (bits != 0).then(|| (bits.trailing_zeros() as usize * SPAN) as u8)?;
        bits &= bits - 1;
        Some(x)
    })
}
