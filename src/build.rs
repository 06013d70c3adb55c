//! `tabor build`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::units::{ByteSize, Count};
use tabor_modkit::{Build, BuildReport, ModWatcher};

use crate::bundled;
use crate::console::{self, Bar, Outcome};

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
    fn print(&self, built: &BuildReport) -> Outcome {
        console::report(built.diagnostics.clone());
        if self.json {
            let mut report = json!(built);
            report["warnings"] = json!(built.diagnostics.texts());
            return console::print_json(&report);
        }
        let work = if built.up_to_date {
            "up to date".into()
        } else {
            format!(
                "packed {} of {}, baked {}",
                built.packed,
                Count(built.packed + built.reused, "sprite"),
                Count(built.baked, "map")
            )
        };
        let files = Count(built.files, "file");
        let bytes = ByteSize(built.bytes as u64);
        console::print(format!("{}: {} {}, {files}, {bytes}; {work}", built.output, built.name, built.version))
    }
}

/// Builds once, and prints the summary. With `--json`, a failure has a summary too.
fn build_and_print(build: &Build, args: &Args) -> Outcome {
    let outcome = build.run(&Bar::new());
    match outcome {
        Ok(built) => args.print(&built),
        Err(diagnostics) => {
            if args.json {
                console::print_json(&json!({ "errors": diagnostics.errors().texts(), "diagnostics": diagnostics }))?;
            }
            Err(diagnostics.errors())
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let kit = bundled::kit();
    let output = args.output.as_deref();
    let depfile = args.depfile.as_deref();
    let build = Build { kit: &kit, folder: &args.folder, others: &args.mods, output, depfile };
    if !args.watch || !args.folder.is_dir() {
        return build_and_print(&build, &args);
    }
    let mut changes = ModWatcher::new(kit.clone(), [std::slice::from_ref(&args.folder), &args.mods[..]].concat());
    loop {
        if let Err(errors) = build_and_print(&build, &args) {
            console::report(errors);
        }
        changes.wait();
    }
}
