//! The forms that the values of flags take.

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Cell;
use tabor_formats::values::Colour;
use tabor_modkit::DebugAddress;

pub fn numbers<const N: usize>(text: &str, shape: &str) -> Result<[u32; N], Diagnostic> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| Diagnostic::new(format!("expected {shape}: whole numbers from 0, with commas between")))
}

pub fn cell(text: &str) -> Result<Cell, Diagnostic> {
    numbers(text, "X,Y").map(|[x, y]| Cell::new(x, y))
}

pub fn wall(text: &str) -> Result<(Cell, Cell), Diagnostic> {
    numbers(text, "X0,Y0,X1,Y1").map(|[x0, y0, x1, y1]| (Cell::new(x0, y0), Cell::new(x1, y1)))
}

/// `WxH`, or one number for both.
pub fn size(text: &str) -> Result<(u32, u32), Diagnostic> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    width
        .parse()
        .ok()
        .zip(height.parse().ok())
        .ok_or_else(|| Diagnostic::new("expected two numbers like 64x48, or one for both"))
}

pub fn scale(text: &str) -> Result<f64, Diagnostic> {
    let factor = text.trim().trim_end_matches(['x', 'X']).parse().ok().filter(|factor: &f64| *factor > 0.0);
    factor.ok_or_else(|| Diagnostic::new("expected a number above 0, like 0.5 or 2"))
}

pub fn colour(text: &str) -> Result<[u8; 3], Diagnostic> {
    Ok(text.parse::<Colour>()?.0)
}

pub fn setting(text: &str) -> Result<(String, String), Diagnostic> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().into(), value.trim().into()))
        .ok_or_else(|| Diagnostic::new("expected NAME=VALUE"))
}

pub fn bot(text: &str) -> Result<(usize, String), Diagnostic> {
    let parts = text.split_once('=').and_then(|(player, name)| Some((player.parse().ok()?, name.to_owned())));
    parts
        .filter(|(player, _)| (1..=8).contains(player))
        .ok_or_else(|| Diagnostic::new("expected a player from 1 to 8 and a bot, like 2=hard"))
}

pub fn debug_address(text: &str) -> Result<DebugAddress, Diagnostic> {
    if text == "stdio" {
        return Ok(DebugAddress::Stdio);
    }
    text.parse().map(DebugAddress::Port).map_err(|_| Diagnostic::new("expected a port's number, or stdio"))
}
