//! Rows of terrain and of heights as short strings, with runs counted.

use std::fmt::Write;

use super::TerrainId;
use super::terrain::Terrain;
use crate::diagnostic::Diagnostic;

/// Shorter runs are written out.
pub const MIN_RUN: usize = 3;

pub fn is_symbol(symbol: char) -> bool {
    !(symbol.is_ascii_digit() || symbol.is_whitespace() || symbol.is_control() || "\"\\".contains(symbol))
}

/// The way from a symbol to its terrain.
pub struct Symbols<'a> {
    ascii: [Option<TerrainId>; 128],
    terrains: &'a [Terrain],
}

impl<'a> Symbols<'a> {
    pub fn new(terrains: &'a [Terrain]) -> Self {
        let mut symbols = Self { ascii: [None; 128], terrains };
        symbols.ascii = std::array::from_fn(|code| symbols.search(char::from(code as u8)));
        symbols
    }

    fn search(&self, symbol: char) -> Option<TerrainId> {
        self.terrains.iter().position(|terrain| terrain.symbol == symbol).map(|index| TerrainId(index as u8))
    }

    #[inline]
    pub fn terrain(&self, symbol: char, column: usize) -> Result<TerrainId, Diagnostic> {
        let found = self.ascii.get(symbol as usize).copied().unwrap_or_else(|| self.search(symbol));
        found.ok_or_else(|| {
            let known: String = self.terrains.iter().map(|terrain| terrain.symbol).collect();
            Diagnostic::new(format!("has {symbol:?} at x = {column}, which is no terrain's symbol ({known})"))
        })
    }
}

/// Fills a row run by run, and counts on past its end.
pub struct Filler<'a, T> {
    row: &'a mut [T],
    filled: usize,
}

impl<'a, T: Copy> Filler<'a, T> {
    pub fn new(row: &'a mut [T]) -> Self {
        Self { row, filled: 0 }
    }

    #[inline]
    pub fn add(&mut self, count: usize, value: T) {
        let end = self.filled.saturating_add(count);
        if let Some(run) = self.row.get_mut(self.filled..end) {
            run.fill(value);
        }
        self.filled = end;
    }

    pub fn finish(self, things: &str) -> Result<(), Diagnostic> {
        if self.filled == self.row.len() {
            Ok(())
        } else {
            Err(Diagnostic::new(format!("has {} {things}, and the map's width needs {}", self.filled, self.row.len())))
        }
    }
}

/// Symbols, each with an optional count before it. Spaces mean nothing.
/// An error goes on from "the row".
pub fn read_terrain(text: &str, symbols: &Symbols, row: &mut [TerrainId]) -> Result<(), Diagnostic> {
    let mut filler = Filler::new(row);
    let mut count = None;
    for character in text.chars().filter(|character| !character.is_whitespace()) {
        match character.to_digit(10) {
            Some(digit) => count = Some(count.unwrap_or(0usize).saturating_mul(10).saturating_add(digit as usize)),
            None => filler.add(count.take().unwrap_or(1), symbols.terrain(character, filler.filled)?),
        }
    }
    count.map_or(Ok(()), |count| Err(Diagnostic::new(format!("ends in the count {count} with no symbol after it"))))?;
    filler.finish("cells")
}

pub fn write_terrain(row: &[TerrainId], terrains: &[Terrain]) -> String {
    let mut text = String::new();
    for run in row.chunk_by(PartialEq::eq) {
        let symbol = terrains[run[0].index()].symbol;
        if run.len() < MIN_RUN {
            text.extend(run.iter().map(|_| symbol));
        } else {
            let _ = write!(text, "{}{symbol}", run.len());
        }
    }
    text
}

/// Numbers between spaces, each with an optional count and a `*` before it.
pub fn read_heights(text: &str, row: &mut [u8]) -> Result<(), Diagnostic> {
    let mut filler = Filler::new(row);
    for word in text.split_whitespace() {
        let (count, height) = word.split_once('*').unwrap_or(("1", word));
        let (Ok(count), Ok(height)) = (count.parse(), height.parse()) else {
            return Err(Diagnostic::new(format!(
                "has `{word}`, which is not a height from 0 to 255 or a run like `12*40`"
            )));
        };
        filler.add(count, height);
    }
    filler.finish("heights")
}

pub fn write_heights(row: &[u8]) -> String {
    let word = |run: &[u8]| {
        if run.len() < MIN_RUN {
            vec![run[0].to_string(); run.len()].join(" ")
        } else {
            format!("{}*{}", run.len(), run[0])
        }
    };
    row.chunk_by(PartialEq::eq).map(word).collect::<Vec<_>>().join(" ")
}
