//! The colours that tell players apart.

use tabor_formats::map::Properties;

/// The players' colours, with their names.
pub const TEAMS: [(&str, [u8; 3]); 8] = [
    ("Blue", [44, 92, 200]),
    ("Red", [196, 44, 40]),
    ("Green", [48, 140, 60]),
    ("Yellow", [226, 188, 44]),
    ("Purple", [132, 64, 172]),
    ("Orange", [228, 120, 32]),
    ("Teal", [36, 164, 168]),
    ("White", [222, 222, 216]),
];

/// Players are counted from 1.
pub fn colour_of_player(player: u32) -> [u8; 3] {
    TEAMS[player.wrapping_sub(1) as usize % TEAMS.len()].1
}

/// The player whom a thing on a map belongs to, if any.
pub fn owner_of(properties: &Properties) -> Option<u32> {
    properties.get("player")?.to_string().parse().ok().filter(|&player| player > 0)
}
