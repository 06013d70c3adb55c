//! Playtests of the sample bots: how the raiders save, and whether each level of the skirmish beats the one below.

use tabor_benches::{sample_game, table};
use tabor_engine::{PlayerChoice, Setup};
use tabor_formats::map::Map;
use tabor_formats::mods::{Files, Mod};
use tabor_modkit::playtest::{Playtest, PlaytestReport, shown};

const RESULTS: [&str; 10] = [
    "called_alive",
    "attacker_wins",
    "rounds",
    "saves",
    "savers_alive",
    "save_areas",
    "saves_across",
    "enemy_distance",
    "distance_from_charge",
    "distance_from_post",
];
/// The bots' own rules make these zero, or nearly.
const CHECKS: [&str; 5] = ["wall_aim", "spots_in_blast", "blind_spots", "saves_a_man_up", "spots_on_long_lines"];
/// The bots were not tuned on these.
const FIRST_SEED: u64 = 13_001;

fn play(scenario: &str, maps: [&str; 3], bots: [&str; 2], seeds: std::ops::RangeInclusive<u64>) -> PlaytestReport {
    let mods = [sample_game(), sample_game().with_file_name("raid")].map(|folder| Mod::open_folder(&folder));
    let files = mods.into_iter().collect::<Result<_, _>>().and_then(Files::new).expect("the samples are sound");
    let map = |name: &str| Map::parse(name, &files.get(&format!("maps/{name}.map.ron"))?.bytes).ok();
    let maps = maps.map(|name| (name.into(), Some(map(name).expect("a sample map")))).into();
    let players = bots.map(|bot| PlayerChoice { bot: Some(bot.into()), ..PlayerChoice::default() }).into();
    let setup = Setup { files: files.into(), scenario: scenario.into(), players, ..Setup::default() };
    Playtest { setup, maps, seeds: seeds.collect(), ticks: 90_000 }.run(&()).expect("no script fails")
}

fn raids() {
    let runs = [("raider", 24), ("marked-only", 8), ("no-hunting", 8)];
    let maps = ["arsenal", "quarry", "thicket"];
    let reports = runs.map(|(bot, seeds)| play("raid", maps, [bot; 2], FIRST_SEED..=FIRST_SEED + seeds - 1));
    let cell = |report: &PlaytestReport, name: &str| {
        let maps = report.maps.iter().filter_map(|map| map.figures.measures.get(name)?.as_f64());
        let all = report.figures.measures.get(name);
        let [least, most] = [f64::min, f64::max].map(|pick| maps.clone().reduce(pick));
        let range = least
            .zip(most)
            .filter(|(least, most)| least != most)
            .map(|(a, b)| format!(" ({} to {})", shown(a), shown(b)));
        all.and_then(|all| all.as_f64()).map_or("none".into(), shown) + &range.unwrap_or_default()
    };
    let row = |name| format!("`{name}` | {}", reports.each_ref().map(|report| cell(report, name)).join(" | "));
    table("Raids", "measure | `raider` | `marked-only` | `no-hunting`", RESULTS.map(row));
    table("Checks on the raiders", "check | `raider` | `marked-only` | `no-hunting`", CHECKS.map(row));
}

fn levels() {
    let row = |[better, worse]: [&str; 2]| {
        let reports = [[better, worse], [worse, better]]
            .map(|bots| play("skirmish", ["fords", "old-town", "lakeland"], bots, 1..=10));
        let wins = |map: usize| {
            [0, 1].map(|side| shown(100.0 * reports[side].maps[map].figures.sides[side].share) + "%").join(", ")
        };
        format!("`{better}` against `{worse}` | {}", [0, 1, 2].map(wins).join(" | "))
    };
    let rows = [["easy", "none"], ["normal", "easy"], ["hard", "normal"]].map(row);
    table("Skirmishes won, as player 1 and as player 2", "bots | fords | old-town | lakeland", rows);
}

fn main() {
    raids();
    levels();
}
