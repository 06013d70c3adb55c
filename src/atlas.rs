//! `tabor atlas`

use std::path::PathBuf;

use serde_json::json;
use tabor_formats::units::Count;
use tabor_packer::export::{Export, Exported};
use tabor_packer::{AtlasFormat, AtlasOptions};

use crate::console::{self, Outcome};
use crate::{exporting, parse, reading};

/// Lay frames out on PNG or WebP pages, described for PixiJS, Phaser, libGDX or Godot
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabor atlas art/musketeer -o web/musketeer.png\n  tabor atlas art --each --format phaser --webp -o web"
)]
pub struct Args {
    /// Image files and folders, .tsp packs, or existing atlases
    #[arg(required = true, value_name = "SRC")]
    sources: Vec<PathBuf>,
    /// The first page, a .png or .webp; OUT.json is written beside it. With --each, a folder
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// What to describe the atlas for
    #[arg(long, value_enum, default_value = "hash")]
    format: FormatName,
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
    /// Keep each frame's whole canvas
    #[arg(long)]
    no_trim: bool,
    /// Multiply the colours by their alpha
    #[arg(long, conflicts_with = "bleed")]
    premultiply: bool,
    /// Paint the team's parts in this colour, and leave the masks out
    #[arg(long, value_name = "RRGGBB", value_parser = parse::colour)]
    team: Option<[u8; 3]>,
    /// With --each: make the pages WebP
    #[arg(long, requires = "each")]
    webp: bool,
    #[command(flatten)]
    exporting: exporting::Args,
    #[command(flatten)]
    reading: reading::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// TexturePacker's JSON (Hash), for PixiJS and many others
    Hash,
    /// Phaser's multi-atlas, and OUT.anims.json
    Phaser,
    /// Also OUT.atlas
    Libgdx,
    /// Also OUT.tres
    Godot,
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
    options.trim = !args.no_trim;
    options.premultiply = args.premultiply;
    options.team = args.team;
    options.format = match args.format {
        FormatName::Hash => AtlasFormat::Hash,
        FormatName::Phaser => AtlasFormat::Phaser,
        FormatName::Libgdx => AtlasFormat::LibGdx,
        FormatName::Godot => AtlasFormat::Godot,
    };
    let export = Export {
        sources: args.sources,
        output: args.output,
        options: args.reading.options(),
        atlas: Some(options),
        ..Export::default()
    };
    args.exporting.run(export, if args.webp { "webp" } else { "png" }, print_summary)
}

fn print_summary(atlas: &Exported, as_json: bool) -> Outcome {
    let frames = atlas.frames;
    if as_json {
        let pages: Vec<_> =
            atlas.pages.iter().map(|page| json!({ "width": page.width, "height": page.height })).collect();
        let files: Vec<_> = atlas.files.iter().map(|path| path.to_string_lossy()).collect();
        let warnings: Vec<String> = atlas.notes.warnings.iter().map(ToString::to_string).collect();
        return console::print_json(&json!({ "frames": frames, "pages": pages, "files": files, "warnings": warnings }));
    }
    let sizes: Vec<String> = atlas.pages.iter().map(|page| format!("{}x{}", page.width, page.height)).collect();
    console::print(format!(
        "{}: {} on {}, {}",
        atlas.files[0].display(),
        Count(frames, "frame"),
        Count(sizes.len(), "page"),
        sizes.join(", ")
    ))?;
    exporting::print_skipped(&atlas.notes.skipped)
}
