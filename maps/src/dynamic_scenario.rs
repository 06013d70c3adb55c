//! Scenarios of the Grid-based Path Planning Competition, in which patches change the grid between queries.

use std::path::Path;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::map::{BadSize, Cell, PathQuery};
use tabor_formats::text::{Text, read_text};

use crate::images::find_file;

/// Patches that are laid together, and the queries that follow them.
#[derive(Default)]
pub struct Round {
    /// Each a place in the list of patches, and where its top left cell goes.
    placings: Vec<(usize, Cell)>,
    pub queries: Vec<PathQuery>,
}

struct Patch {
    width: u32,
    /// Row by row.
    is_open: Vec<bool>,
}

/// The grid is open at first.
pub struct DynamicScenario {
    pub width: u32,
    pub height: u32,
    patches: Vec<Patch>,
    pub rounds: Vec<Round>,
}

/// The lines of a file that hold anything.
struct Lines<'a> {
    text: &'a Text<'a>,
    rest: std::str::Lines<'a>,
    last: &'a str,
}

impl<'a> Lines<'a> {
    fn new(text: &'a Text<'a>) -> Self {
        Self { text, rest: text.text.lines(), last: &text.text }
    }

    fn next(&mut self) -> Option<&'a str> {
        self.last = self.rest.by_ref().map(str::trim).find(|line| !line.is_empty())?;
        Some(self.last)
    }

    fn error(&self, cause: impl Into<Diagnostic>) -> Diagnostic {
        self.text.error_at(self.last, cause)
    }

    /// What follows `word`, which the next line must start with.
    fn after(&mut self, word: &str) -> Result<&'a str, Diagnostic> {
        let line = self.next().ok_or_else(|| self.error(format!("the file ends, and `{word}` is missing")))?;
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        first.eq_ignore_ascii_case(word).then(|| rest.trim()).ok_or_else(|| self.error(format!("expected `{word}`")))
    }

    fn number(&mut self, word: &str) -> Result<u32, Diagnostic> {
        self.after(word)?.parse().map_err(|_| self.error(format!("`{word}` must be followed by a whole number")))
    }

    /// The width and the height.
    fn size(&mut self) -> Result<(u32, u32), Diagnostic> {
        let height = self.number("height")?;
        let width = self.number("width")?;
        BadSize::check(width, height).map_err(|error| self.error(error))?;
        Ok((width, height))
    }
}

fn read_patches(path: &Path) -> Result<Vec<Patch>, Diagnostic> {
    let text = Text::decode(path, &read_text(path)?)?;
    let mut lines = Lines::new(&text);
    lines.after("type")?;
    let mut patches = Vec::new();
    for number in 0..lines.number("patches")? {
        if lines.number("patch")? != number {
            return Err(lines.error(format!("expected patch {number}")));
        }
        let (width, height) = lines.size()?;
        lines.after("map")?;
        let mut is_open = Vec::new();
        for _ in 0..height {
            let row = lines.next().filter(|row| row.len() == width as usize);
            let row = row.ok_or_else(|| lines.error(format!("patch {number} needs {height} rows of {width} cells")))?;
            if let Some(symbol) = row.chars().find(|symbol| !".GS@OTW".contains(*symbol)) {
                return Err(lines.error(format!("{symbol:?} is no kind of cell")));
            }
            is_open.extend(row.chars().map(|symbol| ".GS".contains(symbol)));
        }
        patches.push(Patch { width, is_open });
    }
    match lines.next() {
        Some(_) => Err(lines.error(format!("there is more than the {} patches that the file says", patches.len()))),
        None => Ok(patches),
    }
}

impl DynamicScenario {
    /// Gives nothing for a scenario of version 1, which is only queries.
    pub fn load(path: &Path) -> Result<Option<Self>, Diagnostics> {
        let text = Text::decode(path, &read_text(path)?)?;
        let mut lines = Lines::new(&text);
        if !lines.after("version").is_ok_and(|version| version.parse() == Ok(2.0)) {
            return Ok(None);
        }
        let (width, height) = lines.size()?;
        lines.after("cost")?;
        let name = lines.after("patch")?;
        let file = find_file(&path.with_file_name(""), name);
        let patches = read_patches(&file.ok_or_else(|| lines.error(format!("the patch file {name} is missing")))?)?;
        lines.after("commands")?;
        let mut scenario = Self { width, height, patches, rounds: vec![Round::default()] };
        let mut faults = Vec::new();
        while let Some(line) = lines.next() {
            faults.extend(scenario.add_command(line).err().map(|cause| (line, cause)));
        }
        text.report(faults, |fault| fault).map(|()| Some(scenario))
    }

    fn cell(&self, x: &str, y: &str) -> Result<Cell, Diagnostic> {
        match (x.parse(), y.parse()) {
            (Ok(x), Ok(y)) if x < self.width && y < self.height => Ok(Cell::new(x, y)),
            _ => Err(Diagnostic::new(format!("{x},{y} is not a cell of the {}x{} grid", self.width, self.height))),
        }
    }

    fn add_command(&mut self, line: &str) -> Result<(), Diagnostic> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["P" | "p", _, number, x, y] => {
                let at = self.cell(x, y)?;
                let place = number.parse().ok().filter(|&place: &usize| place < self.patches.len());
                let place = place.ok_or_else(|| format!("there is no patch {number}"))?;
                let Patch { width, is_open } = &self.patches[place];
                if at.x + width > self.width || at.y + is_open.len() as u32 / width > self.height {
                    return Err(Diagnostic::new(format!("patch {number} reaches off the grid from {at}")));
                }
                if self.rounds.last().is_none_or(|round| !round.queries.is_empty()) {
                    self.rounds.push(Round::default());
                }
                self.last_round().placings.push((place, at));
            }
            ["Q" | "q", _, x0, y0, x1, y1, length, ..] => {
                let optimum = length.parse().map_err(|_| format!("`{length}` is not a length"))?;
                let query = PathQuery { from: self.cell(x0, y0)?, to: self.cell(x1, y1)?, optimum };
                self.last_round().queries.push(query);
            }
            _ => return Err("expected `P BUCKET PATCH X Y` or `Q BUCKET X Y X Y LENGTH`".into()),
        }
        Ok(())
    }

    fn last_round(&mut self) -> &mut Round {
        self.rounds.last_mut().expect("there is always one")
    }

    /// The cells of a round's patches in order, each with whether it is open.
    pub fn edits<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = (Cell, bool)> + Clone + 'a {
        round.placings.iter().flat_map(|&(place, at)| {
            let Patch { width, is_open } = &self.patches[place];
            is_open
                .iter()
                .zip(0..)
                .map(move |(&is_open, index)| (Cell::new(at.x + index % width, at.y + index / width), is_open))
        })
    }
}
