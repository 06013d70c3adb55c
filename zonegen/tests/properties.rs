mod plain;

use fastrand::Rng;
use plain::Plain;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tabor_zonegen::{Cell, Danger, Spacing, Zones};

/// A grid, its zones, and a generator for whatever else the test needs.
fn world() -> impl Strategy<Value = (Plain, Zones, Rng)> {
    let side = || prop_oneof![1 => 1..10u32, 6 => 30..130u32];
    let make = |(width, height, size, seed)| {
        let mut rng = Rng::with_seed(seed);
        let plain = Plain::random(width, height, &mut rng);
        let zones = plain.zones(Spacing::Size(size));
        (plain, zones, rng)
    };
    (side(), side(), 8..44u32, any::<u64>()).prop_map(make).no_shrink()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 96, ..Default::default() })]

    #[test]
    fn a_line_is_clear_exactly_if_it_touches_no_blocked_cell((plain, zones, mut rng) in world()) {
        for _ in 0..400 {
            let ends = if rng.bool() { plain.shape(rng.bool(), &mut rng) } else { vec![plain.any_cell(&mut rng), plain.any_cell(&mut rng)] };
            let (a, b) = (ends[0], ends[ends.len() - 1]);
            prop_assert_eq!(zones.is_clear(a, b), plain.is_clear(a, b));
        }
    }

    #[test]
    fn zones_are_connected_cover_the_open_cells_and_link_to_their_neighbours((plain, zones, _) in world()) {
        let list = zones.list();
        prop_assert!(plain.cells().all(|cell| zones.zone_at(cell).is_some() == plain.is_open(cell)));
        prop_assert_eq!(list.iter().map(|zone| zone.area as usize).sum::<usize>(), plain.open.iter().filter(|open| **open).count());
        let across = |cell: Cell| [Cell::new(cell.x + 1, cell.y), Cell::new(cell.x, cell.y + 1)].map(|next| zones.zone_at(cell).zip(zones.zone_at(next)));
        let mut touching: Vec<_> = plain.cells().flat_map(across).flatten().filter(|(a, b)| a != b).flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        touching.sort();
        touching.dedup();
        prop_assert!(list.iter().flat_map(|zone| zone.links.iter().map(|link| (zone.id, link.0))).eq(touching));
        for zone in list.iter().step_by(list.len() / 12 + 1) {
            let own = plain.distances(zone.centre, |cell| zones.zone_at(cell) == Some(zone.id));
            prop_assert_eq!(own.iter().flatten().count(), zone.area as usize);
            for &(other, distance) in &zone.links {
                prop_assert!(list.iter().any(|twin| twin.id == other && twin.links.contains(&(zone.id, distance))));
            }
        }
    }

    #[test]
    fn paths_agree_with_dijkstra((plain, zones, mut rng) in world()) {
        for _ in 0..4 {
            let to = plain.any_cell(&mut rng);
            let shortest = plain.distances(to, |_| true);
            let starts: Vec<Cell> = (0..40).map(|_| plain.any_cell(&mut rng)).chain([to]).collect();
            for (&from, shared) in starts.iter().zip(zones.group_paths(&starts, to, &Danger::default())) {
                let (path, shortest) = (zones.path(from, to), shortest[plain.index(from)]);
                prop_assert_eq!([path.is_some(), shared.is_some(), zones.is_reachable(from, to)], [shortest.is_some(); 3]);
                if let (Some(path), Some(shared), Some(shortest)) = (path, shared, shortest) {
                    let (alone, in_group) = (plain.walk(&path, from, to), plain.walk(&shared, from, to));
                    prop_assert!(alone <= 1.15 * shortest + 4.0, "{from} to {to}: {alone} for {shortest}");
                    prop_assert!(in_group <= 1.15 * shortest + f64::from(zones.zone_size()), "{from} to {to}: {in_group} for {shortest}");
                }
            }
        }
    }

    #[test]
    fn danger_changes_the_way_but_not_whether_there_is_one((plain, zones, mut rng) in world()) {
        let mut danger = Danger::default();
        zones.list().iter().for_each(|zone| danger.set(zone.id, [0, 0, 50, 2000, u16::MAX][rng.usize(..5)]));
        let (to, starts): (Cell, Vec<Cell>) = (plain.any_cell(&mut rng), (0..30).map(|_| plain.any_cell(&mut rng)).collect());
        for (&from, shared) in starts.iter().zip(zones.group_paths(&starts, to, &danger)) {
            for path in [shared, zones.path_avoiding(from, to, &danger)] {
                prop_assert_eq!(path.map(|path| plain.walk(&path, from, to)).is_some(), zones.is_reachable(from, to));
            }
        }
    }

    #[test]
    fn the_nearest_reachable_cell_is_the_nearest((plain, zones, mut rng) in world()) {
        let from = plain.any_cell(&mut rng);
        let reached = plain.distances(from, |_| true);
        for to in (0..10).map(|_| plain.any_cell(&mut rng)) {
            let reachable = plain.cells().filter(|&cell| reached[plain.index(cell)].is_some());
            let nearest = reachable.min_by_key(|cell| cell.x.abs_diff(to.x).pow(2) + cell.y.abs_diff(to.y).pow(2));
            prop_assert_eq!(zones.nearest_reachable(from, to), nearest);
        }
    }

    #[test]
    fn after_every_edit_of_a_long_run_the_zones_equal_a_fresh_build((mut plain, mut zones, mut rng) in world()) {
        for _ in 0..60 {
            let (opens, is_mixed) = (rng.u8(..5) < 2, rng.u8(..6) == 0);
            let edits: Vec<(Cell, bool)> = plain.shape(rng.bool(), &mut rng).into_iter().map(|cell| (cell, if is_mixed { rng.bool() } else { opens })).collect();
            edits.iter().for_each(|&(cell, open)| plain.set(cell, open));
            let before = zones.clone();
            let repair = zones.edit(edits);
            let fresh = plain.zones(Spacing::Size(zones.zone_size()));
            prop_assert_eq!(&zones, &fresh);

            let moved = plain.cells().map(|cell| [before.zone_at(cell), zones.zone_at(cell)]).filter(|[old, new]| old != new);
            prop_assert!(moved.flatten().flatten().all(|id| repair.redone.contains(&id) || repair.removed.contains(&id)));
            for _ in 0..6 {
                let (from, to) = (plain.any_cell(&mut rng), plain.any_cell(&mut rng));
                prop_assert_eq!(zones.path(from, to), fresh.path(from, to));
            }
        }
    }
}
