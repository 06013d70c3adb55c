//! `tabor atlas`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::pack::{Pack, Profile};
use tabor_inspector::{Count, Document};
use tabor_packer::AtlasOptions;

use crate::console::{self, Bar, Failure, Outcome};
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
    #[command(flatten)]
    reading: reading::Args,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut options = AtlasOptions::default();
    (options.max_size, options.power_of_two) = (args.max_size, args.power_of_two);
    (options.padding, options.extrude, options.bleed) = (args.padding, args.extrude, args.bleed);
    (options.rotate, options.godot) = (args.rotate, args.godot);

    let (frames, atlas) = match &args.sources[..] {
        [path] if path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tsp")) => {
            let pack = Document::open_pack(path).map_err(Failure)?;
            (pack.len(), tabor_packer::atlas(&pack, &args.output, &options)?)
        }
        sources => {
            let mut reading = args.reading.options();
            reading.profile = Profile::Fast;
            let packed = tabor_packer::pack(sources, &reading, &Bar::new())?;
            packed.warnings.iter().for_each(console::warn);
            let pack = Pack::open(&packed.bytes).map_err(Failure::new)?;
            let atlas = tabor_packer::atlas(&pack, &args.output, &options)?;
            atlas.files.iter().try_for_each(|(path, _)| packed.refuse_to_overwrite_a_source(path))?;
            (pack.len(), atlas)
        }
    };
    atlas.warnings.iter().for_each(console::warn);
    atlas.files.iter().try_for_each(|(path, bytes)| console::write(path, bytes))?;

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
