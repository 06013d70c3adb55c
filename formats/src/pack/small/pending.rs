//! The work left in a row once its kinds are known, sorted into lists so that each loop over one
//! does the same for every pixel.

use super::contexts::{Energy, classes};
use super::kernels::Kernels;
use super::row::{Line, PixelRow, SPAN, spans_in};

#[derive(Default)]
pub struct Pending {
    pub palette: Columns,
    /// Pixels with residuals for colour, and for alpha.
    pub coloured: Columns,
    pub translucent: Columns,
    /// Those, and copies from the left, which must wait for them.
    pub predicted: Columns,
    pub classes: PixelRow<u8>,
    pub levels: PixelRow<[u8; 4]>,
    pub residuals: PixelRow<[u8; 4]>,
}

impl Pending {
    /// Makes the lists, and finishes the pixels that need nothing more.
    #[inline(always)]
    pub fn collect(&mut self, kernels: impl Kernels, line: &mut Line, above: &Line, energy: &Energy) {
        // Apart from the lists, so that they stay in registers.
        let mut lengths = [0; 4];
        for x in spans_in(line.changed) {
            let kinds = line.kinds.span(x, 0);
            line.pixels.set_span(x, kernels.copies(line, above, x));
            let unchanged = kernels.unchanged_kinds(&line.guess.span(x, 0));
            self.classes.set_span(x, classes(kinds, line.kinds.at(x, -1), above.kinds.span(x, 0), unchanged));
            self.levels.set_span(x, kernels.levels(energy, x));
            self.residuals.set_span(x, [[0; 4]; SPAN]);

            // The kinds are numbered to make these sets cheap.
            let [ones, twos, fours] = kernels.kind_bits(kinds);
            self.palette.push(&mut lengths[0], x, fours & !twos & ones);
            self.coloured.push(&mut lengths[1], x, fours & twos);
            self.translucent.push(&mut lengths[2], x, twos & !(fours ^ ones));
            self.predicted.push(&mut lengths[3], x, twos);
        }
        [self.palette.len, self.coloured.len, self.translucent.len, self.predicted.len] = lengths;
    }
}

#[derive(Default)]
pub struct Columns {
    list: PixelRow<u8>,
    len: usize,
}

impl Columns {
    /// For each byte, the numbers of its set bits.
    const SET_BITS: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte: usize = 1;
        while byte < 256 {
            table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
            byte += 1;
        }
        table
    };

    /// Adds the columns of the span at `x` whose bit is set, without a branch.
    #[inline(always)]
    fn push(&mut self, len: &mut usize, x: u8, bits: u8) {
        let columns = Self::SET_BITS[usize::from(bits)] + u64::from_le_bytes([x; SPAN]);
        self.list.set_span(*len as u8, columns.to_le_bytes());
        *len += bits.count_ones() as usize;
    }

    #[inline(always)]
    pub fn columns(&self) -> &[u8] {
        self.list.first(self.len)
    }
}
