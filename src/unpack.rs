//! `tabor unpack`

use std::path::PathBuf;

use tabor_inspector::{Count, Document};

use crate::console::{self, Bar, Failure, Outcome};

/// Write a pack's frames out as PNG files, each on its full canvas
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor unpack musketeer.tsp -o frames")]
pub struct Args {
    /// The pack to read
    pack: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let pack = Document::open_pack(&args.pack).map_err(Failure)?;
    tabor_packer::unpack(&pack, &args.output, &Bar::new())?;
    console::print(format!("{}: {}", args.output.display(), Count(pack.len(), "frame")))
}
