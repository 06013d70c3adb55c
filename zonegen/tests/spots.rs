use fastrand::Rng;
use tabor_formats::map::{Cell, Map, SavePosition, SpotProfile, Wall};
use tabor_zonegen::{Advice, Flaw, Mover, Navigator, Situation, Spacing, Spots, Zones, can_see};

fn survey(map: &Map) -> (Zones, Spots) {
    let zones = Navigator::new(map.grid(), Spacing::default(), &[]).unwrap().add(Mover::WALKER).unwrap().clone();
    let spots = Spots::new(map, &zones);
    (zones, spots)
}

fn field(side: u32, walls: &[[u32; 4]]) -> Map {
    let [grass, ..] = tabor_zonegen::usual_terrains();
    let mut map = Map::new(side, side, grass).unwrap();
    map.walls = walls.iter().map(|&[a, b, c, d]| Wall::new(Cell::new(a, b), Cell::new(c, d))).collect();
    map
}

fn valley() -> Map {
    Map::parse("", include_bytes!("../../samples/game/maps/fords.map.ron")).unwrap()
}

#[test]
fn a_corner_has_its_open_directions_and_a_hole_and_a_plain_are_ruled_out() {
    let room = [[10, 10, 30, 10], [30, 10, 30, 30], [30, 30, 10, 30], [10, 30, 10, 10], [26, 30, 30, 26]];
    let (zones, spots) = survey(&field(200, &room));
    let corner = spots.measure(&zones, Cell::new(11, 11));
    assert_eq!(corner.open_directions().collect::<Vec<_>>(), [90, 120, 150, 180]);
    assert!((22..=25).contains(&corner.sight_line), "{}", corner.sight_line);
    let flaw = |x, y| spots.flaw(&spots.measure(&zones, Cell::new(x, y)));
    assert_eq!(
        [flaw(11, 11), flaw(29, 29), flaw(50, 50), flaw(10, 10)],
        [None, Some(Flaw::Blind), Some(Flaw::Exposed), Some(Flaw::Blocked)]
    );
}

#[test]
fn a_hill_and_a_diagonal_wall_block_sight() {
    let mut map = field(64, &[[40, 63, 63, 40]]);
    assert!(can_see(&map.sight(), Cell::new(2, 8), Cell::new(30, 8)));
    assert!(!can_see(&map.sight(), Cell::new(50, 50), Cell::new(55, 55)));
    let columns = map.heights().columns() as usize;
    map.heights_mut()[2 * columns + 4] = 90;
    assert!(!can_see(&map.sight(), Cell::new(2, 8), Cell::new(30, 8)));
}

#[test]
fn a_choice_is_sound_and_nearly_always_the_best_and_its_terms_add_up() {
    let map = valley();
    let mut rng = Rng::with_seed(1);
    let profile = SpotProfile::default();
    let (zones, spots) = survey(&map);
    let mut used = std::collections::BTreeSet::new();
    let mut missed = 0;
    for _ in 0..150 {
        let near = |x: u32, y: u32| zones.nearest_reachable(map.starts[0].at, Cell::new(x, y));
        let threat = [near(rng.u32(..384), rng.u32(..384)).unwrap()];
        let mut now = Situation::default();
        now.from = near(threat[0].x + rng.u32(..30), threat[0].y);
        now.enemies = &threat;
        now.dangers = &threat;
        let chosen = spots.choose(&zones, &profile, &now).unwrap();
        let best = spots.rank(&zones, &profile, &now);
        let at = chosen.spot.at;
        let from = now.from.unwrap();
        assert!(at.x.abs_diff(threat[0].x).pow(2) + at.y.abs_diff(threat[0].y).pow(2) > profile.blast.pow(2));
        assert!(
            chosen.spot.ways_in() > 0
                && chosen.spot.sight_line <= spots.rules().sight_limit
                && zones.is_reachable(from, at)
        );
        assert_eq!(chosen.terms.iter().map(|term| term.points).sum::<u32>(), chosen.score);
        assert!(best.contains(&chosen));
        missed += usize::from(chosen.score < best[0].score);
        used.insert(chosen.spot.zone);
    }
    assert!(used.len() >= 24 && missed <= 15, "{} zones, {missed} not the best", used.len());
}

#[test]
fn a_marked_place_scores_as_it_would_unmarked_and_keeps_to_its_side() {
    let mut map = valley();
    let profile = SpotProfile::default();
    let mut now = Situation::default();
    let (zones, spots) = survey(&map);
    let proposed = spots.choose(&zones, &profile, &now).unwrap();
    map.save_positions.push(SavePosition::new(proposed.spot.at));
    map.save_positions[0].side = Some("attackers".into());
    let spots = Spots::new(&map, &zones);
    let marked = spots.choose(&zones, &profile, &now).unwrap();
    assert_eq!((marked.spot.mark, marked.terms), (Some(0), proposed.terms));
    now.side = Some("defenders");
    assert_eq!(spots.rank(&zones, &profile, &now).last().unwrap().flaw, Some(Flaw::OtherSide));
}

#[test]
fn a_radius_that_makes_all_blind_gets_advice_that_works() {
    // A corridor that winds to and fro, with no straight of more than 24 cells.
    let walls = (4..96).step_by(4).map(|y| if y % 8 == 0 { [0, y, 20, y] } else { [3, y, 23, y] });
    let mut map = field(96, &walls.chain([[24, 0, 24, 95]]).collect::<Vec<_>>());
    map.starts.push(tabor_formats::map::Start::new(1, Cell::new(1, 1)));
    map.spot_rules.radius = 40;
    let (zones, spots) = survey(&map);
    let Some(Advice::Radius { suggested, .. }) = spots.advice(&zones) else { panic!("{:?}", spots.advice(&zones)) };
    map.spot_rules.radius = suggested;
    assert!(Spots::new(&map, &zones).proposed().count() > 12);
}
