//! The map's zones for each set of terrain speeds that a unit has.

use std::sync::Arc;

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Ground, Map, Speed, Terrain};
use tabor_formats::mods::Files;
use tabor_formats::nav::Nav;
use tabor_zonegen::{Mover, Navigator, Spacing};

use crate::rules::{Layer, Movement};

/// The map as some units find it.
#[derive(Clone)]
pub struct Surface {
    /// With their speeds in place of the terrains' own.
    pub map: Arc<Map>,
    pub navigator: Navigator,
    /// Nothing ever stands in the way on it.
    pub is_sky: bool,
}

/// The surfaces, and for each of `movements` the place of its own. The first surface is `map` as it is, and
/// the last is the sky if any unit flies.
///
/// `source` is `map` with the things that have become entities, which is what a mod bakes.
pub fn surfaces(
    map: &Arc<Map>,
    source: &Map,
    movements: &[Movement],
    files: &Files,
) -> Result<(Vec<Surface>, Vec<usize>), Diagnostic> {
    // Units whose own speeds are for terrains that this map lacks share the first surface.
    let mut groups: Vec<(Vec<Speed>, Vec<Mover>)> = Vec::new();
    let mut places = Vec::new();
    for movement in movements {
        let terrains = map.terrains().iter();
        let speeds: Vec<Speed> =
            terrains.map(|it| *movement.terrain_speeds.get(&it.name).unwrap_or(&it.speed)).collect();
        let place = groups.iter().position(|(known, _)| *known == speeds).unwrap_or(groups.len());
        if place == groups.len() {
            groups.push((speeds, Vec::new()));
        }
        if !groups[place].1.contains(&movement.mover) {
            groups[place].1.push(movement.mover);
        }
        places.push(place);
    }

    let navigator = usual_navigator(map, source, &groups[0].1, files)?;
    // With one size, a zone has the same id on every surface, so that a player's dangers mean the same.
    let spacing = navigator.zones(Mover::WALKER).map_or(Spacing::default(), |zones| Spacing::Size(zones.zone_size()));
    let mut surfaces = vec![Surface { map: map.clone(), navigator, is_sky: false }];
    for (speeds, movers) in &groups[1..] {
        let mut own = Map::clone(map);
        for (index, (terrain, &speed)) in map.terrains().iter().zip(speeds).enumerate() {
            let mut terrain = terrain.clone();
            terrain.speed = speed;
            own.change_terrain(map.terrain_id(index).unwrap_or_default(), terrain);
        }
        surfaces.push(Surface {
            navigator: Navigator::new(own.grid(), spacing, movers)?,
            map: own.into(),
            is_sky: false,
        });
    }
    if let Some(flying) = movements.iter().position(|movement| movement.layer == Layer::Air) {
        let open = Terrain::new('.', "sky", Ground::Land, [0; 3]);
        let sky = Map::new(map.width(), map.height(), open).map_err(Diagnostic::new)?;
        places[flying] = surfaces.len();
        let navigator = Navigator::new(sky.grid(), spacing, &[Mover::WALKER])?;
        surfaces.push(Surface { navigator, map: sky.into(), is_sky: true });
    }
    Ok((surfaces, places))
}

/// From the zones that a mod has baked for `source`, if any has. A stale or damaged file only costs the time of a build.
fn usual_navigator(
    map: &Map,
    source: &Map,
    movers: &[Mover],
    files: &Files,
) -> Result<Navigator, tabor_zonegen::Error> {
    let baked: Vec<_> = files.names("maps", ".nav").filter_map(|name| files.get(&format!("maps/{name}.nav"))).collect();
    if !baked.is_empty() {
        let baked_grid = source.grid();
        let hash = baked_grid.hash();
        let mut matching = baked.iter().filter(|file| Nav::grid_hash_in(&file.bytes) == Some(hash));
        if let Some(nav) = matching.find_map(|file| Nav::from_bytes(&file.bytes).ok()) {
            return Navigator::reusing(map.grid(), movers, &baked_grid, &nav);
        }
    }
    Navigator::new(map.grid(), Spacing::default(), movers)
}
