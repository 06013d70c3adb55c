//! The engine's places and players as the window draws them.

use tabor_engine::{CELL, Place, PlayerId};

/// A place in cells.
pub fn point(place: Place) -> egui::Pos2 {
    egui::pos2(place.x as f32, place.y as f32) / CELL as f32
}

/// A length in cells.
pub fn cells(length: i32) -> f32 {
    length as f32 / CELL as f32
}

pub fn colour(player: PlayerId) -> [u8; 3] {
    if player == PlayerId::NOBODY { [150, 146, 138] } else { tabor_maps::colour_of_player(player.0 as u32) }
}
