//! `tabor path`

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Cell, Map, Medium, PathQuery, read_scenario};
use tabor_maps::DynamicScenario;
use tabor_zonegen::{Danger, Zones};

use crate::console::{self, Outcome};
use crate::{parse, zoning};

/// Find paths on a map
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor path valley.map.ron --from 120,80 --to 900,860 --png path.png")]
#[command(mut_arg("map", |map| map.required(false).required_unless_present("scen")))]
pub struct Args {
    #[command(flatten)]
    zoning: zoning::Args,
    /// The start cell
    #[arg(long, value_name = "X,Y", value_parser = parse::cell, requires = "to", required_unless_present = "scen")]
    from: Option<Cell>,
    /// The goal cell
    #[arg(long, value_name = "X,Y", value_parser = parse::cell, requires = "from")]
    to: Option<Cell>,
    /// Answer every query in a Moving AI .scen file. One that lays patches between its queries needs no map
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// Go by boat
    #[arg(long)]
    water: bool,
    /// Make each step in the zone of a cell count for so many percent more
    #[arg(long, value_name = "X,Y,PERCENT", value_parser = danger)]
    danger: Vec<(Cell, u16)>,
    /// Print the paths as one JSON object
    #[arg(long)]
    json: bool,
}

fn danger(text: &str) -> Result<(Cell, u16), Diagnostic> {
    let [x, y, percent] = parse::numbers(text, "X,Y,PERCENT")?;
    Ok((
        Cell::new(x, y),
        percent.try_into().map_err(|_| Diagnostic::new(format!("the percent must be at most {}", u16::MAX)))?,
    ))
}

/// A query, with its path or else the nearest cell that can be reached.
struct Answer {
    from: Cell,
    to: Cell,
    path: Option<Vec<Cell>>,
    nearest: Option<Cell>,
    is_goal_blocked: bool,
}

#[derive(Default)]
struct Answers {
    all: Vec<Answer>,
    query_milliseconds: f64,
    /// Of laying a scenario's patches, if it has any.
    repair_milliseconds: Option<f64>,
}

impl Answers {
    fn add(&mut self, zones: &Zones, queries: &[(Cell, Cell)], dangers: &[(Cell, u16)]) {
        let mut danger = Danger::default();
        for &(cell, percent) in dangers {
            match zones.zone_at(cell) {
                Some(zone) => danger.set(zone, percent),
                None if !self.all.is_empty() => {}
                None => console::warn(format!("--danger {cell} is blocked, so it is in no zone and has no effect")),
            }
        }
        let start = Instant::now();
        let paths: Vec<_> = queries.iter().map(|&(from, to)| zones.path_avoiding(from, to, &danger)).collect();
        self.query_milliseconds += start.elapsed().as_secs_f64() * 1e3;
        for (&(from, to), path) in queries.iter().zip(paths) {
            let nearest = path.is_none().then(|| zones.nearest_reachable(from, to)).flatten();
            self.all.push(Answer { from, to, path, nearest, is_goal_blocked: !zones.is_open(to) });
        }
    }

    fn to_json(&self) -> serde_json::Value {
        let answer = |answer: &Answer| match &answer.path {
            Some(points) => json!({ "found": true, "points": points }),
            None => json!({ "found": false, "points": [], "nearest": answer.nearest }),
        };
        let mut all =
            json!({ "paths": self.all.iter().map(answer).collect::<Vec<_>>(), "query_ms": self.query_milliseconds });
        if let Some(milliseconds) = self.repair_milliseconds {
            all["edit_ms"] = json!(milliseconds);
        }
        all
    }
}

fn ends(queries: &[PathQuery]) -> Vec<(Cell, Cell)> {
    queries.iter().map(|query| (query.from, query.to)).collect()
}

/// The map that was given, or else the open ground that a dynamic scenario starts from.
fn first_map(args: &Args, dynamic: Option<&DynamicScenario>) -> Outcome<Map> {
    let in_scenario = |cause: Diagnostic| Diagnostic::at(args.scen.as_deref().unwrap_or(Path::new("")), cause);
    let given = args.zoning.source.map.as_ref().map(|_| args.zoning.source.open()).transpose()?;
    match (given, dynamic.map(|scenario| (scenario.width, scenario.height))) {
        (_, Some(_)) if args.water => Err(in_scenario("its patches are land, so --water does not apply".into()).into()),
        (Some(map), Some((width, height))) if (map.width(), map.height()) != (width, height) => {
            let cause =
                format!("it is for a map of {width}x{height}, and this one is {}x{}", map.width(), map.height());
            Err(in_scenario(Diagnostic::new(cause).with_help("leave the map out")).into())
        }
        (Some(map), _) => Ok(map),
        (None, Some((width, height))) => {
            let [grass, ..] = tabor_zonegen::usual_terrains();
            Ok(Map::new(width, height, grass)?)
        }
        (None, None) => {
            let cause =
                Diagnostic::new("it has only queries, and needs a map").with_help("use `tabor path MAP --scen FILE`");
            Err(in_scenario(cause).into())
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let medium = if args.water { Medium::Water } else { Medium::Land };
    let given = [("--from", args.from), ("--to", args.to)].into_iter().filter_map(|(flag, cell)| Some((flag, cell?)));
    let cells: Vec<(&str, Cell)> = given.chain(args.danger.iter().map(|&(cell, _)| ("--danger", cell))).collect();
    let dynamic = args.scen.as_deref().map(DynamicScenario::load).transpose()?.flatten();
    let mut zoned = args.zoning.build_on(first_map(&args, dynamic.as_ref())?, &[medium], &cells)?;
    let mut answers = Answers::default();
    if let Some(scenario) = &dynamic {
        for round in &scenario.rounds {
            *answers.repair_milliseconds.get_or_insert(0.0) += zoned.lay(scenario.edits(round));
            answers.add(zoned.zones(medium), &ends(&round.queries), &args.danger);
        }
    } else {
        let queries = match &args.scen {
            Some(scen) => ends(&read_scenario(scen, zoned.map.width(), zoned.map.height())?),
            None => args.from.zip(args.to).into_iter().collect(),
        };
        answers.add(zoned.zones(medium), &queries, &args.danger);
    }

    args.zoning.draw(&zoned, &[medium], |picture| {
        // The picture is of the grid as it is at the end.
        let last_round =
            dynamic.iter().flat_map(|scenario| scenario.rounds.last()).map(|round| round.queries.len()).next();
        for answer in &answers.all[answers.all.len() - last_round.unwrap_or(answers.all.len())..] {
            picture.path(answer.path.as_deref().unwrap_or_default());
        }
    })?;
    if args.json {
        return console::print_json(&answers.to_json());
    }
    answers
        .all
        .iter()
        .try_for_each(|answer| console::print(format!("{} to {}: {}", answer.from, answer.to, describe(answer))))
}

fn describe(answer: &Answer) -> String {
    let Some(points) = &answer.path else {
        let cause = if answer.is_goal_blocked { "the goal is blocked" } else { "the goal is cut off" };
        return match answer.nearest {
            Some(nearest) => format!("no path, {cause}; the nearest reachable cell is {nearest}"),
            None => "no path, the start is blocked".into(),
        };
    };
    let line = |pair: &[Cell]| f64::from(pair[0].x.abs_diff(pair[1].x)).hypot(pair[0].y.abs_diff(pair[1].y).into());
    let length = points.windows(2).map(line).fold(0.0, |sum, length| sum + length);
    format!("{length:.1} cells by {}", points.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
}
