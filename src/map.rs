//! `tabor map`

use std::path::{Path, PathBuf};

use tabor_formats::map::Map;
use tabor_inspector::{Bytes, Count, MapPicture};
use tabor_zonegen::Landscape;

use crate::console::{self, Failure, Outcome};
use crate::parse;

/// Make, convert and draw maps
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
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
    /// Convert a Moving AI .map into a .map.ron
    #[command(after_help = "Example:\n  tabor map import arena.map -o arena.map.ron")]
    Import {
        /// The map to read
        map: PathBuf,
        /// The map to write
        #[arg(short, long, value_name = "OUT.map.ron")]
        output: PathBuf,
    },
    /// Draw a map from above
    #[command(after_help = "Example:\n  tabor map render valley.map.ron -o valley.png")]
    Render {
        /// The map to draw
        map: PathBuf,
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        /// Pixels a cell [default: what fits 2048 pixels]
        #[arg(long, value_name = "N")]
        scale: Option<u32>,
    },
}

fn summarise(map: &Map, output: &Path, source: &str) -> Outcome {
    let (starts, bytes) = (Count(map.starts.len(), "start"), Bytes(source.len() as u64));
    console::print(format!("{}: {}x{} cells, {starts}, {bytes}", output.display(), map.width(), map.height()))
}

pub fn run(args: Args) -> Outcome {
    match args.command {
        Command::Generate { seed, size: (width, height), players, output } => {
            let mut landscape = Landscape::default();
            (landscape.seed, landscape.width, landscape.height, landscape.players) = (seed, width, height, players);
            let map = tabor_zonegen::generate(&landscape).map_err(Failure::new)?;
            let source = map.to_ron();
            console::write(&output, source.as_bytes())?;
            summarise(&map, &output, &source)
        }
        Command::Import { map: path, output } => {
            let map = Map::load(&path)?;
            let source = map.to_ron();
            console::write_made_from(&path, &output, source.as_bytes())?;
            summarise(&map, &output, &source)
        }
        Command::Render { map: path, output, scale } => {
            let map = Map::load(&path)?;
            let mut picture = MapPicture::new(&map, scale).map_err(|cause| Failure::at(&path, cause))?;
            picture.things(&map);
            console::write_made_from(&path, &output, &picture.to_png().map_err(Failure::new)?)
        }
    }
}
