//! Edits and queries together, against Jump Point Search, whose edits cost next to nothing.

use std::hint::black_box;
use std::path::Path;

use tabor_benches::{race, table, timed};
use tabor_formats::map::{Cell, Grid, Map, read_scenario};
use tabor_maps::DynamicScenario;
use tabor_zonegen::{Danger, Spacing, Zones};

use crate::jps::BlockJps;
use crate::peers::is_open;
use crate::{ROUNDS, walls};

/// Queries after each second edit of the large map. In the first release, edits then take two thirds of the time.
const QUERIES_FOR_TWO_EDITS: usize = 3;

/// Cells that are opened or blocked together, and the queries that follow.
type Round = (Vec<(Cell, bool)>, Vec<(Cell, Cell)>);

fn is_legal(zones: &Zones, path: &[Cell], ends: (Cell, Cell)) -> bool {
    (path[0], path[path.len() - 1]) == ends && path.array_windows().all(|&[from, to]| zones.is_clear(from, to))
}

fn row(name: &str, grid: &Grid, rounds: &[Round]) -> String {
    let fresh = Zones::build(grid.width(), grid.height(), Spacing::default(), |cell| is_open(grid, cell));
    let fresh = fresh.expect("a grid has a good size");
    let new_jps = || BlockJps::new(grid.width(), grid.height(), |cell| is_open(grid, cell));
    // The seconds for the edits, and for the queries.
    let play = |query: &mut dyn FnMut(&Zones, (Cell, Cell))| {
        let mut zones = fresh.clone();
        let mut seconds = [0.0; 2];
        for (edits, queries) in rounds {
            seconds[0] += timed(|| zones.edit(edits.iter().copied())).0;
            seconds[1] += timed(|| queries.iter().for_each(|&ends| query(&zones, ends))).0;
        }
        seconds
    };
    let play_jps = |found: &mut Vec<bool>| {
        let mut jps = new_jps();
        let all = || {
            for (edits, queries) in rounds {
                edits.iter().for_each(|&(cell, is_open)| jps.set(cell, is_open));
                found.extend(queries.iter().map(|&(from, to)| black_box(jps.path(from, to)).is_some()));
            }
        };
        timed(all).0
    };

    let mut expected = Vec::new();
    play_jps(&mut expected);
    let mut expected = expected.into_iter();
    play(&mut |zones, ends| {
        let is_legal = zones.path(ends.0, ends.1).map(|path| is_legal(zones, &path, ends));
        assert_eq!(is_legal, expected.next().filter(|&is_found| is_found), "{ends:?}");
    });

    let mut ours = [f64::INFINITY; 2];
    let mut first = [f64::INFINITY; 2];
    let mut jps = f64::INFINITY;
    let keep_best = |best: &mut [f64; 2], new: [f64; 2]| *best = [best[0].min(new[0]), best[1].min(new[1])];
    race(
        ROUNDS,
        [
            &mut || keep_best(&mut ours, play(&mut |zones, (from, to)| _ = black_box(zones.path(from, to)))),
            &mut || {
                let mut query =
                    |zones: &Zones, (from, to)| _ = black_box(zones.first_release_path(from, to, &Danger::default()));
                keep_best(&mut first, play(&mut query));
            },
            &mut || jps = jps.min(play_jps(&mut Vec::new())),
        ],
    );
    let total = ours[0] + ours[1];
    let first_total = first[0] + first[1];
    format!(
        "{name} | {:.1} | {:.1} | {:.1} | **{:.2}x** | {:.1} ({:.0}% edits) | **{:.2}x**",
        ours[0] * 1e3,
        ours[1] * 1e3,
        jps * 1e3,
        jps / total,
        first_total * 1e3,
        100.0 * first[0] / first_total,
        first_total / total
    )
}

fn scenario_row(path: &Path) -> String {
    let scenario = DynamicScenario::load(path).expect("the scenario loads").expect("it is dynamic");
    let grid = Grid::new(scenario.width, scenario.height, |_| Default::default()).expect("it has a good size");
    let rounds = scenario.rounds.iter().map(|round| {
        (scenario.edits(round).collect(), round.queries.iter().map(|query| (query.from, query.to)).collect())
    });
    row(&crate::name_of(path), &grid, &rounds.collect::<Vec<Round>>())
}

/// Each wall goes up before some of the map's queries, and comes down after them.
fn walls_row(path: &Path) -> String {
    let grid = Map::load(path).expect("the map loads").grid();
    let queries =
        read_scenario(&path.with_extension("map.scen"), grid.width(), grid.height()).expect("the queries load");
    let mut queries = queries.iter().cycle().step_by(37).map(|query| (query.from, query.to));
    let mut rounds: Vec<Round> = Vec::new();
    for wall in walls(&grid) {
        let ends: Vec<(Cell, Cell)> = queries.by_ref().take(QUERIES_FOR_TWO_EDITS).collect();
        let (while_up, after): (Vec<_>, Vec<_>) =
            ends.iter().partition(|(from, to)| !wall.contains(from) && !wall.contains(to));
        rounds.push((wall.iter().map(|&cell| (cell, false)).collect(), while_up));
        rounds.push((wall.iter().map(|&cell| (cell, true)).collect(), after));
    }
    row(&format!("{}, with walls", crate::name_of(path)), &grid, &rounds)
}

/// `large_maps` get walls.
pub fn measure(folder: &Path, large_maps: &[&Path]) {
    let scenarios = crate::files_in(folder, "scen");
    let rows = scenarios.iter().map(|path| scenario_row(path)).chain(large_maps.iter().map(|path| walls_row(path)));
    table(
        "Edits and queries together, in milliseconds",
        "scenario | edits | queries | JPS | speed | with the first release's search | speed",
        rows,
    );
}
