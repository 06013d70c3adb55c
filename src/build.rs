//! `tabor build`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::units::{ByteSize, Count};
use tabor_modkit::{Build, Built, Changes};

use crate::bundled;
use crate::console::{
    Bar, Failure, Outcome, {self},
};

/// Pack, check and archive a mod
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor build my-mod -o my-mod.tmod")]
pub struct Args {
    /// The mod's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The archive to write [default: NAME.tmod in the mod's folder]
    #[arg(short, long, value_name = "OUT.tmod")]
    output: Option<PathBuf>,
    /// A mod that it depends on, if that does not lie beside it
    #[arg(long = "mod", value_name = "M")]
    mods: Vec<PathBuf>,
    /// Build again whenever it changes
    #[arg(long)]
    watch: bool,
    /// Write a rule for Make or Ninja that lists all that was read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Print the summary as one JSON object; with --watch, one on a line for each build
    #[arg(long)]
    json: bool,
}

impl Args {
    fn print(&self, built: &Built) -> Outcome {
        built.warnings.iter().for_each(console::warn);
        if self.json {
            return console::print_json(built);
        }
        let work = match built.up_to_date {
            true => "up to date".into(),
            false => format!(
                "packed {} of {}, baked {}",
                built.packed,
                Count(built.packed + built.reused, "sprite"),
                Count(built.baked, "map")
            ),
        };
        let (files, bytes) = (Count(built.files, "file"), ByteSize(built.bytes as u64));
        console::print(format!("{}: {} {}, {files}, {bytes}; {work}", built.output, built.name, built.version))
    }
}

pub fn run(args: Args) -> Outcome {
    let (kit, output, depfile) = (bundled::kit(), args.output.as_deref(), args.depfile.as_deref());
    let build = Build { kit: &kit, folder: &args.folder, others: &args.mods, output, depfile };
    if !args.watch || !args.folder.is_dir() {
        let built = build.run(&Bar::new())?;
        return args.print(&built);
    }
    let mut changes = Changes::new(kit.clone(), [std::slice::from_ref(&args.folder), &args.mods[..]].concat());
    loop {
        let built = build.run(&Bar::new());
        match built {
            Ok(built) => args.print(&built)?,
            Err(errors) => {
                args.json.then(|| console::print_json(&json!({ "errors": errors }))).transpose()?;
                Failure(errors).report();
            }
        }
        changes.wait();
    }
}
