//! What a map holds.

use std::fmt;

use serde::Serialize;
use tabor_formats::map::{Cell, Ground, Map, Properties, Start};
use tabor_formats::units::Count;

#[derive(Debug, Serialize)]
pub struct MapReport {
    width: u32,
    height: u32,
    grid_hash: String,
    highest: u8,
    terrains: Vec<TerrainReport>,
    max_slope: Option<u32>,
    walls: usize,
    bridges: usize,
    objects: usize,
    save_positions: usize,
    starts: Vec<Start>,
    properties: Properties,
}

#[derive(Debug, Serialize)]
struct TerrainReport {
    symbol: char,
    name: String,
    ground: Ground,
    blocks_sight: bool,
    speed: u16,
    cells: usize,
}

impl MapReport {
    pub fn new(map: &Map) -> Self {
        let mut counts = vec![0; map.terrains().len()];
        let cells = Cell::default().rectangle_to(Cell::new(map.width() - 1, map.height() - 1));
        for terrain in cells.filter_map(|cell| map.terrain_at(cell)) {
            counts[terrain.index()] += 1;
        }
        let terrains = map.terrains().iter().zip(counts).map(|(terrain, cells)| TerrainReport {
            symbol: terrain.symbol,
            name: terrain.name.clone(),
            ground: terrain.ground,
            blocks_sight: terrain.blocks_sight,
            speed: terrain.speed.percent(),
            cells,
        });
        Self {
            width: map.width(),
            height: map.height(),
            grid_hash: format!("{:016x}", map.grid().hash()),
            highest: map.heights().values().iter().copied().max().unwrap_or(0),
            terrains: terrains.collect(),
            max_slope: map.max_slope,
            walls: map.walls.len(),
            bridges: map.bridges.len(),
            objects: map.objects.len(),
            save_positions: map.save_positions.len(),
            starts: map.starts.clone(),
            properties: map.properties.clone(),
        }
    }
}

impl fmt::Display for MapReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "map, {}x{} cells, grid {}", self.width, self.height, self.grid_hash)?;
        let walls = Count(self.walls, "wall");
        let objects = Count(self.objects, "object");
        writeln!(
            f,
            "  {walls}, {objects}, {}; heights up to {}",
            Count(self.save_positions, "save position"),
            self.highest
        )?;
        if self.bridges > 0 {
            writeln!(f, "  {}", Count(self.bridges, "bridge"))?;
        }
        if let Some(slope) = self.max_slope {
            writeln!(f, "  ground steeper than {slope} blocks")?;
        }
        for start in self.starts.iter() {
            writeln!(f, "  player {} starts at {}", start.player, start.at)?;
        }
        write!(f, "\nTerrain")?;
        for TerrainReport { symbol, name, ground, blocks_sight, speed, cells } in &self.terrains {
            let share = 100.0 * *cells as f64 / f64::from(self.width * self.height);
            let sight = if *blocks_sight { ", blocks sight" } else { "" };
            write!(f, "\n  {symbol} {name:<12}{share:>6.1}%  {}{sight}", format!("{ground:?}").to_lowercase())?;
            if *speed != 100 {
                write!(f, ", speed {speed}%")?;
            }
        }
        Ok(())
    }
}
