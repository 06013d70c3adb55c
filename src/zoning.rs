//! The arguments that `zones`, `path` and `spots` share, and the zones that they lead to.

use std::path::{Path, PathBuf};
use std::time::Instant;

use tabor_formats::diagnostic::{Diagnostic, Diagnostics};
use tabor_formats::map::{Area, Cell, Ground, Map, Medium, Object, SpotRules};
use tabor_inspector::Document;
use tabor_maps::{MapPicture, open_map};
use tabor_zonegen::{Mover, Navigator, Repair, Spacing, Spots, Zones};

use crate::console::{
    Outcome, {self},
};
use crate::parse;

#[derive(clap::Args)]
#[group(skip)]
pub struct Source {
    /// A .map.ron, a Moving AI .map, or Tiled's .tmx or .tmj
    pub map: PathBuf,
    /// The layer of a Tiled map that blocks [default: one called collision, walls or the like]
    #[arg(long, value_name = "NAME")]
    pub blocking_layer: Option<String>,
}

impl Source {
    pub fn open(&self) -> Outcome<Map> {
        let (map, warnings) = open_map(&self.map, self.blocking_layer.as_deref())?;
        console::report(warnings.clone());
        Ok(map)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub source: Source,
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
    png: Option<PathBuf>,
}

/// Milliseconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e3, result)
}

/// A map with its zones built and the walls in place.
pub struct Zoned<'a> {
    args: &'a Args,
    pub map: Map,
    pub navigator: Navigator,
    pub build_ms: f64,
    /// For each wall, the time and what was redone for all movers together.
    pub repairs: Vec<(f64, Repair)>,
}

impl Args {
    /// Builds the zones for each of `media`. `cells` are the command's other points, with their flags.
    pub fn build(&self, media: &[Medium], cells: &[(&str, Cell)]) -> Outcome<Zoned<'_>> {
        let map = self.source.open()?;
        let grid = map.grid();
        let corners = self.walls.iter().flat_map(|&(a, b)| [("--wall", a), ("--wall", b)]);
        let strays = cells.iter().copied().chain(corners).filter(|&(_, cell)| !grid.contains(cell));
        let last = Cell::new(map.width() - 1, map.height() - 1);
        strays
            .map(|(flag, cell)| {
                Diagnostic::at(&self.source.map, format!("{flag} {cell} is off the map, whose last cell is {last}"))
            })
            .collect::<Diagnostics>()
            .into_result(())?;

        let nav = self.nav.as_deref().map(|path| match Document::open(path)? {
            Document::Nav(nav) => Ok((path, nav)),
            _ => Err(Diagnostics::from(Diagnostic::at(path, "not a Tabor nav file"))),
        });
        let nav = nav.transpose()?;
        let (build_ms, navigator) = timed(|| -> Outcome<Navigator> {
            let refuse = |error: tabor_zonegen::Error| Diagnostic::at(&self.source.map, error);
            let mut navigator = match nav {
                Some((path, nav)) => Navigator::from_nav(grid, &nav).map_err(|error| Diagnostic::at(path, error))?,
                None => Navigator::new(grid, self.zone_size.map_or(Spacing::Count(self.zones), Spacing::Size), &[])
                    .map_err(refuse)?,
            };
            for &medium in media {
                navigator.add(Mover::new(medium, self.unit_width)).map_err(refuse)?;
            }
            Ok(navigator)
        });
        let mut navigator = navigator?;
        let raise = |&(a, b): &(Cell, Cell)| {
            let (ms, repairs) = timed(|| navigator.edit(a.rectangle_to(b).map(|cell| (cell, Ground::Blocked))));
            let mut all = Repair::default();
            for (_, repair) in repairs {
                all.redone.extend(repair.redone);
                all.removed.extend(repair.removed);
            }
            (ms, all)
        };
        let repairs = self.walls.iter().map(raise).collect();
        Ok(Zoned { args: self, map, navigator, build_ms, repairs })
    }
}

impl Zoned<'_> {
    /// `medium` is one of those that were built.
    pub fn zones(&self, medium: Medium) -> &Zones {
        self.navigator.zones(Mover::new(medium, self.args.unit_width)).expect("the zones were built")
    }

    /// The save positions, with the walls in place. Land is one of the media that were built.
    pub fn spots(&self, rules: SpotRules) -> Spots {
        let mut walled = self.map.clone();
        for area in self.args.walls.iter().map(|&(a, b)| Area::between(a, b)) {
            walled.objects.push_mut(Object::new("", area.first())).blocks = Some((area.width(), area.height()));
        }
        Spots::with_rules(&walled, self.zones(Medium::Land), rules)
    }

    /// Writes the picture, if one was asked for, with the zones of `media` and whatever `add` draws.
    pub fn draw(&self, media: &[Medium], add: impl FnOnce(&mut MapPicture)) -> Outcome {
        let Some(png) = &self.args.png else { return Ok(()) };
        let mut picture = MapPicture::new(&self.map, None).map_err(Diagnostic::new)?;
        media.iter().for_each(|&medium| picture.zones(self.zones(medium)));
        picture.things(&self.map);
        picture.walls(&self.args.walls);
        add(&mut picture);
        self.write(png, &picture.to_png().map_err(Diagnostic::new)?)
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Outcome {
        console::write_made_from(&self.args.source.map, path, bytes)
    }
}
