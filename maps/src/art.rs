//! A map's art, ready to be drawn.

use tabor_formats::library::Library;
use tabor_formats::map::{Ground, Map, Terrain};

use crate::pixels::TerrainLook;
use crate::tiles::TilePictures;

const CLIFF_COLOUR: [u8; 3] = [138, 118, 98];

pub struct MapArt {
    /// For each of the map's terrains.
    pub looks: Vec<TerrainLook>,
    /// For ground that is too steep to stand on.
    pub cliff: TerrainLook,
    pub tiles: TilePictures,
    /// Tiles are missing, so the terrain that they make is drawn in their place.
    pub shows_covers: bool,
}

impl MapArt {
    /// A tile whose image is missing gets a placeholder.
    pub fn for_tools(map: &Map, library: &Library) -> Self {
        Self::new(map, library, true)
    }

    /// A player who lacks the tiles' images can still tell land from water and walls.
    pub fn for_game(map: &Map, library: &Library) -> Self {
        Self::new(map, library, false)
    }

    fn new(map: &Map, library: &Library, has_placeholders: bool) -> Self {
        let tiles = map.tiles.as_ref().map(|art| TilePictures::new(art, library, has_placeholders));
        let shows_covers = !has_placeholders && tiles.as_ref().is_some_and(|tiles| !tiles.is_complete);
        let looks = map.terrains().iter().map(|terrain| TerrainLook::new(terrain, library)).collect();
        let bare_rock = Terrain::new('^', "cliff", Ground::Blocked, CLIFF_COLOUR);
        let cliff = TerrainLook::new(library.terrains.get("cliff").unwrap_or(&bare_rock), library);
        Self { looks, cliff, tiles: tiles.unwrap_or_default(), shows_covers }
    }

    pub fn shows_terrain(&self, map: &Map) -> bool {
        self.shows_covers || map.tiles.as_ref().is_none_or(|art| !art.grid.hides_terrain)
    }

    /// The place in [`Self::looks`] of what is drawn on `cell`.
    #[inline]
    pub fn look_at(&self, map: &Map, cell: tabor_formats::map::Cell) -> Option<usize> {
        let terrain = if self.shows_covers { map.terrain_at(cell) } else { map.painted_at(cell) };
        terrain.map(|terrain| terrain.index()).filter(|&index| index < self.looks.len())
    }
}
