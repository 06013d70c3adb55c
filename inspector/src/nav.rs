//! What a nav file holds.

use std::fmt;

use serde::Serialize;
use tabor_formats::nav::Nav;
use tabor_formats::units::Count;
use tabor_maps::ZoneCounts;

#[derive(Debug, Serialize)]
pub struct NavReport {
    width: u32,
    height: u32,
    grid_hash: String,
    layers: Vec<LayerReport>,
    save_positions: usize,
}

#[derive(Debug, Serialize)]
struct LayerReport {
    medium: String,
    unit_width: u32,
    zone_size: u32,
    #[serde(flatten)]
    counts: ZoneCounts,
}

impl NavReport {
    pub fn new(nav: &Nav) -> Self {
        let layers = nav.layers.iter().map(|layer| LayerReport {
            medium: format!("{:?}", layer.medium).to_lowercase(),
            unit_width: layer.unit_width,
            zone_size: layer.zone_size,
            counts: ZoneCounts::new(&layer.zones),
        });
        Self {
            width: nav.width,
            height: nav.height,
            grid_hash: format!("{:016x}", nav.grid_hash),
            layers: layers.collect(),
            save_positions: nav.spots.as_ref().map_or(0, |baked| baked.spots.len()),
        }
    }
}

impl fmt::Display for NavReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "baked zones, {}x{} cells, grid {}", self.width, self.height, self.grid_hash)?;
        write!(f, "\n  {}", Count(self.save_positions, "save position"))?;
        for LayerReport { medium, unit_width, zone_size, counts } in self.layers.iter() {
            write!(f, "\n  {medium}, units {unit_width} wide, zone size {zone_size}: {counts}")?;
        }
        Ok(())
    }
}
