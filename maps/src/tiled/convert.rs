//! Makes a Tabor map of a Tiled one, a cell for each tile. docs/tiled.md has the rules.

use std::collections::{BTreeSet, HashMap};

use tabor_formats::diagnostic::{Diagnostic, unknown};
use tabor_formats::map::{
    self, Area, Cell, Gate, Ground, Map, Properties, Property, SavePosition, Start, Terrain, TerrainId, Wall,
};

use super::{LayerContent, ObjectShape, Tiled, TiledLayer, TiledObject, TiledTile};

const BLOCKING_LAYERS: [&str; 8] =
    ["collision", "collisions", "blocked", "blocking", "obstacles", "solid", "wall", "walls"];
const BLOCKING_PROPERTIES: [&str; 6] = ["blocked", "blocks", "blocking", "collides", "collision", "solid"];
const ELLIPSE_POINTS: u8 = 24;

pub struct Converted {
    pub map: Map,
    /// Kinds of thing that are not carried over.
    pub dropped: BTreeSet<&'static str>,
    pub has_blocking: bool,
}

/// Old files have only texts, and names come in any case.
fn flag(properties: &Properties, names: &[&str]) -> Option<bool> {
    let (_, value) = properties.iter().find(|(key, _)| names.iter().any(|name| key.eq_ignore_ascii_case(name)))?;
    Some(matches!(&value.to_string().to_lowercase()[..], "true" | "1" | "yes"))
}

fn take(properties: &mut Properties, name: &str) -> Option<String> {
    properties.remove(name).map(|value| value.to_string())
}

fn plain(ground: Ground) -> Terrain {
    match ground {
        Ground::Land => Terrain::new('.', "open", ground, [116, 150, 72]),
        Ground::Water => Terrain::new('~', "water", ground, [62, 116, 160]),
        Ground::Shallows => Terrain::new('-', "shallows", ground, [134, 172, 176]),
        _ => Terrain::new('^', "blocked", ground, [134, 130, 122]),
    }
}

/// What a tile says of the ground, if anything. A tile that Tabor exported holds its whole terrain.
fn terrain_of(tile: &TiledTile) -> Option<Terrain> {
    let says = |name: &str| tile.properties.get(name).map(Property::to_string);
    if let Some(terrain) = says("tabor_terrain").and_then(|text| map::from_ron(&text)) {
        return Some(terrain);
    }
    let blocks = flag(&tile.properties, &BLOCKING_PROPERTIES)
        .or(flag(&tile.properties, &["walkable", "passable"]).map(|walkable| !walkable));
    let ground = match says("ground").map(|ground| ground.to_lowercase()).as_deref() {
        Some("land") => Some(Ground::Land),
        Some("water") => Some(Ground::Water),
        Some("shallows") => Some(Ground::Shallows),
        Some("blocked") => Some(Ground::Blocked),
        _ if flag(&tile.properties, &["water"]) == Some(true) => Some(Ground::Water),
        _ => blocks.unwrap_or(tile.has_collision_shape).then_some(Ground::Blocked),
    };
    let sight = flag(&tile.properties, &["blocks_sight"]);
    let mut terrain = plain(ground.or(sight.filter(|&blocks| blocks).map(|_| Ground::Land))?);
    if let Some(blocks_sight) = sight
        && blocks_sight != terrain.blocks_sight
    {
        terrain.name += if blocks_sight { ", dense" } else { ", low" };
        terrain.blocks_sight = blocks_sight;
    }
    Some(terrain)
}

impl Tiled {
    /// `blocking_layer` names the layer that blocks, in place of the usual names.
    pub fn convert(&self, blocking_layer: Option<&str>) -> Result<Converted, Diagnostic> {
        let is_named = |layer: &TiledLayer, names: &[&str]| {
            layer.names.iter().any(|own| names.iter().any(|name| own.trim().eq_ignore_ascii_case(name)))
        };
        if let Some(name) = blocking_layer.filter(|name| !self.layers.iter().any(|layer| is_named(layer, &[name]))) {
            let known: Vec<&str> = self.layers.iter().flat_map(|layer| &layer.names).map(String::as_str).collect();
            return Err(Diagnostic::at(&self.path, unknown("layer", name, &known)));
        }
        let mut converted = self.blank().map_err(|error| Diagnostic::at(&self.path, error))?;
        for layer in &self.layers {
            let names = blocking_layer.as_ref().map_or(&BLOCKING_LAYERS[..], std::slice::from_ref);
            let blocks = flag(&layer.properties, &BLOCKING_PROPERTIES).unwrap_or_else(|| is_named(layer, names));
            match &layer.content {
                LayerContent::Tiles(chunks) => {
                    self.lay_tiles(&mut converted, chunks.iter().flat_map(super::TileChunk::placed), blocks)
                }
                LayerContent::Objects(objects, _) => {
                    for object in objects.iter() {
                        self.place(&mut converted, layer, object, blocks);
                    }
                }
                LayerContent::Image(..) => {
                    converted.dropped.insert("image layers");
                }
            }
        }
        converted.map.starts.sort_by_key(|start| start.player);
        Ok(converted)
    }

    fn blank(&self) -> Result<Converted, map::BadSize> {
        let mut properties = self.properties.clone();
        let exported = self
            .tilesets
            .iter()
            .flat_map(|set| set.tiles.values())
            .filter(|tile| tile.properties.contains_key("tabor_terrain"));
        let mut terrains = exported.filter_map(terrain_of);
        let mut map = Map::new(self.size[0], self.size[1], terrains.next().unwrap_or(plain(Ground::Land)))?;
        for terrain in terrains {
            map.add_terrain(terrain);
        }
        let mut dropped: BTreeSet<&str> = self.unread.iter().copied().collect();
        if take(&mut properties, "tabor_extras").is_some_and(|extras| !map.restore_extras(&extras)) {
            dropped.insert("the heights, which no longer fit the map");
        }
        map.properties = properties;
        Ok(Converted { map, dropped, has_blocking: false })
    }

    fn lay_tiles(&self, converted: &mut Converted, tiles: impl Iterator<Item = ([i32; 2], u32)>, blocks: bool) {
        let mut known: HashMap<u32, Option<TerrainId>> = HashMap::new();
        for (at, tile) in tiles {
            let terrain = *known.entry(tile).or_insert_with(|| {
                let tile = self.find(tile).and_then(|(set, number)| self.tilesets[set].tiles.get(&number));
                if !blocks && tile.is_none_or(|tile| !tile.properties.contains_key("tabor_terrain")) {
                    converted.dropped.insert("the tiles' art");
                }
                let terrain = tile.and_then(terrain_of).filter(|terrain| !blocks || terrain.ground != Ground::Land);
                converted.terrain(terrain.or(blocks.then(|| plain(Ground::Blocked)))?)
            });
            let cell = Cell::new((at[0] - self.origin[0]) as u32, (at[1] - self.origin[1]) as u32);
            if let Some(terrain) = terrain {
                converted.map.set_terrain(cell, terrain);
            }
        }
    }

    /// An object's corners, in cells.
    fn outline(&self, layer: &TiledLayer, object: &TiledObject) -> Vec<[f32; 2]> {
        let [width, height] = object.size;
        let [across, down] = self.tile.map(|len| len as f32);
        let corners = |[x, y]: [f32; 2]| {
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| [(u - x) * width, (v - y) * height]).into()
        };
        let round = |step: u8| (f32::from(step) * std::f32::consts::TAU / f32::from(ELLIPSE_POINTS)).sin_cos();
        let points: Vec<[f32; 2]> = match &object.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
            ObjectShape::Ellipse => (0..ELLIPSE_POINTS)
                .map(round)
                .map(|(y, x)| [(x + 1.0) * width / 2.0, (y + 1.0) * height / 2.0])
                .collect(),
            // It stands upright on the cell behind its foot.
            ObjectShape::Tile(..) if self.is_isometric => vec![[-down / 2.0; 2]],
            ObjectShape::Tile(set, ..) => corners(self.alignment(*set)),
            _ => corners([0.0; 2]),
        };
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let [dx, dy] = [layer.offset[0] / across, layer.offset[1] / down];
        // Objects on an isometric map are measured in tile heights both ways, but offsets on the screen.
        let (across, shift) = if self.is_isometric { (down, [dy + dx, dy - dx]) } else { (across, [dx, dy]) };
        let place =
            |[x, y]: [f32; 2]| [(object.at[0] + x * cos - y * sin) / across, (object.at[1] + x * sin + y * cos) / down];
        points.into_iter().map(place).map(|at| [0, 1].map(|i| at[i] + shift[i] - self.origin[i] as f32)).collect()
    }

    fn place(&self, converted: &mut Converted, layer: &TiledLayer, object: &TiledObject, layer_blocks: bool) {
        let outline = self.outline(layer, object);
        let area = converted.map.area();
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1].map(|i| outline.iter().map(|point| point[i]).reduce(pick).unwrap_or(-1.0))
        };
        let low = extreme(f32::min);
        let high = extreme(f32::max);
        let cell = |[x, y]: [f32; 2]| area.nearest(Cell::new(x as u32, y as u32));
        if high[0] < 0.0 || high[1] < 0.0 || low[0] > area.width() as f32 || low[1] > area.height() as f32 {
            converted.dropped.insert("objects off the map");
            return;
        }
        let middle = cell([0, 1].map(|i| low[i].midpoint(high[i])));
        let map = &mut converted.map;
        let class = object.class.to_lowercase().replace([' ', '-'], "_");
        let mut properties = object.properties.clone();
        let says_blocks = flag(&properties, &BLOCKING_PROPERTIES);
        if class != "save_position" && !object.name.is_empty() {
            properties.entry("name".into()).or_insert(Property::Text(object.name.clone()));
        }
        let lines = || outline.windows(2).map(|pair| (cell(pair[0]), cell(pair[1])));
        match &class[..] {
            "start" => {
                let free = (1..).find(|&player| map.starts.iter().all(|start| start.player != player)).unwrap_or(1);
                let in_name = || object.name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
                let player = take(&mut properties, "player")
                    .and_then(|player| player.parse().ok())
                    .or_else(in_name)
                    .unwrap_or(free);
                map.starts.push_mut(Start::new(player, middle)).properties = properties;
            }
            "save_position" => {
                let side = take(&mut properties, "side").filter(|side| !side.is_empty());
                let position = map.save_positions.push_mut(SavePosition::new(middle));
                position.name = object.name.clone();
                position.side = side;
                position.properties = properties;
            }
            "wall" | "gate" if matches!(object.shape, ObjectShape::Polyline(_)) => {
                let is_open = take(&mut properties, "open").is_some_and(|open| open == "true");
                let gate = (class == "gate").then_some(if is_open { Gate::Open } else { Gate::Closed });
                for (from, to) in lines() {
                    let wall = map.walls.push_mut(Wall::new(from, to));
                    wall.gate = gate;
                    wall.properties = properties.clone();
                }
            }
            _ if layer_blocks
                || class.is_empty() && says_blocks == Some(true)
                || BLOCKING_LAYERS.contains(&&class[..]) =>
            {
                let centre_is_inside = |cell: &Cell| is_inside(&outline, [cell.x as f32 + 0.5, cell.y as f32 + 0.5]);
                let mut cells: Vec<Cell> = match object.shape {
                    ObjectShape::Polyline(_) => lines().flat_map(|(from, to)| from.line_to(to)).collect(),
                    _ => Area::between(cell(low), cell(high)).cells().filter(centre_is_inside).collect(),
                };
                if cells.is_empty() {
                    // A thin fence covers no cell's centre, and must block all the same.
                    cells.extend(cell(low.map(|edge| edge + 0.01)).line_to(cell(high.map(|edge| edge - 0.01))));
                }
                let blocked = converted.terrain(plain(Ground::Blocked));
                if let Some(blocked) = blocked {
                    for &cell in cells.iter() {
                        converted.map.set_terrain(cell, blocked);
                    }
                }
            }
            "" => {
                converted.dropped.insert("objects with no class");
            }
            _ => {
                properties.remove("blocks");
                let covered = Area::between(cell(low.map(|edge| edge + 0.5)), cell(high.map(|edge| edge - 0.5)));
                let blocks = says_blocks.filter(|&blocks| blocks).map(|_| (covered.width(), covered.height()));
                let at = if blocks.is_some() { covered.first() } else { middle };
                let placed = map.objects.push_mut(map::Object::new(&object.class, at));
                placed.blocks = blocks;
                placed.properties = properties;
            }
        }
    }
}

fn is_inside(polygon: &[[f32; 2]], [x, y]: [f32; 2]) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    edges.filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])).count() % 2
        == 1
}

impl Converted {
    fn terrain(&mut self, terrain: Terrain) -> Option<TerrainId> {
        self.has_blocking |= terrain.ground != Ground::Land;
        self.map.adopt_terrain(&terrain)
    }
}
