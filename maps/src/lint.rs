//! What is wrong with a map, for the editor and `tabor check`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::library::Library;
use tabor_formats::map::{Bridge, Cell, Ground, MAX_TERRAINS, Map};
use tabor_formats::units::Count;
use tabor_zonegen::{Flaw, Mover, Navigator, Spacing, Spots, Zones};

use crate::missing_files;
use crate::start_times::{start_times, unfair_start};
use crate::tiles::{stale_cell, update_collision};

/// A position is at a start if it lies within this share of the map's longer side.
const NEAR_START: u32 = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapProblem {
    pub at: Cell,
    pub warning: Diagnostic,
}

/// An error for each image that the map at `path` lacks. Then, as warnings, its [`map_problems`], and advice on the
/// rules if it has save positions.
pub fn lint_map(map: &Map, path: &Path, library: &Library) -> Diagnostics {
    let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[]).expect("it has no zones yet");
    let zones = match navigator.add(Mover::WALKER) {
        Ok(zones) => zones,
        Err(error) => return Diagnostic::at(path, error).into_warning().into(),
    };
    let spots = Spots::new(map, zones);
    let advice = map.save_positions.first().and_then(|_| spots.advice(zones)).map(Diagnostic::from);
    let problems = map_problems(map, zones, &spots, library).into_iter().map(|problem| problem.warning);
    let warnings = problems.chain(advice).chain(stale_cell(map).map(stale_rows)).map(Diagnostic::into_warning);
    let missing = missing_files(map, library).into_iter().map(|missing| missing.cause);
    missing.chain(warnings).map(|cause| Diagnostic::at(path, cause)).collect()
}

pub(crate) fn stale_rows(cell: Cell) -> Diagnostic {
    Diagnostic::new(format!("its `rows` do not say what its tiles do, as at {cell}"))
        .with_help("`tabor map import MAP -o NEW` writes them anew")
}

/// `zones` are the walkers'.
pub fn map_problems(map: &Map, zones: &Zones, spots: &Spots, library: &Library) -> Vec<MapProblem> {
    let mut problems = Vec::new();
    let mut add = |at: Cell, cause: Diagnostic| problems.push(MapProblem { at, warning: cause.into_warning() });
    let first = map.starts.iter().find(|start| zones.zone_at(start.at).is_some());
    for (place, start) in map.starts.iter().enumerate() {
        let fault = match first {
            _ if zones.zone_at(start.at).is_none() => "where nobody can stand".to_owned(),
            Some(first) if !zones.is_reachable(start.at, first.at) => {
                format!("with no way on foot to player {}", first.player)
            }
            _ if map.starts[..place].iter().any(|other| other.player == start.player) => {
                "and somewhere else too".to_owned()
            }
            _ => continue,
        };
        add(start.at, Diagnostic::new(format!("player {} starts at {}, {fault}", start.player, start.at)));
    }
    if let Some((at, cause)) = unfair_start(map, &start_times(map, zones)) {
        add(at, cause);
    }
    for bridge in &map.bridges {
        let Bridge { from, to, .. } = *bridge;
        let stops_it =
            |cell: &Cell| map.bridged_cover(*cell).is_none() && map.bare_cover(*cell).ground == Ground::Blocked;
        if let Some(cell) = from.line_to(to).find(stops_it) {
            let cause = format!("the bridge from {from} to {to} runs into blocked terrain at {cell}");
            add(cell, Diagnostic::new(cause).with_help("a bridge spans only water and steep ground"));
        }
    }
    let pockets = if first.is_none() && !map.save_positions.is_empty() { zones.list() } else { Vec::new() };
    for (spot, position) in spots.marked().zip(&map.save_positions) {
        let in_pocket = pockets.iter().any(|zone| zone.is_pocket && Some(zone.id) == spot.zone);
        let is_cut_off =
            in_pocket || first.is_some() && !map.starts.iter().any(|start| zones.is_reachable(start.at, spot.at));
        let flaw = Some(Flaw::CutOff).filter(|_| is_cut_off && spot.zone.is_some()).or(spots.flaw(spot));
        let name = if position.name.is_empty() { String::new() } else { format!(" {:?}", position.name) };
        if let Some(flaw) = flaw {
            add(spot.at, Diagnostic::new(format!("save position{name} at {} is {flaw}", spot.at)));
        }
    }
    let mut marked = BTreeSet::new();
    for position in map.save_positions.iter().filter(|it| !marked.insert((it.at.x, it.at.y, &it.side))) {
        add(position.at, Diagnostic::new(format!("the save position at {} is marked twice", position.at)));
    }
    let near = map.width().max(map.height()) / NEAR_START;
    let is_at_a_start = |at: &Cell| {
        map.starts
            .iter()
            .any(|start| start.at.x.abs_diff(at.x).pow(2) + start.at.y.abs_diff(at.y).pow(2) <= near * near)
    };
    let all = map.save_positions.len();
    let bunched = map.save_positions.iter().map(|position| position.at).filter(is_at_a_start).collect::<Vec<_>>();
    if all >= 3 && 3 * bunched.len() >= 2 * all {
        add(
            bunched[0],
            Diagnostic::new(format!(
                "{} of the {all} save positions are bunched within {near} cells of a start",
                bunched.len()
            ))
            .with_help("mark some elsewhere"),
        );
    }
    if map.terrains().len() == MAX_TERRAINS && !update_collision(&mut map.clone(), map.area()) {
        let cause = format!("some tiles do not block as they should, because the map has {MAX_TERRAINS} terrains");
        add(Cell::default(), Diagnostic::new(cause).with_help("remove a terrain from the file"));
    }
    let mut kinds: BTreeMap<&str, (Cell, usize)> = BTreeMap::new();
    for object in map.objects.iter().filter(|object| object.shape.is_none()) {
        kinds.entry(&object.kind).or_insert((object.at, 0)).1 += 1;
    }
    for (kind, (at, count)) in kinds.into_iter().filter(|(kind, _)| library.looks(kind).is_none()) {
        add(
            at,
            Diagnostic::new(format!("the sprite {kind:?} is missing, for {} from {at} on", Count(count, "object"))),
        );
    }
    for (index, terrain) in map.terrains().iter().enumerate() {
        for sprite in terrain.all_sprites().filter(|sprite| library.looks(sprite).is_none()) {
            let at = map.area().cells().find(|&cell| map.painted_at(cell) == map.terrain_id(index));
            add(
                at.unwrap_or_default(),
                format!("the sprite {sprite:?} is missing, for the terrain {:?}", terrain.name).into(),
            );
        }
    }
    problems
}
