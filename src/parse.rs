//! The forms that the values of flags take.

use tabor_formats::map::Cell;
use tabor_formats::values::Colour;

pub fn numbers<const N: usize>(text: &str, shape: &str) -> Result<[u32; N], String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("expected {shape}: whole numbers from 0, with commas between"))
}

pub fn cell(text: &str) -> Result<Cell, String> {
    numbers(text, "X,Y").map(|[x, y]| Cell::new(x, y))
}

pub fn wall(text: &str) -> Result<(Cell, Cell), String> {
    numbers(text, "X0,Y0,X1,Y1").map(|[x0, y0, x1, y1]| (Cell::new(x0, y0), Cell::new(x1, y1)))
}

/// `WxH`, or one number for both.
pub fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("expected two numbers like 64x48, or one for both".into())
}

pub fn colour(text: &str) -> Result<[u8; 3], String> {
    Ok(text.parse::<Colour>()?.0)
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into())).ok_or("expected NAME=VALUE")
}

pub fn bot(text: &str) -> Result<(usize, String), String> {
    let parts = text.split_once('=').and_then(|(player, name)| Some((player.parse().ok()?, name.to_owned())));
    parts
        .filter(|(player, _)| (1..=8).contains(player))
        .ok_or("expected a player from 1 to 8 and a bot, like 2=hard".into())
}
