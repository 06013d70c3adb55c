//! `tabor atlas`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::pack::Profile;
use tabor_formats::units::Count;
use tabor_packer::AtlasOptions;

use crate::console::{self, Outcome};
use crate::reading;

/// Lay frames out on PNG pages, with the JSON that Phaser and PixiJS load
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor atlas art/musketeer -o web/musketeer.png")]
pub struct Args {
    /// A .tsp pack, or image files and folders
    #[arg(required = true, value_name = "SRC")]
    sources: Vec<PathBuf>,
    /// The first page; OUT.json is written beside it
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The longest side of a page; more pages are made as needed
    #[arg(long, value_name = "N", default_value_t = AtlasOptions::default().max_size, value_parser = clap::value_parser!(u32).range(1..=16_384))]
    max_size: u32,
    /// Make each side of a page a power of two
    #[arg(long)]
    power_of_two: bool,
    /// Clear pixels between frames
    #[arg(long, value_name = "N", default_value_t = AtlasOptions::default().padding)]
    padding: u16,
    /// Repeat each frame's edge outwards by so many pixels
    #[arg(long, value_name = "N", default_value_t = 0)]
    extrude: u16,
    /// Spread colour into clear pixels, so that filtering leaves no dark fringe
    #[arg(long)]
    bleed: bool,
    /// Let frames be turned by a right angle
    #[arg(long)]
    rotate: bool,
    /// Also write OUT.tres, a Godot 4 SpriteFrames resource
    #[arg(long, conflicts_with = "rotate")]
    godot: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: reading::Args,
}

pub fn run(args: Args) -> Outcome {
    let mut options = AtlasOptions::default();
    options.max_size = args.max_size;
    options.power_of_two = args.power_of_two;
    options.padding = args.padding;
    options.extrude = args.extrude;
    options.bleed = args.bleed;
    options.rotate = args.rotate;
    options.godot = args.godot;

    let pack = args.reading.open(&args.sources, Profile::Fast)?;
    let frames = pack.len();
    let atlas = tabor_packer::atlas(&pack, &args.output, &options)?;
    console::check_outputs(atlas.files.iter().map(|(path, _)| path))?;
    for warning in &atlas.warnings {
        console::report(warning.to_warning());
    }
    for (path, bytes) in atlas.files.iter() {
        console::write(path, bytes)?;
    }

    if args.json {
        let pages: Vec<_> =
            atlas.pages.iter().map(|page| json!({ "width": page.width, "height": page.height })).collect();
        let files: Vec<_> = atlas.files.iter().map(|(path, _)| path.to_string_lossy()).collect();
        return console::print_json(&json!({ "frames": frames, "pages": pages, "files": files }));
    }
    let sizes: Vec<String> = atlas.pages.iter().map(|page| format!("{}x{}", page.width, page.height)).collect();
    console::print(format!(
        "{}: {} on {}, {}",
        args.output.display(),
        Count(frames, "frame"),
        Count(sizes.len(), "page"),
        sizes.join(", ")
    ))
}
