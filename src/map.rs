//! `tabor map`

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Map;
use tabor_formats::units::{ByteSize, Count};
use tabor_inspector::is_art;
use tabor_maps::images::move_map;
use tabor_maps::{Export, apply_heights, apply_mask, export, map_for_image, open_map, render, with_art_of};
use tabor_zonegen::Landscape;

use crate::console::{self, Outcome};
use crate::parse;
use crate::zoning::MapArgs;

/// Make, convert and draw maps
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabor map generate --seed 7 -o valley.map.ron")]
pub struct Args {
    #[command(subcommand)]
    command: MapCommand,
}

#[derive(clap::Subcommand)]
enum MapCommand {
    /// Make a map with hills, forests, lakes and rivers
    #[command(after_help = "Example:\n  tabor map generate --seed 7 -o valley.map.ron")]
    Generate {
        /// The same seed gives the same map
        #[arg(long, value_name = "N", default_value_t = Landscape::default().seed)]
        seed: u64,
        /// In cells: one number for a square
        #[arg(long, value_name = "WxH", default_value = "1024x1024", value_parser = parse::size)]
        size: (u32, u32),
        /// The number of starts
        #[arg(long, value_name = "N", default_value_t = Landscape::default().players, value_parser = clap::value_parser!(u32).range(0..=8))]
        players: u32,
        /// The map to write
        #[arg(short, long, value_name = "OUT.map.ron")]
        output: PathBuf,
    },
    /// Make a .map.ron of a Tiled or Moving AI map, or of images
    #[command(
        after_help = "Examples:\n  tabor map import town.tmx -o town.map.ron\n  tabor map import --heights hills.png --mask cliffs.png -o hills.map.ron"
    )]
    Import {
        /// The map to read; without one, the map has a cell for each pixel of the image
        #[arg(required_unless_present_any = ["heights", "mask"])]
        map: Option<PathBuf>,
        /// The layer of a Tiled map that blocks [default: one called collision, walls or the like]
        #[arg(long, value_name = "NAME", requires = "map")]
        blocking_layer: Option<String>,
        /// An image of heights: black is lowest, white highest
        #[arg(long, value_name = "IMAGE")]
        heights: Option<PathBuf>,
        /// An image whose dark pixels block
        #[arg(long, value_name = "IMAGE")]
        mask: Option<PathBuf>,
        /// The map to write
        #[arg(short, long, value_name = "OUT.map.ron")]
        output: PathBuf,
    },
    /// Write a map for Tiled, or its zones and save positions for other engines
    #[command(
        after_help = "Examples:\n  tabor map export valley.map.ron -o valley.tmx\n  tabor map export valley.map.ron -o valley.json"
    )]
    Export {
        #[command(flatten)]
        source: MapArgs,
        /// A .tmx or a .json
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Replace a Tiled map even if it has what the new one does not
        #[arg(long)]
        yes: bool,
    },
    /// Draw a map from above, or its tiles as Tiled does
    #[command(after_help = "Example:\n  tabor map render valley.map.ron -o valley.png")]
    Render {
        /// The map to draw
        map: PathBuf,
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        /// Pixels a cell [default: what fits 2048 pixels; for tiles, their own size]
        #[arg(long, value_name = "N")]
        scale: Option<u32>,
    },
}

fn summarise(map: &Map, output: &Path, source: &str) -> Outcome {
    let starts = Count(map.starts.len(), "start");
    let bytes = ByteSize(source.len() as u64);
    console::print(format!("{}: {}x{} cells, {starts}, {bytes}", output.display(), map.width(), map.height()))
}

fn confirm_losses(output: &Path, losses: &[String], is_agreed: bool) -> Outcome {
    const MAX_NAMED: usize = 12;
    if losses.is_empty() {
        return Ok(());
    }
    let more = (losses.len() > MAX_NAMED).then(|| format!("{} more", losses.len() - MAX_NAMED));
    let lost = losses.iter().take(MAX_NAMED).cloned().chain(more).collect::<Vec<_>>().join("; ");
    if is_agreed {
        console::warn(Diagnostic::at(output, format!("it loses {lost}")));
        return Ok(());
    }
    Err(Diagnostic::at(output, format!("replacing it would lose {lost}"))
        .with_help("pass --yes to replace it all the same")
        .into())
}

pub fn run(args: Args) -> Outcome {
    match args.command {
        MapCommand::Generate { seed, size: (width, height), players, output } => {
            let mut landscape = Landscape::default();
            landscape.seed = seed;
            landscape.width = width;
            landscape.height = height;
            landscape.players = players;
            let map = tabor_zonegen::generate(&landscape)?;
            let source = map.to_ron();
            console::write(&output, source.as_bytes())?;
            summarise(&map, &output, &source)
        }
        MapCommand::Import { map, blocking_layer, heights, mask, output } => {
            let mut map = match map {
                Some(map) if is_art(&map) => {
                    return Err(Diagnostic::at(&map, "it is no map")
                        .with_help("give an image with --heights or --mask")
                        .into());
                }
                Some(path) => {
                    let mut map = MapArgs { map: Some(path.clone()), blocking_layer }.open()?;
                    move_map(&mut map, &path, &output);
                    map
                }
                None => map_for_image(mask.as_deref().or(heights.as_deref()).unwrap_or(&output))?,
            };
            if let Some(image) = &heights {
                apply_heights(&mut map, image)?;
            }
            if let Some(image) = &mask {
                apply_mask(&mut map, image)?;
            }
            let source = map.to_ron();
            console::write(&output, source.as_bytes())?;
            summarise(&map, &output, &source)
        }
        MapCommand::Export { source, output, yes } => {
            let map = source.open()?;
            let (library, _) = with_art_of(&map, source.path(), &crate::bundled::sprites());
            let Export { files, losses } =
                export(&map, source.path(), &library, &output).map_err(|cause| Diagnostic::at(&output, cause))?;
            console::check_outputs(files.iter().map(|(path, _)| path))?;
            confirm_losses(&output, &losses, yes)?;
            for (path, bytes) in &files {
                console::write(path, bytes)?;
                console::print(path.display())?;
            }
            Ok(())
        }
        MapCommand::Render { map: path, output, scale } => {
            // What a Tiled map says of the ground does not show in its picture, so its warnings are left to other commands.
            let (map, _) = open_map(&path, None)?;
            let (library, _) = with_art_of(&map, &path, &crate::bundled::sprites());
            console::write(&output, &render(&map, &library, scale).map_err(|errors| errors.in_file(&path))?)
        }
    }
}
