//! The optional table of pivots. Each is stored as its difference from the one before.

use super::geometry::Point;
use crate::bytes::{Reader, Writer};
use crate::error::Error;

pub fn write(pivots: &[Option<Point>]) -> Vec<u8> {
    let mut out = Vec::new();
    let mut previous = Point::default();
    for pivot in pivots {
        out.push(pivot.is_some().into());
        if let Some(pivot) = *pivot {
            out.signed(pivot.x.wrapping_sub(previous.x));
            out.signed(pivot.y.wrapping_sub(previous.y));
            previous = pivot;
        }
    }
    out
}

pub fn read(reader: &mut Reader, frames: usize) -> Result<Vec<Option<Point>>, Error> {
    let mut pivot = Point::default();
    reader.list(frames, |reader| {
        if reader.u8()? == 0 {
            return Ok(None);
        }
        pivot = Point { x: pivot.x.wrapping_add(reader.signed()?), y: pivot.y.wrapping_add(reader.signed()?) };
        Ok(Some(pivot))
    })
}
