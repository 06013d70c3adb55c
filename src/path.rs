//! `tabor path`

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::{Cell, Medium, read_scenario};
use tabor_zonegen::{Danger, Zones};

use crate::console::{self, Outcome};
use crate::{parse, zoning};

/// Find paths on a map
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor path valley.map.ron --from 120,80 --to 900,860 --png path.png")]
pub struct Args {
    #[command(flatten)]
    zoning: zoning::Args,
    /// The start cell
    #[arg(long, value_name = "X,Y", value_parser = parse::cell, requires = "to", required_unless_present = "scen")]
    from: Option<Cell>,
    /// The goal cell
    #[arg(long, value_name = "X,Y", value_parser = parse::cell, requires = "from")]
    to: Option<Cell>,
    /// Answer every query in a Moving AI .scen file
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

pub fn run(args: Args) -> Outcome {
    let medium = if args.water { Medium::Water } else { Medium::Land };
    let ends = [("--from", args.from), ("--to", args.to)].into_iter().filter_map(|(flag, cell)| Some((flag, cell?)));
    let cells: Vec<(&str, Cell)> = ends.chain(args.danger.iter().map(|&(cell, _)| ("--danger", cell))).collect();
    let zoned = args.zoning.build(&[medium], &cells)?;
    let zones = zoned.zones(medium);
    let queries: Vec<(Cell, Cell)> = match &args.scen {
        Some(scen) => {
            read_scenario(scen, zones.width(), zones.height())?.iter().map(|query| (query.from, query.to)).collect()
        }
        None => args.from.zip(args.to).into_iter().collect(),
    };
    let mut danger = Danger::default();
    for &(cell, percent) in &args.danger {
        match zones.zone_at(cell) {
            Some(zone) => danger.set(zone, percent),
            None => console::warn(format!("--danger {cell} is blocked, so it is in no zone and has no effect")),
        }
    }

    let start = Instant::now();
    let paths: Vec<_> = queries.iter().map(|&(from, to)| zones.path_avoiding(from, to, &danger)).collect();
    let query_ms = start.elapsed().as_secs_f64() * 1e3;
    args.zoning.draw(&zoned, &[medium], |picture| {
        for path in paths.iter().flatten() {
            picture.path(path);
        }
    })?;
    let answers = queries.iter().zip(&paths);
    if args.json {
        let answer = |(&(from, to), path): (&(Cell, Cell), &Option<Vec<Cell>>)| match path {
            Some(points) => json!({ "found": true, "points": points }),
            None => json!({ "found": false, "points": [], "nearest": zones.nearest_reachable(from, to) }),
        };
        return console::print_json(&json!({ "paths": answers.map(answer).collect::<Vec<_>>(), "query_ms": query_ms }));
    }
    for (&(from, to), path) in answers {
        console::print(format!("{from} to {to}: {}", describe(zones, from, to, path.as_deref())))?;
    }
    Ok(())
}

fn describe(zones: &Zones, from: Cell, to: Cell, path: Option<&[Cell]>) -> String {
    let Some(points) = path else {
        let cause = if zones.zone_at(to).is_none() { "the goal is blocked" } else { "the goal is cut off" };
        return match zones.nearest_reachable(from, to) {
            Some(nearest) => format!("no path, {cause}; the nearest reachable cell is {nearest}"),
            None => "no path, the start is blocked".into(),
        };
    };
    let line = |pair: &[Cell]| f64::from(pair[0].x.abs_diff(pair[1].x)).hypot(pair[0].y.abs_diff(pair[1].y).into());
    let length = points.windows(2).map(line).fold(0.0, |sum, length| sum + length);
    format!("{length:.1} cells by {}", points.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
}
