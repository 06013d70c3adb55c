//! Ground with costs, baked zones and chokes.

mod plain;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use plain::Plain;
use tabor_formats::map::{Grid, Ground, Medium};
use tabor_formats::nav::Nav;
use tabor_zonegen::{Cell, Cost, Danger, Mover, Navigator, Spacing, Zones};

const COSTS: [u16; 6] = [10, 50, 70, 100, 250, 10_000];

fn cost(percent: u16) -> Cost {
    Cost::new(percent).unwrap()
}

fn grid_of(plain: &Plain) -> Grid {
    Grid::new(plain.width, plain.height, |cell| if plain.is_open(cell) { Ground::Land } else { Ground::Blocked })
        .unwrap()
}

/// With lines and boxes of `costs` on it.
fn world(seed: u64, costs: &[u16]) -> (Plain, Grid, Rng) {
    let mut rng = Rng::with_seed(seed);
    let plain = Plain::random(rng.u32(1..120), rng.u32(30..120), &mut rng);
    let mut grid = grid_of(&plain);
    for _ in 0..rng.u32(..40) {
        let percent = costs[rng.usize(..costs.len())];
        plain.shape(rng.bool(), &mut rng).into_iter().for_each(|cell| grid.set_cost(cell, cost(percent)));
    }
    (plain, grid, rng)
}

fn walkers(grid: &Grid, size: u32) -> Navigator {
    Navigator::new(grid.clone(), Spacing::Size(size), &[Mover::WALKER]).unwrap()
}

/// Dijkstra, in cells of plain ground.
fn least_times(plain: &Plain, grid: &Grid, from: Cell) -> Vec<Option<f64>> {
    let mut times = vec![None; plain.open.len()];
    let mut queue = BinaryHeap::from([Reverse((0u64, from.x, from.y))]);
    while let Some(Reverse((time, x, y))) = queue.pop() {
        let at = |dx: i32, dy: i32| Cell::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        if !plain.is_open(at(0, 0)) || times[plain.index(at(0, 0))].is_some() {
            continue;
        }
        times[plain.index(at(0, 0))] = Some(time as f64 / 2400.0);
        for (dx, dy) in (0..9).map(|i| (i % 3 - 1, i / 3 - 1)) {
            if plain.is_open(at(dx, 0)) && plain.is_open(at(0, dy)) {
                let both = u64::from(grid.cost(at(0, 0)).percent() + grid.cost(at(dx, dy)).percent());
                queue.push(Reverse((time + both * if dx * dy == 0 { 12 } else { 17 }, at(dx, dy).x, at(dx, dy).y)));
            }
        }
    }
    times
}

#[test]
fn a_line_costs_what_the_cells_under_it_do() {
    for seed in 0..20 {
        let (plain, grid, mut rng) = world(seed, &COSTS[..5]);
        let zones =
            Zones::build_with_costs(grid.width(), grid.height(), Spacing::Size(20), |_| true, |at| grid.cost(at));
        let zones = zones.unwrap();
        for _ in 0..50 {
            let (a, b) = (plain.any_cell(&mut rng), plain.any_cell(&mut rng));
            let along =
                |a: u32, b: u32, share: f64| (f64::from(a) + 0.5 + (f64::from(b) - f64::from(a)) * share) as u32;
            let shares = (0..10_000).map(|step| (f64::from(step) + 0.5) / 1e4);
            let costs = shares.map(|share| grid.cost(Cell::new(along(a.x, b.x, share), along(a.y, b.y, share))));
            let mean = costs.map(|cost| f64::from(cost.percent())).sum::<f64>() / 1e6;
            let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
            let expected = mean * f64::from(12 * dx.max(dy) + 5 * dx.min(dy));
            assert!((f64::from(zones.travel_time(&[a, b]).0) - expected).abs() < 2.0, "{a} to {b}");
        }
    }
}

#[test]
fn paths_are_nearly_the_quickest() {
    let mut ratios = Vec::new();
    for seed in 0..60 {
        let (plain, grid, mut rng) = world(seed, &[60, 70, 200, 250]);
        let navigator = walkers(&grid, rng.u32(8..30));
        let zones = navigator.zones(Mover::WALKER).unwrap();
        let to = plain.any_cell(&mut rng);
        let least = least_times(&plain, &grid, to);
        let starts: Vec<Cell> = (0..30).map(|_| plain.any_cell(&mut rng)).filter(|&from| from != to).collect();
        for (&from, shared) in starts.iter().zip(zones.group_paths(&starts, to, &Danger::default())) {
            let (path, least) = (zones.path(from, to), least[plain.index(from)]);
            assert_eq!([path.is_some(), shared.is_some()], [least.is_some(); 2]);
            let (Some(path), Some(shared), Some(least)) = (path, shared, least) else { continue };
            let [alone, in_group] = [path, shared].map(|path| {
                plain.walk(&path, from, to);
                f64::from(zones.travel_time(&path).0) / 12.0
            });
            assert!(alone <= 1.15 * least, "seed {seed}, {from} to {to}: {alone} for {least}");
            assert!(in_group <= 1.15 * least + f64::from(zones.zone_size()), "seed {seed}: {in_group} for {least}");
            ratios.push(alone / least);
        }
    }
    assert!(ratios.len() > 500 && ratios.iter().sum::<f64>() <= 1.03 * ratios.len() as f64);
}

#[test]
fn a_way_through_the_dearest_ground_is_found_in_the_largest_zones() {
    let zones =
        Zones::build_with_costs(1200, 9, Spacing::Size(500), |cell| cell.x % 50 != 25 || cell.y == 0, |_| cost(10_000));
    let zones = zones.unwrap();
    let path = zones.path(Cell::new(0, 8), Cell::new(1199, 8)).unwrap();
    assert!(path.array_windows().all(|&[a, b]| zones.is_clear(a, b)));
    assert!((1200..1220).contains(&(zones.travel_time(&path).0 / 1200)));
}

#[test]
fn loaded_zones_equal_a_fresh_build_and_still_do_after_walls_and_costs_change() {
    for seed in 0..40 {
        let (plain, grid, mut rng) = world(seed, if seed % 4 == 0 { &[100] } else { &COSTS });
        let movers = [Mover::WALKER, Mover::new(Medium::Land, 3), Mover::BOAT];
        let spacing = Spacing::Size(rng.u32(8..40));
        let fresh = |grid: &Grid| Navigator::new(grid.clone(), spacing, &movers).unwrap();
        let nav = Nav::from_bytes(&fresh(&grid).bake().to_bytes()).unwrap();
        let mut navigator = Navigator::from_nav(grid, &nav).unwrap();
        for _ in 0..15 {
            let built = fresh(navigator.grid());
            for mover in movers {
                let [own, built] = [&navigator, &built].map(|navigator| navigator.zones(mover).unwrap());
                assert!(own.was_loaded() && own == built, "seed {seed}");
                let (from, to) = (plain.any_cell(&mut rng), plain.any_cell(&mut rng));
                assert_eq!(own.path(from, to), built.path(from, to), "seed {seed}");
            }
            let cells = plain.shape(rng.bool(), &mut rng).into_iter();
            let ground = [Ground::Land, Ground::Blocked, Ground::Shallows][rng.usize(..3)];
            let new_cost = cost(COSTS[rng.usize(..COSTS.len())]);
            _ = if rng.bool() {
                navigator.edit(cells.map(|cell| (cell, ground)))
            } else {
                navigator.set_costs(cells.map(|cell| (cell, new_cost)))
            };
        }
    }
}

#[test]
fn baked_zones_are_reused_for_a_grid_that_differs_a_little() {
    let mut rng = Rng::with_seed(1);
    let mut plain = Plain::open(300, 300);
    (0..60)
        .flat_map(|_| plain.shape(true, &mut rng))
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|cell| plain.set(cell, false));
    let grid = grid_of(&plain);
    let mut walled = grid.clone();
    Cell::new(20, 30).line_to(Cell::new(90, 70)).for_each(|cell| walled.set_ground(cell, Ground::Blocked));
    let movers = [Mover::WALKER, Mover::new(Medium::Land, 2)];
    let fresh = Navigator::new(grid.clone(), Spacing::default(), &movers).unwrap();
    for (spacing, is_reused) in [(Spacing::default(), true), (Spacing::Size(40), false)] {
        let nav = Navigator::new(walled.clone(), spacing, &movers[..1]).unwrap().bake();
        let reused = Navigator::reusing(grid.clone(), &movers, &walled, &nav).unwrap();
        assert!(reused == fresh);
        assert_eq!(reused.zones(Mover::WALKER).unwrap().was_loaded(), is_reused);
    }
}

#[test]
fn forged_tables_never_bring_a_program_down() {
    let (plain, grid, mut rng) = world(6, &COSTS);
    let sound = walkers(&grid, 12).bake();
    let mut loaded = 0;
    for _ in 0..1500 {
        let mut nav = sound.clone();
        let tables = &mut nav.layers[0].tables;
        let place = rng.usize(..tables.len());
        tables[place] = if rng.bool() { rng.u8(..) } else { tables[place] ^ 1 };
        let mut navigator = Navigator::from_nav(grid.clone(), &nav).unwrap();
        loaded += usize::from(navigator.zones(Mover::WALKER).unwrap().was_loaded());
        for _ in 0..3 {
            let zones = navigator.zones(Mover::WALKER).unwrap();
            let [from, other, to] = [(); 3].map(|()| plain.any_cell(&mut rng));
            assert!(zones.path(from, to).is_none_or(|path| path[0] == from));
            assert_eq!(zones.group_paths(&[from, other], to, &Danger::default()).len(), 2);
            let ground = if rng.bool() { Ground::Land } else { Ground::Blocked };
            navigator.edit(plain.shape(false, &mut rng).into_iter().map(|cell| (cell, ground)));
        }
    }
    assert!((1..1500).contains(&loaded), "{loaded}");
}

#[test]
fn a_choke_is_a_narrow_place_that_is_hard_to_go_round() {
    let mut plain = Plain::open(200, 200);
    let mut block =
        |a: (u32, u32), b: (u32, u32)| Cell::from(a).rectangle_to(b.into()).for_each(|cell| plain.set(cell, false));
    // A thick wall with gaps of 1, 6 and 40 cells.
    for (top, bottom) in [(0, 19), (21, 79), (86, 139), (180, 199)] {
        block((100, top), (104, bottom));
    }
    // Two rocks in the open, and a blind alley.
    block((40, 40), (42, 42));
    block((46, 40), (48, 42));
    block((0, 150), (50, 150));
    block((0, 153), (50, 153));
    let chokes = plain.zones(Spacing::default()).chokes();
    let found: Vec<_> = chokes.iter().map(|choke| (choke.width, choke.from.y, choke.to.y)).collect();
    assert_eq!(found, [(1, 20, 20), (6, 80, 85)]);
    assert!(chokes.iter().all(|choke| (100..=104).contains(&choke.middle().x)));
}
