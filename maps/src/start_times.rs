//! How long it takes to walk from each start to each other, and whether that is fair.

use serde::Serialize;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Cell, Map, Start};
use tabor_formats::nav::Distance;
use tabor_zonegen::Zones;

/// Of a unit whose definition gives no speed, on plain ground.
pub const CELLS_A_SECOND: f64 = 3.0;
/// Twice the players that a game can have. Any further starts are not compared.
const MAX_STARTS: usize = 16;
/// Starts are unfair if one's time is more than so many times another's.
const UNFAIR: f64 = 1.4;

#[derive(Clone, Debug, Serialize)]
pub struct StartTime {
    pub players: [u32; 2],
    /// Nothing if there is no way on foot.
    pub seconds: Option<f64>,
    #[serde(skip)]
    pub path: Vec<Cell>,
}

impl std::fmt::Display for StartTime {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [from, to] = self.players;
        match self.seconds {
            Some(seconds) => write!(f, "player {from} to {to}: {seconds:.0} s"),
            None => write!(f, "player {from} to {to}: no way on foot"),
        }
    }
}

/// The seconds that a walker takes for `path`. It walks each line straight, not in steps from cell to cell.
pub fn walking_seconds(zones: &Zones, path: &[Cell]) -> f64 {
    let cells = |line: &[Cell; 2]| {
        let across = f64::from(line[0].x.abs_diff(line[1].x));
        let down = f64::from(line[0].y.abs_diff(line[1].y));
        let [straight, diagonal] = [Distance::STRAIGHT, Distance::DIAGONAL].map(|step| f64::from(step.0));
        let in_steps = straight * across.max(down) + (diagonal - straight) * across.min(down);
        (across * across + down * down).sqrt() * f64::from(zones.travel_time(line).0) / in_steps.max(1.0)
    };
    path.array_windows().map(cells).fold(0.0, |sum, cells| sum + cells) / CELLS_A_SECOND
}

fn compared(map: &Map) -> &[Start] {
    &map.starts[..map.starts.len().min(MAX_STARTS)]
}

/// For each pair of starts. `zones` are the walkers'.
pub fn start_times(map: &Map, zones: &Zones) -> Vec<StartTime> {
    let starts = compared(map);
    let pairs =
        starts.iter().enumerate().flat_map(|(place, from)| starts[place + 1..].iter().map(move |to| (from, to)));
    let time = |(from, to): (&Start, &Start)| {
        let path = zones.path(from.at, to.at);
        let seconds = path.as_ref().map(|path| (10.0 * walking_seconds(zones, path)).round() / 10.0);
        StartTime { players: [from.player, to.player], seconds, path: path.unwrap_or_default() }
    };
    pairs.map(time).collect()
}

/// The start that is worst off, if one is much nearer to its nearest rival, or to all of them, than another is.
pub fn unfair_start(map: &Map, times: &[StartTime]) -> Option<(Cell, Diagnostic)> {
    // A start that is cut off has a problem of its own.
    times.iter().all(|time| time.seconds.is_some()).then_some(())?;
    let seconds_of = |start: &Start| -> Vec<f64> {
        times.iter().filter(|time| time.players.contains(&start.player)).filter_map(|time| time.seconds).collect()
    };
    let by = |what: &str, measure: fn(&[f64]) -> f64| {
        let measured = || compared(map).iter().map(|start| (measure(&seconds_of(start)), start));
        let (least, exposed) = measured().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (most, sheltered) = measured().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let cause = format!(
            "the starts are unfair: player {} is a walk of {least:.0} s from {what}, and player {} is {most:.0} s",
            exposed.player, sheltered.player
        );
        let help = "move a start, or change the ground between them";
        (most > UNFAIR * least).then(|| (exposed.at, Diagnostic::new(cause).with_help(help)))
    };
    by("the nearest other start", |all| all.iter().copied().fold(f64::INFINITY, f64::min))
        .or_else(|| by("the other starts on average", |all| all.iter().sum::<f64>() / all.len() as f64))
}
