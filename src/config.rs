//! `tabor config`

use serde_json::{Value, json};
use tabor_formats::mods::{Config, Node};

use crate::console::{self, Bar, Outcome};
use crate::{bundled, launch};

/// Show each setting and where it is from, and the folders that Tabor uses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor config --mod my-mod --set keys.pause=Space")]
pub struct Args {
    #[command(flatten)]
    layers: launch::ModArgs,
    /// Print them as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let kit = bundled::kit();
    let mods = kit.load(&args.layers.mods, &Bar::new())?.0.mods;
    let usual = &kit.folders;
    let config = Config::load(&mods, Some(&usual.config_file), &args.layers.sets)?;
    let places = [
        ("config", &usual.config_file),
        ("saves", &usual.saves),
        ("replays", &usual.replays),
        ("mods", &usual.mods),
        ("logs", &usual.logs),
        ("cache", &usual.cache),
    ];
    let place = |node: &Node| node.file.extension().map(|_| format!("{}:{}", node.file.display(), node.line));
    if args.json {
        let setting = |(name, node): (String, &Node)| {
            let value = node.to_string().parse::<i32>().map_or_else(|_| json!(config.text(&name)), Value::from);
            (name, json!({ "value": value, "source": *node.owner, "place": place(node) }))
        };
        let paths: Value = places.into_iter().map(|(name, path)| (name, path.to_string_lossy())).collect();
        return console::print_json(
            &json!({ "settings": config.values().into_iter().map(setting).collect::<Value>(), "paths": paths }),
        );
    }
    for (name, node) in config.values() {
        let place = place(node).map_or(String::new(), |place| format!(" ({place})"));
        console::print(format!("{name:<24}{:<14}{}{place}", node.to_string(), node.owner))?;
    }
    console::print("")?;
    for (name, path) in places {
        console::print(format!("{name:<9}{}", path.display()))?;
    }
    Ok(())
}
