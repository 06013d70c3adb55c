//! `tabor unpack`

use std::path::PathBuf;

use tabor_formats::units::Count;
use tabor_packer::{FilmFormat, FilmOptions};

use crate::console::{self, Bar, Outcome};
use crate::{parse, reading};

/// Write a pack's frames out as PNG files with their recipe, or its animations as GIF or APNG
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabor unpack musketeer.tsp -o frames\n  tabor unpack musketeer.tsp --gif --animation fire_se --background 68864e -o fire.gif"
)]
pub struct Args {
    /// The pack to read, or art or an atlas
    #[arg(required = true, value_name = "PACK")]
    sources: Vec<PathBuf>,
    /// The folder to write into; with --gif or --apng, a folder or one file
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write animations as GIF: 255 colours, and no half-clear pixels
    #[arg(long, group = "film")]
    gif: bool,
    /// Write animations as animated PNG, with every pixel kept
    #[arg(long, group = "film")]
    apng: bool,
    /// Only this animation, like walk, or one direction of it, like walk_ne
    #[arg(long, value_name = "NAME", requires = "film")]
    animation: Option<String>,
    /// The team's colour
    #[arg(long, value_name = "RRGGBB", value_parser = parse::colour, requires = "film")]
    team: Option<[u8; 3]>,
    /// Draw on this colour, which keeps soft edges and shadows in a GIF
    #[arg(long, value_name = "RRGGBB", value_parser = parse::colour, requires = "film")]
    background: Option<[u8; 3]>,
    #[command(flatten)]
    reading: reading::Args,
}

pub fn run(args: Args) -> Outcome {
    let pack = args.reading.open_to_read(&args.sources)?;
    let written = if args.gif || args.apng {
        console::check_outputs([&args.output])?;
        let mut options = FilmOptions::default();
        options.format = if args.gif { FilmFormat::Gif } else { FilmFormat::Apng };
        options.animation = args.animation;
        options.team = args.team;
        options.background = args.background;
        Count(tabor_packer::film(&pack, &args.output, &options, &Bar::new())?.len(), "animation")
    } else {
        tabor_packer::unpack(&pack, &args.output, &Bar::new())?;
        if let Some(warning) = tabor_packer::unpack_recipe(&pack, &args.output)? {
            console::report(warning.to_warning());
        }
        Count(pack.len(), "frame")
    };
    console::print(format!("{}: {written}", args.output.display()))
}
