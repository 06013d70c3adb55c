//! Numbers as people read them.

use std::fmt;

/// A size, shown in the unit that gives it three or four digits.
#[derive(Clone, Copy, Debug)]
pub struct ByteSize(pub u64);

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unit = (self.0.max(1).ilog2() / 10).min(3);
        let scaled = self.0 as f64 / f64::from(1 << (10 * unit));
        let decimals = usize::from(unit > 0 && scaled < 100.0);
        f.pad(&format!("{scaled:.decimals$} {}", ["B", "KiB", "MiB", "GiB"][unit as usize]))
    }
}

/// A number of things, and their noun in the singular.
#[derive(Clone, Copy, Debug)]
pub struct Count(pub usize, pub &'static str);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_unit_that_fits() {
        let shown = [0, 1023, 1536, 300 << 10, 5 << 30].map(|bytes| ByteSize(bytes).to_string());
        assert_eq!(shown, ["0 B", "1023 B", "1.5 KiB", "300 KiB", "5.0 GiB"]);
    }
}
