//! The flags for reading art, which `pack` and `atlas` share.

use tabor_formats::pack::Size;
use tabor_packer::{Options, Sheet};

use crate::parse;

#[derive(clap::Args)]
#[group(id = "reading")]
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
    /// Keep colour under alpha 0, for additive effects
    #[arg(long)]
    keep_hidden: bool,
}

impl Args {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.keep_hidden = self.keep_hidden;
        options.colour_key = self.color_key;
        let by_size = self.sheet.map(|(width, height)| Sheet::of_size(Size { width, height }));
        options.sheet = by_size.or(self.grid.map(|(columns, rows)| Sheet::of_grid(columns, rows)));
        options.sheet.iter_mut().for_each(|sheet| (sheet.margin, sheet.spacing) = (self.margin, self.spacing));
        options
    }
}
