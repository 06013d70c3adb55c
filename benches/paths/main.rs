//! Zones and paths against Jump Point Search, a navigation mesh, HPA* and A*, on each map in the corpus's `maps`.

mod dynamic;
mod jps;
#[cfg(feature = "navmesh")]
mod navmesh;
mod peers;
mod roads;

use std::hint::black_box;
use std::path::{Path, PathBuf};

use hierarchical_pathfinding::neighbors::{ManhattanNeighborhood, MooreNeighborhood};
use tabor_benches::{corpus, geometric_mean, held_by, median, race, table, timed};
use tabor_formats::map::{Cell, Grid, Ground, Map, PathQuery, read_scenario};
use tabor_formats::nav::Nav;
use tabor_zonegen::{Danger, Landscape, Mover, Navigator, Spacing, Zones, generate};

use crate::jps::BlockJps;
use crate::peers::{Hpa, a_star, is_open};
use crate::roads::{CostAStar, add_roads_and_marshes, sampled_travel_time};

const ROUNDS: usize = 5;
const WALL_CELLS: u32 = 20;
const WALLS: usize = 60;
const GROUP_SIDE: u32 = 32;
/// Cells along a side.
const LARGE: u32 = 1024;

fn build(grid: &Grid, spacing: Spacing) -> Zones {
    Zones::build(grid.width(), grid.height(), spacing, |cell| is_open(grid, cell)).expect("a grid has a good size")
}

fn best_of(work: impl Fn() -> f64) -> f64 {
    (0..ROUNDS).map(|_| work()).fold(f64::INFINITY, f64::min)
}

fn random_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    let mut rng = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || Cell::new(rng.u32(..grid.width()), rng.u32(..grid.height())))
        .filter(|&cell| is_open(grid, cell))
}

/// Straight walls, across and down in turn, from random open cells. Cells blocked already are left out.
fn walls(grid: &Grid) -> Vec<Vec<Cell>> {
    let wall = |(index, from): (usize, Cell)| {
        let to = if index % 2 == 0 {
            Cell::new(from.x + WALL_CELLS - 1, from.y)
        } else {
            Cell::new(from.x, from.y + WALL_CELLS - 1)
        };
        from.line_to(to).filter(|&cell| is_open(grid, cell)).collect()
    };
    random_cells(grid).take(WALLS).enumerate().map(wall).collect()
}

/// The seconds that `update` takes for a wall, which is then taken down again.
fn repair_time(grid: &mut Grid, wall: &[Cell], mut update: impl FnMut(&Grid, &[Cell])) -> f64 {
    let [up, _] = [Ground::Blocked, Ground::Land].map(|ground| {
        for &cell in wall.iter() {
            grid.set_ground(cell, ground);
        }
        timed(|| update(grid, wall)).0
    });
    up
}

fn edit(zones: &mut Zones) -> impl FnMut(&Grid, &[Cell]) {
    |grid, cells| drop(zones.edit(cells.iter().map(|&cell| (cell, is_open(grid, cell)))))
}

/// In cells, with each line measured in straight and diagonal steps.
fn octile_length(path: &[Cell]) -> f64 {
    let line = |[from, to]: &[Cell; 2]| {
        let (dx, dy) = (f64::from(from.x.abs_diff(to.x)), f64::from(from.y.abs_diff(to.y)));
        dx.max(dy) + (std::f64::consts::SQRT_2 - 1.0) * dx.min(dy)
    };
    path.array_windows().map(line).sum()
}

/// A row for the table of lengths, from every query.
fn quality(zones: &Zones, queries: &[PathQuery]) -> String {
    let length = |query: &PathQuery| octile_length(&zones.path(query.from, query.to).expect("every query has a path"));
    let lengths: Vec<(f64, f64)> =
        queries.iter().filter(|query| query.optimum > 0.0).map(|query| (length(query), query.optimum)).collect();
    let mean = lengths.iter().map(|(length, optimum)| length / optimum).sum::<f64>() / lengths.len() as f64;
    let worst = lengths.iter().map(|(length, optimum)| (length - 4.0) / optimum).fold(0.0, f64::max);
    let list = zones.list();
    let pockets = list.iter().filter(|zone| zone.is_pocket).count();
    format!("{}x{} | {} | {pockets} | {mean:.4} | {worst:.3}", zones.width(), zones.height(), list.len() - pockets)
}

/// The mean seconds of a query, unless that peer is not compiled in.
fn navmesh_time(zones: &Zones, queries: &[(Cell, Cell)]) -> Option<f64> {
    #[cfg(feature = "navmesh")]
    {
        let home = queries[queries.len() - 1].0;
        let mesh = navmesh::Navmesh::new(zones.width(), zones.height(), |cell| zones.is_reachable(home, cell));
        let queries: Vec<_> = queries.iter().filter(|query| zones.is_reachable(home, query.0)).collect();
        let seconds = best_of(|| timed(|| assert!(queries.iter().all(|&&(from, to)| mesh.has_path(from, to)))).0);
        Some(seconds / queries.len() as f64)
    }
    #[cfg(not(feature = "navmesh"))]
    {
        _ = (zones, queries);
        None
    }
}

/// The mean seconds of a query for Jump Point Search and for Tabor, from every query.
fn against_jps(grid: &Grid, zones: &Zones, queries: &[PathQuery]) -> [f64; 2] {
    let mut jps = BlockJps::new(grid.width(), grid.height(), |cell| is_open(grid, cell));
    for query in queries {
        let length = octile_length(&jps.path(query.from, query.to).expect("every query has a path"));
        assert!((length - query.optimum).abs() < 0.05, "the peer is not optimal for {query:?}");
    }
    let seconds = race(
        ROUNDS,
        [&mut || queries.iter().for_each(|query| _ = black_box(jps.path(query.from, query.to))), &mut || {
            queries.iter().for_each(|query| _ = black_box(zones.path(query.from, query.to)))
        }],
    );
    seconds.map(|all| all / queries.len() as f64)
}

/// A row for the table of queries, and Tabor's speed. The slow peers get every fifth query.
fn query_times(grid: &Grid, zones: &Zones, queries: &[PathQuery]) -> (String, f64) {
    let [jps, ours] = against_jps(grid, zones, queries).map(|seconds| seconds * 1e6);
    let queries: Vec<(Cell, Cell)> = queries.iter().step_by(5).map(|query| (query.from, query.to)).collect();
    let hpa4 = Hpa::new(grid, ManhattanNeighborhood::new);
    let hpa8 = Hpa::new(grid, MooreNeighborhood::new);
    let each = |answer: &dyn Fn(Cell, Cell) -> bool| assert!(queries.iter().all(|&(from, to)| answer(from, to)));
    let [four, eight] = race(
        ROUNDS,
        [&mut || each(&|from, to| black_box(hpa4.path(grid, from, to)).is_some()), &mut || {
            each(&|from, to| black_box(hpa8.path(grid, from, to)).is_some())
        }],
    );
    let plain = timed(|| each(&|from, to| black_box(a_star(grid, from, to)).is_some())).0;
    let [hpa, plain] = [four.min(eight), plain].map(|seconds| seconds * 1e6 / queries.len() as f64);
    let navmesh = navmesh_time(zones, &queries).map_or("not run".into(), |seconds| format!("{:.0}", seconds * 1e6));
    let typical = median(queries.iter().map(|&(from, to)| best_of(|| timed(|| zones.path(from, to)).0)).collect());

    // One goal, walled in.
    let mut walled = zones.clone();
    let goal = queries[queries.len() - 1].1;
    let ring =
        Cell::new(goal.x.saturating_sub(1), goal.y.saturating_sub(1)).rectangle_to(Cell::new(goal.x + 1, goal.y + 1));
    walled.edit(ring.map(|cell| (cell, cell == goal)));
    let refuse = |&(from, _): &(Cell, Cell)| {
        best_of(|| timed(|| (walled.path(from, goal), walled.nearest_reachable(from, goal))).0)
    };
    let unreachable = median(queries.iter().map(refuse).collect());
    let [typical, unreachable] = [typical, unreachable].map(|seconds| seconds * 1e6);
    let speed = jps / ours;
    let row = format!(
        "{plain:.0} | {hpa:.0} | {navmesh} | {jps:.0} | {ours:.0} | **{speed:.1}x** | {typical:.0} | {unreachable:.1}"
    );
    (row, speed)
}

/// A row for the table of roads and marshes, from every fifth query.
fn with_costs(mut grid: Grid, queries: &[PathQuery]) -> String {
    add_roads_and_marshes(&mut grid);
    let queries: Vec<&PathQuery> = queries.iter().step_by(5).filter(|query| query.from != query.to).collect();
    let mut navigator = Navigator::new(grid.clone(), Spacing::default(), &[]).expect("it has no zones yet");
    let (build, zones) = timed(|| navigator.add(Mover::WALKER).expect("a grid has a good size"));
    let mut a_star = CostAStar::new(&grid);
    let mut least = Vec::new();
    let mut paths = Vec::new();
    let [exact, ours] = race(
        2,
        [
            &mut || least = queries.iter().filter_map(|query| a_star.travel_time(query.from, query.to)).collect(),
            &mut || paths = queries.iter().filter_map(|query| zones.path(query.from, query.to)).collect(),
        ],
    );
    assert_eq!([least.len(), paths.len()], [queries.len(); 2]);
    let ratios: Vec<f64> =
        paths.iter().zip(least).map(|(path, least)| sampled_travel_time(&grid, path) / least).collect();
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    let worst = ratios.into_iter().fold(0.0, f64::max);
    let [exact, ours] = [exact, ours].map(|seconds| seconds * 1e6 / queries.len() as f64);
    format!(
        "**{mean:.3}** | **{worst:.3}** | {exact:.0} | {ours:.0} | **{:.0}x** | {:.0} ms",
        exact / ours,
        build * 1e3
    )
}

/// A row for the table of baked zones.
fn loading(grid: &Grid) -> String {
    let build =
        |grid: Grid| Navigator::new(grid, Spacing::default(), &[Mover::WALKER]).expect("a grid has a good size");
    let bytes = build(grid.clone()).bake().to_bytes();
    let load =
        |grid: Grid| Navigator::from_nav(grid, &Nav::from_bytes(&bytes).expect("it is sound")).expect("it matches");
    assert!(load(grid.clone()) == build(grid.clone()));
    let mut best = [f64::INFINITY; 2];
    for _ in 0..2 * ROUNDS {
        best = [best[0].min(timed(|| build(grid.clone())).0), best[1].min(timed(|| load(grid.clone())).0)];
    }
    format!("{} KiB | {:.1} | {:.1} | **{:.1}x**", bytes.len() >> 10, best[0] * 1e3, best[1] * 1e3, best[0] / best[1])
}

/// A row for the table of building and repair.
fn upkeep_times(grid: &mut Grid, zones: &mut Zones) -> String {
    let [ours, four, eight] = race(
        ROUNDS,
        [
            &mut || drop(build(grid, Spacing::default())),
            &mut || drop(Hpa::new(grid, ManhattanNeighborhood::new)),
            &mut || drop(Hpa::new(grid, MooreNeighborhood::new)),
        ],
    );
    let mut hpa4 = Hpa::new(grid, ManhattanNeighborhood::new);
    let mut hpa8 = Hpa::new(grid, MooreNeighborhood::new);
    let mut repairs: [Vec<f64>; 3] = Default::default();
    for wall in walls(grid) {
        repairs[0].push(repair_time(grid, &wall, edit(zones)));
        repairs[1].push(repair_time(grid, &wall, |grid, cells| hpa4.update(grid, cells)));
        repairs[2].push(repair_time(grid, &wall, |grid, cells| hpa8.update(grid, cells)));
    }
    let [repair, repair4, repair8] = repairs.map(median);
    let [ours, hpa, repair, update] =
        [ours, four.min(eight), repair, repair4.min(repair8)].map(|seconds| seconds * 1e3);
    format!(
        "{hpa:.0} | {ours:.1} | **{:.1}x** | {update:.2} | {repair:.2} | **{:.1}x** | {:.0}x",
        hpa / ours,
        update / repair,
        ours / repair
    )
}

/// In order of name.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().expect("the corpus has the folder").flatten();
    let mut files: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == extension)).collect();
    files.sort();
    files
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

fn against_peers(maps: &[PathBuf]) {
    let mut speeds = Vec::new();
    let measure = |path: &PathBuf| {
        let mut grid = Map::load(path).expect("the map loads").grid();
        let queries =
            read_scenario(&path.with_extension("map.scen"), grid.width(), grid.height()).expect("the queries load");
        let (memory, mut zones) = held_by(|| build(&grid, Spacing::default()));
        let quality = format!("{} | {:.1} MiB", quality(&zones, &queries), memory as f64 / f64::from(1 << 20));
        let (times, speed) = query_times(&grid, &zones, &queries);
        speeds.push(speed);
        let rows = [quality, times, upkeep_times(&mut grid, &mut zones), loading(&grid), with_costs(grid, &queries)];
        rows.map(|row| format!("{} | {row}", name_of(path)))
    };
    let rows: Vec<[String; 5]> = maps.iter().map(measure).collect();
    let tables = [
        (
            "Zones, and length against the optimum",
            "map | cells | zones | pockets | mean | worst, less 4 cells | memory",
        ),
        (
            "Queries, in microseconds on one thread",
            "map | A* | HPA* | polyanya | JPS | Tabor | speed to JPS | median | unreachable",
        ),
        (
            "Building and repair, in milliseconds",
            "map | HPA* build | Tabor | speed | HPA* repair | Tabor | speed | repair to build",
        ),
        ("Loading baked zones, in milliseconds", "map | file | build | load | speed"),
        ("Roads and marshes", "map | mean time to the least | worst | A*, in microseconds | Tabor | speed | build"),
    ];
    let mean = format!("geometric mean | | | | | | **{:.1}x** | |", geometric_mean(speeds.into_iter()));
    for (index, (title, header)) in tables.into_iter().enumerate() {
        table(
            title,
            header,
            rows.iter().map(|row| row[index].clone()).chain(title.starts_with("Queries").then(|| mean.clone())),
        );
    }
}

fn generated(side: u32) -> Map {
    let mut landscape = Landscape::default();
    landscape.width = side;
    landscape.height = side;
    generate(&landscape).expect("the size is good")
}

fn on_generated_maps() {
    let reference = generated(1024);
    let mut grids = [reference.grid(), generated(4096).grid()];
    let spacing = Spacing::Size(build(&grids[0], Spacing::default()).zone_size());
    let builds = race(ROUNDS, [&mut || drop(build(&grids[0], spacing)), &mut || drop(build(&grids[1], spacing))]);
    let mut zones = grids.each_ref().map(|grid| build(grid, spacing));
    let mut repairs: [Vec<f64>; 2] = Default::default();
    for (small, large) in walls(&grids[0]).into_iter().zip(walls(&grids[1])) {
        for (i, wall) in [small, large].iter().enumerate() {
            repairs[i].push(repair_time(&mut grids[i], wall, edit(&mut zones[i])));
        }
    }
    let repairs = repairs.map(median);

    let from = reference.starts[0].at;
    let to = reference.starts[2].at;
    let army: Vec<Cell> = from.rectangle_to(Cell::new(from.x + GROUP_SIDE - 1, from.y + GROUP_SIDE - 1)).collect();
    let [alone, together] = race(
        ROUNDS,
        [
            &mut || {
                for &unit in army.iter() {
                    drop(zones[0].path(unit, to));
                }
            },
            &mut || drop(zones[0].group_paths(&army, to, &Danger::default())),
        ],
    );
    let source = reference.to_ron();
    let opening = best_of(|| timed(|| Map::parse("reference", source.as_bytes())).0);
    let (memory, _) = held_by(|| Navigator::new(reference.grid(), Spacing::default(), &[Mover::WALKER, Mover::BOAT]));

    let growth = |[small, large]: [f64; 2]| {
        format!("{:.2} ms and {:.2} ms: **{:.1}x**", small * 1e3, large * 1e3, large / small)
    };
    let rows = [
        format!("build, 1024x1024 and 4096x4096 at one zone size | {}", growth(builds)),
        format!("repair, the same | {}", growth(repairs)),
        format!("memory of the grid with land and water zones | **{:.1} MiB**", memory as f64 / f64::from(1 << 20)),
        format!(
            "{} units across the map, one by one and as a group | {:.1} ms and {:.1} ms",
            army.len(),
            alone * 1e3,
            together * 1e3
        ),
        format!("the source's size, and the time to parse it | {} KiB, {:.1} ms", source.len() >> 10, opening * 1e3),
    ];
    table("Generated maps (seed 1)", "what | measured", rows);
}

fn main() {
    if let Some(corpus) = corpus() {
        let maps = files_in(&corpus.join("maps"), "map");
        against_peers(&maps);
        let is_large = |path: &&PathBuf| Map::load(path).is_ok_and(|map| map.width() >= LARGE);
        dynamic::measure(
            &corpus.join("dynamic"),
            &maps.iter().filter(is_large).map(PathBuf::as_path).collect::<Vec<_>>(),
        );
    }
    on_generated_maps();
}
