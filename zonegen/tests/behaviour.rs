mod plain;

use plain::Plain;
use tabor_formats::map::{Cell, Ground, Map, Medium, Terrain};
use tabor_formats::nav::Nav;
use tabor_zonegen::{Danger, Landscape, Mover, Navigator, Spacing, Zones, generate};

const fn at(x: u32, y: u32) -> Cell {
    Cell::new(x, y)
}

fn generated(seed: u64, width: u32, height: u32, players: u32) -> Map {
    let mut landscape = Landscape::default();
    landscape.seed = seed;
    landscape.width = width;
    landscape.height = height;
    landscape.players = players;
    generate(&landscape).unwrap()
}

/// A river from top to bottom, with a ford three cells wide.
fn river() -> Navigator {
    let mut grid = Map::new(60, 60, Terrain::new('.', "grass", Ground::Land, [0; 3])).unwrap().grid();
    for cell in at(25, 0).rectangle_to(at(34, 59)) {
        grid.set_ground(cell, if (30..33).contains(&cell.y) { Ground::Shallows } else { Ground::Water });
    }
    Navigator::new(grid, Spacing::Size(12), &[Mover::WALKER, Mover::BOAT]).unwrap()
}

#[test]
fn a_wall_across_a_ford_splits_the_map_until_a_gate_opens() {
    let mut navigator = river();
    let whole = navigator.clone();
    let crosses = |navigator: &Navigator| navigator.zones(Mover::WALKER).unwrap().path(at(0, 0), at(59, 0)).is_some();
    assert!(crosses(&navigator));
    navigator.edit(at(30, 30).line_to(at(30, 32)).map(|cell| (cell, Ground::Blocked)));
    assert!(!crosses(&navigator));
    navigator.edit([(at(30, 31), Ground::Shallows)]);
    assert!(crosses(&navigator));
    navigator.edit([(at(30, 30), Ground::Shallows), (at(30, 32), Ground::Shallows), (at(99, 99), Ground::Blocked)]);
    assert_eq!(navigator, whole);
}

#[test]
fn boats_keep_to_the_water_and_walkers_to_the_land() {
    let navigator = river();
    let boats = navigator.zones(Mover::BOAT).unwrap();
    let walkers = navigator.zones(Mover::WALKER).unwrap();
    assert_eq!(boats.path(at(30, 0), at(30, 59)), Some(vec![at(30, 0), at(30, 59)]));
    assert_eq!(boats.path(at(30, 0), at(0, 0)), None);
    assert_eq!(walkers.nearest_reachable(at(0, 0), at(27, 5)), Some(at(24, 5)));
}

#[test]
fn a_wide_unit_passes_only_gaps_that_it_fits() {
    let mut navigator = river();
    let movers = [2, 3, 4].map(|width| Mover::new(Medium::Land, width));
    let crossing =
        |navigator: &mut Navigator| movers.map(|mover| navigator.add(mover).unwrap().is_reachable(at(5, 5), at(50, 5)));
    assert_eq!(crossing(&mut navigator), [true, true, false]);
    navigator.edit([(at(28, 32), Ground::Blocked)]);
    assert_eq!(crossing(&mut navigator), [true, false, false]);
    let fresh = Navigator::new(
        navigator.grid().clone(),
        Spacing::Size(12),
        &[[Mover::WALKER, Mover::BOAT].as_slice(), &movers].concat(),
    )
    .unwrap();
    assert_eq!(navigator, fresh);
}

#[test]
fn a_diagonal_wall_is_tight() {
    let mut zones = Plain::open(64, 64).zones(Spacing::Size(16));
    zones.edit(at(0, 0).line_to(at(63, 63)).map(|cell| (cell, false)));
    assert_eq!(zones.path(at(11, 10), at(10, 11)), None);
    assert!(!zones.is_clear(at(11, 10), at(10, 11)));
}

#[test]
fn a_short_wall_redoes_few_zones_and_no_change_redoes_none() {
    let mut zones = Plain::open(400, 400).zones(Spacing::Size(30));
    let wall = || at(200, 200).line_to(at(219, 200)).map(|cell| (cell, false));
    assert!((1..=9).contains(&zones.edit(wall()).redone.len()));
    assert_eq!(zones.edit(wall()), Default::default());
}

#[test]
fn a_walled_in_yard_is_a_pocket() {
    let mut plain = Plain::open(100, 100);
    for cell in at(40, 40).rectangle_to(at(44, 44)) {
        plain.set(cell, (41..44).contains(&cell.x) && (41..44).contains(&cell.y));
    }
    let pockets: Vec<_> = plain.zones(Spacing::Size(20)).list().into_iter().filter(|zone| zone.is_pocket).collect();
    assert_eq!(
        pockets.iter().map(|zone| (zone.centre, zone.area, zone.links.len())).collect::<Vec<_>>(),
        [(at(42, 42), 9, 0)]
    );
}

#[test]
fn a_route_goes_round_danger_only_when_that_pays() {
    let zones = Plain::open(200, 120).zones(Spacing::Size(20));
    let from = at(5, 60);
    let to = at(195, 60);
    let enemy: Vec<_> = at(100, 45).line_to(at(100, 75)).filter_map(|cell| zones.zone_at(cell)).collect();
    for (percent, is_avoided) in [(1000, true), (2, false)] {
        let mut danger = Danger::default();
        for &zone in enemy.iter() {
            danger.set(zone, percent);
        }
        for path in [zones.path_avoiding(from, to, &danger), zones.group_paths(&[from], to, &danger).remove(0)] {
            let cells: Vec<Cell> = path.unwrap().windows(2).flat_map(|pair| pair[0].line_to(pair[1])).collect();
            let exposed = cells.iter().filter(|&&cell| enemy.contains(&zones.zone_at(cell).unwrap())).count();
            assert_eq!(exposed == 0, is_avoided, "{exposed} cells at {percent}%");
        }
    }
}

#[test]
fn the_smallest_and_the_emptiest_grids_work() {
    let build = |side, open| Zones::build(side, side, Spacing::default(), |_| open).unwrap();
    assert_eq!(build(1, true).path(at(0, 0), at(0, 0)), Some(vec![at(0, 0)]));
    assert_eq!(build(1, true).list().iter().map(|zone| zone.is_pocket).collect::<Vec<_>>(), [false]);
    assert_eq!(build(300, true).path(at(0, 0), at(299, 7)), Some(vec![at(0, 0), at(299, 7)]));
    assert_eq!(build(300, true).path(at(0, 0), at(u32::MAX, 7)), None);
    assert_eq!((build(50, false).list(), build(50, false).nearest_reachable(at(1, 1), at(2, 2))), (vec![], None));
    assert!(
        Zones::build(8193, 1, Spacing::default(), |_| true).is_err()
            && Zones::build(0, 1, Spacing::default(), |_| true).is_err()
    );
}

#[test]
fn the_largest_zones_hold_the_longest_ways() {
    let mut plain = Plain::open(700, 600);
    for y in (1..600).step_by(2) {
        for x in 0..700 {
            plain.set(at(x, y), x == y / 2 % 2 * 699);
        }
    }
    let from = at(699, 0);
    let to = at(0, 598);
    let length = plain.walk(&plain.zones(Spacing::Size(500)).path(from, to).unwrap(), from, to);
    assert_eq!(length, plain.distances(to, |_| true)[plain.index(from)].unwrap());
}

#[test]
fn generated_reference_maps_have_about_700_zones_and_every_kind_of_terrain() {
    for seed in 1..=3 {
        let map = generated(seed, 1024, 1024, 4);
        let zones = Navigator::new(map.grid(), Spacing::default(), &[]).unwrap().add(Mover::WALKER).unwrap().list();
        assert!((600..=800).contains(&zones.iter().filter(|zone| !zone.is_pocket).count()));
        let used: std::collections::HashSet<_> =
            at(0, 0).rectangle_to(at(1023, 1023)).map(|cell| map.terrain_at(cell)).collect();
        assert_eq!(used.len(), map.terrains().len());
        assert!(map.to_ron().len() < 400 << 10);
    }
}

#[test]
fn generated_starts_reach_one_another_at_any_size() {
    let sizes = [(1, 1), (5, 300), (40, 40), (64, 200), (256, 256), (333, 120)];
    for seed in 0..48 {
        let (width, height) = sizes[seed % sizes.len()];
        let players = 2 + seed as u32 % 7;
        let map = generated(seed as u64, width, height, players);
        let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[]).unwrap();
        let zones = navigator.add(Mover::WALKER).unwrap();
        assert_eq!(map.starts.len(), players as usize);
        assert!(map.starts.iter().all(|start| zones.is_reachable(start.at, map.starts[0].at)), "seed {seed}");
    }
}

#[test]
fn maps_zones_and_paths_are_the_same_for_any_number_of_threads() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let map = generated(5, 300, 300, 2);
            let navigator = Navigator::new(map.grid(), Spacing::default(), &[Mover::WALKER, Mover::BOAT]).unwrap();
            (
                map.to_ron(),
                navigator.bake().to_bytes(),
                navigator.zones(Mover::WALKER).unwrap().path(map.starts[0].at, map.starts[1].at),
            )
        })
    };
    assert!(on(1) == on(5));
}

#[test]
fn baked_zones_come_back_until_the_grid_changes() {
    let navigator = river();
    let nav = Nav::from_bytes(&navigator.bake().to_bytes()).unwrap();
    assert_eq!(nav, navigator.bake());
    let walkers = navigator.zones(Mover::WALKER).unwrap();
    assert!(at(0, 0).rectangle_to(at(61, 61)).all(|cell| nav.layers[0].zone_at(cell) == walkers.zone_at(cell)));
    let mut grid = navigator.grid().clone();
    assert_eq!(Navigator::from_nav(grid.clone(), &nav).as_ref(), Ok(&navigator));
    grid.set_ground(at(3, 3), Ground::Blocked);
    assert!(Navigator::from_nav(grid, &nav).is_err());
}

#[test]
fn on_cluttered_ground_no_gap_between_two_zones_is_overlooked() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let mut plain = Plain::open(160, 160);
        for open in plain.open.iter_mut() {
            *open = rng.u32(..100) >= 36;
        }
        let zones = plain.zones(Spacing::Size(12));
        let to = plain.any_cell(&mut rng);
        let shortest = plain.distances(to, |_| true);
        for (from, shortest) in
            plain.cells().zip(shortest).step_by(23).filter_map(|(from, shortest)| Some((from, shortest?)))
        {
            assert!(plain.walk(&zones.path(from, to).unwrap(), from, to) <= 1.05 * shortest + 4.0, "{from} to {to}");
        }
    }
}

#[test]
fn a_grid_of_millions_of_pockets_is_refused() {
    let built = Zones::build(2100, 2100, Spacing::Size(8), |cell| (cell.x + cell.y) % 2 == 0);
    assert_eq!(built.unwrap_err(), tabor_zonegen::Error::TooManyZones);
}

#[test]
fn edits_under_wide_units_equal_a_fresh_build() {
    let mut rng = fastrand::Rng::with_seed(1);
    let shapes = Plain::open(60, 60);
    let movers = [Mover::new(Medium::Land, 2), Mover::new(Medium::Land, 5), Mover::new(Medium::Water, 4)];
    let build = |grid| Navigator::new(grid, Spacing::Size(12), &movers).unwrap();
    let mut navigator = build(river().grid().clone());
    for _ in 0..150 {
        let ground = [Ground::Blocked, Ground::Land, Ground::Water, Ground::Shallows, Ground::Shallows][rng.usize(..5)];
        navigator.edit(shapes.shape(ground != Ground::Blocked, &mut rng).into_iter().map(|cell| (cell, ground)));
        assert_eq!(navigator, build(navigator.grid().clone()));
    }
}
