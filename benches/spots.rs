//! Choosing save positions against finding paths, on the sample maps and the corpus's large ones.

use std::collections::BTreeSet;
use std::path::Path;

use tabor_benches::{corpus, median, sample_game, table, timed};
use tabor_formats::map::{Cell, Map, SpotProfile};
use tabor_zonegen::{Mover, Navigator, Situation, Spacing, Spots};

const THREATS: usize = 1000;
/// The soldier and two more enemies stand within so many cells of the threat.
const SPREAD: u32 = 40;

fn measure(path: &Path, map: &Map) -> String {
    let mut navigator = Navigator::new(map.grid(), Spacing::default(), &[]).expect("the map has a good size");
    let zones = navigator.add(Mover::WALKER).expect("the map is no maze of pockets");
    let (build, spots) = timed(|| Spots::new(map, zones));
    let mut rng = fastrand::Rng::with_seed(1);
    let centres: Vec<Cell> = zones.list().iter().map(|zone| zone.centre).collect();
    let reached = |from: &&Cell| centres.iter().filter(|to| zones.is_reachable(**from, **to)).count();
    let home = *centres.iter().max_by_key(reached).expect("there is land");
    let mut near = |middle: Cell, reach: u32| loop {
        let mut along = |at: u32| rng.u32(at.saturating_sub(reach)..=at + reach);
        let cell = Cell::new(along(middle.x), along(middle.y));
        if zones.is_reachable(home, cell) {
            break cell;
        }
    };
    let profile = SpotProfile::default();
    let mut used = BTreeSet::new();
    let mut faults = 0;
    let mut choices = Vec::new();
    let mut queries = Vec::new();
    for _ in 0..THREATS {
        let [threat, far] = [(); 2].map(|()| near(home, map.width().max(map.height())));
        let enemies = [threat, near(threat, SPREAD), near(threat, SPREAD)];
        let mut now = Situation::default();
        now.from = Some(near(threat, SPREAD));
        now.enemies = &enemies;
        now.dangers = &enemies[..1];
        let (seconds, chosen) = timed(|| spots.choose(zones, &profile, &now).expect("there is somewhere to hide"));
        choices.push(seconds * 1e6);
        queries.push(timed(|| zones.path(threat, far)).0 * 1e6);
        let spot = spots.measure(zones, chosen.spot.at);
        let in_blast =
            spot.at.x.abs_diff(threat.x).pow(2) + spot.at.y.abs_diff(threat.y).pow(2) <= profile.blast.pow(2);
        faults += usize::from(in_blast || spot.ways_in() == 0 || spot.sight_line > spots.rules().sight_limit);
        used.insert(spot.zone);
    }
    let mean = choices.iter().sum::<f64>() / THREATS as f64;
    let query = median(queries);
    format!(
        "{} | {} | {:.0} ms | **{}** | {faults} | {mean:.0} µs | {query:.0} µs | **{:.1}x**",
        path.file_prefix().unwrap_or_default().display(),
        spots.proposed().count(),
        build * 1e3,
        used.len(),
        mean / query,
    )
}

fn main() {
    let samples = sample_game().join("maps");
    let folders = [samples.clone()].into_iter().chain(corpus().map(|corpus| corpus.join("maps")));
    let rows = folders.flat_map(|folder| {
        let paths: BTreeSet<_> = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path()).collect();
        let maps = paths.into_iter().filter_map(|path| Some((Map::load(&path).ok()?, path)));
        maps.filter(|(map, path)| path.starts_with(&samples) || map.width() == 1024)
    });
    let header = "map | proposed | to find them | zones chosen | faults | mean choice | median path | ratio";
    table("Choosing", header, rows.map(|(map, path)| measure(&path, &map)));
}
