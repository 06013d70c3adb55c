//! The arguments that `zones`, `path` and `spots` share, and the zones that they lead to.

use std::path::{Path, PathBuf};

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::map::{Cell, Map, Medium};
use tabor_inspector::Asset;
use tabor_maps::{MapPicture, ZoneSource, ZonedMap, open_map, with_art_of};
use tabor_zonegen::{Mover, Spacing};

use crate::console::{self, Outcome};
use crate::parse;

#[derive(clap::Args)]
#[group(skip)]
pub struct MapArgs {
    /// A .map.ron, a Moving AI .map, or Tiled's .tmx or .tmj
    #[arg(required = true)]
    pub map: Option<PathBuf>,
    /// The layer of a Tiled map that blocks [default: one called collision, walls or the like]
    #[arg(long, value_name = "NAME")]
    pub blocking_layer: Option<String>,
}

impl MapArgs {
    /// It is empty only where `tabor path` needs no map.
    pub fn path(&self) -> &Path {
        self.map.as_deref().unwrap_or(Path::new(""))
    }

    pub fn open(&self) -> Outcome<Map> {
        let (map, warnings) = open_map(self.path(), self.blocking_layer.as_deref())?;
        console::report(warnings.clone());
        Ok(map)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub source: MapArgs,
    /// About how many zones to make
    #[arg(long, value_name = "N", default_value_t = 700, value_parser = clap::value_parser!(u32).range(1..))]
    zones: u32,
    /// Space the zones this many cells apart, however many that makes
    #[arg(long, value_name = "CELLS", conflicts_with = "zones", value_parser = clap::value_parser!(u32).range(8..=500))]
    zone_size: Option<u32>,
    /// Take the zones from a baked file, which must match the map
    #[arg(long, value_name = "FILE", conflicts_with_all = ["zones", "zone_size"])]
    nav: Option<PathBuf>,
    /// For units that need a square this many cells wide
    #[arg(long, value_name = "CELLS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(Mover::MAX_WIDTH)))]
    unit_width: u32,
    /// Block the rectangle between two corners, by repair after the build
    #[arg(long = "wall", value_name = "X0,Y0,X1,Y1", value_parser = parse::wall)]
    walls: Vec<(Cell, Cell)>,
    /// Draw the map with what was found
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
}

impl Args {
    /// Builds the zones for each of `media`. `cells` are the command's other points, with their flags.
    pub fn build(&self, media: &[Medium], cells: &[(&str, Cell)]) -> Outcome<ZonedMap> {
        self.build_on(self.source.open()?, media, cells)
    }

    /// The same, on a map that is not read from the arguments.
    pub fn build_on(&self, map: Map, media: &[Medium], cells: &[(&str, Cell)]) -> Outcome<ZonedMap> {
        self.check_on_map(&map, cells)?;
        let source = match &self.nav {
            Some(path) => match Asset::open(path)? {
                Asset::Nav(nav) => ZoneSource::Baked(nav),
                _ => return Err(Diagnostic::at(path, "not a Tabor nav file").into()),
            },
            None => ZoneSource::Spacing(self.zone_size.map_or(Spacing::Count(self.zones), Spacing::Size)),
        };
        let input = self.nav.as_deref().unwrap_or(self.source.path());
        let mut zoned =
            ZonedMap::build(map, &source, media, self.unit_width).map_err(|error| Diagnostic::at(input, error))?;
        for &(corner, opposite) in &self.walls {
            zoned.add_wall(corner, opposite);
        }
        Ok(zoned)
    }

    fn check_on_map(&self, map: &Map, cells: &[(&str, Cell)]) -> Outcome {
        let corners = self.walls.iter().flat_map(|&(a, b)| [("--wall", a), ("--wall", b)]);
        let mut errors = Diagnostics::default();
        for (flag, cell) in cells.iter().copied().chain(corners) {
            if !map.area().contains(cell) {
                let message = format!("{flag} {cell} is off the map, whose last cell is {}", map.area().last());
                errors.push(Diagnostic::at(self.source.path(), message));
            }
        }
        errors.into_result(())
    }

    /// Writes the picture, if one was asked for, with the zones of `media` and whatever `add` draws.
    pub fn draw(&self, zoned: &ZonedMap, media: &[Medium], add: impl FnOnce(&mut MapPicture)) -> Outcome {
        let Some(png) = &self.png else { return Ok(()) };
        let (library, _) = with_art_of(&zoned.map, self.source.path(), &crate::bundled::sprites());
        let mut picture = MapPicture::new(&zoned.map, &library, None)?;
        for &medium in media {
            picture.zones(zoned.zones(medium));
        }
        picture.things(&zoned.map);
        picture.walls(&self.walls);
        add(&mut picture);
        console::write(png, &picture.to_png()?)
    }
}
