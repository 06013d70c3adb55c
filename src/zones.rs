//! `tabor zones`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::map::{Cell, Medium};
use tabor_formats::units::Count;
use tabor_maps::{CELLS_A_SECOND, WallRepair, ZoneCounts, start_times};
use tabor_zonegen::{Choke, ZoneId};

use crate::console::{self, Outcome};
use crate::{parse, zoning};

const MEDIA: [Medium; 2] = [Medium::Land, Medium::Water];
const MAX_CHOKES_LISTED: usize = 20;

/// Cut a map into zones, to bake or to look at, and list its chokes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor zones valley.map.ron -o valley.nav --png zones.png")]
pub struct Args {
    #[command(flatten)]
    zoning: zoning::Args,
    /// Bake the zones and the save positions into this file
    #[arg(short, long, value_name = "OUT.nav")]
    output: Option<PathBuf>,
    /// Draw a path from this cell
    #[arg(long, value_name = "X,Y", value_parser = parse::cell, requires_all = ["to", "png"])]
    from: Option<Cell>,
    /// ...to this one
    #[arg(long, value_name = "X,Y", value_parser = parse::cell, requires = "from")]
    to: Option<Cell>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let ends = args.from.zip(args.to);
    let zoned =
        args.zoning.build(&MEDIA, &ends.map_or(Vec::new(), |(from, to)| vec![("--from", from), ("--to", to)]))?;
    console::check_outputs(args.output.iter().chain(&args.zoning.png))?;
    if let Some(output) = &args.output {
        console::write(output, &zoned.bake().to_bytes())?;
    }
    let on_land = zoned.zones(Medium::Land);
    let path = ends.and_then(|(from, to)| {
        on_land.path(from, to).or_else(|| {
            console::warn(format!("there is no path from {from} to {to} to draw"));
            None
        })
    });
    let chokes = on_land.chokes();
    let times = start_times(&zoned.map, on_land);
    args.zoning.draw(&zoned, &MEDIA, |picture| {
        picture.chokes(&chokes);
        for path in path.iter() {
            picture.path(path);
        }
    })?;

    let [land, water] = MEDIA.map(|medium| ZoneCounts::new(&zoned.zones(medium).list()));
    let width = zoned.map.width();
    let height = zoned.map.height();
    let zone_size = on_land.zone_size();
    let numbers = |ids: &[ZoneId]| ids.iter().map(|id| id.0).collect::<Vec<u32>>();
    if args.json {
        let repairs = zoned
            .repairs
            .iter()
            .map(|WallRepair { repair, .. }| json!({ "redone": numbers(&repair.redone), "removed": numbers(&repair.removed) }));
        return console::print_json(&json!({
            "width": width,
            "height": height,
            "zone_size": zone_size,
            "zones": land.zones,
            "links": land.links,
            "pockets": land.pockets,
            "water": water,
            "build_ms": zoned.build_milliseconds,
            "repair_ms": zoned.repairs.iter().map(|wall| wall.milliseconds).collect::<Vec<_>>(),
            "repairs": repairs.collect::<Vec<_>>(),
            "chokes": chokes.iter().map(choke_json).collect::<Vec<_>>(),
            "start_times": times,
        }));
    }
    let verb = if on_land.was_loaded() { "loaded" } else { "built" };
    let map = args.zoning.source.path().display();
    console::print(format!(
        "{map}: {width}x{height} cells, zone size {zone_size}, {verb} in {:.0} ms\n  land: {land}",
        zoned.build_milliseconds
    ))?;
    if water.zones > 0 {
        console::print(format!("  water: {water}"))?;
    }
    for (WallRepair { milliseconds, repair }, wall) in zoned.repairs.iter().zip(1..) {
        console::print(format!(
            "  wall {wall}: {} redone and {} removed in {milliseconds:.2} ms",
            Count(repair.redone.len(), "zone"),
            repair.removed.len()
        ))?;
    }
    print_chokes(&chokes)?;
    if !times.is_empty() {
        console::print(format!("  walks between starts, at {CELLS_A_SECOND} cells a second:"))?;
    }
    times.iter().try_for_each(|time| console::print(format!("    {time}")))
}

fn choke_json(choke: &Choke) -> serde_json::Value {
    json!({ "at": choke.middle(), "width": choke.width, "from": choke.from, "to": choke.to })
}

fn print_chokes(chokes: &[Choke]) -> Outcome {
    console::print(format!("  {}{}", Count(chokes.len(), "choke"), if chokes.is_empty() { "" } else { ":" }))?;
    for choke in chokes.iter().take(MAX_CHOKES_LISTED) {
        console::print(format!("    {} wide at {}", Count(choke.width as usize, "cell"), choke.middle()))?;
    }
    if chokes.len() > MAX_CHOKES_LISTED {
        console::print(format!("    and {} more, which --json lists", chokes.len() - MAX_CHOKES_LISTED))?;
    }
    Ok(())
}
