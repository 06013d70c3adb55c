//! `tabor spots`

use serde_json::json;
use tabor_formats::diagnostic::{Diagnostic, Diagnostics, unknown};
use tabor_formats::map::{Cell, Map, Medium, SpotRules};
use tabor_formats::units::Count;
use tabor_maps::spot_json;
use tabor_zonegen::{Ranked, Situation};

use crate::console::{self, Outcome};
use crate::{parse, zoning};

const DEFAULT_SHOWN: usize = 10;

/// Rank the places where a beaten side can hide
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor spots town.map.ron --threat 60,60 --from 70,52 --png spots.png")]
pub struct Args {
    #[command(flatten)]
    zoning: zoning::Args,
    /// A known enemy, and unless --danger is given a danger point too
    #[arg(long = "threat", value_name = "X,Y", value_parser = parse::cell)]
    threats: Vec<Cell>,
    /// Something that is about to blow up
    #[arg(long = "danger", value_name = "X,Y", value_parser = parse::cell)]
    dangers: Vec<Cell>,
    /// Where the soldier is
    #[arg(long, value_name = "X,Y", value_parser = parse::cell)]
    from: Option<Cell>,
    /// Whom to stay near
    #[arg(long, value_name = "X,Y", value_parser = parse::cell)]
    ally: Option<Cell>,
    /// Leave out the positions that are marked for other sides
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// flee, hold, escort or one of the map's own [default: escort with --ally, else flee]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// How far one must see for a way in [default: the map's, or 6]
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(1..=i64::from(SpotRules::MAX_CELLS)))]
    radius: Option<u32>,
    /// The longest line of sight allowed [default: the map's]
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(1..=i64::from(SpotRules::MAX_CELLS)))]
    sight_limit: Option<u32>,
    /// List only so many [default: 10, or with --json all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Print the places as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let flags = [
        ("--threat", &args.threats[..]),
        ("--danger", &args.dangers),
        ("--from", args.from.as_slice()),
        ("--ally", args.ally.as_slice()),
    ];
    let cells: Vec<(&str, Cell)> =
        flags.iter().flat_map(|&(flag, cells)| cells.iter().map(move |&cell| (flag, cell))).collect();
    let zoned = args.zoning.build(&[Medium::Land], &cells)?;
    let path = args.zoning.source.path();
    let map = &zoned.map;
    let zones = zoned.zones(Medium::Land);
    let profiles = zoned.map.profiles();
    let name = args.profile.as_deref().unwrap_or(if args.ally.is_some() { "escort" } else { "flee" });
    let known: Vec<&str> = profiles.keys().map(String::as_str).collect();
    let profile = profiles.get(name).ok_or_else(|| Diagnostic::at(path, unknown("profile", name, &known)))?;
    if let Some(from) = args.from.filter(|&from| zones.zone_at(from).is_none()) {
        return Err(Diagnostic::at(path, format!("--from {from} is blocked"))
            .with_help("give a cell that a soldier can stand on")
            .into());
    }
    let mut rules = map.spot_rules;
    rules.radius = args.radius.unwrap_or(rules.radius);
    rules.sight_limit = args.sight_limit.unwrap_or(rules.sight_limit.max(rules.radius));
    let spots = zoned.spots(rules);
    let advice = spots.advice(zones).map(|advice| Diagnostic::at(path, advice));
    let warnings: Diagnostics = advice.into_iter().collect();
    console::warn(warnings.clone());

    let mut now = Situation::default();
    now.from = args.from;
    now.ally = args.ally;
    now.side = args.side.as_deref();
    now.enemies = &args.threats;
    now.dangers = if args.dangers.is_empty() { &args.threats } else { &args.dangers };
    let ranked = spots.rank(zones, profile, &now);
    let (sound, flawed) = ranked.split_at(ranked.partition_point(|ranked| ranked.flaw.is_none()));
    args.zoning.draw(&zoned, &[], |picture| {
        for &at in now.dangers.iter() {
            picture.threat(at, profile.blast);
        }
        for &at in now.enemies.iter() {
            picture.threat(at, 0);
        }
        for path in args.from.zip(sound.first()).and_then(|(from, best)| zones.path(from, best.spot.at)).iter() {
            picture.path(path);
        }
        picture.spots(&ranked, spots.rules().radius);
    })?;

    if args.json {
        let list = |ranked: &[Ranked], most: Option<usize>| {
            ranked.iter().take(most.unwrap_or(usize::MAX)).map(|ranked| spot_json(map, ranked)).collect::<Vec<_>>()
        };
        let rules = spots.rules();
        let spots = list(sound, args.top);
        let rejected = list(flawed, None);
        return console::print_json(
            &json!({ "spots": spots, "rejected": rejected, "rules": rules, "profile": profile, "warnings": warnings.texts() }),
        );
    }
    let used: std::collections::BTreeSet<_> = sound.iter().map(|ranked| ranked.spot.zone).collect();
    console::print(format!(
        "{}: {} in {}, profile {name}",
        path.display(),
        Count(sound.len(), "save position"),
        Count(used.len(), "zone")
    ))?;
    for ranked in sound.iter().take(args.top.unwrap_or(DEFAULT_SHOWN)).chain(flawed) {
        console::print(describe(map, ranked))?;
    }
    Ok(())
}

fn describe(map: &Map, Ranked { spot, score, terms, flaw, .. }: &Ranked) -> String {
    let mark = spot.mark.map_or(String::new(), |mark| format!(", marked {:?}", map.save_positions[mark].name));
    if let Some(flaw) = flaw {
        return format!("     -  {}{mark}: {flaw}", spot.at);
    }
    let watch: Vec<String> = spot.open_directions().map(|degrees| degrees.to_string()).collect();
    let terms: Vec<String> = terms
        .iter()
        .map(|term| format!("{} {} ({}/{})", term.name.replace('_', " "), term.measured, term.points, term.most))
        .collect();
    format!("  {score:>4}  {}{mark}, open towards {}\n        {}", spot.at, watch.join(" "), terms.join(", "))
}
