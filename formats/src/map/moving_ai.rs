//! The grids (`.map`) and query lists (`.scen`) of the Moving AI pathfinding benchmarks.

use std::path::Path;

use super::rows::Symbols;
use super::{BadSize, Cell, Ground, Map, Terrain};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::map::TerrainId;
use crate::text::{self, Text};

const HEADER_WORDS: [&str; 3] = ["type", "height", "width"];

fn terrains() -> Vec<Terrain> {
    vec![
        Terrain::new('.', "ground", Ground::Land, [196, 192, 164]),
        Terrain::new('G', "grass", Ground::Land, [128, 160, 84]),
        Terrain::new('S', "swamp", Ground::Land, [112, 128, 96]),
        Terrain::new('W', "water", Ground::Water, [64, 116, 168]),
        Terrain::new('T', "trees", Ground::Blocked, [48, 84, 52]),
        Terrain::new('@', "solid", Ground::Blocked, [52, 54, 62]),
        Terrain::new('O', "outside", Ground::Blocked, [32, 32, 36]),
    ]
}

pub fn is_map(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| HEADER_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word)))
}

fn filled_lines<'a>(text: &'a Text) -> impl Iterator<Item = &'a str> {
    text.text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// An error's message goes on from "the row".
fn read_row(row: &str, symbols: &Symbols, cells: &mut [TerrainId]) -> Result<(), Diagnostic> {
    let length = row.chars().count();
    if length != cells.len() {
        return Err(Diagnostic::new(format!("has {length} cells, and the map's width needs {}", cells.len())));
    }
    for (x, (symbol, cell)) in row.chars().zip(cells).enumerate() {
        *cell = symbols.terrain(symbol, x)?;
    }
    Ok(())
}

pub fn read_map(text: &Text) -> Result<Map, Diagnostics> {
    let mut lines = filled_lines(text);
    let (mut width, mut height) = (None, None);
    for line in lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("map")) {
        let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let number = || {
            value.trim().parse::<u32>().map_err(|_| {
                text.error_at(line, format!("the {word} must be a whole number from 1 to {}", super::MAX_SIDE))
            })
        };
        match &word.to_ascii_lowercase()[..] {
            "type" => {}
            "width" => width = Some((number()?, line)),
            "height" => height = Some((number()?, line)),
            _ => return Err(text.error_at(line, "expected `type`, `height`, `width` or `map`").into()),
        }
    }
    let (Some((width, width_line)), Some((height, height_line))) = (width, height) else {
        return Err(text.error_at(&text.text, "the header needs a `height` and a `width`").into());
    };
    let bad_size = |error: BadSize| {
        text.error_at(if (1..=super::MAX_SIDE).contains(&width) { height_line } else { width_line }, error)
    };
    BadSize::check(width, height).map_err(bad_size)?;
    let rows: Vec<&str> = lines.collect();
    if rows.len() != height as usize {
        return Err(text
            .error_at(height_line, format!("the height is {height}, but there are {} rows", rows.len()))
            .into());
    }

    let terrains = terrains();
    let symbols = Symbols::new(&terrains);
    let mut map = Map::new(width, height, terrains[0].clone()).map_err(bad_size)?;
    let mut faults = Vec::new();
    for (y, (row, cells)) in rows.into_iter().zip(map.cells.chunks_mut(width as usize)).enumerate() {
        let read = read_row(row, &symbols, cells);
        faults.extend(read.err().map(|cause| (row, cause.prefixed(format!("row {y}")))));
    }
    text.report(faults, |fault| fault)?;
    Ok(Map { terrains, ..map })
}

/// One line of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathQuery {
    pub from: Cell,
    pub to: Cell,
    /// The length of the shortest path in straight and diagonal steps.
    pub optimum: f64,
}

/// Reads the queries for a map of the given size.
pub fn read_scenario(path: &Path, width: u32, height: u32) -> Result<Vec<PathQuery>, Diagnostics> {
    let text = Text::decode(path, &text::read_text(path)?)?;
    let read = |line: &str| {
        // From the end, since the map's name may hold spaces.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let shape = "expected a bucket, a map name, its width and height, start x and y, goal x and y, and a length";
        let [_, _, .., own_width, own_height, x0, y0, x1, y1, optimum] = fields[..] else {
            return Err(Diagnostic::new(shape));
        };
        if (own_width.parse(), own_height.parse()) != (Ok(width), Ok(height)) {
            let cause = format!("the query is for a map of {own_width}x{own_height}, and this one is {width}x{height}");
            return Err(Diagnostic::new(cause).with_help("give the map that the scenario was made for"));
        }
        let cell = |x: &str, y: &str| match (x.parse(), y.parse()) {
            (Ok(x), Ok(y)) if x < width && y < height => Ok(Cell::new(x, y)),
            _ => Err(Diagnostic::new(format!("{x},{y} is not a cell of the {width}x{height} map"))),
        };
        Ok(PathQuery {
            from: cell(x0, y0)?,
            to: cell(x1, y1)?,
            optimum: optimum.parse().map_err(|_| Diagnostic::new(format!("`{optimum}` is not a length")))?,
        })
    };
    let mut queries = Vec::new();
    let mut faults = Vec::new();
    for line in filled_lines(&text).skip_while(|line| line.to_ascii_lowercase().starts_with("version")) {
        match read(line) {
            Ok(query) => queries.push(query),
            Err(cause) => faults.push((line, cause)),
        }
    }
    text.report(faults, |fault| fault).map(|()| queries)
}
