//! The flags for reading art, which `pack`, `atlas`, `unpack` and `inspect` share.

use std::path::PathBuf;

use tabor_formats::pack::{Pack, Profile, Size};
use tabor_inspector::{Asset, is_art, pack_art};
use tabor_packer::export::read_sources;
use tabor_packer::{Options, ScaleFilter, Sheet, TeamColours};

use crate::console::{self, Bar, Outcome};
use crate::parse;

#[derive(clap::Args)]
#[group(id = "reading")]
#[command(next_help_heading = "Reading art")]
pub struct Args {
    /// Cut each image into cells of this size
    #[arg(long, value_name = "WxH", value_parser = parse::size, group = "cells")]
    sheet: Option<(u32, u32)>,
    /// Cut each image into this many columns and rows
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = parse::size, group = "cells")]
    grid: Option<(u32, u32)>,
    /// Pixels round the edge of a sheet
    #[arg(long, value_name = "N", default_value_t = 0, requires = "cells")]
    margin: u32,
    /// Pixels between the cells of a sheet
    #[arg(long, value_name = "N", default_value_t = 0, requires = "cells")]
    spacing: u32,
    /// Make this colour clear, for art with no alpha
    #[arg(long, alias = "colour-key", value_name = "RRGGBB", value_parser = parse::colour)]
    color_key: Option<[u8; 3]>,
    /// Colours that stand for the team's: ff00ff, or all from 400040-ff00ff
    #[arg(long, alias = "team-colours", value_name = "RRGGBB[-RRGGBB],...", value_delimiter = ',')]
    team_colors: Vec<TeamColours>,
    /// Bring the art down to one palette of so many colours
    #[arg(long, alias = "colours", value_name = "N", conflicts_with = "keep_hidden", value_parser = clap::value_parser!(u16).range(2..=4096))]
    colors: Option<u16>,
    /// Keep colour under alpha 0, for additive effects
    #[arg(long)]
    keep_hidden: bool,
    /// Resize the art by this factor, like 0.5 or 2
    #[arg(long, value_name = "F", value_parser = parse::scale)]
    scale: Option<f64>,
    /// How to find the pixels of resized art
    #[arg(long, value_enum, default_value = "auto", requires = "scale")]
    filter: FilterName,
    /// Leave out the files and folders that match, like '*.psd' or 'units/old'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilterName {
    /// Nearest for pixel art, and smooth for the rest
    Auto,
    /// Take the nearest pixel
    Nearest,
    /// Blend the pixels
    Smooth,
}

impl Args {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.keep_hidden = self.keep_hidden;
        options.colour_key = self.color_key;
        options.team_colours = self.team_colors.clone();
        options.colours = self.colors;
        options.scale = self.scale;
        options.scale_filter = match self.filter {
            FilterName::Auto => ScaleFilter::Auto,
            FilterName::Nearest => ScaleFilter::Nearest,
            FilterName::Smooth => ScaleFilter::Smooth,
        };
        options.exclude = self.exclude.clone();
        let by_size = self.sheet.map(|(width, height)| Sheet::of_size(Size { width, height }));
        options.sheet = by_size.or(self.grid.map(|(columns, rows)| Sheet::of_grid(columns, rows)));
        for sheet in options.sheet.iter_mut() {
            sheet.margin = self.margin;
            sheet.spacing = self.spacing;
        }
        options
    }

    /// The one source, if it is a pack that is to be taken as it is.
    fn lone_pack<'a>(&self, sources: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let changes_it = self.scale.is_some() || self.colors.is_some() || !self.team_colors.is_empty();
        sources.first().filter(|path| sources.len() == 1 && !is_art(path) && !changes_it)
    }

    /// Opens a pack, or reads art without compressing it.
    pub fn open_to_read(&self, sources: &[PathBuf]) -> Outcome<Pack> {
        if let Some(path) = self.lone_pack(sources) {
            return Ok(*Asset::open_pack(path)?);
        }
        let (pack, notes) = read_sources(sources, &self.options(), &Bar::new())?;
        console::report(notes.diagnostics());
        Ok(pack)
    }

    /// Opens a pack, or packs art in memory.
    pub fn open(&self, sources: &[PathBuf], profile: Profile) -> Outcome<Pack> {
        if let Some(path) = self.lone_pack(sources) {
            return Ok(*Asset::open_pack(path)?);
        }
        let mut options = self.options();
        options.profile = profile;
        let (pack, packed) = pack_art(sources, &options, &Bar::new())?;
        for warning in &packed.warnings {
            console::report(warning.to_warning());
        }
        Ok(pack)
    }
}
