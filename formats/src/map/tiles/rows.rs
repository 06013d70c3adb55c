//! A layer's tiles, and their rows as short texts.

use std::fmt::Write;
use std::sync::Arc;

use super::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER_BITS};
use crate::diagnostic::Diagnostic;
use crate::map::rows::{Filler, MIN_RUN};
use crate::map::{Area, Cell};

const FLIP_LETTERS: [(char, u32); 3] = [('d', FLIP_DIAGONAL), ('h', FLIP_X), ('v', FLIP_Y)];

/// Tile numbers with their flips; 0 is no tile. Copies share their rows until those change, so a copy of a map is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileRows(Vec<Arc<Vec<u32>>>);

impl TileRows {
    pub fn empty(size: Area) -> Self {
        let row = Arc::new(vec![0; size.width() as usize]);
        Self(vec![row; size.height() as usize])
    }

    pub fn row(&self, y: u32) -> &[u32] {
        self.0.get(y as usize).map_or(&[], |row| row)
    }

    /// 0 outside the layer.
    #[inline]
    pub fn get(&self, at: Cell) -> u32 {
        self.row(at.y).get(at.x as usize).copied().unwrap_or(0)
    }

    /// Gives the tile that was there, unless `at` is outside the layer.
    pub fn set(&mut self, at: Cell, tile: u32) -> Option<u32> {
        let row = self.0.get_mut(at.y as usize)?;
        let old = *row.get(at.x as usize)?;
        if old != tile {
            Arc::make_mut(row)[at.x as usize] = tile;
        }
        Some(old)
    }

    /// Every tile that is there, with its place, row by row.
    pub fn placed(&self) -> impl Iterator<Item = (Cell, u32)> {
        let all =
            self.0.iter().zip(0..).flat_map(|(row, y)| (0..).map(move |x| Cell::new(x, y)).zip(row.iter().copied()));
        all.filter(|&(_, tile)| tile != 0)
    }

    /// No rows at all stand for an empty layer, and an empty text for an empty row.
    pub(super) fn read(texts: &[String], size: Area) -> Result<Self, Diagnostic> {
        let mut rows = Self::empty(size);
        if !texts.is_empty() && texts.len() != rows.0.len() {
            return Err(Diagnostic::new(format!(
                "it has {} rows, and the map's height needs {}",
                texts.len(),
                rows.0.len()
            )));
        }
        for (y, (text, row)) in texts.iter().zip(&mut rows.0).enumerate().filter(|(_, (text, _))| !text.is_empty()) {
            read_row(text, Arc::make_mut(row).as_mut_slice()).map_err(|cause| cause.prefixed(format!("row {y}")))?;
        }
        Ok(rows)
    }

    pub(super) fn write(&self) -> Vec<String> {
        self.0.iter().map(|row| write_row(row)).collect()
    }
}

fn read_tile(word: &str) -> Option<u32> {
    let digits = word.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let mut tile = digits.parse().ok().filter(|&number| number <= NUMBER_BITS)?;
    for letter in word[digits.len()..].chars() {
        tile |= FLIP_LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter))?.1;
    }
    Some(if tile & NUMBER_BITS == 0 { 0 } else { tile })
}

fn read_row(text: &str, row: &mut [u32]) -> Result<(), Diagnostic> {
    let mut filler = Filler::new(row);
    for word in text.split_whitespace() {
        let (count, tile) = word.split_once('*').unwrap_or(("1", word));
        let (Ok(count), Some(tile)) = (count.parse(), read_tile(tile)) else {
            return Err(Diagnostic::new(format!(
                "has `{word:.40}`, which is not a tile like `7` or `7h`, or a run like `12*7`"
            )));
        };
        filler.add(count, tile);
    }
    filler.finish("tiles")
}

fn write_row(row: &[u32]) -> String {
    let mut text = String::new();
    if row.iter().all(|&tile| tile == 0) {
        return text;
    }
    for run in row.chunk_by(PartialEq::eq) {
        let is_counted = run.len() >= MIN_RUN;
        if is_counted {
            _ = write!(text, "{}*", run.len());
        }
        for tile in if is_counted { &run[..1] } else { run } {
            _ = write!(text, "{}", tile & NUMBER_BITS);
            text.extend(FLIP_LETTERS.iter().filter(|(_, flip)| tile & flip != 0).map(|(letter, _)| letter));
            text.push(' ');
        }
    }
    text.pop();
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_written_with_runs_and_flips_and_read_back() {
        let row = [0, 0, 0, 7, 7, 5 | FLIP_X | FLIP_DIAGONAL, 9 | FLIP_Y];
        assert_eq!(write_row(&row), "3*0 7 7 5dh 9v");
        let mut read = [1; 7];
        read_row("3*0  2*7 5HD 9v", &mut read).unwrap();
        assert_eq!(read, row);
        assert!(read_row("6*0 9x", &mut read).unwrap_err().message.contains("`9x`"));
        assert!(read_row("8*1", &mut read).unwrap_err().message.contains("has 8 tiles"));
    }
}
